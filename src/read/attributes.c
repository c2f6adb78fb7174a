#include "read/attributes.h"

static bool parse_decimal(String text, uint32_t *number)
{
    uint64_t sum = 0;
    EACH(index, text.length) {
        uint32_t digit = (uint32_t)text.data[index] - '0';
        sum = sum * 10 + digit;
        if (digit > 9 || sum > UINT32_MAX)
            return false;
    }
    *number = (uint32_t)sum;
    return text.length > 0;
}

static uint32_t highest_version(String features)
{
    uint32_t highest = 0, version;
    while (features.length) {
        String feature = string_take_item(&features, ',');
        if (string_starts_with(feature, STRING("+ptx")) &&
            parse_decimal(string_slice(feature, 4, feature.length), &version))
            highest = max_u32(highest, version);
    }
    return highest;
}

typedef struct {
    char name[20];
    uint8_t offset, count;
} Bound;

#define BOUND(name, field, count)                  \
    {                                              \
        name, offsetof(LaunchBounds, field), count \
    }

static const Bound BOUNDS[] = {
    BOUND("maxntid", max_threads, 3),
    BOUND("reqntid", required_threads, 3),
    BOUND("cluster_dim", cluster_size, 3),
    BOUND("cluster_dim_", cluster_size, 3),
    BOUND("minctasm", min_blocks, 1),
    BOUND("maxnreg", max_registers, 1),
    BOUND("maxclusterrank", max_cluster_rank, 1),
    BOUND("cluster_max_blocks", max_cluster_rank, 1),
};

static const Bound *find_bound(String name)
{
    EACH(index, COUNT_OF(BOUNDS))
        if (string_equal(name, string_from(BOUNDS[index].name)))
            return &BOUNDS[index];
    return NULL;
}

static LaunchBounds *ensure_bounds(Arena *arena, LaunchBounds **bounds)
{
    if (!*bounds)
        *bounds = NEW(arena, LaunchBounds, 1);
    return *bounds;
}

static void set_bound(LaunchBounds *bounds, const Bound *bound, uint32_t axis, uint32_t number)
{
    memcpy((char *)bounds + bound->offset + axis * sizeof number, &number, sizeof number);
    bounds->has_explicit_cluster |= bound->offset == offsetof(LaunchBounds, cluster_size);
}

static void add_bound(FunctionAttributes *attributes, String name, String list, Arena *arena,
                      Position position)
{
    if (STRING_IS(name, "blocksareclusters"))
        ensure_bounds(arena, &attributes->bounds)->blocks_are_clusters = true;
    if (STRING_IS(name, "kernel"))
        attributes->bits |= FUNCTION_KERNEL;
    const Bound *bound = find_bound(name);
    for (uint32_t axis = 0, number; bound && list.length; axis++) {
        if (axis == bound->count || !parse_decimal(string_take_item(&list, ','), &number))
            fail(arena->failure, position, "\"nvvm.%.*s\" takes %s", SHOW(name),
                 bound->count == 1 ? "one number" : "up to three numbers");
        set_bound(ensure_bounds(arena, &attributes->bounds), bound, axis, number);
    }
}

/* "results,operands", or one name for both. */
static DenormalMode denormals_of(String names)
{
    Denormals results = max_u32(denormals_named(string_take_item(&names, ',')), DENORMALS_IEEE);
    return (DenormalMode){(uint8_t)results,
                          (uint8_t)(names.length ? denormals_named(names) : results)};
}

void attributes_add_string(FunctionAttributes *attributes, String key, String value, Arena *arena,
                           Position position)
{
    if (string_starts_with(key, STRING("nvvm.")))
        add_bound(attributes, string_slice(key, 5, key.length), value, arena, position);
    else if (STRING_IS(key, "target-cpu"))
        attributes->gpu = value;
    else if (STRING_IS(key, "target-features"))
        attributes->version = highest_version(value);
    else if (STRING_IS(key, "denormal-fp-math"))
        attributes->denormals = denormals_of(value);
    else if (STRING_IS(key, "denormal-fp-math-f32"))
        attributes->f32_denormals = denormals_of(value);
    else if (STRING_IS(key, "nvptx-f32ftz") && STRING_IS(value, "true"))
        attributes->f32_denormals = denormals_of(STRING("preserve-sign"));
    else if (STRING_IS(key, "unsafe-fp-math") && STRING_IS(value, "true"))
        attributes->bits |= FUNCTION_UNSAFE_MATH;
    else if (STRING_IS(key, "no-jump-tables") && STRING_IS(value, "true"))
        attributes->bits |= FUNCTION_NO_JUMP_TABLES;
}

