/* The options of a preview that stand for a game's calls to the player. */
#ifndef PREVIEW_CONTROLS_H
#define PREVIEW_CONTROLS_H

#include "options/settings.h"
#include "playback/playback.h"

/* Looks up the names in the file. Fails if one is not there, or if the tint would find no room. */
bool controls_from_view(Arena *arena, const ViewOptions *view, Playback *playback,
                        Controls *controls, Report *report);

/* The tick that an animation is shown from: `--seek`, or else the end that it plays away from. */
int controls_first_tick(const ViewOptions *view, const PlaybackAnimation *animation);
/* How many frames show one lap of a loop, or any other animation from that tick to its end. */
int controls_frames(const ViewOptions *view, const PlaybackAnimation *animation);

#endif
