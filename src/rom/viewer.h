/* The viewer's state: viewer.c changes it, and viewer_panel.c describes it on the sub screen. */
#ifndef ROM_VIEWER_H
#define ROM_VIEWER_H

#include "rom/viewer_data.h"

#include <scml2spr/spr_player.h>

typedef enum { MENU_FILE, MENU_ANIMATION, MENU_SKIN, MENU_ROWS } MenuRow;

typedef struct {
    const ViewerSettings *settings;
    const ViewerNotes *notes;
    MenuRow row;
    int file_number, animation, skin; /* the choice on each row */
    bool paused, mirrored, travelling;
    SprError error; /* of the last thing that was asked for */
    bool loaded;    /* whether the character is on the stage */
    int vram_bytes;
    const char *last_cue; /* the name of the last event or sound, or NULL */

    SprStage stage;
    SprFile file;
    SprSheet sheet;
    SprCharacter character;
} Viewer;

/* `spr_stage_init`, with the memory that the ROM has for decoding. */
SprError viewer_stage_init(SprStage *stage, const SprConfig *config);

void viewer_panel_init(void);
void viewer_panel_draw(const Viewer *viewer);
/* Each fills one row of the panel. */
void viewer_panel_key(int row, const char *key, const char *effect);
void viewer_panel_meter(int row, const char *label, int value, int limit);

_Noreturn void viewer_show_group(bool plain);

#endif
