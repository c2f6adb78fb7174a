#include "spec/template.h"

#include "spec/scanner.h"
#include "spec/words.h"

typedef struct {
    Loader *loader;
    const TemplateScope *scope;
    Scanner scanner;
    Text text;           /* since the last hole */
    uint32_t enclosures; /* open brackets and braces, within the statement */
    bool is_in_choice;
    bool has_piece;
    bool has_several_statements;
} Splitter;

/* Returns what is left of the text. */
static String take_mnemonic(const Splitter *splitter, String text)
{
    uint32_t length = 0, most = min_u32(text.length, LONGEST_INTRINSIC_NAME);
    while (length < most && text.data[length] != ' ' && text.data[length] != ';')
        length++;
    *splitter->scope->mnemonic =
        arena_copy_string(splitter->loader->arena, string_slice(text, 0, length));
    return string_slice(text, length, text.length);
}

static uint8_t find_shortcut(String text, Hole hole, Group group)
{
    if (text.length > SHORT_STRING)
        return NO_SHORTCUT;
    if (hole == HOLE_RESULT && group.first == 0 && group.count <= 1)
        return 0;
    if (hole == HOLE_OPERAND && group.count == 1 && 1 + group.first < SHORTCUT_WORD)
        return (uint8_t)(1 + group.first);
    if (hole == HOLE_MODIFIER || (hole >= HOLE_SPACE && hole != HOLE_LANES))
        return SHORTCUT_WORD;
    if (hole == HOLE_END)
        return SHORTCUT_END;
    return NO_SHORTCUT;
}

static uint32_t add_piece(Splitter *splitter, Hole hole, Group group, bool is_bare)
{
    Loader *loader = splitter->loader;
    String text = text_string(&splitter->text);
    if (splitter->scope->mnemonic && !splitter->has_piece)
        text = take_mnemonic(splitter, text);
    splitter->has_piece = true;
    if (text.length > UINT16_MAX)
        TREE_FAIL(splitter->scanner.tree, "the template passes the limit of %d bytes", UINT16_MAX);
    splitter->has_several_statements |=
        hole == HOLE_CHOICE || (hole != HOLE_END && memchr(text.data, ';', text.length));
    Piece piece = {.text = loader_string(loader, text),
                   .first = (uint16_t)group.first,
                   .count = (uint16_t)group.count,
                   .shortcut = find_shortcut(text, hole, group),
                   .hole = (uint8_t)hole,
                   .is_bare = is_bare};
    *APPEND(loader, pieces) = piece;
    splitter->text.bytes.count = 0;
    return loader->pieces.count - 1;
}

static _Noreturn void fail_placeholder(const Splitter *splitter, String name)
{
    const Loader *loader = splitter->loader;
    Nearest nearest = {.word = name};
    groups_offer(&nearest, splitter->scope->names);
    axes_offer(&nearest, splitter->scope->bindings);
    EACH(index, loader->modifiers.count)
        nearest_offer(&nearest, loader_string_at(loader, loader->modifiers.items[index].name));
    if (opcode_is(splitter->scope->root, ACCESSES))
        words_offer(&nearest, ACCESS_HOLE_WORDS);
    tree_fail_unknown(splitter->scanner.tree, "placeholder", nearest);
}

static Group group_named(const Splitter *splitter, String name)
{
    Group group;
    if (!groups_find(splitter->scope->names, name, &group))
        fail_placeholder(splitter, name);
    return group;
}

static Group single_named(const Splitter *splitter, String name)
{
    Group group = group_named(splitter, name);
    if (group.count != 1)
        TREE_FAIL(splitter->scanner.tree, "'%.*s' is not a single value", SHOW(name));
    return group;
}

static void add_group(Splitter *splitter, String name, bool is_bare)
{
    Group group = group_named(splitter, name);
    if (group.count == 0)
        return;
    if (!group.is_result && (splitter->enclosures || (group.count > 1 && !is_bare)))
        EACH(index, group.count)
            splitter->scope->uses[group.first + index].is_enclosed = true;
    if (group.is_result && STRING_IS(name, "r"))
        group.count = 0;
    add_piece(splitter, group.is_result ? HOLE_RESULT : HOLE_OPERAND, group, is_bare);
}

static void add_named(Splitter *splitter, String name)
{
    const Loader *loader = splitter->loader;
    EACH(index, loader->modifiers.count)
        if (string_equal(name, loader_string_at(loader, loader->modifiers.items[index].name))) {
            add_piece(splitter, HOLE_MODIFIER, (Group){.first = index}, false);
            return;
        }
    Opcode root = splitter->scope->root;
    uint32_t word = words_find(ACCESS_HOLE_WORDS, name);
    if (word == NO_WORD || !opcode_is(root, ACCESSES)) {
        add_group(splitter, name, false);
        return;
    }
    Hole hole = (Hole)(HOLE_SPACE + word);
    if ((hole == HOLE_LANES || hole == HOLE_ELEMENT) && root != OP_LOAD && root != OP_STORE)
        TREE_FAIL(splitter->scanner.tree, "only a load or a store has ${%.*s}", SHOW(name));
    if (!splitter->scope->is_plain || hole == HOLE_SPACE || hole == HOLE_ELEMENT)
        add_piece(splitter, hole, (Group){0}, false);
}

