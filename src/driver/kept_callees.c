/* Keeps a library's simplified functions in its memo, for later compiles.
 *
 * The key holds all that simplifying a function can depend on: the options, the target, the
 * module's flags, and the state of each symbol that it reaches. A function that reaches a
 * definition outside its library has no key. Each module has its own numbers for symbols, aggregate
 * types and positions, so a body is renumbered when it is recalled. */
#include "base/memo.h"
#include "base/number_map.h"
#include "driver/compilation.h"
#include "ir/constant.h"
#include "read/bitcode/bitstream.h"
#include "read/unit.h"

/* These keep the work for one key constant, but for the function's own references. */
enum { MOST_REACHED = 32, MOST_REFERENCES = 4096 };

typedef struct {
    Text bytes;
    SymbolId reached[MOST_REACHED]; /* the function itself, and then breadth first */
    uint32_t count;
} Key;

typedef struct {
    Type type;
    Aggregate aggregate;
} KeptType;

/* In the numbers of the compile that made it. */
typedef struct {
    const Function *function;
    const SymbolId *reached;
    ARRAY(KeptType) types; /* each after its members */
    Position start;        /* of the library */
} KeptCallee;

bool can_be_memoized(String library)
{
    return is_bitcode(library);
}

static const Source *source_of(const Function *function)
{
    return function->symbol->function.unit->source;
}

#define ADD_NUMBERS(text, ...)                    \
    do {                                          \
        const uint64_t numbers[] = {__VA_ARGS__}; \
        text_add(text, KEY_OF(numbers));          \
    } while (false)

static void add_name(Text *key, String name)
{
    ADD_NUMBERS(key, name.length);
    text_add(key, name);
}

/* The options are taken whole, so that a new one needs no line here. */
static void describe_settings(Text *key, const Compilation *compilation)
{
    const Module *module = &compilation->module;
    const Target *target = &compilation->target;
    CompileOptions options;
    memcpy(&options, compilation->options, sizeof options);
    options.inputs = options.libraries = (SourceList){0};
    options.triple.data = options.gpu.data = options.stop_after.data = options.passes.data = NULL;
    options.context = NULL;
    options.find_libdevice = NULL;
    options.threads = 0;
    text_add(key, KEY_OF(options));
    add_name(key, module->triple);
    add_name(key, module->types->layout.text);
    ADD_NUMBERS(key, target->gpu, target->version, module->reflects_flush,
                module->reflects_precise_sqrt, module->is_for_debugger, module->has_address_tables,
                module->has_unread_variables);
}

/* The library alone says what an aggregate holds: a call does not look at a declaration's. */
static uint32_t type_or_kind(Type type)
{
    return type_is_aggregate(type) ? type_kind(type) : type;
}

static void describe_parameter(Text *key, Parameter parameter)
{
    parameter.type = type_or_kind(parameter.type);
    parameter.pointee = type_or_kind(parameter.pointee);
    text_add(key, KEY_OF(parameter));
}

static bool describe_symbol(Text *key, const Compilation *compilation, const Source *library,
                            SymbolId id)
{
    const Module *module = &compilation->module;
    const Symbol *symbol = module_symbol(module, id);
    const CallGraphNode *node = &compilation->call_graph.nodes.items[id];
    Position offset = symbol->is_defined ? symbol->position - library->start : 0;
    if (offset > library->bytes.length || node->is_recursive || symbol->kind == SYMBOL_ALIAS)
        return false;
    ADD_NUMBERS(key, offset, symbol->kind, symbol->linkage, symbol->space, symbol->attributes);
    if (symbol->kind == SYMBOL_VARIABLE) {
        if (!symbol->is_defined || symbol->variable.initializer.relocation_count)
            return false;
        ADD_NUMBERS(key, type_size(module->types, symbol->variable.type), symbol->variable.align);
        return true;
    }
    const Signature *signature = &symbol->function.signature;
    ADD_NUMBERS(key, signature->count, signature->is_variadic, signature->never_returns,
                node->summary ? 1 + (uint64_t)node->summary->inlined_size : 0);
    describe_parameter(key, signature->result);
    EACH(index, signature->count)
        describe_parameter(key, signature->parameters[index]);
    return true;
}

/* `count` if it is not among them. */
static uint32_t place_among(const SymbolId *symbols, uint32_t count, SymbolId id)
{
    uint32_t place = 0;
    while (place < count && symbols[place] != id)
        place++;
    return place;
}

/* A callee's summary depends on which of its own callees had one at the time, which nothing
 * records. So only the function itself may name a defined one. */
static bool find_reached(Key *key, const Module *module)
{
    uint64_t references = 0;
    EACH(next, key->count) {
        const Symbol *symbol = module_symbol(module, key->reached[next]);
        Indices named =
            symbol->kind == SYMBOL_FUNCTION ? symbol->function.references : (Indices){0};
        if (next > 0 && (references += named.count) > MOST_REFERENCES)
            return false;
        EACH(index, named.count) {
            const Symbol *target = module_symbol(module, named.items[index]);
            if (next > 0 && target->kind == SYMBOL_FUNCTION && target->is_defined)
                return false;
            if (place_among(key->reached, key->count, named.items[index]) < key->count)
                continue;
            if (key->count == MOST_REACHED)
                return false;
            key->reached[key->count++] = named.items[index];
        }
    }
    return true;
}

