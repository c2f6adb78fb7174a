/* Jump threading: an edge into a block that does nothing but choose where to go, and whose choice
 * the edge already settles, goes straight on. The block's phis then no longer dominate their uses,
 * so they become variables that each entering block assigns. */
#include "ir/cfg.h"
#include "ir/fold.h"
#include "opt/flow.h"
#include "opt/variables.h"

enum { LONGEST_CHOICE = 4, MOST_CASES = 16, FURTHEST_BRANCH = 4 };

typedef struct {
    uint32_t variable;
    Value value;
    uint32_t next; /* from 1 */
} Assignment;

typedef struct {
    Rebuild rebuild;
    Function *function;
    uint32_t *uses;
    uint32_t *variable_of; /* by phi, from 1 */
    Indices phis;          /* by variable */
    uint32_t *assigned_by; /* by terminator: its first assignment, from 1 */
    ARRAY(Assignment) assignments;
    Variables variables;
} Threader;

/* What the branches that lead to the edge show of a condition, or NO_VALUE. */
static Value implied_by_path(Function *function, const Edge *edge, Value condition)
{
    const Body *body = &function->body;
    EACH(step, FURTHEST_BRANCH) {
        const Instruction *terminator = block_terminator(body, edge->source);
        if (terminator->opcode == OP_BRANCH && terminator->a == condition)
            return constant_bits(function, TYPE_I1, edge == block_edge(body, edge->source, 0));
        if (block_at(body, edge->source)->entry_count != 1)
            break;
        edge = block_entry(body, edge->source, 0);
    }
    return NO_VALUE;
}

/* The constant that a value is once the edge is taken, or NO_VALUE. */
static Value constant_after(Function *function, const Edge *edge, Value value)
{
    const Body *body = &function->body;
    const Block *block = block_at(body, edge->target);
    if (value >= block->first + block->phi_count && value < block->end) {
        Instruction instruction = *at(body, value);
        EACH(index, OPCODE_INFO[instruction.opcode].operands) {
            instruction.operands[index] =
                constant_after(function, edge, instruction.operands[index]);
            if (!instruction.operands[index])
                return NO_VALUE;
        }
        value = fold(function, &instruction);
    } else if (value >= block->first && value < block->end) {
        value = edge_arguments(body, edge).items[value - block->first];
    }
    if (opcode_of(body, value) == OP_CONSTANT)
        return value;
    return type_of(body, value) == TYPE_I1 ? implied_by_path(function, edge, value) : NO_VALUE;
}

static const Edge *settled_exit(Function *function, const Edge *entry)
{
    const Body *body = &function->body;
    const Instruction *terminator = block_terminator(body, entry->target);
    Value choice = constant_after(function, entry, terminator->a);
    if (!choice)
        return NULL;
    const Edge *exits = block_edge(body, entry->target, 0);
    if (terminator->opcode == OP_BRANCH)
        return &exits[constant_is_zero(body, choice)];
    EACH(index, block_at(body, entry->target)->edge_count) {
        if (exits[index].match == choice)
            return &exits[index];
    }
    return exits;
}

static uint32_t uses_within(const Body *body, BlockId block, Value value, const uint32_t *uses)
{
    uint32_t count = 0;
    for (Value user = value + 1; user < block_at(body, block)->end; user++) {
        Values operands = operands_of(body, at(body, user));
        EACH(index, uses[user] ? operands.count : 0)
            count += operands.items[index] == value;
    }
    return count;
}

static bool only_chooses(const Threader *threader, BlockId id)
{
    const Body *body = &threader->function->body;
    const Block *block = block_at(body, id);
    Value start = block->first + block->phi_count;
    if (block->entry_count < 2 || block->edge_count < 2 || block->edge_count > MOST_CASES ||
        block->is_loop_header || block->is_irreducible || block->end - start > LONGEST_CHOICE + 1)
        return false;
    for (Value value = start; value < block->end - 1; value++) {
        const Instruction *instruction = at(body, value);
        bool is_local = instruction_is_pure(instruction) &&
                        OPCODE_INFO[instruction->opcode].operands != LIST &&
                        uses_within(body, id, value, threader->uses) == threader->uses[value];
        if (threader->uses[value] && !is_local)
            return false;
    }
    /* One block could not assign the variables two ways. */
    for (uint32_t index = 1; index < block->entry_count; index++) {
        if (block_entry(body, id, index)->source == block_entry(body, id, index - 1)->source)
            return false;
    }
    return true;
}

static bool has_settled_entry(Function *function, BlockId block)
{
    EACH(index, block_at(&function->body, block)->entry_count) {
        if (settled_exit(function, block_entry(&function->body, block, index)))
            return true;
    }
    return false;
}

static void demote_phi(Threader *threader, BlockId id, uint32_t index)
{
    Arena *scratch = threader->function->scratch;
    const Body *body = &threader->function->body;
    Value phi = block_at(body, id)->first + index;
    EACH(entry, block_at(body, id)->entry_count) {
        const Edge *edge = block_entry(body, id, entry);
        uint32_t *list = &threader->assigned_by[block_at(body, edge->source)->end - 1];
        PUSH(scratch, threader->assignments,
             (Assignment){threader->phis.count, edge_arguments(body, edge).items[index], *list});
        *list = threader->assignments.count;
    }
    PUSH(scratch, threader->phis, phi);
    threader->variable_of[phi] = threader->phis.count;
}

