"""usage: tidy.py BUILD_FOLDER [--full | --recent]

Runs clang-tidy for scripts/lint, from the root of the repository and on a finished build.

Most of clang-tidy's time goes on the headers that every file includes, so each unity file is
checked as a whole, after a precompiled header of the commonest system headers. The static analyser
costs as much again for each source, so it gets only those that changed last. --full gives it every
source. --recent leaves out the units that have no new code.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

MOST_ANALYSED = 5
RECENT_COMMITS = 150
# Earlier versions also check the system's headers, which takes twice as long.
TIDY = "clang-tidy-22"
CLANG = "clang++-22"
COMMON_HEADERS = """algorithm array atomic bit charconv chrono cmath deque filesystem functional map
    memory memory_resource mutex numbers numeric optional random set span sstream string thread
    unordered_map variant vector glm/glm.hpp glm/gtc/quaternion.hpp""".split()
ROOT = Path.cwd()
BUILD = Path(sys.argv[1]).resolve()
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "xengine/clang-tidy"


@dataclass
class Unit:
    """What one run of the compiler compiles: a unity file's sources, or a single source."""

    sources: list[Path]
    flags: list[str]
    object_file: str
    precompiled: tuple[str, ...] = ()  # The flags that load a precompiled header.


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read_units() -> list[Unit]:
    units = []
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        _, *flags, _, object_file, _, _ = shlex.split(entry["command"])
        sources = [Path(entry["file"])]
        if sources[0].parent.name == "Unity":
            included = re.findall(r'#include "(.*)"', sources[0].read_text())
            sources = [Path(name) for name in included]
        # These change only the generated code, and a precompiled header would have to match them.
        flags = [flag for flag in flags if not re.fullmatch(r"-O.|-fPI[CE]|-pthread", flag)]
        units.append(Unit([source.resolve() for source in sources], flags, object_file))
    return units


def precompile(name: str, headers: list[str], unit: Unit) -> tuple[str, ...]:
    """Precompiles those of the headers that exist, and returns the flags that load them."""
    source = BUILD / f"{name}.hpp"
    source.write_text(
        "".join(f"#if __has_include(<{one}>)\n#include <{one}>\n#endif\n" for one in headers)
    )
    flags = [flag for flag in unit.flags if flag.startswith(("-std=", "-DNDEBUG"))]
    output = f"{source}.pch"
    output_of(CLANG, *flags, "-xc++-header", "-fpch-instantiate-templates", source, "-o", output)
    return "-include-pch", output


def with_common_headers(units: list[Unit]) -> list[Unit]:
    """Leaves alone a source that defines a macro, since that may configure one of the headers."""
    common = precompile("lint_common", COMMON_HEADERS, units[0])
    for_tests = precompile("lint_tests", [*COMMON_HEADERS, "catch2/catch.hpp"], units[0])

    def flags_for(source: Path) -> tuple[str, ...]:
        if re.search(rb"(?m)^#define [A-Z]", source.read_bytes()):
            return ()
        return for_tests if source.is_relative_to(ROOT / "tests") else common

    return [replace(unit, precompiled=flags_for(unit.sources[0])) for unit in units]


def newest_first() -> list[Path]:
    """The files with uncommitted changes, and then those of each commit, going back in time."""
    names = output_of("git", "ls-files", "--others", "--exclude-standard")
    names += output_of("git", "diff", "--name-only", "HEAD")
    names += output_of("git", "log", "--name-only", "--format=", f"--max-count={RECENT_COMMITS}")
    return [ROOT / name for name in dict.fromkeys(names.splitlines())]


@cache
def config_of(folder: Path) -> Path:
    config = folder / ".clang-tidy"
    return (
        config if config.exists() else config_of(folder.parent if folder.parent != folder else ROOT)
    )


@cache
def analyser_checks(config: Path) -> list[str]:
    listed = output_of(TIDY, "--list-checks", config.with_name("any.cpp"), "--")
    return re.findall(r"clang-analyzer-\S+", listed)


@cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).digest()


@cache
def setup() -> str:
    configs = output_of("git", "ls-files", "*.clang-tidy").splitlines()
    texts = [Path(name).read_text() for name in [*configs, __file__]]
    return output_of(TIDY, "--version") + "".join(texts)


