#include "read/debug_records.h"

#include "debug/bindings.h"
#include "ir/cfg.h"

bool read_subprogram(Lines *lines, DebugKey subprogram)
{
    Function *function = lines->reader->function;
    DebugNode node;
    read_node(lines->nodes, subprogram,
              FIELD_BIT(FIELD_UNIT) | FIELD_BIT(FIELD_LINE) | FIELD_BIT(FIELD_SCOPE_LINE), &node);
    if (node.kind != NODE_SUBPROGRAM)
        return false;
    Field field = node_number(&node, FIELD_SCOPE_LINE) ? FIELD_SCOPE_LINE : FIELD_LINE;
    SourcePlace opening = {.line = (uint32_t)node_number(&node, field), .scope = subprogram};
    read_node(lines->nodes, node_key(&node, FIELD_UNIT), FIELD_BIT(FIELD_EMISSION), &node);
    uint64_t emission = node_number(&node, FIELD_EMISSION);
    uint32_t line = is_described(lines->reader->unit->options, emission)
                        ? line_of_location(lines, &opening)
                        : 0;
    if (line == 0)
        return false;
    function->opening = function->origins.count | ORIGIN_BIT;
    PUSH(function->arena, function->origins, (Origin){function->symbol->position, line});
    function->body.keeps_bound_values = lines->reader->unit->options->keeps_statements;
    return true;
}

void note_assignment(DebugRecords *records, Value after, DebugKey assignment)
{
    *number_map_slot(records->lines->reader->scratch, &records->assignments, after) = assignment;
}

static uint32_t variable_number(DebugRecords *records, DebugKey node, uint32_t inlined_at)
{
    Function *function = records->lines->reader->function;
    uint32_t *number =
        number_map_pair_slot(function->scratch, &records->variable_numbers, node, inlined_at);
    if (*number == 0) {
        PUSH(function->arena, function->variables,
             (SourceVariable){.node = node, .inlined_at = inlined_at});
        *number = function->variables.count;
    }
    return *number - 1;
}

/* The bytes of the variable that the operand gives; 0 if a debugger could not read them. */
static uint64_t content_size(const Types *types, Type type, const Expression *expression)
{
    if (type == TYPE_I1)
        return expression->addend ? 0 : max_u32(expression->to_bits / 8, 1);
    if (type_is_vector(type) && type_is_integer(type) && type_element_bits(type) % 8 != 0)
        return 0;
    uint64_t size = type_store_size(types, type);
    if (!expression->to_bits)
        return size;
    bool narrows = expression->to_bits <= expression->from_bits && expression->to_bits % 8 == 0;
    return narrows ? min_u64(size, expression->to_bits / 8) : 0;
}

/* Each of these two completes the binding, or returns false if the variable has no place. */

static bool bind_value(const Function *function, Binding *binding, const RecordOperand *operand,
                       const Expression *expression)
{
    if (expression->path_length != 0 || (expression->addend != 0 && !expression->is_value)) {
        /* Nothing keeps such memory up to date once the optimiser has run. */
        binding->kind = BIND_ADDRESS;
        binding->space = (uint8_t)type_address_space(operand->type);
        return function->body.keeps_bound_values && operand->value &&
               type_is_scalar_pointer(operand->type) && expression->path_length <= 1;
    }
    uint64_t size = content_size(function->types, operand->type, expression);
    if (size == 0 || (size < binding->size && !binding->replaces_all))
        return false;
    binding->kind = BIND_CONTENT;
    binding->size = (uint32_t)min_u64(size, binding->size);
    if (!operand->value && binding->size == type_store_size(function->types, operand->type))
        binding->spare_bits = spare_bits_of(operand->type);
    return true;
}

static bool bind_home(Function *function, const Binding *binding, const Expression *expression,
                      DebugKey key)
{
    if (expression->is_value || expression->to_bits ||
        (expression->path_length && !function->body.keeps_bound_values))
        return false;
    if (expression->path_length)
        function->variables.items[binding->variable].path = key;
    return true;
}

/* Adds a binding that says that the record's bytes of the variable are unknown. */
static Binding *add_unknown(Function *function, const DebugRecord *record, uint32_t variable)
{
    PUSH(function->arena, function->body.bindings,
         (Binding){.before = record->before,
                   .variable = variable,
                   .offset = record->expression.offset,
                   .size = record->expression.size,
                   .kind = BIND_UNKNOWN,
                   .replaces_all = expression_is_whole(&record->expression)});
    return &LAST(function->body.bindings);
}

static void bind_operand(Function *function, Binding *binding, bool is_home,
                         const RecordOperand *operand, const Expression *expression, DebugKey key)
{
    static const RecordOperand ZERO = {.type = TYPE_I64};
    operand = expression->is_constant ? &ZERO : operand;
    binding->kind = is_home ? BIND_HOME : BIND_UNKNOWN;
    binding->constant = operand->bits + expression->addend;
    if (expression->is_understood && type_is_sized(operand->type) &&
        (is_home ? bind_home(function, binding, expression, key)
                 : bind_value(function, binding, operand, expression)))
        binding->value = operand->value;
    else
        binding->kind = is_home ? BIND_NOTHING : BIND_UNKNOWN;
}

