/* Jump threading: an edge into a block that does nothing but choose where to go, and whose choice
 * the edge already settles, goes straight on. The block's phis then no longer dominate their uses,
 * so they become variables that each entering block assigns. So does a cheap value that the block
 * computes for later ones. A block of nothing but phis is bypassed if it feeds such a choice.
 *
 * A constant on the edge settles a choice. So does the dominator's branch on the same condition
 * or its opposite, but only if it settles every edge: threads that diverge there must still come
 * together before a block that both may reach. */
#include "analysis/convergence.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "ir/fold.h"
#include "opt/passes.h"
#include "rewrite/ssa.h"

enum { LONGEST_CHOICE = 4, LONGEST_BLOCK = 32, MOST_CASES = 16, MOST_ARGUMENTS = 1024 };
static_assert((int)MOST_CASES <= (int)MOST_TRACED_EXITS, "each exit has a bit");

typedef struct {
    uint32_t variable;
    Value value;   /* a phi's argument; or else the instruction itself, to be copied */
    uint32_t next; /* from 1 */
} Assignment;

typedef struct {
    Rewriter rewriter;
    Function *function;
    const uint32_t *uses;
    uint32_t *variable_of; /* by value, from 1 */
    Indices demoted;       /* by variable */
    uint32_t *assigned_by; /* by terminator: its first assignment, from 1 */
    ARRAY(Assignment) assignments;
    Convergence convergence;
    SsaBuilder ssa;
} Threader;

/* An edge and, optionally, the one by which its source was entered. */
typedef struct {
    const Edge *last, *earlier;
} Path;

/* The constant that a value is once the path is taken, or NO_VALUE. */
static Value constant_after(Function *function, Path path, Value value)
{
    const Edge *edge = path.last;
    const Body *body = &function->body;
    const Block *block = block_at(body, edge->target);
    if (value >= block->first + block->phi_count && value < block->end) {
        Instruction instruction = *at(body, value);
        EACH(index, OPCODE_INFO[instruction.opcode].operands) {
            instruction.operands[index] =
                constant_after(function, path, instruction.operands[index]);
            if (!instruction.operands[index])
                return NO_VALUE;
        }
        value = fold(function, &instruction);
    } else if (value >= block->first && value < block->end) {
        value = edge_arguments(body, edge).items[value - block->first];
        if (path.earlier && opcode_of(body, value) == OP_PHI)
            return constant_after(function, (Path){path.earlier, NULL}, value);
    }
    return opcode_of(body, value) == OP_CONSTANT ? value : NO_VALUE;
}

/* The exit that repeats the way by which the edge came from the dominator's branch, or NULL. */
static const Edge *repeated_exit(const Body *body, const Edge *entry)
{
    BlockId dominator = block_at(body, entry->target)->dominator;
    bool is_opposite =
        block_terminator(body, dominator)->a != block_terminator(body, entry->target)->a;
    EACH(way, 2)
        if (edge_dominates(body, outgoing_edge(body, dominator, way), entry))
            return outgoing_edge(body, entry->target, way ^ is_opposite);
    return NULL;
}

static bool are_opposites(const Instruction *first, const Instruction *second)
{
    return first->opcode == OP_ICMP && second->opcode == OP_ICMP && first->a == second->a &&
           first->b == second->b && first->detail == predicate_inverted(OP_ICMP, second->detail);
}

static bool repeats_branch(const Body *body, BlockId id)
{
    const Instruction *second = block_terminator(body, id);
    const Instruction *first = block_terminator(body, block_at(body, id)->dominator);
    if (first->opcode != OP_BRANCH || second->opcode != OP_BRANCH ||
        (first->a != second->a && !are_opposites(at(body, first->a), at(body, second->a))))
        return false;
    EACH(index, block_at(body, id)->predecessor_count)
        if (!repeated_exit(body, incoming_edge(body, id, index)))
            return false;
    return true;
}

static const Edge *settled_exit(Function *function, const Edge *entry)
{
    const Body *body = &function->body;
    const Instruction *terminator = block_terminator(body, entry->target);
    Value choice = constant_after(function, (Path){entry, NULL}, terminator->a);
    if (!choice)
        return NULL;
    const Edge *exits = outgoing_edge(body, entry->target, 0);
    if (terminator->opcode == OP_BRANCH)
        return &exits[constant_is_zero(body, choice)];
    EACH(index, block_at(body, entry->target)->edge_count) {
        if (exits[index].match == choice)
            return &exits[index];
    }
    return exits;
}

static const Edge *exit_after(Function *function, const Edge *entry, bool is_repeat)
{
    if (block_at(&function->body, entry->target)->edge_count == 1)
        return outgoing_edge(&function->body, entry->target, 0);
    return is_repeat ? repeated_exit(&function->body, entry) : settled_exit(function, entry);
}

static bool is_used_outside(const Threader *threader, BlockId block, Value value)
{
    return uses_within(&threader->function->body, block, value, threader->uses) !=
           threader->uses[value];
}

