"""A frame's CPU cost as bars. Each workload has a linear scale of its own."""

from collections.abc import Callable

Times = dict[str, float]
ShowTime = Callable[[float], str]

CONTENDERS = {
    "xengine": ("xengine", "#d9480f"),
    "raw": ("Hand-written GL", "#495057"),
    "ogre_static": ("OGRE, static batches", "#a5c8e4"),
    "ogre_instanced": ("OGRE, instanced", "#74a9cf"),
    "ogre": ("OGRE", "#2b7bba"),
    "osg": ("OpenSceneGraph", "#5a9e6f"),
}
MARGIN, TOP = 20, 56
PANEL_WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT = 430, 135, 210, 20


def text(x: float, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}"{style}>{words}</text>'


def panel(
    title: str, times: Times, left: int, top: int, show_time: ShowTime
) -> tuple[list[str], int]:
    shown = [name for name in CONTENDERS if name in times]
    longest = max(times[name] for name in shown)
    start = left + LABEL_WIDTH
    parts = [text(left, top, title, ' font-weight="bold"')]
    for row, name in enumerate(shown, 1):
        label, color = CONTENDERS[name]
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
            "CPU time for a frame, without the GPU. Shorter is better.",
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
