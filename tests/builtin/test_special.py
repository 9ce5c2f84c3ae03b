"""Gamma, zeta and the error function, and the names that people try first."""
from calculator import CalculatorTest

PLACES = "." + "0" * 20
NINES = "." + "9" * 20


class Special(CalculatorTest):
    def test_values_from_mpmath(self):
        self.check_lines([("gamma(.5)", "1.77245385090551602729"),
                          ("gamma(-2.5)", "-.94530872048294188122"),
                          ("gamma(-3+(1>>15))", "-166666666666666.87601961140530046077"),
                          ("lgamma(100)", "359.13420536957539877604"),
                          ("lgamma(-2.5)", "-.05624371649767405067"),
                          ("zeta(3)", "1.20205690315959428539"),
                          ("zeta(.5)", "-1.46035450880958681288"),
                          ("zeta(-1)", "-.08333333333333333333"),
                          ("zeta(-40.5)", "-5530487585144642.25935520369701532968"),
                          ("zeta(1+(1>>20))", "100000000000000000000.57721566490153286060"),
                          ("erf(1)", ".84270079294971486934"),
                          ("erfc(5)", ".00000000000153745979")])

    def test_zeta_to_many_places(self):
        self.check_lines([("scale=3000; abs(zeta(2)-pi(3010)^2/6)<1>>2999", 1),
                          ("zeta(-1)==-1/12 && zeta(-11)==691/32760", 1),
                          ("scale=600; p=pi(620); abs(zeta(-.5)+zeta(1.5)/4/p)<1>>598", 1),
                          # By von Staudt and Clausen, the Bernoulli number B(1006) is in sixths.
                          ("scale=30; x=abs(zeta(-1005)*1006*6); abs(x-round(x))<1>>25", 1)])

    def test_exact_values(self):
        zero = ["lgamma(1)", "lgamma(2.0)", "zeta(-2)", "zeta(-(10^20))", "zeta(-4.000)", "erf(0)"]
        self.check_lines([(call, 0) for call in zero]
                         + [("gamma(5)", "24" + PLACES), ("gamma(1.00)", "1" + PLACES),
                            ("gamma(3001)==factorial(3000)", 1), ("zeta(0)", "-.5" + "0" * 19),
                            ("erfc(0)", "1" + PLACES), ("log2(.125)", "-3" + PLACES),
                            ("log10(1000)", "3" + PLACES),
                            ("scale=60000; zeta(0)==-.5 && zeta(-2)==0 && gamma(5)==24", 1)])

    def test_values_a_hair_from_a_cut(self):
        self.check_lines([("erf(1000)", NINES), ("erf(-(10^100))", "-" + NINES), ("erfc(1000)", 0),
                          ("erfc(-1000)", "1" + NINES), ("erfc(1>>10^9)", NINES),
                          ("erfc(-1>>10^9)", "1" + PLACES), ("zeta(10^20)", "1" + PLACES),
                          ("zeta(1>>10^9)", "-.5" + "0" * 19), ("zeta(-1>>10^9)", "-.4" + "9" * 19),
                          ("gamma(5-(1>>100))", "23" + NINES)])

    def test_poles_and_hours_of_work(self):
        self.check_errors([("gamma(0)", "not be 0"), ("lgamma(-3.0)", "negative integer"),
                           ("zeta(1)", "differ from 1"), ("gamma(100000.5)", "hours"),
                           ("scale=10^6; zeta(.3)", "hours"), ("scale=10^7; erf(.3)", "hours"),
                           ("scale=10^6; erfc(1000.5)", "hours"), ("gamma(10^30)", "too large")])

    def test_familiar_names_keep_signs_and_fractions(self):
        self.check_lines([("log(100)", "4.60517018598809136803"), ("factorial(5.00)", 120),
                          ("binomial(10,3)", 120), ("binomial(-5,3)", -35), ("binomial(3,5)", 0),
                          ("sign(-2.5)", -1), ("sign(.001)", 1), ("sign(0.0)", 0)])
        self.check_errors([("factorial(2.5)", "integer"), ("factorial(-3)", "negative"),
                           ("binomial(5.5,2)", "integer"), ("binomial(5,2.5)", "integer"),
                           ("log(-1)", "above 0"), ("log2(0)", "above 0")])
