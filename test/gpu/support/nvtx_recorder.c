// Records a program's NVTX ranges with CUPTI and prints them, as a profiler
// would see them.
//
// NVTX loads this library through NVTX_INJECTION64_PATH, so the program under
// test needs no recording code of its own.
#include <ctype.h>
#include <cupti.h>
#include <stdio.h>
#include <stdlib.h>

enum { BufferBytes = 1 << 20, LongestName = 64 };

// CUPTI exports this for injection libraries but no header declares it.
CUptiResult cuptiNvtxInitialize2(void *GetExportTable);

static void require(CUptiResult Result) {
  if (Result == CUPTI_SUCCESS)
    return;
  const char *Text = "unknown error";
  cuptiGetResultString(Result, &Text);
  fprintf(stderr, "nvtx: cannot record: %s\n", Text);
  _Exit(1);
}

// A name read from dead memory can hold any byte, a newline included.
static void printName(const char *Name) {
  for (int I = 0; Name && Name[I] && I < LongestName; ++I) {
    unsigned char Byte = (unsigned char)Name[I];
    printf(isprint(Byte) ? "%c" : "\\x%02x", Byte);
  }
}

static void printRecord(const CUpti_Activity *Record) {
  if (Record->kind == CUPTI_ACTIVITY_KIND_MARKER) {
    const CUpti_ActivityMarker2 *Marker = (const void *)Record;
    if (Marker->flags & CUPTI_ACTIVITY_FLAG_MARKER_START) {
      printf("nvtx: start %u ", Marker->id);
      printName(Marker->name);
      putchar('\n');
    } else if (Marker->flags & CUPTI_ACTIVITY_FLAG_MARKER_END) {
      printf("nvtx: end %u\n", Marker->id);
    }
  } else if (Record->kind == CUPTI_ACTIVITY_KIND_MARKER_DATA) {
    const CUpti_ActivityMarkerData *Data = (const void *)Record;
    printf("nvtx: category %u %u\n", Data->id, Data->category);
  }
}

static void CUPTIAPI lendBuffer(uint8_t **Buffer, size_t *Size,
                                size_t *MaxRecords) {
  *Buffer = malloc(BufferBytes);
  *Size = *Buffer ? BufferBytes : 0;
  *MaxRecords = 0;
}

static void CUPTIAPI printBuffer(CUcontext Context, uint32_t Stream,
                                 uint8_t *Buffer, size_t Size, size_t Used) {
  (void)Context, (void)Stream, (void)Size;
  CUpti_Activity *Record = NULL;
  // CUPTI calls this on a thread of its own, while the program may be printing.
  flockfile(stdout);
  while (cuptiActivityGetNextRecord(Buffer, Used, &Record) == CUPTI_SUCCESS)
    printRecord(Record);
  funlockfile(stdout);
  free(Buffer);
}

static void finishRecording(void) {
  require(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
  puts("nvtx: recorded");
}

int InitializeInjectionNvtx2(void *GetExportTable) {
  require(cuptiNvtxInitialize2(GetExportTable));
  require(cuptiActivityRegisterCallbacks(lendBuffer, printBuffer));
  require(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MARKER));
  require(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MARKER_DATA));
  // These are not printed. They put CUPTI inside the CUDA calls that a range
  // encloses, where a profiler is too.
  require(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_RUNTIME));
  require(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MEMCPY));
  require(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_SYNCHRONIZATION));
  atexit(finishRecording);
  return 1;
}
