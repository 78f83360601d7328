#include "plan/model/image_model.h"

#include "base/parallel.h"
#include "plan/tuning.h"

/* Measuring is done on a render of about the size that is shown, within these bounds in pixels. */
#define SMALLEST_RENDER 4.0F
#define LARGEST_RENDER 256.0F
enum { TENSOR = 3, MOMENTS = 6 };

/* The structure tensor (xx, xy, yy) of the edges, times 1, x, y, xx, xy and yy. */
typedef struct {
    double sums[TENSOR][MOMENTS];
    double area_energy;
} Moments;

float affine_stretch(Affine place) {
    return sqrtf(
        max_float(place.a * place.a + place.c * place.c, place.b * place.b + place.d * place.d));
}

static Rect art_bounds(const Problem *problem, const Art *art) {
    Rect bounds = {0};
    for (int i = -1; i < art->outfit_count; i++) {
        Outfit outfit = i < 0 ? art_outfit(art, 0) : art->outfits[i];
        if (outfit.image < 0 || rect_is_empty(ideal_image_bounds(problem->ideal, outfit.image)))
            continue;
        Affine offset = {1, 0, 0, 1, outfit.offset.x, outfit.offset.y};
        bounds = rect_union(bounds,
                            rect_placed(ideal_image_bounds(problem->ideal, outfit.image), offset));
    }
    return bounds;
}

/* The tensor of the 2x2 cell at `at`. Its diagonal comes from the cell's own edges, which still see
 * a line one pixel wide. */
static void cell_tensor(const Pixel *at, int width, float tensor[TENSOR]) {
    Pixel a = at[0], b = at[1], c = at[width], d = at[width + 1];
    tensor[0] = (pixel_distance(a, b) + pixel_distance(c, d)) / 2.0F;
    tensor[1] = (pixel_distance(a, d) - pixel_distance(b, c)) / 4.0F;
    tensor[2] = (pixel_distance(a, c) + pixel_distance(b, d)) / 2.0F;
}

static void add_moments(Moments *moments, const Canvas *canvas) {
    Rect rect = canvas->rect;
    for (int y = rect.top; y + 1 < rect.bottom; y++) {
        double row[TENSOR][3] = {{0}}, v = y + 1;
        for (int x = rect.left; x + 1 < rect.right; x++) {
            const Pixel *at = canvas->pixels + rect_offset(rect, x, y);
            if (!(at[0] | at[1] | at[rect_width(rect)] | at[rect_width(rect) + 1])) continue;
            float tensor[TENSOR];
            cell_tensor(at, rect_width(rect), tensor);
            for (int t = 0; t < TENSOR; t++) {
                double u = x + 1;
                row[t][0] += tensor[t];
                row[t][1] += tensor[t] * u;
                row[t][2] += tensor[t] * u * u;
            }
            moments->area_energy += pixel_distance(*at, 0);
        }
        for (int t = 0; t < TENSOR; t++) {
            const double terms[MOMENTS] = {row[t][0], row[t][1],     row[t][0] * v,
                                           row[t][2], row[t][1] * v, row[t][0] * v * v};
            for (int m = 0; m < MOMENTS; m++) moments->sums[t][m] += terms[m];
        }
    }
}

/* The sum of a tensor entry times p[i] p[j], where p = (1, x, y) about `centre`. */
static double central_moment(const double sums[MOMENTS], int i, int j, const double centre[3]) {
    static const int index[3][3] = {{0, 1, 2}, {1, 3, 4}, {2, 4, 5}};
    return sums[index[i][j]] - centre[i] * sums[index[0][j]] - centre[j] * sums[index[i][0]] +
           centre[i] * centre[j] * sums[0];
}

