#include "cli/dependencies.h"

#include <stdio.h>

#include "cli/report.h"

typedef enum { TARGET, PREREQUISITE } Side;

/* How many times make takes a level of backslashes off the character. */
static unsigned escape_levels(char character, Side side)
{
    if (character == ';')
        return 2;
    return strchr(" \t#:", character) || (character == '|' && side == PREREQUISITE);
}

static void write_path(FILE *rule, const char *path, Side side)
{
    if (strpbrk(path, "\n\r"))
        die(EXIT_BAD_INPUT, "a dependency file cannot name '%s', which has a line break", path);
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        if (*at == '$')
            fputc('$', rule);
        /* Only before an escape do backslashes need escapes of their own. */
        size_t wanted = ((backslashes + 1) << escape_levels(*at, side)) - 1;
        for (size_t written = backslashes; written < wanted; written++)
            fputc('\\', rule);
        fputc(*at, rule);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    if (backslashes)
        die(EXIT_BAD_INPUT, "a dependency file cannot name '%s', which ends in a backslash", path);
}

/* To make, "&:" is an operator of its own. */
static void write_target(FILE *rule, const char *path)
{
    write_path(rule, path, TARGET);
    fputs(*path && path[strlen(path) - 1] == '&' ? " :" : ":", rule);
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
    char *text = NULL;
    size_t size;
    FILE *rule = require_memory(open_memstream(&text, &size));
    const Input *end = inputs->items + inputs->count;
    write_target(rule, target);
    /* make takes "target: a=b" for an assignment, and the sign has no escape. Two words in front
     * prevent that, and these are empty to make and no names to Ninja. */
    if (has_equals_sign(inputs))
        fputs(" $^ $^", rule);
    for (const Input *input = inputs->items; input < end; input++) {
        if (is_standard_stream(input->path))
            continue;
        fputs(" \\\n  ", rule);
        write_path(rule, input->path, PREREQUISITE);
    }
    fputc('\n', rule);
    for (const Input *input = inputs->items; has_phony_rules && input < end; input++) {
        /* Some names cannot be a target to both make and Ninja. */
        if (is_standard_stream(input->path) || input->role == PTXC_MODULE ||
            strpbrk(input->path, "=|"))
            continue;
        write_target(rule, input->path);
        fputc('\n', rule);
    }
    bool is_whole = !ferror(rule) && fclose(rule) == 0;
    return require_memory(is_whole ? text : NULL);
}
