#include "read/reader.h"

#include "ir/cfg.h"
#include "ir/fold.h"
#include "ir/verify.h"
#include "read/alias_tags.h"

void reader_start(Reader *reader, const Unit *unit, Function *function)
{
    *reader = (Reader){.unit = unit,
                       .function = function,
                       .body = &function->body,
                       .types = function->types,
                       .scratch = function->scratch,
                       .block = NO_BLOCK};
}

const char *reader_type_name(const Reader *reader, Type type)
{
    return type_name(reader->scratch, reader->types, type);
}

void reader_check_value_type(const Reader *reader, Type type, Position position)
{
    Failure *failure = reader->function->failure;
    if (!type_is_sized(type) && type != TYPE_TOKEN)
        fail(failure, position, "no value has the type %s", reader_type_name(reader, type));
    if (type_is_aggregate(type) || type_is_vector(type))
        type_check_value_limits(reader->types, type, failure, position);
}

Type reader_variable_type(const Reader *reader, Type type, bool is_defined, Position position)
{
    Failure *failure = reader->function->failure;
    if (type == TYPE_OPAQUE && !is_defined)
        return type_array(reader->types, TYPE_I8, 0, failure, position);
    if (!type_is_sized(type))
        fail(failure, position, "the type of a variable must have a size");
    return type;
}

Value reader_reserved_address(Reader *reader, Type type, String name, Position position)
{
    if (!reader->is_in_special || !type_is_scalar_pointer(type))
        fail(reader->function->failure, position, "@%.*s has no address", SHOW(name));
    return constant_zero(reader->function, type);
}

void reader_pass_by_value(const Reader *reader, Parameter *parameter, Type pointee,
                          Position position)
{
    Failure *failure = reader->function->failure;
    if (!type_is_sized(pointee) || !type_is_scalar_pointer(parameter->type))
        fail(failure, position, "byval needs a pointer, and a type with a size for it to point at");
    if (type_size(reader->types, pointee) > LIMIT_VALUE_BYTES)
        fail(failure, position, "the argument passes the limit of %d bytes", LIMIT_VALUE_BYTES);
    parameter->passing |= PASS_BY_VALUE;
    parameter->pointee = pointee;
}

Value reader_new_forward(Reader *reader, Type type, Position position)
{
    PUSH(reader->scratch, reader->forwards, (ForwardReference){type, NO_VALUE, position});
    return (reader->forwards.count - 1) | FORWARD_BIT;
}

/* No pass folds an initialiser, so its arithmetic on numbers is done here. */
static Value make_constant(Function *function, Instruction expression)
{
    bool may_evaluate =
        !function->symbol && opcode_of(&function->body, expression.a) == OP_CONSTANT;
    Instruction arithmetic = expression;
    if (arithmetic.opcode == OP_PTRADD)
        arithmetic.opcode = OP_ADD;
    Value number = may_evaluate ? evaluate(function, &arithmetic) : NO_VALUE;
    return number ? number : constant_expression(function, expression);
}

Value reader_commit(Reader *reader, Instruction *draft)
{
    if (reader->makes_constants) {
        verify_types(reader->function, draft);
        draft->location = NO_POSITION;
        return make_constant(reader->function, *draft);
    }
    PUSH(reader->scratch, reader->unchecked, reader->body->instructions.count);
    return function_commit(reader->body, draft);
}

Value reader_make_list(Reader *reader, Instruction instruction, const Value *operands,
                       uint32_t count)
{
    instruction.a = function_add_list(reader->function, operands, count);
    instruction.b = count;
    /* The verifier has no rule for these two: they are checked against a signature as they are
     * made. */
    return reader_make_checked(reader, instruction,
                               instruction.opcode == OP_ASM || instruction.opcode == OP_TARGET);
}

Value reader_make_copy(Reader *reader, Value value)
{
    if (!value_is_forward(value))
        return value;
    Type type = reader_type(reader, value);
    return reader_make(reader, (Instruction){.opcode = OP_FREEZE, .type = type, .a = value});
}

void reader_enter(Reader *reader, BlockId block)
{
    reader->block = block;
    block_at(reader->body, block)->first = reader->body->instructions.count;
    if (block != ENTRY_BLOCK)
        return;
    const Symbol *symbol = reader->function->symbol;
    const Signature *signature = &symbol->function.signature;
    reader->location = symbol->position;
    EACH(index, signature->count) {
        Type type = signature->parameters[index].type;
        reader_make_checked(reader, (Instruction){.opcode = OP_ARGUMENT, .type = type, .a = index},
                            true);
    }
}

