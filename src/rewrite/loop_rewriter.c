#include "rewrite/loop_rewriter.h"

#include "analysis/loop_summary.h"
#include "analysis/uses.h"
#include "debug/bindings.h"
#include "ir/cfg.h"
#include "rewrite/turns.h"

enum {
    /* The budget for the arguments of phis after loops. */
    FREE_STEPS = 1 << 20,
    STEPS_PER_INSTRUCTION = 16,
    LARGEST_VERSIONED = 120,
    FREE_GROWTH =
        1000, /* the instructions that versions may add to a function, beyond its own number */
};

static bool is_chosen_header(const LoopRewriter *pass, BlockId block)
{
    return pass->owners[block] != NO_LOOP &&
           pass->loops->items[pass->owners[block]].header == block;
}

/* The next chosen loop outside this one. */
static LoopId outer_owner(const LoopRewriter *pass, const LoopId *nearest_chosen, LoopId loop)
{
    return nearest_chosen[pass->loops->items[loop].parent];
}

/* Returns, by loop, the innermost chosen one that holds it or is it. */
static const LoopId *assign_owners(LoopRewriter *pass, const Body *body, Arena *scratch)
{
    const Loops *loops = pass->loops;
    LoopId *nearest_chosen = NEW(scratch, LoopId, loops->count);
    for (LoopId loop = 1; loop < loops->count; loop++) {
        assert(!pass->is_chosen[loop] || loops->items[loop].height <= HIGHEST_LOOP);
        nearest_chosen[loop] =
            pass->is_chosen[loop] ? loop : outer_owner(pass, nearest_chosen, loop);
    }
    pass->owners = NEW_UNSET(scratch, LoopId, body->blocks.count);
    pass->members = NEW(scratch, Indices, loops->count);
    EACH_BLOCK(block, body) {
        LoopId owner = pass->owners[block] = nearest_chosen[loops->innermost[block]];
        if (is_chosen_header(pass, block))
            owner = outer_owner(pass, nearest_chosen, owner);
        PUSH(scratch, pass->members[owner], block);
    }
    return nearest_chosen;
}

typedef struct {
    const LoopRewriter *pass;
    Arena *scratch;
    const LoopId *nearest_chosen;
    const BlockId *blocks; /* of the values */
    LoopId *left;          /* by value: the outermost loop that it is known to be used outside */
    Indices *live_outs;    /* by chosen loop */
} Closing;

/* The innermost chosen loop that holds the value, and is not yet known to have a use after it. */
static inline LoopId confining_loop(const Closing *closing, Value value)
{
    LoopId left = closing->left[value];
    return left ? outer_owner(closing->pass, closing->nearest_chosen, left)
                : closing->pass->owners[closing->blocks[value]];
}

/* An edge uses its arguments at its source. */
static void note_uses(void *context, Values values, BlockId user, BlockId target)
{
    (void)target;
    Closing *closing = context;
    const LoopRewriter *pass = closing->pass;
    EACH(index, values.count) {
        Value value = value_index(values.items[index]);
        if (value == NO_VALUE)
            continue;
        for (LoopId loop = confining_loop(closing, value); !loop_contains(pass->loops, loop, user);
             loop = outer_owner(pass, closing->nearest_chosen, loop)) {
            PUSH(closing->scratch, closing->live_outs[loop], value);
            closing->left[value] = loop;
        }
    }
}

static Closing find_live_outs(const LoopRewriter *pass, Analyses *analyses,
                              const LoopId *nearest_chosen)
{
    Arena *scratch = analyses->function->scratch;
    Closing closing = {pass,
                       scratch,
                       nearest_chosen,
                       defining_blocks(analyses),
                       NEW(scratch, LoopId, analyses->body->instructions.count),
                       NEW(scratch, Indices, pass->loops->count)};
    visit_live_uses(analyses, note_uses, &closing);
    return closing;
}

/* After a loop, a pass keeps the map true only for the values that the code uses there. */
static void lose_bindings_after_loops(const LoopRewriter *pass, Analyses *analyses,
                                      const LoopId *nearest_chosen)
{
    const Body *body = analyses->body;
    Closing closing = find_live_outs(pass, analyses, nearest_chosen);
    EACH_BLOCK(block, body) {
        BindingRun run = bindings_in_block(body, block);
        EACH(index, run.count) {
            Binding binding = live_binding(body, use_counts(analyses), run.items[index]);
            bool is_true =
                binding.value == NO_VALUE ||
                (closing.blocks[binding.value] != NO_BLOCK &&
                 loop_contains(pass->loops, confining_loop(&closing, binding.value), block));
            run.items[index] = is_true ? binding : lost_binding(binding);
        }
    }
}

/* Every use outside a loop is dominated by a block whose own dominator is in the loop, so those are
 * the blocks that need phis. */
