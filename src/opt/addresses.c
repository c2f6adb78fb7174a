/* Computes each pointer in the space that it is known to be in, since a generic access costs the
 * machine a test of which window the address is in, and a wider address. The same walk moves
 * constant offsets to the outside.
 *
 * A space is narrower than a generic pointer, so only a pointer within its object can be cast back.
 * Any other is computed twice: in its space for accesses, and as it was for anything else.
 * Whichever of the two is not used is dead code. Needs address space inference. */
#include "analysis/spaces.h"
#include "ir/memory_access.h"
#include "opt/passes.h"
#include "rewrite/offsets.h"
#include "rewrite/rewriter.h"

/* An inferred pointer's entry in the rewriter's `values` is in its own space. */
typedef struct {
    Rewriter rewriter;
    Function *function;
    const Target *target;
    SpaceFacts facts;
    Value *generics; /* of the pointers that are given, and those that differ when generic */
} Addressing;

static bool is_inferred(const Addressing *pass, Value old)
{
    return fact_of(&pass->facts, old)->is_inferred;
}

/* The space that a pointer is known to be in; its type's if nothing better is known. */
static uint32_t space_of(const Addressing *pass, Value old)
{
    return is_inferred(pass, old) ? fact_of(&pass->facts, old)->space
                                  : type_address_space(type_of(pass->rewriter.old, old));
}

/* Whether an inferred pointer's generic value is more than a cast of the one in its space. A global
 * address is the generic one already, unless it is shorter. */
static bool differs_when_generic(const Addressing *pass, Value old)
{
    const SpaceFact *fact = fact_of(&pass->facts, old);
    const Types *types = pass->function->types;
    return fact->is_inferred && fact->may_be_out_of_bounds &&
           (fact->space != target_space(pass->target, SPACE_GLOBAL) ||
            type_without_pointers(types, type_pointer(fact->space)) !=
                type_without_pointers(types, type_of(pass->rewriter.old, old)));
}

static Value generic_value(Addressing *pass, Value old)
{
    if (pass->generics[old])
        return pass->generics[old];
    return build_unary(&pass->rewriter.builder, OP_ADDRSPACECAST, type_of(pass->rewriter.old, old),
                       pass->rewriter.values[old]);
}

/* The new value of any old one, in its old type. */
static ALWAYS_INLINE Value plain_value(Addressing *pass, Value old)
{
    Value index = value_index(old);
    if (pass->facts.of_instructions[index].is_inferred)
        return generic_value(pass, old);
    return old - index + pass->rewriter.values[index];
}

static Value converted_value(Addressing *pass, Value old, uint32_t space)
{
    const Instruction *pointer = at(pass->rewriter.old, old);
    Type type = type_pointer(space);
    if (pointer->type == type)
        return rewriter_value(&pass->rewriter, old);
    if (!is_inferred(pass, old))
        return constant_undef(pass->function, type);
    return constant_address(pass->function, type, pointer->c, (int64_t)constant_payload(pointer));
}

/* The new value of an old pointer that is in the space or in one within it, or else undefined. */
static inline Value specific_value(Addressing *pass, Value old, uint32_t space)
{
    const SpaceFact *fact = &pass->facts.of_instructions[value_index(old)];
    if (!fact->is_inferred)
        return converted_value(pass, old, space);
    Value value = pass->rewriter.values[old];
    return fact->space == space
               ? value
               : build_unary(&pass->rewriter.builder, OP_ADDRSPACECAST, type_pointer(space), value);
}

/* Of an inferred pointer that is neither given nor an OP_PTRADD. */
static Value rewrite_pointer(Addressing *pass, Value old)
{
    Instruction pointer = *at(pass->rewriter.old, old);
    uint32_t space = space_of(pass, old);
    pointer.type = type_pointer(space);
    switch (pointer.opcode) {
    case OP_ALLOCA: pointer.a = plain_value(pass, pointer.a); break;
    case OP_ADDRSPACECAST: return specific_value(pass, pointer.a, space);
    case OP_INTTOPTR:
        return specific_value(
            pass,
            round_trip_source(pass->function, pass->rewriter.old, at(pass->rewriter.old, old)),
            space);
    case OP_FREEZE: pointer.a = specific_value(pass, pointer.a, space); break;
    case OP_SELECT:
        pointer.a = plain_value(pass, pointer.a);
        pointer.b = specific_value(pass, pointer.b, space);
        pointer.c = specific_value(pass, pointer.c, space);
        break;
    default: break;
    }
    return build(&pass->rewriter.builder, pointer);
}

