/* One backward sweep meets every use before its definition, except the arguments of an edge that
 * goes backwards. What those bring to life after the sweep has passed is counted afterwards. */
#include "ir/uses.h"

typedef struct {
    const Body *body;
    uint32_t *uses;
    uint32_t *passed_over; /* for each value that the sweep found dead, its block plus one */
    Indices revived;
    Arena *scratch;
} Count;

static inline void add_late_use(Count *count, Value value)
{
    Value index = value_index(value);
    if ((count->uses[index]++ == 0) & (count->passed_over[index] != 0))
        PUSH(count->scratch, count->revived, index);
}

static void use_arguments(Count *count, BlockId block, Value phi)
{
    const Body *body = count->body;
    uint32_t index = phi - block_at(body, block)->first;
    const uint32_t *entries = body->entries.items + block_at(body, block)->first_entry;
    const Value *arguments = body->lists.items + index;
    for (uint32_t left = block_at(body, block)->entry_count; left > 0; left--)
        add_late_use(count, arguments[body->edges.items[*entries++].arguments]);
}

static void use_list(Count *count, BlockId block, Value user)
{
    const Instruction *instruction = &count->body->instructions.items[user];
    if (instruction->opcode == OP_PHI) {
        use_arguments(count, block, user);
        return;
    }
    Values list = operands_of(count->body, instruction);
    EACH(index, list.count)
        count->uses[value_index(list.items[index])]++;
}

static void sweep(Count *count, BlockId block)
{
    const Instruction *instructions = count->body->instructions.items;
    uint32_t *uses = count->uses;
    EACH_INSTRUCTION_BACKWARDS(value, count->body, block) {
        const Instruction *instruction = &instructions[value];
        if ((uses[value] += instruction_has_effect(instruction)) == 0) {
            count->passed_over[value] = block + 1;
        } else if (instruction->opcode == OP_PHI ||
                   OPCODE_INFO[instruction->opcode].operands == LIST) {
            use_list(count, block, value);
        } else {
            Value a = operand_index(instruction, 0), b = operand_index(instruction, 1);
            Value c = operand_index(instruction, 2);
            uses[a]++;
            uses[b]++;
            uses[c]++;
        }
    }
}

uint32_t *count_uses(const Function *function)
{
    const Body *body = &function->body;
    Count count = {
        .body = body,
        .uses = NEW(function->scratch, uint32_t, body->instructions.count),
        .passed_over = NEW(function->scratch, uint32_t, body->instructions.count),
        .scratch = function->scratch,
    };
    for (BlockId block = body->blocks.count; block-- > 0;)
        sweep(&count, block);
    while (count.revived.count > 0) {
        Value value = POP(count.revived);
        Values operands = operands_of(body, at(body, value));
        if (opcode_of(body, value) == OP_PHI)
            use_arguments(&count, count.passed_over[value] - 1, value);
        EACH(index, operands.count)
            add_late_use(&count, operands.items[index]);
    }
    return count.uses;
}

uint32_t *take_all_as_used(const Function *function)
{
    size_t size = function->body.instructions.count * sizeof(uint32_t);
    return memset(arena_allocate(function->scratch, size), 0xFF, size);
}
