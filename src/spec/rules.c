/* The sections `modifiers` and `rules`: how each legal operation is written. */
#include <stdlib.h>

#include "spec/needs.h"
#include "spec/pattern.h"
#include "spec/sections.h"
#include "spec/template.h"

enum { MOST_MODIFIERS = 256 };

typedef struct {
    uint32_t key;
    uint32_t size, conditions; /* that rank it */
    uint32_t written;          /* the count of instances before its own */
    uint32_t mirror;           /* 0 for the pattern as written */
    const Tree *place;
    Rule rule;
} Candidate;

typedef struct {
    Loader *loader;
    uint32_t written, mirrors;
    ARRAY(Candidate) candidates;
} Collector;

static void load_modifiers(Loader *loader)
{
    const Tree *modifiers = loader_mapping(loader, "modifiers");
    if (modifiers->count > MOST_MODIFIERS)
        TREE_FAIL(modifiers, "the spec passes the limit of %d modifiers", MOST_MODIFIERS);
    EACH(index, modifiers->count) {
        const Tree *entry = modifiers->items[index];
        tree_check_keys(entry, "when unless text");
        Modifier *modifier = APPEND(loader, modifiers);
        modifier->name = loader_text(loader, modifiers->keys[index]);
        modifier->text = loader_text(loader, tree_required(entry, "text"));
        modifier->condition = condition_read(loader, entry);
    }
}

static void rank(Candidate *candidate, const Pattern *pattern)
{
    Rule rule = candidate->rule;
    uint32_t captured = 0;
    candidate->conditions =
        count_ones(rule.condition.when | rule.condition.unless) + (rule.needs != NEEDS_NOTHING);
    EACH(index, pattern->nodes[0].size) {
        const Node *node = &pattern->nodes[index];
        candidate->size += node->kind != NODE_CAPTURE;
        candidate->conditions +=
            count_ones(node->flags_mask) + node->has_detail + (node->type != TYPE_VOID) +
            (node->capture_kind == CAPTURE_IMMEDIATE || node->capture_kind >= CAPTURE_TUPLE);
        if (node->kind == NODE_CAPTURE) {
            candidate->conditions += captured >> node->capture & 1;
            captured |= 1U << node->capture;
        }
    }
}

/* Adds the pattern in each order of the operands that commute, among the nodes from `index` on. */
static void add_mirrors(Collector *collector, Candidate candidate, const Pattern *pattern,
                        uint32_t index)
{
    Loader *loader = collector->loader;
    while (index < pattern->nodes[0].size && !opcode_is(pattern->nodes[index].opcode, COMMUTES))
        index++;
    if (index == pattern->nodes[0].size) {
        loader_count_instance(loader, candidate.place);
        candidate.mirror = collector->mirrors++;
        candidate.rule.pattern = pattern_store(loader, pattern);
        PUSH(loader->arena, collector->candidates, candidate);
        return;
    }
    add_mirrors(collector, candidate, pattern, index + 1);
    Pattern mirrored = pattern_mirrored(pattern, index);
    if (!pattern_subsumes(pattern->nodes, mirrored.nodes))
        add_mirrors(collector, candidate, &mirrored, index + 1);
}

static uint32_t result_count(Opcode opcode, Type type)
{
    if (opcode == OP_UNPACK)
        return 2;
    if (opcode == OP_ICMP || opcode == OP_FCMP)
        return type_lanes(type);
    return operation_has_result(opcode);
}

static void settle_captures(const Tree *match, Pattern *pattern, const OperandUse *uses)
{
    const Node *root = pattern->nodes;
    EACH(index, root->size) {
        Node *node = &pattern->nodes[index];
        if (node->kind != NODE_CAPTURE)
            continue;
        if (node->capture_kind == CAPTURE_ANY && uses[node->capture].is_enclosed)
            node->capture_kind = CAPTURE_REGISTER;
        if (node->capture_kind == CAPTURE_ADDRESS && !opcode_is(root->opcode, ACCESSES))
            TREE_FAIL(match, "%s does not access memory, so it has no address",
                      opcode_name(root->opcode));
    }
}

