/* The calling convention. Each argument and result is passed in a slot, which is one .param
 * variable. */
#ifndef PTXC_IR_ABI_H
#define PTXC_IR_ABI_H

#include "ir/module.h"

typedef struct {
    uint64_t size; /* 0 for void and for empty types, which have no slot */
    uint32_t align;
    /* The integer, f32 or f64 that the slot is declared as and that a narrower integer is
     * extended to; TYPE_VOID for an array of bytes, which holds the value as memory would. */
    Type scalar;
} Slot;

Slot abi_slot(const Types *types, const Parameter *parameter, bool is_kernel);

/* Whether alignstack gives a kernel's by-value argument less alignment than its pointer promises.
 */
bool abi_is_underaligned(const Types *types, const Parameter *parameter);

/* A slot for each fixed parameter and, if there may be more, one for a generic pointer to the rest,
 * which lie in memory one after another, each at its ABI alignment. */
static inline uint32_t abi_slot_count(const Signature *signature)
{
    return signature->fixed_count + signature->is_variadic;
}

Slot abi_parameter_slot(const Types *types, const Signature *signature, uint32_t index,
                        bool is_kernel);

#endif
