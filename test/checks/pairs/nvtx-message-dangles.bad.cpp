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
    note.message.ascii = ("chunk " + std::to_string(chunk)).c_str(); // note: life ends
    nvtxRangePushEx(&note); // expect: error acc-nvtx-dangling-message
    read_chunk(chunk);
    nvtxRangePop();
}
