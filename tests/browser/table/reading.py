"""Reading and working the table page as a player does."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def bet(page, chips):
    expect(button(page, "Bet")).to_be_enabled()
    page.get_by_label("Amount").fill(str(chips))
    button(page, "Bet").click()


def expect_cards(place, cards):
    """The cards in `place` are these, in order; "-" is face down."""
    wanted = cards.split()
    expect(place.locator(".card")).to_have_count(len(wanted))
    for index, card in enumerate(wanted):
        expect(place.locator(".card").nth(index)).to_have_attribute("data-card", card.strip("-"))


def expect_bankroll(page, chips):
    expect(page.locator("#own .bankroll")).to_have_text(chips)


def come_to_rest(page):
    """Wait until nothing moves but the sign of reconnecting."""
    page.wait_for_function(
        """() => !document.querySelector(".flight") && document.getAnimations().every(
            (each) => each.effect.target.closest(".status"))"""
    )


def violations(page):
    come_to_rest(page)
    found = Axe().run(page).response["violations"]
    return [(each["id"], [node["target"] for node in each["nodes"]]) for each in found]


_LAYOUT_FAULTS = """() => {
  const faults = [];
  const root = document.documentElement;
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("it scrolls");

  const name = (e) => `${e.closest("[aria-label]")?.ariaLabel} ${e.className} ${e.textContent}`;
  const parts = `.hand .cards, .score > *, .plate, .spot > *, .vacancy > *, .placard > *,
    .shoe > *, .standing, .note, .hint, .dock button, .dock input, .status,
    .bar > :is(h1, button)`;
  const shown = [...document.querySelectorAll(parts)].filter((e) => e.checkVisibility());
  const boxes = shown.map((e) => {
    let { left, top, right, bottom } = e.getBoundingClientRect();
    // The strip of other players scrolls within itself; what it hides covers nothing.
    const strip = e.closest(".tiles")?.getBoundingClientRect();
    if (strip) {
      [left, top] = [Math.max(left, strip.left), Math.max(top, strip.top)];
      [right, bottom] = [Math.min(right, strip.right), Math.min(bottom, strip.bottom)];
    }
    return { e, left, top, right, bottom };
  }).filter((box) => box.right > box.left && box.bottom > box.top);

  boxes.forEach((a, index) => {
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) {
      faults.push(`off screen: ${name(a.e)}`);
    }
    const small = a.bottom - a.top < 43.5;
    if (small && a.e.matches(".controls button")) faults.push(`small: ${name(a.e)}`);
    if (a.e.matches(".controls button") && a.e.scrollWidth > a.e.clientWidth) {
      faults.push(`its words do not fit: ${name(a.e)}`);
    }
    for (const b of boxes.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name(a.e)} covers ${name(b.e)}`);
    }
  });

  const print = document.querySelector(".print svg");
  const above = print.querySelector(".pays").getBBox().y < print.viewBox.baseVal.y;
  if (print.checkVisibility() && above) {
    faults.push("the printed rules are cut off");
  }

  const strip = document.querySelector(".cloth:not(.crowd) .tiles");
  const oneRow = strip && getComputedStyle(strip).flexWrap === "nowrap";
  if (oneRow && strip.scrollHeight > strip.clientHeight + 1) {
    faults.push("the other players are cut off");
  }
  return faults;
}"""


def layout_faults(page):
    """What scrolls, overlaps, lies off the screen, or is too small for a thumb."""
    come_to_rest(page)
    return page.evaluate(_LAYOUT_FAULTS)
