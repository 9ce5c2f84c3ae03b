"""The exact functions against Python's integers and fractions."""
import math
from fractions import Fraction

from calculator import CalculatorTest
from dotbc import EFFORT, generator


def integer(rng, most_bits=200):
    bits = rng.choice([rng.randrange(most_bits), rng.randrange(10), 63, 64, 127, 128])
    return rng.choice([1, -1]) * rng.choice([rng.getrandbits(bits), 2**bits, 2**bits - 1])


def untidy(rng, n):
    """Text with the integer part n."""
    return f"{n}{rng.choice(['', '', '.0', '.75'])}"


def decimal(coefficient, places):
    """As bc prints it."""
    digits = str(abs(coefficient)).zfill(places)
    point = len(digits) - places
    text = digits[:point] + "." + digits[point:] if places else digits
    return "0" if coefficient == 0 else "-" * (coefficient < 0) + text


def bytes_for(bits):
    return next(2**k for k in range(64) if 8 * 2**k >= bits)


def signed_power(b, e, m):
    return 1 if e == 0 else pow(abs(b), e, abs(m)) * (-1 if b < 0 and e % 2 else 1)


class Integers(CalculatorTest):
    def test_whole_numbers(self):
        rng, cases = generator(), []
        for _ in range(300 * EFFORT):
            a, b, n = integer(rng), integer(rng), rng.randrange(200)
            x, y, p, q = abs(a), abs(b), untidy(rng, a), untidy(rng, b)
            signed_bytes = bytes_for((a if a >= 0 else ~a).bit_length() + 1)
            cases += [(f"band({p},{q})", x & y), (f"bor({p},{q})", x | y),
                      (f"bxor({p},{q})", x ^ y), (f"bshl({p},{n})", x << n),
                      (f"bshr({p},-{n})", x >> n), (f"bitlen({p})", x.bit_length()),
                      (f"popcount({p})", bin(x).count("1")), (f"sbytes({p})", signed_bytes),
                      (f"ubytes({p})", bytes_for(x.bit_length())),
                      (f"s2u({p})", a % 256**signed_bytes),
                      (f"gcd({a},{q})", math.gcd(a, b) if Fraction(q) else a),
                      (f"lcm({p},{q})", x * y // (math.gcd(a, b) or 1)),
                      (f"max({a},{b})", max(a, b)), (f"min({a},{b})", min(a, b)), (f"abs({a})", x)]
        self.check_lines(cases)

    def test_fields(self):
        rng, cases = generator(), []
        for _ in range(300 * EFFORT):
            a, k, n = integer(rng), integer(rng), rng.randrange(1, 30)
            fixed = rng.choice([8, 16, 32, 64])
            suffix, last, width = rng.choice([("n", f",{n}", 8 * n), (fixed, "", fixed),
                                              ("", "", 8 * bytes_for(a.bit_length()))])
            bits, turn = format(abs(a) % 2**width, f"0{width}b"), abs(k) % width
            x = untidy(rng, a)
            cases += [(f"bnot{suffix}({x}{last})", 2**width - 1 - int(bits, 2)),
                      (f"brev{suffix}({x}{last})", int(bits[::-1], 2)),
                      (f"brol{suffix}({x},{k}{last})", int(bits[turn:] + bits[:turn], 2)),
                      (f"bror{suffix}({x},{k}{last})", int(bits[-turn:] + bits[:-turn], 2)),
                      (f"bmodn({x},{n})", abs(a) % 256**n),
                      (f"hex_uint({x},{n})",
                       (abs(a) % 256**n).to_bytes(n, "big").hex(" ").upper())]
        self.check_lines(cases + [(f"{name}(5,0)", 0) for name in ("bnotn", "brevn", "bmodn")]
                         + [("broln(5,1,0)", 0), ("brorn(5,1,0)", 0)])

    def test_counting(self):
        rng, cases, pair = generator(), [], (0, 1)
        for n in range(1200):
            cases += [(f"fib({n})", pair[0]), (f"f({n})", math.factorial(n))]
            pair = pair[1], sum(pair)
        for _ in range(100 * EFFORT):
            n = rng.choice([rng.randrange(60), rng.randrange(3000), rng.randrange(40000),
                            abs(integer(rng))])
            k = rng.randrange(min(n + 3, 1500 if n < 40000 else 60))
            cases += [(f"perm({n},{k})", math.perm(n, k)), (f"comb({n},{k})", math.comb(n, k)),
                      (f"comb({n},{abs(n - k)})", math.comb(n, abs(n - k)))]
        self.check_lines(cases + [("fib(.5)", 0), ("fib(-10)", 55)])

    def test_narrow_binomials(self):
        # The factors hold far higher powers of 2 and 3 than k! does, at either end.
        tops = [2**64 - 1, 2**64, 2**63, 2**63 + 242, 3**40, 3**40 + 255, 2**14, 16 * 729]
        self.check_lines([(f"comb({n},{k})", math.comb(n, k))
                          for n in tops for k in (200, 201, 243, 256, 289, 729)])

    def test_long_counting_by_residue(self):
        prime, factorial, pair = 2**61 - 1, 1, (0, 1)
        for n in range(1, 200002):
            factorial, pair = factorial * n % prime, (pair[1], sum(pair) % prime)
        self.check_lines([(f"mod(f(200001),{prime})", factorial),
                          (f"mod(fib(200001),{prime})", pair[0]),
                          (f"mod(fib(200002),{prime})", pair[1]),
                          ("comb(200000,70000)*f(70000)==perm(200000,70000)", 1),
                          (f"mod(comb(200000,5000),{prime})", math.comb(200000, 5000) % prime),
                          ("perm(200000,195000)*f(5000)==f(200000)", 1),
                          ("perm(200000,70000)*f(130000)==f(200000)", 1)])

    def test_rounding_and_remainders(self):
        rng, cases = generator(), []
        for _ in range(300 * EFFORT):
            a = integer(rng) * rng.choice([1, 5])
            places, n = rng.randrange(45), rng.randrange(-5, 45)
            x, b = decimal(a, places), integer(rng) or 1
            shifted, sign = Fraction(a, 10**places) * Fraction(10)**n, -1 if a < 0 else 1
            nearest = sign * math.floor(abs(shifted) + Fraction(1, 2))
            for name, whole in (("round", nearest), ("floor", math.floor(shifted)),
                                ("trunc", math.trunc(shifted))):
                cases.append((f"{name}({x},{n})", decimal(whole * 10**max(-n, 0), max(n, 0))))
            if n >= 0:
                cases += [(f"r({x},-{n})", decimal(nearest, n)),
                          (f"ceil({x},{n})", decimal(sign * math.ceil(abs(shifted)), n))]
            cases += [(f"ceil({x})", math.ceil(Fraction(a, 10**places))),
                      (f"mod({x},{b})", decimal(a % (b * 10**places), places))]
        self.check_lines(cases)

    def test_exact_powers_roots_and_logarithms(self):
        rng, cases = generator(), []
        for _ in range(150 * EFFORT):
            t, places, scale = rng.randrange(2, 3000), rng.randrange(4), rng.randrange(3, 60)
            m, n = rng.randrange(-30, 30), rng.choice([2, 4, 5, 8, 20, 25, 40])
            degree = rng.randrange(3, 50)

            def power(k):
                return decimal(t**k, places * k)

            def cut(value):
                return decimal(math.trunc(value * 10**scale), scale)

            root, exponent = Fraction(t, 10**places), decimal(1000 * m // n, 3)
            cases += [(f"scale={scale}; pow({power(n)},{exponent})", cut(root**m)),
                      (f"root({power(degree)},{degree})", cut(root)),
                      (f"root({power(degree)}-(1>>400),{degree})",
                       decimal(t * 10**(scale - places) - 1, scale))]
            if root != 1:
                cases.append((f"log({power(abs(m))},{power(n)})", cut(Fraction(abs(m), n))))
        self.check_lines(cases)

    def test_modular(self):
        rng, cases = generator(), []
        for _ in range(200 * EFFORT):
            b, e, m = integer(rng, 700), abs(integer(rng)), integer(rng, 700) or 1
            cases.append((f"modexp({b}.0,{e},{m})", signed_power(b, e, m)))
            if math.gcd(b, m) == 1:
                cases.append((f"modinv({b},{m})", pow(b, -1, abs(m))))
        primes = [n for n in range(2, 400) if all(n % d for d in range(2, n))]
        for n in range(-3, 390):
            cases += [(f"isprime({n})", int(n in primes)),
                      (f"nextprime({n}.5)", next(p for p in primes if p > n))]
        self.check_lines(cases)

    def test_modexp_each_in_place(self):
        rng = generator()
        rows = [(integer(rng), abs(integer(rng, 70)), integer(rng) or 1) for _ in range(4200)]
        program = "".join(f"b[{i}]={b}; e[{i}]={e}; m[{i}]={m}\n"
                          for i, (b, e, m) in enumerate(rows))
        program += "n=modexp_each(b[],e[],m[],m[],4199); n; for (i=0; i<=n; i++) m[i]"
        expected = [4199] + [signed_power(*row) for row in rows[:-1]] + [rows[-1][2]]
        self.assertTrue(list(map(int, self.output(program).split())) == expected)

    def test_random_numbers_cover_their_range(self):
        for call, values in [("irand(5)", range(5)), ("irand(1)", [0]), ("irand(0)", [0]),
                             ("brand()", [0, 1]), ("srand(3)", [-3, 3]),
                             ("i2rand(2.9,-2)", range(-2, 3)), ("frand(1)<<1", range(10)),
                             ("ifrand(-2,1)<<1", range(20)), ("bshr(irand(3*2^200),200)", range(3)),
                             ("bshr(rand(),62)", range(4))]:
            lines = self.output(f"for (i=0; i<2000; i++) {call}").split()
            self.assertEqual(set(map(int, lines)), set(values), call)

    def test_any_seed_replays_and_differs_from_others(self):
        seeds = ["0", "1", "-1", ".1", "1.5", "2^64", "10^100", "10^100+1", "-(1>>500)"]
        draws = [self.output(f"seed={seed}; rand(); frand(30)") for seed in seeds]
        self.assertEqual(len(set(draws)), len(seeds))
        self.assertEqual(self.output("seed=1.000; rand(); frand(30)"), draws[1])
        self.assertNotEqual(self.output("rand()"), self.output("rand()"))
        self.check_lines([("x=rand(); k=seed; y=irand(10^50); seed=k; y==irand(10^50)", 1),
                          ("seed=7; x=random(); seed", 7), ("abs(srand(seed))", 7),
                          ("last=2^136+258; hex_uint(last,3)", "00 01 02")])
