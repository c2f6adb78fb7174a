/* Integer narrowing. Computes a 64-bit integer in 32 bits where its range allows, since the machine
 * has no wider arithmetic and takes two instructions and two registers for it.
 *
 * A narrowed value is mapped to an extension of its word, which the builder strips again for each
 * user that is narrowed too. A product stays wide, as one widening multiplication of words, and has
 * a word of its own only for such users. A phi of bytes that hold truth values, as Rust's do,
 * becomes one of predicates. Needs ranges and loops. */
#include "analysis/loops.h"
#include "analysis/ranges.h"
#include "analysis/uses.h"
#include "ir/known_bits.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

static const Range SIGNED_WORDS = {INT32_MIN, INT32_MAX}, UNSIGNED_WORDS = {0, UINT32_MAX};

/* How a number can be got back from its low word. A natural one has both. */
enum { BY_SIGN = 1, BY_ZEROS = 2, BY_EITHER = 3 };

enum { REGISTER_WORTH = 8 }; /* in instructions; a narrowed phi frees a register */

typedef struct {
    uint8_t operands; /* what they all have in common, where the instruction stands */
    uint8_t result;
    bool is_narrowed;
} Fit;

typedef struct {
    Value value;
    BlockId block;
    uint64_t gain;
} Candidate;

typedef struct {
    Rewriter rewriter;
    Fit *fits; /* by value */
} Narrower;

static uint8_t fit_of(const Ranges *ranges, Value value)
{
    Range range = range_of(ranges, value);
    return (uint8_t)((range_contains(SIGNED_WORDS, range) ? BY_SIGN : 0) |
                     (range_contains(UNSIGNED_WORDS, range) ? BY_ZEROS : 0));
}

static uint8_t fit_of_operands(const Ranges *ranges, const Instruction *instruction)
{
    uint8_t fit = fit_of(ranges, instruction->a);
    return fit && instruction->b ? fit & fit_of(ranges, instruction->b) : fit;
}

static bool is_extended_word(const Body *body, Value value)
{
    Opcode opcode = opcode_of(body, value);
    return value_is_constant(value) || opcode == OP_SEXT || opcode == OP_ZEXT;
}

/* The machine has one instruction for it. */
static bool is_product_of_words(const Body *body, const Instruction *product)
{
    return (product->opcode == OP_MUL ||
            (product->opcode == OP_SHL && value_is_constant(product->b))) &&
           is_extended_word(body, product->a) && is_extended_word(body, product->b);
}

/* One that reads its operands' upper words, and takes them for signs or for zeros. */
static Fit examine_reader(const Ranges *ranges, const Instruction *instruction, uint8_t needed)
{
    uint8_t fit = fit_of_operands(ranges, instruction);
    return (Fit){fit, fit, (fit & needed) != 0};
}

/* Whether it is one that `examine` might narrow. */
static bool is_candidate(const Body *body, const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_ICMP:
    case OP_SITOFP:
    case OP_UITOFP: return type_of(body, instruction->a) == TYPE_I64;
    case OP_PHI: return instruction->type == TYPE_I64 || instruction->type == TYPE_I8;
    case OP_SHL:
    case OP_MUL: return instruction->type == TYPE_I64 && !is_product_of_words(body, instruction);
    case OP_ADD:
    case OP_SUB:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_LSHR:
    case OP_ASHR:
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX:
    case OP_SELECT: return instruction->type == TYPE_I64;
    default: return false;
    }
}

