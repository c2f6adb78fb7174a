#include "analysis/spaces.h"

#include "analysis/alias.h"
#include "analysis/call_sites.h"
#include "analysis/objects.h"
#include "ir/calls.h"

enum { MOST_SWEEPS = 6 };

typedef struct {
    const Function *function;
    const Body *body;
    const Target *target;
    uint32_t generic, global;
    bool is_kernel;
    bool reads_arguments_in_place; /* those that are passed by value */
    Analyses *analyses;
    SpaceFacts facts;
} Inference;

static SpaceFact fact_in(uint32_t space, bool may_change)
{
    return (SpaceFact){.space = (uint8_t)space, .is_reached = true, .may_change = may_change};
}

Value round_trip_source(const Function *function, const Body *body, const Instruction *cast)
{
    const Instruction *integer = at(body, cast->a);
    bool is_whole = integer->opcode == OP_PTRTOINT && type_of(body, integer->a) == cast->type &&
                    integer->type == type_without_pointers(function->types, cast->type);
    return is_whole ? integer->a : NO_VALUE;
}

/* The outer space's addresses may be longer, so only a pointer within its object converts. */
static bool lies_within(const Inference *inference, SpaceFact fact, uint32_t outer)
{
    return !fact.may_be_out_of_bounds &&
           target_space_contains(inference->target, outer, fact.space);
}

static SpaceFact joined(const Inference *inference, SpaceFact a, SpaceFact b)
{
    if (!a.is_reached || !b.is_reached)
        return a.is_reached ? a : b;
    if (a.space != b.space && lies_within(inference, a, b.space))
        a.space = b.space;
    if (a.space != b.space && lies_within(inference, b, a.space))
        b.space = a.space;
    if (a.space != b.space)
        return fact_in(inference->generic, true);
    SpaceFact fact = fact_in(a.space, a.may_change || b.may_change);
    fact.may_be_out_of_bounds = a.may_be_out_of_bounds || b.may_be_out_of_bounds;
    return fact;
}

/* The fact of one pointer, as it holds of another, of this type, that is derived from it. */
static SpaceFact passed_on(const Inference *inference, SpaceFact fact, Type type)
{
    fact.is_given = false;
    fact.is_inferred = fact.is_reached && fact.space != inference->generic &&
                       type == type_pointer(inference->generic);
    return fact;
}

static SpaceFact fact_of_address(const Inference *inference, const Instruction *address)
{
    const Symbol *symbol = module_symbol(inference->function->module, address->c);
    uint32_t space = type_address_space(address->type);
    uint32_t handles = VARIABLE_TEXTURE | VARIABLE_SURFACE | VARIABLE_SAMPLER;
    if (symbol->kind != SYMBOL_VARIABLE || (symbol->attributes & handles))
        return fact_in(space, true);
    if (space == inference->generic)
        space = target_home_space(inference->target, symbol->space);
    SpaceFact fact = fact_in(space, !(symbol->attributes & VARIABLE_CONSTANT));
    /* Dynamic shared memory is declared with no size. */
    uint64_t size = symbol->is_defined
                        ? type_size(inference->function->types, symbol->variable.type)
                        : INT32_MAX;
    fact.may_be_out_of_bounds = constant_payload(address) > size;
    return fact;
}

static void infer_constants(Inference *inference)
{
    const Constants *constants = inference->body->constants;
    EACH(index, constants->values.count) {
        const Instruction *constant = &constants->values.items[index];
        if (!type_is_scalar_pointer(constant->type) || constant->opcode == OP_UNDEF)
            continue;
        SpaceFact fact = constant->opcode == OP_ADDRESS
                             ? fact_of_address(inference, constant)
                             : fact_in(type_address_space(constant->type), true);
        inference->facts.of_constants[index] = passed_on(inference, fact, constant->type);
    }
}

static bool is_by_value(const Inference *inference, const Instruction *argument)
{
    return argument_parameter(inference->function, argument)->passing & PASS_BY_VALUE;
}