/* A block that follows a bypassed one waits for another round, as its entries are changing. */
static void choose_shortcuts(Threader *threader, Edge *shortened)
{
    Function *function = threader->function;
    const Body *body = &function->body;
    bool *must_wait = NEW(function->scratch, bool, body->blocks.count);
    EACH_BLOCK(id, body) {
        const Block *block = block_at(body, id);
        if (must_wait[id] || !only_chooses(threader, id) || !has_settled_entry(function, id))
            continue;
        EACH(index, block->phi_count) {
            if (threader->uses[block->first + index])
                demote_phi(threader, id, index);
        }
        EACH(index, block->edge_count)
            must_wait[block_edge(body, id, index)->target] = true;
        EACH(index, block->entry_count) {
            const Edge *entry = block_entry(body, id, index);
            const Edge *exit = settled_exit(function, entry);
            if (exit)
                shortened[entry - body->edges.items] =
                    (Edge){entry->source, exit->target, exit->arguments, entry->match};
        }
    }
}

#define EACH_ASSIGNMENT(link, threader, terminator)                 \
    for (uint32_t link = (threader)->assigned_by[terminator]; link; \
         link = (threader)->assignments.items[link - 1].next)

static bool place_phis(Threader *threader)
{
    const Body *body = &threader->function->body;
    Variables *variables = &threader->variables;
    variables_start(variables, threader->function, threader->phis.count);
    EACH(index, threader->phis.count) {
        variables->variables[index].type = type_of(body, threader->phis.items[index]);
        variables_expect_read(variables, index, ENTRY_BLOCK);
    }
    EACH_BLOCK(block, body) {
        EACH_ASSIGNMENT(link, threader, block_at(body, block)->end - 1)
        variables_expect_assignment(variables, threader->assignments.items[link - 1].variable,
                                    block);
    }
    return variables_place_phis(variables);
}

static void read_variables(Threader *threader, Values values)
{
    EACH(index, values.count) {
        Value value = values.items[index];
        if (!value_is_constant(value) && threader->variable_of[value])
            threader->rebuild.values[value] =
                variables_read(&threader->variables, threader->variable_of[value] - 1);
    }
}

static void carry(Rebuild *rebuild, const Edge *edge)
{
    Threader *threader = (Threader *)rebuild;
    read_variables(threader, edge_arguments(rebuild->old, edge));
    variables_carry(&threader->variables, rebuild, edge);
}

static void rebuild_block(Threader *threader, BlockId block)
{
    Rebuild *rebuild = &threader->rebuild;
    rebuild_phis(rebuild, block);
    variables_enter(&threader->variables, rebuild, block);
    for (Value value; (value = rebuild_next(rebuild));) {
        read_variables(threader, operands_of(rebuild->old, at(rebuild->old, value)));
        rebuild->values[value] = rebuild_copy(rebuild, value);
    }
    read_variables(threader, operands_of(rebuild->old, block_terminator(rebuild->old, block)));
    EACH_ASSIGNMENT(link, threader, rebuild->last)
    {
        Assignment *assignment = &threader->assignments.items[link - 1];
        read_variables(threader, (Values){&assignment->value, 1});
        variables_assign(&threader->variables, assignment->variable,
                         rebuild_value(rebuild, assignment->value), block);
    }
    rebuild_terminator(rebuild, block);
}

bool thread_jumps(Function *function, uint32_t *uses)
{
    Body *body = &function->body;
    Arena *scratch = function->scratch;
    Threader threader = {
        .function = function,
        .uses = uses,
        .variable_of = NEW(scratch, uint32_t, body->instructions.count),
        .assigned_by = NEW(scratch, uint32_t, body->instructions.count),
    };
    Edge *shortened = COPY_ITEMS(scratch, body->edges);
    choose_shortcuts(&threader, shortened);
    if (memcmp(shortened, body->edges.items, body->edges.count * sizeof(Edge)) == 0)
        return false;

    Body original = *body;
    body->edges.items = arena_copy(function->arena, shortened, body->edges.count * sizeof(Edge));
    body->blocks.items = COPY_ITEMS(function->arena, body->blocks);
    body->edges.capacity = body->edges.count;
    body->blocks.capacity = body->blocks.count;
    order_blocks(function);
    if (!place_phis(&threader)) {
        *body = original;
        order_blocks(function);
        return false;
    }
    /* The assignments, too, keep values alive, so the uses are those from before. */
    rebuild_start_with_uses(&threader.rebuild, function, threader.uses);
    threader.rebuild.carry = carry;
    EACH(index, threader.phis.count)
        threader.uses[threader.phis.items[index]] = 0;
    EACH_BLOCK(block, threader.rebuild.old) {
        if (rebuild_enter(&threader.rebuild, block))
            rebuild_block(&threader, block);
    }
    rebuild_finish(&threader.rebuild);
    return true;
}
