/* Types. A typed pointer becomes `ptr`, and a name becomes the structure that it stands for. */
#include "read/text/cursor.h"

static Type parse_whole_type(Parser *parser);

/* "A", "G" and "P" stand for the layout's items of those letters, and any other name for the item
 * p1(name). */
COLD static uint64_t parse_space_name(Parser *parser)
{
    const char *at = parser->token.start;
    String name = parse_string(parser);
    bool is_letter = STRING_IS(name, "A") || STRING_IS(name, "G") || STRING_IS(name, "P");
    for (String items = parser->unit->layout; items.length && name.length;) {
        String rest = string_take_item(&items, '-'), head = string_take_item(&rest, '(');
        if (is_letter ? !string_starts_with(head, name)
                      : !string_equal(string_take_item(&rest, ')'), name))
            continue;
        uint64_t space = 0;
        EACH(index, head.length)
            if (is_digit(head.data[index]))
                space = min_u64(space * 10 + (uint64_t)(head.data[index] - '0'), UINT32_MAX);
        return space;
    }
    if (!is_letter)
        FAIL_AT(parser, at, "the datalayout names no address space \"%.*s\"", SHOW(name));
    return 0;
}

uint32_t parse_address_space(Parser *parser)
{
    advance(parser);
    expect(parser, '(');
    const char *at = parser->token.start;
    uint64_t space =
        looking_at(parser, TOKEN_STRING) ? parse_space_name(parser) : parse_unsigned(parser);
    if (space > LIMIT_ADDRESS_SPACE)
        FAIL_AT(parser, at, "the address space passes the limit of %d", LIMIT_ADDRESS_SPACE);
    expect(parser, ')');
    return (uint32_t)space;
}

/* An aggregate that holds a type with no size has none itself, for the same reason. */
static Type parse_member(Parser *parser, Type *unsized)
{
    const char *at = parser->token.start;
    String word = parser->token.text;
    Type member = parse_whole_type(parser);
    if (member == TYPE_FOREIGN && (STRING_IS(word, "x86_fp80") || STRING_IS(word, "ppc_fp128")))
        return long_double_storage();
    if (member == TYPE_OPAQUE || member == TYPE_FOREIGN)
        *unsized = member;
    else if (!type_is_sized(member))
        FAIL_AT(parser, at, "a struct or array cannot hold this type");
    return member;
}

static Type parse_struct(Parser *parser, bool is_packed)
{
    Position position = token_position(parser);
    uint32_t base = parser->stack.count;
    Type unsized = TYPE_VOID;
    advance(parser);
    while (!accept(parser, '}')) {
        if (parser->stack.count > base)
            expect(parser, ',');
        Type member = parse_member(parser, &unsized);
        PUSH(parser->reader.scratch, parser->stack, member);
    }
    uint32_t count = parser->stack.count - base;
    parser->stack.count = base;
    return unsized
               ? unsized
               : type_struct(parser->reader.types, count ? parser->stack.items + base : &unsized,
                             count, is_packed, parser->reader.function->failure, position);
}

static Type parse_array(Parser *parser)
{
    Position position = token_position(parser);
    advance(parser);
    uint64_t count = parse_unsigned(parser);
    expect_keyword(parser, TOKEN_X, "'x'");
    Type unsized = TYPE_VOID, element = parse_member(parser, &unsized);
    expect(parser, ']');
    return unsized ? unsized
                   : type_array(parser->reader.types, element, count,
                                parser->reader.function->failure, position);
}

static Type parse_vector(Parser *parser)
{
    const char *at = parser->token.start;
    if (looking_at(parser, TOKEN_VSCALE))
        FAIL(parser, "PTX has no scalable vectors");
    uint64_t lanes = parse_unsigned(parser);
    if (lanes > LIMIT_LANES)
        FAIL_AT(parser, at, "the vector passes the limit of %d lanes", LIMIT_LANES);
    expect_keyword(parser, TOKEN_X, "'x'");
    Type element = parse_whole_type(parser);
    if (element == TYPE_FOREIGN)
        return element;
    if (lanes == 0 || !type_is_sized(element) || type_is_aggregate(element) ||
        type_is_vector(element))
        FAIL_AT(parser, at, "a vector must have one or more integers, floats or pointers");
    return type_vector(element, (uint32_t)lanes);
}

static Type define_named_type(Parser *parser, NamedType *named)
{
    named->type = TYPE_BEING_READ;
    seek(parser, named->definition);
    Type type = accept(parser, TOKEN_OPAQUE) ? TYPE_OPAQUE : parse_whole_type(parser);
    if (!at_top_level(parser))
        fail_expecting(parser, "the end of the type");
    return named->type = type;
}

