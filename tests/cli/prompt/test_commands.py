"""`show`, `load` and `time`."""
import re
import time

from dotbc import run
from terminal import MORE, TerminalTest, pasted

TIME = r"time: \d+\.\d+ s\n"


class Show(TerminalTest):
    def test_at_first_there_is_nothing(self):
        for options in [], ["-l"], ["-x"]:
            t = self.prompt(*options)
            t.ask("pi; e; 2")
            self.assertEqual(t.ask("show"), "You have no variables or functions yet.\n")

    def test_the_list_has_only_the_user_s_own(self):
        t = self.prompt("-D", "rate=0.25")
        t.ask('zed = -1.50; n++; name = "Al"; v[2] = 7; misspelt; sqrt(4)')
        t.ask("define void say(x, w[]) { auto y; y = x }")
        t.ask("define area(r) { return r * r }; area(2); 99")
        self.assertEqual(t.ask("show").splitlines(),
                         ["n = 1", 'name = "Al"', "rate = .25", "v[] has 3 elements", "zed = -1.50",
                          "define area(r)", "define void say(x, w[])"])
        self.assertEqual(t.ask("last"), "99\n")

    def test_exact_values(self):
        t = self.prompt("-x")
        t.ask("digits = 5; a = 1/3; b = sqrt(2)")
        self.assertEqual(t.ask("show") + t.ask("show digits"),
                         "a = 0.33333\nb = 1.4142\ndigits = 5\n")

    def test_a_definition_is_printed_as_typed(self):
        t = self.prompt()
        t.ask("define f(x) { return 0 }")
        lines = ["define f(x) {", '    /* twice } */ print "}"', "    return 2*x"]
        for line in lines:
            t.ask(line, then=MORE)
        t.ask("}; 5")
        t.ask("define f(x) { ) }")
        t.ask("y = 1")
        for request in "show f", "show f(x)", "show(f)":
            self.assertEqual(t.ask(request).splitlines(), [*lines, "}"])

    def test_one_name(self):
        t = self.prompt()
        t.ask("scale = 3; v = 1; v[1] = 2; define v() { return 3 }")
        self.assertEqual(t.ask("show v"), "v = 1\nv[0] = 0\nv[1] = 2\ndefine v() { return 3 }\n")
        self.assertEqual(t.ask("show scale"), "scale = 3\n")
        self.assertIn("no variable or function 'w'", t.ask("show w"))

    def test_long_values_and_arrays_fit_the_screen(self):
        t = self.prompt()
        t.ask("x = 10^5000 + 7; v[999] = 1")
        line = t.ask("show x")
        self.assertRegex(line, r"^x = 10+ \.\.\. 0+7 \(5001 digits\)\n$")
        self.assertLessEqual(len(line), 80)
        *elements, rest = t.ask("show v[]").splitlines()
        self.assertLess(len(elements), 23)
        self.assertEqual(rest, f"and {1000 - len(elements)} more")


class Load(TerminalTest):
    def test_a_file_runs_and_its_definitions_stay(self):
        path = self.file("my rates.bc", "n += 1; n\ndefine tax(x) {\n  return x * 2\n}")
        t = self.prompt()
        for count, name in enumerate([" " + path, f' "{path}"', f" '{path}' ", f'("{path}")',
                                      " ~/my rates.bc"], 1):
            self.assertEqual(t.ask("load" + name), f"{count}\n")
        self.assertEqual(t.ask("tax(21)"), "42\n")
        self.assertEqual(t.ask("show tax"), "define tax(x) {\n  return x * 2\n}\n")

    def test_errors_name_the_file_even_later(self):
        t = self.prompt()
        self.assertRegex(t.ask("load " + self.file("a.bc", "1 +* 2\ndefine f() { 1/0 }\n7\n")),
                         r"(?s)a\.bc:1:\d+: error.*\n7\n$")
        t.ask("load " + self.file("b.bc", ""))
        self.assertRegex(t.ask("f()"), r"a\.bc:2:\d+: error: divide by zero")

    def test_no_bad_file_ends_the_session(self):
        t = self.prompt()
        t.ask("x = 5")
        for path, said in [(f"{self.home}/none", "No such file"), (self.home, "Is a directory"),
                           (self.file("open", "define f() {\n"), "error"),
                           (self.file("string", '"abc\n'), "error"),
                           (self.file("comment", "/* abc\n"), "error"),
                           (self.file("wide", "\0".join("x = 0\nx = 1\n")), "error")]:
            self.assertIn(said, t.ask(f"load {path}"))
            self.assertEqual(t.ask("x"), "5\n")
        t.type("quit\r")
        self.assertEqual(t.finish()[0], 0)

    def test_quit_and_halt_end_only_the_file(self):
        t = self.prompt()
        t.ask("x = 3; define stop(x) { halt }")
        for word in "quit", "halt", "stop(4); 8":
            self.assertEqual(t.ask("load " + self.file("a.bc", f"1\n{word}\n2\n")), "1\n")
            self.assertEqual(t.ask("x"), "3\n")
        self.assertIn("still open", t.ask("load " + self.file("a.bc", "define f() {\nquit\n}")))
        t.type("load " + self.file("a.bc", "exit(7)\n") + "\r")
        self.assertEqual(t.finish()[0], 7)

    def test_a_file_may_read_from_the_terminal(self):
        t = self.prompt()
        t.ask("load " + self.file("a.bc", "x = read()\nx * 2\n"), then="read> ")
        self.assertEqual(t.ask("21"), "42\n")


