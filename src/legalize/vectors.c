/* Illegal vector operations, which are split into legal parts or scalarised. */
#include "ir/fold.h"
#include "legalize/legalizer.h"

static const LegalityRow *vector_action(Legalizer *pass, Opcode opcode, Type type)
{
    return is_legal(pass, type) ? find_action(pass, &(Instruction){.opcode = (uint8_t)opcode}, type)
                                : NULL;
}

static bool is_by_bytes(const LegalityRow *row)
{
    return row && row->action == ACTION_CUSTOM && row->lowering == LOWERING_BYTES;
}

/* Which part of a split vector holds the lane; leaves the lane's index within that part. */
static uint32_t find_part(Split split, uint32_t *lane)
{
    uint32_t lanes = type_lanes(split.chunk);
    if (*lane >= split.chunk_count * lanes) {
        uint32_t part = *lane - split.chunk_count * (lanes - 1);
        *lane = 0;
        return part;
    }
    uint32_t part = *lane / lanes;
    *lane %= lanes;
    return part;
}

Value lane_of(Legalizer *pass, Value vector, uint32_t lane)
{
    Type type = type_here(pass, vector);
    if (!type_is_vector(type))
        return vector;
    if (value_is_constant(vector))
        return constant_member(pass->function, vector, lane);
    const Instruction *whole = at(pass->body, vector);
    if (whole->opcode == OP_BUILD || (whole->opcode == OP_PARTS && whole->b == type_lanes(type)))
        return pass->body->lists.items[whole->a + lane];
    if (!is_legal(pass, type)) {
        uint32_t part = find_part(split_of(pass, type), &lane);
        return lane_of(pass, part_at(pass, vector, part), lane);
    }
    Instruction extract = {.opcode = OP_EXTRACT_ELEMENT, .type = type_element(type), .a = vector};
    const LegalityRow *row = find_action(pass, &extract, type);
    if (!row)
        refuse(pass, &extract);
    if (row->action == ACTION_LEGAL || is_by_bytes(row)) {
        extract.b = number(pass, TYPE_I32, lane);
        return is_by_bytes(row) ? bytes_extract(pass, vector, extract.b)
                                : build_folded(pass->builder, extract);
    }
    Value halves[2];
    unpack_halves(pass, vector, halves);
    return halves[lane];
}

/* The vector whose own lanes these are, in order; or NO_VALUE. */
static Value vector_behind(Legalizer *pass, Type type, const Value *lanes)
{
    const Instruction *first = at(pass->body, lanes[0]);
    if (first->opcode != OP_RESULT || opcode_of(pass->body, first->a) != OP_UNPACK)
        return NO_VALUE;
    Value whole = at(pass->body, first->a)->a;
    return type_here(pass, whole) == type && first->b == 0 && lanes[1] == lanes[0] + 1 ? whole
                                                                                       : NO_VALUE;
}

static Value build_legal_vector(Legalizer *pass, Type type, const Value *lanes)
{
    Instruction instruction = {.opcode = OP_BUILD, .type = type};
    Value known = vector_behind(pass, type, lanes);
    if (known != NO_VALUE)
        return known;
    const LegalityRow *row = vector_action(pass, OP_BUILD, type);
    if (!row)
        refuse(pass, &instruction);
    if (is_by_bytes(row))
        return bytes_build(pass, type, lanes);
    return build_list(pass->builder, instruction, lanes, type_lanes(type));
}

Value from_lanes(Legalizer *pass, Type type, const Value *lanes)
{
    if (!type_is_vector(type))
        return lanes[0];
    Value constant = fold_build(pass->function, type, lanes, type_lanes(type));
    if (constant != NO_VALUE)
        return constant;
    if (is_legal(pass, type))
        return build_legal_vector(pass, type, lanes);
    Split split = split_of(pass, type);
    if (split.count == type_lanes(type))
        return from_parts(pass, type, lanes, split.count);
    Value *parts = new_values(pass, split.count);
    EACH(index, split.count) {
        Type part = index < split.chunk_count ? split.chunk : split.rest;
        parts[index] = from_lanes(pass, part, lanes);
        lanes += type_lanes(part);
    }
    return from_parts(pass, type, parts, split.count);
}

static Value *lanes_of(Legalizer *pass, Value vector)
{
    uint32_t count = type_lanes(type_here(pass, vector));
    Value *lanes = new_values(pass, count);
    EACH(lane, count)
        lanes[lane] = lane_of(pass, vector, lane);
    return lanes;
}

