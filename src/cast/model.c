#include "cast/model.h"

#include "base/logarithms.h"
#include "base/maths.h"
#include "hardware/ds.h"

/* A little under a bake's, as fitted texels can beat one. For an asset that does about as well as
 * that it is lower by `least_gap`, or no shortage would seem to matter. */
static const double usual_floor = 0.9, least_gap = 0.2;
/* A trial that filled a share is offered this much more. */
static const double wanted_more = 1.3;
static const double noticeably_worse = 1.26; /* 1 dB */
/* Pictures can take any number of bytes, but a trial says little about more than this many times
 * its own. */
static const double trusted_growth = 3;
static const double refusal_penalty = 0.3;
/* Standard deviations, in the logarithm: of a trial, and of each term as a part of its prior. */
static const double trial_noise = 0.05, size_spread = 0.25, spread = 1.2;

/* The terms that are expected, for resident tiles and for streamed ones. They are typical of
 * characters from 50 to 160 px tall. The size's is the power by which distortion falls with bytes.
 */
static const double priors[2][RESOURCE_COUNT] = {{[RESOURCE_OBJS] = 0.2,
                                                  [RESOURCE_MATRICES] = 0.4,
                                                  [RESOURCE_LINE_CYCLES] = 0.2,
                                                  [RESOURCE_SIZE] = 0.5,
                                                  [RESOURCE_COLORS] = 0.2},
                                                 {[RESOURCE_OBJS] = 0.1,
                                                  [RESOURCE_MATRICES] = 0.08,
                                                  [RESOURCE_LINE_CYCLES] = 0.15,
                                                  [RESOURCE_UPLOAD] = 0.6,
                                                  [RESOURCE_DECODE] = 0.3,
                                                  [RESOURCE_VRAM] = 0.6,
                                                  [RESOURCE_SIZE] = 0.9,
                                                  [RESOURCE_COLORS] = 0.3}};
/* How much larger a term is expected to be if even the first, roomy share of it was all used. */
static const double hungry = 4;

static bool is_streamed(Storage storage) {
    return storage & STORAGE_STREAMED;
}

static bool holds_pictures(Storage storage, Resource resource) {
    return resource == RESOURCE_SIZE || (resource == RESOURCE_VRAM && !is_streamed(storage));
}

static int term_of(Storage storage, Resource resource) {
    return STORAGES + is_streamed(storage) * RESOURCE_COUNT + (int)resource;
}

/* In KB. */
static double picture_room(const StorageModel *known, const Share *share) {
    double room = min_int(share->amounts.of[RESOURCE_SIZE], known->ample.of[RESOURCE_SIZE]);
    if (!is_streamed(share->storage))
        room = fmin(room - known->command_size,
                    min_int(share->amounts.of[RESOURCE_VRAM], known->ample.of[RESOURCE_VRAM]));
    return fmax(room, 0.5);
}

/* What a term is multiplied by. The size's stands for resident VRAM too. */
static double shape(const StorageModel *known, const Share *share, Resource resource) {
    if (resource == RESOURCE_SIZE) return -portable_log(picture_room(known, share));
    int ample = known->ample.of[resource], amount = min_int(share->amounts.of[resource], ample);
    if (!ample || holds_pictures(share->storage, resource)) return 0;
    if (resource == RESOURCE_COLORS) return (double)BANK_SIZE / amount;
    /* A plan can do without matrices, but not without the rest. */
    double shortage = resource == RESOURCE_MATRICES
                          ? (double)(ample - amount) / ample
                          : portable_log((double)ample / max_int(amount, 1));
    return shortage * (0.5 + shortage);
}

/* A limit on a tick that was not reached is not to blame for anything. */
static void describe(const Model *model, const Trial *trial, double shapes[MODEL_TERMS]) {
    const Share *share = &trial->share;
    for (int i = 0; i < MODEL_TERMS; i++) shapes[i] = i == (int)share->storage;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (resource >= RESOURCE_SIZE || trial_fills(trial, resource))
            shapes[term_of(share->storage, resource)] =
                shape(&model->storages[share->storage], share, resource);
}

