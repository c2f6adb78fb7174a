/* node      = "(" operation qualifiers node* ")" | (name | number) qualifiers
 * qualifiers = (":" word)* */
#include "spec/pattern.h"
#include "spec/scanner.h"
#include "spec/words.h"

typedef struct {
    Loader *loader;
    Scanner scanner;
    Groups *names;
    const Type *parameters; /* NULL in a pattern */
    uint32_t capture_count;
    Pattern pattern;
    uint32_t count;
    String literals[MOST_PATTERN_NODES]; /* their bits depend on types that are known only later */
} Parser;

static uint16_t access_bits(Access access)
{
    return (Instruction){.access = access}.flags;
}

static bool set_access(Node *node, Access mask, Access value)
{
    node->flags_mask |= access_bits(mask);
    node->flags = (uint16_t)((node->flags & ~access_bits(mask)) | access_bits(value));
    return true;
}

static bool qualify_access(const Parser *parser, Node *node, Nearest *word)
{
    uint32_t index;
    if ((index = words_find(MANNER_WORDS, word->word)) != NO_WORD)
        return set_access(node, (Access){.manner = 3}, (Access){.manner = index & 3});
    if ((index = words_find(ORDER_WORDS, word->word)) != NO_WORD)
        return set_access(node, (Access){.order = 7}, (Access){.order = index & 7});
    if ((index = words_find(SCOPE_WORDS, word->word)) != NO_WORD)
        return set_access(node, (Access){.scope = 7}, (Access){.scope = index & 7});
    words_offer(word, MANNER_WORDS " " ORDER_WORDS " " SCOPE_WORDS);
    EACH(each, parser->loader->spaces.count) {
        Space space = parser->loader->spaces.items[each];
        nearest_offer(word, loader_string_at(parser->loader, space.name));
        if (string_equal(word->best, word->word))
            return set_access(node, (Access){.space = 127}, (Access){.space = space.number & 127U});
    }
    return false;
}

static bool qualify_predicate(Node *node, Nearest *word)
{
    EACH(predicate, PREDICATE_COUNT) {
        String name = string_from(predicate_name(node->opcode, predicate));
        if (name.length)
            nearest_offer(word, name);
        if (string_equal(name, word->word)) {
            node->has_detail = true;
            node->detail = (uint8_t)predicate;
            return true;
        }
    }
    return false;
}

/* Offers to `word` whatever it might have been. */
static bool qualify(const Parser *parser, Node *node, Nearest *word)
{
    if (node->kind == NODE_LITERAL)
        return false;
    if (node->kind == NODE_CAPTURE) {
        words_offer(word, CAPTURE_WORDS);
        node->capture_kind = (uint8_t)words_find(CAPTURE_WORDS, word->word);
        return node->capture_kind != NO_WORD;
    }
    if (opcode_is(node->opcode, ACCESSES))
        return qualify_access(parser, node, word);
    if ((node->opcode == OP_ICMP || node->opcode == OP_FCMP) && qualify_predicate(node, word))
        return true;
    words_offer(word, FLAG_WORDS);
    uint32_t flag = words_find(FLAG_WORDS, word->word);
    if (flag == NO_WORD)
        return false;
    node->flags |= (uint16_t)(1U << flag);
    node->flags_mask = node->flags;
    return true;
}

static void parse_qualifiers(Parser *parser, Node *node)
{
    while (scanner_accept(&parser->scanner, ':')) {
        Nearest word = {.word = scanner_word(&parser->scanner, "", "a qualifier")};
        Type type = type_parse_short(word.word);
        if (type != TYPE_VOID) {
            node->type = type;
        } else if (!qualify(parser, node, &word)) {
            words_offer(&word, COMMON_TYPE_WORDS);
            tree_fail_unknown(parser->scanner.tree, "qualifier", word);
        }
    }
}

static uint8_t capture_named(Parser *parser, String name)
{
    const Tree *tree = parser->scanner.tree;
    Group group;
    if (groups_find(parser->names, name, &group) && !group.is_result) {
        if (group.count != 1 || group.first > UINT8_MAX)
            TREE_FAIL(tree, "'%.*s' is not one of the first 256 single parameters", SHOW(name));
        return (uint8_t)group.first;
    }
    if (parser->parameters) {
        Nearest nearest = {.word = name};
        groups_offer(&nearest, parser->names);
        tree_fail_unknown(tree, "parameter", nearest);
    }
    if (parser->capture_count == MOST_CAPTURES)
        TREE_FAIL(tree, "the pattern passes the limit of %d captures", MOST_CAPTURES);
    groups_add(parser->loader->arena, parser->names, tree,
               (Group){name, .first = parser->capture_count, .count = 1});
    return (uint8_t)parser->capture_count++;
}

