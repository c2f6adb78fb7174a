/* A pointer to a moved table is stale if its type names the space that the table has left. Within a
 * function, each pointer that is derived from a table's address is traced, and a stale one becomes
 * generic. A generic one may escape, and is then lost to view: see TableUses. */
#include "legalize/table_pointers.h"

#include "analysis/spaces.h"
#include "analysis/uses.h"
#include "rewrite/rewriter.h"

SymbolId moved_table(const Module *module, SymbolId named)
{
    SymbolId id = module_aliasee(module, named);
    const Symbol *symbol = module_symbol(module, id);
    return symbol->kind == SYMBOL_VARIABLE && (symbol->attributes & VARIABLE_FILLED_BY_CODE)
               ? id
               : NO_SYMBOL;
}

SymbolId table_at(const Function *function, Value constant)
{
    const Instruction *address = at(&function->body, constant);
    return address->opcode == OP_ADDRESS ? moved_table(function->module, address->c) : NO_SYMBOL;
}

bool reaches_tables(const Target *target, uint32_t space)
{
    return space == target_space(target, SPACE_GENERIC) ||
           space == target_space(target, SPACE_SHARED);
}

void refuse_table_pointer(const Function *function, Location location, SymbolId table)
{
    function_fail(function, location,
                  "'%.*s' holds the addresses of shared variables, so a pointer to it can only be "
                  "read through or made generic",
                  SHOW(module_symbol(function->module, table)->name));
}

void note_escape(Function *function, SymbolId table)
{
    if (function->table_uses.escaped == NO_SYMBOL)
        function->table_uses.escaped = table;
}

typedef struct {
    Rewriter rewriter;
    Function *function;
    Analyses *analyses;
    Type generic;
    SymbolId *tables; /* by old value: one that it may point into */
    bool has_stale_pointers;
} Retyping;

static SymbolId table_of(const Retyping *pass, Value old)
{
    return value_is_constant(old) ? table_at(pass->function, old) : pass->tables[old];
}

static bool is_stale(const Retyping *pass, Value old)
{
    return table_of(pass, old) != NO_SYMBOL &&
           !reaches_tables(pass->analyses->target,
                           type_address_space(type_of(pass->analyses->body, old)));
}

static void derive(const Retyping *pass, Value pointer, Value from)
{
    if (pass->tables[pointer] == NO_SYMBOL)
        pass->tables[pointer] = table_of(pass, from);
}

/* One sweep in block order, so a pointer that reaches a phi only by a back edge is not traced. */
static void trace_pointers(const Retyping *pass)
{
    const Body *body = pass->analyses->body;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *pointer = at(body, value);
            if (pointer->opcode == OP_PTRADD || pointer->opcode == OP_ADDRSPACECAST) {
                derive(pass, value, pointer->a);
            } else if (pointer->opcode == OP_SELECT) {
                derive(pass, value, pointer->b);
                derive(pass, value, pointer->c);
            }
        }
        EACH(index, block_at(body, block)->edge_count) {
            const Edge *edge = outgoing_edge(body, block, index);
            Values arguments = edge_arguments(body, edge);
            EACH(place, edge->target > block ? arguments.count : 0)
                derive(pass, block_at(body, edge->target)->first + place, arguments.items[place]);
        }
    }
}

/* Whether the instruction only reads through the operand, compares it, or gives a traced pointer.
 * It then means the same if the operand becomes generic. */
static bool is_traced_use(const Retyping *pass, const Instruction *user, uint32_t operand)
{
    switch (user->opcode) {
    case OP_LOAD: return true;
    case OP_PTRADD:
    case OP_ADDRSPACECAST: return type_is_scalar_pointer(user->type);
    case OP_MEMCPY:
    case OP_MEMMOVE: return operand == 1;
    case OP_ICMP: return is_stale(pass, user->a) == is_stale(pass, user->b);
    case OP_SELECT: return is_stale(pass, user->b) == is_stale(pass, user->c);
    default: return false;
    }
}

static void check_use(Retyping *pass, Value pointer, bool is_traced, Location location)
{
    Function *function = pass->function;
    SymbolId table = table_of(pass, pointer);
    if (!is_stale(pass, pointer)) {
        note_escape(function, is_traced ? NO_SYMBOL : table);
        return;
    }
    if (!is_traced)
        refuse_table_pointer(function, location, table);
    if (type_without_pointers(function->types, type_of(&function->body, pointer)) !=
        type_without_pointers(function->types, pass->generic))
        function_fail(function, location,
                      "'%.*s' holds the addresses of shared variables, so it cannot be in a space "
                      "with short pointers",
                      SHOW(module_symbol(function->module, table)->name));
    pass->has_stale_pointers = true;
}

