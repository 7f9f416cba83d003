/* Stands in for the common part of MPI's C interface. */
#ifndef ACCTHREADLINT_MPI_H
#define ACCTHREADLINT_MPI_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MPI_VERSION 3
#define MPI_SUBVERSION 1

typedef int MPI_Comm, MPI_Datatype, MPI_Errhandler, MPI_File, MPI_Fint,
    MPI_Group, MPI_Info, MPI_Op, MPI_Request, MPI_Win;
typedef ptrdiff_t MPI_Aint;
typedef long long MPI_Count, MPI_Offset;
typedef struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
} MPI_Status;
typedef void MPI_User_function(void *, void *, int *, MPI_Datatype *);

#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)1)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)
#define MPI_SUCCESS 0
#define MPI_ANY_SOURCE (-1)
#define MPI_ANY_TAG (-1)
#define MPI_PROC_NULL (-2)
#define MPI_ROOT (-3)
#define MPI_UNDEFINED (-4)
#define MPI_MAX_ERROR_STRING 256
#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_MAX_LIBRARY_VERSION_STRING 256

/* One enumeration, so that `?:` and comparisons may mix the constants. */
enum {
  MPI_THREAD_SINGLE,
  MPI_THREAD_FUNNELED,
  MPI_THREAD_SERIALIZED,
  MPI_THREAD_MULTIPLE,
  MPI_COMM_NULL,
  MPI_COMM_WORLD,
  MPI_COMM_SELF,
  MPI_COMM_TYPE_SHARED,
  MPI_DATATYPE_NULL,
  MPI_FILE_NULL,
  MPI_GROUP_NULL,
  MPI_INFO_NULL,
  MPI_OP_NULL,
  MPI_REQUEST_NULL,
  MPI_WIN_NULL,
  MPI_ERRORS_ARE_FATAL,
  MPI_ERRORS_RETURN,
  MPI_ERR_OTHER,
  MPI_IDENT,
  MPI_CONGRUENT,
  MPI_ORDER_C,
  MPI_ORDER_FORTRAN,
  MPI_LOCK_EXCLUSIVE,
  MPI_LOCK_SHARED,
  MPI_SEEK_SET,
  MPI_MAX,
  MPI_MIN,
  MPI_SUM,
  MPI_PROD,
  MPI_LAND,
  MPI_BAND,
  MPI_LOR,
  MPI_BOR,
  MPI_LXOR,
  MPI_BXOR,
  MPI_MAXLOC,
  MPI_MINLOC,
  MPI_REPLACE,
  MPI_BYTE,
  MPI_PACKED,
  MPI_CHAR,
  MPI_SIGNED_CHAR,
  MPI_UNSIGNED_CHAR,
  MPI_SHORT,
  MPI_UNSIGNED_SHORT,
  MPI_INT,
  MPI_UNSIGNED,
  MPI_LONG,
  MPI_UNSIGNED_LONG,
  MPI_LONG_LONG,
  MPI_LONG_LONG_INT,
  MPI_UNSIGNED_LONG_LONG,
  MPI_FLOAT,
  MPI_DOUBLE,
  MPI_LONG_DOUBLE,
  MPI_C_BOOL,
  MPI_CXX_BOOL,
  MPI_INT8_T,
  MPI_INT16_T,
  MPI_INT32_T,
  MPI_INT64_T,
  MPI_UINT8_T,
  MPI_UINT16_T,
  MPI_UINT32_T,
  MPI_UINT64_T,
  MPI_AINT,
  MPI_COMPLEX,
  MPI_DOUBLE_COMPLEX,
  MPI_C_FLOAT_COMPLEX,
  MPI_C_DOUBLE_COMPLEX,
  MPI_CXX_DOUBLE_COMPLEX,
  MPI_2INT,
  MPI_FLOAT_INT,
  MPI_DOUBLE_INT,
  MPI_LONG_INT,
  MPI_INTEGER,
  MPI_REAL,
  MPI_REAL8,
  MPI_DOUBLE_PRECISION,
  MPI_CHARACTER,
  MPI_LOGICAL
};
enum {
  MPI_MODE_CREATE = 1,
  MPI_MODE_RDONLY = 2,
  MPI_MODE_WRONLY = 4,
  MPI_MODE_RDWR = 8,
  MPI_MODE_EXCL = 64,
  MPI_MODE_APPEND = 128,
  MPI_MODE_NOCHECK = 1024
};

int MPI_Init(int *, char ***);
int MPI_Init_thread(int *, char ***, int, int *);
int MPI_Initialized(int *);
int MPI_Query_thread(int *);
int MPI_Finalize(void);
int MPI_Finalized(int *);
int MPI_Abort(MPI_Comm, int);
int MPI_Get_version(int *, int *);
int MPI_Get_library_version(char *, int *);
int MPI_Get_processor_name(char *, int *);
int MPI_Error_string(int, char *, int *);
int MPI_Alloc_mem(MPI_Aint, MPI_Info, void *);
int MPI_Free_mem(void *);
double MPI_Wtime(void);
double MPI_Wtick(void);
int MPI_Info_create(MPI_Info *);
int MPI_Info_set(MPI_Info, const char *, const char *);
int MPI_Info_free(MPI_Info *);

