"""What xengine must reach. Each line of `TARGETS` is one target."""

from collections.abc import Callable
from dataclasses import dataclass

# By workload, and then by contender or figure.
Results = dict[str, dict[str, float]]
Figure = tuple[str, str]

OLD_TIERS = ("gl2", "fixed")


@dataclass
class Target:
    workload: str
    measure: str
    value_in: Callable[[Results], float | None]  # Gives None if the run lacks a figure.
    limit: float
    at_least: bool
    unit: str = "x"

    def is_met_by(self, value: float) -> bool:
        return value >= self.limit if self.at_least else value <= self.limit


def ratio(above: Figure, below: Figure) -> Callable[[Results], float | None]:
    def value_in(results: Results) -> float | None:
        first, second = (results.get(workload, {}).get(name) for workload, name in (above, below))
        return first / second if first and second else None

    return value_in


def speed(workload: str, limit: float, peer: str, ours: str = "xengine") -> Target:
    """It must be at least `limit` times as fast as `peer`."""
    measure = f"speed {'' if ours == 'xengine' else f'of {ours} '}against {peer}"
    return Target(workload, measure, ratio((workload, peer), (workload, ours)), limit, True)


def cost(workload: str, limit: float, other: str, ours: str = "xengine") -> Target:
    """It may cost at most `limit` times another of its contenders, or another workload."""
    below = (other, ours) if "/" in other else (workload, other)
    measure = f"{'cost' if ours == 'xengine' else ours} against {other}"
    return Target(workload, measure, ratio((workload, ours), below), limit, False)


def at_most(workload: str, limit: float, figure: str, unit: str = "") -> Target:
    """One of its figures may be no more than `limit`."""
    measure = figure.replace("_", " ")
    return Target(workload, measure, lambda run: run[workload].get(figure), limit, False, unit)


TARGETS = [
    speed("draw/unique", 10, "osg"),
    speed("draw/unique", 1, "raw"),
    speed("draw/colours", 60, "osg"),
    speed("draw/level", 10, "osg"),
    speed("raster/level", 3, "unoccluded"),
    speed("particles/fountain", 10, "osg"),
    speed("draw/static", 80, "osg"),
    speed("draw/orbit", 1.5, "raw"),
    speed("draw/moving", 25, "osg"),
    speed("draw/moving", 0.5, "raw"),
    speed("draw/inside", 25, "osg"),
    speed("draw/materials", 60, "osg"),
    speed("draw/transparent", 10, "osg"),
    speed("draw/crowd", 12, "ogre"),
    speed("draw/views", 0.85, "apart"),
    speed("raster/static", 3, "osg"),
    *(
        speed(f"draw/{name}", 1, "osg", tier)
        for tier in OLD_TIERS
        for name in ("static", "moving", "inside", "materials", "transparent")
    ),
    speed("anim/64", 11, "plain"),
    speed("anim/270", 11, "plain"),
    speed("anim/seek", 6, "plain"),
    speed("skin/cpu", 5, "plain"),
    speed("dxt/fast", 5, "stb"),
    speed("dxt/best", 8, "squish"),
    speed("collide/distance", 3.5, "bullet"),
    speed("collide/penetration", 2.9, "bullet"),
    speed("physics/pile", 0.85, "bullet"),
    speed("navigation/crowd", 0.85, "detour"),
    speed("script/tick", 0.7, "by_hand"),
    speed("script/mod", 0.7, "by_hand"),
    speed("lightmap/move", 20, "rebuild"),
    speed("audio/voices", 0.8, "raw"),
    speed("load/cooked", 20, "import"),
    cost("scale/static", 20, "draw/static"),
    cost("scale/moving", 20, "draw/moving"),
    cost("scale/million", 2, "draw/inside"),
    cost("scale/churn", 3, "median", "p99"),
    at_most("scale/memory", 200, "bytes_of_32768"),
    at_most("scale/memory", 200, "bytes_of_327680"),
    at_most("scale/memory", 200, "bytes_of_million"),
    cost("terrain/lap", 3, "small"),
    at_most("terrain/size", 1_000_000, "most_triangles"),
    at_most("terrain/size", 12, "bytes_per_sample"),
    cost("growth/raycast", 3, "triangle_mesh"),
    cost("growth/fader", 3, "triangle_mesh"),
    cost("growth/churn", 13, "small"),
    cost("growth/fog", 13, "small"),
    cost("growth/chain", 13, "small"),
    cost("growth/path", 13, "small"),
    cost("growth/obj", 13, "small"),
    cost("world/save", 13, "small"),
    at_most("world/save", 0.1, "small", " s"),
    at_most("net/snapshot", 40_000, "bytes_per_second"),
    at_most("editor/drag", 0.005, "click", " s"),
    at_most("editor/drag", 0.005, "box", " s"),
    at_most("editor/drag", 0.005, "drag", " s"),
    at_most("editor/drag", 0.005, "drag_many", " s"),
    at_most("editor/drag", 0.005, "release", " s"),
    cost("growth/lods", 2, "meshoptimizer"),
    at_most("growth/obj_size", 0.5, "import", " s"),
    at_most("growth/obj_size", 100_000_000, "bytes_at_peak"),
]
