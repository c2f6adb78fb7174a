/* The program that the build runs to load the built-in specs and write them out as C:
 *
 *     snapshot OUTPUT specs/TARGET/FILE...
 *
 * The files of one target are adjacent. */
#include <stdio.h>

#include "spec/build.h"
#include "spec/packing.h"

typedef struct {
    Failure failure;
    Arena arena;
    Sources sources;
    Text arrays, targets;
} Snapshot;

/* From the last "specs/" on, so that the result does not depend on where the tree lies. */
static String short_name(const char *path)
{
    for (const char *later; *path && (later = strstr(path + 1, "specs/"));)
        path = later;
    return string_from(path);
}

static String folder_of(const Source *file)
{
    const char *start = strchr(file->name.data, '/'), *end = start ? strchr(start + 1, '/') : NULL;
    return end ? (String){file->name.data, (uint32_t)(end - file->name.data)} : STRING("");
}

static void read_file(Snapshot *snapshot, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_option(&snapshot->failure, "cannot read %s", path);
    Text text = {.arena = &snapshot->arena};
    for (char buffer[BUFSIZ]; !feof(file) && !ferror(file);)
        text_add(&text, (String){buffer, (uint32_t)fread(buffer, 1, sizeof buffer, file)});
    if (ferror(file) | fclose(file))
        fail_option(&snapshot->failure, "cannot read %s", path);
    sources_add(&snapshot->arena, &snapshot->sources, short_name(path), text.bytes.items,
                text.bytes.count, false);
}

/* As words, which are aligned for any table and compile much faster than bytes. */
static void write_array(Text *text, const char *kind, uint32_t number, String bytes)
{
    text_format(text, "static const uint64_t %s_%u[] = {", kind, number);
    for (uint32_t offset = 0; offset < bytes.length; offset += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes.data + offset, min_u32(sizeof word, bytes.length - offset));
        text_format(text, "%s0x%llx,", offset % 40 ? "" : "\n", (unsigned long long)word);
    }
    TEXT_ADD(text, "\n};\n");
}

static void write_files(Snapshot *snapshot, uint32_t first, uint32_t count)
{
    Text *text = &snapshot->arrays, list = {.arena = &snapshot->arena};
    for (uint32_t index = first; index < first + count; index++) {
        const Source *file = snapshot->sources.files.items[index];
        Text packed = {.arena = &snapshot->arena};
        pack_text(&packed, file->bytes);
        write_array(text, "TEXT", index, text_string(&packed));
        text_format(&list, "{\"%s\", TEXT_%u, %u, %u},\n", file->name.data, index,
                    packed.bytes.count, find_intrinsics(&snapshot->arena, file));
    }
    text_format(text, "static const BuiltInFile FILES_%u[] = {\n", first);
    text_add(text, text_string(&list));
    TEXT_ADD(text, "};\n");
}

static void write_target(Snapshot *snapshot, uint32_t first, uint32_t count)
{
    BuiltInLayer layer = {.files = snapshot->sources.files.items + first, .file_count = count};
    const Spec *spec = spec_build(&snapshot->arena, layer, NULL, 0);
    write_files(snapshot, first, count);
    text_format(&snapshot->targets, "{\"%s\", .files = FILES_%u, .file_count = %u",
                spec_text(spec, spec->name), first, count);
    if (spec->writes_ptx) {
        write_array(&snapshot->arrays, "SPEC", first, (String){(const char *)spec, spec->size});
        text_format(&snapshot->targets, ", .spec = SPEC_%u", first);
    }
    TEXT_ADD(&snapshot->targets, "},\n");
}

static void write_output(Snapshot *snapshot, const char *path)
{
    Text *text = &snapshot->arrays;
    TEXT_ADD(text, "#include \"spec/built_in.h\"\n");
    Source *const *files = snapshot->sources.files.items;
    uint32_t first = 0, count = snapshot->sources.files.count, target_count = 0;
    for (uint32_t end = 1; end <= count; end++) {
        if (end < count && string_equal(folder_of(files[end]), folder_of(files[first])))
            continue;
        write_target(snapshot, first, end - first);
        first = end;
        target_count++;
    }
    TEXT_ADD(text, "const BuiltInTarget BUILT_IN_TARGETS[] = {\n");
    text_add(text, text_string(&snapshot->targets));
    text_format(text, "};\nconst uint32_t BUILT_IN_TARGET_COUNT = %u;\n", target_count);

    FILE *file = fopen(path, "wb");
    if (!file || (fwrite(text->bytes.items, text->bytes.count, 1, file) != 1) | fclose(file))
        fail_option(&snapshot->failure, "cannot write %s", path);
}

static int run(Snapshot *snapshot, int count, char **arguments)
{
    if (setjmp(snapshot->failure.boundary)) {
        Place place = sources_locate(&snapshot->sources, snapshot->failure.position);
        if (place.source)
            fprintf(stderr, "%s:%u:%u: ", place.source->name.data, place.line, place.column);
        fprintf(stderr, "error: %s\n", snapshot->failure.message);
        return 1;
    }
    if (count < 3)
        fail_option(&snapshot->failure, "usage: snapshot OUTPUT specs/TARGET/FILE...");
    for (int index = 2; index < count; index++)
        read_file(snapshot, arguments[index]);
    write_output(snapshot, arguments[1]);
    return 0;
}

int main(int count, char **arguments)
{
    Snapshot snapshot = {.arena = {.pool = chunk_pool_create(), .failure = &snapshot.failure},
                         .arrays.arena = &snapshot.arena,
                         .targets.arena = &snapshot.arena};
    if (!snapshot.arena.pool)
        return 1;
    int status = run(&snapshot, count, arguments);
    chunk_pool_destroy(snapshot.arena.pool);
    return status;
}
