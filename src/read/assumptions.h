/* What is kept of llvm.assume: the low bits of a pointer or an integer. Whatever else it says, and
 * whatever is malformed in it, is left out. */
#ifndef PTXC_READ_ASSUMPTIONS_H
#define PTXC_READ_ASSUMPTIONS_H

#include "read/reader.h"

void assume_condition(Reader *reader, Value condition);

/* The operands of an "align" bundle: a pointer, its alignment and, optionally, an offset. */
void assume_aligned(Reader *reader, const Value *operands, uint32_t count);

#endif
