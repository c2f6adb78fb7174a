/* One backward sweep meets every use before its definition, except the arguments of an edge that
 * goes backwards. Those, and what they bring to life, are counted afterwards. */
#include "analysis/uses.h"

typedef struct {
    const Body *body;
    uint32_t *uses;
    BlockId *blocks; /* set only for phis */
    Indices revived;
    Arena *scratch;
} Count;

/* A use of a value that the sweep has passed. */
static inline void add_late_use(Count *count, Value value)
{
    Value index = value_index(value);
    if (count->uses[index]++ == 0)
        PUSH(count->scratch, count->revived, index);
}

static void sweep_phis(Count *count, BlockId id, Indices *carried)
{
    const Body *body = count->body;
    const Block *block = block_at(body, id);
    const uint32_t *phi_uses = count->uses + block->first;
    uint32_t phi_count = block->phi_count;
    EACH(index, phi_count)
        count->blocks[block->first + index] = id;
    EACH(entry, block->predecessor_count) {
        const Edge *edge = incoming_edge(body, id, entry);
        const Value *arguments = body->lists.items + edge->arguments;
        if (edge->source < id) {
            EACH(index, phi_count)
                count->uses[value_index(arguments[index])] += phi_uses[index] != 0;
            continue;
        }
        RESERVE(count->scratch, *carried, phi_count);
        EACH(index, phi_count) {
            carried->items[carried->count] = arguments[index];
            carried->count += phi_uses[index] != 0;
        }
    }
}

static void sweep(const Body *body, uint32_t *uses, const Block *block)
{
    uint32_t *first = uses + block->first + block->phi_count;
    const Instruction *instruction = body->instructions.items + block->end;
    for (uint32_t *own = uses + block->end; own-- > first;) {
        instruction--;
        if ((*own += instruction_has_effect(instruction)) == 0)
            continue;
        uint32_t count = OPCODE_INFO[instruction->opcode].operands;
        Value a = operand_index(instruction, 0), b = operand_index(instruction, 1);
        uses[a]++;
        uses[b]++;
        if (count < 3)
            continue;
        if (count == 3) {
            uses[value_index(instruction->c)]++;
            continue;
        }
        const Value *list = body->lists.items + instruction->a;
        for (uint32_t left = instruction->b; left > 0; left--)
            uses[value_index(*list++)]++;
    }
}

static void revive(Count *count, Value value)
{
    const Body *body = count->body;
    const Instruction *instruction = &body->instructions.items[value];
    if (instruction->opcode != OP_PHI) {
        Values operands = operands_of(body, instruction);
        EACH(index, operands.count)
            add_late_use(count, operands.items[index]);
        return;
    }
    BlockId block = count->blocks[value];
    const Value *arguments = body->lists.items + (value - block_at(body, block)->first);
    EACH(entry, block_at(body, block)->predecessor_count)
        add_late_use(count, arguments[incoming_edge(body, block, entry)->arguments]);
}

const uint32_t *count_uses(const Body *body, Arena *scratch)
{
    Count count = {
        .body = body,
        .uses = NEW(scratch, uint32_t, body->instructions.count),
        .blocks = NEW_UNSET(scratch, BlockId, body->instructions.count),
        .scratch = scratch,
    };
    EACH(index, body->keeps_bound_values ? body->bindings.count : 0)
        count.uses[body->bindings.items[index].value]++;
    Indices carried = {0};
    for (BlockId block = body->blocks.count; block-- > 0;) {
        sweep(body, count.uses, block_at(body, block));
        if (block_at(body, block)->phi_count != 0)
            sweep_phis(&count, block, &carried);
    }
    EACH(index, carried.count)
        add_late_use(&count, carried.items[index]);
    while (count.revived.count > 0)
        revive(&count, POP(count.revived));
    return count.uses;
}

const uint32_t *use_counts(Analyses *analyses)
{
    if (!analyses->cached.uses)
        analyses->cached.uses = count_uses(analyses->body, analyses->function->scratch);
    return analyses->cached.uses;
}

void visit_live_uses(Analyses *analyses, UseVisitor *visit, void *context)
{
    const Body *body = analyses->body;
    const uint32_t *uses = use_counts(analyses);
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block)
            if (uses[value])
                visit(context, operands_of(body, &body->instructions.items[value]), block, block);
        EACH(index, block_at(body, block)->edge_count) {
            const Edge *edge = outgoing_edge(body, block, index);
            Values arguments = edge_arguments(body, edge);
            EACH(phi, arguments.count)
                if (uses[block_at(body, edge->target)->first + phi])
                    visit(context, (Values){&arguments.items[phi], 1}, block, edge->target);
        }
    }
}

const BlockId *defining_blocks(Analyses *analyses)
{
    if (analyses->cached.defining_blocks)
        return analyses->cached.defining_blocks;
    const Body *body = analyses->body;
    BlockId *blocks = NEW_UNSET(analyses->function->scratch, BlockId, body->instructions.count);
    memset(blocks, 0xFF, body->instructions.count * sizeof *blocks);
    EACH_BLOCK(block, body)
        EACH_INSTRUCTION(value, body, block)
            blocks[value] = block;
    return analyses->cached.defining_blocks = blocks;
}

uint32_t uses_within(const Body *body, BlockId block, Value value, const uint32_t *uses)
{
    uint32_t count = 0;
    for (Value user = block_at(body, block)->first + block_at(body, block)->phi_count;
         user < block_at(body, block)->end; user++) {
        Values operands = operands_of(body, at(body, user));
        EACH(index, uses[user] ? operands.count : 0)
            count += operands.items[index] == value;
    }
    return count;
}
