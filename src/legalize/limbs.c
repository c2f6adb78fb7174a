/* Integer expansion: an integer that is wider than any register is held as several, its limbs. */
#include "legalize/legalizer.h"

static bool is_zero(const Legalizer *pass, Value value)
{
    return constant_is_zero(pass->body, value);
}

static Value *copy_limbs(Legalizer *pass, Values limbs)
{
    return arena_copy(pass->scratch, limbs.items, limbs.count * sizeof(Value));
}

static void add_by_comparing(Legalizer *pass, Opcode opcode, Value *total, const Value *terms,
                             uint32_t count)
{
    Opcode overflow = opcode == OP_ADD ? OP_UADD_OVERFLOW : OP_USUB_OVERFLOW;
    Value carry = number(pass, TYPE_I1, 0);
    EACH(index, count) {
        Value steps[] = {terms[index],
                         convert(pass, OP_ZEXT, type_here(pass, terms[index]), carry)};
        carry = number(pass, TYPE_I1, 0);
        EACH(step, 2) {
            Instruction wraps = {
                .opcode = (uint8_t)overflow, .type = TYPE_I1, .a = total[index], .b = steps[step]};
            carry = binary(pass, OP_OR, carry, lower(pass, wraps));
            total[index] = binary(pass, opcode, total[index], steps[step]);
        }
    }
}

void accumulate(Legalizer *pass, Opcode opcode, Value *total, const Value *terms, uint32_t count)
{
    /* Of the limbs that are zero on both sides, a carry reaches only the first. */
    while (opcode == OP_ADD && count > 2 && is_zero(pass, total[count - 1]) &&
           is_zero(pass, terms[count - 1]) && is_zero(pass, total[count - 2]) &&
           is_zero(pass, terms[count - 2]))
        count--;
    for (; count > 1 && (is_zero(pass, *terms) || (opcode == OP_ADD && is_zero(pass, *total)));
         count--, total++, terms++)
        *total = binary(pass, opcode, *total, *terms);
    Type limb = type_here(pass, *total);
    Opcode first = opcode == OP_ADD ? OP_ADD_FIRST : OP_SUB_FIRST;
    if (count == 1) {
        *total = binary(pass, opcode, *total, *terms);
    } else if (has_operation(pass, first, limb)) {
        EACH(index, count) {
            uint32_t link = index == 0 ? first : index + 1 < count ? first + 1 : first + 2;
            total[index] = build_exactly(pass->builder,
                                         (Instruction){.opcode = (uint8_t)link,
                                                       .type = limb,
                                                       .a = total[index],
                                                       .b = terms[index],
                                                       .c = index ? total[index - 1] : NO_VALUE});
        }
    } else {
        add_by_comparing(pass, opcode, total, terms, count);
    }
}

/* Moves whole limbs by `step` places, if the condition holds. */
static void move_limbs(Legalizer *pass, bool is_left, Values limbs, Value fill, uint32_t step,
                       Value condition)
{
    EACH(turn, limbs.count) {
        uint32_t index = is_left ? limbs.count - 1 - turn : turn;
        Value moved =
            turn + step >= limbs.count ? fill : limbs.items[is_left ? index - step : index + step];
        limbs.items[index] = choose(pass, condition, moved, limbs.items[index]);
    }
}

static void shift(Legalizer *pass, Opcode opcode, Values limbs, Value amount)
{
    bool is_left = opcode == OP_SHL;
    Type limb = type_here(pass, amount);
    uint32_t bits = type_bits(limb);
    uint32_t top = limbs.count - 1;
    Value fill = opcode == OP_ASHR ? binary_with(pass, OP_ASHR, limbs.items[top], bits - 1)
                                   : number(pass, limb, 0);
    for (uint32_t step = 1; step < limbs.count; step *= 2) {
        Value bit = binary_with(pass, OP_AND, amount, (int64_t)step * bits);
        move_limbs(pass, is_left, limbs, fill, step, compare_with(pass, PREDICATE_NE, bit, 0));
    }
    amount = binary_with(pass, OP_AND, amount, bits - 1);
    EACH(turn, limbs.count) {
        Value *own = &limbs.items[is_left ? top - turn : turn];
        if (turn == top || (opcode != OP_ASHR && own[is_left ? -1 : 1] == fill))
            *own = binary(pass, opcode, *own, amount);
        else if (is_left)
            *own = ternary(pass, OP_FSHL, *own, own[-1], amount);
        else
            *own = ternary(pass, OP_FSHR, own[1], *own, amount);
    }
}

