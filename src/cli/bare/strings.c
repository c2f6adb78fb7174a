/* Strings that end in a NUL. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t strlen(const char *text)
{
    return (size_t)((const char *)memchr(text, '\0', PTRDIFF_MAX) - text);
}

int strncmp(const char *a, const char *b, size_t most)
{
    for (; most > 0 && *a && *a == *b; most--, a++)
        b++;
    return most ? (unsigned char)*a - (unsigned char)*b : 0;
}

int strcmp(const char *a, const char *b)
{
    return strncmp(a, b, SIZE_MAX);
}

char *strchr(const char *text, int character)
{
    for (; *text != (char)character; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

char *strrchr(const char *text, int character)
{
    for (size_t end = strlen(text) + 1; end > 0; end--)
        if (text[end - 1] == (char)character)
            return (char *)text + end - 1;
    return NULL;
}

size_t strcspn(const char *text, const char *stops)
{
    size_t length = 0;
    while (!strchr(stops, text[length]))
        length++;
    return length;
}

char *strpbrk(const char *text, const char *stops)
{
    text += strcspn(text, stops);
    return *text ? (char *)text : NULL;
}

/* gcc makes this of some calls to snprintf when it optimises for size. */
char *strcpy(char *to, const char *from)
{
    return memcpy(to, from, strlen(from) + 1);
}

char *strdup(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}
