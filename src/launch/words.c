#include "launch/words.h"

#include <stdlib.h>

#include "cli/input.h"
#include "cli/report.h"

void words_add(Words *words, const char *word)
{
    if (words->count + 1 >= words->capacity) {
        words->capacity = words->capacity * 2 + 16;
        words->items = require_memory(realloc(words->items, words->capacity * sizeof(char *)));
    }
    words->items[words->count++] = (char *)word;
    words->items[words->count] = NULL;
}

void words_add_all(Words *words, char *const *items, size_t count)
{
    for (size_t index = 0; index < count; index++)
        words_add(words, items[index]);
}

bool words_have(Words words, const char *word)
{
    for (size_t index = 0; index < words.count; index++)
        if (strcmp(words.items[index], word) == 0)
            return true;
    return false;
}

bool words_any(Words words, bool (*test)(const char *word))
{
    for (size_t index = 0; index < words.count; index++)
        if (test(words.items[index]))
            return true;
    return false;
}

const char *words_suffix(Words words, const char *prefix)
{
    for (size_t index = words.count; index-- > 0;)
        if (starts_with(words.items[index], prefix))
            return words.items[index] + strlen(prefix);
    return NULL;
}

const char *words_next_value(Words words, const char *option, size_t *index)
{
    while (*index + 1 < words.count)
        if (strcmp(words.items[(*index)++], option) == 0)
            return words.items[(*index)++];
    return NULL;
}

const char *words_value(Words words, const char *option)
{
    const char *last = NULL;
    size_t index = 0;
    for (const char *value; (value = words_next_value(words, option, &index));)
        last = value;
    return last;
}

const char *program_name(Words words)
{
    const char *slash = strrchr(words.items[0], '/');
    return slash ? slash + 1 : words.items[0];
}

char *words_quoted(Words words)
{
    size_t size = sizeof "\n";
    for (size_t index = 0; index < words.count; index++)
        size += strlen(" \"\"") + 2 * strlen(words.items[index]);
    char *line = require_memory(malloc(size)), *end = line;
    for (size_t index = 0; index < words.count; index++) {
        end = stpcpy(end, " \"");
        for (const char *at = words.items[index]; *at; *end++ = *at++)
            if (strchr("\"\\$", *at))
                *end++ = '\\';
        *end++ = '"';
    }
    stpcpy(end, "\n");
    return line;
}
