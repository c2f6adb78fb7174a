/* Variables, aliases and the headers of functions. */
#include "read/bitcode/decoder.h"

enum { GLOBAL_VARIABLE = 7, GLOBAL_FUNCTION = 8, GLOBAL_ALIAS = 14 };

/* The fields of each record, after the offset and size of its name in the string table. */
enum {
    VARIABLE_TYPE,
    VARIABLE_FLAGS,
    VARIABLE_INITIALIZER,
    VARIABLE_LINKAGE,
    VARIABLE_ALIGNMENT,
    VARIABLE_THREAD_MODE = 7,
    VARIABLE_IS_SET_OUTSIDE = 9
};
enum { HEADER_TYPE, HEADER_CONVENTION, HEADER_IS_DECLARATION, HEADER_LINKAGE, HEADER_ATTRIBUTES };
enum { ALIAS_TYPE, ALIAS_SPACE, ALIAS_TARGET, ALIAS_LINKAGE };

/* About how many bits a body spends on each instruction, until a scan counts them. */
enum { BITS_PER_INSTRUCTION = 80 };

struct Linker {
    Decoder *decoder;
    BitcodeUnit *unit;
    GlobalEntries entries;
    const String *names;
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

bool is_global_record(uint32_t code)
{
    return code == GLOBAL_VARIABLE || code == GLOBAL_FUNCTION || code == GLOBAL_ALIAS;
}

void decode_value_names(Decoder *decoder, GlobalEntries globals, Cursor block)
{
    enum { NAME_OF_VALUE = 1, NAME_OF_BODY = 3 };
    for (Record record = {0}; walk_records(&decoder->scanner, &block, &record);) {
        uint64_t id = record_field(&record, 0);
        if ((record.code == NAME_OF_VALUE || record.code == NAME_OF_BODY) && id < globals.count)
            globals.items[id].name = record_string(decoder->reader.scratch, &record,
                                                   record.code == NAME_OF_BODY ? 2 : 1, UINT32_MAX);
    }
}

static uint8_t decode_linkage(uint64_t number)
{
    static const uint8_t LINKAGES[] = {
        [1] = LINKAGE_WEAK,      [3] = LINKAGE_INTERNAL,       [4] = LINKAGE_LINK_ONCE,
        [7] = LINKAGE_WEAK,      [8] = LINKAGE_COMMON,         [9] = LINKAGE_INTERNAL,
        [10] = LINKAGE_WEAK,     [11] = LINKAGE_LINK_ONCE_ODR, [12] = LINKAGE_AVAILABLE,
        [13] = LINKAGE_INTERNAL, [14] = LINKAGE_INTERNAL,      [16] = LINKAGE_WEAK,
        [17] = LINKAGE_WEAK,     [18] = LINKAGE_LINK_ONCE,     [19] = LINKAGE_LINK_ONCE_ODR,
    };
    return number < COUNT_OF(LINKAGES) ? LINKAGES[number] : LINKAGE_EXTERNAL;
}

/* Reads at least the name and the fields up to the linkage, which are the first four. */
static ALWAYS_INLINE Head open_start(const Linker *linker, uint32_t id, bool reads_all)
{
    Decoder *decoder = linker->decoder;
    const GlobalEntry *entry = &linker->entries.items[id];
    uint32_t skipped = linker->names ? 2 : 0;
    Head head = {.entry = entry,
                 .whole = recall_start(&decoder->scanner, entry->bookmark,
                                       reads_all ? UINT32_MAX : skipped + 4),
                 .global = &linker->unit->globals.items[id]};
    require_fields(decoder, &head.whole, skipped + 4);
    head.record = head.whole;
    head.record.fields += skipped;
    head.record.count -= skipped;
    head.symbol.name = entry->name;
    if (linker->names) {
        uint64_t start = head.whole.fields[0], length = head.whole.fields[1];
        if (start > linker->names->length || length > linker->names->length - start)
            fail_decoding(decoder, "a name lies outside the table of strings");
        head.symbol.name = (String){linker->names->data + start, (uint32_t)length};
    }
    return head;
}

static Head open_head(const Linker *linker, uint32_t id)
{
    Decoder *decoder = linker->decoder;
    Head head = open_start(linker, id, true);
    spend_steps(decoder, head.symbol.name.length);
    head.has_name = head.symbol.name.length > 0;
    head.symbol.position = decoder->reader.location = head.whole.position;
    if (head.has_name && memchr(head.symbol.name.data, '\0', head.symbol.name.length))
        READER_FAIL(&decoder->reader, "a name cannot have a zero byte");
    if (!head.has_name)
        head.symbol.name = head.global->name;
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
    EACH(id, linker->entries.count)
        if (linker->entries.items[id].code == code && !linker->entries.items[id].is_deferred)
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
    symbol->linkage = decode_linkage(record->fields[VARIABLE_LINKAGE]);
    symbol->space = (uint8_t)decode_address_space(decoder, flags >> SPACE_SHIFT);
    symbol->is_defined = record->fields[VARIABLE_INITIALIZER] != 0;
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
    head->symbol.is_defined = true;
    head->symbol.linkage = decode_linkage(fields[ALIAS_LINKAGE]);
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
    if (number >= linker->unit->bodies.count)
        fail_decoding(linker->decoder, "a function's body is missing");
    const Cursor *body = &linker->unit->bodies.items[number];
    function->function.body_start = number;
    function->function.body_end = number + 1;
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
    symbol->is_defined = record->fields[HEADER_IS_DECLARATION] == 0;
    if (name_is_reserved(unit, symbol->name)) {
        *head->global = unit_declare_intrinsic(unit, symbol);
        return;
    }
    const TypeEntry *type = function_type(decoder, record->fields[HEADER_TYPE]);
    FunctionAttributes attributes = {.bits = convention_bits(record->fields[HEADER_CONVENTION])};
    symbol->linkage = decode_linkage(record->fields[HEADER_LINKAGE]);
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
    if (initializer && head->global->symbol == NO_SYMBOL)
        unit_read_special_variable(unit, head->symbol.name, constants,
                                   decode_constant(decoder, initializer - 1), head->whole.position);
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

/* Bodies come in the order of their headers. Unnamed functions are numbered in that order too, and
 * read_module has more to do for kernels, so neither kind is deferred. */
static void survey_functions(Linker *linker, bool defers)
{
    const NameTable *wanted = &linker->unit->unit.module->exported;
    uint32_t bodies = 0;
    EACH(id, linker->entries.count) {
        GlobalEntry *entry = &linker->entries.items[id];
        if (entry->code != GLOBAL_FUNCTION)
            continue;
        Head head = open_start(linker, id, false);
        String name = head.symbol.name;
        entry->body = bodies;
        bodies += head.record.fields[HEADER_IS_DECLARATION] == 0;
        spend_steps(linker->decoder, defers ? name.length : 0);
        entry->is_deferred = defers && name.length &&
                             !convention_bits(head.record.fields[HEADER_CONVENTION]) &&
                             !name_table_find(wanted, name);
        drop_record(&linker->decoder->scanner, &head.whole);
    }
}

void link_globals(Decoder *decoder, BitcodeUnit *unit, GlobalEntries globals, const String *names,
                  bool defers)
{
    Module *module = unit->unit.module;
    Linker *linker = NEW(module->arena, Linker, 1);
    *linker = (Linker){.decoder = decoder, .unit = unit, .entries = globals};
    linker->names = names ? arena_copy(module->arena, names, sizeof *names) : NULL;
    /* So linking a deferred function moves no symbol. */
    RESERVE(module->arena, module->symbols, globals.count);
    unit->globals.items = NEW(module->arena, Global, globals.count);
    unit->globals.count = globals.count;
    for_each_head(linker, GLOBAL_VARIABLE, link_variable);
    for_each_head(linker, GLOBAL_ALIAS, name_head);
    survey_functions(linker, defers);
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
    if (!linker->entries.items[id].is_deferred)
        return;
    linker->entries.items[id].is_deferred = false;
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
    EACH(id, linker->entries.count)
        link_if_deferred(linker, id);
}

static bool is_defined_for_others(uint32_t code, const uint64_t *fields)
{
    uint8_t linkage = decode_linkage(code == GLOBAL_VARIABLE   ? fields[VARIABLE_LINKAGE]
                                     : code == GLOBAL_FUNCTION ? fields[HEADER_LINKAGE]
                                                               : fields[ALIAS_LINKAGE]);
    if (linkage == LINKAGE_INTERNAL || linkage == LINKAGE_AVAILABLE)
        return false;
    if (code == GLOBAL_VARIABLE)
        return fields[VARIABLE_INITIALIZER] != 0;
    return code == GLOBAL_ALIAS || fields[HEADER_IS_DECLARATION] == 0;
}

Names list_globals(Decoder *decoder, BitcodeUnit *unit, GlobalEntries globals, const String *names)
{
    Arena *arena = unit->unit.module->arena;
    Linker linker = {.decoder = decoder, .unit = unit, .entries = globals, .names = names};
    unit->globals.items = NEW(arena, Global, globals.count);
    Names defined = {0};
    EACH(id, globals.count) {
        Head head = open_head(&linker, id);
        if (head.has_name && is_defined_for_others(globals.items[id].code, head.record.fields))
            PUSH(arena, defined, head.symbol.name);
        drop_record(&decoder->scanner, &head.whole);
    }
    return defined;
}