static bool close_loops(LoopRewriter *pass, Analyses *analyses, const LoopId *nearest_chosen)
{
    const Body *body = analyses->body;
    Arena *scratch = analyses->function->scratch;
    Closing closing = find_live_outs(pass, analyses, nearest_chosen);
    int64_t steps = FREE_STEPS + STEPS_PER_INSTRUCTION * (int64_t)body->instructions.count;
    for (BlockId block = 1; block < body->blocks.count && steps > 0; block++) {
        LoopId left = NO_LOOP;
        for (LoopId loop = pass->owners[block_at(body, block)->dominator];
             !loop_contains(pass->loops, loop, block);
             loop = outer_owner(pass, nearest_chosen, loop))
            left = loop;
        const Indices *live_outs = &closing.live_outs[left];
        steps -= (int64_t)live_outs->count * block_at(body, block)->predecessor_count;
        EACH(index, live_outs->count)
            if (dominates(body, closing.blocks[live_outs->items[index]], block))
                PUSH(scratch, pass->closed_values[block], live_outs->items[index]);
    }
    return steps > 0;
}

static void carry_phis(Rewriter *rewriter, BlockId target, const Value *old_arguments)
{
    const Block *block = block_at(rewriter->old, target);
    EACH(index, block->phi_count)
        if (rewriter->uses[block->first + index])
            PUSH(rewriter->builder.function->scratch, rewriter->arguments,
                 rewriter_value(rewriter,
                                old_arguments ? old_arguments[index] : block->first + index));
}

/* The values that are closed at a chosen loop's header have their phis in its preheader. */
static void carry(Rewriter *rewriter, const Edge *edge)
{
    const LoopRewriter *pass = (const LoopRewriter *)rewriter;
    carry_phis(rewriter, edge->target, edge_arguments(rewriter->old, edge).items);
    const Indices *closed = &pass->closed_values[edge->target];
    if (edge->target > edge->source || !is_chosen_header(pass, edge->target)) {
        EACH(index, closed->count)
            PUSH(rewriter->builder.function->scratch, rewriter->arguments,
                 rewriter_value(rewriter, closed->items[index]));
        return;
    }
    const AddedInductions *added = &pass->added[pass->owners[edge->target]];
    EACH(index, added->count) {
        Value next =
            build_sum(&rewriter->builder, added->items[index].phi, added->items[index].step);
        PUSH(rewriter->builder.function->scratch, rewriter->arguments, next);
    }
}

uint32_t add_induction(LoopRewriter *pass, LoopId loop, Value start, Value step)
{
    EACH(index, pass->added[loop].count)
        if (pass->added[loop].items[index].start == start &&
            pass->added[loop].items[index].step == step)
            return index;
    PUSH(pass->rewriter.builder.function->scratch, pass->added[loop],
         (AddedInduction){start, step, NO_VALUE});
    return pass->added[loop].count - 1;
}

static Values header_phis(LoopRewriter *pass, LoopId loop)
{
    const Block *header = block_at(pass->rewriter.old, pass->loops->items[loop].header);
    return (Values){&pass->rewriter.values[header->first], header->phi_count};
}

Values save_header_phis(LoopRewriter *pass, LoopId loop)
{
    Values phis = header_phis(pass, loop);
    return (Values){COPY_ITEMS(pass->rewriter.builder.function->scratch, phis), phis.count};
}

bool may_version_loop(Function *function, Analyses *analyses, LoopId loop, uint32_t versions)
{
    const LoopSummary *summary = summarize_loop(analyses, loop);
    uint32_t growth = function->versioned_size + summary->size * (versions - 1);
    if (summary->size > LARGEST_VERSIONED || summary->is_unique ||
        growth > FREE_GROWTH + function->symbol->function.size)
        return false;
    function->versioned_size = growth;
    return true;
}

Fork fork_loop(LoopRewriter *pass, LoopId loop, Value condition, BlockId cases)
{
    Builder *builder = &pass->rewriter.builder;
    const Body *old = pass->rewriter.old;
    bool is_switch = cases != NO_BLOCK;
    uint32_t count = is_switch ? block_at(old, cases)->edge_count : 2;
    BlockId first_way = builder_new_blocks(builder, count);
    EACH(way, count)
        build_edge(builder, first_way + way,
                   is_switch ? outgoing_edge(old, cases, way)->match : NO_VALUE, NULL, 0);
    build_terminator(builder, is_switch ? OP_SWITCH : OP_BRANCH, condition);
    return (Fork){loop, builder->block, first_way, save_header_phis(pass, loop)};
}

void enter_version(LoopRewriter *pass, const Fork *fork, uint32_t way)
{
    builder_enter(&pass->rewriter.builder, fork->first_way + way, fork->block);
    memcpy(header_phis(pass, fork->loop).items, fork->starts.items,
           fork->starts.count * sizeof(Value));
}

