#include "analysis/alias.h"

#include "analysis/alias_metadata.h"
#include "analysis/linear_address.h"
#include "ir/calls.h"
#include "ir/memory_access.h"

enum { MOST_STEPS = 8, MOST_ARGUMENTS = 32 };

static bool is_step(const Instruction *pointer)
{
    return pointer->opcode == OP_PTRADD || pointer->opcode == OP_ADDRSPACECAST;
}

Value underlying_object(const Body *body, Value pointer)
{
    for (uint32_t step = 0; step < MOST_STEPS && is_step(at(body, pointer)); step++)
        pointer = at(body, pointer)->a;
    return pointer;
}

Address split_address(const Body *body, Value pointer)
{
    const Instruction *sum = at(body, pointer);
    uint64_t bits = constant_payload(sum);
    if (sum->opcode == OP_ADDRESS && sign_extend(bits, 32) == (int64_t)bits)
        return (Address){SYMBOL_BASE | sum->c, (int32_t)bits};
    if (sum->opcode == OP_PTRADD && constant_read(body, sum->b, &bits)) {
        int64_t offset = sign_extend(bits, type_bits(type_of(body, sum->b)));
        if (offset == (int32_t)offset)
            return (Address){sum->a, (int32_t)offset};
    }
    return (Address){pointer, 0};
}

static inline MemoryLocation location_at(const Analyses *analyses, const Instruction *access,
                                         Value pointer)
{
    const Body *body = analyses->body;
    return (MemoryLocation){
        .pointer = pointer,
        .address = split_address(body, pointer),
        .size = (uint32_t)min_u64(access_size(analyses->function->types, body, access), UINT32_MAX),
        .tags = may_have_tags(access) ? access->c : NO_TAGS,
        .space = (uint8_t)type_address_space(type_of(body, pointer)),
    };
}

MemoryLocation location_of(const Analyses *analyses, const Instruction *access)
{
    return location_at(analyses, access, access->a);
}

MemoryLocation source_location_of(const Analyses *analyses, const Instruction *copy)
{
    return location_at(analyses, copy, copy->b);
}

bool is_separate_space(const Target *target, uint32_t space)
{
    for (SpaceRole role = SPACE_GLOBAL; role < SPACE_ROLE_COUNT; role++) {
        if (target_space(target, role) == space)
            return space != NO_SPACE;
    }
    return false;
}

static bool are_separate_spaces(const Target *target, uint32_t a, uint32_t b)
{
    return a != b && is_separate_space(target, a) && is_separate_space(target, b);
}

/* Whether only pointers based on the object reach its memory. */
static bool is_exclusive(const Analyses *analyses, Object object)
{
    const Body *body = analyses->body;
    return is_frame_object(analyses, object) ||
           (object_kind(body, object) == OP_ARGUMENT &&
            (argument_parameter(analyses->function, at(body, object))->passing & PASS_NO_ALIAS));
}

/* Variables that are only declared, as dynamic shared memory is, may all be one. */
static bool has_own_memory(const Function *function, Object variable)
{
    const Symbol *symbol = module_symbol(function->module, variable & ~SYMBOL_BASE);
    return symbol->is_defined && type_size(function->types, symbol->variable.type) != 0;
}

static bool is_out_of_reach(Analyses *analyses, Object object, Object other)
{
    if (object_is_variable(object))
        return object_is_variable(other) && has_own_memory(analyses->function, object);
    return is_exclusive(analyses, object) && (is_known_object(analyses->body, other) ||
                                              !(object_usage(analyses, object) & OBJECT_CAPTURED));
}

static bool may_share_memory(Analyses *analyses, Pointee a, Pointee b)
{
    return a.object == b.object || !(are_separate_spaces(analyses->target, a.space, b.space) ||
                                     is_out_of_reach(analyses, a.object, b.object) ||
                                     is_out_of_reach(analyses, b.object, a.object));
}

static void linearize(const Body *body, Address address, LinearAddress *sum)
{
    linear_start(sum, (uint64_t)address.offset);
    sum->base = address.base;
    if (!object_is_variable(address.base))
        linear_add_pointer(sum, body, address.base);
}

