/* Constants, as operands and as initialisers. */
#include "read/text/cursor.h"

static void require_type(const Parser *parser, bool fits, Type type)
{
    if (!fits)
        FAIL(parser, "'%.*s' cannot start a constant of type %s", SHOW(token_spelling(parser)),
             name_of_type(parser, type));
}

static bool is_scalar_float(Type type)
{
    return type_is_float(type) && !type_is_vector(type);
}

const Global *find_global(const Parser *parser)
{
    const TextUnit *unit = parser->unit;
    uint32_t number =
        name_table_find(&unit->global_names, token_key(parser, parser->reader.scratch));
    return number ? &unit->globals.items[number - 1] : NULL;
}

static Value parse_address(Parser *parser, Type type)
{
    if (!looking_at(parser, TOKEN_GLOBAL))
        fail_expecting(parser, "a global's name");
    const Global *global = find_global(parser);
    if (!global)
        FAIL(parser, "%.*s is not declared", SHOW(token_spelling(parser)));
    if (global->symbol == NO_SYMBOL) {
        Value null =
            reader_reserved_address(&parser->reader, type, global->name, token_position(parser));
        advance(parser);
        return null;
    }
    bool is_alias = module_symbol(parser->unit->unit.module, global->symbol)->kind == SYMBOL_ALIAS;
    if (is_alias ? !type_is_scalar_pointer(type) : type != type_pointer(global->space))
        FAIL(parser, "%.*s has type %s, not %s", SHOW(token_spelling(parser)),
             name_of_type(parser, type_pointer(global->space)), name_of_type(parser, type));
    advance(parser);
    return constant_address(parser->reader.function, type, global->symbol, 0);
}

/* A list of members in brackets, which is read one member at a time. */
typedef struct {
    Type type;
    char closer;
    bool is_packed;
    uint64_t count, next;
} Members;

static Members open_members(Parser *parser, Type type)
{
    const Types *types = parser->reader.types;
    bool is_struct = type_kind(type) == KIND_STRUCT;
    Members members = {.type = type,
                       .is_packed = is_struct && type_aggregate(types, type)->is_packed};
    char opener = type_is_vector(type) ? '<' : is_struct ? '{' : '[';
    require_type(parser, !members.is_packed || accept(parser, '<'), type);
    require_type(parser,
                 (type_is_aggregate(type) || type_is_vector(type)) &&
                     accept(parser, (uint32_t)opener),
                 type);
    members.closer = (char)(opener + 2);
    members.count = type_member_count(types, type);
    enter_nesting(parser);
    return members;
}

/* Reads the type of the next member and returns it; or closes the list and returns void. */
static Type next_member(Parser *parser, Members *members)
{
    bool is_over = members->next == members->count;
    if (is_over != looking_at(parser, (uint32_t)members->closer))
        FAIL(parser, "a constant of type %s must have %llu members",
             name_of_type(parser, members->type), (unsigned long long)members->count);
    if (is_over) {
        advance(parser);
        if (members->is_packed)
            expect(parser, '>');
        leave_nesting(parser);
        return TYPE_VOID;
    }
    if (members->next > 0)
        expect(parser, ',');
    const char *at = parser->token.start;
    Type wanted = type_member(parser->reader.types, members->type, members->next++);
    Type type = parse_type(parser);
    if (type != wanted)
        FAIL_AT(parser, at, "this member must have type %s, not %s", name_of_type(parser, wanted),
                name_of_type(parser, type));
    return type;
}

static Value pop_composite(Parser *parser, Type type, uint32_t base)
{
    uint32_t count = parser->stack.count - base;
    parser->stack.count = base;
    return count ? constant_composite(parser->reader.function, type, parser->stack.items + base,
                                      count)
                 : constant_zero(parser->reader.function, type);
}

static Value parse_composite(Parser *parser, Type type)
{
    uint32_t base = parser->stack.count;
    Members members = open_members(parser, type);
    for (Type member; (member = next_member(parser, &members));) {
        Value value = parse_constant(parser, member);
        PUSH(parser->reader.scratch, parser->stack, value);
    }
    return pop_composite(parser, type, base);
}

static String parse_bytes(Parser *parser, Type type)
{
    const Types *types = parser->reader.types;
    const char *at = parser->token.start;
    require_type(parser, type_kind(type) == KIND_ARRAY && type_member(types, type, 0) == TYPE_I8,
                 type);
    advance(parser);
    String bytes = parse_string(parser);
    if (bytes.length != type_member_count(types, type))
        FAIL_AT(parser, at, "the string has %u bytes, so it is no %s", bytes.length,
                name_of_type(parser, type));
    return bytes;
}

static Value parse_byte_array(Parser *parser, Type type)
{
    uint32_t base = parser->stack.count;
    String bytes = parse_bytes(parser, type);
    EACH(index, bytes.length)
        PUSH(parser->reader.scratch, parser->stack,
             constant_bits(parser->reader.function, TYPE_I8, (uint8_t)bytes.data[index]));
    return pop_composite(parser, type, base);
}

static Value parse_splat(Parser *parser, Type type)
{
    require_type(parser, type_is_vector(type), type);
    advance(parser);
    expect(parser, '(');
    const char *at = parser->token.start;
    if (parse_type(parser) != type_element(type))
        FAIL_AT(parser, at, "this is not the element of %s", name_of_type(parser, type));
    Value scalar = parse_constant(parser, type_element(type));
    expect(parser, ')');
    return constant_splat(parser->reader.function, type, scalar);
}

