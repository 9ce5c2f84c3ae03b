"""--each and -D, from the command line, in both modes."""
import csv
import io
import subprocess
import threading
import unittest
from fractions import Fraction

import dotbc

TOTAL = "--each", "t += $count * $unit_price", "-e", 'printf("%.2f\\n", t)'
FIRST = "--each", "t += $1", "-e", 'printf("%.2f\\n", t)'
ECHO = "--each", 'print "[", $1, "][", $2, "]\\n"'


class Tables(unittest.TestCase):
    mode = ()

    def run_on(self, table, *arguments, **options):
        done = dotbc.run(table.encode(), *self.mode, *arguments, **options)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def check(self, table, arguments, output):
        with self.subTest(table=table[:200], arguments=arguments):
            self.assertEqual(self.run_on(table, *arguments), (0, output, ""))

    def check_error(self, table, arguments, place, *causes):
        with self.subTest(table=table[:200], arguments=arguments):
            status, output, message = self.run_on(table, *arguments)
            self.assertEqual((status, output), (1, ""))
            self.assertEqual(message.count("error:"), 1)
            for part in f"<stdin>{place}: error: ", *causes:
                self.assertIn(part, message)

    def test_options_run_in_order(self):
        self.check("1\n2\n", ["-e", "t = 10; t", "--each", "t += $1; t", "-e", "t * 2"],
                   "10\n11\n13\n26\n")
        self.check("", ["-e", "n = 0", "--each", "n += $1", "-e", "n"], "0\n")
        self.check("a\n\nb,c\n", ["--separator=tab", "--each", "n += 1", "-e", "n"], "2\n")

    def test_saved_and_pasted_forms(self):
        for table in [
            'item,Count,Unit Price\n"desk, oak",3,1249.95\nlamp,12,39.99\n',
            "\ufeffcount;unit_price\r\n3;1249.95\r\n;\r\n\r\n12;39.99",
            "UNIT-PRICE ($)\tnote\tCount\r1,249.95\t\t3\r39.99\ta, b; c\t12\r",
            '"Count","UnitPrice"\n"3","1,249.95"\n"",""\n" 12 ", "39.99" \n',
            "  count   unit_price  note\n  3  1249.95 two words\n\t12\t39.99\n",
            "# count unit_price\n3 1249.95\n12 39.99\n",
            "count unit_price\ndesk: 3 1249.95\nlamp: 12 39.99\n",
            'note,count,"Unit\nPrice"\n"a\n""b"",",3,1249.95\n5" nail,12,39.99\n',
            "count,unit_price,note\n0x3,1.24995E+03\n+12,3_9.99,\n",
            "count;unit_price\n3;1249.95;;\n12;39.99;\n",
            "sep=|\nunit price|count\n1249.95|3\n39.99|12\n",
            *(f"{title}\ncount;Unit Price\n3;1249.95\n12;39.99\n"
              for title in ("sep=;", "Orders, 2024;\n;\n2024-01-31", 'The "big', '"Big orders',
                            "count of orders", "The count and unit_price")),
        ]:
            self.check(table, TOTAL, "4229.73\n")

    def test_a_title_may_have_the_only_name(self):
        for title in "Price list", "Price", "Price,":
            self.check(f"{title}\nitem,price\na,2\n", ["--each", "$price"], "2\n")
        self.check("Price list\nprice\n2\n", ["--each", "$price"], "2\n")

    def test_the_best_name_wins(self):
        self.check("A,a,a b,ab\n1,2,3,4\n", ["--each", "$a; $a_b; $ab; $1"], "2\n3\n4\n1\n")
        self.check_error("n,x,N,n\n1,2,3,4\n", ["--each", "$n"], ":1:7", "$1 or $4")

    def test_an_unknown_name_lists_those_seen(self):
        self.check_error("Our orders of late\nCount,Unit Price,2024\n1,2,3\n", ["--each", "$prise"],
                         ":2", "$prise", "$count, $unit_price, $_2024\n")
        self.check_error("PID RSS\n1 2\n", ["--each", "$pid + $vsz"], ":1", "$vsz", "$pid, $rss")
        self.check_error(",".join(f"column {i}" for i in range(999)), ["--each", "$x"], ":1",
                         "$column_40, ", ", ...\n")
        self.check_error("\n", ["--each", "$x"], "", "empty")

    def test_numbered_fields(self):
        for table, options, output in [
            ("4096\t./a b\n", [], "[4096][./a b]\n"),
            ("a;b,c\n", [], "[a][b,c]\n"),
            ("a b, c d\ne\n", [], "[a b][c d]\n[e][]\n"),
            (' a  "b, c" d\ne f,g\n', [], "[a][b, c]\n[e][f,g]\n"),
            ("\tb\n", [], "[][b]\n"),
            ('"a ""b""","c""" \n"big" desk,"\n"\n', [], '[a "b"][c"]\n["big" desk][\n]\n'),
            ("C:\\new\\\\table,1;quit\n", ["--separator=,"], "[C:\\new\\\\table][1;quit]\n"),
            ("a,b:c\n", ["--separator=:"], "[a,b][c]\n"),
            ("a,b\tc\n", ["--separator= "], "[a,b][c]\n"),
            ("a;b\tc\n", ["--separator=\\t"], "[a;b][c]\n"),
            ("sep=;\n\nx;y\na,b;c\n", ["--header"], "[a,b][c]\n"),
            ("Sizes\na b\n", ["--header"], "[a][b]\n"),
        ]:
            self.check(table, [*options, *ECHO], output)

    def test_a_field_is_decimal_whatever_ibase_is(self):
        self.check("10\n", ["-e", "ibase = 16", "--each", "$1"], "10\n")

    def test_printf_shows_any_field_as_typed(self):
        self.check("007,1\n1e3,2\nC:\\new,3\n", ["--each", 'printf("%-7s%d\\n", $1, $2)'],
                   "007    1\n1e3    2\nC:\\new 3\n")

    def test_text_can_be_compared(self):
        table = 'desk,1\nlamp,\n007,"1,5"\n"a""\\n",2\nx,x\n'
        for condition, rows in [('$1 == "desk"', "10000"), ('"" != $2', "10111"),
                                ('$1 == "007"', "00100"), ('$1 == "7"', "00000"),
                                ('$1 == "a\\q\\\\n"', "00010"),
                                ('$2 != "" && $1 != "x"', "10110")]:
            self.check(table, ["--each", f"print ({condition})"], rows)
            self.check(table, ["--each", f"if ({condition}) print 1 else print 0"], rows)
        self.check("a\na\nb\n", ["-e", 'was = ""', "--each", "$1 != was; was = $1"],
                   "1\n0\n1\n")
        self.check("", ["-e", 's = "a"; s == sprintf("%x", 10); s == "ab"; "" != s'], "1\n0\n1\n")
        for condition in "$1 == 0", "0 != $1", '$1 < "z"':
            self.check_error("\nN/A\n", ["--each", condition], ":2:1", "N/A")

    def test_kept_text_is_traced_to_its_line(self):
        status, output, message = self.run_on("1\nN/A\n2\n", "--each", "v[n++] = $1",
                                              "-e", "sum(v[])")
        self.assertEqual((status, output), (1, ""))
        self.assertIn("$1 was 'N/A' in line 2 of the table", message)

    def test_commas_and_points(self):
        for table, options in [
            ("x\n1,234.50\n1000\n", ["--header"]),
            ("1000\n1,234.50\n", []),
            ("1,234.50\n1,000\n", ["--decimal-point"]),
            ('"1,234.50",a\n"1,000",b\n', ["--decimal-point"]),
            ("1.234,50\n1.000\n", ["--decimal-comma"]),
            ("1234,5;a\n1000;b\n", ["--decimal-comma"]),
            ('"1234,5",a\n1000,b\n', ["--decimal-comma", "--separator=,"]),
        ]:
            self.check(table, [*options, *FIRST], "2234.50\n")
        for field in "1,234", "1249,95", "1.234,50":
            self.check_error(f"1;a\n{field};b\n", FIRST, ":2:1", field, "--decimal-point",
                             "--decimal-comma")
        self.check_error("1.5\n", ["--decimal-comma", *FIRST], ":1:1", "only groups thousands")
        self.check_error("1,5;\n", ["--decimal-point", *FIRST], ":1:1", "only groups thousands")
        self.check_error("a,b\n1,2\n", ["--decimal-comma", "--each", "$a"], ":1", "--separator=,")

    def test_a_number_that_may_have_been_split_warns_once(self):
        for table in "1,5\n2,5\n", "1,234.50\n2,000.00\n":
            status, output, message = self.run_on(table, *FIRST)
            self.assertEqual((status, output), (0, "3.00\n"))
            self.assertRegex(message, r"\A<stdin>:1:1: warning: .*--decimal-comma.*\n\Z")
        self.check("1,5\n2,5\n", ["--separator=,", *FIRST], "3.00\n")
        self.check("1,a\n2,5\n", FIRST, "3.00\n")
        self.check("1,5\n", ["--each", "$1 + $2"], "6\n")

    def test_a_row_of_totals_warns_unless_the_program_reads_its_label(self):
        table = "item,n\nTotal eclipse,1\nSubtotal,1\nTOTAL:,1\n"
        status, output, message = self.run_on(table, "--each", "t += $n", "-e", "t")
        self.assertEqual((status, output), (0, "3\n"))
        self.assertRegex(message, r"\A<stdin>:3:1: warning: the row 'Subtotal' counts.*\n\Z")
        self.check(table, ["--each", 'if ($1 == "Subtotal") break; t += $n', "-e", "t"], "1\n")
        self.check("total 8\na 1\n", ["--each", "$2"], "8\n1\n")

    def test_free_text_and_optional_notes_do_not_warn(self):
        for table in ["PID   RSS COMMAND\n  1    10 init\n 22 1234567890 sleep 5\n",
                      "a rss note\nb 0 x\nlong_name 10 x y\nlonger_name 1234567890\n",
                      "       rss note\nMem:    10 a\nSwap: 1234567890\n"]:
            self.check(table, ["--each", "t += $rss", "-e", "t"], "1234567900\n")

    def test_headings_that_start_with_a_digit(self):
        table = "region,2024,1K-blocks\na,6,7\n"
        self.check(table, ["--each", "$_2024 * $_1k_blocks"], "42\n")
        self.check_error("2024,1K-blocks,%\n", ["--each", "$size"], ":1", "$_1k_blocks, $3")
        for options in ["--each", "print $region, $2024"], ["--header", "--each", "print $2024"]:
            self.assertRegex(self.run_on(table, *options)[2], r"\A<stdin>:1:1: warn.*\$_2024\n\Z")
        for name in "$1k_blocks", "$2024_sales":
            self.assertIn("an underscore first", self.run_on(table, "--each", name)[2])

    def test_a_log_line_that_is_split_at_a_stray_mark(self):
        self.check_error("12 ./a,b.txt\n30 ./c.txt\n", FIRST, ":1:1", "commas", "=space")
        self.check_error("a 200 512 (X11; Linux)\n", ["--each", "t += $3"], ":1:23", "semicolons")
        self.check_error("unit price,count\n", FIRST, ":1:1", "--header")

    def test_a_quote_after_a_backslash_between_blanks(self):
        log = [r'a "GET /?q=\"b\" HTTP/1.1" 404 1', r'a "say \" x" 404 10', r'a "x\\" 404 100 "y"',
               r'a "C:\" 404 1000', r'a "C:\" 404 10000 "D:"']
        self.check("\n".join(log), ["--each", "t += $4", "-e", "t"], "11111\n")
        self.check(log[0], ["--each", "$2"], 'GET /?q=\\"b\\" HTTP/1.1\n')

    def test_a_heading_with_other_letters(self):
        self.check("Gr\u00f6\u00dfe\n7\n", ["--each", "$gr_e"], "7\n")
        self.assertIn("as in $gr_e", self.run_on("", "--each", "$gr\u00f6\u00dfe")[2])

    def test_a_file_as_an_operand(self):
        status, _, message = self.run_on("", *FIRST, __file__)
        self.assertEqual(status, 1)
        self.assertIn("--each reads standard input; write < ", message)

    def test_a_doubtful_layout_warns_once(self):
        for table, options, field, total, cause in [
            ("a 1,000.5\nb 2,100.5\n", [], "$2", "101", "'1,000.5' was split at its comma"),
            ("rent 12,50\ncar 3,75\n", [], "$2", "125", "'12,50' was split at its comma"),
            ("1 234,50\n5 678,10\n", ["--decimal-comma"], "$1", "6", "split at its space"),
            ("Item Name  Qty  Price\ndesk       3    100\nlamp       2    50\n", [], "$qty", "150",
             "3 words but the header has 4"),
            ("day ms kb\nJan 5 40 7\nJan 6 50 8\n", [], "$ms", "11", ":2:1: .*4 words"),
            ("name qty price\npear 4 6\nred apple 3 5\nbig fig 1 1\n", [], "$price", "10",
             ":3:1: .*4 words"),
            ("name  qty  price\npear    4      6\nfig            5\n", [], "$qty", "9",
             ":3:1: .*2 words"),
            ("qty  price\n  4      6\n         5\n", [], "$qty", "9", ":3:1: .*1 word "),
            ("item,price,\na,1,note\nb,1,234.50\nc,1,000\n", [], "$price", "3", ":3:1: .*heading"),
            ("  10 a.txt\n   5 b.txt\n  15 total\n", [], "$1", "30", r'if \(\$2 == "total"\)'),
            ("n,day,item\n10,1,a\n10,,Total\n", [], "$n", "20", r'if \(\$3 == "Total"\)'),
            ("id,item,price\n1,a,1\n,Total,1\n", [], "$price", "2", r'if \(\$2 == "Total"\)'),
        ]:
            with self.subTest(table=table):
                status, output, message = self.run_on(table, *options, "--each", f"t += {field}",
                                                      "-e", 'printf("%d", t)')
                self.assertEqual((status, output), (0, total))
                self.assertRegex(message, rf"\A(?=.*warning: ).*{cause}.*\n\Z")

    def test_blanks_separate_what_programs_print(self):
        for table, options, field, total in [
            ("rent 1,234.50\ncar 2,100.50\n", ["--decimal-point"], "$2", "3335"),
            ("1,234 EUR\n2,000 EUR\n", ["--decimal-point"], "$1", "3234"),
            ('"x" "y"\n"1" 10 20\n"2" 30 40\n', [], "$x", "40"),
            ("    x   y\n0  10  20\n1  30  40\n", [], "$x", "40"),
            ("Disk  Used Mounted on\nsda   1234 /\n", [], "$used", "1234"),
            ("  PID  RSS COMMAND\n    1   40 sleep 100\n", [], "$rss", "40"),
            ("  PID  RSS COMMAND\n1       40 sleep 100\n", [], "$rss", "40"),
        ]:
            self.check(table, [*options, "--each", f"t += {field}", "-e", 'printf("%d", t)'], total)

    def test_a_long_program_sees_all_its_fields(self):
        self.check("1 20\n2 30\n", ["--each", "$1" + "+1" * 5000 + "+$2"], "5021\n5032\n")

    def test_formatting_keeps_a_field_as_it_was_typed(self):
        self.check("1,234;C:\\new\n", ["--each", 's = sprintf("%s %s", $1, $2); s; length(s)'],
                   "1,234 C:\\new\n12\n")
        self.check_error("1,234;x\n", ["--each", 'printf("%d", $1)'], ":1:1", "--decimal-point")
        self.check_error("1,234;x\n", ["--each", "is_number($1)"], ":1:1", "--decimal-point")

    def test_a_stored_field_is_traced_to_its_row(self):
        for cell, cause in ("", "$2 was empty in line 2"), ("n/a", "$2 was 'n/a' in line 2"):
            status, output, message = self.run_on(f"1,2\n3,{cell}\n", "--each", "v[n++] = $2",
                                                  "-e", "sum(v[])")
            self.assertEqual((status, output), (1, ""))
            self.assertIn(cause, message)

    def test_a_fault_in_the_program_points_into_it(self):
        for program, start in (("if ($1) { 5", "<each>:1:9: error: this brace is never closed"),
                               ("};define f(){", "<each>:1:1: error: this '}' closes nothing"),
                               ("$1}\n{$1", "<each>:1:3: error: this '}' closes nothing"),
                               ("if ($1) quit", "<each>:1:9: error: 'quit' would act before")):
            with self.subTest(program=program):
                status, output, message = self.run_on("1\n", "--each", program, "-e", "7")
                self.assertEqual((status, output), (1, ""))
                self.assertEqual(message[:len(start)], start)

    def test_a_bad_row_ends_the_run_without_a_total(self):
        for row, place, cause in [
            ("é,N/A,1", ":3:3", "$count is 'N/A', which is not a number"),
            ("a, 1, $5", ":3:7", "currency"),
            ("a,1,\u22125", ":3:5", "ASCII -"),
            ("a,1,1 234.50", ":3:5", "between its digits"),
            ("a,,1", ":3:3", "$count is empty"),
            ("a,1", ":3:4", "$unit_price is missing"),
            ("a,1,1,249.95", ":3:7", "extra fields"),
            ("a,1,234,", ":3:9", "extra fields"),
            ('"a\r\nb",1,x', ":4:6", "'x'"),
            ('a,"1,2', ":3:3", "unmatched quote"),
            ('"a,1,2\n"b",1,2', ":3:1", "unmatched quote"),
            ("a,1,1e-99999999999", ":3:5", "places"),
            ("a,1,\033[2J", ":3:5", "\u241b[2J"),
            ("item,count,unit_price", ":3:6", "'count'"),
        ]:
            self.check_error(f"item,count,unit_price\na,1,1\n{row}\nb,1,1\n", TOTAL, place, cause)
        self.check_error("price\n1\n", FIRST, ":1:1", "--header")
        self.check_error("1\n2\n".encode("utf-16").decode("latin-1")[2:], FIRST, ":1:1", "UTF-16")

    def test_any_use_of_text_as_a_number_is_an_error(self):
        for program in ("t += $1", "$1 > 0", "-$1", "sqrt($1)", "v[$1] = 1", "x = $1; t += x",
                        'printf("%d", $1)', "if ($1) t = 1", "max(1, $1)", "2 ^ $1"):
            with self.subTest(program):
                status, output, message = self.run_on("\n\nN/A\n", "--each", program, "-e", "7")
                self.assertEqual((status, output), (1, ""))
                self.assertIn("<stdin>:3", message)

    def test_utf16_is_named(self):
        done = dotbc.run("1\n".encode("utf-16"), *self.mode, *FIRST)
        self.assertEqual((done.returncode, done.stdout), (1, b""))
        self.assertIn(b"UTF-16", done.stderr)

    def test_random_tables_from_a_csv_writer(self):
        rng = dotbc.generator()
        for _ in range(20 * dotbc.EFFORT):
            table, total, notes = io.StringIO(), 0, ""
            writer = csv.writer(table, delimiter=rng.choice(",;\t"),
                                quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
            writer.writerow(["Note", "Amount"])
            for _ in range(rng.choice([1, 10, 5000])):
                note = "<" + "".join(rng.choices('a,;\t "\n\ré', k=rng.randint(0, 20))) + ">"
                note = rng.choice([note, f'"{note}"'])
                amount = f"{rng.randint(-10**rng.randint(1, 40), 10**9)}.{rng.randrange(100):02}"
                writer.writerow([note, amount])
                total, notes = total + Fraction(amount), notes + note
            self.check(table.getvalue(), ["--each", 'printf("%s", $note); t += $amount', "-e",
                                          'printf("%d", 100 * t)'], f"{notes}{100 * total}")

    def test_memory_is_bounded(self):
        cap = dotbc.memory_cap(64 << 20)
        rows = f"2,{'x' * 997}\n" * 80_000
        self.assertEqual(self.run_on(rows, *FIRST, preexec_fn=cap), (0, "160000.00\n", ""))
        status, output, message = self.run_on(f'1,"\n{rows}', *FIRST, preexec_fn=cap)
        self.assertEqual((status, output), (1, ""))
        self.assertIn("<stdin>:1:3: error: a cell starts with an unmatched quote", message)

    def test_each_row_is_answered_as_it_comes(self):
        with subprocess.Popen([dotbc.DOTBC, *self.mode, "--each", "$n * 2"], bufsize=0,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              env=dotbc.environment()) as process:
            watchdog = threading.Timer(dotbc.PATIENCE, process.kill)
            watchdog.start()
            self.addCleanup(watchdog.cancel)
            for sent, answer in (b"n\n1\n", b"2\n"), (b"21\r", b"42\n"):
                process.stdin.write(sent)
                self.assertEqual(process.stdout.readline(), answer)

    def test_shell_values_are_data(self):
        self.check("", ["-D", "x=-3", "--set", "rate= 2.5E-01 ", "-D", "m=0xff", "-D", "n=1_000",
                        "-e", 'ibase = 2; printf("%d %g %d %d", -x, rate, m, n)'],
                   "3 0.25 255 1000")
        for value, cause in [("N/A", "N/A"), ("", "empty"), (" ", "empty"), ("1;2", "1;2"),
                             ("1,234.50", "1,234.50"), ("1+1", "1+1"), ("FF", "FF")]:
            with self.subTest(value):
                status, output, message = self.run_on("", "-e", "7", "-D", f"x={value}")
                self.assertEqual((status, output), (1, ""))
                self.assertIn(cause, message)


class ExactTables(Tables):
    mode = ("-x",)

    def test_quotients_are_exact(self):
        self.check("1\n2\n4\n", ["--each", "t += 1/$1", "-e", "t; fraction(t/3)"], "1.75\n7/12\n")

    def test_decimals_mix_with_every_other_kind_of_number(self):
        """Each statement, with what it does to the variables, in Python."""
        steps = [
            ("t += $1 * $2", lambda t, u, a, b: (t + a * b, u)),
            ("t -= $1; u = $2", lambda t, u, a, b: (t - a, b)),
            ("u = t; t = $1 - u", lambda t, u, a, b: (a - t, t)),
            ("u = $1 * $1 * $2 * $2", lambda t, u, a, b: (t, a * a * b * b)),
            ("if ($1 > u) u = $1", lambda t, u, a, b: (t, max(u, a))),
            ("if ($1 == $2 || !$2) t += 1", lambda t, u, a, b: (t + (a == b or b == 0), u)),
            ("t += $1 / 3", lambda t, u, a, b: (t + a / 3, u)),
            ("t = $1 + f($2, u)", lambda t, u, a, b: (a + b * u + b, u)),
            ("v[1] = $1; u = -v[1]; t += $2^2", lambda t, u, a, b: (t + b * b, -a)),
            ("t = sum(t, $2); u = $1 // 1", lambda t, u, a, b: (t + b, a // 1)),
        ]
        rng = dotbc.generator()
        for _ in range(60 * dotbc.EFFORT):
            chosen, digits = rng.choices(steps, k=rng.randint(1, 3)), rng.choice([1, 4, 19, 38])
            rows = [[f"{rng.randint(-10**digits, 10**digits)}e-{rng.randint(0, digits + 1)}"
                     for _ in range(2)] for _ in range(20)]
            t = u = Fraction(0)
            for row in rows:
                for _, step in chosen:
                    t, u = step(t, u, *map(Fraction, row))
            self.check("".join(f"{a} {b}\n" for a, b in rows),
                       ["-e", "define f(x, y) { auto t; t = x * y; return t + x }; t = u = 0",
                        "--each", "; ".join(text for text, _ in chosen),
                        "-e", "fraction(t); fraction(u)"], f"{t}\n{u}\n")

    def test_a_field_acts_as_the_same_number_from_the_shell_does(self):
        uses = ["x", "print x, y", "x + y", "x * y * x", "x - x", "x / y", "x % y", "x // y", "x^2",
                "2^x", "-x", "!x", "x < y", "x == y", "x && y", "x ? y : 0", "g(x + 1)", "++x",
                "v[0] = x; v[1] = y * y; sum(v[])", "sqrt(y * y)", "floor(x)", "is_number(x)",
                'printf("%.3f", x)', "last = x; last", "x * 1.0825", "x * pi", "(x * 100) & 6",
                "v[x * 0]", "(x * 100)^3 % 7", "fraction(x); digits = 30 + x - x; 1/3"]
        define = "-e", "define g(z) { z *= z; return z }"
        for x, y in ("1.50", "-0.25"), ("2.00", "2"), ("0.0", "1e-38"), ("-7", "3.3"):
            given = *define, "-D", f"a={x}", "-D", f"b={y}"
            for options, statements in ((), uses), (("--test",), ["x"]), (("--test",), ["x > y"]):
                program = "\n".join(f"x = $1; y = $2; {use}" for use in statements)
                with self.subTest(x=x, y=y, options=options):
                    expected = self.run_on("", *given, *options, "-e",
                                           program.replace("$1", "a").replace("$2", "b"))
                    self.assertEqual(expected[2], "")
                    self.assertEqual(self.run_on(f"{x} {y}", *given, *options, "--each", program),
                                     expected)
