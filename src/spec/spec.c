#include "spec/spec.h"

#include <stdio.h>

IntrinsicName spec_intrinsic_name(const Spec *spec, uint32_t instance)
{
    SplitString split = spec_instance(spec, instance)->name;
    IntrinsicName name;
    snprintf(name.text, sizeof name.text, "%s%s", spec_text(spec, split.head),
             spec_text(spec, split.tail));
    return name;
}

static bool spells(const Spec *spec, SplitString split, String text)
{
    String head = spec_string(spec, split.head);
    return string_starts_with(text, head) &&
           string_equal(string_slice(text, head.length, text.length),
                        spec_string(spec, split.tail));
}

bool spec_find_intrinsic(const Spec *spec, String name, uint32_t *instance)
{
    const uint16_t *slots = SPEC_TABLE(spec, uint16_t, instance_slots);
    for (uint32_t slot = string_hash(name);; slot++) {
        uint32_t number = slots[slot & (spec->instance_slots.count - 1)];
        if (number == 0)
            return false;
        *instance = number - 1;
        if (spells(spec, spec_instance(spec, *instance)->name, name))
            return true;
    }
}

static bool is_form_in_space(const Spec *spec, const Intrinsic *form, const Intrinsic *generic,
                             uint32_t parameter, uint32_t space)
{
    if (form->pieces == 0 || form->result_count != generic->result_count ||
        form->parameter_count != generic->parameter_count ||
        form->returns_struct != generic->returns_struct ||
        spec_parameter(spec, form, parameter)->type != type_pointer(space))
        return false;
    /* Equal values are stored once. */
    EACH(index, (uint32_t)form->result_count + form->parameter_count)
        if (index != form->result_count + parameter &&
            spec_result(spec, form, index) != spec_result(spec, generic, index))
            return false;
    return true;
}

uint32_t spec_intrinsic_in_space(const Spec *spec, uint32_t instance, uint32_t parameter,
                                 uint32_t space)
{
    const Intrinsic *generic = spec_intrinsic(spec, instance);
    if (!generic->has_space_forms)
        return instance;
    uint32_t form = instance;
    if (generic->in_space)
        spec_find_intrinsic(spec, spec_string(spec, generic->in_space), &form);
    while (form > 0 && !spec_intrinsic(spec, form - 1)->is_last)
        form--;
    do {
        if (is_form_in_space(spec, spec_intrinsic(spec, form), generic, parameter, space))
            return form;
    } while (!spec_intrinsic(spec, form++)->is_last);
    return instance;
}

static bool is_among(const Spec *spec, String name, const SpecString *names, uint32_t count)
{
    EACH(index, count)
        if (string_equal(name, spec_string(spec, names[index])))
            return true;
    return false;
}

bool spec_is_system_call(const Spec *spec, String name)
{
    return is_among(spec, name, SPEC_TABLE(spec, SpecString, system_calls),
                    spec->system_calls.count);
}

bool spec_is_reflection_function(const Spec *spec, String name)
{
    return is_among(spec, name, SPEC_TABLE(spec, SpecString, reflection_functions),
                    spec->reflection_functions.count);
}

const Gpu *spec_find_gpu(const Spec *spec, String name)
{
    const Gpu *gpus = SPEC_TABLE(spec, Gpu, gpus);
    EACH(index, spec->gpus.count)
        if (string_equal(name, spec_string(spec, gpus[index].name)))
            return &gpus[index];
    return NULL;
}

bool spec_gpu_is_too_old(const Spec *spec, String name)
{
    String oldest = spec_string(spec, SPEC_TABLE(spec, Gpu, gpus)->name);
    uint32_t stem = name.length;
    while (stem > 0 && is_digit(name.data[stem - 1]))
        stem--;
    return name.length == oldest.length &&
           string_starts_with(oldest, string_slice(name, 0, stem)) &&
           memcmp(name.data, oldest.data, name.length) < 0;
}

static void append(NeedsText *words, const char *joint, const char *word)
{
    size_t length = strlen(words->text);
    snprintf(words->text + length, sizeof words->text - length, "%s%s", length ? joint : "", word);
}

NeedsText spec_describe_needs(const Spec *spec, Needs needs)
{
    const uint8_t *versions = SPEC_TABLE(spec, Requirement, requirements)[needs].version;
    uint32_t first = 0, last = 0, count = 0, lowest = NEVER;
    EACH(gpu, spec->gpus.count) {
        if (versions[gpu] == NEVER)
            continue;
        first = count++ ? first : gpu;
        last = gpu;
        lowest = min_u32(lowest, versions[gpu]);
    }
    if (count == 0)
        return (NeedsText){"a feature that no GPU has"};

    NeedsText words = {""};
    bool is_open_ended = first + count == spec->gpus.count;
    if (count < spec->gpus.count)
        for (uint32_t gpu = first; gpu <= (is_open_ended ? first : last); gpu++)
            if (versions[gpu] != NEVER)
                append(&words, gpu == last ? " or " : ", ",
                       spec_text(spec, SPEC_TABLE(spec, Gpu, gpus)[gpu].name));
    if (lowest > 0) {
        char version[16];
        snprintf(version, sizeof version, "PTX %u.%u", lowest / 10, lowest % 10);
        append(&words, " and ", version);
    }
    return words;
}
