#include "spec/explain.h"

#include "spec/words.h"

typedef struct {
    Text *text;
    const Target *target;
    const Spec *spec;
} Report;

static void add_place(Report report, SpecPlace place)
{
    text_format(report.text, "  (%s:%u)\n", spec_text(report.spec, place.file), place.line);
}

static void add_properties(Report report, const char *lead, uint32_t properties)
{
    for (; properties; properties &= properties - 1, lead = " ")
        text_format(report.text, "%s%.*s", lead,
                    SHOW(words_at(PROPERTY_WORDS, trailing_zeros(properties))));
}

static void add_conditions(Report report, Condition condition, Needs needs)
{
    add_properties(report, ", with ", condition.when);
    add_properties(report, ", without ", condition.unless);
    if (needs != NEEDS_NOTHING)
        text_format(report.text, ", %s %s", target_has(report.target, needs) ? "has" : "needs",
                    spec_describe_needs(report.spec, needs).text);
}

static void add_type_qualifier(Report report, Type type)
{
    if (type == TYPE_VOID)
        return;
    text_add_char(report.text, ':');
    type_print_short(report.text, type);
}

static void add_access_qualifiers(Report report, const Node *node)
{
    Access mask = (Instruction){.flags = node->flags_mask}.access;
    Access access = (Instruction){.flags = node->flags}.access;
    if (mask.manner)
        text_format(report.text, ":%.*s", SHOW(words_at(MANNER_WORDS, access.manner)));
    if (mask.order)
        text_format(report.text, ":%.*s", SHOW(words_at(ORDER_WORDS, access.order)));
    if (mask.scope)
        text_format(report.text, ":%.*s", SHOW(words_at(SCOPE_WORDS, access.scope)));
    if (mask.space)
        text_format(report.text, ":%s",
                    spec_text(report.spec, spec_space(report.spec, access.space)->name));
}

/* The tables do not keep the names of operands, so they are lettered in order, leaving out r. */
static void add_operand_name(Report report, uint32_t index)
{
    if (index < 'r' - 'a')
        text_add_char(report.text, (char)('a' + index));
    else
        text_format(report.text, "x%u", index);
}

static void add_node(Report report, const Node *node)
{
    Text *text = report.text;
    if (node->kind == NODE_CAPTURE) {
        add_operand_name(report, node->capture);
        if (node->capture_kind != CAPTURE_ANY && node->capture_kind != CAPTURE_REGISTER)
            text_format(text, ":%.*s", SHOW(words_at(CAPTURE_WORDS, node->capture_kind)));
    } else if (node->kind == NODE_LITERAL) {
        bool is_small = node->bits + 1024 < 2048;
        text_format(text, is_small ? "%lld" : "0x%llX", (long long)node->bits);
    } else {
        text_format(text, "(%s", opcode_name(node->opcode));
        if (node->has_detail)
            text_format(text, ":%s", predicate_name(node->opcode, node->detail));
        if (opcode_is(node->opcode, ACCESSES))
            add_access_qualifiers(report, node);
        else
            EACH(bit, 16)
                add_properties(report, ":", node->flags & 1U << bit);
    }
    add_type_qualifier(report, node->type);
    for (const Node *operand = node + 1; operand < node + node->size; operand += operand->size) {
        text_add_char(text, ' ');
        add_node(report, operand);
    }
    if (node->kind == NODE_OPERATION)
        text_add_char(text, ')');
}

static const Piece *add_template(Report report, const Piece *piece);

static void add_run(Report report, const Piece *piece)
{
    Text *text = report.text;
    bool is_result = piece->hole == HOLE_RESULT;
    text_add(text, piece->is_bare ? STRING("$*") : STRING("$"));
    if (is_result && piece->count)
        text_format(text, "r%d", piece->first);
    else if (is_result)
        text_add_char(text, 'r');
    else
        add_operand_name(report, piece->first);
    if (piece->count > 1)
        text_format(text, "[%d]", piece->count);
}