/* For a variable index: a tree of selects, with a level for each bit of the index. */
static Value extract_anywhere(Legalizer *pass, Value vector, Value index)
{
    Type type = type_here(pass, vector);
    index = resize(pass, OP_ZEXT, TYPE_I32, index);
    if (is_by_bytes(vector_action(pass, OP_EXTRACT_ELEMENT, type)))
        return bytes_extract(pass, vector, index);
    Value *lanes = lanes_of(pass, vector);
    for (uint32_t step = 1; step < type_lanes(type); step *= 2) {
        Value is_upper =
            compare_with(pass, PREDICATE_NE, binary_with(pass, OP_AND, index, step), 0);
        for (uint32_t lane = 0; lane + step < type_lanes(type); lane += step * 2)
            lanes[lane] = choose(pass, is_upper, lanes[lane + step], lanes[lane]);
    }
    return lanes[0];
}

static Value insert_anywhere(Legalizer *pass, Value vector, Value element, Value index)
{
    Type type = type_here(pass, vector);
    index = resize(pass, OP_ZEXT, TYPE_I32, index);
    if (is_by_bytes(vector_action(pass, OP_INSERT_ELEMENT, type)))
        return bytes_insert(pass, vector, element, index);
    Value *lanes = lanes_of(pass, vector);
    EACH(lane, type_lanes(type))
        lanes[lane] =
            choose(pass, compare_with(pass, PREDICATE_EQ, index, lane), element, lanes[lane]);
    return from_lanes(pass, type, lanes);
}

static Value with_lane(Legalizer *pass, Value vector, uint32_t lane, Value element)
{
    Type type = type_here(pass, vector);
    if (!type_is_vector(type))
        return element;
    if (is_legal(pass, type)) {
        Value *lanes = lanes_of(pass, vector);
        lanes[lane] = element;
        return from_lanes(pass, type, lanes);
    }
    Split split = split_of(pass, type);
    uint32_t part = find_part(split, &lane);
    if (part < split.chunk_count && type_is_vector(split.chunk))
        element = with_lane(pass, part_at(pass, vector, part), lane, element);
    return with_part(pass, vector, part, element);
}

Value lower_extraction(Legalizer *pass, Value vector, Value index)
{
    Type type = type_here(pass, vector);
    uint64_t lane = 0;
    if (!constant_read_small(pass->body, index, &lane))
        return extract_anywhere(pass, vector, index);
    return lane < type_lanes(type) ? lane_of(pass, vector, (uint32_t)lane)
                                   : constant_undef(pass->function, type_element(type));
}

Value lower_insertion(Legalizer *pass, Value vector, Value element, Value index)
{
    uint64_t lane = 0;
    if (!constant_read_small(pass->body, index, &lane))
        return insert_anywhere(pass, vector, element, index);
    return lane < type_lanes(type_here(pass, vector))
               ? with_lane(pass, vector, (uint32_t)lane, element)
               : vector;
}

Value lower_shuffle(Legalizer *pass, Instruction instruction)
{
    uint32_t given = type_lanes(type_here(pass, instruction.a));
    Value *lanes = new_values(pass, type_lanes(instruction.type));
    EACH(lane, type_lanes(instruction.type)) {
        uint64_t pick = 0;
        if (constant_read(pass->body, lane_of(pass, instruction.c, lane), &pick) &&
            pick / 2 < given)
            lanes[lane] =
                lane_of(pass, pick < given ? instruction.a : instruction.b, (uint32_t)pick % given);
        else
            lanes[lane] = constant_undef(pass->function, type_element(instruction.type));
    }
    return from_lanes(pass, instruction.type, lanes);
}

/* A shorter vector with the same reduction, if whole registers of lanes can be joined. */
static Value join_parts(Legalizer *pass, Instruction join, Value vector)
{
    if (is_legal(pass, type_here(pass, vector)))
        return vector;
    Split split = split_of(pass, type_here(pass, vector));
    if (split.count != split.chunk_count || !type_is_vector(split.chunk) ||
        !has_operation(pass, join.opcode, split.chunk))
        return vector;
    join.type = split.chunk;
    join.a = part_at(pass, vector, 0);
    for (uint32_t index = 1; index < split.count; index++) {
        join.b = part_at(pass, vector, index);
        join.a = lower(pass, join);
    }
    return join.a;
}

Value lower_reduction(Legalizer *pass, Instruction instruction)
{
    Instruction join = {
        .opcode = instruction.detail, .flags = instruction.flags, .type = instruction.type};
    bool is_in_order =
        (join.opcode == OP_FADD || join.opcode == OP_FMUL) && !(join.flags & ALLOW_REASSOCIATE);
    Value vector = is_in_order ? instruction.a : join_parts(pass, join, instruction.a);
    uint32_t count = type_lanes(type_here(pass, vector));
    Value *lanes = lanes_of(pass, vector);
    for (; !is_in_order && count > 1; count = (count + 1) / 2) {
        EACH(lane, count / 2) {
            join.a = lanes[lane];
            join.b = lanes[lane + (count + 1) / 2];
            lanes[lane] = lower(pass, join);
        }
    }
    Value total = instruction.b;
    EACH(lane, count) {
        join.a = total;
        join.b = lanes[lane];
        total = total == NO_VALUE ? join.b : lower(pass, join);
    }
    return total;
}

