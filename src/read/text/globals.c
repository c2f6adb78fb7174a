/* Variables, aliases and the headers of functions. */
#include "read/text/cursor.h"

/* What comes before a global's value or body. */
typedef struct {
    Symbol symbol;
    String key;
    bool has_name;
} Head;

/* A variable or alias whose value is yet to be read. */
typedef struct {
    const char *value;
    uint32_t global; /* among the unit's */
    Position position;
    Type type;
    bool is_alias, is_defined;
} Pending;

static void parse_name(Parser *parser, Head *head)
{
    if (!looking_at(parser, TOKEN_GLOBAL))
        fail_expecting(parser, "a global's name");
    head->key = token_key(parser, parser->reader.function->arena);
    head->has_name = !parser->token.is_numbered && head->key.length > 0;
    head->symbol.name = head->has_name ? head->key : parser->token.text;
    head->symbol.position = token_position(parser);
    if (head->key.length == 0)
        head->symbol.name = STRING("0");
    if (memchr(head->key.data, '\0', head->key.length))
        FAIL(parser, "a name cannot have a zero byte");
    advance(parser);
}

/* Returns where the name's Global goes. */
static Global *add_name(TextUnit *unit, const Head *head)
{
    Arena *arena = unit->unit.module->arena;
    uint32_t *number = name_table_slot(arena, &unit->global_names, head->key);
    if (*number && head->key.length > 0)
        fail(arena->failure, head->symbol.position, "@%.*s is declared or defined twice",
             SHOW(head->symbol.name));
    PUSH(arena, unit->globals, (Global){.name = head->symbol.name});
    *number = unit->globals.count;
    unit->has_llvm_symbol |=
        string_starts_with(head->key, STRING("llvm.")) && !name_is_reserved(&unit->unit, head->key);
    return &LAST(unit->globals);
}

/* Returns whether the linkage is one that only a declaration has. */
static bool parse_linkage(Parser *parser, Symbol *symbol)
{
    bool is_external = looking_at(parser, TOKEN_EXTERNAL);
    if (is_external || looking_at(parser, TOKEN_LINKAGE)) {
        symbol->linkage = (uint8_t)parser->token.value;
        advance(parser);
    }
    return is_external;
}

static void parse_variable_type(Parser *parser, Symbol *symbol)
{
    Position position = token_position(parser);
    symbol->variable.type =
        reader_variable_type(&parser->reader, parse_type(parser), symbol->is_defined, position);
}

static Head parse_head(Parser *parser)
{
    Head head = {0};
    Symbol *symbol = &head.symbol;
    parse_name(parser, &head);
    expect(parser, '=');
    symbol->is_defined = !parse_linkage(parser, symbol);
    while (looking_at(parser, TOKEN_WORD) || looking_at(parser, TOKEN_ADDRSPACE) ||
           looking_at(parser, '(')) {
        if (SPELLS(parser, "externally_initialized"))
            symbol->attributes |= VARIABLE_EXTERNALLY_INITIALIZED;
        if (SPELLS(parser, "thread_local"))
            symbol->attributes |= VARIABLE_THREAD_LOCAL;
        if (looking_at(parser, TOKEN_ADDRSPACE))
            symbol->space = (uint8_t)parse_address_space(parser);
        else
            skip(parser);
    }
    if (looking_at(parser, TOKEN_UNSUPPORTED))
        FAIL(parser, "PTX has no form for '%.*s'", SHOW(parser->token.text));
    if (accept(parser, TOKEN_ALIAS)) {
        symbol->kind = SYMBOL_ALIAS;
        symbol->is_defined = true;
        parse_any_type(parser);
        expect(parser, ',');
    } else {
        symbol->kind = SYMBOL_VARIABLE;
        symbol->attributes |= (uint16_t)parser->token.value;
        expect_keyword(parser, TOKEN_VARIABLE, "'global', 'constant' or 'alias'");
        parse_variable_type(parser, symbol);
    }
    return head;
}

/* Returns the place of its Global. */
static uint32_t link_head(TextUnit *unit, const Head *head)
{
    Global *global = add_name(unit, head);
    if (!name_is_reserved(&unit->unit, head->key))
        *global = unit_link(&unit->unit, &head->symbol, head->has_name);
    return unit->globals.count - 1;
}

