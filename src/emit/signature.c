#include "emit/signature.h"

#include "emit/names.h"

static void write_name(Text *text, String stem, uint32_t number)
{
    text_add_char(text, ' ');
    text_add(text, stem);
    if (number != UNNUMBERED)
        text_add_unsigned(text, number);
}

void write_slot_declaration(Text *text, Slot slot, String stem, uint32_t number)
{
    if (slot.scalar != TYPE_VOID) {
        TEXT_ADD(text, ".param .b");
        text_add_unsigned(text, slot.size * 8);
        write_name(text, stem, number);
        return;
    }
    TEXT_ADD(text, ".param .align ");
    text_add_unsigned(text, slot.align);
    TEXT_ADD(text, " .b8");
    write_name(text, stem, number);
    text_add_char(text, '[');
    text_add_unsigned(text, slot.size);
    text_add_char(text, ']');
}

/* Alignments may differ: a direct call declares its slots as the callee does. */
static bool slots_agree(Slot a, Slot b)
{
    return a.size == b.size && (a.scalar == TYPE_VOID) == (b.scalar == TYPE_VOID);
}

bool signatures_agree(const Types *types, const Signature *a, const Signature *b)
{
    if (abi_slot_count(a) != abi_slot_count(b))
        return false;
    EACH(index, abi_slot_count(a)) {
        if (!slots_agree(abi_parameter_slot(types, a, index, false),
                         abi_parameter_slot(types, b, index, false)))
            return false;
    }
    return slots_agree(abi_slot(types, &a->result, false), abi_slot(types, &b->result, false));
}

static bool write_result(Text *text, const Types *types, const Signature *signature, String name)
{
    Slot slot = abi_slot(types, &signature->result, false);
    if (slot.size) {
        text_add_char(text, '(');
        write_slot_declaration(text, slot, name, UNNUMBERED);
        TEXT_ADD(text, ") ");
    }
    return slot.size != 0;
}

void write_prototype(Text *text, const Types *types, const Signature *signature)
{
    write_result(text, types, signature, STRING("_"));
    TEXT_ADD(text, "_ (");
    String separator = {0};
    EACH(index, abi_slot_count(signature)) {
        Slot slot = abi_parameter_slot(types, signature, index, false);
        if (slot.size) {
            text_add(text, separator);
            write_slot_declaration(text, slot, STRING("_"), UNNUMBERED);
            separator = STRING(", ");
        }
    }
    text_add_char(text, ')');
}

static void write_pointer_attributes(Text *text, const Target *target, const Parameter *parameter)
{
    TEXT_ADD(text, " .ptr");
    uint32_t number = type_address_space(parameter->type);
    for (SpaceRole role = SPACE_GLOBAL; role <= SPACE_LOCAL; role++) {
        if (number == target_space(target, role)) {
            text_add_char(text, ' ');
            text_add(text, string_from(spec_text(target->spec,
                                                 spec_space(target->spec, number)->spelling)));
        }
    }
    TEXT_ADD(text, " .align ");
    text_add_unsigned(text, max_u32(parameter->align, 1));
}

static void write_kernel_scalar(Text *text, const Target *target, Slot slot,
                                const Parameter *parameter)
{
    text_add(text, type_is_float(slot.scalar) ? STRING(".param .f") : STRING(".param .u"));
    text_add_unsigned(text, slot.size * 8);
    if (parameter->passing & PASS_SAMPLER)
        TEXT_ADD(text, " .ptr .samplerref");
    else if (parameter->passing & PASS_SURFACE)
        TEXT_ADD(text, " .ptr .surfref");
    else if (parameter->passing & PASS_TEXTURE)
        TEXT_ADD(text, " .ptr .texref");
    else if (type_is_pointer(parameter->type))
        write_pointer_attributes(text, target, parameter);
}

/* Returns the bytes that they take. */
static uint64_t write_parameters(Text *text, const Types *types, const Target *target,
                                 const Signature *signature, bool is_kernel)
{
    uint64_t bytes = 0;
    text_add_char(text, '(');
    EACH(index, abi_slot_count(signature)) {
        Slot slot = abi_parameter_slot(types, signature, index, is_kernel);
        if (!slot.size)
            continue;
        text_add(text, bytes ? STRING(",\n\t") : STRING("\n\t"));
        bytes = min_u64(align_up(bytes, slot.align) + slot.size, UINT32_MAX);
        if (is_kernel && slot.scalar != TYPE_VOID && index < signature->fixed_count) {
            write_kernel_scalar(text, target, slot, &signature->parameters[index]);
            write_name(text, STRING(PARAMETER_NAME), index);
        } else {
            write_slot_declaration(text, slot, STRING(PARAMETER_NAME), index);
        }
    }
    text_add(text, bytes ? STRING("\n)") : STRING(")"));
    return bytes;
}

