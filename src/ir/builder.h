/* Makes instructions for passes: folds constants, applies identities and reuses equal values. */
#ifndef PTXC_IR_BUILDER_H
#define PTXC_IR_BUILDER_H

#include "ir/constant.h"

typedef struct {
    Value value;
    BlockId block;
} Reusable;

/* What is known of a block while the body is being built. */
typedef struct {
    BlockId dominator;
    uint32_t last_entry; /* the newest edge into it, from 1; 0 if there is none yet */
    bool is_in_scope;    /* it dominates the current block */
} BlockState;

typedef struct {
    Function *function;
    Body *body;
    BlockId block;
    Location location; /* given to each new instruction */

    ARRAY(BlockState) states;
    Indices earlier_entry; /* for each edge, the one before it into the same block, from 1 */
    Reusable *first_users; /* by the newest operand */
    uint32_t first_user_count;
    Reusable *table;
    uint32_t table_size, table_count;
} Builder;

/* Builds into the function's body, which must be empty. `expected` is a guess at its size. */
void builder_start(Builder *builder, Function *function, uint32_t expected);

/* The place of the next instruction. Whoever fills it in builds nothing else before passing it to
 * one of the three functions below, or dropping it. */
static inline Instruction *builder_draft(Builder *builder)
{
    return function_draft(builder->function, builder->location);
}

/* The draft's value, which may be a constant or an earlier value. It has no list. */
Value build_draft(Builder *builder, Instruction *draft);

/* The same, for one that has been through `fold`. */
Value build_folded_draft(Builder *builder, Instruction *draft);

/* Appends it as it is. */
static inline Value build_exact_draft(Builder *builder, Instruction *draft)
{
    draft->location = builder->location;
    return function_commit(builder->body, draft);
}

static ALWAYS_INLINE Instruction *builder_draft_of(Builder *builder, Instruction instruction)
{
    Instruction *draft = builder_draft(builder);
    *draft = instruction;
    return draft;
}

static ALWAYS_INLINE Value build(Builder *builder, Instruction instruction)
{
    return build_draft(builder, builder_draft_of(builder, instruction));
}

static ALWAYS_INLINE Value build_folded(Builder *builder, Instruction instruction)
{
    return build_folded_draft(builder, builder_draft_of(builder, instruction));
}

static ALWAYS_INLINE Value build_exactly(Builder *builder, Instruction instruction)
{
    return build_exact_draft(builder, builder_draft_of(builder, instruction));
}

Value build_list(Builder *builder, Instruction instruction, const Value *operands, uint32_t count);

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
Value build_select(Builder *builder, Value condition, Value if_true, Value if_false);

/* Truncates, or extends by `extension`, or does nothing, to reach the type. */
Value build_resize(Builder *builder, Opcode extension, Type type, Value value);

/* A pointer plus a constant number of bytes. */
Value build_offset(Builder *builder, Value pointer, int64_t bytes);

/* Blocks are built one at a time, each after those that dominate it. `dominator` is one of those,
 * best the nearest: its values, and those of its own dominators, are the ones reused. */
BlockId builder_new_block(Builder *builder);
void builder_enter(Builder *builder, BlockId block, BlockId dominator);

/* A block's phis are built straight after entering it. */
Value build_phi(Builder *builder, Type type);

/* A block ends with its edges, in order, and then its terminator. */
void build_edge(Builder *builder, BlockId target, Value match, const Value *arguments,
                uint32_t count);
void build_terminator(Builder *builder, Opcode opcode, Value operand);
void build_jump(Builder *builder, BlockId target, const Value *arguments, uint32_t count);

/* If the only edge into `block` so far is the jump that ended the last block built, takes that
 * jump back, so that the last block goes on in place of `block`. */
bool builder_resume(Builder *builder, BlockId block);

#endif
