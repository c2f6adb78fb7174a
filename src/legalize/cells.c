/* Lays a value's registers out as memory would hold them, and reads other types from such a
 * layout. Loads, stores and bitcasts are all made of these two steps. */
#include "legalize/legalizer.h"

/* Only the first `bits` of the type count: the rest is the garbage in a holder. */
static void add_cells(Legalizer *pass, Cells *cells, Type type, uint32_t offset, uint32_t bits)
{
    if (is_legal(pass, type)) {
        PUSH(pass->scratch, *cells, (Cell){offset, min_u32(bits, type_bits(type)), type, NO_VALUE});
        return;
    }
    uint32_t count = part_count(pass, type);
    uint32_t done = 0;
    EACH(index, count) {
        Type part = part_type(pass, type, index);
        if (type_is_aggregate(type)) {
            uint32_t start = (uint32_t)type_member_offset(pass->types, type, index) * 8;
            add_cells(pass, cells, part, offset + start, UINT32_MAX);
        } else {
            add_cells(pass, cells, part, offset + done, min_u32(bits, type_bits(type)) - done);
            done += type_bits(part);
        }
    }
}

Cells cells_of_type(Legalizer *pass, Type type)
{
    Cells cells = {0};
    add_cells(pass, &cells, type, 0, UINT32_MAX);
    return cells;
}

Cells cells_of_value(Legalizer *pass, Value value)
{
    Cells cells = cells_of_type(pass, type_here(pass, value));
    Indices registers = {0};
    add_registers(pass, &registers, value);
    EACH(index, cells.count)
        cells.items[index].value = registers.items[index];
    return cells;
}

/* The first cell that ends after the offset. */
uint32_t cells_find(const Cells *cells, uint32_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = cells->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (cells->items[middle].offset + cells->items[middle].bits <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_integer_twin(const Legalizer *pass, Type type)
{
    return is_legal(pass, type_integer(min_u32(type_bits(type), LIMIT_INTEGER_BITS)));
}

/* The bits that a cell shares with the wanted ones, in their place in an integer; zeros below. */
static Value overlap(Legalizer *pass, Cell cell, Cell wanted, Type integer)
{
    if (!has_integer_twin(pass, cell.type)) {
        Cells lanes = {0};
        uint32_t bits = type_element_bits(cell.type);
        EACH(lane, type_lanes(cell.type)) {
            Cells own = cells_of_value(pass, lane_of(pass, cell.value, lane));
            own.items[0].offset = cell.offset + lane * bits;
            PUSH(pass->scratch, lanes, own.items[0]);
        }
        return cells_read(pass, &lanes, (Cell){wanted.offset, wanted.bits, integer, NO_VALUE});
    }
    Value bits = as_integer(pass, cell.value);
    uint32_t start = max_u32(cell.offset, wanted.offset);
    uint32_t end = cell.offset + cell.bits;
    bits = binary_with(pass, OP_LSHR, bits, start - cell.offset);
    bits = resize(pass, OP_ZEXT, integer, bits);
    if (end < wanted.offset + wanted.bits)
        bits = extend_in_register(pass, OP_ZEXT, bits, end - start);
    return binary_with(pass, OP_SHL, bits, start - wanted.offset);
}

static Value read_lanes(Legalizer *pass, const Cells *cells, Cell wanted)
{
    Type element = type_element(wanted.type);
    Value *lanes = new_values(pass, type_lanes(wanted.type));
    EACH(lane, type_lanes(wanted.type))
        lanes[lane] =
            cells_assemble(pass, cells, element, wanted.offset + lane * type_bits(element));
    return from_lanes(pass, wanted.type, lanes);
}

Value cells_read(Legalizer *pass, const Cells *cells, Cell wanted)
{
    uint32_t index = cells_find(cells, wanted.offset);
    uint32_t end = wanted.offset + wanted.bits;
    Cell first = index < cells->count ? cells->items[index] : (Cell){0};
    bool is_within_first = first.offset <= wanted.offset && end <= first.offset + first.bits;
    if (is_within_first && first.offset == wanted.offset &&
        type_bits(first.type) == type_bits(wanted.type))
        return bitcast(pass, wanted.type, first.value);
    if (is_within_first && type_is_vector(first.type) &&
        type_element_bits(first.type) == wanted.bits && type_bits(wanted.type) == wanted.bits &&
        (wanted.offset - first.offset) % wanted.bits == 0)
        return bitcast(pass, wanted.type,
                       lane_of(pass, first.value, (wanted.offset - first.offset) / wanted.bits));
    if (type_is_vector(wanted.type) && !(is_within_first && has_integer_twin(pass, wanted.type)))
        return read_lanes(pass, cells, wanted);

    Type integer = type_integer(type_bits(wanted.type));
    Value result = number(pass, integer, 0);
    for (; index < cells->count && cells->items[index].offset < end; index++)
        result = binary(pass, OP_OR, result, overlap(pass, cells->items[index], wanted, integer));
    return bitcast(pass, wanted.type, result);
}

Value cells_assemble(Legalizer *pass, const Cells *cells, Type type, uint32_t offset)
{
    Cells wanted = {0};
    add_cells(pass, &wanted, type, offset, UINT32_MAX);
    Indices registers = {0};
    EACH(index, wanted.count) {
        Value value = cells_read(pass, cells, wanted.items[index]);
        PUSH(pass->scratch, registers, value);
    }
    uint32_t taken = 0;
    return take_registers(pass, type, &registers, &taken);
}