/* Whether the value is a kernel's argument, or a part of one. */
static bool is_from_host(const Inference *inference, const Instruction *instruction)
{
    while (instruction->opcode == OP_INTTOPTR || instruction->opcode == OP_EXTRACT_VALUE ||
           instruction->opcode == OP_EXTRACT_ELEMENT) {
        if (value_is_constant(instruction->a))
            return false;
        instruction = at(inference->body, instruction->a);
    }
    if (instruction->opcode == OP_ARGUMENT)
        return !is_by_value(inference, instruction);
    return instruction->opcode == OP_LOAD && fact_of(&inference->facts, instruction->a)->space ==
                                                 target_space(inference->target, SPACE_PARAMETER);
}

static bool is_placed_by_callers(const Inference *inference, const Instruction *instruction)
{
    const ArgumentFact *given = argument_from_callers(inference->analyses, instruction);
    return given && given->space != inference->generic;
}

/* The integer of a pointer that is within its object is an address in the same space. */
static SpaceFact infer_round_trip(const Inference *inference, Value pointer)
{
    SpaceFact fact = *fact_of(&inference->facts, pointer);
    if (!fact.is_reached || fact.may_be_out_of_bounds)
        return fact_in(inference->generic, true);
    return fact_in(fact.space, true);
}

/* Of a pointer that is no phi and no offset from another. */
static SpaceFact infer(const Inference *inference, Value value, bool is_from_host)
{
    const SpaceFacts *facts = &inference->facts;
    const Instruction *instruction = at(inference->body, value);
    uint32_t space = type_address_space(instruction->type);
    bool is_generic = space == inference->generic;
    switch (instruction->opcode) {
    case OP_FREEZE: {
        /* It makes an ordinary pointer of poison, which `inbounds` gives outside the object. */
        SpaceFact fact = *fact_of(facts, instruction->a);
        fact.may_be_out_of_bounds = true;
        return fact.is_reached ? fact : fact_in(space, true);
    }
    case OP_INTTOPTR: {
        Value original = round_trip_source(inference->function, inference->body, instruction);
        if (is_generic && original)
            return infer_round_trip(inference, original);
        break;
    }
    case OP_SELECT:
        return joined(inference, *fact_of(facts, instruction->b), *fact_of(facts, instruction->c));
    case OP_ADDRSPACECAST: {
        SpaceFact source = *fact_of(facts, instruction->a);
        if (!is_generic)
            return fact_in(space, source.may_change);
        source.may_be_out_of_bounds = false; /* the program's own cast gives what it gives */
        return source;
    }
    case OP_ALLOCA:
        return fact_in(is_generic ? target_space(inference->target, SPACE_LOCAL) : space, true);
    case OP_ARGUMENT:
        if (is_generic && is_placed_by_callers(inference, instruction)) {
            const ArgumentFact *given = argument_from_callers(inference->analyses, instruction);
            SpaceFact fact = fact_in(given->space, given->may_change);
            fact.may_be_out_of_bounds = given->may_be_out_of_bounds;
            return fact;
        }
        if (!is_generic || !is_by_value(inference, instruction))
            break;
        if (inference->reads_arguments_in_place)
            space = target_space(inference->target, SPACE_PARAMETER);
        return fact_in(space, true);
    default: break;
    }
    /* The host has no way to name any memory but global. */
    if (is_generic && is_from_host)
        space = inference->global;
    return fact_in(space, instruction->opcode != OP_ARGUMENT ||
                              !is_read_only_object(inference->analyses, value));
}