static void split_character(Splitter *splitter);

static void split_alternative(Splitter *splitter)
{
    Scanner *scanner = &splitter->scanner;
    uint32_t outside = splitter->enclosures;
    while (splitter->enclosures > outside ||
           (scanner_peek(scanner) != '|' && scanner_peek(scanner) != '}')) {
        if (scanner->rest.length == 0 || scanner_peek(scanner) == ';')
            scanner_fail(scanner, "the '}' of a choice");
        split_character(splitter);
    }
    add_piece(splitter, HOLE_END, (Group){0}, false);
}

/* "${name|first|second}", after the name. */
static void add_choice(Splitter *splitter, String name)
{
    Scanner *scanner = &splitter->scanner;
    Group group = single_named(splitter, name);
    if (splitter->scope->root != OP_TARGET || group.is_result || splitter->is_in_choice)
        TREE_FAIL(scanner->tree, "a choice is made by an intrinsic's parameter, outside any other");
    uint32_t choice = add_piece(splitter, HOLE_CHOICE, group, false), count = 0;
    splitter->is_in_choice = true;
    for (; scanner_accept(scanner, '|'); count++)
        split_alternative(splitter);
    splitter->is_in_choice = false;
    if (count > LIMIT_SPEC_CHOICES)
        TREE_FAIL(scanner->tree, "the choice passes the limit of %d alternatives",
                  LIMIT_SPEC_CHOICES);
    splitter->loader->pieces.items[choice].count = (uint16_t)count;
    uint32_t *fewest = &splitter->scope->uses[group.first].alternatives;
    *fewest = *fewest ? min_u32(*fewest, count) : count;
}

/* After the dollar sign. */
static void split_hole(Splitter *splitter)
{
    Scanner *scanner = &splitter->scanner;
    if (scanner_accept(scanner, '$')) {
        text_add_char(&splitter->text, '$');
    } else if (!scanner_accept(scanner, '{')) {
        bool is_bare = scanner_accept(scanner, '*');
        add_group(splitter, scanner_word(scanner, "", "a name after '$'"), is_bare);
    } else {
        String name = scanner_word(scanner, ".?", "a name after '${'");
        if (scanner_peek(scanner) == '|') {
            add_choice(splitter, name);
        } else if (STRING_IS(name, "bits") && scanner_accept(scanner, ':')) {
            Group group = single_named(splitter, scanner_word(scanner, "", "a name"));
            add_piece(splitter, group.is_result ? HOLE_BITS_OF_RESULT : HOLE_BITS_OF_OPERAND, group,
                      false);
        } else {
            add_named(splitter, name);
        }
        scanner_expect(scanner, '}');
    }
}

static bool ends_statement(const Splitter *splitter)
{
    char next = scanner_peek(&splitter->scanner);
    return next == '\0' || next == ';' ||
           (next == '}' && splitter->enclosures == 0 && !splitter->is_in_choice);
}

static void split_character(Splitter *splitter)
{
    Scanner *scanner = &splitter->scanner;
    char character = scanner_take(scanner, 1).data[0];
    if (character == '$') {
        split_hole(splitter);
    } else if (is_space(character)) {
        scanner_skip_spaces(scanner);
        if (!ends_statement(splitter))
            text_add_char(&splitter->text, ' ');
    } else {
        splitter->enclosures += character == '{' || character == '[';
        if ((character == '}' || character == ']') && splitter->enclosures-- == 0)
            TREE_FAIL(scanner->tree, "this '%c' closes nothing", character);
        text_add_char(&splitter->text, character);
    }
}

static void split_statement(Splitter *splitter)
{
    TEXT_ADD(&splitter->text, "\t");
    while (!ends_statement(splitter))
        split_character(splitter);
    if (splitter->enclosures)
        scanner_fail(&splitter->scanner, "a closing bracket");
    TEXT_ADD(&splitter->text, ";\n");
}

uint32_t template_split(Loader *loader, const Tree *tree, const TemplateScope *scope)
{
    Splitter splitter = {loader, scope, scanner_start(tree), .text = {.arena = loader->arena}};
    Scanner *scanner = &splitter.scanner;
    uint32_t start = loader->pieces.count, blocks = 0;
    for (;;) {
        if (scanner_accept(scanner, '{')) {
            TEXT_ADD(&splitter.text, "\t{\n");
            blocks++;
        } else if (scanner_accept(scanner, '}')) {
            if (blocks-- == 0)
                TREE_FAIL(tree, "this '}' closes nothing");
            TEXT_ADD(&splitter.text, "\t}\n");
        } else if (scanner->rest.length == 0) {
            break;
        } else if (!scanner_accept(scanner, ';')) {
            split_statement(&splitter);
        }
    }
    if (blocks)
        scanner_fail(scanner, "'}'");
    add_piece(&splitter, HOLE_END, (Group){0}, false);
    loader->pieces.items[start].has_several_statements = splitter.has_several_statements;
    return SHARE(loader, pieces, shared_pieces, start);
}
