/* The instruction set, listed once. Define OP(name) and include this. */

/* r = a op b, in the order of binary_operator */
OP(ADD)
OP(SUB)
OP(MUL)
OP(DIV)
OP(MOD)
OP(POW)
OP(PLACES)
OP(SHIFT_LEFT)
OP(SHIFT_RIGHT)

/* r = op a */
OP(COPY)
OP(NEGATE)
OP(TRUNCATE)

/* a^b%c is two steps, with c evaluated between them. */
OP(POW_UNLESS_MODULAR) /* a, b = a^b, 1; unless the power can wait for its modulus */
OP(POW_MOD)            /* a = a^b % modulus */

OP(LOAD_ELEMENT)  /* r = elements[a] */
OP(STORE_ELEMENT) /* elements[a] = stored */
OP(LOAD_SETTING)  /* r = the setting `detail` */
OP(STORE_SETTING) /* the setting `detail` = a */
OP(KEEP_SEED)     /* under -g: this call is about to assign `seed`, and must restore it */

/* Go `jump` instructions on if a and b, or a and zero, compare so. */
OP(JUMP)
OP(JUMP_IF_ZERO)
OP(JUMP_UNLESS_ZERO)
OP(JUMP_IF_EQUAL)
OP(JUMP_UNLESS_EQUAL)
OP(JUMP_IF_LESS)
OP(JUMP_UNLESS_LESS)

OP(CALL)   /* r = site */
OP(RETURN) /* a; `detail` is 1 if a is not needed afterwards */

OP(PRINT_LINE) /* a, as a statement prints it */
OP(PRINT_ITEM) /* a, as `print` does */
OP(PRINT_TEXT) /* a, a bare string */
OP(STREAM)     /* a */
OP(HINT)       /* offers the hint `detail` if it fits a and b */

OP(HALT)
OP(END)
