/* Sinks pure instructions past a loop that does not use them, so that they hold no registers while
 * it runs. A tiled kernel computes the indices of its whole output before its main loop, and ptxas
 * would spill them.
 *
 * Also sinks them behind a guard that all their uses lie behind, if a division is among them: ptxas
 * moves plain arithmetic by itself, but not its routines. Needs loops. */
#include "analysis/loop_summary.h"
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum {
    FEWEST_SPARED = 32,   /* ptxas finds room for fewer, or computes them again by itself */
    FEWEST_CARRIED = 128, /* in bytes */
    LONGEST_CLIMB = 32,   /* in the dominator tree */
};

/* The blocks that use a value lie from `first` up to `end`, which is 0 until there is one. */
typedef struct {
    BlockId first, end;
    BlockId old_end; /* before any user sinks */
} UseSpan;

typedef struct {
    const Body *body;
    const Loops *loops;
    const uint32_t *uses;
    uint32_t *headers_before; /* by block: how many of those before it head a loop */
    UseSpan *spans;           /* by value */
    Value *newcomers;         /* by block: the first value that sinks to it */
    Value *next;              /* by value that sinks: the one after it there, or else itself */
    bool has_guarded_division;
    int64_t spared; /* how many fewer values live through a loop */
} Sinker;

static inline void note_use(Sinker *pass, Value value, BlockId old_block, BlockId block)
{
    UseSpan *span = &pass->spans[value_index(value)];
    span->first = span->end == 0 ? block : min_u32(span->first, block);
    span->end = max_u32(span->end, block + 1);
    span->old_end = max_u32(span->old_end, old_block + 1);
}

static inline bool has_loop_between(const Sinker *pass, BlockId from, BlockId to)
{
    return pass->headers_before[to] > pass->headers_before[from + 1];
}

/* The last block that dominates all the uses and lies in the same loop, so runs no more often. */
static BlockId last_place(const Sinker *pass, UseSpan span, BlockId own)
{
    BlockId block = span.first;
    EACH(step, LONGEST_CLIMB) {
        if (dominates(pass->body, block, span.end - 1) &&
            pass->loops->innermost[block] == pass->loops->innermost[own])
            return block;
        block = block_at(pass->body, block)->dominator;
    }
    return own;
}

/* How many operands would have to live longer. An argument can be read again at no cost. */
static uint32_t count_lengthened(const Sinker *pass, const Instruction *instruction, BlockId to)
{
    Values operands = operands_of(pass->body, instruction);
    uint32_t count = 0;
    EACH(index, operands.count) {
        Value operand = value_index(operands.items[index]);
        count += operand && opcode_of(pass->body, operand) != OP_ARGUMENT &&
                 pass->spans[operand].end <= to;
    }
    return count;
}

/* Among the dominators of `block` below `own`, the last in the same loop that a branch may skip. */
static BlockId nearest_guarded(const Sinker *pass, BlockId block, BlockId own)
{
    const Body *body = pass->body;
    for (uint32_t step = 0; step < LONGEST_CLIMB && block > own; step++) {
        BlockId above = block_at(body, block)->dominator;
        LoopId loop = pass->loops->innermost[own];
        if (block_at(body, block)->predecessor_count == 1 &&
            block_at(body, above)->edge_count > 1 && pass->loops->innermost[block] == loop &&
            pass->loops->innermost[above] == loop)
            return block;
        block = above;
    }
    return own;
}

static BlockId choose_block(Sinker *pass, Value value, BlockId own)
{
    const Instruction *instruction = &pass->body->instructions.items[value];
    if (pass->spans[value].first <= own || !instruction_is_pure(instruction) ||
        instruction->opcode == OP_ARGUMENT)
        return own;
    BlockId to = last_place(pass, pass->spans[value], own);
    BlockId guarded = nearest_guarded(pass, to, own);
    if (guarded != own && is_slow_division(instruction)) {
        pass->has_guarded_division = true;
        return guarded;
    }
    if (count_lengthened(pass, instruction, to) > 1)
        return own;
    return has_loop_between(pass, own, to) ? to : guarded;
}

