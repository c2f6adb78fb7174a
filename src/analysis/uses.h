/* Where each value is defined, how often it is used, and so which are live. */
#ifndef PTXC_ANALYSIS_USES_H
#define PTXC_ANALYSIS_USES_H

#include "analysis/analyses.h"

/* For each instruction, how many live instructions and edges use it. One with an effect counts as a
 * use of itself, so zero means dead; cycles of unused phis are dead. */
const uint32_t *use_counts(Analyses *analyses);

/* The same, outside a pass. */
const uint32_t *count_uses(const Body *body, Arena *scratch);

/* `source` and `target` are the ends of the edge that carries the values; for the operands of an
 * instruction, both are its block. */
typedef void UseVisitor(void *context, Values values, BlockId source, BlockId target);

/* Visits, in block order, what each live instruction uses and each edge brings for a live phi. */
void visit_live_uses(Analyses *analyses, UseVisitor *visit, void *context);

/* For each instruction its block; NO_BLOCK for one that lies in none. */
const BlockId *defining_blocks(Analyses *analyses);

/* How many of the value's uses are operands of the block's live instructions. */
uint32_t uses_within(const Body *body, BlockId block, Value value, const uint32_t *uses);

#endif