/* Returns the piece after the hole and all its alternatives. */
static const Piece *add_hole(Report report, const Piece *piece)
{
    Text *text = report.text;
    const Piece *next = piece + 1;
    if (piece->hole == HOLE_RESULT || piece->hole == HOLE_OPERAND) {
        add_run(report, piece);
        return next;
    }
    TEXT_ADD(text, "${");
    if (piece->hole == HOLE_MODIFIER) {
        const Modifier *modifier = &SPEC_TABLE(report.spec, Modifier, modifiers)[piece->first];
        text_format(text, "%s", spec_text(report.spec, modifier->name));
    } else if (piece->hole == HOLE_BITS_OF_RESULT) {
        TEXT_ADD(text, "bits:r");
    } else if (piece->hole == HOLE_BITS_OF_OPERAND) {
        TEXT_ADD(text, "bits:");
        add_operand_name(report, piece->first);
    } else if (piece->hole == HOLE_CHOICE) {
        add_operand_name(report, piece->first);
        EACH(alternative, piece->count) {
            text_add_char(text, '|');
            next = add_template(report, next);
        }
    } else {
        text_add(text, words_at(ACCESS_HOLE_WORDS, (uint32_t)piece->hole - HOLE_SPACE));
    }
    text_add_char(text, '}');
    return next;
}

/* On one line, with a space before each statement. */
static void add_literal(Report report, SpecString literal)
{
    for (const char *at = spec_text(report.spec, literal); *at; at++)
        if (*at != '\n')
            text_add_char(report.text, *at == '\t' ? ' ' : *at);
}

/* Returns the piece after its end. */
static const Piece *add_template(Report report, const Piece *piece)
{
    for (;;) {
        add_literal(report, piece->text);
        if (piece->hole == HOLE_END)
            return piece + 1;
        piece = add_hole(report, piece);
    }
}

static const char *fate_without_class(const Target *target, Type type)
{
    if (type_is_vector(type))
        return "it is split into narrower vectors or single lanes";
    if (type_is_float(type))
        return "it is expanded: integers hold its bits";
    return type_bits(type) < type_bits(target->widest_integer)
               ? "it is promoted to a wider integer"
               : "it is expanded into several integers";
}

static void explain_type(Report report, Type type)
{
    uint32_t index = spec_type_index(report.spec, type), number = report.target->classes[index];
    TEXT_ADD(report.text, "type: ");
    type_print_short(report.text, type);
    if (number == NO_CLASS) {
        text_format(report.text, " has no register class, so %s\n",
                    fate_without_class(report.target, type));
        return;
    }
    const RegisterClass *held = &SPEC_TABLE(report.spec, RegisterClass, classes)[number];
    text_format(report.text, " is in %s", spec_text(report.spec, held->name));
    if (held->declare)
        text_format(report.text, ", declared %s", spec_text(report.spec, held->declare));
    if (held->constraints)
        text_format(report.text, ", constraints %s", spec_text(report.spec, held->constraints));
    add_conditions(report, (Condition){0}, held->needs);
    if (!report.target->is_legal[index])
        text_format(report.text, ", for inline assembly, intrinsics and atomics; elsewhere %s",
                    fate_without_class(report.target, type));
    add_place(report, held->place);
}

static void add_action(Report report, const LegalityRow *row)
{
    Text *text = report.text;
    text_add(text, words_at(ACTION_WORDS, row->action));
    if (row->action == ACTION_PROMOTE) {
        text_add_char(text, ' ');
        type_print_short(text, row->through);
    } else if (row->action == ACTION_CUSTOM) {
        text_format(text, " %.*s", SHOW(words_at(LOWERING_WORDS, row->lowering)));
    } else if (row->action == ACTION_LIBCALL) {
        text_format(text, " %s", spec_text(report.spec, row->routine));
    }
    if (row->source) {
        TEXT_ADD(text, ", from ");
        type_print_short(text, SPEC_TABLE(report.spec, SpecType, types)[row->source].type);
    }
    add_conditions(report, row->condition, row->needs);
    add_place(report, row->place);
}

/* Rows that the target lacks are shown as "not here", and those after one that always applies are
 * left out. Returns whether the operation may be legal. */
