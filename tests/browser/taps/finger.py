"""A finger on a page whose clock stands still, so that a busy machine cannot part two taps."""

from playwright.sync_api import Error

from tests.support.servers import wait_until

GAP = 200
LATER = 2000

# What was sent and which controls were worked, kept across page loads; and what is still awaited.
RECORD = """(() => {
  const note = (list, item) => sessionStorage[list] = (sessionStorage[list] ?? "") + item + "\\n";
  window.awaited = new Set();
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    const { type, id } = JSON.parse(text);
    if (id) note("sent", type), awaited.add(id);
    send.call(this, text);
  };
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      awaited.add("greeting");
      this.addEventListener("close", () => awaited.clear());
      this.addEventListener("message", ({ data }) => {
        const { type, id } = JSON.parse(data);
        awaited.delete(type === "snapshot" || url.endsWith("/lobby/") ? "greeting" : id);
      });
    }
  };
  addEventListener("beforeunload", () => awaited.add("the next page"));
  addEventListener("click", ({ isTrusted }) => isTrusted && note("clicks", ""), true);
  document.addEventListener("click", ({ target }) => {
    const control = target.closest("a, button, input, label, select, summary");
    if (control?.ariaDisabled === "true") return;
    if (control) note("worked", control.ariaLabel ?? control.textContent.trim().split("\\n")[0]);
    else if (target.matches("dialog")) note("worked", "backdrop");
  }, true);
})()"""

AT_REST = """() => document.readyState === "complete" && !awaited.size
  && !document.getAnimations().some((each) => each.effect.target.closest("dialog, .sidebar"))"""


class Finger:
    def __init__(self, new_page, player, path, size=(390, 844), *, touch=True, **options):
        self.page = page = new_page(size, player, has_touch=touch, **options)
        self._tap = page.touchscreen.tap if touch else page.mouse.click
        page.add_init_script(RECORD)
        page.clock.install(time=0)
        page.clock.pause_at(60)
        self.visit(path)

    def visit(self, path):
        self.page.goto(path)
        self.wait(LATER)

    def _read(self, script):
        """The script's value, or None while one page gives way to the next."""
        try:
            return self.page.evaluate(script)
        except Error as error:
            if "navigat" not in error.message:
                raise
            return None

    def noted(self, name):
        """What is "sent" to the table, or the controls that were "worked", in order."""
        script = f"() => [sessionStorage.{name} ?? '']"
        return wait_until(lambda: self._read(script), "a page")[0].splitlines()

    def wait(self, milliseconds):
        """Let the site answer, and then let this much of the page's time pass."""
        wait_until(lambda: self._read(AT_REST), "the page to have its answers")
        self.page.clock.run_for(milliseconds)
        wait_until(lambda: self._read(AT_REST), "the page to come to rest")

    def place(self, control):
        control.evaluate("(control) => control.scrollIntoView({ block: 'nearest' })")
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, place, then=LATER):
        place = place if isinstance(place, tuple) else self.place(place)
        before = len(self.noted("clicks"))
        self._tap(*place)
        wait_until(lambda: len(self.noted("clicks")) > before, "the tap to land")
        self.wait(then)
        return place

    def double_tap(self, control):
        return self.tap(self.tap(control, then=GAP))

    def press(self, key, then=LATER):
        self.page.keyboard.press(key)
        self.wait(then)

    def until(self, condition):
        """Let the page's time pass in small steps, until it shows what was done elsewhere."""
        wait_until(lambda: self.wait(20) or condition(), "the page to follow")
