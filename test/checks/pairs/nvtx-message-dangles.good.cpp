// RUN: %lint %s
#include <nvtx3/nvToolsExt.h>
#include <string>

void read_chunk(int);

void traced_read(int chunk)
{
    nvtxEventAttributes_t note = {};
    note.version = NVTX_VERSION;
    note.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
    note.messageType = NVTX_MESSAGE_TYPE_ASCII;
    const std::string title = "chunk " + std::to_string(chunk);
    note.message.ascii = title.c_str();
    nvtxRangePushEx(&note);
    read_chunk(chunk);
    nvtxRangePop();
}
