#include "plan/choose/load.h"

#include "plan/model/error.h"
#include "plan/picture/outline.h"

/* Adds `cycles` to each line that is within `reach` of `middle`. Both are counted in bands. */
static void add_lines(Load *load, float middle, float reach, float cycles) {
    for (int k = 0; k < BANDS; k++) {
        float covered =
            min_float(middle + reach, (float)k + 1) - max_float(middle - reach, (float)k);
        load->of[k] += cycles * max_float(covered, 0);
    }
}

/* The lines that a pose's limbs lie on. Each is taken to be an ellipse. */
static Point lines_of(const Problem *problem, const PartPose *pose) {
    Point lines = {INFINITY, -INFINITY};
    for (int m = 0; m < pose->cls->count; m++) {
        const ImageModel *art = &problem->models[pose->cls->arts[m]];
        Affine place = pose->limbs[m].place;
        float wide = (float)rect_width(art->bounds) * place.c,
              high = (float)rect_height(art->bounds) * place.d;
        float reach = sqrtf(wide * wide + high * high) / 2 + 1;
        lines = (Point){min_float(lines.x, place.y - reach), max_float(lines.y, place.y + reach)};
    }
    return lines;
}

Load load_of_part(const Problem *problem, const HeldFrame *frame, const Allowance *allowance,
                  const PartPose *pose, const Estimate *estimate) {
    const Picture *picture = estimate->picture;
    Load load = {.of = {[LOAD_OBJS] = (float)max_int(picture->objs, 1) / allowance->of[LIMIT_OBJS],
                        [LOAD_MATRICES] = (float)estimate->turned / allowance->of[LIMIT_MATRICES],
                        [LOAD_UPLOAD] = (float)picture->vram / allowance->of[LIMIT_UPLOAD]}};
    float top = (float)frame->bounds.top,
          bands = BANDS / (float)max_int(rect_height(frame->bounds), 1),
          cycle = 1 / allowance->of[LIMIT_LINE_CYCLES];
    if (!estimate->turned) {
        Point lines = lines_of(problem, pose);
        add_lines(&load, ((lines.x + lines.y) / 2 - top) * bands, (lines.y - lines.x) / 2 * bands,
                  cycle * (float)picture->area / (lines.y - lines.x));
        return load;
    }
    const Look *look = &picture->looks[picture->main_look];
    Affine forward = error_forward(pose, picture);
    uint8_t doubled = outline_likely_doubled(look, forward);
    for (const Piece *piece = look->pieces; piece < look->pieces + look->piece_count; piece++) {
        if (pose->cls->is_aimed) { /* it may be turned onto any line */
            int width = piece->cell.width * (piece_can_spin(piece, forward, 1) ? 1 : 2);
            add_lines(&load, 0, BANDS, cycle * (float)affine_obj_cycles(width));
            continue;
        }
        int scale = box_scale(doubled, (int)(piece - look->pieces));
        add_lines(&load, (affine_apply(forward, piece_middle(piece)).y - top) * bands,
                  (float)(piece->cell.height * scale) / 2 * bands,
                  cycle * (float)affine_obj_cycles(piece->cell.width * scale));
    }
    return load;
}

float load_on(const Load *load, Limit limit) {
    if (limit != LIMIT_LINE_CYCLES)
        return load->of[limit == LIMIT_OBJS       ? LOAD_OBJS
                        : limit == LIMIT_MATRICES ? LOAD_MATRICES
                                                  : LOAD_UPLOAD];
    float most = 0;
    for (int k = 0; k < BANDS; k++) most = max_float(most, load->of[k]);
    return most;
}
