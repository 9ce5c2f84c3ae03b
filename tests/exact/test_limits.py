"""Long chains, the equality limit, and the memory that reals take."""
import unittest

import dotbc


class Limits(unittest.TestCase):
    def check(self, program, *lines, **options):
        done = dotbc.run(program + "\n", "-x", **options)
        self.assertEqual((done.stdout.split(), done.stderr), (list(lines), ""))

    def test_gammas_agree_to_the_limit(self):
        self.check("gamma(1/3)*gamma(2/3)==2*pi/sqrt(3); gamma(1/4)*gamma(3/4)/pi/sqrt(2)",
                   "1", "1")

    def test_only_the_limit_makes_unequal_values_equal(self):
        newton = "x=1; for (i=0; i<{}; i++) x=(x+pi/x)/2; x==sqrt(pi)"
        self.check(newton.format(14), "0")
        self.check(newton.format(20), "1")

    def test_a_tolerance_needs_no_sign(self):
        self.check("x=1; for (i=0; i<30; i++) x-=(x-cos(x))/(1+sin(x)); abs(cos(x)-x)<1e-50\n"
                   "sqrt((cos(x)-x)*(cos(x)-x)+(acos(x)-x)^2/3+2*(cos(x)-x)^4)<1e-50", "1", "1")

    def test_roots_of_squares_whose_sign_shows_late(self):
        self.check("d=sin(1)^2+cos(1)^2-1; t=sqrt(2)*1e-90; r=sqrt(d^2+(2*d)^4); r; r==0; r+1; !r\n"
                   "sqrt(r); sqrt((d-3*t)^2+(d+4*t)^2)/t; sqrt(abs(d-t^2)); r*r; floor(-r)",
                   "0", "1", "1", "1", "0", "5", "1.4142135623730950488e-90", "0", "0")
        for text, cause in [("1/sqrt(d^2)", "by zero"), ("sqrt(d^2-1e-200)", "negative"),
                            ("sqrt(-(d+1e-90)^2)", "negative"), ("sqrt((d-1e-90)^3)", "negative"),
                            ("sqrt((d-1e-90)*(d+1e-90))", "negative")]:
            self.assertIn(cause, dotbc.run(f"d=sin(1)^2+cos(1)^2-1; {text}\n", "-x").stderr)

    def test_magnitudes_of_values_whose_sign_shows_late(self):
        self.check("d=sin(1)^2+cos(1)^2-1; t=sqrt(2)*1e-90; abs(d); abs(d-t); abs(d+t)==t\n"
                   "sign(abs(d-t)); abs(abs(d-t)-3*t)/t; abs(d-t)>t",
                   "0", "1.4142135623730950488e-90", "1", "1", "2", "0")

    def test_a_long_chain_is_evaluated_again_and_freed(self):
        self.check("digits=45; x=pi; for (i=0; i<200000; i++) x=1/(1+x); x; x=0",
                   "0.618033988749894848204586834365638117720309180")

    def test_dropped_chains_leave_no_memory_behind(self):
        self.check("for (k=0; k<20; k++) { s=0; for (i=0; i<100000; i++) s=s+pi+e }; s",
                   "585987.44820488384738", preexec_fn=dotbc.memory_cap(200 << 20))

    def test_running_out_of_memory_is_an_ordinary_error(self):
        done = dotbc.run("y=sqrt(2); x=pi; while (1) x=1/(1+x)\nx=0\ny\n", "-x",
                         preexec_fn=dotbc.memory_cap(200 << 20))
        self.assertIn("out of memory", done.stderr)
        self.assertEqual((done.returncode, done.stdout), (1, "1.4142135623730950488\n"))
