/* A generic access costs the machine a test of which window the address is in, and a wider
 * address. This finds the generic pointers that always point into one space, and computes them
 * there instead. */
#include "ir/rebuild.h"
#include "opt/opt.h"
#include "opt/pointers.h"
#include "opt/specialize.h"

/* What is known of a pointer. Zero says that no definition has reached it yet. */
typedef struct {
    uint8_t space;   /* plus one */
    bool may_change; /* the memory, while the kernel runs */
} Fact;

enum { MOST_SWEEPS = 6 };

typedef struct {
    Rebuild rebuild;
    Function *function;
    const Body *body; /* the old one */
    const Target *target;
    uint32_t generic, global;
    bool is_kernel;     /* and only ever launched: a caller could pass a pointer to any space */
    PointerTrace trace; /* only if some argument might prove to be read-only */
    Fact *facts;
    bool *is_from_host;  /* a kernel's argument, or a part of one */
    bool *needs_generic; /* something uses it that cannot take it in its own space */
    Value *specific;     /* the new value in its own space */
    bool has_gain;
} Inference;

static Fact fact_in(uint32_t space, bool may_change)
{
    return (Fact){(uint8_t)(space + 1), may_change};
}

static Fact joined(const Inference *inference, Fact a, Fact b)
{
    if (a.space && b.space && a.space != b.space)
        return fact_in(inference->generic, true);
    return (Fact){a.space | b.space, a.may_change || b.may_change};
}

static bool is_scalar_pointer(Type type)
{
    return type_is_pointer(type) && !type_is_vector(type);
}

static Fact fact_of_address(const Inference *inference, const Instruction *address)
{
    const Symbol *symbol = module_symbol(inference->function->module, address->c);
    uint32_t space = type_address_space(address->type);
    uint32_t handles = VARIABLE_TEXTURE | VARIABLE_SURFACE | VARIABLE_SAMPLER;
    if (symbol->kind != SYMBOL_VARIABLE || (symbol->attributes & handles))
        return fact_in(space, true);
    if (space == inference->generic)
        space = symbol->space == inference->generic ? inference->global : symbol->space;
    return fact_in(space, !(symbol->attributes & VARIABLE_CONSTANT));
}

static Fact fact_of(const Inference *inference, Value pointer)
{
    if (!value_is_constant(pointer))
        return inference->facts[pointer];
    const Instruction *constant = at(inference->body, pointer);
    if (constant->opcode == OP_ADDRESS)
        return fact_of_address(inference, constant);
    return constant->opcode == OP_UNDEF ? (Fact){0}
                                        : fact_in(type_address_space(constant->type), true);
}

/* The space that a pointer is known to be in; its type's if nothing better is known. */
static uint32_t space_of(const Inference *inference, Value pointer)
{
    uint32_t space = type_address_space(type_of(inference->body, pointer));
    if (space != inference->generic || !fact_of(inference, pointer).space)
        return space;
    return fact_of(inference, pointer).space - 1U;
}

static bool is_inferred(const Inference *inference, Value value)
{
    return type_of(inference->body, value) == type_pointer(inference->generic) &&
           space_of(inference, value) != inference->generic;
}

static bool is_read_only_argument(const Inference *inference, Value value)
{
    uint32_t passing = argument_parameter(inference->function, at(inference->body, value))->passing;
    if (!inference->is_kernel || !(passing & PASS_NO_ALIAS))
        return false;
    return (passing & PASS_READ_ONLY) ||
           !(inference->trace.usages[value] & (USAGE_WRITTEN | USAGE_ESCAPES));
}

static bool is_from_host(const Inference *inference, const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_ARGUMENT:
        return !(argument_parameter(inference->function, instruction)->passing & PASS_BY_VALUE);
    case OP_LOAD:
        return space_of(inference, instruction->a) ==
               target_space(inference->target, SPACE_PARAMETER);
    case OP_EXTRACT_VALUE:
    case OP_EXTRACT_ELEMENT:
    case OP_INTTOPTR:
        return !value_is_constant(instruction->a) && inference->is_from_host[instruction->a];
    default: return false;
    }
}

