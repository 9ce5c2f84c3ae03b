"""printf and sprintf, against the C library where both are exact, and else Python's decimals."""
import ctypes
import decimal
import unittest
from decimal import Decimal

import dotbc


def c_format(spec, number):
    buffer = ctypes.create_string_buffer(400)
    if spec[-1] in "feEgG":
        argument = ctypes.c_double(number)
    else:
        spec, argument = f"{spec[:-1]}ll{spec[-1]}", ctypes.c_longlong(number)
    libc = ctypes.CDLL(None)
    libc.snprintf.argtypes = ctypes.c_char_p, ctypes.c_size_t, ctypes.c_char_p
    libc.snprintf(buffer, len(buffer), spec.encode(), argument)
    return buffer.value.decode()


class Formatting(unittest.TestCase):
    options = ()

    def check(self, cases):
        """Each case is printf's arguments and the line that they give."""
        program = "".join(f'printf({arguments}); print "\\n"\n' for arguments, _ in cases)
        done = dotbc.run(program, *self.options, env={"BC_LINE_LENGTH": "0"})
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        lines = done.stdout.splitlines()
        self.assertEqual(len(lines), len(cases))
        for (arguments, expected), line in zip(cases, lines):
            self.assertEqual(line, expected, arguments)

    def test_flags_widths_and_precisions_are_those_of_c(self):
        rng, cases = dotbc.generator(), []
        for _ in range(3000 * dotbc.EFFORT):
            letter = rng.choice("dixXofeEgG")
            flags = "".join(flag for flag in ("-0#" if letter in "xXo" else "-0#+ ")
                            if rng.random() < 0.25)
            spec = (f"%{flags}{rng.choice(['', rng.randint(1, 20)])}"
                    f"{rng.choice(['', '.', f'.{rng.randint(0, 12)}'])}{letter}")
            number = rng.getrandbits(rng.choice([1, 4, 20, 50]))
            if letter in "feEgG":
                # With so many binary places, no precision here meets a tie, or rounds to -0.
                number = rng.choice([0, (rng.getrandbits(52) | 1) / 2**rng.randint(30, 75)])
            if letter not in "xXo" and number > 1:
                number *= rng.choice([1, -1])
            cases.append((f'"{spec}", {Decimal(number):f}', c_format(spec, number)))
        self.check(cases)

    def test_long_numbers_round_with_halves_away_from_zero(self):
        rng, cases = dotbc.generator(), []
        with decimal.localcontext() as context:
            context.rounding, context.prec = decimal.ROUND_HALF_UP, 1000
            for _ in range(300 * dotbc.EFFORT):
                places, count = rng.randint(1, 60), rng.randint(1, 100)
                digits = rng.choice([str(rng.randrange(10**count, 10**(count + 1))), "9" * count])
                number = Decimal(f"{rng.choice('+-')}{digits}{'0' * rng.randint(0, 9)}5e-{places}")
                whole = int(number.to_integral_value())
                mantissa, exponent = f"{number:.{count}e}".split("e")
                cases += [(f'"%\'.{places - 1}f", {number:f}', f"{number:,.{places - 1}f}"),
                          (f'"%.{count}e", {number:f}', f"{mantissa}e{int(exponent):+03}"),
                          (f'"%d %x %b", {number:f}, {whole}, {whole}',
                           f"{whole} {whole:x} {whole:b}")]
        self.check(cases)

    def test_particular_cases(self):
        self.check([
            ('"%.2f %.0f %.0f %d %d", 2.675, .5, -2.5, 2.5, -.5', "2.68 1 -3 3 -1"),
            ('"%.2f %+.1f %d %g", -.001, -.01, -.4, 0', "0.00 +0.0 0 0"),
            ('"%g %g %g %g", 999999.5, .00009999995, 100000, 1e100', "1e+06 0.0001 100000 1e+100"),
            ('"%#x %#b %#o %08x %+x", -255, 5, 8, -255, 255', "-0xff 0b101 010 -00000ff +ff"),
            ('"%\'d %\'12.1f|%\'d %\'g", -1234567, 1234.56, 999, 123456',
             "-1,234,567      1,234.6|999 123,456"),
            ('"[%*d] [%*d] [%.*f] [%.*f]", 4, 1, -4, 2, 1, .25, -1, .5',
             "[   1] [2   ] [0.3] [0.500000]"),
            ('"[%5s] [%-5s] [%.2s] [%3s] [%s]", "é", "ab", "ééé", "a\\tb", "%d"',
             "[    é] [ab   ] [éé] [a\tb] [%d]"),
            ('"100%% \\q\\\\n"', '100% "\\n'),
            ('""', ""),
            ('"%s|%4s", sprintf("%d\\\\n", 1), sprintf("%x", 255)', "1\\n|  ff"),
            ('"%d", length(sprintf("%3d\\n", 1))', "4"),
        ])

    def test_nothing_wraps_and_settings_do_not_matter(self):
        done = dotbc.run('obase = 16; printf("%d\\n", 2^3000); obase = 10; 5\n', *self.options)
        self.assertEqual((done.stdout, done.stderr), (f"{2**3000}\n5\n", ""))

    def test_a_mistake_prints_nothing(self):
        for arguments, cause in [
            ('"a%d %d", 1', "none for %d"),
            ('"a%d", 1, 2', "too many"),
            ('"a%*d", 1', "too few"),
            ('"a%5d", "N/A"', '%5d needs a number, but argument 2 is the string "N/A"'),
            ('"a%d", v[]', "an array"),
            ('"a%s", 1', "needs a string"),
            ('"a%c", 1', "'%c' is not a conversion"),
            ('"a%é", 1', "'%é' is not a conversion"),
            ('"100%"', "write %%"),
            ('"a%*d", 1.5, 1', "must be an integer"),
            ('"a%99999999999999999999d", 1', "at most"),
            ('"a%.*f", 10^30, 1', "at most"),
            ("5", "must be a string"),
            ("v[]", "must be a string"),
            ("", "at least 1"),
        ]:
            for name in "printf", "sprintf":
                with self.subTest(name=name, arguments=arguments):
                    done = dotbc.run(f"{name}({arguments})\n", *self.options)
                    self.assertEqual((done.returncode, done.stdout), (1, ""))
                    self.assertIn(cause, done.stderr)


class ExactFormatting(Formatting):
    options = ("-x",)

    def test_fractions_and_reals_give_their_true_digits(self):
        self.check([('"%.25f %.3e %g %d", 2/3, -1/7000, sqrt(2)^2, 5/2',
                     "0.6666666666666666666666667 -1.429e-04 2 3"),
                    ('"%.30f %.*f %e", pi, sqrt(4), sqrt(1/64), sqrt(2)^2 - 2',
                     "3.141592653589793238462643383280 0.13 0.000000e+00")])