/* The square of how far `amount` has come down from `top` to `bottom`, which is at most 1. */
static double descent(int amount, int top, int bottom) {
    double part = amount >= top || top <= bottom
                      ? 0
                      : (double)(top - max_int(amount, bottom)) / (top - bottom);
    return part * part;
}

double model_predict(const Model *model, const Share *share) {
    const StorageModel *known = &model->storages[share->storage];
    double exponent = model->coefficients[share->storage], penalty = 0;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        int amount = share->amounts.of[resource], refused = known->refused.of[resource];
        exponent +=
            model->coefficients[term_of(share->storage, resource)] * shape(known, share, resource);
        if (refused != UNSET)
            penalty += refusal_penalty * descent(amount, known->proven.of[resource], refused);
    }
    return model->floor + portable_exp(exponent) + penalty;
}

static void note_success(StorageModel *known, const Trial *trial) {
    Storage storage = trial->share.storage;
    bool is_first = !known->first;
    if (is_first) known->first = trial;
    bool has_suffered = trial->distortion > known->first->distortion * noticeably_worse;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        int used = trial->used.of[resource];
        bool is_open = holds_pictures(storage, resource) || resource == RESOURCE_COLORS;
        bool wants_more = trial_fills(trial, resource) &&
                          (is_open || is_first || has_suffered || trial->limit == resource);
        int ample = wants_more ? (int)ceil(used * (is_open ? trusted_growth : wanted_more)) : used;
        known->ample.of[resource] = max_int(known->ample.of[resource], ample);
        known->proven.of[resource] = is_first ? used : min_int(known->proven.of[resource], used);
        known->refused.of[resource] = UNSET;
    }
    known->command_size = max_int(trial->used.of[RESOURCE_SIZE] - trial->used.of[RESOURCE_VRAM], 0);
}

/* The limit that a plan breaks may be one that was enough before the others were cut. Then the
 * blame is on the one that is furthest below what is known to do. */
static Resource blame(const StorageModel *known, const Trial *refusal) {
    const int *amounts = refusal->share.amounts.of;
    if (refusal->limit != NO_RESOURCE && amounts[refusal->limit] < known->proven.of[refusal->limit])
        return refusal->limit;
    Resource furthest = NO_RESOURCE;
    double least = 1;
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++) {
        double part = (amounts[resource] + 1.0) / (known->proven.of[resource] + 1);
        if (part < least) furthest = resource;
        least = fmin(least, part);
    }
    return furthest;
}

static void note_refusal(StorageModel *known, const Trial *refusal) {
    Resource resource = blame(known, refusal);
    if (resource != NO_RESOURCE) {
        known->refused.of[resource] =
            max_int(known->refused.of[resource], refusal->share.amounts.of[resource]);
        return;
    }
    /* Each amount has been enough, but never all of them together. */
    for (resource = 0; resource < RESOURCE_COLORS; resource++) {
        int amount = refusal->share.amounts.of[resource];
        if (amount >= known->first->share.amounts.of[resource] ||
            (refusal->limit != NO_RESOURCE && refusal->limit != resource))
            continue;
        known->refused.of[resource] = amount;
        known->proven.of[resource] = max_int(amount + 1, known->first->used.of[resource]);
    }
}

static void set_range(StorageModel *known, const Terms *terms, Storage storage, Resource resource) {
    int *least = &known->least.of[resource], *most = &known->most.of[resource];
    int refused = known->refused.of[resource], proven = known->proven.of[resource],
        limit = terms->limits.of[resource];
    const ResourceSpec *spec = &resource_table[resource];
    if (!storage_uses(storage, resource)) return;
    if (resource == RESOURCE_COLORS) {
        bool is_settled = terms->has_own_colors || limit != UNSET;
        *most = is_settled ? known->first->used.of[resource]
                           : min_int(known->ample.of[resource], PALETTE_ENTRIES);
        *least = is_settled ? *most : BANK_SIZE;
        return;
    }
    *least = resource_least_share(resource);
    /* What is left of one OBJ is hardly ever enough, and is not worth a trial. */
    if (resource == RESOURCE_LINE_CYCLES) *least = clamp_int(proven, *least, LARGEST_OBJ_SIDE);
    /* Below this, the blocks that must be left raw undo the gain. */
    if (resource == RESOURCE_DECODE)
        *least = max_int((known->first->used.of[resource] + 1) / 2, *least);
    /* A quarter of the way up from a refusal, so that repeated trials close in from both sides. */
    if (refused != UNSET) *least = max_int(*least, refused + max_int((proven - refused) / 4, 1));
    *most = clamp_int(known->ample.of[resource], *least, max_int(spec->most, *least));
    if (limit == UNSET) return;
    /* It gets its own limit, less what it has no use for. */
    *least = *most = min_int(*most, limit);
}

