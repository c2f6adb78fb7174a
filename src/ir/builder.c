#include "ir/builder.h"

#include "ir/fold.h"

enum {
    SPARE_VALUES = 48,     /* room for a small body to grow */
    VALUES_PER_BUCKET = 4, /* at most, with every value counted, though many are in none */
    /* The hash table is emptied after every so many values, so that it stays in cache. Reusing a
     * value from further back is seldom worth its register. */
    REUSE_WINDOW = 1 << 15,
};

static void make_buckets(Builder *builder)
{
    uint32_t count =
        (uint32_t)ceil_power_of_two(min_u32(builder->room, REUSE_WINDOW) / VALUES_PER_BUCKET);
    builder->buckets = NEW(builder->function->scratch, Bucket, count);
    builder->bucket_mask = count - 1;
}

void builder_start(Builder *builder, Function *function, uint32_t expected)
{
    Body *body = &function->body;
    /* Reuse the old array even if it has little to spare, since its pages are already mapped. */
    uint32_t ample = min_u32(expected + expected / 4 + SPARE_VALUES, LIMIT_INSTRUCTIONS);
    if (body->instructions.capacity <= expected + expected / 16) {
        body->instructions.items = memcpy(NEW_UNSET(function->arena, Instruction, ample),
                                          body->instructions.items, sizeof(Instruction));
        body->instructions.capacity = ample;
    }
    *builder = (Builder){
        .function = function,
        .body = body,
        .block = NO_BLOCK,
        .room = min_u32(body->instructions.capacity, ample),
    };
    builder->checkpoint = min_u32(builder->room, REUSE_WINDOW);
    make_buckets(builder);
    builder->values = NEW_UNSET(function->scratch, ValueState, builder->room);
    builder->values[NO_VALUE] = (ValueState){NO_VALUE, ENTRY_BLOCK};
}

/* For an instruction with a list, the caller passes the list's digest as `a`. */
static inline uint64_t hash_fields(InstructionHead head, Value a, Value b, Value c)
{
    uint64_t sum = (a | (uint64_t)b << 32) + (head + c) * UINT64_C(0xC2B2AE3D27D4EB4F);
    return sum * UINT64_C(0x9E3779B97F4A7C15);
}

static inline Bucket *bucket_of(const Builder *builder, uint64_t hash)
{
    return &builder->buckets[hash >> 32 & builder->bucket_mask];
}

static inline uint32_t bloom_bit(uint64_t hash)
{
    return UINT32_C(1) << (hash >> 59);
}

/* Returns the old head of the chain, which becomes the value's `earlier`. */
static inline Value put_in_bucket(Builder *builder, uint64_t hash, Value value)
{
    Bucket *bucket = bucket_of(builder, hash);
    Value earlier = bucket->latest;
    bucket->latest = value;
    bucket->bloom |= bloom_bit(hash);
    return earlier;
}

static void grow_buckets(Builder *builder)
{
    const Body *body = builder->body;
    const Bucket *old = builder->buckets;
    uint32_t count = builder->bucket_mask + 1;
    make_buckets(builder);
    EACH(index, count) {
        for (Value value = old[index].latest, next; value != NO_VALUE; value = next) {
            const Instruction *kept = &body->instructions.items[value];
            Value a = OPCODE_INFO[kept->opcode].operands == LIST
                          ? values_digest(body->lists.items + kept->a, kept->b)
                          : kept->a;
            next = builder->values[value].earlier;
            builder->values[value].earlier =
                put_in_bucket(builder, hash_fields(head_of(kept), a, kept->b, kept->c), value);
        }
    }
}

static void make_room(Builder *builder, uint32_t count)
{
    function_grow(builder->function, builder->location);
    builder->room = min_u32(builder->body->instructions.capacity, count * 2);
    builder->values = memcpy(NEW_UNSET(builder->function->scratch, ValueState, builder->room),
                             builder->values, count * sizeof(ValueState));
    if (count < REUSE_WINDOW && count / VALUES_PER_BUCKET > builder->bucket_mask)
        grow_buckets(builder);
}

/* Grows the arrays or empties the hash table. Returns the newest value, to allow a tail call. */
COLD static Value reach_checkpoint(Builder *builder)
{
    uint32_t count = builder->body->instructions.count;
    if (count % REUSE_WINDOW == 0)
        memset(builder->buckets, 0, (builder->bucket_mask + (size_t)1) * sizeof(Bucket));
    if (count == builder->room)
        make_room(builder, count);
    builder->checkpoint = min_u32(builder->room, count - count % REUSE_WINDOW + REUSE_WINDOW);
    return count - 1;
}

