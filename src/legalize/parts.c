/* How values are held whose types have no register class; see legalizer.h. */
#include "legalize/legalizer.h"

/* Changing one part makes an OP_INSERT_VALUE, not a copy of them all. A longer chain of those is
 * turned into an OP_PARTS when a part is asked for. */
enum { LONGEST_CHAIN = 32 };

Type integer_of(Legalizer *pass, uint64_t bits)
{
    if (bits > LIMIT_INTEGER_BITS)
        FAIL(pass, "this needs an integer wider than the limit of %d bits", LIMIT_INTEGER_BITS);
    return type_integer((uint32_t)bits);
}

void find_promoted_types(Legalizer *pass)
{
    Type promoted = pass->target->widest_integer;
    for (uint32_t index = bit_length(type_bits(promoted) - 1) + 1; index-- > 0;) {
        if (is_legal(pass, type_integer(1U << index)))
            promoted = type_integer(1U << index);
        pass->promoted_types[index] = promoted;
    }
}

Type promoted_type(Legalizer *pass, uint32_t bits)
{
    uint32_t widest = type_bits(pass->target->widest_integer);
    return bits <= widest ? pass->promoted_types[bit_length(bits - 1)]
                          : integer_of(pass, align_up(bits, widest));
}

/* The lanes of the widest legal vector that fits in this one; 1 if none does. */
static uint32_t chunk_lanes(const Legalizer *pass, Type vector)
{
    const Target *target = pass->target;
    uint32_t lanes = 1;
    EACH(index, target->vector_count) {
        Type type = target->vectors[index];
        if (type_element(type) == type_element(vector) && type <= vector)
            lanes = max_u32(lanes, type_lanes(type));
    }
    return lanes;
}

OUT_OF_LINE static Split find_split(Legalizer *pass, Type type)
{
    if (type_is_vector(type)) {
        uint32_t lanes = chunk_lanes(pass, type);
        uint32_t chunks = type_lanes(type) / lanes;
        Type element = type_element(type);
        return (Split){lanes > 1 ? type_vector(element, lanes) : element, element, chunks,
                       chunks + type_lanes(type) % lanes};
    }
    Type part =
        type_is_float(type) ? type_integer(type_bits(type)) : promoted_type(pass, type_bits(type));
    uint32_t count = 1;
    if (part == type) {
        part = pass->target->widest_integer;
        count = type_bits(type) / type_bits(part);
    }
    return (Split){part, part, count, count};
}

Split split_of(Legalizer *pass, Type type)
{
    KnownSplit *known = &pass->splits[hash_to_range(type, KNOWN_SPLITS)];
    if (known->type != type)
        *known = (KnownSplit){type, find_split(pass, type)};
    return known->split;
}

uint32_t part_count(Legalizer *pass, Type type)
{
    if (type_is_aggregate(type))
        return (uint32_t)type_member_count(pass->types, type);
    return type_is_sized(type) ? split_of(pass, type).count : 0;
}

Type part_type(Legalizer *pass, Type type, uint32_t index)
{
    if (type_is_aggregate(type))
        return type_without_pointers(pass->types, type_member(pass->types, type, index));
    Split split = split_of(pass, type);
    return index < split.chunk_count ? split.chunk : split.rest;
}

static Value part_of_constant(Legalizer *pass, Value constant, uint32_t index)
{
    Function *function = pass->function;
    Instruction whole = *at(pass->body, constant);
    Type type = part_type(pass, whole.type, index);
    if (whole.opcode == OP_UNDEF || whole.opcode == OP_ZERO)
        return whole.opcode == OP_UNDEF ? constant_undef(function, type)
                                        : constant_zero(function, type);
    if (whole.opcode == OP_COMPOSITE) {
        Split split = split_of(pass, whole.type);
        uint32_t chunks_before = min_u32(index, split.chunk_count);
        const Value *lanes = operands_of(pass->body, &whole).items +
                             (chunks_before * type_lanes(split.chunk) + index - chunks_before);
        return type_is_vector(type) ? constant_composite(function, type, lanes, type_lanes(type))
                                    : lanes[0];
    }
    uint64_t words[LIMIT_INTEGER_BITS / 64];
    uint32_t count = (type_bits(type) + 63) / 64;
    EACH(word, count)
        words[word] = constant_word_at(pass->body, constant, index * type_bits(type) + word * 64);
    return constant_words(function, type, words, count);
}

