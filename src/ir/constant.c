#include "ir/constant.h"

#include <math.h>

enum { FIRST_TABLE_SIZE = 128, NEIGHBOURS = 16, MOST_WORDS = LIMIT_INTEGER_BITS / 64 };

static const uint32_t *list_of(const Constants *constants, const Instruction *constant)
{
    bool has_list = constant->opcode == OP_COMPOSITE ||
                    (constant->opcode == OP_CONSTANT && constant->detail == WIDE_CONSTANT);
    return has_list ? constants->lists.items + constant->a : NULL;
}

/* Nearby numbers and symbols hash to adjacent slots, and probing keeps them together, so that in a
 * large table many share one cache miss. */
static inline uint32_t payload_slot(InstructionHead head, uint64_t bits, uint32_t c)
{
    uint64_t sum =
        (uint32_t)bits / NEIGHBOURS * UINT64_C(0x9E3779B97F4A7C15) +
        (bits >> 32) * UINT64_C(0xC2B2AE3D27D4EB4F) +
        c / NEIGHBOURS * UINT64_C(0xD6E8FEB86659FD93) +
        (head_type(head) + ((uint32_t)head_opcode(head) << 24)) * UINT64_C(0xA0761D6478BD642F);
    return (uint32_t)(sum >> 32) + ((uint32_t)bits ^ c) % NEIGHBOURS;
}

/* For a constant with a list, `a` is only an offset, so the list's contents are hashed and
 * compared. */
static inline Value *find_slot(const Constants *constants, const Instruction *wanted,
                               const uint32_t *list)
{
    InstructionHead head = head_of(wanted);
    uint64_t bits = list ? values_digest(list, wanted->b) : constant_payload(wanted);
    for (uint32_t index = payload_slot(head, bits, wanted->c);; index += NEIGHBOURS + 1) {
        Value *slot = &constants->table[index & (constants->table_size - 1)];
        if (*slot == NO_VALUE)
            return slot;
        const Instruction *kept = &constants->values.items[*slot & ~CONSTANT_BIT];
        if (head_of(kept) == head && kept->b == wanted->b && kept->c == wanted->c &&
            (list ? values_equal(list, constants->lists.items + kept->a, kept->b)
                  : kept->a == wanted->a))
            return slot;
    }
}

OUT_OF_LINE static void grow_table(Arena *arena, Constants *constants)
{
    constants->table_size =
        (uint32_t)floor_power_of_two(max_u32(constants->values.count * 8, FIRST_TABLE_SIZE));
    constants->table = NEW(arena, Value, constants->table_size);
    RESERVE(arena, constants->values, FIRST_TABLE_SIZE / 4U);
    RESERVE(arena, constants->lists, 1U);
    EACH(index, constants->values.count) {
        const Instruction *constant = &constants->values.items[index];
        *find_slot(constants, constant, list_of(constants, constant)) = index | CONSTANT_BIT;
    }
}

/* Gives the newest of the values its slot. */
static inline Value fill_slot(Function *function, Value *slot)
{
    Constants *constants = function->body.constants;
    Value value = *slot = (constants->values.count - 1) | CONSTANT_BIT;
    if (constants->values.count * 2 >= constants->table_size)
        grow_table(function->arena, constants);
    return value;
}

OUT_OF_LINE static Value intern(Function *function, const Instruction *constant,
                                const uint32_t *list)
{
    Constants *constants = function->body.constants;
    if (constants->table_size == 0)
        grow_table(function->arena, constants);
    Value *slot = find_slot(constants, constant, list);
    if (*slot != NO_VALUE)
        return *slot;
    PUSH(function->arena, constants->values, *constant);
    if (list) {
        LAST(constants->values).a = constants->lists.count;
        RESERVE(function->arena, constants->lists, constant->b);
        EACH(index, constant->b)
            constants->lists.items[constants->lists.count++] = list[index];
    }
    return fill_slot(function, slot);
}

Value constant_intern(Function *function, Instruction constant)
{
    return intern(function, &constant, NULL);
}

/* Most constants have no list, detail or flags. Their search stays in registers. */

