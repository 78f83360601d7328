/* Numbered frames in folders: one for each clip when there are several, and for each limb. */
#ifndef PREVIEW_FRAME_FOLDER_H
#define PREVIEW_FRAME_FOLDER_H

#include "preview/stage.h"

/* It also deletes the frames that an earlier, longer run left in those folders. */
bool frame_folder_write(Arena *arena, const Stage *stage, const char *folder, const Names *inputs,
                        Report *report);

#endif