static Type parse_named_type(Parser *parser)
{
    const TextUnit *unit = parser->unit;
    uint32_t number = name_table_find(&unit->type_names, token_key(parser, parser->reader.scratch));
    if (number == 0)
        FAIL(parser, "the type %.*s is not defined", SHOW(token_spelling(parser)));
    NamedType *named = &unit->named_types.items[number - 1];
    if (named->type == TYPE_BEING_READ)
        FAIL(parser, "the type %.*s holds itself", SHOW(token_spelling(parser)));
    const char *rest = parser->cursor;
    Type type = named->type == TYPE_UNREAD ? define_named_type(parser, named) : named->type;
    seek(parser, rest);
    return type;
}

static Type parse_compound_type(Parser *parser)
{
    if (looking_at(parser, TOKEN_LOCAL))
        return parse_named_type(parser);
    if (looking_at(parser, '{'))
        return parse_struct(parser, false);
    if (looking_at(parser, '['))
        return parse_array(parser);
    if (accept(parser, TOKEN_TARGET)) {
        skip(parser);
        return TYPE_FOREIGN;
    }
    if (!accept(parser, '<'))
        fail_expecting(parser, "a type");
    Type type = looking_at(parser, '{') ? parse_struct(parser, true) : parse_vector(parser);
    expect(parser, '>');
    return type;
}

static Type parse_nested_type(Parser *parser)
{
    enter_nesting(parser);
    Type type = parse_compound_type(parser);
    leave_nesting(parser);
    return type;
}

static bool at_suffix(const Parser *parser)
{
    return looking_at(parser, '*') || looking_at(parser, TOKEN_ADDRSPACE) ||
           looking_at(parser, '(');
}

/* A named type may point at itself, so in a definition what is pointed at is skipped unread. */
static bool skip_pointee(Parser *parser)
{
    const char *start = parser->token.start;
    if (accept(parser, '<')) {
        bool is_packed = looking_at(parser, '{');
        if (is_packed)
            skip(parser);
        if (!is_packed || !accept(parser, '>')) {
            seek(parser, start);
            return false;
        }
    } else if (!looking_at(parser, TOKEN_TARGET)) {
        skip(parser);
    }
    if (at_suffix(parser))
        return true;
    seek(parser, start);
    return false;
}

static Type parse_function_type(Parser *parser, Type result)
{
    if (parser->defines_types) {
        skip(parser);
        return TYPE_FUNCTION;
    }
    FunctionType function = {.result = result};
    advance(parser);
    enter_nesting(parser);
    while (!function.is_variadic && !looking_at(parser, ')')) {
        if (function.count > 0)
            expect(parser, ',');
        function.is_variadic = accept(parser, TOKEN_ELLIPSIS);
        if (!function.is_variadic) {
            parse_whole_type(parser);
            function.count++;
        }
    }
    leave_nesting(parser);
    expect(parser, ')');
    parser->function_type = function;
    return TYPE_FUNCTION;
}

/* Takes addrspace(N), if it is the next token. */
static ALWAYS_INLINE bool take_address_space(Cursor *cursor, uint32_t *space)
{
    if (!STARTS_WITH(cursor->at, "addrspace"))
        return false;
    const char *open = cursor->at + strlen("addrspace");
    if (open[0] == '(' && is_digit(open[1]) && open[2] == ')') {
        *space = (uint32_t)(open[1] - '0');
        cursor->at = open + 3;
        return true;
    }
    if (!looking_at(to_tokens(cursor), TOKEN_ADDRSPACE))
        return false;
    *space = from_tokens(cursor, parse_address_space(cursor->parser));
    return true;
}

/* Takes what may follow a type: the address space of `ptr`, the stars of typed pointers, and the
 * parameters of a function. */
static ALWAYS_INLINE Type take_suffixes(Cursor *cursor, Type type, bool is_ptr_keyword)
{
    Parser *parser = cursor->parser;
    uint32_t space = 0;
    parser->pointee = TYPE_VOID;
    peek_char(cursor);
    if (is_ptr_keyword && take_address_space(cursor, &space)) {
        type = type_pointer(space);
        peek_char(cursor);
    }
    for (;; peek_char(cursor)) {
        space = 0;
        if (*cursor->at == '(') {
            type = from_tokens(cursor, parse_function_type(to_tokens(cursor), type));
        } else if (*cursor->at == '*' || take_address_space(cursor, &space)) {
            TAKE_MARK(cursor, "*");
            parser->pointee = type;
            type = type_pointer(space);
        } else {
            return type;
        }
    }
}

