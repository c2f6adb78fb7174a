/* Loop unswitching: a small innermost loop with a branch or a short switch on an invariant becomes
 * a choice of loops, each without it. The condition must be the same for all threads, or a warp
 * would run the loops in turn. That also keeps threads together at barriers. Needs loops. */
#include "analysis/uses.h"
#include "ir/calls.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"

enum {
    LARGEST_LOOP = 120,
    DEEPEST_CONDITION = 4,
    MOST_WAYS = 4,
    /* How many instructions one function may copy, beyond its own number. */
    FREE_GROWTH = 1000,
};

typedef struct {
    uint32_t size; /* UINT32_MAX if it may not be copied */
    BlockId block; /* whose branch or switch it is unswitched on; ENTRY_BLOCK if none */
} Plan;

typedef struct {
    LoopRewriter loop_rewriter;
    const Plan *plans; /* by loop */
} Unswitcher;

/* Whether the value follows from a kernel's arguments alone. A target's intrinsic may give the
 * thread's index. */
static bool is_uniform(const Body *body, Value value, uint32_t depth)
{
    const Instruction *instruction = at(body, value);
    if (value_index(value) == NO_VALUE || instruction->opcode == OP_ARGUMENT)
        return true;
    uint32_t count = OPCODE_INFO[instruction->opcode].operands;
    if (depth == 0 || count == LIST || !instruction_is_pure(instruction))
        return false;
    EACH(field, count)
        if (!is_uniform(body, instruction->operands[field], depth - 1))
            return false;
    return true;
}

/* Of a uniform value, which bounds the depth. */
static bool may_be_poison(const Body *body, Value value)
{
    const Instruction *instruction = at(body, value);
    if (value_is_constant(value) || instruction->opcode == OP_ARGUMENT)
        return false;
    switch (instruction->opcode) {
    case OP_ICMP:
    case OP_FCMP:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT:
        EACH(field, OPCODE_INFO[instruction->opcode].operands)
            if (may_be_poison(body, instruction->operands[field]))
                return true;
        return instruction->flags != 0;
    default: return true;
    }
}

static void plan_block(Analyses *analyses, Plan *plan, LoopId id, BlockId block)
{
    const Body *body = analyses->body;
    const uint32_t *uses = use_counts(analyses);
    EACH_INSTRUCTION(value, body, block) {
        if (!may_duplicate(analyses->function, &body->instructions.items[value]))
            plan->size = UINT32_MAX;
        plan->size += uses[value] && plan->size < UINT32_MAX;
    }
    const Instruction *branch = block_terminator(body, block);
    bool is_choice =
        branch->opcode == OP_BRANCH ||
        (branch->opcode == OP_SWITCH && block_at(body, block)->edge_count <= MOST_WAYS);
    if (!plan->block && is_choice && !value_is_constant(branch->a) &&
        !loop_contains(find_loops(analyses), id, defining_blocks(analyses)[branch->a]) &&
        is_uniform(body, branch->a, DEEPEST_CONDITION))
        plan->block = block;
}

static void unswitch(LoopRewriter *loop_rewriter, LoopId id)
{
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Builder *builder = &rewriter->builder;
    BlockId block = ((const Unswitcher *)loop_rewriter)->plans[id].block;
    const Instruction *choice = block_terminator(rewriter->old, block);
    uint32_t count = block_at(rewriter->old, block)->edge_count;
    Value old = choice->a;
    Value condition = rewriter_value(rewriter, old);
    Values starts = save_header_phis(loop_rewriter, id);
    BlockId fork = builder->block, ways = builder_new_blocks(builder, count);
    /* The loop might never reach its branch, and ranges would learn false facts from poison. */
    Value tested = may_be_poison(rewriter->old, old)
                       ? build_unary(builder, OP_FREEZE, type_of(rewriter->old, old), condition)
                       : condition;
    EACH(way, count)
        build_edge(builder, ways + way, outgoing_edge(rewriter->old, block, way)->match, NULL, 0);
    build_terminator(builder, choice->opcode, tested);
    EACH(way, count) {
        const Edge *edge = outgoing_edge(rewriter->old, block, way);
        Value known = choice->opcode == OP_BRANCH
                          ? constant_bits(builder->function, TYPE_I1, way == 0)
                          : edge->match;
        builder_enter(builder, ways + way, fork);
        restore_header_phis(loop_rewriter, id, starts);
        rewriter_map(rewriter, old, known ? known : condition);
        loop_rewriter->forced_edges[block] = edge;
        copy_loop(loop_rewriter, id);
    }
    rewriter_map(rewriter, old, condition);
}

bool unswitch_loops(Function *function, Analyses *analyses)
{
    const Loops *loops = find_loops(analyses);
    if (loops->count == 1 || !is_only_launched(function))
        return false;
    Plan *plans = NEW(function->scratch, Plan, loops->count);
    EACH_BLOCK(block, &function->body) {
        LoopId id = loops->innermost[block];
        if (id != NO_LOOP && loops->items[id].height == 0)
            plan_block(analyses, &plans[id], id, block);
    }
    bool *is_chosen = NEW(function->scratch, bool, loops->count), has_any = false;
    EACH(id, loops->count) {
        if (!plans[id].block || plans[id].size > LARGEST_LOOP)
            continue;
        uint32_t growth =
            plans[id].size * (block_at(&function->body, plans[id].block)->edge_count - 1);
        is_chosen[id] =
            function->unswitched_size + growth <= FREE_GROWTH + function->symbol->function.size;
        function->unswitched_size += is_chosen[id] ? growth : 0;
        has_any |= is_chosen[id];
    }
    Unswitcher pass = {{.is_chosen = is_chosen, .transform = unswitch, .copies_blocks = true},
                       plans};
    return has_any && rewrite_loops(&pass.loop_rewriter, function, analyses);
}
