"""A sign or a fraction that a function would drop: a warning in bc mode, and never under -x."""
from calculator import CalculatorTest, run

# Each call, with its result under -x, or None for an error.
DROP_A_SIGN = {
    "band(-2,255)": "254", "bxor(1,-2)": "-1", "bshr(-8,1)": "-4", "bshl(1,-2)": None,
    "bitlen(-5)": None, "popcount(-5)": None, "ubytes(-5)": None, "bmod8(-1)": "255",
    "bnot(-5)": None, "brol8(1,-1)": None, "f(-3)": None, "fib(-8)": "-21", "comb(5,-2)": "0",
    "perm(-5,2)": None, "r(15,-1)": "20", "ceil(11,-1)": "20", "pi(-2)": None, "frand(-1)": None,
    "ifrand(-1,0)": None, "hex_uint(-1,2)": "FF FF", "output_byte(-2,0)": "254",
    "asciify(-191)": "A", "v[0]=-191; asciify(v[])": "A",
}
DROP_A_FRACTION = {
    **dict.fromkeys([
        "band(2.5,255)", "bshl(1,2.5)", "bitlen(2.5)", "sbytes(2.5)", "s2u(2.5)", "bmodn(1,1.5)",
        "fib(2.5)", "comb(5.5,2)", "gcd(4.5,2)", "lcm(2,4.5)", "round(1,1.5)", "floor(1,1.5)",
        "trunc(1,-1.5)", "ceil(1,1.5)", "r(1,1.5)", "j(1.5,1)", "pi(2.5)", "i2rand(1.5,1)",
        "output(8,2.5)", "hex_uint(1.5,1)", "uintn(1,1.5)", "asciify(65.5)",
        "v[0]=65.5; asciify(v[])"]),
    "f(4.5)": "52.342777784553520181", "root(32,2.5)": "4",
}
DROP_NOTHING = {
    "nextprime(2.5)": "3", "nextprime(-.5)": "2", "gcd(-4,6)": "2", "round(15,-1.0)": "20",
    "band(6.00,3)": "2", "sbytes(-5)": "1", "output(8,2.0)": "1000", "asciify(65.0)": "A",
}


class Dropping(CalculatorTest):
    def test_bc_mode_warns_once(self):
        for part, calls in (("sign", DROP_A_SIGN), ("fraction", DROP_A_FRACTION)):
            for call in calls:
                done = run(f"for (i=0; i<2; i++) {{ {call} }}")
                self.assertEqual((done.returncode, done.stderr.count(f"drops the {part}")), (0, 1),
                                 call)

    def test_a_right_result_has_no_warning(self):
        for call, result in DROP_NOTHING.items():
            done = run(call)
            self.assertEqual((done.stdout, done.stderr), (result + "\n", ""), call)

    def test_exact_mode_gives_the_value_or_an_error(self):
        for call, result in {**DROP_A_SIGN, **DROP_A_FRACTION, **DROP_NOTHING}.items():
            done = run(call, mode="-x")
            self.assertEqual((done.stdout.strip(), done.returncode),
                             ("", 1) if result is None else (result, 0), call)