static Fit examine_wide(const Ranges *ranges, Value value)
{
    const Instruction *instruction = at(ranges->body, value);
    bool is_shift = instruction->opcode == OP_SHL || instruction->opcode == OP_LSHR ||
                    instruction->opcode == OP_ASHR;
    /* A word is not shifted as far. */
    if (is_shift && !range_contains((Range){0, 30}, range_of(ranges, instruction->b)))
        return (Fit){0};
    switch (instruction->opcode) {
    case OP_SHL:
    case OP_MUL: {
        bool has_words = instruction->opcode == OP_MUL || value_is_constant(instruction->b);
        uint8_t fit = fit_of_operands(ranges, instruction);
        uint8_t result = has_words ? 0 : fit_of(ranges, value);
        return (Fit){fit, result, has_words ? fit != 0 : result != 0};
    }
    case OP_ADD:
    case OP_SUB:
    case OP_AND:
    case OP_OR:
    case OP_XOR: {
        uint8_t fit = fit_of(ranges, value);
        return (Fit){fit ? fit_of_operands(ranges, instruction) : 0, fit, fit != 0};
    }
    case OP_SELECT:
    case OP_PHI: {
        uint8_t fit = fit_of(ranges, value);
        return (Fit){0, fit, fit != 0};
    }
    case OP_ASHR:
    case OP_SMIN:
    case OP_SMAX: return examine_reader(ranges, instruction, BY_SIGN);
    case OP_LSHR:
    case OP_UMIN:
    case OP_UMAX: return examine_reader(ranges, instruction, BY_ZEROS);
    default: return (Fit){0};
    }
}

static Fit examine(const Ranges *ranges, Value value)
{
    const Instruction *instruction = &ranges->body->instructions.items[value];
    if (instruction->type == TYPE_I64)
        return examine_wide(ranges, value);
    if (instruction->opcode == OP_PHI)
        return (Fit){0, BY_ZEROS, range_contains((Range){0, 1}, range_of(ranges, value))};
    return examine_reader(ranges, instruction,
                          instruction->opcode == OP_UITOFP ? BY_ZEROS : BY_EITHER);
}

/* By value; NULL if too little is narrowed. The search ends when the rest could not make up for it.
 */
static Fit *find_fits(Function *function, Analyses *analyses)
{
    const Body *body = analyses->body;
    const Loops *loops = find_loops(analyses);
    const uint32_t *uses = use_counts(analyses);
    ARRAY(Candidate) candidates = {0};
    uint64_t saved = 0;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (!is_candidate(body, &body->instructions.items[value]) || !uses[value])
                continue;
            uint64_t gain = block_frequency(loops, block) *
                            (opcode_of(body, value) == OP_PHI ? REGISTER_WORTH : 1);
            PUSH(function->scratch, candidates, (Candidate){value, block, gain});
            saved += gain;
        }
    }
    if (!repays_rewrite(loops, saved))
        return NULL;
    Ranges ranges = ranges_start(analyses);
    Fit *fits = NEW(function->scratch, Fit, body->instructions.count);
    EACH(index, candidates.count) {
        Candidate candidate = candidates.items[index];
        ranges_advance(&ranges, candidate.block);
        fits[candidate.value] = examine(&ranges, candidate.value);
        saved -= fits[candidate.value].is_narrowed ? 0 : candidate.gain;
        if (!repays_rewrite(loops, saved))
            return NULL;
    }
    function->must_keep_long_loops |= *ranges.has_assumed_slow_loop;
    return fits;
}

static Value build_word(Builder *builder, Value value)
{
    Instruction product = *at(builder->body, value);
    uint64_t amount;
    if (!is_product_of_words(builder->body, &product) ||
        (product.opcode == OP_SHL &&
         !(constant_read(builder->body, product.b, &amount) && amount < 32)))
        return build_unary(builder, OP_TRUNC, TYPE_I32, value);
    Value a = build_unary(builder, OP_TRUNC, TYPE_I32, product.a);
    return build_binary(builder, product.opcode, a,
                        build_unary(builder, OP_TRUNC, TYPE_I32, product.b));
}

static Type narrowed_phi_type(Type type)
{
    return type == TYPE_I8 ? TYPE_I1 : TYPE_I32;
}

static Value build_extension(Builder *builder, Type type, uint8_t fit, Value word)
{
    return build(builder, (Instruction){.opcode = fit & BY_ZEROS ? OP_ZEXT : OP_SEXT,
                                        .flags = fit == BY_EITHER ? NON_NEGATIVE : 0,
                                        .type = type,
                                        .a = word});
}

/* Wide numbers that all fit one way are in the same order as their words, read that way. Those
 * that fit by sign also keep their order without it. */
static uint8_t narrow_predicate(uint8_t predicate, uint8_t fit)
{
    return fit & BY_SIGN ? predicate : (uint8_t)(predicate & ~AS_SIGNED);
}

