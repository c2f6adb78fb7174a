/* Loop unrolling. A loop whose trip count is known is unrolled fully if the IR asks for that, if it
 * is small, or if its counter indexes an array or a constant table: on a GPU the point of unrolling
 * is that SROA can then keep the array in registers. A loop with a count in its hint is unrolled
 * that many times, here unless it is an innermost one whose trip count is not known. One that is
 * only known to take a few turns at most is unrolled fully too, and each copy keeps its test.
 *
 * Each copy keeps its place in the order of execution and no remainder loop is made, so threads
 * reach a barrier together as before. A nest is unrolled in one run; one whose inner bounds depend
 * on the outer counter takes a run for each level. Needs loops and ranges. */
#include "analysis/uses.h"
#include "ir/calls.h"
#include "opt/passes.h"
#include "rewrite/loop_rewriter.h"
#include "rewrite/trip_count.h"

enum {
    /* The instructions that may be left of a fully unrolled loop. */
    LARGEST_PLAIN = 700,
    LARGEST_INDEXING = 6000,
    LARGEST_HINTED = 40000,
    MOST_TRIPS = 4096,
    MOST_BOUNDED_TRIPS = 8,
    /* How many one function may build, folded or not, beyond a multiple of its own. */
    FREE_GROWTH = 1000000,
    GROWTH_PER_INSTRUCTION = 8,
};

/* A value that follows from constants and the counters of loops, or is the address of an array plus
 * such a value. Unrolling those loops makes it a constant. */
typedef struct {
    uint32_t loops; /* a bit for the depth of each, modulo 32 */
    bool is_static;
    bool is_array;
} Dependence;

typedef struct {
    bool is_candidate; /* it may be unrolled, as far as its hint and its exit tests tell */
    bool is_measured;  /* it is a candidate, or lies in one */
    /* Of one turn, with the inner loops as they will be. */
    uint64_t size; /* what is left after folding */
    uint64_t work; /* what is copied */
    bool indexes_array;
    bool is_unique; /* it holds what may not be duplicated */
    TripCount trips;
    uint32_t copies;
} Plan;

typedef struct {
    LoopRewriter loop_rewriter;
    Function *function;
    const Body *body;
    const Loops *loops;
    Ranges ranges;
    Dependence *dependences; /* by value */
    Plan *plans;             /* by loop */
} Unroller;

static Dependence dependence_of(const Unroller *pass, Value value)
{
    if (value_index(value) != NO_VALUE)
        return pass->dependences[value];
    const Instruction *constant = at(pass->body, value);
    const Symbol *symbol =
        constant->opcode == OP_ADDRESS ? module_symbol(pass->function->module, constant->c) : NULL;
    return (Dependence){.is_static = true,
                        .is_array = symbol && symbol->kind == SYMBOL_VARIABLE &&
                                    (symbol->attributes & VARIABLE_CONSTANT)};
}

static uint32_t depth_bit(const Loop *loop)
{
    return UINT32_C(1) << loop->depth % 32;
}

/* A phi of a header counts as a counter if it starts static and takes a static step. */
static Dependence dependence_of_phi(const Unroller *pass, const Loop *loop, Value phi)
{
    const Body *body = pass->body;
    Value initial = loop->latch ? initial_value(body, loop, phi) : NO_VALUE;
    if (initial == NO_VALUE || type_is_float(type_of(body, phi)))
        return (Dependence){0};
    const Instruction *next = at(body, next_value(body, loop, phi));
    Dependence dependence = dependence_of(pass, initial);
    dependence.is_static &= OPCODE_INFO[next->opcode].operands == 2 && next->a == phi &&
                            dependence_of(pass, next->b).is_static;
    dependence.loops |= depth_bit(loop);
    return dependence;
}

static Dependence find_dependence(const Unroller *pass, const Loop *loop, Value value)
{
    const Instruction *instruction = at(pass->body, value);
    if (instruction->opcode == OP_ALLOCA)
        return (Dependence){.is_static = true, .is_array = true};
    if (loop->depth > 0 && is_header_phi(pass->body, loop, value))
        return dependence_of_phi(pass, loop, value);
    uint32_t count = OPCODE_INFO[instruction->opcode].operands;
    bool is_table_load = instruction->opcode == OP_LOAD &&
                         at(pass->body, instruction->a)->opcode == OP_PTRADD &&
                         value_is_constant(at(pass->body, instruction->a)->a) &&
                         dependence_of(pass, instruction->a).is_array;
    if (count == 0 || count == LIST || !(is_table_load || instruction_is_pure(instruction)))
        return (Dependence){0};
    Dependence whole = {.is_static = true};
    EACH(field, count) {
        Dependence part = dependence_of(pass, instruction->operands[field]);
        whole.loops |= part.loops;
        whole.is_static &= part.is_static;
        whole.is_array |= part.is_array && type_is_pointer(instruction->type);
    }
    return whole;
}

