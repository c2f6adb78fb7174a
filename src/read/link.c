/* Symbol resolution: links the symbols of one input file into the module. */
#include "ir/constant.h"
#include "ir/initializer.h"
#include "read/unit.h"

bool name_is_reserved(const Unit *unit, String name)
{
    return string_starts_with(name, STRING("llvm.")) &&
           !spec_is_reflection_function(unit->options->spec, name);
}

/* Of two symbols with one name, the stronger is kept. Weakest first. */
typedef enum {
    STRENGTH_DECLARED,
    STRENGTH_AVAILABLE,
    STRENGTH_LINK_ONCE,
    STRENGTH_WEAK,
    STRENGTH_COMMON,
    STRENGTH_STRONG
} Strength;

static Strength strength_of(const Symbol *symbol)
{
    if (!symbol->is_defined)
        return STRENGTH_DECLARED;
    switch ((Linkage)symbol->linkage) {
    case LINKAGE_AVAILABLE: return STRENGTH_AVAILABLE;
    case LINKAGE_LINK_ONCE:
    case LINKAGE_LINK_ONCE_ODR: return STRENGTH_LINK_ONCE;
    case LINKAGE_WEAK: return STRENGTH_WEAK;
    case LINKAGE_COMMON: return STRENGTH_COMMON;
    default: return STRENGTH_STRONG;
    }
}

static _Noreturn void fail_clash(const Unit *unit, const Symbol *old, const Symbol *new,
                                 const char *what)
{
    const Source *other = sources_locate(unit->module->sources, old->position).source;
    String file = other ? other->name : STRING("another file");
    fail(unit->module->arena->failure, new->position, "@%.*s %s in %.*s", SHOW(new->name), what,
         SHOW(file));
}

static bool replaces(const Unit *unit, const Symbol *old, const Symbol *new)
{
    Strength held = strength_of(old), made = strength_of(new);
    if (unit->role == READ_LIBRARY && held > STRENGTH_AVAILABLE)
        return false;
    if (old->kind != new->kind && old->kind != SYMBOL_ALIAS &&new->kind != SYMBOL_ALIAS)
        fail_clash(unit, old, new,
                   old->kind == SYMBOL_FUNCTION ? "is a variable here but a function"
                                                : "is a function here but a variable");
    if (held == STRENGTH_STRONG && made == STRENGTH_STRONG)
        fail_clash(unit, old, new, "is already defined");
    if (held == STRENGTH_DECLARED && made == STRENGTH_DECLARED)
        return old->linkage == LINKAGE_WEAK;
    return made > held;
}

/* Adds zeros to the `size` bytes of a variable's initialiser, if its type has grown since. */
static void pad_initializer(const Unit *unit, Symbol *variable, uint64_t size)
{
    Initializer *initializer = &variable->variable.initializer;
    InitializerWriter writer = {.arena = unit->module->arena,
                                .size = type_size(unit->module->types, variable->variable.type),
                                .position = variable->position};
    if (!initializer->bytes || writer.size == size)
        return;
    initializer_write_bytes(&writer, 0, (String){(const char *)initializer->bytes, (uint32_t)size});
    initializer->bytes = writer.bytes;
}

/* The code of each unit counts on the alignment that the unit gave, and on a common variable's
 * size, whichever definition is kept. A declaration is constant only for its own unit. */
static void merge_variables(const Unit *unit, Symbol *kept, const Symbol *dropped)
{
    const Types *types = unit->module->types;
    if (kept->kind != SYMBOL_VARIABLE || dropped->kind != SYMBOL_VARIABLE)
        return;
    kept->variable.align = max_u32(kept->variable.align, dropped->variable.align);
    if (!kept->is_defined && !(dropped->attributes & VARIABLE_CONSTANT))
        kept->attributes &= (uint16_t)~VARIABLE_CONSTANT;
    if (!dropped->is_defined ||
        (kept->linkage != LINKAGE_COMMON && dropped->linkage != LINKAGE_COMMON))
        return;
    uint64_t size = type_size(types, kept->variable.type);
    if (type_size(types, dropped->variable.type) > size)
        kept->variable.type = dropped->variable.type;
    pad_initializer(unit, kept, size);
}

Global unit_link(const Unit *unit, const Symbol *symbol, bool has_name)
{
    Module *module = unit->module;
    SymbolId private_id = NO_SYMBOL;
    SymbolId *id = has_name && symbol->linkage != LINKAGE_INTERNAL
                       ? name_table_slot(module->arena, &module->exported, symbol->name)
                       : &private_id;
    bool is_new = *id == NO_SYMBOL;
    if (is_new) {
        *id = module->symbols.count;
        PUSH(module->arena, module->symbols, (Symbol){0});
    }
    if (variable_is_extern_weak(symbol) && !variable_is_empty_class(module->types, symbol))
        module->declares_weak_data = true;
    Symbol *linked = module_symbol(module, *id);
    bool is_chosen = is_new || replaces(unit, linked, symbol);
    if (is_chosen) {
        Symbol dropped = *linked;
        *linked = *symbol;
        linked->is_retained = dropped.is_retained;
        merge_variables(unit, linked, &dropped);
        if (unit->role == READ_LIBRARY && symbol->is_defined)
            linked->linkage = LINKAGE_INTERNAL;
    } else {
        merge_variables(unit, linked, symbol);
        module->shares_link_once |= unit->role == READ_LIBRARY && symbol_is_link_once(linked);
    }
    return (Global){
        .name = symbol->name, .symbol = *id, .space = symbol->space, .is_chosen = is_chosen};
}

