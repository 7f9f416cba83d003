// Gives a corpus program its verdict, in the words that the runner looks for.
//
// The bodies are here because the checker stays silent around a call whose body
// it cannot see.
#ifndef ACCTHREADLINT_TEST_GPU_CORPUS_H
#define ACCTHREADLINT_TEST_GPU_CORPUS_H

#include <openacc.h>
#include <stdio.h>

// An OpenACC runtime that finds no GPU may run on the host without a word.
static inline int kernelsRunOnGpu(void) {
  int OnGpu = 0;
#pragma acc parallel num_gangs(1) copy(OnGpu)
  {
    OnGpu = acc_on_device(acc_device_not_host);
  }
  return OnGpu;
}

// Returns the exit status of a program whose values should all be Expected.
// Call it last: it launches a kernel, which would otherwise start the runtime
// ahead of the code under test.
static inline int verdict(const double *Values, int Count, double Expected) {
  int Wrong = 0;
  double Example = 0;
  for (int I = 0; I < Count; ++I) {
    if (Values[I] != Expected) {
      Example = Values[I];
      ++Wrong;
    }
  }
  if (!kernelsRunOnGpu()) {
    puts("verdict: ran on the host");
    return 1;
  }
  if (Wrong) {
    printf("verdict: wrong result: %d of %d values differ, such as %g for %g\n",
           Wrong, Count, Example, Expected);
    return 1;
  }
  puts("verdict: passed on the GPU");
  return 0;
}

#endif
