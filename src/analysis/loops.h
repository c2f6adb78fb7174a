/* The loop forest: the natural loops of a body, and how they nest. */
#ifndef PTXC_ANALYSIS_LOOPS_H
#define PTXC_ANALYSIS_LOOPS_H

#include "analysis/analyses.h"

/* Loops are numbered in a preorder of the forest, whose root stands for the whole function. */
typedef uint32_t LoopId;
enum { NO_LOOP = 0 };

/* A pass leaves a loop alone if loops nest deeper than this within it. */
enum { HIGHEST_LOOP = 16 };

enum { NEGLIGIBLE_SHARE = 256 }; /* one part in so many; see repays_rewrite */

typedef struct {
    BlockId header;    /* which holds the IR's hint on unrolling */
    const Edge *latch; /* the back edge; NULL if there are several */
    LoopId parent;
    LoopId end;      /* the loops from itself up to this one are in it */
    uint32_t depth;  /* 1 for an outermost loop */
    uint32_t height; /* 0 for an innermost loop */
} Loop;

struct Loops {
    Loop *items;
    uint32_t count;      /* with NO_LOOP */
    LoopId *innermost;   /* by block */
    BlockId *next_block; /* by block: the next with the same innermost loop, or ENTRY_BLOCK */
    uint64_t work;       /* the sum of the frequencies of all instructions */
};

/* A body with an irreducible cycle counts as having no loops. */
const Loops *find_loops(Analyses *analyses);

static inline bool loop_contains(const Loops *loops, LoopId loop, BlockId block)
{
    return loops->innermost[block] - loop < loops->items[loop].end - loop;
}

/* The loop's blocks in their order, without those of its inner loops. None for NO_LOOP. */
#define EACH_OWN_BLOCK(block, loops, loop)                                  \
    for (BlockId block = (loops)->items[loop].header; block != ENTRY_BLOCK; \
         block = (loops)->next_block[block])

/* A guess at how often the loop's blocks run in one call: four turns for each level. */
static inline uint64_t loop_frequency(const Loops *loops, LoopId loop)
{
    return UINT64_C(1) << 2 * min_u32(loops->items[loop].depth, 8);
}

static inline uint64_t block_frequency(const Loops *loops, BlockId block)
{
    return loop_frequency(loops, loops->innermost[block]);
}

/* Whether a pass saves a share of the function's work that repays copying its body. `saved` adds up
 * the frequencies of the instructions that go. */
static inline bool repays_rewrite(const Loops *loops, uint64_t saved)
{
    return saved > loops->work / NEGLIGIBLE_SHARE;
}

bool is_invariant(Analyses *analyses, LoopId loop, Value value);

/* The edge by which the block's branch leaves the loop, if its other edge stays; or NULL. */
const Edge *exit_edge(const Body *body, const Loops *loops, LoopId loop, BlockId block);

/* What every edge from outside the loop brings for a phi of its header; or NO_VALUE. */
Value initial_value(const Body *body, const Loop *loop, Value phi);

/* What the loop's one back edge brings for it. */
static inline Value next_value(const Body *body, const Loop *loop, Value phi)
{
    return edge_arguments(body, loop->latch).items[phi - block_at(body, loop->header)->first];
}

static inline bool is_header_phi(const Body *body, const Loop *loop, Value value)
{
    const Block *header = block_at(body, loop->header);
    return value - header->first < header->phi_count;
}

#endif