/* Marks those of the loops around this one, and itself, that the value depends on. */
static void note_indexing(Unroller *pass, LoopId id, Dependence dependence)
{
    for (uint32_t left = dependence.is_static ? dependence.loops : 0; left && id != NO_LOOP;
         id = pass->loops->items[id].parent) {
        pass->plans[id].indexes_array |= (left & depth_bit(&pass->loops->items[id])) != 0;
        left &= ~depth_bit(&pass->loops->items[id]);
    }
}

static void measure_instruction(Unroller *pass, LoopId id, Value value)
{
    const Instruction *instruction = at(pass->body, value);
    Plan *plan = &pass->plans[id];
    bool is_free = pass->dependences[value].is_static || instruction->opcode == OP_PHI ||
                   instruction->opcode == OP_JUMP;
    if (instruction->opcode == OP_PTRADD || instruction->opcode == OP_BRANCH)
        is_free |=
            dependence_of(pass, instruction->opcode == OP_PTRADD ? instruction->b : instruction->a)
                .is_static;
    EACH(field, opcode_is(instruction->opcode, ACCESSES) ? 2U : 0U) {
        Dependence address = dependence_of(pass, operand_in(instruction, field));
        if (address.is_array)
            note_indexing(pass, id, address);
        is_free |= field == 0 && address.is_array && address.is_static;
    }
    plan->size += !is_free;
    plan->work += 1 + operands_of(pass->body, instruction).count / 4;
    plan->is_unique |= !may_duplicate(pass->function, instruction);
}

static void measure_loops(Unroller *pass, const uint32_t *uses)
{
    EACH_BLOCK(block, pass->body) {
        LoopId id = pass->loops->innermost[block];
        bool is_measured = pass->plans[id].is_measured;
        /* Elsewhere, only the addresses of allocas matter. */
        if (!is_measured && !body_has(pass->body, OP_ALLOCA))
            continue;
        pass->plans[id].work += block_at(pass->body, block)->edge_count;
        EACH_INSTRUCTION(value, pass->body, block) {
            Type type = pass->body->instructions.items[value].type;
            if (!uses[value] || !(is_measured || type_is_pointer(type)))
                continue;
            pass->dependences[value] = find_dependence(pass, &pass->loops->items[id], value);
            if (is_measured)
                measure_instruction(pass, id, value);
        }
    }
}

static uint32_t hint_of(const Unroller *pass, LoopId id)
{
    return block_at(pass->body, pass->loops->items[id].header)->unroll;
}

/* The copies to make of a loop whose inner loops are planned; 0 to leave it. */
static uint32_t choose_copies(Unroller *pass, Analyses *analyses, LoopId id, int64_t *budget)
{
    Plan *plan = &pass->plans[id];
    uint32_t hint = hint_of(pass, id);
    if (!plan->is_candidate || plan->is_unique)
        return 0;
    uint64_t largest = hint != UNROLL_UNSPECIFIED ? LARGEST_HINTED
                       : plan->indexes_array      ? LARGEST_INDEXING
                                                  : LARGEST_PLAIN;
    /* A test at the top of the loop runs once more than the rest. */
    uint32_t most = (uint32_t)min_u64(largest / (plan->size + 1), MOST_TRIPS) + 1;
    bool has_count = hint_is_count(hint);
    uint32_t sought = has_count ? MOST_TRIPS : most;
    if (plan->trips.count == 0 || plan->trips.count > sought || plan->trips.is_bound) {
        TripCount counted = count_trips(pass->function, analyses, id, sought, budget);
        if (counted.exit || plan->trips.count > min_u32(most - 1, MOST_BOUNDED_TRIPS))
            plan->trips = counted;
    }
    uint32_t trips = plan->trips.count;
    if (trips == 0 && pass->loops->items[id].height == 0)
        return 0;
    uint32_t copies = has_count && (trips == 0 || trips > hint + 1) ? hint : trips;
    if (copies > most || (int64_t)(plan->work * copies) > *budget)
        return 0;
    *budget -= (int64_t)(plan->work * copies);
    return copies;
}

/* The bound of an inner loop may become a constant when an outer one is unrolled. */
static void pass_on_indexing(Unroller *pass, LoopId id)
{
    const Loop *loop = &pass->loops->items[id];
    BlockId tests[] = {loop->header, loop->latch ? loop->latch->source : loop->header};
    EACH(index, COUNT_OF(tests))
        if (exit_edge(pass->body, pass->loops, id, tests[index]))
            note_indexing(pass, id,
                          dependence_of(pass, block_terminator(pass->body, tests[index])->a));
}

