// RUN: %lint %s
#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>
#include <pthread.h>

#define DESCRIBE(a, text) \
    (a).version = NVTX_VERSION; \
    (a).size = NVTX_EVENT_ATTRIB_STRUCT_SIZE; \
    (a).messageType = NVTX_MESSAGE_TYPE_ASCII; \
    (a).message.ascii = (text)

static void *drain(void *arg)
{
    cudaSetDevice(*static_cast<int *>(arg));
    nvtxEventAttributes_t label = {};
    {
        DESCRIBE(label, "drain");
        nvtxRangePushEx(&label);
    }
    cudaStreamSynchronize(cudaStreamPerThread);
    nvtxRangePop();
    return nullptr;
}

void drain_in_background(int gpu)
{
    pthread_t id;
    pthread_create(&id, nullptr, drain, &gpu);
    pthread_join(id, nullptr);
}
