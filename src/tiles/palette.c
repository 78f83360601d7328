#include "tiles/palette.h"

#include "base/maths.h"
#include "options/budget.h"
#include "tiles/banks.h"

enum { FEWEST_DEFAULT_BANKS = 2, FEWEST_CLASS_ENTRIES = 8 };

/* The entries that the options allow, in units of one entry at 8bpp and one bank at 4bpp. */
typedef struct {
    int first, count;
    int bank_entries;
} Room;

/* The groups that the same skins recolour. */
typedef struct {
    uint32_t recolours;
    LIST(ColourGroup *) groups;
    Histogram histogram;
    int units;
} Class;

typedef LIST(Class) Classes;

static Room room_for(const Options *options) {
    int end = options->palette ? options->palette_count : PALETTE_ENTRIES;
    if (options->bpp == 8) {
        int first = clamp_int(options->first_color, 1, end - 1);
        return (Room){first, options->colors ? min_int(options->colors, end - first) : end - first,
                      0};
    }
    int last = (end - 2) / BANK_SIZE,
        first = min_int((options->first_color + BANK_SIZE - 2) / BANK_SIZE, last);
    int characters = budget_characters(options);
    int banks = options->palette ? BANKS : max_int(BANKS / characters, FEWEST_DEFAULT_BANKS);
    if (options->colors) banks = max_int(options->colors / BANK_SIZE, 1);
    return (Room){first, min_int(banks, last + 1 - first),
                  options->colors ? min_int(options->colors, BANK_SIZE - 1) : BANK_SIZE - 1};
}

int palette_most_classes(const Options *options) {
    if (options->palette) return 1;
    Room room = room_for(options);
    return max_int(1, options->bpp == 8 ? room.count / FEWEST_CLASS_ENTRIES : room.count);
}

static Histogram pool(Tally *tally, const Class *cls) {
    for (int g = 0; g < cls->groups.count; g++) {
        const Histogram *own = &cls->groups.items[g]->histogram;
        for (int i = 0; i < own->count; i++)
            tally_add(tally, own->items[i].colour, own->items[i].weight);
    }
    return tally_take(tally);
}

static Classes find_classes(Arena *arena, Tally *tally, ColourGroup *groups, int count) {
    Classes classes = {0};
    for (int g = 0; g < count; g++) {
        int c = 0;
        while (c < classes.count && classes.items[c].recolours != groups[g].recolours) c++;
        if (c == classes.count) PUSH(arena, &classes)->recolours = groups[g].recolours;
        *PUSH(arena, &classes.items[c].groups) = &groups[g];
    }
    for (int c = 0; c < classes.count; c++)
        classes.items[c].histogram = pool(tally, &classes.items[c]);
    return classes;
}

/* Each unit goes to the class with the most colours for each unit that it has. */
static void share_units(Classes classes, int units) {
    for (int c = 0; c < classes.count; c++) classes.items[c].units = 1;
    for (int left = units - classes.count; left > 0 && classes.count; left--) {
        Class *neediest = classes.items;
        for (Class *cls = classes.items; cls < LIST_END(classes); cls++)
            if (cls->histogram.count * neediest->units > neediest->histogram.count * cls->units)
                neediest = cls;
        neediest->units++;
    }
}

static void choose_banks(Arena *arena, Palette *palette, const Class *cls, Room room, int effort) {
    Histogram *histograms = NEW_ARRAY(arena, Histogram, cls->groups.count);
    for (int g = 0; g < cls->groups.count; g++) histograms[g] = cls->groups.items[g]->histogram;
    const BankChoice *choice = banks_choose(arena, histograms, cls->groups.count,
                                            (BankRules){cls->units, room.bank_entries, effort});
    for (int g = 0; g < cls->groups.count; g++)
        cls->groups.items[g]->section = palette->sections.count + choice->choices[g];
    for (int b = 0; b < choice->count; b++) {
        int bank = room.first + palette->sections.count;
        *PUSH(arena, &palette->sections) = (PaletteSection){bank * BANK_SIZE + 1, choice->banks[b]};
    }
}

static void assign_banks(Arena *arena, const Palette *palette, ColourGroup *groups, int count) {
    Entries banks[BANKS];
    Histogram *histograms = NEW_ARRAY(arena, Histogram, count);
    for (int b = 0; b < palette->sections.count; b++) banks[b] = palette->sections.items[b].entries;
    for (int g = 0; g < count; g++) histograms[g] = groups[g].histogram;
    const int *choices = banks_assign(arena, histograms, count, banks, palette->sections.count);
    for (int g = 0; g < count; g++) groups[g].section = choices[g];
}

static void make_sections(Arena *arena, Palette *palette, const Options *options, int refinements,
                          ColourGroup *groups, int count) {
    Room room = room_for(options);
    Tally tally = tally_create(arena);
    Classes classes = find_classes(arena, &tally, groups, count);
    share_units(classes, room.count);
    int next = room.first;
    for (const Class *cls = classes.items; cls < LIST_END(classes); cls++) {
        if (options->bpp == 4) {
            choose_banks(arena, palette, cls, room, refinements);
            continue;
        }
        for (int g = 0; g < cls->groups.count; g++)
            cls->groups.items[g]->section = palette->sections.count;
        Entries entries = quantise(arena, &cls->histogram, cls->units, refinements);
        *PUSH(arena, &palette->sections) = (PaletteSection){next, entries};
        next += entries.count;
    }
}

static void take_sections(Arena *arena, Palette *palette, const Options *options) {
    Room room = room_for(options);
    for (int s = 0; s < (options->bpp == 8 ? 1 : room.count); s++) {
        PaletteSection *section = PUSH(arena, &palette->sections);
        section->first = options->bpp == 8 ? room.first : (room.first + s) * BANK_SIZE + 1;
        int end = min_int(section->first + (options->bpp == 8 ? room.count : room.bank_entries),
                          options->palette_count);
        for (int i = section->first; i < end; i++)
            entries_add(&section->entries, options->palette[i]);
    }
}

Palette palette_choose(Arena *arena, const Options *options, int refinements, ColourGroup *groups,
                       int count) {
    Palette palette = {0};
    if (options->palette) take_sections(arena, &palette, options);
    if (palette.sections.count > 1) assign_banks(arena, &palette, groups, count);
    if (!options->palette) make_sections(arena, &palette, options, refinements, groups, count);
    int unit = options->bpp == 8 ? 1 : BANK_SIZE;
    palette.first_color = room_for(options).first * unit;
    int end = palette.first_color + 1;
    for (const PaletteSection *section = palette.sections.items;
         section < LIST_END(palette.sections); section++) {
        for (int i = 0; i < section->entries.count; i++)
            palette.colors[section->first + i] = entries_colour(&section->entries, i);
        end = max_int(end, section->first + section->entries.count);
    }
    palette.color_count = round_up(end, unit) - palette.first_color;
    return palette;
}
