/* The syntax of attributes. One that is not known is skipped, with any arguments in brackets. */
#include "read/text/cursor.h"

/* After the attribute's name: N, (N) or =N. */
static ALWAYS_INLINE uint64_t take_power_of_two(Cursor *cursor, uint64_t limit)
{
    bool has_brackets = peek_char(cursor) == '(';
    if (has_brackets || *cursor->at == '=')
        cursor->at = skip_blanks(cursor->parser, cursor->at + 1);
    const char *at = cursor->at;
    uint64_t number = take_unsigned(cursor);
    if (number != 0 && !is_power_of_two(number))
        FAIL_AT(cursor->parser, at, "an alignment must be a power of two");
    if (number > limit)
        FAIL_AT(cursor->parser, at, "the alignment passes the limit of %llu",
                (unsigned long long)limit);
    if (has_brackets)
        TAKE_MARK(cursor, ")");
    return number;
}

/* LLVM allows 2^32. That is capped at 2^31, to fit 32 bits; no use here can tell the two apart. */
static ALWAYS_INLINE uint32_t take_alignment_value(Cursor *cursor)
{
    return (uint32_t)min_u64(take_power_of_two(cursor, UINT64_C(1) << 32), UINT64_C(1) << 31);
}

uint64_t parse_alignment(Parser *parser)
{
    Cursor cursor = {parser, parser->cursor};
    uint32_t align = take_alignment_value(&cursor);
    to_tokens(&cursor);
    return align;
}

static String parse_string_value(Parser *parser)
{
    return accept(parser, '=') ? parse_string(parser) : STRING("");
}

/* Before LLVM 9 the type is the pointer's own. */
static void parse_by_value(Parser *parser, Parameter *parameter, Type pointee)
{
    const char *at = parser->token.start;
    advance(parser);
    if (accept(parser, '(')) {
        pointee = parse_type(parser);
        expect(parser, ')');
    }
    reader_pass_by_value(&parser->reader, parameter, pointee, position_of(parser, at));
}

static Range parse_range(Parser *parser)
{
    Range range = {0};
    advance(parser);
    expect(parser, '(');
    Type type = parse_value_type(parser);
    bool is_narrow = constant_read(parser->reader.body, parse_constant(parser, type), &range.low);
    expect(parser, ',');
    is_narrow &= constant_read(parser->reader.body, parse_constant(parser, type), &range.high);
    expect(parser, ')');
    return is_narrow ? range : (Range){0};
}

/* The attributes that are left to the lexer. False if the token starts no attribute. */
OUT_OF_LINE static bool parse_rare_attribute(Parser *parser, Parameter *parameter, Type pointee,
                                             FunctionAttributes *function, Range *range)
{
    switch (parser->token.kind) {
    case TOKEN_WORD:
        advance(parser);
        if (looking_at(parser, '('))
            skip(parser);
        return true;
    case TOKEN_BYVAL: parse_by_value(parser, parameter, pointee); return true;
    case TOKEN_RANGE: *range = parse_range(parser); return true;
    case TOKEN_STRING:
        parameter_add_string(parameter, parse_string(parser));
        parse_string_value(parser);
        return true;
    case TOKEN_CONVENTION:
        advance(parser);
        function->bits |= convention_bits(parse_unsigned(parser));
        return true;
    default: return false;
    }
}

Range take_parameter_attributes(Parser *parser, const char *at, Parameter *parameter,
                                FunctionAttributes *function)
{
    Cursor cursor = {parser, at};
    Type pointee = parser->pointee;
    Range range = {0};
    while (STARTS[(uint8_t)peek_char(&cursor)] == STARTS_WORD || *cursor.at == '"') {
        const char *start = cursor.at;
        Word word = next_word(&cursor);
        TokenKind kind = word.keyword->kind;
        uint16_t value = (uint16_t)word.keyword->value;
        cursor.at = word.end;
        if (kind == TOKEN_WORD && word.keyword != KEYWORDS) {
            if (peek_char(&cursor) == '(')
                cursor.at = skip_group(parser, cursor.at);
        } else if (kind == TOKEN_ALIGN) {
            parameter->align = take_alignment_value(&cursor);
        } else if (kind == TOKEN_ALIGNSTACK) {
            parameter->slot_align = (uint16_t)take_power_of_two(&cursor, 1 << 15);
        } else if (kind == TOKEN_PASSING) {
            parameter->passing |= value;
        } else if (kind == TOKEN_EFFECTS) {
            parameter->passing |= value & MAY_WRITE ? PASS_READ_ONLY : 0;
        } else if (kind == TOKEN_FUNCTION_BITS) {
            function->bits |= value;
        } else if (kind != TOKEN_FLAG || !STARTS_WITH(start, "nonnull")) {
            cursor.at = start;
            if (kind == TOKEN_TYPE ||
                !parse_rare_attribute(to_tokens(&cursor), parameter, pointee, function, &range))
                break;
            cursor = cursor_start(parser);
        }
    }
    cursor_finish(&cursor);
    return range;
}

