#include "spec/needs.h"

#include "spec/scanner.h"
#include "spec/sections.h"
#include "spec/words.h"

static uint8_t parse_version(const Tree *tree)
{
    String rest = tree_text(tree);
    uint64_t major, minor;
    if (!parse_decimal(take_until(&rest, '.'), &major) || !parse_decimal(rest, &minor) ||
        major >= NEVER / 10 || minor > 9)
        TREE_FAIL(tree, "expected a version such as 7.8, not '%.*s'", SHOW(tree->text));
    return (uint8_t)(major * 10 + minor);
}

/* An overlay that replaces the versions need not list those that the layers below it use. */
static uint8_t known_version(const Loader *loader, const Tree *tree)
{
    uint8_t version = parse_version(tree);
    if (tree->file->layer < loader->versions_layer)
        return version;
    EACH(index, loader->versions.count)
        if (loader->versions.items[index] == version)
            return version;
    TREE_FAIL(tree, "the version %.*s is not among the spec's 'versions'", SHOW(tree->text));
}

uint32_t needs_gpu(const Loader *loader, const Tree *name)
{
    Nearest nearest = {.word = tree_text(name)};
    EACH(gpu, loader->gpus.count)
        if (string_equal(nearest.word, loader_string_at(loader, loader->gpus.items[gpu].name)))
            return gpu;
    EACH(gpu, loader->gpus.count)
        nearest_offer(&nearest, loader_string_at(loader, loader->gpus.items[gpu].name));
    tree_fail_unknown(name, "GPU", nearest);
}

static Requirement impossible(void)
{
    Requirement requirement;
    memset(&requirement, NEVER, sizeof requirement);
    return requirement;
}

void requirement_narrow(Requirement *requirement, Requirement other)
{
    EACH(gpu, MOST_GPUS)
        requirement->version[gpu] = (uint8_t)max_u32(requirement->version[gpu], other.version[gpu]);
}

void requirement_widen(Requirement *requirement, Requirement other)
{
    EACH(gpu, MOST_GPUS)
        requirement->version[gpu] = (uint8_t)min_u32(requirement->version[gpu], other.version[gpu]);
}

bool requirement_is_impossible(Requirement requirement)
{
    return memcmp(&requirement, impossible().version, sizeof requirement) == 0;
}

static Needs intern(Loader *loader, const Tree *place, Requirement requirement)
{
    uint32_t start = loader->requirements.count;
    if (start > UINT16_MAX)
        TREE_FAIL(place, "the spec passes the limit of %d different needs", UINT16_MAX);
    *APPEND(loader, requirements) = requirement;
    return (Needs)SHARE(loader, requirements, shared_requirements, start);
}

static Requirement evaluate(Loader *loader, const Tree *tree, uint32_t depth);

static Needs feature_needs(Loader *loader, uint32_t index, uint32_t depth)
{
    if (!loader->feature_needs[index]) {
        const Tree *value = loader->features->items[index];
        loader->feature_needs[index] =
            intern(loader, value, evaluate(loader, value, depth + 1)) + 1U;
    }
    return (Needs)(loader->feature_needs[index] - 1);
}

static Needs named_needs(Loader *loader, const Tree *name, uint32_t depth)
{
    if (name->text.length == 0)
        return NEEDS_NOTHING;
    uint32_t number = name_table_find(&loader->feature_numbers, name->text);
    if (number == 0) {
        Nearest nearest = {.word = name->text};
        EACH(index, loader->features->count)
            nearest_offer(&nearest, loader->features->keys[index]->text);
        tree_fail_unknown(name, "feature", nearest);
    }
    if (depth > LIMIT_NESTING)
        TREE_FAIL(name, "features form a cycle through '%.*s', or nest past the limit of %d levels",
                  SHOW(name->text), LIMIT_NESTING);
    return feature_needs(loader, number - 1, depth);
}

static Requirement evaluate_mapping(Loader *loader, const Tree *tree, uint32_t depth)
{
    tree_check_keys(tree, "gpu only ptx all");
    Requirement requirement = loader->requirements.items[NEEDS_NOTHING];
    const Tree *gpu = tree_optional(tree, "gpu"), *only = tree_optional(tree, "only");
    const Tree *ptx = tree_optional(tree, "ptx"), *all = tree_optional(tree, "all");
    if (gpu)
        memset(requirement.version, NEVER, needs_gpu(loader, gpu));
    if (only) {
        Requirement listed = impossible();
        Trees names = tree_items(loader->arena, only);
        EACH(index, names.count)
            listed.version[needs_gpu(loader, names.items[index])] = 0;
        requirement_narrow(&requirement, listed);
    }
    if (ptx) {
        Requirement version;
        memset(&version, known_version(loader, ptx), sizeof version);
        requirement_narrow(&requirement, version);
    }
    if (all)
        EACH(index, tree_expect(all, TREE_LIST)->count)
            requirement_narrow(&requirement, evaluate(loader, all->items[index], depth + 1));
    return requirement;
}