int MPI_Comm_rank(MPI_Comm, int *);
int MPI_Comm_size(MPI_Comm, int *);
int MPI_Comm_dup(MPI_Comm, MPI_Comm *);
int MPI_Comm_split(MPI_Comm, int, int, MPI_Comm *);
int MPI_Comm_split_type(MPI_Comm, int, int, MPI_Info, MPI_Comm *);
int MPI_Comm_create(MPI_Comm, MPI_Group, MPI_Comm *);
int MPI_Comm_compare(MPI_Comm, MPI_Comm, int *);
int MPI_Comm_free(MPI_Comm *);
int MPI_Comm_group(MPI_Comm, MPI_Group *);
int MPI_Comm_set_errhandler(MPI_Comm, MPI_Errhandler);
MPI_Comm MPI_Comm_f2c(MPI_Fint);
MPI_Fint MPI_Comm_c2f(MPI_Comm);
int MPI_Group_incl(MPI_Group, int, const int *, MPI_Group *);
int MPI_Group_translate_ranks(MPI_Group, int, const int *, MPI_Group, int *);
int MPI_Group_free(MPI_Group *);
int MPI_Dims_create(int, int, int *);
int MPI_Cart_create(MPI_Comm, int, const int *, const int *, int, MPI_Comm *);
int MPI_Cart_coords(MPI_Comm, int, int, int *);
int MPI_Cart_get(MPI_Comm, int, int *, int *, int *);
int MPI_Cart_rank(MPI_Comm, const int *, int *);
int MPI_Cart_shift(MPI_Comm, int, int, int *, int *);
int MPI_Cart_sub(MPI_Comm, const int *, MPI_Comm *);

/* An operation has a capital in its blocking name and none after the "I". */
#define __MPI(Name, name, ...)                                                 \
  int MPI_##Name(__VA_ARGS__);                                                 \
  int MPI_I##name(__VA_ARGS__, MPI_Request *)
__MPI(Send, send, const void *, int, MPI_Datatype, int, int, MPI_Comm);
__MPI(Ssend, ssend, const void *, int, MPI_Datatype, int, int, MPI_Comm);
__MPI(Bsend, bsend, const void *, int, MPI_Datatype, int, int, MPI_Comm);
__MPI(Rsend, rsend, const void *, int, MPI_Datatype, int, int, MPI_Comm);
__MPI(Barrier, barrier, MPI_Comm);
__MPI(Bcast, bcast, void *, int, MPI_Datatype, int, MPI_Comm);
__MPI(Reduce, reduce, const void *, void *, int, MPI_Datatype, MPI_Op, int,
      MPI_Comm);
__MPI(Allreduce, allreduce, const void *, void *, int, MPI_Datatype, MPI_Op,
      MPI_Comm);
__MPI(Reduce_scatter, reduce_scatter, const void *, void *, const int *,
      MPI_Datatype, MPI_Op, MPI_Comm);
__MPI(Scan, scan, const void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm);
__MPI(Exscan, exscan, const void *, void *, int, MPI_Datatype, MPI_Op,
      MPI_Comm);
__MPI(Gather, gather, const void *, int, MPI_Datatype, void *, int,
      MPI_Datatype, int, MPI_Comm);
__MPI(Gatherv, gatherv, const void *, int, MPI_Datatype, void *, const int *,
      const int *, MPI_Datatype, int, MPI_Comm);
__MPI(Scatter, scatter, const void *, int, MPI_Datatype, void *, int,
      MPI_Datatype, int, MPI_Comm);
__MPI(Scatterv, scatterv, const void *, const int *, const int *, MPI_Datatype,
      void *, int, MPI_Datatype, int, MPI_Comm);
__MPI(Allgather, allgather, const void *, int, MPI_Datatype, void *, int,
      MPI_Datatype, MPI_Comm);
__MPI(Allgatherv, allgatherv, const void *, int, MPI_Datatype, void *,
      const int *, const int *, MPI_Datatype, MPI_Comm);
__MPI(Alltoall, alltoall, const void *, int, MPI_Datatype, void *, int,
      MPI_Datatype, MPI_Comm);
__MPI(Alltoallv, alltoallv, const void *, const int *, const int *,
      MPI_Datatype, void *, const int *, const int *, MPI_Datatype, MPI_Comm);
#undef __MPI

