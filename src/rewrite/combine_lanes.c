/* Combines the instructions that put vectors together and take them apart. */
#include "rewrite/combiner.h"

Value combine_extract_element(Combiner *combiner, const Instruction *extraction)
{
    Instruction shuffle = definition(combiner, extraction->a);
    uint64_t lane;
    if (shuffle.opcode != OP_SHUFFLE || !constant_read(combiner->body, extraction->b, &lane))
        return NO_VALUE;
    Value pick = constant_member(combiner->function, shuffle.c, (uint32_t)lane);
    if (!constant_read(combiner->body, pick, &lane))
        return constant_undef(combiner->function, extraction->type);
    uint32_t count = type_lanes(type_of(combiner->body, shuffle.a));
    Instruction direct = *extraction;
    direct.a = lane < count ? shuffle.a : shuffle.b;
    direct.b = number(combiner, TYPE_I32, (int64_t)(lane % count));
    return combine(combiner, direct);
}

/* The vector whose lanes a chain of insertions puts back, each in its own place; or NO_VALUE. */
static Value reassembled(const Combiner *combiner, const Instruction *insertion)
{
    const Body *body = combiner->body;
    Value whole = at(body, insertion->b)->a;
    for (uint32_t left = type_lanes(insertion->type); left-- > 0;
         insertion = at(body, insertion->a)) {
        uint64_t to, from;
        if (insertion->opcode != OP_INSERT_ELEMENT)
            return NO_VALUE;
        const Instruction *lane = at(body, insertion->b);
        if (lane->opcode != OP_EXTRACT_ELEMENT || lane->a != whole ||
            type_of(body, whole) != insertion->type || !constant_read(body, insertion->c, &to) ||
            !constant_read(body, lane->b, &from) || to != left || from != left)
            return NO_VALUE;
    }
    return whole;
}

Value combine_insert_element(Combiner *combiner, const Instruction *insertion)
{
    Value lanes[MOST_COMBINED_LANES];
    uint32_t count = type_lanes(insertion->type);
    uint64_t place;
    if (count > MOST_COMBINED_LANES || !constant_read(combiner->body, insertion->c, &place))
        return NO_VALUE;
    if (!is_a(combiner, insertion->b, OP_CONSTANT))
        return reassembled(combiner, insertion);
    EACH(lane, count) {
        lanes[lane] =
            lane == place ? insertion->b : constant_member(combiner->function, insertion->a, lane);
        if (!lanes[lane])
            return NO_VALUE;
    }
    return constant_composite(combiner->function, insertion->type, lanes, count);
}

Value combine_shuffle(Combiner *combiner, const Instruction *shuffle)
{
    Function *function = combiner->function;
    Value lanes[MOST_COMBINED_LANES];
    uint32_t count = type_lanes(shuffle->type);
    uint32_t sources = type_lanes(type_of(combiner->body, shuffle->a));
    if (count > MOST_COMBINED_LANES || !value_is_constant(shuffle->a & shuffle->b))
        return NO_VALUE;
    EACH(lane, count) {
        uint64_t pick;
        lanes[lane] =
            constant_read(combiner->body, constant_member(function, shuffle->c, lane), &pick)
                ? constant_member(function, pick < sources ? shuffle->a : shuffle->b,
                                  (uint32_t)(pick % sources))
                : constant_undef(function, type_element(shuffle->type));
        if (!lanes[lane])
            return NO_VALUE;
    }
    return constant_composite(function, shuffle->type, lanes, count);
}
