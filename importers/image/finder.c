#include "importers/image/finder.h"

#include "base/maths.h"
#include "base/paths.h"
#include "base/text.h"

#include <unistd.h>

/* For each combining mark, pairs of a small letter that has it and the same letter without it. */
static const struct {
    int mark;
    const char *pairs;
} accents[] = {{0x0300, "àaèeìiòoùuѐеѝиầâằăềêồôờơừưỳy"},
               {0x0301, "áaéeíióoúuýyćcĺlńnŕrśsźzΐϊάαέεήηίιΰϋόούυώωѓгќкấâắăếêốôớơứư"},
               {0x0302, "âaêeîiôoûuĉcĝgĥhĵjŝsŵwŷyậạệẹộọ"},
               {0x0303, "ãañnõoĩiũuẫâẵăẽeễêỗôỡơữưỹy"},
               {0x0304, "āaēeīiōoūu"},
               {0x0306, "ăaĕeğgĭiŏoŭuйиўуặạ"},
               {0x0307, "ċcėeġgżzİi"},
               {0x0308, "äaëeïiöoüuÿyϊιϋυёеїі"},
               {0x0309, "ảaẩâẳăẻeểêỉiỏoổôởơủuửưỷy"},
               {0x030A, "åaůu"},
               {0x030B, "őoűu"},
               {0x030C, "čcďděeľlňnřršsťtžz"},
               {0x031B, "ơoưu"},
               {0x0323, "ạaẹeịiọoợơụuựưỵy"},
               {0x0326, "șsțt"},
               {0x0327, "çcģgķkļlņnŗrşsţt"},
               {0x0328, "ąaęeįiųu"},
               {0x3099,
                "がかぎきぐくげけごこざさじしずすぜせぞそだたぢちづつでてどとばはびひぶふべへぼほ"
                "ゔうガカギキグクゲケゴコザサジシズスゼセゾソダタヂチヅツデテドトバハビヒブフベヘ"
                "ボホヴウ"},
               {0x309A, "ぱはぴひぷふぺへぽほパハピヒプフペヘポホ"}};

/* Capitals from `first` to `last`, `step` apart, are `offset` before their small letters. */
static const struct {
    int first, last, step, offset;
} capitals[] = {{'A', 'Z', 1, 32},     {0xC0, 0xD6, 1, 32},     {0xD8, 0xDE, 1, 32},
                {0x100, 0x12E, 2, 1},  {0x132, 0x136, 2, 1},    {0x139, 0x147, 2, 1},
                {0x14A, 0x176, 2, 1},  {0x178, 0x178, 1, -121}, {0x179, 0x17D, 2, 1},
                {0x1A0, 0x1AF, 15, 1}, {0x218, 0x21A, 2, 1},    {0x386, 0x386, 1, 38},
                {0x388, 0x38A, 1, 37}, {0x38C, 0x38C, 1, 64},   {0x38E, 0x38F, 1, 63},
                {0x391, 0x3AB, 1, 32}, {0x3C2, 0x3C2, 1, 1},    {0x400, 0x40F, 1, 80},
                {0x410, 0x42F, 1, 32}, {0x490, 0x4BE, 2, 1},    {0x1EA0, 0x1EF8, 2, 1}};

static int small_letter(int character) {
    for (int i = 0; i < COUNT_OF(capitals) && character >= capitals[i].first; i++)
        if (character <= capitals[i].last &&
            (character - capitals[i].first) % capitals[i].step == 0)
            return character + capitals[i].offset;
    return character;
}

static bool append_hangul(Buffer *out, int character) {
    enum { FIRST = 0xAC00, LEADS = 19, VOWELS = 21, TAILS = 28 };
    int index = character - FIRST;
    if (index < 0 || index >= LEADS * VOWELS * TAILS) return false;
    utf8_append(out, 0x1100 + index / (VOWELS * TAILS));
    utf8_append(out, 0x1161 + index / TAILS % VOWELS);
    if (index % TAILS) utf8_append(out, 0x11A7 + index % TAILS);
    return true;
}

