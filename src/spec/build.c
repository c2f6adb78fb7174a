#include "spec/build.h"

#include "spec/documents.h"
#include "spec/sections.h"

/* The format comes first, since another format may have other sections. */
static void check_document(const Tree *document)
{
    const Tree *format = document->kind == TREE_MAPPING ? tree_optional(document, "format") : NULL;
    if (!format)
        TREE_FAIL(document, "a spec is a mapping of sections, with 'format: 1' among them");
    if (!STRING_IS(tree_text(format), "1"))
        TREE_FAIL(format, "this ptxc reads 'format: 1', not format %.*s", SHOW(format->text));
    tree_check_keys(document, "format define target architectures versions gpus features registers "
                              "immediates spaces elements widest_access accesses orders scopes "
                              "parameter_bytes legality modifiers rules intrinsics library_prefix "
                              "grid_wait reflection relaxed_atomics approximations assembly");
}

static void read_file(Loader *loader, const Source *source, uint32_t layer)
{
    uint32_t first = loader->documents.count;
    documents_read(loader->arena, source, layer, &loader->documents);
    if (loader->documents.count == first)
        fail(loader->arena->failure, source->start, "the spec is empty; it needs 'format: 1'");
    for (uint32_t index = first; index < loader->documents.count; index++)
        check_document(loader->documents.items[index]);
}

const Spec *spec_build(Arena *arena, Source *const *files, uint32_t file_count,
                       Source *const *overlays, uint32_t overlay_count)
{
    Loader *loader = NEW(arena, Loader, 1);
    loader->arena = loader->strings.arena = arena;
    loader->has_overlays = overlay_count > 0;
    EACH(index, file_count)
        read_file(loader, files[index], 0);
    EACH(index, overlay_count)
        read_file(loader, overlays[index], index + 1);

    /* Index 0 of each of these stands for none. */
    loader_string(loader, STRING(""));
    APPEND(loader, types)->type = TYPE_VOID;
    APPEND(loader, pieces)->shortcut = NO_SHORTCUT;

    load_gpus(loader);
    load_machine(loader);
    load_legality(loader);
    load_rules(loader);
    load_libraries(loader);
    load_intrinsics(loader);
    load_assembly(loader);
    const Spec *spec = lay_out(loader);
    check_actions(loader, spec);
    if (spec->writes_ptx)
        check_coverage(loader, spec);
    check_primitives(loader, spec);
    return spec;
}
