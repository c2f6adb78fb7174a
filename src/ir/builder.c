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
        .table_size = (uint32_t)ceil_power_of_two(max_u32(expected / 4, SMALLEST_TABLE)),
        .first_user_count = expected + 1,
    };
    builder->first_users = NEW(function->scratch, Reusable, builder->first_user_count);
    builder->table = NEW(function->scratch, Reusable, builder->table_size);
    RESERVE(function->arena, function->body.instructions, expected);
}

Value build_exactly(Builder *builder, Instruction instruction)
{
    instruction.location = builder->location;
    return function_append(builder->function, instruction);
}

static inline Reusable *find_entry(const Builder *builder, const Instruction *wanted,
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

static void grow_table(Builder *builder)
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

static void grow_first_users(Builder *builder)
{
    Reusable *grown =
        NEW(builder->function->scratch, Reusable, builder->body->instructions.count * 2);
    builder->first_users =
        memcpy(grown, builder->first_users, builder->first_user_count * sizeof *grown);
    builder->first_user_count = builder->body->instructions.count * 2;
}

static inline Value newest_operand(const Instruction *instruction)
{
    uint32_t count = OPCODE_INFO[instruction->opcode].operands % LIST;
    Value a = operand_index(instruction->a, count > 0);
    Value b = operand_index(instruction->b, count > 1);
    return max_u32(max_u32(a, b), operand_index(instruction->c, count > 2));
}

/* Most instructions are the first to use their newest operand. Those are found through it, with no
 * hash and in memory that was just touched; only the others need the table. */
static inline Reusable *find_equal(Builder *builder, const Instruction *wanted, const Value *list)
{
    const Body *body = builder->body;
    Value newest = newest_operand(wanted);
    if (newest >= builder->first_user_count)
        grow_first_users(builder);
    Reusable *entry = &builder->first_users[newest];
    if (entry->value == NO_VALUE ||
        instruction_equal(wanted, list, &body->instructions.items[entry->value], body->lists.items))
        return entry;
    if (builder->table_count >= builder->table_size / 2)
        grow_table(builder);
    entry = find_entry(builder, wanted, list);
    builder->table_count += entry->value == NO_VALUE;
    return entry;
}

static inline Value reuse_or_append(Builder *builder, Instruction *instruction, const Value *list)
{
    Reusable *entry =
        instruction_is_pure(instruction) ? find_equal(builder, instruction, list) : NULL;
    if (entry && entry->value != NO_VALUE && builder->states.items[entry->block].is_in_scope)
        return entry->value;
    if (list)
        instruction->a = function_add_list(builder->function, list, instruction->b);
    Value value = build_exactly(builder, *instruction);
    if (entry)
        *entry = (Reusable){value, builder->block};
    return value;
}

Value build(Builder *builder, Instruction instruction)
{
    Value folded = fold(builder->function, &instruction);
    return folded != NO_VALUE ? folded : reuse_or_append(builder, &instruction, NULL);
}

Value build_folded(Builder *builder, Instruction instruction)
{
    return reuse_or_append(builder, &instruction, NULL);
}

Value build_list(Builder *builder, Instruction instruction, const Value *operands, uint32_t count)
{
    static const Value NO_OPERANDS[1];
    if (instruction.opcode == OP_BUILD) {
        Value folded = fold_build(builder->function, instruction.type, operands, count);
        if (folded != NO_VALUE)
            return folded;
    }
    instruction.b = count;
    return reuse_or_append(builder, &instruction, count ? operands : NO_OPERANDS);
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
    uint32_t list = function_add_list(function, arguments, count);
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
