/* Fills in the template of a rule or an intrinsic. */
#include "emit/writer.h"

typedef struct {
    Writer *writer;
    const Instruction *root;
    const Operand *operands;
    Results results;
} Filling;

/* The spec's strings may be read this far, whatever their length. */
enum { SHORT_TEXT = 32 };

/* Needs room for SHORT_TEXT bytes more than it writes. Returns the end. */
static inline char *copy_literal(char *to, const char *literal, size_t length)
{
    if (length <= SHORT_TEXT)
        memcpy(to, literal, SHORT_TEXT);
    else
        memcpy(to, literal, length);
    return to + length;
}

void write_word(Writer *writer, SpecString word)
{
    Text *text = &writer->text;
    const char *letters = spec_text(writer->spec, word);
    size_t length = strlen(letters);
    text_commit(text, copy_literal(text_reserve(text, length + SHORT_TEXT), letters, length));
}

static void write_results(const Filling *filling, const Piece *piece)
{
    Writer *writer = filling->writer;
    uint32_t count = piece->count ? piece->count : filling->results.count;
    bool has_braces = count > 1 && !piece->is_bare;
    if (has_braces)
        text_add_char(&writer->text, '{');
    EACH(index, count) {
        if (index)
            TEXT_ADD(&writer->text, ", ");
        write_spelling(writer, register_of(writer, filling->results.first + piece->first + index));
    }
    if (has_braces)
        text_add_char(&writer->text, '}');
}

static void write_operands(const Filling *filling, const Piece *piece)
{
    Writer *writer = filling->writer;
    const Operand *operands = &filling->operands[piece->first];
    bool has_braces = (piece->count > 1 || operands->form == OPERAND_TUPLE) && !piece->is_bare;
    if (has_braces)
        text_add_char(&writer->text, '{');
    EACH(index, piece->count) {
        if (index)
            TEXT_ADD(&writer->text, ", ");
        write_operand(writer, &operands[index]);
    }
    if (has_braces)
        text_add_char(&writer->text, '}');
}

static void write_modifier(const Filling *filling, const Piece *piece)
{
    Writer *writer = filling->writer;
    const Modifier *modifier = &SPEC_TABLE(writer->spec, Modifier, modifiers)[piece->first];
    uint32_t properties =
        target_properties(writer->target, filling->root, writer->function->flushes_f32);
    if (condition_holds(modifier->condition, properties))
        write_word(writer, modifier->text);
}

static bool is_plain_access(const Instruction *access)
{
    return (access->opcode == OP_LOAD || access->opcode == OP_STORE) &&
           access->access.order == ORDER_NONE;
}

static void write_order(Writer *writer, const Instruction *access)
{
    if (!is_plain_access(access))
        write_word(writer, writer->spec->orders[access->access.order]);
    else if (access->access.manner == MANNER_VOLATILE)
        write_word(writer, writer->spec->volatile_spelling);
}

/* The registers that a load or store transfers. */
static uint32_t count_lanes(const Filling *filling)
{
    if (filling->root->opcode != OP_STORE)
        return filling->results.count;
    const Instruction *stored = at(filling->writer->body, filling->root->b);
    return stored->opcode == OP_TUPLE ? stored->b : 1;
}

static void write_lanes(const Filling *filling)
{
    uint32_t lanes = count_lanes(filling);
    if (lanes > 1) {
        TEXT_ADD(&filling->writer->text, ".v");
        text_add_unsigned(&filling->writer->text, lanes);
    }
}

static void write_element(const Filling *filling)
{
    const Spec *spec = filling->writer->spec;
    const Instruction *access = filling->root;
    Type type = count_lanes(filling) > 1 ? type_element(access->c) : access->c;
    const SpecType *element = &SPEC_TABLE(spec, SpecType, types)[spec_type_index(spec, type)];
    bool is_signed = access->access.is_signed && element->signed_access;
    write_word(filling->writer, is_signed ? element->signed_access : element->access);
}