Values parts_of(Legalizer *pass, Value value)
{
    const Body *body = pass->body;
    if (opcode_of(body, value) == OP_PARTS)
        return operands_of(body, at(body, value));
    uint32_t count = part_count(pass, type_here(pass, value));
    Value *parts = NEW(pass->scratch, Value, count);
    Value base = value;
    for (; opcode_of(body, base) == OP_INSERT_VALUE; base = at(body, base)->a)
        if (parts[at(body, base)->c] == NO_VALUE)
            parts[at(body, base)->c] = at(body, base)->b;
    EACH(index, count)
        if (parts[index] == NO_VALUE)
            parts[index] = part_at(pass, base, index);
    if (base != value) {
        Instruction *chain = at(body, value);
        *chain = (Instruction){
            .opcode = OP_PARTS, .type = chain->type, .b = count, .location = chain->location};
        chain->a = function_add_list(pass->function, parts, count);
    }
    return (Values){parts, count};
}

OUT_OF_LINE static Value find_part_in_chain(Legalizer *pass, Value value, uint32_t index)
{
    Value link = value;
    EACH(step, LONGEST_CHAIN) {
        const Instruction *whole = at(pass->body, link);
        if (value_is_constant(link))
            return part_of_constant(pass, link, index);
        if (whole->opcode == OP_PARTS)
            return operands_of(pass->body, whole).items[index];
        if (whole->c == index)
            return whole->b;
        link = whole->a;
    }
    return parts_of(pass, value).items[index];
}

Value part_at(Legalizer *pass, Value value, uint32_t index)
{
    const Instruction *whole = at(pass->body, value);
    return whole->opcode == OP_PARTS ? pass->body->lists.items[whole->a + index]
                                     : find_part_in_chain(pass, value, index);
}

Value from_parts(Legalizer *pass, Type type, const Value *parts, uint32_t count)
{
    uint32_t list = function_add_list(pass->function, parts, count);
    return build_exactly(pass->builder,
                         (Instruction){.opcode = OP_PARTS, .type = type, .a = list, .b = count});
}

Value with_part(Legalizer *pass, Value whole, uint32_t index, Value part)
{
    return build_exactly(pass->builder, (Instruction){.opcode = OP_INSERT_VALUE,
                                                      .type = type_here(pass, whole),
                                                      .a = whole,
                                                      .b = part,
                                                      .c = index});
}

Value lower_each_part(Legalizer *pass, Instruction instruction)
{
    uint32_t operands = OPCODE_INFO[instruction.opcode].operands;
    uint32_t count = part_count(pass, instruction.type);
    Value *parts = new_values(pass, count);
    EACH(index, count) {
        Instruction part = instruction;
        part.type = part_type(pass, instruction.type, index);
        if (!type_is_vector(instruction.type))
            part.flags &= FAST_MATH;
        EACH(operand, operands)
            if (type_here(pass, part.operands[operand]) == instruction.type)
                part.operands[operand] = part_at(pass, part.operands[operand], index);
        /* The depth of an aggregate is bounded by LIMIT_NESTING, so it does not count as a nested
         * expansion. */
        pass->depth--;
        parts[index] = lower(pass, part);
        pass->depth++;
    }
    return from_parts(pass, instruction.type, parts, count);
}

void add_registers(Legalizer *pass, Indices *registers, Value value)
{
    if (is_register(pass, value)) {
        PUSH(pass->scratch, *registers, value);
        return;
    }
    Values parts = parts_of(pass, value);
    EACH(index, parts.count)
        add_registers(pass, registers, parts.items[index]);
}

void add_register_types(Legalizer *pass, Indices *types, Type type)
{
    if (is_legal(pass, type)) {
        PUSH(pass->scratch, *types, type);
        return;
    }
    uint32_t count = part_count(pass, type);
    EACH(index, count)
        add_register_types(pass, types, part_type(pass, type, index));
}

