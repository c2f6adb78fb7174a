/* Range check elimination by loop versioning. Rust checks each index against a length, and Numba
 * wraps a negative one around. Where the index moves in equal steps, its first and last values
 * settle that for all turns. A small innermost loop gets a copy without such checks, and the
 * original stays, rolled, for the runs in which one fails. Needs loops and induction variables. */
#include "analysis/convergence.h"
#include "analysis/loop_summary.h"
#include "analysis/uses.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"
#include "rewrite/turns.h"

enum { DEEPEST_INDEX = 4, MOST_CHECKS = 8 };

/* That the index, without a sign, is below the length. */
typedef struct {
    Value index, length; /* no length if the index only has to be a natural number */
    const Edge *passing; /* of a branch; or else */
    Value select;        /* the wrapped index */
} Check;

typedef ARRAY(Check) Checks;

typedef struct {
    LoopRewriter loop_rewriter;
    Checks *checks;         /* by loop */
    const bool *is_guarded; /* likewise */
    bool *is_moved;
} Versioner;

/* Whether the value is the same on each turn, or changes by the same amount. */
static bool is_linear(Analyses *analyses, LoopId id, Value value, uint32_t depth)
{
    const Instruction *step = at(analyses->body, value);
    if (is_invariant(analyses, id, value))
        return step->opcode != OP_UNDEF;
    if (step->opcode == OP_PHI)
        return induction_of(analyses, id, value).phi == value;
    bool is_sum = step->opcode == OP_ADD || step->opcode == OP_SUB;
    bool is_product = (step->opcode == OP_SHL && value_is_constant(step->b)) ||
                      (step->opcode == OP_MUL && (is_invariant(analyses, id, step->a) ||
                                                  is_invariant(analyses, id, step->b)));
    return depth > 0 && (is_sum || is_product) && is_linear(analyses, id, step->a, depth - 1) &&
           is_linear(analyses, id, step->b, depth - 1);
}

/* `i < 0 ? i + n : i`, in Numba's 64 bits. */
static Check wrapped_index(const Body *body, Value value)
{
    const Instruction *select = at(body, value), *test = at(body, select->a);
    const Instruction *sum = at(body, select->b), *index = at(body, select->c);
    bool is_tested = test->a == select->c || (index->opcode == OP_SEXT && test->a == index->a);
    if (select->type != TYPE_I64 || test->opcode != OP_ICMP || test->detail != PREDICATE_SLT ||
        !is_tested || !constant_is_zero(body, test->b) || sum->opcode != OP_ADD ||
        (sum->a != select->c && sum->b != select->c))
        return (Check){0};
    return (Check){.index = test->a, .select = value};
}

/* A branch that leaves the loop, never to return, unless `index < length`. */
static Check bounds_check(Analyses *analyses, LoopId id, BlockId block)
{
    const Body *body = analyses->body;
    const Edge *exit = exit_edge(body, find_loops(analyses), id, block);
    if (!exit || block_terminator(body, exit->target)->opcode != OP_UNREACHABLE)
        return (Check){0};
    const Instruction *test = at(body, block_terminator(body, block)->a);
    if (test->opcode != OP_ICMP)
        return (Check){0};
    bool fails_if = exit == outgoing_edge(body, block, 0);
    uint32_t predicate = fails_if ? predicate_inverted(OP_ICMP, test->detail) : test->detail;
    bool is_swapped = predicate == PREDICATE_UGT;
    Check check = {test->operands[is_swapped], test->operands[!is_swapped],
                   outgoing_edge(body, block, fails_if), NO_VALUE};
    return (predicate == PREDICATE_ULT || is_swapped) && is_invariant(analyses, id, check.length)
               ? check
               : (Check){0};
}

/* No `exit` unless it gives the number of turns without trusting the counter's flags, which need
 * not hold in a loop that a check ends first. */
static ExitTest find_exact_test(Analyses *analyses, LoopId id)
{
    ExitTest test = find_exit_test(analyses, id, find_loops(analyses)->items[id].latch->source);
    test.counter.flags = 0;
    return !test.extension && has_trip_count(analyses->body, &test) ? test : (ExitTest){0};
}

static void add_check(Versioner *pass, Analyses *analyses, LoopId id, Check check)
{
    Type type = check.index ? type_of(analyses->body, check.index) : TYPE_VOID;
    if ((type != TYPE_I32 && type != TYPE_I64) ||
        !is_linear(analyses, id, check.index, DEEPEST_INDEX))
        return;
    ExitTest test = find_exact_test(analyses, id);
    Type counted = test.exit ? type_of(analyses->body, test.bound) : TYPE_VOID;
    if (!type_is_narrow_integer(counted) || type_bits(counted) > type_bits(type))
        return;
    Arena *scratch = analyses->function->scratch;
    if (!pass->checks)
        pass->checks = NEW(scratch, Checks, find_loops(analyses)->count);
    if (pass->checks[id].count < MOST_CHECKS)
        PUSH(scratch, pass->checks[id], check);
}

