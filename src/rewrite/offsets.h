/* Moves the constant part of an address to the outside, where the access takes it for nothing and
 * its neighbours can share the rest: p + 4 * sext(i + 1) becomes (p + 4 * sext(i)) + 4. */
#ifndef PTXC_REWRITE_OFFSETS_H
#define PTXC_REWRITE_OFFSETS_H

#include "ir/builder.h"
#include "spec/target.h"

/* Each takes an OP_PTRADD. */
bool hides_constant_offset(const Target *target, const Body *body, const Instruction *step);
Value build_step(Builder *builder, const Target *target, const Instruction *step);

#endif
