// RUN: %lint %s
// status: partial
// A statement that does not compile may have written the device's copy.
#include <stdlib.h>

void fill(double *);

double launched(int n) {
  double *c = malloc(n * sizeof *c), sum = 0;
#pragma acc data create(c[0 : n])
  {
#pragma acc host_data use_device(c)
    fill<<<1, 64>>>(c);
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < n; ++i)
      sum += c[i];
  }
  return sum;
}

double called(int n) {
  double *c = malloc(n * sizeof *c), sum = 0;
#pragma acc data create(c[0 : n])
  {
#pragma acc host_data use_device(c)
    fill(c + unknown_offset);
#pragma acc parallel loop reduction(+ : sum)
    for (int i = 0; i < n; ++i)
      sum += c[i];
  }
  return sum;
}

double on_the_host(int n) {
  double *c = malloc(n * sizeof *c), sum = 0;
#pragma acc data create(c[0 : n])
  {
    fill(c + unknown_offset);
#pragma acc parallel loop reduction(+ : sum) // expect: error acc-uninitialized-device-data
    for (int i = 0; i < n; ++i)
      sum += c[i];
  }
  return sum;
}

void need(double *first, double *second) {
#pragma acc update self(first[0 : 1])
}

void keeps_its_place(void) {
  double *absent = malloc(sizeof *absent);
  need(unknown_table + 1, absent);
}
