/* Value range propagation. Decides the comparisons, selects, branches, minima and maxima that the
 * ranges of integers and the branches taken so far settle, and drops from a division the signs and
 * the upper halves that its operands lack, or the division itself. Needs ranges. */
#include "analysis/ranges.h"
#include "analysis/uses.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum { DEEPEST_POWER = 4 };

typedef enum { AS_IT_IS, IN_WORDS, BY_POWER_OF_TWO, UP_TO_DIVISOR } DivisionForm;

typedef struct {
    Value equal;    /* an old value that stands for it, or for a terminator's operand */
    uint8_t opcode; /* or else the division that does */
    uint8_t form;   /* and how that is computed */
} Finding;

typedef struct {
    Function *function;
    Ranges ranges;
    const Block *block;
} Search;

static Finding equal_to(Value value)
{
    return (Finding){.equal = value};
}

static Value constant_for(const Search *search, Truth truth)
{
    return truth == NOT_KNOWN ? NO_VALUE
                              : constant_bits(search->function, TYPE_I1, truth == KNOWN_TRUE);
}

/* One from the same block has just been examined itself. */
static Truth truth_of_operand(const Search *search, Value condition)
{
    bool is_examined = value_is_constant(condition) ||
                       (condition >= search->block->first && condition < search->block->end);
    return is_examined ? NOT_KNOWN : truth_of(&search->ranges, condition);
}

static Finding examine_logic(const Search *search, const Instruction *logic)
{
    EACH(index, logic->type == TYPE_I1 ? 2U : 0U) {
        Truth truth = truth_of_operand(search, logic->operands[index]);
        if (truth == (logic->opcode == OP_AND ? KNOWN_TRUE : KNOWN_FALSE))
            return equal_to(logic->operands[!index]);
        if (truth != NOT_KNOWN)
            return equal_to(constant_for(search, truth));
    }
    return (Finding){0};
}

static Finding examine_extremum(const Search *search, const Instruction *extremum)
{
    bool is_signed = extremum->opcode == OP_SMIN || extremum->opcode == OP_SMAX;
    bool is_minimum = extremum->opcode == OP_SMIN || extremum->opcode == OP_UMIN;
    uint32_t outcomes =
        possible_outcomes(&search->ranges, extremum->a, extremum->b, is_signed ? AS_SIGNED : 0);
    if ((outcomes & PREDICATE_NE) == PREDICATE_NE)
        return (Finding){0};
    return equal_to(is_minimum == !(outcomes & IF_GREATER) ? extremum->a : extremum->b);
}

/* Whether at most one bit is set, as in the stride of a reduction. `assumed` is the phi that this
 * is being shown for, by induction. */
static bool has_single_bit(const Search *search, Value value, Value assumed, uint32_t depth)
{
    const Body *body = search->ranges.body;
    const Instruction *instruction = at(body, value);
    uint64_t bits;
    if (constant_read(body, value, &bits))
        return is_power_of_two(bits);
    if (value == assumed || depth == 0)
        return value == assumed;
    if (instruction->opcode == OP_SHL || instruction->opcode == OP_LSHR ||
        instruction->opcode == OP_ZEXT ||
        ((instruction->opcode == OP_SEXT || instruction->opcode == OP_ASHR) && !assumed &&
         range_of(&search->ranges, instruction->a).low >= 0))
        return has_single_bit(search, instruction->a, assumed, depth - 1);
    if (instruction->opcode != OP_PHI)
        return false;
    BlockId block = defining_blocks(search->ranges.analyses)[value];
    if (block_at(body, block)->predecessor_count != 2)
        return false;
    EACH(index, 2) {
        Values arguments = edge_arguments(body, incoming_edge(body, block, index));
        if (!has_single_bit(search, arguments.items[value - block_at(body, block)->first], value,
                            depth - 1))
            return false;
    }
    return true;
}

/* Of a division in which signs play no part. */
static Finding examine_divisor(const Search *search, const Instruction *division, bool is_remainder)
{
    uint32_t outcomes = possible_outcomes(&search->ranges, division->a, division->b, 0);
    uint8_t opcode = is_remainder ? OP_UREM : OP_UDIV;
    if (outcomes == IF_LESS)
        return equal_to(is_remainder ? division->a
                                     : constant_zero(search->function, division->type));
    if (value_is_constant(division->b))
        return (Finding){0};
    if (!(outcomes & IF_GREATER))
        return (Finding){.opcode = opcode, .form = UP_TO_DIVISOR};
    return has_single_bit(search, division->b, NO_VALUE, DEEPEST_POWER)
               ? (Finding){.opcode = opcode, .form = BY_POWER_OF_TWO}
               : (Finding){0};
}

static Finding examine_division(const Search *search, const Instruction *division)
{
    if (!type_is_narrow_integer(division->type))
        return (Finding){0};
    Range a = range_of(&search->ranges, division->a), b = range_of(&search->ranges, division->b);
    Range both = range_union(a, b);
    bool is_remainder = division->opcode == OP_UREM || division->opcode == OP_SREM;
    bool is_signed = division->opcode == OP_SDIV || division->opcode == OP_SREM;
    bool is_long = type_bits(division->type) > 32;
    if (!is_signed || both.low >= 0) {
        Finding finding = examine_divisor(search, division, is_remainder);
        if (finding.equal || finding.opcode)
            return finding;
    }
    if (both.low < 0) {
        /* The lowest word divided by -1 would overflow. */
        bool fits = is_signed && is_long && range_contains((Range){-INT32_MAX, INT32_MAX}, both);
        return fits ? (Finding){.opcode = division->opcode, .form = IN_WORDS} : (Finding){0};
    }
    bool fits = is_long && both.high <= UINT32_MAX;
    if (!is_signed && !fits)
        return (Finding){0};
    return (Finding){.opcode = is_remainder ? OP_UREM : OP_UDIV,
                     .form = fits ? IN_WORDS : AS_IT_IS};
}

