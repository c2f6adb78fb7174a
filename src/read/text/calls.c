/* The syntax of call and invoke. */
#include "read/assumptions.h"
#include "read/text/cursor.h"

/* A global, a piece of assembly, or any other value. */
typedef struct {
    const Global *global;
    const InlineAssembly *assembly;
    Value value; /* none for assembly or an intrinsic */
} Callee;

/* Returns its end. */
static const char *parse_assembly(Parser *parser)
{
    InlineAssembly assembly = {0};
    for (advance(parser); looking_at(parser, TOKEN_WORD) || looking_at(parser, TOKEN_ALIGNSTACK);
         advance(parser))
        assembly.has_side_effects |= SPELLS(parser, "sideeffect");
    assembly.text = parse_string(parser);
    expect(parser, ',');
    const char *end = parser->cursor;
    assembly.constraints = parse_string(parser);
    PUSH(parser->reader.scratch, parser->assemblies, assembly);
    return end;
}

/* An intrinsic needs no declaration. */
static const Global *declare_intrinsic(Parser *parser)
{
    if (!name_is_reserved(&parser->unit->unit, parser->token.text))
        return NULL;
    Global *global = &parser->undeclared;
    *global = (Global){.name = token_key(parser, parser->reader.scratch)};
    global->builtin = builtin_find(parser->unit->unit.options->spec, global->name);
    return global;
}

/* A callee is cached with the bracket after it, which shows where its name ends. */
static void cache_callee(CacheSet *recent, const char *start, const char *end, uint32_t place)
{
    if (*end == '(')
        cache_insert(recent, start, end + 1, place);
}

/* Only the next token's start is set. */
OUT_OF_LINE static void parse_callee(Parser *parser, Callee *callee, CacheSet *recent,
                                     uint32_t space)
{
    const char *start = parser->token.start;
    if (looking_at(parser, TOKEN_ASM)) {
        const char *end = parse_assembly(parser);
        cache_callee(recent, start, end, parser->assemblies.count - 1);
        callee->assembly = &LAST(parser->assemblies);
        return;
    }
    if (looking_at(parser, TOKEN_GLOBAL) && (callee->global = find_global(parser)))
        cache_callee(recent, start, parser->cursor,
                     (uint32_t)(callee->global - parser->unit->globals.items));
    else if (looking_at(parser, TOKEN_GLOBAL))
        callee->global = declare_intrinsic(parser);
    if (callee->global)
        parser->token.start = parser->cursor;
    else
        callee->value = parse_value(parser, type_pointer(space));
}

/* Takes the name at the cursor, if find_references has looked it up. */
static ALWAYS_INLINE bool take_known_mention(Cursor *cursor, Callee *callee)
{
    Parser *parser = cursor->parser;
    const TextUnit *unit = parser->unit;
    const uint32_t *offsets = unit->mentions.items;
    uint32_t offset = offset_in(unit, cursor->at), next = parser->next_mention;
    while (next < parser->mention_end && offsets[next] < offset)
        next++;
    parser->next_mention = next;
    if (next == parser->mention_end || offsets[next] != offset || !unit->mentioned[next].global)
        return false;
    callee->global = &unit->globals.items[unit->mentioned[next].global - 1];
    cursor->at += unit->mentioned[next].name_length;
    return true;
}

static ALWAYS_INLINE void take_cached_callee(Cursor *cursor, Callee *callee, uint32_t space)
{
    /* The cache is keyed past the prefix that many callees share, such as an intrinsic's target. */
    enum { NAME_KEY = 11, ASSEMBLY_KEY = sizeof "asm sideeffect" };
    Parser *parser = cursor->parser;
    const char *start = cursor->at;
    bool is_name = *start == '@';
    CacheSet *recent =
        cache_set_for(&parser->parse_cache, start + (is_name ? NAME_KEY : ASSEMBLY_KEY));
    const CachedParse *known =
        is_name || *start == 'a' ? cache_lookup(recent, start, parser->unit->end) : NULL;
    if (known) {
        if (is_name)
            callee->global = &parser->unit->globals.items[known->meaning];
        else
            callee->assembly = &parser->assemblies.items[known->meaning];
        cursor->at += known->length - 1;
    } else {
        parse_callee(to_tokens(cursor), callee, recent, space);
        *cursor = cursor_start(parser);
    }
}

static ALWAYS_INLINE void take_callee(Cursor *cursor, Callee *callee, uint32_t space)
{
    if (STARTS_WITH(cursor->at, "@llvm.") || !take_known_mention(cursor, callee))
        take_cached_callee(cursor, callee, space);
    if (callee->global && callee->global->symbol != NO_SYMBOL)
        callee->value = constant_address(cursor->parser->reader.function, type_pointer(space),
                                         callee->global->symbol, 0);
}

static void parse_metadata_argument(Parser *parser, Call *call)
{
    Value placeholder = make_metadata_argument(&parser->reader, call);
    if (looking_at(parser, '!') && peek(parser) == TOKEN_STRING) {
        advance(parser);
        call_add_string(&parser->reader, call, parse_string(parser));
    }
    while (!looking_at(parser, ',') && !looking_at(parser, ')'))
        skip(parser);
    if (placeholder == NO_VALUE)
        return;
    PUSH(parser->reader.scratch, parser->parameters, (Parameter){.type = TYPE_I32});
    PUSH(parser->reader.scratch, parser->stack, placeholder);
}

