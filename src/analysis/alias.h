/* Alias analysis: which bytes an access touches, and whether two accesses can touch the same. */
#ifndef PTXC_ANALYSIS_ALIAS_H
#define PTXC_ANALYSIS_ALIAS_H

#include "analysis/analyses.h"

/* A pointer, as a base and a constant number of bytes. Equal bases are equal addresses. */
typedef struct {
    uint32_t base; /* a value; or for an address constant, SYMBOL_BASE and its symbol */
    int32_t offset;
} Address;

#define SYMBOL_BASE UINT32_C(0xC0000000)

Address split_address(const Body *body, Value pointer);

/* The bytes that an access touches. */
typedef struct {
    Value pointer;
    Address address;
    uint32_t size; /* UINT32_MAX if it is not known */
    uint8_t space;
} MemoryLocation;

/* Of a load or store, or of the destination of a copy or fill. */
MemoryLocation location_of(const Analyses *analyses, const Instruction *access);

/* The pointer without its offsets and casts, as far as those are followed. */
Value underlying_object(const Body *body, Value pointer);

/* Two such spaces share no memory. A space with no role may be a second view of another's. */
bool is_separate_space(const Target *target, uint32_t space);

/* The two are compared at one moment: a value that both are based on must be the same in both. */
bool may_alias(Analyses *analyses, const MemoryLocation *a, const MemoryLocation *b);

/* Whether an instruction with an effect may change the bytes, or let another thread's change be
 * seen there. */
bool may_modify(Analyses *analyses, const Instruction *instruction, const MemoryLocation *location);

/* The alignment that a pointer is known to have from how it is computed, or `least` if that is
 * more. */
uint64_t known_alignment(const Analyses *analyses, Value pointer, uint64_t least);

#endif