static Fact infer(const Inference *inference, Value value)
{
    const Instruction *instruction = at(inference->body, value);
    uint32_t space = type_address_space(instruction->type);
    bool is_generic = space == inference->generic;
    switch (instruction->opcode) {
    case OP_PHI: return inference->facts[value];
    case OP_PTRADD:
    case OP_FREEZE: return fact_of(inference, instruction->a);
    case OP_SELECT:
        return joined(inference, fact_of(inference, instruction->b),
                      fact_of(inference, instruction->c));
    case OP_ADDRSPACECAST: {
        Fact source = fact_of(inference, instruction->a);
        return is_generic ? source : fact_in(space, source.may_change);
    }
    case OP_ALLOCA:
        return fact_in(is_generic ? target_space(inference->target, SPACE_LOCAL) : space, true);
    default: break;
    }
    /* The host has no way to name any memory but global. */
    if (is_generic && inference->is_from_host[value])
        space = inference->global;
    return fact_in(space,
                   instruction->opcode != OP_ARGUMENT || !is_read_only_argument(inference, value));
}

/* Whether the edge told an earlier block something new. */
static bool follow_edge(Inference *inference, const Edge *edge)
{
    Values arguments = edge_arguments(inference->body, edge);
    bool has_changed = false;
    EACH(index, arguments.count) {
        Value phi = block_at(inference->body, edge->target)->first + index;
        if (!is_scalar_pointer(type_of(inference->body, phi)))
            continue;
        Fact before = inference->facts[phi];
        Fact after = joined(inference, before, fact_of(inference, arguments.items[index]));
        has_changed |= before.space != after.space || before.may_change != after.may_change;
        inference->facts[phi] = after;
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
            const Instruction *instruction = at(body, value);
            inference->is_from_host[value] =
                inference->is_kernel && is_from_host(inference, instruction);
            if (!is_scalar_pointer(instruction->type))
                continue;
            inference->facts[value] = is_last_resort && instruction->opcode == OP_PHI
                                          ? fact_in(type_address_space(instruction->type), true)
                                          : infer(inference, value);
        }
        EACH(index, block_at(body, block)->edge_count)
            has_changed |= follow_edge(inference, block_edge(body, block, index));
    }
    return has_changed;
}

static bool is_writable(const Inference *inference, uint32_t space)
{
    return space != target_space(inference->target, SPACE_CONSTANT) &&
           space != target_space(inference->target, SPACE_PARAMETER);
}

/* Whether the instruction takes that operand in the operand's own space. */
static bool takes_specific(const Inference *inference, Value value, uint32_t operand)
{
    const Instruction *instruction = at(inference->body, value);
    if (!is_inferred(inference, instruction->operands[operand]))
        return false;
    uint32_t space = space_of(inference, instruction->operands[operand]);
    switch (instruction->opcode) {
    case OP_PTRADD:
    case OP_FREEZE:
    case OP_SELECT: return is_inferred(inference, value);
    case OP_ADDRSPACECAST: return instruction->type == type_pointer(space);
    case OP_ICMP: return space_of(inference, instruction->a) == space_of(inference, instruction->b);
    case OP_LIFETIME_START:
    case OP_LIFETIME_END:
    case OP_LOAD:
    case OP_MASKED_LOAD:
    case OP_EXPAND_LOAD: return operand == 0;
    case OP_MEMCPY:
    case OP_MEMMOVE: return operand == 1 || is_writable(inference, space);
    default:
        return operand == 0 && opcode_is(instruction->opcode, ACCESSES) &&
               is_writable(inference, space);
    }
}

static bool is_invariant_load(const Inference *inference, const Instruction *load)
{
    if (load->opcode != OP_LOAD || load->access.manner != MANNER_PLAIN || load->access.order)
        return false;
    return space_of(inference, load->a) == inference->global &&
           !fact_of(inference, load->a).may_change;
}

static Value sole_inferred_operand(const Inference *inference, const Instruction *call,
                                   uint32_t *place)
{
    Values operands = operands_of(inference->body, call);
    Value pointer = NO_VALUE;
    EACH(index, call->opcode == OP_TARGET ? operands.count : 0) {
        if (!is_inferred(inference, operands.items[index]))
            continue;
        if (pointer)
            return NO_VALUE;
        pointer = operands.items[index];
        *place = index;
    }
    return pointer;
}

/* What an intrinsic becomes now that the space of its pointer is known. */
static Specialization specialization_of(const Inference *inference, const Instruction *call,
                                        uint32_t *place)
{
    Value pointer = sole_inferred_operand(inference, call, place);
    if (!pointer)
        return (Specialization){SPECIALIZED_NOT, 0};
    return specialize_intrinsic(inference->target, call->c, *place, space_of(inference, pointer));
}