static void set_priors(Model *model, double covariance[MODEL_TERMS][MODEL_TERMS]) {
    enum { UNKNOWN = 1000 };
    for (Storage storage = STORAGES; storage-- > 0;) {
        const Trial *first = model->storages[storage].first;
        covariance[storage][storage] = UNKNOWN;
        for (Resource resource = 0; first && resource < RESOURCE_COUNT; resource++) {
            int term = term_of(storage, resource);
            bool is_hungry = is_streamed(storage) && resource == RESOURCE_LINE_CYCLES &&
                             trial_fills(first, resource);
            double prior = priors[is_streamed(storage)][resource] * (is_hungry ? hungry : 1);
            model->coefficients[term] = prior;
            double deviation = prior * (resource == RESOURCE_SIZE ? size_spread : spread);
            covariance[term][term] = deviation * deviation;
        }
    }
}

/* One step of recursive least squares. No term may fall to where more would be worse. */
static void learn(Model *model, const Trial *trial, const Model *prior,
                  double covariance[MODEL_TERMS][MODEL_TERMS]) {
    double shapes[MODEL_TERMS], gains[MODEL_TERMS] = {0};
    describe(model, trial, shapes);
    double surprise = portable_log(trial->distortion - model->floor),
           variance = trial_noise * trial_noise;
    for (int i = 0; i < MODEL_TERMS; i++) {
        for (int j = 0; j < MODEL_TERMS; j++) gains[i] += covariance[i][j] * shapes[j];
        surprise -= model->coefficients[i] * shapes[i];
        variance += shapes[i] * gains[i];
    }
    for (int i = 0; i < MODEL_TERMS; i++) {
        model->coefficients[i] += gains[i] * surprise / variance;
        if (i >= STORAGES)
            model->coefficients[i] = fmax(model->coefficients[i], prior->coefficients[i] / 4);
        for (int j = 0; j < MODEL_TERMS; j++) covariance[i][j] -= gains[i] * gains[j] / variance;
    }
}

Model model_fit(const Terms *terms, const Trial *trials, int count) {
    Model model = {.floor = usual_floor};
    for (int i = 0; i < count; i++)
        if (trials[i].fits) model.floor = fmin(model.floor, trials[i].distortion - least_gap);
    for (int i = 0; i < count; i++)
        if (trials[i].fits) note_success(&model.storages[trials[i].share.storage], &trials[i]);
    for (int i = 0; i < count; i++) {
        StorageModel *known = &model.storages[trials[i].share.storage];
        if (!trials[i].fits && known->first && known->first < &trials[i])
            note_refusal(known, &trials[i]);
    }
    for (Storage storage = 0; storage < STORAGES; storage++)
        for (Resource resource = 0; resource < RESOURCE_COUNT && model.storages[storage].first;
             resource++)
            set_range(&model.storages[storage], terms, storage, resource);
    double covariance[MODEL_TERMS][MODEL_TERMS] = {0};
    set_priors(&model, covariance);
    Model prior = model;
    for (int i = 0; i < count; i++)
        if (trials[i].fits) learn(&model, &trials[i], &prior, covariance);
    return model;
}

Share model_loosen(const Model *model, Share proposal) {
    const StorageModel *known = &model->storages[proposal.storage];
    for (Resource resource = 0; resource < RESOURCE_COLORS; resource++) {
        int *amount = &proposal.amounts.of[resource];
        if (*amount >= known->ample.of[resource])
            *amount = max_int(*amount, known->first->share.amounts.of[resource]);
    }
    return proposal;
}
