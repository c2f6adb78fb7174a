#include "analysis/induction.h"

#include "ir/constant.h"

enum { NO_WRAP = NO_SIGNED_WRAP | NO_UNSIGNED_WRAP, MOST_OFFSETS = 4 };

bool read_known_number(const Analyses *analyses, Value value, int64_t *number)
{
    const Instruction *instruction = at(analyses->body, value);
    uint64_t bits;
    if (instruction->opcode == OP_TARGET) {
        *number = spec_intrinsic(analyses->target->spec, instruction->c)->known_result;
        return *number != 0;
    }
    if (!type_is_narrow_integer(instruction->type) || !constant_read(analyses->body, value, &bits))
        return false;
    *number = sign_extend(bits, type_bits(instruction->type));
    return true;
}

static bool is_addition(const Instruction *instruction)
{
    return instruction->opcode == OP_ADD || instruction->opcode == OP_PTRADD;
}

/* No object lies across the end of the address space. nuw says nothing of a way down. */
static uint16_t flags_of_addition(const Instruction *sum, int64_t addend)
{
    if (sum->opcode == OP_PTRADD)
        return sum->flags & IN_BOUNDS ? NO_UNSIGNED_WRAP : 0;
    return sum->flags & (addend < 0 ? NO_SIGNED_WRAP : NO_WRAP);
}

/* Takes constant additions off the value, and leaves what is left in `phi`. */
static Induction split_offset(const Analyses *analyses, Value value)
{
    Induction split = {.phi = value, .flags = NO_WRAP};
    EACH(depth, MOST_OFFSETS) {
        const Instruction *sum = at(analyses->body, split.phi);
        int64_t addend;
        if (value_is_constant(split.phi) || !is_addition(sum) ||
            !read_known_number(analyses, sum->b, &addend))
            break;
        split.phi = sum->a;
        split.offset = sign_extend((uint64_t)split.offset + (uint64_t)addend,
                                   type_bits(type_of(analyses->body, sum->b)));
        split.flags &= depth == 0 ? flags_of_addition(sum, addend) : 0;
    }
    return split;
}

Induction induction_of(Analyses *analyses, LoopId id, Value value)
{
    const Body *body = analyses->body;
    const Loop *loop = &find_loops(analyses)->items[id];
    Type type = type_of(body, value);
    if (!loop->latch || !(type_is_narrow_integer(type) || type_is_scalar_pointer(type)))
        return (Induction){0};
    Induction induction = split_offset(analyses, value);
    const Instruction *sum = at(body, induction.phi);
    induction.has_stepped = is_addition(sum);
    if (induction.has_stepped)
        induction.phi = is_header_phi(body, loop, sum->a) ? sum->a : sum->b;
    if (!is_header_phi(body, loop, induction.phi))
        return (Induction){0};
    Value next = next_value(body, loop, induction.phi);
    if (induction.has_stepped && sum != at(body, next))
        return (Induction){0};
    sum = at(body, next);
    if (value_is_constant(next) || !is_addition(sum) ||
        (sum->a != induction.phi && sum->b != induction.phi))
        return (Induction){0};
    induction.step = sum->a == induction.phi ? sum->b : sum->a;
    if (!is_invariant(analyses, id, induction.step))
        return (Induction){0};
    if (!induction.has_stepped)
        read_known_number(analyses, induction.step, &induction.stride);
    induction.flags &= flags_of_addition(sum, induction.stride);
    return induction;
}

/* An extension moves in step with its operand only as long as that does not wrap. */
static ExitTest compare_counter(Analyses *analyses, LoopId id, Value tested, Value bound)
{
    const Instruction *cast = at(analyses->body, tested);
    bool is_extended = cast->opcode == OP_SEXT || cast->opcode == OP_ZEXT;
    if (!is_invariant(analyses, id, bound) || (is_extended && !type_is_narrow_integer(cast->type)))
        return (ExitTest){0};
    tested = is_extended ? cast->a : tested;
    ExitTest test = {.tested = tested,
                     .counter = induction_of(analyses, id, tested),
                     .extension = is_extended ? cast->opcode : OP_NONE,
                     .bound = bound};
    if (!is_extended)
        return test;
    if (!(test.counter.flags & (cast->opcode == OP_SEXT ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP)))
        return (ExitTest){0};
    test.counter.flags = cast->opcode == OP_SEXT ? NO_SIGNED_WRAP : NO_WRAP;
    return test;
}

ExitTest find_exit_test(Analyses *analyses, LoopId id, BlockId block)
{
    const Body *body = analyses->body;
    const Edge *exit = exit_edge(body, find_loops(analyses), id, block);
    Value condition = block_terminator(body, block)->a;
    if (!exit || value_is_constant(condition) || opcode_of(body, condition) != OP_ICMP)
        return (ExitTest){0};
    const Instruction *compare = at(body, condition);
    uint32_t predicate = exit == outgoing_edge(body, block, 0)
                             ? predicate_inverted(OP_ICMP, compare->detail)
                             : compare->detail;
    ExitTest test = compare_counter(analyses, id, compare->a, compare->b);
    if (test.counter.stride == 0) {
        test = compare_counter(analyses, id, compare->b, compare->a);
        predicate = predicate_swapped(predicate);
    }
    if (test.counter.stride == 0)
        return (ExitTest){0};
    test.exit = exit;
    test.condition = condition;
    test.predicate = predicate;
    return test;
}

/* How far a constant bound lies from the end of the numbers that the counter heads for. */
static uint64_t room_past_bound(const Body *body, const ExitTest *test)
{
    Type type = type_of(body, test->bound);
    uint64_t bits;
    if (!type_is_narrow_integer(type) || !constant_read(body, test->bound, &bits))
        return 0;
    uint64_t ones = low_mask(type_bits(type));
    uint64_t above_lowest = test->predicate & AS_SIGNED ? bits ^ (ones / 2 + 1) : bits;
    return test->counter.stride < 0 ? above_lowest : ones - above_lowest;
}

bool has_trip_count(const Body *body, const ExitTest *test)
{
    if (!test->exit)
        return false;
    if (test->predicate == PREDICATE_NE)
        return stride_size(&test->counter) == 1 || test->counter.flags != 0;
    uint16_t needed = test->predicate & AS_SIGNED ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP;
    return approaches_bound(test) &&
           ((test->counter.flags & needed) || overshoot(test) <= room_past_bound(body, test));
}
