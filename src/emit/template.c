/* Fills in the template of a rule or an intrinsic. Its operands start with its instruction. */
#include "emit/writer.h"

static char *write_results(Writer *writer, char *to, Value root, const Piece *piece)
{
    Results results = results_of(writer->body, root);
    uint32_t count = piece->count ? piece->count : results.count;
    bool has_braces = count > 1 && !piece->is_bare;
    if (has_braces)
        *to++ = '{';
    EACH(index, count)
        to = write_operand(writer, index ? WRITE_LITERAL(to, ", ") : to,
                           results.first + piece->first + index);
    if (has_braces)
        *to++ = '}';
    return to;
}

static char *write_group(Writer *writer, char *to, const Operand *operands, const Piece *piece)
{
    bool has_braces =
        (piece->count > 1 || operand_form(*operands) == OPERAND_TUPLE) && !piece->is_bare;
    if (has_braces)
        *to++ = '{';
    to = write_operands(writer, to, operands, piece->count);
    if (has_braces)
        *to++ = '}';
    return to;
}

static char *write_width(const Writer *writer, char *to, Value value)
{
    return write_decimal(to, type_bits(type_of(writer->body, value)));
}

/* The value of an operand, or of the base of an address. */
static Value value_behind(const Writer *writer, Operand operand)
{
    if (operand_form(operand) == OPERAND_TUPLE)
        return NO_VALUE;
    return operand_form(operand) == OPERAND_SUM ? *parts_of(writer, operand)
                                                : operand_value(operand);
}

/* The registers that a load or store transfers. */
static uint32_t count_lanes(const Writer *writer, const Instruction *access)
{
    if (access->opcode != OP_STORE)
        return results_of(writer->body, (Value)(access - writer->body->instructions.items)).count;
    const Instruction *stored = &writer->body->instructions.items[value_index(access->b)];
    return stored->opcode == OP_TUPLE ? stored->b : 1;
}

static SpecString modifier_word(const Writer *writer, const Instruction *root, uint32_t number)
{
    const Modifier *modifier = &SPEC_TABLE(writer->spec, Modifier, modifiers)[number];
    uint32_t properties =
        opcode_is(root->opcode, ACCESSES) ? 0 : flags_with_modes(root->flags, writer->modes);
    return condition_holds(modifier->condition, properties) ? modifier->text : 0;
}

static bool is_plain_access(const Instruction *access)
{
    return ((access->opcode == OP_LOAD) | (access->opcode == OP_STORE)) &
           (access->access.order == ORDER_NONE);
}

static SpecString order_word(const Spec *spec, const Instruction *access)
{
    if (!is_plain_access(access))
        return spec->orders[access->access.order];
    return access->access.manner == MANNER_VOLATILE ? spec->volatile_spelling : 0;
}

static SpecString element_word(const Writer *writer, const Instruction *access)
{
    const Spec *spec = writer->spec;
    Type type = access->c;
    if (type_is_vector(type) && count_lanes(writer, access) > 1)
        type = type_element(type);
    const SpecType *element = &SPEC_TABLE(spec, SpecType, types)[spec_type_index(spec, type)];
    return access->access.is_signed && element->signed_access ? element->signed_access
                                                              : element->access;
}

/* For a hole that comes to one of the spec's strings. */
static ALWAYS_INLINE SpecString word_for(const Writer *writer, Value value, const Piece *piece)
{
    const Spec *spec = writer->spec;
    const Instruction *root = &writer->body->instructions.items[value];
    if (piece->hole == HOLE_MODIFIER)
        return modifier_word(writer, root, piece->first);
    if (piece->hole == HOLE_SPACE)
        return spec_space(spec, root->access.space)->spelling;
    if (piece->hole == HOLE_ELEMENT)
        return element_word(writer, root);
    if (piece->hole == HOLE_ORDER)
        return order_word(spec, root);
    return is_plain_access(root) ? 0 : spec->scopes[root->access.scope];
}

static char *write_lanes(const Writer *writer, char *to, const Instruction *access)
{
    uint32_t lanes = count_lanes(writer, access);
    return lanes > 1 ? write_decimal(WRITE_LITERAL(to, ".v"), lanes) : to;
}

/* Returns the piece after them. */
static const Piece *skip_templates(const Piece *piece, uint32_t count)
{
    for (uint32_t open = count; open; piece++) {
        if (piece->hole == HOLE_CHOICE)
            open += piece->count;
        open -= piece->hole == HOLE_END;
    }
    return piece;
}

static char *fill(Writer *writer, char *to, const Operand *operands, const Piece *piece);

