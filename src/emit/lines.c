/* Line tables: .loc within functions, and the files and names that it refers to. */
#include "emit/lines.h"

#include "debug/directives.h"
#include "emit/writer.h"

/* The label depends on the name alone, so functions need not agree on a numbering. */
static char *write_name_label(char *to, uint64_t fingerprint)
{
    return write_hex(WRITE_LITERAL(to, LABEL_PREFIX "name_"), fingerprint, 16);
}

static char *write_place(char *to, const SourceLine *line)
{
    to = WRITE_LITERAL(write_decimal(to, line->file), " ");
    to = WRITE_LITERAL(write_decimal(to, line->line), " ");
    return write_decimal(to, line->column);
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

static char *write_directive(Writer *writer, char *to, const SourceLine *line,
                             const SourceLine *call)
{
    note_file(writer, line->file);
    to = write_place(WRITE_LITERAL(make_room(writer, to), "\t.loc "), line);
    if (call) {
        String name = line->function.length ? line->function : STRING("");
        to = write_name_label(WRITE_LITERAL(to, ", function_name "),
                              note_inlined_function(writer, name));
        to = write_place(WRITE_LITERAL(to, ", inlined_at "), call);
    }
    return WRITE_LITERAL(to, "\n");
}

/* A .loc can name an inlined_at location only after that has had a .loc of its own. So the inlining
 * stack is written from where it differs from the previous one. */
OUT_OF_LINE char *write_line(Writer *writer, char *to, Location location)
{
    const SourceLine *lines = writer->function->lines.items;
    uint32_t line = writer->function->origins.items[location & ~ORIGIN_BIT].line;
    /* ptxas gives a label the address 0 if all the code up to the next label is at line 0. */
    if (writer->step && line && lines[line - 1].line == 0)
        return to;
    /* A debugger has the inlined calls from DWARF. */
    bool is_plain = (writer->step && writer->function->module->is_for_debugger) ||
                    !target_has_feature(writer->target, FEATURE_INLINED_LINES);
    uint32_t most = is_plain ? 1 : MOST_INLINED_DEPTH;
    uint32_t chain[MOST_INLINED_DEPTH], depth = 0;
    for (; line && lines[line - 1].file && depth < most; line = lines[line - 1].inlined_at)
        chain[depth++] = line;
    if (!depth)
        return to;
    if (line && depth == most)
        depth = 1;

    uint32_t *open = writer->open_lines, level = 0;
    while (level + 1 < depth && level < writer->open_line_count &&
           open[level] == chain[depth - 1 - level])
        level++;
    for (; level < depth; level++) {
        open[level] = chain[depth - 1 - level];
        to = write_directive(writer, to, &lines[open[level] - 1],
                             level ? &lines[open[level - 1] - 1] : NULL);
    }
    writer->open_line_count = depth;
    writer->open_line = chain[0];
    return to;
}

/* ptxas reads only ASCII, and has no escapes; it takes either slash as a separator. */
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

static void write_name(Section *names, InlinedFunction function)
{
    char *to = write_name_label(text_reserve(&names->text, WRITING_ROOM), function.fingerprint);
    text_commit(&names->text, WRITE_LITERAL(to, ":\n"));
    section_add_bytes(names, function.name);
    section_add_number(names, 0, 1);
    section_end_line(names);
}

static void write_names(Text *text, const EmittedFunction *functions, uint32_t count)
{
    NameTable written = {0};
    Section names = {0};
    EACH(id, count) {
        EACH(index, functions[id].inlined_functions.count) {
            InlinedFunction function = functions[id].inlined_functions.items[index];
            if (!written.count)
                section_open(text, ".debug_str", &names);
            if ((*name_table_slot(text->arena, &written, function.name))++ == 0)
                write_name(&names, function);
        }
    }
    if (written.count)
        section_close(text, &names);
}

void write_line_tables(Text *text, const Module *module, const EmittedFunction *functions)
{
    bool *is_used = NEW(text->arena, bool, module->debug_files.count + 1);
    bool has_lines = module->has_debug_units;
    EACH(id, module->symbols.count) {
        EACH(index, functions[id].files.count)
            has_lines = is_used[functions[id].files.items[index]] = true;
    }
    if (!has_lines)
        return;
    text_add_char(text, '\n');
    EACH(index, module->debug_files.count)
        if (is_used[index + 1] || module->has_debug_units)
            write_file(text, index + 1, module->debug_files.items[index]);
    write_names(text, functions, module->symbols.count);
}
