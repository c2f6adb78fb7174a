/* Instruction combining: the algebraic rewrites that, unlike the builder's folds, may add
 * instructions or name operations that the target lacks. */
#ifndef PTXC_REWRITE_COMBINE_H
#define PTXC_REWRITE_COMBINE_H

#include "ir/builder.h"

/* As build, for an instruction of one opcode. */
typedef Value (*Combiner)(Builder *builder, Instruction instruction);

/* NULL for an opcode that has no rewrites. */
extern const Combiner COMBINERS[OPCODE_COUNT];

#endif
