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

static void trace_instruction(PointerTrace *trace, const Function *function, Site site)
{
    const Body *body = &function->body;
    const Instruction *instruction = at(body, site.value);
    Derivation *result = &trace->derivations[site.value];
    switch (instruction->opcode) {
    case OP_ALLOCA:
        PUSH(function->scratch, trace->allocas, site.value);
        result->root = site.value;
        return;
    case OP_ARGUMENT:
        if (type_is_pointer(instruction->type))
            result->root = site.value;
        return;
    case OP_PTRADD:
        if (derivation_of(trace, instruction->a).root)
            *result = advanced(body, derivation_of(trace, instruction->a), instruction->b);
        return;
    case OP_ADDRSPACECAST: *result = derivation_of(trace, instruction->a); return;
    case OP_LIFETIME_START:
    case OP_LIFETIME_END:
        if (derivation_of(trace, instruction->a).root)
            PUSH(function->scratch, trace->accesses, site);
        return;
    case OP_LOAD:
    case OP_STORE:
    case OP_MEMCPY:
    case OP_MEMMOVE:
    case OP_MEMSET:
        if (trace_access(trace, body, instruction))
            PUSH(function->scratch, trace->accesses, site);
        return;
    case OP_ICMP:
        if (!is_null_test(body, instruction))
            break;
        note(trace, instruction->a, USAGE_COMPARED);
        return;
    default: break;
    }
    if (OPCODE_INFO[instruction->opcode].operands == LIST) {
        note_escapes(trace, operands_of(body, instruction));
        return;
    }
    EACH(field, 3)
        note(trace, operand_index(instruction, field), USAGE_ESCAPES);
}

PointerTrace trace_pointers(const Function *function, const uint32_t *uses)
{
    const Body *body = &function->body;
    PointerTrace trace = {
        .derivations = NEW(function->scratch, Derivation, body->instructions.count),
        .usages = NEW(function->scratch, uint8_t, body->instructions.count),
    };
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            if (!uses || uses[value])
                trace_instruction(&trace, function, (Site){value, block});
        }
        EACH(index, block_at(body, block)->edge_count) {
            const Edge *edge = block_edge(body, block, index);
            Values arguments = edge_arguments(body, edge);
            EACH(phi, arguments.count) {
                if (!uses || uses[block_at(body, edge->target)->first + phi])
                    note(&trace, arguments.items[phi], USAGE_ESCAPES);
            }
        }
    }
    return trace;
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