/* An alias is linked only after the functions. */
static Pending declare_value(Parser *parser, TextUnit *unit)
{
    Head head = parse_head(parser);
    bool is_alias = head.symbol.kind == SYMBOL_ALIAS;
    return (Pending){.value = parser->token.start,
                     .global = is_alias ? 0 : link_head(unit, &head),
                     .position = head.symbol.position,
                     .type = head.symbol.variable.type,
                     .is_alias = is_alias,
                     .is_defined = head.symbol.is_defined};
}

static void parse_attachment(Parser *parser, TextUnit *unit, const Global *global)
{
    bool describes = SPELLS(parser, "!dbg") && unit->unit.options->keeps_variables;
    advance(parser);
    if (describes)
        unit_describe_global(&unit->unit, global, position_of(parser, find_node(parser)));
    skip_metadata(parser);
}

/* Returns the alignment. */
static uint32_t parse_properties(Parser *parser, TextUnit *unit, const Global *global)
{
    uint32_t align = 0;
    while (!at_top_level(parser)) {
        if (looking_at(parser, TOKEN_GROUP) || looking_at(parser, TOKEN_STRING)) {
            parse_function_attributes(parser, &(FunctionAttributes){0});
            continue;
        }
        if (!looking_at(parser, TOKEN_ALIGN))
            expect(parser, ',');
        if (looking_at(parser, TOKEN_ALIGN)) {
            align = (uint32_t)parse_alignment(parser);
        } else if (looking_at(parser, TOKEN_METADATA)) {
            parse_attachment(parser, unit, global);
        } else {
            expect_keyword(parser, TOKEN_WORD, "a property, such as 'align'");
            if (looking_at(parser, '(') || looking_at(parser, TOKEN_STRING))
                skip(parser);
        }
    }
    return align;
}

static void parse_variable(Parser *parser, TextUnit *text, const Pending *variable,
                           const Global *global)
{
    const Unit *unit = &text->unit;
    Function *constants = parser->reader.function;
    Type type = variable->type;
    InitializerWriter writer = {.constants = constants,
                                .arena = unit->module->arena,
                                .size = type_size(constants->types, type),
                                .position = variable->position};
    parser->reader.is_in_special = global->symbol == NO_SYMBOL;
    if (variable->is_defined && global->symbol == NO_SYMBOL)
        unit_read_special_variable(unit, global->name, constants, parse_constant(parser, type),
                                   variable->position);
    else if (variable->is_defined)
        parse_initializer(parser, &writer, type, 0);
    parser->reader.is_in_special = false;
    unit_align_variable(unit, global, type, parse_properties(parser, text, global));
    if (global->is_chosen)
        unit_initialize_variable(unit, global->symbol, &writer);
}

/* An expression here has no type before it. */
static void parse_alias(Parser *parser, TextUnit *unit, const Global *global)
{
    bool is_bare = looking_at(parser, TOKEN_CAST) || looking_at(parser, TOKEN_GETELEMENTPTR);
    Value target = is_bare ? parse_constant_expression(parser) : parse_typed_constant(parser);
    parse_properties(parser, unit, global);
    if (global->is_chosen)
        unit_set_alias(&parser->unit->unit, global->symbol, parser->reader.function, target);
}

/* A definition notes where the name is, so that reading its body need not go over the list again.
 */
static Parameter take_parameter(Cursor *cursor, Word word, Indices *names,
                                FunctionAttributes *attributes)
{
    Parser *parser = cursor->parser;
    const char *start = cursor->at;
    parser->pointee = TYPE_VOID;
    Parameter parameter = {.type = take_type(cursor, word, parse_value_type)};
    if (!type_is_sized(parameter.type))
        FAIL_AT(parser, start, "only an intrinsic can take or give a token");
    take_parameter_attributes(parser, cursor->at, &parameter, attributes);
    *cursor = cursor_start(parser);
    if (names)
        PUSH(parser->reader.scratch, *names, offset_in(parser->unit, cursor->at));
    if (*cursor->at == '%')
        take_name(cursor, &(Token){0});
    return parameter;
}

