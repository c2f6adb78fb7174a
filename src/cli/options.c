#include "cli/options.h"

#include <unistd.h>

#include "cli/output.h"
#include "cli/report.h"
#include "cli/spellings.h"

typedef struct {
    Command command;
    ptxc_job *job;
    char **next_word;
    const char *modules[2]; /* the first two */
    size_t module_count;
    const char *triple;
    const char *machine;
    const char *newest_version; /* the digits, among the features */
    bool wants_explanation;
    bool wants_dependencies;
    bool has_f32_denormals;
    bool emits_nothing;
    bool emits_ir, names_passes, stops_early; /* each makes the output IR */
} Parser;

static void set_option(const Parser *parser, const char *name, const char *value)
{
    require_success(parser->job, ptxc_set_option(parser->job, name, value));
}

static void add_input(Parser *parser, ptxc_role role, const char *path)
{
    Inputs *inputs = &parser->command.inputs;
    inputs->items[inputs->count++] = (Input){.path = path, .role = role};
    if (role == PTXC_MODULE && parser->module_count++ < 2)
        parser->modules[parser->module_count - 1] = path;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* The digits of a feature such as "ptx84", or NULL. */
static const char *version_digits(const char *name)
{
    if (!starts_with(name, "ptx"))
        return NULL;
    const char *digits = name + strlen("ptx"), *end = digits;
    while (is_digit(*end))
        end++;
    return !*end && end - digits >= 2 ? digits : NULL;
}

static bool is_older(const char *digits, const char *other)
{
    return strlen(digits) == strlen(other) ? strcmp(digits, other) < 0
                                           : strlen(digits) < strlen(other);
}

/* "+ptx84" is version 8.4, and "+ptx100" is 10.0. As in llc, the newest of several counts. */
static void set_feature(Parser *parser, const char *feature)
{
    const char *name = feature + (*feature == '+');
    const char *digits = version_digits(name);
    if (digits) {
        if (!parser->newest_version || !is_older(digits, parser->newest_version)) {
            int major = (int)strlen(digits) - 1;
            parser->newest_version = digits;
            set_option(parser, "ptx", format_string("%.*s.%s", major, digits, digits + major));
        }
    } else if (starts_with(name, "sm_")) {
        set_option(parser, "arch", name);
    } else if (*feature != '-') {
        die(EXIT_BAD_COMMAND, "-mattr takes features such as +ptx84 and +sm_90, not '%s'", feature);
    }
}

static void set_features(Parser *parser, const char *list)
{
    for (size_t length; *list; list += length + (list[length] == ','))
        if ((length = strcspn(list, ",")) > 0)
            set_feature(parser, format_string("%.*s", (int)length, list));
}

static ColorChoice color_named(const char *name)
{
    if (strcmp(name, "auto") == 0)
        return COLOR_AUTO;
    return strcmp(name, "always") == 0 ? COLOR_ALWAYS : COLOR_NEVER;
}

static void set_output_kind(Parser *parser, const char *value)
{
    set_option(parser, "emit", value);
    parser->emits_ir = strcmp(value, "ir") == 0;
    parser->emits_nothing = strcmp(value, "none") == 0;
}

static void set_debug_info(const Parser *parser, const char *is_full)
{
    set_option(parser, "line-tables", "true");
    set_option(parser, "debug-info", is_full);
}

/* As in llc, the mode for f32 counts over the general one, in either order. */
static void set_denormals(Parser *parser, bool is_for_f32, const char *value)
{
    if (is_for_f32 || !parser->has_f32_denormals)
        set_option(parser, "ftz", value);
    parser->has_f32_denormals |= is_for_f32;
}

/* Returns whether the value names any. */
static bool set_passes(const Parser *parser, const char *option, const char *value)
{
    set_option(parser, option, value);
    return strcmp(value, "auto") != 0;
}

static void apply(Parser *parser, const Spelling *spelling, const char *value)
{
    Command *command = &parser->command;
    switch (spelling->effect) {
    case SETS_OPTION: set_option(parser, spelling->option, value); break;
    case IS_IGNORED: break;
    case SETS_PROCESSOR: set_option(parser, "arch", *value ? value : "auto"); break;
    case SETS_FEATURES: set_features(parser, value); break;
    case SETS_MACHINE: parser->machine = value; break;
    case SETS_TRIPLE: parser->triple = value; break;
    case SETS_DEBUG_INFO: set_debug_info(parser, value); break;
    case SETS_DENORMALS: set_denormals(parser, false, value); break;
    case SETS_F32_DENORMALS: set_denormals(parser, true, value); break;
    case SETS_EMIT: set_output_kind(parser, value); break;
    case SETS_PASSES: parser->names_passes = set_passes(parser, "passes", value); break;
    case SETS_STOP: parser->stops_early = set_passes(parser, "stop-after", value); break;
    case SETS_COLOR: report_choose_color(color_named(value)); break;
    case SETS_OUTPUT: command->output = value; break;
    case ADDS_LIBRARY: add_input(parser, PTXC_LIBRARY, value); break;
    case ADDS_SPEC: add_input(parser, PTXC_SPEC, value); break;
    case WANTS_DEPENDENCIES: parser->wants_dependencies = true; break;
    case SETS_DEPENDENCY_FILE: command->dependency_file = value; break;
    case SETS_DEPENDENCY_TARGET: command->dependency_target = value; break;
    case WANTS_PHONY_RULES: command->has_phony_rules = true; break;
    case WANTS_CHECK: command->task = CHECK; break;
    case WANTS_EXPLANATION: parser->wants_explanation = true; break;
    case WANTS_SPEC: command->task = PRINT_SPEC; break;
    case WANTS_HELP: command->task = PRINT_HELP; break;
    case WANTS_VERSION: command->task = PRINT_VERSION; break;
    }
}

static const char *meaning_of(const Spelling *spelling, const char *value)
{
    /* As llc does, a switch takes these capitals too. */
    if (spelling->form == SWITCH && (strcmp(value, "True") == 0 || strcmp(value, "TRUE") == 0))
        return "true";
    if (spelling->form == SWITCH && (strcmp(value, "False") == 0 || strcmp(value, "FALSE") == 0))
        return "false";
    if (!spelling->choices)
        return value;
    for (const char *choice = spelling->choices; *choice; choice = strchr(choice, ' ') + 1) {
        size_t length = strcspn(choice, "= ");
        if (length != strlen(value) || strncmp(choice, value, length) != 0)
            continue;
        const char *meaning = choice[length] == '=' ? choice + length + 1 : choice;
        return format_string("%.*s", (int)strcspn(meaning, " "), meaning);
    }
    const char *list = "";
    for (const char *choice = spelling->choices; *choice; choice = strchr(choice, ' ') + 1) {
        const char *joint = strchr(choice, ' ')[1] ? ", " : " or ";
        list =
            format_string("%s%s%.*s", list, *list ? joint : "", (int)strcspn(choice, "= "), choice);
    }
    die(EXIT_BAD_COMMAND, "%s takes %s, not '%s'", spelling->name, list, value);
}

/* `attached` is what followed the name in its own word, or NULL. */
static const char *take_value(Parser *parser, const Spelling *spelling, const char *attached)
{
    const char *next = *parser->next_word;
    if (attached && spelling->form == FLAG)
        die(EXIT_BAD_COMMAND, "%s takes no value", spelling->name);
    if (attached)
        return attached;
    bool is_boolean = next && (strcmp(next, "true") == 0 || strcmp(next, "false") == 0);
    if (spelling->form == FLAG || (spelling->form == SWITCH && !is_boolean))
        return "true";
    if (!next)
        die(EXIT_BAD_COMMAND, "%s needs a value", spelling->name);
    parser->next_word++;
    return next;
}

static void parse_option(Parser *parser, const char *word)
{
    const char *name = word + (word[1] == '-' ? 2 : 1);
    size_t length = strcspn(name, "=");
    const char *attached = name[length] ? name + length + 1 : NULL;
    const Spelling *spelling = find_spelling(name, length);
    if (!spelling && length > 1 && is_digit(name[1])) {
        spelling = find_spelling(name, 1);
        spelling = spelling && spelling->form == NUMBER ? spelling : NULL;
        attached = name + 1;
    }
    if (!spelling)
        die(EXIT_BAD_COMMAND, "unknown option '%.200s'; did you mean '%s'?", word,
            nearest_spelling(name, length)->name);
    apply(parser, spelling, meaning_of(spelling, take_value(parser, spelling, attached)));
}

/* As in llc, -march replaces the first part of the triple. */
static void settle_triple(const Parser *parser)
{
    const char *triple = parser->triple;
    if (parser->machine)
        triple =
            format_string("%s%s", parser->machine, triple ? triple + strcspn(triple, "-") : "");
    if (triple)
        set_option(parser, "triple", triple);
}

/* "--explain fadd half" and "--explain llvm.nvvm.barrier0" name no file. */
static bool asks_about_operation(const Parser *parser)
{
    const char *first = parser->modules[0];
    return parser->module_count - 1 < 2 && !is_standard_stream(first) &&
           (starts_with(first, "llvm.") || !strpbrk(first, "./")) && access(first, F_OK) != 0;
}

/* As llc does, but never waiting for a person to type. */
static void read_standard_input(Parser *parser)
{
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0 || S_ISCHR(status.st_mode))
        die(EXIT_BAD_COMMAND, "no input file; see 'ptxc --help'");
    add_input(parser, PTXC_MODULE, "-");
}

