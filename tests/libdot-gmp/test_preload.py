"""libdot-gmp.so under programs that know nothing of it, and the same code inside dotbc."""
import ctypes.util
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import dotbc

SOURCE = Path(os.environ["SRCDIR"])
BUILD = Path(os.environ["BUILDDIR"])
LIBRARY = BUILD / "libdot-gmp/.libs/libdot-gmp.so"
HOST_SOURCES = [SOURCE / "tests/libdot-gmp" / name for name in ("host.c", "operations.c")]
GP = ["gp", "-q", "-f", "-s", "100000000"]


def need_vector_engine():
    if re.search("engine: (scalar|neon)", dotbc.run("", "--version").stdout):
        raise unittest.SkipTest("this CPU cannot run the engine")


def threads_of(process):
    return len(os.listdir(f"/proc/{process.pid}/task"))


def converse(command, **settings):
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                            stderr=subprocess.STDOUT, env=dotbc.environment(**settings), bufsize=1)


class Inside(unittest.TestCase):
    def test_the_calculator_has_libdot_under_gmp(self):
        """GMP starts no thread, so one that appears during gcd is libdot's."""
        need_vector_engine()
        if "UNDER_GMP_TRUE='#'" in (BUILD / "config.log").read_text():
            self.skipTest("this linker cannot put libdot under GMP")
        counts = {}
        for engine in ("dot", "scalar"):
            with converse([dotbc.DOTBC, "--threads=2", f"--engine={engine}"]) as calculator:
                calculator.stdin.write("a = b = 1; for (i = 0; i < 2000; i++) "
                                       "{ a = a * 3^600 + 1; b = b * 7^339 }; 0\n")
                self.assertEqual(calculator.stdout.readline(), "0\n")
                before = threads_of(calculator)
                calculator.stdin.write("a % gcd(a, b)\n")
                self.assertEqual(calculator.stdout.readline(), "0\n")
                counts[engine] = threads_of(calculator) - before
        self.assertEqual(counts, {"dot": 1, "scalar": 0})


