"""Writes random programs that are valid in GNU bc, end soon, and avoid its defects.

Numbers grow only slowly, since one factor of each product is a literal or has passed through
short(). A function calls only earlier ones, or itself with a smaller n. GNU's -0 is cured by
adding 0 to each power, and its mixing up of array arguments by passing at most one.
"""
import string

VARIABLES = ["a", "b", "c", "x", "y", "total"]
ARRAYS = ["a", "u", "v"]
EDGES = [2**31, 2**32, 2**62, 2**63, 2**64, 2**126, 2**127, 2**128, 2**192, 10**9, 10**18,
         10**19, 10**20, 10**38, 10**39, 3037000500, 13043817825332782212]
SCALES = [0, 0, 0, 1, 2, 2, 5, 9, 18, 19, 20, 20, 21, 37, 38, 39, 40, 64]
SHORT = "define short(z) { if (length(z) > 9*9) return (length(z)); return (z); }\n"


class Writer:
    def __init__(self, generator):
        self.random = generator
        self.functions = []  # (name, parameters, is_void)
        self.current = None
        self.loops = 0
        self.changes_base = generator.random() < 0.3

    def pick(self, *choices):
        """Calls one of the functions given."""
        return self.random.choice(choices)()

    def one(self, words):
        return self.random.choice(words.split())

    def digits(self, most, alphabet=string.digits):
        alphabet = self.random.choice([alphabet, alphabet, alphabet, "09", "0001", "9"])
        return "".join(self.random.choices(alphabet, k=self.random.randint(1, most)))

    def edge(self):
        text = str(self.random.choice(EDGES) + self.random.randint(-2, 2))
        point = self.random.choice([len(text), self.random.randint(0, len(text))])
        return f"{text[:point]}.{text[point:]}".rstrip(".")

    def literal(self):
        return self.pick(
            lambda: self.digits(1), lambda: self.digits(3), self.edge, self.edge,
            lambda: self.one("0 1 1.0 0.00 .5 10 .1 1. 007 A F Z"),
            lambda: f"{self.digits(4)}.{self.digits(3)}", lambda: f".{self.digits(42)}",
            lambda: f"{self.digits(22)}.{self.digits(22)}", lambda: self.digits(150),
            lambda: self.digits(4, "0189AFZ") + self.one(". .0 .A .1F"))

    def long_literal(self):
        return self.one("{0} {0} {0}.{1} .{1}").format(self.digits(3000), self.digits(700))

    def target(self, depth):
        if self.random.random() < 0.7:
            return self.random.choice(VARIABLES + ["last"])
        index = self.pick(lambda: self.one("0 1 2 3 1.9 70 k++ ++k k k"),
                          lambda: f"length({self.expression(depth - 1)})%4")
        return f"{self.random.choice(ARRAYS)}[{index}]"

    def factor(self, depth):
        return self.pick(self.literal, lambda: f"-{self.literal()}",
                         lambda: f"short({self.expression(depth - 1)})")

    def assignment(self, depth):
        return self.target(depth) + self.pick(
            lambda: f" = {self.expression(depth - 1)}", lambda: f" = {self.expression(depth - 1)}",
            lambda: f" {self.one('+= -=')} {self.expression(depth - 1)}",
            lambda: f" {self.one('*= /= %=')} {self.factor(depth)}")

    def power(self, depth):
        exponent = self.one("0 1 2 2 3 4 5 7 -1 -2 -3 2.5")
        modulus = self.pick(lambda: "", lambda: f" % {self.factor(depth)}")
        return f"({self.factor(depth)} ^ {exponent}{modulus} + 0)"

    def call(self, depth, function, level=None):
        name, parameters, _ = function
        arguments = [self.random.choice(ARRAYS) + "[]" if "[" in parameter
                     else self.expression(depth - 1) for parameter in parameters]
        return f"{name}({', '.join([level or self.one('0 1 2'), *arguments])})"

    def valued_call(self, depth):
        known = [function for function in self.functions if not function[2]]
        if not known or self.loops > 1:
            return self.literal()
        return self.call(depth, self.random.choice(known), "0" if self.current else None)

    def expression(self, depth):
        if depth <= 0:
            return self.pick(self.literal, lambda: self.random.choice(VARIABLES),
                             lambda: self.target(0))

        def part():
            return self.expression(depth - self.random.randint(1, 2))

        return self.pick(
            lambda: f"{part()} {self.one('+ -')} {part()}",
            lambda: f"{part()} {self.one('+ -')} ({part()})",
            lambda: f"{part()} {self.one('* * / %')} {self.factor(depth)}",
            lambda: f"({part()}) {self.one('* * / %')} {self.factor(depth)}",
            lambda: f"{self.factor(depth)} {self.one('* / %')} ({part()})",
            lambda: f"({part()} {self.one('< <= > >= == != && ||')} {part()})",
            lambda: f"{part()} {self.one('< == && ||')} {part()}",
            lambda: f"{self.one('- - !')} {part()}",
            lambda: f"{self.one('length scale sqrt')}({part()})",
            lambda: self.power(depth),
            lambda: f"({self.assignment(depth)})",
            lambda: self.assignment(depth),
            lambda: self.one("++{} --{} {}++ {}--").format(self.target(depth)),
            lambda: self.valued_call(depth),
            lambda: self.one("scale ibase obase last . a x"))

    def setting(self):
        if self.changes_base and self.random.random() < 0.5:
            return self.one("ibase=A ibase=A ibase=2 ibase=8 ibase=G ibase=Z obase=A obase=2 "
                            "obase=3 obase=G obase=H obase=100 obase=1001 obase=99999")
        return f"scale = {self.random.choice(SCALES)}"

    def loop(self, depth):
        counter = "ij"[self.loops]
        self.loops += 1
        leave = f"if ({self.expression(1)}) {self.one('break continue')}"
        body = f"{{ {self.statement(depth - 1)}; {leave}; {self.statement(depth - 1)} }}"
        self.loops -= 1
        return self.random.choice([f"for ({counter} = 0; {counter} < 3; {counter}++) {body}",
                                   f"{{ {counter} = 2; while ({counter}--) {body} }}"])

    def leave(self):
        return "return" if self.current[2] else f"return ({self.expression(2)})"

    def statement(self, depth):
        choices = [
            lambda: self.expression(3), lambda: self.expression(2), lambda: self.assignment(2),
            lambda: self.assignment(3), self.setting,
            lambda: f'print {self.expression(1)}, "{self.text()}", {self.expression(1)}',
            lambda: f'"{self.text()}"']
        if self.functions and not self.current:
            choices.append(lambda: self.call(2, self.random.choice(self.functions)))
        if self.current:
            choices.append(lambda: f"if ({self.expression(1)}) {self.leave()}")
        if depth > 0:
            choices.append(lambda: f"if ({self.expression(2)}) {self.statement(depth - 1)}")
            choices.append(lambda: f"if ({self.expression(2)}) {{ {self.statement(depth - 1)} }} "
                                   f"else {self.statement(depth - 1)}")
        if depth > 0 and self.loops < 2:
            choices.append(lambda: self.loop(depth))
        return self.pick(*choices)

    def text(self):
        pieces = [" ", "words and more words", "\\n", "\\t", "\\q", "\\\\", "\\z", "%n", "\n"]
        return "".join(self.random.choices(pieces, k=self.random.randint(0, 4)))

    def definition(self):
        names = self.random.sample(VARIABLES, 4)
        arrays = [name + "[]" for name in self.random.sample(ARRAYS, 2)]
        parameters = names[:self.random.randint(0, 2)] + self.random.choice(
            [[], [], [arrays[0]], ["*" + arrays[0]]])
        self.random.shuffle(parameters)
        autos = ["i", "j"] + self.random.sample(names[2:] + arrays[1:], self.random.randint(0, 3))
        name, is_void = f"f{len(self.functions)}", self.random.random() < 0.2
        self.current = (name, parameters, is_void)
        again = self.call(1, self.current, "n - 1")
        if not is_void:
            again = f"{self.target(1)} = {self.expression(1)} + {again} - {self.expression(1)}"
        body = [self.statement(1), self.statement(1), f"if (n > 0) {again}"]
        self.random.shuffle(body)
        lines = [f"define {'void ' * is_void}{name}({', '.join(['n', *parameters])}) {{",
                 f"auto {', '.join(autos)}", *body, self.leave(), "}\n"]
        self.functions.append(self.current)
        self.current = None
        return "\n".join(lines)

    def program(self, units):
        tidy = "; ".join(f"{name} = short({name})" for name in VARIABLES + ["last"])
        show = "; ".join(VARIABLES + [f"{name}[{i}]" for name in ARRAYS for i in range(4)])
        parts = [SHORT] + [self.definition() for _ in range(3)]
        for _ in range(units):
            parts += [f"{self.target(0)} = {self.factor(0)}\n" for _ in range(3)]
            parts.append(f"{self.statement(2)}; {self.statement(0)}\n{tidy}; k = 0\n")
        return "".join(parts) + show + "\n"

    def operator_table(self, literal, count):
        """Every operator on every pair of some numbers, in loops that reuse their variables."""
        lines = [f"n[{i}] = {self.random.choice(['', '-'])}{literal()}" for i in range(count)]
        lines.append(f"""
            scale = {self.random.choice(SCALES)}
            for (i = 0; i < {count}; i++) for (j = 0; j < {count}; j++) {{
                a = n[i]; b = n[j]
                c = a + b; c; c -= a; c; c = a - b; c; c = a * b; c; c += c; c; scale(c); length(c)
                a < b; a == b; a + b - b == a; a * b + a; c = a; c *= c; c; c = b; ++c; c--; --c
                if (b) {{ c = a / b; c; c = a % b; c; scale(c); a * a % b; a ^ 2 % b }}
            }}
            for (i = 0; i < {count}; i++) {{
                a = n[i]; a ^ 3 + 0; sqrt(a * a); if (a > 0) {{ sqrt(a); a ^ -2 }}
                obase = {self.one('2 7 16 17 1000')}; a; obase = 10
            }}
        """)
        return "\n".join(lines) + "\n"