static void check_operands(const Parser *parser, const Node *node)
{
    const Tree *tree = parser->scanner.tree;
    uint32_t wanted = pattern_operand_count(node->opcode);
    bool has_alignment = parser->parameters && node->opcode == OP_LOAD && node->operand_count == 2;
    if (wanted != LIST && !has_alignment && node->operand_count != wanted)
        TREE_FAIL(tree, "%s takes %u operand%s, not %d", opcode_name(node->opcode), wanted,
                  wanted == 1 ? "" : "s", node->operand_count);
    bool is_root = node == parser->pattern.nodes;
    if (!parser->parameters && !is_root && opcode_is(node->opcode, PINNED | READS | WRITES))
        TREE_FAIL(tree, "the rule can never match: %s cannot move, so it can only be the root",
                  opcode_name(node->opcode));
}

static void parse_node(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    if (parser->count == MOST_PATTERN_NODES)
        TREE_FAIL(scanner->tree, "this passes the limit of %d nodes", MOST_PATTERN_NODES);
    uint32_t index = parser->count++;
    Node *node = &parser->pattern.nodes[index];
    if (scanner_accept(scanner, '(')) {
        node->opcode = loader_opcode(scanner->tree, scanner_word(scanner, ".", "an operation"));
        parse_qualifiers(parser, node);
        for (; !scanner_accept(scanner, ')'); node->operand_count++)
            parse_node(parser);
        check_operands(parser, node);
    } else {
        String word = scanner_word(scanner, "-.", index ? "an operand or ')'" : "'('");
        if (strchr("-.0123456789", word.data[0])) {
            node->kind = NODE_LITERAL;
            parser->literals[index] = word;
        } else {
            node->kind = NODE_CAPTURE;
            node->capture = capture_named(parser, word);
        }
        parse_qualifiers(parser, node);
    }
    node->size = (uint8_t)(parser->count - index);
}

static bool parse_hexadecimal(String digits, uint64_t *number)
{
    *number = 0;
    EACH(index, digits.length) {
        const char *all = "0123456789abcdef", *digit = strchr(all, digits.data[index] | ' ');
        if (!digit)
            return false;
        *number = *number << 4 | (uint64_t)(digit - all);
    }
    return digits.length >= 1 && digits.length <= 16;
}

/* Only numbers that the format holds exactly, as normal numbers or zero. Dividing by a power of ten
 * is dividing by that power of five and then moving the point. */
static bool parse_float(String text, Type element, uint64_t *bits)
{
    uint64_t whole, fraction, scale = 1, fives = 1;
    if (!parse_decimal(take_until(&text, '.'), &whole) || !parse_decimal(text, &fraction) ||
        whole > UINT32_MAX || text.length > 9 || type_bits(element) > 64)
        return false;
    EACH(index, text.length) {
        scale *= 10;
        fives *= 5;
    }
    uint64_t significand = (whole * scale + fraction) / fives;
    *bits = 0;
    if (significand * fives != whole * scale + fraction)
        return false;
    if (significand == 0)
        return true;

    uint32_t stored = type_fraction_bits(element), length = bit_length(significand);
    int64_t bias = (int64_t)low_mask(type_bits(element) - stored - 2);
    int64_t exponent = bias + length - 1 - text.length;
    uint64_t aligned = significand << (64 - length);
    *bits = (uint64_t)exponent << stored | (aligned >> (63 - stored) & low_mask(stored));
    return exponent > 0 && exponent <= 2 * bias && (aligned & low_mask(63 - stored)) == 0;
}

static uint64_t literal_bits(const Tree *tree, String text, Type type)
{
    bool is_negative = text.data[0] == '-';
    String digits = string_slice(text, is_negative, text.length);
    uint64_t bits;
    if (!memchr(digits.data, '.', digits.length)) {
        if (string_starts_with(digits, STRING("0x"))
                ? !parse_hexadecimal(string_slice(digits, 2, digits.length), &bits)
                : !parse_decimal(digits, &bits))
            TREE_FAIL(tree, "'%.*s' is not a number of 64 bits", SHOW(text));
        return is_negative ? 0 - bits : bits;
    }
    if (!type_is_float(type))
        TREE_FAIL(tree, "%.*s needs a float type, as in %.*s:f32", SHOW(text), SHOW(text));
    uint32_t width = type_element_bits(type);
    if (!parse_float(digits, type_element(type), &bits))
        TREE_FAIL(tree, "%.*s is not exact in its type; write its bits, as in 0x3F800000",
                  SHOW(text));
    bits |= (uint64_t)is_negative << (width - 1);
    for (; width < min_u32(type_bits(type), 64); width *= 2)
        bits |= bits << width;
    return bits;
}

/* Whether the operand has the type that the operation works in. */
static bool is_main_operand(Opcode opcode, uint32_t index)
{
    if (opcode == OP_SELECT || opcode_is(opcode, ACCESSES))
        return index > 0 && opcode != OP_LOAD;
    bool has_others = opcode == OP_LDEXP || opcode == OP_POWI || opcode == OP_PTRADD ||
                      opcode == OP_PTRMASK || !opcode_is(opcode, LANEWISE);
    return index == 0 || !has_others;
}