def inputs_of(unit: Unit) -> list[str]:
    """Ninja knows the includes of what is up to date. Benchmarks and long tests may not be built."""
    listed = output_of("ninja", "-C", BUILD, "-t", "deps", unit.object_file)
    inputs = re.findall(r"\n    (.*)", listed)
    if inputs and not unit.object_file.startswith("benchmarks/"):
        return inputs
    rules = output_of("c++", "-M", "-MT", "unit", *unit.flags, *unit.sources)
    return [name for name in shlex.split(rules.replace("\\\n", " ")) if name != "unit:"]


def with_new_code(units: list[Unit]) -> list[Unit]:
    """Those with a changed or generated source, and one that includes each other changed header."""
    changed = set(newest_first())

    def is_new(unit: Unit) -> bool:
        return any(source in changed or source.is_relative_to(BUILD) for source in unit.sources)

    chosen, unseen = [], set(changed)
    for unit in sorted(units, key=is_new, reverse=True):
        inputs = {Path(os.path.normpath(BUILD / name)) for name in inputs_of(unit)}
        if is_new(unit) or inputs & unseen:
            chosen.append(unit)
            unseen -= inputs
    return chosen


def record_of(unit: Unit, checks: str) -> Path:
    """The file that exists if the unit has passed with the same checks, flags and includes."""
    key = hashlib.sha256(
        f"{setup()} {checks} {unit.sources} {unit.flags}".replace(str(ROOT), "").encode()
    )
    for name in inputs_of(unit):
        key.update(digest_of(BUILD / name))
    return PASSED / key.hexdigest()


def run_tidy(unit: Unit, checks: str, file: Path) -> tuple[bool, str]:
    folder = unit.sources[0].parent
    command = [TIDY, "--quiet", f"--config-file={config_of(folder)}", f"--checks={checks}"]
    # The flags may be those of g++, and Catch2 uses __COUNTER__.
    flags = [*unit.flags, f"-iquote{folder}", "-Wno-unknown-warning-option", "-Wno-c2y-extensions"]
    flags += unit.precompiled
    result = subprocess.run([*command, str(file), "--", *flags], capture_output=True, text=True)
    errors = re.sub(r".* generated\.\n", "", result.stderr)
    return result.returncode == 0, result.stdout + errors


def run_tidy_joined(unit: Unit, checks: str) -> tuple[bool, str]:
    """Some checks skip what the main file includes, so the sources' text is put into one file."""
    lines, origins = [], []
    for source in unit.sources:
        for number, line in enumerate(source.read_bytes().splitlines(), 1):
            lines.append(line + b"\n")
            origins.append(f"{source}:{number}")
    # Inside the repository, where a .clang-tidy that inherits finds its parent.
    with tempfile.NamedTemporaryFile(suffix=".cpp", dir=BUILD) as joined:
        joined.writelines(lines)
        joined.flush()
        passed, report = run_tidy(unit, checks, Path(joined.name))
    report = re.sub(r"(?m)^ *\d+ \|", "      |", report)
    place = re.escape(joined.name) + r":(\d+)"
    return passed, re.sub(place, lambda match: origins[int(match[1]) - 1], report)


def check(title: str, unit: Unit, checks: str) -> bool:
    record = record_of(unit, checks)
    if record.exists():
        return True
    if len(unit.sources) == 1:
        name = unit.sources[0]
        passed, report = run_tidy(unit, checks, name)
    else:
        name = unit.sources[0].parent
        passed, report = run_tidy_joined(unit, checks)
    print(f"{title} {os.path.relpath(name)}\n{report}", end="", flush=True)
    if passed:
        record.touch()
    return passed


def main() -> None:
    full = "--full" in sys.argv
    units = with_new_code(read_units()) if "--recent" in sys.argv else read_units()
    jobs = [("clang-tidy", unit, "-clang-analyzer-*") for unit in with_common_headers(units)]

    analyses = {}
    for unit in units:
        if checks := analyser_checks(config_of(unit.sources[0].parent)):
            for source in unit.sources:
                alone = Unit([source], unit.flags, unit.object_file)
                analyses[source] = ("analyser", alone, ",".join(["-*", *checks]))
    if full:
        jobs += analyses.values()
    else:
        jobs += [analyses[file] for file in newest_first() if file in analyses][:MOST_ANALYSED]

    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda job: check(*job), jobs))
    if not all(results):
        sys.exit("clang-tidy found faults.")


main()
