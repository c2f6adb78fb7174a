/* Prints what lies outside function bodies. */
#include "print/printer.h"

static const char LINKAGES[][22] = {
    "", "internal ", "linkonce ", "linkonce_odr ", "weak ", "common ", "available_externally "};

static const char *spell_linkage(const Symbol *symbol, bool is_definition)
{
    if (is_definition)
        return LINKAGES[symbol->linkage];
    return symbol->linkage == LINKAGE_WEAK && !symbol->is_defined ? "extern_weak " : "";
}

static void print_dimensions(Text *text, const char *name, const uint32_t *sizes, uint32_t count)
{
    while (count > 0 && sizes[count - 1] == 0)
        count--;
    EACH(index, count) {
        if (index == 0)
            text_format(text, " \"nvvm.%s\"=\"", name);
        text_format(text, "%u%c", max_u32(sizes[index], 1), index + 1 < count ? ',' : '"');
    }
}

/* "unsafe-fp-math" has become flags, and would now also cover what has been inlined. */
static void print_function_attributes(Text *text, const Symbol *symbol)
{
    static const struct {
        uint16_t bit;
        char text[56];
    } ATTRIBUTES[] = {
        {FUNCTION_ALWAYS_INLINE, "alwaysinline"},
        {FUNCTION_INLINE_HINT, "inlinehint"},
        {FUNCTION_NO_INLINE, "noinline"},
        {FUNCTION_NO_OPTIMIZE, "optnone"},
        {FUNCTION_CONVERGENT, "convergent"},
        {FUNCTION_NO_DUPLICATE, "noduplicate"},
        {FUNCTION_FLUSH_F32, "\"denormal-fp-math-f32\"=\"preserve-sign,preserve-sign\""},
        {FUNCTION_NO_JUMP_TABLES, "\"no-jump-tables\"=\"true\""},
    };
    EACH(index, COUNT_OF(ATTRIBUTES)) {
        if (symbol->attributes & ATTRIBUTES[index].bit)
            text_format(text, " %s", ATTRIBUTES[index].text);
    }
    if (symbol->function.signature.never_returns)
        TEXT_ADD(text, " noreturn");
    const LaunchBounds *bounds = symbol->function.bounds;
    if (!bounds)
        return;
    print_dimensions(text, "maxntid", bounds->max_threads, 3);
    print_dimensions(text, "reqntid", bounds->required_threads, 3);
    print_dimensions(text, "cluster_dim", bounds->cluster_size, 3);
    const uint32_t *cluster = bounds->cluster_size;
    if (bounds->has_explicit_cluster && (cluster[0] | cluster[1] | cluster[2]) == 0)
        TEXT_ADD(text, " \"nvvm.cluster_dim\"=\"0,0,0\"");
    print_dimensions(text, "minctasm", &bounds->min_blocks, 1);
    print_dimensions(text, "maxnreg", &bounds->max_registers, 1);
    print_dimensions(text, "maxclusterrank", &bounds->max_cluster_rank, 1);
    if (bounds->blocks_are_clusters)
        TEXT_ADD(text, " \"nvvm.blocksareclusters\"");
}

static void print_target_attributes(Printer *printer, Text *text)
{
    const Module *module = printer->module;
    if (module->gpu.length)
        text_format(text, " \"target-cpu\"=%s", spell_string(printer, module->gpu));
    if (module->version)
        text_format(text, " \"target-features\"=\"+ptx%u\"", module->version);
}

void print_function_header(Printer *printer, Text *text, const Symbol *symbol, bool is_definition)
{
    const Signature *signature = &symbol->function.signature;
    text_format(text, "%s %s%s%s %s(", is_definition ? "define" : "declare",
                spell_linkage(symbol, is_definition), spell_calling_convention(printer, symbol),
                spell_result(printer, &signature->result),
                spell_symbol(printer, (SymbolId)(symbol - printer->module->symbols.items)));
    EACH(index, signature->fixed_count) {
        text_format(text, "%s%s", index ? ", " : "",
                    spell_parameter(printer, &signature->parameters[index]));
        if (is_definition)
            text_format(text, " %%a%u", index);
    }
    if (signature->is_variadic)
        text_format(text, "%s...", signature->fixed_count ? ", " : "");
    TEXT_ADD(text, ")");
    print_function_attributes(text, symbol);
    if (is_definition)
        print_target_attributes(printer, text);
}

static void add_field(Text *types, Text *fields, const char *type, const char *value)
{
    const char *comma = types->bytes.count ? ", " : "";
    APPEND(types, comma, type);
    APPEND(fields, comma, type, " ", value);
}

static void add_bytes(Printer *printer, Text *types, Text *fields, const uint8_t *bytes,
                      uint64_t start, uint64_t end)
{
    if (start == end)
        return;
    const char *value = "zeroinitializer";
    if (bytes)
        value = JOIN(
            printer, "c",
            spell_string(printer, (String){(const char *)bytes + start, (uint32_t)(end - start)}));
    add_field(types, fields, JOIN(printer, "[", spell_number(printer, end - start), " x i8]"),
              value);
}

