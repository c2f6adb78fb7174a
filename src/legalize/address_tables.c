/* Constant tables that hold the addresses of shared variables, which an optimiser makes of a switch
 * and clang of an array's initialiser. Those addresses depend on the kernel, so no initialiser can
 * hold them. Such a table moves to shared memory, and each function that names it first fills it.
 * All threads store the same values, and each stores before it loads, so none needs to wait. */
#include "legalize/legalizer.h"
#include "legalize/table_pointers.h"

enum { MOST_TABLE_BYTES = 8192 };

static bool can_move(const Module *module, const Target *target, const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE && symbol->variable.initializer.relocation_count &&
           symbol->attributes == VARIABLE_CONSTANT &&
           (symbol->linkage == LINKAGE_INTERNAL || symbol->linkage == LINKAGE_LINK_ONCE_ODR) &&
           symbol->space != target_space(target, SPACE_SHARED) &&
           type_size(module->types, symbol->variable.type) <= MOST_TABLE_BYTES;
}

/* An entry in a variable's list of the tables that point at it. */
typedef struct {
    SymbolId table;
    uint32_t next; /* from 1; 0 ends the list */
} Referrer;

void move_address_tables(Module *module, const Target *target)
{
    Arena *arena = module->arena;
    uint32_t shared = target_space(target, SPACE_SHARED),
             generic = target_space(target, SPACE_GENERIC);
    /* A table that points at one that moves has to move too. */
    ARRAY(Referrer) referrers = {0};
    uint32_t *latest = NULL; /* by symbol: the head of its list of referrers */
    Indices pending = {0};
    for (SymbolId id = 1; id < module->symbols.count; id++) {
        const Symbol *table = module_symbol(module, id);
        const Initializer *initializer = &table->variable.initializer;
        EACH(index, can_move(module, target, table) ? initializer->relocation_count : 0) {
            const Relocation *relocation = &initializer->relocations[index];
            SymbolId held = module_aliasee(module, relocation->symbol);
            if (module_symbol(module, held)->kind != SYMBOL_VARIABLE)
                continue;
            if (module_symbol(module, held)->space == shared) {
                PUSH(arena, pending, id);
            } else if (relocation->space == generic) {
                latest = latest ? latest : NEW(arena, uint32_t, module->symbols.count);
                PUSH(arena, referrers, (Referrer){id, latest[held]});
                latest[held] = referrers.count;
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
        for (uint32_t next = latest ? latest[id] : 0; next; next = referrers.items[next - 1].next)
            PUSH(arena, pending, referrers.items[next - 1].table);
    }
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
        refuse_table_pointer(pass->function, pass->builder->location, table);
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
        note_escape(pass->function, moved_table(pass->function->module, held.symbol));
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
        const Instruction *constant = &constants->values.items[index];
        if (!is_used[index])
            continue;
        if (constant->opcode == OP_ADDRESS)
            list_table(&filling, constant->c, type_address_space(constant->type));
        Values members = operands_of(pass->body, constant);
        EACH(member, members.count)
            note_escape(pass->function, table_at(pass->function, members.items[member]));
    }
    for (uint32_t index = 0; index < filling.tables.count; index++)
        fill_table(&filling, filling.tables.items[index]);
}
