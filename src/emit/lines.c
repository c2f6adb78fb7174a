/* Line tables: .loc within functions, and the files and names that it refers to. */
#include "emit/lines.h"

#include "emit/writer.h"

/* The label depends on the name alone, so functions need not agree on a numbering. */
static void write_name_label(Text *text, uint64_t fingerprint)
{
    TEXT_ADD(text, LABEL_PREFIX "name_");
    text_add_hex(text, fingerprint, 16);
}

static void write_place(Text *text, const SourceLine *line)
{
    text_add_unsigned(text, line->file);
    text_add_char(text, ' ');
    text_add_unsigned(text, line->line);
    text_add_char(text, ' ');
    text_add_unsigned(text, line->column);
}

/* Returns the name's fingerprint. */
static uint64_t note_inlined_function(Writer *writer, String name)
{
    uint32_t *number = name_table_slot(writer->function->scratch, &writer->inlined_numbers, name);
    if (!*number) {
        InlinedFunction inlined = {arena_copy_string(writer->lasting, name),
                                   name_fingerprint(0, name)};
        PUSH(writer->lasting, writer->emitted.inlined_functions, inlined);
        *number = writer->emitted.inlined_functions.count;
    }
    return writer->emitted.inlined_functions.items[*number - 1].fingerprint;
}

static void note_file(Writer *writer, uint32_t file)
{
    Indices *files = &writer->emitted.files;
    if (!files->count || LAST(*files) != file)
        PUSH(writer->lasting, *files, file);
}

static void write_directive(Writer *writer, const SourceLine *line, const SourceLine *call)
{
    Text *text = &writer->text;
    note_file(writer, line->file);
    TEXT_ADD(text, "\t.loc ");
    write_place(text, line);
    if (call) {
        TEXT_ADD(text, ", function_name ");
        String name = line->function.length ? line->function : STRING("");
        write_name_label(text, note_inlined_function(writer, name));
        TEXT_ADD(text, ", inlined_at ");
        write_place(text, call);
    }
    text_add_char(text, '\n');
}

/* A place can only be named as a call after a .loc of its own, so a chain is written from where it
 * parts from the last one. */
void write_line(Writer *writer, Location location)
{
    const SourceLine *lines = writer->function->lines.items;
    uint32_t line = writer->function->origins.items[location & ~ORIGIN_BIT].line;
    if (writer->open_line_count && writer->open_lines[writer->open_line_count - 1] == line)
        return;
    uint32_t most =
        target_has_feature(writer->target, FEATURE_INLINED_LINES) ? MOST_INLINED_DEPTH : 1;
    uint32_t chain[MOST_INLINED_DEPTH], depth = 0;
    for (; line && lines[line - 1].file && depth < most; line = lines[line - 1].inlined_at)
        chain[depth++] = line;
    if (!depth)
        return;
    if (line && depth == most)
        depth = 1;

    uint32_t *open = writer->open_lines, level = 0;
    while (level + 1 < depth && level < writer->open_line_count &&
           open[level] == chain[depth - 1 - level])
        level++;
    for (; level < depth; level++) {
        open[level] = chain[depth - 1 - level];
        write_directive(writer, &lines[open[level] - 1],
                        level ? &lines[open[level - 1] - 1] : NULL);
    }
    writer->open_line_count = depth;
}

/* ptxas reads only ASCII, and has no escapes; it takes either slash to part folders. */
static void write_file(Text *text, uint32_t number, String path)
{
    TEXT_ADD(text, ".file ");
    text_add_unsigned(text, number);
    TEXT_ADD(text, " \"");
    EACH(index, path.length) {
        uint8_t byte = (uint8_t)path.data[index];
        if (byte < ' ' || byte > '~' || byte == '"')
            text_format(text, "%%%02X", byte);
        else
            text_add_char(text, byte == '\\' ? '/' : (char)byte);
    }
    /* ptxas crashes on a folder with no file. */
    if (LAST(text->bytes) == '/' || path.length == 0)
        text_add_char(text, '-');
    TEXT_ADD(text, "\"\n");
}

static void write_name(Text *text, InlinedFunction function)
{
    enum { BYTES_IN_LINE = 32 };
    String name = function.name;
    write_name_label(text, function.fingerprint);
    text_add_char(text, ':');
    EACH(index, name.length + 1) {
        text_add(text, index % BYTES_IN_LINE ? STRING(",") : STRING("\n\t.b8 "));
        text_add_unsigned(text, index < name.length ? (uint8_t)name.data[index] : 0);
    }
    text_add_char(text, '\n');
}

static void write_names(Text *text, const EmittedFunction *functions, uint32_t count)
{
    NameTable written = {0};
    EACH(id, count) {
        EACH(index, functions[id].inlined_functions.count) {
            InlinedFunction function = functions[id].inlined_functions.items[index];
            if (!written.count)
                TEXT_ADD(text, ".section .debug_str\n{\n");
            if ((*name_table_slot(text->arena, &written, function.name))++ == 0)
                write_name(text, function);
        }
    }
    if (written.count)
        TEXT_ADD(text, "}\n");
}

void write_line_tables(Text *text, const Module *module, const EmittedFunction *functions)
{
    bool *is_used = NEW(text->arena, bool, module->debug_files.count + 1);
    bool has_lines = false;
    EACH(id, module->symbols.count) {
        EACH(index, functions[id].files.count)
            has_lines = is_used[functions[id].files.items[index]] = true;
    }
    if (!has_lines)
        return;
    text_add_char(text, '\n');
    EACH(index, module->debug_files.count)
        if (is_used[index + 1])
            write_file(text, index + 1, module->debug_files.items[index]);
    write_names(text, functions, module->symbols.count);
}
