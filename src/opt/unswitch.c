/* Loop unswitching: a small innermost loop with a branch or a short switch on an invariant becomes
 * a choice of loops, each without it. The condition must be the same for all threads, or a warp
 * would run the loops in turn. That also keeps threads together at barriers. Needs loops. */
#include "analysis/loop_summary.h"
#include "ir/calls.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"

enum { DEEPEST_CONDITION = 4, MOST_WAYS = 4 };

typedef struct {
    LoopRewriter loop_rewriter;
    const BlockId *choices; /* by loop: the block whose branch or switch it is unswitched on */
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

/* ENTRY_BLOCK if it has none. */
static BlockId find_choice(Analyses *analyses, LoopId id)
{
    const Body *body = analyses->body;
    const Loops *loops = find_loops(analyses);
    EACH_OWN_BLOCK(block, loops, id)
    {
        const Instruction *branch = block_terminator(body, block);
        bool is_choice =
            branch->opcode == OP_BRANCH ||
            (branch->opcode == OP_SWITCH && block_at(body, block)->edge_count <= MOST_WAYS);
        if (is_choice && !value_is_constant(branch->a) &&
            is_uniform(body, branch->a, DEEPEST_CONDITION) && is_invariant(analyses, id, branch->a))
            return block;
    }
    return ENTRY_BLOCK;
}

static void unswitch(LoopRewriter *loop_rewriter, LoopId id)
{
    Rewriter *rewriter = &loop_rewriter->rewriter;
    Builder *builder = &rewriter->builder;
    BlockId block = ((const Unswitcher *)loop_rewriter)->choices[id];
    const Instruction *choice = block_terminator(rewriter->old, block);
    uint32_t count = block_at(rewriter->old, block)->edge_count;
    Value old = choice->a;
    Value condition = rewriter_value(rewriter, old);
    /* The loop might never reach its branch, and ranges would learn false facts from poison. */
    Value tested = may_be_poison(rewriter->old, old)
                       ? build_unary(builder, OP_FREEZE, type_of(rewriter->old, old), condition)
                       : condition;
    Fork fork =
        fork_loop(loop_rewriter, id, tested, choice->opcode == OP_SWITCH ? block : NO_BLOCK);
    EACH(way, count) {
        const Edge *edge = outgoing_edge(rewriter->old, block, way);
        Value known = choice->opcode == OP_BRANCH
                          ? constant_bits(builder->function, TYPE_I1, way == 0)
                          : edge->match;
        enter_version(loop_rewriter, &fork, way);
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
    BlockId *choices = NEW(function->scratch, BlockId, loops->count);
    bool *is_chosen = NEW(function->scratch, bool, loops->count), has_any = false;
    for (LoopId id = 1; id < loops->count; id++) {
        choices[id] = loops->items[id].height == 0 ? find_choice(analyses, id) : ENTRY_BLOCK;
        is_chosen[id] = choices[id] != ENTRY_BLOCK &&
                        may_version_loop(function, analyses, id,
                                         block_at(&function->body, choices[id])->edge_count);
        has_any |= is_chosen[id];
    }
    Unswitcher pass = {{.is_chosen = is_chosen, .transform = unswitch, .copies_blocks = true},
                       choices};
    return has_any && rewrite_loops(&pass.loop_rewriter, function, analyses);
}
