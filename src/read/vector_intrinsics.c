/* LLVM's generic intrinsics on whole vectors. */
#include "read/call.h"

static Value make_reduction(Reader *reader, const Call *call, Opcode join)
{
    bool has_start = join == OP_FADD || join == OP_FMUL;
    if (call->signature.count != 1U + has_start)
        return NO_VALUE;
    return reader_make(reader, (Instruction){.opcode = OP_REDUCE,
                                             .detail = (uint8_t)join,
                                             .flags = call->flags,
                                             .type = call->signature.result.type,
                                             .a = call->arguments[has_start],
                                             .b = has_start ? call->arguments[0] : NO_VALUE});
}

/* Until LLVM 22 the alignment was an argument after the address; now it is an attribute. */
static Value make_masked(Reader *reader, const Call *call, Opcode opcode)
{
    const Signature *signature = &call->signature;
    bool stores = opcode_is(opcode, WRITES);
    uint32_t has_align = signature->count == 4;
    if (signature->count != 3 + has_align)
        return NO_VALUE;
    uint64_t align = signature->parameters[stores].align;
    if (has_align && !constant_read(reader->body, call->arguments[stores + 1], &align))
        return NO_VALUE;
    Value data = call->arguments[stores ? 0 : 2 + has_align];
    Type type = reader_type(reader, data);
    if (!type_is_vector(type) || (align && !is_power_of_two(align)) || align > UINT32_MAX)
        return NO_VALUE;
    if (align == 0)
        align = has_align ? type_align(reader->types, type_element(type)) : 1;
    Value mask = call->arguments[stores + 1 + has_align];
    return reader_make(reader, (Instruction){.opcode = (uint8_t)opcode,
                                             .detail = align_detail(align),
                                             .type = stores ? TYPE_VOID : type,
                                             .operands = {call->arguments[stores], mask, data}});
}

/* The constant whose lanes count from `start` by `step`. */
static Value progression(Reader *reader, Type type, int64_t start, int64_t step)
{
    Value *lanes = NEW_UNSET(reader->scratch, Value, type_lanes(type));
    EACH(lane, type_lanes(type))
        lanes[lane] = constant_signed(reader->function, type_element(type), start + step * lane);
    return constant_composite(reader->function, type, lanes, type_lanes(type));
}

static Value pick_lanes(Reader *reader, Value first, Value second, uint32_t count, int64_t start,
                        int64_t step)
{
    return make_shuffle(reader, first, second,
                        progression(reader, type_vector(TYPE_I32, count), start, step));
}

static Value lane_of(Reader *reader, Value vector, uint32_t lane)
{
    return make_extract_element(reader, vector, constant_bits(reader->function, TYPE_I32, lane));
}

static Value assemble(Reader *reader, Type type, const Value *members, uint32_t count)
{
    return reader_make_list(reader, (Instruction){.opcode = OP_BUILD, .type = type}, members,
                            count);
}

static Value insert_subvector(Reader *reader, const Call *call, uint64_t start)
{
    Type type = call_argument_type(call, 0), part = call_argument_type(call, 1);
    if (!type_is_vector(part) || start > type_lanes(type) ||
        type_lanes(part) > type_lanes(type) - start)
        return NO_VALUE;
    Value *lanes = NEW_UNSET(reader->scratch, Value, type_lanes(type));
    EACH(lane, type_lanes(type))
        lanes[lane] = lane - start < type_lanes(part)
                          ? lane_of(reader, call->arguments[1], lane - (uint32_t)start)
                          : lane_of(reader, call->arguments[0], lane);
    return assemble(reader, type, lanes, type_lanes(type));
}

static Value interleave(Reader *reader, const Call *call)
{
    Type type = call->signature.result.type;
    uint32_t ways = call->signature.count;
    if (!type_is_vector(type))
        return NO_VALUE;
    EACH(way, ways)
        if ((uint64_t)type_lanes(call_argument_type(call, way)) * ways != type_lanes(type))
            return NO_VALUE;
    Value *lanes = NEW_UNSET(reader->scratch, Value, type_lanes(type));
    EACH(lane, type_lanes(type))
        lanes[lane] = lane_of(reader, call->arguments[lane % ways], lane / ways);
    return assemble(reader, type, lanes, type_lanes(type));
}

