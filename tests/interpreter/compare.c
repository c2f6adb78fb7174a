/* Comparisons and selections: setp, set, selp and slct. */
#include "decoder.h"
#include "machine.h"

/* A comparison is the set of relations for which it holds. */
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

typedef enum Combination { ALONE, WITH_AND, WITH_OR, WITH_XOR } Combination;

static bool holds(const Instruction *instruction, const Type *type, uint64_t left, uint64_t right)
{
    unsigned relation;
    if (type->kind == FLOAT) {
        double a = float_input(type, instruction->flags, left);
        double b = float_input(type, instruction->flags, right);
        relation = a < b ? LESS : a == b ? EQUAL : a > b ? GREATER : UNORDERED;
    } else {
        relation = left == right ? EQUAL : integer_less(type, left, right) ? LESS : GREATER;
    }
    return instruction->variant & relation;
}

static bool combine(const Instruction *instruction, bool outcome, bool other)
{
    other ^= !!(instruction->flags & NEGATED);
    switch (instruction->second_variant) {
    case WITH_AND: return outcome && other;
    case WITH_OR: return outcome || other;
    case WITH_XOR: return outcome != other;
    default: return outcome;
    }
}

static uint64_t set_predicate(const Inputs *in)
{
    return combine(in->instruction, holds(in->instruction, in->type, in->a, in->b), in->c);
}

/* The second destination gets the upper lane's outcome, or for a scalar the opposite one. */
static void set_two_predicates(Thread *thread, const Instruction *instruction)
{
    const Type *type = instruction->type;
    uint64_t left = get(thread, instruction, 2), right = get(thread, instruction, 3);
    bool other = get(thread, instruction, 4);
    bool first = holds(instruction, type, left, right), second = !first;
    if (type->bits != type->lane_bits)
        second = holds(instruction, type, left >> type->lane_bits, right >> type->lane_bits);
    put(thread, instruction, 0, combine(instruction, first, other));
    put(thread, instruction, 1, combine(instruction, second, other));
}

static uint64_t set_value(const Inputs *in)
{
    const Type *source = in->instruction->source_type;
    unsigned lanes = source->bits / source->lane_bits, result_bits = in->type->bits / lanes;
    uint64_t truth =
        in->type->kind == FLOAT ? float_bits(in->type, 1, NEAREST_EVEN) : low_bits(result_bits);
    uint64_t result = 0;
    for (unsigned lane = 0; lane < lanes; lane++) {
        unsigned shift = lane * source->lane_bits;
        bool outcome = holds(in->instruction, source, in->a >> shift, in->b >> shift);
        if (combine(in->instruction, outcome, in->c))
            result |= truth << lane * result_bits;
    }
    return result;
}

static void decode_comparison(Decoder *decoder)
{
    /* Each stands at the position of its set of relations, less one. */
    int position = take_one_of(decoder, ".lt .eq .le .gt .ne .ge .num "
                                        ".nan .ltu .equ .leu .gtu .neu .geu");
    static const uint8_t unsigned_relations[] = {LESS, LESS | EQUAL, GREATER, GREATER | EQUAL};
    Instruction *instruction = &decoder->instruction;
    instruction->variant = position >= 0
                               ? (uint8_t)(position + 1)
                               : unsigned_relations[require_one_of(decoder, ".lo .ls .hi .hs")];
    instruction->second_variant = (uint8_t)(1 + take_one_of(decoder, ".and .or .xor"));
    if (instruction->second_variant != ALONE)
        read_predicate_source(decoder);
}

static void decode_set_predicate(Decoder *decoder)
{
    if (looking_at(&decoder->lexer, "|")) {
        read_second_destination(decoder);
        decoder->instruction.compute = NULL;
        decoder->instruction.execute = set_two_predicates;
    }
    read_source(decoder, require_type(decoder, 0), EXACT);
    read_source(decoder, require_type(decoder, 0), EXACT);
    decode_comparison(decoder);
}

static uint64_t select_by_predicate(const Inputs *in)
{
    return in->c != !!(in->instruction->flags & NEGATED) ? in->a : in->b;
}

static uint64_t select_by_sign(const Inputs *in)
{
    const Type *type = in->instruction->source_type;
    bool is_first = type->kind == FLOAT ? float_input(type, in->instruction->flags, in->c) >= 0
                                        : !(in->c & sign_bit(type));
    return is_first ? in->a : in->b;
}

const Rule compare_rules[] = {
    {"setp", "p", .compute = set_predicate, .decode = decode_set_predicate, .flags = FLUSH},
    {"set", "tss", .compute = set_value, .decode = decode_comparison, .flags = FLUSH},
    {"selp", "ttt", .compute = select_by_predicate, .decode = read_predicate_source},
    {"slct", "ttts", .compute = select_by_sign, .flags = FLUSH},
    {0},
};