static ALWAYS_INLINE Value append(Builder *builder, InstructionHead head, Value a, Value b, Value c,
                                  Value earlier)
{
    Body *body = builder->body;
    Value value = body->instructions.count;
    builder->values[value] = (ValueState){earlier, builder->block};
    Instruction *instruction = &body->instructions.items[value];
    instruction->location = builder->location;
    set_instruction(instruction, head, a, b, c);
    body->opcodes[head_opcode(head)] = true;
    body->instructions.count = value + 1;
    return value + 1 < builder->checkpoint ? value : reach_checkpoint(builder);
}

Value append_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c)
{
    return append(builder, head, a, b, c, NO_VALUE);
}

Value append_places(Builder *builder, uint32_t count)
{
    Value first = builder->body->instructions.count;
    ValueState state = {NO_VALUE, builder->block};
    for (Value value = first; value < first + count;) {
        for (Value end = min_u32(first + count, builder->checkpoint); value < end; value++)
            builder->values[value] = state;
        if ((builder->body->instructions.count = value) == builder->checkpoint)
            reach_checkpoint(builder);
    }
    return first;
}

/* Finds a dominating value with these fields, and with this list if there is one; or NO_VALUE. An
 * equal value that is out of scope is unlinked, since the new one will replace it. */
static ALWAYS_INLINE Value find_equal(Builder *builder, uint64_t hash, InstructionHead head,
                                      Value a, Value b, Value c, bool has_list, const Value *list)
{
    const Body *body = builder->body;
    for (Value *link = &bucket_of(builder, hash)->latest; *link != NO_VALUE;
         link = &builder->values[*link].earlier) {
        const Instruction *kept = &body->instructions.items[*link];
        if (kept->b != b || head_of(kept) != head || kept->c != c ||
            (has_list ? !values_equal(list, body->lists.items + kept->a, b) : kept->a != a))
            continue;
        if (builder_has_in_scope(builder, *link))
            return *link;
        *link = builder->values[*link].earlier;
        break;
    }
    return NO_VALUE;
}

static ALWAYS_INLINE Value append_reusable(Builder *builder, uint64_t hash, InstructionHead head,
                                           Value a, Value b, Value c)
{
    return append(builder, head, a, b, c,
                  put_in_bucket(builder, hash, builder->body->instructions.count));
}

OUT_OF_LINE static Value reuse_marked(Builder *builder, InstructionHead head, Value a, Value b,
                                      Value c, uint64_t hash)
{
    Value equal = find_equal(builder, hash, head, a, b, c, false, NULL);
    return equal != NO_VALUE ? equal : append_reusable(builder, hash, head, a, b, c);
}

Value reuse_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c)
{
    uint64_t hash = hash_fields(head, a, b, c);
    if (bucket_of(builder, hash)->bloom & bloom_bit(hash))
        return reuse_marked(builder, head, a, b, c, hash);
    return append_reusable(builder, hash, head, a, b, c);
}

OUT_OF_LINE static Value fold_and_build(Builder *builder, InstructionHead head, Value a, Value b,
                                        Value c)
{
    Instruction instruction;
    set_instruction(&instruction, head, a, b, c);
    Value folded = fold(builder->function, &instruction);
    return folded != NO_VALUE ? folded
                              : reuse_fields(builder, head_of(&instruction), instruction.a,
                                             instruction.b, instruction.c);
}

OUT_OF_LINE Value build_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c)
{
    const OpcodeInfo *info = &OPCODE_INFO[head_opcode(head)];
    if (info->properties & (PINNED | READS | WRITES))
        return append_fields(builder, head, a, b, c);
    if (may_fold(head, a, b))
        return fold_and_build(builder, head, a, b, c);
    return reuse_fields(builder, head, a, b, c);
}

Value build_listed(Builder *builder, InstructionHead head, const Value *operands, uint32_t count,
                   uint32_t c)
{
    Function *function = builder->function;
    if (head_opcode(head) == OP_BUILD) {
        Value folded = fold_build(function, head_type(head), operands, count);
        if (folded != NO_VALUE)
            return folded;
    }
    if (!head_is_pure(head))
        return append_fields(builder, head, function_add_list(function, operands, count), count, c);
    uint64_t hash = hash_fields(head, values_digest(operands, count), count, c);
    if (bucket_of(builder, hash)->bloom & bloom_bit(hash)) {
        Value equal = find_equal(builder, hash, head, NO_VALUE, count, c, true, operands);
        if (equal != NO_VALUE)
            return equal;
    }
    return append_reusable(builder, hash, head, function_add_list(function, operands, count), count,
                           c);
}