static void settle_task(Parser *parser)
{
    Command *command = &parser->command;
    if (command->task == COMPILE && parser->emits_nothing)
        command->task = CHECK;
    if (command->task == COMPILE && parser->wants_explanation && asks_about_operation(parser)) {
        command->task = EXPLAIN;
        command->operation = parser->modules[0];
        command->type = parser->modules[1];
    }
    if (command->task == CHECK)
        set_option(parser, "emit", "none");
    if (command->task == COMPILE && parser->wants_explanation)
        set_option(parser, "explain", "true");
    if ((command->task == COMPILE || command->task == CHECK) && parser->module_count == 0)
        read_standard_input(parser);
}

static void settle_outputs(Parser *parser)
{
    Command *command = &parser->command;
    if (!command->output) {
        bool writes_ir = parser->emits_ir || parser->names_passes || parser->stops_early;
        bool has_file =
            command->task == COMPILE && !writes_ir && !is_standard_stream(parser->modules[0]);
        command->output = has_file ? with_extension(parser->modules[0], ".ptx") : "-";
    }
    if (command->task != COMPILE)
        command->dependency_file = NULL;
    else if (parser->wants_dependencies && !command->dependency_file)
        command->dependency_file = with_extension(command->output, ".d");
    if (!command->dependency_file)
        return;
    if (is_standard_stream(command->output))
        die(EXIT_BAD_COMMAND, "a dependency file needs an output file: give -o FILE");
    if (!command->dependency_target)
        command->dependency_target = command->output;
}

Command parse_command(ptxc_job *job, int count, char **words)
{
    if (count < 2)
        die(EXIT_BAD_COMMAND, "no input file; see 'ptxc --help'");
    Parser parser = {.job = job, .next_word = words + 1};
    parser.command.inputs.items = allocate(((size_t)count + 1) * sizeof(Input));
    bool takes_options = true;
    while (*parser.next_word) {
        const char *word = *parser.next_word++;
        if (!takes_options || word[0] != '-' || is_standard_stream(word))
            add_input(&parser, PTXC_MODULE, word);
        else if (strcmp(word, "--") == 0)
            takes_options = false;
        else
            parse_option(&parser, word);
    }
    settle_triple(&parser);
    settle_task(&parser);
    settle_outputs(&parser);
    return parser.command;
}
