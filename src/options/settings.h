/* Settings: a conversion's Options, and what else a command or a manifest can ask for. */
#ifndef OPTIONS_SETTINGS_H
#define OPTIONS_SETTINGS_H

#include "base/image.h"
#include "options/options.h"

/* Where a conversion's files go. NULL for those that are not wanted. */
typedef struct {
    const char *main; /* -o */
    const char *header, *c_array, *script, *depfile;
    const char *c_name; /* what C names are made from, in place of `main` */
} OutputPaths;

typedef struct {
    bool given;
    int x, y;
} Pair;

typedef enum {
    BACKGROUND_DEFAULT,
    BACKGROUND_NONE,
    BACKGROUND_COLOUR,
    BACKGROUND_PICTURE
} BackgroundKind;

typedef struct {
    BackgroundKind kind;
    Rgba colour;
    const char *picture; /* the path of a PNG */
} Background;

/* In the order of `--overlay`'s choices. */
enum { OVERLAY_BONES = 1, OVERLAY_OBJS = 2, OVERLAY_ONION = 4, OVERLAY_BOXES = 8 };

/* `--tint RRGGBB[,N]` */
typedef struct {
    Rgba colour;
    int sixteenths;
} TintOption;

/* `--turn BONE=DEGREES` */
typedef struct {
    const char *bone;
    double degrees;
} TurnOption;

/* How a preview looks. */
typedef struct {
    Pair canvas, origin;
    int zoom, cells;
    Background background;
    bool ideal, compare, limbs, atlas, flip, follow;
    unsigned overlays;
    Names show, wear;
    const char *group; /* of a manifest, or NULL for its first */

    /* What a game could ask of the player. */
    TintOption tint;
    bool translucent, sort_by_y;
    Names drop;
    LIST(TurnOption) turns;
    double speed; /* 0 when not given, like the next */
    int seek;
} ViewOptions;

/* Whether it asks the player for anything that the ideal picture cannot show. */
bool view_controls_player(const ViewOptions *view);

typedef struct OptionSpec OptionSpec;

/* One use of an option. A flag's value is "true" or "false". */
typedef struct {
    const OptionSpec *spec;
    const char *animation; /* NULL for all, or where the option has no scope */
    const char *value;
} OptionUse;
typedef LIST(OptionUse) OptionUses;

typedef struct {
    Options options;
    OutputPaths outputs;
    ViewOptions view;
    double time; /* of `sample`, in milliseconds; negative for every tick */
    bool plain, headers, shared_palette, divide, quiet, json, watch, help;
    OptionUses given; /* what made these settings, oldest first */
} Settings;

Settings settings_default(void);

/* Applies a copy of one assignment. `place` is where it was written, or NULL on the command line.
 */
bool settings_assign(Arena *arena, Settings *settings, OptionUse use, const Place *place,
                     Report *report);

/* The same from text, as in `--name text`. It splits off the `ANIM=` of an option that has one. */
bool settings_set(Arena *arena, Settings *settings, const OptionSpec *spec, const char *text,
                  const Place *place, Report *report);

/* Whether a later layer's use of an option takes the place of an earlier one's. */
bool settings_replaces(OptionUse newer, OptionUse older);

/* `base` with `top` laid over it: an option that `top` sets loses the values that `base` gave it
 * for the same animation. Both must have been assigned without error. */
Settings settings_layered(Arena *arena, const Settings *base, const Settings *top, Report *report);
Settings settings_copy(Arena *arena, const Settings *settings, Report *report);

/* Refuses options that contradict each other. */
bool settings_check(const Settings *settings, const Place *place, Report *report);

#endif
