/* Takes vectors apart and puts them together, for the expansions of intrinsics. */
#ifndef PTXC_READ_LANES_H
#define PTXC_READ_LANES_H

#include "read/operations.h"

/* The constant whose lanes count from `start` by `step`. */
static inline Value make_progression(Reader *reader, Type type, int64_t start, int64_t step)
{
    Value *lanes = NEW_UNSET(reader->scratch, Value, type_lanes(type));
    EACH(lane, type_lanes(type))
        lanes[lane] = constant_signed(reader->function, type_element(type), start + step * lane);
    return constant_composite(reader->function, type, lanes, type_lanes(type));
}

static inline Value pick_lanes(Reader *reader, Value first, Value second, uint32_t count,
                               int64_t start, int64_t step)
{
    return make_shuffle(reader, first, second,
                        make_progression(reader, type_vector(TYPE_I32, count), start, step));
}

static inline Value pick_lane(Reader *reader, Value vector, uint32_t lane)
{
    return make_extract_element(reader, vector, constant_bits(reader->function, TYPE_I32, lane));
}

static inline Value make_whole(Reader *reader, Type type, const Value *members, uint32_t count)
{
    return reader_make_list(reader, (Instruction){.opcode = OP_BUILD, .type = type}, members,
                            count);
}

/* `start` is optional. */
static inline Value make_reduction(Reader *reader, Opcode join, uint16_t flags, Type type,
                                   Value vector, Value start)
{
    return reader_make(reader, (Instruction){.opcode = OP_REDUCE,
                                             .detail = (uint8_t)join,
                                             .flags = flags,
                                             .type = type,
                                             .a = vector,
                                             .b = start});
}

/* `data` is what is stored, or what a load gives in the lanes that are masked off. */
static inline Value make_masked_access(Reader *reader, Opcode opcode, uint64_t align, Value address,
                                       Value mask, Value data)
{
    Type type = opcode_is(opcode, WRITES) ? TYPE_VOID : reader_type(reader, data);
    return reader_make(reader, (Instruction){.opcode = (uint8_t)opcode,
                                             .detail = align_detail(align),
                                             .type = type,
                                             .operands = {address, mask, data}});
}

#endif
