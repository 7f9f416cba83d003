// RUN: %lint %s
// Right: the library's reader sets its counter, so the array is mapped in full.
extern int mesh_cells;
void mesh_read(const char *path);

void clear(double *volume) {
  mesh_cells = 1;
  mesh_read("mesh.dat");
#pragma acc parallel loop copyout(volume[0 : mesh_cells])
  for (int i = 0; i < 8; ++i)
    volume[i] = 0;
}
