/* Reads the inputs, and links the members of archives, libdevice and the runtime when something
 * needs them. */
#include "driver/compilation.h"
#include "legalize/runtime.h"
#include "read/container/archive.h"

/* Archives and routines are searched by name, so they need every symbol. */
static void stop_deferring(Compilation *compilation)
{
    compilation->read_options.defers_functions = false;
    read_deferred_functions(&compilation->module);
}

static void list_archive(Compilation *compilation, Source *archive)
{
    stop_deferring(compilation);
    Arena *arena = compilation->arena;
    Module *module = &compilation->module;
    Members members = archive_members(arena, module->sources, archive);
    EACH(member, members.count) {
        PUSH(arena, compilation->members, members.items[member]);
        Names names = read_definitions(module, members.items[member], &compilation->read_options);
        EACH(name, names.count) {
            uint32_t *provider = name_table_slot(arena, &compilation->providers, names.items[name]);
            *provider = *provider ? *provider : compilation->members.count;
        }
    }
}

static void link_provider(Compilation *compilation, String name)
{
    uint32_t provider = name_table_find(&compilation->providers, name);
    Source *member = provider ? compilation->members.items[provider - 1] : NULL;
    if (!member)
        return;
    compilation->members.items[provider - 1] = NULL;
    read_module(&compilation->module, member, READ_LIBRARY, &compilation->read_options);
}

/* An available_externally body only repeats a definition that is elsewhere. */
static bool lacks_definition(const Symbol *symbol)
{
    return !symbol->is_defined || symbol->linkage == LINKAGE_AVAILABLE;
}

/* What a member needs in its turn is added to the end of the symbols, so one pass finds all, in
 * whatever order the members and the archives stand. */
static void link_needed_members(Compilation *compilation, SymbolId first)
{
    const Module *module = &compilation->module;
    for (SymbolId id = first; compilation->members.count && id < module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(module, id);
        if (lacks_definition(symbol))
            link_provider(compilation, symbol->name);
    }
}

static void read_library(Compilation *compilation, Source *library)
{
    SymbolId first_new = compilation->module.symbols.count;
    if (is_archive(library->bytes))
        list_archive(compilation, library);
    else
        read_module(&compilation->module, library, READ_LIBRARY, &compilation->read_options);
    link_needed_members(compilation, is_archive(library->bytes) ? NO_SYMBOL + 1 : first_new);
}

/* Positions tell a library's symbols from the inputs', whatever order the files were given in. */
bool is_from_library(const Compilation *compilation, const Symbol *symbol)
{
    EACH(index, compilation->options->inputs.count) {
        const Source *input = compilation->options->inputs.items[index];
        if (symbol->position - input->start <= input->bytes.length)
            return false;
    }
    return true;
}

void read_inputs(Compilation *compilation)
{
    const CompileOptions *options = compilation->options;
    compilation->module.library_prefix = spec_string(options->spec, options->spec->library_prefix);
    compilation->read_options = (ReadOptions){
        .spec = options->spec,
        .target = &compilation->target,
        .triple = options->triple,
        .short_pointers = options->short_pointers,
        .keeps_lines = !options->drops_lines && options->output == OUTPUT_PTX,
        .keeps_variables =
            !options->drops_variables && !options->drops_lines && options->output == OUTPUT_PTX,
        .keeps_statements = options->skips_optimization,
        .describes_lines = options->debugger == FORCED_ON,
        .checks_all = options->output == OUTPUT_NOTHING,
        .defers_functions = !options->skips_optimization && options->output != OUTPUT_NOTHING,
    };
    EACH(index, options->inputs.count)
        read_module(&compilation->module, options->inputs.items[index], READ_INPUT,
                    &compilation->read_options);
    EACH(index, options->libraries.count)
        read_library(compilation, options->libraries.items[index]);
}

static void link_libdevice(Compilation *compilation)
{
    const CompileOptions *options = compilation->options;
    if (compilation->has_sought_libdevice)
        return;
    compilation->has_sought_libdevice = true;
    Source *library = options->find_libdevice ? options->find_libdevice(options->context) : NULL;
    compilation->has_libdevice = library != NULL;
    if (library)
        read_library(compilation, library);
}

static bool awaits_libdevice(const Compilation *compilation, SymbolId id)
{
    const Symbol *symbol = module_symbol(&compilation->module, id);
    return symbol->kind == SYMBOL_FUNCTION && lacks_definition(symbol) &&
           is_libdevice_name(&compilation->module, symbol->name);
}

void seek_in_libdevice(Compilation *compilation, SymbolId id)
{
    if (awaits_libdevice(compilation, id))
        link_libdevice(compilation);
}

bool declares_libdevice_function(const Compilation *compilation)
{
    for (SymbolId id = 1; id < compilation->module.symbols.count; id++)
        if (awaits_libdevice(compilation, id))
            return true;
    return false;
}

static _Noreturn void fail_without_libdevice(const Compilation *compilation, Position position,
                                             String name)
{
    fail(compilation->arena->failure, position,
         "%.*s needs libdevice, which was not found: set CUDA_HOME, or pass --link "
         "PATH/libdevice.10.bc",
         SHOW(name));
}

void check_is_supplied(const Compilation *compilation, SymbolId id)
{
    const Symbol *symbol = module_symbol(&compilation->module, id);
    if (awaits_libdevice(compilation, id) && !compilation->has_libdevice &&
        compilation->options->libraries.count == 0)
        fail_without_libdevice(compilation, symbol->position, symbol->name);
}

static void link_runtime(Compilation *compilation)
{
    for (const RuntimeFile *file = RUNTIME_FILES; file->name && !compilation->has_runtime; file++)
        read_library(compilation,
                     sources_add(compilation->arena, compilation->module.sources,
                                 string_from(file->name), file->text, file->size, true));
    compilation->has_runtime = true;
}

static SymbolId find_definition(const Module *module, String name)
{
    SymbolId id = name_table_find(&module->exported, name);
    const Symbol *symbol = module_symbol(module, id);
    return symbol->kind == SYMBOL_FUNCTION && !lacks_definition(symbol) ? id : NO_SYMBOL;
}

SymbolId link_routine(Compilation *compilation, SpecString routine, SymbolId user)
{
    const Module *module = &compilation->module;
    String name = string_from(spec_text(compilation->options->spec, routine));
    bool is_libdevice = is_libdevice_name(module, name);
    stop_deferring(compilation);
    SymbolId first_new = module->symbols.count;
    if (find_definition(module, name) == NO_SYMBOL)
        link_provider(compilation, name);
    link_needed_members(compilation, first_new);
    if (find_definition(module, name) == NO_SYMBOL && is_libdevice)
        link_libdevice(compilation);
    else if (find_definition(module, name) == NO_SYMBOL && is_runtime_name(name))
        link_runtime(compilation);
    SymbolId id = find_definition(module, name);
    if (id != NO_SYMBOL)
        return id;
    const Symbol *caller = module_symbol(module, user);
    if (is_libdevice && !compilation->has_libdevice)
        fail_without_libdevice(compilation, caller->position, name);
    fail(compilation->arena->failure, caller->position,
         "@%.*s needs the routine %.*s, which no input or library defines", SHOW(caller->name),
         SHOW(name));
}
