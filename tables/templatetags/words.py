"""The engine's phrases, and the browser's words, in the language of the page."""

from django import template
from django.utils.translation import get_language

from tables.translation import say
from tables.views.catalog import catalog_url

register = template.Library()
register.filter(say)


@register.simple_tag
def words_url() -> str:
    return catalog_url(get_language())