static void add_instance(void *context, const Instance *instance)
{
    Collector *collector = context;
    Loader *loader = collector->loader;
    const Tree *entry = instance->entry, *match = tree_required(entry, "match");
    Type type = instance->type ? loader_type(instance->type, instance->type->text) : TYPE_VOID;
    uint8_t type_index = loader_type_index(loader, entry, type);
    if (type != TYPE_VOID &&
        instance->written->file->layer == LAST(loader->documents)->file->layer &&
        requirement_is_impossible(requirement_of_type(loader, type_index, true)))
        TREE_FAIL(instance->type, "the rule can never match: %s has no register class",
                  loader_type_name(loader, type));

    Groups names = {0};
    Pattern pattern = pattern_parse(loader, match, type, &names);
    Opcode opcode = pattern.nodes[0].opcode;
    Candidate candidate = {pair_key(opcode, type_index), .written = collector->written++,
                           .place = instance->written};
    candidate.rule.capture_count = (uint8_t)names.count;
    if (result_count(opcode, type))
        groups_add(loader->arena, &names, match,
                   (Group){STRING("r"), true, 0, result_count(opcode, type)});
    else if (type != TYPE_VOID && !opcode_is(opcode, BY_SOURCE))
        TREE_FAIL(instance->type, "the rule can never match: %s has no result, so it has no type",
                  opcode_name(opcode));

    OperandUse uses[MOST_CAPTURES] = {0};
    const Tree *emit = tree_required(entry, "emit");
    TemplateScope scope = {opcode, &names, instance->bindings, .uses = uses};
    candidate.rule.pieces = template_split(loader, emit, &scope);
    scope.is_plain = opcode == OP_LOAD || opcode == OP_STORE;
    candidate.rule.plain_pieces =
        scope.is_plain ? template_split(loader, emit, &scope) : candidate.rule.pieces;
    settle_captures(match, &pattern, uses);
    candidate.rule.condition = condition_read(loader, entry);
    candidate.rule.needs = needs_read(loader, tree_optional(entry, "needs"));
    candidate.rule.required = needs_read(loader, tree_optional(entry, "requires"));
    if (candidate.rule.needs == NEEDS_THE_IMPOSSIBLE)
        TREE_FAIL(entry, "the rule can never match: no GPU meets its needs");
    candidate.rule.place = loader_place(loader, instance->written);
    rank(&candidate, &pattern);
    collector->mirrors = 0;
    add_mirrors(collector, candidate, &pattern, 0);
}

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    const uint32_t ORDER[][2] = {{a->key, b->key},
                                 {b->size, a->size},
                                 {b->place->file->layer, a->place->file->layer},
                                 {b->conditions, a->conditions},
                                 {a->written, b->written},
                                 {a->mirror, b->mirror}};
    EACH(index, COUNT_OF(ORDER))
        if (ORDER[index][0] != ORDER[index][1])
            return ORDER[index][0] < ORDER[index][1] ? -1 : 1;
    return 0;
}

/* A later layer may shadow a rule, which is how it replaces one. In one layer it is a mistake. */
static bool is_shadowed(const Loader *loader, const Candidate *first, const Candidate *candidate)
{
    Rule rule = candidate->rule;
    for (const Candidate *earlier = first; earlier < candidate; earlier++) {
        if (!condition_implies(rule.condition, earlier->rule.condition) ||
            !pattern_subsumes(&loader->nodes.items[earlier->rule.pattern],
                              &loader->nodes.items[rule.pattern]) ||
            !needs_imply(loader, rule.needs, earlier->rule.needs))
            continue;
        const TreeFile *file = earlier->place->file;
        if (candidate->mirror == 0 && file->layer == candidate->place->file->layer)
            TREE_FAIL(candidate->place, "the rule can never match: the one at %.*s:%u always wins",
                      SHOW(file->name), earlier->place->line);
        return true;
    }
    return false;
}

static void note_traits(Rule *rule, const Node *root)
{
    uint8_t opcodes[2] = {OP_NONE, OP_NONE}, masks[2] = {0, 0};
    const Node *operand = root + 1;
    EACH(index, min_u32(root->operand_count, COUNT_OF(opcodes))) {
        if (operand->kind == NODE_OPERATION)
            opcodes[index] = operand->opcode;
        if (operand->kind == NODE_OPERATION || pattern_only_matches_constants(operand))
            masks[index] = UINT8_MAX;
        operand += operand->size;
    }
    rule->traits = rule_traits(root->has_detail ? root->detail : 0, (uint8_t)root->flags,
                               opcodes[0], opcodes[1]);
    rule->traits_mask = rule_traits(root->has_detail ? UINT8_MAX : 0, (uint8_t)root->flags_mask,
                                    masks[0], masks[1]);
}

