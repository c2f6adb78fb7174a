/* What the parts of the text reader share. The grammar is in LLVM's language reference. */
#ifndef PTXC_READ_TEXT_PARSER_H
#define PTXC_READ_TEXT_PARSER_H

#include "ir/initializer.h"
#include "read/call.h"
#include "read/debug_records.h"
#include "read/text/digits.h"
#include "read/text/keywords.h"
#include "read/text/parse_cache.h"

/* Types that never leave the reader. */
enum {
    TYPE_FUNCTION = SCALAR_TYPE(KIND_OTHER, 16),
    TYPE_FOREIGN =
        SCALAR_TYPE(KIND_OTHER, 17),           /* x86_fp80 and the like, or a type that holds one */
    TYPE_UNREAD = SCALAR_TYPE(KIND_OTHER, 18), /* the states of a named type */
    TYPE_BEING_READ = SCALAR_TYPE(KIND_OTHER, 19),
};

typedef struct {
    const char *definition;
    Type type;
} NamedType;

/* What the index has found of a function. Places in the text are offsets. */
typedef struct {
    uint32_t header;                     /* just past `define` or `declare` */
    uint32_t attachments;                /* what follows its attributes */
    uint32_t body_start, body_end;       /* both 0 in a declaration */
    uint32_t results;                    /* the instructions that have one */
    uint32_t first_mention, mention_end; /* among the unit's */
    uint32_t first_parameter;            /* among the unit's */
} FunctionText;

/* The global that a mention names, once find_references has looked it up. */
typedef struct {
    uint32_t global; /* from 1 */
    uint32_t name_length;
} Mentioned;

/* The index of one file. Its tables count from 1. */
typedef struct {
    Unit unit;
    const char *start, *end;
    String layout;       /* its own, or else the module's */
    Function *constants; /* holds those outside any body */
    NameTable global_names;
    ARRAY(Global) globals;
    NameTable type_names;
    ARRAY(NamedType) named_types;
    NumberMap group_numbers;
    ARRAY(FunctionAttributes) groups;
    NumberMap nodes; /* the offset of each metadata node's text */
    bool has_lines;
    bool has_llvm_symbol;          /* some name starts with "llvm." and is not reserved */
    ARRAY(FunctionText) functions; /* by a symbol's `body` */
    Indices parameters;   /* the offset of each one's name, or of the mark that follows it */
    Indices mentions;     /* the offset of each '@' in a body, in order */
    Mentioned *mentioned; /* by mention */
    KeywordTable keywords;
} TextUnit;

static inline const FunctionText *function_text(const TextUnit *unit, const Symbol *function)
{
    return &unit->functions.items[function->function.body];
}

typedef struct {
    uint8_t kind;
    bool is_numbered; /* a label, local or global that is named by `number` */
    bool has_escapes; /* it is in quotes, and has a backslash */
    uint32_t value;   /* see TokenKind */
    const char *start;
    String text; /* without its sigil, quotes or colon; not unescaped */
    uint64_t number;
} Token;

typedef struct {
    Type result;
    uint32_t count;
    bool is_variadic;
} FunctionType;

/* The values and blocks of a body; see locals.c. */
typedef struct {
    NameTable named;
    NumberMap numbered;
    uint32_t next_number;
    uint32_t width;         /* of the last result that had a number */
    Indices block_mentions; /* by block: the offset of its first mention */
} Locals;

typedef struct {
    String text, constraints;
    bool has_side_effects;
} InlineAssembly;

typedef struct {
    uint32_t node; /* its number, plus one */
    uint32_t line;
} RecentLine;

typedef struct {
    const char *open; /* its bracket */
    Value before;
    uint8_t kind;
    bool is_call;
} NotedRecord;

