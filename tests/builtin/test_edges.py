"""Exact results, values a hair from a cut, bad arguments, and limits."""
from calculator import CalculatorTest, run
from dotbc import memory_cap

PLACES = "." + "0" * 20
NINES = "." + "9" * 20


class Edges(CalculatorTest):
    def test_exact_results(self):
        whole = {"p(4,.5)": 2, "pow(81,0.25)": 3, "root(64,3)": 4, "root(-32,5)": -2, "p(0,0)": 1,
                 "log(81,3)": 4, "log(.001,10)": -3, "l10(1000)": 3, "log(8,.5)": -3, "cos(0)": 1,
                 "e(0.00)": 1, "cosh(0)": 1, "j(0,0)": 1, "p(.25,-1.5)": 8, "p(1,1>>100)": 1,
                 "root(1,10^30)": 1, "root(-1.0,10^30+1)": -1, "p(-2,3.0)": -8, "l2(2^5000)": 5000}
        zero = ["acos(1)", "acosh(1.000)", "r2d(0)", "d2r(0)", "l(1)", "log(1,7)", "s(0)", "a(0)",
                "a2(0,3)", "j(3,0)", "p(0,.5)", "root(0,5)", "atanh(0)", "tan(0)"]
        self.check_lines([(call, f"{value}{PLACES}") for call, value in whole.items()]
                         + [(f"x={call}; print x, scale(x), \"\\n\"", "020") for call in zero]
                         + [("pow(1.21,.5)", "1.1" + "0" * 19), ("log(8,4)", "1.5" + "0" * 19),
                            ("log(2,32)", ".2" + "0" * 19), ("log(2,8)", "." + "3" * 20),
                            ("root(1.50,1)", "1.50"), ("scale=0; pow(2,.5)", 1),
                            ("scale=100000; log(8,4)==1.5", 1), ("e(0)==1", 1)])

    def test_exact_logarithms_of_many_places(self):
        self.check_lines([(f"scale={scale}; b=2^(2^19); log({x},b)=={value}/2^19", 1)
                          for scale in (19, 20, 45, 7000) for x, value in ((8, 3), (.5, -1))])

    def test_values_a_hair_from_a_cut(self):
        below = ["c(1>>20)", "c(1>>5000)", "c(1>>10^9)", "tanh(10^6)", "tanh(10^30)", "e(-1>>30)",
                 "e(-1>>10^9)", "j(0,1>>10^9)", "p(2,-1>>10^9)", "root(.5,10^30)", "s(pi(500)/2)"]
        above = ["e(1>>30)", "e(1>>10^9)", "cosh(1>>10^9)", "p(2,1>>10^9)", "root(2,10^30)"]
        zero = ["e(-10^9)", "e(-10^101)", "a(1>>20)", "s(1>>20)", "s(-1>>10^9)", "j(10^18,1)",
                "j(10^400,10^399)", "p(.5,10^30+.5)", "s(pi(500))", "p(1>>10^9,.5)"]
        self.check_lines([(call, NINES) for call in below] + [(call, 0) for call in zero]
                         + [(call, "1" + PLACES) for call in above]
                         + [("tanh(-10^7)", "-" + NINES), ("c(pi(500))", "-" + NINES),
                            ("tan(1>>20)", PLACES[:-1] + "1"), ("l2(8-(1>>900))", "2" + NINES),
                            ("l2(8+(1>>900))", "3" + PLACES), ("p(4-(1>>900),1.5)", "7" + NINES),
                            ("scale=3000; s(1>>1000)==(1>>1000)-(1>>3000)", 1)])

    def test_large_arguments(self):
        self.check_lines([("root(2,10^12)", "1.00000000000069314718"),
                          ("j(1,10^9)", "-.00000521042264155387"),
                          ("j(-1,10^12)", ".00000079138026838504"),
                          ("j(-2,-(10^12))==j(2,10^12) && j(-31,10^9)==-j(31,10^9)", 1),
                          ("l(1+(1>>10^6))", 0), ("l2(1-(1>>10^6))", 0),
                          ("log(1+(3>>10^5),1+(2>>10^5))", "1.4" + "9" * 19),
                          ("abs(j(99998,10^7)+j(100000,10^7)-.0199998*j(99999,10^7))<1e-19", 1),
                          ("l10(1>>10^9)", "-1000000000" + PLACES),
                          ("s(10^22)", "-.85220084976718880177"), ("length(e(10^5))", 43450),
                          ("bshl(0,10^30)", 0), ("bshr(5,10^30)", 0),
                          ("comb(10^30,10^30-1)", 10**30)])

    def test_gcd_keeps_its_argument_only_beside_an_exact_zero(self):
        self.check_lines([("gcd(-4.5,.5)", 4), ("gcd(.5,-.5)", 0), ("gcd(-(2^200),.5)", 2**200),
                          ("gcd(-4.5,0)", "-4.5"), ("gcd(-4.5,0.00)", "-4.5")])

    def test_rounding_far_left_of_the_digits(self):
        zero = ["round(5,-(10^10))", "round(-9.99,-(10^30))", "trunc(-(7^99),-(2^63))",
                "floor(5,-(10^10))", "round(0,-(10^10))", "round(999,-4)", "round(.9,-1)"]
        self.check_lines([(call, 0) for call in zero]
                         + [("round(500,-3)", 1000), ("floor(-.001,-50)", -10**50)])
        self.check_errors([("floor(-5,-(10^15))", "limit"), ("floor(-5,-(10^30))", "limit")])

    def test_series_agree_with_the_general_method(self):
        self.check_lines([("scale=20000; h=1>>30000; a(1)==a(1+h)", 1), ("a(-1.0)==-a(1)", 1),
                          ("e(1/2)==e(.5+h)", 1), ("e(-3)==e(-3+h)", 1), ("l(2)==l(2+h)", 1),
                          ("l(.3)==l(.3+h)", 1), ("l(1.0)", 0), ("pi(20000)==acos(-1)", 1)])

    def test_special_cases_of_gnu_bc(self):
        self.check_lines([("l(0)", "-" + "9" * 20 + PLACES), ("scale=0; l(-1)", 0),
                          ("scale=5; j(-1.5,2)", "-.57672"), ("j(3,-2)", "-.12894")])

    def test_printing_and_strings(self):
        self.check_lines([
            ("uint8(1.0)", "Error: 1.0 is not an integer."), ("uint(-1)", "Error: -1 is negative."),
            ("uint8(256)", "Error: 256 cannot fit into 1 unsigned byte(s)."),
            ("int8(-129)", "Error: -129 cannot fit into 1 signed byte(s)."),
            ("output(-.00123,0)", "-1.23e-3"), ("output(123456,1)", "123.456e3"),
            ("hex(26)", "1A"), ("last", 26), ("asciify(-321.5)", "A"), ("length(asciify(256))", 0),
            ("w[0]=72; w[1]=\"it\"; w[3]=33; asciify(w[])", "Hi"), ("is_number(w[])", 0),
            ("scale=0; print divmod(-17,5,r[]), r[0], \"\\n\"", "-3-2"), ("line_length()", 0)])

    def test_bad_arguments_are_named(self):
        self.check_errors([
            ("asin(1.5)", "asin(): x must be from -1 to 1, but it is 1.5"),
            ("acos(-10^99)", "but it is a negative number of 100 digits"),
            ("atanh(-1)", "x must be above -1 and below 1"), ("acosh(-2)", "x must be at least 1"),
            ("ln(0)", "ln(): x must be above 0, but it is 0"), ("l10(-1)", "x must be above 0"),
            ("log(2,1.0)", "b must differ from 1"), ("log(2,0)", "b must be above 0"),
            ("p(0,-1)", "y must not be negative"), ("p(-8,.5)", "y must be an integer"),
            ("root(-8,2)", "x must not be negative"), ("root(8,.5)", "n must be at least 1"),
            ("a2(0,0)", "the origin has no angle"), ("mod(1,0)", "b must not be zero"),
            ("divmod(1,0,r[])", "b must not be zero"), ("irand(-1)", "n must not be negative"),
            ("irand(2.5)", "n must be an integer"), ("isprime(7.5)", "n must be an integer"),
            ("modexp(2,-1,4)", "b must share no factor"), ("modexp(2,1,0)", "m must not be zero"),
            ("modinv(4,6)", "a must share no factor with m"), ("modinv(4,0)", "m must not be zero"),
            ("output(1,-2)", "b must be from 0"), ("seed=\"x\"; rand()", "seed"),
            ("abs(1,2)", "abs(x) takes 1 argument, not 2"), ("round()", "takes 1 or 2 arguments"),
            ("abs(1,2,3,4,5,6,7)", "not 7"),
            ("abs(\"x\")", "x must be a number, but it is a string"),
            ("round(1,a[])", "n must be a number, but it is an array"),
            ("divmod(1,2,3)", "r must be an array, but it is a number"),
            ("modexp_each(a[],a[],a[],a[],-1)", "n must be an integer from 0")])

    def test_a_bad_element_changes_nothing(self):
        for element, message in [("0", "m[4999] must not be zero"), ("1.5", "m[4999] must be an"),
                                 ("\"x\"", "m[4999] must be an integer, but it is a string")]:
            done = run(f"for (i=0; i<5000; i++) m[i]=7; m[4999]={element}; r[0]=9\n"
                       "modexp_each(b[],e[],m[],r[],5000)\nr[0]; length(r[]); length(b[])")
            self.assertIn(message, done.stderr)
            self.assertEqual(done.stdout, "9\n1\n0\n")

    def test_huge_results_are_refused(self):
        calls = ["e(10^15)", "e(10^30)", "cosh(-10^15)", "p(2,10^15+.5)", "p(2,10^30)", "f(10^15)",
                 "f(10^30)", "fib(10^20)", "perm(10^30,10^15)", "comb(10^15,10^14)",
                 "comb(10^30,10^29)", "bshl(1,10^15)", "pi(10^12)", "frand(10^12)",
                 "bnotn(1,10^15)", "intn(-1,10^30)", "round(1,10^12)", "j(10^9,10^9)"]
        self.check_errors([(call, "limit") for call in calls])

    def test_the_greatest_scale_is_refused_under_a_memory_cap(self):
        calls = ["s(1)", "a(1)", "a(2)", "e(1)", "e(0)", "l(2)", "l(0)", "j(1,1)", "p(2,.5)",
                 "cbrt(2)", "l2(3)", "l2(8)", "r2d(1)", "pi(scale)", "frand(scale)"]
        self.check_errors([(f"scale=maxscale(); {call}", "limit") for call in calls],
                          preexec_fn=memory_cap(2**29))
