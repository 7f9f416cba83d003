// RUN: %lint %s
#include <openacc.h>
#include <pthread.h>
#include <stdio.h>

struct dump_job { float *frame; int len; int gpu; FILE *out; };

static void *dump_frame(void *raw)
{
    struct dump_job *job = (struct dump_job *)raw;
    float *frame = job->frame;
    int len = job->len;
    acc_set_device_num(job->gpu, acc_device_nvidia);
#pragma acc update self(frame[0:len])
    fwrite(frame, sizeof(float), (size_t)len, job->out);
    return NULL;
}

void propagate(float *frame, int len, int node_rank, FILE *out)
{
    int gpu = node_rank % acc_get_num_devices(acc_device_nvidia);
    acc_set_device_num(gpu, acc_device_nvidia);
#pragma acc enter data copyin(frame[0:len])
#pragma acc parallel loop present(frame[0:len])
    for (int i = 0; i < len; ++i)
        frame[i] *= 0.5f;

    struct dump_job job = { frame, len, gpu, out };
    pthread_t io;
    pthread_create(&io, NULL, dump_frame, &job);
    pthread_join(io, NULL);
#pragma acc exit data delete(frame[0:len])
}
