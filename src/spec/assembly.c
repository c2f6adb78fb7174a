/* The section `assembly`: what the statements of inline assembly need.
 *
 * pattern = opcode? (" "? "!"? "." modifier "*"?)* (operand ("," operand)*)?
 * operand = "*" text? | "%" type | word */
#include "spec/axes.h"
#include "spec/needs.h"
#include "spec/scanner.h"
#include "spec/sections.h"

static void add_test(Loader *loader, AssemblyTestKind kind, String text)
{
    AssemblyTest *test = APPEND(loader, assembly_tests);
    test->kind = kind;
    test->text = loader_string(loader, text);
}

static void parse_modifiers(Loader *loader, Scanner *scanner)
{
    for (AssemblyTestKind kind = TEST_MODIFIER;; kind = TEST_LATER_MODIFIER) {
        if (is_space(scanner_peek(scanner)))
            kind = TEST_MODIFIER;
        if (scanner_accept(scanner, '!')) {
            scanner_expect(scanner, '.');
            kind = TEST_NO_MODIFIER;
        } else if (!scanner_accept(scanner, '.')) {
            return;
        }
        String name = scanner_word(scanner, ":", "a modifier");
        if (scanner_peek(scanner) == '*')
            name.length += scanner_take(scanner, 1).length;
        else if (kind != TEST_NO_MODIFIER)
            LAST(loader->assembly_rules).words |= assembly_word_bits(name);
        add_test(loader, kind, name);
    }
}

static void parse_operand(Loader *loader, Scanner *scanner)
{
    if (scanner_accept(scanner, '*'))
        add_test(loader, TEST_OPERAND_PART, scanner_take_name(scanner, "%.|"));
    else if (scanner_accept(scanner, '%'))
        add_test(loader, TEST_OPERAND_TYPE, scanner_word(scanner, "", "a register's type"));
    else
        add_test(loader, TEST_OPERAND, scanner_word(scanner, "", "an operand"));
}

static void add_rule(Loader *loader, const Tree *pattern, Needs needs)
{
    loader_count_instance(loader, pattern);
    loader_filled_text(pattern);
    Scanner scanner = scanner_start(pattern);
    AssemblyRule *rule = APPEND(loader, assembly_rules);
    String opcode = scanner_take_name(&scanner, "");
    rule->opcode = loader_string(loader, opcode);
    rule->words = assembly_word_bits(opcode);
    rule->needs = needs;
    rule->first_test = loader->assembly_tests.count;
    parse_modifiers(loader, &scanner);
    scanner_skip_spaces(&scanner);
    if (scanner_peek(&scanner)) {
        do
            parse_operand(loader, &scanner);
        while (scanner_accept(&scanner, ','));
    }
    scanner_expect_end(&scanner);
    rule->test_count = loader->assembly_tests.count - rule->first_test;
}

static void add_rules(void *context, const Instance *instance)
{
    Loader *loader = context;
    Needs needs = needs_read(loader, tree_required(instance->entry, "needs"));
    Trees patterns = tree_items(loader->arena, tree_required(instance->entry, "match"));
    EACH(index, patterns.count)
        add_rule(loader, patterns.items[index], needs);
}

void load_assembly(Loader *loader)
{
    axes_expand(loader, "assembly", "match needs axes only except", add_rules, loader);
}
