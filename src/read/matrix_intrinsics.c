/* LLVM's matrices, which are vectors that hold one column after another. */
#include "read/call.h"
#include "read/gep.h"
#include "read/lanes.h"

/* The call must have `count` arguments, of which the last `wanted` are the dimensions. */
static bool read_dimensions(const Reader *reader, const Call *call, uint32_t count,
                            uint32_t *dimensions, uint32_t wanted)
{
    if (call->signature.count != count)
        return false;
    EACH(index, wanted) {
        uint64_t size;
        if (!constant_read(reader->body, call->arguments[count - wanted + index], &size) ||
            size > LIMIT_LANES)
            return false;
        dimensions[index] = (uint32_t)size;
    }
    return true;
}

static bool is_matrix(Type type, uint32_t rows, uint32_t columns)
{
    return type_is_vector(type) && type_lanes(type) == rows * columns;
}

static Value transpose(Reader *reader, const Call *call)
{
    Type type = call_argument_type(call, 0);
    uint32_t size[2];
    if (!read_dimensions(reader, call, 3, size, 2) || !is_matrix(type, size[0], size[1]))
        return NO_VALUE;
    Value *lanes = NEW_UNSET(reader->scratch, Value, type_lanes(type));
    EACH(lane, type_lanes(type))
        lanes[lane] =
            pick_lane(reader, call->arguments[0], lane % size[1] * size[0] + lane / size[1]);
    return make_whole(reader, type, lanes, type_lanes(type));
}

static Value multiply(Reader *reader, const Call *call)
{
    Type type = call->signature.result.type;
    uint32_t size[3];
    if (!read_dimensions(reader, call, 5, size, 3))
        return NO_VALUE;
    uint32_t rows = size[0], inner = size[1], columns = size[2];
    if (!is_matrix(call_argument_type(call, 0), rows, inner) ||
        !is_matrix(call_argument_type(call, 1), inner, columns) || !is_matrix(type, rows, columns))
        return NO_VALUE;
    Type element = type_element(type);
    Opcode times = type_is_float(type) ? OP_FMUL : OP_MUL;
    Opcode plus = type_is_float(type) ? OP_FADD : OP_ADD;
    Value *sums = NEW_UNSET(reader->scratch, Value, type_lanes(type));
    EACH(lane, type_lanes(type))
        EACH(step, inner) {
            Value a = pick_lane(reader, call->arguments[0], step * rows + lane % rows);
            Value b = pick_lane(reader, call->arguments[1], lane / rows * inner + step);
            Value term = make_binary(reader, times, call->flags, element, a, b);
            sums[lane] =
                step ? make_binary(reader, plus, call->flags, element, sums[lane], term) : term;
        }
    return make_whole(reader, type, sums, type_lanes(type));
}

/* The arguments are the matrix if it is stored, the address, the elements from one column to the
 * next, whether it is volatile, and the dimensions. */
static Value access_columns(Reader *reader, const Call *call, bool stores)
{
    Type type = stores ? call_argument_type(call, 0) : call->signature.result.type;
    uint32_t size[2];
    uint64_t is_volatile;
    if (!read_dimensions(reader, call, 5U + stores, size, 2) ||
        !is_matrix(type, size[0], size[1]) ||
        !constant_read(reader->body, call->arguments[2 + stores], &is_volatile))
        return NO_VALUE;
    Type element = type_element(type);
    uint32_t rows = size[0], align = type_align(reader->types, element);
    if (call->signature.parameters[stores].align)
        align = min_u32(align, call->signature.parameters[stores].align);
    Instruction access = {.opcode = stores ? OP_STORE : OP_LOAD, .type = element};
    access.access.manner = is_volatile ? MANNER_VOLATILE : MANNER_PLAIN;

    Value column = call->arguments[stores];
    Value *lanes = NEW_UNSET(reader->scratch, Value, type_lanes(type));
    EACH(lane, type_lanes(type)) {
        if (lane > 0 && lane % rows == 0)
            column = make_gep(reader, 0, element, column, &call->arguments[1 + stores], 1);
        Value row = constant_bits(reader->function, TYPE_I32, lane % rows);
        access.a = make_gep(reader, 0, element, column, &row, 1);
        access.b = stores ? pick_lane(reader, call->arguments[0], lane) : NO_VALUE;
        lanes[lane] = make_access(reader, access, align);
    }
    return stores ? lanes[0] : make_whole(reader, type, lanes, type_lanes(type));
}

Value make_matrix_intrinsic(Reader *reader, const Call *call, Opcode opcode)
{
    if (opcode == OP_SHUFFLE)
        return transpose(reader, call);
    return opcode == OP_MUL ? multiply(reader, call)
                            : access_columns(reader, call, opcode == OP_STORE);
}
