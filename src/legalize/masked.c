/* Scalarises masked loads and stores, gathers and scatters: a conditional access for each lane. An
 * aligned load with a constant mask stays whole. */
#include "legalize/legalizer.h"

/* Loads in place of the value, or stores it. */
static Value access_lane(Legalizer *pass, bool is_load, Memory memory, Value is_active, Value value)
{
    if (constant_is_zero(pass->body, is_active))
        return value;
    bool is_certain = opcode_of(pass->body, is_active) == OP_CONSTANT;
    ControlRegion branch =
        is_certain ? (ControlRegion){0} : start_if(pass, is_active, &value, is_load);
    if (is_load)
        value = load(pass, memory, type_here(pass, value));
    else
        store(pass, memory, value);
    if (!is_certain)
        end_if(pass, branch, &value);
    return value;
}

/* A bit for each byte of the active lanes; 0 unless they are all known, and lie in 32 bytes. */
static uint64_t active_bytes(Legalizer *pass, Value active, Type type)
{
    uint32_t stride = type_element_bits(type) / 8;
    uint64_t bytes = 0, is_active = 0;
    EACH(lane, type_bits(type) <= 8 * 32 ? type_lanes(type) : 0) {
        if (!constant_read(pass->body, lane_of(pass, active, lane), &is_active))
            return 0;
        bytes |= is_active ? low_mask(stride) << lane * stride : 0;
    }
    return bytes;
}

/* An aligned access lies within one page, so its inactive lanes cannot fault. NO_VALUE if that is
 * not one instruction. */
static Value load_whole(Legalizer *pass, Memory memory, Value active, Value vector)
{
    Type type = type_here(pass, vector);
    uint32_t size = type_bits(type) / 8;
    if (!target_has_feature(pass->target, FEATURE_PARTIAL_LOADS) ||
        pass->options.keeps_interfaces || !is_power_of_two(size) || size > memory.align ||
        size > target_widest_access(pass->target, memory.access.space) ||
        !spec_space(pass->target->spec, memory.access.space)->is_ordered)
        return NO_VALUE;
    uint64_t bytes = active_bytes(pass, active, type);
    if (bytes == 0)
        return NO_VALUE;
    build_exactly(pass->builder, (Instruction){.opcode = OP_USED_BYTES,
                                               .a = number(pass, TYPE_I64, (int64_t)bytes)});
    Value loaded = load(pass, memory, type);
    if (opcode_of(pass->body, vector) == OP_UNDEF)
        return loaded;
    Value *lanes = new_values(pass, type_lanes(type));
    EACH(lane, type_lanes(type))
        lanes[lane] =
            lane_of(pass, bytes >> lane * (size / type_lanes(type)) & 1 ? loaded : vector, lane);
    return from_lanes(pass, type, lanes);
}

Value translate_masked(Legalizer *pass, const Instruction *source)
{
    bool is_load = source->opcode == OP_MASKED_LOAD || source->opcode == OP_EXPAND_LOAD;
    bool is_dense = source->opcode == OP_EXPAND_LOAD || source->opcode == OP_COMPRESS_STORE;
    Memory memory = source_memory(pass, source->a, instruction_align(source), source->access);
    Value active = source_value(pass, source->b);
    Value vector = source_value(pass, source->c);
    Type type = type_here(pass, vector);
    Type address = type_here(pass, memory.address);
    uint32_t stride = type_element_bits(type) / 8;
    if (type_element_bits(type) % 8 != 0 && !type_is_vector(address))
        FAIL(pass, "a masked access needs lanes that are a whole number of bytes");
    Value whole = source->opcode == OP_MASKED_LOAD && !type_is_vector(address)
                      ? load_whole(pass, memory, active, vector)
                      : NO_VALUE;
    if (whole != NO_VALUE)
        return whole;

    Value *lanes = new_values(pass, type_lanes(type));
    EACH(lane, type_lanes(type)) {
        Value is_active = lane_of(pass, active, lane);
        Memory own = memory;
        if (type_is_vector(address)) {
            own.address = lane_of(pass, memory.address, lane);
        } else if (is_dense) {
            Value step =
                choose(pass, is_active, number(pass, address, stride), number(pass, address, 0));
            memory.address = binary(pass, OP_ADD, memory.address, step);
            memory.align = (uint32_t)alignment_at(memory.align, stride);
        } else {
            own = memory_at(pass, memory, (uint64_t)lane * stride);
        }
        lanes[lane] = access_lane(pass, is_load, own, is_active, lane_of(pass, vector, lane));
    }
    return is_load ? from_lanes(pass, type, lanes) : NO_VALUE;
}
