/* Refuses actions that the legaliser could not carry out, or that would never end. */
#include "spec/needs.h"
#include "spec/sections.h"
#include "spec/words.h"

typedef struct {
    Loader *loader;
    const Spec *spec;
    Opcode opcode;
    uint8_t *visits; /* by row */
    uint32_t depth;
} Checker;

enum { UNVISITED, ON_PATH, VISITED };

static uint32_t row_index(const Checker *checker, const LegalityRow *row)
{
    return (uint32_t)(row - SPEC_TABLE(checker->spec, LegalityRow, legality));
}

static const Tree *tree_of(const Checker *checker, const LegalityRow *row)
{
    return loader_row_tree(checker->loader, checker->spec, row);
}

static Type type_at(const Checker *checker, uint32_t type_index)
{
    return SPEC_TABLE(checker->spec, SpecType, types)[type_index].type;
}

static const char *name_of(const Checker *checker, Type type)
{
    return loader_type_name(checker->loader, type);
}

static void follow(Checker *checker, const LegalityRow *row, Type type);

static void follow_all(Checker *checker, const LegalityRow *from, Type type, uint32_t source)
{
    const Spec *spec = checker->spec;
    for (const LegalityRow *row = spec_legality(spec, checker->opcode, spec_type_index(spec, type));
         row; row = next_legality_row(row)) {
        if (row->source && row->source != source)
            continue;
        if (checker->visits[row_index(checker, row)] == ON_PATH) {
            const Tree *a = tree_of(checker, from), *b = tree_of(checker, row);
            TREE_FAIL(a->file->layer > b->file->layer ? a : b,
                      "the actions for %s form a cycle that leads from %s back to it",
                      opcode_name(checker->opcode), name_of(checker, type));
        }
        follow(checker, row, type);
    }
}

/* Visits the rows of the same operation that this row's action leads to, to find cycles. */
static void follow(Checker *checker, const LegalityRow *row, Type type)
{
    uint8_t *visit = &checker->visits[row_index(checker, row)];
    if (*visit == VISITED)
        return;
    if (++checker->depth > LIMIT_NESTING)
        TREE_FAIL(tree_of(checker, row), "promotions pass the limit of %d steps", LIMIT_NESTING);
    *visit = ON_PATH;
    if (row->action == ACTION_PROMOTE)
        follow_all(checker, row, row->through, row->source);
    if (row->action == ACTION_PROMOTE && opcode_is(checker->opcode, CONVERTS))
        follow_all(checker, row, type, spec_type_index(checker->spec, row->through));
    if (row->action == ACTION_CUSTOM && row->lowering == LOWERING_HALVES && type == TYPE_I64)
        follow_all(checker, row, TYPE_I32, 0);
    *visit = VISITED;
    checker->depth--;
}

static void check_has_class(const Checker *checker, const LegalityRow *row, Type type)
{
    const Spec *spec = checker->spec;
    Requirement held =
        requirement_of_type(checker->loader, spec_type_index(spec, row->through), false);
    const Requirement *applies = &SPEC_TABLE(spec, Requirement, requirements)[row->needs];
    EACH(gpu, spec->gpus.count)
        if (applies->version[gpu] < held.version[gpu])
            TREE_FAIL(tree_of(checker, row),
                      "%s is promoted to %s, which has no register class on %s",
                      name_of(checker, type), name_of(checker, row->through),
                      spec_text(spec, SPEC_TABLE(spec, Gpu, gpus)[gpu].name));
}

static bool is_one_of(Opcode opcode, const char *names)
{
    return words_find(names, string_from(opcode_name(opcode))) != NO_WORD;
}

static bool is_wider(Type wide, Type narrow)
{
    return type_kind(wide) == type_kind(narrow) && type_lanes(wide) == type_lanes(narrow) &&
           type_element_bits(wide) > type_element_bits(narrow);
}

static void check_promotion(Checker *checker, const LegalityRow *row, Type type)
{
    Opcode opcode = checker->opcode;
    const Tree *tree = tree_of(checker, row);
    if (!opcode_is(opcode, LANEWISE) || type_is_vector(type) ||
        is_one_of(opcode, "select freeze trunc zext sext"))
        TREE_FAIL(tree, "%s on %s cannot be promoted", opcode_name(opcode), name_of(checker, type));
    follow(checker, row, type);
    bool converts = opcode_is(opcode, CONVERTS);
    if (converts && !type_is_float(row->through))
        TREE_FAIL(tree, "a conversion can only be promoted to a float");
    if (!is_wider(row->through, type) &&
        !(converts && is_wider(row->through, type_at(checker, row->source))))
        TREE_FAIL(tree, "%s cannot be promoted to %s, which is not a wider type of its kind",
                  name_of(checker, type), name_of(checker, row->through));
    check_has_class(checker, row, type);
}

static bool lowering_fits(Lowering lowering, Opcode opcode, Type type)
{
    bool is_integer = type_is_scalar_integer(type);
    switch (lowering) {
    case LOWERING_THROUGH_FMA: return is_one_of(opcode, "fadd fsub fmul") && type_is_float(type);
    case LOWERING_AS_INTEGER: return is_one_of(opcode, "select freeze and or xor") && !is_integer;
    case LOWERING_HALVES:
        if (opcode == OP_EXTRACT_ELEMENT)
            return type_lanes(type) == 2;
        return is_one_of(opcode, "bswap fshl fshr") && type == TYPE_I64;
    case LOWERING_BYTES:
        if (opcode == OP_BSWAP)
            return type == TYPE_I32;
        return is_one_of(opcode, "build extractelement insertelement shufflevector") &&
               type == type_vector(TYPE_I8, 4);
    default: return opcode == OP_ROUND && (type == TYPE_F32 || type == TYPE_F64);
    }
}

static void check_row(Checker *checker, const LegalityRow *row, Type type)
{
    const char *operation = opcode_name(checker->opcode);
    if (row->action == ACTION_PROMOTE)
        check_promotion(checker, row, type);
    if (row->action == ACTION_CUSTOM && !lowering_fits(row->lowering, checker->opcode, type))
        TREE_FAIL(tree_of(checker, row), "the lowering %.*s does not fit %s on %s",
                  SHOW(words_at(LOWERING_WORDS, row->lowering)), operation, name_of(checker, type));
    if (row->action == ACTION_EXPAND && opcode_is(checker->opcode, TRANSCENDENTAL) &&
        !type_is_vector(type))
        TREE_FAIL(tree_of(checker, row), "%s on %s has no expansion", operation,
                  name_of(checker, type));
    if (row->action == ACTION_LIBCALL &&
        (!opcode_is(checker->opcode, LANEWISE) || type_is_vector(type) ||
         is_one_of(checker->opcode, "icmp fcmp select freeze trunc zext sext")))
        TREE_FAIL(tree_of(checker, row), "%s on %s cannot be a libcall", operation,
                  name_of(checker, type));
}

void check_actions(Loader *loader, const Spec *spec)
{
    Checker checker = {loader, spec, .visits = NEW(loader->arena, uint8_t, spec->legality.count)};
    for (; checker.opcode < OPCODE_COUNT; checker.opcode++)
        EACH(type_index, spec->types.count)
            for (const LegalityRow *row = spec_legality(spec, checker.opcode, type_index); row;
                 row = next_legality_row(row))
                check_row(&checker, row, type_at(&checker, type_index));
}
