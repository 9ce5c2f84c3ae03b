"""`dotbc powmod`, against Python's pow."""

import os
import select
import shlex
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

import dotbc

DOTBC = [*shlex.split(os.environ.get("TEST_WRAPPER", "")), dotbc.DOTBC]
PIPE = subprocess.PIPE


def powmod(data, *operands, options=(), **streams):
    data = data.encode() if isinstance(data, str) else data
    streams = {"stdout": PIPE, **streams}
    run = subprocess.run([*DOTBC, *options, "powmod", *operands], input=data, stderr=PIPE,
                         timeout=dotbc.PATIENCE, **streams)
    return run.returncode, (run.stdout or b"").decode(), run.stderr.decode()


def random_rows(count, sizes):
    rng = dotbc.generator()
    for _ in range(count):
        bits = rng.choice(sizes)
        modulus = rng.getrandbits(bits) | 1 << bits - 1 | (rng.random() < 0.9)
        base = rng.getrandbits(rng.choice([2, bits, bits, 2 * bits])) * rng.choice([1, 1, -1])
        yield base, rng.getrandbits(rng.choice([1, 17, 100, 100])), modulus


class Answers(unittest.TestCase):
    def check(self, rows, *options, spell=str):
        data = "".join(" ".join(map(spell, row)) + "\n" for row in rows)
        show = "0x{:X}\n" if "--base=16" in options else "{}\n"
        expected = "".join(show.format(pow(*row)) for row in rows)
        self.assertEqual(powmod(data, options=options), (0, expected, ""))

    def test_mixed_sizes_come_back_in_order(self):
        rows = list(random_rows(200, [1, 5, 64, 65, 256, 521, 1024, 1024, 2048, 4108, 4154]))
        for options in ["--threads=1"], ["--threads=3"], ["--engine=scalar"], ["--base=16"]:
            with self.subTest(options):
                self.check(rows, *options)

    def test_more_rows_than_a_window_holds(self):
        self.check(list(random_rows(10000, [3, 64, 200])))

    def test_very_long_moduli_in_hex(self):
        self.check(list(random_rows(6, [8192, 17000])), "--base=16", spell=hex)

    def test_edges(self):
        self.check([(b, e, m) for b in range(-3, 4) for e in range(4) for m in range(1, 6)])

    def test_a_line_of_a_million_digits(self):
        expected = (pow(10, 10**6, 1000003) - 1) ** 2 % 1000003
        self.assertEqual(powmod("9" * 10**6 + " 2 1000003"), (0, f"{expected}\n", ""))


