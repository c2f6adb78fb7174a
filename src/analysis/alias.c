#include "analysis/alias.h"

#include "analysis/escape.h"
#include "ir/calls.h"
#include "ir/known_bits.h"
#include "ir/memory_access.h"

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

MemoryLocation location_of(const Analyses *analyses, const Instruction *access)
{
    const Body *body = analyses->body;
    return (MemoryLocation){
        .pointer = access->a,
        .address = split_address(body, access->a),
        .size = (uint32_t)min_u64(access_size(analyses->function->types, body, access), UINT32_MAX),
        .space = (uint8_t)type_address_space(type_of(body, access->a)),
    };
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

/* SsaBuilder that are only declared, as dynamic shared memory is, may all be one. */
static bool is_defined_variable(const Function *function, const Instruction *object)
{
    if (object->opcode != OP_ADDRESS)
        return false;
    const Symbol *symbol = module_symbol(function->module, object->c);
    return symbol->kind == SYMBOL_VARIABLE && symbol->is_defined;
}

/* The alloca that the location lies in, if its address does not escape; or NO_VALUE. */
static Value unescaped_alloca(Analyses *analyses, const MemoryLocation *location)
{
    const Body *body = analyses->body;
    if (!body_has(body, OP_ALLOCA) ||
        opcode_of(body, underlying_object(body, location->pointer)) != OP_ALLOCA)
        return NO_VALUE;
    const PointerTrace *trace = trace_allocas(analyses);
    Value alloca = derivation_of(trace, location->pointer).root;
    return trace->usages[alloca] & USAGE_ESCAPES ? NO_VALUE : alloca;
}

/* Whether `a` is in an alloca that does not escape, and `b` is not derived from that. */
static bool is_out_of_reach(Analyses *analyses, const MemoryLocation *a, const MemoryLocation *b)
{
    Value alloca = unescaped_alloca(analyses, a);
    return alloca && derivation_of(trace_allocas(analyses), b->pointer).root != alloca;
}

bool may_alias(Analyses *analyses, const MemoryLocation *a, const MemoryLocation *b)
{
    const Function *function = analyses->function;
    const Target *target = analyses->target;
    if (a->address.base == b->address.base)
        return a->address.offset < (int64_t)b->address.offset + b->size &&
               b->address.offset < (int64_t)a->address.offset + a->size;
    if (a->space != b->space && is_separate_space(target, a->space) &&
        is_separate_space(target, b->space))
        return false;
    const Body *body = analyses->body;
    const Instruction *first = at(body, underlying_object(body, a->pointer));
    const Instruction *second = at(body, underlying_object(body, b->pointer));
    if (first == second)
        return true;
    if (!is_named_object(first) || !is_named_object(second))
        return !is_out_of_reach(analyses, a, b) && !is_out_of_reach(analyses, b, a);
    if (is_defined_variable(function, first) && is_defined_variable(function, second))
        return first->c == second->c;
    return !is_private_object(function, first) && !is_private_object(function, second);
}

/* Calls, barriers, fences, and volatile and atomic accesses are all taken to change whatever other
 * code can reach. Programs written for nvcc count on that, even of relaxed atomics. */
bool may_modify(Analyses *analyses, const Instruction *instruction, const MemoryLocation *location)
{
    if (location->space == target_space(analyses->target, SPACE_CONSTANT))
        return false;
    bool is_write = instruction->opcode == OP_STORE || instruction->opcode == OP_MEMSET ||
                    opcode_is_copy(instruction->opcode);
    if (!is_write || !access_is_simple(instruction->access))
        return !unescaped_alloca(analyses, location);
    MemoryLocation written = location_of(analyses, instruction);
    return may_alias(analyses, &written, location);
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

uint64_t known_alignment(const Analyses *analyses, Value pointer, uint64_t least)
{
    const Body *body = analyses->body;
    Value object = underlying_object(body, pointer);
    uint64_t align = object_alignment(analyses->function, at(body, object));
    for (; pointer != object && align > least; pointer = at(body, pointer)->a) {
        if (opcode_of(body, pointer) == OP_PTRADD)
            align = alignment_at(align, ~known_zeros(body, at(body, pointer)->b));
    }
    return align > least ? align : least;
}
