"""The forms that bring a visitor in and set a table up. The engine judges the values."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from tables import limits
from tables.engine.chips import in_chips
from tables.engine.rules import MAX_PENETRATION, PRESETS, RULE_OPTIONS, Rules
from tables.engine.table import Night, Settings
from tables.engine.table.settings import MAX_SEATS, MAX_SECONDS, MIN_SECONDS, PACES
from tables.ledger.amounts import parse_amount
from tables.models import Table
from tables.models.table import NAME_LIMIT
from tables.players.forms import CleanTextField, NameField
from tables.players.models import Player
from tables.store.tables import create_table
from tables.views.access import visitor
from tables.views.account.guests import ensure_player
from tables.views.summaries import rules_in_brief

_SECONDS: dict[str, Any] = {"min_value": MIN_SECONDS, "max_value": MAX_SECONDS, "required": False}
_LIMITS = ("min_bet", "max_bet", "bet_seconds", "turn_seconds")


class ChipsField(forms.Field):
    """Chips as people type them, cleaned to hundredths."""

    def __init__(self, *, whole: bool = True, **options: Any) -> None:
        keys = "numeric" if whole else "decimal"
        super().__init__(
            widget=forms.TextInput({"inputmode": keys, "autocomplete": "off"}), **options
        )
        self.whole = whole

    def prepare_value(self, value: Any) -> Any:
        return in_chips(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        return parse_amount(value or "", whole=self.whole) if value or self.required else None


class GuestForm(forms.Form):
    """Asks a newcomer for a name, and someone who is signed in for nothing."""

    name = NameField(label="Your name", error_messages={"required": "Type a name to play under."})

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        data = request.POST if request.method == "POST" else None
        super().__init__(data, label_suffix="", **options)
        self.request = request
        if visitor(request):
            del self.fields["name"]

    def admit(self) -> Player | None:
        """Sign the visitor in if all is well. If not, the form says why."""
        if not self.is_valid():
            return None
        try:
            return ensure_player(self.request, self.cleaned_data.get("name", ""))
        except ValidationError as error:
            self.add_error(None, error)
            return None


class SetupForm(GuestForm):
    """A preset, and the options that can depart from it. A blank option keeps its default."""

    defaults = Settings()

    title = CleanTextField(label="Table name", limit=NAME_LIMIT, required=False)
    preset = forms.ChoiceField(
        label="Rules",
        choices=[(name, name.capitalize()) for name in PRESETS],
        required=False,
        widget=forms.RadioSelect,
    )
    seats = forms.IntegerField(min_value=1, max_value=MAX_SEATS, required=False)
    pace = forms.ChoiceField(choices=list(PACES.items()), required=False)
    min_bet = ChipsField(label="Minimum bet", required=False)
    max_bet = ChipsField(label="Maximum bet", required=False)
    bet_seconds = forms.IntegerField(label="Seconds to bet", **_SECONDS)
    turn_seconds = forms.IntegerField(label="Seconds to play", **_SECONDS)
    hints = forms.BooleanField(label="Players may ask for a hint", required=False)

    def __init__(self, request: HttpRequest, like: Settings | None = None, **initial: Any) -> None:
        """`like` fills the form in with another table's settings."""
        shown = asdict(like or self.defaults)
        rules = _as_typed(like.rules) if like else {}
        preset = (like or self.defaults).rules.preset or "house"
        super().__init__(request, initial=shown | rules | {"preset": preset} | initial)
        self.fields["title"].widget.attrs["placeholder"] = "Optional"
        self.fields |= {key: _rule_field(key) for key in RULE_OPTIONS}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        given = {key: value for key, value in data.items() if value not in (None, "")}
        changes = [f"{key}={given[key]}" for key in RULE_OPTIONS if key in given]
        options = {key: given[key] for key in (*_LIMITS, "seats", "pace", "hints") if key in given}
        try:
            rules = PRESETS[given.get("preset", "house")].changed(changes)
            settings = self.defaults.changed(options | {"rules": asdict(rules)})
            return data | {"settings": settings, "night": self.night(settings)}
        except ValueError as error:
            message = str(error)
            raise ValidationError(message[0].upper() + message[1:], code="settings") from None

    def night(self, settings: Settings) -> Night | None:
        """The game night that the form describes, if it does. Bad values raise ValueError."""
        return None

    def create(self) -> tuple[Table, Player] | None:
        """Open the table and return it with its host. If that cannot be, the form says why."""
        if self.is_valid() and not limits.allow("new_tables", limits.client_address(self.request)):
            self.add_error(None, "Your network has opened too many tables. Try again later.")
        if (host := self.admit()) is None:
            return None
        data = self.cleaned_data
        table = create_table(
            data["title"] or f"{host.name}’s {'game night' if data['night'] else 'table'}",
            host=host,
            public=data.get("visibility") == "public",
            settings=data["settings"],
            night=data["night"],
        )
        return table, host

    def described_presets(self) -> list[tuple[object, list[str]]]:
        return list(zip(self["preset"], map(rules_in_brief, PRESETS.values()), strict=True))

    def preset_values(self) -> dict[str, dict[str, str]]:
        return {name: _as_typed(rules) for name, rules in PRESETS.items()}

    def limit_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in _LIMITS]

    def rule_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in RULE_OPTIONS]

    def has_option_errors(self) -> bool:
        """Whether the cause of an error is behind "More options"."""
        options = {*_LIMITS, "seats", "pace", *RULE_OPTIONS}
        return bool(options & self.errors.keys()) or self.has_error("__all__", "settings")


class TableForm(SetupForm):
    visibility = forms.ChoiceField(
        label="Who can come",
        choices=[("invite_only", "Invite-only"), ("public", "Public")],
        initial="invite_only",
        required=False,
        widget=forms.RadioSelect,
    )


def _rule_field(key: str) -> forms.Field:
    label, choices = RULE_OPTIONS[key]
    if not choices:
        return forms.FloatField(label=label, min_value=0, max_value=MAX_PENETRATION, required=False)
    named = [(str(value).lower(), name) for value, name in choices.items()]
    return forms.ChoiceField(label=label, choices=[("", "As the preset"), *named], required=False)


def _as_typed(rules: Rules) -> dict[str, str]:
    return {key: str(value).lower() for key, value in asdict(rules).items()}
