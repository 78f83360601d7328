/* The preview page: one HTML file that plays characters and explains what they cost.
 *
 * It holds no frames. It holds what the player gave the hardware on each tick, and where the ideal
 * has each limb's image, and web/ draws those. So every skin and both facings take little room. */
#ifndef PAGE_PAGE_H
#define PAGE_PAGE_H

#include "cast/usage.h"
#include "options/budget.h"
#include "plan/treatments.h"
#include "preview/stage.h"

typedef struct {
    const char *name;
    Bytes spr;
    Playback *playback;
    /* A finished .spr has none of the rest. */
    const Scene *scene;
    const Budget *budget;
    Treatments treatments;
} PageSource;

typedef struct {
    PageSource source;
    Stage stage;
} PageCharacter;

/* Its members are the page's characters, in order. */
typedef struct {
    const Group *group; /* NULL on a page of separate files */
    const Lineup *lineup;
    Ensemble *ensemble;
    const Usage *members;
    const Amounts *shares; /* what each member was allowed; NULL unless the group was divided */
    GroupUsage usage;
} PageGroup;

typedef struct {
    const char *title;
    const ViewOptions *view;     /* how the page starts */
    const char *first_animation; /* or NULL */
    LIST(PageCharacter) characters;
    PageGroup group;
    Messages messages; /* its warnings and notes are shown */
    int64_t revision;  /* under --watch, the time of the run in milliseconds; otherwise 0 */
    int threads;       /* as in Options */
} Page;

bool page_is_named_by(const char *path);

bool page_add(Arena *arena, Page *page, const PageSource *source, Report *report);

/* It must have a character. */
Bytes page_encode(Arena *arena, const Page *page);

typedef struct {
    int64_t revision;  /* of the last good page, or 0 */
    bool is_working;   /* on the next */
    Messages messages; /* of the last run; its errors are shown */
} PageStatus;

/* A page that was written under --watch polls a small script beside it, since a page that is opened
 * from a file may load scripts but not fetch anything. This writes that script. */
bool page_write_status(Arena *arena, const char *page_path, const PageStatus *status,
                       Report *report);

#endif
