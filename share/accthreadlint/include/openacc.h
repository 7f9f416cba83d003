/* Stands in for the OpenACC runtime's header, with the vendors' additions. */
#ifndef ACCTHREADLINT_OPENACC_H
#define ACCTHREADLINT_OPENACC_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum acc_device_t {
  acc_device_current = -1,
  acc_device_none,
  acc_device_default,
  acc_device_host,
  acc_device_not_host,
  acc_device_nvidia,
  acc_device_radeon,
  acc_device_xeonphi,
  acc_device_pgi_opencl,
  acc_device_nvidia_opencl,
  acc_device_opencl,
  acc_device_multicore
} acc_device_t;
typedef enum acc_device_property_t {
  acc_property_memory = 1,
  acc_property_free_memory,
  acc_property_shared_memory_support,
  acc_property_name = 0x10001,
  acc_property_vendor,
  acc_property_driver
} acc_device_property_t;
enum { acc_async_default = -3, acc_async_sync = -2, acc_async_noval = -1 };

int acc_get_num_devices(acc_device_t);
void acc_set_device_type(acc_device_t);
acc_device_t acc_get_device_type(void);
void acc_set_device_num(int, acc_device_t);
int acc_get_device_num(acc_device_t);
size_t acc_get_property(int, acc_device_t, acc_device_property_t);
const char *acc_get_property_string(int, acc_device_t, acc_device_property_t);
void acc_init(acc_device_t);
void acc_init_device(int, acc_device_t);
void acc_shutdown(acc_device_t);
void acc_shutdown_device(int, acc_device_t);
int acc_on_device(acc_device_t);

int acc_async_test(int);
int acc_async_test_device(int, int);
int acc_async_test_all(void);
int acc_async_test_all_device(int);
void acc_wait(int);
void acc_wait_device(int, int);
void acc_wait_async(int, int);
void acc_wait_device_async(int, int, int);
void acc_wait_all(void);
void acc_wait_all_device(int);
void acc_wait_all_async(int);
void acc_wait_all_device_async(int, int);
int acc_wait_any(int, int *);
int acc_wait_any_device(int, int *, int);
void acc_async_wait(int);
void acc_async_wait_all(void);
int acc_get_default_async(void);
void acc_set_default_async(int);

void *acc_malloc(size_t);
void acc_free(void *);
void acc_map_data(const void *, void *, size_t);
void acc_unmap_data(const void *);
void *acc_deviceptr(const void *);
void *acc_hostptr(const void *);
int acc_is_present(const void *, size_t);

#define __ACC_ROUTINE(result, name, ...)                                       \
  result acc_##name(__VA_ARGS__);                                              \
  void acc_##name##_async(__VA_ARGS__, int)
__ACC_ROUTINE(void *, copyin, const void *, size_t);
__ACC_ROUTINE(void *, pcopyin, const void *, size_t);
__ACC_ROUTINE(void *, present_or_copyin, const void *, size_t);
__ACC_ROUTINE(void *, create, const void *, size_t);
__ACC_ROUTINE(void *, pcreate, const void *, size_t);
__ACC_ROUTINE(void *, present_or_create, const void *, size_t);
__ACC_ROUTINE(void, copyout, const void *, size_t);
__ACC_ROUTINE(void, copyout_finalize, const void *, size_t);
__ACC_ROUTINE(void, delete, const void *, size_t);
__ACC_ROUTINE(void, delete_finalize, const void *, size_t);
__ACC_ROUTINE(void, update_device, const void *, size_t);
__ACC_ROUTINE(void, update_self, const void *, size_t);
__ACC_ROUTINE(void, update_host, const void *, size_t);
__ACC_ROUTINE(void, memcpy_to_device, void *, const void *, size_t);
__ACC_ROUTINE(void, memcpy_from_device, void *, const void *, size_t);
__ACC_ROUTINE(void, memcpy_device, void *, const void *, size_t);
__ACC_ROUTINE(void, memcpy_d2d, void *, const void *, size_t, int, int);
__ACC_ROUTINE(void, attach, const void *);
__ACC_ROUTINE(void, detach, const void *);
__ACC_ROUTINE(void, detach_finalize, const void *);
#undef __ACC_ROUTINE

void *acc_get_current_cuda_device(void);
void *acc_get_current_cuda_context(void);
void *acc_get_cuda_stream(int);
int acc_set_cuda_stream(int, void *);
void acc_set_device(acc_device_t);
acc_device_t acc_get_device(void);
size_t acc_get_memory(void);
size_t acc_get_free_memory(void);
size_t acc_bytesalloc(void);
void acc_present_dump(void);
void acc_present_dump_all(void);
void acc_clear_freelists(void);

#ifdef __cplusplus
}
#endif
#endif