/* Whether the edge told an earlier block something new. */
static bool follow_edge(Inference *inference, const Edge *edge)
{
    Values arguments = edge_arguments(inference->body, edge);
    Value first_phi = block_at(inference->body, edge->target)->first;
    bool has_changed = false;
    EACH(index, arguments.count) {
        Type type = inference->body->instructions.items[first_phi + index].type;
        if (!type_is_scalar_pointer(type))
            continue;
        SpaceFact *held = &inference->facts.of_instructions[first_phi + index];
        SpaceFact fact =
            joined(inference, *held, *fact_of(&inference->facts, arguments.items[index]));
        has_changed |= held->is_reached != fact.is_reached || held->space != fact.space ||
                       held->may_change != fact.may_change ||
                       held->may_be_out_of_bounds != fact.may_be_out_of_bounds;
        *held = passed_on(inference, fact, type);
    }
    return has_changed && edge->target <= edge->source;
}

/* Whether another sweep is needed. The last resort assumes the worst of every phi. */
static bool sweep(Inference *inference, bool is_last_resort)
{
    const Body *body = inference->body;
    bool has_changed = false;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *instruction = &body->instructions.items[value];
            if (!type_is_scalar_pointer(instruction->type))
                continue;
            SpaceFact *fact = &inference->facts.of_instructions[value];
            if (instruction->opcode == OP_PTRADD) {
                *fact = *fact_of(&inference->facts, instruction->a);
                fact->is_given = false;
                fact->may_be_out_of_bounds |= fact->is_reached && !(instruction->flags & IN_BOUNDS);
            } else if (instruction->opcode != OP_PHI) {
                bool from_host = inference->is_kernel && is_from_host(inference, instruction);
                *fact = passed_on(inference, infer(inference, value, from_host), instruction->type);
                fact->is_given = from_host || is_placed_by_callers(inference, instruction);
            } else if (is_last_resort) {
                *fact = fact_in(type_address_space(instruction->type), true);
            }
        }
        EACH(index, block_at(body, block)->edge_count)
            has_changed |= follow_edge(inference, outgoing_edge(body, block, index));
    }
    return has_changed;
}

static SpaceFacts infer_all(Analyses *analyses, bool reads_arguments_in_place)
{
    const Function *function = analyses->function;
    const Target *target = analyses->target;
    const Body *body = analyses->body;
    Inference inference = {
        .function = function,
        .body = body,
        .target = target,
        .generic = target_space(target, SPACE_GENERIC),
        .global = target_space(target, SPACE_GLOBAL),
        .is_kernel = is_only_launched(function),
        .reads_arguments_in_place = reads_arguments_in_place,
        .analyses = analyses,
        .facts = {NEW(function->scratch, SpaceFact, body->instructions.count),
                  NEW(function->scratch, SpaceFact, body->constants->values.count)},
    };
    infer_constants(&inference);
    for (uint32_t sweeps = 1; sweep(&inference, sweeps == MOST_SWEEPS) && sweeps < MOST_SWEEPS;)
        sweeps++;
    return inference.facts;
}

SpaceFacts infer_spaces(Analyses *analyses)
{
    return infer_all(analyses, !analyses->function->copies_late);
}

SpaceFacts infer_spaces_early(Analyses *analyses)
{
    return infer_all(analyses, false);
}

/* The generic address of a parameter lies in some other space's window. */
static bool has_own_window(const Target *target, uint32_t space)
{
    return is_separate_space(target, space) && space != target_space(target, SPACE_PARAMETER);
}

bool answer_space_test(const Analyses *analyses, const SpaceFacts *facts, const Instruction *test,
                       bool *answer)
{
    const Target *target = analyses->target;
    const SpaceFact *fact = fact_of(facts, operands_of(analyses->body, test).items[0]);
    uint32_t asked = spec_intrinsic(target->spec, test->c)->tested_space;
    /* No other window overlaps one that contains a space, so that space gives the same answers. */
    if (!has_own_window(target, asked))
        asked = spec_space(target->spec, asked)->inner;
    *answer = asked == fact->space;
    return fact->is_inferred && !fact->may_be_out_of_bounds && has_own_window(target, asked) &&
           has_own_window(target, fact->space);
}
