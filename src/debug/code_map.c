/* Lists the steps of the selected code, and finds when each coalesced register is overwritten. */
#include "debug/code_map.h"

#include "debug/bindings.h"

typedef struct {
    CodeMap map;
    const Spec *spec;
    const Statement *statement; /* the next */
    BlockId block;
} Mapper;

static uint32_t add_step(Mapper *mapper, StepKind kind, Location location)
{
    CodeSteps *steps = &mapper->map.steps;
    steps->items[steps->count] = (CodeStep){mapper->statement, location, (uint8_t)kind, false};
    mapper->map.step_blocks[steps->count] = mapper->block;
    return steps->count++;
}

static void share_register(CodeMap *map, Value name)
{
    if (name < map->body->instructions.count && !map->writes[name])
        map->writes[name] = NEW(map->function->scratch, Indices, 1);
}

static void note_write(CodeMap *map, Value name, uint32_t time)
{
    if (name < map->body->instructions.count && map->writes[name])
        PUSH(map->function->scratch, *map->writes[name], time);
}

static Value inlet_register(const Selection *selection, Value phi)
{
    return selection->inlets[phi] ? selection->inlets[phi] : register_holding(selection, phi);
}

static void find_shared_registers(CodeMap *map)
{
    const Selection *selection = map->selection;
    EACH(value, selection->inlets ? map->body->instructions.count : 0) {
        if (selection->homes[value] || opcode_of(map->body, value) == OP_PHI)
            share_register(map, register_holding(selection, value));
        if (selection->inlets[value])
            share_register(map, selection->inlets[value]);
    }
}

static const Operand *operands_in(const CodeMap *map, const Statement *statement)
{
    return &map->selection->operands.items[statement->first_operand];
}

/* A phi that no edge gives a value is dead. */
static void map_edges(Mapper *mapper, const Operand *operands, uint32_t step)
{
    CodeMap *map = &mapper->map;
    const Operand *source = operands + 1 + (opcode_of(map->body, operands[0]) != OP_JUMP);
    EACH(index, block_at(map->body, mapper->block)->edge_count) {
        const Block *target =
            block_at(map->body, outgoing_edge(map->body, mapper->block, index)->target);
        for (Value phi = target->first; phi < target->first + target->phi_count; phi++, source++) {
            if (*source == NO_VALUE)
                continue;
            map->definitions[phi] = 1;
            Value inlet = inlet_register(map->selection, phi);
            if (!operand_is_register(*source) || register_holding(map->selection, *source) != inlet)
                note_write(map, inlet, step * MOMENTS + BEFORE_WRITE);
        }
    }
}

static bool is_one_instruction(const Mapper *mapper, const Instruction *instruction)
{
    const Spec *spec = mapper->spec;
    const Statement *statement = mapper->statement;
    if (!statement->rule && instruction->opcode != OP_TARGET)
        return false;
    uint32_t pieces = statement->rule ? SPEC_TABLE(spec, Rule, rules)[statement->rule].pieces
                                      : spec_intrinsic(spec, instruction->c)->pieces;
    return !SPEC_TABLE(spec, Piece, pieces)[pieces].has_several_statements;
}

/* A call is one step, since a label within its braces could not be named outside. */
static void map_statement(Mapper *mapper, const Instruction *first)
{
    CodeMap *map = &mapper->map;
    uint32_t step = add_step(mapper, STEP_STATEMENT, first->location);
    uint32_t time = is_one_instruction(mapper, first) ? (step + 1) * MOMENTS + AFTER_WRITE
                                                      : step * MOMENTS + BEFORE_WRITE;
    if (opcode_is(first->opcode, ENDS_BLOCK))
        map_edges(mapper, operands_in(map, mapper->statement), step);
    Value value;
    do {
        value = operands_in(map, mapper->statement++)[0];
        Results results = results_of(map->body, value);
        for (Value result = results.first; result < results.first + results.count; result++) {
            map->definitions[result] = step + 1;
            note_write(map, register_holding(map->selection, result), time);
        }
    } while (first->opcode == OP_CALL_START && opcode_of(map->body, value) != OP_CALL_END);
}

/* Whether the statement, which comes next, gives a debugger somewhere to stop for the mark. */
static bool serves_mark(const Mapper *mapper, const Instruction *next, const Binding *mark)
{
    const Function *function = mapper->map.function;
    return is_same_statement(function_line(function, next->location),
                             function_line(function, mark->location)) &&
           (next->opcode != OP_JUMP ||
            outgoing_edge(mapper->map.body, mapper->block, 0)->target != mapper->block + 1);
}

/* Takes those that come before the value from the run. */
static void map_bindings(Mapper *mapper, BindingRun *run, Value value)
{
    CodeMap *map = &mapper->map;
    const Binding *last_mark = NULL;
    uint32_t count = 0;
    for (; count < run->count && run->items[count].before <= value; count++)
        last_mark = run->items[count].kind == BIND_STATEMENT ? &run->items[count] : last_mark;
    for (; count > 0; count--, run->items++, run->count--) {
        const Binding *binding = run->items;
        if (binding->kind != BIND_STATEMENT)
            map->binding_steps[binding - map->body->bindings.items] = map->steps.count;
        else if (binding != last_mark || !serves_mark(mapper, at(map->body, value), binding))
            add_step(mapper, STEP_EMPTY_LINE, binding->location);
    }
}

static void map_block(Mapper *mapper)
{
    CodeMap *map = &mapper->map;
    const Block *block = block_at(map->body, mapper->block);
    uint32_t head = map->block_steps[mapper->block] = add_step(mapper, STEP_BLOCK, NO_POSITION);
    for (Value phi = block->first; phi < block->first + block->phi_count; phi++)
        if (map->selection->inlets[phi])
            note_write(map, register_holding(map->selection, phi), head * MOMENTS + BEFORE_WRITE);
    BindingRun run = bindings_in_block(map->body, mapper->block);
    for (Value value = NO_VALUE; value != block->end - 1;) {
        value = operands_in(map, mapper->statement)[0];
        map_bindings(mapper, &run, value);
        map_statement(mapper, at(map->body, value));
    }
}

CodeMap map_code(const Function *function, const Selection *selection, const Spec *spec)
{
    const Body *body = &function->body;
    Arena *scratch = function->scratch;
    size_t most_steps =
        (size_t)selection->statement_count + body->blocks.count + body->bindings.count + 1;
    Mapper mapper = {.map = {.function = function,
                             .body = body,
                             .selection = selection,
                             .steps.items = NEW_UNSET(scratch, CodeStep, most_steps),
                             .block_steps = NEW_UNSET(scratch, uint32_t, body->blocks.count + 1),
                             .step_blocks = NEW_UNSET(scratch, BlockId, most_steps),
                             .binding_steps = NEW(scratch, uint32_t, body->bindings.count),
                             .definitions = NEW(scratch, uint32_t, body->instructions.count),
                             .writes = NEW(scratch, Indices *, body->instructions.count)},
                     .spec = spec,
                     .statement = selection->statements};
    CodeMap *map = &mapper.map;
    find_shared_registers(map);
    for (; mapper.block < body->blocks.count; mapper.block++)
        map_block(&mapper);
    map->block_steps[body->blocks.count] = map->steps.count;
    map->steps.items[map->steps.count] = (CodeStep){.kind = STEP_BLOCK};
    EACH_BLOCK(block, body)
        EACH(index, block_at(body, block)->phi_count)
            if (map->definitions[block_at(body, block)->first + index])
                map->definitions[block_at(body, block)->first + index] =
                    map->block_steps[block] + 1;
    return mapper.map;
}