OUT_OF_LINE static Value rewrite_step(Addressing *pass, Value old)
{
    Builder *builder = &pass->rewriter.builder;
    Instruction step = pass->rewriter.old->instructions.items[old];
    const SpaceFact *fact = &pass->facts.of_instructions[old];
    step.b = rewriter_value(&pass->rewriter, step.b);
    if (!fact->is_inferred) {
        step.a = rewriter_value(&pass->rewriter, step.a);
        return build_step(builder, pass->target, &step);
    }
    Type index_type = type_without_pointers(pass->function->types, step.type);
    step.type = type_pointer(fact->space);
    step.a = specific_value(pass, step.a, fact->space);
    if (type_without_pointers(pass->function->types, step.type) != index_type)
        step.b = build_resize(builder, OP_SEXT,
                              type_without_pointers(pass->function->types, step.type), step.b);
    return build_step(builder, pass->target, &step);
}

static Value rewrite_listed(Addressing *pass, const Instruction *user)
{
    Values operands = operands_of(pass->rewriter.old, user);
    bool answer;
    if (is_space_test(pass->target, user) &&
        answer_space_test(pass->rewriter.analyses, &pass->facts, user, &answer))
        return constant_bits(pass->function, TYPE_I1, answer);
    Indices *list = &pass->rewriter.arguments;
    list->count = 0;
    RESERVE(pass->function->scratch, *list, operands.count);
    Instruction call = *user;
    EACH(index, operands.count) {
        Value old = operands.items[index];
        uint32_t instance = call.c;
        if (user->opcode == OP_TARGET && is_inferred(pass, old))
            call.c =
                spec_intrinsic_in_space(pass->target->spec, instance, index, space_of(pass, old));
        list->items[index] = call.c == instance ? plain_value(pass, old)
                                                : specific_value(pass, old, space_of(pass, old));
    }
    return build_list(&pass->rewriter.builder, call, list->items, operands.count);
}

static bool is_writable(const Addressing *pass, uint32_t space)
{
    return space != target_space(pass->target, SPACE_CONSTANT) &&
           space != target_space(pass->target, SPACE_PARAMETER);
}

/* Whether the instruction takes that operand, an inferred pointer, in its own space. */
static bool takes_specific(const Addressing *pass, const Instruction *user, uint32_t operand)
{
    uint32_t space = space_of(pass, user->operands[operand]);
    switch (user->opcode) {
    case OP_ADDRSPACECAST: return user->type == type_pointer(space);
    case OP_ICMP:
        return space_of(pass, user->a) == space_of(pass, user->b) &&
               !differs_when_generic(pass, user->a) && !differs_when_generic(pass, user->b);
    case OP_ASSUME:
    case OP_LIFETIME_START:
    case OP_LIFETIME_END:
    case OP_MASKED_LOAD:
    case OP_EXPAND_LOAD: return operand == 0;
    case OP_MEMCPY:
    case OP_MEMMOVE: return operand == 1 || is_writable(pass, space);
    default: return operand == 0 && opcode_is(user->opcode, ACCESSES) && is_writable(pass, space);
    }
}

/* Of a load or a copy. */
static bool reads_invariant(const Addressing *pass, const Instruction *access)
{
    bool is_copy = opcode_is_copy(access->opcode);
    if ((access->opcode != OP_LOAD && !is_copy) || access->access.manner != MANNER_PLAIN ||
        access->access.order)
        return false;
    const SpaceFact *address = fact_of(&pass->facts, is_copy ? access->b : access->a);
    return address->is_reached && !address->may_change &&
           address->space == target_space(pass->target, SPACE_GLOBAL);
}

static Value rewrite_access(Addressing *pass, const Instruction *old)
{
    Instruction access = *old;
    const SpaceFact *address = fact_of(&pass->facts, old->a);
    bool is_load = old->opcode == OP_LOAD;
    access.a = address->is_inferred && (is_load || is_writable(pass, address->space))
                   ? specific_value(pass, old->a, address->space)
                   : plain_value(pass, old->a);
    if (!is_load)
        access.b = plain_value(pass, old->b);
    else if (reads_invariant(pass, old))
        access.access.manner = MANNER_INVARIANT;
    return build_exactly(&pass->rewriter.builder, access);
}

static Value rewrite_user(Addressing *pass, const Instruction *user)
{
    Instruction instruction = *user;
    if (reads_invariant(pass, user))
        instruction.access.manner = MANNER_INVARIANT;
    EACH(index, OPCODE_INFO[user->opcode].operands) {
        Value old = user->operands[index];
        if (!is_inferred(pass, old) || !takes_specific(pass, user, index)) {
            instruction.operands[index] = plain_value(pass, old);
            continue;
        }
        instruction.operands[index] = specific_value(pass, old, space_of(pass, old));
        if (user->opcode == OP_ADDRSPACECAST)
            return instruction.a;
    }
    return build(&pass->rewriter.builder, instruction);
}

OUT_OF_LINE static Value rewrite_other(Addressing *pass, Value old)
{
    const Instruction *instruction = &pass->rewriter.old->instructions.items[old];
    const SpaceFact *fact = &pass->facts.of_instructions[old];
    if (fact->is_inferred && !fact->is_given)
        return rewrite_pointer(pass, old);
    Value value = instruction->opcode == OP_LOAD || instruction->opcode == OP_STORE
                      ? rewrite_access(pass, instruction)
                  : OPCODE_INFO[instruction->opcode].operands == LIST
                      ? rewrite_listed(pass, instruction)
                      : rewrite_user(pass, instruction);
    if (!fact->is_inferred)
        return value;
    pass->generics[old] = value;
    return build_unary(&pass->rewriter.builder, OP_ADDRSPACECAST, type_pointer(fact->space), value);
}

