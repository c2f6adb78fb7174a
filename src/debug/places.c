/* DW_AT_location and DW_AT_address_class: where a debugger finds a variable. */
#include <stdlib.h>

#include "debug/describer.h"

static void add_class(Describer *describer, EntryId entry, uint32_t class)
{
    add_number(&describer->tree, entry, DW_AT_address_class, DW_FORM_data1, class);
}

/* 0 if a debugger has no way into the space. */
static uint32_t class_of_space(const Target *target, uint32_t space)
{
    static const uint8_t CLASSES[] = {[SPACE_GENERIC] = CLASS_GENERIC,
                                      [SPACE_GLOBAL] = CLASS_GLOBAL,
                                      [SPACE_SHARED] = CLASS_SHARED,
                                      [SPACE_CONSTANT] = CLASS_CONSTANT,
                                      [SPACE_LOCAL] = CLASS_LOCAL};
    EACH(role, COUNT_OF(CLASSES))
        if (target_space(target, role) == space)
            return CLASSES[role];
    return 0;
}

static void add_operation(Text *bytes, uint32_t operation, uint64_t operand)
{
    text_add_char(bytes, (char)operation);
    add_unsigned_leb(bytes, operand);
}

void add_global_place(Describer *describer, EntryId entry, SymbolId id, DebugKey key)
{
    EntryTree *tree = &describer->tree;
    Expression expression = read_any_expression(describer, key);
    if (!expression.is_understood || !expression_is_whole(&expression) || expression.to_bits ||
        expression.path_length)
        return;
    if (expression.is_constant) {
        add_number(tree, entry, DW_AT_const_value, DW_FORM_sdata, expression.addend);
        return;
    }
    const Symbol *symbol = module_symbol(describer->module, id);
    uint32_t class =
        class_of_space(describer->target, target_home_space(describer->target, symbol->space));
    /* The stores to a variable that is never read have been dropped. */
    if (expression.is_value || symbol->kind != SYMBOL_VARIABLE || !describer->is_live[id] ||
        !class ||
        (symbol->attributes &
         (VARIABLE_NEVER_READ | VARIABLE_TEXTURE | VARIABLE_SURFACE | VARIABLE_SAMPLER)))
        return;
    add_class(describer, entry, class);
    text_add_char(&tree->bytes, DW_OP_addr);
    if (expression.addend)
        add_operation(&tree->bytes, DW_OP_plus_uconst, expression.addend);
    uint32_t length = tree->bytes.bytes.count;
    text_add(&tree->bytes, symbol->label);
    add_address_expression(tree, entry, DW_AT_location, length);
}

/* ptxas replaces the frame's name with its distance from the frame base. */
static void add_frame_place(Describer *describer, EntryId entry, const ScopeTree *function,
                            const Residence *home, uint32_t size)
{
    EntryTree *tree = &describer->tree;
    Expression expression =
        read_any_expression(describer, function->debug->variables[home->variable].path);
    if (home->offset != 0)
        return;
    add_class(describer, entry, expression.path_length ? CLASS_GENERIC : CLASS_LOCAL);
    text_add_char(&tree->bytes, DW_OP_addr);
    add_operation(&tree->bytes, DW_OP_plus_uconst, home->constant);
    EACH(index, expression.path_length) {
        if (expression.path[index] == DW_OP_deref)
            text_add_char(&tree->bytes, DW_OP_deref);
        else
            add_operation(&tree->bytes, DW_OP_plus_uconst, expression.path[++index]);
    }
    if (home->size < size)
        add_operation(&tree->bytes, DW_OP_piece, home->size);
    uint32_t length = tree->bytes.bytes.count;
    describer->names.frame(&tree->bytes, function->symbol);
    add_address_expression(tree, entry, DW_AT_location, length);
}

static bool is_plain_register(const Residence *piece)
{
    return piece->value != NO_VALUE && piece->kind == BIND_CONTENT && piece->constant == 0 &&
           piece->spare_bits == 0;
}

/* A debugger takes every bit of the bytes that it reads. */
static void add_extension(Text *bytes, uint32_t bits, bool is_signed)
{
    add_operation(bytes, DW_OP_constu, 64 - bits);
    text_add_char(bytes, DW_OP_shl);
    add_operation(bytes, DW_OP_constu, 64 - bits);
    text_add_char(bytes, is_signed ? DW_OP_shra : DW_OP_shr);
}

static void add_piece_place(Text *bytes, const Residence *piece, bool is_signed)
{
    uint32_t bits = 8 * min_u32(piece->size, 8);
    if (is_plain_register(piece)) {
        add_operation(bytes, DW_OP_regx, piece->register_number);
        return;
    }
    if (piece->value == NO_VALUE) {
        add_operation(bytes, DW_OP_constu, piece->constant & low_mask(bits));
    } else {
        add_operation(bytes, DW_OP_bregx, piece->register_number);
        add_signed_leb(bytes, (int64_t)piece->constant);
    }
    if (piece->spare_bits)
        add_extension(bytes, bits - piece->spare_bits, is_signed);
    if (piece->kind == BIND_CONTENT)
        text_add_char(bytes, (char)DW_OP_stack_value);
}

typedef struct {
    const Residence **items;
    uint32_t count;
} Pieces;

/* An integer of an odd width is extended to the whole of its variable. */
static bool is_whole(const Pieces *pieces, uint32_t size)
{
    const Residence *first = pieces->items[0];
    return first->offset == 0 &&
           (first->size >= size || (first->spare_bits && pieces->count == 1 && size <= 8));
}

