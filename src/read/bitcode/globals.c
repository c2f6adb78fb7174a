/* Variables, aliases and the headers of functions. */
#include "read/bitcode/decoder.h"

/* About how many bits a body spends on each instruction, until a scan counts them. */
enum { BITS_PER_INSTRUCTION = 80 };

struct Linker {
    Decoder *decoder;
    BitcodeUnit *unit;
    bool *is_deferred; /* by global */
    uint32_t next_unnamed;
    uint64_t steps_left; /* for the deferred functions together */
};

/* One global, while its record is being read. */
typedef struct {
    const GlobalEntry *entry;
    Record whole, record; /* with and without the place of its name */
    Symbol symbol;
    bool has_name;
    Global *global;
} Head;

static Head open_head(const Linker *linker, uint32_t id)
{
    Decoder *decoder = linker->decoder;
    const Outline *outline = &linker->unit->outline;
    const GlobalEntry *entry = &outline->globals.items[id];
    Head head = {.entry = entry,
                 .whole = recall_record(&decoder->scanner, entry->bookmark),
                 .symbol = {.linkage = entry->linkage, .is_defined = entry->is_defined},
                 .has_name = entry->name.length > 0,
                 .global = &linker->unit->globals.items[id]};
    head.record = head.whole;
    head.record.fields += outline->name_fields;
    head.record.count -= outline->name_fields;
    head.symbol.name = head.has_name ? entry->name : head.global->name;
    head.symbol.position = decoder->reader.location = head.whole.position;
    spend_steps(decoder, entry->name.length);
    if (head.has_name && memchr(entry->name.data, '\0', entry->name.length))
        READER_FAIL(&decoder->reader, "a name cannot have a zero byte");
    return head;
}

static void visit_head(Linker *linker, uint32_t id, void (*visit)(Linker *, Head *))
{
    Head head = open_head(linker, id);
    visit(linker, &head);
    drop_record(&linker->decoder->scanner, &head.whole);
}

static void for_each_head(Linker *linker, uint32_t code, void (*visit)(Linker *, Head *))
{
    const Outline *outline = &linker->unit->outline;
    EACH(id, outline->globals.count)
        if (outline->globals.items[id].code == code && !linker->is_deferred[id])
            visit_head(linker, id, visit);
}

/* Text numbers its unnamed variables, then its aliases, then its functions. */
static void name_head(Linker *linker, Head *head)
{
    if (head->symbol.name.length == 0) {
        Text number = {.arena = linker->decoder->reader.scratch};
        text_format(&number, "%u", linker->next_unnamed++);
        head->symbol.name = text_string(&number);
    }
    head->global->name = head->symbol.name;
}

static void link_head(Linker *linker, Head *head)
{
    name_head(linker, head);
    head->global->space = head->symbol.space;
    if (!name_is_reserved(&linker->unit->unit, head->symbol.name))
        *head->global = unit_link(&linker->unit->unit, &head->symbol, head->has_name);
}

static Type variable_type(const Decoder *decoder, const Record *record)
{
    return reader_variable_type(&decoder->reader,
                                decode_type(decoder, record->fields[VARIABLE_TYPE]),
                                record->fields[VARIABLE_INITIALIZER] != 0, record->position);
}

static void link_variable(Linker *linker, Head *head)
{
    enum { IS_CONSTANT = 1, HAS_OWN_TYPE = 2, SPACE_SHIFT = 2 };
    const Decoder *decoder = linker->decoder;
    const Record *record = &head->record;
    Symbol *symbol = &head->symbol;
    uint64_t flags = record->fields[VARIABLE_FLAGS];
    if (!(flags & HAS_OWN_TYPE))
        fail_decoding(decoder, "a variable has no type");
    symbol->kind = SYMBOL_VARIABLE;
    symbol->space = (uint8_t)decode_address_space(decoder, flags >> SPACE_SHIFT);
    symbol->attributes =
        (flags & IS_CONSTANT ? VARIABLE_CONSTANT : 0) |
        (record_field(record, VARIABLE_THREAD_MODE) ? VARIABLE_THREAD_LOCAL : 0) |
        (record_field(record, VARIABLE_IS_SET_OUTSIDE) ? VARIABLE_EXTERNALLY_INITIALIZED : 0);
    symbol->variable.type = variable_type(decoder, record);
    uint64_t align = decode_alignment(decoder, record_field(record, VARIABLE_ALIGNMENT));
    link_head(linker, head);
    unit_align_variable(&linker->unit->unit, head->global, symbol->variable.type, (uint32_t)align);
}

static void link_alias(Linker *linker, Head *head)
{
    const uint64_t *fields = head->record.fields;
    head->symbol.kind = SYMBOL_ALIAS;
    head->symbol.space = (uint8_t)decode_address_space(linker->decoder, fields[ALIAS_SPACE]);
    link_head(linker, head);
}

static Type decode_passed_type(const Decoder *decoder, uint32_t id)
{
    Type type = decode_value_type(decoder, id);
    if (!type_is_sized(type))
        READER_FAIL(&decoder->reader, "only an intrinsic can take or give a token");
    return type;
}

static Signature decode_signature(Decoder *decoder, const TypeEntry *type)
{
    uint32_t count = type->parameter_count;
    spend_steps(decoder, count);
    Signature signature = {.parameters = NEW(decoder->reader.scratch, Parameter, count),
                           .count = count,
                           .fixed_count = count,
                           .is_variadic = type->is_variadic};
    if (decode_type(decoder, type->inner - 1) != TYPE_VOID)
        signature.result.type = decode_passed_type(decoder, type->inner - 1);
    EACH(index, count)
        signature.parameters[index].type = decode_passed_type(decoder, type->parameters[index]);
    return signature;
}

