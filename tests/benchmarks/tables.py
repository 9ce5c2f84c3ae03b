"""Races `dotbc --each` against mawk on two million CSV rows, and checks the sums.

usage: tables.py DOTBC

Each figure is the best CPU time of several runs, with the two sides taking turns.
"""

import random
import resource
import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

ROWS = 2_000_000
DISTINCT_ROWS = 100_000
TURNS = 5
SHAPES = {
    "two columns": "{count},{price}\n",
    "four columns": "{count},{price},item {row},2024-01-15\n",
    "quoted, CRLF": '{count},{price},"item {row}, oak"\r\n',
    "twelve columns": "{count},{price},{row},7,north,0.25,{count},A,true,1999,x,{price}\n",
}


def write_table(path: Path, shape: str) -> Fraction:
    """Returns the exact sum of the products."""
    rng = random.Random(1)
    rows = [(rng.randint(1, 100), rng.randrange(100_000)) for _ in range(DISTINCT_ROWS)]
    block = "".join(shape.format(count=count, price=f"{cents // 100}.{cents % 100:02}", row=row)
                    for row, (count, cents) in enumerate(rows)).encode()
    with path.open("wb") as table:
        table.writelines([block] * (ROWS // DISTINCT_ROWS))
    return Fraction(sum(count * cents for count, cents in rows) * (ROWS // DISTINCT_ROWS), 100)


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], path: Path) -> tuple[float, Fraction, float]:
    """Returns the seconds, the sum and the peak MiB. GNU time measures the last, since a child of
    this process would be charged for Python's memory."""
    with path.open("rb") as table:
        start = cpu_seconds()
        done = subprocess.run(["time", "-f", "%M", *command], stdin=table, capture_output=True,
                              text=True, check=True)
    return cpu_seconds() - start, Fraction(done.stdout), int(done.stderr) / 1024


def race(dotbc: str, name: str, path: Path, total: Fraction) -> None:
    each = ["--each", "t += $1 * $2", "-e", "t"]
    sides = {"mawk": ["mawk", "-F,", '{ t += $1 * $2 } END { printf "%.2f\\n", t }'],
             "dotbc": [dotbc, *each], "dotbc -x": [dotbc, "-x", *each]}
    runs: dict[str, list[tuple[float, Fraction, float]]] = {side: [] for side in sides}
    for _ in range(TURNS):
        for side, command in sides.items():
            runs[side].append(run(command, path))
    peer = min(runs["mawk"])[0]
    for side, results in runs.items():
        seconds, answer, mib = min(results)
        if abs(answer - total) > (total / 10**9 if side == "mawk" else 0):
            sys.exit(f"{side} gave {answer} for {name}, not {total}")
        print(f"{name:16}{side:10}{seconds:6.3f} s {peer / seconds:6.2f}x {mib:6.1f} MiB",
              flush=True)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, shape in SHAPES.items():
            race(sys.argv[1], name, path, write_table(path, shape))


if __name__ == "__main__":
    main()
