/* What a pass may ask about a function. An analysis changes nothing. Each one is computed when it
 * is first asked for, and lasts until the body is rewritten.
 *
 *   analysis/uses.h          use counts, and the block that defines each value
 *   analysis/access_lists.h  the instructions of each block that may touch memory
 *   analysis/loops.h         the loop forest
 *   analysis/loop_summary.h  what each loop holds
 *   analysis/escape.h        where the address of each alloca goes
 *   analysis/objects.h       the object that each pointer is based on, and what is done with it
 *   analysis/memory_ssa.h    the nearest write that a load may see
 *   analysis/call_graph.h    the order of functions, and summaries of callees
 *
 * The others in this folder, such as alias analysis and the liveness of allocas, keep no state
 * between passes. Dominators are part of the IR: see
 * ir/cfg.h. */
#ifndef PTXC_ANALYSIS_ANALYSES_H
#define PTXC_ANALYSIS_ANALYSES_H

#include "ir/function.h"
#include "spec/target.h"

typedef struct AccessLists AccessLists;
typedef struct CallGraph CallGraph;
typedef struct Loops Loops;
typedef struct LoopSummary LoopSummary;
typedef struct MemorySsa MemorySsa;
typedef struct MetadataCache MetadataCache;
typedef struct Objects Objects;
typedef struct PointerTrace PointerTrace;

/* In scratch memory; NULL until asked for. */
typedef struct {
    const uint32_t *uses;
    const BlockId *defining_blocks;
    const AccessLists *accesses;
    const PointerTrace *allocas;
    const Loops *loops;
    LoopSummary *loop_summaries;
    const Objects *objects;
    MemorySsa *memory;
} CachedAnalyses;

typedef struct {
    const Function *function;
    const Body *body; /* the function's own; during a rewrite, the old one */
    Target *target;
    const CallGraph *call_graph; /* empty at -O0 */
    /* The members of one of the function's nodes; none if it is no tuple, or is broken. */
    MetadataTuple (*read_tuple)(const Function *function, MetadataId node);
    MetadataCache *metadata; /* what has been read; it outlasts rewrites */
    CachedAnalyses cached;
} Analyses;

#endif
