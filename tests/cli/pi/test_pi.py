"""The command `dotbc pi`."""
import hashlib
import os
import pty
import re
import resource
import signal
import stat
import subprocess
import tempfile
import unittest
from pathlib import Path

from dotbc import DOTBC

FIFTY = b"3.14159265358979323846264338327950288419716939937510\n"
LONG_RUN = "30000000"


def pi(*operands, options=(), **how):
    how.setdefault("stdout", subprocess.PIPE)
    return subprocess.run([DOTBC, *map(str, options), "pi", *map(str, operands)], timeout=600,
                          stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, **how)


def checksums(most):
    lines = Path(__file__).with_name("pi-checks.txt").read_text().splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return [(int(count), digest) for count, _, digest in rows if int(count) <= most]


class Case(unittest.TestCase):
    def assert_prints(self, done, expected):
        self.assertEqual((done.returncode, done.stderr, done.stdout), (0, b"", expected))

    def assert_fails(self, done, cause):
        self.assertEqual(done.returncode, 1)
        self.assertFalse(done.stdout)
        self.assertRegex(done.stderr.decode(), f"^dotbc: error: .*{cause}")


class Digits(Case):
    def test_no_places(self):
        self.assert_prints(pi(0), b"3.\n")

    def test_checksums(self):
        most = 1000000 * int(os.environ.get("DOTBC_EFFORT", "1"))
        for count, digest in checksums(most):
            with self.subTest(count=count):
                done = pi(count, options=["--verify"])
                self.assertEqual((done.returncode, done.stderr), (0, b""))
                self.assertEqual(hashlib.sha256(done.stdout).hexdigest(), digest)

    def test_six_nines_at_either_end_of_the_guard_digits(self):
        digits = pi(1000).stdout
        for count in *range(719, 729), *range(759, 769):
            with self.subTest(count=count):
                self.assert_prints(pi(count, options=["--verify"]), digits[:2 + count] + b"\n")

    def test_threads_and_engines_agree(self):
        count, digest = checksums(100000)[-1]
        for option in "--threads=1", "--threads=5", "--engine=scalar":
            with self.subTest(option=option):
                done = pi(count, options=[option])
                self.assertEqual(hashlib.sha256(done.stdout).hexdigest(), digest)

    def test_hexadecimal(self):
        self.assert_prints(pi(24, options=["--base=16", "--verify"]),
                           b"3.243F6A8885A308D313198A2E\n")

    def test_bad_counts(self):
        for count in "", "ten", "1.5", "1.000", "1,000", "1e-1", "1_", "3x":
            with self.subTest(count=count):
                self.assert_fails(pi(count), "whole number")
        self.assert_fails(pi(), "needs the number of digits")
        self.assert_fails(pi(5, 6), "'6' follows")

    def test_a_count_is_read_as_data(self):
        for count in "1e3", "1_000", "1E+3", "0.1e4", "0x3e8":
            with self.subTest(count=count):
                self.assertEqual(pi(count).stdout, pi(1000).stdout)

    def test_too_many_digits(self):
        self.assert_fails(pi("1e999999999"), "needs over 1000 EiB")
        self.assert_fails(pi(10**15), r"needs [\d.]+ PiB of memory")
        self.assert_fails(pi(10**40), "needs over 1000 EiB")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_device(self):
        with open("/dev/full", "wb") as full:
            self.assert_fails(pi(50, stdout=full), "No space")


class InFolder(Case):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.file = self.folder / "digits"

    def assert_holds(self, expected):
        self.assertEqual({path.name: path.read_bytes() for path in self.folder.iterdir()}, expected)


class Files(InFolder):
    def test_a_new_file_follows_the_umask(self):
        self.assert_prints(pi(50, options=["-o", "digits"], cwd=self.folder, umask=0o027), b"")
        self.assert_holds({"digits": FIFTY})
        self.assertEqual(stat.S_IMODE(self.file.stat().st_mode), 0o640)

    def test_an_old_file_keeps_its_mode(self):
        self.file.write_bytes(b"old" * 100)
        self.file.chmod(0o604)
        self.assert_prints(pi(50, options=["-o", self.file]), b"")
        self.assert_holds({"digits": FIFTY})
        self.assertEqual(stat.S_IMODE(self.file.stat().st_mode), 0o604)

    def test_a_link_is_followed_even_if_it_dangles(self):
        link = self.folder / "link"
        link.symlink_to("digits")
        for count, text in (1, b"3.1\n"), (50, FIFTY):
            self.assert_prints(pi(count, options=["-o", link]), b"")
            self.assertTrue(link.is_symlink())
            self.assert_holds({"digits": text, "link": text})

    def test_standard_output_by_name(self):
        self.assert_prints(pi(50, options=["-o", "/dev/stdout"]), FIFTY)
        self.file.write_bytes(b"old\n")
        with self.file.open("ab") as log:
            self.assertEqual(pi(50, options=["-o", "/dev/stdout"], stdout=log).returncode, 0)
        self.assert_holds({"digits": b"old\n" + FIFTY})

    def test_a_descriptor_by_name_is_appended_to(self):
        self.file.write_bytes(b"old\n")
        with self.file.open("ab") as log:
            done = pi(50, options=["-o", f"/dev/fd/{log.fileno()}"], pass_fds=[log.fileno()])
        self.assert_prints(done, b"")
        self.assert_holds({"digits": b"old\n" + FIFTY})

    def test_an_old_file_keeps_its_owner(self):
        self.file.write_bytes(b"old")
        try:
            os.chown(self.file, 1, 2)
        except OSError as refusal:
            self.skipTest(f"cannot give a file away: {refusal}")
        self.assert_prints(pi(50, options=["-o", self.file]), b"")
        self.assertEqual((self.file.stat().st_uid, self.file.stat().st_gid), (1, 2))

    def test_a_named_pipe_is_not_replaced(self):
        os.mkfifo(self.file)
        reader = os.open(self.file, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.assert_prints(pi(50, options=["-o", self.file]), b"")
        self.assertEqual(os.read(reader, 100), FIFTY)

    def test_a_bad_path_fails_before_the_work(self):
        def allow_little_time():
            resource.setrlimit(resource.RLIMIT_CPU, (1, 1))

        for path in self.folder / "missing" / "digits", self.folder, "", self.folder / ("x" * 999):
            with self.subTest(path=path):
                done = pi(LONG_RUN, options=["-o", path], preexec_fn=allow_little_time)
                self.assert_fails(done, "cannot write")
        self.assert_holds({})

    def test_a_failed_write_leaves_the_old_file(self):
        def allow_short_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.file.write_bytes(b"old")
        done = pi(50000, options=["-o", self.file], preexec_fn=allow_short_files)
        self.assert_fails(done, "cannot write .*too large")
        self.assert_holds({"digits": b"old"})


class Terminal(InFolder):
    def test_a_long_run_shows_a_bar_and_a_signal_leaves_the_old_file(self):
        self.file.write_bytes(b"old")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        command = [DOTBC, "--engine=scalar", "--threads=1", "-o", self.file, "pi", LONG_RUN]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=terminal) as process:
            os.close(terminal)
            shown = b""
            while b"left" not in shown:
                shown += os.read(screen, 100) or self.fail("the bar never came")
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertTrue(re.match(rb"\r[a-z]+ +\[#* *\] +\d+% +\d+:\d\d left", shown), shown)
        self.assert_holds({"digits": b"old"})
