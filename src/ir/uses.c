/* Counts uses, and so finds what is live.
 *
 * One backward sweep meets every use before its definition, except the arguments of an edge that
 * goes backwards. What those bring to life after the sweep has passed is counted afterwards. */
#include "ir/cfg.h"

typedef struct {
    const Body *body;
    uint32_t *uses;
    uint32_t *passed_over; /* for each value that the sweep found dead, its block plus one */
    Indices revived;
    Arena *scratch;
} Count;

static void add_late_use(Count *count, Value value)
{
    if (!value_is_constant(value) && count->uses[value]++ == 0 && count->passed_over[value])
        PUSH(count->scratch, count->revived, value);
}

static void use_arguments(Count *count, BlockId block, Value phi)
{
    const Body *body = count->body;
    uint32_t index = phi - block_at(body, block)->first;
    EACH(entry, block_at(body, block)->entry_count)
        add_late_use(count, edge_arguments(body, block_entry(body, block, entry)).items[index]);
}

static void sweep(Count *count, BlockId block)
{
    const Body *body = count->body;
    const Instruction *instructions = body->instructions.items;
    uint32_t *uses = count->uses;
    EACH_INSTRUCTION_BACKWARDS(value, body, block) {
        const Instruction *instruction = &instructions[value];
        uint32_t operands = OPCODE_INFO[instruction->opcode].operands;
        if ((uses[value] += instruction_has_effect(instruction)) == 0) {
            count->passed_over[value] = block + 1;
        } else if (instruction->opcode == OP_PHI) {
            use_arguments(count, block, value);
        } else if (operands == LIST) {
            Values list = operands_of(body, instruction);
            EACH(index, list.count)
                uses[operand_index(list.items[index], true)]++;
        } else {
            uses[operand_index(instruction->a, operands > 0)]++;
            uses[operand_index(instruction->b, operands > 1)]++;
            uses[operand_index(instruction->c, operands > 2)]++;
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
