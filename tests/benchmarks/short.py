"""Races bc loops on numbers of a few limbs against the same loops in PARI/GP.

GP does the same arithmetic on integers: a decimal is its digits, so x*y is x*y\\p and x/y is
x*p\\y, for p = 10^scale. Its variables are local, and p is made once. A time is CPU time, less that
of the same program with no turns of its loop.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from race import gp, main, process, race, summarise

ROUNDS = 15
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


def have_one_integer_part(expected: bytes, got: bytes) -> bool:
    return expected.strip() == got.split(b".")[0].strip()


def loops(dotbc: str) -> None:
    """PARI/GP, then dotbc"""
    summarise(race(loop.label, process(gp("8M"), loop.for_gp(loop.turns), "cpu", loop.for_gp(0)),
                   process([dotbc, "--threads=1"], loop.for_bc(loop.turns), "cpu", loop.for_bc(0)),
                   ROUNDS, have_one_integer_part)
              for kind in (products, quotients, residues, words) for loop in kind(random.Random(1)))


if __name__ == "__main__":
    main(loops)
