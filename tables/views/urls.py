"""Every page's address."""

from django.urls import include, path

urlpatterns = [
    path("", include("tables.views.account.urls")),
    path("", include("tables.views.odds.urls")),
]
