/* Stands in for the header of a kernel's built-in variables. */
#include <vector_types.h>
