/* LLVM's operations on bits that have no opcode: clmul, pext and pdep. */
#include "read/call.h"

enum { MOST_ROUNDS = 13 };
static_assert(1 << MOST_ROUNDS >= LIMIT_INTEGER_BITS, "each round moves bits twice as far");

/* The bits at `first`, and at every `stride` after it. */
static Value constant_comb(Function *function, Type type, uint32_t first, uint32_t stride)
{
    uint64_t words[LIMIT_INTEGER_BITS / 64] = {0};
    uint32_t bits = type_element_bits(type);
    for (uint32_t bit = first; bit < bits; bit += stride)
        words[bit / 64] |= UINT64_C(1) << bit % 64;
    return constant_splat(function, type,
                          constant_words(function, type_element(type), words, (bits + 63) / 64));
}

/* A carry-less product from ordinary products of operands that keep only every nth bit. The gaps
 * between those bits are wide enough to absorb all the carries. */
static Value multiply_without_carries(Reader *reader, Type type, Value a, Value b)
{
    uint32_t stride = 1;
    while (stride << stride < type_element_bits(type))
        stride++;
    Value combs[MOST_ROUNDS], parts_of_a[MOST_ROUNDS], parts_of_b[MOST_ROUNDS], product = NO_VALUE;
    EACH(place, stride) {
        combs[place] = constant_comb(reader->function, type, place, stride);
        parts_of_a[place] = make_like(reader, OP_AND, a, combs[place]);
        parts_of_b[place] = make_like(reader, OP_AND, b, combs[place]);
    }
    EACH(place, stride) {
        Value sum = NO_VALUE;
        EACH(left, stride) {
            Value term = make_like(reader, OP_MUL, parts_of_a[left],
                                   parts_of_b[(place + stride - left) % stride]);
            sum = left ? make_like(reader, OP_XOR, sum, term) : term;
        }
        sum = make_like(reader, OP_AND, sum, combs[place]);
        product = place ? make_like(reader, OP_OR, product, sum) : sum;
    }
    return product;
}

/* Each bit that a mask selects must move down by the number of zeros below it. Round n moves those
 * whose distance has bit n set; see "compress" in Warren's Hacker's Delight. The plan rests on the
 * mask alone, so it folds away when that is a constant. */
typedef struct {
    uint32_t rounds;
    Value movers[MOST_ROUNDS]; /* where the bits lie that each round moves */
} Plan;

static Value move_down(Reader *reader, Value value, Value movers, uint32_t round)
{
    Value moving = make_like(reader, OP_AND, value, movers);
    Value staying = make_like(reader, OP_XOR, value, moving);
    return make_like(reader, OP_OR, staying, make_with(reader, OP_LSHR, moving, 1 << round));
}

static Plan plan_moves(Reader *reader, Type type, Value mask)
{
    Plan plan = {.rounds = bit_length(type_element_bits(type) - 1)};
    if (plan.rounds == 0)
        return plan;
    Value zeros = make_with(reader, OP_SHL, make_with(reader, OP_XOR, mask, -1), 1);
    EACH(round, plan.rounds) {
        Value parity = zeros;
        EACH(step, plan.rounds)
            parity =
                make_like(reader, OP_XOR, parity, make_with(reader, OP_SHL, parity, 1 << step));
        plan.movers[round] = make_like(reader, OP_AND, parity, mask);
        mask = move_down(reader, mask, plan.movers[round], round);
        zeros = make_like(reader, OP_AND, zeros, make_with(reader, OP_XOR, parity, -1));
    }
    return plan;
}

static Value extract_bits(Reader *reader, Type type, Value value, Value mask)
{
    Plan plan = plan_moves(reader, type, mask);
    value = make_like(reader, OP_AND, value, mask);
    EACH(round, plan.rounds)
        value = move_down(reader, value, plan.movers[round], round);
    return value;
}

static Value deposit_bits(Reader *reader, Type type, Value value, Value mask)
{
    Plan plan = plan_moves(reader, type, mask);
    for (uint32_t round = plan.rounds; round-- > 0;) {
        Value change =
            make_like(reader, OP_XOR, value, make_with(reader, OP_SHL, value, 1 << round));
        value =
            make_like(reader, OP_XOR, value, make_like(reader, OP_AND, change, plan.movers[round]));
    }
    return make_like(reader, OP_AND, value, mask);
}

Value make_bit_intrinsic(Reader *reader, const Call *call, BuiltinKind kind)
{
    if (call->signature.count != 2 || !call_takes_two_integers(call))
        return NO_VALUE;
    Type type = call->signature.result.type;
    Value a = call->arguments[0], b = call->arguments[1];
    return kind == BUILTIN_EXTRACT_BITS   ? extract_bits(reader, type, a, b)
           : kind == BUILTIN_DEPOSIT_BITS ? deposit_bits(reader, type, a, b)
                                          : multiply_without_carries(reader, type, a, b);
}