OUT_OF_LINE static Value add_payload(Function *function, InstructionHead head, uint64_t bits,
                                     uint32_t c, Value *slot)
{
    Constants *constants = function->body.constants;
    RESERVE(function->arena, constants->values, 1U);
    constants->values.items[constants->values.count++] =
        (Instruction){.opcode = (uint8_t)head_opcode(head),
                      .type = head_type(head),
                      .operands = {(uint32_t)bits, (uint32_t)(bits >> 32), c}};
    return fill_slot(function, slot);
}

OUT_OF_LINE static Value add_first_payload(Function *function, Opcode opcode, Type type,
                                           uint64_t bits, uint32_t c)
{
    return constant_intern(function,
                           (Instruction){.opcode = (uint8_t)opcode,
                                         .type = type,
                                         .operands = {(uint32_t)bits, (uint32_t)(bits >> 32), c}});
}

static ALWAYS_INLINE Value find_payload(Function *function, Opcode opcode, Type type, uint64_t bits,
                                        uint32_t c)
{
    const Constants *constants = function->body.constants;
    if (constants->table_size == 0)
        return add_first_payload(function, opcode, type, bits, c);
    InstructionHead head = plain_head(opcode, type);
    for (uint32_t index = payload_slot(head, bits, c);; index += NEIGHBOURS + 1) {
        Value *slot = &constants->table[index & (constants->table_size - 1)];
        if (*slot == NO_VALUE)
            return add_payload(function, head, bits, c, slot);
        const Instruction *kept = &constants->values.items[*slot & ~CONSTANT_BIT];
        if (constant_payload(kept) == bits && head_of(kept) == head && kept->c == c)
            return *slot;
    }
}

OUT_OF_LINE static Value with_payload(Function *function, Opcode opcode, Type type, uint64_t bits,
                                      uint32_t c)
{
    return find_payload(function, opcode, type, bits, c);
}

static uint32_t width_of(const Function *function, Type type)
{
    return type_element_bits(type_without_pointers(function->types, type));
}

Value constant_words(Function *function, Type type, const uint64_t *words, uint32_t count)
{
    uint32_t width = width_of(function, type);
    if (width <= 64)
        return with_payload(function, OP_CONSTANT, type, count ? words[0] & low_mask(width) : 0, 0);
    uint32_t list[MOST_WORDS * 2];
    uint32_t length = (width + 31) / 32;
    EACH(index, length) {
        uint64_t word = index / 2 < count ? words[index / 2] : 0;
        list[index] = (uint32_t)(word >> index % 2 * 32 & low_mask(width - index * 32));
    }
    Instruction wide = {.opcode = OP_CONSTANT, .detail = WIDE_CONSTANT, .type = type, .b = length};
    return intern(function, &wide, list);
}

OUT_OF_LINE static Value with_other_bits(Function *function, Type type, uint64_t bits)
{
    return constant_splat(function, type, constant_words(function, type_element(type), &bits, 1));
}

Value constant_bits(Function *function, Type type, uint64_t bits)
{
    uint32_t width = type >> TYPE_KIND_BITS; /* if it is a scalar integer */
    if (!type_is_integer(type))
        width = type_is_vector(type) ? 0 : width_of(function, type);
    if (width - 1 >= 64)
        return with_other_bits(function, type, bits);
    return find_payload(function, OP_CONSTANT, type, bits & UINT64_MAX >> (64 - width), 0);
}

Value constant_signed(Function *function, Type type, int64_t number)
{
    if (number >= 0 || !constant_is_wide(type))
        return constant_bits(function, type, (uint64_t)number);
    uint64_t words[MOST_WORDS];
    memset(words, 0xFF, sizeof words);
    words[0] = (uint64_t)number;
    return constant_splat(function, type,
                          constant_words(function, type_element(type), words, MOST_WORDS));
}

Value constant_mask(Function *function, Type type, uint32_t start, uint32_t end)
{
    uint64_t words[MOST_WORDS];
    uint32_t count = (end + 63) / 64;
    EACH(index, count)
        words[index] = low_mask(end - index * 64) & ~low_mask(start - min_u32(start, index * 64));
    return constant_splat(function, type,
                          constant_words(function, type_element(type), words, count));
}

