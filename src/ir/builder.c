#include "ir/builder.h"

#include "ir/fold.h"
#include "ir/hash.h"

enum { SMALLEST_TABLE = 32 };

void builder_start(Builder *builder, Function *function, uint32_t expected)
{
    *builder = (Builder){
        .function = function,
        .body = &function->body,
        .block = NO_BLOCK,
        .table_size = (uint32_t)ceil_power_of_two(max_u32(expected / 2, SMALLEST_TABLE)),
        .first_user_count = expected + 1,
    };
    builder->first_users = NEW(function->scratch, Reusable, builder->first_user_count);
    builder->table = NEW(function->scratch, Reusable, builder->table_size);
    RESERVE(function->arena, function->body.instructions, expected);
}

static ALWAYS_INLINE Reusable *find_entry(const Builder *builder, const Instruction *wanted,
                                          const Value *list)
{
    const Body *body = builder->body;
    for (uint32_t index = instruction_hash(wanted, list);; index++) {
        Reusable *entry = &builder->table[index & (builder->table_size - 1)];
        if (entry->value == NO_VALUE ||
            instruction_equal(wanted, list, &body->instructions.items[entry->value],
                              body->lists.items))
            return entry;
    }
}

COLD static void grow_table(Builder *builder)
{
    const Reusable *old = builder->table;
    builder->table_size *= 2;
    builder->table = NEW(builder->function->scratch, Reusable, builder->table_size);
    EACH(index, builder->table_size / 2) {
        if (old[index].value == NO_VALUE)
            continue;
        const Instruction *kept = at(builder->body, old[index].value);
        bool has_list = OPCODE_INFO[kept->opcode].operands == LIST;
        *find_entry(builder, kept, has_list ? operands_of(builder->body, kept).items : NULL) =
            old[index];
    }
}

COLD static void grow_first_users(Builder *builder)
{
    Reusable *grown =
        NEW(builder->function->scratch, Reusable, builder->body->instructions.count * 2);
    builder->first_users =
        memcpy(grown, builder->first_users, builder->first_user_count * sizeof *grown);
    builder->first_user_count = builder->body->instructions.count * 2;
}

/* `entry` holds an equal instruction, or is free for this one. */
static ALWAYS_INLINE Value reuse_or_append(Builder *builder, Instruction *draft, const Value *list,
                                           Reusable *entry)
{
    if (entry->value != NO_VALUE && builder->states.items[entry->block].is_in_scope)
        return entry->value;
    if (list)
        draft->a = function_add_list(builder->function, list, draft->b);
    entry->block = builder->block;
    return entry->value = build_exact_draft(builder, draft);
}

static ALWAYS_INLINE Reusable *find_in_table(Builder *builder, const Instruction *wanted,
                                             const Value *list)
{
    if (builder->table_count >= builder->table_size / 2)
        grow_table(builder);
    Reusable *entry = find_entry(builder, wanted, list);
    builder->table_count += entry->value == NO_VALUE;
    return entry;
}

OUT_OF_LINE static Value build_later_user(Builder *builder, Instruction *draft, Value newest)
{
    if (newest >= builder->first_user_count)
        grow_first_users(builder);
    Reusable *entry = &builder->first_users[newest];
    if (entry->value != NO_VALUE &&
        !instruction_equal(draft, NULL, &builder->body->instructions.items[entry->value], NULL))
        entry = find_in_table(builder, draft, NULL);
    return reuse_or_append(builder, draft, NULL, entry);
}

/* Most instructions are the first to use their newest operand. Those are found through it, with no
 * hash and in memory that was just touched; only the others need the table. */
Value build_folded_draft(Builder *builder, Instruction *draft)
{
    if (opcode_is(draft->opcode, PINNED | READS | WRITES))
        return build_exact_draft(builder, draft);
    Value newest =
        max_u32(max_u32(operand_index(draft, 0), operand_index(draft, 1)), operand_index(draft, 2));
    if (newest >= builder->first_user_count || builder->first_users[newest].value != NO_VALUE)
        return build_later_user(builder, draft, newest);
    return reuse_or_append(builder, draft, NULL, &builder->first_users[newest]);
}

Value build_draft(Builder *builder, Instruction *draft)
{
    Value folded = may_fold(draft) ? fold(builder->function, draft) : NO_VALUE;
    return folded != NO_VALUE ? folded : build_folded_draft(builder, draft);
}

Value build_list(Builder *builder, Instruction instruction, const Value *operands, uint32_t count)
{
    static const Value NO_OPERANDS[1];
    const Value *list = count ? operands : NO_OPERANDS;
    if (instruction.opcode == OP_BUILD) {
        Value folded = fold_build(builder->function, instruction.type, list, count);
        if (folded != NO_VALUE)
            return folded;
    }
    Instruction *draft = builder_draft_of(builder, instruction);
    draft->b = count;
    if (instruction_is_pure(draft))
        return reuse_or_append(builder, draft, list, find_in_table(builder, draft, list));
    draft->a = function_add_list(builder->function, list, count);
    return build_exact_draft(builder, draft);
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

BlockId builder_new_block(Builder *builder)
{
    PUSH(builder->function->scratch, builder->states, (BlockState){.dominator = NO_BLOCK});
    return function_add_block(builder->function);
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
    Function *function = builder->function;
    uint32_t list = count ? function_add_list(function, arguments, count) : 0;
    function_add_edge(function, (Edge){builder->block, target, list, match});
    BlockState *state = &builder->states.items[target];
    PUSH(function->scratch, builder->earlier_entry, state->last_entry);
    state->last_entry = builder->body->edges.count;
}

void build_terminator(Builder *builder, Opcode opcode, Value operand)
{
    Value last = build_exactly(builder, (Instruction){.opcode = (uint8_t)opcode, .a = operand});
    block_at(builder->body, builder->block)->end = last + 1;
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
    if (entry == 0 || entry != body->edges.count || LAST(builder->earlier_entry) != 0 ||
        LAST(body->instructions).opcode != OP_JUMP)
        return false;
    body->instructions.count--;
    body->edges.count--;
    builder->earlier_entry.count--;
    builder->states.items[block].last_entry = 0;
    block_at(body, builder->block)->edge_count = 0;
    return true;
}
