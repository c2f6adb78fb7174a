/* The whole output. ptxas wants every name declared before its use, so the order is: header, module
 * assembly, the declarations of functions, variables, and the definitions of functions. */
#include "emit/assembly_version.h"
#include "emit/constructors.h"
#include "emit/debug.h"
#include "emit/explain.h"
#include "emit/lines.h"
#include "emit/names.h"
#include "emit/signature.h"
#include "emit/variables.h"

enum { NAMED_EARLY = 1 << 0, CALLED_KERNEL = 1 << 1 };

typedef struct {
    Text *text;
    const Module *module;
    Target *target;
    const bool *is_live;
    const EmittedFunction *functions;
    uint8_t *marks; /* by symbol */
    Explainer explainer;
} ModuleWriter;

/* The function whose body is written under the symbol's name, or NO_SYMBOL. An alias is written
 * only if other modules can see it; see symbol_to_name. */
static SymbolId function_behind(const ModuleWriter *writer, SymbolId id)
{
    const Symbol *symbol = module_symbol(writer->module, id);
    if (!writer->is_live[id] ||
        (symbol->kind == SYMBOL_ALIAS && symbol->linkage == LINKAGE_INTERNAL))
        return NO_SYMBOL;
    SymbolId function = module_aliasee(writer->module, id);
    if (module_symbol(writer->module, function)->kind != SYMBOL_FUNCTION)
        return NO_SYMBOL;
    return function == id || writer->functions[function].text.length ? function : NO_SYMBOL;
}

/* PTX has no alias of a kernel, nor a weak one; the body is then written again. */
static bool is_true_alias(const ModuleWriter *writer, SymbolId id, SymbolId function)
{
    const Symbol *aliased = module_symbol(writer->module, function);
    return id != function && !symbol_is_kernel(aliased) &&
           module_symbol(writer->module, id)->linkage == LINKAGE_EXTERNAL &&
           (aliased->linkage == LINKAGE_EXTERNAL || aliased->linkage == LINKAGE_INTERNAL) &&
           target_has_feature(writer->target, FEATURE_ALIASES);
}

static void mark_uses_of_body(ModuleWriter *writer, SymbolId place, const EmittedFunction *body)
{
    EACH(index, body->symbols.count)
        if (body->symbols.items[index] >= place)
            writer->marks[body->symbols.items[index]] |= NAMED_EARLY;
    EACH(index, body->routines.count) {
        String name = spec_string(writer->target->spec, body->routines.items[index]);
        writer->marks[name_table_find(&writer->module->exported, name)] |= NAMED_EARLY;
    }
    EACH(index, body->called_kernels.count)
        writer->marks[body->called_kernels.items[index]] |= CALLED_KERNEL;
}

static void mark_uses(ModuleWriter *writer)
{
    const Module *module = writer->module;
    for (SymbolId id = 1; id < module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(module, id);
        mark_uses_of_body(writer, id, &writer->functions[function_behind(writer, id)]);
        if (!writer->is_live[id] || symbol->kind != SYMBOL_VARIABLE)
            continue;
        const Initializer *initializer = &symbol->variable.initializer;
        EACH(index, initializer->relocation_count) {
            SymbolId held = initializer->relocations[index].symbol;
            writer->marks[symbol_to_name(module, held, &(int64_t){0})] |= NAMED_EARLY;
        }
    }
}

static void check_table_uses(const Module *module, const EmittedFunction *functions,
                             Failure *failure)
{
    TableUses all = {0};
    EACH(id, module->symbols.count) {
        TableUses own = functions[id].table_uses;
        all.escaped = all.escaped ? all.escaped : own.escaped;
        all.untraced_cast = all.untraced_cast ? all.untraced_cast : own.untraced_cast;
    }
    if (all.escaped && all.untraced_cast)
        fail(failure, all.untraced_cast,
             "this pointer must stay generic, since it may point at '%.*s', which holds the "
             "addresses of shared variables and so lies in shared memory",
             SHOW(module_symbol(module, all.escaped)->name));
}

static void write_linkage(const ModuleWriter *writer, SymbolId id, SymbolId function)
{
    text_add_char(writer->text, '\n');
    text_add(writer->text, writer->functions[function].text.length
                               ? linkage_directive(module_symbol(writer->module, id)->linkage)
                               : STRING(".extern "));
}

/* PTX cannot call a kernel, so calls go to a device function with the same body. */
static void write_callable_copy_head(const ModuleWriter *writer, SymbolId id)
{
    const Symbol *kernel = module_symbol(writer->module, id);
    if (writer->functions[id].takes_parameter_address)
        fail(writer->text->arena->failure, kernel->position,
             "kernel '%.*s' takes the address of a parameter, so it cannot also be called",
             SHOW(kernel->name));
    Text label = {.arena = writer->text->arena};
    text_add(&label, kernel->label);
    TEXT_ADD(&label, CALLED_KERNEL_SUFFIX);
    text_add_char(writer->text, '\n');
    write_device_function_head(writer->text, writer->module, writer->target, kernel,
                               text_string(&label));
}

static void declare_function(const ModuleWriter *writer, SymbolId id, SymbolId function)
{
    if ((writer->marks[id] & NAMED_EARLY) || !writer->functions[function].text.length ||
        is_true_alias(writer, id, function)) {
        write_linkage(writer, id, function);
        write_function_head(writer->text, writer->module, writer->target,
                            module_symbol(writer->module, function),
                            module_symbol(writer->module, id)->label);
        TEXT_ADD(writer->text, ";\n");
    }
    if (writer->marks[id] & CALLED_KERNEL) {
        write_callable_copy_head(writer, id);
        TEXT_ADD(writer->text, ";\n");
    }
}

