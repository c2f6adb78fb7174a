/* Where accesses go, and whether two of them can touch the same bytes. */
#ifndef PTXC_OPT_ALIAS_H
#define PTXC_OPT_ALIAS_H

#include "ir/function.h"
#include "spec/target.h"

typedef struct {
    int64_t offset;
    Value base; /* the address but for its constant offset */
    uint32_t size;
    uint8_t space;
} Extent;

/* The pointer without its offsets and casts, as far as those are followed. */
Value underlying_object(const Body *body, Value pointer);

/* Of a load or store in `function->body`. */
Extent extent_of(Function *function, const Instruction *access);

/* Two such spaces share no memory. A space with no role may be a second view of another's. */
bool is_separate_space(const Target *target, uint32_t space);

bool may_overlap(const Function *function, const Target *target, const Extent *a, const Extent *b);

/* The alignment that a pointer is known to have from how it is computed, or `least` if that is
 * more. */
uint64_t known_alignment(const Function *function, Value pointer, uint64_t least);

#endif
