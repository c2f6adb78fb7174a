/* Alignment analysis: the low bits of a pointer, from how it is computed and from what the program
 * assumes. A question is answered on demand, by a bounded walk back through the operands. */
#ifndef PTXC_ANALYSIS_ALIGNMENT_H
#define PTXC_ANALYSIS_ALIGNMENT_H

#include "analysis/analyses.h"

/* A pointer or an integer leaves `rest` when it is divided by `modulus`, a power of two. */
typedef struct {
    uint32_t modulus, rest;
} Congruence;

typedef struct {
    uint32_t base; /* as in an Address */
    Congruence congruence;
    BlockId block;    /* it holds in those that this one dominates */
    uint32_t earlier; /* in its hash chain, from 1 */
} Assumption;

/* All zeros is none. */
typedef struct {
    ARRAY(Assumption) all;
    uint32_t newest[128]; /* by hash of the base, from 1 */
} Assumptions;

/* It must hold wherever a later question is about, in the block and in those that it dominates. */
void assume_congruence(Analyses *analyses, Assumptions *assumptions, Value value,
                       Congruence congruence, BlockId block);

/* The alignment that a pointer has in the block, or `least` if that is more. */
uint64_t assumed_alignment(Analyses *analyses, const Assumptions *assumptions, Value pointer,
                           BlockId block, uint64_t least);

/* What holds with no assumptions, and so anywhere. */
Congruence known_congruence(Analyses *analyses, Value value);
uint64_t known_alignment(Analyses *analyses, Value pointer, uint64_t least);

#endif
