/* Wrappers around `lower`, so that expansions read like formulas. Part of legalizer.h. */
#ifndef PTXC_LEGALIZE_HELPERS_H
#define PTXC_LEGALIZE_HELPERS_H

#include "legalize/legalizer.h"

/* Such a constant needs no translating. */
static inline bool is_plain_number(const Instruction *constant)
{
    return constant->opcode == OP_CONSTANT && !type_is_pointer(constant->type);
}

static inline Value source_value(Legalizer *pass, Value old)
{
    if (!value_is_constant(old))
        return pass->rewriter.values[old];
    return is_plain_number(at(pass->body, old)) ? old : translate_constant(pass, old);
}

static inline Type type_here(const Legalizer *pass, Value value)
{
    return type_of(pass->body, value);
}

static inline uint32_t bits_here(const Legalizer *pass, Value value)
{
    return type_bits(type_here(pass, value));
}

/* Whether a source value that the block uses is made there, for that use alone. */
static inline bool is_used_only_here(const Legalizer *pass, BlockId id, Value old)
{
    const Block *block = block_at(pass->rewriter.old, id);
    return old >= block->first && old < block->end && pass->rewriter.uses[old] == 1;
}

static inline bool is_legal(const Legalizer *pass, Type type)
{
    return target_type_is_legal(pass->target, type);
}

/* Whether the value is in one register, and not in parts. */
static inline bool is_register(const Legalizer *pass, Value value)
{
    const Instruction *instruction = at(pass->body, value);
    if (value_is_constant(value))
        return is_legal(pass, instruction->type);
    return instruction->opcode != OP_PARTS && instruction->opcode != OP_INSERT_VALUE;
}

static inline bool has_operation(const Legalizer *pass, Opcode opcode, Type type)
{
    return is_legal(pass, type) && target_is_legal(pass->target, opcode, type);
}

static inline bool is_signed_division(Opcode opcode)
{
    return opcode == OP_SDIV || opcode == OP_SREM;
}

static inline bool is_remainder(Opcode opcode)
{
    return opcode == OP_UREM || opcode == OP_SREM;
}

static inline Type address_type(const Legalizer *pass, uint32_t space)
{
    return type_without_pointers(pass->types, type_pointer(space));
}

static inline Value *new_values(Legalizer *pass, uint32_t count)
{
    return NEW_UNSET(pass->scratch, Value, count);
}

/* A constant, address or slot. */
static inline Value move_to_register(Legalizer *pass, Value constant)
{
    return reuse_fields(pass->builder, plain_head(OP_MOVE, type_here(pass, constant)), constant,
                        NO_VALUE, NO_VALUE);
}

Value number(Legalizer *pass, Type type, int64_t value);
Value real(Legalizer *pass, Type type, double value);
Value mask(Legalizer *pass, Type type, uint32_t start, uint32_t end);
Value convert(Legalizer *pass, Opcode opcode, Type type, Value a);
Value unary(Legalizer *pass, Opcode opcode, Value a);
Value ternary(Legalizer *pass, Opcode opcode, Value a, Value b, Value c);
Value binary(Legalizer *pass, Opcode opcode, Value a, Value b);
Value binary_with(Legalizer *pass, Opcode opcode, Value a, int64_t b);
Value plus_bytes(Legalizer *pass, Value address, int64_t offset);

/* A float operation that ignores the function's flush mode. */
Value exactly(Legalizer *pass, Opcode opcode, Type type, Value a, Value b);
Value compare(Legalizer *pass, uint32_t predicate, Value a, Value b);
Value compare_with(Legalizer *pass, uint32_t predicate, Value a, int64_t b);
Value choose(Legalizer *pass, Value condition, Value if_true, Value if_false);
Value negate(Legalizer *pass, Value a);
Value invert(Legalizer *pass, Value a);

/* The bits of `inside` where `chosen` is set, and those of `outside` elsewhere. */
Value merge_bits(Legalizer *pass, Value outside, Value inside, Value chosen);

/* Truncates, or extends by `extension`, or does nothing, to reach the type. */
Value resize(Legalizer *pass, Opcode extension, Type type, Value a);
Value bitcast(Legalizer *pass, Type type, Value a);
Value as_integer(Legalizer *pass, Value a);

#endif
