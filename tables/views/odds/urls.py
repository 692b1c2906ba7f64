"""The addresses of the odds, hint, replay and shoe pages."""

from django.urls import path

from tables.views.odds import hint, rounds, shoes, summary

urlpatterns = [
    path("odds/", summary.odds, name="odds"),
    path("account/rounds/", rounds.my_rounds, name="my-rounds"),
    path("tables/<slug:slug>/hint/", hint.hint, name="table-hint"),
    path("tables/<slug:slug>/rounds/", rounds.table_rounds, name="table-rounds"),
    path("tables/<slug:slug>/rounds/<int:number>/", rounds.round_replay, name="round"),
    path("tables/<slug:slug>/shoes/<int:number>/", shoes.shoe, name="shoe"),
    path("tables/<slug:slug>/shoes/<int:number>.json", shoes.shoe_record, name="shoe-record"),
]
