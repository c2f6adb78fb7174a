/* LLVM's generic intrinsics on whole vectors. */
#include "read/call.h"
#include "read/lanes.h"

/* Until LLVM 9, a fast reduction of floats left its first argument unused. */
static bool ignores_start(const Call *call)
{
    return (call->flags & FAST_MATH) == FAST_MATH &&
           string_starts_with(call->global->name, STRING("llvm.experimental.vector.reduce.f"));
}

static Value reduce(Reader *reader, const Call *call, Opcode join)
{
    bool has_start = join == OP_FADD || join == OP_FMUL;
    if (call->signature.count != 1U + has_start)
        return NO_VALUE;
    Type type = call->signature.result.type;
    Value start = has_start ? call->arguments[0] : NO_VALUE;
    if (has_start && ignores_start(call) && type_kind(type) == KIND_FLOAT)
        start = constant_real(reader->function, type, join == OP_FMUL ? 1 : -0.0);
    return make_reduction(reader, join, call->flags, type, call->arguments[has_start], start);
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
    return make_masked_access(reader, opcode, align, call->arguments[stores], mask, data);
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
                          ? pick_lane(reader, call->arguments[1], lane - (uint32_t)start)
                          : pick_lane(reader, call->arguments[0], lane);
    return make_whole(reader, type, lanes, type_lanes(type));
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
        lanes[lane] = pick_lane(reader, call->arguments[lane % ways], lane / ways);
    return make_whole(reader, type, lanes, type_lanes(type));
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
    return make_whole(reader, type, parts, ways);
}

/* Lane i is base + i < limit, where the sum does not wrap. */
static Value make_active_lanes(Reader *reader, const Call *call)
{
    Type result = call->signature.result.type, type = call_argument_type(call, 0);
    if (call->signature.count != 2 || !type_is_vector(result) || !type_is_scalar_integer(type))
        return NO_VALUE;
    Value left = make_binary(reader, OP_USUB_SAT, 0, type, call->arguments[1], call->arguments[0]);
    Value *lanes = NEW_UNSET(reader->scratch, Value, type_lanes(result));
    EACH(lane, type_lanes(result)) {
        uint64_t index = min_u64(lane, low_mask(type_bits(type)));
        lanes[lane] = make_compare(reader, OP_ICMP, 0, PREDICATE_UGT, left,
                                   constant_bits(reader->function, type, index));
    }
    return make_whole(reader, result, lanes, type_lanes(result));
}

/* The arguments are the elements that are left, the lanes, and whether those are scalable. */
static Value make_vector_length(Reader *reader, const Call *call)
{
    Type type = call_argument_type(call, 0);
    uint64_t lanes, is_scalable;
    if (call->signature.count != 3 || !type_is_integer(type) ||
        !constant_read(reader->body, call->arguments[1], &lanes) ||
        !constant_read(reader->body, call->arguments[2], &is_scalable) || is_scalable)
        return NO_VALUE;
    lanes = min_u64(lanes, low_mask(min_u32(type_element_bits(type), 32)));
    return make_resize(reader, OP_ZEXT, 32,
                       make_binary(reader, OP_UMIN, 0, type, call->arguments[0],
                                   constant_bits(reader->function, type, lanes)));
}

Value make_first_set_lane(Reader *reader, Type type, Value vector, Value none)
{
    Type source = reader_type(reader, vector), indices = type_with_element(source, TYPE_I32);
    if (!type_is_integer(type) || !type_is_integer(source))
        return NO_VALUE;
    Value is_set = make_compare(reader, OP_ICMP, 0, PREDICATE_NE, vector,
                                constant_zero(reader->function, source));
    Value steps = make_progression(reader, indices, 0, 1);
    Value places = make_select(reader, 0, is_set, steps, make_splat(reader, indices, none));
    return make_resize(reader, OP_ZEXT, type_element_bits(type),
                       make_reduction(reader, OP_UMIN, 0, TYPE_I32, places, NO_VALUE));
}

/* Adds each run of the second vector to the first. */
static Value reduce_partly(Reader *reader, const Call *call, Opcode join)
{
    Type type = call_argument_type(call, 0);
    if (call->signature.count != 2 || !type_is_vector(call_argument_type(call, 1)))
        return NO_VALUE;
    uint32_t width = type_lanes(type), lanes = type_lanes(call_argument_type(call, 1));
    if (lanes % width != 0)
        return NO_VALUE;
    Value sum = call->arguments[0], vector = call->arguments[1];
    for (uint32_t start = 0; start < lanes; start += width)
        sum = make_binary(reader, join, call->flags, type, sum,
                          pick_lanes(reader, vector, vector, width, start, 1));
    return sum;
}

/* Whether there are three arguments, of which that one is a mask for the first. */
static bool has_mask_at(const Call *call, uint32_t index)
{
    return call->signature.count == 3 &&
           call_argument_type(call, index) ==
               type_with_element(call_argument_type(call, 0), TYPE_I1);
}