/* Whether it casts a generic pointer of unknown origin to a space that a table may have left. */
static bool is_untraced_cast(const Retyping *pass, const SpaceFacts *facts, const Instruction *cast)
{
    const Target *target = pass->analyses->target;
    if (cast->opcode != OP_ADDRSPACECAST || table_of(pass, cast->a) != NO_SYMBOL ||
        type_element(type_of(pass->analyses->body, cast->a)) != pass->generic)
        return false;
    uint32_t space = type_address_space(cast->type);
    const SpaceFact *source = fact_of(facts, cast->a);
    return (space == target_space(target, SPACE_GLOBAL) ||
            space == target_space(target, SPACE_CONSTANT)) &&
           (!source->is_reached || reaches_tables(target, source->space));
}

static void check_block(Retyping *pass, const SpaceFacts *facts, BlockId block)
{
    Function *function = pass->function;
    const Body *body = &function->body;
    const uint32_t *uses = use_counts(pass->analyses);
    EACH_INSTRUCTION(value, body, block) {
        const Instruction *user = at(body, value);
        if (!uses[value])
            continue;
        Values operands = operands_of(body, user);
        EACH(index, operands.count)
            check_use(pass, operands.items[index], is_traced_use(pass, user, index),
                      user->location);
        if (function->table_uses.untraced_cast == NO_POSITION &&
            is_untraced_cast(pass, facts, user))
            function->table_uses.untraced_cast = function_position(function, user->location);
    }
    Location location = block_terminator(body, block)->location;
    EACH(index, block_at(body, block)->edge_count) {
        const Edge *edge = outgoing_edge(body, block, index);
        Values arguments = edge_arguments(body, edge);
        EACH(place, arguments.count) {
            Value phi = block_at(body, edge->target)->first + place;
            if (!uses[phi])
                continue;
            if (is_stale(pass, phi) && !is_stale(pass, arguments.items[place]))
                refuse_table_pointer(function, location, pass->tables[phi]);
            check_use(pass, arguments.items[place], pass->tables[phi] != NO_SYMBOL, location);
        }
    }
}

static Type new_type(const Retyping *pass, Value old)
{
    return is_stale(pass, old) ? pass->generic : type_of(pass->rewriter.old, old);
}

static Value new_value(const Retyping *pass, Value old)
{
    if (!value_is_constant(old) || !is_stale(pass, old))
        return rewriter_value(&pass->rewriter, old);
    const Instruction *address = at(pass->rewriter.old, old);
    return constant_address(pass->function, pass->generic, address->c,
                            (int64_t)constant_payload(address));
}

static Value retype(Retyping *pass, Value old)
{
    Instruction instruction = *at(pass->rewriter.old, old);
    if (OPCODE_INFO[instruction.opcode].operands == LIST)
        return rewriter_copy(&pass->rewriter, old);
    instruction.type = new_type(pass, old);
    EACH(index, OPCODE_INFO[instruction.opcode].operands)
        instruction.operands[index] = new_value(pass, instruction.operands[index]);
    if (instruction.opcode == OP_ADDRSPACECAST &&
        type_of(&pass->function->body, instruction.a) == instruction.type)
        return instruction.a;
    return build(&pass->rewriter.builder, instruction);
}

static void carry_retyped(Rewriter *rewriter, const Edge *edge)
{
    const Retyping *pass = (const Retyping *)rewriter;
    Values arguments = edge_arguments(rewriter->old, edge);
    EACH(index, arguments.count)
        if (rewriter->uses[block_at(rewriter->old, edge->target)->first + index])
            PUSH(pass->function->scratch, rewriter->arguments,
                 new_value(pass, arguments.items[index]));
}

static void retype_block(Retyping *pass, const Block *block)
{
    Rewriter *rewriter = &pass->rewriter;
    for (Value phi = block->first; phi < block->first + block->phi_count; phi++)
        if (rewriter->uses[phi])
            rewriter_map(rewriter, phi, rewriter_phi(rewriter, new_type(pass, phi)));
    for (Value value; (value = rewriter_next(rewriter));)
        rewriter_map(rewriter, value, retype(pass, value));
    rewriter_terminator(rewriter);
}

void retype_table_pointers(Function *function, Analyses *analyses)
{
    Retyping pass = {
        .function = function,
        .analyses = analyses,
        .generic = type_pointer(target_space(analyses->target, SPACE_GENERIC)),
        .tables = NEW(function->scratch, SymbolId, function->body.instructions.count),
    };
    trace_pointers(&pass);
    SpaceFacts facts = infer_spaces(analyses);
    EACH_BLOCK(block, &function->body)
        check_block(&pass, &facts, block);
    if (!pass.has_stale_pointers)
        return;
    rewriter_start(&pass.rewriter, function, analyses);
    pass.rewriter.carry = carry_retyped;
    EACH_BLOCK(block, pass.rewriter.old)
        if (rewriter_enter(&pass.rewriter, block))
            retype_block(&pass, block_at(pass.rewriter.old, block));
    rewriter_finish(&pass.rewriter);
}
