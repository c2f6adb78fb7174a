#include "api/diagnostic.h"

#include "base/bits.h"
#include "base/text.h"

enum { LONGEST_FILE_NAME = 1024, LONGEST_EXCERPT = 160 };

typedef struct {
    char *next;
    char *end; /* where the NUL goes at the latest */
    bool is_colored;
} Writer;

static void write_text(Writer *writer, String text)
{
    uint32_t length = min_u32(text.length, (uint32_t)(writer->end - writer->next));
    memcpy(writer->next, text.data, length);
    writer->next += length;
    *writer->next = '\0';
}

static void write_style(Writer *writer, String escape)
{
    if (writer->is_colored)
        write_text(writer, escape);
}

static void write_number(Writer *writer, uint32_t number)
{
    char digits[LONGEST_DECIMAL];
    write_text(writer, (String){digits, (uint32_t)(write_decimal(digits, number) - digits)});
}

static bool is_continuation(uint8_t byte)
{
    return (byte & 0xC0) == 0x80;
}

/* The length of the UTF-8 character at `index`; 0 if it is malformed or a control character. */
static uint32_t printable_length(String text, uint32_t index)
{
    static const uint32_t LOWEST_CODES[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    const uint8_t *bytes = (const uint8_t *)text.data + index;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return (bytes[0] >= ' ' && bytes[0] <= '~') || bytes[0] == '\t';
    uint32_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & 0x7FU >> length;
    for (uint32_t at = 1; at < length; at++) {
        if (index + at == text.length || !is_continuation(bytes[at]))
            return 0;
        code = code << 6 | (bytes[at] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= LOWEST_CODES[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

static void write_printable(Writer *writer, String text)
{
    for (uint32_t index = 0; index < text.length;) {
        uint32_t length = printable_length(text, index);
        write_text(writer, length ? string_slice(text, index, index + length) : STRING("?"));
        index += max_u32(length, 1);
    }
}

/* Takes as much room on a terminal as write_printable does. */
static void write_blanks(Writer *writer, String text)
{
    for (uint32_t index = 0; index < text.length;) {
        write_text(writer, text.data[index] == '\t' ? STRING("\t") : STRING(" "));
        index += max_u32(printable_length(text, index), 1);
    }
}

static void write_heading(Writer *writer, const Place *place, const char *message)
{
    String name = place->source ? place->source->name : STRING("ptxc");
    write_style(writer, STRING("\033[1m"));
    write_printable(writer, string_slice(name, 0, min_u32(name.length, LONGEST_FILE_NAME)));
    if (place->line) {
        write_text(writer, STRING(":"));
        write_number(writer, place->line);
        write_text(writer, STRING(":"));
        write_number(writer, place->column);
    }
    write_text(writer, STRING(": "));
    write_style(writer, STRING("\033[31m"));
    write_text(writer, STRING("error: "));
    write_style(writer, STRING("\033[39m"));
    write_printable(writer, string_from(message));
    write_style(writer, STRING("\033[0m"));
    write_text(writer, STRING("\n"));
}

/* A long line is cut to the part around the caret. */
static void write_excerpt(Writer *writer, String line, uint32_t caret)
{
    uint32_t start = 0;
    if (line.length > LONGEST_EXCERPT && caret > LONGEST_EXCERPT / 2)
        start = caret - LONGEST_EXCERPT / 2;
    uint32_t end = min_u32(line.length, start + LONGEST_EXCERPT);

    write_text(writer, start > 0 ? STRING("...") : STRING(""));
    write_printable(writer, string_slice(line, start, end));
    write_text(writer, end < line.length ? STRING("...\n") : STRING("\n"));
    write_text(writer, start > 0 ? STRING("   ") : STRING(""));
    write_blanks(writer, string_slice(line, start, caret));
    write_style(writer, STRING("\033[1;32m"));
    write_text(writer, STRING("^"));
    write_style(writer, STRING("\033[0m"));
    write_text(writer, STRING("\n"));
}

static const char *render(char *buffer, bool is_colored, const Place *place, const char *message)
{
    Writer writer = {buffer, buffer + LONGEST_DIAGNOSTIC - 1, is_colored};
    write_heading(&writer, place, message);
    if (place->line)
        write_excerpt(&writer, place->text, min_u32(place->column - 1, place->text.length));
    return buffer;
}

void diagnostic_describe(Diagnostic *diagnostic, const Failure *failure, const Sources *sources)
{
    Place place = sources_locate(sources, failure->position);
    diagnostic->shown = (ptxc_diagnostic){
        .severity = "error",
        .file = place.source ? place.source->name.data : NULL,
        .line = place.line,
        .column = place.column,
        .message = failure->message,
        .text = render(diagnostic->text, false, &place, failure->message),
        .colored_text = render(diagnostic->colored_text, true, &place, failure->message),
    };
}
