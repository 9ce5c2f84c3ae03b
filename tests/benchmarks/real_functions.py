"""Races a bc loop that sums exp, ln, sin or atan against the same loop in C on FLINT's Arb.

usage: real_functions.py DOTBC FLINT_LIB_FOLDER [PLACES... | million]

Each figure is Arb's CPU time over dotbc's, on one thread. The two take turns, the best run of each
counts, and the time of a run with no terms is taken off. Both sides pay for their tables. A row
ends with the geometric mean and the worst of its figures. `million` times single calls instead.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

FUNCTIONS = ["exp", "ln", "sin", "atan"]
ROWS = [[20], [40, 70, 100, 150, 200, 300, 400], [700, 1000, 2000],
        [3000, 5000, 10000, 17000, 30000], [100000], [300000, 1000000]]
MILLION_CALLS = ["s(1)", "a(.5)", "e(sqrt(2))", "l(sqrt(2))", "s(sqrt(2))", "a(sqrt(2))"]
CHECK_MODULUS = 10**15


def run(command: list[str]) -> tuple[float, int, bytes]:
    """The CPU seconds, the peak memory in bytes, and the output."""
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            sys.exit(f"{command[0]} failed")
        output.seek(0)
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024, output.read()


def commands(dotbc: str, arb: str, function: str, places: int, count: int) -> list[list[str]]:
    """Each prints the last digits of the sum that the errors of its terms cannot reach."""
    checked = places - len(str(100 * count * count))
    program = (f"scale={places}; x=sqrt(2)/4; h=sqrt(7)/{count + 1}\n"
               f"for (i=0; i<{count}; i++) {{ x+=h; s+={function}(x) }}\n"
               f"scale=0; ((s<<{checked})/1%{CHECK_MODULUS}+{CHECK_MODULUS})%{CHECK_MODULUS}")
    return [[dotbc, "--threads=1", "-e", program],
            [arb, function, str(places), str(count), str(checked)]]


def race(dotbc: str, arb: str, function: str, places: int) -> tuple[float, float]:
    """dotbc's and Arb's seconds for one term."""
    count = max(3, int(0.04 / (3e-7 + 2.2e-10 * places**1.64)))
    turns = 5 if places < 100000 else 1
    best = []
    for terms in (count, 0):
        pair = commands(dotbc, arb, function, places, terms)
        runs = [[run(command) for command in pair] for _ in range(turns)]
        if abs(int(runs[0][0][2]) - int(runs[0][1][2])) > 1:
            sys.exit(f"the sums of {function} at {places} places differ")
        best.append([min(turn[side][0] for turn in runs) for side in (0, 1)])
    return (best[0][0] - best[1][0]) / count, (best[0][1] - best[1][1]) / count


def race_row(dotbc: str, arb: str, sizes: list[int]) -> None:
    ratios = []
    for places in sizes:
        results = [race(dotbc, arb, function, places) for function in FUNCTIONS]
        ratios += [theirs / ours for ours, theirs in results]
        cells = [f"{function} {theirs / ours:.2f} in {ours * 1e6:.2f} us"
                 for function, (ours, theirs) in zip(FUNCTIONS, results)]
        print(f"{places:>10}  " + ", ".join(cells), flush=True)
    span = f"{sizes[0]:,}" + (f" to {sizes[-1]:,}" if len(sizes) > 1 else "")
    print(f"{span} places: mean {statistics.geometric_mean(ratios):.2f}, worst {min(ratios):.2f}")


def race_million(dotbc: str) -> None:
    """Whole processes at a million places, against `dotbc pi`."""
    def best(*arguments: str) -> tuple[float, int, bytes]:
        return min(run([dotbc, "--threads=1", *arguments]) for _ in range(3))

    pi = best("pi", "1000000")[0]
    for call in MILLION_CALLS:
        seconds, peak, _ = best("-l", "-e", f"scale=1000000; {call}")
        print(f"A million places of {call}: {seconds:.2f} s, {seconds / pi:.1f} times as long as"
              f" pi, {peak / 1e6:.0f} bytes a place", flush=True)


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    dotbc, folder, *chosen = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        arb = f"{scratch}/arb-loop"
        subprocess.run(["cc", "-O2", "-o", arb, str(Path(__file__).parent / "arb-loop.c"),
                        f"-L{folder}", f"-Wl,-rpath,{folder}", "-lflint"], check=True)
        sizes = [int(word) for word in chosen if word != "million"]
        for group in ROWS if not chosen else [sizes] if sizes else []:
            race_row(dotbc, arb, group)
    if not chosen or "million" in chosen:
        race_million(dotbc)


if __name__ == "__main__":
    main()
