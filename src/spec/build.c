#include "spec/build.h"

#include "spec/documents.h"
#include "spec/sections.h"
#include "spec/words.h"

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
                              "grid_wait system_calls reflection relaxed_atomics approximations "
                              "assembly");
}

static void read_file(Arena *arena, const Source *source, uint32_t layer, Trees *documents)
{
    uint32_t first = documents->count;
    documents_read(arena, source, layer, documents);
    if (documents->count == first)
        fail(arena->failure, source->start, "the spec is empty; it needs 'format: 1'");
    for (uint32_t index = first; index < documents->count; index++)
        check_document(documents->items[index]);
}

uint32_t find_intrinsics(Arena *arena, const Source *file)
{
    Trees documents = {0};
    read_file(arena, file, 0, &documents);
    const Tree *last = LAST(documents);
    uint32_t start = file->bytes.length;
    for (uint32_t index = last->count - 1;
         words_find("define intrinsics", last->keys[index]->text) != NO_WORD; index--)
        start = last->keys[index]->position - file->start;
    return start;
}

static void read_built_in(Loader *loader, BuiltInLayer built_in)
{
    loader->documents.count = 0;
    EACH(index, built_in.file_count) {
        Source source = *built_in.files[index];
        if (loader->inherited)
            source.bytes.length = built_in.intrinsics_starts[index];
        read_file(loader->arena, &source, 0, &loader->documents);
    }
}

/* Whether the built-in intrinsics could load as something else under these documents. */
static bool may_change_intrinsics(Loader *loader, Trees overlays)
{
    const Tree *features = loader_mapping(loader, "features");
    EACH(document, overlays.count) {
        const Tree *overlay = overlays.items[document];
        EACH(index, overlay->count)
            if (words_find("versions gpus registers spaces modifiers",
                           overlay->keys[index]->text) != NO_WORD)
                return true;
        const Tree *own = tree_optional(overlay, "features");
        EACH(index, own && own->kind == TREE_MAPPING ? own->count : 0)
            if (tree_find(features, own->keys[index]->text))
                return true;
    }
    return false;
}

static void read_layers(Loader *loader, BuiltInLayer built_in, Source *const *files, uint32_t count)
{
    Trees overlays = {0};
    EACH(index, count)
        read_file(loader->arena, files[index], index + 1, &overlays);
    loader->has_overlays = count > 0;
    loader->inherited = built_in.spec;
    read_built_in(loader, built_in);
    if (loader->inherited && may_change_intrinsics(loader, overlays)) {
        loader->inherited = NULL;
        read_built_in(loader, built_in);
    }
    EACH(index, overlays.count)
        PUSH(loader->arena, loader->documents, overlays.items[index]);
}

const Spec *spec_build(Arena *arena, BuiltInLayer built_in, Source *const *overlays,
                       uint32_t overlay_count)
{
    Loader *loader = NEW(arena, Loader, 1);
    loader->arena = loader->strings.arena = arena;
    read_layers(loader, built_in, overlays, overlay_count);
    start_tables(loader);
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
