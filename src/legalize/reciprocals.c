/* Divisions of words that share a divisor, or whose loop does not change it, go through a
 * reciprocal that is computed once. So does the short path of a 64-bit division.
 *
 * With m = (2^32 - 1) / d, the upper half of x * m is x / d or one less, so one comparison of the
 * remainder corrects it. ptxas would share a reciprocal too, but one that takes two corrections and
 * a test for zero, and none across the branches around a 64-bit division. */
#include "analysis/loops.h"
#include "ir/cfg.h"
#include "legalize/legalizer.h"

typedef struct {
    Value divisor; /* in the source */
    bool is_signed;
    bool always_pays; /* it leaves a loop, or serves a long division */
    uint32_t divisions;
    BlockId home; /* computed at its first division there, or else at its end */
    uint32_t next_in_home;
    Value magnitude, negated, inverse;
} Reciprocal;

/* Reciprocals are numbered from 1. */
struct Reciprocals {
    ARRAY(Reciprocal) all;
    uint32_t *of_divisions; /* by source value */
    uint32_t *first_in_block;
};

/* The block ahead of the outermost loop that does not change the divisor; else the one given. */
static BlockId home_of(Analyses *analyses, BlockId block, Value divisor)
{
    const Loops *loops = find_loops(analyses);
    BlockId home = block;
    LoopId id = loops->innermost[block];
    for (uint32_t left = HIGHEST_LOOP; left && id && is_invariant(analyses, id, divisor); left--) {
        /* With no preheader, this may lie in an earlier loop, and be run on each of its turns. */
        BlockId ahead = block_at(analyses->body, loops->items[id].header)->dominator;
        id = loops->innermost[ahead];
        if (loop_contains(loops, id, block))
            home = ahead;
    }
    return home;
}

/* `latest` has two entries for each divisor. Blocks come in a preorder of the dominator tree, so a
 * reciprocal that is out of reach stays so. */
static void plan_division(Legalizer *pass, uint32_t *latest, BlockId block, Value value)
{
    Reciprocals *plan = pass->reciprocals;
    const Instruction *division = at(pass->rewriter.old, value);
    /* A long division takes its short path only for natural numbers. */
    bool has_sign = division->type == TYPE_I32 && is_signed_division(division->opcode);
    BlockId home = home_of(pass->rewriter.analyses, block, division->b);
    uint32_t *index = &latest[division->b * 2 + has_sign];
    if (!*index || !dominates(pass->rewriter.old, plan->all.items[*index].home, block)) {
        *index = plan->all.count;
        Reciprocal added = {division->b, has_sign, .home = home,
                            .next_in_home = plan->first_in_block[home]};
        PUSH(pass->scratch, plan->all, added);
        plan->first_in_block[home] = *index;
    }
    Reciprocal *reciprocal = &plan->all.items[*index];
    reciprocal->divisions++;
    reciprocal->always_pays |= home != block || division->type == TYPE_I64;
    plan->of_divisions[value] = *index;
}

void plan_reciprocals(Legalizer *pass)
{
    const Body *body = pass->rewriter.old;
    if (!pass->options.optimizes || pass->options.keeps_interfaces ||
        !(body->opcodes[OP_UDIV] || body->opcodes[OP_SDIV] || body->opcodes[OP_UREM] ||
          body->opcodes[OP_SREM]))
        return;
    uint32_t *latest = NULL;
    EACH_BLOCK(block, body)
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *division = &body->instructions.items[value];
            if (!opcode_is(division->opcode, DIVIDES) || value_is_constant(division->b) ||
                (division->type != TYPE_I32 && division->type != TYPE_I64) ||
                !pass->rewriter.uses[value] || quotient_before(pass, block, value))
                continue;
            if (!latest) {
                latest = NEW(pass->scratch, uint32_t, (size_t)body->instructions.count * 2);
                Reciprocals *plan = pass->reciprocals = NEW(pass->scratch, Reciprocals, 1);
                plan->of_divisions = NEW(pass->scratch, uint32_t, body->instructions.count);
                plan->first_in_block = NEW(pass->scratch, uint32_t, body->blocks.count);
                PUSH(pass->scratch, plan->all, (Reciprocal){0});
            }
            plan_division(pass, latest, block, value);
        }
}

static void compute(Legalizer *pass, Reciprocal *reciprocal)
{
    /* The signs take back some of what is saved. */
    uint32_t fewest = reciprocal->is_signed ? 3 : 2;
    if (reciprocal->inverse || (!reciprocal->always_pays && reciprocal->divisions < fewest))
        return;
    Value word = resize(pass, OP_ZEXT, TYPE_I32, source_value(pass, reciprocal->divisor));
    reciprocal->magnitude = reciprocal->is_signed ? unary(pass, OP_ABS, word) : word;
    reciprocal->negated = negate(pass, reciprocal->magnitude);
    /* It may be zero on a path that divides nothing, where a GPU gives some number. */
    reciprocal->inverse = binary(pass, OP_UDIV, number(pass, TYPE_I32, -1), reciprocal->magnitude);
}

void compute_reciprocals(Legalizer *pass, BlockId block)
{
    Reciprocals *plan = pass->reciprocals;
    for (uint32_t index = plan->first_in_block[block]; index;
         index = plan->all.items[index].next_in_home)
        compute(pass, &plan->all.items[index]);
}

uint32_t reciprocal_for(Legalizer *pass, const Instruction *source)
{
    Reciprocals *plan = pass->reciprocals;
    if (!plan || value_is_constant(source->b) || value_is_constant(source_value(pass, source->b)))
        return 0;
    uint32_t index = plan->of_divisions[source - pass->rewriter.old->instructions.items];
    compute(pass, &plan->all.items[index]);
    return plan->all.items[index].inverse ? index : 0;
}

static Value negated_if_below_zero(Legalizer *pass, Value result, Value sign)
{
    Value ones = binary_with(pass, OP_ASHR, sign, 31);
    return binary(pass, OP_SUB, binary(pass, OP_XOR, result, ones), ones);
}

Value divide_by_reciprocal(Legalizer *pass, uint32_t index, Opcode opcode, Value a, Value b)
{
    Reciprocal reciprocal = pass->reciprocals->all.items[index];
    bool may_be_negative = is_signed_division(opcode) && unsigned_width(pass->body, a) == 32;
    Value size = may_be_negative ? unary(pass, OP_ABS, a) : a;
    Value estimate = binary(pass, OP_UMUL_HIGH, size, reciprocal.inverse);
    Value rest = binary(pass, OP_ADD, binary(pass, OP_MUL, estimate, reciprocal.negated), size);
    if (is_remainder(opcode)) {
        rest = binary(pass, OP_UMIN, rest, binary(pass, OP_ADD, rest, reciprocal.negated));
        return may_be_negative ? negated_if_below_zero(pass, rest, a) : rest;
    }
    Value next = binary_with(pass, OP_ADD, estimate, 1);
    Value quotient =
        choose(pass, compare(pass, PREDICATE_UGE, rest, reciprocal.magnitude), next, estimate);
    if (!is_signed_division(opcode))
        return quotient;
    if (unsigned_width(pass->body, b) < 32)
        return negated_if_below_zero(pass, quotient, a);
    return negated_if_below_zero(pass, quotient, may_be_negative ? binary(pass, OP_XOR, a, b) : b);
}
