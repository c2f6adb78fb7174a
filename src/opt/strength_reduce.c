/* Strength reduction of addresses. One that moves by a fixed step on each turn of a loop becomes a
 * pointer or a 32-bit index that the loop steps, where that saves machine instructions.
 *
 * Often it does not: stepping a pointer takes two, and `base + 4 * sext(i)` one. It pays where an
 * index is multiplied by a variable; and where ptxas will unroll the loop, since the copies of an
 * access then share the pointer. An extension is moved inside only what cannot wrap. Needs loops
 * and induction variables. */
#include "analysis/interval.h"
#include "analysis/loop_summary.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"
#include "rewrite/turns.h"

enum {
    LARGEST_ADDRESS = 24, /* in instructions */
    MOST_POINTERS = 24,
    NEAREST_LEADERS = 8,
    /* Costs are in halves of a machine instruction for each turn. */
    STEP_COST = 4,
    WORD_STEP_COST = 2,
    UNROLLED_STEP_COST = 1,
    LEAST_GAIN = 2,
};

/* The loop invariants that an address is computed from, apart from constants. */
typedef struct {
    Value items[LARGEST_ADDRESS + 1];
    uint32_t count;
} Invariants;

typedef struct {
    Value value, access;
    Invariants invariants;
    Value leader; /* an earlier address, if it keeps a simple distance from one */
    Distance distance;
    Value index; /* a word that can be stepped in its place, unless it leads others */
} Address;

typedef struct {
    ARRAY(Address) addresses;
    uint32_t step_costs;
} Plan;

/* What an address becomes: one of the loop's added phis, plus an invariant. */
typedef struct {
    uint32_t index;
    Value offset;
    Distance distance;
} Pointer;

typedef struct {
    LoopRewriter loop_rewriter;
    Analyses *analyses;
    const Body *body;
    const Loops *loops;
    Plan *plans;       /* by loop */
    bool *is_moved;    /* by value */
    uint32_t *dropped; /* by value: the uses that go if its loop is reduced */
    Pointer *pointers; /* by address */
} Reducer;

/* Finding the addresses. */

typedef struct {
    Reducer *pass;
    LoopId id;
    Invariants *invariants;
    uint32_t size;
    uint32_t variable_factors; /* of its step */
    bool has_product, has_extension;
} Walk;

/* Without flags, a counter does not wrap if its first step does not, and each step is tested. */
static bool stops_in_time(const Walk *walk, Value phi, Opcode extension)
{
    Analyses *analyses = walk->pass->analyses;
    const Loop *loop = &walk->pass->loops->items[walk->id];
    ExitTest test = find_exit_test(analyses, walk->id, loop->latch->source);
    int64_t start;
    return test.counter.phi == phi && test.counter.stride == 1 && test.counter.offset == 1 &&
           test.predicate == (extension == OP_SEXT ? PREDICATE_SLT : PREDICATE_ULT) &&
           !test.extension &&
           read_known_number(analyses, initial_value(analyses->body, loop, phi), &start) &&
           start >= 0 && start < whole_range(type_of(analyses->body, phi)).high;
}

/* Whether the value, so extended to 64 bits, is start + step * turn. */
static bool is_linear(Walk *walk, Value value, Opcode extension)
{
    Analyses *analyses = walk->pass->analyses;
    if (is_invariant(analyses, walk->id, value)) {
        if (!value_is_constant(value))
            walk->invariants->items[walk->invariants->count++] = value;
        return true;
    }
    const Instruction *instruction = at(analyses->body, value);
    if (++walk->size > LARGEST_ADDRESS)
        return false;
    bool is_exact = commutes_with(instruction, extension);
    switch (instruction->opcode) {
    case OP_PHI: {
        Induction counter = induction_of(analyses, walk->id, value);
        walk->variable_factors += counter.stride == 0;
        return counter.phi && (!extension || (counter.flags & no_wrap_flag(extension)) ||
                               stops_in_time(walk, value, extension));
    }
    case OP_SEXT:
    case OP_ZEXT:
        walk->has_extension = true;
        return !extension && is_linear(walk, instruction->a, extension_of(instruction));
    case OP_SHL: is_exact &= opcode_of(analyses->body, instruction->b) == OP_CONSTANT; break;
    case OP_MUL:
        is_exact &= is_invariant(analyses, walk->id, instruction->a) ||
                    is_invariant(analyses, walk->id, instruction->b);
        walk->variable_factors += !value_is_constant(instruction->b);
        walk->has_product |= !value_is_constant(instruction->b);
        break;
    case OP_OR:
    case OP_ADD:
    case OP_SUB:
    case OP_PTRADD: break;
    default: return false;
    }
    return is_exact && is_linear(walk, instruction->a, extension) &&
           is_linear(walk, instruction->b, extension);
}