static void require_generic(Inference *inference, Value value)
{
    if (!value_is_constant(value))
        inference->needs_generic[value] = true;
}

static void survey_uses(Inference *inference, BlockId block)
{
    const Body *body = inference->body;
    EACH_INSTRUCTION(value, body, block) {
        const Instruction *instruction = at(body, value);
        Values operands = operands_of(body, instruction);
        bool has_list = OPCODE_INFO[instruction->opcode].operands == LIST;
        inference->has_gain |= is_invariant_load(inference, instruction);
        uint32_t place = 0;
        bool is_specialized = has_list && specialization_of(inference, instruction, &place).kind;
        EACH(index, operands.count) {
            if (has_list ? is_specialized && index == place
                         : takes_specific(inference, value, index))
                inference->has_gain = true;
            else
                require_generic(inference, operands.items[index]);
        }
    }
    EACH(index, block_at(body, block)->edge_count) {
        const Edge *edge = block_edge(body, block, index);
        Values arguments = edge_arguments(body, edge);
        EACH(phi, arguments.count) {
            if (!is_inferred(inference, block_at(body, edge->target)->first + phi))
                require_generic(inference, arguments.items[phi]);
        }
    }
}

/* The new value of an old pointer that is in the space, or else undefined. */
static Value specific_value(Inference *inference, Value old, uint32_t space)
{
    const Instruction *pointer = at(inference->body, old);
    Type type = type_pointer(space);
    if (pointer->type == type)
        return rebuild_value(&inference->rebuild, old);
    if (!is_inferred(inference, old))
        return constant_undef(inference->function, type);
    if (!value_is_constant(old))
        return inference->specific[old];
    return constant_address(inference->function, type, pointer->c,
                            (int64_t)constant_payload(pointer));
}

static Value with_generic(Inference *inference, Value old, Value specific)
{
    inference->specific[old] = specific;
    if (!inference->needs_generic[old])
        return NO_VALUE;
    return build_unary(&inference->rebuild.builder, OP_ADDRSPACECAST, type_of(inference->body, old),
                       specific);
}

static Value rewrite_pointer(Inference *inference, Value old)
{
    Builder *builder = &inference->rebuild.builder;
    const Instruction *original = at(inference->body, old);
    uint32_t space = space_of(inference, old);
    Instruction instruction = rebuild_instruction(&inference->rebuild, old);
    instruction.type = type_pointer(space);
    switch (original->opcode) {
    case OP_ALLOCA: break;
    case OP_ADDRSPACECAST:
        if (type_of(inference->body, original->a) != instruction.type)
            return with_generic(inference, old, build(builder, instruction));
        return with_generic(inference, old, instruction.a);
    case OP_FREEZE: instruction.a = specific_value(inference, original->a, space); break;
    case OP_PTRADD:
        instruction.a = specific_value(inference, original->a, space);
        instruction.b = build_resize(
            builder, OP_SEXT, type_without_pointers(builder->function->types, instruction.type),
            instruction.b);
        break;
    case OP_SELECT:
        instruction.b = specific_value(inference, original->b, space);
        instruction.c = specific_value(inference, original->c, space);
        break;
    default: return NO_VALUE;
    }
    return with_generic(inference, old, build(builder, instruction));
}

static Value rewrite_listed(Inference *inference, Value old)
{
    Instruction call = *at(inference->body, old);
    uint32_t place = 0;
    Specialization specialization = specialization_of(inference, &call, &place);
    if (specialization.kind == SPECIALIZED_NOT)
        return rebuild_copy(&inference->rebuild, old);
    if (specialization.kind == SPECIALIZED_TO_CONSTANT)
        return constant_bits(inference->function, call.type, specialization.number);
    Values operands = operands_of(inference->body, &call);
    Value *arguments = NEW_UNSET(inference->function->scratch, Value, operands.count);
    EACH(index, operands.count)
        arguments[index] = rebuild_value(&inference->rebuild, operands.items[index]);
    arguments[place] = specific_value(inference, operands.items[place],
                                      space_of(inference, operands.items[place]));
    call.c = specialization.number;
    return build_list(&inference->rebuild.builder, call, arguments, operands.count);
}

