/* Expansions bottom out in a few primitive operations, which have no expansion themselves. On every
 * GPU and version, a spec must give each of those some other action. */
#include "spec/sections.h"
#include "spec/target.h"

typedef struct {
    Loader *loader;
    Target target;
} Checker;

/* The row that sent the pair to be expanded, or else the last of its rows. */
static const Tree *culprit(const Checker *checker, Opcode opcode, Type type, Type source)
{
    const Spec *spec = checker->target.spec;
    const Tree *tree = LAST(checker->loader->documents);
    for (const LegalityRow *row = spec_legality(spec, opcode, spec_type_index(spec, type)); row;
         row = next_legality_row(row)) {
        if (row->source && row->source != spec_type_index(spec, source))
            continue;
        tree = loader_row_tree(checker->loader, spec, row);
        if (row->action == ACTION_EXPAND)
            break;
    }
    return tree;
}

static void demand(const Checker *checker, Opcode opcode, Type type, Type source, const char *why)
{
    const Target *target = &checker->target;
    if (!target_legality(target, opcode, type, source, 0))
        TREE_FAIL(culprit(checker, opcode, type, source),
                  "%s on %s has no expansion%s, so it needs another action on %s",
                  opcode_name(opcode), loader_type_name(checker->loader, type), why,
                  spec_text(target->spec, target_gpu(target)->name));
}

static void demand_each(const Checker *checker, const Opcode *opcodes, Type type)
{
    for (; *opcodes != OP_NONE; opcodes++)
        demand(checker, *opcodes, type, TYPE_VOID, "");
}

static void demand_for_lowering(const Checker *checker, Opcode opcode, Type type)
{
    static const char WHY[] = " and a custom lowering needs it";
    const LegalityRow *row = target_legality(&checker->target, opcode, type, TYPE_VOID, 0);
    if (!row || row->action != ACTION_CUSTOM || row->lowering != LOWERING_BYTES)
        return;
    demand(checker, OP_PERMUTE_BYTES, TYPE_I32, TYPE_VOID, WHY);
    if (type_is_vector(type)) {
        demand(checker, OP_UBIT_EXTRACT, TYPE_I32, TYPE_VOID, WHY);
        demand(checker, OP_BIT_INSERT, TYPE_I32, TYPE_VOID, WHY);
    }
}

static void check_resizing(const Checker *checker, Type wide)
{
    const Spec *spec = checker->target.spec;
    EACH(index, spec->types.count) {
        Type narrow = SPEC_TABLE(spec, SpecType, types)[index].type;
        if (!checker->target.is_legal[index] || !type_is_scalar_integer(narrow) ||
            type_bits(narrow) >= type_bits(wide))
            continue;
        demand(checker, OP_TRUNC, narrow, wide, "");
        demand(checker, OP_ZEXT, wide, narrow, "");
        demand(checker, OP_SEXT, wide, narrow, "");
    }
}

static void check_type(const Checker *checker, Type type)
{
    static const Opcode VECTOR[] = {OP_BITCAST, OP_BUILD, OP_EXTRACT_ELEMENT, OP_NONE};
    static const Opcode SCALAR[] = {OP_SELECT, OP_FREEZE, OP_NONE};
    static const Opcode INTEGER[] = {OP_ADD, OP_SUB,  OP_MUL,  OP_AND,  OP_OR,  OP_XOR,
                                     OP_SHL, OP_LSHR, OP_ASHR, OP_ICMP, OP_NONE};
    if (type_is_vector(type)) {
        demand_each(checker, VECTOR, type);
        demand_for_lowering(checker, OP_BUILD, type);
        demand_for_lowering(checker, OP_EXTRACT_ELEMENT, type);
        return;
    }
    demand_each(checker, SCALAR, type);
    if (type != TYPE_I1)
        demand(checker, OP_BITCAST, type, TYPE_VOID, "");
    if (type_is_integer(type) && type != TYPE_I1) {
        demand_each(checker, INTEGER, type);
        demand_for_lowering(checker, OP_BSWAP, type);
        check_resizing(checker, type);
        if (type_bits(type) >= 32)
            demand(checker, OP_CMPXCHG, type, TYPE_VOID, "");
    }
}

/* A float needs its arithmetic whether or not a register holds it. */
static void check_float(const Checker *checker, Type type)
{
    static const Opcode ARITHMETIC[] = {OP_FADD, OP_FSUB, OP_FMUL, OP_FDIV,
                                        OP_FREM, OP_FMA,  OP_SQRT, OP_NONE};
    const Target *target = &checker->target;
    demand_each(checker, ARITHMETIC, type);
    for (const Opcode *opcode = ARITHMETIC; *opcode != OP_NONE; opcode++)
        if (!target_type_is_legal(target, type) && target_is_legal(target, *opcode, type))
            TREE_FAIL(LAST(checker->loader->documents),
                      "%s is legal on %s, which has no register class on %s", opcode_name(*opcode),
                      loader_type_name(checker->loader, type),
                      spec_text(target->spec, target_gpu(target)->name));
}

static void check_machine(Loader *loader, const Spec *spec, Gpu gpu, uint32_t version)
{
    Checker checker = {.loader = loader};
    const char *name = spec_text(spec, gpu.name);
    target_start(&checker.target, spec, string_from(name), version, loader->arena->failure);
    if (!target_type_is_legal(&checker.target, TYPE_I1) ||
        !target_type_is_legal(&checker.target, TYPE_I32))
        TREE_FAIL(LAST(loader->documents), "i1 and i32 need a register class on %s", name);
    EACH(index, spec->types.count) {
        Type type = SPEC_TABLE(spec, SpecType, types)[index].type;
        if (checker.target.is_legal[index])
            check_type(&checker, type);
        if (type_is_float(type) && !type_is_vector(type))
            check_float(&checker, type);
    }
}

/* For each PTX version, whether a register class or an action starts with it on this GPU. */
static const bool *find_thresholds(const Loader *loader, uint32_t gpu)
{
    bool *is_threshold = NEW(loader->arena, bool, NEVER + 1);
    const Requirement *requirements = loader->requirements.items;
    EACH(index, loader->registers.count)
        is_threshold[requirements[loader->registers.items[index].needs].version[gpu]] = true;
    EACH(index, loader->legality.count)
        is_threshold[requirements[loader->legality.items[index].needs].version[gpu]] = true;
    return is_threshold;
}

void check_primitives(Loader *loader, const Spec *spec)
{
    EACH(index, spec->gpus.count) {
        Gpu gpu = loader->gpus.items[index];
        const bool *is_threshold = find_thresholds(loader, index);
        uint32_t checked = gpu.lowest_version;
        check_machine(loader, spec, gpu, 0);
        EACH(later, spec->versions.count) {
            uint32_t version = loader->versions.items[later];
            if (version > checked && memchr(is_threshold + checked + 1, true, version - checked))
                check_machine(loader, spec, gpu, checked = version);
        }
    }
}
