/* Stands in for PGI's older name of the OpenACC header. */
#include <openacc.h>