static bool includes(const Invariants *all, const Invariants *some)
{
    EACH(index, some->count) {
        uint32_t place = 0;
        while (place < all->count && all->items[place] != some->items[index])
            place++;
        if (place == all->count)
            return false;
    }
    return true;
}

/* A pointer that is built from a poison invariant keeps no distance. None of the first address's is
 * poison if the second has them too, or if the first is sure to be accessed. */
static bool may_lead(Reducer *pass, LoopId id, const Address *first, const Address *second)
{
    if (includes(&second->invariants, &first->invariants))
        return true;
    const BlockId *blocks = defining_blocks(pass->analyses);
    Opcode opcode = opcode_of(pass->body, first->access);
    if (opcode != OP_LOAD && opcode != OP_STORE)
        return false;
    if (blocks[first->access] != blocks[second->value])
        return dominates(pass->body, blocks[first->access], blocks[second->value]);
    return first->access < second->value || !summarize_loop(pass->analyses, id)->may_stop;
}

/* Looks for an earlier address that this one can be computed from, by a constant or a multiple of a
 * 32-bit index. An unrolled loop takes no multiple, since each copy would pay for it. */
static bool find_leader(Reducer *pass, LoopId id, Address *own, bool is_shared)
{
    const Plan *plan = &pass->plans[id];
    EACH(back, min_u32(plan->addresses.count, NEAREST_LEADERS)) {
        Address *other = &plan->addresses.items[back];
        Distance distance;
        if (other->leader || type_of(pass->body, other->value) != type_of(pass->body, own->value) ||
            !may_lead(pass, id, other, own) ||
            !linear_distance(pass->body, other->value, own->value, &distance) ||
            (distance.term.index &&
             (is_shared || own->leader || !is_invariant(pass->analyses, id, distance.term.index))))
            continue;
        own->leader = other->value;
        own->distance = distance;
        other->index = NO_VALUE;
    }
    return own->leader != NO_VALUE;
}

static bool is_scaled_extension(const Body *body, Value offset)
{
    const Instruction *scaled = at(body, offset);
    bool is_scaled = (scaled->opcode == OP_SHL || scaled->opcode == OP_MUL);
    Opcode index = opcode_of(body, is_scaled ? scaled->a : offset);
    return is_scaled && value_is_constant(scaled->b) && (index == OP_SEXT || index == OP_ZEXT);
}

/* The word of `invariant + constant * extended word`, or NO_VALUE. */
static Value word_index(Reducer *pass, LoopId id, const Instruction *sum)
{
    if (!is_invariant(pass->analyses, id, sum->a) || !is_scaled_extension(pass->body, sum->b))
        return NO_VALUE;
    Value index = at(pass->body, at(pass->body, sum->b)->a)->a;
    bool is_here = pass->loops->innermost[defining_blocks(pass->analyses)[index]] == id;
    return is_here && type_of(pass->body, index) == TYPE_I32 ? index : NO_VALUE;
}