class Time(TerminalTest):
    def test_the_time_follows_the_result(self):
        t = self.prompt()
        for line, printed in [("time 2^10", "1024\n"), ("time x = 3", ""), ("time -x", "-3\n"),
                              ("time (x + 1) * 2", "8\n"), ("time ++x", "4\n"),
                              ("time 1; 2", "1\n2\n"), ('time print "a"', "a\n"),
                              ("time load " + self.file("a", "5"), "5\n")]:
            self.assertRegex(t.ask(line), f"^{printed}{TIME}$")
        self.assertEqual(t.ask("6"), "6\n")

    def test_a_statement_of_several_lines_is_timed_when_it_runs(self):
        t = self.prompt()
        self.assertEqual(t.ask("time for (i = 0; i < 3; i++) {", then=MORE), "")
        self.assertRegex(t.ask("i }"), f"^0\n1\n2\n{TIME}$")

    def test_the_clock_runs_for_as_long_as_the_statement(self):
        t = self.prompt()
        t.ask("time x = read()", then="read> ")
        began = time.monotonic()
        run("1\n")
        waited = time.monotonic() - began
        self.assertGreater(float(re.search(r"time: (\S+)", t.ask("1"))[1]), waited - .001)

    def test_what_never_ran_gets_none(self):
        t = self.prompt()
        self.assertNotIn("time:", t.ask("time 1 +* 2") + t.ask("1"))


class AllThree(TerminalTest):
    def test_they_give_way_to_the_user_s_names(self):
        for options in [], ["-x"]:
            t = self.prompt(*options)
            for name in "show", "load", "time":
                for line, printed in [("# = 6", ""), ("#", "6\n"), ("# - 1", "5\n"),
                                      ("# / 2", "3\n"), ("#++", "6\n"), ("#[0] = 2; #[0]", "2\n"),
                                      ("define #(x) { return -x }", ""), ("#(4)", "-4\n")]:
                    self.assertEqual(t.ask(line.replace("#", name)), printed, line)
            self.assertEqual(t.ask("show load").splitlines()[0], "load = 7")

    def test_a_first_use_may_be_a_step(self):
        t = self.prompt()
        self.assertEqual(t.ask("time += 2") + t.ask("load /= 2") + t.ask("show++"), "0\n")
        self.assertEqual(t.ask("time") + t.ask("load") + t.ask("show"), "2\n0\n1\n")

    def test_a_bare_word_says_what_it_takes(self):
        t = self.prompt()
        self.assertIn("load FILE", t.ask("load"))
        self.assertIn("time STATEMENT", t.ask("time"))

    def test_they_begin_only_statements(self):
        t = self.prompt()
        t.ask("{", then=MORE)
        self.assertEqual(t.ask("show", then=MORE) + t.ask("}"), "0\n")

    def test_they_work_in_a_paste_and_without_editing(self):
        self.assertIn("\nx = 42\n", self.prompt().enter(pasted("x = 6*7\rshow\r7*11") + "\r", "77"))
        t = self.prompt(BC_TTY_MODE="0")
        self.assertRegex(t.ask("time x = 1") + t.ask("show"), f"^{TIME}x = 1\n$")

    def test_a_pipe_has_none_of_them(self):
        result = run("show\nload\ntime\ntime 1\n")
        self.assertEqual(result.stdout, "0\n0\n0\n")
        self.assertIn("error", result.stderr)
