from axe_playwright_python.sync_playwright import Axe

PHONE = (360, 640)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_sound(page):
    """Once at rest, the page breaks no rule of axe-core and does not scroll sideways."""
    page.wait_for_function(
        "() => document.readyState === 'complete' && !document.getAnimations().length"
        " && !document.querySelector('[aria-busy]')"
    )
    found = Axe().run(page).response["violations"]
    assert [(each["id"], [node["target"] for node in each["nodes"]]) for each in found] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
