/* Indexes a file: reads the blocks of its outline in dependency order, except for function bodies,
 * and links its globals. */
#include "read/bitcode/index.h"

#include "read/bitcode/decoder.h"

static BitcodeUnit *start_unit(const Unit *common)
{
    Arena *arena = common->module->arena;
    BitcodeUnit *unit = NEW(arena, BitcodeUnit, 1);
    unit->unit = *common;
    unit->unit.read_body = read_bitcode_body;
    unit->unit.read_tuple = read_bitcode_tuple;
    unit->unit.find_references = scan_bitcode_body;
    unit->unit.link_deferred = link_deferred_bitcode;
    outline_bitcode(&unit->outline, arena, common->source);
    Function *constants = NEW_UNSET(arena, Function, 1);
    function_start(constants, common->module, NULL, arena, arena);
    unit->surveyed_nodes = NEW(arena, SurveyedNodes, 1);
    unit->outer = NEW_UNSET(arena, Decoder, 1);
    decoder_start(unit->outer, unit, constants);
    return unit;
}

static void decode_module_records(BitcodeUnit *unit)
{
    const Outline *outline = &unit->outline;
    if (outline->has_indirect_function)
        READER_FAIL(&unit->outer->reader, "PTX has no form for 'ifunc'");
    EACH(index, outline->assembly.count)
        unit_add_assembly(&unit->unit, outline->assembly.items[index]);
    unit_set_source_name(&unit->unit, outline->source_name);
    unit_set_target(&unit->unit, outline->triple, outline->layout, outline->stream.start);
    Layout own;
    if (outline->layout.length && layout_parse(&own, outline->layout))
        unit->stack_space = own.stack_space;
}

static void decode_block(BitcodeUnit *unit, Cursor block, NamedMetadata *named)
{
    Decoder *decoder = unit->outer;
    switch (block.id) {
    case BLOCK_TYPES: decode_types(decoder, unit, block); break;
    case BLOCK_ATTRIBUTE_GROUPS: decode_attribute_groups(decoder, unit, block); break;
    case BLOCK_ATTRIBUTE_LISTS: decode_attribute_lists(decoder, unit, block); break;
    case BLOCK_CONSTANTS: index_constants(decoder, &unit->constants, block); break;
    case BLOCK_METADATA: index_metadata(decoder, &unit->nodes, block, named); break;
    default: break;
    }
}

/* Attributes may name types that come after them. */
static void decode_blocks(BitcodeUnit *unit, NamedMetadata *named)
{
    const Cursor *blocks = unit->outline.blocks.items;
    EACH(pass, 2)
        EACH(index, unit->outline.blocks.count)
            if ((blocks[index].id == BLOCK_TYPES) == (pass == 0))
                decode_block(unit, blocks[index], named);
}

Names list_bitcode(const Unit *common)
{
    const BitcodeUnit *unit = start_unit(common);
    Names defined = {0};
    EACH(id, unit->outline.globals.count) {
        const GlobalEntry *global = &unit->outline.globals.items[id];
        spend_steps(unit->outer, global->name.length);
        if (global->name.length && global->is_defined && global->linkage != LINKAGE_INTERNAL &&
            global->linkage != LINKAGE_AVAILABLE)
            PUSH(common->module->arena, defined, global->name);
    }
    return defined;
}

void index_bitcode(const Unit *common)
{
    BitcodeUnit *unit = start_unit(common);
    NamedMetadata named = {.unit = &unit->unit};
    decode_module_records(unit);
    decode_blocks(unit, &named);
    /* Debug information and bundles may name a function that no scan of the bodies meets. */
    bool defers = common->role == READ_LIBRARY && common->options->defers_functions &&
                  !named.compile_units.count && !unit->outline.align_bundle;
    link_globals(unit->outer, unit, defers);
    decode_named_metadata(unit->outer, &named);
    if (common->options->keeps_lines && named.compile_units.count)
        index_bitcode_debug_metadata(unit->outer, unit, &named);
}
