/* Tells instructions apart by all but their location, for the tables that find equal ones. */
#ifndef PTXC_IR_HASH_H
#define PTXC_IR_HASH_H

#include <stddef.h>

#include "ir/instruction.h"

/* With a list, `a` says only where it lies, so its contents count instead. */
static inline uint32_t instruction_hash(const Instruction *instruction, const uint32_t *list)
{
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t a = list ? 0 : instruction->a;
    if (list)
        EACH(index, instruction->b)
            a = (a ^ list[index]) * odd + (a >> 32);
    uint64_t head = instruction->opcode | (uint32_t)instruction->detail << 8 |
                    (uint64_t)instruction->type << 16;
    uint64_t hash = (head * odd ^ a ^ (uint64_t)instruction->b << 29) * odd;
    return (uint32_t)((hash ^ hash >> 32 ^ instruction->c) * odd >> 32);
}

/* `lists` holds the list of `kept`, if `wanted` has one. */
static inline bool instruction_equal(const Instruction *wanted, const uint32_t *list,
                                     const Instruction *kept, const uint32_t *lists)
{
    /* Compared with !=, the small fields are read as one word, which must wait for their stores. */
    if ((uint32_t)((wanted->opcode ^ kept->opcode) | (wanted->detail ^ kept->detail) |
                   (wanted->flags ^ kept->flags)) |
        (wanted->type ^ kept->type) | (wanted->b ^ kept->b) | (wanted->c ^ kept->c))
        return false;
    if (!list)
        return wanted->a == kept->a;
    return memcmp(list, lists + kept->a, wanted->b * sizeof *list) == 0;
}

#endif
