/* getopt_long is not used because it accepts abbreviations: a script that relied on one would
 * break when a later release added a similar option. */
#include "cli/command.h"

#include "base/system.h"

#include <string.h>

typedef struct {
    char *const *words;
    int count, next;
} Words;

#define usage_error(call, ...) report_error((call)->report, S2S_KIND_USAGE, NULL, __VA_ARGS__)

const Command *command_named(Invocation *call, const char *name) {
    Names names = {0};
    for (int i = 0; i < command_count; i++) *PUSH(call->arena, &names) = command_table[i].name;
    int found = names_find(&names, name);
    if (found >= 0) return &command_table[found];
    const char *nearest = names_nearest(&names, name);
    if (nearest)
        usage_error(call, "there is no command \"%s\"; did you mean \"%s\"?", name, nearest);
    else
        usage_error(call, "there is no command \"%s\"; choose from %s", name,
                    names_quoted(call->arena, &names));
    return NULL;
}

static bool unknown_option(Invocation *call, const char *name) {
    Names names = {0};
    option_list_names(call->arena, call->command->use, &names);
    const char *nearest = names_nearest(&names, name);
    if (!nearest) return usage_error(call, "there is no option --%s", name);
    return usage_error(call, "there is no option --%s; did you mean --%s?", name, nearest);
}

static bool misplaced_option(Invocation *call, const OptionSpec *spec) {
    Names commands = {0};
    for (int i = 0; i < command_count; i++)
        if (spec->uses & command_table[i].use)
            *PUSH(call->arena, &commands) = command_table[i].name;
    return usage_error(call, "%s does not take --%s, which is for %s", call->command->name,
                       spec->name, names_quoted(call->arena, &commands));
}

/* `value` is what was joined to the option's name, or NULL. */
static bool take_option(Invocation *call, const OptionSpec *spec, const char *value, Words *words) {
    if (!(spec->uses & call->command->use)) return misplaced_option(call, spec);
    if (!value && !spec->value_name) value = "true";
    if (!value && words->next == words->count)
        return usage_error(call, "--%s needs a value: %s", spec->name, spec->value_name);
    if (!value) value = words->words[words->next++];
    return settings_set(call->arena, &call->settings, spec, value, NULL, call->report);
}

static bool take_long_option(Invocation *call, const char *word, Words *words) {
    size_t length = strcspn(word, "=");
    const char *name = arena_strndup(call->arena, word, length);
    const char *value = word[length] ? word + length + 1 : NULL;
    if (option_named(name)) return take_option(call, option_named(name), value, words);
    if (!option_negated_by(name)) return unknown_option(call, name);
    if (value) return usage_error(call, "--%s takes no value", name);
    return take_option(call, option_negated_by(name), "false", words);
}

static bool take_short_options(Invocation *call, const char *word, Words *words) {
    /* Otherwise -objs 4 would be read as an output called "bjs". */
    if (option_named(word))
        return usage_error(call, "there is no option -%s; did you mean --%s?", word, word);
    for (const char *letter = word; *letter; letter++) {
        const OptionSpec *spec = option_lettered(*letter);
        if (!spec) return usage_error(call, "there is no option -%s", word);
        if (spec->value_name) return take_option(call, spec, letter[1] ? letter + 1 : NULL, words);
        if (!take_option(call, spec, NULL, words)) return false;
    }
    return true;
}

static bool check_operands(Invocation *call) {
    const Command *command = call->command;
    if (!call->operands.count && command->operands[0] != '[')
        return usage_error(call, "%s needs %s", command->name, command->operands);
    if (call->operands.count > 1 && !strstr(command->operands, "..."))
        return usage_error(call, "%s takes one input, but was given %s", command->name,
                           names_quoted(call->arena, &call->operands));
    if (command->needed_output && !call->settings.outputs.main)
        return usage_error(call, "%s needs -o %s", command->name, command->needed_output);
    return true;
}

bool command_parse(Invocation *call, char *const *words, int count) {
    Words rest = {words, count, 0};
    bool options_ended = false;
    while (rest.next < count) {
        const char *word = words[rest.next++];
        bool taken = true;
        if (options_ended || word[0] != '-' || !word[1])
            *PUSH(call->arena, &call->operands) = system_path(call->arena, word);
        else if (!strcmp(word, "--"))
            options_ended = true;
        else if (word[1] == '-')
            taken = take_long_option(call, word + 2, &rest);
        else
            taken = take_short_options(call, word + 1, &rest);
        if (!taken) return false;
        if (call->settings.help) return true;
    }
    return check_operands(call) && settings_check(&call->settings, NULL, call->report);
}
