/* Turns a row of guards `i + k < n`, for several constants k, into `k < room`, where the room is
 * max(n, i) - i without a sign. That is two instructions for the row, in place of one addition for
 * each guard. It follows `addresses`, which leaves such sums with no other use. */
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum { FEWEST_GUARDS = 6, NEAREST_ROWS = 4 };

/* `index + addend < bound`, or the opposite, with no wrap. */
typedef struct {
    Value index, bound;
    uint64_t addend;
    bool is_signed, is_inverted;
} Guard;

typedef struct {
    Guard first;
    BlockId block; /* of that one, which dominates the others */
    uint32_t count;
} Row;

typedef struct {
    Rewriter rewriter;
    Analyses *analyses;
    ARRAY(Row) rows;
    uint32_t *row_of; /* by comparison, from 1 */
} Sharer;

/* No `index` if it is no guard, or its sum has another use. */
static Guard read_guard(Analyses *analyses, const Instruction *compare)
{
    const Body *body = analyses->body;
    const uint32_t *uses = use_counts(analyses);
    EACH(side, predicate_is_ordering(compare->detail) ? 2U : 0U) {
        Value value = compare->operands[side], bound = compare->operands[!side];
        uint32_t predicate = side ? predicate_swapped(compare->detail) : compare->detail;
        const Instruction *sum = at(body, value);
        Guard guard = {sum->a, bound, 0, predicate & AS_SIGNED, predicate & IF_GREATER};
        uint16_t exact = sum->opcode == OP_OR ? DISJOINT
                         : guard.is_signed    ? NO_SIGNED_WRAP
                                              : NO_UNSIGNED_WRAP;
        if (value_is_constant(value) || value_is_constant(bound) || uses[value] != 1 ||
            (sum->opcode != OP_ADD && sum->opcode != OP_OR) || !(sum->flags & exact) ||
            (sum->type != TYPE_I32 && sum->type != TYPE_I64) ||
            !constant_read(body, sum->b, &guard.addend) || guard.addend - 1 >= INT32_MAX)
            continue;
        guard.addend -= guard.is_inverted != ((predicate & IF_EQUAL) != 0);
        return guard;
    }
    return (Guard){0};
}

static void add_guard(Sharer *pass, Value compare, Guard guard, BlockId block)
{
    const Body *body = pass->analyses->body;
    Arena *scratch = pass->analyses->function->scratch;
    if (!pass->row_of)
        pass->row_of = NEW(scratch, uint32_t, body->instructions.count);
    EACH(back, min_u32(pass->rows.count, NEAREST_ROWS)) {
        Row *row = &pass->rows.items[pass->rows.count - 1 - back];
        if (row->first.index == guard.index && row->first.bound == guard.bound &&
            row->first.is_signed == guard.is_signed && dominates(body, row->block, block)) {
            row->count++;
            pass->row_of[compare] = pass->rows.count - back;
            return;
        }
    }
    PUSH(scratch, pass->rows, (Row){guard, block, 1});
    pass->row_of[compare] = pass->rows.count;
}

static Value share(Rewriter *rewriter, Value old)
{
    Sharer *pass = (Sharer *)rewriter;
    Builder *builder = &rewriter->builder;
    if (!pass->row_of[old] || pass->rows.items[pass->row_of[old] - 1].count < FEWEST_GUARDS)
        return rewriter_copy(rewriter, old);
    Guard guard = read_guard(pass->analyses, at(rewriter->old, old));
    Value index = rewriter_value(rewriter, guard.index);
    Value end = build_binary(builder, guard.is_signed ? OP_SMAX : OP_UMAX,
                             rewriter_value(rewriter, guard.bound), index);
    Value room = build_binary(builder, OP_SUB, end, index);
    Value addend = constant_bits(builder->function, type_of(builder->body, room), guard.addend);
    return build(builder, compare_instruction(builder->body,
                                              guard.is_inverted ? PREDICATE_ULE : PREDICATE_UGT,
                                              room, addend));
}

bool share_bounds(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const uint32_t *uses = use_counts(analyses);
    Sharer pass = {.analyses = analyses};
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *compare = &body->instructions.items[value];
            Guard guard = compare->opcode == OP_ICMP && uses[value] ? read_guard(analyses, compare)
                                                                    : (Guard){0};
            if (guard.index)
                add_guard(&pass, value, guard, block);
        }
    }
    EACH(index, pass.rows.count) {
        if (pass.rows.items[index].count >= FEWEST_GUARDS) {
            rewriter_run(&pass.rewriter, function, analyses, share);
            return true;
        }
    }
    return false;
}
