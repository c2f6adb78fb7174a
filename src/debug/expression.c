/* Front ends and LLVM's passes write few shapes of expression. This knows offsets, chains of
 * pointers, conversions and fragments; a variable with any other has no location. */
#include "debug/expression.h"

#include "debug/dwarf.h"

typedef struct {
    const uint64_t *next, *end;
} Operations;

static bool comes(const Operations *rest, uint32_t index, uint64_t operation)
{
    return index < rest->end - rest->next && rest->next[index] == operation;
}

/* Takes the operation and its operands, if they are next. */
static bool take(Operations *rest, uint64_t operation, uint32_t operands)
{
    bool is_next = comes(rest, 0, operation) && operands < rest->end - rest->next;
    rest->next += is_next ? 1 + operands : 0;
    return is_next;
}

/* False if it is not of whole bytes; the expression then speaks of the bytes around it. */
static bool take_fragment(Operations *rest, Expression *expression)
{
    if (rest->end - rest->next < 3 || rest->end[-3] != DW_OP_LLVM_fragment)
        return true;
    uint64_t offset = rest->end[-2], size = rest->end[-1];
    if (size == 0 || size == DW_OP_stack_value || size == DW_OP_deref || (offset | size) >> 32)
        return false;
    rest->end -= 3;
    expression->offset = (uint32_t)(offset / 8);
    expression->size = (uint32_t)((offset % 8 + size + 7) / 8);
    return (offset | size) % 8 == 0;
}

static void take_addends(Operations *rest, Expression *expression)
{
    for (;;) {
        bool adds = comes(rest, 2, DW_OP_plus);
        if (take(rest, DW_OP_plus_uconst, 1))
            expression->addend += rest->next[-1];
        else if ((adds || comes(rest, 2, DW_OP_minus)) && take(rest, DW_OP_constu, 2))
            expression->addend += adds ? rest->next[-2] : 0 - rest->next[-2];
        else
            return;
    }
}

static void take_conversion(Operations *rest, Expression *expression)
{
    if (!comes(rest, 0, DW_OP_LLVM_convert) || !comes(rest, 2, DW_ATE_unsigned) ||
        !comes(rest, 3, DW_OP_LLVM_convert) || !comes(rest, 5, DW_ATE_unsigned) ||
        rest->next[1] - 1 >= 64 || rest->next[4] - 1 >= 64)
        return;
    expression->from_bits = (uint32_t)rest->next[1];
    expression->to_bits = (uint32_t)rest->next[4];
    rest->next += 6;
}

static void take_path(Operations *rest, Expression *expression)
{
    expression->path = rest->next;
    while (take(rest, DW_OP_deref, 0))
        take(rest, DW_OP_plus_uconst, 1);
    expression->path_length = (uint32_t)(rest->next - expression->path);
}

/* It repeats the address space, which the pointer's type tells. */
static void take_space(Operations *rest)
{
    if (comes(rest, 2, DW_OP_swap) && comes(rest, 3, DW_OP_xderef))
        take(rest, DW_OP_constu, 3);
}

Expression expression_of(const uint64_t *operations, uint32_t count)
{
    Expression expression = {.size = TO_THE_END, .is_understood = true};
    if (count == 0)
        return expression;
    Operations rest = {operations, operations + count};
    bool is_in_bytes = take_fragment(&rest, &expression);
    if (is_in_bytes && rest.next == rest.end)
        return expression;
    if (comes(&rest, 2, DW_OP_stack_value) &&
        (take(&rest, DW_OP_constu, 1) || take(&rest, DW_OP_consts, 1))) {
        expression.is_constant = true;
        expression.addend = rest.next[-1];
    }
    take_space(&rest);
    take_addends(&rest, &expression);
    take_conversion(&rest, &expression);
    take_path(&rest, &expression);
    take_space(&rest);
    expression.is_value = take(&rest, DW_OP_stack_value, 0);
    expression.is_understood = is_in_bytes && rest.next == rest.end;
    return expression;
}

Expression read_expression(NodeReader reader, DebugKey key)
{
    DebugNode node;
    read_node(reader, key, FIELD_BIT(FIELD_ITEMS), &node);
    return node.kind == NODE_EXPRESSION ? expression_of(node.items.items, node.items.count)
                                        : (Expression){.size = TO_THE_END};
}
