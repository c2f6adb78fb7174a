#include "api/settings.h"

#include "base/limits.h"

/* One call of settings_set. */
typedef struct {
    Arena *arena;
    const char *name;
    String value;
    Nearest *nearest; /* NULL until the name has proved unknown */
} Request;

static _Noreturn void refuse(const Request *request, const char *expected)
{
    fail_option(request->arena->failure, "'%s' takes %s, not '%.*s'", request->name, expected,
                SHOW(request->value));
}

static bool value_is(const Request *request, const char *word)
{
    return string_equal(request->value, string_from(word));
}

static bool read_boolean(const Request *request, const char *expected)
{
    if (value_is(request, "true") || value_is(request, "1"))
        return true;
    if (value_is(request, "false") || value_is(request, "0"))
        return false;
    refuse(request, expected);
}

static bool read_switch(const Request *request)
{
    return read_boolean(request, "true or false");
}

static Override read_override(const Request *request)
{
    if (value_is(request, "auto"))
        return AS_THE_IR_SAYS;
    return read_boolean(request, "true, false or auto") ? FORCED_ON : FORCED_OFF;
}

static uint32_t read_number(const Request *request, String digits, const char *expected)
{
    enum { MOST_DIGITS = 6 };
    if (digits.length == 0 || digits.length > MOST_DIGITS)
        refuse(request, expected);
    uint32_t number = 0;
    EACH(index, digits.length) {
        if (!is_digit(digits.data[index]))
            refuse(request, expected);
        number = number * 10 + (uint32_t)(digits.data[index] - '0');
    }
    return number;
}

static uint32_t read_version(const Request *request)
{
    const char *expected = "a version such as 8.4, or auto";
    String text = request->value;
    if (value_is(request, "auto"))
        return 0;
    if (text.length < 3 || text.data[0] == '0' || text.data[text.length - 2] != '.')
        refuse(request, expected);
    return read_number(request, string_slice(text, 0, text.length - 2), expected) * 10 +
           read_number(request, string_slice(text, text.length - 1, text.length), expected);
}

static uint32_t read_threads(const Request *request)
{
    uint32_t count = read_number(request, request->value, "a number");
    return count < LIMIT_THREADS ? count : LIMIT_THREADS;
}

/* 0 is auto, so the sparsest table that can be asked for is a hundredth full. */
static uint32_t read_density(const Request *request)
{
    const char *expected = "a percentage from 0 to 101, or auto";
    if (value_is(request, "auto"))
        return 0;
    uint32_t percent = read_number(request, request->value, expected);
    if (percent > 101)
        refuse(request, expected);
    return max_u32(percent, 1);
}

static String read_name(const Request *request)
{
    if (request->value.length == 0)
        refuse(request, "a name");
    return value_is(request, "auto") ? (String){0}
                                     : arena_copy_string(request->arena, request->value);
}

static OutputKind read_output(const Request *request)
{
    if (value_is(request, "ptx"))
        return OUTPUT_PTX;
    if (value_is(request, "ir"))
        return OUTPUT_IR;
    if (value_is(request, "none"))
        return OUTPUT_NOTHING;
    refuse(request, "ptx, ir or none");
}

static void check_pass(const Request *request, String name)
{
    Text known = {.arena = request->arena};
    const char *pass;
    for (uint32_t index = 0; (pass = compile_pass_name(index)); index++) {
        if (string_equal(name, string_from(pass)))
            return;
        text_format(&known, "%s %s", index == 0 ? "one of" : ",", pass);
    }
    text_add_char(&known, '\0');
    refuse(request, known.bytes.items);
}

/* One name, or with `is_list` several separated by commas. */
static String read_passes(const Request *request, bool is_list)
{
    if (value_is(request, "auto"))
        return (String){0};
    String names = arena_copy_string(request->arena, request->value), rest = names;
    do
        check_pass(request, is_list ? string_take_item(&rest, ',') : names);
    while (is_list && rest.length);
    return names;
}

