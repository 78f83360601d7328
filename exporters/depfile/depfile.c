#include "exporters/depfile/depfile.h"

#include "base/paths.h"
#include "base/system.h"

#include <string.h>

/* Make and Ninja share only a few escapes. Where they disagree a path is spelled for Make, which
 * would otherwise stop or miss a change. Ninja then finds no such file, and only does needless
 * work. */

typedef enum { AS_TARGET, AS_PREREQUISITE } Role;

/* Ninja 1.11 ends a path at each of these, and has no escape for them. */
static const char beyond_ninja[] = ";|*?&'\"<>^`";
static const char wildcards[] = "*?[";

/* Make keeps a pattern that matches nothing as it is, so most need no escape. */
static bool needs_wildcards_escaped(const char *path) {
    return strpbrk(path, wildcards) && system_pattern_matches_others(path);
}

/* NULL if the character needs no spelling that only Make reads. */
static const char *make_spelling(char character, Role role) {
    if (character == ';') return "\\\\\\;"; /* Make unescapes it before and after expansion */
    if (character == '|' && role == AS_PREREQUISITE) return "\\|";
    if (character == '%' && role == AS_TARGET) return "\\%";
    if (character == '=' && role == AS_TARGET) return "$(strip =)";
    return NULL;
}

/* Returns whether Ninja will read it too. */
static bool write_path(Buffer *out, const char *path, Role role) {
    bool literal = needs_wildcards_escaped(path);
    bool portable = !literal && !strpbrk(path, beyond_ninja);
    /* Both know a drive's colon for what it is. */
    size_t root = system_root_length(path);
    if (root && path[1] == ':' && *path != '/') {
        buffer_append(out, path, root);
        path += root;
    }
    for (int backslashes = 0; *path; path++) {
        /* Backslashes stand for themselves, except in a run that ends at an escaped character. */
        if (strchr(" #:", *path) || (literal && strchr(wildcards, *path)))
            for (int i = 0; i <= backslashes; i++) buffer_u8(out, '\\');
        if (*path == '$') buffer_u8(out, '$');
        const char *spelling = make_spelling(*path, role);
        if (spelling)
            buffer_puts(out, spelling);
        else
            buffer_u8(out, (unsigned char)*path);
        portable &= !spelling;
        backslashes = *path == '\\' ? backslashes + 1 : 0;
    }
    return portable;
}

static bool ends_with(const char *path, char last) {
    return *path && path[strlen(path) - 1] == last;
}

static bool write_target(Buffer *out, const char *path) {
    bool portable = write_path(out, path, AS_TARGET);
    buffer_puts(out, ends_with(path, '&') ? " :" : ":"); /* "&:" is an operator */
    return portable;
}

/* NULL if the syntax can hold the path. */
static const char *obstacle_in(const char *path) {
    if (strpbrk(path, "\n\r\t\v\f")) return "a tab or a line break";
    if (ends_with(path, '\\') || ends_with(path, ' ')) return "a backslash or a space at its end";
    if (strchr(path, '\\') && (strpbrk(path, ";|") || strstr(path, "\\=") || strstr(path, "\\%") ||
                               needs_wildcards_escaped(path)))
        return "both a backslash and one of = ; | % * ? [";
    return NULL;
}

static bool check_path(const char *path, Report *report) {
    const char *obstacle = obstacle_in(path);
    if (obstacle)
        return report_error(report, S2S_KIND_INPUT, &(Place){.file = path},
                            "a depfile cannot hold a path with %s; rename it", obstacle);
    if (ends_with(path, ')') && strchr(path, '('))
        report_warning(report, &(Place){.file = path},
                       "Make takes a name that ends in brackets for a member of an archive, so it "
                       "cannot follow this file; give it an extension");
    return true;
}

/* Make takes a leading tilde for a home folder, even after "./". */
static const char *without_tilde(Arena *arena, const char *path) {
    return path[strspn(path, "./")] == '~' ? path_canonical(arena, path) : path;
}

bool encode_depfile(Arena *arena, const char *target, const Names *inputs, Bytes *depfile,
                    Report *report) {
    Buffer out = {.arena = arena}, empty_rules = {.arena = arena};
    if (!check_path(target, report)) return false;
    const char *only_for_make = write_target(&out, target) ? NULL : target;
    for (int i = 0; i < inputs->count; i++) {
        const char *path = without_tilde(arena, inputs->items[i]);
        if (!check_path(path, report)) return false;
        /* "target: a=b" and "target: a =b" assign a variable, but not after two other words. These
         * are empty to Make, and Ninja passes over their characters. */
        if (i == 0 && strchr(path, '=')) buffer_puts(&out, " $^ $^");
        buffer_puts(&out, " \\\n  ");
        if (!write_path(&out, path, AS_PREREQUISITE) && !only_for_make) only_for_make = path;
        /* These are spelled differently as targets, and Ninja stops at a target that is new. */
        if (strpbrk(path, "=%|")) continue;
        write_target(&empty_rules, path);
        buffer_puts(&empty_rules, "\n");
    }
    buffer_printf(&out, "\n\n%s", buffer_text(&empty_rules));
    if (only_for_make)
        report_note(report, &(Place){.file = only_for_make},
                    "Make can read this path in a depfile, but Ninja may not, and would then "
                    "convert on every run; rename it if you use Ninja or Meson");
    *depfile = buffer_bytes(&out);
    return true;
}
