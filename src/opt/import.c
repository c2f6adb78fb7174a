#include "opt/import.h"

#include "ir/constant.h"

typedef struct {
    Function *function;
    const Function *callee;
    Value *constants; /* what each of the callee's has become, once it is met */
    uint32_t first_origin;
    Location site;
} Import;

static void import_values(Import *import, Values values)
{
    EACH(index, values.count) {
        Value value = values.items[index];
        if (!value_is_constant(value))
            continue;
        Value *known = &import->constants[value & ~CONSTANT_BIT];
        if (*known == NO_VALUE)
            *known = constant_import(import->function, &import->callee->body, value);
        values.items[index] = *known;
    }
}

static void import_lines(Import *import)
{
    Function *function = import->function;
    const Function *callee = import->callee;
    uint32_t first_line = function->lines.count;
    uint32_t site_line =
        import->site & ORIGIN_BIT ? function->origins.items[import->site & ~ORIGIN_BIT].line : 0;
    EACH(index, callee->lines.count) {
        SourceLine line = callee->lines.items[index];
        line.inlined_at = line.inlined_at ? first_line + line.inlined_at : site_line;
        PUSH(function->arena, function->lines, line);
    }
    import->first_origin = function->origins.count;
    EACH(index, callee->origins.count) {
        Origin origin = callee->origins.items[index];
        origin.line = origin.line ? first_line + origin.line : site_line;
        PUSH(function->arena, function->origins, origin);
    }
}

/* What has no line of its own takes the call's. */
static Location import_location(const Import *import, Location location)
{
    if (location & ORIGIN_BIT)
        return location + import->first_origin;
    return import->site & ORIGIN_BIT ? import->site : location;
}

static bool involves_floats(const Body *body, const Instruction *instruction)
{
    Values operands = operands_of(body, instruction);
    return type_is_float(instruction->type) ||
           (operands.count > 0 && type_is_float(type_of(body, operands.items[0])));
}

static void import_instruction(Import *import, Body *body, Instruction *instruction)
{
    Function *function = import->function;
    import_values(import, operands_of(body, instruction));
    instruction->location = import_location(import, instruction->location);
    if (instruction->opcode == OP_CALL) {
        PUSH(function->arena, function->calls, import->callee->calls.items[instruction->c]);
        instruction->c = function->calls.count - 1;
    } else if (instruction->opcode == OP_ASM) {
        PUSH(function->arena, function->assemblies,
             import->callee->assemblies.items[instruction->c]);
        instruction->c = function->assemblies.count - 1;
    } else if (function->flushes_f32 && !import->callee->flushes_f32 &&
               !opcode_is(instruction->opcode, ACCESSES) && involves_floats(body, instruction)) {
        instruction->flags |= KEEP_SUBNORMALS;
    }
}

Body *import_body(Function *function, const Function *callee, Location site)
{
    Arena *scratch = function->scratch;
    Import import = {
        .function = function,
        .callee = callee,
        .constants = NEW(scratch, Value, callee->body.constants->values.count),
        .site = site,
    };
    import_lines(&import);

    Body *body = arena_copy(scratch, &callee->body, sizeof *body);
    body->constants = function->body.constants;
    body->instructions.items = COPY_ITEMS(scratch, body->instructions);
    body->lists.items = COPY_ITEMS(scratch, body->lists);
    body->edges.items = COPY_ITEMS(scratch, body->edges);
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block)
            import_instruction(&import, body, at(body, value));
        EACH(index, block_at(body, block)->edge_count) {
            Edge *edge = block_edge(body, block, index);
            import_values(&import, edge_arguments(body, edge));
            import_values(&import, (Values){&edge->match, 1});
        }
    }
    return body;
}
