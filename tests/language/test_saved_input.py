"""A program gives the same result however an editor saved it, and however it arrives."""
import tempfile
import unittest

import dotbc

CLEAN = """\
/* Zinsen für ein Jahr,
   in € */
define grow(x, rate) {
    auto y  # − is no minus here
    y = x * \\
        (1 + rate)
    return y
}
print "Größe: ", grow(1000\\
00.\\
00, .05), " €\\n"
"two
lines
"
if (0) 1
else 2
"""
RESULT = "Größe: 105000.00 €\ntwo\nlines\n2\n"
FORMS = {
    "clean": CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + CLEAN,
    "no final newline": CLEAN[:-1],
    "tabs": CLEAN.replace("    ", "\t").replace(" = ", "\t=\t"),
    "#! line": "#!/usr/bin/env dotbc\n" + CLEAN,
    "final comment with no newline": CLEAN + "# end",
    "all at once": "\ufeff#!/bin/bc -q\r\n" + CLEAN[:-1].replace("\n", "\r\n"),
}


class SavedInput(unittest.TestCase):
    def check(self, done, expected=RESULT):
        self.assertEqual((done.returncode, done.stderr, done.stdout), (0, b"", expected.encode()))

    def test_pipe(self):
        for form, text in FORMS.items():
            with self.subTest(form=form):
                self.check(dotbc.run(text.encode()))

    def test_two_files(self):
        for form, text in FORMS.items():
            with self.subTest(form=form), tempfile.NamedTemporaryFile() as file:
                file.write(text.encode())
                file.flush()
                self.check(dotbc.run(b"", file.name, file.name), RESULT * 2)

    def test_data_for_read(self):
        for data in ["12\\\n34\n-5\n", "12\\\r\n34\r\n-5\r\n", "\ufeff1234\t-5"]:
            with self.subTest(data=data):
                self.check(dotbc.run(data.encode(), "-e", "read(); read()"), "1234\n-5\n")