/* The distance between the two is known modulo the greatest power of two that divides the scales of
 * the indices in which they differ. */
static bool may_indices_meet(const Analyses *analyses, const MemoryLocation *a,
                             const MemoryLocation *b)
{
    LinearAddress from, distance;
    linearize(analyses->body, a->address, &from);
    linearize(analyses->body, b->address, &distance);
    linear_subtract(&distance, &from);
    if (distance.base != from.base || !linear_is_known(&distance))
        return true;
    const uint8_t *widths = analyses->function->types->layout.pointer_bits;
    uint64_t modulus = UINT64_C(1) << min_u32(min_u32(widths[a->space], widths[b->space]), 32);
    EACH(index, distance.count)
        modulus = alignment_at(modulus, distance.terms[index].scale);
    uint64_t rest = distance.offset & (modulus - 1);
    return rest < a->size || modulus - rest < b->size;
}

/* Tags do not count within one object, as GPU code often reads an array as another type. */
bool may_alias(Analyses *analyses, const MemoryLocation *a, const MemoryLocation *b)
{
    if (a->address.base == b->address.base)
        return a->address.offset < (int64_t)b->address.offset + b->size &&
               b->address.offset < (int64_t)a->address.offset + a->size;
    if (are_separate_spaces(analyses->target, a->space, b->space))
        return false;
    Pointee first = find_pointee(analyses, a->pointer), second = find_pointee(analyses, b->pointer);
    if (first.object == second.object)
        return may_indices_meet(analyses, a, b);
    return may_share_memory(analyses, first, second) && may_tags_alias(analyses, a->tags, b->tags);
}

/* For an instruction that is no simple access. `usage` is OBJECT_READ or OBJECT_WRITTEN. */
static bool may_use(Analyses *analyses, const Instruction *instruction, Pointee pointee,
                    uint8_t usage)
{
    if (hidden_usage(analyses, instruction) & usage &&
        !is_uncaptured_frame_object(analyses, pointee.object))
        return true;
    if (instruction->opcode != OP_CALL ||
        (usage == OBJECT_WRITTEN && !(instruction->flags & MAY_WRITE)))
        return false;
    Values operands = operands_of(analyses->body, instruction);
    if (operands.count - 1 > MOST_ARGUMENTS)
        return true;
    EACH(index, operands.count - 1) {
        Value argument = operands.items[1 + index];
        if (type_is_scalar_pointer(type_of(analyses->body, argument)) &&
            (argument_usage(analyses, instruction, index) & usage) &&
            may_share_memory(analyses, find_pointee(analyses, argument), pointee))
            return true;
    }
    return false;
}

bool may_modify(Analyses *analyses, const Instruction *instruction, const MemoryLocation *location)
{
    if (location->space == target_space(analyses->target, SPACE_CONSTANT))
        return false;
    bool is_simple = is_simple_access(instruction);
    if (is_simple) {
        MemoryLocation written = location_of(analyses, instruction);
        if (!may_alias(analyses, &written, location))
            return false;
        if (written.address.base == location->address.base)
            return true;
    }
    Pointee pointee = find_pointee(analyses, location->pointer);
    return pointee.space != target_space(analyses->target, SPACE_CONSTANT) &&
           !is_read_only_object(analyses, pointee.object) &&
           (is_simple || may_use(analyses, instruction, pointee, OBJECT_WRITTEN));
}

bool may_read(Analyses *analyses, const Instruction *instruction, const MemoryLocation *location)
{
    if (!opcode_is(instruction->opcode, READS | WRITES | HAS_EFFECTS) ||
        opcode_is_lifetime_marker(instruction->opcode))
        return false;
    if (!is_simple_access(instruction))
        return may_use(analyses, instruction, find_pointee(analyses, location->pointer),
                       OBJECT_READ);
    if (!opcode_is(instruction->opcode, READS))
        return false;
    MemoryLocation read = instruction->opcode == OP_LOAD
                              ? location_of(analyses, instruction)
                              : source_location_of(analyses, instruction);
    return may_alias(analyses, &read, location);
}
