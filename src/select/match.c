/* Matches the spec's patterns against trees of instructions. */
#include "select/selector.h"

typedef struct {
    const Selector *selector;
    const Instruction *root;
    uint32_t captured; /* a bit for each capture that is set */
    Value captures[MOST_CAPTURES];
} Match;

/* What a pattern's qualifiers and a rule's condition test. */
static inline uint32_t flags_of(const Selector *selector, const Instruction *instruction)
{
    uint32_t properties = flags_with_modes(instruction->flags, selector->modes);
    return opcode_is(instruction->opcode, ACCESSES) ? instruction->flags : properties;
}

/* Work is never repeated, nor moved to another block, where it might run more often. */
static bool can_fold(const Match *match, Value value, const Instruction *instruction)
{
    const Selector *selector = match->selector;
    const Block *block = block_at(selector->body, selector->block);
    bool flushes_alike = !type_is_float(instruction->type) ||
                         opcode_is(match->root->opcode, ACCESSES) ||
                         !((instruction->flags ^ match->root->flags) & KEEP_SUBNORMALS);
    return value >= block->first && value < block->end && selector->uses[value] == 1 &&
           instruction_is_pure(instruction) && flushes_alike;
}

static inline bool match_capture(Match *match, const Node *node, Value value)
{
    if (match->captured >> node->capture & 1)
        return match->captures[node->capture] == value;
    match->captured |= 1U << node->capture;
    match->captures[node->capture] = value;
    if (node->capture_kind == CAPTURE_TUPLE)
        return opcode_of(match->selector->body, value) == OP_TUPLE;
    if (node->capture_kind == CAPTURE_IMMEDIATE)
        return value_is_constant(value);
    return node->capture_kind != CAPTURE_VARIABLE || !value_is_constant(value);
}

static bool match_literal(const Body *body, const Node *node, Value value)
{
    uint64_t bits;
    return constant_read(body, value, &bits) &&
           bits == (node->bits & low_mask(type_bits(type_of(body, value))));
}

static inline bool has_qualifiers(const Node *node, const Instruction *instruction, uint32_t flags)
{
    return (!node->has_detail | (node->detail == instruction->detail)) &
           ((flags & node->flags_mask) == node->flags);
}

static bool match_operands(Match *match, const Node *node, const Instruction *instruction);

static bool match_operation(Match *match, const Node *node, Value value)
{
    const Instruction *instruction = at(match->selector->body, value);
    return node->opcode == instruction->opcode && can_fold(match, value, instruction) &&
           has_qualifiers(node, instruction, flags_of(match->selector, instruction)) &&
           match_operands(match, node, instruction);
}

static inline bool match_operand(Match *match, const Node *node, Value value)
{
    const Body *body = match->selector->body;
    if (node->type != TYPE_VOID && node->type != type_of(body, value))
        return false;
    if (node->kind == NODE_CAPTURE)
        return match_capture(match, node, value);
    if (node->kind == NODE_LITERAL)
        return match_literal(body, node, value);
    return match_operation(match, node, value);
}

static bool match_operands(Match *match, const Node *node, const Instruction *instruction)
{
    Values operands = operands_of(match->selector->body, instruction);
    if (OPCODE_INFO[instruction->opcode].operands == LIST && operands.count != node->operand_count)
        return false;
    const Node *operand = node + 1;
    EACH(index, node->operand_count) {
        if (!match_operand(match, operand, operands.items[index]))
            return false;
        operand += operand->size;
    }
    return true;
}

static inline uint64_t traits_of(const Selector *selector, const Instruction *root, Value first,
                                 Value second)
{
    const Instruction *instructions = selector->body->instructions.items;
    return rule_traits(flags_of(selector, root), root->detail, instructions[first].opcode,
                       instructions[second].opcode);
}

static inline Operand operand_for_capture(Selector *selector, const Instruction *root, Value value,
                                          CaptureKind kind)
{
    if (kind == CAPTURE_ADDRESS)
        return operand_for_address(selector, value, root->access.space);
    if (kind == CAPTURE_IMMEDIATE || (root->opcode == OP_MOVE && value_is_constant(value)))
        return value;
    return operand_for(selector, value, kind == CAPTURE_REGISTER);
}

static inline uint32_t add_rule(Selector *selector, Value value, const Rule *rule)
{
    uint32_t number = (uint32_t)(rule - SPEC_TABLE(selector->spec, Rule, rules));
    return add_statement(selector, value, number, rule->capture_count);
}