static Value last_active_lane(Reader *reader, const Call *call)
{
    if (!has_mask_at(call, 1))
        return NO_VALUE;
    Value result = call->arguments[2];
    EACH(lane, type_lanes(call_argument_type(call, 0))) {
        Value is_active = pick_lane(reader, call->arguments[1], lane);
        result =
            make_select(reader, 0, is_active, pick_lane(reader, call->arguments[0], lane), result);
    }
    return result;
}

/* From the last lane to the first, each active one is pushed in at the front. */
static Value compress(Reader *reader, const Call *call)
{
    if (!has_mask_at(call, 1))
        return NO_VALUE;
    Function *function = reader->function;
    Type type = call_argument_type(call, 0), indices = type_with_element(type, TYPE_I32);
    uint32_t lanes = type_lanes(type);
    Value vector = call->arguments[0], mask = call->arguments[1], packed = vector;
    for (uint32_t lane = lanes; lane-- > 0;) {
        Value pushed = pick_lanes(reader, packed, packed, lanes, lanes - 1, 1);
        pushed = make_insert_element(reader, pushed, pick_lane(reader, vector, lane),
                                     constant_zero(function, TYPE_I32));
        packed = make_select(reader, 0, pick_lane(reader, mask, lane), pushed, packed);
    }
    Value count = make_reduction(reader, OP_ADD, 0, TYPE_I32,
                                 make_resize(reader, OP_ZEXT, 32, mask), NO_VALUE);
    Value steps = make_progression(reader, indices, 0, 1);
    Value is_filled =
        make_compare(reader, OP_ICMP, 0, PREDICATE_ULT, steps, make_splat(reader, indices, count));
    return make_select(reader, 0, is_filled, packed, call->arguments[2]);
}

/* Which active lanes of the first vector occur anywhere in the second. */
static Value match_lanes(Reader *reader, const Call *call)
{
    if (!has_mask_at(call, 2) || !type_is_vector(call_argument_type(call, 1)))
        return NO_VALUE;
    Type mask = call_argument_type(call, 2);
    Value found = constant_zero(reader->function, mask);
    EACH(lane, type_lanes(call_argument_type(call, 1))) {
        Value wanted = make_splat(reader, mask, pick_lane(reader, call->arguments[1], lane));
        Value is_equal = make_compare(reader, OP_ICMP, 0, PREDICATE_EQ, call->arguments[0], wanted);
        found = make_binary(reader, OP_OR, 0, mask, found, is_equal);
    }
    return make_binary(reader, OP_AND, 0, mask, found, call->arguments[2]);
}

/* One lane at a time, as several may name the same bucket. */
static Value update_buckets(Reader *reader, const Call *call, Opcode update)
{
    if (!has_mask_at(call, 2) || !type_is_scalar_integer(call_argument_type(call, 1)))
        return NO_VALUE;
    Type type = type_vector(call_argument_type(call, 1), 1);
    uint32_t align = type_align(reader->types, type_element(type));
    Value amount = make_splat(reader, type, call->arguments[1]), stored = NO_VALUE;
    EACH(lane, type_lanes(call_argument_type(call, 0))) {
        Value bucket = pick_lane(reader, call->arguments[0], lane);
        Value mask = make_splat(reader, type, pick_lane(reader, call->arguments[2], lane));
        Value count = make_masked_access(reader, OP_MASKED_LOAD, align, bucket, mask, amount);
        count = make_binary(reader, update, 0, type, count, amount);
        stored = make_masked_access(reader, OP_MASKED_STORE, align, bucket, mask, count);
    }
    return stored;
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
    case BUILTIN_REDUCE: return reduce(reader, call, builtin.opcode);
    case BUILTIN_MASKED: return make_masked(reader, call, builtin.opcode);
    case BUILTIN_ACTIVE_LANES: return make_active_lanes(reader, call);
    case BUILTIN_VECTOR_LENGTH: return make_vector_length(reader, call);
    case BUILTIN_STEPS:
        return type_is_vector(result) && type_is_integer(result)
                   ? make_progression(reader, result, 0, 1)
                   : NO_VALUE;
    default: break;
    }
    if (!type_is_vector(call_argument_type(call, 0)))
        return NO_VALUE;
    uint32_t lanes = type_lanes(call_argument_type(call, 0));
    switch (builtin.kind) {
    case BUILTIN_REVERSE:
        return pick_lanes(reader, call->arguments[0], call->arguments[0], lanes, lanes - 1, -1);
    case BUILTIN_FIRST_SET:
        return make_first_set_lane(reader, result, call->arguments[0],
                                   constant_bits(reader->function, TYPE_I32, lanes));
    case BUILTIN_PARTIAL_REDUCE: return reduce_partly(reader, call, builtin.opcode);
    case BUILTIN_LAST_ACTIVE: return last_active_lane(reader, call);
    case BUILTIN_COMPRESS: return compress(reader, call);
    case BUILTIN_MATCH: return match_lanes(reader, call);
    case BUILTIN_HISTOGRAM: return update_buckets(reader, call, builtin.opcode);
    case BUILTIN_INTERLEAVE: return interleave(reader, call);
    case BUILTIN_DEINTERLEAVE: return deinterleave(reader, call);
    default: return make_with_offset(reader, call, builtin.kind);
    }
}
