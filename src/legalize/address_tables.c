/* Constant tables that hold the addresses of shared variables, which an optimiser makes of a switch
 * and clang of an array's initialiser. Those addresses depend on the kernel, so no initialiser can
 * hold them. Such a table moves to shared memory, and each function that names it first fills it.
 * All threads store the same values, and each stores before it loads, so none needs to wait. */
#include "analysis/uses.h"
#include "legalize/legalizer.h"

enum { MOST_TABLE_BYTES = 8192 };

static bool can_move(const Module *module, const Target *target, const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE && symbol->variable.initializer.relocation_count &&
           symbol->attributes == VARIABLE_CONSTANT &&
           (symbol->linkage == LINKAGE_INTERNAL || symbol->linkage == LINKAGE_LINK_ONCE_ODR) &&
           symbol->space != target_space(target, SPACE_SHARED) &&
           type_size(module->types, symbol->variable.type) <= MOST_TABLE_BYTES;
}

static SymbolId resolve(const Module *module, SymbolId id)
{
    int64_t offset = 0;
    return module_resolve(module, id, &offset);
}

typedef struct {
    SymbolId holder;
    uint32_t next; /* the one before for the same variable, or 0 */
} Holding;

void move_address_tables(Module *module, const Target *target)
{
    Arena *arena = module->arena;
    uint32_t shared = target_space(target, SPACE_SHARED),
             generic = target_space(target, SPACE_GENERIC);
    /* A table that points at one that moves has to move too. */
    ARRAY(Holding) holdings = {0};
    uint32_t *latest = NULL; /* by symbol: 1 + its last holding */
    Indices pending = {0};
    for (SymbolId id = 1; id < module->symbols.count; id++) {
        const Symbol *table = module_symbol(module, id);
        const Initializer *initializer = &table->variable.initializer;
        EACH(index, can_move(module, target, table) ? initializer->relocation_count : 0) {
            const Relocation *relocation = &initializer->relocations[index];
            SymbolId held = resolve(module, relocation->symbol);
            if (module_symbol(module, held)->kind != SYMBOL_VARIABLE)
                continue;
            if (module_symbol(module, held)->space == shared) {
                PUSH(arena, pending, id);
            } else if (relocation->space == generic) {
                latest = latest ? latest : NEW(arena, uint32_t, module->symbols.count);
                PUSH(arena, holdings, (Holding){id, latest[held]});
                latest[held] = holdings.count;
            }
        }
    }
    while (pending.count > 0) {
        SymbolId id = POP(pending);
        Symbol *table = module_symbol(module, id);
        if (table->attributes & VARIABLE_FILLED_BY_CODE)
            continue;
        table->attributes |= VARIABLE_FILLED_BY_CODE;
        table->space = (uint8_t)shared;
        table->linkage = LINKAGE_INTERNAL;
        module->has_address_tables = true;
        for (uint32_t next = latest ? latest[id] : 0; next; next = holdings.items[next - 1].next)
            PUSH(arena, pending, holdings.items[next - 1].holder);
    }
}

static SymbolId moved_table(const Module *module, SymbolId named)
{
    SymbolId id = resolve(module, named);
    const Symbol *symbol = module_symbol(module, id);
    return symbol->kind == SYMBOL_VARIABLE && (symbol->attributes & VARIABLE_FILLED_BY_CODE)
               ? id
               : NO_SYMBOL;
}

/* Whether a pointer into that space can point at a table that has moved. */
static bool reaches_tables(const Target *target, uint32_t space)
{
    return space == target_space(target, SPACE_GENERIC) ||
           space == target_space(target, SPACE_SHARED);
}

static _Noreturn void refuse_pointer(const Function *function, Location location, SymbolId table)
{
    function_fail(function, location,
                  "'%.*s' holds the addresses of shared variables, so a pointer to it can only be "
                  "read through or made generic",
                  SHOW(module_symbol(function->module, table)->name));
}

/* A pointer to a table is stale if its type names a space that the table is no longer in. Each of
 * those becomes generic. */
typedef struct {
    Function *function;
    const Target *target;
    SymbolId *tables; /* by value: the one that it points into */
    bool *is_stale;
} Retyping;

