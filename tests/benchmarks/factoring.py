"""Races factor() against PARI/GP, and stage 1 of its curves against GMP-ECM.

Every number is a product of two seeded random primes, and every answer is checked. The usual run
takes two or three minutes, most of it PARI's, and its `factor` part stops at 20 digits. From
--effort 4 that goes on to 25, and takes an hour or so.
"""
import argparse
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PARTS = ("short", "sieve", "factor", "curves")
GP = ["gp", "-q", "-f", "-s", "256M", "-D", "nbthreads=1"]
B1 = 11000
Pair = tuple[int, int]


class Timed(NamedTuple):
    output: str
    cpu: float
    wall: float


def timed(command: list[str], text: str = "") -> Timed:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed: {done.stderr}")
    return Timed(done.stdout,
                 after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall)


def primes_between(rng: random.Random, low: int, high: int, count: int) -> list[int]:
    program = "".join(f"print(nextprime({rng.randrange(low, high)}))\n" for _ in range(count))
    return [int(word) for word in timed(GP, program).output.split()]


def products(digits: int, lesser: int, count: int) -> list[Pair]:
    """Primes whose product has that many digits, of which one has `lesser` of them."""
    rng = random.Random(f"{digits} {lesser}")
    first, second = (primes_between(rng, 10**n // 3, 10**n, count)
                     for n in (lesser, digits - lesser))
    return [(min(pair), max(pair)) for pair in zip(first, second)]


def factor_all(command: list[str], statement: str, pairs: list[Pair]) -> Timed:
    """The seconds for one number, less the program's start."""
    idle = timed(command)
    run = timed(command, "".join(statement.format(p * q) + "\n" for p, q in pairs))
    if [int(word) for word in re.findall(r"\d+", run.output)] != [p for two in pairs for p in two]:
        sys.exit(f"{command[0]} gave a wrong answer")
    return Timed("", (run.cpu - idle.cpu) / len(pairs), (run.wall - idle.wall) / len(pairs))


def race(options: argparse.Namespace, title: str, pairs: list[Pair], repeats: int,
         threaded: bool) -> None:
    dotbc = [options.dotbc, "-L", f"--engine={options.engine}"]
    theirs, ours, both = [], [], []
    for _ in range(repeats):
        theirs.append(factor_all(GP, "print(factor({})[, 1]~)", pairs))
        ours.append(factor_all([*dotbc, "--threads=1"], "factor({})", pairs))
        if threaded:
            both.append(factor_all([*dotbc, "--threads=2"], "factor({})", pairs))
    peer, own = (min(run.cpu for run in runs) for runs in (theirs, ours))
    gain = f"{min(r.wall for r in ours) / min(r.wall for r in both):.2f}x" if threaded else ""
    print(f"| {title} | {len(pairs)} | {peer * 1e3:.3f} | {own * 1e3:.3f} | {peer / own:.1f}x "
          f"| {gain} |", flush=True)


def race_pari(options: argparse.Namespace) -> None:
    effort = options.effort
    print("| Two primes | Numbers | PARI, ms | dotbc, ms | Speed-up | Second thread |")
    print("|---|---|---|---|---|---|")
    if "short" in options.parts:
        for digits, lesser in (19, 9), (22, 11), (26, 13), (30, 15), (26, 10), (30, 12), (30, 7):
            race(options, f"{lesser} + {digits - lesser} digits",
                 products(digits, lesser, 200 * effort), 3, False)
    if "sieve" in options.parts:
        for digits, count, repeats in (40, 40, 2), (50, 8, 1), (60, 3, 1):
            race(options, f"{digits // 2} + {digits // 2} digits",
                 products(digits, digits // 2, count * effort), repeats, True)
    if "factor" in options.parts:
        for lesser, count in [(18, 12), (20, 6)] + [(22, 2), (25, 1)] * (effort >= 4):
            race(options, f"{lesser} + {100 - lesser} digits",
                 products(100, lesser, count * effort), 1, True)


def check_curve(n: int, sigma: int, x: int, z: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "residue")
        timed(["ecm", "-sigma", f"1:{sigma}", "-save", str(saved), str(B1), "1"], f"{n}\n")
        theirs = re.findall(r"X=(0x\w+)", saved.read_text(encoding="ascii"))[0]
    if (int(theirs, 16) * z - x) % n != 0:
        sys.exit("GMP-ECM reached another point on the same curve")


def race_gmp_ecm(options: argparse.Namespace) -> None:
    print(f"\n| Stage 1, B1 = {B1} | GMP-ECM, curves/s | dotbc, curves/s | Speed-up |")
    print("|---|---|---|---|")
    for bits, curves in (256, 32), (384, 16), (512, 16), (768, 8), (1024, 8):
        p, q = primes_between(random.Random(bits), 3 * 2**(bits // 2 - 2), 2**(bits // 2), 2)
        theirs, ours = [], []
        for _ in range(3 * options.effort):
            idle = timed(["ecm", "-c", str(curves), "2", "1"], f"{p * q}\n")
            run = timed(["ecm", "-c", str(curves), str(B1), "1"], f"{p * q}\n")
            theirs.append((run.cpu - idle.cpu) / curves)
            seconds, *point = timed([options.curve_rate, str(p * q), str(B1), str(curves),
                                     options.engine]).output.split()
            ours.append(float(seconds))
        check_curve(p * q, *map(int, point))
        print(f"| {bits} bits | {1 / min(theirs):.0f} | {1 / min(ours):.0f} "
              f"| {min(theirs) / min(ours):.1f}x |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dotbc")
    parser.add_argument("curve_rate")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--effort", type=int, default=1, help="multiplies the size of each set")
    parser.add_argument("--engine", default="dot")
    options = parser.parse_args()
    for program, package in ("gp", "pari-gp"), ("ecm", "gmp-ecm"):
        if shutil.which(program) is None:
            sys.exit(f"This needs {program} (Debian: {package}).")
    if set(options.parts) != {"curves"}:
        race_pari(options)
    if "curves" in options.parts:
        race_gmp_ecm(options)


if __name__ == "__main__":
    main()
