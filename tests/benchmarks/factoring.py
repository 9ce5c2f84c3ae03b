"""Races factor() against PARI/GP, and stage 1 of its curves against GMP-ECM.

Every number is a product of two seeded random primes. A time is for a whole set, less the program's
start: CPU time on one thread, and wall time for the second. The usual run takes a few minutes, most
of it PARI's. EFFORT multiplies the size of each set; from 2, factors go on to 25 digits.
"""
import functools
import os
import random
import re
import sys
import tempfile
from pathlib import Path

from race import Result, Side, gp, main, process, program, race, run, summarise

EFFORT = int(os.environ.get("EFFORT") or 1)
B1 = 11000


def primes_between(rng: random.Random, low: int, high: int, count: int) -> list[int]:
    text = "".join(f"print(nextprime({rng.randrange(low, high)}))\n" for _ in range(count))
    return [int(word) for word in run(gp("8M"), text).answer.split()]


def race_set(dotbc: str, lesser: int, greater: int, count: int, rounds: int,
             with_threads: bool = True) -> float:
    """The primes have those many digits."""
    rng = random.Random(f"{lesser + greater} {lesser}")
    pairs = list(zip(*(primes_between(rng, 10**n // 3, 10**n, count * EFFORT)
                       for n in (lesser, greater))))

    def are_right(*outputs: bytes) -> bool:
        expected = [p for pair in pairs for p in sorted(pair)]
        return all([int(word) for word in re.findall(rb"\d+", output)] == expected
                   for output in outputs)

    theirs = "".join(f"print(factor({p * q})[, 1]~)\n" for p, q in pairs)
    ours = "".join(f"factor({p * q})\n" for p, q in pairs)
    one, two = ([dotbc, "-L", f"--threads={n}"] for n in (1, 2))
    ratio = race(f"{len(pairs)} of {lesser} + {greater} digits",
                 process(gp("256M"), theirs, "cpu", ""), process(one, ours, "cpu", ""), rounds,
                 are_right)
    if with_threads:
        race("  one thread, then two", process(one, ours, idle=""), process(two, ours, idle=""),
             agree=are_right)
    return ratio


def short(dotbc: str) -> None:
    """PARI/GP, then dotbc"""
    summarise(race_set(dotbc, lesser, greater, 200, 7, with_threads=False) for lesser, greater in
              ((9, 10), (11, 11), (13, 13), (15, 15), (6, 19), (10, 16), (12, 18), (9, 21),
               (7, 23)))


def sieve(dotbc: str) -> None:
    """PARI/GP, then dotbc"""
    summarise(race_set(dotbc, digits, digits, count, rounds)
              for digits, count, rounds in ((20, 40, 3), (25, 8, 2), (30, 3, 1)))


def factor(dotbc: str) -> None:
    """PARI/GP, then dotbc"""
    summarise(race_set(dotbc, digits, 100 - digits, count, 1) for digits, count in
              [(18, 12), (20, 6)] + [(22, 2), (25, 1)] * (EFFORT >= 2))


def ecm(n: int, *arguments: str) -> Result:
    return run([program("ecm", "gmp-ecm"), *arguments, "1"], f"{n}\n", "cpu")


def reach_one_point(n: int, _: bytes, point: bytes) -> bool:
    sigma, x, z = map(int, point.split())
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "residue")
        ecm(n, "-sigma", f"1:{sigma}", "-save", str(saved), str(B1))
        theirs = re.findall(r"X=(0x\w+)", saved.read_text(encoding="ascii"))[0]
    return (int(theirs, 16) * z - x) % n == 0


def race_curves(dotbc: str, bits: int, count: int) -> float:
    p, q = primes_between(random.Random(bits), 3 * 2**(bits // 2 - 2), 2**(bits // 2), 2)
    curve_rate = Path(dotbc).parent / "tests/benchmarks/curve-rate"
    if not curve_rate.exists():
        sys.exit("Run this by make bench-factoring, which builds curve-rate.")

    def ours() -> Result:
        command = [str(curve_rate), str(p * q), str(B1), str(count), "dot"]
        each, point = run(command).answer.split(maxsplit=1)
        return Result(float(each) * count, point)

    theirs = Side(lambda: ecm(p * q, "-c", str(count), str(B1)),
                  lambda: ecm(p * q, "-c", str(count), "2"))
    return race(f"{count} curves of {bits} bits", theirs, Side(ours), 5,
                functools.partial(reach_one_point, p * q))


def curves(dotbc: str) -> None:
    """Stage 1 of GMP-ECM, then of dotbc"""
    summarise(race_curves(dotbc, bits, count)
              for bits, count in ((256, 32), (384, 16), (512, 16), (768, 8), (1024, 8)))


if __name__ == "__main__":
    main(short, sieve, factor, curves)
