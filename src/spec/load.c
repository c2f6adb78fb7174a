#include "spec/load.h"

#include "spec/build.h"
#include "spec/built_in.h"
#include "spec/packing.h"

static const BuiltInTarget *find_target(String name, Failure *failure)
{
    EACH(index, BUILT_IN_TARGET_COUNT)
        if (string_equal(name, string_from(BUILT_IN_TARGETS[index].name)))
            return &BUILT_IN_TARGETS[index];
    Nearest nearest = {.word = name};
    EACH(index, BUILT_IN_TARGET_COUNT)
        nearest_offer(&nearest, string_from(BUILT_IN_TARGETS[index].name));
    fail_option(failure, "unknown target '%.*s'; did you mean '%.*s'?", SHOW(name),
                SHOW(nearest.best));
}

const Spec *spec_load(Arena *arena, Sources *sources, String target_name, Source *const *overlays,
                      uint32_t count)
{
    const BuiltInTarget *target = find_target(target_name, arena->failure);
    if (count == 0 && target->spec)
        return target->spec;
    Source **files = NEW_UNSET(arena, Source *, target->file_count);
    uint32_t *starts = NEW_UNSET(arena, uint32_t, target->file_count);
    EACH(index, target->file_count) {
        BuiltInFile file = target->files[index];
        starts[index] = file.intrinsics_start;
        Text text = {.arena = arena};
        unpack_text(&text, (String){file.packed, file.size});
        files[index] = sources_add(arena, sources, string_from(file.name), text.bytes.items,
                                   text.bytes.count, false);
    }
    return spec_build(arena, (BuiltInLayer){files, target->file_count, target->spec, starts},
                      overlays, count);
}

void spec_print_built_in(Text *text, String target_name)
{
    const BuiltInTarget *target = find_target(target_name, text->arena->failure);
    EACH(index, target->file_count) {
        BuiltInFile file = target->files[index];
        text_format(text, "--- # %s\n", file.name);
        unpack_text(text, (String){file.packed, file.size});
    }
}
