/* The path that this header had before NVTX 3. */
#include <nvtx3/nvToolsExtCuda.h>