static bool keeps_type(Opcode opcode)
{
    return !opcode_is(opcode, CONVERTS | BY_SOURCE) && opcode != OP_BITCAST && opcode != OP_BUILD &&
           opcode != OP_PACK && opcode != OP_UMUL_WIDE && opcode != OP_SMUL_WIDE &&
           operation_has_result(opcode);
}

static Type infer(Parser *parser, Node *node, Type expected);

/* The type of the main operands. Literals come last, since they take the type of the others. */
static Type infer_operands(Parser *parser, Node *node, Type expected)
{
    Type main = expected;
    EACH(is_for_literals, 2) {
        Node *operand = node + 1;
        for (uint32_t index = 0; index < node->operand_count; index++, operand += operand->size) {
            if ((operand->kind == NODE_LITERAL) != is_for_literals)
                continue;
            bool is_main = is_main_operand(node->opcode, index) || node->opcode == OP_BUILD;
            Type type = infer(parser, operand,
                              is_main           ? main
                              : is_for_literals ? TYPE_I32
                                                : TYPE_VOID);
            if (is_main && main != TYPE_VOID && type != main && parser->parameters)
                TREE_FAIL(parser->scanner.tree, "the types around %s do not agree",
                          opcode_name(node->opcode));
            if (is_main && main == TYPE_VOID)
                main = type;
        }
    }
    return main;
}

static Type infer_operation(Parser *parser, Node *node, Type own)
{
    Opcode opcode = node->opcode;
    Type expected = keeps_type(opcode) ? own : opcode == OP_BUILD ? type_element(own) : TYPE_VOID;
    Type operands = infer_operands(parser, node, expected);
    if (keeps_type(opcode))
        return operands;
    if (!operation_has_result(opcode)) {
        if (node != parser->pattern.nodes)
            TREE_FAIL(parser->scanner.tree, "%s has no result to be an operand",
                      opcode_name(opcode));
        return TYPE_VOID;
    }
    if (opcode == OP_ICMP || opcode == OP_FCMP)
        return type_with_element(operands, TYPE_I1);
    if (opcode == OP_EXTRACT_ELEMENT && operands != TYPE_VOID)
        return type_element(operands);
    if (parser->parameters && own == TYPE_VOID && node != parser->pattern.nodes)
        TREE_FAIL(parser->scanner.tree, "the type of %s is needed, as in (%s:i32 ...)",
                  opcode_name(opcode), opcode_name(opcode));
    return own;
}

/* The node's type, as far as it is known. An expression keeps what is found. */
static Type infer(Parser *parser, Node *node, Type expected)
{
    Type type = node->type != TYPE_VOID ? node->type : expected;
    if (node->kind == NODE_LITERAL)
        node->bits = literal_bits(parser->scanner.tree,
                                  parser->literals[node - parser->pattern.nodes], type);
    else if (node->kind == NODE_OPERATION)
        type = infer_operation(parser, node, type);
    else if (parser->parameters && parser->parameters[node->capture] != TYPE_VOID)
        type = parser->parameters[node->capture];
    if (parser->parameters && node->kind != NODE_CAPTURE)
        node->type = type;
    return type;
}

static Node *parse(Parser *parser)
{
    parse_node(parser);
    scanner_expect_end(&parser->scanner);
    return parser->pattern.nodes;
}

Pattern pattern_parse(Loader *loader, const Tree *tree, Type type, Groups *names)
{
    Parser parser = {.loader = loader, .scanner = scanner_start(tree), .names = names};
    Node *root = parse(&parser);
    if (root->kind != NODE_OPERATION)
        TREE_FAIL(tree, "a pattern is an operation in parentheses, such as (add a b)");
    if (root->type != TYPE_VOID)
        TREE_FAIL(tree, "the type of a pattern's root goes in 'types'");
    if (opcode_is(root->opcode, BY_SOURCE))
        infer_operands(&parser, root, type);
    else
        infer(&parser, root, type);
    return parser.pattern;
}

Pattern expression_parse(Loader *loader, const Tree *tree, Type result, const Type *parameters,
                         Groups *names)
{
    Parser parser = {
        .loader = loader, .scanner = scanner_start(tree), .names = names, .parameters = parameters};
    Node *root = parse(&parser);
    EACH(index, root->size) {
        Opcode opcode = root[index].opcode;
        if (opcode_is(opcode, ENDS_BLOCK) || opcode == OP_CALL || opcode == OP_ASM ||
            opcode == OP_TARGET || opcode == OP_ALLOCA || opcode == OP_PHI)
            TREE_FAIL(tree, "an intrinsic cannot stand for %s", opcode_name(opcode));
        if ((opcode == OP_ICMP || opcode == OP_FCMP) && !root[index].has_detail)
            TREE_FAIL(tree, "%s needs a predicate", opcode_name(opcode));
    }
    Type type = infer(&parser, root, result);
    if (result != TYPE_VOID && type != result)
        TREE_FAIL(tree, "the expression's type is not the result's");
    return parser.pattern;
}
