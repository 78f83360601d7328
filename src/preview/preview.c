#include "preview/preview.h"

#include "base/paths.h"
#include "exporters/gif/gif.h"
#include "exporters/png/png.h"
#include "inspect/inspect.h"
#include "job/outputs.h"
#include "preview/frame.h"
#include "preview/frame_folder.h"
#include "preview/paint.h"
#include "preview/sheet.h"

/* Every clip, one after another. */
typedef struct {
    const Stage *stage;
    Framing framing;
} Reel;

bool preview_choose_form(const char *path, const ViewOptions *view, PreviewForm *form,
                         Report *report) {
    if (path_has_extension(path, ".png"))
        *form = FORM_PNG;
    else if (path_has_extension(path, ".gif"))
        *form = FORM_GIF;
    else if (!*path_name(path) || path_is_folder(path))
        *form = FORM_FOLDER;
    else
        return report_error(
            report, S2S_KIND_USAGE, &(Place){.file = path},
            "end -o with / for frames, .png for a contact sheet, .gif, or .html for a page");
    if (view->limbs && *form != FORM_FOLDER)
        return report_error(report, S2S_KIND_USAGE, NULL, "--limbs needs a folder: -o DIR/");
    if (view->atlas && *form == FORM_GIF)
        return report_error(report, S2S_KIND_USAGE, NULL, "--atlas is one picture: -o FILE.png");
    return true;
}

static Image draw_reel(Arena *arena, void *context, int tick) {
    const Reel *reel = context;
    const PreviewClip *clip = reel->stage->clips.items;
    while (tick >= clip->ticks) tick -= clip++->ticks;
    return frame_draw(arena, reel->stage, &reel->framing, (Moment){clip, tick});
}

static bool make_gif(Arena *arena, const Stage *stage, Bytes *gif, Report *report) {
    Reel reel = {.stage = stage};
    if (!frame_plan(arena, stage, stage->clips.items, stage->clips.count, viewing_grey,
                    &reel.framing, report))
        return false;
    GifSource source = {.draw = draw_reel, .context = &reel};
    for (int i = 0; i < stage->clips.count; i++) source.tick_count += stage->clips.items[i].ticks;
    *gif = encode_gif(arena, &source);
    return true;
}

/* Adds a picture that is no frame, with the view's zoom and background. In a folder it is called
 * `name`. */
static bool add_still(Arena *arena, Image image, const char *name, const ViewOptions *view,
                      const PreviewOutput *output, Outputs *outputs, Report *report) {
    int width = max_int(image.width, 1) * view->zoom,
        height = max_int(image.height, 1) * view->zoom;
    if (!frame_check_size(width, height, report)) return false;
    Image shown = image_create(arena, width, height);
    paint_fill(shown, (Rect){0, 0, width, height}, frame_background(view, (Rgba){0}));
    paint_image(shown, image, 0, 0, view->zoom);
    const char *path = output->path;
    if (output->form == FORM_FOLDER) {
        if (!file_make_folder(arena, path, report)) return false;
        path = path_join(arena, path, arena_printf(arena, "%s.png", name));
    }
    outputs_add(arena, outputs, path, encode_png(arena, shown));
    return true;
}

static bool write_form(Arena *arena, const Stage *stage, const PreviewOutput *output,
                       Report *report) {
    Outputs outputs = {0};
    if (stage->view.atlas) {
        Image atlas = playback_atlas(arena, stage->playback);
        if (!add_still(arena, atlas, "atlas", &stage->view, output, &outputs, report)) return false;
    } else if (output->form == FORM_PNG) {
        Image sheet;
        if (!sheet_draw(arena, stage, &sheet, report)) return false;
        outputs_add(arena, &outputs, output->path, encode_png(arena, sheet));
    } else if (output->form == FORM_GIF) {
        Bytes gif;
        if (!make_gif(arena, stage, &gif, report)) return false;
        outputs_add(arena, &outputs, output->path, gif);
    } else {
        return frame_folder_write(arena, stage, output->path, output->inputs, report);
    }
    return outputs_write_fresh(arena, &outputs, output->inputs, report);
}

bool preview_write(Arena *arena, const Stage *stage, const PreviewOutput *output, Report *report) {
    Names inputs = {0};
    for (int i = 0; i < output->inputs->count; i++)
        *PUSH(arena, &inputs) = output->inputs->items[i];
    if (stage->backdrop.width) *PUSH(arena, &inputs) = stage->view.background.picture;
    PreviewOutput guarded = *output;
    guarded.inputs = &inputs;
    return write_form(arena, stage, &guarded, report);
}

bool preview_write_pages(Arena *arena, const char *path, Bytes spr, const ViewOptions *view,
                         const PreviewOutput *output, Report *report) {
    if (output->form == FORM_GIF)
        return report_error(report, S2S_KIND_INPUT, &(Place){.file = path},
                            "it has no animations to play; -o FILE.png shows its pages");
    PagePictures pictures = {0};
    if (!inspect_draw_pages(arena, path, spr, &pictures, report)) return false;
    Outputs outputs = {0};
    if (output->form == FORM_PNG &&
        !add_still(arena, pictures.sheet, "sheet", view, output, &outputs, report))
        return false;
    for (int i = 0; i < pictures.pages.count && output->form == FORM_FOLDER; i++) {
        const PagePicture *page = &pictures.pages.items[i];
        if (!add_still(arena, page->image, page->name, view, output, &outputs, report))
            return false;
    }
    return outputs_write_fresh(arena, &outputs, output->inputs, report);
}
