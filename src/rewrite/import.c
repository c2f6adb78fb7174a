#include "rewrite/import.h"

#include "debug/bindings.h"
#include "ir/constant.h"

enum { DEEPEST_SCOPES = 4 }; /* inlined bodies, whose scopes one access keeps */

typedef struct {
    Function *function;
    const Function *callee;
    /* What each of the callee's has become, once it is met. */
    Value *constants;
    Location *origins;
    uint32_t *lines; /* from 1; the first stands for the call's own line */
    Location site;
    const ParameterScopes *parameter_scopes;
    uint32_t first_instance; /* that the callee's scopes get; 0 if they are dropped */
} Import;

static void import_values(Import *import, Values values)
{
    EACH(index, values.count) {
        Value value = values.items[index];
        if (!value_is_constant(value))
            continue;
        Value known = import->constants[value & ~CONSTANT_BIT];
        values.items[index] = known ? known
                                    : constant_import(import->function, &import->callee->body,
                                                      value, import->constants);
    }
}

/* A line is imported after those that it is inlined at. */
static uint32_t import_line(Import *import, uint32_t line)
{
    Function *function = import->function;
    const SourceLine *lines = import->callee->lines.items;
    Indices chain = {0};
    for (uint32_t link = line; link && !import->lines[link]; link = lines[link - 1].inlined_at)
        PUSH(function->scratch, chain, link);
    while (chain.count) {
        uint32_t link = POP(chain);
        SourceLine copy = lines[link - 1];
        copy.inlined_at = import->lines[copy.inlined_at];
        PUSH(function->arena, function->lines, copy);
        import->lines[link] = function->lines.count;
    }
    return import->lines[line];
}

/* What has no line of its own takes the call's. */
static Location import_location(Import *import, Location location)
{
    if (!(location & ORIGIN_BIT))
        return import->site & ORIGIN_BIT ? import->site : location;
    Function *function = import->function;
    Location *known = &import->origins[location & ~ORIGIN_BIT];
    if (!*known) {
        Origin origin = import->callee->origins.items[location & ~ORIGIN_BIT];
        origin.line = import_line(import, origin.line);
        *known = ORIGIN_BIT | function->origins.count;
        PUSH(function->arena, function->origins, origin);
    }
    return *known;
}

/* A node is named by its number in one file. */
static AliasTags import_tags(const Import *import, Value access, AliasTags tags)
{
    Function *function = import->function;
    const Function *callee = import->callee;
    if (callee->symbol->function.unit != function->symbol->function.unit)
        tags = NO_TAGS;
    MetadataId type = tagged_type(callee, tags);
    if (!import->first_instance)
        return tags_of_type(type);
    Scopes chain[DEEPEST_SCOPES];
    uint32_t count = 0;
    ParameterScopes own =
        import->parameter_scopes ? import->parameter_scopes[access] : (ParameterScopes){0};
    if (own.within | own.apart)
        chain[count++] = (Scopes){type, callee->last_instance + 1, own.within, own.apart,
                                  .are_parameters = true};
    for (; (tags & HAS_SCOPES) && count < DEEPEST_SCOPES; tags = scopes_of(callee, tags)->inner)
        chain[count++] = *scopes_of(callee, tags);
    for (tags = tags_of_type(type); count-- > 0;) {
        chain[count].type = type;
        chain[count].instance += import->first_instance;
        chain[count].inner = tags;
        tags = function_add_scopes(function, chain[count]);
    }
    return tags;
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
    if (may_have_tags(instruction)) {
        instruction->c =
            import_tags(import, (Value)(instruction - body->instructions.items), instruction->c);
    } else if (instruction->opcode == OP_CALL) {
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

/* The copy's variables are told from those of other copies by the line that it is inlined at. */
static uint32_t own_line_of_site(Function *function, uint32_t line)
{
    SourceLine copy = function->lines.items[line - 1];
    PUSH(function->arena, function->lines, copy);
    return function->lines.count;
}

static Bindings import_bindings(Import *import, const Summary *summary)
{
    Function *function = import->function;
    const Function *callee = import->callee;
    Bindings bindings = {0};
    if (!function->opening || function->has_lost_bindings || !import->lines[0])
        return bindings;
    uint32_t *numbers = NEW(function->scratch, uint32_t, callee->variables.count);
    RESERVE(function->scratch, bindings, callee->body.bindings.count);
    EACH(index, callee->body.bindings.count) {
        Binding binding =
            live_binding(&callee->body, summary->uses, callee->body.bindings.items[index]);
        if (!numbers[binding.variable]) {
            SourceVariable variable = callee->variables.items[binding.variable];
            variable.inlined_at = import_line(import, variable.inlined_at);
            PUSH(function->arena, function->variables, variable);
            numbers[binding.variable] = function->variables.count;
        }
        binding.variable = numbers[binding.variable] - 1;
        bindings.items[bindings.count++] = binding;
    }
    return bindings;
}

Body *import_body(Function *function, const Summary *summary, Location site, bool is_repeated)
{
    const Function *callee = summary->function;
    Arena *scratch = function->scratch;
    Import import = {
        .function = function,
        .callee = callee,
        .constants = NEW(scratch, Value, callee->body.constants->values.count),
        .origins = NEW(scratch, Location, callee->origins.count),
        .lines = NEW(scratch, uint32_t, callee->lines.count + 1),
        .site = site,
        .parameter_scopes = summary->parameter_scopes,
    };
    if (!is_repeated && (summary->parameter_scopes || callee->scopes.count) &&
        (uint64_t)function->last_instance + callee->last_instance < INT32_MAX) {
        import.first_instance = function->last_instance + 1;
        function->last_instance += callee->last_instance + 2;
    }
    if (site & ORIGIN_BIT)
        import.lines[0] = function->origins.items[site & ~ORIGIN_BIT].line;
    if (function->opening && import.lines[0])
        import.lines[0] = own_line_of_site(function, import.lines[0]);

    Body *body = arena_copy(scratch, &callee->body, sizeof *body);
    body->constants = function->body.constants;
    body->instructions.items = COPY_ITEMS(scratch, body->instructions);
    body->lists.items = COPY_ITEMS(scratch, body->lists);
    body->edges.items = COPY_ITEMS(scratch, body->edges);
    if (body->bindings.count)
        body->bindings = import_bindings(&import, summary);
    EACH_BLOCK(block, body) {
        EACH_INSTRUCTION(value, body, block)
            if (summary->uses[value])
                import_instruction(&import, body, at(body, value));
            else
                at(body, value)->location = site;
        EACH(index, block_at(body, block)->edge_count) {
            Edge *edge = outgoing_edge(body, block, index);
            import_values(&import, edge_arguments(body, edge));
            import_values(&import, (Values){&edge->match, 1});
        }
    }
    return body;
}
