"""The pseudo-language and the search for bare English, on which the other tests here rest."""

import re

import pytest
from django.template import Context, Template
from django.utils import formats, translation

from tests.words.english import bare_english
from tests.words.pseudo import LANGUAGE, PLURAL, pseudo


def test_a_message_keeps_its_placeholders_and_markup():
    said = pseudo("<bdi>%(name)s</bdi> has 5%% of {count} &amp; %d")
    assert said == '⟦<bdi>%(name)s</bdi> ĥáš 5%% óƒ {count} &amp; %d"&⟧'


def test_django_speaks_it(pseudo_language):
    with translation.override(pseudo_language):
        assert translation.gettext("This field is required.") == pseudo("This field is required.")
        assert PLURAL not in translation.ngettext("%(num)d day", "%(num)d days", 1)
        assert PLURAL in translation.ngettext("%(num)d day", "%(num)d days", 2)
        assert formats.localize(1.5) == "1,5"


def test_a_real_site_speaks_it_to_those_who_ask(start_site, pseudo_data_dir):
    site = start_site(DATA_DIR=pseudo_data_dir)
    assert f'lang="{LANGUAGE}"' in site.fetch("/", headers={"Accept-Language": LANGUAGE}).text
    assert 'lang="en"' in site.fetch("/").text


@pytest.mark.parametrize(
    "html",
    [
        "<p>Hello</p>",
        "<title>Hello</title>",
        "<template><b>Hello</b></template>",
        '<a title="Hello"></a>',
        '<nav aria-label="Hello"></nav>',
        '<img alt="Hello">',
        '<input placeholder="Hello">',
        '<input type="submit" value="Hello">',
        '<meta name="description" content="Hello">',
        '<meta property="og:title" content="Hello">',
        '<b translate="no"><b>Code</b></b>Hello',
    ],
)
def test_english_is_found_wherever_it_is_read(html):
    assert bare_english(html, "Hell") == ["Hello"]


def test_what_is_not_for_translating_passes():
    html = f"""<p class="note">{pseudo("Hello")} Ada, 12 K7QX https://example.com/join</p>
        <script>let a</script><input type="hidden" value="hit"><code translate="no">serve</code>"""
    assert bare_english(html, "Ada", re.compile("[A-Z0-9]{4}")) == []


@pytest.mark.parametrize(
    ("source", "sound"),
    [
        ('<a title="{{ _("Yes")|force_escape }}">', True),
        ('<a title="{% translate "Yes" %}">', False),
        ('<a data-ask="{% translate "Yes" %}">', False),
        ('{{ _("Yes")|force_escape|force_escape }}', False),
    ],
)
def test_wrong_escaping_is_found(pseudo_language, source, sound):
    with translation.override(pseudo_language):
        html = Template("{% load i18n %}" + source).render(Context())
    assert (bare_english(html) == []) == sound