static Value compare_limbs(Legalizer *pass, uint32_t predicate, Values a, Values b)
{
    uint32_t top = a.count - 1;
    if (predicate == PREDICATE_EQ || predicate == PREDICATE_NE) {
        Value difference = binary(pass, OP_XOR, a.items[top], b.items[top]);
        EACH(index, top)
            difference = binary(pass, OP_OR, difference,
                                binary(pass, OP_XOR, a.items[index], b.items[index]));
        return compare_with(pass, predicate, difference, 0);
    }
    /* The highest limb that differs decides. Only the top limb is signed. */
    Value answer = NO_VALUE;
    EACH(index, a.count) {
        uint32_t own = index == top ? predicate : predicate & ~(uint32_t)AS_SIGNED;
        uint64_t below = 0;
        if (answer == NO_VALUE || constant_read(pass->body, answer, &below)) {
            own = answer == NO_VALUE ? own : (own & ~(uint32_t)IF_EQUAL) | (below ? IF_EQUAL : 0);
            answer = compare(pass, own, a.items[index], b.items[index]);
            continue;
        }
        Value is_tie = compare(pass, PREDICATE_EQ, a.items[index], b.items[index]);
        answer = choose(pass, is_tie, answer, compare(pass, own, a.items[index], b.items[index]));
    }
    return answer;
}

static Value count_bits(Legalizer *pass, Opcode opcode, Values limbs)
{
    Value total = number(pass, TYPE_I32, 0);
    EACH(turn, limbs.count) {
        Value limb = limbs.items[opcode == OP_CTTZ ? limbs.count - 1 - turn : turn];
        Value own = resize(pass, OP_ZEXT, TYPE_I32, unary(pass, opcode, limb));
        Value sum = binary(pass, OP_ADD, own, total);
        total = opcode == OP_CTPOP
                    ? sum
                    : choose(pass, compare_with(pass, PREDICATE_EQ, limb, 0), sum, own);
    }
    return total;
}

Value lower_limbs(Legalizer *pass, Instruction instruction)
{
    Opcode opcode = instruction.opcode;
    Values a = parts_of(pass, instruction.a);
    Values result = {copy_limbs(pass, a), a.count};
    switch (opcode) {
    case OP_AND:
    case OP_OR:
    case OP_XOR: return lower_each_part(pass, instruction);
    case OP_ICMP: return compare_limbs(pass, instruction.detail, a, parts_of(pass, instruction.b));
    case OP_CTPOP:
    case OP_CTLZ:
    case OP_CTTZ: return convert(pass, OP_ZEXT, instruction.type, count_bits(pass, opcode, a));
    case OP_ADD:
    case OP_SUB:
        accumulate(pass, opcode, result.items, parts_of(pass, instruction.b).items, a.count);
        break;
    case OP_MUL: return multiply_limbs(pass, instruction.a, instruction.b, NO_VALUE);
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR: shift(pass, opcode, result, part_at(pass, instruction.b, 0)); break;
    case OP_BSWAP:
    case OP_BITREVERSE:
        EACH(index, a.count)
            result.items[index] = unary(pass, opcode, a.items[a.count - 1 - index]);
        break;
    default: return NO_VALUE;
    }
    return from_parts(pass, instruction.type, result.items, result.count);
}

Value lower_by_halves(Legalizer *pass, Instruction instruction)
{
    Opcode opcode = instruction.opcode;
    Value words[4];
    unpack_halves(pass, instruction.a, words + 2);
    if (opcode == OP_BSWAP || opcode == OP_BITREVERSE) {
        Value low = unary(pass, opcode, words[3]);
        return pack_halves(pass, low, unary(pass, opcode, words[2]));
    }
    if (opcode != OP_FSHL && opcode != OP_FSHR)
        refuse(pass, &instruction);
    /* One bit of the amount picks three of the four words; the rest shift those. */
    unpack_halves(pass, instruction.b, words);
    Type half = type_here(pass, words[0]);
    Value amount = convert(pass, OP_TRUNC, half, instruction.c);
    Value bit = binary_with(pass, OP_AND, amount, type_bits(half));
    Value takes_upper = compare_with(pass, opcode == OP_FSHL ? PREDICATE_EQ : PREDICATE_NE, bit, 0);
    EACH(index, 3)
        words[index] = choose(pass, takes_upper, words[index + 1], words[index]);
    Value low = ternary(pass, opcode, words[1], words[0], amount);
    return pack_halves(pass, low, ternary(pass, opcode, words[2], words[1], amount));
}
