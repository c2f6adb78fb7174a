#include "opt/pointers.h"

#include "ir/constant.h"

static void note(PointerTrace *trace, Value pointer, uint8_t usage)
{
    trace->usages[derivation_of(trace, pointer).root] |= usage;
}

static void note_access(PointerTrace *trace, Value pointer, uint8_t usage)
{
    bool is_indexed = derivation_of(trace, pointer).offset == UNKNOWN_OFFSET;
    note(trace, pointer, usage | (is_indexed ? USAGE_INDEXED : 0));
}

static void note_escapes(PointerTrace *trace, Values values)
{
    EACH(index, values.count)
        note(trace, values.items[index], USAGE_ESCAPES);
}

static Derivation advanced(const Body *body, Derivation base, Value bytes)
{
    uint64_t bits;
    if (base.offset == UNKNOWN_OFFSET || !constant_read(body, bytes, &bits))
        return (Derivation){base.root, UNKNOWN_OFFSET};
    int64_t step = sign_extend(bits, type_bits(type_of(body, bytes)));
    bool is_near = step > INT32_MIN && step < INT32_MAX && base.offset + step > INT32_MIN &&
                   base.offset + step < INT32_MAX;
    return (Derivation){base.root, is_near ? (int32_t)(base.offset + step) : UNKNOWN_OFFSET};
}

/* Whether the instruction is one of the trace's accesses. */
static bool trace_access(PointerTrace *trace, const Body *body, const Instruction *access)
{
    uint8_t usage = access_is_simple(access->access) ? 0 : USAGE_ESCAPES;
    uint64_t length;
    if (access->opcode == OP_STORE)
        note(trace, access->b, USAGE_ESCAPES);
    else if (access->opcode != OP_LOAD && !constant_read(body, access->c, &length))
        usage |= USAGE_INDEXED;
    note_access(trace, access->a, usage | (access->opcode == OP_LOAD ? 0 : USAGE_WRITTEN));
    if (opcode_is_copy(access->opcode)) {
        note_access(trace, access->b, usage);
        if (derivation_of(trace, access->b).root)
            return true;
    }
    return derivation_of(trace, access->a).root != NO_VALUE;
}

static bool is_null_test(const Body *body, const Instruction *compare)
{
    return (compare->detail == PREDICATE_EQ || compare->detail == PREDICATE_NE) &&
           constant_is_zero(body, compare->b);
}

/* Some operand of the instruction may be derived from a root. */
static void trace_user(PointerTrace *trace, const Function *function, Site site)
{
    const Body *body = &function->body;
    const Instruction *user = &body->instructions.items[site.value];
    Derivation *result = &trace->derivations[site.value];
    switch (user->opcode) {
    case OP_PTRADD: *result = advanced(body, derivation_of(trace, user->a), user->b); return;
    case OP_ADDRSPACECAST: *result = derivation_of(trace, user->a); return;
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: PUSH(function->scratch, trace->accesses, site); return;
    case OP_LOAD:
    case OP_STORE:
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET:
        if (trace_access(trace, body, user))
            PUSH(function->scratch, trace->accesses, site);
        return;
    case OP_ICMP:
        if (!is_null_test(body, user))
            break;
        note(trace, user->a, USAGE_COMPARED);
        return;
    default: break;
    }
    note_escapes(trace, operands_of(body, user));
}

static void trace_edges(PointerTrace *trace, const Body *body, BlockId id, const uint32_t *uses)
{
    const Block *block = block_at(body, id);
    EACH(entry, block->entry_count) {
        const Value *arguments = edge_arguments(body, block_entry(body, id, entry)).items;
        EACH(index, block->phi_count)
            note(trace, arguments[index], !uses || uses[block->first + index] ? USAGE_ESCAPES : 0);
    }
}

/* The roots are the allocas or, with a `passing`, the pointers that are passed so. */
static bool is_root(const Function *function, const Instruction *instruction, uint32_t passing)
{
    if (!passing)
        return instruction->opcode == OP_ALLOCA;
    return instruction->opcode == OP_ARGUMENT && type_is_pointer(instruction->type) &&
           (argument_parameter(function, instruction)->passing & passing);
}

/* Few instructions have to do with a root. One test of the first two operands passes over most. */
static PointerTrace trace_pointers(const Function *function, uint32_t passing, const uint32_t *uses)
{
    const Body *body = &function->body;
    Derivation *derivations = NEW(function->scratch, Derivation, body->instructions.count);
    PointerTrace trace = {.derivations = derivations,
                          .usages = NEW(function->scratch, uint8_t, body->instructions.count)};
    const Instruction *instructions = body->instructions.items;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *instruction = &instructions[value];
            bool may_use_root = (derivations[operand_index(instruction, 0)].root |
                                 derivations[operand_index(instruction, 1)].root) != NO_VALUE;
            if (may_use_root || OPCODE_INFO[instruction->opcode].operands > 2) {
                if (!uses || uses[value])
                    trace_user(&trace, function, (Site){value, block});
            } else if (is_root(function, instruction, passing) && (!uses || uses[value])) {
                PUSH(function->scratch, trace.roots, value);
                derivations[value].root = value;
            }
        }
    }
    EACH_BLOCK(block, body)
        if (block_at(body, block)->phi_count != 0)
            trace_edges(&trace, body, block, uses);
    return trace;
}

PointerTrace trace_allocas(const Function *function, const uint32_t *uses)
{
    return trace_pointers(function, 0, uses);
}

PointerTrace trace_arguments(const Function *function, uint32_t passing)
{
    return trace_pointers(function, passing, NULL);
}

void replace_by_copy(Function *function, Value value, Value pointer)
{
    Instruction *instruction = at(&function->body, value);
    Value zero = constant_zero(function, type_without_pointers(function->types, instruction->type));
    *instruction = (Instruction){.opcode = OP_PTRADD,
                                 .type = instruction->type,
                                 .a = pointer,
                                 .b = zero,
                                 .location = instruction->location};
}

static Value by_value_size(Function *function, const Parameter *parameter)
{
    return constant_bits(function, type_without_pointers(function->types, parameter->type),
                         type_size(function->types, parameter->pointee));
}

static uint32_t by_value_align(const Function *function, const Parameter *parameter)
{
    return max_u32(parameter->align, type_align(function->types, parameter->pointee));
}

Instruction by_value_alloca(Function *function, const Parameter *parameter)
{
    return (Instruction){.opcode = OP_ALLOCA,
                         .detail = align_detail(by_value_align(function, parameter)),
                         .type = parameter->type,
                         .a = by_value_size(function, parameter)};
}

Instruction by_value_copy(Function *function, const Parameter *parameter, Value to, Value from)
{
    uint32_t align = by_value_align(function, parameter);
    return (Instruction){.opcode = OP_MEMCPY,
                         .detail =
                             copy_alignments(align, parameter->align ? parameter->align : align),
                         .a = to,
                         .b = from,
                         .c = by_value_size(function, parameter)};
}