/* By loop, whether it is unrolled; NULL if none is. Inner loops are planned first. */
static const bool *plan_loops(Unroller *pass, Analyses *analyses)
{
    Function *function = pass->function;
    int64_t allowed =
        FREE_GROWTH + GROWTH_PER_INSTRUCTION * (int64_t)function->symbol->function.size;
    int64_t budget = allowed - function->unrolling_work;
    bool *is_chosen = NULL;
    for (LoopId id = pass->loops->count; --id > NO_LOOP;) {
        Plan *plan = &pass->plans[id], *parent = &pass->plans[pass->loops->items[id].parent];
        plan->copies = choose_copies(pass, analyses, id, &budget);
        if (plan->indexes_array && plan->trips.count == 0)
            pass_on_indexing(pass, id);
        parent->size += plan->size * max_u32(plan->copies, 1);
        parent->work += plan->work * max_u32(plan->copies, 1);
        parent->is_unique |= plan->is_unique;
        if (plan->copies == 0)
            continue;
        if (!is_chosen)
            is_chosen = NEW(function->scratch, bool, pass->loops->count);
        is_chosen[id] = true;
    }
    function->unrolling_work = (uint32_t)(allowed - budget);
    return is_chosen;
}

/* Where the trip count is exact, only one copy can leave by that test. */
static void unroll(LoopRewriter *loop_rewriter, LoopId id)
{
    Rewriter *rewriter = &loop_rewriter->rewriter;
    const Plan *plan = &((const Unroller *)loop_rewriter)->plans[id];
    const Edge *exit = plan->trips.count ? plan->trips.exit : NULL;
    BlockId header = loop_rewriter->loops->items[id].header;
    bool is_partial = plan->copies != plan->trips.count;
    jump_to_header(loop_rewriter, id);
    BlockId first = rewriter->blocks[header];
    for (uint32_t copy = 0;
         copy < plan->copies && enter_header(loop_rewriter, id, is_partial && copy == 0); copy++) {
        if (is_partial) {
            block_at(rewriter->builder.body, first)->unroll = UNROLL_NEVER;
            rewriter->blocks[header] =
                copy + 1 < plan->copies ? builder_new_block(&rewriter->builder) : first;
        }
        if (exit && plan->trips.is_bound) {
            loop_rewriter->forced_edges[exit->source] = copy + 1 == plan->trips.count ? exit : NULL;
        } else if (exit) {
            const Edge *edges = outgoing_edge(rewriter->old, exit->source, 0);
            bool may_leave = copy == (plan->trips.count - 1) % plan->copies;
            loop_rewriter->forced_edges[exit->source] = !may_leave   ? &edges[exit == edges]
                                                        : is_partial ? NULL
                                                                     : exit;
        }
        copy_turn(loop_rewriter, id);
    }
}

static bool find_candidates(Unroller *pass, Analyses *analyses)
{
    bool has_any = false;
    for (LoopId id = NO_LOOP + 1; id < pass->loops->count; id++) {
        const Loop *loop = &pass->loops->items[id];
        Plan *plan = &pass->plans[id];
        uint32_t hint = hint_of(pass, id);
        if (hint != UNROLL_NEVER && hint != UNROLL_BY_ASSEMBLER && loop->height <= HIGHEST_LOOP) {
            plan->trips = bound_trips(&pass->ranges, id, MOST_TRIPS);
            if (plan->trips.is_bound && plan->trips.count > MOST_BOUNDED_TRIPS)
                plan->trips = (TripCount){0};
            has_any |= plan->is_candidate = plan->trips.exit || hint_is_count(hint) ||
                                            has_countable_exit(pass->function, analyses, id);
        }
        plan->is_measured = plan->is_candidate || pass->plans[loop->parent].is_measured;
    }
    return has_any;
}

bool unroll_loops(Function *function, Analyses *analyses)
{
    const Loops *loops = find_loops(analyses);
    if (loops->count == 1)
        return false;
    Unroller pass = {
        .function = function,
        .body = &function->body,
        .loops = loops,
        .ranges = ranges_start(analyses),
        .plans = NEW(function->scratch, Plan, loops->count),
    };
    if (!find_candidates(&pass, analyses))
        return false;
    pass.dependences = NEW(function->scratch, Dependence, function->body.instructions.count);
    measure_loops(&pass, use_counts(analyses));
    pass.loop_rewriter = (LoopRewriter){
        .is_chosen = plan_loops(&pass, analyses), .transform = unroll, .copies_blocks = true};
    function->must_keep_long_loops |= *pass.ranges.has_assumed_slow_loop;
    return pass.loop_rewriter.is_chosen && rewrite_loops(&pass.loop_rewriter, function, analyses);
}
