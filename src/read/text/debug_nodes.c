/* Reads a node of debug metadata from text. Its key is the position of its text. */
#include "debug/dwarf.h"
#include "read/text/cursor.h"

/* STRING_IS would leave a call for each of so many names. */
#define IS(name, literal) \
    ((name).length == sizeof(literal) - 1 && STARTS_WITH((name).data, literal))

static ALWAYS_INLINE DebugKind kind_named(String name)
{
    return IS(name, "DILocation")                   ? NODE_LOCATION
           : IS(name, "DIExpression")               ? NODE_EXPRESSION
           : IS(name, "DISubprogram")               ? NODE_SUBPROGRAM
           : IS(name, "DILexicalBlock")             ? NODE_BLOCK
           : IS(name, "DILexicalBlockFile")         ? NODE_BLOCK_FILE
           : IS(name, "DIFile")                     ? NODE_FILE
           : IS(name, "DICompileUnit")              ? NODE_UNIT
           : IS(name, "DILocalVariable")            ? NODE_LOCAL
           : IS(name, "DIDerivedType")              ? NODE_DERIVED_TYPE
           : IS(name, "DICompositeType")            ? NODE_COMPOSITE_TYPE
           : IS(name, "DIBasicType")                ? NODE_BASIC_TYPE
           : IS(name, "DISubroutineType")           ? NODE_SUBROUTINE_TYPE
           : IS(name, "DIEnumerator")               ? NODE_ENUMERATOR
           : IS(name, "DIImportedEntity")           ? NODE_IMPORT
           : IS(name, "DINamespace")                ? NODE_NAMESPACE
           : IS(name, "DISubrange")                 ? NODE_SUBRANGE
           : IS(name, "DITemplateTypeParameter")    ? NODE_TYPE_PARAMETER
           : IS(name, "DITemplateValueParameter")   ? NODE_VALUE_PARAMETER
           : IS(name, "DIGlobalVariable")           ? NODE_GLOBAL
           : IS(name, "DIGlobalVariableExpression") ? NODE_GLOBAL_EXPRESSION
                                                    : NODE_OTHER;
}

/* clang-format off */
#define FIELD_NAMES(X)                                                                             \
    X("name", NAME) X("file", FILE) X("type", TYPE) X("tag", TAG) X("unit", UNIT)                  \
    X("linkageName", LINKAGE_NAME) X("baseType", TYPE) X("size", SIZE)                             \
    X("flags", FLAGS) X("spFlags", SUBPROGRAM_FLAGS) X("scopeLine", SCOPE_LINE)                    \
    X("offset", OFFSET) X("value", VALUE) X("extraData", VALUE) X("entity", ENTITY)                \
    X("arg", ARGUMENT) X("elements", ELEMENTS) X("types", ELEMENTS)                                \
    X("templateParams", TEMPLATE_PARAMETERS) X("retainedNodes", RETAINED)                          \
    X("declaration", DECLARATION) X("isUnsigned", IS_UNSIGNED) X("encoding", ENCODING)             \
    X("filename", NAME) X("directory", DIRECTORY) X("emissionKind", EMISSION) X("count", COUNT)    \
    X("lowerBound", LOWER_BOUND) X("upperBound", UPPER_BOUND) X("discriminator", DISCRIMINATOR)    \
    X("dwarfAddressSpace", ADDRESS_CLASS) X("retainedTypes", RETAINED) X("enums", ENUMERATIONS)    \
    X("globals", GLOBALS) X("imports", IMPORTS) X("var", ENTITY) X("expr", EXPRESSION)             \
    X("language", LANGUAGE) X("producer", PRODUCER) X("containingType", CONTAINING_TYPE)           \
    X("vtableHolder", CONTAINING_TYPE) X("virtuality", VIRTUALITY)                                 \
    X("virtualIndex", VIRTUAL_INDEX) X("isLocal", IS_LOCAL) X("isDefinition", IS_DEFINITION)       \
    X("exportSymbols", IS_INLINE) X("align", OTHER) X("identifier", OTHER)
/* clang-format on */

/* FIELD_END if the name is not in the list. */
OUT_OF_LINE static Field other_field_named(String name)
{
#define X(spelling, field)  \
    if (IS(name, spelling)) \
        return FIELD_##field;
    FIELD_NAMES(X)
#undef X
    return FIELD_END;
}

