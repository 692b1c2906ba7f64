from django.urls import include, path

from tables.admin import site

urlpatterns = [
    path("admin/", site.urls),
    path("", include("tables.views.urls")),
]