static Value rewrite_user(Inference *inference, Value old)
{
    const Instruction *original = at(inference->body, old);
    if (OPCODE_INFO[original->opcode].operands == LIST)
        return rewrite_listed(inference, old);
    Instruction instruction = rebuild_instruction(&inference->rebuild, old);
    EACH(index, OPCODE_INFO[original->opcode].operands) {
        Value operand = original->operands[index];
        if (!takes_specific(inference, old, index))
            continue;
        instruction.operands[index] =
            specific_value(inference, operand, space_of(inference, operand));
        if (original->opcode == OP_ADDRSPACECAST)
            return instruction.a;
    }
    if (is_invariant_load(inference, original))
        instruction.access.manner = MANNER_INVARIANT;
    return build(&inference->rebuild.builder, instruction);
}

static Value rewrite(Inference *inference, Value old)
{
    if (!is_inferred(inference, old))
        return rewrite_user(inference, old);
    if (!inference->is_from_host[old])
        return rewrite_pointer(inference, old);
    Value generic = rewrite_user(inference, old);
    inference->specific[old] = build_unary(&inference->rebuild.builder, OP_ADDRSPACECAST,
                                           type_pointer(inference->global), generic);
    return generic;
}

static void carry(Rebuild *rebuild, const Edge *edge)
{
    Inference *inference = (Inference *)rebuild;
    Values arguments = edge_arguments(rebuild->old, edge);
    EACH(index, arguments.count) {
        Value phi = block_at(rebuild->old, edge->target)->first + index;
        if (!rebuild->uses[phi])
            continue;
        Value argument =
            is_inferred(inference, phi)
                ? specific_value(inference, arguments.items[index], space_of(inference, phi))
                : rebuild_value(rebuild, arguments.items[index]);
        PUSH(inference->function->scratch, rebuild->arguments, argument);
    }
}

static void rewrite_phis(Inference *inference, const Block *block)
{
    Rebuild *rebuild = &inference->rebuild;
    Value end = block->first + block->phi_count;
    for (Value phi = block->first; phi < end; phi++) {
        Type type = is_inferred(inference, phi) ? type_pointer(space_of(inference, phi))
                                                : type_of(rebuild->old, phi);
        if (rebuild->uses[phi])
            rebuild->values[phi] = rebuild_phi(rebuild, type);
    }
    for (Value phi = block->first; phi < end; phi++) {
        if (rebuild->uses[phi] && is_inferred(inference, phi))
            rebuild->values[phi] = with_generic(inference, phi, rebuild->values[phi]);
    }
}

static void rewrite_function(Inference *inference)
{
    Rebuild *rebuild = &inference->rebuild;
    inference->specific =
        NEW_UNSET(inference->function->scratch, Value, inference->body->instructions.count);
    rebuild_start(rebuild, inference->function);
    rebuild->carry = carry;
    inference->body = rebuild->old;
    EACH_BLOCK(block, rebuild->old) {
        if (!rebuild_enter(rebuild, block))
            continue;
        rewrite_phis(inference, block_at(rebuild->old, block));
        for (Value value; (value = rebuild_next(rebuild));)
            rebuild->values[value] = rewrite(inference, value);
        rebuild_terminator(rebuild, block);
    }
    rebuild_finish(rebuild);
}

static bool has_unproven_argument(const Signature *signature)
{
    EACH(index, signature->count) {
        if ((signature->parameters[index].passing & (PASS_NO_ALIAS | PASS_READ_ONLY)) ==
            PASS_NO_ALIAS)
            return true;
    }
    return false;
}

void infer_address_spaces(Function *function, const Target *target)
{
    if (target_space(target, SPACE_GLOBAL) == NO_SPACE ||
        target_space(target, SPACE_LOCAL) == NO_SPACE)
        return;
    uint32_t count = function->body.instructions.count;
    Inference inference = {
        .function = function,
        .body = &function->body,
        .target = target,
        .generic = target_space(target, SPACE_GENERIC),
        .global = target_space(target, SPACE_GLOBAL),
        .is_kernel = symbol_is_kernel(function->symbol) &&
                     !(function->symbol->attributes & FUNCTION_MAY_BE_CALLED),
        .facts = NEW(function->scratch, Fact, count),
        .is_from_host = NEW(function->scratch, bool, count),
        .needs_generic = NEW(function->scratch, bool, count),
    };
    if (inference.is_kernel && has_unproven_argument(&function->symbol->function.signature))
        inference.trace = trace_pointers(function);
    for (uint32_t sweeps = 1; sweep(&inference, sweeps == MOST_SWEEPS) && sweeps < MOST_SWEEPS;)
        sweeps++;
    EACH_BLOCK(block, inference.body)
        survey_uses(&inference, block);
    if (inference.has_gain)
        rewrite_function(&inference);
}
