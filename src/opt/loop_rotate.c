/* Loop rotation: `while (c) body` becomes `if (c) do body while (c)`. The loop then takes one
 * branch on each turn, ptxas can unroll it, and LICM has a preheader that runs only if the body
 * does. Needs loops. */
#include "analysis/uses.h"
#include "ir/calls.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"

enum { LARGEST_HEADER = 24 };

/* Threads that would have met at a convergent operation must not go through two copies of it. */
static bool may_copy_header(const Analyses *analyses, BlockId header, const uint32_t *uses)
{
    const Body *body = analyses->body;
    uint32_t size = 0;
    EACH_INSTRUCTION(value, body, header) {
        const Instruction *instruction = &body->instructions.items[value];
        if (!uses[value] || instruction->opcode == OP_PHI)
            continue;
        if (++size > LARGEST_HEADER || is_convergent(instruction) ||
            !may_duplicate(analyses->function, instruction))
            return false;
    }
    return true;
}

/* A latch that only jumps back from the test before it counts as part of that block. */
static bool ends_with_test(const Body *body, const Loops *loops, LoopId id, const uint32_t *uses)
{
    const Loop *loop = &loops->items[id];
    if (!loop->latch)
        return false;
    BlockId latch = loop->latch->source;
    const Block *block = block_at(body, latch);
    bool is_empty = block->edge_count == 1 && block->predecessor_count == 1;
    for (Value value = block->first; value < block->end - 1 && is_empty; value++)
        is_empty = !uses[value];
    return exit_edge(body, loops, id, is_empty ? block->dominator : latch) != NULL;
}

/* An extension is computed again, so that a counter is still seen through it. So is a step that
 * only the body needs, beside the counter itself: it would become a second counter. */
static bool is_recomputed(const Rewriter *rewriter, BlockId header, Value value)
{
    const Instruction *step = at(rewriter->old, value);
    const uint32_t *uses = rewriter->uses;
    bool is_step =
        (step->opcode == OP_ADD || step->opcode == OP_PTRADD) && value_is_constant(step->b);
    if (!uses[value] || !(is_step || step->opcode == OP_SEXT || step->opcode == OP_ZEXT) ||
        opcode_of(rewriter->old, step->a) != OP_PHI)
        return false;
    return !is_step || (uses_within(rewriter->old, header, value, uses) == 0 &&
                        uses_within(rewriter->old, header, step->a, uses) < uses[step->a]);
}

static bool is_carried(const Rewriter *rewriter, BlockId header, Value value)
{
    return rewriter->uses[value] && type_of(rewriter->old, value) != TYPE_VOID &&
           !is_recomputed(rewriter, header, value);
}

/* Ends a copy of the header. The way into the loop goes to `top`, and carries all of its values. */
static void copy_test(LoopRewriter *pass, const Edge *exit, BlockId top)
{
    Rewriter *rewriter = &pass->rewriter;
    Builder *builder = &rewriter->builder;
    copy_instructions(pass);
    Value condition = rewriter_value(rewriter, at(rewriter->old, rewriter->terminator)->a);
    const Edge *decided = rewriter_decided_edge(rewriter, condition);
    EACH(index, 2) {
        const Edge *edge = outgoing_edge(rewriter->old, exit->source, index);
        if (decided && edge != decided)
            continue;
        if (edge == exit) {
            rewriter_edge(rewriter, exit);
            continue;
        }
        rewriter->arguments.count = 0;
        EACH_INSTRUCTION(value, rewriter->old, exit->source)
            if (is_carried(rewriter, exit->source, value))
                PUSH(builder->function->scratch, rewriter->arguments,
                     rewriter_value(rewriter, value));
        build_edge(builder, top, NO_VALUE, rewriter->arguments.items, rewriter->arguments.count);
    }
    build_terminator(builder, decided ? OP_JUMP : OP_BRANCH, decided ? NO_VALUE : condition);
}

static void rotate(LoopRewriter *pass, LoopId id)
{
    Rewriter *rewriter = &pass->rewriter;
    Builder *builder = &rewriter->builder;
    const Body *old = rewriter->old;
    BlockId header = pass->loops->items[id].header, top = builder_new_block(builder);
    const Edge *exit = exit_edge(old, pass->loops, id, header);
    copy_test(pass, exit, top);
    if (!builder_has_edge_to(builder, top))
        return;

    builder_enter(builder, top, builder->block);
    block_at(builder->body, top)->unroll = block_at(old, header)->unroll;
    EACH_INSTRUCTION(value, old, header)
        if (is_carried(rewriter, header, value))
            rewriter_map(rewriter, value, build_phi(builder, type_of(old, value)));
    EACH_INSTRUCTION(value, old, header)
        if (is_recomputed(rewriter, header, value))
            rewriter_map(rewriter, value, rewriter_copy(rewriter, value));
    rewriter_repeat_bindings(rewriter);
    rewriter->blocks[header] = builder_new_block(builder);
    renew_members(pass, id);
    rewriter_jump_along(rewriter,
                        outgoing_edge(old, header, exit == outgoing_edge(old, header, 0)));
    copy_members(pass, id);
    if (enter_header(pass, id, false))
        copy_test(pass, exit, top);
}

bool rotate_loops(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const Loops *loops = find_loops(analyses);
    bool *is_chosen = NEW(function->scratch, bool, loops->count), has_any = false;
    for (LoopId id = 1; id < loops->count; id++) {
        const Loop *loop = &loops->items[id];
        const Edge *exit = exit_edge(body, loops, id, loop->header);
        is_chosen[id] =
            loop->height <= HIGHEST_LOOP && exit &&
            outgoing_edge(body, loop->header, exit == outgoing_edge(body, loop->header, 0))
                    ->target != loop->header &&
            !ends_with_test(body, loops, id, use_counts(analyses)) &&
            may_copy_header(analyses, loop->header, use_counts(analyses));
        has_any |= is_chosen[id];
    }
    LoopRewriter pass = {.is_chosen = is_chosen, .transform = rotate, .copies_blocks = true};
    return has_any && rewrite_loops(&pass, function, analyses);
}
