/* Tells instructions apart by all but their location, for the tables that find equal ones. */
#ifndef PTXC_IR_HASH_H
#define PTXC_IR_HASH_H

#include <stddef.h>

#include "ir/instruction.h"

/* With a list, `a` says only where it lies, so its contents count instead. */
static inline uint32_t instruction_hash(const Instruction *instruction, const uint32_t *list)
{
    uint64_t a = list ? 0 : instruction->a;
    if (list)
        EACH(index, instruction->b)
            a = (a ^ list[index]) * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    /* The products do not wait for each other. */
    uint64_t sum =
        a * UINT64_C(0x9E3779B97F4A7C15) + instruction->b * UINT64_C(0xC2B2AE3D27D4EB4F) +
        (instruction->c + ((uint32_t)instruction->detail << 24)) * UINT64_C(0xD6E8FEB86659FD93) +
        (instruction->type + ((uint32_t)instruction->opcode << 24)) * UINT64_C(0xA0761D6478BD642F);
    return (uint32_t)(sum >> 32);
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