static Value narrow(Builder *builder, Instruction instruction, Fit fit)
{
    EACH(field, OPCODE_INFO[instruction.opcode].operands)
        if (type_of(builder->body, instruction.operands[field]) == TYPE_I64)
            instruction.operands[field] = build_word(builder, instruction.operands[field]);
    if (instruction.opcode == OP_ICMP)
        instruction.detail = narrow_predicate(instruction.detail, fit.operands);
    if (instruction.opcode == OP_SITOFP && !(fit.operands & BY_SIGN))
        instruction.opcode = OP_UITOFP;
    if (instruction.opcode == OP_UITOFP || instruction.opcode == OP_ICMP)
        instruction.flags = 0;
    if (instruction.type != TYPE_I64)
        return build(builder, instruction);
    if ((instruction.opcode == OP_MUL || instruction.opcode == OP_SHL) && !fit.result) {
        instruction.a = build_extension(builder, TYPE_I64, fit.operands, instruction.a);
        instruction.b = build_extension(builder, TYPE_I64, fit.operands, instruction.b);
        return build(builder, instruction);
    }
    uint8_t exact = fit.operands & fit.result;
    instruction.flags &= DISJOINT;
    if (instruction.opcode == OP_ADD || instruction.opcode == OP_SUB)
        instruction.flags = (uint16_t)((exact & BY_SIGN ? NO_SIGNED_WRAP : 0) |
                                       (exact & BY_ZEROS ? NO_UNSIGNED_WRAP : 0));
    instruction.type = TYPE_I32;
    return build_extension(builder, TYPE_I64, fit.result, build(builder, instruction));
}

static void carry(Rewriter *rewriter, const Edge *edge)
{
    const Fit *fits = ((const Narrower *)rewriter)->fits;
    Values arguments = edge_arguments(rewriter->old, edge);
    EACH(index, arguments.count) {
        Value phi = block_at(rewriter->old, edge->target)->first + index;
        if (!rewriter->uses[phi])
            continue;
        Value argument = rewriter_value(rewriter, arguments.items[index]);
        if (fits[phi].is_narrowed)
            argument = type_of(rewriter->old, phi) == TYPE_I8
                           ? build_unary(&rewriter->builder, OP_TRUNC, TYPE_I1, argument)
                           : build_word(&rewriter->builder, argument);
        PUSH(rewriter->builder.function->scratch, rewriter->arguments, argument);
    }
}

static void rewrite_block(Narrower *pass, const Block *block)
{
    Rewriter *rewriter = &pass->rewriter;
    Builder *builder = &rewriter->builder;
    const Fit *fits = pass->fits;
    for (Value phi = block->first; phi < block->first + block->phi_count; phi++) {
        Type type = type_of(rewriter->old, phi);
        if (rewriter->uses[phi])
            rewriter_map(
                rewriter, phi,
                rewriter_phi(rewriter, fits[phi].is_narrowed ? narrowed_phi_type(type) : type));
    }
    for (Value phi = block->first; phi < block->first + block->phi_count; phi++)
        if (fits[phi].is_narrowed)
            rewriter_map(rewriter, phi,
                         build_extension(builder, type_of(rewriter->old, phi), fits[phi].result,
                                         rewriter_value(rewriter, phi)));
    for (Value value; (value = rewriter_next(rewriter));)
        rewriter_map(rewriter, value,
                     fits[value].is_narrowed
                         ? narrow(builder, rewriter_instruction(rewriter, value), fits[value])
                         : rewriter_copy(rewriter, value));
    rewriter_terminator(rewriter);
}

bool narrow_integers(Function *function, Analyses *analyses)
{
    Narrower pass = {.fits = find_fits(function, analyses)};
    if (!pass.fits)
        return false;
    rewriter_start(&pass.rewriter, function, analyses);
    pass.rewriter.carry = carry;
    EACH_BLOCK(block, pass.rewriter.old)
        if (rewriter_enter(&pass.rewriter, block))
            rewrite_block(&pass, block_at(pass.rewriter.old, block));
    rewriter_finish(&pass.rewriter);
    return true;
}
