#include "analysis/linear_address.h"

#include "ir/constant.h"

enum { MOST_OFFSETS = 8, MOST_OPERATIONS = 12 };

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

/* Whether extending the result is the same as extending the operands. */
static bool commutes_with(const Instruction *operation, Opcode extension)
{
    if (operation->opcode == OP_OR)
        return operation->flags & DISJOINT;
    return extension == OP_NONE ||
           (operation->flags & (extension == OP_SEXT ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP));
}

static bool read_extended(const Body *body, Value value, Opcode extension, uint64_t *number)
{
    if (!constant_read(body, value, number))
        return false;
    if (extension != OP_ZEXT)
        *number = (uint64_t)sign_extend(*number, type_bits(type_of(body, value)));
    return true;
}

/* The terms that one is the sum of; none if it cannot be taken apart. */
static uint32_t split_term(const Body *body, Term term, Term parts[2])
{
    const Instruction *operation = at(body, term.index);
    uint64_t factor;
    parts[0] = (Term){operation->a, term.extension, term.scale};
    parts[1] = (Term){operation->b, term.extension, term.scale};
    switch (operation->opcode) {
    case OP_ZEXT:
        parts[0].extension = operation->flags & NON_NEGATIVE ? OP_SEXT : OP_ZEXT;
        return 1;
    case OP_SEXT: parts[0].extension = OP_SEXT; return term.extension != OP_ZEXT;
    case OP_SUB: parts[1].scale = 0 - term.scale; /* fall through */
    case OP_ADD:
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

bool linear_equal(const LinearAddress *a, const LinearAddress *b)
{
    if (a->base != b->base || a->offset != b->offset || a->count != b->count)
        return false;
    LinearAddress difference = *a;
    linear_subtract(&difference, b);
    return difference.count == 0;
}
