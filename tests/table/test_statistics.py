"""sum, mean, median, min, max, percentile and sort, against Python's fractions."""
import math
import statistics
import unittest
from decimal import Decimal
from fractions import Fraction

import dotbc


def percentile(ordered, percent):
    rank = percent * (len(ordered) - 1) / 100
    low, high = ordered[math.floor(rank)], ordered[math.ceil(rank)]
    return low + (high - low) * (rank % 1), rank % 1 != 0


def random_numbers(rng):
    digits, places = rng.choice([1, 3, 18, 45]), rng.choice([[0], [2], [0, 1, 5]])
    return [f"{Decimal(f'{rng.randint(-10**digits, 10**digits)}e-{rng.choice(places)}'):f}"
            for _ in range(rng.choice([1, 2, 3, 4, 7, 70]))]


class Statistics(unittest.TestCase):
    def output(self, program, *options):
        done = dotbc.run(program + "\n", *options, env={"BC_LINE_LENGTH": "0"})
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout.split()

    def check_random_samples(self, show, cut, *options):
        rng, program, expected = dotbc.generator(), "", []
        for turn in range(150 * dotbc.EFFORT):
            words, v = random_numbers(rng), f"v{turn}"
            ordered = sorted(map(Fraction, words))
            percent = rng.choice(["0", "100", "25", "99.9", str(rng.randint(1, 99))])
            program += "".join(f"{v}[{i}] = {word}\n" for i, word in enumerate(words))
            calls = []
            for given in f"{v}[]", ", ".join(words):
                calls += [f"{name}({given})" for name in ("sum", "mean", "median", "min", "max")]
                median = statistics.median(ordered)
                expected += [sum(ordered), cut(statistics.mean(ordered)),
                             median if len(words) % 2 else cut(median), ordered[0], ordered[-1]]
            value, is_between = percentile(ordered, Fraction(percent))
            calls += [f"percentile({v}[], {percent})", f"{v}[0]"]
            expected += [cut(value) if is_between else value, Fraction(words[0]), *ordered]
            program += "".join(show.format(call) + "\n" for call in calls)
            program += f"sort({v}[]); for (i = 0; i < length({v}[]); i++) "
            program += show.format(f"{v}[i]") + "\n"
        self.assertEqual(list(map(Fraction, self.output(program, *options))), expected)

    def test_random_samples(self):
        self.check_random_samples("{}", lambda x: Fraction(int(x * 1000), 1000), "--scale=3")

    def test_random_samples_exactly(self):
        self.check_random_samples("fraction({})", lambda x: x, "-x")

    def test_reals(self):
        self.assertEqual(
            self.output("v[0] = pi; v[1] = 1/3; v[2] = e; median(v[]) == e; sort(v[]); v[2] == pi\n"
                        "percentile(v[], 50 * sqrt(2)^2) == pi; mean(sqrt(2), -sqrt(8), sqrt(2))",
                        "-x"), ["1", "1", "1", "0"])

    def test_ties_and_places(self):
        self.assertEqual(
            self.output("max(1.0, 1.00); min(1.0, 1.00); max(1.00, 0, 1); median(1, 2); sum(e[])\n"
                        "v[0] = 1.0; v[1] = 1; v[3] = 1.00; sort(v[]); v[0]; v[1]; v[2]; v[3]\n"
                        "sum(v[], 10, v[]); sort(e[]); length(e[])"),
            ["1.00", "1.00", "1", "1", "0", "0", "1.0", "1", "1.00", "16.00", "0"])

    def test_sorting_a_copy_leaves_the_original(self):
        self.assertEqual(
            self.output("define f(a[]) { sort(a[]); return a[0] }\n"
                        "define g(*a[]) { sort(a[]); return a[0] }\n"
                        "v[0] = 10^50; v[1] = 2; f(v[]); v[1]; g(v[]); v[1] == 10^50"),
            ["2", "2", "2", "1"])

    def test_filling_from_one_warns_where_the_zero_matters(self):
        fill = "v[1] = 0; v[2] = 4; v[3] = 8; x = v[0]\ndefine f(a[]) { a[3] = 4; mean(a[]) }\n"
        for options in [], ["-x"]:
            for call, shown in [("mean(v[])", "3"), ("median(v[])", "2"), ("min(v[])", "0"),
                                ("percentile(v[], 50)", "2"), ("sort(v[]); v[1]", "0"),
                                ("x = f(v[])", "2")]:
                with self.subTest(call=call, options=options):
                    done = dotbc.run(f"{fill}{call}\n", *options)
                    self.assertEqual((done.returncode, done.stdout), (0, shown + "\n"))
                    self.assertIn("warning: element 0 was never set", done.stderr)
            self.assertEqual(
                self.output(f"{fill}sum(v[]); max(v[]); v[0] = 0; mean(v[]); w[2] = 6; mean(w[])",
                            *options), ["12", "8", "3", "2"])

    def test_the_names_are_not_reserved(self):
        self.assertEqual(self.output("sum = 2; sum(sum, 1)\ndefine mean(a, b) { return 7 }\n"
                                     "mean(1, 2)"), ["3", "7"])

    def test_mistakes_leave_the_array_alone(self):
        for call, cause in [
            *((f"{name}(e[])", "empty") for name in ("mean", "median", "min", "max")),
            ("percentile(e[], 5)", "empty"),
            *((f"{name}(v[])", 'element 2 must be a number, but it is the string "N/A"')
              for name in ("sum", "max", "median", "sort")),
            ('sum(1, "x")', "argument 2 must be a number"),
            *((f"percentile(v[], {p})", "from 0 to 100") for p in ("-1", "100.1", '"x"', "v[]")),
            ("percentile(1, 5)", "must be an array"),
            ("sort(1)", "must be an array"),
            ("sum()", "at least 1"),
        ]:
            with self.subTest(call):
                done = dotbc.run(f'v[0] = 2; v[1] = 1; v[2] = "N/A"\n{call}\nv[0]\n')
                self.assertEqual((done.returncode, done.stdout), (1, "2\n"))
                self.assertIn(cause, done.stderr)