static void append_decomposed(Buffer *out, int character) {
    if (append_hangul(out, character)) return;
    for (int i = 0; character >= 0x80 && i < COUNT_OF(accents); i++) {
        for (const char *at = accents[i].pairs, *end = at + strlen(at); at < end;) {
            int accented = utf8_next(&at, end), plain = utf8_next(&at, end);
            if (accented != character) continue;
            append_decomposed(out, plain);
            utf8_append(out, accents[i].mark);
            return;
        }
    }
    utf8_append(out, character);
}

/* The next part of a path, passing separators and "."; NULL at the end. */
static const char *next_part(Arena *arena, const char **at) {
    for (;;) {
        const char *start = *at + strspn(*at, "/\\");
        size_t length = strcspn(start, "/\\");
        *at = start + length;
        if (!length) return NULL;
        if (length > 1 || *start != '.') return arena_strndup(arena, start, length);
    }
}

const char *fold_name(Arena *arena, const char *name) {
    Buffer out = {.arena = arena};
    for (const char *at; (at = next_part(arena, &name));) {
        if (out.size) buffer_u8(&out, '/');
        for (const char *end = at + strlen(at); at < end;) {
            int character = utf8_next(&at, end);
            if (character == NOT_UTF8) character = (unsigned char)at[-1]; /* from an old zip */
            append_decomposed(&out, small_letter(character));
        }
    }
    return buffer_text(&out);
}

const char *folder_prefix(Arena *arena, const char *path) {
    return arena_strndup(arena, path, (size_t)(path_name(path) - path));
}

void finder_record(PathFinder *finder, const char *path, bool was_read) {
    Names *names = was_read ? finder->footsteps.inputs : finder->footsteps.probes;
    int *recorded = table_text_slot(&finder->recorded, path);
    if (names && *recorded == TABLE_ABSENT) *PUSH(finder->arena, names) = path;
    *recorded = true;
}

Names finder_list(PathFinder *finder, const char *folder) {
    if (!*folder) folder = ".";
    finder_record(finder, folder, false);
    Names names = {0};
    path_list_folder(finder->arena, folder, &names); /* one that cannot be listed holds nothing */
    return names;
}

PathFinder finder_create(Arena *arena, Footsteps footsteps) {
    Table empty = {.arena = arena};
    return (PathFinder){arena, footsteps, empty, empty, empty, {0}};
}

static const char *entry_key(Arena *arena, const char *folder, const char *name) {
    return arena_printf(arena, "%s%s", folder, fold_name(arena, name));
}

static void index_folder(PathFinder *finder, const char *folder) {
    int *listed = table_text_slot(&finder->listed, folder);
    if (*listed != TABLE_ABSENT) return;
    *listed = true;
    Names names = finder_list(finder, folder);
    for (int i = names.count - 1; i >= 0; i--) {
        *table_text_slot(&finder->entries, entry_key(finder->arena, folder, names.items[i])) =
            finder->paths.count;
        *PUSH(finder->arena, &finder->paths) =
            arena_printf(finder->arena, "%s%s", folder, names.items[i]);
    }
}

static const char *find_entry(PathFinder *finder, const char *folder, const char *name) {
    const char *exact = arena_printf(finder->arena, "%s%s", folder, name);
    if (!access(exact, F_OK)) return exact;
    finder_record(finder, exact, false);
    index_folder(finder, folder);
    int found = table_find_text(&finder->entries, entry_key(finder->arena, folder, name));
    return found < 0 ? NULL : finder->paths.items[found];
}

static const char *find_relative(PathFinder *finder, const char *folder, const char *name) {
    const char *path = NULL;
    for (const char *part; (part = next_part(finder->arena, &name));) {
        path = find_entry(finder, path ? arena_printf(finder->arena, "%s/", path) : folder, part);
        if (!path) break;
    }
    return path;
}

const char *finder_find(PathFinder *finder, const char *folder, const char *name) {
    const char *path = find_relative(finder, folder, name);
    /* "C:/art/hero/arm.png" names the artist's disk: take the longest ending that is here. */
    bool has_drive = *name && name[1] == ':';
    while (!path && has_drive && next_part(finder->arena, &name))
        path = find_relative(finder, folder, name);
    return path;
}
