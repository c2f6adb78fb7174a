/* The section `intrinsics`: families of target intrinsics, and the hash table of their names. */
#include <stdlib.h>

#include "spec/affixes.h"
#include "spec/needs.h"
#include "spec/pattern.h"
#include "spec/sections.h"
#include "spec/signature.h"
#include "spec/template.h"

/* One name of one instance. */
typedef struct {
    uint32_t name_number; /* names are numbered as they first come */
    uint32_t written;
    const Tree *place;
    String name, mnemonic;
    const Intrinsic *intrinsic;
    const IntrinsicInstance *inherited; /* whose strings are stored already; or NULL */
} Form;

typedef struct {
    Loader *loader;
    NameTable name_numbers;
    ARRAY(Form) forms;
    AffixCounts counts;
} Collector;

static void apply_use(const Tree *emit, IntrinsicValue *parameter, OperandUse use)
{
    if (use.is_enclosed && parameter->kind == ARGUMENT_ANY)
        parameter->kind = ARGUMENT_REGISTER;
    if (use.alternatives == 0)
        return;
    if (parameter->kind != ARGUMENT_IMMEDIATE)
        TREE_FAIL(emit, "only an 'imm' parameter can make a choice");
    if (parameter->lowest == INT32_MIN) {
        parameter->lowest = 0;
        parameter->highest = (int32_t)use.alternatives - 1;
    }
    if (parameter->lowest < 0 || parameter->highest >= (int32_t)use.alternatives)
        TREE_FAIL(emit, "a choice has %u alternatives, but its parameter runs from %d to %d",
                  use.alternatives, parameter->lowest, parameter->highest);
}

static uint32_t read_template(Loader *loader, const Instance *instance, const Tree *emit,
                              Signature *signature, String *mnemonic)
{
    uint32_t count = signature->values.count - signature->result_count;
    OperandUse *uses = NEW(loader->arena, OperandUse, count);
    uint32_t pieces =
        template_split(loader, emit,
                       &(TemplateScope){OP_TARGET, &signature->names, instance->bindings, uses,
                                        .mnemonic = mnemonic});
    EACH(index, count)
        apply_use(emit, &signature->values.items[signature->result_count + index], uses[index]);
    return pieces;
}

static uint32_t read_expression(Loader *loader, const Tree *tree, Signature *signature)
{
    if (signature->returns_struct)
        TREE_FAIL(tree, "an expression has only one result");
    Type *types = NEW(loader->arena, Type, signature->values.count + 1);
    EACH(index, signature->values.count)
        if (!signature->values.items[index].any_space)
            types[index] = signature->values.items[index].type;
    Pattern expression =
        expression_parse(loader, tree, signature->result_count ? types[0] : TYPE_VOID,
                         types + signature->result_count, &signature->names);
    return pattern_store(loader, &expression);
}

/* Field by field, so that the padding stays zero. */
static uint32_t store_value(Loader *loader, IntrinsicValue value)
{
    uint32_t start = loader->intrinsic_values.count;
    IntrinsicValue *stored = APPEND(loader, intrinsic_values);
    stored->type = value.type;
    stored->kind = value.kind;
    stored->any_space = value.any_space;
    stored->step = value.step;
    stored->lowest = value.lowest;
    stored->highest = value.highest;
    return SHARE(loader, intrinsic_values, shared_values, start);
}

static uint32_t store_signature(Loader *loader, const Signature *signature)
{
    uint32_t start = loader->signatures.count;
    EACH(index, signature->values.count)
        *APPEND(loader, signatures) = store_value(loader, signature->values.items[index]);
    return SHARE(loader, signatures, shared_signatures, start);
}

/* An axis may leave the flag empty. */
static bool is_set(const Tree *entry, const char *key)
{
    const Tree *flag = tree_optional(entry, key);
    return flag && tree_text(flag).length && tree_flag(flag);
}

static uint16_t read_effects(const Tree *tree)
{
    static const uint16_t FLAGS[] = {0, MAY_READ, MAY_READ | MAY_WRITE, EFFECTS};
    return tree ? FLAGS[tree_choice(tree, "effect", "none reads writes convergent")]
                : MAY_READ | MAY_WRITE;
}

