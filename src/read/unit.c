/* What a unit says of the module as a whole. */
#include "read/unit.h"

static const Architecture *find_architecture(const Spec *spec, String triple)
{
    const char *dash = triple.length ? memchr(triple.data, '-', triple.length) : NULL;
    String name = dash ? string_slice(triple, 0, (uint32_t)(dash - triple.data)) : triple;
    const Architecture *architectures = SPEC_TABLE(spec, Architecture, architectures);
    EACH(index, spec->architectures.count)
        if (string_equal(name, string_from(spec_text(spec, architectures[index].architecture))))
            return &architectures[index];
    return NULL;
}

/* Every CPU's layout says how its object files spell names; no GPU's does. */
static bool has_mangling(String layout)
{
    for (uint32_t index = 0; index + 1 < layout.length; index++)
        if (layout.data[index] == 'm' && layout.data[index + 1] == ':')
            return true;
    return false;
}

static String with_short_pointers(const Unit *unit, String layout)
{
    static const SpaceRole SHORTENED[] = {SPACE_SHARED, SPACE_CONSTANT, SPACE_LOCAL};
    Text text = {.arena = unit->module->arena};
    text_add(&text, layout);
    EACH(index, COUNT_OF(SHORTENED)) {
        uint32_t space = unit->options->spec->spaces_by_role[SHORTENED[index]];
        if (space != NO_SPACE)
            text_format(&text, "-p%u:32:32", space);
    }
    return text_string(&text);
}

static const Architecture *choose_architecture(const Unit *unit, String triple)
{
    const Spec *spec = unit->options->spec;
    String forced = unit->options->triple;
    const Architecture *chosen = find_architecture(spec, forced.length ? forced : triple);
    if (!chosen && forced.length)
        fail_option(unit->module->arena->failure, "the triple '%.*s' is not one of target %s",
                    SHOW(forced), spec_text(spec, spec->name));
    if (!chosen)
        chosen = find_architecture(spec, string_from(spec_text(spec, spec->default_triple)));
    return chosen ? chosen : SPEC_TABLE(spec, Architecture, architectures);
}

void unit_set_target(Unit *unit, String triple, String layout, Position position)
{
    const Spec *spec = unit->options->spec;
    unit->is_foreign = triple.length && !find_architecture(spec, triple);
    if (!unit->is_first)
        return;
    Module *module = unit->module;
    Failure *failure = module->arena->failure;
    Layout *settled = &module->types->layout;
    /* A forced triple that is only an architecture leaves the module its own system. */
    String forced = unit->options->triple;
    module->triple = forced.length && memchr(forced.data, '-', forced.length) ? forced : triple;

    String standard = string_from(spec_text(spec, choose_architecture(unit, triple)->layout));
    if (!layout_parse(settled, standard))
        fail(failure, NO_POSITION, "the spec's datalayout is malformed");
    if (layout.length && !string_equal(layout, standard)) {
        Layout own;
        if (!layout_parse(&own, layout))
            fail(failure, position, "the datalayout is malformed, or is big-endian");
        bool widths_agree = own.pointer_bits[0] == settled->pointer_bits[0];
        if (unit->is_foreign && !widths_agree && !forced.length)
            fail(failure, position, "the module is for '%.*s', whose pointers have %d bits",
                 SHOW(triple), own.pointer_bits[0]);
        if (!unit->is_foreign && widths_agree && !has_mangling(layout))
            *settled = own;
    }
    if (unit->options->short_pointers)
        layout_parse(settled, with_short_pointers(unit, settled->text));
}

void unit_set_source_name(const Unit *unit, String name)
{
    if (unit->is_first)
        unit->module->source_name = name;
}

void unit_add_assembly(const Unit *unit, String text)
{
    Module *module = unit->module;
    while (text.length) {
        const char *end = memchr(text.data, '\n', text.length);
        uint32_t length = end ? (uint32_t)(end - text.data) : text.length;
        PUSH(module->arena, module->assembly, string_slice(text, 0, length));
        text = string_slice(text, min_u32(length + 1, text.length), text.length);
    }
}

void unit_describe_global(Unit *unit, const Global *global, DebugKey expression)
{
    if (!global->is_chosen)
        return;
    *number_map_slot(unit->module->arena, &unit->debug.symbols, expression) = global->symbol;
    if (unit->role == READ_INPUT)
        PUSH(unit->module->arena, unit->debug.globals, global->symbol);
}
