#include "tiles/palette.h"

#include "base/maths.h"
#include "options/budget.h"

#include <float.h>

enum { FEWEST_DEFAULT_BANKS = 2, FEWEST_CLASS_ENTRIES = 8, BANK_ROUNDS = 4 };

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

static double group_error(const ColourGroup *group, const Entries *entries, double limit) {
    double error = 0;
    if (!entries->count) return group->histogram.count ? DBL_MAX : 0;
    for (int i = 0; i < group->histogram.count && error < limit; i++) {
        int distance;
        entries_nearest(entries, group->histogram.items[i].colour, &distance);
        error += (double)distance * group->histogram.items[i].weight;
    }
    return error;
}

/* Gives a group the best of the sections from `first` on, and returns its error there. */
static double assign_section(ColourGroup *group, const Palette *palette, int first) {
    double least = DBL_MAX;
    group->section = first;
    for (int s = first; s < palette->sections.count; s++) {
        double error = group_error(group, &palette->sections.items[s].entries, least);
        if (error < least) group->section = s;
        least = fmin(least, error);
    }
    return least;
}

/* The colours of a class's groups: those in `section`, or all if that is negative. */
static Histogram pool(Tally *tally, const Class *cls, int section) {
    for (int g = 0; g < cls->groups.count; g++) {
        const ColourGroup *group = cls->groups.items[g];
        for (int i = 0; i < group->histogram.count && (section < 0 || group->section == section);
             i++)
            tally_add(tally, group->histogram.items[i].colour, group->histogram.items[i].weight);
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
        classes.items[c].histogram = pool(tally, &classes.items[c], -1);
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

/* k-means over whole banks. Each new bank starts from the group that is served worst. */
static void choose_banks(Palette *palette, Tally *tally, const Class *cls, Room room) {
    Arena *arena = tally->arena;
    int first = palette->sections.count;
    Histogram seed = cls->histogram;
    for (int round = 0; round < cls->units + BANK_ROUNDS; round++) {
        if (round < cls->units && (seed.count || !round)) {
            int bank = room.first + palette->sections.count;
            *PUSH(arena, &palette->sections) = (PaletteSection){
                bank * BANK_SIZE + 1, quantise(arena, &seed, room.bank_entries, 1)};
        }
        for (int g = 0; g < cls->groups.count; g++)
            assign_section(cls->groups.items[g], palette, first);
        for (int s = first; s < palette->sections.count; s++) {
            Histogram colours = pool(tally, cls, s);
            if (colours.count)
                palette->sections.items[s].entries =
                    quantise(arena, &colours, room.bank_entries, 3);
        }
        double worst = 0;
        seed.count = 0;
        for (int g = 0; g < cls->groups.count; g++) {
            const ColourGroup *group = cls->groups.items[g];
            double error =
                group_error(group, &palette->sections.items[group->section].entries, DBL_MAX);
            if (error > worst) seed = group->histogram;
            worst = fmax(worst, error);
        }
        if (!seed.count) break;
    }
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
            choose_banks(palette, &tally, cls, room);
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
    for (int g = 0; g < count && palette.sections.count > 1; g++)
        assign_section(&groups[g], &palette, 0);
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
