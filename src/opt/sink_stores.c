/* Moves a store out of a loop, to its only exit, if every turn makes it to the same address and
 * nothing else in the loop touches those bytes. With load-pre, which has carried the value from
 * turn to turn, this keeps `out[i] += x` in a register. Needs loops and alias analysis. */
#include "analysis/access_lists.h"
#include "analysis/alias.h"
#include "analysis/loops.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum { MOST_ACCESSES = 64 }; /* in one loop */

typedef struct {
    Indices stores;   /* in its own blocks, to invariant addresses; in the end, those that move */
    Indices accesses; /* whatever touches memory, within inner loops too */
    const Edge *exit;
    bool is_refused;
} LoopPlan;

typedef struct {
    Analyses *analyses;
    const Loops *loops;
    LoopPlan *plans; /* by loop */
    bool *is_moved;  /* by value; NULL until one is */
} Sinker;

static bool find_stores(Sinker *pass)
{
    Analyses *analyses = pass->analyses;
    const Body *body = analyses->body;
    bool has_any = false;
    EACH_BLOCK(block, body) {
        LoopId id = pass->loops->innermost[block];
        if (id == NO_LOOP || pass->loops->items[id].height > HIGHEST_LOOP)
            continue;
        Values accesses = accesses_in(list_accesses(analyses), block);
        EACH(index, accesses.count) {
            Value value = accesses.items[index];
            const Instruction *store = &body->instructions.items[value];
            if (store->opcode != OP_STORE || !access_is_simple(store->access) ||
                !is_invariant(analyses, id, store->a))
                continue;
            PUSH(analyses->function->scratch, pass->plans[id].stores, value);
            has_any = true;
        }
    }
    return has_any;
}

static void survey_block(Sinker *pass, LoopId id, BlockId block)
{
    const Body *body = pass->analyses->body;
    LoopPlan *plan = &pass->plans[id];
    Values accesses = accesses_in(list_accesses(pass->analyses), block);
    EACH(index, accesses.count) {
        Value value = accesses.items[index];
        const Instruction *instruction = &body->instructions.items[value];
        plan->is_refused |= may_stop_thread(instruction) || plan->accesses.count == MOST_ACCESSES;
        if (plan->is_refused)
            return;
        PUSH(pass->analyses->function->scratch, plan->accesses, value);
    }
    EACH(index, block_at(body, block)->edge_count) {
        const Edge *edge = outgoing_edge(body, block, index);
        if (loop_contains(pass->loops, id, edge->target))
            continue;
        plan->is_refused |= plan->exit != NULL ||
                            block_terminator(body, block)->opcode != OP_BRANCH ||
                            pass->loops->innermost[block] != id;
        plan->exit = edge;
    }
}

/* A lifetime marker may end the very object, so one rules out any store. */
static bool is_left_alone(const Sinker *pass, const LoopPlan *plan, Value store)
{
    const Body *body = pass->analyses->body;
    MemoryLocation location = location_of(pass->analyses, at(body, store));
    EACH(index, plan->accesses.count) {
        Value value = plan->accesses.items[index];
        const Instruction *other = at(body, value);
        if (value != store &&
            (opcode_is_lifetime_marker(other->opcode) ||
             may_read(pass->analyses, other, &location) ||
             (instruction_has_effect(other) && may_modify(pass->analyses, other, &location))))
            return false;
    }
    return true;
}

static void choose_stores(Sinker *pass, LoopPlan *plan)
{
    Analyses *analyses = pass->analyses;
    uint32_t count = 0;
    EACH(index, plan->exit && !plan->is_refused ? plan->stores.count : 0) {
        Value store = plan->stores.items[index];
        if (!dominates(analyses->body, defining_blocks(analyses)[store], plan->exit->source) ||
            !is_left_alone(pass, plan, store))
            continue;
        if (!pass->is_moved)
            pass->is_moved =
                NEW(analyses->function->scratch, bool, analyses->body->instructions.count);
        pass->is_moved[store] = true;
        plan->stores.items[count++] = store;
    }
    plan->stores.count = count;
}

/* The exit first leads to a block of its own, which holds the stores. */
static void end_with_stores(Rewriter *rewriter, const LoopPlan *plan)
{
    Builder *builder = &rewriter->builder;
    BlockId landing = builder_new_block(builder);
    EACH(index, 2) {
        const Edge *edge = outgoing_edge(rewriter->old, rewriter->block, index);
        if (edge == plan->exit)
            build_edge(builder, landing, NO_VALUE, NULL, 0);
        else
            rewriter_edge(rewriter, edge);
    }
    Value condition = block_terminator(rewriter->old, rewriter->block)->a;
    build_terminator(builder, OP_BRANCH, rewriter_value(rewriter, condition));
    builder_enter(builder, landing, builder->block);
    EACH(index, plan->stores.count) {
        builder->location = at(rewriter->old, plan->stores.items[index])->location;
        rewriter_copy(rewriter, plan->stores.items[index]);
    }
    rewriter_jump_along(rewriter, plan->exit);
}

static bool plan_loops(Sinker *pass)
{
    if (!find_stores(pass))
        return false;
    const Loop *loops = pass->loops->items;
    EACH_BLOCK(block, pass->analyses->body)
        for (LoopId id = pass->loops->innermost[block];
             id != NO_LOOP && loops[id].height <= HIGHEST_LOOP; id = loops[id].parent)
            if (pass->plans[id].stores.count && !pass->plans[id].is_refused)
                survey_block(pass, id, block);
    EACH(id, pass->loops->count)
        choose_stores(pass, &pass->plans[id]);
    return pass->is_moved;
}

bool sink_stores(Function *function, Analyses *analyses)
{
    Sinker pass = {.analyses = analyses, .loops = find_loops(analyses)};
    pass.plans = NEW(function->scratch, LoopPlan, pass.loops->count);
    if (!plan_loops(&pass))
        return false;
    Rewriter rewriter;
    rewriter_start(&rewriter, function, analyses);
    EACH_BLOCK(block, rewriter.old) {
        if (!rewriter_enter(&rewriter, block))
            continue;
        rewriter_phis(&rewriter);
        for (Value value; (value = rewriter_next(&rewriter));)
            if (!pass.is_moved[value])
                rewriter_map(&rewriter, value, rewriter_copy(&rewriter, value));
        const LoopPlan *plan = &pass.plans[pass.loops->innermost[block]];
        if (plan->stores.count && plan->exit->source == block)
            end_with_stores(&rewriter, plan);
        else
            rewriter_terminator(&rewriter);
    }
    rewriter_finish(&rewriter);
    return true;
}