static Value parse_expression(Parser *parser, Type type)
{
    const char *at = parser->token.start;
    if (!starts_expression(parser->token.kind))
        fail_expecting(parser, "a value");
    Value value = parse_constant_expression(parser);
    Type found = type_of(parser->reader.body, value);
    if (found != type)
        FAIL_AT(parser, at, "the expression has type %s, not %s", name_of_type(parser, found),
                name_of_type(parser, type));
    return value;
}

Value parse_constant(Parser *parser, Type type)
{
    Function *function = parser->reader.function;
    const Token *token = &parser->token;
    Value value;
    switch (token->kind) {
    case TOKEN_INTEGER:
        require_type(parser, type_is_scalar_integer(type), type);
        value = constant_signed(function, type, (int64_t)token->number);
        break;
    case TOKEN_BOOLEAN:
        require_type(parser, type == TYPE_I1, type);
        value = constant_bits(function, type, token->value);
        break;
    case TOKEN_NULL:
    case TOKEN_ZERO:
        require_type(parser,
                     token->kind == TOKEN_NULL ? type_is_scalar_pointer(type) : type_is_sized(type),
                     type);
        value = constant_zero(function, type);
        break;
    case TOKEN_UNDEF: value = constant_undef(function, type); break;
    case TOKEN_LONG_INTEGER:
        require_type(parser, type_is_scalar_integer(type), type);
        return parse_long_integer(parser, type);
    case TOKEN_REAL:
        require_type(parser, is_scalar_float(type), type);
        return parse_real(parser, type);
    case TOKEN_SAME_ADDRESS: advance(parser); return parse_address(parser, type);
    case TOKEN_GLOBAL: return parse_address(parser, type);
    case TOKEN_BLOCKADDRESS: return parse_block_address(parser, type);
    case '{':
    case '[':
    case '<': return parse_composite(parser, type);
    case TOKEN_BYTES: return parse_byte_array(parser, type);
    case TOKEN_SPLAT: return parse_splat(parser, type);
    case TOKEN_UNSUPPORTED: FAIL(parser, "PTX has no form for '%.*s'", SHOW(token->text));
    default: return parse_expression(parser, type);
    }
    advance(parser);
    return value;
}

OUT_OF_LINE static Value parse_operand(Parser *parser, const char *at, Type type, bool is_in_phi)
{
    seek(parser, at);
    if (looking_at(parser, TOKEN_LOCAL) && !parser->reader.makes_constants)
        return take_local(parser, parser->token.start, type, is_in_phi);
    Value value = parse_constant(parser, type);
    /* The first character of what follows shows where a constant ends. */
    const char *next = parser->token.start;
    if (ends_word(*next))
        cache_insert(cache_set_for(&parser->constants, at), at, next + 1, value);
    return value;
}

/* Within another constant only an address is recalled, since anything else could take that past the
 * limit on nesting. */
OUT_OF_LINE static Value take_cached_operand(Parser *parser, const char *at, Type type,
                                             bool is_in_phi)
{
    const CachedParse *known =
        cache_lookup(cache_set_for(&parser->constants, at), at, parser->unit->end);
    const Body *body = parser->reader.body;
    if (!known || type_of(body, known->meaning) != type ||
        (parser->depth > 0 && opcode_of(body, known->meaning) != OP_ADDRESS))
        return parse_operand(parser, at, type, is_in_phi);
    parser->token.start = at + known->length - 1;
    return known->meaning;
}

Value take_other_value(Parser *parser, const char *at, Type type, bool is_in_phi)
{
    Cursor cursor = {parser, at};
    uint64_t number;
    if (!type_is_narrow_integer(type) || !take_integer(&cursor, &number))
        return take_cached_operand(parser, at, type, is_in_phi);
    cursor_finish(&cursor);
    return constant_bits(parser->reader.function, type, number);
}

Value parse_typed_constant(Parser *parser)
{
    return parse_constant(parser, parse_value_type(parser));
}

/* Numbers and strings go straight to bytes, so that a large table takes no other memory. */
void parse_initializer(Parser *parser, InitializerWriter *writer, Type type, uint64_t offset)
{
    const Token *token = &parser->token;
    if (token->kind == TOKEN_INTEGER && type_is_narrow_integer(type)) {
        initializer_write_bits(writer, offset, token->number & low_mask(type_bits(type)),
                               (type_bits(type) + 7) / 8);
        advance(parser);
    } else if (token->kind == TOKEN_REAL && is_scalar_float(type) && type != TYPE_F128) {
        initializer_write_bits(writer, offset, parse_real_bits(parser, type).words[0],
                               type_bits(type) / 8);
    } else if (token->kind == TOKEN_BYTES) {
        initializer_write_bytes(writer, offset, parse_bytes(parser, type));
    } else if (type_is_aggregate(type) &&
               (token->kind == '{' || token->kind == '[' || token->kind == '<')) {
        Members members = open_members(parser, type);
        for (Type member; (member = next_member(parser, &members));)
            parse_initializer(parser, writer, member,
                              offset +
                                  type_member_offset(parser->reader.types, type, members.next - 1));
    } else {
        writer->position = token_position(parser);
        initializer_write(writer, offset, parse_constant(parser, type));
    }
}