typedef struct {
    const char *cursor; /* just past the token */
    Token token;
    const TextUnit *unit;
    Position origin; /* added to a pointer into the text, gives its position */
    Reader reader;
    Locals locals;
    uint32_t next_mention, mention_end; /* those of the body that no call has passed */
    NameTable label_places;             /* see labels.c */
    Lines lines;
    RecentLine recent_lines[32];
    ARRAY(NotedRecord) records; /* only of a function with full debug information */
    DebugRecords debug_records;
    Indices stack; /* the values, types or indices of the lists that are being read */
    ARRAY(Parameter) parameters;
    uint32_t depth;
    bool defines_types;         /* named types may still be unread */
    Type pointee;               /* of the last typed pointer; void after `ptr` */
    FunctionType function_type; /* the last one */
    Global undeclared;          /* the intrinsic that is being called, if it has no declaration */
    ARRAY(InlineAssembly) assemblies;
    ParseCache constants;   /* to a Value */
    ParseCache parse_cache; /* to a Type, or an index in `assemblies` or the unit's `globals` */
} Parser;

/* lexer.c */

void parser_start(Parser *parser, const TextUnit *unit, Function *function);

/* Goes to the first token at or after `at`. */
void seek(Parser *parser, const char *at);

static inline void advance(Parser *parser)
{
    seek(parser, parser->cursor);
}

/* The start of the first token at or after `at`. It uses predicted branches and not arithmetic, so
 * that loading the token need not wait for the test of the space. */
static ALWAYS_INLINE const char *skip_blanks(const Parser *parser, const char *at)
{
    if (at[0] == ' ' && !is_blank(at[1]))
        return at + 1;
    if (!is_blank(at[0]))
        return at;
    if (STARTS_WITH(at, "\n  ") && !is_blank(at[3]))
        return at + 3;
    return scan_any_blanks(at, parser->unit->end);
}

/* The word, if any, that is the first token at or after `at`. */
Word find_next_word(const Parser *parser, const char *at);

static inline Position position_of(const Parser *parser, const char *at)
{
    return parser->origin + (Position)(uintptr_t)at;
}

static inline const char *text_at(const TextUnit *unit, Position position)
{
    return unit->start + (position - unit->unit.source->start);
}

static inline uint32_t offset_in(const TextUnit *unit, const char *at)
{
    return (uint32_t)(at - unit->start);
}

static inline Position token_position(const Parser *parser)
{
    return position_of(parser, parser->token.start);
}

#define FAIL_AT(parser, at, ...) \
    fail((parser)->reader.function->failure, position_of(parser, at), __VA_ARGS__)
#define FAIL(parser, ...) FAIL_AT(parser, (parser)->token.start, __VA_ARGS__)

/* "expected WHAT, found ..." */
_Noreturn void fail_expecting(const Parser *parser, const char *what);
_Noreturn void fail_expecting_mark(const Parser *parser, char mark);

static inline bool looking_at(const Parser *parser, uint32_t kind)
{
    return parser->token.kind == kind;
}

static inline bool accept(Parser *parser, uint32_t kind)
{
    if (!looking_at(parser, kind))
        return false;
    advance(parser);
    return true;
}

static inline void expect(Parser *parser, char mark)
{
    if (!accept(parser, (uint32_t)mark))
        fail_expecting_mark(parser, mark);
}

static inline void expect_keyword(Parser *parser, TokenKind kind, const char *what)
{
    if (!accept(parser, kind))
        fail_expecting(parser, what);
}

/* The token as it is written. */
static inline String token_spelling(const Parser *parser)
{
    return (String){parser->token.start, (uint32_t)(parser->cursor - parser->token.start)};
}

#define SPELLS(parser, literal) STRING_IS(token_spelling(parser), literal)
#define ACCEPT_WORD(parser, literal) (SPELLS(parser, literal) && (advance(parser), true))

/* The kind of the token after this one. */
uint32_t peek(Parser *parser);

/* Just past the bracket that closes the one at `open`. */
const char *skip_group(const Parser *parser, const char *open);

/* Skips a token or, if it opens one, a whole group in (), [] or {}. */
void skip(Parser *parser);

String unescape(Arena *arena, String text);

/* The key of a global or a type in its table: one with a number keeps its sigil. */
static inline String token_key(const Parser *parser, Arena *arena)
{
    const Token *token = &parser->token;
    return token->is_numbered   ? token_spelling(parser)
           : token->has_escapes ? unescape(arena, token->text)
                                : token->text;
}

/* The result lasts as long as the parser's function. */
String parse_string(Parser *parser);
uint64_t parse_unsigned(Parser *parser);

