#include "analysis/summary.h"

#include "analysis/call_graph.h"
#include "analysis/uses.h"
#include "ir/calls.h"
#include "ir/memory_access.h"

enum { MOST_SCOPED_PARAMETERS = 32, FEWEST_SCOPED_ACCESSES = 4 };

static uint32_t find_noalias_parameters(const Signature *signature)
{
    uint32_t parameters = 0;
    EACH(index, min_u32(signature->count, MOST_SCOPED_PARAMETERS))
        if ((signature->parameters[index].passing & (PASS_NO_ALIAS | PASS_BY_VALUE)) ==
            PASS_NO_ALIAS)
            parameters |= UINT32_C(1) << index;
    return parameters;
}

/* What a few accesses in a row gain from each other, they have gained already. */
static bool has_accesses_to_move(const Body *body)
{
    uint32_t count = 0;
    EACH(value, body->instructions.count)
        count += may_have_tags(&body->instructions.items[value]);
    return body_has(body, OP_LOAD) && body_has(body, OP_STORE) &&
           (count >= FEWEST_SCOPED_ACCESSES || body_has(body, OP_PHI));
}

static uint32_t bit_of_object(const Body *body, Object object)
{
    return object_kind(body, object) == OP_ARGUMENT && at(body, object)->a < MOST_SCOPED_PARAMETERS
               ? UINT32_C(1) << at(body, object)->a
               : 0;
}

static const ParameterScopes *find_parameter_scopes(Analyses *analyses, Arena *arena)
{
    const Body *body = analyses->body;
    uint32_t parameters = find_noalias_parameters(&analyses->function->symbol->function.signature);
    if (!parameters || !has_accesses_to_move(body))
        return NULL;
    uint32_t captured = 0;
    EACH(value, body->instructions.count)
        if (bit_of_object(body, value) && (object_usage(analyses, value) & OBJECT_CAPTURED))
            captured |= bit_of_object(body, value);
    ParameterScopes *scopes = NEW(arena, ParameterScopes, body->instructions.count);
    EACH(value, body->instructions.count) {
        if (!may_have_tags(at(body, value)))
            continue;
        Object object = find_pointee(analyses, at(body, value)->a).object;
        uint32_t within = bit_of_object(body, object) & parameters;
        scopes[value] = (ParameterScopes){
            within, parameters & ~(is_known_object(body, object) ? within : captured)};
    }
    return scopes;
}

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
        .parameter_scopes = find_parameter_scopes(analyses, arena),
        .may_await_grid = function->awaits_grid,
        .may_be_inlined = true,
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
            else
                summary->has_indirect_call |= instruction->opcode == OP_CALL;
            summary->may_await_grid |=
                instruction->opcode == OP_CALL && call_may_await_grid(analyses, instruction);
            summary->may_be_inlined &= may_inline(function, instruction);
            summary->declares_name |= instruction->opcode == OP_ASM &&
                                      function->assemblies.items[instruction->c].declares_name;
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
