// Shows the first GPU to libgomp as two devices, each with its own context.
//
// This is built as libcuda.so.1 and depends on the real driver under the name
// libcuda-driver.so. libgomp looks every entry point up with dlsym, so those
// not defined here resolve to the driver. It declares the few driver types it
// needs in order to build without a CUDA toolkit.
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

typedef int CUresult;
typedef int CUdevice;
typedef struct CUctx_st *CUcontext;

enum { Success = 0, InvalidDevice = 101 };
enum { DeviceCount = 2, Card = 0 };

// libgomp keeps at most one context on a device.
static CUcontext Contexts[DeviceCount];
static pthread_mutex_t ContextsLock = PTHREAD_MUTEX_INITIALIZER;

static void *driverSymbol(const char *Name) {
  void *Driver = dlopen("libcuda-driver.so", RTLD_LAZY);
  void *Symbol = Driver ? dlsym(Driver, Name) : NULL;
  if (!Symbol) {
    fprintf(stderr, "two_devices: %s\n", dlerror());
    abort();
  }
  return Symbol;
}

#define DRIVER(Name) ((__typeof__(&Name))driverSymbol(#Name))

static int isDevice(CUdevice Device) {
  return Device >= 0 && Device < DeviceCount;
}

CUresult cuCtxGetCurrent(CUcontext *Context);

CUresult cuDeviceGetCount(int *Count) {
  CUresult Result = DRIVER(cuDeviceGetCount)(Count);
  if (Result == Success && *Count > 0)
    *Count = DeviceCount;
  return Result;
}

CUresult cuDeviceGet(CUdevice *Device, int Ordinal) {
  if (!isDevice(Ordinal))
    return InvalidDevice;
  *Device = Ordinal;
  return Success;
}

CUresult cuDeviceGetAttribute(int *Value, int Attribute, CUdevice Device) {
  if (!isDevice(Device))
    return InvalidDevice;
  return DRIVER(cuDeviceGetAttribute)(Value, Attribute, Card);
}

CUresult cuDeviceGetName(char *Name, int Length, CUdevice Device) {
  if (!isDevice(Device))
    return InvalidDevice;
  return DRIVER(cuDeviceGetName)(Name, Length, Card);
}

CUresult cuDeviceTotalMem_v2(size_t *Bytes, CUdevice Device) {
  if (!isDevice(Device))
    return InvalidDevice;
  return DRIVER(cuDeviceTotalMem_v2)(Bytes, Card);
}

CUresult cuCtxCreate_v2(CUcontext *Context, unsigned Flags, CUdevice Device) {
  if (!isDevice(Device))
    return InvalidDevice;
  CUresult Result = DRIVER(cuCtxCreate_v2)(Context, Flags, Card);
  if (Result != Success)
    return Result;
  pthread_mutex_lock(&ContextsLock);
  // The driver may reuse the address of a context that was destroyed.
  for (CUdevice Other = 0; Other < DeviceCount; ++Other)
    if (Contexts[Other] == *Context)
      Contexts[Other] = NULL;
  Contexts[Device] = *Context;
  pthread_mutex_unlock(&ContextsLock);
  return Success;
}

CUresult cuCtxGetDevice(CUdevice *Device) {
  CUcontext Current = NULL;
  CUresult Result = DRIVER(cuCtxGetDevice)(Device);
  if (Result == Success)
    Result = DRIVER(cuCtxGetCurrent)(&Current);
  if (Result != Success)
    return Result;
  pthread_mutex_lock(&ContextsLock);
  for (CUdevice Candidate = 0; Candidate < DeviceCount; ++Candidate)
    if (Contexts[Candidate] == Current)
      *Device = Candidate;
  pthread_mutex_unlock(&ContextsLock);
  return Success;
}