static const Intrinsic *read_intrinsic(Loader *loader, const Instance *instance, String *mnemonic)
{
    const Tree *entry = instance->entry, *below = tree_optional(entry, "below");
    const Tree *emit = tree_optional(entry, "emit"), *expression = tree_optional(entry, "is");
    if (!emit == !expression)
        TREE_FAIL(entry, "an intrinsic has either 'emit' or 'is'");
    Signature signature = signature_parse(loader, tree_required(entry, "type"));
    Intrinsic *intrinsic = NEW(loader->arena, Intrinsic, 1);
    if (emit)
        intrinsic->pieces = read_template(loader, instance, emit, &signature, mnemonic);
    else
        intrinsic->expression = read_expression(loader, expression, &signature);
    intrinsic->values = store_signature(loader, &signature);
    intrinsic->result_count = (uint16_t)signature.result_count;
    intrinsic->parameter_count = (uint16_t)(signature.values.count - signature.result_count);
    intrinsic->returns_struct = signature.returns_struct;
    if (below && tree_text(below).length)
        intrinsic->result_bits =
            (uint8_t)max_u32(bit_length(tree_number(below, 1, UINT32_MAX) - 1), 1);
    const Tree *known = tree_optional(entry, "equals");
    if (known && tree_text(known).length)
        intrinsic->known_result = (uint8_t)tree_number(known, 1, UINT8_MAX);
    intrinsic->is_thread_index = is_set(entry, "thread_index");
    intrinsic->is_block_size = is_set(entry, "block_size");
    intrinsic->reads_signs = is_set(entry, "reads_signs");
    const Tree *axis = tree_optional(entry, "axis");
    if (axis && tree_text(axis).length)
        intrinsic->axis = tree_number(axis, 1, 3) & 3;
    const Tree *tested = tree_optional(entry, "tests");
    intrinsic->tested_space = tested ? loader_space(loader, tested)->number : NO_SPACE;
    const Tree *in_space = tree_optional(entry, "in_space");
    intrinsic->has_space_forms = in_space && tree_text(in_space).length;
    if (intrinsic->has_space_forms && !string_equal(in_space->text, STRING("same")))
        intrinsic->in_space = loader_text(loader, in_space);
    intrinsic->effects = read_effects(tree_optional(entry, "effects"));
    intrinsic->needs = needs_read(loader, tree_optional(entry, "needs"));
    intrinsic->until = needs_read(loader, tree_optional(entry, "until"));
    if (expression && intrinsic->until != NEEDS_NOTHING)
        TREE_FAIL(entry, "only an intrinsic with 'emit' can have 'until'");
    intrinsic->place = loader_place(loader, instance->written);
    return intrinsic;
}

static String read_name(const Tree *name)
{
    if (!string_starts_with(loader_filled_text(name), STRING("llvm.")))
        TREE_FAIL(name, "an intrinsic's name starts with 'llvm.'");
    if (name->text.length > LONGEST_INTRINSIC_NAME)
        TREE_FAIL(name, "the name passes the limit of %d bytes", LONGEST_INTRINSIC_NAME);
    return name->text;
}

static void add_form(Collector *collector, Form form)
{
    Loader *loader = collector->loader;
    loader_count_instance(loader, form.place);
    uint32_t *number = name_table_slot(loader->arena, &collector->name_numbers, form.name);
    form.name_number = *number = *number ? *number : collector->name_numbers.count;
    form.written = collector->forms.count;
    PUSH(loader->arena, collector->forms, form);
}

/* Their entries have not been read, so any built-in tree stands for their place. */
static void add_inherited_forms(Collector *collector, const Spec *spec)
{
    Loader *loader = collector->loader;
    Text names = {.arena = loader->arena};
    RESERVE(loader->arena, collector->forms, spec->instances.count);
    EACH(index, spec->instances.count) {
        const IntrinsicInstance *instance = spec_instance(spec, index);
        text_add(&names, spec_string(spec, instance->name.head));
        text_add(&names, spec_string(spec, instance->name.tail));
        add_form(collector, (Form){.place = loader->documents.items[0],
                                   .name = text_take(&names),
                                   .intrinsic = spec_intrinsic(spec, index),
                                   .inherited = instance});
    }
}

static void add_instance(void *context, const Instance *instance)
{
    Collector *collector = context;
    Loader *loader = collector->loader;
    String mnemonic = STRING("");
    const Intrinsic *intrinsic = read_intrinsic(loader, instance, &mnemonic);
    affixes_count(loader, &collector->counts, mnemonic);
    Trees names = tree_items(loader->arena, tree_required(instance->entry, "name"));
    EACH(index, names.count) {
        String name = read_name(names.items[index]);
        affixes_count(loader, &collector->counts, name);
        add_form(collector, (Form){.place = instance->written,
                                   .name = name,
                                   .mnemonic = mnemonic,
                                   .intrinsic = intrinsic});
    }
}

static int compare_forms(const void *left, const void *right)
{
    const Form *a = left, *b = right;
    if (a->name_number != b->name_number)
        return a->name_number < b->name_number ? -1 : 1;
    if (a->place->file->layer != b->place->file->layer)
        return a->place->file->layer > b->place->file->layer ? -1 : 1;
    return (a->written > b->written) - (a->written < b->written);
}

