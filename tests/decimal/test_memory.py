"""Short results take little memory, whatever the scales and the values that came before."""
import unittest

import dotbc

MIB = 1 << 20
TINY = "1e-200000000"


class MemoryFollowsTheData(unittest.TestCase):
    def check(self, program, expected, cap=64 * MIB):
        done = dotbc.run(program + "\n", "--threads=1", preexec_fn=dotbc.memory_cap(cap),
                         env={"BC_LINE_LENGTH": "0"})
        self.assertEqual((done.stdout.split(), done.stderr), (expected.split(), ""), program)

    def test_a_tiny_operand_needs_no_long_power_of_ten(self):
        for program, expected in {
            "x/1; -x/7^99; x/1e-199999990": "0 0 0",
            "x%3 == x; -x%7^99 == -x; 1%x == 0": "1 1 1",
            "(1%(7*x)) << 200000000": str(pow(10, 200000000, 7)),
            "x*x == 0; x*3 == 3e-200000000; x^1 == x; x^3 == 0; x^100 == 0": "1 1 1 1 1",
            "x < 1; x > 0; x < 7^99; x == 10e-200000001; x < 11e-200000001": "1 1 1 1 1",
            "x$; x@5; floor(-x, 0); ceil(x, 0)": "0 0 -1 1",
            "0+x == x; x-0.00 == x; x-x == 0; 0*x+0 == 0": "1 1 1 1",
            "scale=200000000; (5%13) << scale; 0/7": f"{5 * pow(10, 200000000, 13) % 13} 0",
        }.items():
            self.check(f"x={TINY}; {program}", expected)

    def test_a_power_of_an_even_base_takes_the_memory_of_its_result(self):
        bits, prime = 6 * 10**8, 1000003
        for power in ("2^n", "(-4)^(n/2)", "8^(n/3)", "2.0^n", ".5^-n", ".125^-(n/3)"):
            self.check(f"n={bits}; x={power}; x%{prime}/1", str(pow(2, bits, prime)), 450 * MIB)

    def test_residues_do_not_keep_the_buffers_of_their_dividends(self):
        modulus = 10**60 + 7
        self.check("b=7^100000; m=10^60+7\n"
                   "for (i=0; i<5000; i++) { a[i]=b+i; a[i]%=m; c[i]=b+m; c[i]-=b }\n"
                   "a[4999]; c[0]", f"{(pow(7, 100000, modulus) + 4999) % modulus} {modulus}")
