/* The sections that hold the names which libraries and front ends use. */
#include "spec/axes.h"
#include "spec/sections.h"
#include "spec/words.h"

static SpecStrings read_names(Loader *loader, const Tree *list)
{
    Trees items = tree_items(loader->arena, list);
    SpecStrings names = {0};
    EACH(index, items.count)
        PUSH(loader->arena, names, loader_text(loader, items.items[index]));
    return names;
}

static void load_reflection(Loader *loader)
{
    const Tree *reflection = loader_mapping(loader, "reflection");
    tree_check_keys(reflection, "functions questions module_flags");
    loader->reflection_functions = read_names(loader, tree_optional(reflection, "functions"));
    const Tree *questions = tree_optional(reflection, "questions");
    EACH(index, questions ? tree_expect(questions, TREE_MAPPING)->count : 0) {
        Question *question = APPEND(loader, questions);
        question->text = loader_text(loader, questions->keys[index]);
        question->answer = tree_choice(questions->items[index], "answer", ANSWER_WORDS);
    }
    const Tree *flags = tree_optional(reflection, "module_flags");
    EACH(index, flags ? tree_expect(flags, TREE_MAPPING)->count : 0) {
        Question *flag = APPEND(loader, reflection_flags);
        flag->text = loader_text(loader, flags->keys[index]);
        flag->answer = tree_choice(flags->items[index], "answer", ANSWER_WORDS);
        if (flag->answer != ANSWER_FLUSHES && flag->answer != ANSWER_PRECISE_SQRT)
            TREE_FAIL(flags->items[index], "a module flag sets flushes or precise_sqrt");
    }
}

static void add_relaxed_functions(void *context, const Instance *instance)
{
    Loader *loader = context;
    const Tree *written_scope = tree_required(instance->entry, "scope");
    uint32_t scope = tree_choice(written_scope, "scope", SCOPE_WORDS);
    if (scope == SCOPE_NONE)
        TREE_FAIL(written_scope, "an atomic needs a scope");
    Trees names = tree_items(loader->arena, tree_required(instance->entry, "names"));
    EACH(index, names.count) {
        loader_count_instance(loader, names.items[index]);
        RelaxedFunction *function = APPEND(loader, relaxed_functions);
        function->name = loader_text(loader, names.items[index]);
        function->metadata = loader_text(loader, tree_optional(instance->entry, "metadata"));
        function->scope = scope;
    }
}

static void load_approximations(Loader *loader)
{
    const Tree *functions = loader_mapping(loader, "approximations");
    EACH(index, functions->count) {
        const Tree *operation = functions->items[index];
        Approximation *added = APPEND(loader, approximations);
        added->name = loader_text(loader, functions->keys[index]);
        added->opcode = loader_opcode(operation, tree_text(operation));
        if (!opcode_is(added->opcode, TRANSCENDENTAL) || OPCODE_INFO[added->opcode].operands != 1)
            TREE_FAIL(operation, "expected a function of one float, such as exp or sin");
    }
}

void load_libraries(Loader *loader)
{
    loader->header.library_prefix = loader_text(loader, loader_setting(loader, "library_prefix"));
    loader->header.grid_wait = loader_text(loader, loader_setting(loader, "grid_wait"));
    loader->system_calls = read_names(loader, loader_setting(loader, "system_calls"));
    load_reflection(loader);
    load_approximations(loader);
    axes_expand(loader, "relaxed_atomics", "names scope metadata axes only except",
                add_relaxed_functions, loader);
}
