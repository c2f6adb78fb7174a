#include "analysis/linear_address.h"

#include "ir/constant.h"

enum { MOST_OFFSETS = 8, MOST_OPERATIONS = 12, MOST_EXPANSIONS = 20, MOST_LEAVES = 2 };

static void add_term(LinearAddress *sum, Term term)
{
    if (!linear_is_known(sum) || term.scale == 0)
        return;
    EACH(index, sum->count) {
        Term *held = &sum->terms[index];
        if (held->index != term.index || held->extension != term.extension)
            continue;
        held->scale += term.scale;
        if (held->scale == 0)
            *held = sum->terms[--sum->count];
        return;
    }
    if (sum->count < MOST_TERMS)
        sum->terms[sum->count] = term;
    sum->count++;
}

/* A constant pointer is a base, and no offset. */
static bool read_extended(const Body *body, Value value, Opcode extension, uint64_t *number)
{
    if (!constant_read(body, value, number) || type_is_pointer(type_of(body, value)))
        return false;
    if (extension != OP_ZEXT)
        *number = (uint64_t)sign_extend(*number, type_bits(type_of(body, value)));
    return true;
}

uint32_t split_term(const Body *body, Term term, Term parts[2])
{
    const Instruction *operation = at(body, term.index);
    uint64_t factor;
    parts[0] = (Term){operation->a, term.extension, term.scale};
    parts[1] = (Term){operation->b, term.extension, term.scale};
    switch (operation->opcode) {
    case OP_ZEXT: parts[0].extension = extension_of(operation); return 1;
    case OP_SEXT: parts[0].extension = OP_SEXT; return term.extension != OP_ZEXT;
    case OP_SUB: parts[1].scale = 0 - term.scale; /* fall through */
    case OP_ADD:
    case OP_PTRADD:
    case OP_OR: return commutes_with(operation, term.extension) ? 2 : 0;
    case OP_MUL:
        if (!read_extended(body, operation->b, term.extension, &factor))
            return 0;
        parts[0].scale *= factor;
        return commutes_with(operation, term.extension);
    case OP_SHL:
        if (!constant_read(body, operation->b, &factor) || factor >= type_bits(operation->type))
            return 0;
        parts[0].scale <<= factor;
        return commutes_with(operation, term.extension);
    default: return 0;
    }
}

void linear_add_index(LinearAddress *sum, const Body *body, Term term)
{
    Term pending[MOST_OPERATIONS + 2];
    uint32_t count = 0, operations = 0;
    for (pending[count++] = term; count > 0;) {
        term = pending[--count];
        uint64_t number;
        if (read_extended(body, term.index, term.extension, &number)) {
            sum->offset += number * term.scale;
            continue;
        }
        uint32_t parts = operations < MOST_OPERATIONS && !value_is_constant(term.index)
                             ? split_term(body, term, &pending[count])
                             : 0;
        if (parts == 0)
            add_term(sum, term);
        operations += parts != 0;
        count += parts;
    }
}

void linear_add_pointer(LinearAddress *sum, const Body *body, Value pointer)
{
    const Instruction *step = at(body, pointer);
    for (uint32_t steps = 0; steps < MOST_OFFSETS && step->opcode == OP_PTRADD &&
                             type_is_narrow_integer(type_of(body, step->b));
         steps++) {
        linear_add_index(sum, body, (Term){step->b, OP_NONE, 1});
        pointer = step->a;
        step = at(body, pointer);
    }
    sum->base = step->opcode == OP_ADDRESS ? SYMBOL_BASE | step->c : pointer;
    sum->offset += step->opcode == OP_ADDRESS ? constant_payload(step) : 0;
}

void linear_subtract(LinearAddress *sum, const LinearAddress *other)
{
    if (!linear_is_known(other))
        sum->count = other->count;
    sum->offset -= other->offset;
    for (uint32_t index = 0; index < other->count && linear_is_known(sum); index++) {
        Term term = other->terms[index];
        term.scale = 0 - term.scale;
        add_term(sum, term);
    }
}

