#include "emit/variables.h"

#include "emit/names.h"
#include "emit/variable_order.h"
#include "emit/weak.h"

typedef struct {
    Text *text;
    const Module *module;
    Target *target;
    Failure *failure;
    bool *is_declared_ahead; /* by symbol */
    const bool *is_defined_weakly;
} VariableWriter;

/* A variable as PTX declares it: one unsigned number, or an array of them. */
typedef struct {
    uint64_t size;
    uint32_t element_bytes;
    bool is_array;
} Shape;

String linkage_directive(Linkage linkage)
{
    if (linkage == LINKAGE_INTERNAL)
        return STRING("");
    return linkage == LINKAGE_EXTERNAL ? STRING(".visible ") : STRING(".weak ");
}

static void require(const VariableWriter *writer, Feature feature, const char *what,
                    const Symbol *variable)
{
    target_require(writer->target, writer->target->spec->features[feature], what, writer->failure,
                   variable->position);
}

static SpaceRole role_of(const VariableWriter *writer, const Symbol *variable)
{
    uint32_t home = target_home_space(writer->target, variable->space);
    for (SpaceRole role = SPACE_GLOBAL; role <= SPACE_CONSTANT; role++)
        if (home == target_space(writer->target, role))
            return role;
    fail(writer->failure, variable->position,
         "variable '%.*s' is in address space %u, but PTX has only global, shared and constant "
         "variables",
         SHOW(variable->name), variable->space);
}

static uint32_t address_bytes(const VariableWriter *writer)
{
    return writer->module->types->layout.pointer_bits[0] / 8;
}

static bool has_only_whole_addresses(const VariableWriter *writer, const Initializer *initializer)
{
    EACH(index, initializer->relocation_count) {
        const Relocation *relocation = &initializer->relocations[index];
        if (relocation->size != address_bytes(writer) || relocation->offset % relocation->size)
            return false;
    }
    return true;
}

static Shape shape_of(const VariableWriter *writer, const Symbol *variable)
{
    const Types *types = writer->module->types;
    const Initializer *initializer = &variable->variable.initializer;
    Type type = variable->variable.type, element = type;
    Shape shape = {.size = type_is_sized(type) ? type_size(types, type) : 0};
    while (type_kind(element) == KIND_ARRAY)
        element = type_member(types, element, 0);

    uint64_t bytes = 1;
    if (initializer->relocation_count)
        bytes = has_only_whole_addresses(writer, initializer) ? address_bytes(writer) : 1;
    else if (shape.size && !type_is_aggregate(element))
        bytes = min_u64(type_store_size(types, type_element(element)), variable->variable.align);
    bool fits = is_power_of_two(bytes) && bytes <= 8 && shape.size % bytes == 0;
    shape.element_bytes = fits ? (uint32_t)bytes : 1;
    shape.is_array = type_is_aggregate(type) || shape.size != shape.element_bytes;
    return shape;
}

static void write_declarator(const VariableWriter *writer, const Symbol *variable, Shape shape)
{
    Text *text = writer->text;
    const Spec *spec = writer->target->spec;
    const Space *space = spec_space(spec, target_space(writer->target, role_of(writer, variable)));
    text_add(text, spec_string(spec, space->spelling));
    if (variable->attributes & VARIABLE_MANAGED) {
        require(writer, FEATURE_MANAGED, "a managed variable", variable);
        TEXT_ADD(text, " .attribute(.managed)");
    }
    TEXT_ADD(text, " .align ");
    text_add_unsigned(text, variable->variable.align);
    TEXT_ADD(text, " .u");
    text_add_unsigned(text, shape.element_bytes * 8);
    text_add_char(text, ' ');
    text_add(text, variable->label);
    if (!shape.is_array)
        return;
    /* Only an array that is defined elsewhere can have no length. */
    text_add_char(text, '[');
    if (shape.size || variable->is_defined)
        text_add_unsigned(text, shape.size ? shape.size / shape.element_bytes : 1);
    text_add_char(text, ']');
}

