"""Races whole dotbc processes against GNU bc and PARI/GP, by the wall clock."""

import random
from pathlib import Path

from race import Side, agree_but_for_rounding, gp, main, peak_bytes, process, program, race
from race import summarise

WORKLOADS = Path(__file__).parent / "workloads"
CONSTANTS = {"a(1)": "Pi/4", "e(1)": "exp(1)", "e(.5)": "exp(1/2)", "l(2)": "log(2)",
             "l(3)": "log(3)", "sqrt(2)": "sqrt(2)"}


def programs(dotbc: str) -> None:
    """GNU bc, then dotbc"""
    for family in ("small", "big"):
        ratios = []
        for path in sorted(WORKLOADS.glob(f"{family}-*.bc")):
            words: list[str] = ["-l", str(path)] if path.name.endswith(".l.bc") else [str(path)]
            ratios.append(race(path.name, process([program("bc", "bc"), *words]),
                               process([dotbc, "--threads=1", *words])))
        summarise(ratios, family)


def lines(dotbc: str) -> None:
    """GNU bc, then dotbc"""
    bc = program("bc", "bc")
    for options in ([], ["-l"]):
        race(" ".join(["echo 1+1 | bc", *options]), process([bc, *options], "1+1\n"),
             process([dotbc, *options], "1+1\n"))
    pick = random.Random(1).randrange
    sums = "".join(f"{pick(10**6)}+{pick(10**6)}\n" for _ in range(10**6))
    race("a million sums", process([bc], sums), process([dotbc], sums))
    column = "+".join(map(str, range(1, 4_000_001))) + "\n"
    race("one sum of 4 million terms", process([bc], column), process([dotbc], column))
    print(f"  in {peak_bytes([dotbc], column) / len(column):.1f} bytes for each byte of source")


def in_gp(expression: str, places: int) -> Side:
    return process(gp(), f"default(realprecision, {places + 5}); print({expression})\n")


def digits(dotbc: str) -> None:
    """PARI/GP, then dotbc"""
    summarise(race(f"pi {n}", in_gp("Pi", n), process([dotbc, "--threads=1", "pi", str(n)]),
                   agree=agree_but_for_rounding)
              for n in (1_000_000, 2_000_000, 5_000_000, 10_000_000))
    summarise(race(ours, in_gp(theirs, 10**6),
                   process([dotbc, "--threads=1", "-l"], f"scale=10^6; {ours}\n"),
                   agree=agree_but_for_rounding)
              for ours, theirs in CONSTANTS.items())


def threads(dotbc: str) -> None:
    """One thread, then two"""
    one, two = (process([dotbc, f"--threads={n}", "pi", "10000000"]) for n in (1, 2))
    race("pi 10000000", one, two)


if __name__ == "__main__":
    main(programs, lines, digits, threads)
