/* Alias analysis: which bytes an access touches, and whether two accesses can touch the same. */
#ifndef PTXC_ANALYSIS_ALIAS_H
#define PTXC_ANALYSIS_ALIAS_H

#include "analysis/objects.h"

/* A pointer, as a base and a constant number of bytes. Equal bases are equal addresses. */
typedef struct {
    uint32_t base; /* a value; or for an address constant, SYMBOL_BASE and its symbol */
    int32_t offset;
} Address;

Address split_address(const Body *body, Value pointer);

/* Whether the bytes at `whole` include all of those at `part`. */
static inline bool address_covers(Address whole, uint32_t whole_size, Address part,
                                  uint32_t part_size)
{
    return whole.base == part.base && whole.offset <= part.offset &&
           (int64_t)part.offset + part_size <= (int64_t)whole.offset + whole_size;
}

/* The bytes that an access touches. */
typedef struct {
    Value pointer;
    Address address;
    uint32_t size; /* UINT32_MAX if it is not known */
    AliasTags tags;
    uint8_t space;
} MemoryLocation;

/* Of a load or store, or of the destination of a copy or fill. */
MemoryLocation location_of(const Analyses *analyses, const Instruction *access);

MemoryLocation source_location_of(const Analyses *analyses, const Instruction *copy);

/* The pointer without its offsets and casts, as far as those are followed. */
Value underlying_object(const Body *body, Value pointer);

/* Two such spaces share no memory. A space with no role may be a second view of another's. */
bool is_separate_space(const Target *target, uint32_t space);

/* The two are compared at one moment: a value that both are based on must be the same in both. */
bool may_alias(Analyses *analyses, const MemoryLocation *a, const MemoryLocation *b);

/* Whether an instruction with an effect may change the bytes, or let another thread's change be
 * seen there. */
bool may_modify(Analyses *analyses, const Instruction *instruction, const MemoryLocation *location);

/* Whether an instruction may read the bytes, or let another thread see them. */
bool may_read(Analyses *analyses, const Instruction *instruction, const MemoryLocation *location);

#endif
