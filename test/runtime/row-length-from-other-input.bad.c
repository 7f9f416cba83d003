// RUN: %lint %s
// Wrong: the rows are 'ny' long, and are mapped with 'nx'.
#include <stdlib.h>

static float **make_grid(int rows, int pitch) {
  float **g = malloc(rows * sizeof *g);
  g[0] = malloc(rows * pitch * sizeof(float));
  for (int r = 1; r < rows; ++r)
    g[r] = g[0] + r * pitch;
  return g;
}

static void fill(float **g, int rows, int columns) {
#pragma acc parallel loop present(g) // expect: warning acc-section-bounds
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j)
      g[i][j] = i + j;
}

int main(int argc, char **argv) {
  int nx = atoi(argv[1]), ny = argc > 2 ? atoi(argv[2]) : nx;
  float **g = make_grid(nx, ny);
#pragma acc data create(g[0:nx][0:nx]) // note: it is mapped here
  fill(g, nx, ny);
  return 0;
}
