/* Reassociation of sums and addresses. Adds first the terms that change least often, so that their
 * sum can leave a loop, which `licm` sees to, or is computed once for all lanes of a vector. A sum
 * stays as it is unless that moves one of its additions. It loses its flags, so this follows the
 * passes that need them. Needs loops. */
#include "analysis/loops.h"
#include "analysis/uses.h"
#include "opt/passes.h"
#include "rewrite/turns.h"

enum { MOST_SUMMANDS = 8 };

typedef struct {
    Rewriter rewriter;
    Analyses *analyses;
    const uint32_t *uses;
    BlockId block;
    bool *is_inner;  /* by value: it is part of a later sum */
    bool *is_chosen; /* likewise */
} Reassociator;

/* Whether it dies with its user, and runs as often. */
static bool is_private(const Reassociator *pass, Value value)
{
    const Block *block = block_at(pass->analyses->body, pass->block);
    return value >= block->first && value < block->end && pass->uses[value] == 1;
}

/* Integers. */

typedef struct {
    Value value;
    uint32_t rank;
} Summand;

typedef struct {
    Summand summands[MOST_SUMMANDS]; /* by rank */
    uint32_t count, additions;
    uint32_t cost; /* the ranks of its additions, as they stand */
} Sum;

/* Deeper loops run more often, and a vector that is no splat is computed for each lane. */
static uint32_t rank_of(Analyses *analyses, Value value)
{
    if (value_is_constant(value))
        return 0;
    const Loops *loops = find_loops(analyses);
    const Instruction *instruction = at(analyses->body, value);
    bool is_splat =
        instruction->opcode == OP_SHUFFLE && opcode_of(analyses->body, instruction->c) == OP_ZERO;
    return 2 * loops->items[loops->innermost[defining_blocks(analyses)[value]]].depth +
           (type_is_vector(instruction->type) && !is_splat);
}

static uint32_t add_summand(Sum *sum, Summand summand)
{
    uint32_t place = sum->count++;
    for (; place > 0 && sum->summands[place - 1].rank > summand.rank; place--)
        sum->summands[place] = sum->summands[place - 1];
    sum->summands[place] = summand;
    return summand.rank;
}

/* Returns the highest rank among the summands of the addition. */
static uint32_t gather(Reassociator *pass, Sum *sum, Value addition)
{
    const Body *body = pass->analyses->body;
    uint32_t rank = 0;
    sum->additions++;
    EACH(field, 2) {
        Value value = at(body, addition)->operands[field];
        bool is_inner = is_private(pass, value) && opcode_of(body, value) == OP_ADD &&
                        sum->additions + 1 < MOST_SUMMANDS;
        pass->is_inner[value_index(value)] |= is_inner;
        rank = max_u32(
            rank, is_inner ? gather(pass, sum, value)
                           : add_summand(sum, (Summand){value, rank_of(pass->analyses, value)}));
    }
    sum->cost += rank;
    return rank;
}

static bool is_better_by_rank(Reassociator *pass, Value addition)
{
    Sum sum = {0};
    gather(pass, &sum, addition);
    uint32_t cost = 0;
    for (uint32_t index = 1; index < sum.count; index++)
        cost += sum.summands[index].rank;
    return cost < sum.cost;
}

static Value build_by_rank(Reassociator *pass, Value addition)
{
    Rewriter *rewriter = &pass->rewriter;
    Sum sum = {0};
    gather(pass, &sum, addition);
    Value total = rewriter_value(rewriter, sum.summands[0].value);
    for (uint32_t index = 1; index < sum.count; index++)
        total = build_sum(&rewriter->builder, total,
                          rewriter_value(rewriter, sum.summands[index].value));
    return total;
}

/* Addresses. */

typedef struct {
    Value base;
    Term terms[MOST_SUMMANDS]; /* invariant like the base, but for the last */
    uint32_t count;
} Address;

