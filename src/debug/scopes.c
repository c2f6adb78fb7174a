/* The entries of a function's code: its blocks and inlined calls, each with its variables.
 *
 * A function with one body is described by the entries of its declarations. If it has been inlined,
 * those are abstract, and each copy has entries that refer to them. */
#include "debug/describer.h"

typedef struct {
    DebugKey key;
    uint32_t inlined_at;
} ScopeName;

/* From 1; 0 if the function has no code in it. */
static uint32_t scope_number(const ScopeTree *function, ScopeName name)
{
    return number_map_find_pair(&function->numbers, name.key, name.inlined_at);
}

static void number_scope(Arena *arena, ScopeTree *function, ScopeName name, uint32_t number)
{
    *number_map_pair_slot(arena, &function->numbers, name.key, name.inlined_at) = number;
}

static ScopeName scope_of_line(const ScopeTree *function, uint32_t line)
{
    const SourceLine *source = &function->debug->lines[line - 1];
    return (ScopeName){source->scope, source->inlined_at};
}

typedef struct {
    ScopeName name;
    DebugKind kind;
} PendingScope;

typedef ARRAY(PendingScope) PendingScopes;

static uint32_t add_scope(Describer *describer, ScopeTree *function, PendingScope pending,
                          uint32_t parent)
{
    uint32_t depth = function->scopes.items[parent].depth + 1;
    bool is_function = pending.kind == NODE_SUBPROGRAM;
    if (depth > LONGEST_CHAIN || (pending.kind != NODE_BLOCK && !is_function))
        return parent;
    if (is_function)
        *number_map_slot(describer->arena, &describer->copies, pending.name.key) = 2;
    PUSH(describer->arena, function->scopes,
         (SourceScope){
             pending.name.key, pending.name.inlined_at, parent, depth, is_function, {0}, 0});
    return function->scopes.count - 1;
}

/* Goes outwards to a scope that is known, and then adds those on the way. The reader of lines has
 * seen that there is no cycle. Code from another function, that no call brought here, is taken for
 * the function's own. */
static uint32_t find_scope(Describer *describer, ScopeTree *function, ScopeName name,
                           PendingScopes *pending)
{
    uint32_t number;
    while (!(number = scope_number(function, name))) {
        Outline node = read_outline(describer, name.key);
        PUSH(describer->arena, *pending, (PendingScope){name, node.kind});
        if (node.kind == NODE_BLOCK || node.kind == NODE_BLOCK_FILE)
            name.key = node.scope;
        else if (node.kind == NODE_SUBPROGRAM && name.inlined_at)
            name = scope_of_line(function, name.inlined_at);
        else
            break;
    }
    uint32_t scope = number ? number - 1 : 0;
    while (pending->count) {
        PendingScope inner = POP(*pending);
        scope = number ? add_scope(describer, function, inner, scope) : 0;
        number_scope(describer->arena, function, inner.name, scope + 1);
    }
    return scope;
}

/* Ends the runs of the scopes that are left, and starts those of the scopes that are entered. */
static void change_scope(Arena *arena, SourceScope *scopes, uint32_t from, uint32_t to,
                         uint32_t step)
{
    while (from != to) {
        uint32_t *deeper = scopes[from].depth > scopes[to].depth ? &from : &to;
        PUSH(arena, scopes[*deeper].steps, step);
        *deeper = scopes[*deeper].parent;
    }
}

ScopeTree find_scopes(Describer *describer, SymbolId symbol, const FunctionDebug *debug)
{
    Arena *arena = describer->arena;
    ScopeTree function = {.symbol = symbol, .debug = debug};
    ScopeName own = scope_of_line(&function, debug->opening_line);
    PUSH(arena, function.scopes, (SourceScope){.key = own.key, .is_function = true});
    number_scope(arena, &function, own, 1);
    ++*number_map_slot(arena, &describer->copies, own.key);

    PendingScopes pending = {0};
    uint32_t open = 0;
    PUSH(arena, function.scopes.items[0].steps, 0);
    EACH(index, debug->runs.count) {
        ScopeRun run = debug->runs.items[index];
        uint32_t scope =
            find_scope(describer, &function, scope_of_line(&function, run.line), &pending);
        change_scope(arena, function.scopes.items, open, scope, run.step);
        open = scope;
    }
    change_scope(arena, function.scopes.items, open, 0, debug->step_count);
    PUSH(arena, function.scopes.items[0].steps, debug->step_count);
    return function;
}