/* Until its edges are known, a phi holds the start and the number of its inputs. */
Value reader_make_phi(Reader *reader, Type type)
{
    Block *block = block_at(reader->body, reader->block);
    if (reader->block == ENTRY_BLOCK)
        READER_FAIL(reader, "the entry block cannot have a phi");
    if (block->first + block->phi_count++ != reader->body->instructions.count)
        READER_FAIL(reader, "a phi must come before the other instructions of its block");
    return reader_make_checked(
        reader, (Instruction){.opcode = OP_PHI, .type = type, .a = reader->phi_inputs.count},
        type_is_sized(type));
}

void reader_add_phi_input(Reader *reader, Value phi, Value value, BlockId source)
{
    PUSH(reader->scratch, reader->phi_inputs, (PhiInput){value, source});
    at(reader->body, phi)->b++;
}

void reader_add_edge(Reader *reader, BlockId target, Value match)
{
    if (target == ENTRY_BLOCK)
        READER_FAIL(reader, "the entry block cannot be the target of a branch");
    function_add_edge(reader->function,
                      (Edge){.source = reader->block, .target = target, .match = match});
}

/* Equal constants are the same value, so a table of values finds a repeat. */
static void check_cases(const Reader *reader, Type type)
{
    uint32_t count = block_at(reader->body, reader->block)->edge_count;
    uint32_t mask = (uint32_t)ceil_power_of_two((uint64_t)count * 2) - 1;
    Value *seen = NEW(reader->scratch, Value, mask + 1);
    for (uint32_t index = 1; index < count; index++) {
        Value match = outgoing_edge(reader->body, reader->block, index)->match;
        if (!value_is_constant(match) || opcode_of(reader->body, match) != OP_CONSTANT)
            READER_FAIL(reader, "a case of a switch must be an integer constant");
        if (type_of(reader->body, match) != type)
            READER_FAIL(reader, "a case of the switch differs in type from its operand");
        uint32_t slot = match * UINT32_C(0x9E3779B1) & mask;
        for (; seen[slot]; slot = (slot + 1) & mask)
            if (seen[slot] == match)
                READER_FAIL(reader, "the switch has two cases with the same value");
        seen[slot] = match;
    }
}

void reader_end_block(Reader *reader, Opcode terminator, Value operand)
{
    if (terminator == OP_SWITCH)
        check_cases(reader, reader_type(reader, operand));
    Type wanted = terminator == OP_RETURN ? reader->function->symbol->function.signature.result.type
                  : terminator == OP_BRANCH ? TYPE_I1
                                            : TYPE_VOID;
    reader_make_checked(reader, (Instruction){.opcode = (uint8_t)terminator, .a = operand},
                        terminator != OP_SWITCH && reader_type(reader, operand) == wanted);
    block_at(reader->body, reader->block)->end = reader->body->instructions.count;
    reader->block = NO_BLOCK;
}

/* Until the loop's header is known, the terminator holds the hint. */
void reader_hint_loop(Reader *reader, Value instruction, uint16_t unroll)
{
    if (unroll == UNROLL_UNSPECIFIED ||
        !opcode_is(opcode_of(reader->body, instruction), ENDS_BLOCK))
        return;
    at(reader->body, instruction)->b = unroll;
    reader->has_loop_hints = true;
}

void reader_set_line(Reader *reader, Value first, uint32_t line)
{
    Function *function = reader->function;
    if (line == 0 || first == reader->body->instructions.count)
        return;
    Location location = function->origins.count | ORIGIN_BIT;
    PUSH(function->arena, function->origins, (Origin){reader->location, line});
    for (Value value = first; value < reader->body->instructions.count; value++)
        at(reader->body, value)->location = location;
}

static Value settled(const Reader *reader, Value value)
{
    return value_is_forward(value) ? reader_forward(reader, value)->value : value;
}

static void replace_placeholders(const Reader *reader)
{
    const Body *body = reader->body;
    EACH(value, body->instructions.count) {
        Values operands = operands_of(body, &body->instructions.items[value]);
        EACH(index, operands.count)
            operands.items[index] = settled(reader, operands.items[index]);
    }
}

/* Edges are counted from 1 here, so that 0 is none. */
typedef struct {
    uint32_t *last_into;   /* by target */
    uint32_t *before;      /* by edge: the one before it into the same block */
    uint32_t *sample_from; /* by source: one of its edges into the current block, if it has any */
} Predecessors;

static Edge *edge_numbered(const Body *body, uint32_t number)
{
    return &body->edges.items[number - 1];
}

