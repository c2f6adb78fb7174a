#include "rewrite/trip_count.h"

#include "analysis/induction.h"
#include "analysis/uses.h"
#include "ir/fold.h"
#include "rewrite/constant_loads.h"

enum { LARGEST_SLICE = 24, MOST_DOMINATORS = 32, FARTHEST_OFFSET = 1 << 14 };

/* A constant; or an unknown value from before the loop plus a small offset, as in a loop from p to
 * p + 16. */
typedef struct {
    Value base;
    int32_t offset;
    uint16_t flags; /* that every addition of the offset has had */
} Term;

/* The instructions that the exit test depends on. Each comes after its operands, unless it is a
 * phi of the header. */
typedef struct {
    Function *function;
    const Body *body;
    const Loops *loops;
    LoopId id;
    const BlockId *blocks;
    Value values[LARGEST_SLICE];
    Term terms[LARGEST_SLICE];
    uint32_t count;
    bool has_freeze; /* so poison may decide the test, and flags prove nothing */
    bool has_floats; /* which the machine may round otherwise than the folder, as by fusing */
} Slice;

static uint32_t place_of(const Slice *slice, Value value)
{
    uint32_t place = 0;
    while (place < slice->count && slice->values[place] != value)
        place++;
    return place;
}

static bool add_to_slice(Slice *slice, Value value, uint32_t depth)
{
    if (value_index(value) == NO_VALUE ||
        !loop_contains(slice->loops, slice->id, slice->blocks[value]) ||
        place_of(slice, value) < slice->count)
        return true;
    const Instruction *instruction = at(slice->body, value);
    if (!is_header_phi(slice->body, &slice->loops->items[slice->id], value)) {
        bool is_load = instruction->opcode == OP_LOAD && access_is_simple(instruction->access);
        if (depth == 0 || !(is_load || instruction_is_pure(instruction)) ||
            OPCODE_INFO[instruction->opcode].operands == LIST)
            return false;
        EACH(field, OPCODE_INFO[instruction->opcode].operands)
            if (!add_to_slice(slice, instruction->operands[field], depth - 1))
                return false;
    }
    if (slice->count == LARGEST_SLICE)
        return false;
    slice->values[slice->count++] = value;
    slice->has_freeze |= instruction->opcode == OP_FREEZE;
    slice->has_floats |= opcode_is(instruction->opcode, ON_FLOATS);
    return true;
}

/* No base if the instruction is not an addition of a small constant. */
static Term add_offset(const Body *body, Term term, const Instruction *sum, Value addend)
{
    uint64_t bits;
    if ((sum->opcode != OP_ADD && sum->opcode != OP_PTRADD) ||
        !constant_read(body, addend, &bits) || type_bits(type_of(body, addend)) < 16)
        return (Term){0};
    int64_t step = sign_extend(bits, type_bits(type_of(body, addend)));
    if (step <= -FARTHEST_OFFSET - term.offset || step >= FARTHEST_OFFSET - term.offset)
        return (Term){0};
    uint16_t flags = term.flags & sum->flags & (step < 0 ? ~NO_UNSIGNED_WRAP : UINT16_MAX);
    return (Term){term.base, term.offset + (int32_t)step, flags};
}

static Term term_of(const Slice *slice, Value value)
{
    uint32_t place = place_of(slice, value);
    if (place < slice->count)
        return slice->terms[place];
    const Instruction *sum = at(slice->body, value);
    Term whole = {value, 0, UINT16_MAX};
    if (value_index(value) == NO_VALUE)
        return whole;
    Term split = add_offset(slice->body, (Term){sum->a, 0, UINT16_MAX}, sum, sum->b);
    return split.base ? split : whole;
}

/* Two offsets from one base compare as the sums do, for equality or if neither sum wraps. */
static Value compare_offsets(const Slice *slice, const Instruction *compare, Term a, Term b)
{
    Function *function = slice->function;
    uint32_t needed = compare->detail & AS_SIGNED ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP;
    if (type_is_pointer(type_of(&function->body, a.base)))
        needed = IN_BOUNDS;
    bool is_equality = compare->detail == PREDICATE_EQ || compare->detail == PREDICATE_NE;
    if (a.base != b.base || compare->type != TYPE_I1 ||
        !(is_equality || (!slice->has_freeze && (a.flags & b.flags & needed))))
        return NO_VALUE;
    uint32_t outcome = a.offset < b.offset ? IF_LESS : a.offset > b.offset ? IF_GREATER : IF_EQUAL;
    return constant_bits(function, TYPE_I1, (compare->detail & outcome) != 0);
}

/* An address constant is a symbol and an offset already. */
static Term as_offset(Function *function, Term term)
{
    Instruction address = *at(&function->body, term.base);
    uint64_t offset = constant_payload(&address);
    if (address.opcode != OP_ADDRESS || offset >= FARTHEST_OFFSET)
        return term;
    return (Term){constant_address(function, address.type, address.c, 0),
                  (int32_t)offset + term.offset, term.flags & IN_BOUNDS};
}

/* No base if it is not known. */
static Term evaluate_term(const Slice *slice, Value value)
{
    Function *function = slice->function;
    Instruction instruction = *at(slice->body, value);
    Term operands[COUNT_OF(instruction.operands)] = {0};
    bool is_constant = true;
    EACH(field, OPCODE_INFO[instruction.opcode].operands) {
        operands[field] = term_of(slice, instruction.operands[field]);
        instruction.operands[field] = operands[field].base;
        is_constant &= value_is_constant(operands[field].base) && operands[field].offset == 0;
    }
    Term result = {.flags = UINT16_MAX};
    if (is_constant) {
        Instruction folded = instruction;
        result.base = instruction.opcode == OP_LOAD
                          ? fold_constant_load(function, instruction.a, instruction.type)
                          : fold(function, &folded);
    }
    if (value_is_constant(result.base))
        return result;
    if (instruction.opcode == OP_ICMP) {
        result.base = compare_offsets(slice, &instruction, as_offset(function, operands[0]),
                                      as_offset(function, operands[1]));
        return result;
    }
    if (is_constant || operands[1].offset != 0)
        return (Term){0};
    return add_offset(slice->body, operands[0], &instruction, operands[1].base);
}

