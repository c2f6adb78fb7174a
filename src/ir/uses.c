/* Counts uses, and so finds what is live. */
#include "ir/cfg.h"

typedef struct {
    const Body *body;
    uint32_t *uses;
    /* The block of each instruction that the backward sweep found dead, plus one. A loop's edge
     * may yet bring it to life. */
    uint32_t *passed_over;
    Indices revived;
    Arena *scratch;
} Count;

static inline void add_use(Count *count, Value value)
{
    if (!value_is_constant(value) && count->uses[value]++ == 0 && count->passed_over[value])
        PUSH(count->scratch, count->revived, value);
}

static inline void use_operands(Count *count, BlockId block, Value value)
{
    const Body *body = count->body;
    const Instruction *instruction = &body->instructions.items[value];
    if (instruction->opcode == OP_PHI) {
        uint32_t index = value - block_at(body, block)->first;
        EACH(entry, block_at(body, block)->entry_count)
            add_use(count, edge_arguments(body, block_entry(body, block, entry)).items[index]);
        return;
    }
    Values operands = operands_of(body, instruction);
    EACH(index, operands.count)
        add_use(count, operands.items[index]);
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
    for (BlockId block = body->blocks.count; block-- > 0;) {
        EACH_INSTRUCTION_BACKWARDS(value, body, block) {
            count.uses[value] += instruction_has_effect(&body->instructions.items[value]);
            if (count.uses[value] != 0)
                use_operands(&count, block, value);
            else
                count.passed_over[value] = block + 1;
        }
    }
    while (count.revived.count > 0) {
        Value value = POP(count.revived);
        use_operands(&count, count.passed_over[value] - 1, value);
    }
    return count.uses;
}