/* Only an initialiser's bytes are kept, so its type becomes runs of those between addresses. */
static void print_initializer(Printer *printer, Text *text, const Symbol *symbol)
{
    const Initializer *initializer = &symbol->variable.initializer;
    const Types *module_types = printer->module->types;
    if (!initializer->bytes && initializer->relocation_count == 0) {
        text_format(text, "%s %s", spell_type(printer, symbol->variable.type),
                    initializer->is_undefined ? "undef" : "zeroinitializer");
        return;
    }
    Text types = {.arena = printer->arena}, fields = {.arena = printer->arena};
    uint64_t offset = 0;
    EACH(index, initializer->relocation_count) {
        Relocation relocation = initializer->relocations[index];
        bool is_whole = 8 * relocation.size == module_types->layout.pointer_bits[relocation.space];
        Type type = is_whole ? type_pointer(relocation.space) : type_integer(8U * relocation.size);
        add_bytes(printer, &types, &fields, initializer->bytes, offset, relocation.offset);
        add_field(
            &types, &fields, spell_type(printer, type),
            spell_address(printer, type, relocation.space, relocation.symbol, relocation.addend));
        offset = relocation.offset + relocation.size;
    }
    add_bytes(printer, &types, &fields, initializer->bytes, offset,
              type_size(module_types, symbol->variable.type));
    text_format(text, "<{ %s }> <{ %s }>", spell_text(&types), spell_text(&fields));
}

static void print_variable(Printer *printer, Text *text, SymbolId id)
{
    const Symbol *symbol = module_symbol(printer->module, id);
    const char *linkage = spell_linkage(symbol, symbol->is_defined);
    text_format(text, "%s = %s", spell_symbol(printer, id),
                symbol->is_defined || *linkage ? linkage : "external ");
    if (symbol->space)
        text_format(text, "addrspace(%u) ", symbol->space);
    if (symbol->attributes & VARIABLE_EXTERNALLY_INITIALIZED)
        TEXT_ADD(text, "externally_initialized ");
    text_add(text,
             symbol->attributes & VARIABLE_CONSTANT ? STRING("constant ") : STRING("global "));
    Type type = type_is_sized(symbol->variable.type) ? symbol->variable.type : TYPE_I8;
    if (symbol->is_defined)
        print_initializer(printer, text, symbol);
    else
        text_add(text, string_from(spell_type(printer, type)));
    text_format(text, ", align %u\n", symbol->variable.align);
}

static void print_alias(Printer *printer, Text *text, SymbolId id)
{
    const Symbol *symbol = module_symbol(printer->module, id);
    Type type = type_pointer(symbol->space);
    text_format(
        text, "%s = %salias i8, %s %s\n", spell_symbol(printer, id), spell_linkage(symbol, true),
        spell_type(printer, type),
        spell_address(printer, type, symbol->space, symbol->alias.target, symbol->alias.offset));
}

static void print_constructors(Printer *printer, Text *text, bool are_destructors)
{
    Text entries = {.arena = printer->arena};
    uint32_t count = 0;
    EACH(index, printer->module->constructors.count) {
        Constructor entry = printer->module->constructors.items[index];
        if (entry.is_destructor == are_destructors)
            text_format(&entries, "%s{ i32, ptr, ptr } { i32 %u, ptr %s, ptr null }",
                        count++ ? ", " : "", entry.priority, spell_symbol(printer, entry.function));
    }
    if (count > 0)
        text_format(text, "@llvm.global_%ctors = appending global [%u x { i32, ptr, ptr }] [%s]\n",
                    are_destructors ? 'd' : 'c', count, spell_text(&entries));
}

static void print_retained(Printer *printer, Text *text, const bool *is_live)
{
    Text entries = {.arena = printer->arena};
    uint32_t count = 0;
    for (SymbolId id = 1; id < printer->module->symbols.count; id++)
        if (is_live[id] && module_symbol(printer->module, id)->is_retained)
            APPEND(&entries, count++ ? ", ptr " : "ptr ",
                   spell_address(printer, type_pointer(0), 0, id, 0));
    if (count > 0)
        text_format(text, "@llvm.used = appending global [%u x ptr] [%s]\n", count,
                    spell_text(&entries));
}

typedef struct {
    uint16_t bit;
    char key[10];
} Annotation;

typedef struct {
    Printer *printer;
    Text *text;
    uint32_t count;
} Annotator;

static void annotate(Annotator *annotator, SymbolId id, const char *key, uint32_t number)
{
    Printer *printer = annotator->printer;
    Type type = type_pointer(module_symbol(printer->module, id)->space);
    text_format(annotator->text, "!%u = !{%s %s, !\"%s\", i32 %u}\n", annotator->count++,
                spell_type(printer, type), spell_symbol(printer, id), key, number);
}