Instruction compare_instruction(const Body *body, uint32_t predicate, Value a, Value b)
{
    Type type = type_of(body, a);
    return (Instruction){.opcode = type_is_float(type) ? OP_FCMP : OP_ICMP,
                         .detail = (uint8_t)predicate,
                         .type = type_with_element(type, TYPE_I1),
                         .a = a,
                         .b = b};
}

Value build_select(Builder *builder, Value condition, Value if_true, Value if_false)
{
    return build(builder, (Instruction){.opcode = OP_SELECT,
                                        .type = type_of(builder->body, if_true),
                                        .a = condition,
                                        .b = if_true,
                                        .c = if_false});
}

Value build_resize(Builder *builder, Opcode extension, Type type, Value value)
{
    Type from = type_of(builder->body, value);
    if (from == type)
        return value;
    bool narrows = type_element_bits(type) < type_element_bits(from);
    return build_unary(builder, narrows ? OP_TRUNC : extension, type, value);
}

Value build_offset(Builder *builder, Value pointer, int64_t bytes)
{
    Function *function = builder->function;
    Type integer = type_without_pointers(function->types, type_of(builder->body, pointer));
    return build_binary(builder, OP_PTRADD, pointer, constant_signed(function, integer, bytes));
}

BlockId builder_new_blocks(Builder *builder, uint32_t count)
{
    Body *body = builder->body;
    BlockId first = body->blocks.count;
    RESERVE(builder->function->arena, body->blocks, count);
    RESERVE(builder->function->scratch, builder->states, count);
    EACH(index, count) {
        body->blocks.items[first + index] = (Block){.dominator = NO_BLOCK};
        builder->states.items[first + index] = (BlockState){.dominator = NO_BLOCK};
    }
    body->blocks.count = builder->states.count = first + count;
    return first;
}

void builder_enter(Builder *builder, BlockId block, BlockId dominator)
{
    BlockState *states = builder->states.items;
    /* The entry block stays in scope, even if `dominator` has left it. */
    BlockId scope = builder->block;
    for (; scope != dominator && scope != ENTRY_BLOCK; scope = states[scope].dominator)
        states[scope].is_in_scope = false;
    states[block].dominator = scope;
    states[block].is_in_scope = true;
    builder->block = block;
    block_at(builder->body, block)->first = builder->body->instructions.count;
}

/* The blocks in scope are a path in the dominator tree, in the order in which they were built. A
 * block never re-enters the scope, so paths through such blocks are shortened by path halving. */
BlockId builder_common_dominator(Builder *builder, BlockId block)
{
    const Body *body = builder->body;
    BlockState *states = builder->states.items;
    BlockId nearest = builder->block;
    for (uint32_t entry = states[block].last_incoming; entry != 0;
         entry = builder->earlier_incoming.items[entry - 1]) {
        BlockId source = body->edges.items[entry - 1].source;
        for (; !states[source].is_in_scope; source = states[source].dominator)
            if (!states[states[source].dominator].is_in_scope)
                states[source].dominator = states[states[source].dominator].dominator;
        if (block_at(body, source)->first < block_at(body, nearest)->first)
            nearest = source;
    }
    return nearest;
}

Value build_phi(Builder *builder, Type type)
{
    block_at(builder->body, builder->block)->phi_count++;
    return build_exactly(builder, (Instruction){.opcode = OP_PHI, .type = type});
}

void build_edge(Builder *builder, BlockId target, Value match, const Value *arguments,
                uint32_t count)
{
    build_listed_edge(builder, target, match,
                      function_add_list(builder->function, arguments, count));
}

void build_terminator(Builder *builder, Opcode opcode, Value operand)
{
    block_at(builder->body, builder->block)->end = builder->body->instructions.count + 1;
    append_fields(builder, plain_head(opcode, TYPE_VOID), operand, NO_VALUE, NO_VALUE);
}

void build_jump(Builder *builder, BlockId target, const Value *arguments, uint32_t count)
{
    build_edge(builder, target, NO_VALUE, arguments, count);
    build_terminator(builder, OP_JUMP, NO_VALUE);
}

bool builder_resume(Builder *builder, BlockId block)
{
    Body *body = builder->body;
    uint32_t entry = builder->states.items[block].last_incoming;
    /* One branch for the three tests: each alone is unpredictable, but their union is not. */
    if (entry == 0 || ((entry != body->edges.count) | (LAST(builder->earlier_incoming) != 0) |
                       (LAST(body->instructions).opcode != OP_JUMP)))
        return false;
    body->instructions.count--;
    body->edges.count--;
    builder->earlier_incoming.count--;
    builder->states.items[block].last_incoming = 0;
    block_at(body, builder->block)->edge_count = 0;
    return true;
}
