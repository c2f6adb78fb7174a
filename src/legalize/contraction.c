/* Contraction of products and sums into fused multiply-adds, where neither a rule nor ptxas would
 * do it: a product with several uses or with one in another block, a type that has no addition of
 * its own, a sum of products that may be reassociated, and a product that is never rounded. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "analysis/loops.h"
#include "analysis/uses.h"
#include "legalize/legalizer.h"

enum {
    MOST_TERMS = 8,
    /* In instructions. Fusing keeps two factors alive in place of one product. */
    FARTHEST_SUM = 32,
};

static bool may_contract(const Legalizer *pass, const Instruction *instruction)
{
    return (instruction->flags & ALLOW_CONTRACT) || pass->target->contraction == CONTRACT_ALWAYS;
}

/* Printed IR is for a compiler that contracts by itself. */
static bool is_enabled(const Legalizer *pass)
{
    return pass->options.optimizes && !pass->options.keeps_interfaces;
}

static bool is_sum(const Instruction *instruction)
{
    return instruction->opcode == OP_FADD || instruction->opcode == OP_FSUB;
}

static bool may_join(const Legalizer *pass, const Instruction *sum, const Instruction *term)
{
    return may_contract(pass, sum) && may_contract(pass, term) &&
           !((term->flags ^ sum->flags) & KEEP_SUBNORMALS);
}

/* How many significant bits a factor can have, if it is zero or lies between 2^-32 and 2^32, so
 * that no product of two leaves the normal range of a float. Otherwise more than any type has. */
static uint32_t significant_bits(const Body *body, Value factor)
{
    enum { MOST_EXPONENT = 32, TOO_MANY = 128 };
    const Instruction *made = at(body, factor);
    double number;
    if (constant_read_real(body, factor, &number)) {
        int exponent;
        double fraction = fabs(frexp(number, &exponent));
        if (number == 0 || !isfinite(number) || abs(exponent) > MOST_EXPONENT)
            return number == 0 ? 0 : TOO_MANY;
        uint64_t digits = (uint64_t)ldexp(fraction, DBL_MANT_DIG);
        return fraction == 0.5 ? 0 : bit_length(digits) - trailing_zeros(digits);
    }
    if (made->opcode == OP_FPEXT && type_element(type_of(body, made->a)) == TYPE_F16)
        return type_fraction_bits(TYPE_F16) + 1;
    uint32_t bits = made->opcode == OP_UITOFP   ? unsigned_width(body, made->a)
                    : made->opcode == OP_SITOFP ? signed_width(body, made->a)
                                                : TOO_MANY;
    return bits <= MOST_EXPONENT ? bits : TOO_MANY;
}

/* Such a product needs no leave to be fused, since that changes no result. */
static bool is_exact(const Body *body, const Instruction *product)
{
    Type element = type_element(product->type);
    return (element == TYPE_F32 || element == TYPE_F64) &&
           significant_bits(body, product->a) + significant_bits(body, product->b) <=
               type_fraction_bits(element) + 1;
}

static bool is_product_of(const Legalizer *pass, const Instruction *sum, Value term)
{
    const Instruction *product = at(pass->rewriter.old, term);
    return product->opcode == OP_FMUL && !value_is_constant(term) && sum->a != sum->b &&
           (may_join(pass, sum, product) ||
            (!pass->function->flushes_f32 && is_exact(pass->rewriter.old, product)));
}

static bool is_left_to_rules(const Legalizer *pass, BlockId block, const Instruction *sum)
{
    EACH(side, 2)
        if (is_product_of(pass, sum, sum->operands[side]) &&
            may_join(pass, sum, at(pass->rewriter.old, sum->operands[side])) &&
            is_used_only_here(pass, block, sum->operands[side]))
            return has_operation(pass, OP_FADD, sum->type);
    return false;
}

static bool is_within_reach(Legalizer *pass, BlockId block, Value sum, Value term)
{
    const Instruction *product = at(pass->rewriter.old, term);
    BlockId home = defining_blocks(pass->rewriter.analyses)[term];
    if (product->a != product->b && !value_is_constant(product->b) && sum - term > FARTHEST_SUM)
        return false;
    if (home == block)
        return true;
    const Loops *loops = find_loops(pass->rewriter.analyses);
    return loops->innermost[home] == loops->innermost[block];
}

/* By source value: for a product, how many of its uses absorb it. Fusing saves nothing unless all
 * do, and a sum absorbs only one. */
static uint32_t *count_absorbing_sums(Legalizer *pass)
{
    const Body *body = pass->rewriter.old;
    const uint32_t *uses = pass->rewriter.uses;
    uint32_t *counts = NEW(pass->scratch, uint32_t, body->instructions.count);
    Indices sums = {0};
    EACH_BLOCK(block, body)
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *sum = &body->instructions.items[value];
            if (!is_sum(sum) || !uses[value] || is_left_to_rules(pass, block, sum))
                continue;
            PUSH(pass->scratch, sums, value);
            EACH(side, 2) {
                Value term = sum->operands[side];
                if (is_product_of(pass, sum, term) && is_within_reach(pass, block, value, term))
                    counts[term]++;
            }
        }
    EACH(index, sums.count) {
        const Instruction *sum = at(body, sums.items[index]);
        Value a = value_index(sum->a), b = value_index(sum->b);
        if (counts[a] && counts[b] && counts[a] == uses[a] && counts[b] == uses[b])
            counts[uses[b] < uses[a] ? a : b] = 0;
    }
    return counts;
}