static Value deinterleave(Reader *reader, const Call *call)
{
    Type type = call->signature.result.type;
    uint32_t lanes = type_lanes(call_argument_type(call, 0));
    uint32_t ways = type_is_aggregate(type) ? (uint32_t)type_member_count(reader->types, type) : 0;
    if (ways == 0 || lanes % ways != 0)
        return NO_VALUE;
    Value vector = call->arguments[0];
    Value *parts = NEW_UNSET(reader->scratch, Value, ways);
    EACH(way, ways)
        parts[way] = pick_lanes(reader, vector, vector, lanes / ways, way, ways);
    return assemble(reader, type, parts, ways);
}

/* Lane i is base + i < limit, where the sum does not wrap. */
static Value make_active_lanes(Reader *reader, const Call *call)
{
    Type result = call->signature.result.type, type = call_argument_type(call, 0);
    if (call->signature.count != 2 || !type_is_vector(result) || !type_is_integer(type) ||
        type_is_vector(type))
        return NO_VALUE;
    Value left = make_binary(reader, OP_USUB_SAT, 0, type, call->arguments[1], call->arguments[0]);
    Value *lanes = NEW_UNSET(reader->scratch, Value, type_lanes(result));
    EACH(lane, type_lanes(result)) {
        uint64_t index = min_u64(lane, low_mask(type_bits(type)));
        lanes[lane] = make_compare(reader, OP_ICMP, 0, PREDICATE_UGT, left,
                                   constant_bits(reader->function, type, index));
    }
    return assemble(reader, result, lanes, type_lanes(result));
}

/* Those whose last argument is a constant lane. */
static Value make_with_offset(Reader *reader, const Call *call, BuiltinKind kind)
{
    uint32_t count = call->signature.count, lanes = type_lanes(call_argument_type(call, 0));
    Type result = call->signature.result.type;
    uint64_t offset;
    if (count != (kind == BUILTIN_SUBVECTOR ? 2 : 3) || !type_is_vector(result) ||
        !type_is_integer(call_argument_type(call, count - 1)) ||
        !constant_read(reader->body, call->arguments[count - 1], &offset))
        return NO_VALUE;
    if (kind == BUILTIN_INSERT_SUBVECTOR)
        return insert_subvector(reader, call, offset);
    int64_t start = sign_extend(offset, type_bits(call_argument_type(call, count - 1)));
    if (start < -(int64_t)lanes || start > lanes)
        return NO_VALUE;
    if (kind == BUILTIN_SPLICE_RIGHT)
        start = lanes - start;
    else if (kind == BUILTIN_SPLICE && start < 0)
        start += lanes;
    if (start < 0 || start + type_lanes(result) > lanes * (count - 1))
        return NO_VALUE;
    return pick_lanes(reader, call->arguments[0], call->arguments[count - 2], type_lanes(result),
                      start, 1);
}

Value make_vector_intrinsic(Reader *reader, const Call *call)
{
    Builtin builtin = call->global->builtin;
    Type result = call->signature.result.type;
    switch (builtin.kind) {
    case BUILTIN_REDUCE: return make_reduction(reader, call, builtin.opcode);
    case BUILTIN_MASKED: return make_masked(reader, call, builtin.opcode);
    case BUILTIN_ACTIVE_LANES: return make_active_lanes(reader, call);
    case BUILTIN_STEPS:
        return type_is_vector(result) && type_is_integer(result) ? progression(reader, result, 0, 1)
                                                                 : NO_VALUE;
    default: break;
    }
    if (!type_is_vector(call_argument_type(call, 0)))
        return NO_VALUE;
    uint32_t lanes = type_lanes(call_argument_type(call, 0));
    switch (builtin.kind) {
    case BUILTIN_REVERSE:
        return pick_lanes(reader, call->arguments[0], call->arguments[0], lanes, lanes - 1, -1);
    case BUILTIN_INTERLEAVE: return interleave(reader, call);
    case BUILTIN_DEINTERLEAVE: return deinterleave(reader, call);
    default: return make_with_offset(reader, call, builtin.kind);
    }
}
