/* Runs bytecode. */
#ifndef VM_VM_H
#define VM_VM_H

#include "compile/compile.h"
#include "decimal/literal.h"

#define MAX_CALL_DEPTH 2000000

/* The locals and temporaries that deep recursion may keep waiting. */
#define MAX_WAITING_BYTES ((size_t)1 << 30)

#define SCALE_IS_IDLE "scale cuts nothing under -x; set digits for how many are printed"

/* What a call restores under -g. */
typedef struct saved_globals {
    uint32_t scale, ibase, obase;
    bool keeps_seed;
} saved_globals;

typedef struct frame {
    const instruction *call;
    size_t home_count;
    value *const *homes;  /* from the call's plan */
    size_t waiting_bytes; /* before the call */
    code *caller;
    uint32_t caller_base; /* of the caller's literals */
    saved_globals globals;
} frame;

typedef struct vm {
    runtime rt;
    program *program;
    digit_rule digits;
    int32_t history_limit; /* bc's `history`: the entries that the prompt recalls, or -1 */
    bool flushes_at_once;  /* someone is watching the output */
    bool abridges;         /* a result that is longer than the screen */

    code *unit, *running;
    frame *frames, *next_frame, *frame_limit;
    size_t frame_room;
    value *saved, *next_saved; /* what calls have set aside; free slots keep their buffers */
    size_t saved_room;
    array_binding *shadowed;
    size_t shadowed_count, shadowed_room;
    size_t waiting_bytes;        /* held by the saved values and the shadowed arrays */
    builtin_argument *arguments; /* of the built-in that is being called */
    size_t argument_room;
    value result;               /* on its way out of a call */
    value verdict;              /* under --test, of the latest expression statement */
    num settled;                /* the integer that an exact operand equals */
    uint32_t idle_scale;        /* what `scale` holds under -x */
    const span *failed_literal; /* a better place for the failure than its instruction's */
    bool is_table_at_fault;     /* so the failure has its place in the table */
    big residue;                /* of a modular power */

    int32_t turns_left;   /* before the next vm_flush_and_poll */
    uint32_t hints_given; /* a bit for each */
} vm;

typedef enum vm_outcome { VM_DONE, VM_FAILED, VM_INTERRUPTED, VM_HALTED, VM_PAUSED } vm_outcome;

/* Runs from the instruction at *position, which after VM_PAUSED is that of the pause. An error is
 * reported, and every call is unwound, before this returns. */
vm_outcome vm_run(vm *m, code *unit, size_t *position);

void vm_free(vm *m);

#endif