static void write_address(const VariableWriter *writer, const Symbol *owner,
                          const Relocation *relocation)
{
    Text *text = writer->text;
    int64_t offset = relocation->addend;
    const Symbol *symbol =
        module_symbol(writer->module, symbol_to_name(writer->module, relocation->symbol, &offset));
    bool is_variable = symbol->kind == SYMBOL_VARIABLE;
    if (is_variable && role_of(writer, symbol) == SPACE_SHARED)
        fail(writer->failure, owner->position,
             "the initialiser of '%.*s' holds the address of the shared variable '%.*s', which is "
             "not known until a kernel runs; only a small, private constant can",
             SHOW(owner->name), SHOW(symbol->name));
    if (!is_variable && offset)
        fail(writer->failure, owner->position,
             "the initialiser of '%.*s' adds an offset to the function '%.*s', which PTX does not "
             "allow",
             SHOW(owner->name), SHOW(symbol->name));
    bool is_generic =
        is_variable && relocation->space == target_space(writer->target, SPACE_GENERIC);
    if (is_generic)
        TEXT_ADD(text, "generic(");
    text_add(text, symbol->label);
    if (is_generic)
        text_add_char(text, ')');
    if (offset) {
        text_add_char(text, '+');
        text_add_signed(text, offset);
    }
}

static void write_address_byte(const VariableWriter *writer, const Symbol *owner,
                               const Relocation *relocation, uint32_t byte)
{
    if (byte >= address_bytes(writer)) {
        text_add_char(writer->text, '0');
        return;
    }
    require(writer, FEATURE_ADDRESS_BYTES, "a narrow or unaligned address in an initialiser",
            owner);
    TEXT_ADD(writer->text, "0x");
    text_add_hex(writer->text, UINT64_C(0xFF) << 8 * byte, 2 * byte + 2);
    text_add_char(writer->text, '(');
    write_address(writer, owner, relocation);
    text_add_char(writer->text, ')');
}

/* The bytes up to the last that is not zero; PTX clears the rest. */
static uint64_t significant_bytes(const Initializer *initializer, uint64_t size)
{
    uint64_t end = 0;
    if (initializer->relocation_count) {
        const Relocation *last = &initializer->relocations[initializer->relocation_count - 1];
        end = last->offset + last->size;
    }
    if (!initializer->bytes)
        return end;
    while (size > end && initializer->bytes[size - 1] == 0)
        size--;
    return size;
}

static uint64_t read_number(const Initializer *initializer, uint64_t offset, uint32_t size)
{
    uint64_t number = 0;
    if (initializer->bytes)
        EACH(byte, size)
            number |= (uint64_t)initializer->bytes[offset + byte] << 8 * byte;
    return number;
}

static void write_elements(const VariableWriter *writer, const Symbol *variable, Shape shape,
                           uint64_t end)
{
    enum { ELEMENTS_IN_LINE = 16 };
    const Initializer *initializer = &variable->variable.initializer;
    uint32_t next = 0, count = 0;
    for (uint64_t offset = 0; offset < end; offset += shape.element_bytes) {
        if (count)
            text_add(writer->text, count % ELEMENTS_IN_LINE ? STRING(", ") : STRING(",\n\t"));
        count++;
        if (next == initializer->relocation_count ||
            offset < initializer->relocations[next].offset) {
            text_add_unsigned(writer->text, read_number(initializer, offset, shape.element_bytes));
            continue;
        }
        const Relocation *relocation = &initializer->relocations[next];
        if (shape.element_bytes > 1)
            write_address(writer, variable, relocation);
        else
            write_address_byte(writer, variable, relocation,
                               (uint32_t)(offset - relocation->offset));
        next += offset + shape.element_bytes == relocation->offset + relocation->size;
    }
}

static void write_initializer(const VariableWriter *writer, const Symbol *variable, Shape shape)
{
    uint64_t end = significant_bytes(&variable->variable.initializer, shape.size);
    if (!end || (variable->attributes & VARIABLE_FILLED_BY_CODE))
        return;
    if (role_of(writer, variable) == SPACE_SHARED)
        fail(writer->failure, variable->position,
             "shared variable '%.*s' has an initialiser, which PTX does not allow",
             SHOW(variable->name));
    text_add(writer->text, shape.is_array ? STRING(" = {") : STRING(" = "));
    write_elements(writer, variable, shape, end);
    if (shape.is_array)
        text_add_char(writer->text, '}');
}

