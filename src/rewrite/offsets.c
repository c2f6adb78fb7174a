#include "rewrite/offsets.h"

#include "analysis/linear_address.h"
#include "ir/known_bits.h"

enum { DEEPEST = 6, SMALL_CONSTANT = 1 << 16, LARGEST_WORD_OFFSET = 1 << 29 };

/* An index as one or two terms plus a constant, all at the width of the address. Where the constant
 * is zero the index stays as it is, and there are no terms. */
typedef struct {
    Value terms[2];
    uint32_t count;
    uint64_t constant;
} Split;

typedef struct {
    Builder *builder; /* NULL to find only the constant */
    const Body *body;
    Type type;   /* of the index */
    Value small; /* an extension in it whose result is known to be far from wrapping, if any */
    bool is_in_small_space;
} Splitter;

static bool may_hold_constant(Opcode opcode)
{
    return opcode == OP_ADD || opcode == OP_OR || opcode == OP_SHL || opcode == OP_MUL;
}

/* Whether the operands' known bits keep the result from wrapping, as a missing flag would. */
static bool is_too_small_to_wrap(const Body *body, const Instruction *operation, Opcode extension)
{
    uint32_t width = type_bits(operation->type);
    uint64_t limit = low_mask(width - (extension == OP_SEXT));
    uint64_t a = ~known_zeros(body, operation->a);
    if (a >= limit + (extension == OP_SEXT))
        return false;
    uint64_t b = ~known_zeros(body, operation->b);
    switch (operation->opcode) {
    case OP_ADD:
        return b <= limit - a ||
               (extension == OP_SEXT && opcode_of(body, operation->b) == OP_CONSTANT && b > limit);
    case OP_MUL: return b <= limit / (a + 1);
    default: return b < width && a <= limit >> b;
    }
}

/* Whether it commutes with the extension, by its flags or by its operands' known bits. */
static bool is_exact(const Body *body, const Instruction *operation, Opcode extension)
{
    uint64_t bits;
    if (commutes_with(operation, extension))
        return true;
    if (operation->opcode == OP_OR)
        return constant_read(body, operation->b, &bits) &&
               !(bits & ~known_zeros(body, operation->a));
    return type_is_narrow_integer(operation->type) &&
           is_too_small_to_wrap(body, operation, extension);
}

static Value with_constant(const Splitter *splitter, Opcode opcode, Value value, uint64_t bits)
{
    if (!splitter->builder)
        return NO_VALUE;
    return build_binary(splitter->builder, opcode, value,
                        constant_bits(splitter->builder->function, splitter->type, bits));
}

static bool is_natural(const Body *body, Value value, Type type)
{
    return unsigned_width(body, value) < type_bits(type);
}

/* The split, or else the index itself as one term. */
static Split with_terms(const Splitter *splitter, Split split, Value index, Opcode extension)
{
    if (split.constant != 0)
        return split;
    if (!splitter->builder)
        return (Split){.count = 1};
    /* gvn extends a natural number with zeros, and its neighbours should match. */
    if (extension == OP_SEXT && is_natural(splitter->body, index, type_of(splitter->body, index)))
        extension = OP_ZEXT;
    return (Split){{build_resize(splitter->builder, extension, splitter->type, index)}, 1, 0};
}

static Split split(const Splitter *splitter, Value index, Opcode extension, uint32_t depth);

/* Adds in a type that holds the sum without a sign. */
static Value add_terms(const Splitter *splitter, Type type, Value a, Value b)
{
    Builder *builder = splitter->builder;
    a = build_resize(builder, OP_TRUNC, type, a);
    Value sum = build_binary(builder, OP_ADD, a, build_resize(builder, OP_TRUNC, type, b));
    return build_resize(builder, OP_ZEXT, splitter->type, sum);
}

/* Without its constant, a signed sum might wrap. Its operands then become two terms, each of which
 * the machine extends, scales and adds in one instruction. In a small space that does not pay,
 * since the whole address is one word. */
static Split split_sum(const Splitter *splitter, Instruction sum, Opcode extension, uint32_t depth)
{
    Split a = split(splitter, sum.a, extension, depth),
          b = split(splitter, sum.b, extension, depth);
    if (a.constant + b.constant == 0 || (a.count > 1 && b.count > 1) ||
        (extension != OP_NONE && (a.count > 1 || b.count > 1)))
        return (Split){0};
    a = with_terms(splitter, a, sum.a, extension);
    b = with_terms(splitter, b, sum.b, extension);
    Split whole = b.count > 1 ? b : a;
    whole.constant = a.constant + b.constant;
    if (!splitter->builder)
        return whole;
    if (extension != OP_SEXT || (is_natural(splitter->body, a.terms[0], sum.type) &&
                                 is_natural(splitter->body, b.terms[0], sum.type)))
        whole.terms[0] = add_terms(splitter, sum.type, a.terms[0], b.terms[0]);
    else if (splitter->is_in_small_space)
        return (Split){0};
    else
        whole.terms[whole.count++] = b.terms[0];
    return whole;
}

