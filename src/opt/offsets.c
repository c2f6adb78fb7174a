#include "opt/offsets.h"

enum { DEEPEST = 5, SMALL_CONSTANT = 1 << 16 };

/* An index as `rest` plus a constant, both at the width of the address. */
typedef struct {
    Value rest;
    uint64_t constant;
} Split;

typedef struct {
    Builder *builder; /* NULL to find only the constant */
    const Body *body;
    Type type;   /* of the index */
    Value small; /* an extension in it whose result is known to be far from wrapping, if any */
} Splitter;

/* Whether extending the result is the same as extending the operands. */
static bool commutes_with(const Instruction *instruction, Opcode extension)
{
    if (instruction->opcode == OP_OR)
        return instruction->flags & DISJOINT;
    return extension == OP_NONE ||
           (instruction->flags & (extension == OP_SEXT ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP));
}

static Value widened(const Splitter *splitter, Value value, Opcode extension)
{
    return splitter->builder ? build_resize(splitter->builder, extension, splitter->type, value)
                             : NO_VALUE;
}

static Value with_constant(const Splitter *splitter, Opcode opcode, Value value, uint64_t bits)
{
    if (!splitter->builder)
        return NO_VALUE;
    return build_binary(splitter->builder, opcode, value,
                        constant_bits(splitter->builder->function, splitter->type, bits));
}

static Split split(const Splitter *splitter, Value index, Opcode extension, uint32_t depth);

static uint64_t constant_in(const Splitter *splitter, Value index, Opcode extension, uint32_t depth)
{
    Splitter finder = {NULL, splitter->body, splitter->type, splitter->small};
    return split(&finder, index, extension, depth).constant;
}

/* Only called to build if the index has a constant part. */
static Split split_operation(const Splitter *splitter, Instruction operation, Opcode extension,
                             uint32_t depth)
{
    uint64_t bits;
    if (!constant_read(splitter->body, operation.b, &bits)) {
        /* Under an extension, this would trade one narrow addition for a wide one. */
        if (operation.opcode != OP_ADD || extension != OP_NONE)
            return (Split){0};
        Split a = split(splitter, operation.a, extension, depth);
        Split b = split(splitter, operation.b, extension, depth);
        Value sum =
            splitter->builder ? build_binary(splitter->builder, OP_ADD, a.rest, b.rest) : NO_VALUE;
        return (Split){sum, a.constant + b.constant};
    }
    uint32_t width = type_bits(operation.type);
    Split inner = split(splitter, operation.a, extension, depth);
    if (operation.opcode == OP_SHL)
        return bits < width ? (Split){with_constant(splitter, OP_SHL, inner.rest, bits),
                                      inner.constant << bits}
                            : (Split){0};
    if (extension != OP_ZEXT)
        bits = (uint64_t)sign_extend(bits, width);
    if (operation.opcode == OP_MUL)
        return (Split){with_constant(splitter, OP_MUL, inner.rest, bits), inner.constant * bits};
    return (Split){inner.rest, inner.constant + bits};
}

static Split split(const Splitter *splitter, Value index, Opcode extension, uint32_t depth)
{
    if (splitter->builder && constant_in(splitter, index, extension, depth) == 0)
        return (Split){widened(splitter, index, extension), 0};
    if (depth == 0 || value_is_constant(index))
        return (Split){0};
    Instruction instruction = *at(splitter->body, index);
    switch (instruction.opcode) {
    case OP_SEXT:
    case OP_ZEXT:
        if (extension != OP_NONE)
            return (Split){0};
        if (index == splitter->small)
            return split_operation(splitter, *at(splitter->body, instruction.a), OP_SEXT,
                                   depth - 1);
        if ((instruction.flags & NON_NEGATIVE) &&
            !commutes_with(at(splitter->body, instruction.a), OP_ZEXT))
            return split(splitter, instruction.a, OP_SEXT, depth - 1);
        return split(splitter, instruction.a, instruction.opcode, depth - 1);
    case OP_ADD:
    case OP_OR:
    case OP_SHL:
    case OP_MUL:
        if (!commutes_with(&instruction, extension))
            return (Split){0};
        return split_operation(splitter, instruction, extension, depth - 1);
    default: return (Split){0};
    }
}

static bool is_variable_step(const Body *body, const Instruction *instruction)
{
    return !value_is_constant(instruction->b) && !type_is_vector(instruction->type) &&
           type_bits(type_of(body, instruction->b)) <= 64;
}

static uint64_t constant_step(const Body *body, Value pointer)
{
    const Instruction *step = at(body, pointer);
    uint64_t bits;
    if (step->opcode == OP_ADDRESS)
        return constant_payload(step);
    return step->opcode == OP_PTRADD && constant_read(body, step->b, &bits) ? bits : 0;
}

static bool has_small_constant(const Body *body, const Instruction *operation, uint64_t limit)
{
    uint64_t bits;
    if (!constant_read(body, operation->b, &bits))
        return false;
    int64_t number = sign_extend(bits, type_bits(operation->type));
    return number != 0 && number < (int64_t)limit && number > -(int64_t)limit;
}

/* Shared and local memory are far below a gigabyte, so an index that stays in bounds there is
 * small. If it is a 32-bit sum with a small constant, that sum did not wrap as a signed one. */
static Value find_small_extension(const Target *target, const Body *body, const Instruction *step)
{
    uint32_t space = type_address_space(step->type);
    if (!(step->flags & NO_SIGNED_WRAP) ||
        (space != target_space(target, SPACE_SHARED) && space != target_space(target, SPACE_LOCAL)))
        return NO_VALUE;
    Value index = step->b;
    const Instruction *scale = at(body, index);
    if ((scale->opcode == OP_SHL && has_small_constant(body, scale, bit_length(SMALL_CONSTANT))) ||
        (scale->opcode == OP_MUL && has_small_constant(body, scale, SMALL_CONSTANT)))
        index = scale->a;
    if (opcode_of(body, index) != OP_SEXT && opcode_of(body, index) != OP_ZEXT)
        return NO_VALUE;
    const Instruction *sum = at(body, at(body, index)->a);
    return sum->opcode == OP_ADD && sum->type == TYPE_I32 &&
                   has_small_constant(body, sum, SMALL_CONSTANT)
               ? index
               : NO_VALUE;
}

static Splitter splitter_for(const Target *target, const Body *body, const Instruction *step)
{
    return (Splitter){NULL, body, type_of(body, step->b), find_small_extension(target, body, step)};
}

bool hides_constant_offset(const Target *target, const Body *body, const Instruction *step)
{
    if (!is_variable_step(body, step))
        return false;
    Splitter finder = splitter_for(target, body, step);
    return constant_step(body, step->a) != 0 ||
           constant_in(&finder, step->b, OP_NONE, DEEPEST) != 0;
}

Value build_step(Builder *builder, const Target *target, Instruction step)
{
    if (!hides_constant_offset(target, builder->body, &step))
        return build(builder, step);
    Splitter splitter = splitter_for(target, builder->body, &step);
    splitter.builder = builder;
    Split index = split(&splitter, step.b, OP_NONE, DEEPEST);
    uint64_t offset = constant_step(builder->body, step.a);
    Value base = with_constant(&splitter, OP_PTRADD, step.a, 0 - offset);
    base = build_binary(builder, OP_PTRADD, base, index.rest);
    return with_constant(&splitter, OP_PTRADD, base, offset + index.constant);
}
