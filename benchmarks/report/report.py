"""Prints a run's ratios against the targets. scripts/bench runs it."""

import argparse
import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

from chart import chart
from engines import ENGINES, Engine, Times
from targets import OLD_TIERS, TARGETS, Results

ROOT = Path(__file__).resolve().parents[2]
GAMES = {
    "draw/level": "A dungeon with 128 lamps and 50 characters",
    "draw/unique": "10,000 meshes and materials, with shadows",
    "draw/colours": "One mesh in 10,000 materials, with shadows",
    "particles/fountain": "100,000 particles",
}
GRIDS = {
    "draw/crowd": "1,000 skinned characters",
    "draw/static": "32,768 still spheres",
    "draw/orbit": "32,768 still spheres, circled at 30 m/s",
    "draw/moving": "32,768 moving spheres",
    "draw/inside": "A tenth of 32,768 in view",
    "draw/materials": "32,768 cubes in 16 materials",
    "draw/transparent": "8,192 moving blended spheres",
}
FRAMES = GAMES | GRIDS
HEADLINES = [*GAMES, "draw/crowd", "draw/static", "draw/moving"]
# The workloads whose figures are listed by name. Those that no other table has are kernels.
SCALE = ("scale/", "load/", "terrain/", "growth/", "net/")
SYSTEMS = ("load/cooked", "world/", "physics/", "navigation/", "script/")
NOT_KERNELS = (*SYSTEMS, "draw/", "particles/", "raster/", "submit/", *SCALE)


def rounded(value: float) -> str:
    """To three figures, or to a whole number."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def milliseconds(seconds: float) -> str:
    return f"{rounded(1000 * seconds)} ms"


def markdown(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def target_rows(results: Results) -> Iterator[list[str]]:
    for target in TARGETS:
        if target.workload not in results:
            continue
        wanted = f"{'at least' if target.at_least else 'at most'} {target.limit:,}{target.unit}"
        if (value := target.value_in(results)) is None:
            shown, verdict = "", "not measured"
        else:
            shown = rounded(value) + target.unit
            verdict = "met" if target.is_met_by(value) else "MISSED"
        yield [target.workload, target.measure, shown, wanted, verdict]


def times_table(results: Results, workloads: Iterable[str], contenders: Iterable[str]) -> str:
    """It leaves out the rows and the columns that would be empty."""
    names = [name for name in workloads if results[name].keys() & set(contenders)]
    columns = [each for each in contenders if any(each in results[name] for name in names)]

    def cell(workload: str, contender: str) -> str:
        seconds = results[workload].get(contender)
        return milliseconds(seconds) if seconds else ""

    rows = [[f"`{name}`", *(cell(name, each) for each in columns)] for name in names]
    return markdown(["Workload", *(f"`{each}`" for each in columns)], rows)


def peers_table(results: Results, workloads: Iterable[str]) -> str:
    rows = []
    for name in workloads:
        times = results[name]
        others = (f"`{peer}` {milliseconds(times[peer])}" for peer in times if peer != "xengine")
        rows.append([f"`{name}`", milliseconds(times["xengine"]), ", ".join(others)])
    return markdown(["Workload", "`xengine`", "Beside it"], rows)


def scale_table(results: Results) -> str:
    def show(figure: str, value: float) -> str:
        return rounded(value) if "bytes" in figure or "triangles" in figure else milliseconds(value)

    rows = [
        [
            f"`{name}`",
            ", ".join(f"`{figure}` {show(figure, value)}" for figure, value in figures.items()),
        ]
        for name, figures in results.items()
        if name.startswith(SCALE) and not name.startswith(SYSTEMS)
    ]
    return markdown(["Workload", "Figures"], rows)


def costs_table(times: dict[str, float]) -> str:
    ordered = sorted(times, key=lambda name: times[name])
    rows = [[f"`{name}`", f"{times[name] / times['plain']:.2f}"] for name in ordered]
    return markdown(["Addition", "Time of the frame, where the plain one takes 1"], rows)


def pictures_table(checks: str) -> str:
    rows = []
    for name, triangles, lines in re.findall(
        r"^((?:draw|particles)/\w+): (\d+) triangles\n((?:  .*\n)*)", checks, re.M
    ):
        shots = re.findall(r"  (.+): (\d+) triangles, (\S+)% .* PSNR (\S+)", lines)
        worst = max(float(share) for who, _, share, _ in shots if who != "with LODs")
        lods = [
            [f"{int(count):,}", f"{share}%", f"{psnr} dB"]
            for who, count, share, psnr in shots
            if who == "with LODs"
        ]
        rows.append(
            [
                f"`{name}`",
                f"{int(triangles):,}",
                f"{worst:g}%",
                *(lods[0] if lods else ["No LODs", "", ""]),
            ]
        )
    return markdown(
        [
            "Workload",
            "Triangles",
            "Worst peer's pixels",
            "Triangles with LODs",
            "Their pixels",
            "Their PSNR",
        ],
        rows,
    )


def machine(rounds: int) -> str:
    def output(*command: str) -> str:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()

    def version(package: str) -> str:
        whole = output("dpkg-query", "-W", "-f=${Version}", package)
        upstream = re.search(r"\d+\.\d+(\.\d+)?", whole)
        return upstream[0] if upstream else whole

    cpu = {
        key: value.strip()
        for key, _, value in (line.partition(":") for line in output("lscpu").splitlines())
    }
    kind = "virtual machine" if "Hypervisor vendor" in cpu else "machine"
    simd = ", AVX-512" if "avx512f" in cpu["Flags"] else ", AVX2" if "avx2" in cpu["Flags"] else ""
    return (
        f"The figures are from one run on a {cpu['CPU(s)']}-thread {cpu['Model name']} {kind} "
        f"(CPU family {cpu['CPU family']}{simd}), with g++ {version('g++')} at `-O2`, "
        f"Mesa {version('libgl1-mesa-dri')}, OpenSceneGraph {version('libopenscenegraph-dev')}, "
        f"OGRE {version('libogre-1.12-dev')} and Bullet {version('libbullet-dev')}. "
        + (f"Each is the best of {rounds} rounds." if rounds > 1 else "Each was taken once.")
    )


def headline(results: Results) -> str:
    """Each engine's fastest way, with the fastest of a row in bold."""

    def cell(engine: Engine, times: Times) -> str:
        way = engine.fastest(times)
        if way is None:
            return ""
        best = min(times[each] for other in ENGINES if (each := other.fastest(times)))
        text = milliseconds(times[way])
        text = f"**{text}**" if times[way] == best else text
        plain = next(iter(engine.ways))
        return text if way == plain else f"{text} {engine.ways[way]} ({milliseconds(times[plain])})"

    titles = {name: FRAMES[name] for name in HEADLINES}
    titles["raster/static"] = "32,768 still spheres, drawn in software"
    rows = [
        [title, *(cell(engine, results[name]) for engine in ENGINES)]
        for name, title in titles.items()
    ]
    rows[-1][1] += f" with levels of detail ({milliseconds(results['raster/static']['no_lods'])})"
    return markdown(["CPU time for a frame", *(engine.name for engine in ENGINES)], rows)