static char *write_choice(Writer *writer, char *to, const Operand *operands, const Piece *choice)
{
    uint64_t picked;
    if (!constant_read(writer->body, value_behind(writer, operands[1 + choice->first]), &picked) ||
        picked >= choice->count)
        function_fail(writer->function, at(writer->body, operands[0])->location,
                      "operand %u must be a constant below %u", choice->first + 1U, choice->count);
    return fill(writer, to, operands, skip_templates(choice + 1, (uint32_t)picked));
}

/* The slow path, for any kind of piece. Needs room. A choice is written with its alternative. */
OUT_OF_LINE static char *write_piece(Writer *writer, char *to, const Operand *operands,
                                     const Piece *piece)
{
    const Body *body = writer->body;
    Value root = operands[0];
    to = write_word(writer, to, piece->text);
    switch (piece->hole) {
    case HOLE_END: return to;
    case HOLE_RESULT: return write_results(writer, to, root, piece);
    case HOLE_OPERAND: return write_group(writer, to, &operands[1 + piece->first], piece);
    case HOLE_CHOICE: return write_choice(writer, to, operands, piece);
    case HOLE_LANES: return write_lanes(writer, to, at(body, root));
    case HOLE_BITS_OF_OPERAND:
        return write_width(writer, to, value_behind(writer, operands[1 + piece->first]));
    case HOLE_BITS_OF_RESULT:
        return write_width(writer, to, results_of(body, root).first + piece->first);
    default: return write_word(writer, to, word_for(writer, root, piece));
    }
}

/* Most pieces are a short text and then a register or number that has been spelled before. */
static ALWAYS_INLINE char *fill_inline(Writer *writer, char *to, const Operand *operands,
                                       const Piece *piece)
{
    const char *strings = writer->strings;
    for (;; piece++) {
        to = make_room(writer, to);
        if (piece->shortcut < SHORTCUT_WORD) {
            Operand operand = operands[piece->shortcut];
            const OperandText *spelling = known_text(writer, operand);
            if (spelling)
                to = copy_operand_text(copy_short_string(to, strings, piece->text), spelling);
            else if (piece->shortcut == 0 || operand_form(operand) == OPERAND_TUPLE)
                to = write_piece(writer, to, operands, piece);
            else
                to = write_other_operand(writer, copy_short_string(to, strings, piece->text),
                                         operand);
        } else if (piece->shortcut == SHORTCUT_END) {
            return copy_short_string(to, strings, piece->text);
        } else if (piece->shortcut == SHORTCUT_WORD) {
            to = copy_short_string(to, strings, piece->text);
            to = write_word(writer, to, word_for(writer, operands[0], piece));
        } else {
            to = write_piece(writer, to, operands, piece);
            if (piece->hole == HOLE_END)
                return to;
            if (piece->hole == HOLE_CHOICE)
                piece = skip_templates(piece + 1, piece->count) - 1;
        }
    }
}

OUT_OF_LINE static char *fill(Writer *writer, char *to, const Operand *operands, const Piece *piece)
{
    return fill_inline(writer, to, operands, piece);
}

/* Names the result before the template is filled in, so that its hole takes the fast path. */
static inline void name_result(Writer *writer, const Statement *statement, Value value)
{
    if (statement->own_class)
        spell_new_register(writer, &writer->operand_texts[0][value], statement->own_class - 1U);
    else if (writer->body->instructions.items[value].type != TYPE_VOID)
        register_of(writer, value);
}

OUT_OF_LINE char *write_by_rules(Writer *writer, char *to, bool continues)
{
    const Instruction *instructions = writer->body->instructions.items;
    const Statement *statement = writer->statement;
    const Operand *operands = operands_for(writer, statement);
    do {
        name_result(writer, statement, operands[0]);
        to = fill_inline(writer, to, operands,
                         &SPEC_TABLE(writer->spec, Piece, pieces)[statement->pieces]);
        operands = operands_for(writer, ++statement);
    } while (statement->rule && !statement->moves_constants && continues &&
             !starts_line(writer, instructions[operands[0]].location));
    writer->statement = statement - 1;
    return to;
}

char *write_intrinsic(Writer *writer, char *to, const Operand *operands, uint32_t instance)
{
    const Spec *spec = writer->spec;
    SplitString mnemonic = spec_instance(spec, instance)->mnemonic;
    to = write_word(writer, make_room(writer, to), mnemonic.head);
    to = write_word(writer, to, mnemonic.tail);
    name_result(writer, writer->statement, operands[0]);
    return fill(writer, to, operands,
                &SPEC_TABLE(spec, Piece, pieces)[spec_intrinsic(spec, instance)->pieces]);
}
