"""Races exact mode against bc mode, PARI/GP and GNU bc, on one thread, by the wall clock."""

from race import agree_but_for_rounding, gp, main, peak_bytes, process, program, race, summarise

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


def integers(dotbc: str) -> None:
    """bc mode, then exact mode"""
    summarise(race(label, process([dotbc, "--threads=1"], text),
                   process([dotbc, "--threads=1", "-x"], text))
              for label, text in INTEGER_LOOPS.items())


def reals(dotbc: str) -> None:
    """PARI/GP, then exact mode"""
    exact = [dotbc, "--threads=1", "-x"]
    race("harmonic sum to 30,000", process(gp(), "s=0; for(i=1,30000,s+=1/i); print(s)\n"),
         process(exact, "for (i=1; i<=30000; i++) s+=1/i; fraction(s)\n"))
    race("100,000 terms of sin(i)/i",
         process(gp(), 's=0; for(i=1,100000,s+=sin(i)/i); printf("%.19f\\n", s)\n'),
         process(exact, SINES))
    print(f"  in {peak_bytes(exact, SINES) / 2**20:.0f} MiB")
    race("exp(pi*sqrt(163))",
         process(gp(), "default(realprecision, 300005); print(exp(Pi*sqrt(163)))\n"),
         process([*exact, "--digits=300000"], "exp(pi*sqrt(163))\n"), agree=agree_but_for_rounding)


def start(dotbc: str) -> None:
    """GNU bc, then exact mode"""
    bc, exact = program("bc", "bc"), [dotbc, "-x"]
    race("start-up and 1+1", process([bc], "1+1\n"), process(exact, "1+1\n"))
    race("start-up and sqrt(2)", process([bc], "scale=19; sqrt(2)\n"), process(exact, "sqrt(2)\n"))
    race("start-up and e^2", process([bc, "-l"], "scale=19; e(2)\n"), process(exact, "e^2\n"))


if __name__ == "__main__":
    main(integers, reals, start)