/* They are in order, and do not overlap. A piece with no place before it stands for a gap. */
static void add_pieces(Text *bytes, const Pieces *pieces, TypeShape type)
{
    if (is_whole(pieces, type.size)) {
        add_piece_place(bytes, pieces->items[0], type.is_signed);
        return;
    }
    uint32_t done = 0;
    EACH(index, pieces->count) {
        const Residence *piece = pieces->items[index];
        if (piece->offset > done)
            add_operation(bytes, DW_OP_piece, piece->offset - done);
        add_piece_place(bytes, piece, type.is_signed);
        done = (uint32_t)min_u64((uint64_t)piece->offset + piece->size, type.size);
        add_operation(bytes, DW_OP_piece, done - piece->offset);
    }
    if (done < type.size)
        add_operation(bytes, DW_OP_piece, type.size - done);
}

static int compare_starts(const void *left, const void *right)
{
    const Residence *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

typedef struct {
    Residence *items;
    uint32_t count;
    uint32_t class;
} Residences;

/* Those within the variable and the scope, or that start where it is left, by their starts. A
 * variable has one address class, so they are those that agree with the first. */
static Residences choose_residences(Describer *describer, const SourceScope *scope, uint32_t size,
                                    const Residence *all, uint32_t count)
{
    Residences chosen = {.items = NEW_UNSET(describer->arena, Residence, count)};
    bool is_in_order = true;
    EACH(index, count) {
        Residence residence = all[index];
        uint32_t class = residence.kind == BIND_CONTENT
                             ? CLASS_REGISTER
                             : class_of_space(describer->target, residence.space);
        residence.start = max_u32(residence.start, scope->steps.items[0]);
        residence.end = residence.start == LAST(scope->steps)
                            ? residence.end
                            : min_u32(residence.end, LAST(scope->steps));
        if (residence.start >= residence.end || residence.offset >= size || !class ||
            (residence.value && !residence.register_number) ||
            (chosen.count && class != chosen.class))
            continue;
        chosen.class = class;
        is_in_order &= !chosen.count || LAST(chosen).start <= residence.start;
        chosen.items[chosen.count++] = residence;
    }
    if (!is_in_order)
        qsort(chosen.items, chosen.count, sizeof *chosen.items, compare_starts);
    return chosen;
}

/* Keeps the pieces that hold at the step, in order, and returns where that next changes. */
static uint32_t update_pieces(Pieces *pieces, Residences *rest, uint32_t step)
{
    uint32_t kept = 0;
    EACH(index, pieces->count)
        if (pieces->items[index]->end > step)
            pieces->items[kept++] = pieces->items[index];
    pieces->count = kept;
    for (; rest->count && rest->items->start == step; rest->items++, rest->count--) {
        uint32_t place = pieces->count++;
        for (; place > 0 && pieces->items[place - 1]->offset > rest->items->offset; place--)
            pieces->items[place] = pieces->items[place - 1];
        pieces->items[place] = rest->items;
    }
    uint32_t end = rest->count ? rest->items->start : UINT32_MAX;
    EACH(index, pieces->count)
        end = min_u32(end, pieces->items[index]->end);
    return end;
}

void add_list_start(Describer *describer, EntryId entry, AttributeName name)
{
    Text *symbol = &describer->tree.bytes;
    if (name == DW_AT_location)
        TEXT_ADD(symbol, ".debug_loc+");
    else
        TEXT_ADD(symbol, ".debug_ranges+");
    text_add_unsigned(symbol,
                      name == DW_AT_location ? describer->locations.size : describer->ranges.size);
    add_symbol(&describer->tree, entry, name, DW_FORM_data4);
}

void add_list_end(Describer *describer, Section *section)
{
    EACH(address, 2)
        section_add_symbol(section, STRING("0"), describer->tree.address_size);
}

void add_local_place(Describer *describer, EntryId entry, const ScopeTree *function,
                     const SourceScope *scope, DebugKey type, const Residence *residences,
                     uint32_t count)
{
    EntryTree *tree = &describer->tree;
    Section *list = &describer->locations;
    TypeShape shape = shape_of_type(describer, type);
    if (residences->kind == BIND_FRAME) {
        add_frame_place(describer, entry, function, residences, shape.size);
        return;
    }
    shape.size = max_u32(shape.size, 1);
    Residences rest = choose_residences(describer, scope, shape.size, residences, count);
    if (rest.count == 0)
        return;
    add_class(describer, entry, rest.class);
    Pieces pieces = {.items = NEW_UNSET(describer->arena, const Residence *, rest.count)};
    uint32_t first = rest.items->start;
    for (uint32_t step = first, end; step != UINT32_MAX; step = end) {
        end = update_pieces(&pieces, &rest, step);
        if (pieces.count == 0)
            continue;
        /* ptxas parses what is not in a list, and refuses much. */
        if (step == scope->steps.items[0] && end == LAST(scope->steps) &&
            is_whole(&pieces, shape.size) && is_plain_register(pieces.items[0])) {
            add_pieces(&tree->bytes, &pieces, shape);
            add_expression(tree, entry, DW_AT_location);
            return;
        }
        if (step == first)
            add_list_start(describer, entry, DW_AT_location);
        add_step_label(describer, list, function, step);
        add_step_label(describer, list, function, end);
        TEXT_ADD(&tree->bytes, "\0\0");
        add_pieces(&tree->bytes, &pieces, shape);
        write_little_endian(tree->bytes.bytes.items, tree->bytes.bytes.count - 2, 2);
        section_add_bytes(list, text_string(&tree->bytes));
        tree->bytes.bytes.count = 0;
    }
    add_list_end(describer, list);
}