void parameter_add_string(Parameter *parameter, String key)
{
    if (STRING_IS(key, "nvvm.grid_constant"))
        parameter->passing |= PASS_GRID_CONSTANT;
}

/* Either may be shared with other functions, so the result is new. */
COLD static LaunchBounds *merged_bounds(Arena *arena, const LaunchBounds *earlier,
                                        const LaunchBounds *later)
{
    LaunchBounds *merged = arena_copy(arena, earlier, sizeof *earlier);
    EACH(index, COUNT_OF(BOUNDS)) {
        const char *numbers = (const char *)later + BOUNDS[index].offset;
        if (little_endian_32(numbers) != 0)
            memcpy((char *)merged + BOUNDS[index].offset, numbers,
                   BOUNDS[index].count * sizeof(uint32_t));
    }
    merged->has_explicit_cluster |= later->has_explicit_cluster;
    merged->blocks_are_clusters |= later->blocks_are_clusters;
    return merged;
}

void attributes_merge(FunctionAttributes *into, const FunctionAttributes *from, Arena *arena)
{
    into->bits |= from->bits;
    into->excluded_effects |= from->excluded_effects;
    into->never_returns |= from->never_returns;
    if (from->denormals.results)
        into->denormals = from->denormals;
    if (from->f32_denormals.results)
        into->f32_denormals = from->f32_denormals;
    if (from->version)
        into->version = from->version;
    if (from->gpu.length)
        into->gpu = from->gpu;
    if (from->bounds)
        into->bounds =
            into->bounds ? merged_bounds(arena, into->bounds, from->bounds) : from->bounds;
}

static bool is_like_a_gpu(const Spec *spec, String name)
{
    const char *known = spec_text(spec, SPEC_TABLE(spec, Gpu, gpus)[spec->default_gpu].name);
    return string_starts_with(name, (String){known, (uint32_t)strcspn(known, "0123456789")});
}

/* A module that was made for another architecture names one of its processors, which is ignored.
 * Libraries that serve every GPU, such as Rust's core, say "generic" or name a very old one. */
static void note_gpu(const Unit *unit, String name, Position position)
{
    Module *module = unit->module;
    const Spec *spec = unit->options->spec;
    if (!name.length || string_equal(name, module->gpu) || STRING_IS(name, "generic"))
        return;
    if (is_like_a_gpu(spec, name))
        module->gpu = module->gpu.length ? module->gpu : name;
    else if (unit->is_foreign)
        return;
    if (module->unknown_gpu.length || spec_find_gpu(spec, name) || spec_gpu_is_too_old(spec, name))
        return;
    module->unknown_gpu = name;
    module->unknown_gpu_position = position;
}

Global unit_link_function(const Unit *unit, Symbol *function, const FunctionAttributes *attributes,
                          bool has_name)
{
    Module *module = unit->module;
    function->attributes |= attributes->bits;
    set_denormal_mode(function, attributes->f32_denormals.results ? attributes->f32_denormals
                                                                  : attributes->denormals);
    function->function.signature.never_returns = attributes->never_returns;
    if (attributes->bounds)
        function->function.bounds =
            arena_copy(module->arena, attributes->bounds, sizeof *attributes->bounds);
    if (unit->role == READ_INPUT) {
        module->version = max_u32(module->version, attributes->version);
        note_gpu(unit, attributes->gpu, function->position);
    }
    Global global = unit_link(unit, function, has_name);
    global.excluded_effects = attributes->excluded_effects;
    return global;
}

void signature_align_slot(Signature *signature, uint64_t packed)
{
    uint64_t index = packed >> 16;
    uint16_t align = (uint16_t)packed;
    if (index <= signature->count && is_power_of_two(align))
        (index ? &signature->parameters[index - 1] : &signature->result)->slot_align = align;
}

static void mark_parameter(Signature *signature, uint64_t index, uint16_t passing)
{
    if (index < signature->count)
        signature->parameters[index].passing |= passing;
}

