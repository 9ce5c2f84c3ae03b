/* What a busy program must do now and then. */
#include "vm/internal.h"

#include "base/platform.h"

enum { FULL_TANK = 1 << 14 };

/* Output is flushed before input is awaited. A program that only computes flushes this often. */
static const double LONGEST_WAIT_SECONDS = 0.05;

bool vm_attend(vm *m) {
    const bool long_work_follows = m->fuel < -FULL_TANK;
    m->fuel = FULL_TANK;
    if (!arith_poll(m->rt.ar))
        return false;
    if (!m->rt.out.unflushed)
        return true;
    const double now = platform_seconds();
    if (!long_work_follows && now < m->flushed_at + LONGEST_WAIT_SECONDS)
        return true;
    m->flushed_at = now;
    return printer_flush(m->rt.ar, &m->rt.out);
}