static void take_body(const Linker *linker, Symbol *function, uint32_t number)
{
    if (number >= linker->unit->outline.bodies.count)
        fail_decoding(linker->decoder, "a function's body is missing");
    const Cursor *body = &linker->unit->outline.bodies.items[number];
    function->function.body = number;
    function->function.size = (uint32_t)((body->end - body->bit) / BITS_PER_INSTRUCTION);
}

static void link_function(Linker *linker, Head *head)
{
    Decoder *decoder = linker->decoder;
    Unit *unit = &linker->unit->unit;
    const Record *record = &head->record;
    Symbol *symbol = &head->symbol;
    name_head(linker, head);
    symbol->kind = SYMBOL_FUNCTION;
    if (name_is_reserved(unit, symbol->name)) {
        *head->global = unit_declare_intrinsic(unit, symbol);
        return;
    }
    const TypeEntry *type = function_type(decoder, record->fields[HEADER_TYPE]);
    FunctionAttributes attributes = {.bits = convention_bits(record->fields[HEADER_CONVENTION])};
    symbol->function.unit = unit;
    symbol->function.signature = decode_signature(decoder, type);
    apply_attributes(decoder, record_field(record, HEADER_ATTRIBUTES), type,
                     &symbol->function.signature, &attributes);
    if (symbol->is_defined)
        take_body(linker, symbol, head->entry->body);
    *head->global = unit_link_function(unit, symbol, &attributes, head->has_name);
}

/* In a damaged file a later global may have the same name, and have taken the symbol. */
static bool holds_symbol(const Linker *linker, const Head *head)
{
    const Symbol *symbol = module_symbol(linker->unit->unit.module, head->global->symbol);
    return head->global->is_chosen && symbol->position == head->whole.position;
}

static void initialize_variable(Linker *linker, Head *head)
{
    Decoder *decoder = linker->decoder;
    const Unit *unit = &linker->unit->unit;
    Function *constants = decoder->reader.function;
    uint64_t initializer = head->record.fields[VARIABLE_INITIALIZER];
    if (initializer && symbol_list_named(head->symbol.name) != LIST_NONE) {
        decoder->reader.is_in_special = true;
        unit_read_special_variable(unit, head->symbol.name, constants,
                                   decode_constant(decoder, initializer - 1), head->whole.position);
        decoder->reader.is_in_special = false;
    }
    if (!holds_symbol(linker, head))
        return;
    Type type = variable_type(decoder, &head->record);
    InitializerWriter writer = {.constants = constants,
                                .arena = unit->module->arena,
                                .size = type_size(constants->types, type),
                                .position = head->whole.position};
    if (initializer)
        decode_initializer(decoder, &writer, initializer - 1, type, 0);
    unit_initialize_variable(unit, head->global->symbol, &writer);
}

static void resolve_alias(Linker *linker, Head *head)
{
    const Unit *unit = &linker->unit->unit;
    if (holds_symbol(linker, head))
        unit_set_alias(unit, head->global->symbol, linker->decoder->reader.function,
                       decode_constant(linker->decoder, head->record.fields[ALIAS_TARGET]));
}

/* Unnamed functions are numbered in the file's order, and read_module has more to do for kernels,
 * so neither kind is deferred. */
static void defer_functions(const Linker *linker)
{
    const Outline *outline = &linker->unit->outline;
    const NameTable *wanted = &linker->unit->unit.module->exported;
    EACH(id, outline->globals.count) {
        const GlobalEntry *entry = &outline->globals.items[id];
        if (entry->code != GLOBAL_FUNCTION || entry->name.length == 0 || entry->is_kernel)
            continue;
        spend_steps(linker->decoder, entry->name.length);
        linker->is_deferred[id] = !name_table_find(wanted, entry->name);
    }
}

void link_globals(Decoder *decoder, BitcodeUnit *unit, bool defers)
{
    Module *module = unit->unit.module;
    uint32_t count = unit->outline.globals.count;
    Linker *linker = NEW(module->arena, Linker, 1);
    *linker =
        (Linker){.decoder = decoder, .unit = unit, .is_deferred = NEW(module->arena, bool, count)};
    /* So linking a deferred function moves no symbol. */
    RESERVE(module->arena, module->symbols, count);
    unit->globals.items = NEW(module->arena, Global, count);
    unit->globals.count = count;
    for_each_head(linker, GLOBAL_VARIABLE, link_variable);
    for_each_head(linker, GLOBAL_ALIAS, name_head);
    if (defers)
        defer_functions(linker);
    for_each_head(linker, GLOBAL_FUNCTION, link_function);
    for_each_head(linker, GLOBAL_ALIAS, link_alias);
    if (defers) {
        decoder->linker = linker;
        linker->steps_left = decoder->steps_left;
        module->deferring_unit = &unit->unit;
    }
    for_each_head(linker, GLOBAL_VARIABLE, initialize_variable);
    for_each_head(linker, GLOBAL_ALIAS, resolve_alias);
}

void link_if_deferred(Linker *linker, uint32_t id)
{
    if (!linker->is_deferred[id])
        return;
    linker->is_deferred[id] = false;
    Decoder *decoder = linker->decoder;
    uint64_t steps_left = decoder->steps_left;
    decoder->steps_left = linker->steps_left;
    visit_head(linker, id, link_function);
    linker->steps_left = decoder->steps_left;
    decoder->steps_left = steps_left;
}

void link_deferred_bitcode(const Unit *unit)
{
    Linker *linker = ((const BitcodeUnit *)unit)->outer->linker;
    EACH(id, linker->unit->globals.count)
        link_if_deferred(linker, id);
}
