// RUN: %lint '--checks=-*,acc-shared-mapping-race' %s
#include <mutex>
#include <omp.h>
#include <openacc.h>
#include <thread>
#include <vector>

#define BIND(N) acc_set_device_num(N, acc_device_nvidia)
void upload(float *A, int N) {
#pragma acc enter data copyin(A[0:N]) // expect: warning acc-shared-mapping-race
}
void uploadFine(float *A, int N) {
#pragma acc enter data copyin(A[0:N])
}

void reported(float *A, float *B, float *C, int N, int Gpu) {
#pragma omp parallel for
  for (int I = 0; I < N; ++I) {
    BIND(Gpu);
    upload(A, N);
  }
  std::vector<std::thread> Crew;
  for (int I = 0; I < 4; ++I)
    Crew.emplace_back([=] { BIND(0); acc_copyin(B, N); }); // expect: warning acc-shared-mapping-race
  auto Body = [=] { BIND(0); acc_delete(C, N); }; // expect: warning acc-shared-mapping-race
  std::thread One(Body), Two(Body);
}

std::mutex Lock;
void deviceEach(float *A, float *B, float *C, int N) {
#pragma omp parallel
  { BIND(omp_get_thread_num()); uploadFine(A, N); }
#pragma omp parallel for
  for (int G = 0; G < N; ++G) { BIND(G); uploadFine(B, N); }
  for (int G = 0; G < N; ++G)
    std::thread([=] { BIND(G); uploadFine(C, N); }).detach();
}
void slices(float *A, float **Rows, int N) {
#pragma omp parallel
  {
    BIND(0);
    float Own[4], *Heap = new float[4];
    uploadFine(A + omp_get_thread_num() * N, N);
    uploadFine(Own, 4);
    uploadFine(Heap, 4);
#pragma omp for
    for (int I = 0; I < N; ++I)
      uploadFine(Rows[I], N);
  }
}
void guarded(float *A, float *B, float *C, float *D, int N) {
#pragma omp parallel
  {
    BIND(0);
#pragma omp single
    uploadFine(A, N);
#pragma omp critical
    uploadFine(B, N);
    if (omp_get_thread_num() == 0)
      uploadFine(C, N);
    std::lock_guard<std::mutex> Held(Lock);
    uploadFine(D, N);
  }
}
static void team(float *A, int N) {
#pragma omp parallel
  { BIND(0); uploadFine(A, N); }
}
void mappedFirst(float *A, int N) { uploadFine(A, N); team(A, N); }
void oneAtATime(float *A, int N) {
  for (int I = 0; I < N; ++I)
    std::thread([=] { BIND(0); uploadFine(A, N); }).join();
}