static bool start_slice(Slice *slice, Value condition)
{
    const Loop *loop = &slice->loops->items[slice->id];
    slice->count = 0;
    slice->has_freeze = slice->has_floats = false;
    bool is_whole = add_to_slice(slice, condition, LARGEST_SLICE);
    for (uint32_t place = 0; place < slice->count && is_whole; place++) {
        Value phi = slice->values[place];
        if (!is_header_phi(slice->body, loop, phi))
            continue;
        slice->terms[place] = term_of(slice, initial_value(slice->body, loop, phi));
        is_whole = slice->terms[place].base != NO_VALUE &&
                   add_to_slice(slice, next_value(slice->body, loop, phi), LARGEST_SLICE);
    }
    return is_whole;
}

static bool evaluate_turn(Slice *slice)
{
    EACH(place, slice->count) {
        if (is_header_phi(slice->body, &slice->loops->items[slice->id], slice->values[place]))
            continue;
        slice->terms[place] = evaluate_term(slice, slice->values[place]);
        if (slice->terms[place].base == NO_VALUE)
            return false;
    }
    return true;
}

/* The phis all take their next values at once. */
static void take_back_edge(Slice *slice)
{
    const Loop *loop = &slice->loops->items[slice->id];
    Term next[LARGEST_SLICE];
    EACH(place, slice->count)
        next[place] = is_header_phi(slice->body, loop, slice->values[place])
                          ? term_of(slice, next_value(slice->body, loop, slice->values[place]))
                          : slice->terms[place];
    memcpy(slice->terms, next, slice->count * sizeof *next);
}

/* 0 if the test cannot be evaluated, and more than `most` if the loop goes on for longer. */
static uint32_t count_to_exit(Slice *slice, const Edge *exit, uint32_t most, int64_t *budget)
{
    Value condition = block_terminator(slice->body, exit->source)->a;
    bool leaves_if = exit == outgoing_edge(slice->body, exit->source, 0);
    if (!start_slice(slice, condition))
        return 0;
    for (uint32_t count = 1; count <= most && (*budget -= slice->count + 1) > 0; count++) {
        uint64_t truth;
        if (!evaluate_turn(slice) ||
            !constant_read(slice->body, term_of(slice, condition).base, &truth))
            return 0;
        if (truth == leaves_if)
            return count;
        take_back_edge(slice);
    }
    return UINT32_MAX;
}

/* Only a test that dominates the latch, and is in no inner loop, runs once on every turn. */
static TripCount count_fewest_trips(Function *function, Analyses *analyses, LoopId id,
                                    uint32_t most, int64_t *budget)
{
    Slice slice = {function, &function->body, find_loops(analyses), id,
                   .blocks = defining_blocks(analyses)};
    const Loop *loop = &slice.loops->items[id];
    TripCount fewest = {0};
    if (!loop->latch)
        return fewest;
    BlockId block = loop->latch->source;
    EACH(step, MOST_DOMINATORS) {
        const Edge *exit = exit_edge(slice.body, slice.loops, id, block);
        uint32_t count = exit && slice.loops->innermost[block] == id
                             ? count_to_exit(&slice, exit, most, budget)
                             : 0;
        if (count != 0 && (count <= most || !fewest.exit)) {
            fewest = (TripCount){exit, count, slice.has_freeze || slice.has_floats};
            most = min_u32(most, count);
        }
        if (block == loop->header)
            break;
        block = step + 2 < MOST_DOMINATORS ? block_at(slice.body, block)->dominator : loop->header;
    }
    return fewest;
}

bool has_countable_exit(Function *function, Analyses *analyses, LoopId id)
{
    return count_fewest_trips(function, analyses, id, 1, &(int64_t){INT64_MAX}).exit != NULL;
}

TripCount count_trips(Function *function, Analyses *analyses, LoopId id, uint32_t most,
                      int64_t *budget)
{
    TripCount trips = count_fewest_trips(function, analyses, id, most, budget);
    return trips.count <= most ? trips : (TripCount){0};
}

TripCount bound_trips(const Ranges *ranges, LoopId id, uint32_t most)
{
    const Body *body = ranges->body;
    const Loop *loop = &find_loops(ranges->analyses)->items[id];
    ExitTest test =
        loop->latch ? find_exit_test(ranges->analyses, id, loop->latch->source) : (ExitTest){0};
    int64_t stride = test.counter.stride;
    if (stride <= 0 || stride > INT16_MAX || test.counter.offset != stride || !is_ordering(&test) ||
        !approaches_bound(&test) || !has_trip_count(body, &test))
        return (TripCount){0};
    Value start = initial_value(body, loop, test.counter.phi);
    Range from = range_of(ranges, start), to = range_of(ranges, test.bound);
    Range near = {0, whole_range(type_of(body, test.counter.phi)).high / 2};
    if (!start || !range_contains(near, from) || !range_contains(near, to) || stride > near.high)
        return (TripCount){0};
    int64_t distance = to.high - from.low - !(test.predicate & IF_EQUAL);
    int64_t count = distance < 0 ? 1 : distance / stride + 1;
    bool is_bound = from.low != from.high || to.low != to.high;
    return count <= most ? (TripCount){test.exit, (uint32_t)count, is_bound} : (TripCount){0};
}
