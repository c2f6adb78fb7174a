/* Long multiplication, of integers that are held as limbs. */
#include "legalize/legalizer.h"

enum {
    MOST_LIMBS_BY_WORDS = 8, /* a product of words is four times as many statements */
    FARTHEST_SUM = 64,       /* in instructions */
};

static bool is_extended_limb(Legalizer *pass, Values limbs)
{
    const Instruction *top = at(pass->body, limbs.items[1]);
    return limbs.count == 2 && top->opcode == OP_ASHR && top->a == limbs.items[0] &&
           top->b == number(pass, top->type, type_bits(top->type) - 1);
}

/* Each limb of b adds a row of low halves and, one place up, a row of high halves. */
static void add_rows(Legalizer *pass, Value *total, Values a, Values b)
{
    Value *row = new_values(pass, a.count);
    EACH(place, b.count) {
        if (constant_is_zero(pass->body, b.items[place]))
            continue;
        EACH(is_high, min_u32(2, a.count - place)) {
            uint32_t count = a.count - place - is_high;
            EACH(index, count)
                row[index] =
                    binary(pass, is_high ? OP_UMUL_HIGH : OP_MUL, a.items[index], b.items[place]);
            accumulate(pass, OP_ADD, total + place + is_high, row, count);
        }
    }
}

static void unpack_limbs(Legalizer *pass, const Value *limbs, uint32_t count, Value *words)
{
    EACH(index, count) {
        Value *halves = &words[(size_t)index * 2];
        unpack_halves(pass, limbs[index], halves);
        if (unsigned_width(pass->body, limbs[index]) <= bits_here(pass, halves[0]))
            halves[1] = number(pass, type_here(pass, halves[0]), 0);
    }
}

static Value multiply_words(Legalizer *pass, Type limb, Value a, Value b)
{
    if (constant_is_zero(pass->body, a) || constant_is_zero(pass->body, b))
        return number(pass, limb, 0);
    if (value_is_constant(a) && value_is_constant(b)) {
        a = convert(pass, OP_ZEXT, limb, a);
        return binary(pass, OP_MUL, a, convert(pass, OP_ZEXT, limb, b));
    }
    return lower_fields(pass, plain_head(OP_UMUL_WIDE, limb), a, b, NO_VALUE);
}

/* The machine multiplies two words and adds a limb with a carry in one instruction. So the products
 * that start at an even word go straight into the total, and the others into a second one, which
 * lies a word higher and is added last. */
static void add_products_of_words(Legalizer *pass, Value *total, Values a, Values b)
{
    uint32_t count = a.count;
    Type limb = type_here(pass, *total);
    Value x[2 * MOST_LIMBS_BY_WORDS], y[2 * MOST_LIMBS_BY_WORDS];
    Value odd[MOST_LIMBS_BY_WORDS], row[MOST_LIMBS_BY_WORDS];
    unpack_limbs(pass, a.items, count, x);
    unpack_limbs(pass, b.items, count, y);
    EACH(index, count)
        odd[index] = number(pass, limb, 0);
    EACH(place, 2 * count)
        EACH(is_odd, 2) {
            /* The total's limb `index` takes x[2 * index + is_odd - place] times y[place]. */
            Value *sums = is_odd ? odd : total;
            uint32_t first = (place + 1 - is_odd) / 2;
            for (uint32_t index = first; index < count; index++)
                row[index] = multiply_words(pass, limb, x[2 * index + is_odd - place], y[place]);
            if (first < count)
                accumulate(pass, OP_ADD, sums + first, row + first, count - first);
        }
    unpack_limbs(pass, total, count, x);
    unpack_limbs(pass, odd, count, y);
    accumulate(pass, OP_ADD, x + 1, y, 2 * count - 1);
    EACH(index, count)
        total[index] = pack_halves(pass, x[(size_t)index * 2], x[index * 2 + 1]);
}

static bool can_multiply_by_words(Legalizer *pass, Type type)
{
    Split split = split_of(pass, type);
    return pass->options.optimizes && pass->has_wide_multiply && split.count > 1 &&
           split.count <= MOST_LIMBS_BY_WORDS && has_operation(pass, OP_ADD_FIRST, split.chunk);
}

/* Of two single limbs. For that alone, ptxas does as well with a low and a high half. */
static bool is_one_product(const Legalizer *pass, Values a, Values b)
{
    return a.count == 2 && constant_is_zero(pass->body, a.items[1]) &&
           constant_is_zero(pass->body, b.items[1]);
}

Value multiply_limbs(Legalizer *pass, Value left, Value right, Value addend)
{
    Type type = type_here(pass, left);
    Values a = parts_of(pass, left), b = parts_of(pass, right);
    Value *total = new_values(pass, a.count);
    EACH(index, a.count)
        total[index] =
            addend ? part_at(pass, addend, index) : number(pass, type_here(pass, *a.items), 0);
    if (is_extended_limb(pass, a) && is_extended_limb(pass, b)) {
        Value halves[2];
        halves[0] = binary(pass, OP_MUL, a.items[0], b.items[0]);
        halves[1] = binary(pass, OP_SMUL_HIGH, a.items[0], b.items[0]);
        accumulate(pass, OP_ADD, total, halves, 2);
    } else if ((addend || !is_one_product(pass, a, b)) && can_multiply_by_words(pass, type)) {
        add_products_of_words(pass, total, a, b);
    } else {
        add_rows(pass, total, a, b);
    }
    return from_parts(pass, type, total, a.count);
}

/* The operand of a source sum that is multiplied together with it, or NO_VALUE. */
static Value absorbed_product(Legalizer *pass, const Instruction *sum)
{
    const Rewriter *rewriter = &pass->rewriter;
    EACH(side, 2) {
        Value term = sum->operands[side];
        if (opcode_of(rewriter->old, term) == OP_MUL &&
            is_used_only_here(pass, rewriter->block, term) &&
            can_multiply_by_words(pass, sum->type))
            return term;
    }
    return NO_VALUE;
}

OUT_OF_LINE Value translate_long_sum(Legalizer *pass, const Instruction *source)
{
    Value term = absorbed_product(pass, source);
    if (term == NO_VALUE)
        return translate_operation(pass, source);
    const Instruction *product = at(pass->rewriter.old, term);
    Value a = source_value(pass, product->a);
    Value b = source_value(pass, product->b);
    return multiply_limbs(pass, a, b, source_value(pass, source->operands[term == source->a]));
}

/* A product that its sum will absorb is long enough to repay a search for that sum. */
OUT_OF_LINE Value translate_long_product(Legalizer *pass, const Instruction *source)
{
    const Rewriter *rewriter = &pass->rewriter;
    if (value_is_constant(source->a))
        return translate_operation(pass, source);
    Value product = (Value)(source - rewriter->old->instructions.items);
    for (Value value = product; value < min_u32(product + FARTHEST_SUM, rewriter->terminator);
         value++) {
        const Instruction *sum = at(rewriter->old, value);
        if (sum->opcode == OP_ADD && (sum->a == product || sum->b == product) &&
            rewriter->uses[value] && absorbed_product(pass, sum) == product)
            return NO_VALUE;
    }
    return translate_operation(pass, source);
}
