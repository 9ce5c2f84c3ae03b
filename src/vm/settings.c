/* scale, ibase, obase and history. A value out of range is forced into it, with a warning. */
#include "vm/internal.h"

#include <inttypes.h>

enum { POSIX_MAX_IBASE = 16 };

void vm_load_setting(vm *m, const instruction *i) {
    const int64_t values[] = {[SETTING_SCALE] = m->rt.is_exact ? m->idle_scale : m->rt.scale,
                              [SETTING_IBASE] = m->rt.ibase,
                              [SETTING_OBASE] = m->rt.obase,
                              [SETTING_HISTORY] = m->history_limit};
    num_set_word(&i->r->number, values[i->detail], 0);
}

static uint32_t in_range(vm *m, const instruction *i, const char *name, int64_t asked,
                         int64_t least, int64_t most) {
    const int64_t granted = asked < least ? least : asked > most ? most : asked;
    if (granted != asked)
        report_warning(m->rt.report, vm_place(m->running, i),
                       "%s is too %s, and is set to %" PRId64, name,
                       asked < least ? "small" : "large", granted);
    return (uint32_t)granted;
}

static void store_ibase(vm *m, const instruction *i, int64_t asked) {
    const bool is_strict = m->rt.report->strictness == REFUSE_EXTENSIONS;
    m->rt.ibase = in_range(m, i, "ibase", asked, MIN_BASE, is_strict ? POSIX_MAX_IBASE : MAX_IBASE);
    if (m->rt.ibase > POSIX_MAX_IBASE)
        report_extension(m->rt.report, vm_place(m->running, i), "an ibase above 16");
    /* A function's literals keep the base of its call; the unit's change at once. */
    if (m->running == m->unit && m->unit->base != m->rt.ibase)
        code_rebase(m->unit, m->rt.ibase);
}

static void store_scale(vm *m, const instruction *i, int64_t asked) {
    const uint32_t scale = in_range(m, i, "scale", asked, 0, NUM_MAX_SCALE);
    if (!m->rt.is_exact) {
        m->rt.scale = scale;
        return;
    }
    m->idle_scale = scale;
    vm_set_site(m, i);
    runtime_warn(&m->rt, SCALE_IS_IDLE);
}

bool vm_store_setting(vm *m, const instruction *i) {
    const num *const a = vm_number(m, i->a);
    int64_t asked;
    if (a == NULL || !num_to_int64(m->rt.ar, &asked, a))
        return false;
    if (asked == 0 && num_is_negative(a))
        asked = -1;
    switch (i->detail) {
    case SETTING_SCALE:
        store_scale(m, i, asked);
        break;
    case SETTING_IBASE:
        store_ibase(m, i, asked);
        break;
    case SETTING_OBASE:
        m->rt.obase = in_range(m, i, "obase", asked, MIN_BASE, MAX_OBASE);
        break;
    default:
        m->history_limit = asked < 0 || asked > INT32_MAX ? -1 : (int32_t)asked;
        break;
    }
    return true;
}