static void set_form(ImageModel *model, const Moments *moments, float scale, int looks) {
    /* Which gradient, and which of (1, x, y), each entry of a displacement multiplies. */
    static const int axis[FORM_SIZE] = {0, 1, 0, 0, 1, 1}, power[FORM_SIZE] = {0, 0, 1, 2, 1, 2};
    const double *across = moments->sums[0], *down = moments->sums[2];
    double energy = across[0] + down[0] + 1;
    double centre[3] = {0, (across[1] + down[1]) / energy, (across[2] + down[2]) / energy};
    for (int i = 0; i < FORM_SIZE; i++)
        for (int j = 0; j < FORM_SIZE; j++) {
            double sum =
                central_moment(moments->sums[axis[i] + axis[j]], power[i], power[j], centre);
            model->form[i][j] =
                (float)(sum / energy / (power[i] ? scale : 1) / (power[j] ? scale : 1));
        }
    model->centre = (Point){(float)centre[1] / scale, (float)centre[2] / scale};
    for (int i = 2; i < FORM_SIZE; i++) model->spread += model->form[i][i];
    model->edge_energy = (float)(energy / scale / looks);
    model->area_energy = (float)(moments->area_energy / (scale * scale) / looks);
}

/* Cholesky's. A limb with no edges across some direction has a zero column there. */
static void factorise(ImageModel *model) {
    for (int j = 0; j < FORM_SIZE; j++)
        for (int i = j; i < FORM_SIZE; i++) {
            double rest = model->form[i][j];
            for (int k = 0; k < j; k++) rest -= (double)model->factor[i][k] * model->factor[j][k];
            if (i == j)
                model->factor[j][j] = rest > 1e-5 * model->form[j][j] ? (float)sqrt(rest) : 0;
            else if (model->factor[j][j] > 0)
                model->factor[i][j] = (float)(rest / model->factor[j][j]);
        }
}

static bool is_soft(Pixel pixel) {
    return alpha_is_soft(pixel_alpha(pixel));
}

static inline bool is_probed(const Canvas *canvas, size_t at, bool soft) {
    const Pixel *pixel = canvas->pixels + at;
    if (!soft) return pixel_alpha(*pixel) >= SOFT_LOW / 2;
    /* A soft pixel is never on the clear border, so it has neighbours. */
    int width = rect_width(canvas->rect);
    return is_soft(*pixel) && is_soft(pixel[-1]) && is_soft(pixel[1]) && is_soft(pixel[-width]) &&
           is_soft(pixel[width]);
}

/* Spreads the probes evenly over the pixels that qualify, and returns how many do. */
static int place_probes(Point probes[PROBES], const Canvas *canvas, float scale, bool soft) {
    int width = rect_width(canvas->rect), total = 0, seen = 0, placed = 0;
    size_t end = rect_area(canvas->rect) - width;
    for (size_t at = width; at < end; at++) total += is_probed(canvas, at, soft);
    for (size_t at = width; at < end && placed < PROBES && total; at++) {
        if (!is_probed(canvas, at, soft)) continue;
        seen++;
        for (; placed < PROBES && (2 * placed + 1) * total <= 2 * PROBES * seen; placed++) {
            int x = canvas->rect.left + (int)(at % width), y = canvas->rect.top + (int)(at / width);
            probes[placed] = (Point){(x + 0.5F) / scale, (y + 0.5F) / scale};
        }
    }
    return total;
}

/* Across the 2x2 cell at `at`. */
static Point alpha_gradient(const Pixel *at, int width) {
    int a = pixel_alpha(at[0]), b = pixel_alpha(at[1]), c = pixel_alpha(at[width]),
        d = pixel_alpha(at[width + 1]);
    return (Point){(float)(b + d - a - c), (float)(c + d - a - b)};
}

static int outline_length(Point gradient) {
    return (int)sqrtf(gradient.x * gradient.x + gradient.y * gradient.y);
}

/* Spreads the probes evenly along the outline. */
static void place_outline_probes(OutlineProbe probes[OUTLINE_PROBES], const Canvas *canvas,
                                 float scale) {
    int width = rect_width(canvas->rect), end = (int)rect_area(canvas->rect) - width - 1,
        placed = 0;
    int64_t total = 0, seen = 0;
    for (int at = 0; at < end; at++)
        total += outline_length(alpha_gradient(canvas->pixels + at, width));
    for (int at = 0; at < end && total; at++) {
        Point gradient = alpha_gradient(canvas->pixels + at, width);
        seen += outline_length(gradient);
        for (; placed < OUTLINE_PROBES && (2 * placed + 1) * total <= seen * 2 * OUTLINE_PROBES;
             placed++) {
            int x = canvas->rect.left + at % width + 1, y = canvas->rect.top + at / width + 1;
            probes[placed] = (OutlineProbe){{(float)x / scale, (float)y / scale}, gradient};
        }
    }
}