static Requirement evaluate(Loader *loader, const Tree *tree, uint32_t depth)
{
    if (tree->kind == TREE_MAPPING)
        return evaluate_mapping(loader, tree, depth);
    if (tree->kind == TREE_SCALAR) {
        Needs needs = named_needs(loader, tree, depth);
        return loader->requirements.items[needs];
    }
    Requirement any = impossible();
    EACH(index, tree->count)
        requirement_widen(&any, evaluate(loader, tree->items[index], depth + 1));
    return any;
}

Needs needs_read(Loader *loader, const Tree *tree)
{
    return tree ? intern(loader, tree, evaluate(loader, tree, 0)) : NEEDS_NOTHING;
}

Needs needs_both(Loader *loader, const Tree *place, Needs a, Needs b)
{
    Requirement both = loader->requirements.items[a];
    requirement_narrow(&both, loader->requirements.items[b]);
    return intern(loader, place, both);
}

bool needs_imply(const Loader *loader, Needs a, Needs b)
{
    const Requirement *requirements = loader->requirements.items;
    EACH(gpu, loader->gpus.count)
        if (requirements[a].version[gpu] < requirements[b].version[gpu])
            return false;
    return true;
}

Requirement requirement_of_type(const Loader *loader, uint32_t type_index, bool counts_restricted)
{
    Requirement held = impossible();
    EACH(index, loader->registers.count) {
        RegisterRow row = loader->registers.items[index];
        if (row.type == type_index && (counts_restricted || !row.is_restricted))
            requirement_widen(&held, loader->requirements.items[row.needs]);
    }
    return held;
}

static uint32_t read_properties(Loader *loader, const Tree *tree)
{
    Trees names = tree_items(loader->arena, tree);
    uint32_t properties = 0;
    EACH(index, names.count)
        properties |= 1U << tree_choice(names.items[index], "flag or mode", PROPERTY_WORDS);
    return properties;
}

Condition condition_read(Loader *loader, const Tree *mapping)
{
    Condition condition = {read_properties(loader, tree_optional(mapping, "when")),
                           read_properties(loader, tree_optional(mapping, "unless"))};
    if (condition.when & condition.unless)
        TREE_FAIL(mapping, "this can never apply: 'when' and 'unless' name the same flag or mode");
    return condition;
}

static void load_versions(Loader *loader)
{
    const Tree *setting = loader_setting(loader, "versions");
    loader->versions_layer = setting ? setting->file->layer : 0;
    Trees versions = tree_items(loader->arena, setting);
    EACH(index, versions.count) {
        uint8_t version = parse_version(versions.items[index]);
        if (index > 0 && version <= LAST(loader->versions))
            TREE_FAIL(versions.items[index], "versions must be in rising order");
        *APPEND(loader, versions) = version;
    }
}

/* The first run of digits. */
static uint16_t gpu_number(String name)
{
    uint32_t number = 0;
    EACH(index, name.length) {
        uint32_t digit = (uint32_t)name.data[index] - '0';
        if (digit <= 9)
            number = number * 10 + digit;
        else if (number)
            break;
    }
    return (uint16_t)number;
}

static void load_features(Loader *loader)
{
    const Tree *features = loader->features = loader_mapping(loader, "features");
    loader->feature_needs = NEW(loader->arena, uint32_t, features->count);
    EACH(index, features->count)
        *name_table_slot(loader->arena, &loader->feature_numbers, features->keys[index]->text) =
            index + 1;
    EACH(index, features->count)
        feature_needs(loader, index, 0);
    EACH(feature, FEATURE_COUNT) {
        uint32_t number =
            name_table_find(&loader->feature_numbers, words_at(FEATURE_WORDS, feature));
        loader->header.features[feature] =
            number ? feature_needs(loader, number - 1, 0) : NEEDS_THE_IMPOSSIBLE;
    }
}

void load_gpus(Loader *loader)
{
    load_versions(loader);
    const Tree *gpus = loader_mapping(loader, "gpus");
    if (gpus->count == 0)
        TREE_FAIL(gpus, "the spec has no 'gpus'");
    if (gpus->count > MOST_GPUS)
        TREE_FAIL(gpus->keys[MOST_GPUS], "the spec passes the limit of %d GPUs", MOST_GPUS);
    Requirement nothing = impossible();
    EACH(index, gpus->count) {
        Gpu *gpu = APPEND(loader, gpus);
        gpu->name = loader_text(loader, gpus->keys[index]);
        gpu->number = gpu_number(gpus->keys[index]->text);
        if (loader->versions.count)
            gpu->lowest_version = known_version(loader, gpus->items[index]);
        nothing.version[index] = gpu->lowest_version;
    }
    intern(loader, gpus, nothing);
    intern(loader, gpus, impossible());
    load_features(loader);
}
