/* What a preview shows: a .spr as the player plays it, its Scene as an ideal picture, or both. */
#ifndef PREVIEW_STAGE_H
#define PREVIEW_STAGE_H

#include "options/settings.h"
#include "playback/ensemble.h"
#include "raster/ideal.h"

/* One animation. */
typedef struct {
    const char *name;
    int ticks;
    Ending ending;
    int played;     /* its number in the file, or -1 */
    int posed;      /* its number in the Scene, or -1 */
    int first_tick; /* of the animation; with `--seek` or `--speed`, `ticks` counts frames */
    bool is_copy;   /* made by `--mirror`, so it is the Scene's animation reflected */
} PreviewClip;

typedef struct {
    Playback *playback; /* NULL when nothing was converted */
    const Scene *scene; /* NULL for a finished .spr */
    Ensemble *ensemble; /* a group, which has neither of those; otherwise NULL */
    const Ideal *ideal;
    Image backdrop; /* `--background`'s picture; otherwise empty */
    const Vocabulary *vocabulary;
    ViewOptions view;
    uint32_t skins;
    Controls controls;
    LIST(PreviewClip) clips;
} Stage;

typedef enum { SIDE_CONSOLE, SIDE_IDEAL } Side;

/* One tick of a clip. */
typedef struct {
    const PreviewClip *clip;
    int tick;
} Moment;

/* Either of `playback` and `scene` may be NULL. Fails if the view needs the one that is. */
bool stage_create(Arena *arena, Playback *playback, const Scene *scene, const ViewOptions *view,
                  Stage *stage, Report *report);
/* A group is one clip, and its origin is the screen's top-left corner. */
bool stage_create_group(Arena *arena, Ensemble *ensemble, const char *name, const ViewOptions *view,
                        Stage *stage, Report *report);
/* Keeps the named clips, in that order; all of them if none is named. */
bool stage_select(Arena *arena, Stage *stage, const Names *wanted, const Place *place,
                  Report *report);

/* Whether the view asks for the console's picture, which takes a conversion. */
bool view_shows_console(const ViewOptions *view);
bool view_shows_ideal(const ViewOptions *view);

/* Whether the Scene's x axis runs the other way on the screen. */
bool stage_reflects(const Stage *stage, const PreviewClip *clip);

Playhead stage_playhead(const Stage *stage, Moment moment);
/* As the Scene has it, before any reflection. It is empty for a clip that the Scene lacks. */
Pose stage_pose(const Stage *stage, Moment moment);

/* Positions from here on are from the character's origin, as the view shows them. */

/* The ideal side can show one of the Scene's limbs alone. */
enum { WHOLE_CHARACTER = -1 };
Image stage_render(Arena *arena, const Stage *stage, Moment moment, Side side, int limb, Rect area);
/* Every pixel that the clip draws, with the origin held still. */
Rect stage_bounds(const Stage *stage, const PreviewClip *clip);
/* What the game would be told. Without a file there are no OBJs. */
PlaybackTick stage_tick(Arena *arena, const Stage *stage, Moment moment);

#endif
