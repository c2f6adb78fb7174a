#include "ir/builder.h"

#include "ir/fold.h"

enum { SPARE_VALUES = 48 }; /* for what even a small body grows by */

static void make_table(Builder *builder, uint32_t size)
{
    builder->table = NEW(builder->function->scratch, Value, size);
    builder->table_mask = size - 1;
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
    uint32_t size = (uint32_t)ceil_power_of_two(ample / 2);
    *builder = (Builder){
        .function = function,
        .body = body,
        .block = NO_BLOCK,
        .room = min_u32(body->instructions.capacity, ample),
        .table_room = size / 2,
    };
    make_table(builder, size);
    builder->values = NEW_UNSET(function->scratch, ValueState, builder->room);
    builder->values[NO_VALUE] = (ValueState){NO_VALUE, ENTRY_BLOCK};
}

/* Returns the last value, so that its caller can end with it. */
COLD static Value make_room(Builder *builder)
{
    uint32_t count = builder->body->instructions.count;
    function_grow(builder->function, builder->location);
    builder->room = min_u32(builder->body->instructions.capacity, count * 2);
    builder->values = memcpy(NEW_UNSET(builder->function->scratch, ValueState, builder->room),
                             builder->values, count * sizeof(ValueState));
    return count - 1;
}

static ALWAYS_INLINE Value append(Builder *builder, InstructionHead head, Value a, Value b, Value c)
{
    Body *body = builder->body;
    Instruction *instruction = &body->instructions.items[body->instructions.count];
    instruction->location = builder->location;
    set_instruction(instruction, head, a, b, c);
    body->opcodes[head_opcode(head)] = true;
    Value value = body->instructions.count++;
    builder->values[value] = (ValueState){NO_VALUE, builder->block};
    return value + 1 < builder->room ? value : make_room(builder);
}

OUT_OF_LINE Value append_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c)
{
    return append(builder, head, a, b, c);
}

Value append_places(Builder *builder, uint32_t count)
{
    Value first = builder->body->instructions.count;
    ValueState state = {NO_VALUE, builder->block};
    for (Value value = first; value < first + count;) {
        for (Value end = min_u32(first + count, builder->room); value < end; value++)
            builder->values[value] = state;
        if ((builder->body->instructions.count = value) == builder->room)
            make_room(builder);
    }
    return first;
}

