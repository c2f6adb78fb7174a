#include "opt/variables.h"

#include "ir/cfg.h"

/* Frontiers and phis can both grow with the square of a function, though real ones stay far from
 * this many steps. */
enum { STEPS_PER_INSTRUCTION = 16, FREE_STEPS = 1 << 20 };

#define EACH_LINK(link, variables, list) \
    for (uint32_t link = (list); link; link = (variables)->links.items[link - 1].next)

static uint32_t link_item(const Variables *variables, uint32_t link)
{
    return variables->links.items[link - 1].item;
}

/* False if the item is already the list's newest. */
static bool add_to_list(Variables *variables, uint32_t *list, uint32_t item)
{
    if (*list && link_item(variables, *list) == item)
        return false;
    PUSH(variables->function->scratch, variables->links, (Link){item, *list});
    *list = variables->links.count;
    return true;
}

void variables_start(Variables *variables, Function *function, uint32_t count)
{
    *variables = (Variables){
        .function = function,
        .variables = NEW(function->scratch, Variable, count),
        .count = count,
        .phis = NEW(function->scratch, uint32_t, function->body.blocks.count),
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

void variables_expect_read(Variables *variables, uint32_t variable, BlockId block)
{
    mention(&variables->variables[variable], block, false);
    variables->variables[variable].is_read = true;
}

void variables_expect_assignment(Variables *variables, uint32_t variable, BlockId block)
{
    mention(&variables->variables[variable], block, true);
    add_to_list(variables, &variables->variables[variable].assignments, block);
}

typedef struct {
    uint32_t *frontiers; /* for each block, a list of blocks */
    Indices pending;
    int64_t steps_left;
} Placement;

static void find_frontiers(Variables *variables, Placement *placement)
{
    const Body *body = &variables->function->body;
    placement->frontiers = NEW(variables->function->scratch, uint32_t, body->blocks.count);
    EACH_BLOCK(join, body) {
        EACH(index, block_at(body, join)->entry_count) {
            BlockId block = block_entry(body, join, index)->source;
            while (block != block_at(body, join)->dominator && placement->steps_left-- > 0 &&
                   add_to_list(variables, &placement->frontiers[block], join))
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

static void place_phis_of(Variables *variables, Placement *placement, uint32_t index)
{
    const Body *body = &variables->function->body;
    Arena *scratch = variables->function->scratch;
    BlockId scope = scope_of(body, &variables->variables[index]);
    EACH_LINK(link, variables, variables->variables[index].assignments)
    PUSH(scratch, placement->pending, link_item(variables, link));
    while (placement->pending.count) {
        BlockId block = POP(placement->pending);
        EACH_LINK(link, variables, block == scope ? 0 : placement->frontiers[block])
        {
            BlockId join = link_item(variables, link);
            placement->steps_left--;
            if (join == scope || !dominates(body, scope, join) ||
                !add_to_list(variables, &variables->phis[join], index))
                continue;
            placement->steps_left -= block_at(body, join)->entry_count;
            PUSH(scratch, placement->pending, join);
        }
    }
}

bool variables_place_phis(Variables *variables)
{
    int64_t size = variables->function->body.instructions.count;
    Placement placement = {.steps_left = FREE_STEPS + STEPS_PER_INSTRUCTION * size};
    find_frontiers(variables, &placement);
    for (uint32_t index = 0; index < variables->count && placement.steps_left > 0; index++) {
        if (variables->variables[index].is_read)
            place_phis_of(variables, &placement, index);
    }
    return placement.steps_left > 0;
}

void variables_enter(Variables *variables, Rebuild *rebuild, BlockId block)
{
    while (variables->history.count &&
           !dominates(rebuild->old, LAST(variables->history).block, block)) {
        Overwritten entry = POP(variables->history);
        variables->variables[entry.variable].value = entry.value;
    }
    EACH_LINK(link, variables, variables->phis[block])
    {
        uint32_t variable = link_item(variables, link);
        Value phi = rebuild_phi(rebuild, variables->variables[variable].type);
        variables_assign(variables, variable, phi, block);
    }
}

void variables_carry(Variables *variables, Rebuild *rebuild, const Edge *edge)
{
    Arena *scratch = variables->function->scratch;
    Values arguments = edge_arguments(rebuild->old, edge);
    EACH(index, arguments.count) {
        if (rebuild->uses[block_at(rebuild->old, edge->target)->first + index])
            PUSH(scratch, rebuild->arguments, rebuild_value(rebuild, arguments.items[index]));
    }
    EACH_LINK(link, variables, variables->phis[edge->target])
    PUSH(scratch, rebuild->arguments, variables_read(variables, link_item(variables, link)));
}

Value variables_read(Variables *variables, uint32_t variable)
{
    const Variable *read = &variables->variables[variable];
    return read->value ? read->value : constant_undef(variables->function, read->type);
}

void variables_assign(Variables *variables, uint32_t variable, Value value, BlockId block)
{
    Value *held = &variables->variables[variable].value;
    PUSH(variables->function->scratch, variables->history, (Overwritten){variable, *held, block});
    *held = value;
}
