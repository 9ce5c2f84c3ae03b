"""What exact mode should give, from Python's fractions and from mpmath at far higher precision."""
import math
from fractions import Fraction

try:
    import mpmath
except ImportError:
    mpmath = None

WORKING_DIGITS = 700
AGREEING_DIGITS = 400  # Tests keep to values that are equal if they agree this far.


def real(x):
    mpmath.mp.dps = WORKING_DIGITS
    return mpmath.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def ratio(x):
    """A fraction that is x, or is as near to it as mpmath's value."""
    if isinstance(x, Fraction):
        return x
    sign, mantissa, exponent, _ = x._mpf_
    return (-1) ** sign * int(mantissa) * Fraction(2) ** exponent


def settled(x):
    """x as a fraction if it is one with a short denominator."""
    if isinstance(x, Fraction):
        return x
    near = ratio(x).limit_denominator(10 ** 100)
    return near if abs(near - ratio(x)) < Fraction(1, 10 ** AGREEING_DIGITS) else x


def half_away(x):
    return math.floor(abs(x) + Fraction(1, 2)) * (-1 if x < 0 else 1)


def first_place(x, base=10):
    place = int((math.log2(abs(x.numerator)) - math.log2(x.denominator)) / math.log2(base)) - 2
    while Fraction(base) ** (place + 1) <= abs(x):
        place += 1
    return place


def spelt(n, base):
    return str(n) if base == 10 else (spelt(n // base, base) if n >= base else "") \
        + "0123456789ABCDEF"[n % base]


def pointed(n, places, base=10):
    """n / base^places."""
    figures = spelt(abs(n) * base ** max(-places, 0), base).rjust(places + 1, "0")
    return "-" * (n < 0) + (f"{figures[:-places]}.{figures[-places:]}" if places > 0 else figures)


def shown(value, digits=20, base=10, step=None):
    """As it is printed. `step` is 1 for scientific notation and 3 for engineering notation."""
    x = ratio(value)
    if x.denominator == 1:
        return pointed(x.numerator, 0, base)
    place = first_place(x, base)
    if abs(half_away(x * Fraction(base) ** (digits - 1 - place))) == base ** digits:
        place += 1
    places = digits - 1 - place
    if base != 10:
        places = max(places, 0)
    elif step is None and not -7 <= place < digits:
        step = 1
    exponent = place - place % step if step else 0
    scaled = x * Fraction(base) ** places
    text = pointed(half_away(scaled), places + exponent, base)
    if scaled.denominator == 1 and "." in text:
        text = text.rstrip("0").rstrip(".")
    return f"{text}e{exponent}" if step else text


def shown_to_places(value, places, step=None):
    x = ratio(value)
    if step is None or x == 0:
        return pointed(half_away(x * 10 ** places), places)
    exponent = first_place(x) // step * step
    if abs(half_away(x * Fraction(10) ** (places - exponent))) == 10 ** (places + step):
        exponent += step
    return f"{pointed(half_away(x * Fraction(10) ** (places - exponent)), places)}e{exponent}"
