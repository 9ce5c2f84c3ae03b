/* Keeps a host's signal handlers out of work that must not be left half done. */
#ifndef DOT_GMP_SHELTER_H
#define DOT_GMP_SHELTER_H

#include <errno.h>
#include <pthread.h>
#include <signal.h>

typedef struct dot_gmp_shelter {
    sigset_t mask;
    int cancel_state, error_number;
} dot_gmp_shelter;

/* Holds back signals and pthread_cancel. The signal of a bad address still comes at once, since
 * hosts use it to grow a stack or to watch their heap. */
static inline void dot_gmp_enter_shelter(dot_gmp_shelter *s) {
    sigset_t held;
    sigfillset(&held);
    sigdelset(&held, SIGSEGV);
    sigdelset(&held, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &held, &s->mask);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &s->cancel_state);
    s->error_number = errno;
}

/* A signal that was held back arrives here, and its handler may never return. */
static inline void dot_gmp_leave_shelter(const dot_gmp_shelter *s) {
    errno = s->error_number;
    pthread_setcancelstate(s->cancel_state, NULL);
    pthread_sigmask(SIG_SETMASK, &s->mask, NULL);
}

#endif