OUT_OF_LINE static void add_captures(Selector *selector, Value value, const Rule *rule,
                                     const Value *captures)
{
    const Instruction *root = &selector->body->instructions.items[value];
    bool has_homes = may_have_homes(selector, value);
    if (has_homes && !writes_early(selector, rule->pieces)) {
        settle_homes(selector, value);
        has_homes = false;
    }
    uint32_t first = add_rule(selector, value, rule);
    EACH(index, rule->capture_count)
        set_operand(
            selector, first + index,
            operand_for_capture(selector, root, captures[index], rule_capture_kind(rule, index)));
    if (has_homes)
        settle_homes(selector, value);
}

COLD static void require(const Selector *selector, const Rule *rule, const Instruction *root,
                         Type type)
{
    const Function *function = selector->function;
    Text what = {.arena = function->scratch};
    text_format(&what, "this %s", opcode_name(root->opcode));
    if (type != TYPE_VOID)
        text_format(&what, " of %s", type_name(function->scratch, function->types, type));
    text_add_char(&what, '\0');
    target_require(selector->target, rule->required, what.bytes.items, function->failure,
                   function_position(function, root->location));
}

static inline Type listed_type(const Body *body, const Instruction *root)
{
    return opcode_is(root->opcode, BY_SOURCE) ? type_of(body, root->a) : root->type;
}

static inline const Rule *find_rule(Match *match, const Rule *rule, uint64_t traits)
{
    const Target *target = match->selector->target;
    for (; rule; rule = next_rule(rule)) {
        if ((traits & rule->traits_mask) != rule->traits || !target_has(target, rule->needs))
            continue;
        match->captured = 0;
        if (match_operands(match, &SPEC_TABLE(target->spec, Node, nodes)[rule->pattern],
                           match->root))
            break;
    }
    return rule;
}

/* The whole search, from `rule` on and then among the rules for every type. */
OUT_OF_LINE static void match_patterns(Selector *selector, Value value, const Rule *rule,
                                       uint64_t traits)
{
    const Function *function = selector->function;
    const Instruction *root = &selector->body->instructions.items[value];
    Match match;
    match.selector = selector;
    match.root = root;
    rule = find_rule(&match, rule, traits);
    if (!rule)
        rule = find_rule(&match, spec_rules(selector->spec, root->opcode, 0), traits);
    if (!rule)
        function_fail(
            function, root->location, "the spec has no rule for this %s on %s",
            opcode_name(root->opcode),
            type_name(function->scratch, function->types, listed_type(selector->body, root)));
    if (rule->required != NEEDS_NOTHING)
        require(selector, rule, root, listed_type(selector->body, root));
    add_captures(selector, value, rule, match.captures);
}

OUT_OF_LINE static void match_list(Selector *selector, Value value, const Rule *rule)
{
    const Instruction *root = &selector->body->instructions.items[value];
    Values list = operands_of(selector->body, root);
    Value first = list.count > 0 ? value_index(list.items[0]) : NO_VALUE;
    Value second = list.count > 1 ? value_index(list.items[1]) : NO_VALUE;
    match_patterns(selector, value, rule, traits_of(selector, root, first, second));
}

/* Most instructions take a rule that their traits alone decide, and their operands as they are. All
 * three fields are then treated alike, whatever they hold, which leaves few branches. */
void select_by_rule(Selector *selector, Value value, const Instruction *root)
{
    const Spec *spec = selector->spec;
    const Instruction *instructions = selector->body->instructions.items;
    const uint16_t *firsts = spec_first_rules(spec, root->opcode);
    uint32_t number = firsts[spec_type_index(spec, listed_type(selector->body, root))];
    const Rule *rule = &SPEC_TABLE(spec, Rule, rules)[number ? number : firsts[0]];
    if (OPCODE_INFO[root->opcode].operands == LIST) {
        match_list(selector, value, rule);
        return;
    }

    Value a = operand_index(root, 0), b = operand_index(root, 1), c = operand_index(root, 2);
    uint64_t traits = traits_of(selector, root, a, b);
    while ((traits & rule->traits_mask) != rule->traits) {
        if (rule++->is_last) {
            match_patterns(selector, value, NULL, traits);
            return;
        }
    }
    if (!rule->is_direct) {
        match_patterns(selector, value, rule, traits);
        return;
    }

    uint32_t constants = root->a >> 31 | root->b >> 31 << 1 | root->c >> 31 << 2;
    bool is_unusual = stands_for_others(instructions[a].opcode) |
                      stands_for_others(instructions[b].opcode) |
                      stands_for_others(instructions[c].opcode) | rule->takes_address;
    if (is_unusual | may_have_homes(selector, value) |
        (constants & (rule->in_registers | selector->moved_operands))) {
        add_captures(selector, value, rule, root->operands);
        return;
    }
    uint32_t first = add_rule(selector, value, rule);
    memcpy(&selector->selection.operands.items[first], root->operands, sizeof root->operands);
    selector->readers[a] = selector->readers[b] = selector->readers[c] = selector->block + 1;
}
