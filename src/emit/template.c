/* Fills in the template of a rule or an intrinsic. Its operands start with its instruction. */
#include "emit/writer.h"

/* A piece with a short text takes no more, if its hole is one register, number or short word. */
enum { PIECE_ROOM = 2 * SHORT_STRING };

void write_word(Writer *writer, SpecString word)
{
    Text *text = &writer->text;
    String string = spec_string(writer->spec, word);
    if (string.length > SHORT_STRING) {
        text_add(text, string);
        return;
    }
    memcpy(text_reserve(text, SHORT_STRING), string.data, SHORT_STRING);
    text->bytes.count += string.length;
}

static void write_results(Writer *writer, Value root, const Piece *piece)
{
    Results results = results_of(writer->body, root);
    uint32_t count = piece->count ? piece->count : results.count;
    bool has_braces = count > 1 && !piece->is_bare;
    if (has_braces)
        text_add_char(&writer->text, '{');
    EACH(index, count) {
        if (index)
            TEXT_ADD(&writer->text, ", ");
        write_spelling(writer, register_of(writer, results.first + piece->first + index));
    }
    if (has_braces)
        text_add_char(&writer->text, '}');
}

static void write_operands(Writer *writer, const Operand *operands, const Piece *piece)
{
    bool has_braces =
        (piece->count > 1 || operand_form(*operands) == OPERAND_TUPLE) && !piece->is_bare;
    if (has_braces)
        text_add_char(&writer->text, '{');
    EACH(index, piece->count) {
        if (index)
            TEXT_ADD(&writer->text, ", ");
        write_operand(writer, operands[index]);
    }
    if (has_braces)
        text_add_char(&writer->text, '}');
}

static void write_width(Writer *writer, Value value)
{
    text_add_unsigned(&writer->text, type_bits(type_of(writer->body, value)));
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

#define NO_WORD UINT32_MAX

/* What the hole comes to, if that is one of the spec's strings. */
static inline SpecString word_for(const Writer *writer, const Instruction *root, const Piece *piece)
{
    const Spec *spec = writer->spec;
    switch (piece->hole) {
    case HOLE_MODIFIER: return modifier_word(writer, root, piece->first);
    case HOLE_SPACE: return spec_space(spec, root->access.space)->spelling;
    case HOLE_ORDER: return order_word(spec, root);
    case HOLE_SCOPE: return is_plain_access(root) ? 0 : spec->scopes[root->access.scope];
    case HOLE_LANES: return type_is_vector(root->c) ? NO_WORD : 0;
    case HOLE_ELEMENT: return element_word(writer, root);
    default: return NO_WORD;
    }
}

static void write_lanes(Writer *writer, const Instruction *access)
{
    uint32_t lanes = count_lanes(writer, access);
    if (lanes > 1) {
        TEXT_ADD(&writer->text, ".v");
        text_add_unsigned(&writer->text, lanes);
    }
}

/* Returns the piece after the template. */
static const Piece *skip_template(const Piece *piece)
{
    for (uint32_t open = 1; open; piece++) {
        if (piece->hole == HOLE_CHOICE)
            open += piece->count;
        open -= piece->hole == HOLE_END;
    }
    return piece;
}

static const Piece *fill(Writer *writer, const Operand *operands, const Piece *piece);

/* Returns the piece after the last alternative. */
static const Piece *write_choice(Writer *writer, const Operand *operands, const Piece *choice)
{
    uint64_t picked;
    if (!constant_read(writer->body, value_behind(writer, operands[1 + choice->first]), &picked) ||
        picked >= choice->count)
        function_fail(writer->function, at(writer->body, operands[0])->location,
                      "operand %u must be a constant below %u", choice->first + 1U, choice->count);
    const Piece *piece = choice + 1;
    EACH(index, choice->count)
        piece = index == picked ? fill(writer, operands, piece) : skip_template(piece);
    return piece;
}

/* Any hole but the end. Returns the next piece. */
OUT_OF_LINE static const Piece *fill_hole(Writer *writer, const Operand *operands,
                                          const Piece *piece)
{
    const Operand *operand = &operands[1 + piece->first];
    Value root = operands[0];
    switch (piece->hole) {
    case HOLE_RESULT: write_results(writer, root, piece); break;
    case HOLE_OPERAND: write_operands(writer, operand, piece); break;
    case HOLE_CHOICE: return write_choice(writer, operands, piece);
    case HOLE_LANES: write_lanes(writer, at(writer->body, root)); break;
    case HOLE_BITS_OF_OPERAND: write_width(writer, value_behind(writer, *operand)); break;
    case HOLE_BITS_OF_RESULT:
        write_width(writer, results_of(writer->body, root).first + piece->first);
        break;
    default: write_word(writer, word_for(writer, at(writer->body, root), piece));
    }
    return piece + 1;
}

/* Returns the piece after the template. The end of the text stays in a register for as long as each
 * text is short and each hole comes to a register, a number or a short word. */
static const Piece *fill(Writer *writer, const Operand *operands, const Piece *piece)
{
    Text *text = &writer->text;
    const char *strings = SPEC_TABLE(writer->spec, char, strings);
    for (;;) {
        char *at = text_reserve(text, PIECE_ROOM);
        const char *limit = text->bytes.items + text->bytes.capacity - PIECE_ROOM;
        do {
            const char *literal = strings + piece->text;
            size_t length = (uint8_t)*literal;
            memcpy(at, literal + 1, SHORT_STRING);
            if (piece->shortcut != NO_SHORTCUT) {
                at += length;
                const Spelling *spelling = known_spelling(writer, operands[piece->shortcut]);
                if (!spelling)
                    goto hole;
                at = copy_spelling(at, spelling);
                continue;
            }
            if (length > SHORT_STRING) {
                text_commit(text, at);
                write_word(writer, piece->text);
                if (piece->hole == HOLE_END)
                    return piece + 1;
                goto committed;
            }
            at += length;
            if (piece->hole == HOLE_END) {
                text_commit(text, at);
                return piece + 1;
            }
            SpecString word =
                word_for(writer, &writer->body->instructions.items[operands[0]], piece);
            if (word == NO_WORD || (length = (uint8_t)strings[word]) > SHORT_STRING)
                goto hole;
            memcpy(at, strings + word + 1, SHORT_STRING);
            at += length;
        } while (piece++, at <= limit);
        text_commit(text, at);
        continue;
    hole:
        text_commit(text, at);
    committed:
        piece = fill_hole(writer, operands, piece);
    }
}

void write_template(Writer *writer, const Operand *operands, uint32_t first_piece)
{
    if (writer->body->instructions.items[operands[0]].type != TYPE_VOID)
        register_of(writer, operands[0]);
    fill(writer, operands, &SPEC_TABLE(writer->spec, Piece, pieces)[first_piece]);
}

void write_intrinsic(Writer *writer, const Operand *operands, uint32_t instance)
{
    SpecHalves mnemonic = spec_instance(writer->spec, instance)->mnemonic;
    write_word(writer, mnemonic.head);
    write_word(writer, mnemonic.tail);
    write_template(writer, operands, spec_intrinsic(writer->spec, instance)->pieces);
}