class Preloaded(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        need_vector_engine()
        if not LIBRARY.exists() or dotbc.has_address_sanitizer():
            raise unittest.SkipTest("this build has no libdot-gmp.so to preload")
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.host = cls.compile("host", *HOST_SOURCES, "-lgmp", "-lm")

    @classmethod
    def compile(cls, name, *arguments, text=None):
        output = cls.folder / name
        subprocess.run([*shlex.split(os.environ["CC"]), "-pthread", f"-I{SOURCE}",
                        f"-I{SOURCE}/libdot", *(["-xc", "-"] if text else []), *arguments,
                        "-o", output], input=text, text=True, check=True)
        return output

    def output(self, command, *arguments, program="", preload=LIBRARY, errors="", **settings):
        done = dotbc.run(program, *arguments, command=command, env={
            "LD_PRELOAD": str(preload), "DOT_ENGINE": "", "DOT_THREADS": "",
            "DOTBC_SEED": str(dotbc.SEED), **settings})
        self.assertEqual((done.returncode, done.stderr), (0, errors))
        return done.stdout

    def test_every_operation_agrees_with_plain_gmp(self):
        print(f"# DOTBC_SEED={dotbc.SEED}")
        *expected, who = self.output(self.host, "digests", preload="").splitlines()
        self.assertEqual(who, "gmp")
        self.assertGreater(len(expected), 200)
        self.assertEqual(self.output(self.host, "digests", DOT_THREADS="2").splitlines(),
                         [*expected, "libdot"])

    def test_it_survives_its_host(self):
        for scene in ("threads", "fork", "jump", "memory", "floats", "stacks"):
            for threads in ("1", "3"):
                with self.subTest(scene, threads=threads):
                    self.assertEqual(self.output(self.host, scene, DOT_THREADS=threads), "libdot\n")

    def test_threads(self):
        self.assertEqual(self.output(self.host, "count"), "1\nlibdot\n")
        self.assertEqual(self.output(self.host, "count", DOT_THREADS="2"), "2\nlibdot\n")
        for bad in ("0", "-2", "2x", "257"):
            complaint = f"libdot-gmp: DOT_THREADS: '{bad}' is not from 1 to 256; using 1\n"
            self.assertEqual(self.output(self.host, "count", DOT_THREADS=bad, errors=complaint),
                             "1\nlibdot\n")

    def test_engines(self):
        self.assertEqual(self.output(self.host, DOT_ENGINE="avx2"), "libdot\n")
        self.assertEqual(self.output(self.host, DOT_ENGINE="scalar"), "gmp\n")
        for name, why in (("steam", "unknown engine"), ("neon", "this CPU cannot run")):
            complaint = f"libdot-gmp: DOT_ENGINE: {why} '{name}'; using plain GMP\n"
            self.assertEqual(self.output(self.host, DOT_ENGINE=name, errors=complaint), "gmp\n")

    def test_an_unchecked_version_is_left_alone(self):
        future = self.compile("future.so", "-shared", "-fPIC",
                              text='const char *const __gmp_version = "6.3.1";')
        self.assertEqual(self.output(self.host, preload=f"{LIBRARY} {future}"), "gmp\n")

    def test_two_copies(self):
        copy = shutil.copy(LIBRARY, self.folder / "copy.so")
        self.assertEqual(self.output(self.host, "floats", preload=f"{LIBRARY} {copy}"), "libdot\n")

    def test_linked_before_gmp(self):
        flags = [f"-L{LIBRARY.parent}", f"-Wl,-rpath,{LIBRARY.parent}"]
        linked = self.compile("linked", *flags, "-Wl,--no-as-needed", "-ldot-gmp", "-lgmp",
                              f"-include{SOURCE}/tests/libdot-gmp/watch.h",
                              text="int main(void) { watch_gmp(); return !libdot_is_under_gmp(); }")
        self.output(linked, preload="")
        # The linker drops GMP from this one, and gives mpn_sqr an address in the program.
        bare = self.compile("bare", *flags, "-fno-pie", "-no-pie", "-Wl,--as-needed", "-ldot-gmp",
                            "-lgmp", text="""#include <gmp.h>
            int main(void) {
                void (*volatile square)(mp_ptr, mp_srcptr, mp_size_t) = mpn_sqr;
                mp_limb_t r[2], a = 7;
                square(r, &a, 1);
                return r[0] != 49;
            }""")
        self.output(bare, preload="")

    def test_a_host_without_gmp_does_not_get_it(self):
        maps = self.output("sh", "-c", 'while read -r line; do echo "$line"; done </proc/$$/maps')
        self.assertIn("libdot-gmp.so", maps)
        self.assertNotIn("libgmp", maps)

    def test_a_host_that_loads_gmp_late_and_closes_it(self):
        script = f"""if True:
            import ctypes, _ctypes, os
            for turn in range(2):
                gmp = ctypes.CDLL({ctypes.util.find_library("gmp")!r})
                n = (ctypes.c_uint64 * 2)()
                gmp["__gmpz_init"](n)
                gmp["__gmpz_ui_pow_ui"](n, ctypes.c_ulong(3), ctypes.c_ulong(10**6))
                assert gmp["__gmpz_fdiv_ui"](n, ctypes.c_ulong(10007)) == pow(3, 10**6, 10007)
                _ctypes.dlclose(gmp._handle)
            print(len(os.listdir("/proc/self/task")))"""
        self.assertEqual(self.output(sys.executable, program=script, DOT_THREADS="2"), "2\n")

    def assert_unchanged(self, command, program):
        expected = self.output(*command, program=program, preload="")
        self.assertGreater(len(expected), 100000)
        self.assertTrue(self.output(*command, program=program) == expected)

    def need_gp(self):
        if not shutil.which("gp"):
            self.skipTest("gp is not installed")

    def test_gp(self):
        self.need_gp()
        self.assert_unchanged(GP, "default(realprecision, 50000)\na = 3^200000; b = 7^50000;\n"
                              "print([Pi, log(3), a \\ b, sqrtint(a), lift(1 / Mod(a, b))])\n")

    def test_gp_goes_on_after_ctrl_c(self):
        self.need_gp()
        with converse([*GP, "-D", "breakloop=0"], LD_PRELOAD=str(LIBRARY), DOT_THREADS="2") as gp:
            for bits in (4000, 40000, 2000000) * 2:
                gp.stdin.write(f'a = 2^{bits} - 1;\nprint("go"); while (1, a * a)\n')
                self.assertIn("go\n", gp.stdout)
                time.sleep(0.03)
                gp.send_signal(signal.SIGINT)
                gp.stdin.write(f'print("\\n", a * a == 2^{2 * bits} - 2^{bits + 1} + 1)\n')
                self.assertEqual(next(line for line in gp.stdout if line in ("0\n", "1\n")), "1\n")

    def test_gmpy2(self):
        python = next((path for path in (sys.executable, "/usr/bin/python3") if shutil.which(path)
                       and dotbc.run("import gmpy2", command=path).returncode == 0), None)
        if python is None:
            self.skipTest("gmpy2 is not installed")
        self.assert_unchanged([python], "from gmpy2 import *\nget_context().precision = 200000\n"
                              "a, b = mpz(3)**200000, mpz(7)**50000\n"
                              "print(const_pi(), exp(sqrt(2)), a // b, invert(a, b), fac(30000))\n")
