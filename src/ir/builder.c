#include "ir/builder.h"

#include "ir/fold.h"

enum {
    SPARE_VALUES = 48,     /* for what even a small body grows by */
    VALUES_PER_BUCKET = 4, /* at most, with every value counted, though many are in none */
    /* After each stretch of so many values the buckets are emptied, so that they stay in cache. A
     * value from further back is seldom worth its register. */
    STRETCH = 1 << 15,
};

static void make_buckets(Builder *builder)
{
    uint32_t count =
        (uint32_t)ceil_power_of_two(min_u32(builder->room, STRETCH) / VALUES_PER_BUCKET);
    builder->buckets = NEW(builder->function->scratch, Bucket, count);
    builder->bucket_mask = count - 1;
}

void builder_start(Builder *builder, Function *function, uint32_t expected)
{
    Body *body = &function->body;
    /* Memory that was touched before is worth keeping, even if it leaves little to spare. */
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
    builder->pause = min_u32(builder->room, STRETCH);
    make_buckets(builder);
    builder->values = NEW_UNSET(function->scratch, ValueState, builder->room);
    builder->values[NO_VALUE] = (ValueState){NO_VALUE, ENTRY_BLOCK};
}

/* With a list, `a` says only where it lies, so a digest of the list stands in for it. */
static inline uint64_t hash_fields(InstructionHead head, Value a, Value b, Value c)
{
    uint64_t sum = (a | (uint64_t)b << 32) + (head + c) * UINT64_C(0xC2B2AE3D27D4EB4F);
    return sum * UINT64_C(0x9E3779B97F4A7C15);
}

static inline Bucket *bucket_of(const Builder *builder, uint64_t hash)
{
    return &builder->buckets[hash >> 32 & builder->bucket_mask];
}

static inline uint32_t mark_of(uint64_t hash)
{
    return UINT32_C(1) << (hash >> 59);
}

/* Returns what is to be the value's `earlier`. */
static inline Value put_in_bucket(Builder *builder, uint64_t hash, Value value)
{
    Bucket *bucket = bucket_of(builder, hash);
    Value earlier = bucket->latest;
    bucket->latest = value;
    bucket->marks |= mark_of(hash);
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
    if (count < STRETCH && count / VALUES_PER_BUCKET > builder->bucket_mask)
        grow_buckets(builder);
}

/* Returns the last value, so that its caller can end with it. */
COLD static Value pause_building(Builder *builder)
{
    uint32_t count = builder->body->instructions.count;
    if (count % STRETCH == 0)
        memset(builder->buckets, 0, (builder->bucket_mask + (size_t)1) * sizeof(Bucket));
    if (count == builder->room)
        make_room(builder, count);
    builder->pause = min_u32(builder->room, count - count % STRETCH + STRETCH);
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
    return value + 1 < builder->pause ? value : pause_building(builder);
}

OUT_OF_LINE Value append_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c)
{
    return append(builder, head, a, b, c, NO_VALUE);
}

Value append_places(Builder *builder, uint32_t count)
{
    Value first = builder->body->instructions.count;
    ValueState state = {NO_VALUE, builder->block};
    for (Value value = first; value < first + count;) {
        for (Value end = min_u32(first + count, builder->pause); value < end; value++)
            builder->values[value] = state;
        if ((builder->body->instructions.count = value) == builder->pause)
            pause_building(builder);
    }
    return first;
}

/* A value in scope with these fields, and with this list in place of `a` if there is one; or
 * NO_VALUE. One that has left the scope also leaves its bucket, as another will take its place. */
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

OUT_OF_LINE Value reuse_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c)
{
    uint64_t hash = hash_fields(head, a, b, c);
    if (bucket_of(builder, hash)->marks & mark_of(hash))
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
    if (bucket_of(builder, hash)->marks & mark_of(hash)) {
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

/* The blocks in scope are a chain, in the order in which they were built. One that has left the
 * scope never comes back, so the paths through such blocks are halved as they are walked. */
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
    /* No one of the three can be predicted, but their union can. */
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