void unit_align_variable(const Unit *unit, const Global *global, Type type, uint32_t align)
{
    Symbol *symbol = module_symbol(unit->module, global->symbol);
    if (symbol->kind != SYMBOL_VARIABLE)
        return;
    const Types *types = unit->module->types;
    if (align == 0) {
        align = type_is_sized(type) ? type_align(types, type) : 1;
        /* LLVM's optimiser counts on more for a definition, and writes it only on the accesses. */
        if (global->is_chosen && symbol->is_defined && symbol_is_exact(symbol))
            align =
                max_u32(type_preferred_align(types, type), type_size(types, type) > 16 ? 16 : 1);
    }
    symbol->variable.align = max_u32(symbol->variable.align, align);
}

void unit_initialize_variable(const Unit *unit, SymbolId id, const InitializerWriter *writer)
{
    Symbol *variable = module_symbol(unit->module, id);
    variable->variable.initializer = initializer_finish(writer);
    pad_initializer(unit, variable, writer->size);
}

Global unit_declare_intrinsic(const Unit *unit, const Symbol *function)
{
    if (function->is_defined)
        fail(unit->module->arena->failure, function->position,
             "@%.*s cannot be defined, as its name is an intrinsic's", SHOW(function->name));
    return (Global){.name = function->name,
                    .builtin = builtin_find(unit->options->spec, function->name)};
}

static SymbolId symbol_behind(const Function *constants, Value value)
{
    Relocation address;
    return value && constant_as_address(constants, value, &address) ? address.symbol : NO_SYMBOL;
}

static void add_constructor(const Unit *unit, Function *constants, Value entry, bool is_destructor,
                            Position position)
{
    Module *module = unit->module;
    Type type = type_of(&constants->body, entry);
    uint64_t priority;
    if (type_kind(type) != KIND_STRUCT || type_member_count(module->types, type) < 2 ||
        !constant_read(&constants->body, constant_member(constants, entry, 0), &priority))
        fail(constants->failure, position,
             "a constructor or destructor must be given as a priority and a function");
    SymbolId function = symbol_behind(constants, constant_member(constants, entry, 1));
    if (function != NO_SYMBOL)
        PUSH(module->arena, module->constructors,
             (Constructor){function, (uint32_t)priority, is_destructor});
}

SymbolList symbol_list_named(String name)
{
    return STRING_IS(name, "llvm.used") || STRING_IS(name, "llvm.compiler.used") ? LIST_RETAINED
           : STRING_IS(name, "llvm.global_ctors")                                ? LIST_CONSTRUCTORS
           : STRING_IS(name, "llvm.global_dtors")                                ? LIST_DESTRUCTORS
                                                                                 : LIST_NONE;
}

void unit_read_special_variable(const Unit *unit, String name, Function *constants, Value value,
                                Position position)
{
    const Body *body = &constants->body;
    if (opcode_of(body, value) != OP_COMPOSITE)
        return;
    SymbolList list = symbol_list_named(name);
    bool retains = list == LIST_RETAINED && unit->role != READ_LIBRARY;
    Values entries = operands_of(body, at(body, value));
    EACH(index, entries.count) {
        SymbolId retained = retains ? symbol_behind(constants, entries.items[index]) : NO_SYMBOL;
        if (retained != NO_SYMBOL)
            module_symbol(unit->module, retained)->is_retained = true;
        if (list == LIST_CONSTRUCTORS || list == LIST_DESTRUCTORS)
            add_constructor(unit, constants, entries.items[index], list == LIST_DESTRUCTORS,
                            position);
    }
}

void unit_set_alias(const Unit *unit, SymbolId alias, const Function *constants, Value target)
{
    Symbol *symbol = module_symbol(unit->module, alias);
    Type type = type_of(&constants->body, target);
    Relocation address;
    if (!type_is_pointer(type) || !constant_as_address(constants, target, &address) ||
        address.symbol == NO_SYMBOL)
        fail(constants->failure, symbol->position,
             "the alias @%.*s must stand for a symbol plus a constant", SHOW(symbol->name));
    symbol->space = (uint8_t)type_address_space(type);
    symbol->alias.target = address.symbol;
    symbol->alias.offset = address.addend;
}