void write_device_function_head(Text *text, const Module *module, const Target *target,
                                const Symbol *function, String label)
{
    const Signature *signature = &function->function.signature;
    TEXT_ADD(text, ".func ");
    bool has_result = write_result(text, module->types, signature, STRING(RESULT_NAME));
    text_add(text, label);
    write_parameters(text, module->types, target, signature, false);
    if (signature->never_returns && !has_result && target_has_feature(target, FEATURE_NO_RETURN))
        TEXT_ADD(text, "\n.noreturn");
}

static void check_parameter_bytes(Arena *arena, Target *target, const Symbol *kernel,
                                  uint64_t bytes)
{
    const Spec *spec = target->spec;
    if (bytes > spec->most_parameter_bytes)
        fail(arena->failure, kernel->position,
             "the parameters of kernel '%.*s' pass PTX's limit of %u bytes", SHOW(kernel->name),
             spec->most_parameter_bytes);
    if (bytes <= spec->usual_parameter_bytes)
        return;
    Text what = {.arena = arena};
    text_format(&what, "a kernel with more than %u bytes of parameters",
                spec->usual_parameter_bytes);
    text_add_char(&what, '\0');
    target_require(target, spec->features[FEATURE_LARGE_PARAMETERS], what.bytes.items,
                   arena->failure, kernel->position);
}

static void write_kernel_head(Text *text, const Module *module, Target *target,
                              const Symbol *kernel, String label)
{
    const Signature *signature = &kernel->function.signature;
    Failure *failure = text->arena->failure;
    if (abi_slot(module->types, &signature->result, true).size)
        fail(failure, kernel->position, "a kernel cannot return a value");
    TEXT_ADD(text, ".entry ");
    text_add(text, label);
    check_parameter_bytes(text->arena, target, kernel,
                          write_parameters(text, module->types, target, signature, true));
}

void write_function_head(Text *text, const Module *module, Target *target, const Symbol *function,
                         String label)
{
    if (symbol_is_kernel(function))
        write_kernel_head(text, module, target, function, label);
    else
        write_device_function_head(text, module, target, function, label);
}

/* A dimension that is not given, before one that is, counts as 1. False if none is given. */
static bool write_bound(Text *text, String directive, const uint32_t *extents, uint32_t count)
{
    while (count && !extents[count - 1])
        count--;
    EACH(index, count) {
        text_add(text, index ? STRING(", ") : directive);
        text_add_unsigned(text, max_u32(extents[index], 1));
    }
    return count != 0;
}

static void write_cluster_bounds(Text *text, const LaunchBounds *bounds)
{
    if (bounds->has_explicit_cluster && !bounds->blocks_are_clusters)
        TEXT_ADD(text, "\n.explicitcluster");
    if (!write_bound(text, STRING("\n.reqnctapercluster "), bounds->cluster_size, 3))
        write_bound(text, STRING("\n.maxclusterrank "), &bounds->max_cluster_rank, 1);
}

/* PTX takes an exact size or a greatest one, never both. */
static void write_launch_bounds(Text *text, Target *target, const Symbol *kernel)
{
    Failure *failure = text->arena->failure;
    const LaunchBounds *bounds = kernel->function.bounds;
    if (!bounds)
        return;
    bool is_exact = write_bound(text, STRING("\n.reqntid "), bounds->required_threads, 3);
    if (!is_exact)
        write_bound(text, STRING("\n.maxntid "), bounds->max_threads, 3);
    write_bound(text, STRING("\n.minnctapersm "), &bounds->min_blocks, 1);
    write_bound(text, STRING("\n.maxnreg "), &bounds->max_registers, 1);
    if (target_has_feature(target, FEATURE_CLUSTERS))
        write_cluster_bounds(text, bounds);
    if (!bounds->blocks_are_clusters)
        return;
    target_require(target, target->spec->features[FEATURE_BLOCKS_ARE_CLUSTERS],
                   "nvvm.blocksareclusters", failure, kernel->position);
    if (!is_exact || !bounds->cluster_size[0])
        fail(failure, kernel->position,
             "nvvm.blocksareclusters needs nvvm.reqntid and nvvm.cluster_dim beside it");
    TEXT_ADD(text, "\n.blocksareclusters");
}

void write_defining_head(Text *text, const Module *module, Target *target, const Symbol *function,
                         String label)
{
    write_function_head(text, module, target, function, label);
    if (symbol_is_kernel(function))
        write_launch_bounds(text, target, function);
}
