#include "base/names.h"

#include "base/bytes.h"
#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

int names_find(const Names *names, const char *name) {
    for (int i = 0; i < names->count; i++)
        if (!strcmp(names->items[i], name)) return i;
    return -1;
}

static int fold_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static int edit_distance(const char *a, const char *b) {
    int row[LONGEST_COMPARED + 1];
    int width = (int)strnlen(b, LONGEST_COMPARED), height = (int)strnlen(a, LONGEST_COMPARED);
    for (int j = 0; j <= LONGEST_COMPARED; j++) row[j] = j;
    for (int i = 0; i < height; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < width; j++) {
            int replaced = diagonal + (fold_case(a[i]) != fold_case(b[j]));
            diagonal = row[j + 1];
            row[j + 1] = min_int(replaced, min_int(row[j], row[j + 1]) + 1);
        }
    }
    return row[width];
}

const char *names_nearest(const Names *names, const char *name) {
    const char *nearest = NULL;
    int least = (int)strnlen(name, LONGEST_COMPARED) / 3 + 2;
    for (int i = 0; i < names->count; i++) {
        int distance = edit_distance(name, names->items[i]);
        if (distance >= least) continue;
        least = distance;
        nearest = names->items[i];
    }
    return nearest;
}

const char *names_quoted(Arena *arena, const Names *names) {
    Buffer text = {.arena = arena};
    for (int i = 0; i < names->count; i++)
        buffer_printf(&text, "%s\"%s\"", i ? ", " : "", names->items[i]);
    return buffer_text(&text);
}

int names_choose(Arena *arena, const Names *names, const char *wanted, const char *noun,
                 const Place *place, Report *report) {
    int found = names_find(names, wanted);
    if (found >= 0) return found;
    if (*wanted && !wanted[strspn(wanted, "0123456789")]) {
        long number = strtol(wanted, NULL, 10);
        if (number < names->count) return (int)number;
    }
    if (names->count)
        report_error(report, S2S_KIND_INPUT, place, "there is no %s \"%s\"; choose from %s", noun,
                     wanted, names_quoted(arena, names));
    else
        report_error(report, S2S_KIND_INPUT, place, "there is no %s \"%s\", nor any other", noun,
                     wanted);
    return -1;
}
