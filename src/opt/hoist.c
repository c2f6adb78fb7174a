/* Partial redundancy elimination for rows of guarded blocks, as in `if (i + k < n) use(p[i + k])`.
 * No such block dominates the next, so value numbering leaves each to compute the address again.
 * Cheap integer arithmetic that is repeated after a guard moves above it, and loses its flags. That
 * adds no work, since only a block that is short enough to be predicated gives any up. The address
 * of a lone guarded store moves too, or ptxas loads the base from the parameters again for each. */
#include "analysis/uses.h"
#include "ir/cfg.h"
#include "opt/passes.h"
#include "rewrite/rewriter.h"

enum {
    TABLE_SIZE = 1024,
    /* In instructions. */
    FARTHEST_REPEAT = 200, /* which spares registers */
    LONGEST_PREDICATED = 24,
    LONGEST_STORE = 6,
};

typedef struct {
    Value value;
    BlockId block;
} Entry;

typedef struct {
    Rewriter rewriter;
    const Body *body;
    Entry *table;     /* the latest with each hash, of those in guarded blocks */
    Value *originals; /* by value: the one that it repeats; for a hoisted one, itself */
    bool has_any;
} Hoister;

static bool is_cheap(const Instruction *instruction)
{
    static const bool CHEAP[OPCODE_COUNT] = {
        [OP_PTRADD] = true, [OP_ADD] = true,  [OP_SUB] = true,  [OP_MUL] = true, [OP_SHL] = true,
        [OP_LSHR] = true,   [OP_ASHR] = true, [OP_AND] = true,  [OP_OR] = true,  [OP_XOR] = true,
        [OP_SEXT] = true,   [OP_ZEXT] = true, [OP_TRUNC] = true};
    return CHEAP[instruction->opcode] && !type_is_vector(instruction->type) &&
           instruction->type != TYPE_I1 && type_element_bits(instruction->type) <= 64;
}

/* Whether it is all that one way of a branch runs before the two ways meet, and is short. */
static bool is_guarded(const Body *body, BlockId id)
{
    const Block *block = block_at(body, id);
    if (block->predecessor_count != 1 || block->phi_count != 0 || block->edge_count != 1 ||
        block->end - block->first > LONGEST_PREDICATED ||
        block_terminator(body, block->dominator)->opcode != OP_BRANCH)
        return false;
    BlockId join = outgoing_edge(body, id, 0)->target;
    return join > id && block_at(body, join)->dominator == block->dominator;
}

static Value original_of(const Hoister *pass, Value value)
{
    Value original = pass->originals[value_index(value)];
    return original ? original : value;
}

/* Such a block is sure to be predicated, unless its guard can end the thread instead. */
static bool is_lone_store(const Body *body, BlockId guarded)
{
    const Block *block = block_at(body, guarded);
    const Block *join = block_at(body, outgoing_edge(body, guarded, 0)->target);
    return block->end - block->first <= LONGEST_STORE && join->end - join->first > 1 &&
           opcode_of(body, block->end - 2) == OP_STORE;
}

static bool waits_for_guard(const Hoister *pass, Value value, BlockId guarded)
{
    const Block *block = block_at(pass->body, guarded);
    return value >= block->first && value < block->end && !pass->originals[value];
}

/* A collision loses a repeat, so the hash must not depend on the numbers of constants, which differ
 * between text and bitcode. */
static inline uint32_t hashed_operand(const Body *body, Value value)
{
    if (!value_is_constant(value))
        return value;
    const Instruction *constant = at(body, value);
    bool is_plain = constant->opcode == OP_CONSTANT || constant->opcode == OP_ADDRESS;
    return ~(is_plain ? constant->a + (constant->c << 16) : constant->opcode);
}

/* An operand from the guarded block is equal to one after it only if it has been hoisted. */
static void number(Hoister *pass, Value value, BlockId block, bool may_move)
{
    const Body *body = pass->body;
    const Instruction *own = &body->instructions.items[value];
    Value a = original_of(pass, own->a), b = original_of(pass, own->b);
    uint64_t key = (uint64_t)(hashed_operand(body, a) ^ (uint32_t)own->opcode << 24) << 32 |
                   hashed_operand(body, b);
    Entry *entry = &pass->table[hash_to_range(key, TABLE_SIZE)];
    const Instruction *held = &body->instructions.items[entry->value];
    if (held->opcode == own->opcode && held->type == own->type && original_of(pass, held->a) == a &&
        original_of(pass, held->b) == b && value - entry->value < FARTHEST_REPEAT &&
        dominates(body, outgoing_edge(body, entry->block, 0)->target, block)) {
        pass->originals[value] = pass->originals[entry->value] = entry->value;
        pass->has_any = true;
    } else if (may_move) {
        *entry = (Entry){value, block};
        if (is_lone_store(body, block) && !waits_for_guard(pass, own->a, block) &&
            !waits_for_guard(pass, own->b, block)) {
            pass->originals[value] = value;
            pass->has_any = true;
        }
    }
}

static void hoist_from(Hoister *pass, BlockId guarded)
{
    Rewriter *rewriter = &pass->rewriter;
    EACH_INSTRUCTION(value, rewriter->old, guarded) {
        if (pass->originals[value] != value)
            continue;
        Instruction moved = *at(rewriter->old, value);
        moved.flags = 0;
        moved.a = rewriter_value(rewriter, original_of(pass, moved.a));
        moved.b = rewriter_value(rewriter, original_of(pass, moved.b));
        rewriter_map(rewriter, value, build(&rewriter->builder, moved));
    }
}

bool hoist_repeats(Function *function, Analyses *analyses)
{
    const Body *body = &function->body;
    const uint32_t *uses = use_counts(analyses);
    Hoister pass = {.body = body};
    Value reach = NO_VALUE; /* no later value can repeat one in a guarded block */
    EACH_BLOCK(block, body) {
        bool may_move = is_guarded(body, block);
        if (may_move && !pass.originals) {
            pass.originals = NEW(function->scratch, Value, body->instructions.count);
            pass.table = NEW(function->scratch, Entry, TABLE_SIZE);
        }
        const Block *own = block_at(body, block);
        reach = may_move ? own->end + FARTHEST_REPEAT : reach;
        for (Value value = own->first + own->phi_count; value < min_u32(own->end - 1, reach);
             value++)
            if (is_cheap(&body->instructions.items[value]) && uses[value])
                number(&pass, value, block, may_move);
    }
    if (!pass.has_any)
        return false;
    Rewriter *rewriter = &pass.rewriter;
    rewriter_start(rewriter, function, analyses);
    EACH_BLOCK(block, rewriter->old) {
        if (!rewriter_enter(rewriter, block))
            continue;
        rewriter_phis(rewriter);
        for (Value value; (value = rewriter_next(rewriter));)
            rewriter_map(rewriter, value,
                         pass.originals[value] ? rewriter_value(rewriter, pass.originals[value])
                                               : rewriter_copy(rewriter, value));
        EACH(index, block_at(rewriter->old, block)->edge_count) {
            BlockId target = outgoing_edge(rewriter->old, block, index)->target;
            if (is_guarded(rewriter->old, target))
                hoist_from(&pass, target);
        }
        rewriter_terminator(rewriter);
    }
    rewriter_finish(rewriter);
    return true;
}