Value take_registers(Legalizer *pass, Type type, const Indices *registers, uint32_t *taken)
{
    if (is_legal(pass, type))
        return registers->items[(*taken)++];
    uint32_t count = part_count(pass, type);
    Value *parts = new_values(pass, count);
    EACH(index, count)
        parts[index] = take_registers(pass, part_type(pass, type, index), registers, taken);
    return from_parts(pass, type, parts, count);
}

void build_with_results(Legalizer *pass, Instruction instruction, const Values *list,
                        Value *results, uint32_t count)
{
    Builder *builder = pass->builder;
    instruction.type = count == 1 ? results[0] : TYPE_VOID;
    Value first_new = pass->body->instructions.count;
    Value whole = list ? build_list(builder, instruction, list->items, list->count)
                       : build_folded(builder, instruction);
    if (count == 1) {
        results[0] = whole;
        return;
    }
    /* If the builder reused an earlier instruction, its OP_RESULTs exist already. */
    EACH(index, count)
        results[index] = whole < first_new
                             ? whole + 1 + index
                             : build_exactly(builder, (Instruction){.opcode = OP_RESULT,
                                                                    .type = results[index],
                                                                    .a = whole,
                                                                    .b = index});
}

Value pack_halves(Legalizer *pass, Value low, Value high)
{
    uint32_t bits = bits_here(pass, low);
    Type type = type_integer(bits * 2);
    const Instruction *first = at(pass->body, low);
    if (first->opcode == OP_RESULT && first->b == 0 && high == low + 1 &&
        opcode_of(pass->body, first->a) == OP_UNPACK &&
        type_here(pass, at(pass->body, first->a)->a) == type)
        return at(pass->body, first->a)->a;
    if (has_operation(pass, OP_PACK, type) && !(value_is_constant(low) && value_is_constant(high)))
        return build(pass->builder,
                     (Instruction){.opcode = OP_PACK, .type = type, .a = low, .b = high});
    Value above = binary_with(pass, OP_SHL, convert(pass, OP_ZEXT, type, high), bits);
    return binary(pass, OP_OR, above, convert(pass, OP_ZEXT, type, low));
}

static void build_unpack(Legalizer *pass, Value whole, Type half, Value halves[2])
{
    const Instruction *packed = at(pass->body, whole);
    halves[0] = packed->opcode == OP_PACK ? packed->a : half;
    halves[1] = packed->opcode == OP_PACK ? packed->b : half;
    if (packed->opcode != OP_PACK)
        build_with_results(pass, (Instruction){.opcode = OP_UNPACK, .a = whole}, NULL, halves, 2);
}

void unpack_halves(Legalizer *pass, Value whole, Value halves[2])
{
    Type type = type_here(pass, whole);
    Type half = type_is_vector(type) ? type_element(type) : type_integer(type_bits(type) / 2);
    if (type_is_vector(type) ||
        (has_operation(pass, OP_UNPACK, type) && !value_is_constant(whole))) {
        build_unpack(pass, whole, half, halves);
        return;
    }
    halves[0] = convert(pass, OP_TRUNC, half, whole);
    halves[1] = convert(pass, OP_TRUNC, half, binary_with(pass, OP_LSHR, whole, type_bits(half)));
}

Value to_whole_register(Legalizer *pass, Value value)
{
    Instruction pack = {.opcode = OP_PACK, .type = type_here(pass, value)};
    if (is_legal(pass, pack.type))
        return value;
    if (!find_action(pass, &pack, pack.type))
        refuse(pass, &pack);
    pack.a = part_at(pass, value, 0);
    pack.b = part_at(pass, value, 1);
    return build(pass->builder, pack);
}

Value from_whole_register(Legalizer *pass, Value whole)
{
    Instruction unpack = {.opcode = OP_UNPACK, .a = whole};
    Type type = type_here(pass, whole);
    if (is_legal(pass, type))
        return whole;
    if (!find_action(pass, &unpack, type))
        refuse(pass, &unpack);
    Value halves[2];
    build_unpack(pass, whole, pass->target->widest_integer, halves);
    return from_parts(pass, type, halves, 2);
}
