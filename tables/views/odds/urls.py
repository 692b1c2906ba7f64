"""The addresses of the odds, hint, replay and shoe pages."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
