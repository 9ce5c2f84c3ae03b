"""Races modular powers against GMP, and isprime against PARI/GP's ispseudoprime.

dotbc and gp are timed as whole processes on one thread. GMP is timed for its calls alone.
"""

import ctypes
import ctypes.util
import random
import time

from race import Result, Side, gp, main, process, race, summarise

Row = tuple[int, int, int]
PRIME = "3^6309+18766"  # of 10,000 bits
# Bits of the modulus, bits of the exponent, and powers in a run.
SHAPES = ((1024, 1024, 200), (2048, 2048, 40), (4096, 4096, 8), (8192, 8192, 1), (16384, 16384, 1),
          (24576, 4096, 1), (65536, 1024, 1), (2**20, 64, 1))
LONG_BITS = 16384


def in_gmp(function: str, rows: list[Row], repeats: int = 1) -> Side:
    gmp = ctypes.CDLL(ctypes.util.find_library("gmp"))
    power = gmp[f"__g{function}"]

    def load(n: int) -> ctypes.Array[ctypes.c_uint64]:
        mpz = (ctypes.c_uint64 * 2)()
        gmp["__gmpz_init_set_str"](mpz, b"%x" % n, 16)
        return mpz

    def line(mpz: ctypes.Array[ctypes.c_uint64]) -> bytes:
        text = ctypes.create_string_buffer(gmp["__gmpz_sizeinbase"](mpz, 10) + 2)
        gmp["__gmpz_get_str"](text, 10, mpz)
        return text.value + b"\n"

    loaded = [[load(n) for n in (0, *row)] for row in rows]

    def work() -> Result:
        start = time.perf_counter()
        for row in loaded * repeats:
            power(*row)
        return Result(time.perf_counter() - start, b"".join(line(row[0]) for row in loaded))
    return Side(work)


def batches(dotbc: str) -> None:
    """mpz_powm_sec, then dotbc powmod"""
    draw = random.Random(1).getrandbits
    ratios = []
    for bits, count in ((1024, 512), (1536, 256), (2048, 128), (3072, 64), (4096, 32)):
        rows = [(draw(bits), draw(bits), draw(bits) | 1 << bits - 1 | 1) for _ in range(count)]
        text = "".join("%d %d %d\n" % row for row in rows)
        ratios.append(race(f"{count} powers of {bits} bits", in_gmp("mpz_powm_sec", rows),
                           process([dotbc, "--threads=1", "powmod"], text)))
    summarise(ratios)


def race_lone(dotbc: str, label: str, row: Row, count: int) -> float:
    text = "ibase=16; b=%X; e=%X; m=%X; ibase=A\n" % row
    text += f"for (i = 0; i < {count}; i++) r = modexp(b, e, m)\nr\n"
    return race(label, in_gmp("mpz_powm", [row], count),
                process([dotbc, "-L", "--threads=1"], text))


def lone(dotbc: str) -> None:
    """mpz_powm, then modexp"""
    draw = random.Random(1).getrandbits
    long_ratios = []
    for bits, exponent_bits, count in SHAPES:
        base, exponent, modulus = draw(bits - 1), draw(exponent_bits), draw(bits) | 1 << bits - 1
        ratio = race_lone(dotbc, f"{count} of {bits} bits", (base, exponent, modulus | 1), count)
        if bits >= LONG_BITS:
            long_ratios.append(ratio)
        if bits == 4096:
            race_lone(dotbc, "  base 2", (2, exponent, modulus | 1), count)
            race_lone(dotbc, "  even modulus", (base, exponent, modulus & ~1), count)
    summarise(long_ratios, f"from {LONG_BITS} bits")


def prime(dotbc: str) -> None:
    """PARI/GP, then dotbc"""
    # A composite would be quick for both, so each divides by its verdict.
    race("isprime of 10000 bits", process(gp(), f"print(1/ispseudoprime({PRIME}))\n"),
         process([dotbc, "--threads=1"], f"1/isprime({PRIME})\n"))


if __name__ == "__main__":
    main(batches, lone, prime)
