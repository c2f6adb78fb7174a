#include "cli/dependencies.h"

#include <stdio.h>

#include "cli/report.h"

static void write_path(FILE *rule, const char *path)
{
    if (strpbrk(path, "\n\r"))
        die(EXIT_BAD_INPUT, "a dependency file cannot name '%s', which has a line break", path);
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        if (*at == '$') {
            fputc('$', rule);
        } else if (strchr(" \t#:", *at)) {
            /* Only before an escape do backslashes need escapes of their own. */
            for (size_t index = 0; index <= backslashes; index++)
                fputc('\\', rule);
        }
        fputc(*at, rule);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

char *dependency_rule(const char *target, const Inputs *inputs, bool has_phony_rules)
{
    char *text = NULL;
    size_t size;
    FILE *rule = require_memory(open_memstream(&text, &size));
    const Input *end = inputs->items + inputs->count;
    write_path(rule, target);
    fputc(':', rule);
    for (const Input *input = inputs->items; input < end; input++) {
        if (is_standard_stream(input->path))
            continue;
        fputs(" \\\n  ", rule);
        write_path(rule, input->path);
    }
    fputc('\n', rule);
    for (const Input *input = inputs->items; has_phony_rules && input < end; input++) {
        if (is_standard_stream(input->path) || input->role == PTXC_MODULE)
            continue;
        write_path(rule, input->path);
        fputs(":\n", rule);
    }
    bool is_whole = !ferror(rule) && fclose(rule) == 0;
    return require_memory(is_whole ? text : NULL);
}
