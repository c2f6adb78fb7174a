/* What each loop holds, apart from the loops within it. */
#ifndef PTXC_ANALYSIS_LOOP_SUMMARY_H
#define PTXC_ANALYSIS_LOOP_SUMMARY_H

#include "analysis/loops.h"

struct LoopSummary {
    uint32_t size; /* in live instructions, without phis */
    uint32_t exit_count;
    const Edge *exit; /* one of them */
    bool has_effect;
    bool is_convergent;
    bool may_stop;          /* the thread, as a call or inline assembly may */
    bool has_call;          /* or a trap */
    bool has_division;      /* see is_slow_division */
    bool has_long_division; /* of more than 32 bits in all */
    bool is_unique;         /* it holds what may not be duplicated */
};

/* Whether ptxas makes a routine of it: a division by a variable, or an exact square root. */
bool is_slow_division(const Instruction *instruction);

const LoopSummary *summarize_loop(Analyses *analyses, LoopId id);

/* Whether it has no effect, no phis but induction variables, and one exit, with a trip count. */
bool is_idle_and_finite(Analyses *analyses, LoopId loop);

/* Whether it is an innermost loop that only the test at its one latch leaves. */
bool is_simple_loop(Analyses *analyses, LoopId id);

/* Whether it is also free of calls, and has at most so many instructions, as ptxas asks of a loop
 * that it unrolls. */
bool is_small_loop(Analyses *analyses, LoopId id, uint32_t largest);

/* A guess at whether ptxas will unroll the loop. */
bool is_left_to_unroll(Analyses *analyses, LoopId id);

#endif
