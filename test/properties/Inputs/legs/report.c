void fetch(double *field, int n);
void fetch_and_wait(double *field, int n);

static void (*download)(double *, int);
static int lazy = 0;
// setter: void be_lazy(void) { lazy = 1; }

void configure(void) { download = fetch_and_wait; }

double first(double *field, int n) {
  download(field, n);
  return field[0];
}

double second(double *field, int n) {
  fetch(field, n);
  if (lazy)
    return field[1];
  fetch_and_wait(field, n);
  return field[1];
}

double unready(double *field, int n, int early) {
  if (!early)
    return 0;
  fetch(field, n);
  return field[2];
}

void idle(double *field, int n) {
  unready(field, n, 0);
}
