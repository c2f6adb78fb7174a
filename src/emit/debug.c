/* ptxas looks the names in DWARF up in the whole module, so each holds its function's number. It
 * knows the start of a function by the word in its label. */
#include "emit/debug.h"

#include "debug/sections.h"
#include "emit/writer.h"

#define BEGIN_STEM LABEL_PREFIX "func_begin"
#define END_STEM LABEL_PREFIX "func_end"
#define STEP_STEM LABEL_PREFIX "tmp"

static char *write_step_label(char *to, SymbolId function, uint32_t step, uint32_t step_count)
{
    if (step == 0)
        return write_decimal(WRITE_LITERAL(to, BEGIN_STEM), function);
    if (step == step_count)
        return write_decimal(WRITE_LITERAL(to, END_STEM), function);
    return write_decimal(WRITE_LITERAL(write_decimal(WRITE_LITERAL(to, STEP_STEM), function), "_"),
                         step);
}

static SymbolId own_id(const Writer *writer)
{
    return (SymbolId)(writer->function->symbol - writer->function->module->symbols.items);
}

static char *write_own_label(const Writer *writer, char *to, const CodeStep *step)
{
    return write_step_label(to, own_id(writer), (uint32_t)(step - writer->steps.items),
                            writer->steps.count);
}

char *write_frame_name(Writer *writer, char *to)
{
    writer->names_frame = true;
    to = WRITE_LITERAL(to, FRAME_NAME);
    return writer->step ? write_decimal(to, own_id(writer)) : to;
}

char *start_debug_body(Writer *writer, char *to)
{
    writer->emitted.debug = locate_variables(writer->function, writer->selection, writer->spec,
                                             writer->lasting, &writer->steps);
    writer->step = writer->steps.items;
    writer->step->is_labelled = true;
    writer->names_frame = writer->emitted.debug->uses_frame;
    return write_line(writer, to, writer->function->opening);
}

/* An empty line gets a jump to the next instruction, which ptxas keeps when it compiles for a
 * debugger. */
char *write_steps(Writer *writer, char *to, StepKind last)
{
    for (CodeStep *step;
         (step = writer->step)->statement == writer->statement && step->kind <= last;
         writer->step++) {
        to = make_room(writer, to);
        if (step->is_labelled)
            to = WRITE_LITERAL(write_own_label(writer, to, step), ":\n");
        if (step->kind != STEP_EMPTY_LINE)
            continue;
        if (starts_line(writer, step->location))
            to = write_line(writer, to, step->location);
        to = write_own_label(writer, WRITE_LITERAL(make_room(writer, to), "\tbra.uni "), step + 1);
        to = WRITE_LITERAL(to, ";\n");
        step[1].is_labelled = true;
    }
    return to;
}

/* DWARF's number for a register of PTX is its name, as big-endian bytes. */
static uint64_t register_number(const OperandText *name)
{
    uint64_t number = 0;
    EACH(index, name->length <= sizeof number ? name->length : 0U)
        number = number << 8 | (uint8_t)name->text[index];
    return number;
}

char *end_debug_body(Writer *writer, char *to)
{
    FunctionDebug *debug = writer->emitted.debug;
    EACH(index, debug->residences.count) {
        Residence *residence = &debug->residences.items[index];
        residence->register_number = register_number(text_of(writer, residence->value));
    }
    return WRITE_LITERAL(write_own_label(writer, make_room(writer, to), writer->step), ":\n");
}

void rename_debug_names(Text *text, uint32_t start, SymbolId function)
{
    static const char *const STEMS[] = {BEGIN_STEM, END_STEM, STEP_STEM, FRAME_NAME};
    EACH(index, COUNT_OF(STEMS)) {
        char name[64], *digits = write_string(name, string_from(STEMS[index]));
        String wanted = {name, (uint32_t)(write_decimal(digits, function) - name)};
        for (uint32_t place = start; place + wanted.length < text->bytes.count; place++) {
            char *found = text->bytes.items + place;
            if (!is_name_character(found[-1]) && !is_digit(found[wanted.length]) &&
                string_equal((String){found, wanted.length}, wanted))
                memset(found + (digits - name), '0', wanted.length - (size_t)(digits - name));
        }
    }
}

static void add_label(Text *text, SymbolId function, uint32_t step, uint32_t step_count)
{
    enum { LONGEST_LABEL = sizeof BEGIN_STEM + 20 };
    text_commit(text,
                write_step_label(text_reserve(text, LONGEST_LABEL), function, step, step_count));
}

static void add_frame_name(Text *text, SymbolId function)
{
    TEXT_ADD(text, FRAME_NAME);
    text_add_unsigned(text, function);
}

void write_debug_information(Text *text, const Module *module, const Target *target,
                             const bool *is_live, const EmittedFunction *functions)
{
    const FunctionDebug **described =
        NEW_UNSET(text->arena, const FunctionDebug *, module->symbols.count);
    EACH(id, module->symbols.count)
        described[id] = functions[id].debug;
    write_debug_sections(text, module, target, is_live, described,
                         (DebugNames){add_label, add_frame_name});
}