static void add_part(LinearAddress *sum, const Body *body, Term part)
{
    uint64_t number;
    if (read_extended(body, part.index, part.extension, &number))
        sum->offset += number * part.scale;
    else
        add_term(sum, part);
}

static Term take_term(LinearAddress *sum, uint32_t index)
{
    Term term = sum->terms[index];
    sum->terms[index] = sum->terms[--sum->count];
    return term;
}

/* If the term is x * y and one of the leaves is -x' * y, where x - x' is a constant, adds that
 * multiple of y to the sum in place of both. */
static bool cancel_products(LinearAddress *sum, LinearAddress *leaves, const Body *body, Term term)
{
    const Instruction *product = at(body, term.index);
    if (product->opcode != OP_MUL || !commutes_with(product, term.extension))
        return false;
    EACH(index, leaves->count) {
        Term held = leaves->terms[index];
        const Instruction *other = at(body, held.index);
        if (held.scale != 0 - term.scale || held.extension != term.extension ||
            other->opcode != OP_MUL || !commutes_with(other, term.extension))
            continue;
        EACH(pairing, 4) {
            uint32_t own = pairing & 1, theirs = pairing >> 1;
            if (product->operands[own] != other->operands[theirs])
                continue;
            LinearAddress rest;
            linear_start(&rest, 0);
            linear_add_index(&rest, body, (Term){product->operands[!own], term.extension, 1});
            linear_add_index(&rest, body,
                             (Term){other->operands[!theirs], term.extension, UINT64_MAX});
            if (rest.count > 0)
                continue;
            take_term(leaves, index);
            add_part(sum, body,
                     (Term){product->operands[own], term.extension, term.scale * rest.offset});
            return true;
        }
    }
    return false;
}

static uint32_t latest_term(const LinearAddress *sum)
{
    uint32_t latest = 0;
    EACH(index, sum->count)
        if (value_index(sum->terms[index].index) > value_index(sum->terms[latest].index))
            latest = index;
    return latest;
}

static bool extends_word(const Body *body, Term term)
{
    return term.extension != OP_NONE && type_of(body, term.index) == TYPE_I32;
}

/* The latest term is split first: an operand has a lower number, so it is no part of another. */
bool linear_distance(const Body *body, Value from, Value to, Distance *distance)
{
    LinearAddress sum, leaves;
    linear_start(&sum, 0);
    linear_start(&leaves, 0);
    add_term(&sum, (Term){to, OP_NONE, 1});
    add_term(&sum, (Term){from, OP_NONE, UINT64_MAX});
    for (uint32_t left = MOST_EXPANSIONS; sum.count > 0; left--) {
        if (left == 0 || !linear_is_known(&sum) || leaves.count > MOST_LEAVES)
            return false;
        Term term = take_term(&sum, latest_term(&sum)), parts[2];
        bool is_last = sum.count + leaves.count == 0 && extends_word(body, term);
        uint32_t count =
            is_last || value_is_constant(term.index) ? 0 : split_term(body, term, parts);
        EACH(index, count)
            add_part(&sum, body, parts[index]);
        if (count == 0 && !cancel_products(&sum, &leaves, body, term))
            add_term(&leaves, term);
    }
    *distance = (Distance){leaves.count ? leaves.terms[0] : (Term){0}, sum.offset};
    return leaves.count == 0 || (leaves.count == 1 && extends_word(body, leaves.terms[0]));
}

bool linear_equal(const LinearAddress *a, const LinearAddress *b)
{
    if (a->base != b->base || a->offset != b->offset || a->count != b->count)
        return false;
    LinearAddress difference = *a;
    linear_subtract(&difference, b);
    return difference.count == 0;
}

bool is_wide_pointer(const Analyses *analyses, Type type)
{
    if (!type_is_scalar_pointer(type) ||
        type_without_pointers(analyses->function->types, type) != TYPE_I64)
        return false;
    const Space *space = spec_space(analyses->target->spec, type_address_space(type));
    return space && !space->is_small;
}
