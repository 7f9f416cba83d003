void fill(void) {
#pragma omp parallel num_threads(2)
  {
    float b[8];
#pragma acc parallel loop copyout(b[0:8])
    for (int i = 0; i < 8; ++i)
      b[i] = i;
  }
}