/* An assignment speaks of a variable that has memory, which is also written in ways that have no
 * records. That memory is its home if every assignment still follows its store. Otherwise it is
 * stale from an assignment that does not, until the whole variable is next stored. */
static void read_assignment(DebugRecords *records, const DebugRecord *record, uint32_t variable)
{
    Function *function = records->lines->reader->function;
    Expression address = read_expression(records->lines->nodes, record->address_expression);
    bool is_linked = record->operand.type == TYPE_VOID ||
                     number_map_find(&records->assignments, record->before) == record->assignment;
    if (!is_linked || !address.is_understood || address.path_length ||
        record->address.type == TYPE_VOID) {
        PUSH(function->scratch, records->unlinked, variable);
        add_unknown(function, record, variable);
    } else if (expression_is_whole(&record->expression)) {
        bind_operand(function, add_unknown(function, record, variable), true, &record->address,
                     &address, 0);
    }
}

void read_debug_record(DebugRecords *records, const DebugRecord *record)
{
    Function *function = records->lines->reader->function;
    if (record->line == 0 || record->variable == 0)
        return;
    uint32_t variable = variable_number(records, record->variable,
                                        function->lines.items[record->line - 1].inlined_at);
    if (record->kind == RECORD_ASSIGN)
        read_assignment(records, record, variable);
    if (record->kind != RECORD_ASSIGN || record->address.type == TYPE_VOID)
        bind_operand(function, add_unknown(function, record, variable),
                     record->kind == RECORD_DECLARE, &record->operand, &record->expression,
                     record->expression_key);
}

/* LLVM's verifier does not ask that a record's value dominates it. */
static void settle_bindings(Function *function, const bool *is_unlinked)
{
    Body *body = &function->body;
    BlockId *blocks = NEW_UNSET(function->scratch, BlockId, body->instructions.count + 1);
    memset(blocks, 0xFF, (body->instructions.count + 1) * sizeof *blocks);
    EACH_BLOCK(block, body)
        EACH_INSTRUCTION(value, body, block)
            blocks[value] = block;
    EACH(index, body->bindings.count) {
        Binding *binding = &body->bindings.items[index];
        Value value = value_index(binding->value);
        BlockId from = blocks[value], to = blocks[binding->before];
        bool is_defined = value == NO_VALUE ||
                          (from != NO_BLOCK && to != NO_BLOCK &&
                           (from == to ? value < binding->before : dominates(body, from, to)));
        if (to == NO_BLOCK)
            *binding = (Binding){.before = binding->before, .variable = binding->variable};
        else
            *binding = is_defined ? settled_binding(body, *binding) : lost_binding(*binding);
        if (binding->kind == BIND_HOME && is_unlinked[binding->variable]) {
            binding->kind = BIND_ADDRESS;
            *binding = body->keeps_bound_values ? *binding : lost_binding(*binding);
        }
    }
}

/* In optimised input, many variables are only ever said to be gone. */
static void drop_idle_bindings(Function *function)
{
    Bindings *bindings = &function->body.bindings;
    bool *is_known = NEW(function->scratch, bool, function->variables.count);
    EACH(index, bindings->count)
        is_known[bindings->items[index].variable] |= bindings->items[index].kind > BIND_UNKNOWN;
    uint32_t count = 0;
    EACH(index, bindings->count)
        if (bindings->items[index].kind != BIND_NOTHING &&
            is_known[bindings->items[index].variable])
            bindings->items[count++] = bindings->items[index];
    bindings->count = count;
}

/* Folding may leave a line no instruction. Its mark lets the emitter give it one to stop at. */
static void mark_statements(Function *function)
{
    Body *body = &function->body;
    Bindings old = body->bindings;
    body->bindings = (Bindings){0};
    uint32_t copied = 0;
    const SourceLine *last = NULL;
    for (Value value = 1; value < body->instructions.count; value++) {
        for (; copied < old.count && old.items[copied].before <= value; copied++)
            PUSH(function->arena, body->bindings, old.items[copied]);
        const Instruction *instruction = &body->instructions.items[value];
        const SourceLine *line = function_line(function, instruction->location);
        if (line && line->line && instruction->opcode != OP_PHI &&
            instruction->opcode != OP_ALLOCA && !is_same_statement(line, last)) {
            PUSH(function->arena, body->bindings,
                 (Binding){
                     .before = value, .location = instruction->location, .kind = BIND_STATEMENT});
            last = line;
        }
        if (opcode_is(instruction->opcode, ENDS_BLOCK))
            last = NULL;
    }
}

void finish_debug_records(DebugRecords *records)
{
    Function *function = records->lines->reader->function;
    bool *is_unlinked = NEW(function->scratch, bool, function->variables.count);
    EACH(index, records->unlinked.count)
        is_unlinked[records->unlinked.items[index]] = true;
    settle_bindings(function, is_unlinked);
    drop_idle_bindings(function);
    if (function->body.keeps_bound_values)
        mark_statements(function);
}