class Layouts(unittest.TestCase):
    def test_saved_and_pasted_forms(self):
        for data in [
            "2 10 1000\n4 13 497",
            "2 10 1000\r\n4 13 497\r\n",
            "2 10 1000\r4 13 497\r",
            "\ufeff2\t10\t1000\n\ufeff  4   13\t 497  \n",
            "\ufeffbase,exponent,modulus\r\n2,10,1000\r\n,,\r\n4,13,497,\r\n",
            "b;e;m\n2;10;1000\n4; 13, 497\n",
            "a,b,m\n2 , 10 , 1000,,\n4,13,497,, # spare cells\n",
            "2.0,10.00,1000.000\n4.0000;13.0;497.0\n",
            "002,010,1000\n004,013,497\n",
            "\t2 10 1000\n4\t13 497\n",
            "2\t10\t1000\t\t\n4,\t\t13,\t\t497\n",
            "2;10 1000\n0x4,13 0x1F1\n",
            "2,10,1000;\n4,13,497;\n",
            "m e n\n2 10 1000\n4 13 497\n",
            "a b c\n+2 010 0x3e8\n0X4 0xD 0x1F1\n",
            '"Base value","Exponent (e)","Modulus #1"\n"2","10"," 1000 "\n"4",13,"497"\n',
            "Base value,Exponent,Modulus\n2,10,1000\n4,13,497\n",
            "основание степень модуль\n2 10 1000\n4 13 497\n",
            "#!/bin/sh\n\n# 100%n \"é\nx y z\n2 10 1000 # first\n \t\n4 13 497#2 2 2\n",
        ]:
            with self.subTest(data):
                self.assertEqual(powmod(data), (0, "24\n445\n", ""))

    def test_a_bad_line_names_its_cause_and_keeps_its_place(self):
        for line, cause in [
            ("2 -1 7", "exponent is negative"),
            ("2 1 0", "modulus must be 1 or more"),
            ("2 1 -7", "modulus must be 1 or more"),
            ("2 3", "found 2"),
            ("2,,7", "found 2"),
            ("3,2,,7", "modulus is an empty cell"),
            ("2,,10,1000", "exponent is an empty cell"),
            (",,2,10,1000", "base is an empty cell"),
            ("2; ;10;1000", "exponent is an empty cell"),
            ('"2","","10","1000"', "exponent is an empty cell"),
            ("1,000 2 7", "thousands separators"),
            ("1,000 7", "thousands separator"),
            ("2;1 024", "thousands separator"),
            ('"1,000",2,7', "thousands separator"),
            ("1_000 2 7", "thousands separator"),
            ("2,5;2;7", "decimal comma"),
            ("2.5 2 7", "has a point"),
            ("2. 2 7", "has a point"),
            ("0x2.0 2 7", "has a point"),
            ("12.000 2 7", "may group thousands"),
            ("-1.000 2 7", "may group thousands"),
            ("1.000.000 2 7", "has a point"),
            (",10,1000,24", "base is an empty cell"),
            (" ;10;1000;24", "base is an empty cell"),
            ('""\t10\t1000\t24', "base is an empty cell"),
            ('3 2 "" 7', "modulus is an empty cell"),
            *((row, "thousands separator or decimal comma")
              for row in ("2,5;10;", "2;10,5", "2,5\t10", "2,5 10", "1,234 7", "2;1 234", "2,1 234",
                          "1 234;7;", "-1 234; 7", "1,234,567;;", "1 234 567,,", "1,000.0 7")),
            *((row, "not a number")
              for row in ("NaN,NaN,NaN", "nan nan nan", "NULL;None;x", "N/A,N/A,N/A", "inf,NaN,NA",
                          "TBD,TBD,TBD")),
            ("2 1e5 7", "scientific notation"),
            ("2 3 1.2E+30", "scientific notation"),
            ("ff ab cd", "put 0x before"),
            ("2 10^9 7", "expression"),
            ("\u22122 3 7", "Unicode minus"),
            ("2\u00a03\u00a07", "no-break space"),
            ("\u201c2\u201d 3 7", "curly quotes"),
            ('"2 3 7', "unmatched quote"),
            ("2 3 1234\\", "BC_LINE_LENGTH"),
            ("2 3 7\0", "NUL byte"),
            ("b\0 e\0 m\0", "NUL byte"),
            ("#DIV/0!,3,7", "spreadsheet's error"),
            *((row, "spreadsheet's error")
              for row in ("#SPILL!,3,7", "#####,3,7", "#WERT!;3;7", "#NV;#NV;7", "#¡VALOR!\t3\t7",
                          "#ДЕЛ/0!;3;7", "2,#N/A,7")),
            ("\uff12 3 7", "full-width"),
            ("2 0x 7", "not a number"),
            ("- 3 7", "not a number"),
            ("x 3 7", "not a number"),
            ("base exponent 7", "not a number"),
            ("some title", "not a number"),
            ("%n%s 3 7", "'%n%s'"),
            ("\033[2J 3 7", "'\u241b[2J'"),
            ("é" * 999 + " 3 7", "é...'"),
        ]:
            for before in "", "2 10 1000\n":
                with self.subTest(line=line[:40], first=not before):
                    status, output, message = powmod(f"{before}{line}\n4 13 497\n")
                    self.assertEqual((status, output), (1, "24\n" * bool(before) + "error\n445\n"))
                    self.assertRegex(message, rf"\A<stdin>:{1 + bool(before)}: error: .*\n\Z")
                    self.assertIn(cause, message)

    def test_names_are_a_header_only_at_the_top(self):
        status, output, message = powmod("b e m\r\n\r\n2 10 1000\r\nx y z\r\n")
        self.assertEqual((status, output), (1, "24\nerror\n"))
        self.assertIn("<stdin>:4: error: a header must be the first row", message)

    def test_a_doubtful_row_keeps_its_answer_and_warns_once(self):
        for row, answer, cause in [
            ("3\t2\t\t7", 2, "extra tab"),
            ("3\t \t2\t7", 2, "extra tab"),
            ("\t3\t2\t7", 2, "extra tab"),
            ("2,010,7", 2, "thousands"),
            ("2,100, 7", 2, "thousands"),
            ("2 000 7", 1, "thousands"),
            ("5 65537,1000003", 730930, "decimal comma"),
            ("2\t1 234\t", 2, "thousands"),
        ]:
            with self.subTest(row):
                status, output, message = powmod(f"2 10 1000\n{row}\n{row}\n")
                self.assertEqual((status, output), (0, f"24\n{answer}\n{answer}\n"))
                self.assertRegex(message, rf"\A<stdin>:2: warning: .*{cause}.*\n\Z")

    def test_a_comment_that_names_another_order_warns(self):
        for comment in "# modulus,base,exponent", "#mod base exp":
            status, output, message = powmod(f"{comment}\n1000,2,10\n")
            self.assertEqual((status, output), (0, "0\n"))
            self.assertRegex(message, r"\A<stdin>:1: warning: .*remove the #\n\Z")
        for comment in "# base,exponent,modulus", "# the modulus is above base and exponent", "#":
            self.assertEqual(powmod(f"{comment}\n2,10,1000\n"), (0, "24\n", ""))

    def test_truth_values_are_no_header(self):
        self.assertEqual(powmod("TRUE,FALSE,TRUE\n2,10,1000\n")[:2], (1, "error\n24\n"))

    def test_thousands_under_a_wide_header_warn(self):
        status, output, message = powmod("base,exponent,modulus,result\n2,1,024,1000\n")
        self.assertEqual((status, output), (0, "2\n"))
        self.assertRegex(message, r"\A<stdin>:2: warning: .*thousands.*\n\Z")

    def test_an_answer_does_not_wait_for_a_slow_row(self):
        with tempfile.TemporaryFile("w+") as rows:
            rows.write(f"2 10 1000\n3 0x{'f' * 1000000} 0x{'e' * 999999}1\n")
            rows.seek(0)
            with subprocess.Popen([*DOTBC, "powmod"], stdin=rows,
                                  stdout=subprocess.PIPE) as child:
                try:
                    self.assertTrue(select.select([child.stdout], [], [], 60)[0])
                    self.assertEqual(child.stdout.readline(), b"24\n")
                finally:
                    child.kill()

    def test_a_header_picks_the_columns(self):
        for data in [
            "The modulus,The exponent,The base\n1000,10,2\n497,13,4\n",
            "MOD exp Base\n1000 10 2\n497,13,4\n",
            "id,base,exponent,modulus,result\n1,2,10,1000,\n,,,,\n# no\n,4,13,497\n",
            "id;rsaModulus;modulus bits;base^exp mod m;Modulus;publicExponent;base_value\n"
            "a,b;;10;;1000;10;2\n;;;;497;13.0;0x4;;\n",
            "note\tbase\t\texponent\tmodulus\na b\t2\t\t10\t1000\n\t4\tx\t13\t497 # hm\n",
            'note,base,exponent,modulus\r\n"a, ""b""\r\nc",2,10,1000\r\n5" nail,"4",13,497\r\n',
            "id  modulus base\t\texponent note\n1 1000 2 10 two words\n2 497 4 13 x\n",
            "#,base,exponent,modulus\n1,2,10,1000\n2,4,13,497\n",
            ",m,e,n\n,2,10,1000\n1,4,13,497\n",
            "\tbase\texponent\tmodulus\n0\t2\t10\t1000\n\t4\t13\t497\n",
            *(f"{title}\nexponent;base;modulus\n10;2;1000\n13;4;497\n"
              for title in ("\ufeffsep=;", "Jobs;;\n;;\n2024-01-31", "Modulus test data",
                            "Modular power jobs\nfrom our lab", 'The "big one',
                            "Each base exponent and modulus")),
        ]:
            with self.subTest(data):
                self.assertEqual(powmod(data), (0, "24\n445\n", ""))

    def test_a_row_must_fit_its_header(self):
        for row, cause in [
            ("1,,10,1000,24", "base is an empty cell"),
            ("1,2,10", "modulus is missing"),
            ("1,2,10,1,000,", "has 6 cells"),
            ("1,2,10,1000,24,5", "has 6 cells"),
            ('1,"2,5",10,1000,', "decimal comma"),
            ('1,2,10,1000,"open', "unmatched quote"),
            ("1,#N/A,10,1000,", "not a number"),
        ]:
            for between in ",", "\t":
                if between == "\t" and row.endswith(","):
                    continue
                data = f"id,base,exponent,modulus,result\n{row}\n2,4,13,497,\n"
                with self.subTest(row=row, between=between):
                    status, output, message = powmod(data.replace(",", between))
                    self.assertEqual((status, output), (1, "error\n445\n"))
                    self.assertRegex(message, rf"\A<stdin>:2: error: .*{cause}.*\n\Z")

    def test_lines_are_counted_inside_quotes(self):
        _, output, message = powmod('n,base,exp,mod\n"a\r\nb\nc",2,10,1000\nd,x,1,1\n')
        self.assertEqual(output, "24\nerror\n")
        self.assertIn("<stdin>:5: error", message)

    def test_a_late_header_is_an_error_but_is_believed(self):
        status, output, _ = powmod("2 10 1000\nmodulus base exponent\n497 4 13\n")
        self.assertEqual((status, output), (1, "24\nerror\n445\n"))

    def test_titles_without_a_header_keep_their_places(self):
        for count in 2, 300:
            status, output, message = powmod("title\n" * count + "2 10 1000\n")
            self.assertEqual((status, output), (1, "error\n" * count + "24\n"))
            self.assertEqual(message.count("\n"), count)

    def test_an_unclear_order_is_refused(self):
        for header in ("mod x y", "e,b,m", "M E B", "b;m;e", "e,b,modulus", "The modulus,x,y",
                       "base,base,exponent,modulus", "Our jobs\ne,b,m"):
            with self.subTest(header):
                status, output, message = powmod(f"{header}\n1000,10,2\n")
                self.assertEqual((status, output), (1, ""))
                self.assertIn("another order", message)

    def test_utf16_gets_one_message(self):
        for mark, encoding in (b"\xff\xfe", "utf-16-le"), (b"\xfe\xff", "utf-16-be"):
            status, output, message = powmod(mark + "2 3 7\n2 3 5\n".encode(encoding))
            self.assertEqual((status, output), (1, ""))
            self.assertRegex(message, r"\A.*UTF-16; save it as UTF-8.*\n\Z")


