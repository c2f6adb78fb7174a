#include "cli/dependencies.h"

#include <stdlib.h>

#include "cli/report.h"

typedef enum { TARGET, PREREQUISITE } Side;

typedef struct {
    char *text;
    size_t length, capacity;
} Rule;

static void add_character(Rule *rule, char character)
{
    if (rule->length == rule->capacity)
        rule->text = require_memory(realloc(rule->text, rule->capacity += rule->capacity + 256));
    rule->text[rule->length++] = character;
}

static void add_text(Rule *rule, const char *text)
{
    for (; *text; text++)
        add_character(rule, *text);
}

/* How many times make takes a level of backslashes off the character. */
static unsigned escape_levels(char character, Side side)
{
    if (character == ';')
        return 2;
    return strchr(" \t#:", character) || (character == '|' && side == PREREQUISITE);
}

static void write_path(Rule *rule, const char *path, Side side)
{
    if (strpbrk(path, "\n\r"))
        die(EXIT_BAD_INPUT, "a dependency file cannot name '%s', which has a line break", path);
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        if (*at == '$')
            add_character(rule, '$');
        /* Backslashes are doubled only where they precede an escaped character. */
        size_t wanted = ((backslashes + 1) << escape_levels(*at, side)) - 1;
        for (size_t written = backslashes; written < wanted; written++)
            add_character(rule, '\\');
        add_character(rule, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    if (backslashes)
        die(EXIT_BAD_INPUT, "a dependency file cannot name '%s', which ends in a backslash", path);
}

/* To make, "&:" is an operator of its own. */
static void write_target(Rule *rule, const char *path)
{
    write_path(rule, path, TARGET);
    add_text(rule, *path && path[strlen(path) - 1] == '&' ? " :" : ":");
}

static bool has_equals_sign(const Inputs *inputs)
{
    for (size_t index = 0; index < inputs->count; index++)
        if (strchr(inputs->items[index].path, '='))
            return true;
    return false;
}

char *dependency_rule(const char *target, const Inputs *inputs, bool has_phony_rules)
{
    Rule *rule = &(Rule){0};
    const Input *end = inputs->items + inputs->count;
    write_target(rule, target);
    /* make takes "target: a=b" for an assignment, and the sign has no escape. Two words in front
     * prevent that, and these are empty to make and no names to Ninja. */
    if (has_equals_sign(inputs))
        add_text(rule, " $^ $^");
    for (const Input *input = inputs->items; input < end; input++) {
        if (is_standard_stream(input->path))
            continue;
        add_text(rule, " \\\n  ");
        write_path(rule, input->path, PREREQUISITE);
    }
    add_character(rule, '\n');
    for (const Input *input = inputs->items; has_phony_rules && input < end; input++) {
        /* Some names cannot be a target to both make and Ninja. */
        if (is_standard_stream(input->path) || input->role == PTXC_MODULE ||
            strpbrk(input->path, "=|"))
            continue;
        write_target(rule, input->path);
        add_character(rule, '\n');
    }
    add_character(rule, '\0');
    return rule->text;
}
