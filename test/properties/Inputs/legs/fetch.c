void fetch(double *field, int n) {
#pragma acc update self(field[0 : n]) async(1)
}

void fetch_and_wait(double *field, int n) {
  fetch(field, n);
#pragma acc wait(1)
}
