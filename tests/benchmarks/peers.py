"""Races whole dotbc processes against GNU bc, PARI/GP and GMP, and checks that the answers agree.

usage: peers.py DOTBC [programs | lines | digits | threads | powmod]...

Each figure is the best wall time of several runs, with the two sides taking turns.
"""

import ctypes
import ctypes.util
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

WORKLOADS = Path(__file__).parent / "workloads"
RACE_SECONDS = 4
GP = ["gp", "-q", "-f", "-s", "2000000000", "-D", "nbthreads=1"]


@dataclass
class Runner:
    command: list[str]
    stdin: str = ""

    def run(self) -> tuple[float, bytes]:
        """Feeds a pipe, writes to a file, and returns the seconds and the output."""
        data = self.stdin.encode()
        with tempfile.TemporaryFile() as output:
            start = time.perf_counter()
            subprocess.run(self.command, input=data, stdout=output, check=True)
            seconds = time.perf_counter() - start
            output.seek(0)
            return seconds, output.read()


class GmpPowers:
    """mpz_powm_sec on operands that are already loaded: GMP is not charged for text."""

    def __init__(self, rows: list[tuple[int, int, int]]) -> None:
        self.gmp = ctypes.CDLL(ctypes.util.find_library("gmp"))
        self.rows = [[self.load(n) for n in (0, *row)] for row in rows]

    def load(self, n: int) -> ctypes.Array[ctypes.c_uint64]:
        mpz = (ctypes.c_uint64 * 2)()
        self.gmp["__gmpz_init_set_str"](mpz, b"%x" % n, 16)
        return mpz

    def line(self, mpz: ctypes.Array[ctypes.c_uint64]) -> bytes:
        text = ctypes.create_string_buffer(self.gmp["__gmpz_sizeinbase"](mpz, 10) + 2)
        self.gmp["__gmpz_get_str"](text, 10, mpz)
        return text.value + b"\n"

    def run(self) -> tuple[float, bytes]:
        power = self.gmp["__gmpz_powm_sec"]
        start = time.perf_counter()
        for row in self.rows:
            power(*row)
        seconds = time.perf_counter() - start
        return seconds, b"".join(self.line(row[0]) for row in self.rows)


def digits_of(output: bytes) -> bytes:
    """The significant digits, without the layout."""
    return output.translate(None, b"\\\n.").lstrip(b"0")


def race(
    label: str, peer: Runner | GmpPowers, ours: Runner, rounds_last_digits: bool = False
) -> float:
    best = [float("inf")] * 2
    deadline = time.perf_counter() + RACE_SECONDS
    rounds = 0
    while rounds < 3 or time.perf_counter() < deadline:
        results = [peer.run(), ours.run()]
        best = [min(old, new) for old, (new, _) in zip(best, results)]
        rounds += 1
    expected, got = results[0][1], results[1][1]
    if rounds_last_digits:
        got = digits_of(got)[:-10]
        expected = digits_of(expected)[: len(got)]
    if not got or expected != got:
        sys.exit(f"{label}: the answers differ")
    ratio = best[0] / best[1]
    print(f"{label:28}{best[0] * 1e3:12.2f} ms{best[1] * 1e3:12.2f} ms{ratio:10.2f}x", flush=True)
    return ratio


def summarise(ratios: list[float]) -> None:
    print(f"  geometric mean {statistics.geometric_mean(ratios):.2f}x, lowest {min(ratios):.2f}x")


def programs(dotbc: str) -> None:
    for family in ("small", "big"):
        ratios = []
        for path in sorted(WORKLOADS.glob(f"{family}-*.bc")):
            words = ["-l", str(path)] if path.name.endswith(".l.bc") else [str(path)]
            ratios.append(
                race(path.name, Runner(["bc", *words]), Runner([dotbc, "--threads=1", *words]))
            )
        summarise(ratios)


def lines(dotbc: str) -> None:
    for options in ([], ["-l"]):
        race(
            " ".join(["echo 1+1 | bc", *options]),
            Runner([shutil.which("bc") or "bc", *options], "1+1\n"),
            Runner([dotbc, *options], "1+1\n"),
        )
    pick = random.Random(1).randrange
    sums = "".join(f"{pick(10**6)}+{pick(10**6)}\n" for _ in range(10**6))
    race("a million sums", Runner(["bc"], sums), Runner([dotbc], sums))
    column = "+".join(map(str, range(1, 4_000_001))) + "\n"
    race("one sum of 4 million terms", Runner(["bc"], column), Runner([dotbc], column))


def in_gp(expression: str, places: int) -> Runner:
    return Runner(GP, f"default(realprecision, {places + 5}); print({expression})\n")


def digits(dotbc: str) -> None:
    summarise([
        race(f"pi {n}", in_gp("Pi", n), Runner([dotbc, "--threads=1", "pi", str(n)]), True)
        for n in (1_000_000, 2_000_000, 5_000_000, 10_000_000)
    ])
    constants = {"a(1)": "Pi/4", "e(1)": "exp(1)", "e(.5)": "exp(1/2)", "l(2)": "log(2)",
                 "l(3)": "log(3)", "sqrt(2)": "sqrt(2)"}
    summarise([
        race(ours, in_gp(theirs, 10**6),
             Runner([dotbc, "--threads=1", "-l"], f"scale=10^6; {ours}\n"), True)
        for ours, theirs in constants.items()
    ])


def threads(dotbc: str) -> None:
    one, two = (Runner([dotbc, f"--threads={n}", "pi", "10000000"]) for n in (1, 2))
    race("pi 10000000", one, two)


def powmod(dotbc: str) -> None:
    draw = random.Random(1).getrandbits
    ratios = []
    for bits, count in ((1024, 512), (1536, 256), (2048, 128), (3072, 64), (4096, 32)):
        rows = [(draw(bits), draw(bits), draw(bits) | 1 << bits - 1 | 1) for _ in range(count)]
        text = "".join("%d %d %d\n" % row for row in rows)
        ratios.append(race(f"{count} powers of {bits} bits", GmpPowers(rows),
                           Runner([dotbc, "--threads=1", "powmod"], text)))
    summarise(ratios)


SUITES: dict[str, tuple[Callable[[str], None], str, str | None]] = {
    "programs": (programs, "GNU bc, then dotbc", "bc"),
    "lines": (lines, "GNU bc, then dotbc", "bc"),
    "digits": (digits, "PARI/GP, then dotbc", "gp"),
    "threads": (threads, "one thread, then two", None),
    "powmod": (powmod, "mpz_powm_sec, then dotbc", None),
}


def main(dotbc: str, names: list[str]) -> None:
    for name in names or SUITES:
        suite, columns, peer = SUITES[name]
        print(f"\n{name}: {columns}")
        if peer is None or shutil.which(peer):
            suite(dotbc)
        else:
            print(f"skipped: {peer} is not installed")


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SUITES):
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
