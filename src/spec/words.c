#include "spec/words.h"

static String take_word(const char **words)
{
    String word = {*words, (uint32_t)strcspn(*words, " ")};
    *words += word.length + (word.data[word.length] == ' ');
    return word;
}

uint32_t words_find(const char *words, String word)
{
    for (uint32_t index = 0; *words; index++)
        if (string_equal(take_word(&words), word))
            return index;
    return NO_WORD;
}

String words_at(const char *words, uint32_t index)
{
    while (index-- > 0)
        take_word(&words);
    return take_word(&words);
}

void words_offer(Nearest *nearest, const char *words)
{
    while (*words)
        nearest_offer(nearest, take_word(&words));
}

void offer_operations(Nearest *nearest)
{
    EACH(opcode, OPCODE_COUNT)
        if (!opcode_is(opcode, LEAF))
            nearest_offer(nearest, string_from(opcode_name(opcode)));
}