Value constant_real(Function *function, Type type, double number)
{
    uint32_t fraction_bits = type_fraction_bits(type);
    uint32_t exponent_bits = type_element_bits(type) - 1 - fraction_bits;
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    /* The sign, exponent and fraction, from the top bit down. */
    uint64_t exponent = (bits >> 52 & 0x7FF) + low_mask(exponent_bits - 1) - 1023;
    if (number == 0 || !isfinite(number))
        exponent = number == 0 ? 0 : low_mask(exponent_bits);
    uint64_t fraction = bits << 12;
    uint64_t high =
        (bits & ~low_mask(63)) | exponent << (63 - exponent_bits) | fraction >> (1 + exponent_bits);
    if (!constant_is_wide(type))
        return constant_bits(function, type, high >> (64 - type_element_bits(type)));
    uint64_t words[] = {fraction << (63 - exponent_bits), high};
    return constant_splat(function, type, constant_words(function, type_element(type), words, 2));
}

static int exponent_bias(Type type)
{
    return (int)low_mask(type_element_bits(type) - 2 - type_fraction_bits(type));
}

Value constant_rounded(Function *function, Type type, double number)
{
    if (isnan(number) || constant_is_wide(type))
        return NO_VALUE;
    if (number == 0 || isinf(number))
        return constant_real(function, type, number);
    int exponent, precision = (int)type_fraction_bits(type) + 1;
    double significand = nearbyint(ldexp(frexp(number, &exponent), precision));
    if (exponent - 1 <= -exponent_bias(type))
        return NO_VALUE;
    number = ldexp(significand, exponent - precision);
    bool overflows = fabs(number) / 2 >= ldexp(1, exponent_bias(type));
    return constant_real(function, type, overflows ? copysign(INFINITY, number) : number);
}

Value constant_zero(Function *function, Type type)
{
    if (type_is_vector(type) || type_is_aggregate(type) || !type_is_sized(type))
        return with_payload(function, OP_ZERO, type, 0, 0);
    return constant_bits(function, type, 0);
}

Value constant_undef(Function *function, Type type)
{
    return with_payload(function, OP_UNDEF, type, 0, 0);
}

Value constant_composite(Function *function, Type type, const Value *members, uint32_t count)
{
    bool is_zero = true;
    bool is_undefined = true;
    for (uint32_t index = 0; index < count && (is_zero || is_undefined); index++) {
        is_zero &= constant_is_zero(&function->body, members[index]);
        is_undefined &= opcode_of(&function->body, members[index]) == OP_UNDEF;
    }
    if (is_zero || is_undefined)
        return is_zero ? constant_zero(function, type) : constant_undef(function, type);
    return intern(function, &(Instruction){.opcode = OP_COMPOSITE, .type = type, .b = count},
                  members);
}

Value constant_splat(Function *function, Type type, Value scalar)
{
    if (!type_is_vector(type))
        return scalar;
    Value *lanes = NEW_UNSET(function->scratch, Value, type_lanes(type));
    EACH(lane, type_lanes(type))
        lanes[lane] = scalar;
    return constant_composite(function, type, lanes, type_lanes(type));
}

Value constant_address(Function *function, Type type, SymbolId symbol, int64_t offset)
{
    return with_payload(function, OP_ADDRESS, type, (uint64_t)offset, symbol);
}

Value constant_expression(Function *function, Instruction expression)
{
    const Body *body = &function->body;
    Instruction base = *at(body, expression.a);
    uint64_t offset = 0;
    if (expression.opcode == OP_BITCAST && base.type == expression.type)
        return expression.a;
    if (base.opcode == OP_ADDRESS && expression.opcode == OP_PTRADD &&
        constant_read(body, expression.b, &offset)) {
        offset = (uint64_t)sign_extend(offset, width_of(function, base.type));
        return with_payload(function, OP_ADDRESS, base.type, constant_payload(&base) + offset,
                            base.c);
    }
    if (base.opcode == OP_ADDRESS && expression.opcode == OP_ADDRSPACECAST)
        return with_payload(function, OP_ADDRESS, expression.type, constant_payload(&base), base.c);
    return intern(function, &expression, NULL);
}