static void find_checks(Versioner *pass, Analyses *analyses, LoopId id, BlockId block)
{
    const Body *body = analyses->body;
    const Loop *loop = &find_loops(analyses)->items[id];
    if (loop->height > 0 || !loop->latch ||
        block_at(body, loop->header)->unroll != UNROLL_UNSPECIFIED)
        return;
    if (body_has(body, OP_SELECT))
        EACH_INSTRUCTION(value, body, block)
            if (body->instructions.items[value].opcode == OP_SELECT && use_counts(analyses)[value])
                add_check(pass, analyses, id, wrapped_index(body, value));
    if (block != loop->latch->source)
        add_check(pass, analyses, id, bounds_check(analyses, id, block));
}

/* Whether the check passes on the first turn and on `count` more: the index starts in range, and
 * travels less far than to the end that it heads for. */
static Value build_passes_always(Rewriter *rewriter, LoopId id, const Check *check, Value count)
{
    Builder *builder = &rewriter->builder;
    Function *function = builder->function;
    Type type = type_of(rewriter->old, check->index);
    Line line = build_line(rewriter, id, check->index, OP_NONE);
    uint64_t sign = UINT64_C(1) << (type_bits(type) - 1), stride = 0;
    Value length = check->length ? rewriter_value(rewriter, check->length)
                                 : constant_bits(function, type, sign);
    Value passes = build_compare(builder, PREDICATE_ULT, line.start, length);
    if (constant_is_zero(builder->body, line.step))
        return passes;
    bool goes_down = constant_read(builder->body, line.step, &stride) && (stride & sign);
    Value size = goes_down ? constant_bits(function, type, -stride) : line.step;
    count = build_resize(builder, OP_ZEXT, type, count);
    Value way = build_binary(builder, OP_MUL, count, size);
    Value stays = goes_down ? build_compare(builder, PREDICATE_ULE, way, line.start)
                            : build_compare(builder, PREDICATE_ULT, way,
                                            build_binary(builder, OP_SUB, length, line.start));
    passes = build_binary(builder, OP_AND, passes, stays);
    if (size == constant_bits(function, type, 1))
        return passes;
    /* Factors of half the width cannot overflow, which is cheaper to test than that they do not. */
    Value factors = build_binary(builder, OP_OR, count, size);
    Value half = constant_bits(function, type, low_mask(type_bits(type) / 2));
    return build_binary(builder, OP_AND, passes,
                        build_compare(builder, PREDICATE_ULE, factors, half));
}

static Value unwrapped_index(LoopRewriter *loop_rewriter, Value select)
{
    return rewriter_value(&loop_rewriter->rewriter, at(loop_rewriter->rewriter.old, select)->c);
}

static void skip_checks(Versioner *pass, LoopId id, bool skips)
{
    EACH(index, pass->checks[id].count) {
        const Check *check = &pass->checks[id].items[index];
        if (check->select)
            pass->is_moved[check->select] = skips;
        else
            pass->loop_rewriter.forced_edges[check->passing->source] =
                skips ? check->passing : NULL;
    }
}

static void version(LoopRewriter *loop_rewriter, LoopId id)
{
    Versioner *pass = (Versioner *)loop_rewriter;
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Builder *builder = &rewriter->builder;
    ExitTest test = find_exact_test(rewriter->analyses, id);
    Value count = build_back_edge_count(rewriter, &test, pass->is_guarded[id]), passes = NO_VALUE;
    EACH(index, pass->checks[id].count) {
        Value next = build_passes_always(rewriter, id, &pass->checks[id].items[index], count);
        passes = passes ? build_binary(builder, OP_AND, passes, next) : next;
    }
    /* What the loop never gets to may be poison. A check that fails before that still decides. */
    passes = build_unary(builder, OP_FREEZE, TYPE_I1, passes);
    Fork fork = fork_loop(loop_rewriter, id, passes, NO_BLOCK);
    EACH(way, 2) {
        enter_version(loop_rewriter, &fork, way);
        skip_checks(pass, id, way == 0);
        jump_to_header(loop_rewriter, id);
        enter_header(loop_rewriter, id, true);
        if (way == 1)
            block_at(builder->body, builder->block)->unroll = UNROLL_NEVER;
        copy_turn(loop_rewriter, id);
    }
}

bool hoist_checks(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    if (!body_has(body, OP_PHI))
        return false;
    const Loops *loops = find_loops(analyses);
    Versioner pass = {0};
    EACH(block, loops->count > 1 ? body->blocks.count : 0)
        if (loops->innermost[block] != NO_LOOP)
            find_checks(&pass, analyses, loops->innermost[block], block);
    if (!pass.checks)
        return false;
    bool must_meet = may_go_on_from_convergent(body);
    bool *is_chosen = NEW(function->scratch, bool, loops->count), has_any = false;
    for (LoopId id = 1; id < loops->count; id++) {
        is_chosen[id] = pass.checks[id].count && !summarize_loop(analyses, id)->is_convergent &&
                        (!must_meet || has_one_way_on(body, loops, id)) &&
                        may_version_loop(function, analyses, id, 2);
        has_any |= is_chosen[id];
    }
    if (!has_any)
        return false;
    pass.is_guarded = find_guarded_loops(analyses, is_chosen);
    pass.is_moved = NEW(function->scratch, bool, body->instructions.count);
    pass.loop_rewriter = (LoopRewriter){.is_chosen = is_chosen,
                                        .transform = version,
                                        .copies_blocks = true,
                                        .is_moved = pass.is_moved,
                                        .rebuild = unwrapped_index};
    return rewrite_loops(&pass.loop_rewriter, function, analyses);
}
