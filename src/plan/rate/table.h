/* A table of what each of a class's pictures would cost each of its poses. */
#ifndef PLAN_RATE_TABLE_H
#define PLAN_RATE_TABLE_H

#include "plan/plan.h"

enum { ROW_LANES = 8 }; /* rows are padded with zeros to a multiple of this, for vector code */

/* A pose, which may stand for others near it in time. */
typedef struct {
    const PartPose *pose;
    Mode mode;
} Column;

typedef struct {
    Picture *picture;
    float *errors; /* for each column, of the better way that its mode allows */
    float *direct; /* the same without a matrix; only in a CandidateSet */
    bool is_drawn; /* those errors are of the picture as it was drawn */
    bool starts;   /* it is made to show any pose, so a curve may begin with it */
} Candidate;

typedef struct {
    const PartClass *cls;
    LIST(Column) columns;
    int stride;          /* the length of a row */
    const float *shares; /* how many times each column counts */
    LIST(Candidate) candidates;
} ErrorTable;

/* The sum of a row of errors, each times its column's share. */
double table_total(const ErrorTable *table, const float *errors);

/* Whether a row of errors shows every column in some way. */
bool table_is_served(const ErrorTable *table, const float *errors);

/* The error of the better way to show a column with a picture. It is only an estimate above
 * `limit`. */
float column_error(const Plan *plan, Column column, Picture *picture, float limit);

#endif
