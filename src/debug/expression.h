/* The expressions that say how a value of the IR leads to a variable. */
#ifndef PTXC_DEBUG_EXPRESSION_H
#define PTXC_DEBUG_EXPRESSION_H

#include "debug/node.h"

typedef struct {
    uint32_t offset, size; /* the bytes of the variable that it speaks of */
    bool is_understood;    /* else nothing below is set */
    bool is_value;         /* the result is the variable's content, and not its address */
    bool is_constant;      /* it starts with `addend`, and not with a value of the IR */
    uint64_t addend;
    uint32_t from_bits, to_bits; /* of an unsigned conversion after that, or 0 */
    /* The operations from the first DW_OP_deref on, which are those and DW_OP_plus_uconst. */
    const uint64_t *path;
    uint32_t path_length;
} Expression;

/* The path points into the operations. */
Expression expression_of(const uint64_t *operations, uint32_t count);
Expression read_expression(NodeReader reader, DebugKey key);

static inline bool expression_is_whole(const Expression *expression)
{
    return expression->offset == 0 && expression->size == TO_THE_END;
}

#endif
