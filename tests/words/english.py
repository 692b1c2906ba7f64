"""Finding what a page in the pseudo-language shows that did not go through gettext."""

import re
from html.parser import HTMLParser

from tests.words.pseudo import CLOSE, OPEN

_READ_ATTRIBUTES = {
    "alt",
    "aria-description",
    "aria-label",
    "aria-roledescription",
    "aria-valuetext",
    "data-label",
    "label",
    "placeholder",
    "title",
}
_READ_META = re.compile(r"description|application-name|og:(title|description|site_name|image:alt)")
_BUTTONS = {"button", "reset", "submit"}
_URL = r"https?://\S+"


def bare_english(html, *own):
    """Return each text of the page that has an ASCII letter, or whose attribute a quote cut short.

    `own` are the test's own names and codes, as strings or compiled patterns. They may appear, and
    so may addresses and whatever the page marks with translate="no".
    """
    page = _Page()
    page.feed(html)
    page.close()
    names = sorted((name for name in own if isinstance(name, str)), key=len, reverse=True)
    patterns = [name.pattern for name in own if not isinstance(name, str)]
    either = "|".join([_URL, *patterns, *map(re.escape, names)])
    allowed = re.compile(f"(?<![A-Za-z])(?:{either})(?![A-Za-z])")
    bare = [text for text in page.texts if re.search("[A-Za-z]", allowed.sub("", text))]
    return list(dict.fromkeys(" ".join(text.split()) for text in [*bare, *page.cut_short]))


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []
        self.cut_short = []
        self._unread = []  # The element whose text is not for reading, and its namesakes within.

    def handle_starttag(self, tag, attrs):
        given = {name: value or "" for name, value in attrs}
        for name, value in given.items():
            if value.count(OPEN) != value.count(CLOSE):
                self.cut_short.append(f'<{tag} {name}="{value}">')
            elif _is_read(tag, name, given):
                self.texts.append(value)
        if self._unread:
            if tag == self._unread[0]:
                self._unread.append(tag)
        elif tag in {"script", "style"} or (given.get("translate") == "no" and tag != "input"):
            self._unread.append(tag)

    def handle_endtag(self, tag):
        if tag in self._unread:
            self._unread.pop()

    def handle_data(self, data):
        if not self._unread:
            self.texts.append(data)


def _is_read(tag, name, given):
    if (tag, name) == ("meta", "content"):
        return _READ_META.fullmatch(given.get("name") or given.get("property", ""))
    if (tag, name) == ("input", "value"):
        return given.get("type") in _BUTTONS
    return name in _READ_ATTRIBUTES
