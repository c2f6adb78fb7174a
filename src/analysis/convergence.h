/* Where threads that a pass parts would meet again, and whether a convergent operation comes first.
 */
#ifndef PTXC_ANALYSIS_CONVERGENCE_H
#define PTXC_ANALYSIS_CONVERGENCE_H

#include "analysis/loops.h"

/* All but `function` is filled in when first needed. */
typedef struct {
    const Function *function;
    uint32_t *convergent_before; /* by block: how many earlier blocks have a convergent operation */
    const uint32_t *cycles;
} Convergence;

/* Whether a block from `start` up to `end` has a convergent operation. */
bool has_convergent(Convergence *convergence, BlockId start, BlockId end);

/* A bit for each of the block's exits that may lead to a convergent operation before the paths from
 * it are one again. */
enum { MOST_TRACED_EXITS = 16 };
uint32_t exits_to_convergent(Convergence *convergence, BlockId id);

/* Whether the body has a convergent operation other than one that never returns, such as a panic.
 */
bool may_go_on_from_convergent(const Body *body);

/* Whether all threads that go on leave the loop for one block. Only then do those that take
 * different copies of it meet again there. */
bool has_one_way_on(const Body *body, const Loops *loops, LoopId id);

#endif
