/* The rewriter, for a pass that moves or copies the blocks of loops.
 *
 * It gives each chosen loop a preheader, and there calls the pass, which builds the loop as it
 * likes. Everything else is copied. Where a loop's blocks may be copied more than once, each value
 * that is used after the loop gets a phi wherever control leaves the loop's dominance, as in
 * loop-closed SSA form. */
#ifndef PTXC_REWRITE_LOOP_REWRITER_H
#define PTXC_REWRITE_LOOP_REWRITER_H

#include "analysis/loops.h"
#include "rewrite/rewriter.h"

typedef struct LoopRewriter LoopRewriter;

/* An induction variable that a pass adds to a loop, in values of the new body. */
typedef struct {
    Value start, step, phi;
} AddedInduction;

typedef ARRAY(AddedInduction) AddedInductions;

struct LoopRewriter {
    Rewriter rewriter;

    /* Set by the pass. */
    const bool *is_chosen; /* by loop; none is higher than HIGHEST_LOOP */
    /* Is called in the preheader, with the header's phis mapped to their initial values. */
    void (*transform)(LoopRewriter *pass, LoopId loop);
    bool copies_blocks;
    const bool *is_moved; /* optional, by value: the pass builds it, so it is not copied in place */
    /* Optional: builds such a value where it stood; for a terminator, its operand. */
    Value (*rebuild)(LoopRewriter *pass, Value old);

    const Loops *loops;
    const Edge **forced_edges; /* by block: the pass may name the edge that it always takes */
    LoopId *owners;            /* by block: the innermost chosen loop that holds it */
    Indices
        *members; /* by chosen loop: the blocks that it owns but its header, and its children's */
    Indices *closed_values; /* by block: the values of loops that get a phi there */
    AddedInductions *added; /* by chosen loop */
};

/* False, with nothing changed, if the phis would be out of all proportion to the function. */
bool rewrite_loops(LoopRewriter *pass, Function *function, Analyses *analyses);

/* In the preheader: gives the loop such a phi, once, and returns its index among those added. */
uint32_t add_induction(LoopRewriter *pass, LoopId loop, Value start, Value step);

static inline Value added_phi(const LoopRewriter *pass, LoopId loop, uint32_t index)
{
    return pass->added[loop].items[index].phi;
}

/* A copy of the present values of the header's phis. */
Values save_header_phis(LoopRewriter *pass, LoopId loop);

/* Whether the loop is small, may be copied, and fits so many times into what is left of the
 * function's budget for versions. If so, it takes that. */
bool may_version_loop(Function *function, Analyses *analyses, LoopId loop, uint32_t versions);

/* A preheader that chooses among versions of its loop. */
typedef struct {
    LoopId loop;
    BlockId block, first_way;
    Values starts; /* of the header's phis */
} Fork;

/* Ends the preheader with a branch on the condition; or, unless `cases` is NO_BLOCK, with a switch
 * that has the cases of that old block's. */
Fork fork_loop(LoopRewriter *pass, LoopId loop, Value condition, BlockId cases);

/* Goes on in the preheader of one version, with the header's phis at their initial values. */
void enter_version(LoopRewriter *pass, const Fork *fork, uint32_t way);

/* Adds an edge to a block that is to be the header, with the present values of its phis. */
void edge_to_header(LoopRewriter *pass, LoopId loop, BlockId block);

/* Gives the header a new block, and jumps there with the present values of its phis. */
void jump_to_header(LoopRewriter *pass, LoopId loop);

/* Enters the block that the header has at present, and builds its phis. False if no edge leads
 * there. Unless `has_back_edges`, later edges to the header go to another new block. */
bool enter_header(LoopRewriter *pass, LoopId loop, bool has_back_edges);

/* Gives the loop's blocks, but its header, new ones. It comes before any edge to those. */
void renew_members(LoopRewriter *pass, LoopId loop);

/* Copies the rest of the block at hand, up to its terminator. */
void copy_instructions(LoopRewriter *pass);

/* Copies the loop's blocks but its header. */
void copy_members(LoopRewriter *pass, LoopId loop);

/* After enter_header: copies the header and the other blocks, which make one turn of the loop. */
void copy_turn(LoopRewriter *pass, LoopId loop);

/* From the preheader: the whole loop as it is. */
void copy_loop(LoopRewriter *pass, LoopId loop);

#endif