static ALWAYS_INLINE void take_argument(Cursor *cursor, Call *call)
{
    Parser *parser = cursor->parser;
    Word word = next_word(cursor);
    if (!word.keyword->is_scalar) {
        if (word.keyword->kind == TOKEN_ELLIPSIS)
            FAIL(to_tokens(cursor), "PTX cannot pass variable arguments on");
        if (word.keyword->kind == TOKEN_TYPE && word.keyword->value == TYPE_METADATA) {
            seek(parser, word.end);
            parse_metadata_argument(parser, call);
            *cursor = cursor_start(parser);
            return;
        }
    }
    parser->pointee = TYPE_VOID;
    Type type = take_type(cursor, word, parse_value_type);
    PUSH(parser->reader.scratch, parser->parameters, (Parameter){.type = type});
    if (*cursor->at != '%') {
        (void)TAKE_TEXT(cursor, "noundef ");
        if (*cursor->at != '%' && STARTS[(uint8_t)*cursor->at] != STARTS_NUMBER) {
            take_parameter_attributes(parser, cursor->at, &LAST(parser->parameters),
                                      &call->attributes);
            *cursor = cursor_start(parser);
        }
    }
    Value value = take_value(cursor, type, false);
    PUSH(parser->reader.scratch, parser->stack, value);
}

static ALWAYS_INLINE void take_arguments(Cursor *cursor, Call *call)
{
    Parser *parser = cursor->parser;
    parser->parameters.count = 0;
    if (call->global && call->global->builtin.kind == BUILTIN_IGNORED && peek_char(cursor) == '(') {
        if (parser->reader.function->opening)
            note_debug_record(parser, record_called(call->global->name), cursor->at, true);
        cursor->at = skip_group(parser, cursor->at);
        return;
    }
    TAKE_MARK(cursor, "(");
    if (peek_char(cursor) != ')')
        do
            take_argument(cursor, call);
        while (*cursor->at != ')' && take_operand_comma(cursor));
    TAKE_MARK(cursor, ")");
}

/* [ "align"(ptr %p, i64 16), "nonnull"(ptr %p) ] */
OUT_OF_LINE static void parse_bundles(Parser *parser, const Call *call)
{
    if (!call->global || call->global->builtin.kind != BUILTIN_ASSUME) {
        skip(parser);
        return;
    }
    expect(parser, '[');
    for (; !accept(parser, ']'); accept(parser, ',')) {
        uint32_t start = parser->stack.count;
        if (!STRING_IS(parse_string(parser), "align")) {
            skip(parser);
            continue;
        }
        expect(parser, '(');
        for (; !accept(parser, ')'); accept(parser, ',')) {
            Value operand = parse_typed_value(parser);
            PUSH(parser->reader.scratch, parser->stack, operand);
        }
        assume_aligned(&parser->reader, parser->stack.items + start, parser->stack.count - start);
        parser->stack.count = start;
    }
}

/* What a call says before its callee. */
typedef struct {
    Range range;
    uint32_t space;
    FunctionType type;
    bool is_whole; /* it names the function's type, and not only the result's */
} Head;

static ALWAYS_INLINE void take_head(Cursor *cursor, Call *call, Head *head)
{
    Parser *parser = cursor->parser;
    Word word = take_flags(cursor, next_word(cursor), &call->flags);
    if (TAKE_TEXT(cursor, "noundef "))
        word = next_word(cursor);
    if (word.keyword->kind != TOKEN_TYPE && *cursor->at != '{' && *cursor->at != '<') {
        head->range = take_parameter_attributes(parser, cursor->at, &call->signature.result,
                                                &call->attributes);
        *cursor = cursor_start(parser);
        if (*cursor->at == 'a' && looking_at(to_tokens(cursor), TOKEN_ADDRSPACE))
            head->space = from_tokens(cursor, parse_address_space(parser));
        word = next_word(cursor);
    }
    if (TAKE_TEXT(cursor, "void @")) {
        cursor->at--;
        return;
    }
    const char *at = cursor->at;
    head->type.result = take_type(cursor, word, parse_any_type);
    head->is_whole = head->type.result == TYPE_FUNCTION;
    if (head->is_whole)
        head->type = parser->function_type;
    if (head->type.result != TYPE_VOID && (head->is_whole || !word.keyword->is_scalar))
        check_value_type(parser, head->type.result, skip_blanks(parser, at));
}

Value take_call(Parser *parser, const char *at)
{
    Reader *reader = &parser->reader;
    Cursor cursor = {parser, at};
    Call call = {0};
    Head head = {0};
    Callee callee = {0};
    take_head(&cursor, &call, &head);
    take_callee(&cursor, &callee, head.space);
    call.global = callee.global;
    take_arguments(&cursor, &call);
    take_function_attributes(parser, cursor.at, &call.attributes);
    if (*parser->token.start == '[')
        parse_bundles(parser, &call);

    Signature *signature = &call.signature;
    FunctionType type = head.type;
    signature->result.type = type.result;
    signature->parameters = parser->parameters.items;
    signature->count = parser->parameters.count;
    signature->fixed_count = head.is_whole ? type.count : signature->count;
    signature->is_variadic = type.is_variadic;
    parser->stack.count -= signature->count;
    call.arguments = parser->stack.items + parser->stack.count;
    if (callee.assembly)
        return make_assembly_call(reader, &call, callee.assembly->text,
                                  callee.assembly->constraints, callee.assembly->has_side_effects);
    if (callee.value == NO_VALUE) {
        Value result = make_intrinsic_call(reader, &call);
        if (head.range.low != head.range.high)
            mark_range(reader, result, head.range.low, head.range.high);
        return result;
    }
    if (signature->count < signature->fixed_count ||
        (signature->count > signature->fixed_count && !type.is_variadic))
        READER_FAIL(reader, "the call has %u arguments, but its type has %u", signature->count,
                    signature->fixed_count);
    return make_call(reader, &call, callee.value);
}