class Streams(unittest.TestCase):
    def start(self, **options):
        process = subprocess.Popen([*DOTBC, "powmod"], stdin=PIPE, stdout=PIPE, stderr=PIPE,
                                   bufsize=0, **options)
        watchdog = threading.Timer(dotbc.PATIENCE, process.kill)
        watchdog.start()
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(watchdog.cancel)
        return process

    def test_files_in_turn_and_unreadable_ones(self):
        with tempfile.TemporaryDirectory() as folder:
            good, missing = Path(folder, "good"), Path(folder, "no%nsuch")
            good.write_text("b e m\n2 10 1000")
            status, output, message = powmod("4 13 497", good, missing, "-", folder, good)
        self.assertEqual((status, output), (1, "24\n445\n24\n"))
        self.assertRegex(message, r"\A.*no%nsuch: No such file.*\n.*: Is a directory\n\Z")

    def test_empty_and_closed_input(self):
        self.assertEqual(powmod(""), (0, "", ""))
        self.assertEqual(powmod(None, preexec_fn=lambda: os.close(0)), (0, "", ""))

    def test_a_pause_gets_its_answers(self):
        process = self.start()
        for row in random_rows(4, [1024]):
            process.stdin.write("{} {} {}\n2 10 10".format(*row).encode())
            self.assertEqual(int(process.stdout.readline()), pow(*row))
            process.stdin.write(b"00\r")
            self.assertEqual(process.stdout.readline(), b"24\n")
            process.stdin.write(b"\n")
        process.stdin.close()
        self.assertEqual((process.stdout.read(), process.wait()), (b"", 0))

    def test_a_bad_first_row_is_answered_in_a_pause(self):
        process = self.start()
        process.stdin.write(b"2 3\n")
        self.assertEqual(process.stdout.readline(), b"error\n")

    def test_waiting_for_a_named_pipe_is_a_pause(self):
        with tempfile.TemporaryDirectory() as folder:
            first, second = Path(folder, "file"), Path(folder, "pipe")
            first.write_text("2 10 1000\n")
            os.mkfifo(second)
            with subprocess.Popen([*DOTBC, "powmod", first, second], stdout=PIPE) as process:
                answered = select.select([process.stdout], [], [], dotbc.PATIENCE)[0]
                second.write_text("2 3 7\n")
                self.assertEqual((bool(answered), process.stdout.read()), (True, b"24\n1\n"))

    def test_comments_that_resemble_error_values(self):
        comments = "#2,3,7\n##2,3,7\n#B,E,M\n#BASE,EXP,MOD\n#RSA 2048 3\n#RSA,2048\n#####\n#,3,7\n"
        self.assertEqual(powmod(comments + "2 3 5\n"), (0, "3\n", ""))

    def test_a_full_disk(self):
        if not os.path.exists("/dev/full"):
            self.skipTest("there is no /dev/full")
        with open("/dev/full", "wb") as full:
            status, _, message = powmod("2 3 7\n", stdout=full)
        self.assertEqual(status, 1)
        self.assertRegex(message, r"\A.*cannot write.*No space left.*\n\Z")

    def test_a_reader_that_leaves_ends_endless_input(self):
        process = self.start(restore_signals=False)  # Python ignores SIGPIPE
        process.stdout.close()
        with self.assertRaises(BrokenPipeError):
            while True:
                process.stdin.write(b"2 3 7\n" * 10000)
        self.assertEqual((process.wait(), process.stderr.read()), (1, b""))

    def test_a_reader_that_leaves_ends_the_wait_for_input(self):
        process = self.start(restore_signals=False)
        process.stdout.close()
        self.assertEqual((process.wait(), process.stderr.read()), (1, b""))
