"""The chart of docs/performance.md. It has its own background, so it reads on any page."""

from collections.abc import Iterator
from html import escape

from benchmarks.live.figures import Figures

WIDTH, MARGIN, BARS_AT, LONGEST_BAR, ROW = 720, 24, 236, 390, 26
PAPER, EDGE = "#0f2a20", "#3c6253"
INK, FAINT = "#f4efe1", "#b5c7be"
OURS, THEIRS = "#e2b857", "#7d978b"
LABELS = {
    "relay": "Plain relay, daphne",
    "daphne": "This site, daphne",
    "uvicorn": "This site, uvicorn",
    "floor_daphne": "Raw ASGI floor, daphne",
    "floor_uvicorn": "Raw ASGI floor, uvicorn",
}
PRODUCT = ("daphne", "uvicorn")
RIVALS = ("relay", "daphne")
PANELS = (
    ("actions_per_s", "Peak actions a second", "more is better", tuple(LABELS)),
    ("p99_ms", "p99 latency at {steady_rate} actions a second, ms", "less is better", RIVALS),
    ("kb_per_socket", "Memory per socket, kB", "less is better", RIVALS),
)


def draw(run: Figures) -> str:
    """Draw the panels that a run has figures for. Raises ValueError if there are none."""
    shapes: list[str] = []
    spoken: list[str] = []
    y = MARGIN + 14
    for figure, heading, better, names in PANELS:
        found = ((name, run.get("contenders", {}).get(name, {})) for name in names)
        values = {name: each[figure] for name, each in found if figure in each}
        if values:
            title = heading.format(**run["plan"])
            shapes += _panel(title, better, values, y)
            spoken += [f"{title}.", *(f"{LABELS[n]}: {_number(v)}." for n, v in values.items())]
            y += ROW * len(values) + 46
    if not shapes:
        raise ValueError("this run has no contenders to draw")
    note = (
        f"{run['plan']['tables']} tables of 7 sockets on one process. "
        "The relay and the floor have no game and no database."
    )
    height = y + 14
    return "\n".join(
        [
            (
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
                f' viewBox="0 0 {WIDTH} {height}" role="img" font-family="system-ui, sans-serif"'
                ' font-size="14">'
            ),
            "<title>The live server beside a plain Channels relay</title>",
            f"<desc>{escape(' '.join(spoken))}</desc>",
            (
                f'<rect x="0.5" y="0.5" width="{WIDTH - 1}" height="{height - 1}" rx="12"'
                f' fill="{PAPER}" stroke="{EDGE}"/>'
            ),
            *shapes,
            _text(note, MARGIN, y - 8, FAINT, 'font-size="12"'),
            "</svg>\n",
        ]
    )


def _panel(title: str, better: str, values: dict[str, float], top: int) -> Iterator[str]:
    yield _text(title, MARGIN, top, INK, 'font-size="16" font-weight="600"')
    yield _text(better, WIDTH - MARGIN, top, FAINT, 'font-size="12" text-anchor="end"')
    most = max(values.values())
    for row, (name, value) in enumerate(values.items(), 1):
        y = top + ROW * row
        length = max(round(LONGEST_BAR * value / most) if most > 0 else 0, 2)
        ink, paint = (INK, OURS) if name in PRODUCT else (FAINT, THEIRS)
        yield _text(LABELS[name], MARGIN, y, ink)
        yield f'<rect x="{BARS_AT}" y="{y - 14}" width="{length}" height="18" fill="{paint}"/>'
        yield _text(_number(value), BARS_AT + length + 8, y, ink, 'font-weight="600"')


def _text(words: str, x: int, y: int, colour: str, *attributes: str) -> str:
    opening = " ".join([f'text x="{x}" y="{y}" fill="{colour}"', *attributes])
    return f"<{opening}>{escape(words)}</text>"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"
