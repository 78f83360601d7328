/* The scale and the origin, from the entity's first pose.
 *
 * The pose is measured without character maps, so that every outfit of one character gets the same
 * scale and stands on the same spot. */
#include "base/text.h"
#include "scene/builder.h"

enum { TALLEST_UNSCALED = 128, DEFAULT_HEIGHT = 96, PEAK_SAMPLES = 32 };
enum { FEET_SHARE = 8 /* the feet are the lowest eighth */ };

typedef struct {
    const ProjectImage *image;
    Affine place; /* at a scale of 1 */
    bool is_solid;
    Points rim; /* of a mesh, which has this in place of the image */
} FigureLimb;

typedef struct {
    LIST(FigureLimb) limbs;
    Extent extent;
    bool *unreadable; /* for each file; NULL if all could be read */
} Figure;

double scene_default_scale(double width, double height, bool pixel_art) {
    if ((pixel_art && fits_screen(width, height)) || height <= TALLEST_UNSCALED + SIZE_SLACK)
        return 1;
    return four_figures(DEFAULT_HEIGHT / height, 0.5);
}

NumberText scene_length_text(double length) {
    return text_from_number(fmax(ceil((length - SIZE_SLACK) * 10), 0) / 10, 1);
}

/* A character may have all of its images in maps, and is then measured in them. */
static bool has_own_images(const Builder *builder) {
    for (int i = 0; i < builder->sampler->count; i++) {
        int file = builder->sampler->placed[i].file;
        if (file >= 0 && !builder->project->files.items[file].needs_map) return true;
    }
    return false;
}

/* Decodes the images of the sampled pose, and returns each limb's file. If `mapped`, one that
 * cannot be read gives way to what `--map` shows for it. */
static int *load_pose(const Builder *builder, bool mapped) {
    const Sampler *sampler = builder->sampler;
    int *files = NEW_ARRAY(builder->scratch, int, sampler->count);
    bool is_bare = !has_own_images(builder);
    for (int i = 0; i < sampler->count; i++) {
        files[i] = sampler->placed[i].world.alpha > 0 ? sampler->placed[i].file : -1;
        if (files[i] >= 0 && builder->project->files.items[files[i]].needs_map)
            files[i] = is_bare ? selection_shown(builder->selection, files[i]) : -1;
        if (files[i] >= 0 && images_want(builder->images, files[i])->fault && mapped)
            files[i] = selection_shown(builder->selection, files[i]);
        if (files[i] >= 0) images_want(builder->images, files[i]);
    }
    images_load(builder->images, builder->options->threads);
    return files;
}

static void measure_pose(const Builder *builder, Figure *figure) {
    load_pose(builder, false);
    const int *files = load_pose(builder, true);
    Extent faint = EXTENT_EMPTY;
    for (int i = 0; i < builder->sampler->count; i++) {
        const Placed *placed = &builder->sampler->placed[i];
        if (files[i] < 0) continue;
        const ProjectImage *image = images_want(builder->images, files[i]);
        if (image->fault) {
            if (!figure->unreadable)
                figure->unreadable =
                    NEW_ARRAY(builder->scratch, bool, builder->project->files.count);
            figure->unreadable[files[i]] = true;
            continue;
        }
        if (image->layout.is_blank) continue;
        const View view = {.scale = 1};
        FigureLimb limb = {image, .place = AFFINE_IDENTITY};
        Outline outline = placed->mesh ? mesh_outline(builder->scratch, &view, placed, image)
                                       : *outline_of(builder, image);
        if (placed->mesh)
            limb.rim = outline.corners;
        else
            limb.place =
                image_place(&view, placed, &builder->project->files.items[files[i]], image);
        limb.is_solid = outline.is_solid && placed->world.alpha * 255 >= OPAQUE_ALPHA;
        extent_add_outline(limb.is_solid ? &figure->extent : &faint, &outline, limb.place);
        *PUSH(builder->scratch, &figure->limbs) = limb;
    }
    if (extent_is_empty(figure->extent)) figure->extent = faint;
}

static void measure_tick(Builder *builder, const Clip *clip, int tick, Figure *figure) {
    builder_sample(builder, clip, clip_time(clip, tick));
    figure->limbs.count = 0;
    figure->extent = EXTENT_EMPTY;
    measure_pose(builder, figure);
}

/* Among evenly spaced ticks from `first`, which is the one that `figure` holds. */
static void measure_tallest(Builder *builder, const Clip *clip, int first, Figure *figure) {
    int tallest = first, step = 1 + clip->tick_count / PEAK_SAMPLES;
    float height = figure->extent.bottom - figure->extent.top;
    for (int tick = first + step; tick < clip->tick_count; tick += step) {
        measure_tick(builder, clip, tick, figure);
        if (figure->extent.bottom - figure->extent.top <= height) continue;
        height = figure->extent.bottom - figure->extent.top;
        tallest = tick;
    }
    measure_tick(builder, clip, tallest, figure);
}

