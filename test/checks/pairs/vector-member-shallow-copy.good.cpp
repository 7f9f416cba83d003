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
    const int *route = net->route.data();
#pragma acc parallel loop copyin(route[0:n]) reduction(+:total)
    for (int i = 0; i < n; ++i)
        total += route[i];
    return total;
}