/* Whether a glance shows that it neither takes nor gives a scalar pointer. */
static bool is_without_pointers(const Body *body, const Instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_ICMP: return !type_is_pointer(type_of(body, instruction->a));
    case OP_FCMP:
    case OP_SELECT:
    case OP_EXTRACT_ELEMENT:
    case OP_EXTRACT_VALUE:
    case OP_INSERT_ELEMENT:
    case OP_BITCAST: return !type_is_pointer(instruction->type);
    default: return opcode_is_on_numbers(instruction->opcode);
    }
}

/* Of an offset, a select or a freeze. */
static void keep_generic(Addressing *pass, Value old)
{
    Instruction pointer = *at(pass->rewriter.old, old);
    EACH(index, OPCODE_INFO[pointer.opcode].operands)
        pointer.operands[index] = plain_value(pass, pointer.operands[index]);
    pass->generics[old] = build(&pass->rewriter.builder, pointer);
}

static Value rewrite(Addressing *pass, Value old)
{
    Rewriter *rewriter = &pass->rewriter;
    const Instruction *instruction = &rewriter->old->instructions.items[old];
    if (pass->facts.of_instructions[old].may_be_out_of_bounds && differs_when_generic(pass, old))
        keep_generic(pass, old);
    if (instruction->opcode == OP_PTRADD)
        return rewrite_step(pass, old);
    if (!is_without_pointers(rewriter->old, instruction))
        return rewrite_other(pass, old);
    return rewriter_copy(rewriter, old);
}

static void carry(Rewriter *rewriter, const Edge *edge)
{
    Addressing *pass = (Addressing *)rewriter;
    Values arguments = edge_arguments(rewriter->old, edge);
    EACH(index, arguments.count) {
        Value phi = block_at(rewriter->old, edge->target)->first + index;
        if (!rewriter->uses[phi])
            continue;
        if (is_inferred(pass, phi))
            PUSH(pass->function->scratch, rewriter->arguments,
                 specific_value(pass, arguments.items[index], space_of(pass, phi)));
        if (!is_inferred(pass, phi) || differs_when_generic(pass, phi))
            PUSH(pass->function->scratch, rewriter->arguments,
                 plain_value(pass, arguments.items[index]));
    }
}

static void rewrite_phi(Addressing *pass, Value phi)
{
    Rewriter *rewriter = &pass->rewriter;
    Type type = type_of(rewriter->old, phi);
    rewriter_map(
        rewriter, phi,
        rewriter_phi(rewriter, is_inferred(pass, phi) ? type_pointer(space_of(pass, phi)) : type));
    if (differs_when_generic(pass, phi))
        pass->generics[phi] = rewriter_phi(rewriter, type);
}

static void rewrite_block(Addressing *pass, BlockId id)
{
    Rewriter *rewriter = &pass->rewriter;
    const Block *block = block_at(rewriter->old, id);
    for (Value phi = block->first; phi < block->first + block->phi_count; phi++)
        if (rewriter->uses[phi])
            rewrite_phi(pass, phi);
    for (Value value; (value = rewriter_next(rewriter));)
        rewriter_map(rewriter, value, rewrite(pass, value));
    const Instruction *terminator = block_terminator(rewriter->old, id);
    rewriter_terminator_on(rewriter, plain_value(pass, terminator->a));
}

static bool has_gain(const Addressing *pass)
{
    const Body *body = &pass->function->body;
    EACH(index, body->constants->values.count) {
        if (pass->facts.of_constants[index].is_inferred)
            return true;
    }
    EACH(value, body->instructions.count) {
        const Instruction *instruction = &body->instructions.items[value];
        if (pass->facts.of_instructions[value].is_inferred || reads_invariant(pass, instruction) ||
            (instruction->opcode == OP_PTRADD &&
             hides_constant_offset(pass->target, body, instruction)))
            return true;
    }
    return false;
}

bool improve_addresses(Function *function, Analyses *analyses)
{
    if (!has_inferable_spaces(analyses->target))
        return false;
    Addressing pass = {
        .function = function, .target = analyses->target, .facts = infer_spaces(analyses)};
    if (!has_gain(&pass))
        return false;
    pass.generics = NEW(function->scratch, Value, function->body.instructions.count);
    rewriter_start(&pass.rewriter, function, analyses);
    pass.rewriter.carry = carry;
    EACH_BLOCK(block, pass.rewriter.old)
        if (rewriter_enter(&pass.rewriter, block))
            rewrite_block(&pass, block);
    rewriter_finish(&pass.rewriter);
    return true;
}
