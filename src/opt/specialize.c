#include "opt/specialize.h"

/* A test of a pointer's space is named after how the space is spelt. */
static Specialization answer_space_test(const Target *target, String name, uint32_t space)
{
    const String stem = STRING("llvm.nvvm.isspacep");
    bool is_asked = false, is_known = false, holds = false;
    if (!string_starts_with(name, stem))
        return (Specialization){SPECIALIZED_NOT, 0};
    for (SpaceRole role = SPACE_GLOBAL; role <= SPACE_LOCAL; role++) {
        const Space *candidate = spec_space(target->spec, target_space(target, role));
        if (!candidate)
            continue;
        bool is_named = string_equal(string_slice(name, stem.length, name.length),
                                     string_from(spec_text(target->spec, candidate->spelling)));
        is_asked |= is_named;
        is_known |= candidate->number == space;
        holds |= is_named && candidate->number == space;
    }
    return (Specialization){is_asked && is_known ? SPECIALIZED_TO_CONSTANT : SPECIALIZED_NOT,
                            holds};
}

static bool differs_only_in_space(const Spec *spec, const Intrinsic *generic,
                                  const Intrinsic *other, uint32_t parameter, uint32_t space)
{
    const IntrinsicValue *values = SPEC_TABLE(spec, IntrinsicValue, intrinsic_values);
    if (other->result_count != generic->result_count ||
        other->parameter_count != generic->parameter_count || other->effects != generic->effects ||
        !other->pieces)
        return false;
    EACH(index, (uint32_t)generic->result_count + generic->parameter_count) {
        IntrinsicValue wanted = values[generic->values + index],
                       found = values[other->values + index];
        if (index == generic->result_count + parameter)
            wanted.type = type_pointer(space);
        if (found.type != wanted.type || found.kind != wanted.kind || found.any_space ||
            found.lowest != wanted.lowest || found.highest != wanted.highest)
            return false;
    }
    return true;
}

Specialization specialize_intrinsic(const Target *target, uint32_t intrinsic, uint32_t parameter,
                                    uint32_t space)
{
    const Intrinsic *generic = spec_intrinsic(target->spec, intrinsic);
    uint32_t index = intrinsic;
    while (index > 0 && !spec_intrinsic(target->spec, index - 1)->is_last)
        index--;
    for (;; index++) {
        const Intrinsic *other = spec_intrinsic(target->spec, index);
        bool is_withdrawn = other->until != NEEDS_NOTHING && target_has(target, other->until);
        if (target_has(target, other->needs) && !is_withdrawn &&
            differs_only_in_space(target->spec, generic, other, parameter, space))
            return (Specialization){SPECIALIZED_TO_INSTANCE, index};
        if (other->is_last)
            break;
    }
    IntrinsicName name = spec_intrinsic_name(target->spec, generic);
    return answer_space_test(target, string_from(name.text), space);
}