int MPI_Recv(void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Status *);
int MPI_Irecv(void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
int MPI_Sendrecv(const void *, int, MPI_Datatype, int, int, void *, int,
                 MPI_Datatype, int, int, MPI_Comm, MPI_Status *);
int MPI_Sendrecv_replace(void *, int, MPI_Datatype, int, int, int, int,
                         MPI_Comm, MPI_Status *);
int MPI_Send_init(const void *, int, MPI_Datatype, int, int, MPI_Comm,
                  MPI_Request *);
int MPI_Recv_init(void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);
int MPI_Start(MPI_Request *);
int MPI_Startall(int, MPI_Request *);
int MPI_Probe(int, int, MPI_Comm, MPI_Status *);
int MPI_Iprobe(int, int, MPI_Comm, int *, MPI_Status *);
int MPI_Get_count(const MPI_Status *, MPI_Datatype, int *);
int MPI_Wait(MPI_Request *, MPI_Status *);
int MPI_Waitall(int, MPI_Request *, MPI_Status *);
int MPI_Waitany(int, MPI_Request *, int *, MPI_Status *);
int MPI_Waitsome(int, MPI_Request *, int *, int *, MPI_Status *);
int MPI_Test(MPI_Request *, int *, MPI_Status *);
int MPI_Testall(int, MPI_Request *, int *, MPI_Status *);
int MPI_Testany(int, MPI_Request *, int *, int *, MPI_Status *);
int MPI_Cancel(MPI_Request *);
int MPI_Request_free(MPI_Request *);

int MPI_Op_create(MPI_User_function *, int, MPI_Op *);
int MPI_Op_free(MPI_Op *);
int MPI_Get_address(const void *, MPI_Aint *);
int MPI_Type_contiguous(int, MPI_Datatype, MPI_Datatype *);
int MPI_Type_vector(int, int, int, MPI_Datatype, MPI_Datatype *);
int MPI_Type_indexed(int, const int *, const int *, MPI_Datatype,
                     MPI_Datatype *);
int MPI_Type_create_hvector(int, int, MPI_Aint, MPI_Datatype, MPI_Datatype *);
int MPI_Type_create_struct(int, const int *, const MPI_Aint *,
                           const MPI_Datatype *, MPI_Datatype *);
int MPI_Type_create_subarray(int, const int *, const int *, const int *, int,
                             MPI_Datatype, MPI_Datatype *);
int MPI_Type_create_resized(MPI_Datatype, MPI_Aint, MPI_Aint, MPI_Datatype *);
int MPI_Type_size(MPI_Datatype, int *);
int MPI_Type_commit(MPI_Datatype *);
int MPI_Type_free(MPI_Datatype *);
int MPI_Pack(const void *, int, MPI_Datatype, void *, int, int *, MPI_Comm);
int MPI_Unpack(const void *, int, int *, void *, int, MPI_Datatype, MPI_Comm);

int MPI_Win_create(void *, MPI_Aint, int, MPI_Info, MPI_Comm, MPI_Win *);
int MPI_Win_allocate(MPI_Aint, int, MPI_Info, MPI_Comm, void *, MPI_Win *);
int MPI_Win_allocate_shared(MPI_Aint, int, MPI_Info, MPI_Comm, void *,
                            MPI_Win *);
int MPI_Win_shared_query(MPI_Win, int, MPI_Aint *, int *, void *);
int MPI_Win_fence(int, MPI_Win);
int MPI_Win_lock(int, int, int, MPI_Win);
int MPI_Win_unlock(int, MPI_Win);
int MPI_Win_free(MPI_Win *);
int MPI_Put(const void *, int, MPI_Datatype, int, MPI_Aint, int, MPI_Datatype,
            MPI_Win);
int MPI_Get(void *, int, MPI_Datatype, int, MPI_Aint, int, MPI_Datatype,
            MPI_Win);

int MPI_File_open(MPI_Comm, const char *, int, MPI_Info, MPI_File *);
int MPI_File_close(MPI_File *);
int MPI_File_seek(MPI_File, MPI_Offset, int);
int MPI_File_set_size(MPI_File, MPI_Offset);
int MPI_File_set_view(MPI_File, MPI_Offset, MPI_Datatype, MPI_Datatype,
                      const char *, MPI_Info);
#define __MPI_IO(name, buffer)                                                 \
  int MPI_File_##name(MPI_File, buffer, int, MPI_Datatype, MPI_Status *);      \
  int MPI_File_##name##_all(MPI_File, buffer, int, MPI_Datatype,               \
                            MPI_Status *);                                     \
  int MPI_File_##name##_at(MPI_File, MPI_Offset, buffer, int, MPI_Datatype,    \
                           MPI_Status *);                                      \
  int MPI_File_##name##_at_all(MPI_File, MPI_Offset, buffer, int,              \
                               MPI_Datatype, MPI_Status *)
__MPI_IO(read, void *);
__MPI_IO(write, const void *);
#undef __MPI_IO

#ifdef __cplusplus
}
#endif
#endif
