/* A switch becomes a jump table where its cases are dense, and else a tree of comparisons. */
#include <stdlib.h>

#include "legalize/legalizer.h"

enum { LONGEST_CHAIN = 3, SMALLEST_TABLE = 8, USUAL_DENSITY = 25 };

/* A cluster of consecutive cases with one destination. The keys are ordered as the signed cases
 * are. */
typedef struct {
    uint64_t low, high;
    const Edge *edge;
} Range;

typedef struct {
    Legalizer *pass;
    Value selector;
    const Edge *otherwise;
    bool is_narrow; /* the cases fit in their keys */
} Switch;

static const uint64_t KEY_OF_ZERO = UINT64_C(1) << 63;

static Value case_value(const Switch *choice, uint64_t key)
{
    return number(choice->pass, type_here(choice->pass, choice->selector),
                  (int64_t)(key - KEY_OF_ZERO));
}

static int compare_ranges(const void *a, const void *b)
{
    uint64_t left = ((const Range *)a)->low;
    uint64_t right = ((const Range *)b)->low;
    return (left > right) - (left < right);
}

static void jump_along(Legalizer *pass, const Edge *edge)
{
    rewriter_edge(&pass->rewriter, edge);
    build_terminator(pass->builder, OP_JUMP, NO_VALUE);
}

static Value is_in_range(const Switch *choice, Range range)
{
    Legalizer *pass = choice->pass;
    if (range.low == range.high)
        return compare(pass, PREDICATE_EQ, choice->selector,
                       choice->is_narrow ? case_value(choice, range.low) : range.edge->match);
    Value past_low = binary(pass, OP_SUB, choice->selector, case_value(choice, range.low));
    return compare_with(pass, PREDICATE_ULE, past_low, (int64_t)(range.high - range.low));
}

/* Leaves by the edge if the condition holds, and goes on in a new block if not. */
static void leave_if(Legalizer *pass, Value condition, const Edge *edge)
{
    Builder *builder = pass->builder;
    BlockId next = builder_new_block(builder);
    rewriter_edge(&pass->rewriter, edge);
    build_edge(builder, next, NO_VALUE, NULL, 0);
    build_terminator(builder, OP_BRANCH, condition);
    builder_enter(builder, next, builder->block);
}

static bool suits_a_table(const Switch *choice, const Range *ranges, uint32_t count)
{
    Legalizer *pass = choice->pass;
    uint32_t density = pass->target->table_density ? pass->target->table_density : USUAL_DENSITY;
    return count >= SMALLEST_TABLE &&
           ranges[count - 1].high - ranges[0].low < (uint64_t)count * 100 / density &&
           !pass->options.keeps_interfaces &&
           !(pass->function->symbol->attributes & FUNCTION_NO_JUMP_TABLES) &&
           has_operation(pass, OP_SWITCH, TYPE_I32);
}

/* A jump table's edges cannot have arguments, so each is split by a block that passes them. */
static void build_table(const Switch *choice, const Range *ranges, uint32_t count)
{
    Legalizer *pass = choice->pass;
    Builder *builder = pass->builder;
    Value index = binary(pass, OP_SUB, choice->selector, case_value(choice, ranges[0].low));
    uint64_t last = ranges[count - 1].high - ranges[0].low;
    leave_if(pass, compare_with(pass, PREDICATE_UGT, index, (int64_t)last), choice->otherwise);
    index = resize(pass, OP_ZEXT, TYPE_I32, index);

    BlockId table = builder->block;
    BlockId *landings = NEW_UNSET(pass->scratch, BlockId, count + 1);
    EACH(place, count + 1) {
        BlockId target = (place < count ? ranges[place].edge : choice->otherwise)->target;
        bool has_phis = block_at(pass->rewriter.old, target)->phi_count != 0;
        landings[place] = has_phis ? builder_new_block(builder) : pass->rewriter.blocks[target];
    }
    uint32_t current = 0;
    EACH(entry, last + 1) {
        current += ranges[0].low + entry > ranges[current].high;
        bool is_gap = ranges[0].low + entry < ranges[current].low;
        build_edge(builder, landings[is_gap ? count : current], number(pass, TYPE_I32, entry), NULL,
                   0);
    }
    build_terminator(builder, OP_SWITCH, index);
    EACH(place, count + 1) {
        const Edge *edge = place < count ? ranges[place].edge : choice->otherwise;
        if (landings[place] != pass->rewriter.blocks[edge->target]) {
            builder_enter(builder, landings[place], table);
            jump_along(pass, edge);
        }
    }
}

static void build_tree(const Switch *choice, const Range *ranges, uint32_t count)
{
    Legalizer *pass = choice->pass;
    Builder *builder = pass->builder;
    if (count <= LONGEST_CHAIN || !choice->is_narrow) {
        EACH(index, count)
            leave_if(pass, is_in_range(choice, ranges[index]), ranges[index].edge);
        jump_along(pass, choice->otherwise);
        return;
    }
    if (suits_a_table(choice, ranges, count)) {
        build_table(choice, ranges, count);
        return;
    }
    uint32_t half = count / 2;
    Value is_below =
        compare(pass, PREDICATE_SLT, choice->selector, case_value(choice, ranges[half].low));
    BlockId fork = builder->block;
    BlockId below = builder_new_block(builder);
    BlockId above = builder_new_block(builder);
    build_edge(builder, below, NO_VALUE, NULL, 0);
    build_edge(builder, above, NO_VALUE, NULL, 0);
    build_terminator(builder, OP_BRANCH, is_below);
    builder_enter(builder, below, fork);
    build_tree(choice, ranges, half);
    builder_enter(builder, above, fork);
    build_tree(choice, ranges + half, count - half);
}

/* Sorts the cases and joins neighbours; returns how many ranges are left. */
static uint32_t join_ranges(const Body *old, Range *ranges, uint32_t count)
{
    qsort(ranges, count, sizeof *ranges, compare_ranges);
    uint32_t kept = 0;
    EACH(index, count) {
        Range *before = &ranges[kept - (kept > 0)];
        if (kept > 0 && before->high + 1 == ranges[index].low &&
            edges_agree(old, before->edge, ranges[index].edge))
            before->high = ranges[index].high;
        else
            ranges[kept++] = ranges[index];
    }
    return kept;
}

void lower_switch(Legalizer *pass, BlockId block, Value selector)
{
    const Body *old = pass->rewriter.old;
    uint32_t bits = bits_here(pass, selector);
    Switch choice = {pass, selector, outgoing_edge(old, block, 0), bits <= 64};
    uint32_t count = block_at(old, block)->edge_count - 1;
    Range *ranges = NEW_UNSET(pass->scratch, Range, count);
    EACH(index, count) {
        const Edge *edge = outgoing_edge(old, block, index + 1);
        uint64_t key =
            (uint64_t)sign_extend(constant_word_at(old, edge->match, 0), bits) + KEY_OF_ZERO;
        ranges[index] = (Range){key, key, edge};
    }
    if (choice.is_narrow)
        count = join_ranges(old, ranges, count);
    if (bits > 1 && choice.is_narrow)
        choice.selector = resize(pass, OP_SEXT, promoted_type(pass, bits), selector);
    /* A default that cannot be reached needs no test to tell it from the last case. */
    const Block *fallback = block_at(old, choice.otherwise->target);
    if (fallback->first + 1 == fallback->end && opcode_of(old, fallback->first) == OP_UNREACHABLE)
        choice.otherwise = ranges[--count].edge;
    build_tree(&choice, ranges, count);
}
