#include "read/read.h"

#include "ir/abi.h"
#include "read/bitcode/index.h"
#include "read/container/file_kinds.h"
#include "read/relaxed_atomics.h"
#include "read/text/index.h"

/* Every use of an alias follows its whole chain. */
static void check_chain_length(const Module *module, const Symbol *alias)
{
    const Symbol *link = alias;
    for (uint32_t length = 0; link->kind == SYMBOL_ALIAS; length++) {
        if (length == LIMIT_NESTING)
            fail(module->arena->failure, alias->position,
                 "this chain of aliases passes the limit of %d", LIMIT_NESTING);
        link = module_symbol(module, link->alias.target);
    }
}

/* Each walk marks its path, so that the search for a cycle follows no alias twice. */
static void check_aliases(const Module *module)
{
    SymbolId *walks = NULL;
    for (SymbolId start = 1; start < module->symbols.count; start++) {
        if (module_symbol(module, start)->kind != SYMBOL_ALIAS)
            continue;
        if (!walks)
            walks = NEW(module->arena, SymbolId, module->symbols.count);
        SymbolId id = start;
        for (; module_symbol(module, id)->kind == SYMBOL_ALIAS && !walks[id];
             id = module_symbol(module, id)->alias.target)
            walks[id] = start;
        const Symbol *last = module_symbol(module, id);
        if (walks[id] == start)
            fail(module->arena->failure, last->position, "the alias @%.*s stands for itself",
                 SHOW(last->name));
        check_chain_length(module, module_symbol(module, start));
    }
}

/* The address of such an argument would break its pointer's promise, so it is copied like any
 * other. Annotations bear on this, and they are read last. */
static void drop_underaligned_grid_constants(const Module *module)
{
    for (SymbolId id = 1; id < module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(module, id);
        const Signature *signature = &symbol->function.signature;
        EACH(index, symbol_is_kernel(symbol) ? signature->count : 0)
            if (abi_is_underaligned(module->types, &signature->parameters[index]))
                signature->parameters[index].passing &= (uint16_t)~PASS_GRID_CONSTANT;
    }
}

void read_deferred_functions(Module *module)
{
    if (module->deferring_unit)
        module->deferring_unit->link_deferred(module->deferring_unit);
    module->deferring_unit = NULL;
}

void read_module(Module *module, Source *source, ReadRole role, const ReadOptions *options)
{
    read_deferred_functions(module);
    source = find_ir(module->arena, source);
    Unit unit = {.module = module, .source = source, .options = options, .role = role};
    unit.is_first = module->symbols.count == 0;
    if (unit.is_first)
        PUSH(module->arena, module->symbols, (Symbol){0});
    if (source->is_binary)
        index_bitcode(&unit);
    else
        index_text(&unit);
    check_aliases(module);
    drop_underaligned_grid_constants(module);
}

Names read_definitions(Module *module, Source *bitcode, const ReadOptions *options)
{
    return list_bitcode(&(Unit){.module = module, .source = bitcode, .options = options});
}

const Indices *read_references(Module *module, SymbolId function)
{
    Symbol *symbol = module_symbol(module, function);
    Indices *references = &symbol->function.references;
    if (!references->items) {
        RESERVE(module->arena, *references, 1U);
        symbol->function.unit->find_references(symbol->function.unit, symbol);
    }
    return references;
}

/* The attribute becomes flags, so that it still covers only this code once that is inlined. */
static void allow_unsafe_math(Body *body)
{
    EACH(value, body->instructions.count) {
        Instruction *instruction = &body->instructions.items[value];
        if (opcode_is(instruction->opcode, BASIC_FLOAT) || instruction->opcode == OP_SQRT)
            instruction->flags |= ALLOW_CONTRACT | ALLOW_APPROXIMATE;
    }
}

void read_body(Function *function)
{
    const Unit *unit = function->symbol->function.unit;
    unit->read_body(unit, function);
    relax_library_atomics(function);
    if (function->symbol->attributes & FUNCTION_UNSAFE_MATH)
        allow_unsafe_math(&function->body);
    function->must_flush_operands = function->symbol->attributes & FUNCTION_FLUSHES_OPERANDS;
}

/* Whether a node is read depends on the optimiser, so a fault in one must not be an error. */
MetadataTuple read_tuple(const Function *function, MetadataId node)
{
    const Unit *unit = function->symbol->function.unit;
    Function reading = *function;
    Failure *failure = function->failure;
    jmp_buf outer;
    memcpy(outer, failure->boundary, sizeof outer);
    if (setjmp(failure->boundary) == 0) {
        MetadataTuple tuple = unit->read_tuple(unit, &reading, node);
        memcpy(failure->boundary, outer, sizeof outer);
        return tuple;
    }
    memcpy(failure->boundary, outer, sizeof outer);
    if (failure->kind != FAILED_INPUT)
        longjmp(failure->boundary, 1);
    return (MetadataTuple){0};
}