/* Whether each entering block can compute it instead, even one that then goes elsewhere. */
static bool is_cheap_to_copy(const Body *body, const Block *block, Value value)
{
    const Instruction *step = at(body, value);
    if (step->opcode != OP_PTRADD &&
        !(step->opcode == OP_ADD && type_is_narrow_integer(step->type)))
        return false;
    EACH(index, 2)
        if (step->operands[index] >= block->first + block->phi_count &&
            step->operands[index] < value)
            return false;
    return true;
}

/* Whether the block does little but decide where to go. */
static bool is_threadable(const Threader *threader, BlockId id)
{
    const Body *body = &threader->function->body;
    const Block *block = block_at(body, id);
    Value start = block->first + block->phi_count;
    if (block->predecessor_count < 2 || block->edge_count == 0 || block->edge_count > MOST_CASES ||
        block->is_loop_header || block->is_irreducible || block->end - start > LONGEST_BLOCK)
        return false;
    uint32_t length = 0;
    for (Value value = start; value < block->end - 1; value++) {
        if (!threader->uses[value])
            continue;
        const Instruction *instruction = at(body, value);
        if (!instruction_is_pure(instruction) ||
            OPCODE_INFO[instruction->opcode].operands == LIST || block->edge_count == 1 ||
            ++length > LONGEST_CHOICE ||
            (is_used_outside(threader, id, value) && !is_cheap_to_copy(body, block, value)))
            return false;
    }
    /* One block could not assign the variables two ways. */
    for (uint32_t index = 1; index < block->predecessor_count; index++) {
        if (incoming_edge(body, id, index)->source == incoming_edge(body, id, index - 1)->source)
            return false;
    }
    return true;
}

static bool has_settled_entry(Function *function, BlockId block)
{
    EACH(index, block_at(&function->body, block)->predecessor_count) {
        if (settled_exit(function, incoming_edge(&function->body, block, index)))
            return true;
    }
    return false;
}

/* Threads that met in the block must not come apart to a convergent operation that it guards. A
 * repeated branch is not worth a loop's single latch. And each shortcut takes its own copy of the
 * exit's arguments. */
static bool may_take_exits(Threader *threader, BlockId id, bool is_repeat)
{
    const Body *body = &threader->function->body;
    const Block *block = block_at(body, id);
    uint32_t guarding = exits_to_convergent(&threader->convergence, id);
    EACH(way, block->edge_count) {
        const Edge *exit = outgoing_edge(body, id, way);
        const Block *target = block_at(body, exit->target);
        if ((uint64_t)block->predecessor_count * target->phi_count > MOST_ARGUMENTS)
            return false;
        bool must_meet =
            (is_repeat && exit->target < id) || (guarding >> way & 1) ||
            (dominating_edge(body, exit->target) &&
             has_convergent(&threader->convergence, exit->target, target->subtree_end));
        if (!must_meet)
            continue;
        uint32_t arrivals = 0;
        EACH(index, block->predecessor_count) {
            const Edge *taken =
                exit_after(threader->function, incoming_edge(body, id, index), is_repeat);
            arrivals += !taken || taken->target == exit->target;
        }
        if (arrivals > 1)
            return false;
    }
    return true;
}

/* Whether a block that only jumps holds back constants that would settle the next one's choice. */
static bool feeds_choice(Threader *threader, BlockId id)
{
    const Body *body = &threader->function->body;
    const Block *block = block_at(body, id);
    const Edge *onward = outgoing_edge(body, id, 0);
    if (block_at(body, onward->target)->edge_count < 2 || !is_threadable(threader, onward->target))
        return false;
    EACH(index, block->predecessor_count) {
        Path path = {onward, incoming_edge(body, id, index)};
        if (constant_after(threader->function, path, block_terminator(body, onward->target)->a))
            return !settled_exit(threader->function, onward);
    }
    return false;
}

static void demote(Threader *threader, BlockId id, Value value)
{
    Arena *scratch = threader->function->scratch;
    const Body *body = &threader->function->body;
    uint32_t index = value - block_at(body, id)->first;
    EACH(entry, block_at(body, id)->predecessor_count) {
        const Edge *edge = incoming_edge(body, id, entry);
        uint32_t *list = &threader->assigned_by[block_at(body, edge->source)->end - 1];
        Values arguments = edge_arguments(body, edge);
        PUSH(scratch, threader->assignments,
             (Assignment){threader->demoted.count,
                          index < arguments.count ? arguments.items[index] : value, *list});
        *list = threader->assignments.count;
    }
    PUSH(scratch, threader->demoted, value);
    threader->variable_of[value] = threader->demoted.count;
}

/* The body's edges with the shortcuts taken, or NULL if there are none. A block that follows a
 * bypassed one waits for another run, as its entries are changing. */
