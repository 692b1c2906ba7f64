from typing import Any

from django import forms
from django.http import HttpRequest

from tables.engine.chips import CHIP
from tables.engine.table import Night, Settings
from tables.engine.table.settings import MAX_SEATS
from tables.engine.table.state import MAX_NIGHT_ROUNDS
from tables.views.forms import ChipsField, SetupForm


class NightForm(SetupForm):
    defaults = Settings(seats=MAX_SEATS, pace="all_at_once")

    stack = ChipsField(
        label="Starting stack", initial=1000 * CHIP, help_text="Chips for each player"
    )
    rounds = forms.IntegerField(
        label="Number of rounds",
        initial=20,
        min_value=1,
        max_value=MAX_NIGHT_ROUNDS,
        help_text="At most about a minute each",
    )
    plays = forms.BooleanField(label="I will play too", required=False)
    latecomers = forms.BooleanField(label="Let latecomers in", required=False)

    def __init__(self, request: HttpRequest, like: Settings | None = None, **initial: Any) -> None:
        super().__init__(request, like, **initial)
        self.fields["title"].label = "Name of the night"

    def night(self, settings: Settings) -> Night:
        data = self.cleaned_data
        night = Night(data["rounds"], data["stack"], latecomers=data["latecomers"])
        if night.stack < settings.min_bet:
            raise ValueError("The starting stack must cover the minimum bet.")
        return night
