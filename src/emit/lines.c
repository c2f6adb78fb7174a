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

static void write_directive(Writer *writer, const SourceLine *line, const SourceLine *call)
{
    Text *text = &writer->text;
    TEXT_ADD(text, "\t.loc ");
    write_place(text, line);
    if (call) {
        TEXT_ADD(text, ", function_name ");
        write_name_label(text, note_inlined_function(writer, line->function.length ? line->function
                                                                                   : STRING("")));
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
    writer->emitted.has_lines = true;
}

/* PTX has no way to write a quote within a string, and ptxas reads only ASCII. */
static void write_quoted(Text *text, String path)
{
    text_add_char(text, '"');
    EACH(index, path.length) {
        uint8_t byte = (uint8_t)path.data[index];
        if (byte == '\\')
            TEXT_ADD(text, "\\\\");
        else if (byte < ' ' || byte > '~' || byte == '"')
            text_format(text, "\\%03o", byte);
        else
            text_add_char(text, (char)byte);
    }
    text_add_char(text, '"');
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

void write_line_tables(Text *text, const Module *module, const bool *is_live,
                       const EmittedFunction *functions)
{
    NameTable written = {0};
    bool has_lines = false;
    EACH(id, module->symbols.count) {
        if (!is_live[id])
            continue;
        has_lines |= functions[id].has_lines;
        EACH(index, functions[id].inlined_functions.count) {
            InlinedFunction function = functions[id].inlined_functions.items[index];
            if (!written.count)
                TEXT_ADD(text, "\n.section .debug_str\n{\n");
            if ((*name_table_slot(text->arena, &written, function.name))++ == 0)
                write_name(text, function);
        }
    }
    if (written.count)
        TEXT_ADD(text, "}\n");
    if (!has_lines)
        return;
    text_add_char(text, '\n');
    EACH(index, module->debug_files.count) {
        TEXT_ADD(text, ".file ");
        text_add_unsigned(text, index + 1);
        text_add_char(text, ' ');
        write_quoted(text, module->debug_files.items[index]);
        text_add_char(text, '\n');
    }
}
