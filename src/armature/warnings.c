/* What the samples so far could not show as DragonBones does. */
#include "armature/sampler.h"
#include "base/text.h"

static void warn_of_blend(const ArmatureSampler *sampler, BlendMode blend, const char *outcome,
                          Report *report) {
    const Slot *slot = sampler->blended[blend];
    if (!slot) return;
    Place place = selection_place(sampler->selection);
    place.line = slot->line;
    report_warning(report, &place, "slot \"%s\" %s", slot->name, outcome);
}

static void warn_of_cut_loop(const ArmatureSampler *sampler, Report *report) {
    const Clip *clip = sampler->cut_short.clip;
    if (!clip) return;
    const NestedPlay *nested = &sampler->cut_short.nested;
    Place place = clip_place(sampler->selection, clip, clip->animation->line, NULL);
    report_warning(report, &place,
                   "it loops every %s ms and the armature in slot \"%s\" every %s ms, so that one "
                   "jumps back with it; make the first length a multiple of the second",
                   text_from_number(clip->animation->length, 0).text,
                   sampler->selection->cast->members.items[nested->member].name,
                   text_from_number(animation_ms(nested->play.animation), 0).text);
}

static bool holds_more_than_images(const Displays *displays) {
    for (int i = 0; i < displays->count; i++)
        if (displays->items[i].kind && !display_is_drawn(&displays->items[i])) return true;
    return false;
}

static void warn_of_fixed_slots(const ArmatureSampler *sampler, int skin, Report *report) {
    const Armature *armature = sampler->armature;
    for (int i = 0; i < armature->slots.count; i++) {
        const Slot *slot = &armature->slots.items[i];
        if (!slot->skins[skin].is_listed || !(holds_more_than_images(&slot->skins[skin]) ||
                                              holds_more_than_images(&slot->skins[DEFAULT_SKIN])))
            continue;
        Place place = selection_place(sampler->selection);
        place.line = slot->line;
        report_warning(report, &place,
                       "--skin changes only images and meshes, and skin \"%s\" also replaces a box "
                       "or a nested armature in slot \"%s\"; --map changes those too",
                       armature->skins.items[skin], slot->name);
        return;
    }
}

void armature_warn(const Sampler *sampler, Report *report) {
    const ArmatureSampler *own = (const ArmatureSampler *)sampler;
    warn_of_blend(own, BLEND_MODE_ADD,
                  "adds its light to what is behind, which the console cannot do; additive slots "
                  "are drawn as translucent, the more so where they are dark",
                  report);
    warn_of_blend(own, BLEND_MODE_OTHER,
                  "has a blend mode that the console lacks; it is drawn normally", report);
    warn_of_cut_loop(own, report);
    const Positions *switched = &own->selection->switched;
    for (int i = 0; i < switched->count; i++)
        warn_of_fixed_slots(own, switched->items[i] + 1, report);
}
