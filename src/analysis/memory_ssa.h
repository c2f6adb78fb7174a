/* Memory dependence, by way of memory SSA: all of memory is one variable, which each instruction
 * with an effect assigns, and which has a phi where paths with different states meet. */
#ifndef PTXC_ANALYSIS_MEMORY_SSA_H
#define PTXC_ANALYSIS_MEMORY_SSA_H

#include "analysis/alias.h"

/* The instruction that last had an effect; or MEMORY_PHI and a block; or NO_VALUE on entry. */
typedef uint32_t MemoryState;
#define MEMORY_PHI UINT32_C(0x80000000)

/* The state just before an instruction, and just after. */
MemoryState memory_before(Analyses *analyses, Value access);
MemoryState memory_after(Analyses *analyses, Value access);

/* The state at the start of a block, and at its end. */
MemoryState memory_on_entry(Analyses *analyses, BlockId block);
MemoryState memory_on_exit(Analyses *analyses, BlockId block);

/* Walks back from a simple load, through branches and loops, to the nearest state that may have
 * changed what it reads; or that the walk has reached after so many steps. It goes no further than
 * `since`, a state that dominates the load, and in which the load's address is the same as now. */
MemoryState nearest_clobber(Analyses *analyses, Value load, MemoryState since, uint32_t steps);

/* The same walk, for any location and from any state. */
MemoryState nearest_write(Analyses *analyses, const MemoryLocation *location, MemoryState state,
                          MemoryState since, uint32_t steps);

static inline bool is_unchanged_since(Analyses *analyses, const MemoryLocation *location,
                                      MemoryState state, MemoryState since, uint32_t steps)
{
    return nearest_write(analyses, location, state, since, steps) == since;
}

#endif
