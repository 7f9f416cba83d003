// RUN: %lint %s
#include <vector>

struct Network {
    int edges;
    std::vector<int> route;
};

long route_total(Network *net)
{
    long total = 0;
    const int n = net->edges;
#pragma acc parallel loop copyin(net[0:1]) reduction(+:total) // expect: warning acc-shallow-copy
    for (int i = 0; i < n; ++i)
        total += net->route[i];
    return total;
}
