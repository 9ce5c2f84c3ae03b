"""Integers and fractions under -x, against Python's."""
import operator
import unittest
from fractions import Fraction

import dotbc

DIVISIONS = {"/": operator.truediv, "//": operator.floordiv, "%": operator.mod}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


class Fractions(unittest.TestCase):
    def check(self, cases):
        """Each case is a line that leaves a value in r, with that value."""
        done = dotbc.run("".join(f"{line}; fraction(r)\n" for line, _ in cases), "-x")
        self.assertEqual(done.stderr, "")
        self.assertEqual(len(done.stdout.split()), len(cases))
        for (line, value), shown in zip(cases, done.stdout.split()):
            self.assertEqual(shown, str(value), line)

    def test_division_of_integers_of_every_sign_and_length(self):
        rng, cases = dotbc.generator(), []

        def integer():
            bits = rng.choice([1, 5, 31, 32, 63, 64, 126, 127, 128, 300])
            return rng.choice([1, -1]) * rng.choice([rng.getrandbits(bits), 2**bits, 2**bits - 1])

        for _ in range(500 * dotbc.EFFORT):
            b = integer() or 1
            a = integer() * rng.choice([1, b])
            for sign, divide in DIVISIONS.items():
                statement = rng.choice(["r=a{}b", "a{}=b; r=a", "b=a{}b; r=b"]).format(sign)
                cases.append((f"a={a}; b={b}; {statement}", divide(Fraction(a), b)))
        self.check(cases)

    def test_long_denominators_of_few_primes_stay_in_lowest_terms(self):
        rng, cases = dotbc.generator(), []
        for _ in range(20 * dotbc.EFFORT):
            bases = rng.sample([2, 5, 10, 10, 6, 60, 107, 10001, 2**33 + 1, 2**61 - 1], 2)
            values = []
            for i in range(40):
                base, count = rng.choice(bases), rng.choice([1, 3, 30, 70])
                top = rng.randint(-99, 99) * rng.choice(bases)**rng.choice([0, 2, 40])
                line, value = f"r={top}*(1/{base})^{count}", Fraction(top, base**count)
                if i > 3 and rng.random() < 0.8:
                    j, k = rng.randrange(i), rng.randrange(i)
                    sign = rng.choice(sorted(OPERATORS))
                    result = OPERATORS[sign](-values[j], values[k])
                    if result.denominator.bit_length() + result.numerator.bit_length() < 6000:
                        line, value = f"r=-v[{j}]{sign}v[{k}]", result
                values.append(value)
                cases.append((f"{line}; v[{i}]=r", value))
        self.check(cases)