/* It goes backwards, so each user has its place before its operands are given theirs. */
static void plan_block(Sinker *pass, BlockId id)
{
    const Body *body = pass->body;
    const Block *block = block_at(body, id);
    EACH(index, block->edge_count) {
        const Edge *edge = outgoing_edge(body, id, index);
        Values arguments = edge_arguments(body, edge);
        EACH(phi, arguments.count)
            if (pass->uses[block_at(body, edge->target)->first + phi])
                note_use(pass, arguments.items[phi], id, id);
    }
    for (Value value = block->end; value-- > block->first + block->phi_count;) {
        if (!pass->uses[value])
            continue;
        BlockId target = choose_block(pass, value, id);
        UseSpan span = pass->spans[value];
        if (span.end > id + 1)
            pass->spared += has_loop_between(pass, id, span.old_end - 1) -
                            has_loop_between(pass, target, span.end - 1);
        if (target != id) {
            pass->next[value] = pass->newcomers[target] ? pass->newcomers[target] : value;
            pass->newcomers[target] = value;
        }
        Values operands = operands_of(body, &body->instructions.items[value]);
        EACH(index, operands.count)
            note_use(pass, operands.items[index], id, target);
    }
}

static void copy_newcomers(const Sinker *pass, Rewriter *rewriter)
{
    for (Value value = pass->newcomers[rewriter->block], last = NO_VALUE; value != last;
         last = value, value = pass->next[value]) {
        rewriter->builder.location = at(rewriter->old, value)->location;
        rewriter_map(rewriter, value, rewriter_copy(rewriter, value));
    }
}

/* Registers are short where a loop carries much from turn to turn, as a tile's accumulators. */
static bool is_short_of_registers(const Function *function, const Block *header)
{
    uint64_t size = 0;
    for (Value phi = header->first; phi < header->first + header->phi_count; phi++)
        size += type_size(function->types, type_of(&function->body, phi));
    return size >= FEWEST_CARRIED;
}

/* In a function with an irreducible cycle, a later block may run more often. */
static bool may_gain(const Function *function)
{
    const Body *body = &function->body;
    bool has_division = body_has(body, OP_FDIV) || body_has(body, OP_SQRT) ||
                        body_has(body, OP_SDIV) || body_has(body, OP_UDIV) ||
                        body_has(body, OP_SREM) || body_has(body, OP_UREM);
    bool has_reason = false;
    EACH_BLOCK(id, body) {
        const Block *block = block_at(body, id);
        if (block->is_irreducible)
            return false;
        has_reason |= block->is_loop_header && is_short_of_registers(function, block);
        if (has_division && !has_reason && block->subtree_end > id + 1)
            EACH_INSTRUCTION(value, body, id)
                has_reason |= is_slow_division(&body->instructions.items[value]);
    }
    return has_reason;
}

bool sink_instructions(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    if (!may_gain(function))
        return false;
    Sinker pass = {.body = body,
                   .loops = find_loops(analyses),
                   .uses = use_counts(analyses),
                   .headers_before = NEW(function->scratch, uint32_t, body->blocks.count + 1),
                   .spans = NEW(function->scratch, UseSpan, body->instructions.count),
                   .newcomers = NEW(function->scratch, Value, body->blocks.count),
                   .next = NEW(function->scratch, Value, body->instructions.count)};
    EACH_BLOCK(block, body)
        pass.headers_before[block + 1] =
            pass.headers_before[block] + block_at(body, block)->is_loop_header;
    for (BlockId block = body->blocks.count; block-- > 0;)
        plan_block(&pass, block);
    if (pass.spared < FEWEST_SPARED && !pass.has_guarded_division)
        return false;
    Rewriter rewriter;
    rewriter_start(&rewriter, function, analyses);
    EACH_BLOCK(block, rewriter.old) {
        if (!rewriter_enter(&rewriter, block))
            continue;
        rewriter_phis(&rewriter);
        copy_newcomers(&pass, &rewriter);
        for (Value value; (value = rewriter_next(&rewriter));)
            if (!pass.next[value])
                rewriter_map(&rewriter, value, rewriter_copy(&rewriter, value));
        rewriter_terminator(&rewriter);
    }
    rewriter_finish(&rewriter);
    return true;
}
