"""A frame's CPU cost as bars. Each workload has a linear scale of its own."""

from collections.abc import Callable

from engines import ENGINES, Times

ShowTime = Callable[[float], str]

MARGIN, TOP = 20, 56
PANEL_WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT = 430, 160, 190, 20


def text(x: float, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}"{style}>{words}</text>'


def panel(
    title: str, times: Times, left: int, top: int, show_time: ShowTime
) -> tuple[list[str], int]:
    shown = [(engine, way) for engine in ENGINES if (way := engine.fastest(times))]
    longest = max(times[name] for _, name in shown)
    start = left + LABEL_WIDTH
    parts = [text(left, top, title, ' font-weight="bold"')]
    for row, (engine, name) in enumerate(shown, 1):
        label, color = f"{engine.name}, {engine.ways[name]}".rstrip(", "), engine.color
        y = top + row * ROW_HEIGHT
        width = max(BAR_WIDTH * times[name] / longest, 1)
        parts += [
            text(start - 6, y, label, ' text-anchor="end"'),
            f'<rect x="{start}" y="{y - 11}" width="{width:.1f}" height="14" fill="{color}"/>',
            text(start + width + 6, y, show_time(times[name])),
        ]
    return parts, (len(shown) + 2) * ROW_HEIGHT


def chart(panels: list[tuple[str, Times]], show_time: ShowTime) -> str:
    """`panels` is a list of titles, each with its contenders' seconds."""
    parts = [
        text(
            MARGIN,
            26,
            "CPU time for a frame, without the GPU, with each peer at its fastest. Shorter is better.",
            ' font-size="15"',
        )
    ]
    top = TOP
    for first in range(0, len(panels), 2):
        heights = []
        for column, (title, times) in enumerate(panels[first : first + 2]):
            drawn, height = panel(title, times, MARGIN + column * PANEL_WIDTH, top, show_time)
            parts += drawn
            heights.append(height)
        top += max(heights)
    size = f'width="{2 * PANEL_WIDTH + MARGIN}" height="{top - ROW_HEIGHT}"'
    style = 'font-family="sans-serif" font-size="12" fill="#212529"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>'
    return "\n".join([opening, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])