static Finding examine_switch(const Search *search, Value operand)
{
    Range range = range_of(&search->ranges, operand);
    if (range.low != range.high)
        return (Finding){0};
    return equal_to(
        constant_signed(search->function, type_of(search->ranges.body, operand), range.low));
}

static Finding examine_select(const Search *search, const Instruction *select)
{
    Truth truth = truth_of_operand(search, select->a);
    return equal_to(truth == NOT_KNOWN ? NO_VALUE : truth == KNOWN_TRUE ? select->b : select->c);
}

static Finding examine(const Search *search, Value value)
{
    const Instruction *instruction = &search->ranges.body->instructions.items[value];
    switch (instruction->opcode) {
    case OP_BRANCH: return equal_to(constant_for(search, truth_of_operand(search, instruction->a)));
    case OP_SWITCH: return examine_switch(search, instruction->a);
    case OP_SELECT: return examine_select(search, instruction);
    case OP_AND:
    case OP_OR: return examine_logic(search, instruction);
    case OP_SMIN:
    case OP_SMAX:
    case OP_UMIN:
    case OP_UMAX: return examine_extremum(search, instruction);
    case OP_ABS:
        return equal_to(range_of(&search->ranges, instruction->a).low >= 0 ? instruction->a
                                                                           : NO_VALUE);
    case OP_UDIV:
    case OP_SDIV:
    case OP_UREM:
    case OP_SREM: return examine_division(search, instruction);
    case OP_ICMP:
    case OP_UADD_OVERFLOW:
    case OP_SADD_OVERFLOW:
    case OP_USUB_OVERFLOW:
    case OP_SSUB_OVERFLOW:
    case OP_UMUL_OVERFLOW:
    case OP_SMUL_OVERFLOW: return equal_to(constant_for(search, truth_of(&search->ranges, value)));
    default: return (Finding){0};
    }
}

/* By value; NULL if there are none. */
static const Finding *find_all(Function *function, Analyses *analyses)
{
    const Body *body = analyses->body;
    const uint32_t *uses = use_counts(analyses);
    Search search = {.function = function, .ranges = ranges_start(analyses)};
    Finding *findings = NULL;
    EACH_BLOCK(block, body) {
        ranges_enter(&search.ranges, block);
        search.block = block_at(body, block);
        EACH_INSTRUCTION(value, body, block) {
            Finding finding = uses[value] ? examine(&search, value) : (Finding){0};
            if (!finding.equal && !finding.opcode)
                continue;
            if (!findings)
                findings = NEW(function->scratch, Finding, body->instructions.count);
            findings[value] = finding;
        }
    }
    function->must_keep_long_loops |= findings && *search.ranges.has_assumed_slow_loop;
    return findings;
}

static Value divide_by_power(Builder *builder, Instruction division)
{
    if (division.opcode == OP_UDIV)
        return build_binary(builder, OP_LSHR, division.a,
                            build_unary(builder, OP_CTTZ, division.type, division.b));
    Value ones = constant_signed(builder->function, division.type, -1);
    return build_binary(builder, OP_AND, division.a,
                        build_binary(builder, OP_ADD, division.b, ones));
}

/* As in `(i + 1) % n`, where i is below n. */
static Value divide_up_to_divisor(Builder *builder, Instruction division)
{
    Value is_whole =
        build(builder, compare_instruction(builder->body, PREDICATE_EQ, division.a, division.b));
    return division.opcode == OP_UDIV
               ? build_resize(builder, OP_ZEXT, division.type, is_whole)
               : build_select(builder, is_whole, constant_zero(builder->function, division.type),
                              division.a);
}

static Value apply(Rewriter *rewriter, Value old, Finding finding)
{
    if (!finding.opcode)
        return finding.equal ? rewriter_value(rewriter, finding.equal)
                             : rewriter_copy(rewriter, old);
    Builder *builder = &rewriter->builder;
    Instruction division = rewriter_instruction(rewriter, old);
    Type type = division.type;
    division.opcode = finding.opcode;
    if (finding.form == BY_POWER_OF_TWO)
        return divide_by_power(builder, division);
    if (finding.form == UP_TO_DIVISOR)
        return divide_up_to_divisor(builder, division);
    if (finding.form == IN_WORDS) {
        division.type = TYPE_I32;
        division.a = build_unary(builder, OP_TRUNC, TYPE_I32, division.a);
        division.b = build_unary(builder, OP_TRUNC, TYPE_I32, division.b);
    }
    bool is_signed = division.opcode == OP_SDIV || division.opcode == OP_SREM;
    return build_resize(builder, is_signed ? OP_SEXT : OP_ZEXT, type, build(builder, division));
}

bool propagate_ranges(Function *function, Analyses *analyses)
{
    const Finding *findings = find_all(function, analyses);
    if (!findings)
        return false;
    Rewriter rewriter;
    rewriter_start(&rewriter, function, analyses);
    EACH_BLOCK(block, rewriter.old) {
        if (!rewriter_enter(&rewriter, block))
            continue;
        rewriter_phis(&rewriter);
        for (Value value; (value = rewriter_next(&rewriter));)
            rewriter_map(&rewriter, value, apply(&rewriter, value, findings[value]));
        if (findings[rewriter.terminator].equal)
            rewriter_terminator_on(&rewriter, findings[rewriter.terminator].equal);
        else
            rewriter_terminator(&rewriter);
    }
    rewriter_finish(&rewriter);
    return true;
}
