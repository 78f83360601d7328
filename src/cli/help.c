#include "cli/help.h"

#include <string.h>

enum { PAGE_WIDTH = 80, HELP_COLUMN = 28 };

static const char tagline[] = "turn Spriter animations into Nintendo DS sprites";
static const char exit_statuses[] =
    "The exit status is 0 when done, 1 for bad input or a budget that cannot be met, and 2 for bad "
    "usage. Data goes to standard output, and everything else to standard error.";

static const char *synopsis(Arena *arena, const Command *command) {
    return arena_printf(arena, "scml2spr %s %s%s%s [OPTION]...", command->name, command->operands,
                        command->needed_output ? " -o " : "",
                        command->needed_output ? command->needed_output : "");
}

static const char *spelling(Arena *arena, const OptionSpec *spec) {
    Buffer text = {.arena = arena};
    if (spec->letter) buffer_printf(&text, "-%c, ", spec->letter);
    buffer_printf(&text, "--%s", spec->name);
    if (spec->type == VALUE_TRISTATE) buffer_printf(&text, ", --no-%s", spec->name);
    if (spec->value_name) buffer_printf(&text, " %s", spec->value_name);
    return buffer_text(&text);
}

static const char *explanation(Arena *arena, const OptionSpec *spec) {
    return arena_printf(arena, "%s%s", spec->help, option_repeats(spec) ? " Repeatable." : "");
}

/* The line so far must already reach `indent`. */
static void write_wrapped(Buffer *out, const char *text, int indent) {
    for (int column = indent; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length >= PAGE_WIDTH) {
            buffer_printf(out, "\n%*s", indent, "");
            column = indent;
        }
        buffer_printf(out, "%s%.*s", column > indent ? " " : "", length, text);
        column += length + (column > indent);
        text += length;
    }
    buffer_puts(out, "\n");
}

static void write_example(Buffer *out, const Example *example) {
    buffer_printf(out, "  # %s\n  scml2spr %s\n", example->purpose, example->words);
}

void help_overview(Buffer *out) {
    buffer_printf(out, "scml2spr: %s\n\nUsage: scml2spr COMMAND [ARGUMENT]...\n\n", tagline);
    for (int i = 0; i < command_count; i++)
        buffer_printf(out, "  %-9s %s\n", command_table[i].name, command_table[i].summary);
    buffer_puts(out, "\n  scml2spr COMMAND --help   A command's options and examples\n"
                     "  scml2spr --version        This release's number\n"
                     "  scml2spr --man            The man page, as roff\n\nExamples:\n");
    for (int i = 0; i < command_count; i++)
        if (command_table[i].use & (IN_CONVERT | IN_PREVIEW | IN_INFO | IN_ROM | IN_BUILD))
            buffer_printf(out, "  scml2spr %s\n", command_table[i].examples[0].words);
    buffer_puts(out, "\n");
    write_wrapped(out, exit_statuses, 0);
}

static bool converts_first(const Command *command) {
    return command->use & (IN_PREVIEW | IN_ROM | IN_BUILD);
}

/* The commands that convert on the way point to convert's help, and do not repeat it. */
static bool is_listed(const OptionSpec *spec, const Command *command) {
    bool is_converts = (spec->uses & NEEDS_PROJECT) && (spec->uses & IN_CONVERT);
    return (spec->uses & command->use) && !(is_converts && converts_first(command));
}

static void write_section(Buffer *out, const Command *command, OptionSection section) {
    bool titled = false;
    for (const OptionSpec *spec = option_table; spec < option_table + option_count; spec++) {
        if (spec->section != section || !is_listed(spec, command)) continue;
        if (!titled) buffer_printf(out, "\n%s:\n", option_section_title(section));
        titled = true;
        const char *name = arena_printf(out->arena, "  %s", spelling(out->arena, spec));
        bool is_long = strlen(name) + 2 > HELP_COLUMN;
        if (is_long) buffer_printf(out, "%s\n", name);
        buffer_printf(out, "%-*s", HELP_COLUMN, is_long ? "" : name);
        write_wrapped(out, explanation(out->arena, spec), HELP_COLUMN);
    }
}

void help_command(Buffer *out, const Command *command) {
    buffer_printf(out, "Usage: %s\n\n", synopsis(out->arena, command));
    write_wrapped(out, command->description, 0);
    for (OptionSection section = 0; section < SECTION_COUNT; section++)
        write_section(out, command, section);
    if (converts_first(command))
        buffer_puts(out,
                    "\nA project also takes convert's options: see scml2spr convert --help.\n");
    buffer_puts(out, "\nExamples:\n");
    for (int i = 0; i < MOST_EXAMPLES && command->examples[i].purpose; i++)
        write_example(out, &command->examples[i]);
}

/* `markup`, then a line of `text` that roff will show as it is. */
static void write_roff(Buffer *out, const char *markup, const char *text) {
    buffer_printf(out, "%s\\&", markup);
    for (; *text; text++) {
        if (*text == '-') buffer_u8(out, '\\');
        buffer_u8(out, (unsigned char)*text);
    }
    buffer_puts(out, "\n");
}

static void write_man_command(Buffer *out, const Command *command) {
    write_roff(out, ".SS ", command->name);
    write_roff(out, "", command->description);
    for (int i = 0; i < MOST_EXAMPLES && command->examples[i].purpose; i++) {
        const Example *example = &command->examples[i];
        write_roff(out, ".PP\n", arena_printf(out->arena, "%s:", example->purpose));
        write_roff(out, ".RS 2\n.B ", arena_printf(out->arena, "scml2spr %s", example->words));
        buffer_puts(out, ".RE\n");
    }
}

static void write_man_option(Buffer *out, const OptionSpec *spec) {
    write_roff(out, ".TP\n.B ", spelling(out->arena, spec));
    write_roff(out, "", explanation(out->arena, spec));
    const char *separator = "For: ";
    for (int i = 0; i < command_count; i++) {
        if (!(spec->uses & command_table[i].use)) continue;
        buffer_printf(out, "%s%s", separator, command_table[i].name);
        separator = ", ";
    }
    buffer_puts(out, ".\n");
}

void help_man_page(Buffer *out) {
    buffer_printf(out, ".TH SCML2SPR 1 \"\" \"scml2spr %s\" \"User Commands\"\n.nh\n.ad l\n",
                  SCML2SPR_VERSION);
    buffer_printf(out, ".SH NAME\nscml2spr \\- %s\n.SH SYNOPSIS\n", tagline);
    for (int i = 0; i < command_count; i++)
        write_roff(out, i ? ".br\n" : "", synopsis(out->arena, &command_table[i]));
    buffer_puts(out, ".SH COMMANDS\n");
    for (int i = 0; i < command_count; i++) write_man_command(out, &command_table[i]);
    buffer_puts(out, ".SH OPTIONS\n");
    for (int i = 0; i < option_count; i++) {
        if (!i || option_table[i].section != option_table[i - 1].section)
            write_roff(out, ".SS ", option_section_title(option_table[i].section));
        write_man_option(out, &option_table[i]);
    }
    write_roff(out, ".SH EXIT STATUS\n", exit_statuses);
    write_roff(out, ".SH SEE ALSO\n",
               "The pages in share/doc/scml2spr describe the player, budgets, build manifests and "
               "the .spr format.");
}