def rewritten(path: Path, blocks: dict[str, str]) -> str:
    """The file with what stands between each `<!-- NAME -->` and the next `<!-- end -->` replaced."""
    page = path.read_text()
    for name, block in blocks.items():
        start = page.index(f"<!-- {name} -->")
        end = page.index("<!-- end -->", start)
        page = f"{page[:start]}<!-- {name} -->\n{block}\n\n{page[end:]}"
    return page


def publish(results: Results, checks: str, rounds: int) -> None:
    for target in TARGETS:
        if target.workload not in results or target.value_in(results) is None:
            sys.exit(f"error: publishing needs a run of {target.workload} with all its peers")
    contenders = [way for engine in ENGINES for way in engine.ways]
    blocks = {
        "machine": textwrap.fill(machine(rounds), 110),
        "games": times_table(results, GAMES, [*contenders, "lamp_shadows"]),
        "frames": times_table(results, GRIDS, contenders),
        "raster": times_table(
            results,
            ["raster/level", "raster/static"],
            ["xengine", "unoccluded", "no_lods", *contenders[1:]],
        ),
        "tiers": times_table(results, GRIDS, OLD_TIERS),
        "pictures": pictures_table(checks),
        "costs": costs_table(results["raster/picture"]),
        "scale": scale_table(results),
        "systems": peers_table(results, (name for name in results if name.startswith(SYSTEMS))),
        "kernels": peers_table(
            results, (name for name in results if not name.startswith(NOT_KERNELS))
        ),
        "submit": times_table(
            results,
            ["submit/spheres", "submit/cubes"],
            ["client_arrays", "vbo", "vao", "instanced"],
        ),
    }
    manual, readme = ROOT / "docs/performance.md", ROOT / "README.md"
    files = {
        manual: rewritten(manual, blocks),
        readme: rewritten(readme, {"headline": headline(results)}),
        ROOT
        / "docs/pictures/performance.svg": chart(
            [(title, results[name]) for name, title in FRAMES.items()], milliseconds
        ),
    }
    for path, content in files.items():
        path.write_text(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a results.json, with its checks.txt beside it")
    parser.add_argument(
        "--publish", action="store_true", help="rewrite the figures in the manual and the README"
    )
    parser.add_argument("--rounds", type=int, default=5, help="how many the run had")
    arguments = parser.parse_args()
    results = json.loads(arguments.results.read_text())

    rows = list(target_rows(results))
    print("\n== Targets")
    for row in rows:
        print("{:20} {:31} {:>11}  {:20} {}".format(*row))
    print(f"{sum(row[-1] == 'met' for row in rows)} of {len(rows)} are met.")
    if arguments.publish:
        publish(results, arguments.results.with_name("checks.txt").read_text(), arguments.rounds)


if __name__ == "__main__":
    main()
