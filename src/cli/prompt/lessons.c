#include "cli/prompt/lessons.h"

static const lesson of_bc[] = {
    {"numbers", "Decimal places and number bases",
     " scale precision ibase obase last seed ans digits exact -x ",
     "scale        places kept by / and by functions: scale=5; 2/3 is .66666\n"
     "             Digits beyond it are cut, not rounded; see round(x, n).\n"
     "ibase obase  bases of input and output: obase=16; 255 is FF\n"
     "             Digits above 9 are capitals, and a lone A is always ten.\n"
     "last or .    the number last printed\n"
     "seed         the state of the random functions; set it to repeat a run\n"
     "1.5e-3  1_000_000  0xff  0b1011  0o17   are numbers too\n"
     "For arithmetic that cuts nothing, start dotbc -x.\n"},
    {"operators", "Arithmetic, comparison and assignment, tightest first",
     " ++ -- $ @ ^ * / % + - << >> = += -= *= /= %= ^= == != < <= > >= ! && || ",
     "++ --            add or subtract 1\n"
     "x$               integer part\n"
     "-x               sign: -2^2 is 4\n"
     "x@n              cut or pad to n places\n"
     "^                integer power; pow(x, y) takes any exponent\n"
     "* / %            / and % work to `scale` places; mod(a, b) is the remainder\n"
     "+ -\n"
     "<< >>            multiply or divide by a power of ten\n"
     "= += -= *= ...   assignment, which prints nothing\n"
     "== != < <= > >=  give 1 or 0\n"
     "!  &&  ||        not, and, or\n"},
};

static const lesson of_exact[] = {
    {"numbers", "Digits, constants and ways to write a number",
     " digits precision scale ibase obase last ans seed pi e deg literals exact -x ",
     "Nothing is cut: fractions are exact, and other values yield any digits asked.\n"
     "digits       how many are printed, rounded: digits=5; 2/3 is 0.66667\n"
     "             Integers print in full, and scale does nothing.\n"
     "pi  e        variables that start with those values\n"
     "ans          the number last printed; so are last and .\n"
     "ibase obase  bases of input and output: obase=16; 255 is FF\n"
     "seed         the state of the random functions; set it to repeat a run\n"
     "Literals     2.5E-7  1_000_000  0xff  0b1011  0o17\n"
     "  degrees    30deg  30°\n"
     "  sizes      2k  3M  4GB  1T  1P in thousands; 4Ki  1.5GiB in 1024s\n"
     "A variable must be set before it is read. Reals that agree to over\n"
     "10,000 digits may count as equal, and then a note says so.\n"},
    {"operators", "Arithmetic, comparison and assignment, tightest first",
     " ++ -- $ @ ! ^ ** ~ * / // % + - << >> & | == != < <= > >= && || ? : = += -= *= /= %= ^= ",
     "++ --            add or subtract 1\n"
     "n!  x$           factorial; integer part\n"
     "^  **            any real power: 4^0.5 is 2\n"
     "-x  !x  ~x       sign, not, bitwise not: -2^2 is -4\n"
     "x@n              cut to n places\n"
     "*  /  //  %      // is the floor of the quotient, and % its remainder\n"
     "+ -\n"
     "<< >>            shift bits: 1<<10 is 1024\n"
     "&  then  |       bitwise and, or, in two's complement\n"
     "== != < <= > >=  give 1 or 0\n"
     "&&  then  ||     and, or\n"
     "c ? a : b        a if c is not 0, otherwise b\n"
     "= += -= *= ...   assignment, which prints nothing\n"},
};

static const lesson of_both[] = {
    {"statements", "Conditions, loops and printing",
     " if else while for break continue print stream halt quit exit limits warranty ",
     "if (x < 0) x = -x else x += 1\n"
     "while (n > 1) { n /= 2; steps += 1 }\n"
     "for (i = 1; i <= 3; i++) i^2      with break and continue\n"
     "print \"x is \", x, \"\\n\"            stream writes numbers as bytes\n"
     "quit                              leaves at once; halt, when it is reached\n"
     "exit(n)                           leaves with the status n\n"
     "printf(\"%.2f\\n\", x)               formats as in C; see help formatting\n"
     "limits, warranty                  print those\n"
     "# to the end of the line          a comment; so is /* this */\n"},
    {"functions", "Defining your own, and arrays", " define return auto void ",
     "define hypot(a, b) {\n"
     "    auto sum                      local to this call and those it makes\n"
     "    sum = a^2 + b^2\n"
     "    return sqrt(sum)\n"
     "}\n"
     "define void say(x) { print x, \"\\n\" }     has no value\n"
     "v[0] = 5                          arrays need no declaration\n"
     "define f(v[], *w[]) { ... }       v is a copy, w the caller's own\n"},
    {"tables", "Values from the shell, and the fields of CSV files",
     " fields field each csv --each -d --set $1 ",
     "These are options, for the shell's command line:\n"
     "-D price=9.99        sets a variable to one number, or refuses to run\n"
     "--each PROGRAM       runs once for each row of the table on standard input\n"
     "$1                   in that program, the first field of the row\n"
     "$unit_price          the field under the header Unit Price\n"
     "--header             skips the first row, when fields are only numbered\n"
     "--separator=C        otherwise a tab, a semicolon, a comma or blanks\n"
     "--decimal-comma      reads 1.234,50; --decimal-point reads 1,234\n"
     "-e before --each sets up, and -e after it reports:\n"
     "    dotbc --each 't += $count * $price' -e t <orders.csv\n"},
    {"commands", "show, load and time", " help show load time ",
     "show             list your variables and functions\n"
     "show NAME        print a definition, a value or an array\n"
     "load FILE        run a file, and keep what it defines\n"
     "time STATEMENT   run it, and say how long it took\n"
     "help WORD        explain a name, or search the descriptions\n"
     "print last       all of a result that was too long for the screen\n"
     "Each begins a line, and gives way to a name of your own.\n"},
    {"keys", "Editing and history", " history ",
     "Up, Down   earlier entries        Ctrl-R   search them\n"
     "Tab        complete a name        Ctrl-C   stop; variables stay\n"
     "Ctrl-D     leave                  history=N  recall only N entries\n"},
};

enum { OF_EACH = sizeof of_bc / sizeof *of_bc, OF_BOTH = sizeof of_both / sizeof *of_both };

_Static_assert(sizeof of_exact == sizeof of_bc, "both modes have the same lessons");

const lesson *lesson_at(size_t index, bool is_exact) {
    if (index < OF_EACH)
        return is_exact ? &of_exact[index] : &of_bc[index];
    return index - OF_EACH < OF_BOTH ? &of_both[index - OF_EACH] : NULL;
}

const char *lesson_opening(bool is_exact) {
    if (is_exact)
        return "This is exact mode. Type an expression and press Enter:\n"
               "    1/3*3                 gives 1\n"
               "    sin(30deg)            gives 0.5\n"
               "    digits=30; 2^0.5      gives 1.41421356237309504880168872421\n";
    return "Type an expression and press Enter. Results are cut to `scale` places:\n"
           "    2^100                 gives 1267650600228229401496703205376\n"
           "    scale=2; 10/4         gives 2.50\n"
           "    scale=20; sqrt(2)     gives 1.41421356237309504880\n";
}
