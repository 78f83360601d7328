#include "plan/measure.h"

#include "base/intern.h"
#include "plan/bonds.h"
#include "plan/error.h"
#include "plan/outline.h"

#include <limits.h>
#include <string.h>

enum { BAND = 256, WORD_BYTES = 4, MATRIX_BYTES = 16 };
/* A limb that is this wrong is simply elsewhere, and further away is no worse. */
#define LOST 16.0F
/* A limb that shows less than this share of its edges is hardly missed. */
#define BARELY_SEEN 0.1F

Rect measure_box(const Showing *showing, const Rendering *look, int index) {
    const Cut *cut = &look->cuts[index];
    int width = cut->cell.width, height = cut->cell.height, x, y;
    if (showing->turned) {
        int scale = cut_is_doubled(showing, index) ? 2 : 1;
        cut_centre(cut, showing, &x, &y);
        return rect_moved(
            (Rect){-width * scale / 2, -height * scale / 2, width * scale / 2, height * scale / 2},
            x, y);
    }
    x = showing->x / SUBPIXELS + (showing->flip_x ? -cut->x - width : cut->x);
    y = showing->y / SUBPIXELS + (showing->flip_y ? -cut->y - height : cut->y);
    return (Rect){x, y, x + width, y + height};
}

static int box_cycles(const Showing *showing, Rect box) {
    return showing->turned ? turned_cycles(rect_width(box)) : rect_width(box);
}

int measure_showing(const Showing *showing, Limit limit, int line) {
    const Picture *picture = showing->picture;
    if (limit != LIMIT_LINE_CYCLES) return limit == LIMIT_OBJS ? picture->objs : picture->vram;
    int most = 0;
    for (const Rendering *look = picture->looks; look < picture->looks + picture->look_count;
         look++) {
        int cycles = 0;
        for (int i = 0; i < look->cut_count; i++) {
            Rect box = measure_box(showing, look, i);
            if (line >= box.top && line < box.bottom) cycles += box_cycles(showing, box);
        }
        most = max_int(most, cycles);
    }
    return most;
}

/* Adds a look's cycles to the band of lines from `top`, as changes from each line to the next. */
static void add_steps(int steps[BAND + 1], int top, const Showing *showing, const Rendering *look) {
    for (int i = 0; i < look->cut_count; i++) {
        Rect box = measure_box(showing, look, i);
        steps[clamp_int(box.top - top, 0, BAND)] += box_cycles(showing, box);
        steps[clamp_int(box.bottom - top, 0, BAND)] -= box_cycles(showing, box);
    }
}

static void add_dearest_look(int lines[BAND], int top, const Showing *showing) {
    int most[BAND] = {0};
    for (int k = 0; k < showing->picture->look_count; k++) {
        int steps[BAND + 1] = {0};
        add_steps(steps, top, showing, &showing->picture->looks[k]);
        for (int y = 0, cycles = 0; y < BAND; y++) most[y] = max_int(most[y], cycles += steps[y]);
    }
    for (int y = 0; y < BAND; y++) lines[y] += most[y];
}

static int worst_line(const HeldFrame *shot, int first, int end, int *line) {
    int worst = 0;
    for (int top = first; top < end; top += BAND) {
        int steps[BAND + 1] = {0}, lines[BAND] = {0};
        for (int i = 0; i < shot->shown_count; i++) {
            const Showing *showing = &shot->shown[i]->showing;
            if (showing->picture->look_count == 1)
                add_steps(steps, top, showing, showing->picture->looks);
            else
                add_dearest_look(lines, top, showing);
        }
        for (int y = 0, cycles = 0; y < min_int(BAND, end - top); y++) {
            cycles += steps[y];
            if (cycles + lines[y] > worst) *line = top + y;
            worst = max_int(worst, cycles + lines[y]);
        }
    }
    return worst;
}

/* Returns the cycles of the worst line, or any lower bound once it is plain that they fit. */
static int line_cycles(const HeldFrame *shot, int budget, int *line) {
    int first = INT_MAX, end = INT_MIN, total = 0;
    for (int p = 0; p < shot->shown_count; p++) {
        const Showing *showing = &shot->shown[p]->showing;
        for (int k = 0; k < showing->picture->look_count; k++)
            for (int i = 0; i < showing->picture->looks[k].cut_count; i++) {
                Rect box = measure_box(showing, &showing->picture->looks[k], i);
                first = min_int(first, box.top);
                end = max_int(end, box.bottom);
                total += box_cycles(showing, box);
            }
    }
    return total <= budget ? 0 : worst_line(shot, first, end, line);
}

int measure_allowance(const Plan *plan, Limit limit) {
    if (limit == LIMIT_OBJS) return plan->budget.objs;
    if (limit == LIMIT_MATRICES) return plan->budget.matrices;
    return limit == LIMIT_LINE_CYCLES ? plan->budget.line_cycles : budget_slot_bytes(&plan->budget);
}

