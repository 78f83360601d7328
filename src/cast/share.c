#include "cast/share.h"

#include "base/bytes.h"
#include "base/maths.h"
#include "format/packed.h"
#include "hardware/ds.h"
#include "options/table.h"

#include <string.h>

/* For an asset that says where its colours start, but not how many they are. */
enum { USUAL_OWN_COLORS = 2 * BANK_SIZE - 1 };

/* NULL for the palette's resources. */
static int *budget_field(BudgetOptions *budget, Resource resource) {
    int *const fields[RESOURCE_COUNT] = {[RESOURCE_OBJS] = &budget->objs,
                                         [RESOURCE_MATRICES] = &budget->matrices,
                                         [RESOURCE_LINE_CYCLES] = &budget->line_cycles,
                                         [RESOURCE_UPLOAD] = &budget->upload_kb,
                                         [RESOURCE_DECODE] = &budget->decode_percent,
                                         [RESOURCE_VRAM] = &budget->vram_kb,
                                         [RESOURCE_SIZE] = &budget->size_kb};
    return fields[resource];
}

static bool is_given(const Settings *settings, const char *option) {
    for (int i = 0; i < settings->given.count; i++)
        if (settings->given.items[i].spec == option_named(option)) return true;
    return false;
}

static void settle(Terms *terms, Storage trait, bool has_it) {
    *(has_it ? &terms->required : &terms->forbidden) |= trait;
}

Terms terms_of(const Settings *settings, bool shares_a_palette) {
    const Options *options = &settings->options;
    BudgetOptions budget = options->budget;
    bool has_palette = shares_a_palette || options->palette_file,
         is_stock = options->target == TARGET_GEDS;
    Terms terms = {.boundary = is_stock ? STOCK_BOUNDARY : budget.boundary,
                   .has_own_colors = has_palette || options->first_color};
    /* A palette is laid out for one depth. */
    if ((is_given(settings, "bpp") && options->bpp != BPP_AUTO) || has_palette || is_stock)
        settle(&terms, STORAGE_8BPP, options->bpp != 4);
    if (options->compress != CHOICE_AUTO)
        settle(&terms, STORAGE_COMPRESSED, options->compress == CHOICE_YES);
    if (options->stream != CHOICE_AUTO || is_stock)
        settle(&terms, STORAGE_STREAMED, options->stream == CHOICE_YES);
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        const int *field = budget_field(&budget, resource);
        terms.limits.of[resource] = field ? *field : UNSET;
    }
    if (options->colors) terms.limits.of[RESOURCE_COLORS] = options->colors;
    return terms;
}

const char *terms_text(Arena *arena, const Terms *terms) {
    static const char *const traits[][2] = {
        {"4bpp", "8bpp"}, {"resident", "streamed"}, {"uncompressed", "compressed"}};
    Buffer text = {.arena = arena};
    for (int i = 0; i < COUNT_OF(traits); i++)
        if ((terms->required | terms->forbidden) >> i & 1)
            buffer_printf(&text, ", %s", traits[i][terms->required >> i & 1]);
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (terms->limits.of[resource] != UNSET)
            buffer_printf(&text, ", %s %d", resource_table[resource].key,
                          terms->limits.of[resource]);
    if (terms->boundary != UNSET) buffer_printf(&text, ", boundary %d", terms->boundary);
    if (terms->has_own_colors) buffer_puts(&text, ", own colours");
    return text.size ? buffer_text(&text) + sizeof ", " - 1 : "";
}

bool share_equal(const Share *share, const Share *other) {
    return !memcmp(share, other, sizeof *share);
}

bool storage_uses(Storage storage, Resource resource) {
    if (resource == RESOURCE_UPLOAD) return storage & STORAGE_STREAMED;
    if (resource == RESOURCE_DECODE) return storage & STORAGE_COMPRESSED;
    return resource != RESOURCE_EXT_SLOTS;
}

bool storage_steers_by(Storage storage, Resource resource) {
    return resource <= RESOURCE_UPLOAD ||
           (resource == RESOURCE_VRAM && (storage & STORAGE_STREAMED));
}

/* Colours have a fixed place, as tiles whose colours the player moves take twice as long to copy.
 * No share uses its first entry, so that a picture is the same whichever bank that is. */
static void apply_colors(const Share *share, const Terms *terms, Options *options) {
    if (terms->has_own_colors) {
        if (!options->colors && !options->palette && !options->palette_file)
            options->colors = min_int(USUAL_OWN_COLORS, PALETTE_ENTRIES - options->first_color);
        return;
    }
    int room = share->amounts.of[RESOURCE_COLORS] - (options->bpp == 8);
    options->colors = options->colors ? min_int(options->colors, room) : room;
    /* libgeds loads a palette from entry 0, whatever the file uses. */
    if (options->target != TARGET_DS) return;
    options->first_color = share->first_bank * BANK_SIZE + 1;
    options->suits_any_bank = true;
}

void share_apply(const Share *share, const Terms *terms, Options *options) {
    options->bpp = share->storage & STORAGE_8BPP ? 8 : 4;
    options->stream = share->storage & STORAGE_STREAMED ? CHOICE_YES : CHOICE_NO;
    options->compress = share->storage & STORAGE_COMPRESSED ? CHOICE_YES : CHOICE_NO;
    options->budget.boundary = share->boundary;
    options->is_share = true;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        int *field = budget_field(&options->budget, resource);
        bool is_loose = options->is_trial || storage_steers_by(share->storage, resource);
        const Amounts *limits = is_loose ? &share->planned : &share->amounts;
        if (field) *field = storage_uses(share->storage, resource) ? limits->of[resource] : UNSET;
    }
    apply_colors(share, terms, options);
}

void share_apply_as_trial(const Share *share, const Terms *terms, Options *options) {
    /* The shares are the same at every effort, so a draft shows what the real build will have. */
    options->effort = options_default().effort;
    options->is_trial = true;
    share_apply(share, terms, options);
}

Resource share_first_excess(const Share *share, const Amounts *used) {
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++)
        if (resource_steps(resource, used->of[resource]) > share->amounts.of[resource])
            return resource;
    return NO_RESOURCE;
}
