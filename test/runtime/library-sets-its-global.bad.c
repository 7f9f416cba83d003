// RUN: %lint %s
// Wrong: the sum has no reduction. The library's counter is reset here, and then set by its reader.
extern int mesh_cells;
void mesh_read(const char *path);

double total(const double *volume) {
  mesh_cells = 0;
  mesh_read("mesh.dat");
  double sum = 0;
#pragma acc parallel loop copyin(volume[0 : mesh_cells]) copy(sum)
  for (int i = 0; i < mesh_cells; ++i)
    sum += volume[i]; // expect: warning acc-kernel-race
  return sum;
}
