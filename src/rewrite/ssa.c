#include "rewrite/ssa.h"

#include "ir/cfg.h"

/* Frontiers and phis can both grow with the square of a function, though real ones stay far from
 * this many steps. */
enum { STEPS_PER_INSTRUCTION = 16, FREE_STEPS = 1 << 20 };

static uint32_t next_link(const SsaBuilder *ssa, uint32_t link)
{
    return ssa->links.items[link - 1].next;
}

static uint32_t link_item(const SsaBuilder *ssa, uint32_t link)
{
    return ssa->links.items[link - 1].item;
}

/* False if the item is already the list's newest. */
static bool add_to_list(SsaBuilder *ssa, uint32_t *list, uint32_t item)
{
    if (*list && link_item(ssa, *list) == item)
        return false;
    PUSH(ssa->function->scratch, ssa->links, (Link){item, *list});
    *list = ssa->links.count;
    return true;
}

void ssa_start(SsaBuilder *ssa, Function *function, const Body *body, uint32_t count)
{
    *ssa = (SsaBuilder){
        .function = function,
        .body = body,
        .variables = NEW(function->scratch, Variable, count),
        .count = count,
        .phis = NEW(function->scratch, uint32_t, body->blocks.count),
    };
}

static void mention(Variable *variable, BlockId block, bool is_assignment)
{
    if (!variable->is_mentioned) {
        variable->is_mentioned = true;
        variable->first_block = block;
        variable->starts_assigned = is_assignment;
    }
    variable->last_block = block;
}

void ssa_expect_read(SsaBuilder *ssa, uint32_t variable, BlockId block)
{
    mention(&ssa->variables[variable], block, false);
    ssa->variables[variable].is_read = true;
}

void ssa_expect_assignment(SsaBuilder *ssa, uint32_t variable, BlockId block)
{
    mention(&ssa->variables[variable], block, true);
    add_to_list(ssa, &ssa->variables[variable].assignments, block);
}

typedef struct {
    uint32_t *frontiers; /* for each block, a list of blocks */
    Indices pending;
    int64_t steps_left;
} Placement;

static void find_frontiers(SsaBuilder *ssa, Placement *placement)
{
    const Body *body = ssa->body;
    placement->frontiers = NEW(ssa->function->scratch, uint32_t, body->blocks.count);
    EACH_BLOCK(join, body) {
        EACH(index, block_at(body, join)->predecessor_count) {
            BlockId block = incoming_edge(body, join, index)->source;
            while (block != block_at(body, join)->dominator && placement->steps_left-- > 0 &&
                   add_to_list(ssa, &placement->frontiers[block], join))
                block = block_at(body, block)->dominator;
        }
    }
}

/* If one assignment dominates every mention, the variable is dead outside what that dominates. */
static BlockId scope_of(const Body *body, const Variable *variable)
{
    bool is_confined =
        variable->starts_assigned && dominates(body, variable->first_block, variable->last_block);
    return is_confined ? variable->first_block : ENTRY_BLOCK;
}

static void place_phis_of(SsaBuilder *ssa, Placement *placement, uint32_t index)
{
    const Body *body = ssa->body;
    Arena *scratch = ssa->function->scratch;
    BlockId scope = scope_of(body, &ssa->variables[index]);
    for (uint32_t link = ssa->variables[index].assignments; link; link = next_link(ssa, link))
        PUSH(scratch, placement->pending, link_item(ssa, link));
    while (placement->pending.count) {
        BlockId block = POP(placement->pending);
        for (uint32_t link = block == scope ? 0 : placement->frontiers[block]; link;
             link = next_link(ssa, link)) {
            BlockId join = link_item(ssa, link);
            placement->steps_left--;
            if (join == scope || !dominates(body, scope, join) ||
                !add_to_list(ssa, &ssa->phis[join], index))
                continue;
            placement->steps_left -= block_at(body, join)->predecessor_count;
            PUSH(scratch, placement->pending, join);
        }
    }
}

bool ssa_place_phis(SsaBuilder *ssa)
{
    int64_t size = ssa->body->instructions.count;
    Placement placement = {.steps_left = FREE_STEPS + STEPS_PER_INSTRUCTION * size};
    find_frontiers(ssa, &placement);
    for (uint32_t index = 0; index < ssa->count && placement.steps_left > 0; index++) {
        if (ssa->variables[index].is_read)
            place_phis_of(ssa, &placement, index);
    }
    return placement.steps_left > 0;
}

void ssa_enter(SsaBuilder *ssa, Rewriter *rewriter)
{
    BlockId block = rewriter->block;
    while (ssa->history.count && !dominates(rewriter->old, LAST(ssa->history).block, block)) {
        Overwritten entry = POP(ssa->history);
        ssa->variables[entry.variable].value = entry.value;
    }
    for (uint32_t link = ssa->phis[block]; link; link = next_link(ssa, link)) {
        uint32_t variable = link_item(ssa, link);
        Value phi = rewriter_phi(rewriter, ssa->variables[variable].type);
        ssa_assign(ssa, variable, phi, block);
    }
}

void ssa_carry(SsaBuilder *ssa, Rewriter *rewriter, const Edge *edge)
{
    Arena *scratch = ssa->function->scratch;
    Values arguments = edge_arguments(rewriter->old, edge);
    EACH(index, arguments.count) {
        if (rewriter->uses[block_at(rewriter->old, edge->target)->first + index])
            PUSH(scratch, rewriter->arguments, rewriter_value(rewriter, arguments.items[index]));
    }
    for (uint32_t link = ssa->phis[edge->target]; link; link = next_link(ssa, link))
        PUSH(scratch, rewriter->arguments, ssa_read(ssa, link_item(ssa, link)));
}

Value ssa_read(SsaBuilder *ssa, uint32_t variable)
{
    const Variable *read = &ssa->variables[variable];
    return read->value ? read->value : constant_undef(ssa->function, read->type);
}

void ssa_assign(SsaBuilder *ssa, uint32_t variable, Value value, BlockId block)
{
    Value *held = &ssa->variables[variable].value;
    PUSH(ssa->function->scratch, ssa->history, (Overwritten){variable, *held, block});
    *held = value;
}