/* With a list, `a` says only where it lies, so a digest of the list stands in for it. */
static inline uint32_t hash_fields(InstructionHead head, Value a, Value b, Value c)
{
    uint64_t operands = (a | (uint64_t)b << 32) + (head + c) * UINT64_C(0xC2B2AE3D27D4EB4F);
    return (uint32_t)(operands * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static uint32_t digest_list(const Value *list, uint32_t count)
{
    uint32_t digest = 0;
    EACH(index, count)
        digest = (uint32_t)((digest ^ list[index]) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    return digest;
}

static void grow_table(Builder *builder)
{
    const Body *body = builder->body;
    const Value *old = builder->table;
    uint32_t size = builder->table_mask + 1;
    make_table(builder, size * 4);
    builder->table_room = size * 2 - size / 2;
    EACH(place, size) {
        if (old[place] == NO_VALUE)
            continue;
        const Instruction *kept = &body->instructions.items[old[place]];
        Value a = OPCODE_INFO[kept->opcode].operands == LIST
                      ? digest_list(body->lists.items + kept->a, kept->b)
                      : kept->a;
        uint32_t index = hash_fields(head_of(kept), a, kept->b, kept->c);
        while (builder->table[index & builder->table_mask] != NO_VALUE)
            index++;
        builder->table[index & builder->table_mask] = old[place];
    }
}

/* The table already names the value that this gives. */
COLD static Value append_to_full_table(Builder *builder, InstructionHead head, Value a, Value b,
                                       Value c)
{
    Value value = append_fields(builder, head, a, b, c);
    grow_table(builder);
    return value;
}

static ALWAYS_INLINE bool has_fields(const Builder *builder, Value value, InstructionHead head,
                                     Value a, Value b, Value c)
{
    const Instruction *kept = &builder->body->instructions.items[value];
    return ((kept->a ^ a) | (kept->b ^ b)) == 0 && head_of(kept) == head && kept->c == c;
}

/* `entry` holds the first user of the newest operand. */
OUT_OF_LINE static Value reuse_later_user(Builder *builder, InstructionHead head, Value a, Value b,
                                          Value c, Value *entry)
{
    for (uint32_t index = hash_fields(head, a, b, c);
         *entry != NO_VALUE && !has_fields(builder, *entry, head, a, b, c); index++)
        entry = &builder->table[index & builder->table_mask];
    if (*entry != NO_VALUE && builder_has_in_scope(builder, *entry))
        return *entry;
    builder->table_room -= *entry == NO_VALUE;
    *entry = builder->body->instructions.count;
    return builder->table_room ? append_fields(builder, head, a, b, c)
                               : append_to_full_table(builder, head, a, b, c);
}

/* Most instructions are the first to use their newest operand. Those are found through it, with no
 * hash and in memory that was just touched; only the others need the table. */
OUT_OF_LINE Value reuse_by_newest(Builder *builder, InstructionHead head, Value a, Value b, Value c,
                                  Value newest)
{
    Value *first_user = &builder->values[newest].first_user;
    if (*first_user != NO_VALUE)
        return reuse_later_user(builder, head, a, b, c, first_user);
    *first_user = builder->body->instructions.count;
    return append(builder, head, a, b, c);
}

OUT_OF_LINE Value reuse_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c)
{
    const OpcodeInfo *info = &OPCODE_INFO[head_opcode(head)];
    if (info->properties & (PINNED | READS | WRITES))
        return append_fields(builder, head, a, b, c);
    Value newest = newer_value(newer_value(a & info->masks[0], b & info->masks[1]),
                               value_index(c & info->masks[2]));
    return reuse_by_newest(builder, head, a, b, c, newest);
}

OUT_OF_LINE static Value fold_and_build(Builder *builder, InstructionHead head, Value a, Value b,
                                        Value c)
{
    Instruction instruction;
    set_instruction(&instruction, head, a, b, c);
    Value folded = fold(builder->function, &instruction);
    return folded != NO_VALUE ? folded : build_folded(builder, instruction);
}

OUT_OF_LINE Value build_fields(Builder *builder, InstructionHead head, Value a, Value b, Value c)
{
    const OpcodeInfo *info = &OPCODE_INFO[head_opcode(head)];
    if (info->properties & (PINNED | READS | WRITES))
        return append_fields(builder, head, a, b, c);
    Value second = b & info->masks[1];
    if (info->operands == 0)
        return reuse_by_newest(builder, head, a, b, c, NO_VALUE);
    if (may_fold(builder->body, head, a, second, c))
        return fold_and_build(builder, head, a, b, c);
    return reuse_by_newest(builder, head, a, b, c, newer_value(a, second));
}

static bool has_list(const Builder *builder, Value value, InstructionHead head, const Value *list,
                     uint32_t count, uint32_t c)
{
    const Body *body = builder->body;
    const Instruction *kept = &body->instructions.items[value];
    return has_fields(builder, value, head, kept->a, count, c) &&
           values_equal(list, body->lists.items + kept->a, count);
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
    Instruction instruction;
    set_instruction(&instruction, head, 0, count, c);
    if (instruction_is_pure(&instruction)) {
        Value *entry;
        uint32_t index = hash_fields(head, digest_list(operands, count), count, c);
        do
            entry = &builder->table[index++ & builder->table_mask];
        while (*entry != NO_VALUE && !has_list(builder, *entry, head, operands, count, c));
        if (*entry != NO_VALUE && builder_has_in_scope(builder, *entry))
            return *entry;
        builder->table_room -= *entry == NO_VALUE;
        *entry = builder->body->instructions.count;
    }
    uint32_t list = function_add_list(function, operands, count);
    return builder->table_room ? append_fields(builder, head, list, count, c)
                               : append_to_full_table(builder, head, list, count, c);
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
    uint32_t entry = builder->states.items[block].last_entry;
    /* No one of the three can be predicted, but their union can. */
    if (entry == 0 || ((entry != body->edges.count) | (LAST(builder->earlier_entry) != 0) |
                       (LAST(body->instructions).opcode != OP_JUMP)))
        return false;
    body->instructions.count--;
    body->edges.count--;
    builder->earlier_entry.count--;
    builder->states.items[block].last_entry = 0;
    block_at(body, builder->block)->edge_count = 0;
    return true;
}
