"""Races lone powers against GMP's mpz_powm, and isprime against PARI/GP's ispseudoprime.

usage: one_modulus.py DOTBC

dotbc and gp are timed as whole processes on one thread. GMP is timed for its calls alone.
"""

import random
import shutil
import statistics
import sys
import time

from peers import GP, GmpPowers, Runner, race

PRIME = "3^6309+18766"  # of 10,000 bits
# Bits of the modulus, bits of the exponent, and powers in a run.
SHAPES = ((1024, 1024, 200), (2048, 2048, 40), (4096, 4096, 8), (8192, 8192, 1), (16384, 16384, 1),
          (24576, 4096, 1), (65536, 1024, 1), (2**20, 64, 1))
LONG_BITS = 16384


class PlainPowers(GmpPowers):
    """mpz_powm, several times over on one row."""

    def __init__(self, row: tuple[int, int, int], count: int) -> None:
        super().__init__([row])
        self.count = count

    def run(self) -> tuple[float, bytes]:
        power = self.gmp["__gmpz_powm"]
        start = time.perf_counter()
        for _ in range(self.count):
            power(*self.rows[0])
        seconds = time.perf_counter() - start
        return seconds, self.line(self.rows[0][0])


def race_powers(dotbc: str, label: str, row: tuple[int, int, int], count: int) -> float:
    program = "ibase=16; b=%X; e=%X; m=%X; ibase=A\n" % row
    program += f"for (i = 0; i < {count}; i++) r = modexp(b, e, m)\nr\n"
    ours = Runner(["env", "BC_LINE_LENGTH=0", dotbc, "--threads=1"], program)
    return race(label, PlainPowers(row, count), ours)


def main(dotbc: str) -> None:
    draw = random.Random(1).getrandbits
    print("mpz_powm, then dotbc")
    long_ratios = []
    for bits, exponent_bits, count in SHAPES:
        base, exponent, modulus = draw(bits - 1), draw(exponent_bits), draw(bits) | 1 << bits - 1
        ratio = race_powers(dotbc, f"{count} of {bits} bits", (base, exponent, modulus | 1), count)
        if bits >= LONG_BITS:
            long_ratios.append(ratio)
        if bits == 4096:
            race_powers(dotbc, "  base 2", (2, exponent, modulus | 1), count)
            race_powers(dotbc, "  even modulus", (base, exponent, modulus & ~1), count)
    print(f"  from {LONG_BITS} bits: geometric mean {statistics.geometric_mean(long_ratios):.2f}x, "
          f"lowest {min(long_ratios):.2f}x")
    print("\nPARI/GP, then dotbc")
    if shutil.which(GP[0]) is None:
        print("skipped: gp is not installed")
        return
    # A composite would be quick for both, so each divides by its verdict.
    race("isprime of 10000 bits", Runner(GP, f"print(1/ispseudoprime({PRIME}))\n"),
         Runner([dotbc, "--threads=1"], f"1/isprime({PRIME})\n"))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