static Type parse_whole_type(Parser *parser)
{
    Type type = parser->token.value;
    bool is_keyword = accept(parser, TOKEN_TYPE);
    if (!is_keyword)
        type =
            parser->defines_types && skip_pointee(parser) ? TYPE_OPAQUE : parse_nested_type(parser);
    parser->pointee = TYPE_VOID;
    if (!at_suffix(parser))
        return type;
    Cursor cursor = cursor_start(parser);
    type = take_suffixes(&cursor, type, is_keyword && type_is_pointer(type));
    to_tokens(&cursor);
    return type;
}

static _Noreturn void fail_type(const Parser *parser, Type type, const char *at)
{
    if (type == TYPE_FOREIGN)
        FAIL_AT(parser, at,
                "this type is or holds one that only another machine has, such as x86_fp80");
    FAIL_AT(parser, at, "a function type cannot stand here");
}

Type parse_any_type(Parser *parser)
{
    const char *at = parser->token.start;
    Type type = parse_whole_type(parser);
    if (type == TYPE_FOREIGN)
        fail_type(parser, type, at);
    return type;
}

Type parse_type(Parser *parser)
{
    const char *at = parser->token.start;
    Type type = parse_whole_type(parser);
    if (type == TYPE_FOREIGN || type == TYPE_FUNCTION)
        fail_type(parser, type, at);
    return type;
}

void check_value_type(const Parser *parser, Type type, const char *at)
{
    if (type == TYPE_FOREIGN || type == TYPE_FUNCTION)
        fail_type(parser, type, at);
    if (!type_is_sized(type) || type_is_aggregate(type) || type_is_vector(type))
        reader_check_value_type(&parser->reader, type, position_of(parser, at));
}

Type parse_value_type(Parser *parser)
{
    const char *at = parser->token.start;
    Type type = parse_whole_type(parser);
    check_value_type(parser, type, at);
    return type;
}

/* A type, and the end of its text. TYPE_VOID means that the token parser must read it. */
typedef struct {
    Type type;
    const char *end;
} TakenType;

/* Some front ends spell a struct of a hundred members in one instruction after another. */
static TakenType take_bracketed_type(Parser *parser, const char *start)
{
    CacheSet *recent = cache_set_for(&parser->parse_cache, start);
    const CachedParse *known = cache_lookup(recent, start, parser->unit->end);
    if (known)
        return (TakenType){known->meaning, start + known->length};
    seek(parser, start);
    Type type = parse_nested_type(parser);
    const char *end = scan_group(start, parser->unit->end);
    if (!end)
        return (TakenType){TYPE_VOID, start};
    cache_insert(recent, start, end, type);
    return (TakenType){type, end};
}

static TakenType take_named_type(Parser *parser, const char *at)
{
    const TextUnit *unit = parser->unit;
    seek(parser, at);
    uint32_t number = name_table_find(&unit->type_names, token_key(parser, parser->reader.scratch));
    return (TakenType){number ? unit->named_types.items[number - 1].type : TYPE_VOID,
                       parser->cursor};
}

Type take_other_type(Parser *parser, const char *at, Word word, TypeParser *parse)
{
    TakenType base = {word.keyword->is_scalar ? word.keyword->value : TYPE_VOID, word.end};
    if (*at == '{' || *at == '[' || *at == '<')
        base = take_bracketed_type(parser, at);
    else if (*at == '%')
        base = take_named_type(parser, at);

    if (!type_is_sized(base.type)) {
        seek(parser, at);
        return parse(parser);
    }
    Cursor cursor = {parser, base.end};
    Type type =
        take_suffixes(&cursor, base.type, word.keyword->is_scalar && type_is_pointer(base.type));
    if (type == TYPE_FUNCTION && parse != parse_any_type)
        fail_type(parser, type, skip_blanks(parser, at));
    if (parse == parse_value_type && (type_is_aggregate(type) || type_is_vector(type)))
        type_check_value_limits(parser->reader.types, type, parser->reader.function->failure,
                                position_of(parser, at));
    cursor_finish(&cursor);
    return type;
}

void define_named_types(Parser *parser)
{
    parser->defines_types = true;
    EACH(index, parser->unit->named_types.count)
        if (parser->unit->named_types.items[index].type == TYPE_UNREAD)
            define_named_type(parser, &parser->unit->named_types.items[index]);
    parser->defines_types = false;
}
