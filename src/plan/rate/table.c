#include "plan/rate/table.h"

#include "plan/model/error.h"

double table_total(const ErrorTable *table, const float *errors) {
    double lanes[ROW_LANES] = {0}, total = 0;
    for (int i = 0; i < table->stride; i += ROW_LANES)
        for (int k = 0; k < ROW_LANES; k++) lanes[k] += table->shares[i + k] * errors[i + k];
    for (int k = 0; k < ROW_LANES; k++) total += lanes[k];
    return total;
}

bool table_is_served(const ErrorTable *table, const float *errors) {
    for (int i = 0; i < table->columns.count; i++)
        if (errors[i] >= IMPOSSIBLE * table->columns.items[i].pose->weight) return false;
    return true;
}

float column_error(const Plan *plan, Column column, Picture *picture, float limit) {
    float error = mode_allows(column.mode, picture, false)
                      ? error_direct(plan, column.pose, picture, limit).error
                      : IMPOSSIBLE * column.pose->weight;
    if (!picture->turnable || !mode_allows(column.mode, picture, true)) return error;
    return min_float(error, error_turned(plan, column.pose, picture, min_float(error, limit)));
}
