/* Each phi is first assumed to be based on what its forward edges bring. A back edge that brings
 * something else makes it an unknown object, and the body is swept again. */
#include "analysis/objects.h"

#include "analysis/call_sites.h"
#include "analysis/uses.h"
#include "ir/calls.h"
#include "ir/memory_access.h"

enum { MOST_SWEEPS = 4, MOST_STEPS = 8 };

typedef struct {
    const Analyses *analyses;
    const Body *body;
    const uint32_t *uses;
    Objects *objects;
    uint32_t generic;
} Finder;

bool is_private_variable(const Target *target, const Symbol *symbol)
{
    uint32_t space = target_home_space(target, symbol->space);
    return symbol->kind == SYMBOL_VARIABLE && symbol->linkage == LINKAGE_INTERNAL &&
           symbol->is_defined && !symbol->is_retained && symbol->attributes == 0 &&
           space == target_space(target, SPACE_GLOBAL);
}

static Pointee constant_pointee(const Analyses *analyses, Value pointer)
{
    const Instruction *constant = at(analyses->body, pointer);
    if (constant->opcode == OP_UNDEF || !type_is_scalar_pointer(constant->type))
        return (Pointee){0};
    const Symbol *symbol = constant->opcode == OP_ADDRESS
                               ? module_symbol(analyses->function->module, constant->c)
                               : NULL;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE)
        return (Pointee){pointer, type_address_space(constant->type)};
    return (Pointee){SYMBOL_BASE | constant->c, target_home_space(analyses->target, symbol->space)};
}

/* Of a pointer that is based on no other. The host has no way to name any memory but global. */
static Pointee own_pointee(const Analyses *analyses, Value value)
{
    const Instruction *pointer = at(analyses->body, value);
    uint32_t space = type_address_space(pointer->type);
    if (!type_is_scalar_pointer(pointer->type))
        return (Pointee){0};
    if (pointer->opcode != OP_ARGUMENT || space != target_space(analyses->target, SPACE_GENERIC))
        return (Pointee){value, space};
    if (is_only_launched(analyses->function) && !is_frame_object(analyses, value))
        return (Pointee){value, target_space(analyses->target, SPACE_GLOBAL)};
    const ArgumentFact *given = argument_from_callers(analyses, pointer);
    return (Pointee){value, given ? given->space : space};
}

static inline Pointee pointee_so_far(const Finder *finder, Value value)
{
    return value_is_constant(value) ? constant_pointee(finder->analyses, value)
                                    : finder->objects->pointees[value];
}

/* Of a phi or select, `user`, that may be either. */
static Pointee joined(const Finder *finder, Value user, Pointee a, Pointee b)
{
    if (!a.object || !b.object)
        return a.object ? a : b;
    return (Pointee){a.object == b.object ? a.object : user,
                     a.space == b.space ? a.space
                                        : type_address_space(type_of(finder->body, user))};
}

/* Of a pointer that is no phi. */
static Pointee derive(const Finder *finder, Value value)
{
    const Instruction *pointer = &finder->body->instructions.items[value];
    uint32_t space = type_address_space(pointer->type);
    switch (pointer->opcode) {
    case OP_PTRADD: return pointee_so_far(finder, pointer->a);
    case OP_ADDRSPACECAST: {
        Pointee source = pointee_so_far(finder, pointer->a);
        return (Pointee){source.object, space == finder->generic ? source.space : space};
    }
    case OP_SELECT:
        return joined(finder, value, pointee_so_far(finder, pointer->b),
                      pointee_so_far(finder, pointer->c));
    default: return own_pointee(finder->analyses, value);
    }
}

/* Whether the phis have changed. */
static bool join_edge(Finder *finder, const Edge *edge)
{
    Values arguments = edge_arguments(finder->body, edge);
    Value first = block_at(finder->body, edge->target)->first;
    bool has_changed = false;
    EACH(index, arguments.count) {
        Value phi = first + index;
        if (!type_is_scalar_pointer(finder->body->instructions.items[phi].type))
            continue;
        Pointee *held = &finder->objects->pointees[phi];
        Pointee both = joined(finder, phi, *held, pointee_so_far(finder, arguments.items[index]));
        has_changed |= both.object != held->object || both.space != held->space;
        *held = both;
    }
    return has_changed;
}

