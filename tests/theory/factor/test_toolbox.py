"""The rest of the number theory, against its definitions in Python's integers."""
import math
import unittest

import dotbc
from dotbc import EFFORT, generator

# Every class modulo 8, and some whose p - 1 has a high power of 2.
PRIMES = [2, 3, 5, 7, 13, 17, 41, 65537, 998244353, 2**64 - 2**32 + 1, 2**64 - 59, 2**127 - 1,
          2**224 - 2**96 + 1, 2**255 - 19, 3 * 2**534 + 1]


def natural(rng):
    bits = rng.choice([rng.randrange(8), rng.randrange(400), 63, 64, 127, 128])
    return rng.choice([rng.getrandbits(bits), 2**bits, 2**bits - 1])


def integer(rng):
    return rng.choice([1, -1]) * natural(rng)


def legendre(a, p):
    return (pow(a, p // 2, p) + 1) % p - 1


def digit_sum(n, base):
    return n % base + digit_sum(n // base, base) if n else 0


class Toolbox(unittest.TestCase):
    def values(self, statements):
        """Under a scale, which must make no difference."""
        done = dotbc.run("scale = 7\n" + "\n".join(statements) + "\n", "-L")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return [int(line) for line in done.stdout.splitlines()]

    def check(self, cases):
        values = self.values(statement for statement, _ in cases)
        self.assertEqual(len(values), len(cases))
        for (statement, expected), value in zip(cases, values):
            self.assertEqual(value, expected, statement)

    def test_roots_and_digits(self):
        rng, cases = generator(), [("sumdigits(10^5000 - 1)", 45000), ("isqrt(16.00)", 4)]
        for _ in range(200 * EFFORT):
            n, base = natural(rng), rng.choice([2, 3, 10, 16, 255, 256, 257, 2**31 - 1])
            cases += [(f"isqrt({n})", math.isqrt(n)), (f"isqrt({n * n + 2 * n})", n),
                      (f"sumdigits({n})", digit_sum(n, 10)),
                      (f"sumdigits({n}, {base})", digit_sum(n, base))]
        self.check(cases)

    def test_jacobi(self):
        rng, cases = generator(), []
        for _ in range(300 * EFFORT):
            a, primes = integer(rng), rng.choices(PRIMES[1:], k=rng.randrange(4))
            cases.append((f"jacobi({a}, {math.prod(primes)})",
                          math.prod(legendre(a, p) for p in primes)))
        self.check(cases)

    def test_sqrtmod(self):
        rng = generator()
        roots = [(x, p) for p in PRIMES[:7] for x in range(p)]
        roots += [(rng.randrange(p), p) for p in PRIMES * 10 * EFFORT]
        self.check([(f"sqrtmod({x * x % p + integer(rng) * p}, {p})", min(x, p - x))
                    for x, p in roots])

    def test_crt(self):
        rng, cases = generator(), []
        for _ in range(200 * EFFORT):
            x, shared = integer(rng), natural(rng) + 1
            moduli = [(natural(rng) + 1) * rng.choice([1, shared])
                      for _ in range(rng.choice([1, 2, 3, 7, 20]))]
            pairs = ", ".join(f"{x % m + integer(rng) * m}, {m}" for m in moduli)
            cases.append((f"crt({pairs})", x % math.lcm(*moduli)))
        self.check(cases)

    def test_xgcd(self):
        rng = generator()
        pairs = [(a, b) for a in range(-6, 7) for b in range(-6, 7)]
        for _ in range(200 * EFFORT):
            shared = rng.choice([1, integer(rng)])
            pairs.append((integer(rng) * shared, integer(rng) * shared))
        values = self.values(f"r[0] = {a}; xgcd(r[0], {b}, r[]); r[0]; r[1]" for a, b in pairs)
        self.assertEqual(len(values), 3 * len(pairs))
        for (a, b), g, s, t in zip(pairs, values[::3], values[1::3], values[2::3]):
            self.assertEqual((g, a * s + b * t), (math.gcd(a, b),) * 2, (a, b))
            self.assertTrue(abs(s) <= max(abs(b), 1) and abs(t) <= max(abs(a), 1), (a, b))

    def test_prevprime(self):
        rng = generator()
        cases = [("prevprime(3)", 2), ("prevprime(4)", 3), ("prevprime(2^64)", 2**64 - 59),
                 ("prevprime(2^64 + 13)", 2**64 - 59), ("prevprime(2^255)", 2**255 - 19)]
        for _ in range(40 * EFFORT):
            cases.append((f"p = nextprime({natural(rng)}); prevprime(nextprime(p)) == p", 1))
            cases.append(("prevprime(p + 1) == p", 1))
        self.check(cases)

    def test_negative_exponents(self):
        rng, cases = generator(), []
        while len(cases) < 400 * EFFORT:
            b, e, m = integer(rng), natural(rng) + 1, integer(rng)
            if m != 0 and math.gcd(b, m) == 1:
                power = pow(abs(b), -e, abs(m)) * (-1 if b < 0 and e % 2 else 1)
                cases += [(f"modexp({b}, -{e}, {m})", power),
                          (f"b[1] = {b}; e[1] = -{e}; m[1] = {m}; m[0] = 1\n"
                           "n = modexp_each(b[], e[], m[], r[], 2); r[1]", power)]
        self.check(cases)

    def test_exact_mode_takes_the_floor_remainder(self):
        cases = [(b, e, m) for b in (-7, -2, 0, 3) for e in (0, 1, 2, 3) for m in (-5, -1, 1, 5, 7)]
        cases += [(-2, -1, 5), (2, -3, -7)]
        done = dotbc.run("".join(f"modexp{case}\n" for case in cases) + "gcd(-4, 0)\n"
                         "b[0] = 1/2; m[0] = 5; modexp_each(b[], e[], m[], r[], 1)\n", "-x")
        self.assertEqual(done.stdout.split(), [str(pow(*case)) for case in cases] + ["4"])
        self.assertRegex(done.stderr, r"b\[0\].*integer")

    def test_a_sign_draws_no_warning_from_gcd(self):
        self.check([("gcd(-4, 6)", 2), ("gcd(4, -6)", 2), ("lcm(-4, -6)", 12), ("gcd(4, 0)", 4)])

    def test_results_that_are_not_the_mathematical_ones_warn(self):
        for call, value, word in [("gcd(4.5, 2)", "2", "fraction"), ("gcd(-4, 0)", "-4", "sign"),
                                  ("gcd(4.5, 0)", "4.5", "fraction"),
                                  ("lcm(2, 3.5)", "6", "fraction")]:
            done = dotbc.run(call + "\n")
            self.assertEqual((done.returncode, done.stdout), (0, value + "\n"), call)
            self.assertRegex(done.stderr, f"warning: .*{word}", call)

    def test_errors(self):
        for statement, message in [
                ("prevprime(2)", "n must be above 2"), ("prevprime(-9)", "n must be above 2"),
                ("jacobi(1, 4)", "n must be odd and positive"), ("jacobi(1, 0)", "n must be odd"),
                ("jacobi(1, -3)", "n must be odd"), ("jacobi(.5, 3)", "a must be an integer"),
                ("isqrt(-1)", "n must not be negative"), ("isqrt(2.5)", "n must be an integer"),
                ("sqrtmod(5, 13)", "a must be a square"), ("sqrtmod(3, 7)", "a must be a square"),
                ("sqrtmod(4, 15)", "p must be prime"), ("sqrtmod(4, -7)", "p must be prime"),
                ("crt(1, 4, 0, 5, 2, 6)", "a1 and a3 differ modulo gcd(m1, m3)"),
                ("crt(1, 4, 2, 6)", "a1 and a2 differ"),
                ("crt(0, 7, 0, 11, 1, 3, 1, 5, 4, 9, 2, 15, 1, 7)", "a3 and a6 differ"),
                ("crt(1, 2, 3)", "a2 has no modulus"), ("crt(1, 2, 3, 0)", "m2 must be positive"),
                ("crt(1, 2, .5, 3)", "a2 must be an integer"), ("crt(1, 2, 3, x[])", "a number"),
                ("xgcd(1.5, 2, r[])", "a must be an integer"),
                ("sumdigits(-1)", "n must not be negative"), ("sumdigits(5, 1)", "base must be"),
                ("sumdigits(5, -2)", "base must be"), ("sumdigits(5, 2^64 + 2)", "base must be"),
                ("modexp(2, -1, 4)", "b must share no factor"),
                ("b[0] = 2; e[0] = -1; m[0] = 4; modexp_each(b[], e[], m[], r[], 1)",
                 "b[0] must share no factor")]:
            done = dotbc.run(statement + "\n42\n")
            self.assertIn(message, done.stderr, statement)
            self.assertEqual((done.returncode, done.stdout), (1, "42\n"), statement)
