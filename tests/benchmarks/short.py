"""Races bc loops on numbers of a few limbs against the same loops in PARI/GP.

usage: short.py DOTBC [products | quotients | residues | words]...

GP does the same arithmetic on integers: a decimal is its digits, so x*y is x*y\\p and x/y is x*p\\y,
for p = 10^scale. Its variables are local, and p is made once. Both must print the same digits.
Each figure is the least CPU time of several runs, with the two taking turns, less the time of the
same program with no turns of its loop.
"""

import random
import resource
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

GP = ["gp", "-q", "-f", "-D", "nbthreads=1"]
ROUNDS = 9
SCALES = (50, 100, 200, 300)


@dataclass
class Loop:
    label: str
    scale: int
    values: dict[str, int]  # each variable's digits; the answer is left in x
    in_bc: str
    in_gp: str
    turns: int

    def for_bc(self, turns: int) -> str:
        start = "".join(f"{name}={n}/10^{self.scale}\n" for name, n in self.values.items())
        loop = f"for(i=1;i<={turns};i++){{{self.in_bc}}}"
        return f"scale={self.scale}\n{start}{loop}\nx*=10^scale; scale=0; x%(2^127-1)\n"

    def for_gp(self, turns: int) -> str:
        start = "".join(f",{name}={n}" for name, n in self.values.items())
        loop = f"for(i=1,{turns},{self.in_gp})"
        return f"my(p=10^{self.scale}{start}); {loop}; print(x%(2^127-1))\n"


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], program: str) -> tuple[float, str]:
    start = children_seconds()
    done = subprocess.run(command, input=program, capture_output=True, text=True, check=True)
    return children_seconds() - start, done.stdout.split(".")[0].strip()


def race(dotbc: str, loop: Loop) -> float:
    ours = [dotbc, "--threads=1"]
    runs = [(GP, loop.for_gp(loop.turns)), (ours, loop.for_bc(loop.turns)),
            (GP, loop.for_gp(0)), (ours, loop.for_bc(0))]
    best = [float("inf")] * len(runs)
    for _ in range(ROUNDS):
        seconds, answers = zip(*(run(*each) for each in runs))
        if not answers[0] or answers[0] != answers[1]:
            sys.exit(f"{loop.label}: the answers differ")
        best = [min(pair) for pair in zip(best, seconds)]
    peer, own = ((best[side] - best[side + 2]) / loop.turns * 1e9 for side in (0, 1))
    print(f"{loop.label:32}{peer:10.1f} ns{own:10.1f} ns{peer / own:8.2f}x", flush=True)
    return peer / own


def decimal(draw: random.Random, scale: int, least: float, most: float) -> int:
    """The digits of a random number between two bounds of at most six places."""
    unit: int = 10 ** (scale - 6)
    return draw.randrange(round(least * 1e6) * unit, round(most * 1e6) * unit)


def products(draw: random.Random) -> Iterator[Loop]:
    """The logistic map, which never settles."""
    for scale in SCALES:
        values = {"x": decimal(draw, scale, 0.1, 0.9), "r": decimal(draw, scale, 3.9, 3.95),
                  "u": 10**scale}
        yield Loop(f"products at scale {scale}", scale, values,
                   "x=r*x*(u-x)", r"x=r*x\p*(u-x)\p", 8_000_000 // scale)


def quotients(draw: random.Random) -> Iterator[Loop]:
    """The divisor is new in each turn."""
    for scale in SCALES:
        values = {"x": decimal(draw, scale, 1, 2), "y": decimal(draw, scale, 1, 2),
                  "d": decimal(draw, scale, 0.001, 0.002)}
        yield Loop(f"quotients at scale {scale}", scale, values,
                   "y+=d; x=x/y+y", r"y+=d; x=x*p\y+y", 12_000_000 // scale)


def residues(draw: random.Random) -> Iterator[Loop]:
    for bits in (256, 512, 1024, 2048):
        values = {"x": draw.getrandbits(bits - 1), "m": draw.getrandbits(bits) | 1 << bits - 1}
        body = "x=(x*x+i)%m"
        yield Loop(f"(x*x+i)%m at {bits} bits", 0, values, body, body, 80_000_000 // bits)


def words(draw: random.Random) -> Iterator[Loop]:
    for scale in (100, 1000, 10_000, 100_000):
        values = {"x": 0, "t": decimal(draw, scale, 1, 2)}
        yield Loop(f"long / word at scale {scale}", scale, values,
                   "x+=t/i", r"x+=t\i", 200_000_000 // (scale + 500))


SUITES: dict[str, Callable[[random.Random], Iterator[Loop]]] = {
    suite.__name__: suite for suite in (products, quotients, residues, words)
}


def main(dotbc: str, names: list[str]) -> None:
    if not shutil.which(GP[0]):
        print("skipped: gp is not installed")
        return
    print(f"{'One turn of the loop':32}{'PARI/GP':>13}{'dotbc':>13}")
    ratios = [race(dotbc, loop) for name in names or SUITES
              for loop in SUITES[name](random.Random(1))]
    print(f"  geometric mean {statistics.geometric_mean(ratios):.2f}x, lowest {min(ratios):.2f}x")


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SUITES):
        sys.exit(__doc__)
    sys.set_int_max_str_digits(0)
    main(sys.argv[1], sys.argv[2:])
