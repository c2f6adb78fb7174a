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

/* Only a single use in the same block is folded, so that work is neither repeated nor moved to
 * where it might run more often. */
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
    if (opcode_of(body, value) == OP_ZERO)
        return node->bits == 0;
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

static inline Operand operand_for_capture(Selector *selector, const Instruction *root, Value value,
                                          CaptureKind kind)
{
    if (kind == CAPTURE_ADDRESS)
        return operand_for_address(selector, value, root->access.space);
    if (root->opcode == OP_MOVE && value_is_constant(value)) {
        const Instruction *moved = at(selector->body, value);
        selector->selection.takes_parameter_address |=
            moved->opcode == OP_SLOT && moved->detail == SLOT_PARAMETER;
        return value;
    }
    return kind == CAPTURE_IMMEDIATE ? value
                                     : operand_for(selector, value, kind == CAPTURE_REGISTER);
}

OUT_OF_LINE void add_captures(Selector *selector, Value value, const Rule *rule,
                              const Value *captures)
{
    const Instruction *root = &selector->body->instructions.items[value];
    uint8_t own_class = root[1].opcode == OP_RESULT ? 0 : own_class_of(selector, root);
    uint32_t first = add_statement(selector, value, rule->capture_count);
    Statement *statement = selector->selection.statements;
    statement->pieces = rule->pieces;
    statement->rule = (uint16_t)(rule - SPEC_TABLE(selector->spec, Rule, rules));
    statement->own_class = own_class;
    EACH(index, rule->capture_count)
        set_operand(
            selector, first + index,
            operand_for_capture(selector, root, captures[index], rule_capture_kind(rule, index)));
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

static inline bool rule_matches(Match *match, const Rule *rule)
{
    const Selector *selector = match->selector;
    const Node *pattern = &SPEC_TABLE(selector->spec, Node, nodes)[rule->pattern];
    uint32_t flags = flags_of(selector, match->root);
    match->captured = 0;
    return condition_holds(rule->condition, opcode_is(pattern->opcode, ACCESSES) ? 0 : flags) &&
           has_qualifiers(pattern, match->root, flags) &&
           target_has(selector->target, rule->needs) && match_operands(match, pattern, match->root);
}

static inline const Rule *find_rule(Match *match, const Rule *rule, uint32_t traits)
{
    while (rule && ((traits & rule->traits_mask) != rule->traits || !rule_matches(match, rule)))
        rule = next_rule(rule);
    return rule;
}

OUT_OF_LINE void match_patterns(Selector *selector, Value value, const Rule *rule, uint32_t traits)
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

OUT_OF_LINE void match_from_start(Selector *selector, Value value)
{
    const Body *body = selector->body;
    const Instruction *root = &body->instructions.items[value];
    Values operands = operands_of(body, root);
    uint8_t opcodes[2] = {OP_NONE, OP_NONE};
    EACH(index, min_u32(operands.count, COUNT_OF(opcodes)))
        opcodes[index] = body->instructions.items[value_index(operands.items[index])].opcode;
    uint32_t type_index = spec_type_index(selector->spec, listed_type(body, root));
    match_patterns(selector, value, spec_rules(selector->spec, root->opcode, type_index),
                   rule_traits(root->detail, (uint8_t)root->flags, opcodes[0], opcodes[1]));
}
