#include "core/texture/field.h"

namespace meristem {
namespace {

/// A running mean down the columns. Its outermost rows count in part, so that the radius need not be whole.
Field meanOfRows(const Field& field, float radius, Edges edges) {
    Field mean(field.size);
    const int whole = static_cast<int>(radius);
    const float part = radius - static_cast<float>(whole);
    const float weight = 1 / (2 * radius + 1);
    forEachBlock(field.size.x, 256, {}, [&](std::size_t first, std::size_t last) {
        const auto rowAt = [&](int row) {
            return &field.values[static_cast<std::size_t>(withinEdges(row, field.size.y, edges)) *
                                     field.size.x +
                                 first];
        };
        std::vector<float> sums(last - first);
        for (int row = -whole; row <= whole; ++row)
            std::transform(sums.begin(), sums.end(), rowAt(row), sums.begin(), std::plus());
        for (int row = 0; row < field.size.y; ++row) {
            const float* above = rowAt(row - whole - 1);
            const float* leaving = rowAt(row - whole);
            const float* below = rowAt(row + whole + 1);
            float* result = &mean[{first, row}];
            for (std::size_t i = 0; i < sums.size(); ++i) {
                result[i] = (sums[i] + part * (above[i] + below[i])) * weight;
                sums[i] += below[i] - leaving[i];
            }
        }
    });
    return mean;
}

Field transposed(const Field& field) {
    Field result({field.size.y, field.size.x});
    forEachBlock(field.size.y, 16, {}, [&](std::size_t first, std::size_t last) {
        for (int column = 0; column < field.size.x; ++column)
            for (std::size_t row = first; row < last; ++row)
                result[{row, column}] = field[{column, row}];
    });
    return result;
}

} // namespace

Field blurred(Field field, glm::vec2 radius, Edges edges) {
    for (const float reach : {radius.y, radius.x})
        field = transposed(meanOfRows(meanOfRows(field, reach, edges), reach, edges));
    return field;
}

} // namespace meristem
