#include "rewrite/turns.h"

static Type integer_type_of(const Builder *builder, Value value)
{
    return type_without_pointers(builder->function->types, type_of(builder->body, value));
}

Value build_as_integer(Builder *builder, Value value)
{
    return type_is_pointer(type_of(builder->body, value))
               ? build_unary(builder, OP_PTRTOINT, integer_type_of(builder, value), value)
               : value;
}

static Value build_with(Builder *builder, Opcode opcode, Value value, uint64_t number)
{
    return build_binary(builder, opcode, value,
                        constant_bits(builder->function, type_of(builder->body, value), number));
}

Value build_sum(Builder *builder, Value value, Value addend)
{
    bool is_pointer = type_is_pointer(type_of(builder->body, value));
    return build_binary(builder, is_pointer ? OP_PTRADD : OP_ADD, value, addend);
}

Value build_plus(Builder *builder, Value value, int64_t addend)
{
    return build_sum(builder, value,
                     constant_signed(builder->function, integer_type_of(builder, value), addend));
}

/* A constant in the count comes out last, where it may cancel with the caller's. */
Value build_advanced(Builder *builder, Value value, Value count, int64_t stride)
{
    count = build_resize(builder, OP_ZEXT, integer_type_of(builder, value), count);
    Instruction sum = *at(builder->body, count);
    uint64_t addend = 0;
    if (sum.opcode == OP_ADD && constant_read(builder->body, sum.b, &addend))
        count = sum.a;
    value = stride == -1 && !type_is_pointer(type_of(builder->body, value))
                ? build_binary(builder, OP_SUB, value, count)
                : build_sum(builder, value, build_with(builder, OP_MUL, count, (uint64_t)stride));
    return build_plus(builder, value, (int64_t)(addend * (uint64_t)stride));
}

Value build_at_distance(Rewriter *rewriter, Value pointer, Distance distance)
{
    Builder *builder = &rewriter->builder;
    Term term = distance.term;
    if (term.index) {
        Value index =
            build_resize(builder, term.extension, TYPE_I64, rewriter_value(rewriter, term.index));
        pointer = build_sum(builder, pointer, build_with(builder, OP_MUL, index, term.scale));
    }
    return build_plus(builder, pointer, (int64_t)distance.offset);
}

/* The constants that either side adds come out last. */
static Value build_difference(Builder *builder, Value a, Value b)
{
    Value sides[] = {a, b};
    uint64_t addends[] = {0, 0};
    EACH(side, 2) {
        const Instruction *sum = at(builder->body, sides[side]);
        if (sum->opcode == OP_ADD && constant_read(builder->body, sum->b, &addends[side]))
            sides[side] = sum->a;
    }
    return build_with(builder, OP_ADD, build_binary(builder, OP_SUB, sides[0], sides[1]),
                      addends[0] - addends[1]);
}

static Value build_distance(Builder *builder, const ExitTest *test, Value from, Value to)
{
    from = build_as_integer(builder, from);
    to = build_as_integer(builder, to);
    return test->counter.stride > 0 ? build_difference(builder, to, from)
                                    : build_difference(builder, from, to);
}

/* What the first turn tests, or with no offset the phi's start, in the bound's type. */
static Value build_first(Rewriter *rewriter, const ExitTest *test, int64_t offset)
{
    Builder *builder = &rewriter->builder;
    Value first = build_plus(builder, rewriter_value(rewriter, test->counter.phi), offset);
    return test->extension
               ? build_unary(builder, test->extension, type_of(rewriter->old, test->bound), first)
               : first;
}

Value build_back_edge_count(Rewriter *rewriter, const ExitTest *test, bool is_guarded)
{
    Builder *builder = &rewriter->builder;
    uint64_t size = stride_size(&test->counter);
    /* Behind a guard, the start is as good as a value that has passed the test. */
    bool counts_from_start =
        is_ordering(test) && is_guarded && test->counter.offset == test->counter.stride;
    Value first = build_first(rewriter, test, counts_from_start ? 0 : test->counter.offset);
    Value bound = rewriter_value(rewriter, test->bound);
    Value distance = build_distance(builder, test, first, bound);
    bool is_strict = is_ordering(test) && !(test->predicate & IF_EQUAL);
    Value count = build_with(builder, OP_UDIV, build_plus(builder, distance, -is_strict), size);
    if (!is_ordering(test) || counts_from_start)
        return count;
    count = build_plus(builder, count, 1);
    if (is_guarded && test->counter.offset == 0)
        return count;
    Value goes_on = build_compare(builder, test->predicate, first, bound);
    return build_select(builder, goes_on, count,
                        constant_zero(builder->function, type_of(builder->body, count)));
}

bool is_guarded_test(const Ranges *ranges, const ExitTest *test, Value start)
{
    return !(possible_outcomes(ranges, start, test->bound, test->predicate & AS_SIGNED) &
             ~test->predicate);
}

const bool *find_guarded_loops(Analyses *analyses, const bool *is_chosen)
{
    const Loops *loops = find_loops(analyses);
    bool *is_guarded = NEW(analyses->function->scratch, bool, loops->count);
    Ranges ranges = ranges_start(analyses);
    EACH_BLOCK(block, analyses->body) {
        LoopId id = loops->innermost[block];
        const Loop *loop = &loops->items[id];
        if (!is_chosen[id] || loop->header != block || !loop->latch)
            continue;
        ranges_advance(&ranges, block);
        ExitTest test = find_exit_test(analyses, id, loop->latch->source);
        Value start = test.exit && !test.extension && is_ordering(&test)
                          ? initial_value(analyses->body, loop, test.counter.phi)
                          : NO_VALUE;
        is_guarded[id] = start && is_guarded_test(&ranges, &test, start);
    }
    return is_guarded;
}

static Value extend(Rewriter *rewriter, Value old, Opcode extension)
{
    Value value = rewriter_value(rewriter, old);
    return extension ? build_unary(&rewriter->builder, extension, TYPE_I64, value) : value;
}

static Value zero_step(const Rewriter *rewriter, Value old, Opcode extension)
{
    Function *function = rewriter->builder.function;
    return constant_zero(
        function,
        extension ? TYPE_I64 : type_without_pointers(function->types, type_of(rewriter->old, old)));
}

Line build_line(Rewriter *rewriter, LoopId id, Value value, Opcode extension)
{
    Builder *builder = &rewriter->builder;
    Analyses *analyses = rewriter->analyses;
    if (is_invariant(analyses, id, value))
        return (Line){extend(rewriter, value, extension), zero_step(rewriter, value, extension)};
    const Instruction *instruction = at(rewriter->old, value);
    Opcode opcode = instruction->opcode == OP_OR ? OP_ADD : instruction->opcode;
    if (opcode == OP_PHI)
        return (Line){extend(rewriter, value, extension),
                      extend(rewriter, induction_of(analyses, id, value).step, extension)};
    if (opcode == OP_SEXT || opcode == OP_ZEXT)
        return build_line(rewriter, id, instruction->a, extension_of(instruction));
    Line a = build_line(rewriter, id, instruction->a, extension);
    Line b = build_line(rewriter, id, instruction->b, extension);
    Value start = build_binary(builder, opcode, a.start, b.start);
    if (opcode != OP_MUL && opcode != OP_SHL)
        return (Line){start,
                      build_binary(builder, opcode == OP_SUB ? OP_SUB : OP_ADD, a.step, b.step)};
    return (Line){start, is_invariant(analyses, id, instruction->b)
                             ? build_binary(builder, opcode, a.step, b.start)
                             : build_binary(builder, opcode, b.step, a.start)};
}