static void place_inputs(Reader *reader, const Predecessors *predecessors, BlockId block,
                         uint32_t index, uint32_t source_count)
{
    Body *body = reader->body;
    Instruction *phi = at(body, block_at(body, block)->first + index);
    const PhiInput *inputs = reader->phi_inputs.items + phi->a;
    reader->location = phi->location;
    EACH(input, phi->b) {
        uint32_t sample = predecessors->sample_from[inputs[input].source];
        if (!sample || edge_numbered(body, sample)->target != block)
            READER_FAIL(reader, "the phi names a block that does not branch to its own");
        Value *argument = &body->lists.items[edge_numbered(body, sample)->arguments + index];
        Value value = settled(reader, inputs[input].value);
        if (*argument != NO_VALUE && *argument != value)
            READER_FAIL(reader, "the phi has two different values for one block");
        source_count -= *argument == NO_VALUE;
        *argument = value;
    }
    if (source_count != 0)
        READER_FAIL(reader, "the phi has no value for one of the blocks that branch to its own");
    phi->a = phi->b = 0;
}

static void give_arguments(Reader *reader, const Predecessors *predecessors, BlockId block)
{
    Body *body = reader->body;
    const Block *target = block_at(body, block);
    uint32_t edge_count = 0, source_count = 0;
    for (uint32_t edge = predecessors->last_into[block]; edge;
         edge = predecessors->before[edge - 1])
        edge_count++;
    for (Value phi = target->first; phi < target->first + target->phi_count; phi++)
        if (at(body, phi)->b < edge_count)
            function_fail(reader->function, at(body, phi)->location,
                          "the phi has fewer values than the %u edges into its block", edge_count);

    size_t size = target->phi_count * sizeof(Value);
    RESERVE(reader->function->arena, body->lists, (size_t)edge_count * target->phi_count);
    for (uint32_t edge = predecessors->last_into[block]; edge;
         edge = predecessors->before[edge - 1]) {
        uint32_t *sample = &predecessors->sample_from[edge_numbered(body, edge)->source];
        source_count += !*sample || edge_numbered(body, *sample)->target != block;
        *sample = edge;
        edge_numbered(body, edge)->arguments = body->lists.count;
        memset(body->lists.items + body->lists.count, 0, size);
        body->lists.count += target->phi_count;
    }
    EACH(index, target->phi_count)
        place_inputs(reader, predecessors, block, index, source_count);
    for (uint32_t edge = predecessors->last_into[block]; edge;
         edge = predecessors->before[edge - 1]) {
        const Edge *duplicate = edge_numbered(body, edge);
        const Edge *sample = edge_numbered(body, predecessors->sample_from[duplicate->source]);
        if (duplicate != sample)
            memcpy(edge_arguments(body, duplicate).items, edge_arguments(body, sample).items, size);
    }
}

/* A landing pad's phis name edges that are not made, so they cannot be checked. */
static void move_inputs_to_edges(Reader *reader)
{
    const Body *body = reader->body;
    Predecessors predecessors = {NEW(reader->scratch, uint32_t, body->blocks.count),
                                 NEW_UNSET(reader->scratch, uint32_t, body->edges.count),
                                 NEW(reader->scratch, uint32_t, body->blocks.count)};
    EACH(edge, body->edges.count) {
        uint32_t *last = &predecessors.last_into[body->edges.items[edge].target];
        predecessors.before[edge] = *last;
        *last = edge + 1;
    }
    EACH_BLOCK(block, body)
        if (block_at(body, block)->phi_count &&
            (predecessors.last_into[block] || !reader->has_landing_pads))
            give_arguments(reader, &predecessors, block);
}

static void hint_headers(const Body *body)
{
    EACH_BLOCK(latch, body) {
        Instruction *terminator = block_terminator(body, latch);
        if (terminator->b == UNROLL_UNSPECIFIED)
            continue;
        BlockId header = ENTRY_BLOCK;
        EACH(edge, block_at(body, latch)->edge_count) {
            BlockId target = outgoing_edge(body, latch, edge)->target;
            if (dominates(body, target, latch))
                header = max_u32(header, target);
        }
        if (header != ENTRY_BLOCK)
            block_at(body, header)->unroll = (uint16_t)terminator->b;
        terminator->b = 0;
    }
}

void reader_finish(Reader *reader)
{
    if (reader->has_early_use)
        replace_placeholders(reader);
    if (body_has(reader->body, OP_PHI))
        move_inputs_to_edges(reader);
    order_blocks(reader->function);
    if (reader->has_loop_hints)
        hint_headers(reader->body);
    if (reader->scope_declarations.count && reader->function->scopes.count)
        drop_repeated_scopes(reader);
    /* In a single block, only a forward reference can come before its definition. */
    if (reader->body->blocks.count > 1 || reader->has_early_use)
        verify_uses(reader->function);
    EACH(index, reader->unchecked.count)
        verify_types(reader->function, at(reader->body, reader->unchecked.items[index]));
}