static bool explain_actions(Report report, Opcode opcode, Type type)
{
    uint32_t index = spec_type_index(report.spec, type);
    const LegalityRow *row = index || !type ? spec_legality(report.spec, opcode, index) : NULL;
    bool is_settled[MOST_SPEC_TYPES] = {0}, has_action = false, may_be_legal = false;
    for (; row; row = next_legality_row(row)) {
        if (is_settled[0] || is_settled[row->source])
            continue;
        bool applies = target_has(report.target, row->needs);
        text_add(report.text, applies || row->raises ? STRING("action: ") : STRING("not here: "));
        add_action(report, row);
        applies |= row->raises;
        is_settled[row->source] = applies && !row->condition.when && !row->condition.unless;
        has_action |= is_settled[row->source];
        may_be_legal |= applies && row->action == ACTION_LEGAL;
    }
    if (!has_action && (type == TYPE_VOID || report.target->is_legal[index]))
        text_format(report.text, "action: expand, %s\n",
                    type_is_vector(type) ? "lane by lane" : "with other operations");
    return may_be_legal;
}

static void explain_rules(Report report, Opcode opcode, uint32_t type_index)
{
    const Rule *previous = NULL;
    for (const Rule *rule = spec_rules(report.spec, opcode, type_index); rule;
         previous = rule, rule = next_rule(rule)) {
        bool is_mirror = previous && previous->pieces == rule->pieces &&
                         previous->place.line == rule->place.line && opcode_is(opcode, COMMUTES);
        if (is_mirror)
            continue;
        text_add(report.text,
                 target_has(report.target, rule->needs) ? STRING("rule: ") : STRING("not here: "));
        add_node(report, &SPEC_TABLE(report.spec, Node, nodes)[rule->pattern]);
        add_conditions(report, rule->condition, rule->needs);
        TEXT_ADD(report.text, " ->");
        add_template(report, &SPEC_TABLE(report.spec, Piece, pieces)[rule->pieces]);
        add_place(report, rule->place);
    }
}

static void explain_accesses(Report report, Type type)
{
    const Spec *spec = report.spec;
    uint32_t index = spec_type_index(spec, type);
    Type element = report.target->is_legal[index] ? type : type_element(type);
    SpecString spelling = SPEC_TABLE(spec, SpecType, types)[spec_type_index(spec, element)].access;
    if (spelling)
        text_format(report.text, "element: .%s\n", spec_text(spec, spelling));
    EACH(each, spec->spaces.count) {
        Space space = SPEC_TABLE(spec, Space, spaces)[each];
        if (!target_has(report.target, space.needs))
            continue;
        uint32_t widest = target_widest_access(report.target, space.number);
        text_format(report.text, "access: %s, at most %u bytes", spec_text(spec, space.name),
                    widest);
        const char *lead = ", lanes ";
        for (uint32_t lanes = 1; lanes <= widest; lanes *= 2)
            if (target_has_access(report.target, space.number, (type_bits(element) + 7) / 8,
                                  lanes)) {
                text_format(report.text, "%s%u", lead, lanes);
                lead = " ";
            }
        text_add_char(report.text, '\n');
    }
}

static void add_value_type(Report report, const IntrinsicValue *value)
{
    if (value->kind == ARGUMENT_IMMEDIATE)
        TEXT_ADD(report.text, "imm ");
    if (value->any_space || value->type == TYPE_VOID)
        text_add(report.text, value->any_space ? STRING("ptr") : STRING("any"));
    else
        type_print_short(report.text, value->type);
}

static void add_signature(Report report, const Intrinsic *intrinsic)
{
    Text *text = report.text;
    text_format(text, "%s%s", intrinsic->returns_struct ? "{" : "",
                intrinsic->result_count ? "" : "void");
    EACH(index, intrinsic->result_count) {
        text_add(text, index ? STRING(", ") : STRING(""));
        add_value_type(report, spec_result(report.spec, intrinsic, index));
    }
    text_format(text, "%s (", intrinsic->returns_struct ? "}" : "");
    EACH(index, intrinsic->parameter_count) {
        const IntrinsicValue *parameter = spec_parameter(report.spec, intrinsic, index);
        text_add(text, index ? STRING(", ") : STRING(""));
        add_value_type(report, parameter);
        text_add_char(text, ' ');
        add_operand_name(report, index);
        if (parameter->lowest != INT32_MIN)
            text_format(text, " = %d..%d", parameter->lowest, parameter->highest);
        if (parameter->step)
            text_format(text, " / %d", parameter->step);
    }
    text_add_char(text, ')');
}

