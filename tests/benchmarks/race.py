"""What the benchmarks share. Two sides take turns, the best time of each counts, and their answers
must agree. A ratio is the first side's time over the second's."""

import operator
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

Clock = Literal["wall", "cpu"]
Suite = Callable[[str], None]  # takes the path of dotbc
RACE_SECONDS = 3
FEWEST_ROUNDS = 3


class Missing(Exception):
    """A peer is not installed."""


class Result(NamedTuple):
    seconds: float
    answer: bytes


@dataclass
class Side:
    work: Callable[[], Result]
    idle: Callable[[], Result] | None = None  # the same without the work; its time is taken off


def program(name: str, package: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise Missing(f"this needs {name} (Debian: {package})")
    return path


def gp(stack: str = "2000M") -> list[str]:
    return [program("gp", "pari-gp"), "-q", "-f", "-s", stack, "-D", "nbthreads=1"]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], stdin: str | Path = "", clock: Clock = "wall",
        settings: dict[str, str] | None = None) -> Result:
    """Reads text from a pipe or else a file, and writes to a file."""
    now = time.perf_counter if clock == "wall" else children_seconds
    environment = {**os.environ, **settings} if settings else None
    data = stdin.encode() if isinstance(stdin, str) else None
    with tempfile.TemporaryFile() as output, \
            open(stdin if isinstance(stdin, Path) else os.devnull, "rb") as file:
        start = now()
        subprocess.run(command, input=data, stdin=file if data is None else None, stdout=output,
                       env=environment, check=True)
        seconds = now() - start
        output.seek(0)
        return Result(seconds, output.read())


def process(command: list[str], stdin: str | Path = "", clock: Clock = "wall",
            idle: str | None = None) -> Side:
    """A whole process. `idle` is other input, which leaves out the work."""
    return Side(partial(run, command, stdin, clock),
                None if idle is None else partial(run, command, idle, clock))


def peak_bytes(command: list[str], stdin: str | Path = "") -> int:
    """By GNU time, since a child of this process would be charged for Python's memory."""
    with tempfile.NamedTemporaryFile() as report:
        run([program("time", "time"), "-f", "%M", "-o", report.name, *command], stdin)
        return 1024 * int(report.read())


def agree_but_for_rounding(expected: bytes, got: bytes) -> bool:
    """The layout and the last ten digits may differ."""
    theirs, ours = (text.translate(None, b"\\\n.").lstrip(b"0") for text in (expected, got))
    return len(ours) > 10 and theirs.startswith(ours[:-10])


def race(label: str, peer: Side, ours: Side, rounds: int | None = None,
         agree: Callable[[bytes, bytes], bool] = operator.eq) -> float:
    """Prints both times and gives the ratio. Without `rounds`, it goes on for a few seconds."""
    steps = [peer.work, ours.work, peer.idle, ours.idle]
    results: list[list[Result]] = []
    deadline = time.perf_counter() + (0 if rounds else RACE_SECONDS)
    while len(results) < (rounds or FEWEST_ROUNDS) or time.perf_counter() < deadline:
        results.append([step() if step else Result(0, b"") for step in steps])
    expected, got = (result.answer for result in results[-1][:2])
    if not got or not agree(expected, got):
        sys.exit(f"{label}: the answers differ")
    best: list[float] = [min(result.seconds for result in column) for column in zip(*results)]
    before, after = best[0] - best[2], best[1] - best[3]
    print(f"{label:36}{before * 1e3:12.2f} ms{after * 1e3:12.2f} ms{before / after:10.2f}x",
          flush=True)
    return before / after


def summarise(ratios: Iterable[float], of: str = "all") -> None:
    listed = list(ratios)
    print(f"  {of}: geometric mean {statistics.geometric_mean(listed):.2f}x, "
          f"lowest {min(listed):.2f}x", flush=True)


def main(*suites: Suite) -> None:
    """Runs the suites that the command line names, or all. A suite's docstring is its title."""
    by_name = {suite.__name__: suite for suite in suites}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(by_name):
        sys.exit(f"usage: {sys.argv[0]} DOTBC [{' | '.join(by_name)}]...")
    sys.set_int_max_str_digits(0)
    for name in sys.argv[2:] or by_name:
        print(f"\n{name}: {by_name[name].__doc__}", flush=True)
        try:
            by_name[name](os.path.abspath(sys.argv[1]))
        except Missing as cause:
            print(f"skipped: {cause}")