/* Whether another sweep is needed. The last resort takes every phi for an unknown object. */
static bool sweep(Finder *finder, bool is_last_resort)
{
    const Body *body = finder->body;
    bool has_changed = false, has_phis = body_has(body, OP_PHI);
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *instruction = &body->instructions.items[value];
            if (!type_is_scalar_pointer(instruction->type))
                continue;
            if (instruction->opcode != OP_PHI)
                finder->objects->pointees[value] = derive(finder, value);
            else if (is_last_resort)
                finder->objects->pointees[value] =
                    (Pointee){value, type_address_space(instruction->type)};
        }
        EACH(index, has_phis && !is_last_resort ? block_at(body, block)->edge_count : 0) {
            const Edge *edge = outgoing_edge(body, block, index);
            has_changed |= join_edge(finder, edge) && edge->target <= block;
        }
    }
    return has_changed;
}

static void note_object(Finder *finder, Object object, uint8_t usage)
{
    Objects *objects = finder->objects;
    const Analyses *analyses = finder->analyses;
    Opcode kind = object_kind(finder->body, object);
    if (kind == OP_ALLOCA || kind == OP_ARGUMENT) {
        objects->usages[object] |= usage;
        return;
    }
    objects->other_usage |= usage;
    SymbolId variable = object & ~SYMBOL_BASE;
    if (kind == OP_ADDRESS &&
        is_private_variable(analyses->target, module_symbol(analyses->function->module, variable)))
        PUSH(analyses->function->scratch, objects->variables, (VariableUsage){variable, usage});
}

/* The value need not be a pointer. */
static inline void note(Finder *finder, Value value, uint8_t usage)
{
    Object object = pointee_so_far(finder, value).object;
    if (object)
        note_object(finder, object, usage);
}

static void note_joined(Finder *finder, Value user, Value pointer)
{
    if (pointee_so_far(finder, pointer).object != finder->objects->pointees[user].object)
        note(finder, pointer, OBJECT_CAPTURED);
}

/* Whether the instruction is one whose pointers are followed. */
static bool note_followed_use(Finder *finder, Value value, const Instruction *user)
{
    if (opcode_is(user->opcode, ACCESSES) && !access_is_simple(user->access))
        return false;
    switch (user->opcode) {
    case OP_LOAD: note(finder, user->a, OBJECT_READ); return true;
    case OP_STORE:
        note(finder, user->a, OBJECT_WRITTEN);
        note(finder, user->b, OBJECT_CAPTURED);
        return true;
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET:
        note(finder, user->a, OBJECT_WRITTEN);
        note(finder, user->b, OBJECT_READ);
        return true;
    case OP_ASSUME:
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: return true;
    case OP_ADDRSPACECAST:
        if (type_address_space(user->type) != finder->generic)
            note(finder, user->a, OBJECT_CAST);
        return !type_is_vector(user->type);
    case OP_SELECT:
        note_joined(finder, value, user->b);
        note_joined(finder, value, user->c);
        return true;
    case OP_ICMP:
        note(finder, user->a, OBJECT_COMPARED);
        note(finder, user->b, OBJECT_COMPARED);
        return true;
    default: return false;
    }
}

/* What a block that never ends writes, no caller sees. */
static void note_uses(Finder *finder, Value value, const Instruction *user, bool is_dead_end)
{
    if (note_followed_use(finder, value, user))
        return;
    Values operands = operands_of(finder->body, user);
    EACH(index, operands.count)
        note(finder, operands.items[index],
             user->opcode == OP_CALL && index > 0
                 ? argument_usage(finder->analyses, user, index - 1)
                 : OBJECT_CAPTURED);
    finder->objects->other_usage |=
        hidden_usage(finder->analyses, user) & ~(is_dead_end ? OBJECT_WRITTEN : 0);
    finder->objects->has_waiting_call |=
        user->opcode == OP_CALL && call_may_await_grid(finder->analyses, user);
}

