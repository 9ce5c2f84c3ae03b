"""Memory follows the values that are held, and sharing them never shows."""
import select
import subprocess
import unittest

import dotbc

DEEP = "define f({}) {{ {}; if (n==0) return 0; {} }}\nf({})>=0"


class Memory(unittest.TestCase):
    def check(self, program):
        done = dotbc.run(f"b=3^200000; m=10^60\n{program}\n",
                         preexec_fn=dotbc.memory_cap(100 << 20))
        self.assertEqual((done.stderr, done.stdout), ("", "1\n"))

    def test_short_elements(self):
        for step in ["a[i]%=m", "a[i]-=b-m", "a[i]=m+i", "a[i]=10^30", "a[i]=\"text\"",
                     "a[i]=mod(a[i],m)", "a[i]=b"]:
            with self.subTest(step=step):
                self.check(f"for (i=0; i<5000; i++) {{ a[i]=b+i; {step} }}; 1")

    def test_short_locals(self):
        for step in ["y=(b+n)%m", "y=b+n; y=m+n", "y=b+n; y=10^30", "y=b+n; y=1", "y=b"]:
            with self.subTest(step=step):
                self.check(DEEP.format("n", f"auto y; {step}", "return y+f(n-1)", 5000))

    def test_short_temporaries(self):
        self.check(DEEP.format("n", "auto y", "return (b+n)%m + f(n-1)", 5000))

    def test_long_locals_on_the_way_back(self):
        self.check(DEEP.format("n", "auto y; y=m", "y=f(n-1)+b; return y%m", 5000))

    def test_arguments_are_shared(self):
        self.check(DEEP.format("x,n", "auto y", "return f(x,n-1)", "b,30000"))
        self.check(DEEP.format("x,n", "auto y", "return f(x,n-1)", f'"{"s" * 50000}",30000'))
        self.check("for (i=0; i<10000; i++) a[i]=m+i\n"
                   + DEEP.format("a[],n", "auto y", "return a[n]+f(a[],n-1)", "a[],9000"))


class Sharing(unittest.TestCase):
    def check(self, program, expected):
        done = dotbc.run(f"b=7^3000; same=7^3000\n{program}\n")
        self.assertEqual((done.stderr, done.stdout.split()), ("", expected.split()))

    def test_writing_one_holder_leaves_the_other(self):
        for change in ["+=1", "-=b", "*=3", "*=b", "/=5", "%=10^900", "^=2", "=-x", "=x$", "<<=2",
                       ">>=2", "@=3", "=sqrt(x)", "=x+x", "=abs(-x)+1", "=bshr(x,3)"]:
            with self.subTest(change=change):
                self.check(f"x=b; y=x; x{change}; y==same; b==same; y=x; x=7^3000; x{change}; x==y",
                           "1 1 1")

    def test_the_first_holder_may_change(self):
        self.check("a[0]=b; x=b; b+=1; a[0]==same; x==same; b-same", "1 1 1")

    def test_strings(self):
        self.check(f's="{"s" * 999}"; t=s; a[0]=t; s=b; t="short"; length(a[0]); s==b', "999 1")

    def test_arrays(self):
        self.check("define f(c[]) { c[0]=2; c[9]=b; return g(c[])+c[0] }\n"
                   "define g(d[]) { a[0]=50; d[0]+=1; return d[0] }\n"
                   "define h(c[]) { a[0]=60; return c[0] }\n"
                   "a[0]=1; f(a[]); a[0]; length(a[]); h(a[]); a[0]", "5 50 1 50 60")


class Delivery(unittest.TestCase):
    def test_output_does_not_wait_for_a_long_step(self):
        for step in ["x=pi(10^8)", "x=fib(10^9)", "x=7^(10^9)", "x=1<<10^9", "x=1e999999999",
                     "x=e(10^8)", "scale=10^8; x=sqrt(2)", "x=nextprime(2^99999)", "while (1) {}"]:
            with self.subTest(step=step), subprocess.Popen(
                    [dotbc.DOTBC, "-l", "--threads=1", "-e", f"42; {step}; while (1) {{}}"],
                    stdout=subprocess.PIPE, env=dotbc.environment()) as process:
                ready = select.select([process.stdout], [], [], dotbc.PATIENCE)[0]
                process.kill()
                self.assertEqual(process.stdout.read() if ready else b"", b"42\n")
