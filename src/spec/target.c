#include "spec/target.h"

static uint32_t find_gpu(const Spec *spec, String name, Failure *failure)
{
    if (name.length == 0)
        return spec->default_gpu;
    const Gpu *gpus = SPEC_TABLE(spec, Gpu, gpus);
    const Gpu *found = spec_find_gpu(spec, name);
    if (found)
        return (uint32_t)(found - gpus);
    /* Old build scripts name sm_35, for which the nearest spelling would be poor advice. */
    if (spec_gpu_is_too_old(spec, name))
        fail_option(failure, "the GPU '%.*s' is too old; the target starts at %s", SHOW(name),
                    spec_text(spec, gpus[0].name));
    Nearest nearest = {.word = name};
    EACH(index, spec->gpus.count)
        nearest_offer(&nearest, spec_string(spec, gpus[index].name));
    fail_option(failure, "unknown GPU '%.*s'; did you mean '%.*s'?", SHOW(name),
                SHOW(nearest.best));
}

static void check_version(const Target *target, uint32_t version, Failure *failure)
{
    const Spec *spec = target->spec;
    const uint8_t *versions = SPEC_TABLE(spec, uint8_t, versions);
    uint32_t count = spec->versions.count;
    if (count == 0)
        fail_option(failure, "the target %s has no PTX versions", spec_text(spec, spec->name));
    if (version < versions[count - 1] && !memchr(versions, (int)version, count))
        fail_option(failure, "unknown PTX version %u.%u; the known ones run from %d.%d to %d.%d",
                    version / 10, version % 10, versions[0] / 10, versions[0] % 10,
                    versions[count - 1] / 10, versions[count - 1] % 10);
    const Gpu *gpu = target_gpu(target);
    if (version < gpu->lowest_version)
        fail_option(failure, "%s needs PTX %d.%d or later, but PTX %u.%u was asked for",
                    spec_text(spec, gpu->name), gpu->lowest_version / 10, gpu->lowest_version % 10,
                    version / 10, version % 10);
}

static uint32_t version_for(const Target *target, Needs needs)
{
    return SPEC_TABLE(target->spec, Requirement, requirements)[needs].version[target->gpu];
}

static bool is_within_reach(const Target *target, Needs needs)
{
    return target_has(target, needs) ||
           (!target->is_version_pinned && version_for(target, needs) != NEVER);
}

static void assign_classes(Target *target)
{
    const Spec *spec = target->spec;
    memset(target->classes, NO_CLASS, sizeof target->classes);
    target->vector_count = 0;
    EACH(index, spec->registers.count) {
        RegisterRow row = SPEC_TABLE(spec, RegisterRow, registers)[index];
        bool applies =
            row.is_restricted ? is_within_reach(target, row.needs) : target_has(target, row.needs);
        if (!applies || target->classes[row.type] != NO_CLASS)
            continue;
        target->classes[row.type] = row.register_class;
        target->is_legal[row.type] = !row.is_restricted;
        Type type = SPEC_TABLE(spec, SpecType, types)[row.type].type;
        if (!row.is_restricted && type_is_vector(type))
            target->vectors[target->vector_count++] = type;
        if (!row.is_restricted && type_is_scalar_integer(type) &&
            type_bits(type) > type_bits(target->widest_integer))
            target->widest_integer = type;
    }
}

/* The cap is on vectors: a single element can always be moved. */
static void collect_accesses(Target *target, uint32_t space)
{
    const Spec *spec = target->spec;
    Accesses *accesses = &target->accesses[space];
    EACH(index, spec->access_shapes.count) {
        AccessShape shape = SPEC_TABLE(spec, AccessShape, access_shapes)[index];
        uint32_t bytes = (uint32_t)shape.element_bytes * shape.lanes;
        if ((shape.space != NO_SPACE && shape.space != space) || !target_has(target, shape.needs) ||
            (shape.lanes > 1 && bytes > spec->widest_access))
            continue;
        accesses->shapes |= access_shape_bit(shape.element_bytes, shape.lanes);
        accesses->widest = max_u32(accesses->widest, min_u32(bytes, spec->widest_access));
    }
}

void target_raise_to(Target *target, uint32_t version)
{
    const Spec *spec = target->spec;
    bool is_newest = false;
    EACH(index, spec->versions.count) {
        uint32_t known = SPEC_TABLE(spec, uint8_t, versions)[index];
        is_newest = known <= version;
        if (is_newest)
            target->version = max_u32(target->version, known);
    }
    target->needed_version = max_u32(target->version, is_newest ? version : 0);
    assign_classes(target);
    EACH(index, spec->spaces.count)
        collect_accesses(target, SPEC_TABLE(spec, Space, spaces)[index].number);
}

void target_start(Target *target, const Spec *spec, String gpu, uint32_t version, Failure *failure)
{
    *target = (Target){
        .spec = spec, .gpu = find_gpu(spec, gpu, failure), .is_version_pinned = version != 0};
    target->version = target_gpu(target)->lowest_version;
    if (target->is_version_pinned)
        check_version(target, version, failure);
    target_raise_to(target, version);
}

bool target_try_raising(Target *target, Needs needs)
{
    if (!is_within_reach(target, needs))
        return false;
    target->needed_version = max_u32(target->needed_version, version_for(target, needs));
    return true;
}

void target_require(Target *target, Needs needs, const char *what, Failure *failure,
                    Position position)
{
    if (target_try_raising(target, needs))
        return;
    const char *gpu = spec_text(target->spec, target_gpu(target)->name);
    uint32_t version = version_for(target, needs);
    if (version != NEVER)
        fail(failure, position, "%s needs PTX %u.%u, but the target is %s with PTX %u.%u", what,
             version / 10, version % 10, gpu, target->version / 10, target->version % 10);
    NeedsText wanted = spec_describe_needs(target->spec, needs);
    fail(failure, position, "%s needs %s, but the target is %s", what, wanted.text, gpu);
}

const LegalityRow *target_legality(const Target *target, Opcode opcode, Type type, Type source,
                                   uint32_t properties)
{
    const Spec *spec = target->spec;
    uint32_t type_index = spec_type_index(spec, type);
    if (type_index == 0 && type != TYPE_VOID)
        return NULL;
    for (const LegalityRow *row = spec_legality(spec, opcode, type_index); row;
         row = next_legality_row(row)) {
        if (row->source && SPEC_TABLE(spec, SpecType, types)[row->source].type != source)
            continue;
        if (!condition_holds(row->condition, properties))
            continue;
        if (row->raises)
            return row;
        if (target_has(target, row->needs))
            return row->action == ACTION_EXPAND ? NULL : row;
    }
    return NULL;
}

bool target_is_legal(const Target *target, Opcode opcode, Type type)
{
    uint32_t type_index = spec_type_index(target->spec, type);
    if (type_index == 0 && type != TYPE_VOID)
        return false;
    for (const LegalityRow *row = spec_legality(target->spec, opcode, type_index); row;
         row = next_legality_row(row)) {
        if (row->source || !target_has(target, row->needs))
            continue;
        bool is_conditional = (row->condition.when | row->condition.unless) != 0;
        if (row->action != ACTION_LEGAL || !is_conditional)
            return row->action == ACTION_LEGAL;
    }
    return false;
}