static SymbolId table_of(const Retyping *pass, Value value)
{
    if (!value_is_constant(value))
        return pass->tables[value];
    const Instruction *address = at(&pass->function->body, value);
    return address->opcode == OP_ADDRESS ? moved_table(pass->function->module, address->c)
                                         : NO_SYMBOL;
}

static bool has_stale_type(const Retyping *pass, Value value)
{
    return table_of(pass, value) != NO_SYMBOL &&
           !reaches_tables(pass->target, type_address_space(type_of(&pass->function->body, value)));
}

static SymbolId stale_table(const Retyping *pass, Value value)
{
    bool is_stale = value_is_constant(value) ? has_stale_type(pass, value) : pass->is_stale[value];
    return is_stale ? table_of(pass, value) : NO_SYMBOL;
}

static void derive(const Retyping *pass, Value pointer, Value from)
{
    if (pass->tables[pointer] == NO_SYMBOL)
        pass->tables[pointer] = table_of(pass, from);
    pass->is_stale[pointer] = has_stale_type(pass, pointer);
}

static void find_table_pointers(const Retyping *pass)
{
    const Body *body = &pass->function->body;
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block) {
            const Instruction *pointer = &body->instructions.items[value];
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

/* Whether the instruction means the same if this operand, which is stale, becomes generic. */
static bool takes_any_space(const Retyping *pass, const Instruction *user, uint32_t operand)
{
    switch (user->opcode) {
    case OP_LOAD:
    case OP_PTRADD:
    case OP_ADDRSPACECAST: return type_is_scalar_pointer(user->type) || user->opcode == OP_LOAD;
    case OP_MEMCPY:
    case OP_MEMMOVE: return operand == 1;
    case OP_ICMP: return stale_table(pass, user->a) && stale_table(pass, user->b);
    case OP_SELECT: return stale_table(pass, user->b) && stale_table(pass, user->c);
    default: return false;
    }
}

static void retype_operand(const Retyping *pass, Value *operand, Location location)
{
    Function *function = pass->function;
    Type generic = type_pointer(target_space(pass->target, SPACE_GENERIC));
    Instruction pointer = *at(&function->body, *operand);
    if (type_without_pointers(function->types, pointer.type) !=
        type_without_pointers(function->types, generic))
        function_fail(function, location,
                      "'%.*s' holds the addresses of shared variables, so it cannot be in a space "
                      "with short pointers",
                      SHOW(module_symbol(function->module, stale_table(pass, *operand))->name));
    if (value_is_constant(*operand))
        *operand =
            constant_address(function, generic, pointer.c, (int64_t)constant_payload(&pointer));
    else
        at(&function->body, *operand)->type = generic;
}

static void retype_block(const Retyping *pass, BlockId block, const uint32_t *uses)
{
    const Body *body = &pass->function->body;
    EACH_INSTRUCTION(value, body, block) {
        const Instruction *user = &body->instructions.items[value];
        Values operands = operands_of(body, user);
        EACH(index, uses[value] ? operands.count : 0) {
            SymbolId table = stale_table(pass, operands.items[index]);
            if (table && !takes_any_space(pass, user, index))
                refuse_pointer(pass->function, user->location, table);
        }
        EACH(index, uses[value] ? operands.count : 0)
            if (stale_table(pass, operands.items[index]))
                retype_operand(pass, &operands.items[index], user->location);
    }
    Location location = block_terminator(body, block)->location;
    EACH(index, block_at(body, block)->edge_count) {
        const Edge *edge = outgoing_edge(body, block, index);
        Values arguments = edge_arguments(body, edge);
        EACH(place, arguments.count) {
            Value phi = block_at(body, edge->target)->first + place;
            SymbolId table = stale_table(pass, arguments.items[place]);
            if (uses[phi] && (table != NO_SYMBOL) != pass->is_stale[phi])
                refuse_pointer(pass->function, location, table ? table : pass->tables[phi]);
            if (uses[phi] && table)
                retype_operand(pass, &arguments.items[place], location);
        }
    }
}

void retype_table_pointers(Function *function, const Target *target)
{
    uint32_t count = function->body.instructions.count;
    Retyping pass = {function, target, NEW(function->scratch, SymbolId, count),
                     NEW(function->scratch, bool, count)};
    const uint32_t *uses = count_uses(&function->body, function->scratch);
    find_table_pointers(&pass);
    EACH_BLOCK(block, &function->body)
        retype_block(&pass, block, uses);
}

static void mark_constants(bool *is_used, Values values)
{
    EACH(index, values.count)
        if (value_is_constant(values.items[index]))
            is_used[values.items[index] & ~CONSTANT_BIT] = true;
}

/* By constant of the source body. Each comes after those that it is made of. */
static bool *find_used_constants(const Legalizer *pass)
{
    const Body *body = pass->rewriter.old;
    bool *is_used = NEW(pass->scratch, bool, body->constants->values.count);
    EACH(value, body->instructions.count)
        if (pass->rewriter.uses[value])
            mark_constants(is_used, operands_of(body, &body->instructions.items[value]));
    EACH(index, body->edges.count) {
        const Edge *edge = &body->edges.items[index];
        Values arguments = edge_arguments(body, edge);
        EACH(phi, arguments.count)
            if (pass->rewriter.uses[block_at(body, edge->target)->first + phi])
                mark_constants(is_used, (Values){&arguments.items[phi], 1});
    }
    for (uint32_t index = body->constants->values.count; index-- > 0;)
        if (is_used[index])
            mark_constants(is_used, operands_of(body, &body->constants->values.items[index]));
    return is_used;
}

typedef struct {
    Legalizer *pass;
    NameTable is_listed; /* by name */
    Indices tables;
} Filling;

static void list_table(Filling *filling, SymbolId named, uint32_t space)
{
    Legalizer *pass = filling->pass;
    SymbolId table = moved_table(pass->function->module, named);
    if (table == NO_SYMBOL)
        return;
    if (!reaches_tables(pass->target, space))
        refuse_pointer(pass->function, pass->builder->location, table);
    String label = module_symbol(pass->function->module, table)->label;
    if ((*name_table_slot(pass->scratch, &filling->is_listed, label))++ == 0)
        PUSH(pass->scratch, filling->tables, table);
}

static Value address_in(Legalizer *pass, uint32_t space, SymbolId symbol, int64_t offset)
{
    Instruction address =
        *at(pass->body, constant_address(pass->function, type_pointer(space), symbol, offset));
    return translate_address(pass, &address);
}

static void store_numbers(Legalizer *pass, Memory table, const uint8_t *bytes, uint64_t start,
                          uint64_t end)
{
    for (uint64_t size; start < end; start += size) {
        size = min_u64(floor_power_of_two(end - start), alignment_at(sizeof(uint64_t), start));
        uint64_t bits = 0;
        if (bytes)
            memcpy(&bits, bytes + start, size);
        store(pass, memory_at(pass, table, start),
              constant_bits(pass->function, type_integer((uint32_t)size * 8), bits));
    }
}

static void fill_table(Filling *filling, SymbolId id)
{
    Legalizer *pass = filling->pass;
    const Symbol *symbol = module_symbol(pass->function->module, id);
    const Initializer *initializer = &symbol->variable.initializer;
    Memory table = {address_in(pass, symbol->space, id, 0), symbol->variable.align,
                    .flags = access_flags_in(symbol->space)};
    uint64_t done = 0;
    EACH(index, initializer->relocation_count) {
        Relocation held = initializer->relocations[index];
        list_table(filling, held.symbol, held.space);
        store_numbers(pass, table, initializer->bytes, done, held.offset);
        Value address = address_in(pass, held.space, held.symbol, held.addend);
        address = resize(pass, OP_ZEXT, type_integer(held.size * 8U), address);
        store(pass, memory_at(pass, table, held.offset), address);
        done = held.offset + held.size;
    }
    store_numbers(pass, table, initializer->bytes, done,
                  type_size(pass->types, symbol->variable.type));
}

void fill_address_tables(Legalizer *pass)
{
    Filling filling = {.pass = pass};
    const Constants *constants = pass->body->constants;
    const bool *is_used = find_used_constants(pass);
    pass->builder->location = pass->function->symbol->position;
    EACH(index, constants->values.count) {
        const Instruction *address = &constants->values.items[index];
        if (is_used[index] && address->opcode == OP_ADDRESS)
            list_table(&filling, address->c, type_address_space(address->type));
    }
    for (uint32_t index = 0; index < filling.tables.count; index++)
        fill_table(&filling, filling.tables.items[index]);
}
