// After Liu, Zhang, Xu, Gotsman and Gortler, "A local/global approach to mesh parameterization" (2008), with
// Jacobi steps in place of the global solve, and more weight on the worst triangles.

#include "core/mesh/wood/relax_bark.h"

#include <algorithm>
#include <array>

namespace meristem::wood {
namespace {

constexpr int mostRounds = 60;
/// (stretch - 1) / (stretch + 1), for a stretch of 1.8.
constexpr float fairSkew = 0.286F;

struct Face {
    std::array<std::size_t, 3> corners;
    /// How a value at each corner adds to its slope, in the triangle's plane.
    std::array<glm::vec2, 3> gradients;
    float area;
};

Face faceOf(std::span<const Vertex> vertices, std::array<std::size_t, 3> corners) {
    const glm::vec3 first = vertices[corners[1]].position - vertices[corners[0]].position;
    const glm::vec3 second = vertices[corners[2]].position - vertices[corners[0]].position;
    const float base = glm::length(first);
    const glm::vec2 apex = glm::vec2(glm::dot(first, second), glm::length(glm::cross(first, second))) / base;
    const float area = base * apex.y;
    const glm::vec2 b = glm::vec2(apex.y, -apex.x) / area;
    const glm::vec2 c = glm::vec2(0, base) / area;
    return {corners, {-b - c, b, c}, area};
}

} // namespace

void relaxBark(std::span<Vertex> rows, std::size_t sides, float perMetre) {
    const std::size_t width = sides + 1;
    std::vector<Face> faces;
    faces.reserve(2 * rows.size());
    for (std::size_t row = 0; row + width < rows.size(); row += width)
        for (std::size_t i = row; i < row + sides; ++i) {
            faces.push_back(faceOf(rows, {i, i + 1, i + width + 1}));
            faces.push_back(faceOf(rows, {i, i + width + 1, i + width}));
        }
    // For each vertex, a weighted sum of moves, and the sum of the weights.
    std::vector<glm::vec3> pulls;
    std::vector<glm::vec2> speeds(rows.size(), glm::vec2(0));
    for (int round = 0; round < mostRounds; ++round) {
        pulls.assign(rows.size(), glm::vec3(0));
        float worst = 0;
        for (const Face& face : faces) {
            glm::mat2 map(0);
            for (int i = 0; i < 3; ++i)
                map += glm::outerProduct(rows[face.corners[i]].uv, face.gradients[i]);
            const glm::vec2 turn = glm::vec2(map[0].x + map[1].y, map[0].y - map[1].x) / 2.F;
            const float scale = glm::length(turn) + 1e-6F * perMetre;
            const float skew = glm::length(glm::vec2(map[0].x - map[1].y, map[0].y + map[1].x)) / (2 * scale);
            worst = std::max(worst, skew);
            const glm::vec2 wanted = turn * (std::clamp(scale, 0.7F * perMetre, 1.2F * perMetre) / scale);
            const glm::mat2 error = glm::mat2(wanted.x, wanted.y, -wanted.y, wanted.x) - map;
            const float weight = face.area * (0.02F + std::min(skew * skew, 0.5F));
            for (int i = 0; i < 3; ++i)
                pulls[face.corners[i]] += weight * glm::vec3(error * face.gradients[i],
                                                             glm::dot(face.gradients[i], face.gradients[i]));
        }
        if (!(worst > fairSkew))
            return;
        for (std::size_t row = 0; row + width < rows.size(); row += width) {
            pulls[row] = pulls[row + sides] = pulls[row] + pulls[row + sides];
            for (std::size_t i = row; i < row + width; ++i) {
                const glm::vec2 move = glm::vec2(pulls[i]) / pulls[i].z;
                if (std::isfinite(move.x + move.y))
                    rows[i].uv += speeds[i] = 0.75F * speeds[i] + 0.5F * move;
            }
        }
    }
}

} // namespace meristem::wood