void edge_to_header(LoopRewriter *pass, LoopId loop, BlockId block)
{
    Rewriter *rewriter = &pass->rewriter;
    rewriter->arguments.count = 0;
    carry_phis(rewriter, pass->loops->items[loop].header, NULL);
    EACH(index, pass->added[loop].count)
        PUSH(rewriter->builder.function->scratch, rewriter->arguments,
             pass->added[loop].items[index].start);
    build_edge(&rewriter->builder, block, NO_VALUE, rewriter->arguments.items,
               rewriter->arguments.count);
}

void jump_to_header(LoopRewriter *pass, LoopId loop)
{
    Rewriter *rewriter = &pass->rewriter;
    BlockId block = builder_new_block(&rewriter->builder);
    rewriter->blocks[pass->loops->items[loop].header] = block;
    edge_to_header(pass, loop, block);
    build_terminator(&rewriter->builder, OP_JUMP, NO_VALUE);
}

bool enter_header(LoopRewriter *pass, LoopId loop, bool has_back_edges)
{
    Rewriter *rewriter = &pass->rewriter;
    BlockId header = pass->loops->items[loop].header;
    if (!rewriter_enter_as(rewriter, header, has_back_edges))
        return false;
    rewriter_phis(rewriter);
    EACH(index, pass->added[loop].count) {
        AddedInduction *added = &pass->added[loop].items[index];
        added->phi = rewriter_phi(rewriter, type_of(rewriter->builder.body, added->start));
    }
    if (!has_back_edges)
        rewriter->blocks[header] = builder_new_block(&rewriter->builder);
    return true;
}

void renew_members(LoopRewriter *pass, LoopId loop)
{
    const Indices *members = &pass->members[loop];
    BlockId first = builder_new_blocks(&pass->rewriter.builder, members->count);
    EACH(index, members->count)
        pass->rewriter.blocks[members->items[index]] = first + index;
}

void copy_instructions(LoopRewriter *pass)
{
    Rewriter *rewriter = &pass->rewriter;
    for (Value value; (value = rewriter_next(rewriter));) {
        if (!pass->is_moved || !pass->is_moved[value])
            rewriter_map(rewriter, value, rewriter_copy(rewriter, value));
        else if (pass->rebuild)
            rewriter_map(rewriter, value, pass->rebuild(pass, value));
    }
}

static void finish_block(LoopRewriter *pass)
{
    Rewriter *rewriter = &pass->rewriter;
    copy_instructions(pass);
    const Edge *forced = pass->forced_edges[rewriter->block];
    if (forced)
        rewriter_jump_along(rewriter, forced);
    else if (pass->is_moved && pass->is_moved[rewriter->terminator])
        rewriter_terminator_on(rewriter, pass->rebuild(pass, rewriter->terminator));
    else
        rewriter_terminator(rewriter);
}

void copy_members(LoopRewriter *pass, LoopId loop)
{
    Rewriter *rewriter = &pass->rewriter;
    EACH(index, pass->members[loop].count) {
        BlockId block = pass->members[loop].items[index];
        bool is_preheader = is_chosen_header(pass, block);
        if (!rewriter_enter_as(rewriter, block,
                               !is_preheader && block_at(rewriter->old, block)->is_loop_header))
            continue;
        rewriter_phis(rewriter);
        EACH(place, pass->closed_values[block].count) {
            Value value = pass->closed_values[block].items[place];
            rewriter_map(rewriter, value, rewriter_phi(rewriter, type_of(rewriter->old, value)));
        }
        if (is_preheader)
            pass->transform(pass, pass->owners[block]);
        else
            finish_block(pass);
    }
}

void copy_turn(LoopRewriter *pass, LoopId loop)
{
    renew_members(pass, loop);
    finish_block(pass);
    copy_members(pass, loop);
}

void copy_loop(LoopRewriter *pass, LoopId loop)
{
    jump_to_header(pass, loop);
    enter_header(pass, loop, true);
    copy_turn(pass, loop);
}

bool rewrite_loops(LoopRewriter *pass, Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    pass->loops = find_loops(analyses);
    pass->forced_edges = NEW(function->scratch, const Edge *, body->blocks.count);
    pass->closed_values = NEW(function->scratch, Indices, body->blocks.count);
    pass->added = NEW(function->scratch, AddedInductions, pass->loops->count);
    const LoopId *nearest_chosen = assign_owners(pass, body, function->scratch);
    if (pass->copies_blocks && !close_loops(pass, analyses, nearest_chosen))
        return false;
    if (body->bindings.count)
        lose_bindings_after_loops(pass, analyses, nearest_chosen);
    rewriter_start(&pass->rewriter, function, analyses);
    pass->rewriter.carry = carry;
    copy_members(pass, NO_LOOP);
    rewriter_finish(&pass->rewriter);
    return true;
}
