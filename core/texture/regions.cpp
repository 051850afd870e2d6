#include "core/texture/regions.h"

#include <queue>

namespace meristem {

Regions::Regions(glm::ivec2 size, const std::vector<bool>& mask) : labels(mask.size(), outside) {
    std::queue<glm::ivec2> open;
    for (std::size_t start = 0; start < mask.size(); ++start) {
        if (!mask[start] || labels[start] != outside)
            continue;
        const int label = labels[start] = static_cast<int>(regions.size());
        open.emplace(start % size.x, start / size.x);
        Region region{0, open.front(), open.front()};
        for (; !open.empty(); open.pop()) {
            region = {region.area + 1, glm::min(region.low, open.front()),
                      glm::max(region.high, open.front())};
            forEachNear(open.front(), 1, size, [&](glm::ivec2 pixel, std::size_t index) {
                if (labels[index] == outside && mask[index]) {
                    labels[index] = label;
                    open.push(pixel);
                }
            });
        }
        regions.push_back(region);
    }
}

} // namespace meristem