static void annotate_symbol(Annotator *annotator, SymbolId id)
{
    static const Annotation OF_VARIABLES[] = {{VARIABLE_MANAGED, "managed"},
                                              {VARIABLE_TEXTURE, "texture"},
                                              {VARIABLE_SURFACE, "surface"},
                                              {VARIABLE_SAMPLER, "sampler"}};
    static const Annotation OF_PARAMETERS[] = {
        {PASS_TEXTURE, "rdoimage"}, {PASS_SURFACE, "rdwrimage"}, {PASS_SAMPLER, "sampler"}};
    const Symbol *symbol = module_symbol(annotator->printer->module, id);
    if (symbol->kind == SYMBOL_VARIABLE)
        EACH(kind, COUNT_OF(OF_VARIABLES))
            if (symbol->attributes & OF_VARIABLES[kind].bit)
                annotate(annotator, id, OF_VARIABLES[kind].key, 1);
    if (symbol->kind == SYMBOL_FUNCTION)
        EACH(index, symbol->function.signature.fixed_count)
            EACH(kind, COUNT_OF(OF_PARAMETERS))
                if (symbol->function.signature.parameters[index].passing & OF_PARAMETERS[kind].bit)
                    annotate(annotator, id, OF_PARAMETERS[kind].key, index);
}

static void print_node_list(Text *text, const char *name, uint32_t start, uint32_t end)
{
    if (start == end)
        return;
    text_format(text, "!%s = !{", name);
    for (uint32_t node = start; node < end; node++)
        text_format(text, "!%u%s", node, node + 1 < end ? ", " : "}\n");
}

/* nvvm.annotations, for the properties that have no attribute; and the module's flags. */
static void print_metadata(Printer *printer, Text *text, const bool *is_live, ModuleFlags flags)
{
    Annotator annotator = {.printer = printer, .text = text};
    for (SymbolId id = 1; id < printer->module->symbols.count; id++)
        if (is_live[id])
            annotate_symbol(&annotator, id);
    print_node_list(text, "nvvm.annotations", 0, annotator.count);
    EACH(index, flags.count)
        text_format(text, "!%u = !{i32 4, !%s, i32 1}\n", annotator.count + index,
                    spell_string(printer, flags.items[index]));
    print_node_list(text, "llvm.module.flags", annotator.count, annotator.count + flags.count);
}

/* An intrinsic that is called with several signatures under one name is left undeclared. */
static void print_declarations(Printer *printer, Text *text, const bool *is_live, String lines)
{
    ARRAY(String) kept = {0};
    NameTable seen = {0};
    PUSH(printer->arena, kept, STRING(""));
    EACH(id, printer->module->symbols.count) {
        if (id != NO_SYMBOL && is_live[id])
            *name_table_slot(printer->arena, &seen, string_from(spell_symbol(printer, id))) =
                kept.count;
    }
    for (const char *start = lines.data, *limit = start + lines.length; start < limit;) {
        const char *end = (const char *)memchr(start, '\n', (size_t)(limit - start)) + 1;
        const char *name = memchr(start, '@', (size_t)(end - start));
        const char *name_end = memchr(name, '(', (size_t)(end - name));
        String line = {start, (uint32_t)(end - start)};
        uint32_t *number =
            name_table_slot(printer->arena, &seen, (String){name, (uint32_t)(name_end - name)});
        if (*number == 0) {
            PUSH(printer->arena, kept, line);
            *number = kept.count;
        } else if (!string_equal(kept.items[*number - 1], line)) {
            kept.items[*number - 1] = STRING("");
        }
        start = end;
    }
    EACH(index, kept.count)
        text_add(text, kept.items[index]);
}

void print_module(Text *text, const Module *module, const bool *is_live, const String *definitions,
                  String declarations, ModuleFlags flags)
{
    Printer printer = {.arena = text->arena, .module = module};
    text_format(text, "target datalayout = %s\n",
                spell_string(&printer, module->types->layout.text));
    text_format(text, "target triple = %s\n\n", spell_string(&printer, module->triple));
    EACH(index, module->assembly.count)
        text_format(text, "module asm %s\n", spell_string(&printer, module->assembly.items[index]));
    for (SymbolId id = 1; id < module->symbols.count; id++) {
        if (is_live[id] && module_symbol(module, id)->kind == SYMBOL_VARIABLE)
            print_variable(&printer, text, id);
        else if (is_live[id] && module_symbol(module, id)->kind == SYMBOL_ALIAS)
            print_alias(&printer, text, id);
    }
    print_constructors(&printer, text, false);
    print_constructors(&printer, text, true);
    print_retained(&printer, text, is_live);
    for (SymbolId id = 1; id < module->symbols.count; id++) {
        if (!is_live[id] || module_symbol(module, id)->kind != SYMBOL_FUNCTION)
            continue;
        TEXT_ADD(text, "\n");
        text_add(text, definitions[id]);
        if (definitions[id].length == 0) {
            print_function_header(&printer, text, module_symbol(module, id), false);
            TEXT_ADD(text, "\n");
        }
    }
    TEXT_ADD(text, "\n");
    print_declarations(&printer, text, is_live, declarations);
    print_metadata(&printer, text, is_live, flags);
}
