"""The admin panel."""

from django.contrib.admin import AdminSite

site = AdminSite()
