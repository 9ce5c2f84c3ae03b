"""factor() and totient(): on numbers made from known primes, and on random ones against PARI/GP."""
import collections
import math
import shutil
import subprocess
import unittest

import dotbc
from dotbc import EFFORT, generator


def is_prime(n):
    """Exact below 3 * 10^24, and good enough for random numbers above."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
    if any(n % p == 0 for p in bases):
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    powers = (pow(a, (n - 1) >> twos, n) for a in bases)
    return all(x == 1 or n - 1 in (pow(x, 2**i, n) for i in range(twos)) for x in powers)


def prime_after(n):
    return next(p for p in range(max(n + 1, 2), 2 * n + 3) if is_prime(p))


def prime_of(rng, bits):
    return prime_after(rng.getrandbits(bits - 1) | 1 << bits - 1)


def written(primes):
    powers = sorted(collections.Counter(primes).items())
    return " * ".join(f"{p}^{e}" if e > 1 else str(p) for p, e in powers) or "1"


def awkward(rng):
    """Lists of primes."""
    p, q, r = prime_of(rng, 40), prime_of(rng, 45), prime_of(rng, 70)
    close = prime_of(rng, 55)
    yield from ([p] * 2, [r] * 15, [p, q] * 6, [p, p, q], [p, p, p, r, r], [1031] * 7, [2] * 200)
    yield from ([1021, 1021], [1021, 1031], [1031, 1031], [1031, 1033], [1031, 1031, 1033])
    yield [close, prime_after(close)]
    yield [2**521 - 1, prime_after(2**521 + rng.getrandbits(250))]
    yield [4294967279, 4294967291]
    yield [2**64 - 59]
    yield [2**64 - 59, 2**64 + 13]
    # Strong pseudoprimes to the first 9, 12 and 13 prime bases, and a square that is one to base 2.
    yield from ([149491, 747451, 34233211], [399165290221, 798330580441],
                [1287836182261, 2575672364521], [1093, 1093])
    for bits, count in (11, 8), (12, 60), (14, 5), (17, 30), (24, 12), (33, 8):
        yield [prime_of(rng, bits) for _ in range(count)]
    yield [prime_of(rng, 36), 2**1279 - 1]
    yield [prime_of(rng, 28), prime_of(rng, 30), 2**521 - 1, 2**521 - 1]


@dotbc.on_every_engine
class Factor(unittest.TestCase):
    def output(self, program, *options):
        done = dotbc.run(program + "\n", "-L", *options)
        self.assertEqual((done.returncode, done.stderr), (0, ""), program[:200])
        return done.stdout.splitlines()

    def check_products(self, lists, *options):
        program = "\n".join(f"factor({math.prod(primes)})" for primes in lists)
        self.assertEqual(self.output(program, *options), [written(primes) for primes in lists])

    def check_engine(self, engine):
        if "cannot run" in dotbc.run("", f"--engine={engine}").stderr:
            self.skipTest("this CPU cannot run the engine")
        lists = list(awkward(generator()))
        for threads in 1, 3:
            self.check_products(lists, f"--engine={engine}", f"--threads={threads}")

    def test_every_small_number(self):
        limit, lists = 3000, {1: []}
        for n in range(2, limit):
            p = next(p for p in range(2, n + 1) if n % p == 0)
            lists[n] = [p] + lists[n // p]
        self.check_products(list(lists.values()))

    def test_two_primes_of_every_length(self):
        rng = generator()
        self.check_products([[prime_of(rng, bits // 2), prime_of(rng, bits - bits // 2)]
                             for bits in [*range(4, 112)] * 2 * EFFORT + [150]])

    def test_numbers_too_long_for_the_curves(self):
        exponents = collections.Counter()
        for p in filter(is_prime, range(2, 5001)):
            exponents[p] = sum(5000 // p**k for k in range(1, 13))
        self.assertEqual(self.output("factor(factorial(5000)); factor(10^50000)\n"
                                     "factor((10^9 + 7)^2000)"),
                         [written(exponents.elements()), "2^50000 * 5^50000", "1000000007^2000"])

    def test_arrays(self):
        self.assertEqual(
            self.output("p[4] = 9; factor(-12, p[]); for (i = 0; i < 5; i++) p[i]\n"
                        "factor(1, p[]); factor(-1, p[]); factor(-1); factor(6.00)\n"
                        "p[0] = 2^70 + 2^5; factor(p[0], p[]); p[0]; p[8]"),
            ["4", "-1", "2", "2", "3", "9", "0", "1", "-1", "2 * 3", "11", "2", "2731"])

    def test_settings(self):
        self.assertEqual(self.output("scale = 9; obase = 16; factor(2^17 * 31); totient(17)"),
                         ["2^11 * 1F", "10"])

    def test_a_program_keeps_its_own_factor(self):
        self.assertEqual(self.output("factor = 2; define factor(n) { return n + 1 }\n"
                                     "factor(12) * factor"), ["26"])

    def test_errors(self):
        for statement, message in [("factor(0)", "n must not be zero"),
                                   ("factor(2.5)", "n must be an integer"),
                                   ("factor(6, 1)", "p must be an array"),
                                   ("x = factor(6)", "no value"),
                                   ("factor(2^16777217, p[])", "an array holds only 16777216"),
                                   ("totient(0)", "n must be positive"),
                                   ("totient(-5)", "n must be positive"),
                                   ("totient(.5)", "n must be an integer")]:
            done = dotbc.run(statement + "\n42\n")
            self.assertIn(message, done.stderr, statement)
            self.assertEqual((done.returncode, done.stdout), (1, "42\n"), statement)

    @unittest.skipUnless(shutil.which("gp"), "PARI/GP is not installed")
    def test_against_pari(self):
        rng = generator()
        numbers = [rng.getrandbits(rng.randrange(1, 130)) + 1 for _ in range(300 * EFFORT)]
        numbers += [2**k + sign for k in range(2, 120, 3) for sign in (1, -1)]
        script = "".join(f'f = factor({n}); for (i = 1, #f~, for (k = 1, f[i, 2], '
                         f'print1(f[i, 1], " "))); print(); print(eulerphi([{n}, f]))\n'
                         for n in numbers)
        theirs = subprocess.run(["gp", "-q", "-f", "-s", "64M"], input=script, check=True,
                                capture_output=True, text=True,
                                timeout=dotbc.PATIENCE).stdout.splitlines()
        theirs[::2] = [written(map(int, line.split())) for line in theirs[::2]]
        self.assertEqual(self.output("\n".join(f"factor({n}); totient({n})" for n in numbers)),
                         theirs)
