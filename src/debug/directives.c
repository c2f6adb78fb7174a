/* Strings are written as numbers, so that no name can end a directive. */
#include "debug/directives.h"

enum { BYTES_IN_LINE = 40 };

void section_end_line(Section *section)
{
    if (section->line_bytes)
        text_add_char(&section->text, '\n');
    section->line_bytes = 0;
}

/* A comma and the digits of a byte. */
typedef struct {
    char text[4];
    uint32_t length;
} Spelling;

#define WIDTH(n) (1 + ((n) >= 10) + ((n) >= 100))
#define DIGIT(n, place) (char)('0' + (n) / ((place) == 3 ? 100 : (place) == 2 ? 10 : 1) % 10)
/* clang-format off */
#define SPELL(n) {{',', DIGIT(n, WIDTH(n)), DIGIT(n, WIDTH(n) - 1), DIGIT(n, 1)}, 1 + WIDTH(n)}
/* clang-format on */
#define SPELL_4(n) SPELL(n), SPELL((n) + 1), SPELL((n) + 2), SPELL((n) + 3)
#define SPELL_16(n) SPELL_4(n), SPELL_4((n) + 4), SPELL_4((n) + 8), SPELL_4((n) + 12)
#define SPELL_64(n) SPELL_16(n), SPELL_16((n) + 16), SPELL_16((n) + 32), SPELL_16((n) + 48)
static const Spelling SPELLINGS[] = {SPELL_64(0), SPELL_64(64), SPELL_64(128), SPELL_64(192)};

void section_add_bytes(Section *section, String bytes)
{
    char *to = text_reserve(&section->text, (size_t)bytes.length * 5 + 16);
    const uint8_t *next = (const uint8_t *)bytes.data;
    for (uint32_t left = bytes.length, count; left > 0; left -= count) {
        if (section->line_bytes == BYTES_IN_LINE) {
            *to++ = '\n';
            section->line_bytes = 0;
        }
        char *first = section->line_bytes ? NULL : (to = WRITE_LITERAL(to, "\t.b8"));
        count = min_u32(left, BYTES_IN_LINE - section->line_bytes);
        section->line_bytes += count;
        for (const uint8_t *end = next + count; next < end; next++) {
            const Spelling *spelling = &SPELLINGS[*next];
            memcpy(to, spelling->text, sizeof spelling->text);
            to += spelling->length;
        }
        if (first)
            *first = ' ';
    }
    text_commit(&section->text, to);
    section->size += bytes.length;
}

void section_add_number(Section *section, uint64_t number, uint32_t size)
{
    char bytes[sizeof number];
    write_little_endian(bytes, number, sizeof bytes);
    section_add_bytes(section, (String){bytes, size});
}

Text *section_start_symbol(Section *section, uint32_t size)
{
    section_end_line(section);
    if (size == 8)
        TEXT_ADD(&section->text, "\t.b64 ");
    else
        TEXT_ADD(&section->text, "\t.b32 ");
    section->size += size;
    return &section->text;
}

void section_add_symbol(Section *section, String symbol, uint32_t size)
{
    text_add(section_start_symbol(section, size), symbol);
    text_add_char(&section->text, '\n');
}

void section_open(Text *output, const char *name, Section *section)
{
    TEXT_ADD(output, ".section ");
    text_add(output, string_from(name));
    TEXT_ADD(output, "\n{\n");
    section->text = *output;
}

void section_close(Text *output, Section *section)
{
    section_end_line(section);
    *output = section->text;
    TEXT_ADD(output, "}\n");
}

void section_write(Text *output, const char *name, Section *section)
{
    if (section->size == 0)
        return;
    String body = text_string(&section->text);
    section_open(output, name, section);
    text_add(&section->text, body);
    section_close(output, section);
}
