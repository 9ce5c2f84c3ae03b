"""Runs the dotbc under test, in an environment that the user's own settings cannot reach."""
import functools
import os
import random
import re
import resource
import subprocess
import sys
import unittest
from pathlib import Path

DOTBC = os.environ["DOTBC"]
SEED = int(os.environ.get("DOTBC_SEED") or random.getrandbits(32))
EFFORT = int(os.environ.get("DOTBC_EFFORT") or 1)
PATIENCE = 300  # Seconds after which a run counts as hung.

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)


def generator():
    """A source of random numbers, with a note of how to get the same ones again."""
    print(f"# DOTBC_SEED={SEED}")
    return random.Random(SEED)


def engines():
    """All that libdot lists, whether or not this CPU runs them."""
    source = Path(os.environ["SRCDIR"], "libdot/backend/list.c").read_text(encoding="utf-8")
    return re.findall(r'"(\w+)"', re.search(r"names\[\] = \{(.*?)\}", source, re.S)[1])


def on_every_engine(case):
    """Gives a TestCase a test for each engine, which calls its check_engine."""
    for engine in engines():
        setattr(case, f"test_{engine}", lambda self, engine=engine: self.check_engine(engine))
    return case


def environment(**settings):
    kept = {name: text for name, text in os.environ.items()
            if not name.startswith("BC_") and name not in ("POSIXLY_CORRECT", "NO_COLOR")}
    return {**kept, **settings}


def run(program, *arguments, env=None, command=DOTBC, **options):
    """Feeds a program to standard input. Bytes give bytes back, and text gives text."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    if isinstance(program, str):
        options.update(encoding="utf-8", errors="surrogateescape")
    return subprocess.run([command, *arguments], input=program, env=environment(**(env or {})),
                          timeout=PATIENCE, check=False, **options)


@functools.lru_cache(maxsize=None)
def has_address_sanitizer():
    return "AddressSanitizer" in run("", env={"ASAN_OPTIONS": "help=1"}).stderr


def memory_cap(size):
    """A preexec_fn that acts as `ulimit -v`, in bytes. Skips the test where none can be set."""
    if has_address_sanitizer():
        raise unittest.SkipTest("AddressSanitizer cannot run in a capped address space")
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))


def usual_stack():
    """A preexec_fn that makes up for AddressSanitizer's larger stack frames; else None."""
    if not has_address_sanitizer():
        return None
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    size = 64 << 20 if most == resource.RLIM_INFINITY else most
    return lambda: resource.setrlimit(resource.RLIMIT_STACK, (size, most))