static void write_width(Writer *writer, Value value)
{
    text_add_unsigned(&writer->text, type_bits(type_of(writer->body, value)));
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

static const Piece *fill(const Filling *filling, const Piece *piece);

/* Returns the piece after the last alternative. */
static const Piece *write_choice(const Filling *filling, const Piece *choice)
{
    const Writer *writer = filling->writer;
    uint64_t picked;
    if (!constant_read(writer->body, filling->operands[choice->first].value, &picked) ||
        picked >= choice->count)
        function_fail(writer->function, filling->root->location,
                      "operand %u must be a constant below %u", choice->first + 1U, choice->count);
    const Piece *piece = choice + 1;
    EACH(index, choice->count)
        piece = index == picked ? fill(filling, piece) : skip_template(piece);
    return piece;
}

/* Returns the next piece. */
OUT_OF_LINE static const Piece *fill_hole(const Filling *filling, const Piece *piece)
{
    Writer *writer = filling->writer;
    const Instruction *root = filling->root;
    switch ((Hole)piece->hole) {
    case HOLE_END: break;
    case HOLE_RESULT: write_results(filling, piece); break;
    case HOLE_OPERAND: write_operands(filling, piece); break;
    case HOLE_MODIFIER: write_modifier(filling, piece); break;
    case HOLE_CHOICE: return write_choice(filling, piece);
    case HOLE_SPACE:
        write_word(writer, spec_space(writer->spec, root->access.space)->spelling);
        break;
    case HOLE_ORDER: write_order(writer, root); break;
    case HOLE_SCOPE:
        if (!is_plain_access(root))
            write_word(writer, writer->spec->scopes[root->access.scope]);
        break;
    case HOLE_LANES: write_lanes(filling); break;
    case HOLE_ELEMENT: write_element(filling); break;
    case HOLE_BITS_OF_RESULT: write_width(writer, filling->results.first + piece->first); break;
    case HOLE_BITS_OF_OPERAND: write_width(writer, filling->operands[piece->first].value); break;
    }
    return piece + 1;
}

/* Returns the piece after the template. The end of the text stays in a register until a hole comes
 * to more than one register or number. */
static const Piece *fill(const Filling *filling, const Piece *piece)
{
    Writer *writer = filling->writer;
    Text *text = &writer->text;
    const char *strings = spec_text(writer->spec, 0);
    for (char *at = text_reserve(text, 0);; piece++) {
        size_t room = (size_t)piece->length + SHORT_TEXT + sizeof(Spelling);
        if (room >= (size_t)(text->bytes.items + text->bytes.capacity - at)) {
            text_commit(text, at);
            at = text_reserve(text, room);
        }
        at = copy_literal(at, strings + piece->text, piece->length);
        const Spelling *spelling = NULL;
        if (piece->hole == HOLE_OPERAND && piece->count == 1)
            spelling = known_spelling(writer, &filling->operands[piece->first]);
        else if (piece->hole == HOLE_RESULT && filling->results.count == 1)
            spelling = register_of(writer, filling->results.first);
        if (spelling) {
            at = copy_spelling(at, spelling);
            continue;
        }
        text_commit(text, at);
        if (piece->hole == HOLE_END)
            return piece + 1;
        piece = fill_hole(filling, piece) - 1;
        at = text->bytes.items + text->bytes.count;
    }
}

void write_template(Writer *writer, Value value, uint32_t first_piece)
{
    Filling filling = {
        .writer = writer,
        .root = &writer->body->instructions.items[value],
        .operands = operands_for(writer, value),
        .results = results_of(writer->body, value),
    };
    fill(&filling, &SPEC_TABLE(writer->spec, Piece, pieces)[first_piece]);
}

void write_intrinsic(Writer *writer, Value value, uint32_t instance)
{
    SpecHalves mnemonic = spec_instance(writer->spec, instance)->mnemonic;
    write_word(writer, mnemonic.head);
    write_word(writer, mnemonic.tail);
    write_template(writer, value, spec_intrinsic(writer->spec, instance)->pieces);
}