Instruction in_lane(Legalizer *pass, Instruction instruction, uint32_t lane)
{
    instruction.type = type_element(instruction.type);
    EACH(index, OPCODE_INFO[instruction.opcode].operands)
        instruction.operands[index] = lane_of(pass, instruction.operands[index], lane);
    return instruction;
}

static Value lane_by_lane(Legalizer *pass, Instruction instruction)
{
    Value *lanes = new_values(pass, type_lanes(instruction.type));
    EACH(lane, type_lanes(instruction.type))
        lanes[lane] = lower(pass, in_lane(pass, instruction, lane));
    return from_lanes(pass, instruction.type, lanes);
}

/* Two lanes in one register of a restricted class. */
static Value pair_at(Legalizer *pass, Type pair, Value vector, uint32_t lane)
{
    Value lanes[2];
    EACH(index, 2)
        lanes[index] = lane_of(pass, vector, lane + index);
    Value known = vector_behind(pass, pair, lanes);
    if (known != NO_VALUE)
        return known;
    Value list = function_add_list(pass->function, lanes, 2);
    return build_exactly(pass->builder,
                         (Instruction){.opcode = OP_BUILD, .type = pair, .a = list, .b = 2});
}

/* Arithmetic that the target has for pairs which are otherwise kept apart; else NO_VALUE. */
static Value pair_by_pair(Legalizer *pass, Instruction instruction)
{
    uint32_t count = type_lanes(instruction.type);
    Instruction paired = instruction;
    paired.type = type_vector(type_element(instruction.type), 2);
    if (paired.opcode == OP_FMULADD && pass->target->contraction != CONTRACT_NEVER)
        paired.opcode = OP_FMA;
    if (!target_type_is_restricted(pass->target, paired.type) || pass->options.keeps_interfaces)
        return NO_VALUE;
    const LegalityRow *row = find_action(pass, &paired, paired.type);
    if (!row || row->action != ACTION_LEGAL)
        return NO_VALUE;
    Value *lanes = new_values(pass, count);
    for (uint32_t lane = 0; lane + 1 < count; lane += 2) {
        EACH(index, OPCODE_INFO[paired.opcode].operands)
            paired.operands[index] = pair_at(pass, paired.type, instruction.operands[index], lane);
        unpack_halves(pass, build_exactly(pass->builder, paired), &lanes[lane]);
    }
    if (count % 2)
        lanes[count - 1] = lower(pass, in_lane(pass, instruction, count - 1));
    return from_lanes(pass, instruction.type, lanes);
}

/* The result is split differently from the operands, so it is put together from lanes. */
static Value compare_by_parts(Legalizer *pass, Instruction instruction)
{
    Value *lanes = new_values(pass, type_lanes(instruction.type));
    Values left = parts_of(pass, instruction.a);
    uint32_t done = 0;
    EACH(index, left.count) {
        Instruction part = instruction;
        part.a = left.items[index];
        part.b = part_at(pass, instruction.b, index);
        part.type = type_with_element(type_here(pass, part.a), TYPE_I1);
        Value result = lower(pass, part);
        EACH(lane, type_lanes(part.type))
            lanes[done++] = lane_of(pass, result, lane);
    }
    return from_lanes(pass, instruction.type, lanes);
}

Value lower_lanewise(Legalizer *pass, Instruction instruction)
{
    if (instruction.opcode == OP_FCMP && !is_legal(pass, type_here(pass, instruction.a)))
        return compare_by_parts(pass, instruction);
    /* These expansions work on a packed pair as they do on a scalar. */
    bool changes_signs = instruction.opcode == OP_FNEG || instruction.opcode == OP_FABS ||
                         instruction.opcode == OP_COPYSIGN;
    if ((changes_signs && is_legal(pass, instruction.type)) ||
        (instruction.opcode == OP_FMULADD && has_operation(pass, OP_FMA, instruction.type)))
        return expand_float(pass, instruction);
    Value paired =
        opcode_is(instruction.opcode, ON_FLOATS) ? pair_by_pair(pass, instruction) : NO_VALUE;
    if (paired != NO_VALUE)
        return paired;
    bool splits_alike = !is_legal(pass, instruction.type);
    EACH(index, OPCODE_INFO[instruction.opcode].operands)
        splits_alike &= type_here(pass, instruction.operands[index]) == instruction.type;
    return splits_alike ? lower_each_part(pass, instruction) : lane_by_lane(pass, instruction);
}