static Edge *choose_shortcuts(Threader *threader)
{
    Edge *shortened = NULL;
    Function *function = threader->function;
    const Body *body = &function->body;
    bool *must_wait = NEW(function->scratch, bool, body->blocks.count);
    EACH_BLOCK(id, body) {
        const Block *block = block_at(body, id);
        if (must_wait[id] || !is_threadable(threader, id))
            continue;
        bool is_repeat = repeats_branch(body, id);
        bool gains = is_repeat || (block->phi_count &&
                                   (block->edge_count == 1 ? feeds_choice(threader, id)
                                                           : has_settled_entry(function, id)));
        if (!gains || !may_take_exits(threader, id, is_repeat))
            continue;
        if (!shortened) {
            shortened = COPY_ITEMS(function->scratch, body->edges);
            threader->variable_of = NEW(function->scratch, uint32_t, body->instructions.count);
            threader->assigned_by = NEW(function->scratch, uint32_t, body->instructions.count);
        }
        /* The last to be demoted is the first to be assigned. */
        for (Value value = block->end - 1; value-- > block->first;)
            if (threader->uses[value] &&
                (value < block->first + block->phi_count || is_used_outside(threader, id, value)))
                demote(threader, id, value);
        EACH(index, block->edge_count)
            must_wait[outgoing_edge(body, id, index)->target] = true;
        EACH(index, block->predecessor_count) {
            const Edge *entry = incoming_edge(body, id, index);
            const Edge *exit = exit_after(function, entry, is_repeat);
            if (exit)
                shortened[entry - body->edges.items] =
                    (Edge){entry->source, exit->target, exit->arguments, entry->match};
        }
    }
    return shortened;
}

static bool place_phis(Threader *threader, const Body *body)
{
    SsaBuilder *ssa = &threader->ssa;
    const Assignment *assignments = threader->assignments.items;
    ssa_start(ssa, threader->function, body, threader->demoted.count);
    EACH(index, threader->demoted.count) {
        ssa->variables[index].type = type_of(body, threader->demoted.items[index]);
        ssa_expect_read(ssa, index, ENTRY_BLOCK);
    }
    EACH_BLOCK(block, body)
        for (uint32_t link = threader->assigned_by[block_at(body, block)->end - 1]; link;
             link = assignments[link - 1].next)
            ssa_expect_assignment(ssa, assignments[link - 1].variable, block);
    return ssa_place_phis(ssa);
}

static void read_variables(Threader *threader, Values values)
{
    EACH(index, values.count) {
        Value value = values.items[index];
        if (!value_is_constant(value) && threader->variable_of[value])
            rewriter_map(&threader->rewriter, value,
                         ssa_read(&threader->ssa, threader->variable_of[value] - 1));
    }
}

static void carry(Rewriter *rewriter, const Edge *edge)
{
    Threader *threader = (Threader *)rewriter;
    read_variables(threader, edge_arguments(rewriter->old, edge));
    ssa_carry(&threader->ssa, rewriter, edge);
}

static Value assigned_value(Threader *threader, Assignment *assignment)
{
    Rewriter *rewriter = &threader->rewriter;
    if (opcode_of(rewriter->old, threader->demoted.items[assignment->variable]) == OP_PHI) {
        read_variables(threader, (Values){&assignment->value, 1});
        return rewriter_value(rewriter, assignment->value);
    }
    read_variables(threader, operands_of(rewriter->old, at(rewriter->old, assignment->value)));
    return rewriter_copy(rewriter, assignment->value);
}

static void rewrite_block(Threader *threader)
{
    Rewriter *rewriter = &threader->rewriter;
    rewriter_phis(rewriter);
    ssa_enter(&threader->ssa, rewriter);
    for (Value value; (value = rewriter_next(rewriter));) {
        read_variables(threader, operands_of(rewriter->old, at(rewriter->old, value)));
        rewriter_map(rewriter, value, rewriter_copy(rewriter, value));
    }
    read_variables(threader, operands_of(rewriter->old, at(rewriter->old, rewriter->terminator)));
    for (uint32_t link = threader->assigned_by[rewriter->terminator]; link;) {
        Assignment *assignment = &threader->assignments.items[link - 1];
        ssa_assign(&threader->ssa, assignment->variable, assigned_value(threader, assignment),
                   rewriter->block);
        link = assignment->next;
    }
    rewriter_terminator(rewriter);
}

bool thread_jumps(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    Arena *scratch = function->scratch;
    Threader threader = {
        .function = function, .uses = use_counts(analyses), .convergence.function = function};
    Edge *shortened = choose_shortcuts(&threader);
    if (!shortened)
        return false;
    const Body *threaded = with_edges(function, shortened);
    if (!place_phis(&threader, threaded))
        return false;

    /* The assignments keep alive what the demoted values did, and those themselves go. */
    uint32_t *uses = arena_copy(scratch, threader.uses, body->instructions.count * sizeof *uses);
    EACH(index, threader.demoted.count)
        uses[threader.demoted.items[index]] = 0;
    rewriter_start_from(&threader.rewriter, function, analyses, threaded, uses);
    threader.rewriter.carry = carry;
    EACH_BLOCK(block, threaded)
        if (rewriter_enter(&threader.rewriter, block))
            rewrite_block(&threader);
    rewriter_finish(&threader.rewriter);
    return true;
}