static void write_body(ModuleWriter *writer, SymbolId function, bool is_copy)
{
    text_add_char(writer->text, '\n');
    uint32_t start = writer->text->bytes.count;
    write_explained(&writer->explainer, &writer->functions[function]);
    if (is_copy && writer->functions[function].debug)
        rename_debug_names(writer->text, start, function);
}

static void define_function(ModuleWriter *writer, SymbolId id, SymbolId function)
{
    write_linkage(writer, id, function);
    if (id == function)
        text_add(writer->text, writer->functions[function].head);
    else
        write_defining_head(writer->text, writer->module, writer->target,
                            module_symbol(writer->module, function),
                            module_symbol(writer->module, id)->label);
    write_body(writer, function, id != function);
    if (writer->marks[id] & CALLED_KERNEL) {
        write_callable_copy_head(writer, id);
        write_body(writer, function, true);
    }
}

static void define_alias(const ModuleWriter *writer, SymbolId id, SymbolId function)
{
    TEXT_ADD(writer->text, "\n.alias ");
    text_add(writer->text, module_symbol(writer->module, id)->label);
    TEXT_ADD(writer->text, ", ");
    text_add(writer->text, module_symbol(writer->module, function)->label);
    TEXT_ADD(writer->text, ";\n");
}

static void write_symbols(ModuleWriter *writer)
{
    uint32_t count = writer->module->symbols.count;
    for (SymbolId id = 1, function; id < count; id++)
        if ((function = function_behind(writer, id)))
            declare_function(writer, id, function);
    write_variables(writer->text, writer->module, writer->target, writer->is_live,
                    writer->functions);
    for (SymbolId id = 1, function; id < count; id++)
        if ((function = function_behind(writer, id)) && writer->functions[function].text.length &&
            !is_true_alias(writer, id, function))
            define_function(writer, id, function);
    for (SymbolId id = 1, function; id < count; id++)
        if ((function = function_behind(writer, id)) && is_true_alias(writer, id, function))
            define_alias(writer, id, function);
}

static bool is_for_opencl(String triple)
{
    EACH(start, triple.length)
        if (string_starts_with(string_slice(triple, start, triple.length), STRING("-nvcl")))
            return true;
    return false;
}

/* Returns the offset of the version, which is known last. */
static uint32_t write_header(Text *text, const Module *module, const Target *target)
{
    TEXT_ADD(text, "// Generated by ptxc\n\n.version ");
    uint32_t version = text->bytes.count;
    TEXT_ADD(text, "0.0\n.target ");
    text_add(text, spec_string(target->spec, target_gpu(target)->name));
    if (is_for_opencl(module->triple))
        TEXT_ADD(text, ", texmode_independent");
    if (module->is_for_debugger)
        TEXT_ADD(text, ", debug");
    TEXT_ADD(text, "\n.address_size ");
    text_add_unsigned(text, module->types->layout.pointer_bits[0]);
    text_add_char(text, '\n');
    return version;
}

/* The header has room for one digit before the point. */
static void fill_in_version(Text *text, uint32_t offset, uint32_t version)
{
    char digits[LONGEST_DECIMAL];
    uint32_t length = (uint32_t)(write_decimal(digits, version / 10) - digits);
    if (length > 1) {
        text_reserve(text, length);
        char *point = text->bytes.items + offset + 1;
        memmove(point + length - 1, point, text->bytes.count - offset - 1);
        text->bytes.count += length - 1;
    }
    char *point = write_string(text->bytes.items + offset, (String){digits, length});
    point[1] = (char)('0' + version % 10);
}

static void write_module_assembly(Text *text, const Module *module, Target *target)
{
    uint32_t start = text->bytes.count;
    EACH(index, module->assembly.count) {
        text_add(text, module->assembly.items[index]);
        text_add_char(text, '\n');
    }
    if (!target->is_version_pinned)
        raise_version_for_assembly(target,
                                   string_slice(text_string(text), start, text->bytes.count),
                                   &(NameTable){0}, text->arena);
}

/* Enough for most modules, so that the bulk of the text is copied only once. */
static size_t estimate_size(const Module *module, const bool *is_live,
                            const EmittedFunction *functions)
{
    enum { USUAL_HEAD_BYTES = 512 };
    size_t size = USUAL_HEAD_BYTES;
    EACH(id, module->symbols.count)
        if (is_live[id])
            size += functions[id].head.length + functions[id].opening.length +
                    functions[id].text.length + 2 * module_symbol(module, id)->label.length +
                    USUAL_HEAD_BYTES;
    return size;
}

void emit_module(Text *output, const Module *module, Target *target, const bool *is_live,
                 const EmittedFunction *functions)
{
    ModuleWriter writer = {
        .text = output,
        .module = module,
        .target = target,
        .is_live = is_live,
        .functions = functions,
        .marks = NEW(output->arena, uint8_t, module->symbols.count),
        .explainer = {.text = output, .sources = module->sources, .spec = target->spec},
    };
    if (module->has_address_tables)
        check_table_uses(module, functions, output->arena->failure);
    text_reserve(output, estimate_size(module, is_live, functions));
    uint32_t version_offset = write_header(output, module, target);
    write_module_assembly(output, module, target);
    mark_uses(&writer);
    write_symbols(&writer);
    write_line_tables(output, module, functions);
    if (module->has_debug_units)
        write_debug_information(output, module, target, is_live, functions);
    write_constructors(output, module, is_live, finalize_fingerprint(output, module));
    fill_in_version(output, version_offset, target->needed_version);
}
