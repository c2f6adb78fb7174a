#include "emit/names.h"

#include "emit/emit.h"
#include "emit/variable_order.h"

typedef struct {
    Module *module;
    NameTable taken; /* the labels that are not simply exported names; with the last suffix tried */
} Namer;

uint64_t name_fingerprint(uint64_t seed, String name)
{
    uint64_t hash = seed ^ UINT64_C(0xCBF29CE484222325);
    EACH(index, name.length)
        hash = (hash ^ (uint8_t)name.data[index]) * UINT64_C(0x100000001B3);
    return hash;
}

/* A placeholder in names, until the output is known. */
static uint64_t provisional_fingerprint(const Module *module)
{
    uint64_t fingerprint = name_fingerprint(0, module->source_name);
    for (SymbolId id = 1; id < module->symbols.count; id++)
        fingerprint = name_fingerprint(fingerprint, module_symbol(module, id)->name);
    return fingerprint | 1;
}

static String spell_fingerprint(Arena *arena, uint64_t fingerprint)
{
    Text text = {.arena = arena};
    text_add_char(&text, '$');
    text_add_hex(&text, fingerprint, 16);
    return text_string(&text);
}

uint64_t finalize_fingerprint(Text *output, const Module *module)
{
    if (!module->fingerprint && !module->constructors.count)
        return 0;
    String text = text_string(output);
    uint64_t fingerprint = name_fingerprint(name_fingerprint(0, module->source_name), text);
    String old = spell_fingerprint(module->arena, module->fingerprint);
    String new = spell_fingerprint(module->arena, fingerprint);
    EACH(start, module->fingerprint ? text.length : 0)
        if (string_starts_with(string_slice(text, start, text.length), old))
            memcpy(output->bytes.items + start, new.data, new.length);
    return fingerprint;
}

static bool is_reserved(String name)
{
    String stem = name, suffix = STRING(CALLED_KERNEL_SUFFIX);
    while (stem.length && is_digit(stem.data[stem.length - 1]))
        stem.length--;
    /* ptxas accepts most of PTX's keywords as names, but not these. */
    if (STRING_IS(name, "_") || STRING_IS(name, "$") || STRING_IS(name, "A7") ||
        STRING_IS(name, "WARP_SZ") || STRING_IS(name, "function_name") ||
        STRING_IS(name, "inlined_at"))
        return true;
    if (STRING_IS(stem, PARAMETER_NAME) || STRING_IS(stem, RESULT_NAME) ||
        STRING_IS(stem, CALL_ARGUMENT_NAME) || STRING_IS(stem, CALL_RESULT_NAME) ||
        STRING_IS(stem, FRAME_NAME))
        return true;
    return string_starts_with(name, STRING(LABEL_PREFIX)) ||
           (name.length >= suffix.length &&
            string_equal(string_slice(name, name.length - suffix.length, name.length), suffix));
}

/* Mangled names are long, and the compiler makes vector code of a loop of a fixed length. */
static bool has_only_name_characters(String name)
{
    enum { RUN = 16 };
    uint8_t strays[RUN] = {0}, any = 0;
    uint32_t done = 0;
    for (; done + RUN <= name.length; done += RUN) {
        const char *run = name.data + done;
        EACH(index, RUN)
            strays[index] |= !is_name_character(run[index]);
    }
    EACH(index, RUN)
        any |= strays[index];
    for (; done < name.length; done++)
        any |= !is_name_character(name.data[done]);
    return !any;
}

static bool is_usable(String name)
{
    return name.length > 0 && !is_digit(name.data[0]) && has_only_name_characters(name) &&
           !is_reserved(name);
}

/* A symbol with no name counts from 0 in the IR, and from 1 in LLVM's output. 0 for any other. */
static uint32_t unnamed_number(String name)
{
    enum { MOST_DIGITS = 9 };
    uint32_t number = 0;
    EACH(index, name.length) {
        if (index == MOST_DIGITS || !is_digit(name.data[index]))
            return 0;
        number = number * 10 + (uint32_t)(name.data[index] - '0');
    }
    return number + 1;
}

