/* Stands in for PGI's header of device mathematics. */
#include <math.h>
