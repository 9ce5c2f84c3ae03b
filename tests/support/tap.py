"""Runs one unittest file and prints TAP. Modules beside this one can be imported by tests."""

import importlib
import sys
import unittest
from pathlib import Path


class TapResult(unittest.TestResult):
    count = 0

    def report(self, verdict, test, note="", error=None):
        self.count += 1
        name = str(test).replace("#", "\\#").replace("\n", " ")
        print(f"{verdict} {self.count} - {name}{note}")
        if error:
            for line in self._exc_info_to_string(error, test).splitlines():
                print("#", line)
        sys.stdout.flush()

    def addSuccess(self, test):
        self.report("ok", test)

    def addSkip(self, test, reason):
        self.report("ok", test, f" # SKIP {reason}")

    def addFailure(self, test, err):
        self.report("not ok", test, error=err)

    addError = addFailure

    def addSubTest(self, test, subtest, err):
        if err:
            self.report("not ok", subtest, error=err)


def main(path):
    sys.path.insert(0, str(path.parent))
    result = TapResult()
    unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(path.stem)).run(result)
    print(f"1..{result.count}" if result.count else "Bail out! no test ran")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
