/* Liveness of the contents of allocas: where what one holds may yet be read. Sets of allocas are
 * the bits of one word, so the analysis follows only so many at once. */
#ifndef PTXC_ANALYSIS_ALLOCA_LIVENESS_H
#define PTXC_ANALYSIS_ALLOCA_LIVENESS_H

#include "analysis/analyses.h"

typedef uint64_t AllocaSet;
enum { MOST_FOLLOWED_ALLOCAS = 64 };

/* In scratch memory. Ready for follow_alloca once `analyses` is set and the rest is zero. */
typedef struct {
    Analyses *analyses;
    Value allocas[MOST_FOLLOWED_ALLOCAS];
    uint32_t count;
    uint8_t *numbers;         /* by value: its place among those, from 1 */
    AllocaSet *live_on_entry; /* by block */
} AllocaLiveness;

/* What one instruction does to them. */
typedef struct {
    AllocaSet read, written;
    AllocaSet killed; /* written in full, or left undefined */
} AllocaEffects;

/* Adds an alloca of the entry block that is not captured. One in a loop would not do: filling this
 * turn's memory leaves the last turn's alive. False if there is no room. */
bool follow_alloca(AllocaLiveness *liveness, Value alloca);

/* Follows the last of those calls. */
void find_alloca_liveness(AllocaLiveness *liveness);

AllocaSet live_on_exit(const AllocaLiveness *liveness, BlockId block);
AllocaEffects alloca_effects(const AllocaLiveness *liveness, Value instruction);

static inline AllocaSet live_before(AllocaEffects effects, AllocaSet live_after)
{
    return (live_after & ~effects.killed) | effects.read;
}

#endif