/* An effect or an entrance may start with nothing to see; then a later pose counts. */
static Figure measure_figure(Builder *builder) {
    const Selection *selection = builder->selection;
    long budget = SELECTION_MAX_PART_TICKS;
    Figure figure = {.extent = EXTENT_EMPTY};
    for (int i = 0; i < selection->entity->animations.count; i++) {
        Clip clip = selection->clips[i];
        if (clip.angles == ANGLES_DEFAULT) clip.angles = ANGLES_SHORTEST; /* no warning from here */
        for (int tick = 0; tick < clip.tick_count && budget > 0; tick += 1 + tick / 2) {
            measure_tick(builder, &clip, tick, &figure);
            budget -= builder->sampler->count + 1;
            if (extent_is_empty(figure.extent)) continue;
            if (tick && builder->project->effects_are_sized_at_peak)
                measure_tallest(builder, &clip, tick, &figure);
            return figure;
        }
    }
    figure.extent = (Extent){0};
    return figure;
}

/* Midway between the feet, so that a weapon held out does not pull the origin off them. */
static double between_feet(const Figure *figure) {
    Extent whole = figure->extent, feet = EXTENT_EMPTY;
    float ankles = whole.bottom - max_float((whole.bottom - whole.top) / FEET_SHARE, 1);
    for (int i = 0; i < figure->limbs.count; i++) {
        const FigureLimb *limb = &figure->limbs.items[i];
        const Image *image = &limb->image->image;
        for (int k = 0; limb->is_solid && k < limb->rim.count; k++)
            if (limb->rim.items[k].y >= ankles) extent_add(&feet, limb->rim.items[k]);
        for (int y = 0; limb->is_solid && !limb->rim.count && y < image->height; y++) {
            for (int x = 0; x < image->width; x++) {
                if (image->pixels[(size_t)y * image->width + x].a < OPAQUE_ALPHA) continue;
                Point centre = affine_apply(limb->place, (Point){x + 0.5F, y + 0.5F});
                if (centre.y >= ankles) extent_add(&feet, centre);
            }
        }
    }
    return feet.left <= feet.right ? (feet.left + feet.right) / 2 : (whole.left + whole.right) / 2;
}

static Vector anchor_offset(const Options *options, const Figure *figure, const SceneSize *size) {
    const Extent *extent = &figure->extent;
    Vector anchor = {0, 0}; /* y down */
    if (options->anchor == ANCHOR_FEET) anchor = (Vector){between_feet(figure), extent->bottom};
    if (options->anchor == ANCHOR_CENTRE)
        anchor = (Vector){(extent->left + extent->right) / 2, (extent->top + extent->bottom) / 2};
    if (options->anchor == ANCHOR_POINT) anchor = (Vector){options->anchor_x, -options->anchor_y};
    Vector offset = {0 - anchor.x * size->scale, 0 - anchor.y * size->scale};
    /* Whole pixels keep art that sits on the pixel grid on it. */
    if (options->anchor == ANCHOR_POINT && !size->pixel_art) return offset;
    return (Vector){floor(offset.x + 0.5), floor(offset.y + 0.5)};
}

static SceneSize size_of(const Builder *builder, const Figure *figure) {
    const Options *options = builder->options;
    SceneSize size = {(double)figure->extent.right - figure->extent.left,
                      (double)figure->extent.bottom - figure->extent.top,
                      options->pixel_art == CHOICE_AUTO ? builder->project->pixel_art
                                                        : options->pixel_art == CHOICE_YES,
                      options->scale};
    if (size.scale > 0) return size;
    size.scale = options->height > 0 && size.height > 0
                     ? options->height / size.height
                     : scene_default_scale(size.width, size.height, size.pixel_art);
    return size;
}

SceneSize measure_size(Builder *builder, const bool **unreadable) {
    Figure figure = measure_figure(builder);
    *unreadable = figure.unreadable;
    return size_of(builder, &figure);
}

/* An unreadable image is no error yet: the wardrobe lists them all at once. */
bool choose_view(Builder *builder) {
    const Options *options = builder->options;
    Place place = selection_place(builder->selection);
    bool needs_figure =
        options->scale <= 0 || options->anchor == ANCHOR_FEET || options->anchor == ANCHOR_CENTRE;
    Figure figure = needs_figure ? measure_figure(builder) : (Figure){0};
    SceneSize size = size_of(builder, &figure);
    if (size.width + size.height > PROJECT_MAX_NUMBER)
        return report_error(builder->report, S2S_KIND_LIMIT, &place,
                            "the first pose passes the limit of %d px across; check its scales",
                            PROJECT_MAX_NUMBER);
    if (options->scale <= 0 && options->height <= 0 && size.scale != 1 && !figure.unreadable)
        report_note(builder->report, &place, "the first pose is %s px tall; using --scale %s",
                    scene_length_text(size.height).text,
                    text_from_number(size.scale, SCALE_PLACES).text);
    builder->size_is_partial = figure.unreadable != NULL;
    builder->scene->scale = size.scale;
    builder->scene->pixel_art = size.pixel_art;
    builder->source->view = (View){size.scale, anchor_offset(options, &figure, &size)};
    return true;
}
