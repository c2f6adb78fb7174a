#include "analysis/call_sites.h"

#include "analysis/alias.h"
#include "analysis/alignment.h"
#include "analysis/spaces.h"
#include "analysis/uses.h"
#include "ir/calls.h"

enum { MOST_ALIGN = 256 };

typedef struct {
    Analyses *analyses;
    Arena *arena;
    CallSites sites;
    SpaceFacts spaces; /* inferred when first needed */
} Survey;

/* The function that the value is an address of, if it awaits its callers; or NO_SYMBOL. */
static SymbolId awaiting_function(const Analyses *analyses, Value value)
{
    const Instruction *address = at(analyses->body, value);
    const CallGraph *graph = analyses->call_graph;
    return address->opcode == OP_ADDRESS && address->c < graph->nodes.count &&
                   graph->nodes.items[address->c].awaits_callers
               ? address->c
               : NO_SYMBOL;
}

static void note_addresses(Survey *survey, const Value *values, uint32_t count)
{
    EACH(index, count) {
        SymbolId function = awaiting_function(survey->analyses, values[index]);
        if (function)
            PUSH(survey->arena, survey->sites, (CallFacts){.callee = function});
    }
}

/* A pointer that may be outside its object cannot be cast to a narrower space. */
static ArgumentFact describe_pointer(Survey *survey, Value pointer)
{
    const Target *target = survey->analyses->target;
    if (!survey->spaces.of_instructions)
        survey->spaces = infer_spaces(survey->analyses);
    const SpaceFact *fact = fact_of(&survey->spaces, pointer);
    if (!fact->is_reached)
        return (ArgumentFact){0};
    bool has_space = fact->space == target_space(target, SPACE_GLOBAL) ||
                     (!fact->may_be_out_of_bounds && is_separate_space(target, fact->space) &&
                      fact->space != target_space(target, SPACE_PARAMETER));
    return (ArgumentFact){
        (uint32_t)min_u64(known_alignment(survey->analyses, pointer, 1), MOST_ALIGN),
        has_space ? fact->space : (uint8_t)target_space(target, SPACE_GENERIC), fact->may_change,
        fact->may_be_out_of_bounds};
}

static CallFacts describe_call(Survey *survey, Value value, SymbolId callee)
{
    Analyses *analyses = survey->analyses;
    const Instruction *call = at(analyses->body, value);
    const Signature *site = &analyses->function->calls.items[call->c];
    const Signature *own = &module_symbol(analyses->function->module, callee)->function.signature;
    CallFacts facts = {.callee = callee, .uses_result = use_counts(analyses)[value] > 1};
    if (site->count != own->count)
        return facts;
    uint32_t generic = target_space(analyses->target, SPACE_GENERIC);
    facts.arguments = NEW_UNSET(survey->arena, ArgumentFact, own->count);
    EACH(index, own->count) {
        const Parameter *given = &site->parameters[index], *taken = &own->parameters[index];
        bool is_pointer = type_is_scalar_pointer(given->type) && given->type == taken->type &&
                          !((given->passing | taken->passing) & PASS_BY_VALUE);
        facts.arguments[index] =
            is_pointer
                ? describe_pointer(survey, operands_of(analyses->body, call).items[1 + index])
                : (ArgumentFact){1, (uint8_t)generic, true, true};
    }
    return facts;
}

static void describe_block(Survey *survey, BlockId block)
{
    const Body *body = survey->analyses->body;
    const uint32_t *uses = use_counts(survey->analyses);
    EACH_INSTRUCTION(value, body, block) {
        const Instruction *user = &body->instructions.items[value];
        Values operands = uses[value] ? operands_of(body, user) : (Values){0};
        SymbolId callee = direct_callee(body, user);
        uint32_t first = callee && awaiting_function(survey->analyses, operands.items[0]);
        if (first)
            PUSH(survey->arena, survey->sites, describe_call(survey, value, callee));
        if (operands.count)
            note_addresses(survey, operands.items + first, operands.count - first);
    }
    EACH(index, block_at(body, block)->edge_count) {
        Values arguments = edge_arguments(body, outgoing_edge(body, block, index));
        note_addresses(survey, arguments.items, arguments.count);
    }
}

CallSites describe_calls(Analyses *analyses, Arena *arena)
{
    const Body *body = analyses->body;
    Survey survey = {.analyses = analyses, .arena = arena};
    bool names_any = false;
    EACH(index, body->constants->values.count)
        names_any |= awaiting_function(analyses, CONSTANT_BIT | index) != NO_SYMBOL;
    if (!names_any)
        return survey.sites;
    EACH(index, body->constants->values.count) {
        Values parts = operands_of(body, &body->constants->values.items[index]);
        note_addresses(&survey, parts.items, parts.count);
    }
    EACH_BLOCK(block, body)
        describe_block(&survey, block);
    return survey.sites;
}

void join_call(const Module *module, const Target *target, CallFacts *all, const CallFacts *call)
{
    all->uses_result |= call->uses_result;
    EACH(index, module_symbol(module, call->callee)->function.signature.count) {
        ArgumentFact *held = &all->arguments[index], given = call->arguments[index];
        if (held->align == 0 || given.align == 0)
            *held = held->align ? *held : given;
        else
            *held = (ArgumentFact){min_u32(held->align, given.align),
                                   held->space == given.space
                                       ? held->space
                                       : (uint8_t)target_space(target, SPACE_GENERIC),
                                   held->may_change || given.may_change,
                                   held->may_be_out_of_bounds || given.may_be_out_of_bounds};
    }
}
