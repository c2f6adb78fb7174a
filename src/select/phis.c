/* Leaving SSA form.
 *
 * Every copy stands before its block's terminator, so it also runs when the other edge is taken.
 * That is harmless on an edge from a block that the phi does not dominate, where it cannot be live.
 * On a back edge the phi's old value may still be wanted; then the edges write a shadow instead. No
 * copy ever reads what another has written, so their order does not matter and no edge is split. */
#include "ir/cfg.h"
#include "select/selector.h"

static uint32_t count_back_edges(const Body *body, BlockId header)
{
    uint32_t count = 0;
    EACH(index, block_at(body, header)->entry_count)
        count += dominates(body, header, block_entry(body, header, index)->source);
    return count;
}

/* For each block, the last one up to it that is entered from it or from a later one. Control that
 * gets from the block to anything before itself passes that one, or one before it. */
static BlockId *find_innermost_cycles(const Function *function)
{
    typedef struct {
        BlockId first, last;
    } Span;
    const Body *body = &function->body;
    BlockId *innermost = NEW_UNSET(function->scratch, BlockId, body->blocks.count);
    ARRAY(Span) open = {0};
    EACH_BLOCK(block, body) {
        const Block *head = block_at(body, block);
        if (head->is_loop_header || head->is_irreducible) {
            Span span = {block, block};
            EACH(index, head->entry_count)
                span.last = max_u32(span.last, block_entry(body, block, index)->source);
            PUSH(function->scratch, open, span);
        }
        while (open.count && LAST(open).last < block)
            open.count--;
        innermost[block] = open.count ? LAST(open).first : NO_BLOCK;
    }
    return innermost;
}

void prepare_for_loops(Selector *selector)
{
    const Body *body = selector->body;
    bool *has_one_back_edge = NULL;
    EACH_BLOCK(block, body) {
        if (!block_at(body, block)->is_loop_header || !block_at(body, block)->phi_count)
            continue;
        if (!has_one_back_edge)
            has_one_back_edge = NEW(selector->function->scratch, bool, body->blocks.count);
        has_one_back_edge[block] = count_back_edges(body, block) == 1;
    }
    if (!has_one_back_edge)
        return;
    selector->has_one_back_edge = has_one_back_edge;
    selector->blocks_of_values = find_blocks_of_values(selector->function);
    selector->innermost_cycles = find_innermost_cycles(selector->function);
}

/* Whether, from where the walk stands, the phi may be read before its header is reached again. */
static bool may_be_live(const Selector *selector, Value phi, BlockId header)
{
    const Body *body = selector->body;
    BlockId block = selector->block;
    if (block_at(body, block)->edge_count == 1 && block_edge(body, block, 0)->target == header)
        return selector->readers[phi] == block + 1;
    return selector->readers[phi] || selector->innermost_cycles[block] != header;
}

/* The phi's inlet is written where the walk stands. */
static void write_inlet(Selector *selector, Value phi)
{
    BlockId header = selector->blocks_of_values[phi];
    Value *shadow = &selector->selection.homes[phi];
    if (!*shadow && dominates(selector->body, header, selector->block) &&
        may_be_live(selector, phi, header))
        *shadow = selector->selection.value_count++;
}

void settle_homes(Selector *selector, Value value)
{
    if (!selector->blocks_of_values)
        return;
    Results results = results_of(selector->body, value);
    EACH(index, results.count) {
        Value home = selector->selection.homes[results.first + index];
        if (selector->body->instructions.items[home].opcode == OP_PHI)
            write_inlet(selector, home);
    }
}

static bool can_take_home(const Selector *selector, Value value)
{
    return selector->body->instructions.items[value].opcode != OP_PHI &&
           !selector->selection.homes[value];
}

void offer_home(Selector *selector, Value value, Value home)
{
    const Block *block = block_at(selector->body, selector->block);
    if (value >= block->first && value < block->end && selector->uses[value] == 1 &&
        can_take_home(selector, value))
        selector->selection.homes[value] = home;
}

/* Nothing in a loop with one back edge writes the inlet but that edge, so a value from anywhere in
 * the loop can be computed there, whoever else reads it. */
static void offer_inlet_in_loop(Selector *selector, Value value, Value phi, BlockId header)
{
    if (selector->has_one_back_edge[header] && selector->blocks_of_values[value] >= header &&
        can_take_home(selector, value))
        selector->selection.homes[value] = phi;
}

static Operand select_argument(Selector *selector, const Edge *edge, Value argument, Value phi)
{
    const Body *body = selector->body;
    if (!selector->uses[phi] || opcode_of(body, argument) == OP_UNDEF)
        return NO_VALUE;
    if (value_is_constant(argument))
        return argument;

    Operand operand = operand_for(selector, argument, true);
    bool is_only_way =
        block_at(body, edge->source)->edge_count == 1 ||
        block_edge(body, edge->source, 0)->target != block_edge(body, edge->source, 1)->target;
    if (dominates(body, edge->target, edge->source))
        offer_inlet_in_loop(selector, operand, phi, edge->target);
    else if (is_only_way && operand == argument)
        offer_home(selector, argument, phi);
    return selector->selection.homes[operand] == phi ? NO_VALUE : operand;
}

void select_edges(Selector *selector, uint32_t first_operand)
{
    const Body *body = selector->body;
    uint32_t edge_count = block_at(body, selector->block)->edge_count;
    uint32_t next = first_operand;
    bool goes_back = false;
    EACH(index, edge_count) {
        const Edge *edge = block_edge(body, selector->block, index);
        Values arguments = edge_arguments(body, edge);
        Value phis = block_at(body, edge->target)->first;
        goes_back |= edge->target <= selector->block;
        EACH(place, arguments.count)
            set_operand(selector, next++,
                        select_argument(selector, edge, arguments.items[place], phis + place));
    }
    if (!goes_back || !selector->blocks_of_values)
        return;

    /* Only now is it known what the terminator and all of its copies read. */
    const Operand *copy = &selector->selection.operands.items[first_operand];
    EACH(index, edge_count) {
        const Block *target = block_at(body, block_edge(body, selector->block, index)->target);
        EACH(place, target->phi_count) {
            if (*copy++ != NO_VALUE)
                write_inlet(selector, target->first + place);
        }
    }
}