/* A product of words takes an addend for nothing. */
static bool absorbs_addend(const Body *body, Term term)
{
    Opcode opcode = opcode_of(body, term.index);
    return term.extension && (opcode == OP_MUL || opcode == OP_SHL);
}

/* Follows the part that moves in the loop, through extensions and scales, and sets the rest aside.
 * With fewer than two terms there is nothing to gain. */
static Address part_address(const Reassociator *pass, Value pointer)
{
    Analyses *analyses = pass->analyses;
    LoopId id = find_loops(analyses)->innermost[pass->block];
    Address address = {0}, best = {0};
    Term moving = {pointer, OP_NONE, 1}, parts[2];
    EACH(step, MOST_SUMMANDS) {
        uint32_t count = step == 0 || is_private(pass, moving.index)
                             ? split_term(analyses->body, moving, parts)
                             : 0;
        bool is_first_fixed = count > 0 && is_invariant(analyses, id, parts[0].index);
        if (count == 0 ||
            is_first_fixed == (count == 1 || is_invariant(analyses, id, parts[1].index)))
            break;
        moving = parts[is_first_fixed];
        if (count == 1)
            continue;
        Term fixed = parts[!is_first_fixed];
        if (type_is_pointer(type_of(analyses->body, fixed.index)))
            address.base = fixed.index;
        else if (value_is_constant(fixed.index))
            break;
        else
            address.terms[address.count++] = fixed;
        if (address.base && !absorbs_addend(analyses->body, moving)) {
            best = address;
            best.terms[best.count++] = moving;
        }
    }
    return best;
}

static Value build_address(Reassociator *pass, Value pointer)
{
    Address address = part_address(pass, pointer);
    Value total = rewriter_value(&pass->rewriter, address.base);
    EACH(index, address.count)
        total = build_at_distance(&pass->rewriter, total, (Distance){address.terms[index], 0});
    return total;
}

/* The pass. */

static bool gains(Reassociator *pass, Value value, bool is_in_loop)
{
    const Body *body = pass->analyses->body;
    const Instruction *sum = &body->instructions.items[value];
    if (sum->opcode == OP_ADD)
        return pass->uses[value] && !pass->is_inner[value] &&
               (is_in_loop || type_is_vector(sum->type)) && is_better_by_rank(pass, value);
    return sum->opcode == OP_PTRADD && is_in_loop && pass->uses[value] &&
           type_is_scalar_pointer(sum->type) && type_of(body, sum->b) == TYPE_I64 &&
           part_address(pass, value).count > 1;
}

static Value regroup(Rewriter *rewriter, Value old)
{
    Reassociator *pass = (Reassociator *)rewriter;
    if (!pass->is_chosen[old])
        return rewriter_copy(rewriter, old);
    pass->block = rewriter->block;
    return opcode_of(rewriter->old, old) == OP_ADD ? build_by_rank(pass, old)
                                                   : build_address(pass, old);
}

bool reassociate_sums(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const Loops *loops = find_loops(analyses);
    if (loops->count == 1 && !body_has(body, OP_SHUFFLE))
        return false;
    Reassociator pass = {.analyses = analyses,
                         .uses = use_counts(analyses),
                         .is_inner = NEW(function->scratch, bool, body->instructions.count),
                         .is_chosen = NEW(function->scratch, bool, body->instructions.count)};
    bool has_splats = body_has(body, OP_SHUFFLE);
    uint64_t saved = 0;
    for (; pass.block < body->blocks.count; pass.block++) {
        const Block *block = block_at(body, pass.block);
        bool is_in_loop = loops->innermost[pass.block] != NO_LOOP;
        if (!is_in_loop && !has_splats)
            continue;
        for (Value value = block->end; value-- > block->first;) {
            if (!gains(&pass, value, is_in_loop))
                continue;
            pass.is_chosen[value] = true;
            saved += block_frequency(loops, pass.block) * type_lanes(type_of(body, value));
        }
    }
    if (!repays_rewrite(loops, saved))
        return false;
    rewriter_run(&pass.rewriter, function, analyses, regroup);
    return true;
}
