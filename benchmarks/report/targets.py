"""What xengine must reach, and how a run compares."""

from dataclasses import dataclass

# By workload, and then by contender or figure.
Results = dict[str, dict[str, float]]

# How many times as fast as a peer it must be.
SPEEDS = {
    "draw/static": (80, "osg"),
    "draw/moving": (25, "osg"),
    "draw/inside": (25, "osg"),
    "draw/materials": (60, "osg"),
    "draw/transparent": (10, "osg"),
    "draw/crowd": (12, "ogre"),
    "draw/views": (0.85, "apart"),
    "raster/static": (3, "osg"),
    "anim/64": (8, "plain"),
    "anim/270": (8, "plain"),
    "anim/seek": (6, "plain"),
    "skin/cpu": (3, "plain"),
    "dxt/fast": (5, "stb"),
    "dxt/best": (8, "squish"),
    "collide/distance": (2, "bullet"),
    "collide/penetration": (2, "bullet"),
    "lightmap/move": (20, "rebuild"),
}
# How many times the cost of a smaller workload it may take.
COSTS = {
    "scale/static": (20, "draw/static"),
    "scale/moving": (20, "draw/moving"),
    "scale/million": (2, "draw/inside"),
}
# How many times the cost of another of its contenders it may take.
GROWTH = {
    "growth/raycast": (3, "triangle_mesh"),
    "growth/fader": (3, "triangle_mesh"),
    "growth/churn": (13, "small"),
    "growth/fog": (13, "small"),
    "growth/chain": (13, "small"),
    "growth/path": (13, "small"),
    "growth/obj": (13, "small"),
    "growth/lods": (2, "meshoptimizer"),
}
OBJ_LIMITS = {"import": (0.5, " s"), "bytes_at_peak": (100_000_000, "")}
OLD_TIERS = ("gl2", "fixed")
SPIKE_LIMIT = 3
BYTES_LIMIT = 200
TERRAIN_LIMITS = {"most_triangles": 1_000_000, "bytes_per_sample": 12}


@dataclass
class Verdict:
    workload: str
    measure: str
    value: float | None  # None if the run lacks what it is compared with.
    limit: float
    at_least: bool
    unit: str = "x"

    @property
    def met(self) -> bool:
        if self.value is None:
            return False
        return self.value >= self.limit if self.at_least else self.value <= self.limit


def verdicts(results: Results) -> list[Verdict]:
    """One for each target of the workloads that were run."""

    def ratio(
        workload: str, contender: str, other_workload: str, other_contender: str
    ) -> float | None:
        above = results.get(workload, {}).get(contender)
        below = results.get(other_workload, {}).get(other_contender)
        return above / below if above and below else None

    found = []
    for name, (limit, peer) in SPEEDS.items():
        speed = ratio(name, peer, name, "xengine")
        found.append(Verdict(name, f"speed against {peer}", speed, limit, True))
    for tier in OLD_TIERS:
        for name, (_, peer) in SPEEDS.items():
            if name.startswith("draw/") and peer == "osg":
                speed = ratio(name, peer, name, tier)
                found.append(Verdict(name, f"speed of {tier} against osg", speed, 1, True))
    for name, (limit, smaller) in COSTS.items():
        cost = ratio(name, "xengine", smaller, "xengine")
        found.append(Verdict(name, f"cost against {smaller}", cost, limit, False))
    for name, (limit, yardstick) in GROWTH.items():
        cost = ratio(name, "xengine", name, yardstick)
        found.append(Verdict(name, f"cost against {yardstick}", cost, limit, False))
    for figure, (most, unit) in OBJ_LIMITS.items():
        size = results.get("growth/obj_size", {}).get(figure)
        found.append(Verdict("growth/obj_size", figure.replace("_", " "), size, most, False, unit))
    spike = ratio("scale/churn", "p99", "scale/churn", "median")
    found.append(
        Verdict("scale/churn", "99th percentile against median", spike, SPIKE_LIMIT, False)
    )
    most_bytes = max(results.get("scale/memory", {}).values(), default=None)
    found.append(
        Verdict("scale/memory", "bytes an object, at worst", most_bytes, BYTES_LIMIT, False, "")
    )
    lap = ratio("terrain/lap", "xengine", "terrain/lap", "small")
    found.append(Verdict("terrain/lap", "cost against small", lap, 3, False))
    for figure, limit in TERRAIN_LIMITS.items():
        value = results.get("terrain/size", {}).get(figure)
        found.append(Verdict("terrain/size", figure.replace("_", " "), value, limit, False, ""))
    return [verdict for verdict in found if verdict.workload in results]
