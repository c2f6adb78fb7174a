/* A command line. */
#ifndef PTXC_LAUNCH_WORDS_H
#define PTXC_LAUNCH_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* All zeros is empty. Otherwise a NULL follows the last item, as exec wants. */
typedef struct {
    char **items;
    size_t count, capacity;
} Words;

/* The word is not copied. */
void words_add(Words *words, const char *word);
void words_add_all(Words *words, char *const *items, size_t count);

bool words_have(Words words, const char *word);
bool words_any(Words words, bool (*test)(const char *word));

/* What follows the prefix in the last word that starts with it, or NULL. */
const char *words_suffix(Words words, const char *prefix);

/* The word after the next `option` at or beyond `*index`, which moves past both; or NULL. */
const char *words_next_value(Words words, const char *option, size_t *index);

/* The word after the last `option`, or NULL. */
const char *words_value(Words words, const char *option);

/* The first word, without its folder. */
const char *program_name(Words words);

/* One line, quoted as clang prints a job. A response file takes the same quoting. */
char *words_quoted(Words words);

#endif
