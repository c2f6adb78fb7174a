/* LLVM's llvm.vp intrinsics, whose last arguments are a mask and a length. A lane that they leave
 * out is poison, so most are the plain operation on every lane. */
#include "read/call.h"
#include "read/gep.h"
#include "read/lanes.h"

typedef struct {
    Reader *reader;
    Call plain; /* without the mask and the length */
    Value mask, length;
    Type indices; /* a vector of i32, as long as the mask */
} Predicated;

static Value argument(const Predicated *call, uint32_t index)
{
    return call->plain.arguments[index];
}

static Value lanes_below(const Predicated *call, Value indices, Value length)
{
    return make_compare(call->reader, OP_ICMP, 0, PREDICATE_ULT, indices,
                        make_splat(call->reader, call->indices, length));
}

static Value active_lanes(const Predicated *call)
{
    Reader *reader = call->reader;
    Value is_within =
        lanes_below(call, make_progression(reader, call->indices, 0, 1), call->length);
    return make_select(reader, 0, is_within, call->mask,
                       constant_zero(reader->function, reader_type(reader, call->mask)));
}

static Value replace_inactive(const Predicated *call, Value vector, Value filler)
{
    return make_select(call->reader, 0, active_lanes(call), vector, filler);
}

static Value divide(const Predicated *call, Opcode opcode)
{
    Type type = call->plain.signature.result.type;
    if (call->plain.signature.count != 2 || !type_is_integer(type))
        return NO_VALUE;
    Value divisor =
        replace_inactive(call, argument(call, 1), constant_bits(call->reader->function, type, 1));
    return make_binary(call->reader, opcode, 0, type, argument(call, 0), divisor);
}

/* An identity element for a reduction that begins with `start`. */
static Value neutral_element(Function *function, Opcode join, Type type, Value start)
{
    switch (join) {
    case OP_ADD:
    case OP_XOR: return constant_zero(function, type);
    case OP_MUL: return constant_bits(function, type, 1);
    case OP_FADD: return constant_real(function, type, -0.0);
    case OP_FMUL: return constant_real(function, type, 1);
    default: return start;
    }
}

static Value reduce(const Predicated *call, Opcode join)
{
    Reader *reader = call->reader;
    Type type = call_argument_type(&call->plain, 0);
    if (call->plain.signature.count != 2 || type_is_vector(type) ||
        type_kind(type) != operand_kind(join))
        return NO_VALUE;
    Value start = argument(call, 0);
    Value filler =
        make_splat(reader, call->indices, neutral_element(reader->function, join, type, start));
    Value vector = replace_inactive(call, argument(call, 1), filler);
    uint16_t flags = call->plain.flags;
    if (join == OP_FADD || join == OP_FMUL)
        return make_reduction(reader, join, flags, type, vector, start);
    return make_binary(reader, join, flags, type, start,
                       make_reduction(reader, join, flags, type, vector, NO_VALUE));
}

static Value count_empty_lanes(const Predicated *call)
{
    Reader *reader = call->reader;
    Type type = call_argument_type(&call->plain, 0);
    if (!type_is_vector(type) || !type_is_integer(type))
        return NO_VALUE;
    Value vector = replace_inactive(call, argument(call, 0), constant_zero(reader->function, type));
    return make_first_set_lane(reader, call->plain.signature.result.type, vector, call->length);
}

/* The arguments are the vector if it is stored, the address or addresses, and any stride. */
static Value access_memory(const Predicated *call, Opcode opcode, bool has_stride)
{
    Reader *reader = call->reader;
    const Signature *signature = &call->plain.signature;
    bool stores = opcode == OP_MASKED_STORE;
    Type type = stores ? signature->parameters[0].type : signature->result.type;
    if (signature->count != 1U + stores + has_stride || !type_is_vector(type))
        return NO_VALUE;
    Value address = argument(call, stores);
    uint32_t align = signature->parameters[stores].align;
    uint32_t natural = type_align(reader->types, type_element(type));
    if (has_stride) {
        Type stride = call_argument_type(&call->plain, stores + 1U);
        if (!type_is_integer(stride))
            return NO_VALUE;
        Type wide = type_with_element(call->indices, TYPE_I64);
        Value step =
            make_splat(reader, wide, make_resize(reader, OP_SEXT, 64, argument(call, stores + 1U)));
        Value offsets =
            make_binary(reader, OP_MUL, 0, wide, step, make_progression(reader, wide, 0, 1));
        address = make_gep(reader, 0, TYPE_I8, address, &offsets, 1);
        align = min_u32(align, natural);
    }
    Value data = stores ? argument(call, 0) : constant_zero(reader->function, type);
    return make_masked_access(reader, opcode, align ? align : natural, address, active_lanes(call),
                              data);
}

/* Lane i is that lane of `vector` which lane i of `indices` names, or the last. */
static Value permute(const Predicated *call, Value vector, Value indices)
{
    Reader *reader = call->reader;
    uint32_t count = type_lanes(call->indices);
    indices = make_binary(reader, OP_UMIN, 0, call->indices, indices,
                          constant_bits(reader->function, call->indices, count - 1));
    Value *lanes = NEW_UNSET(reader->scratch, Value, count);
    EACH(lane, count)
        lanes[lane] = make_extract_element(reader, vector, pick_lane(reader, indices, lane));
    return make_whole(reader, reader_type(reader, vector), lanes, count);
}

static Value reverse(const Predicated *call)
{
    Reader *reader = call->reader;
    Value length = make_splat(reader, call->indices, call->length);
    Value indices = make_binary(reader, OP_SUB, 0, call->indices, length,
                                make_progression(reader, call->indices, 1, 1));
    return call->plain.signature.count == 1 ? permute(call, argument(call, 0), indices) : NO_VALUE;
}

/* Select and merge have a condition first, in place of the mask. */
Value make_predicated_intrinsic(Reader *reader, const Call *whole, Builtin builtin)
{
    uint32_t count = whole->signature.count;
    bool is_merge = builtin.kind == BUILTIN_MERGE;
    if (count < 3 || (is_merge && count != 4) || call_argument_type(whole, count - 1) != TYPE_I32)
        return NO_VALUE;
    Value mask = whole->arguments[is_merge ? 0 : count - 2];
    Type mask_type = reader_type(reader, mask);
    if (!type_is_vector(mask_type) || type_element(mask_type) != TYPE_I1)
        return NO_VALUE;
    Predicated call = {reader, *whole, mask, whole->arguments[count - 1],
                       type_with_element(mask_type, TYPE_I32)};
    call.plain.signature.count -= 2;
    switch (builtin.kind) {
    case BUILTIN_MERGE: return replace_inactive(&call, whole->arguments[1], whole->arguments[2]);
    case BUILTIN_REDUCE: return reduce(&call, builtin.opcode);
    case BUILTIN_FIRST_SET: return count_empty_lanes(&call);
    case BUILTIN_MASKED: return access_memory(&call, builtin.opcode, false);
    case BUILTIN_STRIDED: return access_memory(&call, builtin.opcode, true);
    case BUILTIN_REVERSE: return reverse(&call);
    default:
        if (opcode_is(builtin.opcode, DIVIDES))
            return divide(&call, builtin.opcode);
        return make_generic_intrinsic(reader, &call.plain, builtin);
    }
}
