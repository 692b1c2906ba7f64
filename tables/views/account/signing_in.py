"""Signing in and out. The admin's sign-in page is this one, with its throttle and its warning."""

from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render, resolve_url
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from tables import limits
from tables.typed.characters import caseless
from tables.views.account.forms import LeavingForm, SignInForm
from tables.views.account.guards import next_page, text_only
from tables.views.account.guests import start_session


@never_cache
@sensitive_post_parameters()
@text_only
def sign_in(request: HttpRequest, home: str = "lobby") -> HttpResponse:
    form = SignInForm(request, request.POST if request.method == "POST" else None)
    wanted = next_page(request)
    if form.is_bound:
        # axes counts by username and address. This counts one address that tries many usernames.
        address = limits.client_address(request)
        if limits.exhausted("wrong_passwords", address):
            return locked_out(request)
        if form.is_valid():
            start_session(request, form.cleaned_data["player"])
            return HttpResponseRedirect(wanted or resolve_url(home))
        limits.allow("wrong_passwords", address)
    context = {
        "form": form,
        "next": wanted,
        "for_staff": home != "lobby",
    }
    return render(request, "account/sign_in.html", context)


def locked_out(request: HttpRequest, *_from_axes: object) -> HttpResponse:
    return render(request, "account/locked_out.html", status=429)


def address_for_axes(request: HttpRequest) -> str | None:
    """axes keeps the address in a column that takes nothing else."""
    return limits.client_address(request) if request.META.get("REMOTE_ADDR") else None


def username_for_axes(request: HttpRequest, credentials: dict[str, str | None] | None) -> str:
    """Every spelling of a username shares one count of wrong passwords."""
    return caseless((credentials or {}).get("username") or "")


@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    form = LeavingForm(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        logout(request)
    if not request.user.is_authenticated:
        return redirect("lobby")
    return render(request, "account/sign_out.html", {"form": form})