Value constant_import(Function *function, const Body *from, Value constant, Value *imported)
{
    Value *known = &imported[constant & ~CONSTANT_BIT];
    if (*known != NO_VALUE)
        return *known;
    Instruction copy = *at(from, constant);
    const uint32_t *list = list_of(from->constants, &copy);
    Values operands = operands_of(from, &copy);
    if (copy.opcode == OP_COMPOSITE) {
        operands.items = arena_copy(function->scratch, list, copy.b * sizeof *list);
        list = operands.items;
    }
    EACH(index, operands.count)
        if (operands.items[index] != NO_VALUE)
            operands.items[index] =
                constant_import(function, from, operands.items[index], imported);
    copy.location = NO_POSITION;
    return *known = intern(function, &copy, list);
}

Value constant_member(Function *function, Value constant, uint32_t index)
{
    const Instruction *whole = at(&function->body, constant);
    switch (whole->opcode) {
    case OP_UNDEF:
        return constant_undef(function, type_member(function->types, whole->type, index));
    case OP_ZERO: return constant_zero(function, type_member(function->types, whole->type, index));
    case OP_COMPOSITE: return operands_of(&function->body, whole).items[index];
    default: return NO_VALUE;
    }
}

uint64_t constant_word_at(const Body *body, Value constant, uint32_t start)
{
    const Instruction *whole = at(body, constant);
    const uint32_t *list = list_of(body->constants, whole);
    if (!list)
        return start < 64 ? constant_payload(whole) >> start : 0;
    uint64_t word = 0;
    for (uint32_t index = start / 32; index < whole->b && index * 32 < start + 64; index++)
        word |= index * 32 < start ? list[index] >> start % 32
                                   : (uint64_t)list[index] << (index * 32 - start);
    return word;
}

bool constant_read_small(const Body *body, Value value, uint64_t *bits)
{
    const Instruction *constant = at(body, value);
    if (constant->opcode != OP_CONSTANT)
        return false;
    const uint32_t *list = list_of(body->constants, constant);
    for (uint32_t index = 2; list && index < constant->b; index++)
        if (list[index] != 0)
            return false;
    *bits = constant_word_at(body, value, 0);
    return true;
}

bool constant_read_power_of_two(const Body *body, Value value, uint32_t *exponent)
{
    const Instruction *constant = at(body, value);
    uint32_t ones = 0;
    if (constant->opcode != OP_CONSTANT || !type_is_integer(constant->type))
        return false;
    for (uint32_t start = 0; start < type_integer_bits(constant->type); start += 64) {
        uint64_t word = constant_word_at(body, value, start);
        ones += count_ones(word);
        if (word != 0)
            *exponent = start + trailing_zeros(word);
    }
    return ones == 1;
}

bool constant_read_real(const Body *body, Value value, double *number)
{
    uint64_t bits;
    Type type = type_of(body, value);
    if (!type_is_float(type) || !constant_read(body, value, &bits))
        return false;
    uint32_t fraction_bits = type_fraction_bits(type), sign_place = type_bits(type) - 1;
    uint64_t fraction = bits & low_mask(fraction_bits);
    int bias = exponent_bias(type),
        exponent = (int)((bits & low_mask(sign_place)) >> fraction_bits);
    if (exponent == 0 || exponent > 2 * bias) {
        if (fraction != 0)
            return false;
        *number = exponent ? INFINITY : 0;
    } else {
        *number = ldexp((double)(fraction | UINT64_C(1) << fraction_bits),
                        exponent - bias - (int)fraction_bits);
    }
    *number = bits >> sign_place ? -*number : *number;
    return true;
}

bool constant_is_zero(const Body *body, Value value)
{
    uint64_t bits = 0;
    return value_is_constant(value) && (opcode_of(body, value) == OP_ZERO ||
                                        (constant_read_small(body, value, &bits) && bits == 0));
}
