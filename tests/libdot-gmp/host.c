/* A program that uses a shared GMP and knows nothing of libdot. test_preload.py runs each of its
 * scenes. One that finds a wrong product aborts; all end by printing who multiplies. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#undef NDEBUG
#include "tests/libdot-gmp/operations.h"
#include "tests/libdot-gmp/watch.h"

#include <assert.h>
#include <fenv.h>
#include <inttypes.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_LIMBS = 1 << 19 };

static mp_limb_t noise[MOST_LIMBS + 1], result[2 * MOST_LIMBS];

static void multiply(mp_limb_t *r, mp_size_t n) {
    const mp_limb_t prime = 4294967291;
    mpn_mul_n(r, noise, noise + 1, n);
    const mp_limb_t expected = mpn_mod_1(noise, n, prime) * mpn_mod_1(noise + 1, n, prime) % prime;
    if (mpn_mod_1(r, 2 * n, prime) != expected)
        abort();
}

static void multiply_short_and_long(mp_limb_t *r) {
    for (mp_size_t n = 30; n < 20000; n *= 5)
        multiply(r, n);
}

/* A field of /proc/self/status. */
static long status_of(const char *name) {
    FILE *file = fopen("/proc/self/status", "r");
    char line[256];
    long value = -1;
    while (fgets(line, sizeof line, file) != NULL)
        if (strncmp(line, name, strlen(name)) == 0)
            value = strtol(line + strlen(name), NULL, 10);
    fclose(file);
    return value;
}

static void count_threads(void) {
    multiply(result, 100000);
    printf("%ld\n", status_of("Threads:"));
}

static void print_digests(void) {
    const char *seed = getenv("DOTBC_SEED");
    for (const operation *op = operations; op->name != NULL; op++)
        for (const size_t *n = operation_lengths; *n != 0 && *n <= op->most_limbs; n++)
            printf("%s %zu %" PRIu64 "\n", op->name, *n,
                   operation_digest(op, *n, seed != NULL ? strtoul(seed, NULL, 10) : 0));
}

static void *multiply_on_thread(void *r) {
    multiply_short_and_long(r);
    return NULL;
}

/* Sizes at which GMP itself needs little stack. */
static void *multiply_briefly(void *r) {
    multiply(r, 100);
    multiply(r, 20000);
    return NULL;
}

static void multiply_on_small_stacks(void) {
    for (size_t bytes = 32 << 10; bytes <= 160 << 10; bytes += 8 << 10) {
        pthread_attr_t attributes;
        pthread_t thread;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, bytes);
        if (pthread_create(&thread, &attributes, multiply_briefly, result) != 0)
            abort();
        pthread_join(thread, NULL);
        pthread_attr_destroy(&attributes);
    }
}

static void come_and_go(void) {
    enum { THREADS = 4, WAVES = 24 };
    long settled = 0;
    for (int wave = 0; wave < WAVES; wave++) {
        pthread_t threads[THREADS];
        for (size_t i = 0; i < THREADS; i++)
            pthread_create(&threads[i], NULL, multiply_on_thread, result + 40000 * i);
        for (size_t i = 0; i < THREADS; i++)
            pthread_join(threads[i], NULL);
        if (wave == 3)
            settled = status_of("VmRSS:");
    }
    assert(status_of("Threads:") <= 1 + THREADS); /* a joined thread may linger a moment */
    assert(status_of("VmRSS:") < settled + 30000);
}

static void fork_with_threads(void) {
    multiply_short_and_long(result);
    const pid_t child = fork();
    multiply_short_and_long(result);
    if (child == 0)
        _exit(libdot_is_under_gmp() ? EXIT_SUCCESS : EXIT_FAILURE);
    int status = -1;
    waitpid(child, &status, 0);
    assert(status == 0);
}

static sigjmp_buf prompt;
static volatile sig_atomic_t interruptions;

/* Like gp, which computes inside its handler, and then goes on or jumps out. */
static void interrupt(int signal_number) {
    (void)signal_number;
    static mp_limb_t r[4000];
    multiply(r, 50);
    multiply(r, 2000);
    if (++interruptions % 2 == 0)
        siglongjmp(prompt, 1);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 100}, NULL);
}

static void jump_out(void) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt}, NULL);
    sigsetjmp(prompt, 1);
    if (interruptions < 600) {
        const mp_size_t lengths[] = {60, 900, 3000, 20000};
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 50 + interruptions}, NULL);
        for (;;)
            multiply(result, lengths[interruptions / 2 % 4]);
    }
    multiply_short_and_long(result);
    assert(status_of("VmRSS:") < 60000);
}

/* The limit leaves room for GMP's scratch, a little over 3 times the product, but not for ours. */
static void run_short_of_memory(void) {
    multiply(result, 100);
    const rlim_t limit = (rlim_t)status_of("VmSize:") * 1024 + 7 * sizeof result / 2;
    setrlimit(RLIMIT_AS, &(struct rlimit){limit, RLIM_INFINITY});
    const size_t before = gmp_allocations;
    multiply(result, MOST_LIMBS);
    assert(gmp_allocations > before);
}

static void trap_floating_point(void) {
    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
    multiply_short_and_long(result);
    assert(fetestexcept(FE_ALL_EXCEPT) == 0);
    feenableexcept(FE_ALL_EXCEPT);
    multiply_short_and_long(result);
    fedisableexcept(FE_ALL_EXCEPT);
    assert(fegetround() == FE_UPWARD);
}

int main(int argc, char **argv) {
    static const struct scene {
        const char *name;
        void (*play)(void);
    } scenes[] = {{"count", count_threads},
                  {"digests", print_digests},
                  {"threads", come_and_go},
                  {"fork", fork_with_threads},
                  {"jump", jump_out},
                  {"memory", run_short_of_memory},
                  {"floats", trap_floating_point},
                  {"stacks", multiply_on_small_stacks}};
    watch_gmp();
    mpn_random(noise, MOST_LIMBS + 1);
    if (argc > 1) {
        size_t i = 0;
        while (strcmp(argv[1], scenes[i].name) != 0)
            if (++i == sizeof scenes / sizeof *scenes)
                return EXIT_FAILURE;
        scenes[i].play();
    }
    puts(libdot_is_under_gmp() ? "libdot" : "gmp");
    return EXIT_SUCCESS;
}