static Value negated_if(Legalizer *pass, bool is_negated, Value value)
{
    return is_negated ? unary(pass, OP_FNEG, value) : value;
}

static Value add_product(Legalizer *pass, const Instruction *sum, const Instruction *product,
                         bool is_negated, Value total)
{
    Instruction fused = {.opcode = OP_FMULADD,
                         .flags = sum->flags & product->flags,
                         .type = sum->type,
                         .a = source_value(pass, product->a),
                         .c = total};
    fused.b = negated_if(pass, is_negated, source_value(pass, product->b));
    return lower(pass, fused);
}

/* Whether the term is a sum of nothing but products, no more than are `left`, that only the sum
 * uses. */
static bool is_dot_product(const Legalizer *pass, const Instruction *sum, Value term,
                           uint32_t *left)
{
    const Instruction *node = at(pass->rewriter.old, term);
    if (*left == 0 || !is_used_only_here(pass, pass->rewriter.block, term) ||
        !may_join(pass, sum, node))
        return false;
    if (node->opcode == OP_FMUL)
        return true;
    --*left;
    if (!(node->flags & ALLOW_REASSOCIATE))
        return false;
    if (node->opcode == OP_FMA || node->opcode == OP_FMULADD)
        return is_dot_product(pass, sum, node->c, left);
    return is_sum(node) && is_dot_product(pass, sum, node->a, left) &&
           is_dot_product(pass, sum, node->b, left);
}

static Value add_dot_product(Legalizer *pass, const Instruction *sum, Value term, bool is_negated,
                             Value total)
{
    const Instruction *node = at(pass->rewriter.old, term);
    if (is_sum(node))
        return add_dot_product(pass, sum, node->b, is_negated != (node->opcode == OP_FSUB),
                               add_dot_product(pass, sum, node->a, is_negated, total));
    if (node->opcode != OP_FMUL)
        total = add_dot_product(pass, sum, node->c, is_negated, total);
    return add_product(pass, sum, node, is_negated, total);
}

static bool absorbs(Legalizer *pass, const Instruction *sum, Value term)
{
    uint32_t left = MOST_TERMS;
    if (opcode_of(pass->rewriter.old, term) != OP_FMUL)
        return (sum->flags & ALLOW_REASSOCIATE) && is_dot_product(pass, sum, term, &left);
    if (!is_product_of(pass, sum, term) || is_left_to_rules(pass, pass->rewriter.block, sum))
        return false;
    if (!pass->absorbing_sums)
        pass->absorbing_sums = count_absorbing_sums(pass);
    return pass->absorbing_sums[term] == pass->rewriter.uses[term];
}

/* Whether nothing could fuse its operands into it. A constant factor may turn out to be one. */
static bool is_beyond_fusing(const Legalizer *pass, const Instruction *user)
{
    switch (user->opcode) {
    case OP_FPTRUNC: return true;
    case OP_FMUL:
    case OP_FMA:
    case OP_FMULADD: return !value_is_constant(user->b);
    case OP_STORE:
        return type_address_space(type_of(pass->rewriter.old, user->a)) ==
               target_space(pass->target, SPACE_GLOBAL);
    default: return false;
    }
}

/* By source value. */
static uint32_t *count_unfusable_uses(Legalizer *pass)
{
    const Body *body = pass->rewriter.old;
    uint32_t *counts = NEW(pass->scratch, uint32_t, body->instructions.count);
    EACH(value, body->instructions.count) {
        const Instruction *user = &body->instructions.items[value];
        if (pass->rewriter.uses[value] && is_beyond_fusing(pass, user))
            EACH(field, 3)
                counts[operand_index(user, field)]++;
    }
    return counts;
}

bool is_never_fused(Legalizer *pass, const Instruction *product)
{
    if (value_is_constant(product->a) || !is_enabled(pass))
        return false;
    if (!pass->unfusable_uses)
        pass->unfusable_uses = count_unfusable_uses(pass);
    ptrdiff_t value = product - pass->rewriter.old->instructions.items;
    return pass->unfusable_uses[value] == pass->rewriter.uses[value];
}

Value contract_sum(Legalizer *pass, const Instruction *sum)
{
    if (!is_enabled(pass) || pass->target->contraction == CONTRACT_NEVER)
        return NO_VALUE;
    EACH(side, 2) {
        if (!absorbs(pass, sum, sum->operands[side]))
            continue;
        bool subtracts = sum->opcode == OP_FSUB;
        Value rest =
            negated_if(pass, subtracts && side == 0, source_value(pass, sum->operands[!side]));
        return add_dot_product(pass, sum, sum->operands[side], subtracts && side == 1, rest);
    }
    return NO_VALUE;
}