static ALWAYS_INLINE Field field_named(String name)
{
    return IS(name, "line")        ? FIELD_LINE
           : IS(name, "scope")     ? FIELD_SCOPE
           : IS(name, "column")    ? FIELD_COLUMN
           : IS(name, "inlinedAt") ? FIELD_INLINED_AT
                                   : other_field_named(name);
}

/* The names are in place, so that the tables need no relocation. */
typedef struct {
    char name[2 * CHUNK_SIZE];
    uint32_t length, number;
} NamedNumber;

#define X(name, number) {#name, sizeof #name - 1, number},
static const NamedNumber TAGS[] = {DWARF_TAGS(X)};
static const NamedNumber ENCODINGS[] = {DWARF_ENCODINGS(X)};
static const NamedNumber LANGUAGES[] = {DWARF_LANGUAGES(X)};
static const NamedNumber OPERATIONS[] = {DWARF_OPERATIONS(X)};
/* clang-format off */
static const NamedNumber FLAGS[] = {
    X(Prototyped, FLAG_PROTOTYPED) X(Artificial, FLAG_ARTIFICIAL) X(Public, FLAG_PUBLIC)
    X(Private, FLAG_PRIVATE) X(Protected, FLAG_PROTECTED) X(FwdDecl, FLAG_DECLARATION)
    X(Virtual, FLAG_VIRTUAL) X(Vector, FLAG_VECTOR) X(StaticMember, FLAG_STATIC_MEMBER)
    X(BitField, FLAG_BIT_FIELD) X(EnumClass, FLAG_ENUM_CLASS)};
static const NamedNumber SUBPROGRAM_FLAGS[] = {
    X(Definition, SUBPROGRAM_DEFINITION) X(LocalToUnit, SUBPROGRAM_LOCAL)
    X(Virtual, DW_VIRTUALITY_virtual) X(PureVirtual, DW_VIRTUALITY_pure_virtual)};
static const NamedNumber WORDS[] = {
    X(true, 1) X(FullDebug, EMITS_ALL) X(LineTablesOnly, EMITS_LINES)
    X(DebugDirectivesOnly, EMITS_DIRECTIVES) X(DW_VIRTUALITY_virtual, DW_VIRTUALITY_virtual)
    X(DW_VIRTUALITY_pure_virtual, DW_VIRTUALITY_pure_virtual)};
/* clang-format on */
#undef X

static uint32_t find_named(const NamedNumber *table, uint32_t count, String word, uint32_t prefix)
{
    String name = string_slice(word, prefix, word.length);
    EACH(index, count)
        if (name.length == table[index].length &&
            texts_equal(name.data, table[index].name, name.length))
            return table[index].number;
    return 0;
}

/* 0 for a word that makes no difference to ptxc. */
static uint32_t number_named(String word)
{
#define FIND(prefix, table)                                              \
    if (word.length >= sizeof(prefix) && STARTS_WITH(word.data, prefix)) \
        return find_named(table, COUNT_OF(table), word, STRING(prefix).length);
    FIND("DW_OP_", OPERATIONS)
    FIND("DW_TAG_", TAGS)
    FIND("DIFlag", FLAGS)
    FIND("DISPFlag", SUBPROGRAM_FLAGS)
    FIND("DW_ATE_", ENCODINGS)
    FIND("DW_LANG_", LANGUAGES)
#undef FIND
    return find_named(WORDS, COUNT_OF(WORDS), word, 0);
}

uint64_t integer_low_bits(const Token *token)
{
    bool is_negative = token->text.data[0] == '-';
    uint64_t number = 0;
    for (uint32_t index = is_negative; index < token->text.length; index++)
        number = number * 10 + (uint64_t)(token->text.data[index] - '0');
    return is_negative ? 0 - number : number;
}

/* Goes to the comma or bracket after the value at the cursor, or after what is left of it. */
static void skip_value(Cursor *cursor)
{
    bool has_escapes;
    const char *end = *cursor->at == '"'
                          ? scan_string(cursor->at, cursor->parser->unit->end, &has_escapes)
                          : scan_name(cursor->at + (*cursor->at == '!'));
    while (end && STARTS_WITH(end, " | "))
        end = scan_name(end + strlen(" | "));
    if (end && (*end == ',' || *end == ')')) {
        cursor->at = end;
        return;
    }
    Parser *parser = to_tokens(cursor);
    while (!looking_at(parser, ',') && !looking_at(parser, ')') && !looking_at(parser, '}'))
        skip(parser);
    *cursor = cursor_start(parser);
}

