// RUN: %lint %s
#include <cstdlib>
#include <openacc.h>

struct Layout { int *order; int count; };

static void build(Layout &l, int count)
{
    l.count = count;
    l.order = static_cast<int *>(std::calloc(count, sizeof(int)));
    acc_copyin(l.order, l.count * sizeof(int));
}

static void tear_down(Layout &l)
{
    acc_delete(l.order, l.count * sizeof(int));
    std::free(l.order);
}

int main()
{
    for (int round = 1; round <= 3; ++round) {
        Layout l;
        build(l, 1000 * round);
        tear_down(l);
    }
}
