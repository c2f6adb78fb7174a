/* Scalarises masked loads and stores, gathers and scatters: a conditional access for each lane. */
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