void add_step_label(Describer *describer, Section *section, const ScopeTree *function,
                    uint32_t step)
{
    describer->names.label(section_start_symbol(section, describer->tree.address_size),
                           function->symbol, step, function->debug->step_count);
    text_add_char(&section->text, '\n');
}

static void add_code(Describer *describer, const ScopeTree *function, const SourceScope *scope)
{
    EntryTree *tree = &describer->tree;
    const Indices *steps = &scope->steps;
    if (steps->count == 2) {
        EACH(end, 2) {
            describer->names.label(&tree->bytes, function->symbol, steps->items[end],
                                   function->debug->step_count);
            add_symbol(tree, scope->entry, end ? DW_AT_high_pc : DW_AT_low_pc, DW_FORM_addr);
        }
        return;
    }
    add_list_start(describer, scope->entry, DW_AT_ranges);
    EACH(index, steps->count)
        add_step_label(describer, &describer->ranges, function, steps->items[index]);
    add_list_end(describer, &describer->ranges);
}

static bool is_abstract(const Describer *describer, const ScopeTree *function,
                        const SourceScope *scope)
{
    return scope->inlined_at ||
           number_map_find(&describer->copies, function->scopes.items[0].key) > 1;
}

/* The declaration's own entry, or else a new child of the scope's that refers to it. */
static EntryId concrete_entry(Describer *describer, DebugKey key, bool is_copy, EntryId parent,
                              DebugEntry shape)
{
    EntryTree *tree = &describer->tree;
    EntryId declaration = entry_for(describer, key);
    if (!is_copy)
        return declaration;
    EntryId entry = new_entry(tree, shape.tag);
    entry_at(tree, entry)->rank = shape.rank;
    adopt_entry(tree, parent, entry);
    add_reference(tree, entry, DW_AT_abstract_origin, declaration);
    return entry;
}

/* Its parent has its entry already. */
static void describe_scope(Describer *describer, const ScopeTree *function, SourceScope *scope)
{
    EntryTree *tree = &describer->tree;
    uint16_t tag = !scope->is_function ? DW_TAG_lexical_block
                   : scope->depth      ? DW_TAG_inlined_subroutine
                                       : DW_TAG_subprogram;
    scope->entry =
        concrete_entry(describer, scope->key, is_abstract(describer, function, scope),
                       scope->depth ? function->scopes.items[scope->parent].entry : describer->root,
                       (DebugEntry){.tag = tag});
    add_code(describer, function, scope);
    if (tag == DW_TAG_subprogram) {
        text_add_char(&tree->bytes, (char)DW_OP_call_frame_cfa);
        add_expression(tree, scope->entry, DW_AT_frame_base);
    } else if (tag == DW_TAG_inlined_subroutine) {
        const SourceLine *call = &function->debug->lines[scope->inlined_at - 1];
        add_number(tree, scope->entry, DW_AT_call_file, DW_FORM_udata, call->file);
        add_number(tree, scope->entry, DW_AT_call_line, DW_FORM_udata, call->line);
        add_number(tree, scope->entry, DW_AT_call_column, DW_FORM_udata, call->column);
    }
}

/* A variable whose scope has no code is left out. */
static void describe_variable(Describer *describer, const ScopeTree *function,
                              const Residence *residences, uint32_t count)
{
    const SourceVariable *variable = &function->debug->variables[residences->variable];
    Outline node = read_outline(describer, variable->node);
    ScopeName name = {local_scope(describer, node.scope), variable->inlined_at};
    uint32_t number = node.kind == NODE_LOCAL ? scope_number(function, name) : 0;
    const SourceScope *scope = &function->scopes.items[number ? number - 1 : 0];
    if (!number || scope->key != name.key || scope->inlined_at != name.inlined_at)
        return;
    EntryId entry = concrete_entry(
        describer, variable->node, is_abstract(describer, function, scope), scope->entry,
        (DebugEntry){.tag = node.argument ? DW_TAG_formal_parameter : DW_TAG_variable,
                     .rank = node.argument});
    add_local_place(describer, entry, function, scope, node.type, residences, count);
}

void describe_function(Describer *describer, ScopeTree *function)
{
    EACH(index, function->scopes.count)
        describe_scope(describer, function, &function->scopes.items[index]);
    const Residence *residences = function->debug->residences.items;
    for (uint32_t first = 0, end; first < function->debug->residences.count; first = end) {
        for (end = first; end < function->debug->residences.count &&
                          residences[end].variable == residences[first].variable;)
            end++;
        describe_variable(describer, function, residences + first, end - first);
    }
}
