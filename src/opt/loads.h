/* Finds, during a rebuild, the loads whose value is already at hand. */
#ifndef PTXC_OPT_LOADS_H
#define PTXC_OPT_LOADS_H

#include "ir/builder.h"
#include "opt/alias.h"

enum { MOST_REMEMBERED = 16 };

typedef struct {
    Extent extent;
    Value value;
    BlockId block; /* the old one where it was loaded or stored */
} Remembered;

/* Starts as zeros. */
typedef struct {
    Remembered contents[MOST_REMEMBERED];
    uint32_t count;
} KnownMemory;

/* Blocks are entered in order, so whatever was written on the way has been seen, but in a cycle. */
void known_memory_enter(KnownMemory *memory, const Body *old, BlockId block);

/* Builds a load or store of new values, or else gives what the load would find. */
Value build_known_access(KnownMemory *memory, Builder *builder, const Target *target,
                         Instruction access, BlockId block);

#endif
