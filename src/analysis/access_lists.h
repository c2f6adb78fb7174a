/* For each block, the live instructions that may touch memory, allocate it or have an effect, apart
 * from its terminator. They are few, and the passes on memory look at no others. */
#ifndef PTXC_ANALYSIS_ACCESS_LISTS_H
#define PTXC_ANALYSIS_ACCESS_LISTS_H

#include "analysis/analyses.h"

struct AccessLists {
    Value *values;    /* in block order */
    uint32_t *starts; /* by block, and one more */
};

const AccessLists *list_accesses(Analyses *analyses);

static inline Values accesses_in(const AccessLists *lists, BlockId block)
{
    return (Values){lists->values + lists->starts[block],
                    lists->starts[block + 1] - lists->starts[block]};
}

#endif