/* A limb that is measured smaller than it is shown can vanish, and would then cost nothing wherever
 * it was put. Scaled by less than half, the scene's own scale shares the survey's textures. */
static float measuring_scale(const Problem *problem, const Policy *policy,
                             const ImageModel *model) {
    float wide = (float)rect_width(model->bounds), high = (float)rect_height(model->bounds);
    float scale = min_float(model->largest_stretch, (float)problem->scene->scale);
    if (model->usual_stretch > 1.5F * scale) scale = model->usual_stretch;
    scale = max_float(scale, SMALLEST_RENDER / max_float(wide, high));
    /* Without smoothing, a line that is thinner than a pixel can fall between the samples. */
    if (policy->art.keeps_pixels) scale = max_float(scale, 1 / min_float(wide, high));
    return min_float(scale, LARGEST_RENDER / max_float(wide, high));
}

typedef struct {
    const Problem *problem;
    const Policy *policy;
    ImageModel *models;
} Measuring;

static void measure_image(void *context, int index, const Worker *worker) {
    const Measuring *measuring = context;
    const Problem *problem = measuring->problem;
    const Art *art = &problem->scene->arts.items[index];
    ImageModel *model = &measuring->models[index];
    model->bounds = art_bounds(problem, art);
    for (int i = 0; i < art->outfit_count; i++) model->skins |= skin_mask(art->outfits[i].skin);
    if (rect_is_empty(model->bounds)) return;
    float scale = measuring_scale(problem, measuring->policy, model);
    LimbInstance instance = {.art = index, .place = {scale, 0, 0, scale, 0, 0}, .alpha = 1};
    Arena *scratch = arena_child(worker->arena);
    Canvas canvas = {0};
    Moments moments = {0};
    int looks = 0;
    for (int i = -1; i < art->outfit_count; i++) {
        canvas_reset(scratch, &canvas, rect_grown(rect_placed(model->bounds, instance.place), 3));
        uint32_t skins = i < 0 ? 0 : skin_mask(art->outfits[i].skin);
        if (!ideal_draw(problem->ideal, &canvas, &instance, skins, 1, 0)) continue;
        add_moments(&moments, &canvas);
        if (!looks++) {
            place_probes(model->probes, &canvas, scale, false);
            if (measuring->policy->effort.trellis_states > 1) /* only shimmer is judged by them */
                place_outline_probes(model->outline, &canvas, scale);
        }
        if (model->has_soft_area) continue;
        int soft = place_probes(model->soft_probes, &canvas, scale, true);
        model->has_soft_area = soft >= SMALLEST_SOFT_AREA;
        model->soft_energy = HARDENED_PIXEL * (float)soft / (scale * scale);
    }
    set_form(model, &moments, scale, max_int(looks, 1));
    factorise(model);
    arena_destroy(scratch);
}

ImageModel *image_models_measure(Arena *arena, const Problem *problem, const Policy *policy) {
    const Scene *scene = problem->scene;
    ImageModel *models = NEW_ARRAY(arena, ImageModel, scene->arts.count);
    for (int a = 0; a < scene->animations.count; a++) {
        const SceneAnimation *animation = &scene->animations.items[a];
        for (int tick = 0; tick < animation->track.tick_count; tick++)
            for (int i = 0; i < animation->poses[tick].count; i++) {
                const LimbInstance *instance = &animation->poses[tick].instances[i];
                ImageModel *model = &models[instance->art];
                float stretch = affine_stretch(instance->place);
                model->largest_stretch = max_float(model->largest_stretch, stretch);
                model->usual_stretch += (stretch - model->usual_stretch) / ++model->instance_count;
            }
    }
    parallel_for(arena, policy->threads, scene->arts.count, measure_image,
                 &(Measuring){problem, policy, models});
    return models;
}
