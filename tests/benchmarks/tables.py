"""Races `dotbc --each` against mawk on two million CSV rows, in CPU time."""

import random
import tempfile
from fractions import Fraction
from pathlib import Path

from race import main, peak_bytes, process, program, race, summarise

ROWS = 2_000_000
DISTINCT_ROWS = 100_000
ROUNDS = 5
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


def race_shape(dotbc: list[str], name: str, path: Path) -> float:
    total = write_table(path, SHAPES[name])
    mawk = [program("mawk", "mawk"), "-F,", '{ t += $1 * $2 } END { printf "%.2f\\n", t }']
    ours = [*dotbc, "--each", "t += $1 * $2", "-e", "t"]

    def are_right(rough: bytes, exact: bytes) -> bool:
        return Fraction(exact.decode()) == total and abs(float(rough) / total - 1) < 1e-9

    ratio = race(name, process(mawk, path, "cpu"), process(ours, path, "cpu"), ROUNDS, are_right)
    print(f"  in {peak_bytes(ours, path) / 2**20:.1f} MiB")
    return ratio


def race_shapes(dotbc: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        summarise(race_shape(dotbc, name, Path(folder, "table.csv")) for name in SHAPES)


def plain(dotbc: str) -> None:
    """mawk, then dotbc"""
    race_shapes([dotbc])


def exact(dotbc: str) -> None:
    """mawk, then dotbc -x"""
    race_shapes([dotbc, "-x"])


if __name__ == "__main__":
    main(plain, exact)