Overrun measure_shot(const Plan *plan, const HeldFrame *shot, int *line) {
    const Budget *budget = &plan->budget;
    int objs = 0, vram = 0;
    for (int i = 0; i < shot->shown_count; i++) {
        objs += max_int(shot->shown[i]->showing.picture->objs, 1);
        vram += shot->shown[i]->showing.picture->vram;
    }
    Overrun over = {LIMIT_OBJS, objs, shot->animation, shot->first_tick, false};
    if (objs > budget->objs) return over;
    over.limit = budget->upload_bytes <= budget->vram_bytes ? LIMIT_UPLOAD : LIMIT_VRAM;
    over.needed = vram;
    if (plan->streamed && vram > budget_slot_bytes(budget)) return over;
    over.needed = line_cycles(shot, budget->line_cycles, line);
    over.limit = over.needed > budget->line_cycles ? LIMIT_LINE_CYCLES : LIMIT_NONE;
    return over;
}

static int words_between(const Showing *before, const Showing *now) {
    if (!before) return 3;
    if (before->picture == now->picture && before->x == now->x && before->y == now->y &&
        !memcmp(&before->matrix, &now->matrix, sizeof now->matrix) && before->flip_x == now->flip_x)
        return 0;
    bool restyled = before->flip_x != now->flip_x || before->flip_y != now->flip_y;
    if (now->turned) restyled |= before->picture != now->picture || before->doubled != now->doubled;
    return 1 + restyled;
}

int64_t measure_commands(const Plan *plan) {
    Interner matrices = {.arena = arena_child(plan->arena)};
    const Showing **last = NEW_ARRAY(matrices.arena, const Showing *, plan->scene->limbs.count);
    int64_t words = 0;
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++) {
        words++;
        for (int i = 0; i < shot->shown_count; i++) {
            const Showing *showing = &shot->shown[i]->showing;
            const Showing **before = &last[shot->pose.instances[shot->shown[i]->first].limb];
            words += words_between(shot->first_tick ? *before : NULL, showing);
            *before = showing;
            if (showing->turned) intern_add(&matrices, &showing->matrix, sizeof showing->matrix);
        }
    }
    arena_destroy(matrices.arena);
    return words * WORD_BYTES + (int64_t)matrices.keys.count * MATRIX_BYTES;
}

double measure_error(const Plan *plan) {
    double error = 0, weight = 1;
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++) {
        for (int i = 0; i < shot->shown_count; i++) {
            const Placement *placement = shot->shown[i];
            double share = (double)shot->ticks / placement->sighting->ticks;
            error += share * placement->showing.error;
            weight += share * placement->sighting->weight;
        }
    }
    return error / weight;
}

/* The map from a picture to the screen. */
static Affine showing_place(const Showing *showing) {
    Affine place = showing->turned
                       ? matrix_forward(showing->matrix)
                       : (Affine){showing->flip_x ? -1 : 1, .d = showing->flip_y ? -1 : 1};
    place.x = (float)showing->x / SUBPIXELS;
    place.y = (float)showing->y / SUBPIXELS;
    return place;
}

/* The error model sees little of a thin limb that slides along itself, so its centre counts too. */
static float stray_distance(const ArtModel *art, const Member *wanted, Affine shown) {
    float x = shown.x - wanted->place.x, y = shown.y - wanted->place.y;
    return sqrtf(max_float(x * x + y * y, 2 * error_of_place(art, wanted, shown)));
}

static void find_stray(const Plan *plan, const HeldFrame *shot, const Placement *placement,
                       Stray *worst) {
    Affine place = showing_place(&placement->showing);
    for (int m = 0; m < placement->count; m++) {
        const LimbInstance *instance = &shot->pose.instances[placement->first + m];
        const ArtModel *art = &plan->arts[instance->art];
        const Member *wanted = &placement->sighting->members[m];
        if (shot->energies[placement->first + m] * wanted->norm < BARELY_SEEN * art->edge_energy)
            continue;
        Affine shown = affine_compose(place, placement->showing.picture->pose[m].place);
        float pixels = stray_distance(art, wanted, shown);
        if (pixels > worst->pixels)
            *worst = (Stray){pixels, instance->limb, shot->animation, shot->first_tick};
    }
}

Stray measure_stray(const Plan *plan) {
    Stray worst = {0};
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++)
        for (int i = 0; i < shot->shown_count; i++) find_stray(plan, shot, shot->shown[i], &worst);
    return worst;
}

double measure_judder(const Plan *plan) {
    double error = 0, weight = 1;
    for (const HeldFrame *shot = plan->shots.items; shot < LIST_END(plan->shots); shot++)
        for (int tick = shot->first_tick; tick < shot->first_tick + shot->ticks; tick++) {
            Pose pose = plan->scene->animations.items[shot->animation].poses[tick];
            for (int i = 0, k = 0; i < shot->pose.count; i++) {
                const LimbInstance *held = &shot->pose.instances[i];
                while (k < pose.count && pose.instances[k].limb != held->limb) k++;
                if (k == pose.count) break;
                if (shot->energies[i] < 0 || pose.instances[k].art != held->art) continue;
                Member wanted = member_from_stamp(plan, &pose.instances[k]);
                float own = error_of_place(&plan->arts[held->art], &wanted,
                                           member_from_stamp(plan, held).place);
                error += (double)shot->energies[i] * min_float(own, LOST);
                weight += shot->energies[i];
            }
        }
    return error / weight;
}