static inline bool may_use_pointer(const Instruction *user)
{
    Opcode opcode = user->opcode;
    if (opcode == OP_PTRADD)
        return type_is_vector(user->type);
    return !opcode_is_on_numbers(opcode) &&
           !(opcode_is(opcode, ENDS_BLOCK) && opcode != OP_RETURN) && opcode != OP_FCMP &&
           opcode != OP_EXTRACT_VALUE && opcode != OP_EXTRACT_ELEMENT;
}

static void note_all_uses(Finder *finder)
{
    const Body *body = finder->body;
    EACH_BLOCK(id, body) {
        const Block *block = block_at(body, id);
        for (Value phi = block->first; phi < block->first + block->phi_count; phi++) {
            if (!finder->uses[phi] || !type_is_scalar_pointer(type_of(body, phi)))
                continue;
            EACH(index, block->predecessor_count)
                note_joined(
                    finder, phi,
                    edge_arguments(body, incoming_edge(body, id, index)).items[phi - block->first]);
        }
        bool is_dead_end = block_terminator(body, id)->opcode == OP_UNREACHABLE;
        for (Value value = block->first + block->phi_count; value < block->end; value++) {
            const Instruction *user = &body->instructions.items[value];
            if (may_use_pointer(user) && finder->uses[value])
                note_uses(finder, value, user, is_dead_end);
        }
    }
}

OUT_OF_LINE static const Objects *compute_objects(Analyses *analyses)
{
    Arena *scratch = analyses->function->scratch;
    uint32_t count = analyses->body->instructions.count;
    Finder finder = {.analyses = analyses,
                     .body = analyses->body,
                     .uses = use_counts(analyses),
                     .objects = NEW(scratch, Objects, 1),
                     .generic = target_space(analyses->target, SPACE_GENERIC)};
    finder.objects->pointees = NEW(scratch, Pointee, count);
    finder.objects->usages = NEW(scratch, uint8_t, count);
    for (uint32_t sweeps = 1; sweep(&finder, sweeps == MOST_SWEEPS);)
        sweeps++;
    note_all_uses(&finder);
    return finder.objects;
}

const Objects *find_objects(Analyses *analyses)
{
    if (!analyses->cached.objects)
        analyses->cached.objects = compute_objects(analyses);
    return analyses->cached.objects;
}

/* Most pointers are offsets from their object, and need no sweep of the body. */
static Pointee trace_pointee(Analyses *analyses, Value pointer)
{
    const Body *body = analyses->body;
    Value base = pointer;
    for (uint32_t step = 0;
         step < MOST_STEPS && !value_is_constant(base) && opcode_of(body, base) == OP_PTRADD;
         step++)
        base = at(body, base)->a;
    if (value_is_constant(base))
        return constant_pointee(analyses, base);
    Opcode kind = opcode_of(body, base);
    if (kind == OP_PHI || kind == OP_SELECT || kind == OP_PTRADD || kind == OP_ADDRSPACECAST)
        return find_objects(analyses)->pointees[pointer];
    return own_pointee(analyses, base);
}

/* Whether the pointer is a member of a kernel's argument. */
static bool is_member_from_host(Analyses *analyses, const Instruction *pointer)
{
    const Body *body = analyses->body;
    if (pointer->opcode == OP_EXTRACT_VALUE)
        return opcode_of(body, pointer->a) == OP_ARGUMENT;
    if (pointer->opcode != OP_LOAD)
        return false;
    Object holder = trace_pointee(analyses, pointer->a).object;
    return object_kind(body, holder) == OP_ARGUMENT && is_frame_object(analyses, holder) &&
           is_read_only_object(analyses, holder);
}

Pointee find_pointee(Analyses *analyses, Value pointer)
{
    Pointee pointee = analyses->cached.objects && !value_is_constant(pointer)
                          ? analyses->cached.objects->pointees[pointer]
                          : trace_pointee(analyses, pointer);
    if (pointee.space == target_space(analyses->target, SPACE_GENERIC) &&
        !value_is_constant(pointee.object) && is_only_launched(analyses->function) &&
        is_member_from_host(analyses, at(analyses->body, pointee.object)))
        pointee.space = target_space(analyses->target, SPACE_GLOBAL);
    return pointee;
}

uint8_t object_usage(Analyses *analyses, Object object)
{
    Opcode kind = object_kind(analyses->body, object);
    return kind == OP_ALLOCA || kind == OP_ARGUMENT ? find_objects(analyses)->usages[object]
                                                    : OBJECT_ANY_USAGE;
}

