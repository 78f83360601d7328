/* A Model: how one asset's distortion depends on its share, as far as its trials have shown.
 *
 * The logarithm of what parts it from a bake is a base for the storage plus a term for each
 * resource, so shortages multiply. The terms' shapes are fixed, and their sizes are fitted by
 * Bayesian linear regression, so that a few trials correct a prior and need not determine it. */
#ifndef CAST_MODEL_H
#define CAST_MODEL_H

#include "cast/trial.h"

/* What is known of one way of storing the tiles. Amounts are in steps. */
typedef struct {
    const Trial *first;  /* that fitted; NULL if none has, and then the rest is not set */
    Amounts least, most; /* the shares that are worth a trial */
    Amounts ample;       /* more than this gains nothing */
    Amounts refused;     /* the most that was too little, or UNSET */
    Amounts proven;      /* the least that was enough */
    int command_size;    /* of a resident file, what is not tiles */
} StorageModel;

/* One for each storage, and one for each resource when it is resident and when it is streamed. */
enum { MODEL_TERMS = STORAGES + 2 * RESOURCE_COUNT };

typedef struct {
    StorageModel storages[STORAGES];
    double coefficients[MODEL_TERMS];
    double floor; /* the distortion that no share would remove */
} Model;

/* `trials` must outlive the result. */
Model model_fit(const Terms *terms, const Trial *trials, int count);

/* With a penalty for coming near to what was refused. The share's storage must have a `first`. */
double model_predict(const Model *model, const Share *share);

/* The share for a trial of a proposal: what that has ample of is left as roomy as it was at first.
 */
Share model_loosen(const Model *model, Share proposal);

#endif