static Split split_operation(const Splitter *splitter, Instruction operation, Opcode extension,
                             uint32_t depth)
{
    Opcode opcode = operation.opcode;
    uint32_t width = type_bits(operation.type);
    uint64_t bits;
    if (!constant_read(splitter->body, operation.b, &bits))
        return opcode == OP_ADD ? split_sum(splitter, operation, extension, depth) : (Split){0};
    if (opcode == OP_SHL && bits >= width)
        return (Split){0};
    if (opcode != OP_SHL && extension != OP_ZEXT)
        bits = (uint64_t)sign_extend(bits, width);
    Split inner = split(splitter, operation.a, extension, depth);
    if (opcode == OP_ADD || opcode == OP_OR) {
        inner = with_terms(splitter, inner, operation.a, extension);
        inner.constant += bits;
    } else {
        EACH(index, inner.count)
            inner.terms[index] = with_constant(splitter, opcode, inner.terms[index], bits);
        inner.constant = opcode == OP_SHL ? inner.constant << bits : inner.constant * bits;
    }
    return inner.constant ? inner : (Split){0};
}

/* A small word less a small constant is small too, however its parts may wrap on the way. */
static Split split_small(const Splitter *splitter, Value word, uint32_t depth)
{
    Splitter modular = {splitter->builder, splitter->body, TYPE_I32, NO_VALUE, true};
    Split parts = split(&modular, word, OP_NONE, depth);
    int64_t constant = sign_extend(parts.constant, 32);
    if (constant == 0 || constant > LARGEST_WORD_OFFSET || constant < -LARGEST_WORD_OFFSET)
        return (Split){0};
    Split whole = with_terms(splitter, (Split){0}, parts.terms[0], OP_SEXT);
    whole.constant = (uint64_t)constant;
    return whole;
}

static Split split(const Splitter *splitter, Value index, Opcode extension, uint32_t depth)
{
    if (depth == 0 || value_is_constant(index))
        return (Split){0};
    const Instruction *instruction = at(splitter->body, index);
    if (extension == OP_NONE &&
        (instruction->opcode == OP_SEXT || instruction->opcode == OP_ZEXT)) {
        const Instruction *narrow = at(splitter->body, instruction->a);
        if (index == splitter->small)
            return split_small(splitter, instruction->a, depth);
        if (!may_hold_constant(narrow->opcode))
            return (Split){0};
        bool is_signed =
            (instruction->flags & NON_NEGATIVE) && !is_exact(splitter->body, narrow, OP_ZEXT);
        extension = is_signed ? OP_SEXT : instruction->opcode;
        if (--depth == 0 || value_is_constant(instruction->a))
            return (Split){0};
        instruction = narrow;
    }
    if (!may_hold_constant(instruction->opcode) ||
        !is_exact(splitter->body, instruction, extension))
        return (Split){0};
    return split_operation(splitter, *instruction, extension, depth - 1);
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

/* An index that stays in bounds in a space of less than a gigabyte is small. */
static Value find_small_extension(const Body *body, const Instruction *step)
{
    if (!(step->flags & IN_BOUNDS))
        return NO_VALUE;
    Value index = step->b;
    const Instruction *scale = at(body, index);
    if ((scale->opcode == OP_SHL && has_small_constant(body, scale, bit_length(SMALL_CONSTANT))) ||
        (scale->opcode == OP_MUL && has_small_constant(body, scale, SMALL_CONSTANT)))
        index = scale->a;
    if (opcode_of(body, index) != OP_SEXT && opcode_of(body, index) != OP_ZEXT)
        return NO_VALUE;
    return type_of(body, at(body, index)->a) == TYPE_I32 ? index : NO_VALUE;
}

static Splitter splitter_for(Builder *builder, const Target *target, const Body *body,
                             const Instruction *step)
{
    const Space *space = spec_space(target->spec, type_address_space(step->type));
    bool is_small = space && space->is_small;
    return (Splitter){builder, body, type_of(body, step->b),
                      is_small ? find_small_extension(body, step) : NO_VALUE, is_small};
}

bool hides_constant_offset(const Target *target, const Body *body, const Instruction *step)
{
    if (!is_variable_step(body, step))
        return false;
    Splitter finder = splitter_for(NULL, target, body, step);
    return constant_step(body, step->a) != 0 ||
           split(&finder, step->b, OP_NONE, DEEPEST).constant != 0;
}

Value build_step(Builder *builder, const Target *target, const Instruction *step)
{
    if (!is_variable_step(builder->body, step))
        return build(builder, *step);
    Splitter splitter = splitter_for(builder, target, builder->body, step);
    Split index = split(&splitter, step->b, OP_NONE, DEEPEST);
    uint64_t offset = constant_step(builder->body, step->a);
    if (offset == 0 && index.constant == 0)
        return build(builder, *step);
    Value base = offset ? with_constant(&splitter, OP_PTRADD, step->a, 0 - offset) : step->a;
    index = with_terms(&splitter, index, step->b, OP_NONE);
    EACH(term, index.count)
        base = build_binary(builder, OP_PTRADD, base, index.terms[term]);
    return with_constant(&splitter, OP_PTRADD, base, offset + index.constant);
}