static void explain_intrinsic(Report report, uint32_t instance)
{
    Text *text = report.text;
    const Intrinsic *intrinsic = spec_intrinsic(report.spec, instance);
    TEXT_ADD(text, "intrinsic: ");
    add_signature(report, intrinsic);
    add_conditions(report, (Condition){0}, intrinsic->needs);
    TEXT_ADD(text, " ->");
    if (intrinsic->pieces) {
        add_literal(report, spec_instance(report.spec, instance)->mnemonic.head);
        add_literal(report, spec_instance(report.spec, instance)->mnemonic.tail);
        add_template(report, &SPEC_TABLE(report.spec, Piece, pieces)[intrinsic->pieces]);
    } else {
        text_add_char(text, ' ');
        add_node(report, &SPEC_TABLE(report.spec, Node, nodes)[intrinsic->expression]);
    }
    add_place(report, intrinsic->place);
}

/* With or without "llvm.", as LLVM names those that it writes as calls. */
static Opcode find_opcode(Report report, String name, Failure *failure)
{
    String prefix = STRING("llvm.");
    bool is_call = string_starts_with(name, prefix);
    Opcode opcode = opcode_named(string_slice(name, is_call ? prefix.length : 0, name.length));
    if (!opcode_is(opcode, LEAF))
        return is_call && opcode == OP_TRUNC ? OP_FTRUNC : opcode;
    Nearest nearest = {.word = name};
    offer_operations(&nearest);
    EACH(index, report.spec->instances.count) {
        IntrinsicName other = spec_intrinsic_name(report.spec, index);
        nearest_offer(&nearest, arena_copy_string(report.text->arena, string_from(other.text)));
    }
    fail_option(failure, "unknown operation '%.*s'; did you mean '%.*s'?", SHOW(name),
                SHOW(nearest.best));
}

static Type find_type(String name, Failure *failure)
{
    static const Type FLOATS[] = {TYPE_F16, TYPE_BF16, TYPE_F32, TYPE_F64, TYPE_F128};
    uint32_t as_in_llvm = words_find("half bfloat float double fp128", name);
    Type type = as_in_llvm == NO_WORD ? type_parse_short(name) : FLOATS[as_in_llvm];
    if (type_is_pointer(type))
        fail_option(failure, "a pointer is legalised as an integer; ask about i32 or i64");
    if (type != TYPE_VOID || name.length == 0 || STRING_IS(name, "void"))
        return type;
    Nearest nearest = {.word = name};
    words_offer(&nearest, COMMON_TYPE_WORDS);
    fail_option(failure, "unknown type '%.*s'; did you mean '%.*s'?", SHOW(name),
                SHOW(nearest.best));
}

static void explain_operation(Report report, Opcode opcode, Type type)
{
    if (type != TYPE_VOID)
        explain_type(report, type);
    bool is_transfer = opcode == OP_LOAD || opcode == OP_STORE;
    if (is_transfer)
        explain_accesses(report, type);
    if (!is_transfer && !explain_actions(report, opcode, type))
        return;
    uint32_t type_index = spec_type_index(report.spec, type);
    if (type_index)
        explain_rules(report, opcode, type_index);
    explain_rules(report, opcode, 0);
}

void spec_explain(Text *text, const Target *target, String operation, String type, Failure *failure)
{
    const Spec *spec = target->spec;
    Report report = {text, target, spec};
    uint32_t instance;
    bool is_intrinsic = spec_find_intrinsic(spec, operation, &instance);
    bool names_type = !is_intrinsic && type.length;
    text_format(text, "%.*s%s%.*s on %s", SHOW(operation), names_type ? " " : "",
                SHOW(names_type ? type : STRING("")), spec_text(spec, target_gpu(target)->name));
    if (spec->versions.count)
        text_format(text, " with PTX %u.%u", target->version / 10, target->version % 10);
    text_add_char(text, '\n');
    if (!is_intrinsic) {
        Opcode opcode = find_opcode(report, operation, failure);
        explain_operation(report, opcode, find_type(type, failure));
        return;
    }
    do
        explain_intrinsic(report, instance);
    while (!spec_intrinsic(spec, instance++)->is_last);
}
