/* The instruction set, listed once. Define OP(name, r, a, b, jump) and include this. Each column
 * gives the role of that field of an instruction (code.h). */

/* clang-format off */
/* Arithmetic, in the order of binary_operator: r = a op b. Here and in COPY, `detail` is 1 if an
 * a that is unset counts as 0. */
OP(ADD,                WRITTEN, READ,    READ,    UNUSED)
OP(SUB,                WRITTEN, READ,    READ,    UNUSED)
OP(MUL,                WRITTEN, READ,    READ,    UNUSED)
OP(DIV,                WRITTEN, READ,    READ,    UNUSED)
OP(MOD,                WRITTEN, READ,    READ,    UNUSED)
OP(POW,                WRITTEN, READ,    READ,    UNUSED)
OP(PLACES,             WRITTEN, READ,    READ,    UNUSED)
OP(SHIFT_LEFT,         WRITTEN, READ,    READ,    UNUSED)
OP(SHIFT_RIGHT,        WRITTEN, READ,    READ,    UNUSED)
OP(RATIO,              WRITTEN, READ,    READ,    UNUSED)
OP(FLOOR_DIV,          WRITTEN, READ,    READ,    UNUSED)
OP(FLOOR_MOD,          WRITTEN, READ,    READ,    UNUSED)
OP(REAL_POW,           WRITTEN, READ,    READ,    UNUSED)
OP(BIT_AND,            WRITTEN, READ,    READ,    UNUSED)
OP(BIT_OR,             WRITTEN, READ,    READ,    UNUSED)
OP(BIT_LEFT,           WRITTEN, READ,    READ,    UNUSED)
OP(BIT_RIGHT,          WRITTEN, READ,    READ,    UNUSED)

/* r = op a. REPLACE is COPY under -x, where it lets go of the number that r held. */
OP(REPLACE,            WRITTEN, READ,    UNUSED,  UNUSED)
OP(COPY,               WRITTEN, READ,    UNUSED,  UNUSED)
OP(NEGATE,             WRITTEN, READ,    UNUSED,  UNUSED)
OP(TRUNCATE,           WRITTEN, READ,    UNUSED,  UNUSED)
OP(COMPLEMENT,         WRITTEN, READ,    UNUSED,  UNUSED)
OP(FACTORIAL,          WRITTEN, READ,    UNUSED,  UNUSED)

/* a^b%c is two steps, with c evaluated between them. The first sets a = a^b and b = 1, unless
 * the power can wait for its modulus. The second sets a = a^b % modulus. */
OP(POW_UNLESS_MODULAR, UNUSED,  UPDATED, UPDATED, UNUSED)
OP(POW_MOD,            READ,    UPDATED, READ,    UNUSED)

/* r = array[a], and array[a] = stored. */
OP(LOAD_ELEMENT,       WRITTEN, READ,    ARRAY,   UNUSED)
OP(STORE_ELEMENT,      READ,    READ,    ARRAY,   UNUSED)

/* `detail` names the setting. */
OP(LOAD_SETTING,       WRITTEN, UNUSED,  UNUSED,  UNUSED)
OP(STORE_SETTING,      UNUSED,  READ,    UNUSED,  UNUSED)

/* r = the field at place a in the program's list. `detail` is a field_loading. */
OP(LOAD_FIELD,         WRITTEN, READ,    UNUSED,  UNUSED)

/* Reads the next row of the table, and jumps if there is one. */
OP(NEXT_ROW,           UNUSED,  UNUSED,  UNUSED,  OFFSET)

/* Under -g: this call is about to assign `seed`, and must restore it. */
OP(KEEP_SEED,          UNUSED,  UNUSED,  UNUSED,  UNUSED)

/* Each jumps if a and b, or a and zero, compare as its name says. */
OP(JUMP,               UNUSED,  UNUSED,  UNUSED,  OFFSET)
OP(JUMP_IF_ZERO,       UNUSED,  READ,    UNUSED,  OFFSET)
OP(JUMP_UNLESS_ZERO,   UNUSED,  READ,    UNUSED,  OFFSET)
OP(JUMP_IF_EQUAL,      UNUSED,  READ,    READ,    OFFSET)
OP(JUMP_UNLESS_EQUAL,  UNUSED,  READ,    READ,    OFFSET)
OP(JUMP_IF_LESS,       UNUSED,  READ,    READ,    OFFSET)
OP(JUMP_UNLESS_LESS,   UNUSED,  READ,    READ,    OFFSET)

/* A call jumps only if it reaches a void built-in, over the printing of its result. A return's
 * `detail` is 1 if a is not needed afterwards. */
OP(CALL,               WRITTEN, UNUSED,  SITE,    OFFSET)
OP(RETURN,             UNUSED,  READ,    UNUSED,  UNUSED)

/* Each writes a. */
OP(PRINT_LINE,         UNUSED,  READ,    UNUSED,  UNUSED) /* with a newline after it */
OP(PRINT_ITEM,         UNUSED,  READ,    UNUSED,  UNUSED) /* as an item of `print` */
OP(PRINT_TEXT,         UNUSED,  READ,    UNUSED,  UNUSED) /* a bare string, whose escapes stay */
OP(STREAM,             UNUSED,  READ,    UNUSED,  UNUSED) /* as raw bytes */

/* Offers the hint `detail` if it fits a and b. */
OP(HINT,               UNUSED,  READ,    READ,    UNUSED)

/* Notes a as a result that `scale` may have cut (runtime/padding.h). */
OP(NOTE_CUT,           UNUSED,  READ,    UNUSED,  UNUSED)

/* These stop the VM. After a pause, its caller carries a on through the rest of a long expression
 * (session/long_expression.c), whose text is the instruction's place. */
OP(PAUSE,              UNUSED,  UPDATED, UNUSED,  UNUSED)
OP(HALT,               UNUSED,  UNUSED,  UNUSED,  UNUSED)
OP(END,                UNUSED,  UNUSED,  UNUSED,  UNUSED)
/* clang-format on */
