"""What GMP gains from libdot: in dotbc against PARI/GP, and in programs that preload libdot-gmp.so.

A time is CPU time on one thread. Making the operands is not counted. The answers are compared
modulo a prime.
"""

import functools
import math
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from race import Missing, Result, Side, gp, main, race, run, summarise

PRIME = 2**61 - 1
MILLION_DIGITS = 3321928  # in bits

Row = tuple[str, Side, Side, int]  # a label, the baseline, ours, and the rounds


def self_timed(command: list[str], program: str, preload: str) -> Side:
    def work() -> Result:
        settings = {"LD_PRELOAD": preload, "DOT_THREADS": "1"}
        milliseconds, answer = run(command, program, settings=settings).answer.split()
        return Result(float(milliseconds) / 1000, answer)
    return Side(work)


def in_gp(setup: str, work: str, answer: str = "r", preload: str = "") -> Side:
    return self_timed(gp(), f'{setup}\nt = getabstime(); {work}; t = getabstime() - t;\n'
                            f'print(t, " ", ({answer}) % {PRIME})\n', preload)


@functools.cache
def python_with_gmpy2() -> str:
    """A distribution installs gmpy2 for its own Python, which may not be this one."""
    for python in (sys.executable, "/usr/bin/python3"):
        if shutil.which(python) and not subprocess.run([python, "-c", "import gmpy2"], check=False,
                                                       stderr=subprocess.DEVNULL).returncode:
            return python
    raise Missing("this needs gmpy2 (Debian: python3-gmpy2)")


def in_gmpy2(setup: str, work: str, answer: str = "r", preload: str = "") -> Side:
    return self_timed([python_with_gmpy2()], f"import time, zlib\nfrom gmpy2 import *\n{setup}\n"
                      f"t = time.process_time()\n{work}\nt = time.process_time() - t\n"
                      f"print(1000 * t, ({answer}) % {PRIME})\n", preload)


def in_dotbc(dotbc: str, setup: str, work: str, places: int) -> Side:
    """bc has no clock, so this takes off the best time of a run that stops before the work. The
    answer comes from a run of its own, since gp is not charged for reducing it either."""
    def timed(statement: str) -> Result:
        return run([dotbc, "--threads=1"], f"{setup}\nscale = {places}; {statement}\n", "cpu")

    answer = timed(f"{work}; scale = 0; (r * 10^{places} / 1) % {PRIME}").answer.strip()
    return Side(lambda: Result(timed(work).seconds, answer), lambda: timed(""))


def operands(bits: int, power: str = "^", number: str = "") -> str:
    """Coprime a and b, of about that many bits."""
    return (f"a = {number}(3){power}{int(bits / math.log2(3))}; "
            f"b = {number}(7){power}{int(bits / math.log2(7))};")


def dotbc_rows(dotbc: str) -> Iterator[Row]:
    for bits, rounds in ((1_000_000, 5), (3_000_000, 3), (10_000_000, 2)):
        setup = operands(bits) + " c = a * 11^99; d = b * 11^99;"
        for ours, theirs in (("gcd(c, d)", "gcd(c, d)"), ("modinv(a, b)", "lift(1 / Mod(a, b))")):
            yield (f"{ours}, {bits} bits", in_gp(setup, f"r = {theirs}"),
                   in_dotbc(dotbc, setup, f"r = {ours}", 0), rounds)
        places = int(bits * math.log10(2))
        setup = f"scale = {places}; x = 22 / 7;"
        gp_setup = (f"default(realbitprecision, {bits + 128}); "
                    f"x = (22 * 10^{places} \\ 7) * 1. / 10^{places};")
        for ours, theirs in (("root(x, 7)", "sqrtn(x, 7)"), ("pow(x, 0.37)", "x^(37/100)")):
            yield (f"{ours}, {bits} bits",
                   in_gp(gp_setup, f"r = {theirs}", f"floor(r * 10^{places})"),
                   in_dotbc(dotbc, setup, f"r = {ours}", places), 3 * rounds)


def preloaded(build: Path, host: Callable[[str, str, str, str], Side], label: str, setup: str,
              work: str, answer: str, rounds: int) -> Row:
    library = (build / "libdot-gmp/.libs/libdot-gmp.so").resolve(strict=True)
    return label, host(setup, work, answer, ""), host(setup, work, answer, str(library)), rounds


def long_rows(build: Path) -> Iterator[Row]:
    bits = MILLION_DIGITS
    setup = f"{operands(bits)} c = a^2; default(realbitprecision, {bits}); x = 1. * a / b / 99;"
    real = f"floor(r << {bits - 64})"
    for label, work, answer in (("pi", "r = Pi", real), ("gcd", "r = gcd(a, b)", "r"),
                                ("quotient", "for (i = 1, 4, r = c \\ b)", "r"),
                                ("exp", "r = exp(x)", real),
                                ("to decimal", "r = Str(a)", "vecsum(Vec(Vecsmall(r)))")):
        yield preloaded(build, in_gp, f"gp: {label}", setup, work, answer,
                        1 if label == "exp" else 3)
    setup = (f"{operands(bits, '**', 'mpz')} c = a * a; get_context().precision = {bits}; "
             "x = mpfr(a) / b / 99")
    real = "r.as_mantissa_exp()[0]"
    for label, work, answer in (("pi", "r = const_pi()", real), ("gcd", "r = gcd(a, b)", "r"),
                                ("quotient", "for i in range(4): r = c // b", "r"),
                                ("exp", "r = exp(x)", real),
                                ("to decimal", "r = a.digits()", "zlib.crc32(r.encode())")):
        yield preloaded(build, in_gmpy2, f"gmpy2: {label}", setup, work, answer,
                        1 if label == "exp" else 3)


def short_rows(build: Path) -> Iterator[Row]:
    for bits in (128, 256, 960):
        for label, gp_work, python_work in (
            ("a loop", "r = a; for (i = 1, 400000, r = (r * r + a * i) % b)",
             "r = a\nfor i in range(200000): r = (r * r + a * i) % b"),
            ("powers", f"for (i = 1, {4 * 10**8 // bits**2}, r = lift(Mod(a + i, b)^b))",
             f"for i in range({4 * 10**8 // bits**2}): r = pow(a + i, b, b)"),
        ):
            yield preloaded(build, in_gp, f"gp: {label}, {bits} bits", operands(bits), gp_work,
                            "r", 15)
            yield preloaded(build, in_gmpy2, f"gmpy2: {label}, {bits} bits",
                            operands(bits, "**", "mpz"), python_work, "r", 15)


def inside(dotbc: str) -> None:
    """PARI/GP, then dotbc"""
    summarise(race(*row) for row in dotbc_rows(dotbc))


def long(dotbc: str) -> None:
    """A million digits: plain, then with libdot-gmp.so"""
    summarise(race(*row) for row in long_rows(Path(dotbc).parent))


def short(dotbc: str) -> None:
    """Short numbers: plain, then with libdot-gmp.so"""
    summarise(race(*row) for row in short_rows(Path(dotbc).parent))


if __name__ == "__main__":
    main(inside, long, short)
