// RUN: %lint %s
#include <nvtx3/nvToolsExt.h>

#define ZONE_OPEN(text) nvtxRangePushA(text)
#define ZONE_CLOSE() nvtxRangePop()

int clamp_column(float *column, int rows)
{
    ZONE_OPEN("clamp_column");
    if (rows == 0) {
        ZONE_CLOSE();
        return 1;
    }
#pragma acc parallel loop copy(column[0:rows])
    for (int i = 0; i < rows; ++i)
        column[i] = column[i] < 0.0f ? 0.0f : column[i];
    ZONE_CLOSE();
    return 0;
}
