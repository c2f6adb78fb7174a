#include "emit/explain.h"

enum { LONGEST_QUOTE = 160 };

static const Indices *line_starts_of(Explainer *explainer, uint32_t file)
{
    Arena *arena = explainer->text->arena;
    if (!explainer->line_starts)
        explainer->line_starts = NEW(arena, Indices, explainer->sources->files.count);
    Indices *starts = &explainer->line_starts[file];
    if (!starts->count) {
        String bytes = explainer->sources->files.items[file]->bytes;
        PUSH(arena, *starts, 0);
        const char *end = bytes.data + bytes.length;
        for (const char *at = bytes.data; (at = memchr(at, '\n', (size_t)(end - at)));)
            PUSH(arena, *starts, (uint32_t)(++at - bytes.data));
    }
    return starts;
}

/* As sources_locate, but by a search among the starts of lines, and with no column. */
static Place locate(Explainer *explainer, Position position)
{
    uint32_t file = explainer->sources->files.count;
    while (file && explainer->sources->files.items[file - 1]->start > position)
        file--;
    if (!file--)
        return (Place){0};
    const Source *source = explainer->sources->files.items[file];
    if (source->is_binary)
        return (Place){.source = source};

    const Indices *starts = line_starts_of(explainer, file);
    uint32_t low = 0, high = starts->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(starts->items[middle] <= position - source->start ? &low : &high) = middle;
    }
    uint32_t end = high < starts->count ? starts->items[high] - 1 : source->bytes.length;
    return (Place){source, high, .text = string_slice(source->bytes, starts->items[low], end)};
}

/* Whatever the input holds, it stays on one line of plain ASCII. */
static void write_harmless(Text *text, String string)
{
    string.length = min_u32(string.length, LONGEST_QUOTE);
    while (string.length && (uint8_t)string.data[string.length - 1] <= ' ')
        string.length--;
    while (string.length && (uint8_t)*string.data <= ' ')
        string = string_slice(string, 1, string.length);
    char *to = text_reserve(text, string.length);
    EACH(index, string.length) {
        char character = string.data[index];
        *to++ = (char)(character >= ' ' && character <= '~' ? character : '?');
    }
    text_commit(text, to);
}

static void write_line_number(Text *text, uint32_t line)
{
    text_add_char(text, ':');
    text_add_unsigned(text, line);
}

static String without_folders(String path)
{
    uint32_t start = path.length;
    while (start && path.data[start - 1] != '/')
        start--;
    return string_slice(path, start, path.length);
}

static void write_ir_line(Text *text, Place place)
{
    TEXT_ADD(text, "\t// ");
    write_harmless(text, without_folders(place.source->name));
    if (place.line) {
        write_line_number(text, place.line);
        TEXT_ADD(text, ": ");
        write_harmless(text, place.text);
    }
    text_add_char(text, '\n');
}

static void write_with_rule(const Explainer *explainer, String statements, SpecPlace rule)
{
    Text *text = explainer->text;
    uint32_t done = 0;
    for (uint32_t index = 1; rule.file && index < statements.length; index++) {
        if (statements.data[index] != '\n' || statements.data[index - 1] != ';')
            continue;
        text_add(text, string_slice(statements, done, index));
        done = index;
        TEXT_ADD(text, " // ");
        write_harmless(text, spec_string(explainer->spec, rule.file));
        write_line_number(text, rule.line);
    }
    text_add(text, string_slice(statements, done, statements.length));
}

void write_explained(Explainer *explainer, const EmittedFunction *function)
{
    uint32_t done = 0;
    Place last = {0};
    text_add(explainer->text, function->opening);
    EACH(index, function->explanations.count) {
        const Explanation *explanation = &function->explanations.items[index];
        text_add(explainer->text, string_slice(function->text, done, explanation->start));
        Place place = locate(explainer, explanation->position);
        if (place.source && (place.source != last.source || place.line != last.line))
            write_ir_line(explainer->text, last = place);
        done = explanation->end;
        write_with_rule(explainer, string_slice(function->text, explanation->start, done),
                        explanation->rule);
    }
    text_add(explainer->text, string_slice(function->text, done, function->text.length));
}
