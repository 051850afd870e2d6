#include "core/trace/occlusion.h"

#include "core/base/parallel.h"
#include "core/math/rotation.h"
#include "core/mesh/shading_sites.h"
#include "core/trace/tracer.h"

namespace meristem {
namespace {

/// Shared among the sites, within the limits below.
constexpr std::size_t raysInAll = 1'000'000;
constexpr std::size_t fewestRays = 8;
constexpr std::size_t mostRays = 48;
/// A leaf on the outside of a crown has the crown behind it, and still counts as fully open.
constexpr float fullyOpen = 0.65F;

/// Every site looks the same ways, so that neighbours agree and seams do not show. Two in three look up.
std::vector<glm::vec3> skyDirections(std::size_t count) {
    std::vector<glm::vec3> directions;
    for (std::size_t i = 0; i < count; ++i) {
        const float height = 1 - 1.5F * (static_cast<float>(i) + 0.5F) / static_cast<float>(count);
        const SinCos around = sinCos(withinOneTurn(goldenAngle * static_cast<double>(i)));
        const float out = std::sqrt(1 - height * height);
        directions.emplace_back(out * around.sin, height, out * around.cos);
    }
    return directions;
}

} // namespace

std::vector<Buffer<std::uint8_t>> bakeOpenness(const Scene& scene, const std::stop_token& stop) {
    const Tracer tracer(scene, stop);
    std::size_t sitesInAll = 1;
    for (const ScenePart& part : scene.geometry->parts)
        sitesInAll += ShadingSites(part).size();
    const std::vector<glm::vec3> directions =
        skyDirections(std::clamp(raysInAll / sitesInAll, fewestRays, mostRays));
    // Rays start a little way out, or coarse faces would shade their own corners.
    const float lift = 5e-4F * glm::length(scene.geometry->bounds.size());

    std::vector<Buffer<std::uint8_t>> openness;
    for (const ScenePart& part : scene.geometry->parts) {
        const ShadingSites sites(part);
        const bool looksAllRound = !part.instances.empty() || scene.materials[part.material].twoSided;
        Buffer<std::uint8_t>& values = openness.emplace_back(sites.size());
        forEachBlock(sites.size(), 128, stop, [&](std::size_t first, std::size_t last) {
            for (std::size_t site = first; site < last; ++site) {
                const glm::vec3 normal = looksAllRound ? glm::vec3(0) : part.mesh->vertices[site].normal;
                const glm::vec3 origin = sites.position(site) + normal * lift;
                float open = 1e-6F;
                float all = 1e-6F;
                for (const glm::vec3 direction : directions) {
                    // Wrapped round, so that even an underside has some of the rays.
                    const float weight =
                        looksAllRound ? 1 : std::max(glm::dot(normal, direction) + 0.1F, 0.F);
                    all += weight;
                    if (weight > 0 &&
                        !tracer.isBlocked({origin + direction * (sites.radius(site) + lift), direction}))
                        open += weight;
                }
                values[site] =
                    static_cast<std::uint8_t>(std::lround(255 * std::min(open / (all * fullyOpen), 1.F)));
            }
        });
    }
    return openness;
}

} // namespace meristem
