"""What GMP gains from libdot: in dotbc against PARI/GP, and in programs that preload libdot-gmp.so.

usage: gmp_on_libdot.py BUILD-FOLDER [dotbc | long | short]...

Each figure is the best of several runs, in CPU time on one thread, with the two sides taking turns.
Making the operands is not counted. The answers are compared modulo a prime.
"""

import functools
import math
import os
import resource
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

GP = ["gp", "-q", "-f", "-s", "1000000000", "-D", "nbthreads=1"]
PRIME = 2**61 - 1
MILLION_DIGITS = 3321928  # in bits

# Runs once, and returns the seconds and the answer.
Side = Callable[[], tuple[float, str]]
Row = tuple[str, Side, Side, int]  # a label, the baseline, ours, and the rounds


def run(command: list[str], program: str, preload: str = "") -> tuple[float, list[str]]:
    """The CPU seconds of a whole process, and the words that it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, input=program, stdout=subprocess.PIPE, text=True, check=True,
                          env={**os.environ, "LD_PRELOAD": preload, "DOT_THREADS": "1"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, done.stdout.split()


def self_timed(command: list[str], program: str, preload: str) -> Side:
    def side() -> tuple[float, str]:
        milliseconds, answer = run(command, program, preload)[1]
        return float(milliseconds) / 1000, answer
    return side


def in_gp(setup: str, work: str, answer: str = "r", preload: str = "") -> Side:
    return self_timed(GP, f'{setup}\nt = getabstime(); {work}; t = getabstime() - t;\n'
                          f'print(t, " ", ({answer}) % {PRIME})\n', preload)


@functools.cache
def python_with_gmpy2() -> str:
    """A distribution installs gmpy2 for its own Python, which may not be this one."""
    for python in (sys.executable, "/usr/bin/python3"):
        if shutil.which(python) and not subprocess.run([python, "-c", "import gmpy2"], check=False,
                                                       stderr=subprocess.DEVNULL).returncode:
            return python
    sys.exit("This needs gmpy2 (Debian: python3-gmpy2).")


def in_gmpy2(setup: str, work: str, answer: str = "r", preload: str = "") -> Side:
    return self_timed([python_with_gmpy2()], f"import time, zlib\nfrom gmpy2 import *\n{setup}\n"
                      f"t = time.process_time()\n{work}\nt = time.process_time() - t\n"
                      f"print(1000 * t, ({answer}) % {PRIME})\n", preload)


def in_dotbc(dotbc: str, setup: str, work: str, places: int) -> Side:
    """bc has no clock, so this takes off the best time of a run that stops before the work. The
    answer comes from a run of its own, since gp is not charged for reducing it either."""
    idle: list[float] = []

    def timed(statement: str) -> tuple[float, list[str]]:
        return run([dotbc, "--threads=1"], f"{setup}\nscale = {places}; {statement}\n")

    (answer,) = timed(f"{work}; scale = 0; (r * 10^{places} / 1) % {PRIME}")[1]

    def side() -> tuple[float, str]:
        idle.append(timed("")[0])
        return timed(work)[0] - min(idle), answer
    return side


def operands(bits: int, power: str = "^", number: str = "") -> str:
    """Coprime a and b, of about that many bits."""
    return (f"a = {number}(3){power}{int(bits / math.log2(3))}; "
            f"b = {number}(7){power}{int(bits / math.log2(7))};")


def dotbc_rows(build: Path) -> Iterator[Row]:
    dotbc = str(build / "dotbc")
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


def race(label: str, baseline: Side, ours: Side, rounds: int) -> float:
    results = [(baseline(), ours()) for _ in range(rounds)]
    if len({answer for pair in results for _, answer in pair}) != 1:
        sys.exit(f"{label}: the answers differ")
    before, after = (min(seconds for seconds, _ in side) for side in zip(*results))
    print(f"{label:30}{before * 1e3:10.1f} ms{after * 1e3:10.1f} ms{before / after:8.2f}x",
          flush=True)
    return before / after


SUITES = {
    "dotbc": ("PARI/GP, then dotbc", dotbc_rows),
    "long": ("A million digits: plain, then with libdot-gmp.so", long_rows),
    "short": ("Short numbers: plain, then with libdot-gmp.so", short_rows),
}


def main() -> None:
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SUITES):
        sys.exit(__doc__)
    if shutil.which(GP[0]) is None:
        sys.exit("This needs gp (Debian: pari-gp).")
    for name in sys.argv[2:] or SUITES:
        title, rows = SUITES[name]
        print(title)
        ratios = [race(*row) for row in rows(Path(sys.argv[1]).resolve())]
        print(f"  geometric mean {statistics.geometric_mean(ratios):.2f}x, "
              f"lowest {min(ratios):.2f}x")


if __name__ == "__main__":
    main()