/* A bound with three axes has an annotation for each, whose name ends in x, y or z. */
static void annotate_bound(Arena *arena, Symbol *function, String key, uint64_t number)
{
    uint32_t axis = key.length ? (uint32_t)key.data[key.length - 1] - 'x' : UINT32_MAX;
    bool has_axis = axis < 3;
    const Bound *bound = find_bound(string_slice(key, 0, key.length - has_axis));
    if (bound && (bound->count == 3) == has_axis)
        set_bound(ensure_bounds(arena, &function->function.bounds), bound, has_axis ? axis : 0,
                  (uint32_t)number);
}

static void annotate_function(Arena *arena, Symbol *function, String key, uint64_t number)
{
    Signature *signature = &function->function.signature;
    if (STRING_IS(key, "kernel"))
        function->attributes |= number ? FUNCTION_KERNEL : 0;
    else if (STRING_IS(key, "align"))
        signature_align_slot(signature, number);
    else if (STRING_IS(key, "grid_constant"))
        mark_parameter(signature, number - 1, PASS_GRID_CONSTANT);
    else if (STRING_IS(key, "rdoimage"))
        mark_parameter(signature, number, PASS_TEXTURE);
    else if (STRING_IS(key, "wroimage") || STRING_IS(key, "rdwrimage"))
        mark_parameter(signature, number, PASS_SURFACE);
    else if (STRING_IS(key, "sampler"))
        mark_parameter(signature, number, PASS_SAMPLER);
    else
        annotate_bound(arena, function, key, number);
}

static uint16_t variable_annotation(String key)
{
    return STRING_IS(key, "managed")   ? VARIABLE_MANAGED
           : STRING_IS(key, "texture") ? VARIABLE_TEXTURE
           : STRING_IS(key, "surface") ? VARIABLE_SURFACE
           : STRING_IS(key, "sampler") ? VARIABLE_SAMPLER
                                       : 0;
}

NamedKind unit_add_metadata_name(Unit *unit, String name)
{
    PUSH(unit->module->arena, unit->metadata_names, name);
    return STRING_IS(name, "nvvm.annotations")    ? NAMED_ANNOTATIONS
           : STRING_IS(name, "llvm.module.flags") ? NAMED_FLAGS
           : STRING_IS(name, "llvm.dbg.cu")       ? NAMED_COMPILE_UNITS
                                                  : NAMED_OTHER;
}

void unit_annotate(const Unit *unit, const Global *global, String key, uint64_t number)
{
    if (!global->is_chosen)
        return;
    Symbol *symbol = module_symbol(unit->module, global->symbol);
    if (symbol->kind == SYMBOL_FUNCTION)
        annotate_function(unit->module->arena, symbol, key, number);
    else if (symbol->kind == SYMBOL_VARIABLE && number)
        symbol->attributes |= variable_annotation(key);
}

void unit_set_flag(const Unit *unit, String key, uint64_t number)
{
    if (unit->role == READ_LIBRARY)
        return;
    const Spec *spec = unit->options->spec;
    EACH(index, spec->reflection_flags.count) {
        const Question *flag = &SPEC_TABLE(spec, Question, reflection_flags)[index];
        if (number == 0 || !string_equal(key, spec_string(spec, flag->text)))
            continue;
        unit->module->reflects_flush |= flag->answer == ANSWER_FLUSHES;
        unit->module->reflects_precise_sqrt |= flag->answer == ANSWER_PRECISE_SQRT;
    }
}

uint16_t unroll_with_hint(uint16_t unroll, String name, uint64_t number)
{
    if (unroll == UNROLL_NEVER || STRING_IS(name, "llvm.loop.unroll.disable"))
        return UNROLL_NEVER;
    if (STRING_IS(name, "llvm.loop.unroll.count"))
        return number < UNROLL_BY_ASSEMBLER ? (uint16_t)number : UNROLL_FULLY;
    if (STRING_IS(name, "llvm.loop.unroll.full") || STRING_IS(name, "llvm.loop.unroll.enable"))
        return hint_is_count(unroll) ? unroll : UNROLL_FULLY;
    if (STRING_IS(name, "llvm.loop.disable_nonforced") ||
        STRING_IS(name, "llvm.loop.unroll.runtime.disable"))
        return unroll ? unroll : UNROLL_BY_ASSEMBLER;
    return unroll;
}