/* Adds the address to its loop's plan if stepping it might pay. False only if it is not linear. */
static bool consider_address(Reducer *pass, Value access, Value pointer)
{
    Address address = {.value = without_constant_offset(pass->body, pointer), .access = access};
    if (opcode_of(pass->body, address.value) == OP_INTTOPTR)
        address.value = at(pass->body, address.value)->a;
    const Instruction *sum = at(pass->body, address.value);
    if (value_is_constant(address.value) || (sum->opcode != OP_PTRADD && sum->opcode != OP_ADD) ||
        (pass->is_moved && pass->is_moved[address.value]) || type_is_vector(sum->type) ||
        type_of(pass->body, sum->b) != TYPE_I64)
        return true;
    BlockId block = defining_blocks(pass->analyses)[address.value];
    LoopId id = pass->loops->innermost[block];
    Plan *plan = &pass->plans[id];
    Walk walk = {.pass = pass, .id = id, .invariants = &address.invariants};
    if (!pass->loops->items[id].latch || pass->loops->items[id].height > HIGHEST_LOOP ||
        plan->addresses.count == MOST_POINTERS)
        return true;
    if (!is_linear(&walk, address.value, OP_NONE))
        return false;
    /* Of itself, ptxas reduces a 64-bit counter times a constant when it unrolls. */
    bool is_shared = walk.variable_factors == 0 && walk.has_extension &&
                     is_left_to_unroll(pass->analyses, id) &&
                     dominates(pass->body, block, pass->loops->items[id].latch->source);
    /* A grid-stride loop has few turns, and ptxas tends to copy each pointer that it steps. */
    bool is_cheap = walk.variable_factors == 0
                        ? walk.has_extension || is_left_to_unroll(pass->analyses, id)
                        : !walk.has_product && !walk.has_extension;
    if (!is_shared && (is_cheap || !is_wide_pointer(pass->analyses, type_of(pass->body, pointer))))
        return true;
    Arena *scratch = pass->analyses->function->scratch;
    if (!pass->is_moved)
        pass->is_moved = NEW(scratch, bool, pass->body->instructions.count);
    pass->is_moved[address.value] = true;
    /* A step that is scaled takes one widening multiply-add. */
    bool steps_by_word = walk.variable_factors == 1 && walk.has_extension &&
                         opcode_of(pass->body, sum->b) != OP_SEXT &&
                         opcode_of(pass->body, sum->b) != OP_ZEXT;
    if (find_leader(pass, id, &address, is_shared))
        plan->step_costs += address.distance.term.index ? WORD_STEP_COST : 0;
    else
        plan->step_costs += is_shared       ? UNROLLED_STEP_COST
                            : steps_by_word ? WORD_STEP_COST
                                            : STEP_COST;
    if (!address.leader && walk.variable_factors > 1)
        address.index = word_index(pass, id, sum);
    PUSH(scratch, plan->addresses, address);
    return true;
}

/* A row may be linear where the column is not. */
static void consider_access(Reducer *pass, Value access)
{
    Value pointer = operand_in(at(pass->body, access), 0);
    const Instruction *sum = at(pass->body, without_constant_offset(pass->body, pointer));
    if (!consider_address(pass, access, pointer) && sum->opcode == OP_PTRADD)
        consider_address(pass, access, sum->a);
}

/* A 64-bit step costs as much as a 32-bit one and a multiply-add, and takes more registers. */
static void prefer_indices(Reducer *pass, Plan *plan)
{
    uint32_t count = 0;
    EACH(place, plan->addresses.count) {
        Address address = plan->addresses.items[place];
        if (address.index) {
            pass->is_moved[address.value] = false;
            plan->step_costs -= STEP_COST;
            if (pass->is_moved[address.index])
                continue;
            pass->is_moved[address.value = address.index] = true;
            plan->step_costs += WORD_STEP_COST;
        }
        plan->addresses.items[count++] = address;
    }
    plan->addresses.count = count;
}

/* Weighing them. */

/* Shifts and extensions are mostly folded into the instruction that uses them. */
static uint32_t cost_of(const Body *body, const Instruction *instruction, uint32_t uses)
{
    Opcode first = opcode_of(body, instruction->a);
    switch (instruction->opcode) {
    case OP_SHL:
        return instruction->type == TYPE_I64 && uses > 1 && first != OP_SEXT && first != OP_ZEXT
                   ? 4
                   : 0;
    case OP_SEXT:
    case OP_ZEXT: return 0;
    case OP_PTRADD: return is_scaled_extension(body, instruction->b) ? 2 : 4;
    case OP_MUL:
        return instruction->type != TYPE_I64 ? 2 : value_is_constant(instruction->b) ? 0 : 6;
    default: return instruction->type == TYPE_I64 ? 4 : 2;
    }
}

/* Returns the cost of the instruction, and of those that only it keeps alive. */
static uint32_t drop(Reducer *pass, LoopId id, Value value)
{
    const Instruction *instruction = at(pass->body, value);
    uint32_t cost = cost_of(pass->body, instruction, use_counts(pass->analyses)[value]);
    EACH(field, OPCODE_INFO[instruction->opcode].operands) {
        Value operand = instruction->operands[field];
        if (!is_invariant(pass->analyses, id, operand) && !pass->is_moved[operand] &&
            opcode_of(pass->body, operand) != OP_PHI &&
            ++pass->dropped[operand] == use_counts(pass->analyses)[operand])
            cost += drop(pass, id, operand);
    }
    return cost;
}

