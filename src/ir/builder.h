/* The instruction builder that passes use. It folds constants, applies algebraic identities, and
 * reuses an equal pure value that dominates (hash-based value numbering, scoped by the dominator
 * tree). */
#ifndef PTXC_IR_BUILDER_H
#define PTXC_IR_BUILDER_H

#include "ir/constant.h"

/* What is known of a value while the body is being built. */
typedef struct {
    Value earlier; /* the next in its hash chain, if it is in one */
    BlockId block;
} ValueState;

/* A hash chain of values that may be reused. Nearly every lookup misses, and a Bloom filter shows
 * that without a walk, whose length the processor could not predict. */
typedef struct {
    Value latest;
    uint32_t bloom; /* one bit for each value, chosen by its hash */
} Bucket;

/* What is known of a block while the body is being built. */
typedef struct {
    BlockId dominator;
    uint32_t last_incoming; /* the newest edge into it, from 1; 0 if there is none yet */
    bool is_in_scope;       /* it dominates the current block */
} BlockState;

typedef struct {
    Function *function;
    Body *body;
    BlockId block;
    Location location; /* given to each new instruction */

    ARRAY(BlockState) states;
    Indices earlier_incoming; /* for each edge, the one before it into the same block, from 1 */
    ValueState *values;
    uint32_t room; /* in `values` and in the body's instructions; always more than they hold */
    uint32_t checkpoint; /* the count at which to make room, or to empty the buckets */
    Bucket *buckets;
    uint32_t bucket_mask;
} Builder;

/* Builds into the function's body, which must be empty. `expected` is a guess at its size. */
void builder_start(Builder *builder, Function *function, uint32_t expected);

/* The instruction's value, which may be a constant or an earlier value. It has no list. */
Value build_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c);

/* The same, for one that is pure and that `fold` would leave as it is. */
Value reuse_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c);

/* Appends it as it is. */
Value append_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c);

/* The same three, taking an Instruction. It need not be pure. */
static ALWAYS_INLINE Value build(Builder *builder, Instruction new)
{
    return build_fields(builder, head_of(&new), new.a, new.b, new.c);
}

static ALWAYS_INLINE Value build_folded(Builder *builder, Instruction new)
{
    return opcode_is(new.opcode, PINNED | READS | WRITES)
               ? append_fields(builder, head_of(&new), new.a, new.b, new.c)
               : reuse_fields(builder, head_of(&new), new.a, new.b, new.c);
}

static ALWAYS_INLINE Value build_exactly(Builder *builder, Instruction new)
{
    return append_fields(builder, head_of(&new), new.a, new.b, new.c);
}

/* Appends instructions that the caller then fills in, and notes in `opcodes`. Returns the first. */
Value append_places(Builder *builder, uint32_t count);

/* As build_fields, for an instruction that has a list in place of a and b. */
Value build_listed(Builder *builder, InstructionHead head, const Value *operands, uint32_t count,
                   uint32_t c);

static ALWAYS_INLINE Value build_list(Builder *builder, Instruction new, const Value *operands,
                                      uint32_t count)
{
    return build_listed(builder, head_of(&new), operands, count, new.c);
}

static inline Value build_unary(Builder *builder, Opcode opcode, Type type, Value a)
{
    return build(builder, (Instruction){.opcode = (uint8_t)opcode, .type = type, .a = a});
}

/* The result has the type of `a`. */
static inline Value build_binary(Builder *builder, Opcode opcode, Value a, Value b)
{
    Type type = type_of(builder->body, a);
    return build(builder, (Instruction){.opcode = (uint8_t)opcode, .type = type, .a = a, .b = b});
}

/* OP_ICMP or OP_FCMP, by the type of the operands. */
Instruction compare_instruction(const Body *body, uint32_t predicate, Value a, Value b);

static inline Value build_compare(Builder *builder, uint32_t predicate, Value a, Value b)
{
    return build(builder, compare_instruction(builder->body, predicate, a, b));
}

Value build_select(Builder *builder, Value condition, Value if_true, Value if_false);

/* Truncates, or extends by `extension`, or does nothing, to reach the type. */
Value build_resize(Builder *builder, Opcode extension, Type type, Value value);

/* A pointer plus a constant number of bytes. */
Value build_offset(Builder *builder, Value pointer, int64_t bytes);

/* Blocks are built one at a time, each after those that dominate it. `dominator` is one of those,
 * best the nearest: its values, and those of its own dominators, are the ones reused. */
void builder_enter(Builder *builder, BlockId block, BlockId dominator);

/* The nearest block in scope that dominates the source of every edge into `block` so far. */
BlockId builder_common_dominator(Builder *builder, BlockId block);

static inline bool builder_has_edge_to(const Builder *builder, BlockId block)
{
    return builder->states.items[block].last_incoming != 0;
}

/* Returns the first; the others follow it. */
BlockId builder_new_blocks(Builder *builder, uint32_t count);

static inline BlockId builder_new_block(Builder *builder)
{
    return builder_new_blocks(builder, 1);
}

/* Whether a value that is built already may be used in the current block. */
static inline bool builder_has_in_scope(const Builder *builder, Value value)
{
    return builder->states.items[builder->values[value_index(value)].block].is_in_scope;
}

/* A block's phis are built straight after entering it. */
Value build_phi(Builder *builder, Type type);

/* A block ends with its edges, in order, and then its terminator. */
void build_edge(Builder *builder, BlockId target, Value match, const Value *arguments,
                uint32_t count);
void build_terminator(Builder *builder, Opcode opcode, Value operand);
void build_jump(Builder *builder, BlockId target, const Value *arguments, uint32_t count);

/* As build_edge, for arguments that are among the body's lists already. */
static ALWAYS_INLINE void build_listed_edge(Builder *builder, BlockId target, Value match,
                                            uint32_t arguments)
{
    function_add_edge(builder->function, (Edge){builder->block, target, arguments, match});
    BlockState *state = &builder->states.items[target];
    PUSH(builder->function->scratch, builder->earlier_incoming, state->last_incoming);
    state->last_incoming = builder->earlier_incoming.count;
}

/* If the only edge into `block` so far is the jump that ended the last block built, takes that
 * jump back, so that the last block goes on in place of `block`. */
bool builder_resume(Builder *builder, BlockId block);

#endif
