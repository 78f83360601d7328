#include "preview/controls.h"

#include <scml2spr/spr_player.h>
#include <stdlib.h>

static int speed_of(const ViewOptions *view) {
    return view->speed != 0 ? (int)lround(view->speed * SPR_ONE) : SPR_ONE;
}

/* The id of one of the kept limbs from `first` up to `end`, or -1 with an error. */
static int choose_kept(Arena *arena, const Names *kept, int first, int end, const char *name,
                       const char *noun, Report *report) {
    Names choices = {0};
    for (int id = first; id < end; id++) *PUSH(arena, &choices) = kept->items[id];
    int found = names_choose(arena, &choices, name, noun, NULL, report);
    return found < 0 ? -1 : first + found;
}

static bool read_turns(Arena *arena, const ViewOptions *view, const Vocabulary *names,
                       Controls *controls, Report *report) {
    if (view->turns.count && !names->aim_count)
        return report_error(report, S2S_KIND_USAGE, NULL,
                            "--turn needs a bone that was converted with --aim");
    for (const TurnOption *turn = view->turns.items; turn < LIST_END(view->turns); turn++) {
        int bone =
            choose_kept(arena, &names->kept, 0, names->aim_count, turn->bone, "aimed bone", report);
        if (bone < 0) return false;
        controls->aims[bone] = (int)lround(turn->degrees * FULL_TURN / 360);
    }
    return true;
}

static bool read_drops(Arena *arena, const ViewOptions *view, const Vocabulary *names,
                       Controls *controls, Report *report) {
    if (view->drop.count && names->kept.count == names->aim_count)
        return report_error(report, S2S_KIND_USAGE, NULL,
                            "--drop needs a limb that was converted with --keep");
    for (int i = 0; i < view->drop.count; i++) {
        int limb = choose_kept(arena, &names->kept, names->aim_count, names->kept.count,
                               view->drop.items[i], "kept limb", report);
        if (limb < 0) return false;
        controls->hidden_limbs |= 1U << limb;
    }
    return true;
}

bool controls_from_view(Arena *arena, const ViewOptions *view, Playback *playback,
                        Controls *controls, Report *report) {
    const PlaybackInfo *info = playback_info(playback);
    *controls = (Controls){.tint = rgb555_from_rgba(view->tint.colour),
                           .sixteenths = view->tint.sixteenths,
                           .translucent = view->translucent,
                           .speed = speed_of(view)};
    if (controls->sixteenths && !playback_can_tint(playback))
        return report_error(report, S2S_KIND_BUDGET, NULL,
                            "a tint takes a copy of the file's %d colours, and the palette has no "
                            "room for one; convert with fewer --colors",
                            info->color_count);
    return read_turns(arena, view, &info->vocabulary, controls, report) &&
           read_drops(arena, view, &info->vocabulary, controls, report);
}

int controls_first_tick(const ViewOptions *view, const PlaybackAnimation *animation) {
    bool loops = animation->ending == ENDING_LOOP;
    if (!view->seek) return view->speed < 0 && !loops ? animation->ticks - 1 : 0;
    return loops ? view->seek % animation->ticks : min_int(view->seek, animation->ticks - 1);
}

int controls_frames(const ViewOptions *view, const PlaybackAnimation *animation) {
    bool loops = animation->ending == ENDING_LOOP;
    int first = controls_first_tick(view, animation), speed = abs(speed_of(view));
    long long ticks = loops             ? animation->ticks
                      : view->speed < 0 ? first
                                        : animation->ticks - 1 - first;
    long long frames = (ticks * SPR_ONE + speed - 1) / speed + !loops;
    return frames < INT32_MAX ? (int)frames : INT32_MAX;
}
