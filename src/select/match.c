/* Matches the spec's patterns against trees of instructions. */
#include "select/selector.h"

typedef struct {
    const Selector *selector;
    const Instruction *root;
    uint32_t captured; /* a bit for each capture that is set */
    Value captures[MOST_CAPTURES];
    uint8_t kinds[MOST_CAPTURES];
} Match;

static uint32_t properties_of(const Selector *selector, const Instruction *instruction)
{
    return target_properties(selector->target, instruction, selector->function->flushes_f32);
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
    match->kinds[node->capture] = node->capture_kind;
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

static inline bool has_qualifiers(const Node *node, const Instruction *instruction,
                                  uint32_t properties)
{
    uint32_t flags = opcode_is(instruction->opcode, ACCESSES) ? instruction->flags : properties;
    return (!node->has_detail | (node->detail == instruction->detail)) &
           ((flags & node->flags_mask) == node->flags);
}

static bool match_operands(Match *match, const Node *node, const Instruction *instruction);

static bool match_operation(Match *match, const Node *node, Value value)
{
    const Instruction *instruction = at(match->selector->body, value);
    return node->opcode == instruction->opcode && can_fold(match, value, instruction) &&
           has_qualifiers(node, instruction, properties_of(match->selector, instruction)) &&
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

static inline uint64_t traits_of(const Selector *selector, const Instruction *root)
{
    const Body *body = selector->body;
    const Instruction *instructions = body->instructions.items;
    Value first = operand_index(root, 0), second = operand_index(root, 1);
    if (OPCODE_INFO[root->opcode].operands == LIST) {
        Values list = operands_of(body, root);
        first = list.count > 0 ? value_index(list.items[0]) : NO_VALUE;
        second = list.count > 1 ? value_index(list.items[1]) : NO_VALUE;
    }
    uint32_t properties = properties_of(selector, root);
    return rule_traits(properties,
                       opcode_is(root->opcode, ACCESSES) ? root->flags : (uint16_t)properties,
                       root->detail, instructions[first].opcode, instructions[second].opcode);
}

static ALWAYS_INLINE const Rule *find_rule(Match *match, const Rule *rule, uint64_t traits)
{
    const Target *target = match->selector->target;
    for (; rule; rule = next_rule(rule)) {
        if ((traits & rule->traits_mask) != rule->traits || !target_has(target, rule->needs))
            continue;
        match->captured = 0;
        if (rule->takes_any_operands ||
            match_operands(match, &SPEC_TABLE(target->spec, Node, nodes)[rule->pattern],
                           match->root))
            break;
    }
    return rule;
}

static inline Operand operand_for_capture(Selector *selector, const Instruction *root, Value value,
                                          CaptureKind kind)
{
    if (kind == CAPTURE_ADDRESS)
        return operand_for_address(selector, value, root->access.space);
    if (kind == CAPTURE_IMMEDIATE || (root->opcode == OP_MOVE && value_is_constant(value)))
        return (Operand){OPERAND_IMMEDIATE, .value = value};
    return operand_for(selector, value, kind == CAPTURE_REGISTER);
}

static void add_captures(Selector *selector, const Match *match, const Rule *rule)
{
    const Instruction *root = match->root;
    const Node *operands = &SPEC_TABLE(selector->target->spec, Node, nodes)[rule->pattern + 1];
    bool is_direct = rule->takes_any_operands;
    const Value *values = is_direct ? root->operands : match->captures;
    uint32_t count = rule->capture_count;
    add_operands(selector, count);
    EACH(index, count) {
        CaptureKind kind = is_direct ? operands[index].capture_kind : match->kinds[index];
        set_operand(selector, index, operand_for_capture(selector, root, values[index], kind));
    }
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

const Rule *match_rule(Selector *selector, Value value)
{
    const Spec *spec = selector->target->spec;
    const Instruction *root = &selector->body->instructions.items[value];
    Type type = opcode_is(root->opcode, BY_SOURCE) ? type_of(selector->body, root->a) : root->type;
    uint64_t traits = traits_of(selector, root);

    Match match;
    match.selector = selector;
    match.root = root;
    const Rule *rule =
        find_rule(&match, spec_rules(spec, root->opcode, spec_type_index(spec, type)), traits);
    if (!rule)
        rule = find_rule(&match, spec_rules(spec, root->opcode, 0), traits);
    if (!rule)
        function_fail(selector->function, root->location, "the spec has no rule for this %s on %s",
                      opcode_name(root->opcode),
                      type_name(selector->function->scratch, selector->function->types, type));

    if (rule->required != NEEDS_NOTHING)
        require(selector, rule, root, type);

    selector->choice->rule = (uint16_t)(rule - SPEC_TABLE(spec, Rule, rules));
    add_captures(selector, &match, rule);
    return rule;
}