static bool take_words(Cursor *cursor, uint64_t *number)
{
    *number = 0;
    do {
        const char *end = scan_name(cursor->at);
        if (STARTS[(uint8_t)*cursor->at] != STARTS_WORD || STARTS_WITH(cursor->at, "null"))
            return false;
        *number |= number_named((String){cursor->at, (uint32_t)(end - cursor->at)});
        cursor->at = end;
    } while (TAKE_TEXT(cursor, " | "));
    return true;
}

/* Numbers and names, joined by '|'; or an integer constant. False for any other value. */
static bool take_number(Cursor *cursor, uint64_t *number)
{
    Cursor rest = *cursor;
    if ((take_integer(&rest, number) || take_words(&rest, number)) &&
        (*rest.at == ',' || *rest.at == ')')) {
        *cursor = rest;
        return true;
    }
    *number = 0;
    for (Parser *parser = to_tokens(cursor);; advance(parser)) {
        const Token *token = &parser->token;
        if (token->kind == TOKEN_INTEGER || token->kind == TOKEN_LONG_INTEGER) {
            *number |= integer_low_bits(token);
        } else if (token->kind == TOKEN_WORD || token->kind == TOKEN_BOOLEAN) {
            *number |= number_named(token_spelling(parser));
        } else if (token->kind != '|' &&
                   (token->kind != TOKEN_TYPE || !type_is_scalar_integer(token->value))) {
            *cursor = cursor_start(parser);
            return token->kind == ',' || token->kind == ')';
        }
    }
}

static ALWAYS_INLINE bool is_at_node(const Cursor *cursor)
{
    return (*cursor->at == '!' && cursor->at[1] != '"') || STARTS_WITH(cursor->at, "distinct");
}

/* A node that is written in place is left for skip_value. */
static ALWAYS_INLINE DebugKey take_key(Cursor *cursor)
{
    const TextUnit *unit = cursor->parser->unit;
    Digits number = scan_digits(cursor->at + 1);
    uint32_t offset = number.is_short ? number_map_find(&unit->nodes, number.value) : 0;
    if (offset == 0)
        return position_of(cursor->parser, find_node(to_tokens(cursor)));
    cursor->at = number.end;
    return unit->unit.source->start + offset;
}

const char *take_debug_key(Parser *parser, const char *at, DebugKey *key)
{
    Cursor cursor = {parser, skip_blanks(parser, at)};
    *key = is_at_node(&cursor) ? take_key(&cursor) : 0;
    if (*cursor.at != ',' && *cursor.at != ')' && *cursor.at != '}')
        skip_value(&cursor);
    return cursor.at;
}

OUT_OF_LINE static const char *take_other_field(Parser *parser, const char *at, Field field,
                                                DebugNode *node)
{
    Cursor cursor = {parser, at};
    uint64_t number;
    const char *quote = at + STARTS_WITH(at, "!\"");
    bool has_escapes;
    const char *end = *quote == '"' ? scan_string(quote, parser->unit->end, &has_escapes) : NULL;
    if (end) {
        String text = {quote + 1, (uint32_t)(end - quote - 2)};
        node_set_text(node, field,
                      has_escapes ? unescape(parser->reader.function->arena, text) : text);
        return end;
    }
    if (take_number(&cursor, &number))
        node_set_number(node, field, number);
    return cursor.at;
}

static ALWAYS_INLINE void take_field(Cursor *cursor, Field field, DebugNode *node)
{
    if (is_at_node(cursor)) {
        node_set_key(node, field, take_key(cursor));
        return;
    }
    Digits digits = scan_digits(cursor->at);
    if (digits.is_short && (*digits.end == ',' || *digits.end == ')')) {
        node_set_number(node, field, digits.value);
        cursor->at = digits.end;
    } else {
        cursor->at = take_other_field(cursor->parser, cursor->at, field, node);
    }
}

/* Takes the label of a field, if one is next. */
static ALWAYS_INLINE bool take_label(Cursor *cursor, Field *field)
{
    uint32_t length = first_match((Matches)(load_chunk(cursor->at) == ':'));
    *field = length < CHUNK_SIZE ? field_named((String){cursor->at, length}) : FIELD_END;
    if (USUALLY(*field != FIELD_END)) {
        cursor->at += length + 1;
        return true;
    }
    if (!looking_at(to_tokens(cursor), TOKEN_LABEL))
        return false;
    *field = field_named(cursor->parser->token.text);
    cursor->at = cursor->parser->cursor;
    return true;
}

