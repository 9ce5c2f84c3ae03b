"""Races a bc loop that sums exp, ln, sin or atan against the same loop in C on FLINT's Arb.

FLINT_LIB names the folder of libflint. A time is CPU time on one thread, less that of a run with no
terms. Both sides pay for their tables.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from race import Clock, Missing, Side, main, peak_bytes, race, run, summarise

FUNCTIONS = ["exp", "ln", "sin", "atan"]
ROWS = [[20], [40, 70, 100, 150, 200, 300, 400], [700, 1000, 2000],
        [3000, 5000, 10000, 17000, 30000], [100000], [300000, 1000000]]
MILLION_CALLS = ["s(1)", "a(.5)", "e(sqrt(2))", "l(sqrt(2))", "s(sqrt(2))", "a(sqrt(2))"]
CHECK_MODULUS = 10**15


def commands(dotbc: str, arb: str, function: str, places: int, count: int) -> list[list[str]]:
    """Each prints the last digits of the sum that the errors of its terms cannot reach."""
    checked = places - len(str(100 * count * count))
    program = (f"scale={places}; x=sqrt(2)/4; h=sqrt(7)/{count + 1}\n"
               f"for (i=0; i<{count}; i++) {{ x+=h; s+={function}(x) }}\n"
               f"scale=0; ((s<<{checked})/1%{CHECK_MODULUS}+{CHECK_MODULUS})%{CHECK_MODULUS}")
    return [[dotbc, "--threads=1", "-e", program],
            [arb, function, str(places), str(count), str(checked)]]


def side(work: list[str], idle: list[str]) -> Side:
    return Side(lambda: run(work, clock="cpu"), lambda: run(idle, clock="cpu"))


def race_function(dotbc: str, arb: str, function: str, places: int) -> float:
    count = max(3, int(0.04 / (3e-7 + 2.2e-10 * places**1.64)))
    ours, theirs = map(side, commands(dotbc, arb, function, places, count),
                       commands(dotbc, arb, function, places, 0))
    rounds = 11 if places < 1000 else 5 if places < 100000 else 1
    return race(f"{count} of {function} at {places} places", theirs, ours, rounds,
                lambda a, b: abs(int(a) - int(b)) <= 1)


def loops(dotbc: str) -> None:
    """Arb, then dotbc"""
    folder = os.environ.get("FLINT_LIB")
    if not folder:
        raise Missing("set FLINT_LIB to the folder of libflint")
    with tempfile.TemporaryDirectory() as scratch:
        arb = f"{scratch}/arb-loop"
        subprocess.run(["cc", "-O2", "-o", arb, str(Path(__file__).parent / "arb-loop.c"),
                        f"-L{folder}", f"-Wl,-rpath,{folder}", "-lflint"], check=True)
        for sizes in ROWS:
            summarise((race_function(dotbc, arb, function, places)
                       for places in sizes for function in FUNCTIONS),
                      f"{sizes[0]:,} to {sizes[-1]:,} places")


def million(dotbc: str) -> None:
    """Whole processes at a million places, against `dotbc pi`"""
    def best(command: list[str], clock: Clock = "cpu") -> float:
        return min(run(command, clock=clock).seconds for _ in range(3))

    pi = best([dotbc, "--threads=1", "pi", "1000000"])
    for call in MILLION_CALLS:
        one, two, eight = ([dotbc, f"--threads={threads}", "-l", "-e", f"scale=1000000; {call}"]
                           for threads in (1, 2, 8))
        seconds = best(one)
        peaks = ", ".join(f"{peak_bytes(command) / 1e6:.0f}" for command in (one, two, eight))
        print(f"{call:12}{seconds:6.2f} s, {seconds / pi:4.1f} times as long as pi; "
              f"{best(one, 'wall') / best(two, 'wall'):.2f}x on two threads; "
              f"{peaks} bytes a place on 1, 2, 8", flush=True)


if __name__ == "__main__":
    main(loops, million)
