#include "rewrite/by_value.h"

static Value by_value_size(Function *function, const Parameter *parameter)
{
    return constant_bits(function, type_without_pointers(function->types, parameter->type),
                         type_size(function->types, parameter->pointee));
}

static uint32_t by_value_align(const Function *function, const Parameter *parameter)
{
    return max_u32(parameter->align, type_align(function->types, parameter->pointee));
}

Instruction by_value_alloca(Function *function, const Parameter *parameter)
{
    return (Instruction){.opcode = OP_ALLOCA,
                         .detail = align_detail(by_value_align(function, parameter)),
                         .type = parameter->type,
                         .a = by_value_size(function, parameter)};
}

Instruction by_value_copy(Function *function, const Parameter *parameter, Value to, Value from)
{
    uint32_t align = by_value_align(function, parameter);
    return (Instruction){.opcode = OP_MEMCPY,
                         .detail =
                             copy_alignments(align, parameter->align ? parameter->align : align),
                         .a = to,
                         .b = from,
                         .c = by_value_size(function, parameter)};
}
