/* Atomic accesses that are atomic only in each lane of a vector, as one access for each lane. */
#include "read/gep.h"
#include "read/lanes.h"

/* Targets update a pair of 16-bit floats as one word, for the cost of a single lane. */
static Type piece_type(Opcode opcode, Type type, uint64_t align)
{
    bool pairs = opcode_is(opcode, ON_FLOATS) && type_element_bits(type) == 16 &&
                 type_lanes(type) % 2 == 0 && align >= sizeof(uint32_t);
    return pairs ? type_vector(type_element(type), 2) : type_element(type);
}

Value make_elementwise_access(Reader *reader, Instruction access, uint64_t align)
{
    Type type = access.opcode == OP_LOAD ? access.type : reader_type(reader, access.b);
    if (!type_is_vector(type))
        READER_FAIL(reader, "an elementwise access needs a vector, not %s",
                    reader_type_name(reader, type));
    if (align == 0)
        align = ceil_power_of_two(type_store_size(reader->types, type));
    Instruction piece = access;
    piece.type = piece_type(access.opcode, type, align);
    uint32_t count = type_lanes(type), step = type_lanes(piece.type);
    uint64_t lane_size = type_store_size(reader->types, type_element(type));
    Value *lanes = NEW_UNSET(reader->scratch, Value, count), result = NO_VALUE;
    for (uint32_t lane = 0; lane < count; lane += step) {
        Value offset = constant_bits(reader->function, TYPE_I64, lane * lane_size);
        piece.a = make_gep(reader, 0, TYPE_I8, access.a, &offset, 1);
        if (access.opcode != OP_LOAD)
            piece.b = step == 1 ? pick_lane(reader, access.b, lane)
                                : pick_lanes(reader, access.b, access.b, step, lane, 1);
        result = make_access(reader, piece, alignment_at(align, lane * lane_size));
        EACH(part, step)
            lanes[lane + part] = step == 1 ? result : pick_lane(reader, result, part);
    }
    return access.opcode == OP_STORE ? result : make_whole(reader, type, lanes, count);
}
