"""Races exact mode against bc mode, PARI/GP and GNU bc, on one thread, and checks the answers.

usage: exact.py DOTBC
"""

import os
import shutil
import subprocess
import sys

from peers import GP, Runner, race

INTEGER_LOOPS = {
    "sum of squares": "s=0; for (i=0; i<3000000; i++) s+=i*i%7; s\n",
    "calls": "define f(n) { if (n<2) return n; return f(n-1)+f(n-2) }\nf(30)\n",
    "sieve": "n=10^6; c=0; for (i=2; i<n; i++) if (!a[i]) { c+=1; for (j=i*i; j<n; j+=i) a[j]=1 }\n"
             "c\n",
    "two-word remainders": "x=1; for (i=0; i<2000000; i++) x=x*123456789012345%(2^61-1); x\n",
    "binomials": "c=1; s=0; for (i=1; i<=30000; i++) { c=c*(30001-i)/i; s+=c }; s%(2^61-1)\n",
    "factorial": "f=1; for (i=2; i<=20000; i++) f*=i; f%(2^61-1)\n",
}
SINES = "for (i=1; i<=100000; i++) s+=sin(i)/i; s\n"


def peak_mebibytes(runner: Runner) -> float:
    with subprocess.Popen(runner.command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as run:
        assert run.stdin is not None
        run.stdin.write(runner.stdin.encode())
        run.stdin.close()
        return os.wait4(run.pid, 0)[2].ru_maxrss / 1024


def against_gp(exact: list[str]) -> None:
    race("harmonic sum to 30,000", Runner(GP, "s=0; for(i=1,30000,s+=1/i); print(s)\n"),
         Runner(exact, "for (i=1; i<=30000; i++) s+=1/i; fraction(s)\n"))
    race("100,000 terms of sin(i)/i",
         Runner(GP, 's=0; for(i=1,100000,s+=sin(i)/i); printf("%.19f\\n", s)\n'),
         Runner(exact, SINES))
    print(f"  in {peak_mebibytes(Runner(exact, SINES)):.0f} MiB")
    race("exp(pi*sqrt(163))",
         Runner(GP, "default(realprecision, 300005); print(exp(Pi*sqrt(163)))\n"),
         Runner([*exact, "--digits=300000"], "exp(pi*sqrt(163))\n"), rounds_last_digits=True)


def against_bc(exact: list[str], bc: str) -> None:
    race("start-up and 1+1", Runner([bc], "1+1\n"), Runner(exact, "1+1\n"))
    race("start-up and sqrt(2)", Runner([bc], "scale=19; sqrt(2)\n"), Runner(exact, "sqrt(2)\n"))
    race("start-up and e^2", Runner([bc, "-l"], "scale=19; e(2)\n"), Runner(exact, "e^2\n"))


def main(dotbc: str) -> None:
    plain = [dotbc, "--threads=1"]
    exact = [*plain, "-x"]
    print("bc mode, then exact mode")
    for label, program in INTEGER_LOOPS.items():
        race(label, Runner(plain, program), Runner(exact, program))
    print("\nPARI/GP, then exact mode")
    if shutil.which("gp"):
        against_gp(exact)
    else:
        print("skipped: gp is not installed")
    print("\nGNU bc, then exact mode")
    if bc := shutil.which("bc"):
        against_bc(exact, bc)
    else:
        print("skipped: bc is not installed")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
