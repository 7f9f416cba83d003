// Has each thread of an OpenMP team map the table that all of them read.
#include "corpus.h"
#include "team.h"
#include <pthread.h>

enum { Rounds = 200, N = 1024 };
static double Table[N];
static double Result[Threads];
static pthread_mutex_t MappingLock = PTHREAD_MUTEX_INITIALIZER;

void lookUp(int Thread) {
  acc_set_device_num(0, acc_device_nvidia);
  pthread_mutex_lock(&MappingLock);
#pragma acc enter data copyin(Table[0 : N])
  pthread_mutex_unlock(&MappingLock);
  double Value = 0;
#pragma acc serial present(Table[0 : N]) copyout(Value)
  Value = Table[Thread];
  Result[Thread] += Value;
}

int main(void) {
  acc_set_device_num(0, acc_device_nvidia);
  for (int I = 0; I < N; ++I)
    Table[I] = 1;
  for (int Round = 0; Round < Rounds; ++Round) {
    lookUpAll();
#pragma acc exit data delete(Table[0 : N]) finalize
  }
  return verdict(Result, Threads, Rounds);
}