/* Goes past the rest of a value. False at the end of the list. */
static ALWAYS_INLINE bool take_separator(Cursor *cursor)
{
    if (*cursor->at != ',' && *cursor->at != ')' && *cursor->at != '}')
        skip_value(cursor);
    if (*cursor->at != ',')
        return false;
    cursor->at = skip_blanks(cursor->parser, cursor->at + 1);
    return true;
}

static ALWAYS_INLINE void take_fields(Cursor *cursor, FieldSet wanted, DebugNode *node)
{
    for (Field field; wanted && take_label(cursor, &field);) {
        peek_char(cursor);
        if (wanted & FIELD_BIT(field))
            take_field(cursor, field, node);
        wanted &= ~FIELD_BIT(field);
        if (!TAKE_TEXT(cursor, ", ") && !take_separator(cursor))
            return;
    }
}

static void take_operations(Cursor *cursor, DebugNode *node)
{
    for (bool has_more = peek_char(cursor) != ')'; has_more; has_more = take_separator(cursor)) {
        uint64_t operation;
        if (!take_number(cursor, &operation))
            operation = 0;
        PUSH(cursor->parser->reader.scratch, node->items, operation);
    }
}

static void take_members(Cursor *cursor, DebugNode *node)
{
    for (bool has_more = peek_char(cursor) != '}'; has_more; has_more = take_separator(cursor)) {
        DebugKey key;
        cursor->at = take_debug_key(cursor->parser, cursor->at, &key);
        PUSH(cursor->parser->reader.scratch, node->items, key);
    }
}

/* Goes past the node's kind and its opening bracket. */
OUT_OF_LINE static const char *take_kind(Parser *parser, const char *at, DebugNode *node)
{
    at += STARTS_WITH(at, "distinct !") ? strlen("distinct ") : 0;
    const char *end = scan_name(at + 1);
    if (STARTS_WITH(at, "!{")) {
        node->kind = NODE_TUPLE;
        return at + strlen("!{");
    }
    if (*at == '!' && *end == '(') {
        node->kind = kind_named((String){at + 1, (uint32_t)(end - at - 1)});
        return end + 1;
    }
    seek(parser, at);
    ACCEPT_WORD(parser, "distinct");
    if (looking_at(parser, '!')) {
        advance(parser);
        node->kind = looking_at(parser, '{') ? NODE_TUPLE : NODE_OTHER;
        return parser->cursor;
    }
    node->kind = kind_named(parser->token.text);
    expect_keyword(parser, TOKEN_METADATA, "debug metadata");
    return skip_mark(parser, parser->token.start, '(');
}

void read_text_node(void *syntax, DebugKey key, FieldSet wanted, DebugNode *node)
{
    Parser *parser = syntax;
    Cursor cursor = {parser, text_at(parser->unit, key)};
    node->kind = NODE_LOCATION;
    if (!TAKE_TEXT(&cursor, "!DILocation("))
        cursor.at = take_kind(parser, cursor.at, node);
    if (node->kind > NODE_EXPRESSION)
        take_fields(&cursor, wanted, node);
    else if (node->kind == NODE_EXPRESSION && (wanted & FIELD_BIT(FIELD_ITEMS)))
        take_operations(&cursor, node);
    else if (node->kind == NODE_TUPLE && (wanted & FIELD_BIT(FIELD_ITEMS)))
        take_members(&cursor, node);
}

void index_debug_metadata(Parser *parser, TextUnit *unit, Indices files)
{
    Arena *arena = unit->unit.module->arena;
    Parser *lasting = NEW_UNSET(arena, Parser, 1);
    parser_start(lasting, unit, unit->constants);
    NodeReader reader = {lasting, read_text_node};
    DebugNode list;
    read_node(reader, token_position(parser), FIELD_BIT(FIELD_ITEMS), &list);
    unit->has_lines = unit_add_compile_units(&unit->unit, reader, list.items);
    if (!unit->has_lines)
        return;
    EACH(index, files.count)
        files.items[index] =
            unit->unit.source->start + number_map_find(&unit->nodes, files.items[index]);
    unit_number_files(&unit->unit, files);
}