static Contraction read_contraction(const Request *request)
{
    static const Contraction CONTRACTIONS[] = {[AS_THE_IR_SAYS] = CONTRACT_BY_FLAGS,
                                               [FORCED_OFF] = CONTRACT_NEVER,
                                               [FORCED_ON] = CONTRACT_ALWAYS};
    return CONTRACTIONS[read_override(request)];
}

static void read_division(CompileOptions *options, const Request *request)
{
    bool is_approximate = value_is(request, "approx"), is_auto = value_is(request, "auto");
    bool is_precise =
        !is_approximate && !is_auto && read_boolean(request, "true, false, approx or auto");
    options->forces_precise_divide = is_precise;
    options->modes = is_approximate          ? MODE_APPROXIMATE_DIVIDE
                     : is_precise || is_auto ? 0
                                             : MODE_FULL_RANGE_DIVIDE;
}

/* Whether this is the option asked for. If not, it may be the one that was meant. */
static bool is_named(const Request *request, const char *option)
{
    if (request->nearest)
        nearest_offer(request->nearest, string_from(option));
    return strcmp(request->name, option) == 0;
}

/* False if there is no such option. */
static bool apply(Settings *settings, const Request *request)
{
    CompileOptions *options = &settings->options;
    if (is_named(request, "arch"))
        options->gpu = read_name(request);
    else if (is_named(request, "ptx"))
        options->version = read_version(request);
    else if (is_named(request, "optimize"))
        options->skips_optimization = !read_switch(request);
    else if (is_named(request, "triple"))
        options->triple = read_name(request);
    else if (is_named(request, "target"))
        settings->target = read_name(request);
    else if (is_named(request, "short-pointers"))
        options->short_pointers = read_switch(request);
    else if (is_named(request, "relaxed-atomics"))
        options->relaxes_updates = read_switch(request);
    else if (is_named(request, "line-tables"))
        options->drops_lines = !read_switch(request);
    else if (is_named(request, "debug-info"))
        options->drops_variables = !read_switch(request);
    else if (is_named(request, "debug-target"))
        options->debugger = read_override(request);
    else if (is_named(request, "ftz"))
        options->flush_f32 = read_override(request);
    else if (is_named(request, "fmad"))
        options->contraction = read_contraction(request);
    else if (is_named(request, "prec-div"))
        read_division(options, request);
    else if (is_named(request, "prec-sqrt"))
        options->precise_sqrt = read_override(request);
    else if (is_named(request, "max-registers"))
        options->max_registers = read_number(request, request->value, "a number");
    else if (is_named(request, "jump-table-density"))
        options->table_density = read_density(request);
    else if (is_named(request, "emit"))
        options->output = read_output(request);
    else if (is_named(request, "stop-after"))
        options->stop_after = read_passes(request, false);
    else if (is_named(request, "passes"))
        options->passes = read_passes(request, true);
    else if (is_named(request, "explain"))
        options->explains = read_switch(request);
    else if (is_named(request, "threads"))
        options->threads = read_threads(request);
    else if (is_named(request, "time"))
        settings->measures_time = read_switch(request);
    else if (is_named(request, "huge-pages"))
        settings->prefers_huge_pages = read_switch(request);
    else
        return false;
    return true;
}

void settings_set(Settings *settings, Arena *arena, const char *name, const char *value)
{
    Request request = {arena, name, string_from(value), NULL};
    if (apply(settings, &request))
        return;
    request.nearest = &(Nearest){.word = string_from(name)};
    apply(settings, &request);
    fail_option(arena->failure, "unknown option '%.*s'; did you mean '%.*s'?",
                SHOW(request.nearest->word), SHOW(request.nearest->best));
}

String settings_target(const Settings *settings)
{
    return settings->target.length ? settings->target : STRING("nvptx");
}
