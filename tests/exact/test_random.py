"""Random programs under -x, rich in cancellation, ties and identities, against the oracle."""
import math
import operator
import unittest
from fractions import Fraction

import dotbc
from oracle import half_away, mpmath, ratio, real, settled, shown, shown_to_places


class Unsuitable(Exception):
    """Outside a domain, or too large or small for the oracle to be sure of."""


def require(condition):
    if not condition:
        raise Unsuitable


def combined(combine, a, b):
    both = isinstance(a, Fraction) and isinstance(b, Fraction)
    return combine(a, b) if both else settled(combine(real(a), real(b)))


def difference(a, b):
    return ratio(combined(operator.sub, a, b))


def quotient(a, b):
    require(b != 0)
    return combined(operator.truediv, a, b)


def floor_quotient(a, b):
    return Fraction(math.floor(ratio(quotient(a, b))))


def power(a, b):
    require(abs(ratio(b)) < 30 and a != 0)
    if isinstance(b, Fraction) and b.denominator == 1:
        return a ** b.numerator if isinstance(a, Fraction) else settled(a ** b.numerator)
    require(ratio(a) > 0)
    return settled(real(a) ** real(b))


OPERATORS = {
    "+": lambda a, b: combined(operator.add, a, b),
    "-": lambda a, b: combined(operator.sub, a, b),
    "*": lambda a, b: combined(operator.mul, a, b),
    "/": quotient,
    "//": floor_quotient,
    "%": lambda a, b: combined(operator.sub, a, combined(operator.mul, b, floor_quotient(a, b))),
    "^": power,
    "<": lambda a, b: Fraction(difference(a, b) < 0),
    "==": lambda a, b: Fraction(difference(a, b) == 0),
}

DOMAINS = {
    "sqrt": lambda x: x >= 0, "ln": lambda x: x > 0, "exp": lambda x: abs(x) < 60,
    "sin": lambda x: True, "cos": lambda x: True, "tan": lambda x: True, "atan": lambda x: True,
    "asin": lambda x: abs(x) <= 1, "acos": lambda x: abs(x) <= 1,
    "sinh": lambda x: abs(x) < 60, "cosh": lambda x: abs(x) < 60, "tanh": lambda x: abs(x) < 30,
    "asinh": lambda x: True, "acosh": lambda x: x >= 1, "atanh": lambda x: abs(x) < 1,
    "log10": lambda x: x > 0,
}

ROUNDINGS = {"floor": math.floor, "ceil": math.ceil, "trunc": math.trunc, "round": half_away}

# Each is x again, by a way that the arithmetic cannot see through.
DISGUISES = ["tan(atan({0}))", "sinh(asinh({0}))", "(({0})+pi+e-pi-e)", "(({0})*pi*e/pi/e)",
             "(({0})*(sin({1})^2+cos({1})^2))", "(({0})+(sqrt(2)+1)*(sqrt(2)-1)-1)",
             "((({0})+10^45*pi+e)-10^45*pi-e)", "(({0})*ln(exp(1/3)*exp(2/3)))"]


class Writer:
    """Makes expressions, each with its value."""

    def __init__(self, chance):
        self.chance = chance
        self.variables = {}

    def leaf(self):
        pick, between = self.chance.choice, self.chance.randint
        kind = between(0, 9)
        if kind < 3 and self.variables:
            return pick(sorted(self.variables.items(), key=lambda item: item[0]))
        if kind == 3:
            share = Fraction(between(-30, 30), pick([1, 2, 3, 4, 6, 12, 5]))
            return f"(pi*({share}))", settled(real(share) * mpmath.pi)
        if kind == 4:
            text = f"{between(0, 99)}.{pick(['', '9' * 18, '0' * 17, '9' * 19, '04'])}5"
            return text, Fraction(text)
        if kind == 5:
            text = f"{between(1, 999)}e{between(-25, 25)}"
            return text, Fraction(text)
        value = Fraction(between(-12, 12), pick([1, 1, 2, 3, 4, 7, 8]))
        return f"({value})", value

    def attempt(self, depth):
        pick, kind = self.chance.choice, self.chance.randint(0, 11)
        text, value = self.expression(depth - 1)
        if kind < 5:
            name = pick([*OPERATORS, *"+-*/"])
            other, second = self.expression(depth - 1)
            return f"({text}{name}{other})", OPERATORS[name](value, second)
        if kind < 8:
            name = pick(sorted(DOMAINS))
            require(DOMAINS[name](ratio(value)))
            return f"{name}({text})", settled(getattr(mpmath, name)(real(value)))
        if kind == 8:
            name = pick(sorted(ROUNDINGS))
            return f"{name}({text})", Fraction(ROUNDINGS[name](ratio(value)))
        disguised = pick(DISGUISES).format(text, self.leaf()[0])
        if kind == 9:
            nudge = pick([0, 0, 1, -1]) * Fraction(1, 10 ** self.chance.randint(15, 45))
            return f"({disguised}+({nudge})-{text})", nudge
        return disguised, value

    def expression(self, depth):
        while depth > 0 and self.chance.random() < 0.9:
            try:
                text, value = self.attempt(depth)
                size = ratio(value)
                require(size == 0 or Fraction(1, 10 ** 46) < abs(size) < 10 ** 40)
                require(not isinstance(value, Fraction) or value.denominator < 10 ** 50)
                return text, value
            except (Unsuitable, ZeroDivisionError):
                continue
        return self.leaf()


@dotbc.on_every_engine
@unittest.skipIf(mpmath is None, "mpmath is not installed")
class RandomPrograms(unittest.TestCase):
    def check(self, show, *options, statements=40):
        writer, lines, expected = Writer(self.chance), [], []
        for index in range(statements * dotbc.EFFORT):
            if index % 8 == 0:
                writer.variables.clear()
            text, value = writer.expression(3)
            name = f"v{index % 8}"
            writer.variables[name] = value
            if show(value) is not None:
                expected.append((text, show(value)))
            lines.append(f"{name} = {text}\n" + (f"{name}\n" if show(value) is not None else ""))
        done = dotbc.run("".join(lines), "-x", *options)
        if "cannot run the engine" in done.stderr:
            self.skipTest(done.stderr.strip())
        self.assertEqual(done.stderr, "")
        self.assertEqual(list(zip([text for text, _ in expected], done.stdout.split())), expected)

    def setUp(self):
        self.chance = dotbc.generator()
        self.chance.seed(f"{dotbc.SEED} {self.id()}")
        self.maxDiff = None

    def check_engine(self, engine):
        self.check(shown, f"--engine={engine}")

    def test_digits(self):
        for digits in (1, 2, 19, 38, 90):
            self.check(lambda x: shown(x, digits), f"--digits={digits}", statements=24)

    def test_places(self):
        for places in (0, 1, 19):
            self.check(lambda x: shown_to_places(x, places), f"--places={places}", statements=24)

    def test_notations(self):
        for name, step in (("sci", 1), ("eng", 3)):
            self.check(lambda x: shown_to_places(x, 2, step), f"--notation={name}", "--places=2")
            self.check(lambda x: shown(x, 2, step=step) if ratio(x).denominator > 1 else None,
                       f"--notation={name}", "--digits=2", statements=24)

    def test_bases(self):
        for base in (2, 3, 16):
            self.check(lambda x: shown(x, base=base), "-O", str(base), statements=24)