static void parse_parameters(Parser *parser, Signature *signature, Indices *names,
                             FunctionAttributes *attributes)
{
    Arena *arena = parser->reader.function->arena;
    Cursor cursor = cursor_start(parser);
    parser->parameters.count = 0;
    TAKE_MARK(&cursor, "(");
    while (!signature->is_variadic && peek_char(&cursor) != ')') {
        if (parser->parameters.count > 0)
            TAKE_MARK(&cursor, ", ");
        peek_char(&cursor);
        Word word = next_word(&cursor);
        signature->is_variadic = word.keyword->kind == TOKEN_ELLIPSIS;
        if (signature->is_variadic) {
            cursor.at = word.end;
        } else {
            Parameter parameter = take_parameter(&cursor, word, names, attributes);
            PUSH(arena, parser->parameters, parameter);
        }
    }
    TAKE_MARK(&cursor, ")");
    to_tokens(&cursor);
    signature->count = signature->fixed_count = parser->parameters.count;
    signature->parameters = NEW_UNSET(arena, Parameter, signature->count);
    EACH(index, signature->count)
        signature->parameters[index] = parser->parameters.items[index];
}

/* What follows the name of an intrinsic is not read, since each call gives its types again. */
static void parse_function(Parser *parser, TextUnit *unit, uint32_t number)
{
    FunctionText *text = &unit->functions.items[number];
    Head head = {.symbol = {.kind = SYMBOL_FUNCTION, .is_defined = text->body_end != 0}};
    Symbol *symbol = &head.symbol;
    Signature *signature = &symbol->function.signature;
    FunctionAttributes attributes = {0};
    seek(parser, unit->start + text->header);
    while (accept(parser, TOKEN_METADATA))
        skip_metadata(parser);
    parse_linkage(parser, symbol);
    take_parameter_attributes(parser, parser->token.start, &signature->result, &attributes);
    relex(parser);
    const char *result = parser->token.start;
    signature->result.type = parse_type(parser);
    parse_name(parser, &head);
    Global *global = add_name(unit, &head);
    if (name_is_reserved(&unit->unit, head.key)) {
        *global = unit_declare_intrinsic(&unit->unit, symbol);
        return;
    }
    if (signature->result.type != TYPE_VOID && !type_is_sized(signature->result.type))
        FAIL_AT(parser, result, "the result of a function must be void or have a size");
    if (signature->result.type != TYPE_VOID)
        check_value_type(parser, signature->result.type, result);
    text->first_parameter = unit->parameters.count;
    parse_parameters(parser, signature, symbol->is_defined ? &unit->parameters : NULL, &attributes);
    parse_function_attributes(parser, &attributes);
    if (!looking_at(parser, TOKEN_EXTRA_DATA) &&
        !(symbol->is_defined ? looking_at(parser, '{') || looking_at(parser, TOKEN_METADATA)
                             : at_top_level(parser)))
        fail_expecting(parser, "a function's attribute");
    text->attachments = offset_in(unit, parser->token.start);
    symbol->function.unit = &unit->unit;
    symbol->function.body = number;
    symbol->function.size = estimated_size(text->results);
    *global = unit_link_function(&unit->unit, symbol, &attributes, head.has_name);
}

void parse_globals(Parser *parser, TextUnit *unit, Places values)
{
    uint32_t count = values.count + unit->functions.count;
    Module *module = unit->unit.module;
    RESERVE(module->arena, module->symbols, count);
    RESERVE(module->arena, unit->globals, count);
    name_table_reserve(module->arena, &unit->global_names, count);
    name_table_reserve(module->arena, &module->exported, count);
    Pending *pending = NEW_UNSET(module->arena, Pending, values.count);
    EACH(index, values.count) {
        seek(parser, values.items[index]);
        pending[index] = declare_value(parser, unit);
    }
    EACH(index, unit->functions.count)
        parse_function(parser, unit, index);
    EACH(index, values.count)
        if (pending[index].is_alias) {
            seek(parser, values.items[index]);
            Head head = parse_head(parser);
            pending[index].global = link_head(unit, &head);
        }

    EACH(index, values.count) {
        const Global *global = &unit->globals.items[pending[index].global];
        parser->reader.location = pending[index].position;
        seek(parser, pending[index].value);
        if (pending[index].is_alias)
            parse_alias(parser, unit, global);
        else
            parse_variable(parser, unit, &pending[index], global);
    }
}
