/* signature = ("void" | group | "{" groups "}") "(" groups? ")"
 * groups    = group ("," group)*
 * group     = ("reg" | "imm")? type name? ("[" count "]")? ("=" range)?
 * range     = lowest (".." highest)? ("/" step)? */
#include "spec/signature.h"

#include "spec/scanner.h"
#include "spec/words.h"

enum { MOST_VALUES = 1024 };

typedef struct {
    Loader *loader;
    Scanner scanner;
    Signature signature;
    bool is_in_results;
    uint32_t result_registers;
} Parser;

static int32_t parse_integer(Scanner *scanner, int64_t lowest, int64_t highest)
{
    bool is_negative = scanner_accept(scanner, '-');
    String digits = scanner_word(scanner, "", "a number");
    uint64_t magnitude;
    if (!parse_decimal(digits, &magnitude) ||
        magnitude > (uint64_t)(is_negative ? -lowest : highest))
        TREE_FAIL(scanner->tree, "expected a number from %lld to %lld, not '%.*s'",
                  (long long)lowest, (long long)highest, SHOW(digits));
    return (int32_t)(is_negative ? -(int64_t)magnitude : (int64_t)magnitude);
}

static void parse_range(Scanner *scanner, IntrinsicValue *value)
{
    if (value->kind == ARGUMENT_REGISTER)
        TREE_FAIL(scanner->tree, "a 'reg' parameter has no range");
    value->lowest = value->highest = parse_integer(scanner, INT32_MIN, INT32_MAX);
    if (scanner_accept(scanner, '.')) {
        scanner_expect(scanner, '.');
        value->highest = parse_integer(scanner, INT32_MIN, INT32_MAX);
    }
    if (scanner_accept(scanner, '/'))
        value->step = (uint8_t)parse_integer(scanner, 0, UINT8_MAX);
    if (value->lowest > value->highest)
        TREE_FAIL(scanner->tree, "the range %d..%d is empty", value->lowest, value->highest);
}

static IntrinsicValue parse_type(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    IntrinsicValue value = {.lowest = INT32_MIN, .highest = INT32_MAX};
    String word = scanner_word(scanner, "", "a type");
    uint32_t kind = words_find("reg imm", word);
    if (kind != NO_WORD && !parser->is_in_results) {
        value.kind = (uint8_t)(ARGUMENT_REGISTER + kind);
        word = scanner_word(scanner, "", "a type");
    }
    value.any_space = STRING_IS(word, "ptr");
    if (value.any_space)
        value.type = type_pointer(0);
    else if (!STRING_IS(word, "any") &&
             (value.type = loader_type(scanner->tree, word)) == TYPE_VOID)
        TREE_FAIL(scanner->tree, "expected the type of a value, not void");
    return value;
}

/* A vector of whole words that no class holds takes a register for each lane. */
static uint32_t registers_of_result(const Loader *loader, Type type)
{
    if (!type_is_vector(type) || type_element_bits(type) < 32)
        return 1;
    EACH(row, loader->registers.count)
        if (loader->types.items[loader->registers.items[row].type].type == type &&
            !loader->registers.items[row].is_restricted)
            return 1;
    return type_lanes(type);
}

static void parse_group(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    Signature *signature = &parser->signature;
    IntrinsicValue value = parse_type(parser);
    scanner_skip_spaces(scanner);
    Group group = {scanner_take_name(scanner, ""), parser->is_in_results,
                   signature->values.count - signature->result_count, 1};
    if (scanner_accept(scanner, '[')) {
        group.count = (uint32_t)parse_integer(scanner, 0, MOST_VALUES);
        scanner_expect(scanner, ']');
    }
    if (!parser->is_in_results && scanner_accept(scanner, '='))
        parse_range(scanner, &value);
    if (signature->values.count + group.count > MOST_VALUES)
        TREE_FAIL(scanner->tree, "the signature passes the limit of %d values", MOST_VALUES);
    EACH(index, group.count)
        PUSH(parser->loader->arena, signature->values, value);
    if (parser->is_in_results) {
        group.first = parser->result_registers;
        group.count *= registers_of_result(parser->loader, value.type);
        parser->result_registers += group.count;
        if (parser->result_registers > MOST_VALUES)
            TREE_FAIL(scanner->tree, "the results pass the limit of %d registers", MOST_VALUES);
    }
    if (group.name.length)
        groups_add(parser->loader->arena, &signature->names, scanner->tree, group);
}

static void parse_groups(Parser *parser, char closer)
{
    do
        parse_group(parser);
    while (scanner_accept(&parser->scanner, ','));
    scanner_expect(&parser->scanner, closer);
}

static void parse_results(Parser *parser)
{
    Signature *signature = &parser->signature;
    parser->is_in_results = true;
    bool has_braces = scanner_accept(&parser->scanner, '{');
    Scanner ahead = parser->scanner;
    if (has_braces)
        parse_groups(parser, '}');
    else if (STRING_IS(scanner_take_name(&ahead, ""), "void"))
        parser->scanner = ahead;
    else
        parse_group(parser);
    parser->is_in_results = false;
    signature->result_count = signature->values.count;
    signature->returns_struct = has_braces || signature->result_count > 1;
    if (signature->result_count)
        groups_add(parser->loader->arena, &signature->names, parser->scanner.tree,
                   (Group){STRING("r"), true, 0, parser->result_registers});
}

Signature signature_parse(Loader *loader, const Tree *tree)
{
    Parser parser = {.loader = loader, .scanner = scanner_start(tree)};
    parse_results(&parser);
    scanner_expect(&parser.scanner, '(');
    if (!scanner_accept(&parser.scanner, ')'))
        parse_groups(&parser, ')');
    scanner_expect_end(&parser.scanner);
    loader_spend(loader, tree, parser.signature.values.count * sizeof(IntrinsicValue));
    return parser.signature;
}
