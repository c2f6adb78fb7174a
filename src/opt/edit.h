/* A lighter frame than a whole rebuild, for a pass that keeps every block, edge and phi. The pass
 * copies or replaces each instruction, live or not; nothing else is tidied.
 *
 *     Rebuild rebuild;
 *     edit_start(&rebuild, function);
 *     EACH_BLOCK(block, rebuild.old) {
 *         edit_enter(&rebuild, block);
 *         edit_copy(&rebuild, its first instruction, its terminator);     or something better
 *         edit_leave(&rebuild, block, the new value of its terminator's operand);
 *     }
 *
 * Of ir/rebuild.h, the functions on values and instructions serve here too. */
#ifndef PTXC_OPT_EDIT_H
#define PTXC_OPT_EDIT_H

#include "ir/rebuild.h"

void edit_start(Rebuild *rebuild, Function *function);

static inline void edit_enter(Rebuild *rebuild, BlockId block)
{
    builder_enter(&rebuild->builder, block, block_at(rebuild->old, block)->dominator);
}

/* Copies the old instructions from `first` up to `end`, with no folding and no reuse. */
void edit_copy(Rebuild *rebuild, Value first, Value end);

/* Gives the block's edges the new values of their arguments, and ends it on `operand`. */
void edit_leave(Rebuild *rebuild, BlockId id, Value operand);

#endif