/* memory(read, argmem: readwrite) */
static uint16_t parse_memory_effects(Parser *parser)
{
    uint16_t excluded = MAY_READ | MAY_WRITE;
    advance(parser);
    expect(parser, '(');
    for (; !accept(parser, ')'); skip(parser))
        if (looking_at(parser, TOKEN_WORD))
            excluded &= SPELLS(parser, "read") ? MAY_WRITE : SPELLS(parser, "write") ? MAY_READ : 0;
    return excluded;
}

static uint8_t parse_denormals(Parser *parser)
{
    Denormals denormals = denormals_named(token_spelling(parser));
    if (denormals == DENORMALS_UNSPECIFIED)
        fail_expecting(parser, "ieee, preservesign, positivezero or dynamic");
    advance(parser);
    return (uint8_t)denormals;
}

/* The brackets of denormal_fpenv(ieee, float: preservesign|ieee), where results come first. */
static void parse_denormal_modes(Parser *parser, FunctionAttributes *attributes)
{
    expect(parser, '(');
    do {
        DenormalMode *mode =
            ACCEPT_WORD(parser, "float:") ? &attributes->f32_denormals : &attributes->denormals;
        mode->results = parse_denormals(parser);
        mode->operands = accept(parser, '|') ? parse_denormals(parser) : mode->results;
    } while (accept(parser, ','));
    expect(parser, ')');
}

/* LLVM reads a group that is never defined as an empty one. */
static void add_group(const Parser *parser, uint32_t key, FunctionAttributes *attributes)
{
    const TextUnit *unit = parser->unit;
    uint32_t number = number_map_find(&unit->group_numbers, key);
    if (number != 0)
        attributes_merge(attributes, &unit->groups.items[number - 1], parser->reader.scratch);
}

/* A group's bounds are shared by all that use it. */
static void parse_string_attribute(Parser *parser, FunctionAttributes *attributes)
{
    Arena *arena = parser->reader.function->arena;
    Position position = token_position(parser);
    String key = parse_string(parser);
    if (attributes->bounds)
        attributes->bounds = arena_copy(arena, attributes->bounds, sizeof *attributes->bounds);
    attributes_add_string(attributes, key, parse_string_value(parser), arena, position);
}

/* False if it is none: a word before a type is a misspelt instruction, and $name is a comdat. */
static bool parse_word_attribute(Parser *parser, FunctionAttributes *attributes)
{
    const char *start = parser->token.start;
    bool is_about_denormals = SPELLS(parser, "denormal_fpenv");
    advance(parser);
    if (looking_at(parser, TOKEN_TYPE) || *start == '$') {
        seek(parser, start);
        return false;
    }
    if (is_about_denormals)
        parse_denormal_modes(parser, attributes);
    else if (looking_at(parser, '('))
        skip(parser);
    return true;
}

void parse_function_attributes(Parser *parser, FunctionAttributes *attributes)
{
    for (;;) {
        switch (parser->token.kind) {
        case TOKEN_WORD:
            if (!parse_word_attribute(parser, attributes))
                return;
            continue;
        case TOKEN_STRING: parse_string_attribute(parser, attributes); continue;
        case TOKEN_MEMORY: attributes->excluded_effects |= parse_memory_effects(parser); continue;
        case TOKEN_ADDRSPACE: parse_address_space(parser); continue;
        case TOKEN_ALIGN:
        case TOKEN_ALIGNSTACK: parse_alignment(parser); continue;
        case TOKEN_GROUP: add_group(parser, (uint32_t)parser->token.number, attributes); break;
        case TOKEN_FUNCTION_BITS: attributes->bits |= (uint16_t)parser->token.value; break;
        case TOKEN_EFFECTS: attributes->excluded_effects |= (uint16_t)parser->token.value; break;
        case TOKEN_NORETURN: attributes->never_returns = true; break;
        default: return;
        }
        advance(parser);
    }
}

/* Most calls have one group or none, and then metadata or the next instruction. */
void take_function_attributes(Parser *parser, const char *at, FunctionAttributes *attributes)
{
    Cursor cursor = {parser, at};
    Digits group;
    if (STARTS_WITH(at, " #") && (group = scan_digits(at + 2)).is_short) {
        add_group(parser, group.value, attributes);
        cursor.at = group.end;
    }
    char next = peek_char(&cursor);
    if (next == ',' || next == '%' || starts_instruction(next_word(&cursor).keyword->kind))
        cursor_finish(&cursor);
    else
        parse_function_attributes(to_tokens(&cursor), attributes);
}