/* A capture that comes twice has the kind that it has the first time. */
static void note_captures(Rule *rule, const Node *root)
{
    uint32_t seen = 0;
    EACH(index, root->size) {
        const Node *node = &root[index];
        if (node->kind != NODE_CAPTURE || seen >> node->capture & 1)
            continue;
        seen |= 1U << node->capture;
        rule->capture_kinds |= (uint32_t)node->capture_kind << node->capture * CAPTURE_KIND_BITS;
        if (node->capture_kind == CAPTURE_REGISTER || root->opcode == OP_MOVE)
            rule->checked_constants |= (uint8_t)(1U << node->capture);
        rule->takes_address |= node->capture_kind == CAPTURE_ADDRESS;
    }
}

/* Whether the captures are just the root's operands, in order, and the traits say if they match. */
static bool captures_operands(const Node *root)
{
    EACH(index, root->operand_count) {
        const Node *operand = &root[1 + index];
        if (operand->kind != NODE_CAPTURE || operand->capture != index ||
            operand->type != TYPE_VOID || capture_is_selective(operand->capture_kind) ||
            (operand->capture_kind == CAPTURE_IMMEDIATE && index >= 2) ||
            (operand->capture_kind == CAPTURE_ADDRESS && index > 0))
            return false;
    }
    return root->operand_count == OPCODE_INFO[root->opcode].operands && root->operand_count != LIST;
}

static bool is_direct(const Loader *loader, const Rule *rule)
{
    const Node *root = &loader->nodes.items[rule->pattern];
    /* The options may take away any flag but those of an Access. */
    uint32_t decided_flags = opcode_is(root->opcode, ACCESSES) ? UINT8_MAX : 0;
    return captures_operands(root) && !(root->flags_mask & ~decided_flags) &&
           !rule->condition.when && !rule->condition.unless && rule->needs == NEEDS_NOTHING &&
           rule->required == NEEDS_NOTHING &&
           !loader->pieces.items[rule->pieces].has_several_statements;
}

static void add_rule(Loader *loader, const Candidate *candidate)
{
    uint16_t *first = &loader->first_rule.items[candidate->key];
    LAST(loader->rules).is_last = *first == 0;
    if (*first == 0)
        *first = (uint16_t)loader->rules.count;
    Rule *rule = APPEND(loader, rules);
    rule->pattern = candidate->rule.pattern;
    rule->pieces = candidate->rule.pieces;
    rule->plain_pieces = candidate->rule.plain_pieces;
    rule->condition = candidate->rule.condition;
    rule->needs = candidate->rule.needs;
    rule->required = candidate->rule.required;
    rule->capture_count = candidate->rule.capture_count;
    const Node *root = &loader->nodes.items[rule->pattern];
    note_traits(rule, root);
    note_captures(rule, root);
    rule->is_direct = is_direct(loader, rule);
    rule->is_last = true;
    rule->place = candidate->rule.place;
}

void load_rules(Loader *loader)
{
    load_modifiers(loader);
    Collector collector = {.loader = loader};
    axes_expand(loader, "rules", "match emit types axes only except when unless needs requires",
                add_instance, &collector);
    if (collector.candidates.count)
        qsort(collector.candidates.items, collector.candidates.count, sizeof(Candidate),
              compare_candidates);

    loader->first_rule.items = NEW(loader->arena, uint16_t, pair_key(OPCODE_COUNT, 0));
    Rule *none = APPEND(loader, rules);
    none->traits = UINT32_MAX;
    none->is_last = true;
    const Candidate *first = collector.candidates.items;
    EACH(index, collector.candidates.count) {
        const Candidate *candidate = &collector.candidates.items[index];
        first = candidate->key == first->key ? first : candidate;
        if (candidate - first == LIMIT_SPEC_CHOICES)
            TREE_FAIL(candidate->place, "one operation and type pass the limit of %d rules",
                      LIMIT_SPEC_CHOICES);
        if (!is_shadowed(loader, first, candidate))
            add_rule(loader, candidate);
    }
    uint16_t *firsts = loader->first_rule.items;
    EACH(key, pair_key(OPCODE_COUNT, 0))
        firsts[key] = firsts[key] ? firsts[key] : firsts[key - key % MOST_SPEC_TYPES];
}
