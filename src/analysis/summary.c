#include "analysis/summary.h"

#include "analysis/objects.h"
#include "analysis/uses.h"
#include "ir/calls.h"
#include "ir/memory_access.h"

Summary *summarize(Analyses *analyses, Arena *arena)
{
    const Function *function = analyses->function;
    const Body *body = analyses->body;
    const uint32_t *uses = use_counts(analyses);
    bool *uses_parameter = NEW(arena, bool, function->symbol->function.signature.count);
    Summary *summary = NEW_UNSET(arena, Summary, 1);
    *summary = (Summary){
        .function = function_copy(function, arena),
        .uses = arena_copy(arena, uses, body->instructions.count * sizeof *uses),
        .uses_parameter = uses_parameter,
        .may_be_duplicated = true,
    };
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *instruction = &body->instructions.items[value];
            if (!uses[value])
                continue;
            summary->size++;
            if (instruction->opcode == OP_ARGUMENT)
                uses_parameter[instruction->a] = true;
            if (instruction->opcode == OP_ALLOCA && !is_static_alloca(instruction, block))
                summary->has_dynamic_alloca = true;
            if (direct_callee(body, instruction))
                PUSH(arena, summary->callees, direct_callee(body, instruction));
            summary->may_be_duplicated &= may_duplicate(function, instruction);
        }
    }
    return summary;
}

void summarize_memory(Analyses *analyses, Summary *summary, Arena *arena)
{
    const Body *body = analyses->body;
    const Objects *objects = find_objects(analyses);
    uint8_t *usages = NEW(arena, uint8_t, analyses->function->symbol->function.signature.count);
    EACH(value, body->instructions.count)
        if (body->instructions.items[value].opcode == OP_ARGUMENT)
            usages[body->instructions.items[value].a] |= objects->usages[value];
    summary->parameter_usages = usages;
    summary->other_usage = objects->other_usage;
}
