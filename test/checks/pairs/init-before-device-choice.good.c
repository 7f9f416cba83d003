// RUN: %lint %s
#include <openacc.h>
#include <stdlib.h>

static int rank_on_node(void)
{
    const char *text = getenv("SLURM_LOCALID");
    return text ? atoi(text) : 0;
}

void start_accelerator(void)
{
    acc_device_t kind = acc_get_device_type();
    int count = acc_get_num_devices(kind);
    if (count < 1)
        return;
    acc_set_device_num(rank_on_node() % count, kind);
    acc_init(kind);
}