/* These bound the depth of recursion. Each recursive production goes between them. */
void enter_nesting(Parser *parser);

static inline void leave_nesting(Parser *parser)
{
    parser->depth--;
}

static inline const char *name_of_type(const Parser *parser, Type type)
{
    return reader_type_name(&parser->reader, type);
}

/* types.c */

/* May return TYPE_FUNCTION, or any type with no size. */
Type parse_any_type(Parser *parser);

/* The same, but never TYPE_FUNCTION. */
Type parse_type(Parser *parser);

/* One that an SSA value may have. */
Type parse_value_type(Parser *parser);
void check_value_type(const Parser *parser, Type type, const char *at);

/* addrspace(N) */
uint32_t parse_address_space(Parser *parser);
void define_named_types(Parser *parser);

/* numbers.c */

Value parse_long_integer(Parser *parser, Type type);
FloatBits parse_real_bits(Parser *parser, Type type);
Value parse_real(Parser *parser, Type type);

/* constants.c */

Value parse_constant(Parser *parser, Type type);
Value parse_typed_constant(Parser *parser);
void parse_initializer(Parser *parser, InitializerWriter *writer, Type type, uint64_t offset);

/* The global that the token names, or NULL. */
const Global *find_global(const Parser *parser);

/* attributes.c */

void parse_function_attributes(Parser *parser, FunctionAttributes *attributes);
uint64_t parse_alignment(Parser *parser);

/* instructions.c */

Value parse_constant_expression(Parser *parser);

/* rare_instructions.c */

/* NO_VALUE, or a value of type void, if there is no result. Only the next token's start is set. */
Value parse_rare_instruction(Parser *parser);

/* What follows `load atomic` or `store atomic`. */
Value parse_atomic_load_or_store(Parser *parser, Opcode opcode);

/* locals.c */

/* A name of any kind but TOKEN_LOCAL and TOKEN_LABEL stands for the next number. */
void define_value(Parser *parser, const Token *name, Value value);
BlockId define_block(Parser *parser, const Token *name);
void check_all_defined(Parser *parser);

/* What the local's name stands for, once the body has been read; NO_VALUE if it is no value's. */
Value find_defined_value(Parser *parser, const Token *name);

Value parse_value(Parser *parser, Type type);
Value parse_typed_value(Parser *parser);

/* body.c */

void read_text_body(const Unit *unit, Function *function);

/* labels.c */

Value parse_block_address(Parser *parser, Type type);

/* The place, in this body, of the block that the token names; see Destination. */
uint32_t find_block_place(Parser *parser, const Symbol *function);

/* metadata.c */

void skip_metadata(Parser *parser);

/* The text of the node that the token names or starts. */
const char *find_node(const Parser *parser);

/* After the '=' of named metadata. */
void parse_annotations(Parser *parser);
void parse_module_flags(Parser *parser);

/* Checks that the metadata here is made of tokens, and names only nodes that exist. */
void check_metadata(Parser *parser);

/* A node's MetadataId is one more than its number. */
MetadataTuple read_text_tuple(const Unit *unit, Function *function, MetadataId node);

/* debug_nodes.c */

/* After the '=' of llvm.dbg.cu; `files` are the numbers of the DIFile nodes. */
void index_debug_metadata(Parser *parser, TextUnit *unit, Indices files);

/* For a NodeReader whose syntax is a Parser, which it moves. */
void read_text_node(void *syntax, DebugKey key, FieldSet wanted, DebugNode *node);

/* The key of the node at `at`, or 0 if it is none. Returns the comma or bracket after it. */
const char *take_debug_key(Parser *parser, const char *at, DebugKey *key);

uint64_t integer_low_bits(const Token *token);

/* debug_records.c */

/* Returns whether the function has full debug information. */
bool read_text_subprogram(Parser *parser);
void note_debug_record(Parser *parser, RecordKind kind, const char *open, bool is_call);

/* Follows reader_finish. */
void read_text_records(Parser *parser);

/* globals.c */

typedef ARRAY(const char *) Places;

/* `values` are the variables and aliases. */
void parse_globals(Parser *parser, TextUnit *unit, Places values);

/* index.c */

bool at_top_level(Parser *parser);

#endif