static bool make_key(Key *key, const Compilation *compilation, const Function *function)
{
    const CompileOptions *options = compilation->options;
    const Source *library = source_of(function);
    if (!library->memo || !options->is_spec_lasting || options->stop_after.length ||
        options->passes.length)
        return false;
    *key = (Key){.bytes.arena = function->scratch,
                 .reached = {(SymbolId)(function->symbol - function->module->symbols.items)},
                 .count = 1};
    if (!find_reached(key, function->module))
        return false;
    text_add(&key->bytes, KEY_OF(library->bytes.data));
    describe_settings(&key->bytes, compilation);
    EACH(index, key->count)
        if (!describe_symbol(&key->bytes, compilation, library, key->reached[index]))
            return false;
    return true;
}

typedef void TypeVisitor(Type *type, void *context);

static void visit_type(Type *type, TypeVisitor *visit, void *context)
{
    if (type_is_aggregate(*type))
        visit(type, context);
}

static void visit_aggregates(Function *function, TypeVisitor *visit, void *context)
{
    const Body *body = &function->body;
    EACH(index, body->instructions.count)
        visit_type(&body->instructions.items[index].type, visit, context);
    EACH(index, body->constants->values.count)
        visit_type(&body->constants->values.items[index].type, visit, context);
    EACH(index, function->calls.count) {
        Signature *call = &function->calls.items[index];
        EACH(place, call->count + 1) {
            Parameter *parameter = place < call->count ? &call->parameters[place] : &call->result;
            visit_type(&parameter->type, visit, context);
            visit_type(&parameter->pointee, visit, context);
        }
    }
}

static uint32_t listed_members(Type type, const Aggregate *aggregate)
{
    return type_kind(type) == KIND_STRUCT ? (uint32_t)aggregate->count : 1;
}

typedef struct {
    const Function *function;
    const Key *key;
    Arena *arena;
    KeptCallee *kept;
    NumberMap is_kept; /* by type */
} Keeper;

static void keep_type(Type *type, void *context)
{
    Keeper *keeper = context;
    if (number_map_find(&keeper->is_kept, *type))
        return;
    *number_map_slot(keeper->arena, &keeper->is_kept, *type) = true;
    Aggregate aggregate = *type_aggregate(keeper->function->types, *type);
    uint32_t count = listed_members(*type, &aggregate);
    Type *members = arena_copy(keeper->arena, aggregate.members, count * sizeof(Type));
    EACH(index, count)
        visit_type(&members[index], keep_type, keeper);
    PUSH(keeper->arena, keeper->kept->types,
         (KeptType){*type, {members, .count = aggregate.count, .is_packed = aggregate.is_packed}});
}

static const void *copy_callee(Arena *arena, const void *context)
{
    Keeper keeper = *(const Keeper *)context;
    Function *copy = function_copy(keeper.function, arena);
    keeper.arena = arena;
    keeper.kept = NEW(arena, KeptCallee, 1);
    keeper.kept->function = copy;
    keeper.kept->reached =
        arena_copy(arena, keeper.key->reached, keeper.key->count * sizeof(SymbolId));
    keeper.kept->start = source_of(keeper.function)->start;
    visit_aggregates(copy, keep_type, &keeper);
    return keeper.kept;
}

/* Nodes of metadata and files of source are numbered by each module too, but are not renumbered. */
static bool names_metadata(const Function *function)
{
    const Body *body = &function->body;
    EACH(value, body->instructions.count)
        if (may_have_tags(at(body, value)) && at(body, value)->c != NO_TAGS)
            return true;
    return function->scopes.count || function->origins.count || function->opening;
}

void keep_callee(const Compilation *compilation, const Function *function)
{
    Key key;
    if (make_key(&key, compilation, function) && !names_metadata(function))
        memo_find_or_add(source_of(function)->memo, MEMO_CALLEE, text_string(&key.bytes),
                         copy_callee, &(Keeper){.function = function, .key = &key});
}

static void renumber_type(Type *type, void *numbers)
{
    *type = number_map_find(numbers, *type);
}

static void renumber_types(Function *function, const KeptCallee *kept)
{
    NumberMap numbers = {0};
    Position position = function->symbol->position;
    EACH(index, kept->types.count) {
        Type old = kept->types.items[index].type;
        const Aggregate *aggregate = &kept->types.items[index].aggregate;
        uint32_t count = listed_members(old, aggregate);
        Type *members = arena_copy(function->scratch, aggregate->members, count * sizeof(Type));
        EACH(member, count)
            visit_type(&members[member], renumber_type, &numbers);
        Type made = type_kind(old) == KIND_STRUCT
                        ? type_struct(function->types, members, count, aggregate->is_packed,
                                      function->failure, position)
                        : type_array(function->types, members[0], aggregate->count,
                                     function->failure, position);
        *number_map_slot(function->scratch, &numbers, old) = made;
    }
    visit_aggregates(function, renumber_type, &numbers);
}

static void renumber_symbols(Constants *constants, const KeptCallee *kept, const Key *key)
{
    EACH(index, constants->values.count) {
        Instruction *constant = &constants->values.items[index];
        if (constant->opcode != OP_ADDRESS)
            continue;
        uint32_t place = place_among(kept->reached, key->count, constant->c);
        assert(place < key->count && "a body names only what its references reach");
        constant->c = key->reached[place];
    }
}

bool recall_callee(const Compilation *compilation, Function *function)
{
    Key key;
    const Source *library = source_of(function);
    const KeptCallee *kept = make_key(&key, compilation, function)
                                 ? memo_find(library->memo, MEMO_CALLEE, text_string(&key.bytes))
                                 : NULL;
    if (!kept)
        return false;
    Function *copy = function_copy(kept->function, function->arena);
    copy->module = function->module;
    copy->types = function->types;
    function_restore(function, copy);

    Body *body = &function->body;
    renumber_types(function, kept);
    renumber_symbols(body->constants, kept, &key);
    EACH(value, body->instructions.count)
        if (at(body, value)->location != NO_POSITION)
            at(body, value)->location += library->start - kept->start;
    return true;
}
