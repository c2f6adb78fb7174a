/* SSA construction: turns variables into values during a rewrite, with phis at the iterated
 * dominance frontiers of their assignments (Cytron and others). */
#ifndef PTXC_REWRITE_SSA_H
#define PTXC_REWRITE_SSA_H

#include "rewrite/rewriter.h"

/* Lists of numbers that share one pool. A list is the index, from 1, of its newest link. */
typedef struct {
    uint32_t item, next;
} Link;

typedef struct {
    Type type;
    Value value;          /* at the point that the rewrite has reached; NO_VALUE if undefined */
    uint32_t assignments; /* a list of blocks */
    BlockId first_block, last_block; /* of those that mention it */
    bool is_mentioned;
    bool is_read;
    bool starts_assigned; /* the first mention is an assignment */
} Variable;

typedef struct {
    uint32_t variable;
    Value value;
    BlockId block;
} Overwritten;

/* In scratch memory. */
typedef struct {
    Function *function;
    const Body *body;
    Variable *variables;
    uint32_t count;
    ARRAY(Link) links;
    uint32_t *phis; /* for each old block, a list of variables */
    ARRAY(Overwritten) history;
} SsaBuilder;

/* `body` is the one that the rewrite will start from. The caller then gives each variable its type.
 */
void ssa_start(SsaBuilder *ssa, Function *function, const Body *body, uint32_t count);

/* Before the rewriter, every read and assignment is announced, in the order of the blocks. */
void ssa_expect_read(SsaBuilder *ssa, uint32_t variable, BlockId block);
void ssa_expect_assignment(SsaBuilder *ssa, uint32_t variable, BlockId block);

/* False if the phis would be out of all proportion to the function. */
bool ssa_place_phis(SsaBuilder *ssa);

/* Follows rewriter_phis. */
void ssa_enter(SsaBuilder *ssa, Rewriter *rewriter);

/* The whole of a Rewriter's `carry`. */
void ssa_carry(SsaBuilder *ssa, Rewriter *rewriter, const Edge *edge);

Value ssa_read(SsaBuilder *ssa, uint32_t variable);
void ssa_assign(SsaBuilder *ssa, uint32_t variable, Value value, BlockId block);

#endif