/* Depends on the name alone, so that modules compiled apart agree. */
static String respell(Arena *arena, String name)
{
    Text text = {.arena = arena};
    if (name.length == 0 || is_digit(name.data[0]))
        TEXT_ADD(&text, "__unnamed_");
    if (unnamed_number(name)) {
        text_add_unsigned(&text, unnamed_number(name));
        return text_string(&text);
    }
    EACH(index, name.length) {
        char character = name.data[index];
        if (is_name_character(character)) {
            text_add_char(&text, character);
        } else if (character == '.') {
            TEXT_ADD(&text, "_$_");
        } else {
            text_add_char(&text, '$');
            text_add_hex(&text, (uint8_t)character, 2);
        }
    }
    if (!is_reserved(text_string(&text)))
        return text_string(&text);
    Text escaped = {.arena = arena};
    text_format(&escaped, "_$%.*s$", (int)text.bytes.count, text.bytes.items);
    return text_string(&escaped);
}

static bool is_free(const Namer *namer, String label)
{
    return !name_table_find(&namer->taken, label) &&
           !name_table_find(&namer->module->exported, label);
}

/* Routines are linked, under their plain names, after the labels of the input are fixed. */
static bool may_be_routine(const Module *module, String name)
{
    return is_libdevice_name(module, name) || is_runtime_name(name);
}

/* The names that emit/constructors.c adds. An exported symbol takes the place of one. */
static bool may_serve_constructors(const Module *module, String label)
{
    return module->constructors.count && (string_starts_with(label, STRING("__init_array_")) ||
                                          string_starts_with(label, STRING("__fini_array_")) ||
                                          string_starts_with(label, STRING("nvptx$device$")));
}

static void give_unique_label(Namer *namer, Symbol *symbol, String name)
{
    Arena *arena = namer->module->arena;
    String stem = is_usable(name) ? name : respell(arena, name);
    String label = stem;
    bool yields =
        symbol->linkage == LINKAGE_INTERNAL && (may_be_routine(namer->module, symbol->name) ||
                                                may_serve_constructors(namer->module, stem));
    for (; yields || !is_free(namer, label); yields = false) {
        Text text = {.arena = arena};
        text_add(&text, stem);
        text_add_char(&text, '$');
        text_add_unsigned(&text, ++*name_table_slot(arena, &namer->taken, stem));
        label = text_string(&text);
    }
    *name_table_slot(arena, &namer->taken, label) = 1;
    symbol->label = label;
}

static bool is_exported(const Module *module, SymbolId id)
{
    return name_table_find(&module->exported, module_symbol(module, id)->name) == id;
}

/* PTX makes such a variable visible, so an internal one needs a name that no other module has. */
static void name_variables_declared_ahead(Namer *namer)
{
    Module *module = namer->module;
    VariableSteps steps = order_variables(module->arena, module);
    EACH(index, steps.count) {
        Symbol *variable = module_symbol(module, steps.items[index].variable);
        if (!steps.items[index].is_declaration || variable->linkage != LINKAGE_INTERNAL ||
            variable->label.length)
            continue;
        if (!module->fingerprint)
            module->fingerprint = provisional_fingerprint(module);
        Text name = {.arena = module->arena};
        text_add(&name, variable->name);
        text_add(&name, spell_fingerprint(module->arena, module->fingerprint));
        give_unique_label(namer, variable, text_string(&name));
    }
}

void emit_name_symbols(Module *module)
{
    Namer namer = {.module = module};
    Indices others = {0};
    for (SymbolId id = 1; id < module->symbols.count; id++) {
        Symbol *symbol = module_symbol(module, id);
        if (symbol->label.length) {
            if (!is_exported(module, id) || symbol->label.data != symbol->name.data)
                *name_table_slot(module->arena, &namer.taken, symbol->label) = 1;
        } else if (!is_exported(module, id)) {
            PUSH(module->arena, others, id);
        } else if (is_usable(symbol->name) && !name_table_find(&namer.taken, symbol->name)) {
            symbol->label = symbol->name;
        } else {
            give_unique_label(&namer, symbol, symbol->name);
        }
    }
    if (others.count)
        name_variables_declared_ahead(&namer);
    EACH(index, others.count) {
        Symbol *symbol = module_symbol(module, others.items[index]);
        if (!symbol->label.length)
            give_unique_label(&namer, symbol, symbol->name);
    }
}