/* The fields are OpenCL's: three bits of addressing, one for normalised coordinates, the filter. */
static void write_sampler_state(Text *text, uint8_t state)
{
    static const char MODES[8][16] = {
        "wrap", "clamp_to_border", "clamp_to_edge", "wrap", "mirror", "wrap", "wrap", "wrap"};
    TEXT_ADD(text, " = {");
    EACH(dimension, 3)
        text_format(text, "addr_mode_%u = %s, ", dimension, MODES[state & 7]);
    text_format(text, "filter_mode = %s%s}", state >> 4 & 1 ? "linear" : "nearest",
                state & 8 ? "" : ", force_unnormalized_coords = 1");
}

static void write_handle(Text *text, const Symbol *variable)
{
    const Initializer *initializer = &variable->variable.initializer;
    text_add(text, variable->attributes & VARIABLE_TEXTURE   ? STRING(".global .texref ")
                   : variable->attributes & VARIABLE_SURFACE ? STRING(".global .surfref ")
                                                             : STRING(".global .samplerref "));
    text_add(text, variable->label);
    if ((variable->attributes & VARIABLE_SAMPLER) && variable->is_defined &&
        !initializer->is_undefined)
        write_sampler_state(text, initializer->bytes ? initializer->bytes[0] : 0);
}

static String directive_of(const VariableWriter *writer, SymbolId id)
{
    const Symbol *variable = module_symbol(writer->module, id);
    if (!variable->is_defined && !writer->is_defined_weakly[id])
        return STRING(".extern ");
    if (variable->linkage == LINKAGE_COMMON && role_of(writer, variable) == SPACE_GLOBAL &&
        target_has_feature(writer->target, FEATURE_COMMON_LINKAGE))
        return STRING(".common ");
    /* The only declaration that PTX has is .extern, which an internal definition cannot follow. */
    if (variable->linkage == LINKAGE_INTERNAL && writer->is_declared_ahead[id])
        return linkage_directive(LINKAGE_EXTERNAL);
    return linkage_directive(variable->linkage);
}

static void write_variable(const VariableWriter *writer, SymbolId id)
{
    const Symbol *variable = module_symbol(writer->module, id);
    text_add(writer->text, directive_of(writer, id));
    if (variable->attributes & (VARIABLE_TEXTURE | VARIABLE_SURFACE | VARIABLE_SAMPLER)) {
        write_handle(writer->text, variable);
    } else {
        Shape shape = shape_of(writer, variable);
        write_declarator(writer, variable, shape);
        write_initializer(writer, variable, shape);
    }
    TEXT_ADD(writer->text, ";\n");
}

static void declare_ahead(const VariableWriter *writer, SymbolId id)
{
    const Symbol *variable = module_symbol(writer->module, id);
    TEXT_ADD(writer->text, ".extern ");
    write_declarator(writer, variable, shape_of(writer, variable));
    TEXT_ADD(writer->text, ";\n");
    writer->is_declared_ahead[id] = true;
}

void write_variables(Text *text, const Module *module, Target *target, const bool *is_live,
                     const EmittedFunction *functions)
{
    VariableWriter writer = {
        text,
        module,
        target,
        text->arena->failure,
        NEW(text->arena, bool, module->symbols.count),
        find_weak_definitions(text->arena, module, target, is_live, functions)};
    VariableSteps steps = order_variables(text->arena, module);
    uint32_t written = 0;
    EACH(index, steps.count) {
        VariableStep step = steps.items[index];
        if (!is_live[step.variable])
            continue;
        if (written++ == 0)
            text_add_char(text, '\n');
        if (step.is_declaration)
            declare_ahead(&writer, step.variable);
        else
            write_variable(&writer, step.variable);
    }
}