uint8_t argument_usage(const Analyses *analyses, const Instruction *call, uint32_t index)
{
    if (analyses->function->calls.items[call->c].parameters[index].passing & PASS_BY_VALUE)
        return OBJECT_READ;
    const Summary *callee = exact_callee(analyses, call);
    return callee && callee->parameter_usages &&
                   index < callee->function->symbol->function.signature.count
               ? callee->parameter_usages[index]
               : OBJECT_ANY_USAGE;
}

/* Barriers, fences, and volatile and atomic accesses are all taken to change whatever other code
 * can reach. Programs written for nvcc count on that, even of relaxed atomics. */
uint8_t hidden_usage(const Analyses *analyses, const Instruction *instruction)
{
    uint8_t both = OBJECT_READ | OBJECT_WRITTEN;
    if (opcode_is(instruction->opcode, HAS_EFFECTS))
        return instruction_has_effect(instruction) ? both
               : instruction->flags & MAY_READ     ? OBJECT_READ
                                                   : 0;
    if (instruction->opcode != OP_CALL)
        return opcode_is(instruction->opcode, READS | WRITES) &&
                       !opcode_is(instruction->opcode, ENDS_BLOCK)
                   ? both
                   : 0;
    const Summary *callee = exact_callee(analyses, instruction);
    uint8_t usage = instruction->flags & MAY_WRITE  ? both
                    : instruction->flags & MAY_READ ? OBJECT_READ
                                                    : 0;
    return callee && callee->parameter_usages ? usage & callee->other_usage : usage;
}

bool is_frame_object(const Analyses *analyses, Object object)
{
    Opcode kind = object_kind(analyses->body, object);
    return kind == OP_ALLOCA ||
           (kind == OP_ARGUMENT &&
            (argument_parameter(analyses->function, at(analyses->body, object))->passing &
             PASS_BY_VALUE));
}

bool is_uncaptured_frame_object(Analyses *analyses, Object object)
{
    return is_frame_object(analyses, object) && !(object_usage(analyses, object) & OBJECT_CAPTURED);
}

static bool may_await_grid(Analyses *analyses)
{
    return analyses->function->awaits_grid ||
           (body_has(analyses->body, OP_CALL) && find_objects(analyses)->has_waiting_call);
}

/* Every thread runs the kernel's code, so what that does not write through a `noalias` argument,
 * no thread does. But a kernel that awaits a grid runs beside that grid, which may. */
bool is_read_only_object(Analyses *analyses, Object object)
{
    const Function *function = analyses->function;
    if (object_is_variable(object))
        return module_symbol(function->module, object & ~SYMBOL_BASE)->attributes &
               VARIABLE_CONSTANT;
    if (object_kind(analyses->body, object) != OP_ARGUMENT)
        return false;
    const ArgumentFact *given = argument_from_callers(analyses, at(analyses->body, object));
    if (given && !given->may_change)
        return true;
    uint32_t passing = argument_parameter(function, at(analyses->body, object))->passing;
    bool is_exclusive =
        (passing & PASS_NO_ALIAS) && is_only_launched(function) && !may_await_grid(analyses);
    if (!(passing & PASS_BY_VALUE) && !is_exclusive)
        return false;
    return (passing & (PASS_READ_ONLY | PASS_GRID_CONSTANT)) ||
           !(object_usage(analyses, object) & (OBJECT_WRITTEN | OBJECT_CAPTURED));
}

VariableUsages find_variable_usages(Analyses *analyses, Arena *arena)
{
    const Body *body = analyses->body;
    VariableUsages usages = find_objects(analyses)->variables;
    usages.items = COPY_ITEMS(arena, usages);
    usages.capacity = usages.count;
    EACH(index, body->constants->values.count) {
        Values parts = operands_of(body, &body->constants->values.items[index]);
        EACH(part, parts.count)
            if (opcode_of(body, parts.items[part]) == OP_ADDRESS)
                PUSH(arena, usages,
                     (VariableUsage){at(body, parts.items[part])->c, OBJECT_CAPTURED});
    }
    return usages;
}
