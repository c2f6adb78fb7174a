/* Instruction combining: the algebraic rewrites that, unlike the builder's folds, may add
 * instructions or name operations that the target lacks. */
#ifndef PTXC_REWRITE_COMBINE_H
#define PTXC_REWRITE_COMBINE_H

#include "ir/builder.h"

typedef struct Combiner Combiner;

/* Builds something better than a folded instruction, or returns NO_VALUE. */
typedef Value CombiningRule(Combiner *combiner, const Instruction *instruction);

/* NULL for an opcode that has no rewrites. */
extern CombiningRule *const COMBINING_RULES[OPCODE_COUNT];

/* As build, for a pure instruction with no list. It is overwritten. `modes` are the target's. */
Value build_combined(Builder *builder, Instruction *instruction, uint32_t modes);

#endif
