#include "core/mesh/variant_mesh.h"

#include <map>

namespace meristem {
namespace {

/// A modelled stalk takes its colour from this close to the middle.
bool isOnMidrib(const Vertex& vertex) {
    return std::abs(vertex.uv.x - 0.5F) < 0.01F;
}

/// The middle of each of a card's rows, by V.
std::map<float, glm::vec3> midribOf(const Mesh& card) {
    std::map<float, glm::vec4> sums;
    for (const Vertex& vertex : card.vertices)
        if (!isOnMidrib(vertex))
            sums.try_emplace(vertex.uv.y, 0.F).first->second += glm::vec4(vertex.position, 1);
    std::map<float, glm::vec3> midrib;
    for (const auto& [along, sum] : sums)
        midrib[along] = glm::vec3(sum) / sum.w;
    // A folded card has vertices there.
    for (const Vertex& vertex : card.vertices)
        if (vertex.uv.x == 0.5F && midrib.contains(vertex.uv.y))
            midrib[vertex.uv.y] = vertex.position;
    return midrib;
}

void giveProportion(Mesh& card, float proportion) {
    const std::map<float, glm::vec3> midrib = midribOf(card);
    float length = 0;
    for (auto row = midrib.begin(); row != midrib.end() && std::next(row) != midrib.end(); ++row)
        length += glm::distance(row->second, std::next(row)->second);
    float width = 0;
    for (const Vertex& vertex : card.vertices)
        if (!isOnMidrib(vertex))
            width = std::max(width, glm::distance(vertex.position, midrib.at(vertex.uv.y)) /
                                        std::abs(vertex.uv.x - 0.5F));
    if (!(width > 0 && length > 0))
        return;
    for (Vertex& vertex : card.vertices)
        if (!isOnMidrib(vertex))
            vertex.position = glm::mix(midrib.at(vertex.uv.y), vertex.position, proportion * length / width);
}

} // namespace

Mesh wearing(Mesh mesh, const TextureVariant& variant) {
    if (variant.proportion > 0)
        giveProportion(mesh, variant.proportion);
    for (Vertex& vertex : mesh.vertices)
        vertex.uv = variant.corner + variant.size * vertex.uv;
    return mesh;
}

} // namespace meristem
