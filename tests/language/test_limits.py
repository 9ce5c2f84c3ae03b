"""Big programs work, and impossible ones are refused by the name of the limit."""
import math
import resource
import unittest

import dotbc

GIB = 2**30
NESTING = 10000


def wrapped(digits, line_end="\n"):
    return f"\\{line_end}".join(digits[i:i + 68] for i in range(0, len(digits), 68))


class BigPrograms(unittest.TestCase):
    size = dotbc.EFFORT

    def check(self, program, expected, **options):
        done = dotbc.run(program, env={"BC_LINE_LENGTH": "0"}, **options)
        self.assertEqual((done.returncode, done.stderr[:500]), (0, ""))
        self.assertTrue(done.stdout == f"{expected}\n", done.stdout[:100])

    def test_terms_on_one_line(self):
        count = 200_000 * self.size
        self.check("+".join(["12"] * count), 12 * count)
        self.check("+".join(["x++*1"] * count), count * (count - 1) // 2)
        self.check("&&".join(["1"] * count), 1)
        self.check("x++;" * count + "x", "\n".join(map(str, range(count + 1))))

    def test_warnings_on_one_line(self):
        count = 20_000 * self.size
        done = dotbc.run("/* € */ " + "+".join(["ab"] * count), "-w")
        self.assertIn(f"<stdin>:1:{6 + 3 * count}: warning", done.stderr[-400:])
        self.assertEqual((done.returncode, done.stdout), (0, "0\n"))

    def test_lines(self):
        count = 200_000 * self.size
        self.check("x+=2\n" * count + "x", 2 * count)
        self.check("define f() {\n" + "x+=2\n" * count + "return x\n}\nf()", 2 * count)
        self.check("/*" + "a comment\n" * count + "*/ 1", 1)
        self.check("1+\\\n" * count + "1", count + 1)
        self.check("1\\\n+" * count + "1", count + 1)

    def test_else_if_chain(self):
        count = NESTING // 2
        arms = [f"if (x=={i}) {i}" for i in range(count)]
        for joint in [" else ", "\nelse "]:
            chain = joint.join(arms)
            self.check(f"x={count - 1}\n{chain}", count - 1)
            self.check(f"x={count - 1}\n{{ {chain} }}", count - 1)

    def test_recursion(self):
        depth = 100_000 * self.size
        self.check(f"define f(n) {{ if (n==0) return 0; return n+f(n-1); }}\nf({depth})",
                   depth * (depth + 1) // 2)
        self.check("define f(n) { auto a[]; a[0]=n; if (n==0) return 0; return f(n-1)+a[0]; }\n"
                   f"f({depth})", depth * (depth + 1) // 2)

    def test_variables(self):
        numbers = range(50_000 * self.size)
        self.check("".join(f"v{i}={i}\n" for i in numbers) + "+".join(f"v{i}" for i in numbers),
                   sum(numbers))

    def test_functions(self):
        count = 5_000 * self.size
        self.check("".join(f"define f{i}(x) {{ return f{i + 1}(x+1); }}\n" for i in range(count))
                   + f"define f{count}(x) {{ return x; }}\nf0(0)", count)

    def test_long_literal(self):
        digits = "1234567890" * 100_000 * self.size
        for literal in [digits, wrapped(digits), wrapped(digits, "\r\n")]:
            self.check(literal + "+1", digits[:-1] + "1")

    def test_long_string(self):
        for text in ["abcdefghij" * 100_000 * self.size, "abcdefghi\n" * 100_000 * self.size]:
            self.check(f'"{text}\n"', text)

    def test_a_cleared_element_gives_its_memory_back(self):
        program = "a[1]=1;for (i=2;i<=100000;i++) { a[i]=a[i-1]+a[i-2]; a[i-2]=0 }; length(a[i-1])"
        self.check(program, 20899, preexec_fn=dotbc.memory_cap(GIB // 8))

    def test_sparse_arrays(self):
        program = "".join(f"a{i}[16777215]={i}\n" for i in range(1000))
        program += "a9[16777215]+a9[16777214]"
        self.check(program, 9)
        self.check(program, 9, preexec_fn=dotbc.memory_cap(GIB // 8))

    def test_nesting_up_to_the_limit(self):
        depth = NESTING - 10
        for opening, closing, value in [("(", ")", 1), ("{", "}", 1), ("- ", "", 1), ("!", "", 1),
                                        ("1^", "", 1), ("a[", "]", 0), ("abs(", ")", 1),
                                        ("1+(", ")", depth + 1), ("if (1) ", "", 1)]:
            with self.subTest(opening=opening):
                self.check(opening * depth + "1" + closing * depth, value,
                           preexec_fn=dotbc.usual_stack())


class Refusals(unittest.TestCase):
    def check(self, statement, limit, **options):
        done = dotbc.run(f"41\n{statement}\n42\n", **options)
        self.assertRegex(done.stderr, f"error: .*{limit}")
        self.assertLess(len(done.stderr), 2000)
        self.assertEqual((done.returncode, done.stdout), (1, "41\n42\n"))

    def test_results_beyond_any_memory(self):
        for statement in ["2^(2^50)", "10^10^15", "2^(2^70)", "1.5^(10^18)", ".5^-(10^18)",
                          "1<<10^15", "1e999999999999999"]:
            with self.subTest(statement=statement):
                self.check(statement, "(too large|the limit is)")

    def test_results_beyond_a_cap(self):
        cap = dotbc.memory_cap(2 * GIB)
        for statement in ["2^(2^40)", "10^10^10", "scale=2^31-1; 1/3", "scale=2^31-1; sqrt(2)",
                          "1@(2^31-1)"]:
            with self.subTest(statement=statement):
                self.check(statement, "the limit is 2.0 GiB", preexec_fn=cap)

    def test_a_power_whose_products_would_not_fit(self):
        self.check("10^10^10", "the result is too large", preexec_fn=dotbc.memory_cap(8 * GIB))

    def test_endless_recursion(self):
        self.check("define f(n) { return f(n+1); }\nf(0)", "recursion is too deep: the limit")

    def test_index(self):
        for statement in ["a[10^12]", "a[10^12]=1", "a[10^30]++"]:
            self.check(statement, "16777215")

    def test_nesting(self):
        depth = 1_000_000
        for opening, closing in [("(", ")"), ("{", "}"), ("a[", "]"), ("f(", ")"), ("- ", ""),
                                 ("!", ""), ("1^", ""), ("x=", ""), ("if (1) ", ""), ("", "$")]:
            with self.subTest(opening=opening, closing=closing):
                self.check(opening * depth + "1" + closing * depth, f"the limit is {NESTING}",
                           preexec_fn=dotbc.usual_stack())

    def test_memory_that_runs_out(self):
        cap = dotbc.memory_cap(GIB // 8)
        for program in ["x=7^100000; for (i=0; 1; i++) a[i]=x+i", "for (i=0; 1; i++) a[i]=i",
                        "x=3; while (1) x*=x", "define f(x) { return f(x+1); }\nf(7^10000)",
                        "{" + "x=12;" * 2_000_000 + "}"]:
            with self.subTest(program=program[:50]):
                done = dotbc.run(f"41\n{program}\n", preexec_fn=cap)
                self.assertRegex(done.stderr, "error: .*memory")
                self.assertEqual((done.returncode, done.stdout), (1, "41\n"))

    def test_many_threads_do_not_use_up_a_capped_address_space(self):
        for threads, mebibytes, exponent in (8, 60, 10**7), (64, 400, 10**8):
            done = dotbc.run(f"length(7^{exponent})\n", f"--threads={threads}",
                             preexec_fn=dotbc.memory_cap(mebibytes << 20))
            self.assertEqual((done.stderr, done.stdout),
                             ("", f"{int(exponent * math.log10(7)) + 1}\n"))

    def test_small_stack(self):
        def shrink():
            resource.setrlimit(resource.RLIMIT_STACK, (2**19, 2**19))

        done = dotbc.run("abs(" * (NESTING - 10) + "1" + ")" * (NESTING - 10), preexec_fn=shrink)
        self.assertIn("ulimit -s", done.stderr)
        self.assertEqual(done.returncode, 1)