/* 0 if it does not pay. In an unrolled loop, the counter's step goes too from each copy but one. */
static uint32_t gain_of(Reducer *pass, LoopId id)
{
    const Plan *plan = &pass->plans[id];
    uint32_t saved = plan->addresses.count && is_left_to_unroll(pass->analyses, id) ? 1 : 0;
    EACH(index, plan->addresses.count)
        saved += drop(pass, id, plan->addresses.items[index].value);
    return saved >= plan->step_costs + LEAST_GAIN ? saved - plan->step_costs : 0;
}

/* Building them. */

/* Addresses that keep their distance in one object share a phi, since ptxas copies each one on
 * every turn. With a constant step they do not: it unrolls better if each has its own. */
static Pointer add_pointer(LoopRewriter *loop_rewriter, LoopId id, Line line)
{
    Builder *builder = &loop_rewriter->rewriter.builder;
    const AddedInductions *added = &loop_rewriter->added[id];
    Instruction own = *at(builder->body, line.start);
    EACH(index, value_is_constant(line.step) || own.opcode != OP_PTRADD ? 0 : added->count) {
        Instruction other = *at(builder->body, added->items[index].start);
        if (added->items[index].step == line.step && other.opcode == OP_PTRADD && other.a == own.a)
            return (Pointer){.index = index,
                             .offset = build_binary(builder, OP_SUB, own.b, other.b)};
    }
    return (Pointer){.index = add_induction(loop_rewriter, id, line.start, line.step),
                     .offset = constant_zero(builder->function, type_of(builder->body, line.step))};
}

static void reduce(LoopRewriter *loop_rewriter, LoopId id)
{
    Reducer *pass = (Reducer *)loop_rewriter;
    const Plan *plan = &pass->plans[id];
    EACH(index, plan->addresses.count) {
        const Address *address = &plan->addresses.items[index];
        Pointer *pointer = &pass->pointers[address->value];
        *pointer =
            address->leader
                ? pass->pointers[address->leader]
                : add_pointer(loop_rewriter, id,
                              build_line(&loop_rewriter->rewriter, id, address->value, OP_NONE));
        pointer->distance = address->distance;
    }
    copy_loop(loop_rewriter, id);
}

static Value rebuild(LoopRewriter *loop_rewriter, Value address)
{
    Pointer pointer = ((const Reducer *)loop_rewriter)->pointers[address];
    LoopId id = loop_rewriter->loops->innermost[loop_rewriter->rewriter.block];
    Value leader = build_sum(&loop_rewriter->rewriter.builder,
                             added_phi(loop_rewriter, id, pointer.index), pointer.offset);
    return build_at_distance(&loop_rewriter->rewriter, leader, pointer.distance);
}

bool reduce_strength(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const Loops *loops = find_loops(analyses);
    if (loops->count == 1)
        return false;
    const uint32_t *uses = use_counts(analyses);
    Reducer pass = {.analyses = analyses,
                    .body = body,
                    .loops = loops,
                    .plans = NEW(function->scratch, Plan, loops->count)};
    EACH_BLOCK(block, body)
        if (loops->innermost[block] != NO_LOOP)
            EACH_INSTRUCTION(value, body, block)
                if (uses[value] && opcode_is(body->instructions.items[value].opcode, ACCESSES))
                    consider_access(&pass, value);
    if (!pass.is_moved)
        return false;

    bool *is_chosen = NEW(function->scratch, bool, loops->count);
    pass.dropped = NEW(function->scratch, uint32_t, body->instructions.count);
    uint64_t saved = 0;
    for (LoopId id = 1; id < loops->count; id++) {
        prefer_indices(&pass, &pass.plans[id]);
        uint32_t gain = gain_of(&pass, id);
        is_chosen[id] = gain != 0;
        saved += gain / 2 * loop_frequency(loops, id);
        EACH(index, pass.plans[id].addresses.count)
            pass.is_moved[pass.plans[id].addresses.items[index].value] = is_chosen[id];
    }
    if (!repays_rewrite(loops, saved))
        return false;
    pass.pointers = NEW_UNSET(function->scratch, Pointer, body->instructions.count);
    pass.loop_rewriter = (LoopRewriter){
        .is_chosen = is_chosen, .transform = reduce, .is_moved = pass.is_moved, .rebuild = rebuild};
    return rewrite_loops(&pass.loop_rewriter, function, analyses);
}