static bool takes_the_same_calls(const Loader *loader, const Intrinsic *a, const Intrinsic *b)
{
    if (a->result_count != b->result_count || a->parameter_count != b->parameter_count ||
        a->returns_struct != b->returns_struct)
        return false;
    const IntrinsicValue *values = loader->intrinsic_values.items;
    EACH(index, (uint32_t)a->result_count + a->parameter_count) {
        IntrinsicValue x = values[loader->signatures.items[a->values + index]];
        IntrinsicValue y = values[loader->signatures.items[b->values + index]];
        if (x.type != y.type || x.any_space != y.any_space || x.lowest != y.lowest ||
            x.highest != y.highest || x.step != y.step ||
            (x.kind == ARGUMENT_IMMEDIATE) != (y.kind == ARGUMENT_IMMEDIATE))
            return false;
    }
    return true;
}

/* Whether the next form says what a withdrawn instruction becomes. */
static bool is_succeeded(const Loader *loader, const Form *form)
{
    const Form *next = form + 1;
    return form->intrinsic->until != NEEDS_NOTHING && next->intrinsic->pieces &&
           form->place->file->layer == next->place->file->layer &&
           takes_the_same_calls(loader, form->intrinsic, next->intrinsic);
}

static bool is_replaced(const Loader *loader, const Form *first, const Form *form)
{
    for (const Form *earlier = first; earlier < form; earlier++) {
        if (!takes_the_same_calls(loader, earlier->intrinsic, form->intrinsic) ||
            (earlier + 1 == form && is_succeeded(loader, earlier)))
            continue;
        const TreeFile *file = earlier->place->file;
        if (file->layer == form->place->file->layer)
            TREE_FAIL(form->place, "%.*s is already given with this type, at %.*s:%u",
                      SHOW(form->name), SHOW(file->name), earlier->place->line);
        return true;
    }
    return false;
}

/* Maps the name to the instance that is added next. */
static void index_name(Loader *loader, String name)
{
    uint16_t *slots = loader->instance_slots.items;
    uint32_t mask = loader->instance_slots.count - 1;
    uint32_t slot = string_hash(name) & mask;
    while (slots[slot])
        slot = (slot + 1) & mask;
    slots[slot] = (uint16_t)(loader->instances.count + 1);
}

static void store_form(Collector *collector, const Form *form, bool is_last)
{
    Loader *loader = collector->loader;
    uint32_t start = loader->intrinsics.count;
    Intrinsic *stored = memcpy(APPEND(loader, intrinsics), form->intrinsic, sizeof *stored);
    stored->is_last = is_last;
    stored->has_successor = !is_last && is_succeeded(loader, form);
    IntrinsicInstance *instance = APPEND(loader, instances);
    if (form->inherited) {
        *instance = *form->inherited;
    } else {
        instance->name = affixes_store(loader, &collector->counts, form->name);
        instance->mnemonic = affixes_store(loader, &collector->counts, form->mnemonic);
    }
    instance->intrinsic = SHARE(loader, intrinsics, shared_intrinsics, start);
}

/* Stores the forms that have the name of `first`, and returns the one after them. */
static const Form *store_name(Collector *collector, const Form *first)
{
    const Form *kept = first, *form = first + 1;
    index_name(collector->loader, first->name);
    for (; form <= &LAST(collector->forms) && form->name_number == first->name_number; form++) {
        if (form - first == LIMIT_SPEC_CHOICES)
            TREE_FAIL(first->place, "one name passes the limit of %d types", LIMIT_SPEC_CHOICES);
        if (is_replaced(collector->loader, first, form))
            continue;
        store_form(collector, kept, false);
        kept = form;
    }
    store_form(collector, kept, true);
    return form;
}

static void check_space_forms(Collector *collector)
{
    Loader *loader = collector->loader;
    EACH(index, collector->forms.count) {
        const Form *form = &collector->forms.items[index];
        if (!form->intrinsic->in_space)
            continue;
        String name = loader_string_at(loader, form->intrinsic->in_space);
        if (!*name_table_slot(loader->arena, &collector->name_numbers, name))
            TREE_FAIL(form->place, "'in_space' names %.*s, which is no intrinsic", SHOW(name));
    }
}

void load_intrinsics(Loader *loader)
{
    Collector collector = {.loader = loader};
    if (loader->inherited)
        add_inherited_forms(&collector, loader->inherited);
    axes_expand(loader, "intrinsics",
                "name type emit is axes only except needs until effects below thread_index "
                "block_size axis equals reads_signs tests in_space",
                add_instance, &collector);
    check_space_forms(&collector);
    if (collector.forms.count)
        qsort(collector.forms.items, collector.forms.count, sizeof(Form), compare_forms);

    loader->instance_slots.count =
        (uint32_t)ceil_power_of_two(collector.name_numbers.count * 2 + 1);
    loader->instance_slots.items = NEW(loader->arena, uint16_t, loader->instance_slots.count);
    const Form *form = collector.forms.items;
    EACH(name, collector.name_numbers.count)
        form = store_name(&collector, form);
}
