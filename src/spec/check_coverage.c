/* Demands a rule for whatever may be legal, so that selection cannot fail. */
#include "spec/needs.h"
#include "spec/pattern.h"
#include "spec/sections.h"

/* An instruction about which nothing is known but what the spec's actions promise. */
typedef struct {
    Pattern pattern;
    uint32_t type_index;
    Condition condition;
    Requirement occurs; /* from which version, on each GPU */
    const Tree *place;
} Probe;

static Pattern one_node(Opcode opcode, Type type, Type source)
{
    uint32_t count = pattern_operand_count(opcode);
    if (count == LIST)
        count = opcode == OP_BUILD ? min_u32(type_lanes(type), MOST_PATTERN_NODES - 1) : 4;
    Pattern pattern = {{{.opcode = (uint8_t)opcode, .operand_count = (uint8_t)count}}};
    EACH(index, count)
        pattern.nodes[index + 1] = (Node){NODE_CAPTURE, .capture = (uint8_t)index, .size = 1};
    pattern.nodes[1].type = source;
    if (opcode == OP_ALLOCA || opcode == OP_SEXT_IN_REGISTER)
        pattern.nodes[2].capture_kind = CAPTURE_IMMEDIATE;
    return pattern;
}

static void cover(const Spec *spec, const Probe *probe, uint32_t type_index, Requirement *covered)
{
    const Node *root = probe->pattern.nodes;
    for (const Rule *rule = spec_rules(spec, root->opcode, type_index); rule;
         rule = next_rule(rule))
        if (condition_implies(probe->condition, rule->condition) &&
            pattern_subsumes(&SPEC_TABLE(spec, Node, nodes)[rule->pattern], root))
            requirement_widen(covered, SPEC_TABLE(spec, Requirement, requirements)[rule->needs]);
}

static const char *describe(Loader *loader, const Probe *probe)
{
    const Node *root = probe->pattern.nodes;
    Text text = {.arena = loader->arena};
    text_format(&text, "%s", opcode_name(root->opcode));
    if (root->has_detail)
        text_format(&text, " %s", predicate_name(root->opcode, root->detail));
    if (root[1].type != TYPE_VOID)
        text_format(&text, " from %s", loader_type_name(loader, root[1].type));
    if (probe->type_index)
        text_format(&text, " on %s",
                    loader_type_name(loader, loader->types.items[probe->type_index].type));
    return arena_copy_string(loader->arena, text_string(&text)).data;
}

/* A requirement that one version meets is met by all later ones, so it is enough to test the lowest
 * version at which the probe occurs. */
static void demand_rule(Loader *loader, const Spec *spec, const Probe *probe)
{
    Requirement covered = loader->requirements.items[NEEDS_THE_IMPOSSIBLE];
    cover(spec, probe, probe->type_index, &covered);
    cover(spec, probe, 0, &covered);
    EACH(gpu, spec->gpus.count) {
        uint32_t version = probe->occurs.version[gpu];
        if (version < covered.version[gpu])
            TREE_FAIL(probe->place,
                      "%s is legal on %s with PTX %u.%u, but no rule always selects it there",
                      describe(loader, probe), spec_text(spec, loader->gpus.items[gpu].name),
                      version / 10, version % 10);
    }
}

static void demand_for_each_predicate(Loader *loader, const Spec *spec, Probe *probe)
{
    Node *root = probe->pattern.nodes;
    root->has_detail = true;
    for (root->detail = 1; root->detail < PREDICATE_COUNT; root->detail++) {
        /* The builder folds the predicates that are always false or always true. */
        bool is_constant = root->detail == (PREDICATE_ORDERED | IF_UNORDERED);
        if (!is_constant && *predicate_name(root->opcode, root->detail))
            demand_rule(loader, spec, probe);
    }
}

static void check_legal_row(Loader *loader, const Spec *spec, Opcode opcode, uint32_t type_index,
                            const LegalityRow *row)
{
    const SpecType *types = loader->types.items;
    Probe probe = {one_node(opcode, types[type_index].type, types[row->source].type), type_index,
                   row->condition, loader->requirements.items[row->needs],
                   loader_row_tree(loader, spec, row)};
    if (type_index)
        requirement_narrow(&probe.occurs, requirement_of_type(loader, type_index, true));
    if (opcode == OP_ICMP || opcode == OP_FCMP)
        demand_for_each_predicate(loader, spec, &probe);
    else
        demand_rule(loader, spec, &probe);
}

/* These have no actions: any value in a register can be moved, loaded and stored. */
static void check_transfers(Loader *loader, const Spec *spec, uint32_t type_index)
{
    static const Opcode TRANSFERS[] = {OP_MOVE, OP_LOAD, OP_STORE};
    SpecType type = loader->types.items[type_index];
    Probe probe = {.occurs = requirement_of_type(loader, type_index, false),
                   .place = LAST(loader->documents)};
    EACH(index, COUNT_OF(TRANSFERS)) {
        probe.pattern = one_node(TRANSFERS[index], type.type, TYPE_VOID);
        probe.type_index = TRANSFERS[index] == OP_STORE ? 0 : type_index;
        demand_rule(loader, spec, &probe);
    }
    bool has_class = !requirement_is_impossible(probe.occurs);
    if ((has_class || type.type == TYPE_I8) && type.type != TYPE_I1 && !type.access)
        TREE_FAIL(probe.place, "'elements' does not say how to load and store %s",
                  loader_type_name(loader, type.type));
}

void check_coverage(Loader *loader, const Spec *spec)
{
    EACH(type_index, spec->types.count) {
        EACH(opcode, OPCODE_COUNT)
            for (const LegalityRow *row = spec_legality(spec, opcode, type_index); row;
                 row = next_legality_row(row))
                if (row->action == ACTION_LEGAL && !opcode_is(opcode, ENDS_BLOCK))
                    check_legal_row(loader, spec, opcode, type_index, row);
        check_transfers(loader, spec, type_index);
    }
}
