#include "opt/alias.h"

#include "ir/constant.h"
#include "ir/known_bits.h"
#include "opt/pointers.h"

enum { MOST_STEPS = 8 };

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

Extent extent_of(Function *function, const Instruction *access)
{
    const Body *body = &function->body;
    Type type = accessed_type(body, access);
    Instruction address = *at(body, access->a);
    Extent extent = {.base = access->a,
                     .size = (uint32_t)type_store_size(function->types, type),
                     .space = (uint8_t)type_address_space(address.type)};
    uint64_t bits = constant_payload(&address);
    if (address.opcode == OP_ADDRESS && sign_extend(bits, 32) == (int64_t)bits) {
        extent.base = constant_address(function, address.type, address.c, 0);
        extent.offset = (int64_t)bits;
    } else if (address.opcode == OP_PTRADD && constant_read(body, address.b, &bits)) {
        int64_t offset = sign_extend(bits, type_bits(type_of(body, address.b)));
        if (offset == (int32_t)offset) {
            extent.base = address.a;
            extent.offset = offset;
        }
    }
    return extent;
}

bool is_separate_space(const Target *target, uint32_t space)
{
    for (SpaceRole role = SPACE_GLOBAL; role < SPACE_ROLE_COUNT; role++) {
        if (target_space(target, role) == space)
            return space != NO_SPACE;
    }
    return false;
}

/* Whether only pointers derived from this one reach its memory, among the named objects. */
static bool is_private_object(const Function *function, const Instruction *object)
{
    return object->opcode == OP_ALLOCA ||
           (object->opcode == OP_ARGUMENT &&
            (argument_parameter(function, object)->passing & (PASS_NO_ALIAS | PASS_BY_VALUE)));
}

static bool is_named_object(const Instruction *object)
{
    return object->opcode == OP_ALLOCA || object->opcode == OP_ARGUMENT ||
           object->opcode == OP_ADDRESS;
}

/* Variables that are only declared, as dynamic shared memory is, may all be one. */
static bool is_defined_variable(const Function *function, const Instruction *object)
{
    if (object->opcode != OP_ADDRESS)
        return false;
    const Symbol *symbol = module_symbol(function->module, object->c);
    return symbol->kind == SYMBOL_VARIABLE && symbol->is_defined;
}

bool may_overlap(const Function *function, const Target *target, const Extent *a, const Extent *b)
{
    if (a->base == b->base)
        return a->offset < b->offset + b->size && b->offset < a->offset + a->size;
    if (a->space != b->space && is_separate_space(target, a->space) &&
        is_separate_space(target, b->space))
        return false;
    const Body *body = &function->body;
    const Instruction *first = at(body, underlying_object(body, a->base));
    const Instruction *second = at(body, underlying_object(body, b->base));
    if (first == second || !is_named_object(first) || !is_named_object(second))
        return true;
    if (is_defined_variable(function, first) && is_defined_variable(function, second))
        return first->c == second->c;
    return !is_private_object(function, first) && !is_private_object(function, second);
}

static uint64_t object_alignment(const Function *function, const Instruction *object)
{
    if (object->opcode == OP_ALLOCA)
        return instruction_align(object);
    if (object->opcode == OP_ARGUMENT)
        return max_u32(argument_parameter(function, object)->align, 1);
    if (object->opcode != OP_ADDRESS)
        return 1;
    const Symbol *symbol = module_symbol(function->module, object->c);
    if (symbol->kind != SYMBOL_VARIABLE)
        return 1;
    return alignment_at(max_u32(symbol->variable.align, 1), constant_payload(object));
}

uint64_t known_alignment(const Function *function, Value pointer, uint64_t least)
{
    const Body *body = &function->body;
    Value object = underlying_object(body, pointer);
    uint64_t align = object_alignment(function, at(body, object));
    for (; pointer != object && align > least; pointer = at(body, pointer)->a) {
        if (opcode_of(body, pointer) == OP_PTRADD)
            align = alignment_at(align, ~known_zeros(body, at(body, pointer)->b));
    }
    return align > least ? align : least;
}
