"""The addresses of the odds, hint, replay and shoe pages."""

from django.urls import path

from tables.views.odds import summary

urlpatterns = [
    path("odds/", summary.odds, name="odds"),
]
