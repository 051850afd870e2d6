#include "core/editing/plant_parts.h"
#include "core/mesh/variant_mesh.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include <algorithm>

namespace meristem {
namespace {

/// A ray that passes this share of its reach from a twig counts as being on it.
constexpr float closeShare = 0.35F;

struct Candidate {
    /// What the ray is on comes before what it only passes near, and that goes by how near.
    bool onlyNear = true;
    float rank = std::numeric_limits<float>::infinity();
    Grab grab;

    [[nodiscard]] bool isFound() const { return std::isfinite(rank); }
    void offer(const Candidate& other) {
        if (std::tie(other.onlyNear, other.rank, other.grab.part) < std::tie(onlyNear, rank, grab.part))
            *this = other;
    }
};

struct Ball {
    glm::vec3 centre{0};
    float radius = 0;

    [[nodiscard]] Ball placed(const Placement& at) const {
        return {at.position + at.rotation * (centre * at.scale), radius * at.scale};
    }

    [[nodiscard]] bool isTouchedBy(const PickRay& ray) const {
        const float depth = glm::dot(centre - ray.origin, ray.direction);
        const glm::vec3 aside = centre - ray.at(depth);
        const float reach = radius + ray.reachAt(depth + radius);
        return depth > -radius && glm::dot(aside, aside) <= reach * reach;
    }
};

std::vector<Ball> ballsOf(const Skeleton& skeleton) {
    std::vector<Ball> balls;
    for (const Prototype& prototype : skeleton.prototypes) {
        Bounds box;
        for (const Vertex& vertex : prototype.mesh->vertices)
            box.include(vertex.position);
        balls.push_back(box.empty() ? Ball{} : Ball{(box.min + box.max) / 2.F, glm::length(box.size()) / 2});
    }
    return balls;
}

void pickStem(const Skeleton& skeleton, std::uint32_t index, float shown, const PickRay& ray,
              Candidate& best) {
    const Stem& stem = skeleton.stems[index];
    const std::span<const StemSample> samples = skeleton.samplesOf(stem);
    const auto across = [&](glm::vec3 vector) {
        return vector - ray.direction * glm::dot(vector, ray.direction);
    };
    for (std::size_t i = 0; static_cast<float>(i) < shown * stem.joints; ++i) {
        const glm::vec3 start = across(samples[i].position - ray.origin);
        const glm::vec3 step = across(samples[i + 1].position - samples[i].position);
        const float t = glm::clamp(-glm::dot(start, step) / std::max(glm::dot(step, step), 1e-20F), 0.F,
                                   std::min(shown * stem.joints - static_cast<float>(i), 1.F));
        const float aside = glm::length(start + step * t);
        const float radius = glm::mix(samples[i].radius, samples[i + 1].radius, t);
        const float depth =
            glm::dot(glm::mix(samples[i].position, samples[i + 1].position, t) - ray.origin, ray.direction);
        if (depth <= 0 || aside > radius + ray.reachAt(depth))
            continue;
        const bool onlyNear = aside > std::max(radius, closeShare * ray.reachAt(depth));
        const float along = (static_cast<float>(i) + t) / stem.joints;
        best.offer({onlyNear,
                    onlyNear ? (aside - radius) / ray.reachAt(depth)
                             : depth - std::sqrt(std::max(radius * radius - aside * aside, 0.F)),
                    {{Part::Kind::Stem, index}, along, skeleton.sampleAt(stem, along).position}});
    }
}

bool isSolidAt(const Texture* texture, glm::vec2 uv) {
    if (!texture || !texture->hasCutout)
        return true;
    const glm::ivec2 size(texture->width, texture->height);
    const glm::ivec2 pixel = glm::clamp(glm::ivec2(glm::fract(glm::vec2(uv.x, 1 - uv.y)) * glm::vec2(size)),
                                        glm::ivec2(0), size - 1);
    return texture->pixels[static_cast<std::size_t>(pixel.y) * size.x + pixel.x].a >= 128;
}

/// How far along the ray a placed mesh is first met.
std::optional<float> meet(const Mesh& mesh, const Placement& at, const Texture* texture, const PickRay& ray) {
    const glm::dquat back = glm::conjugate(at.rotation);
    const glm::dvec3 origin = back * glm::dvec3(ray.origin - at.position) / double{at.scale};
    const glm::dvec3 direction = back * glm::dvec3(ray.direction);
    std::optional<float> nearest;
    const auto test = [&](unsigned first, unsigned second, unsigned third) {
        const Vertex& a = mesh.vertices[first];
        const Vertex& b = mesh.vertices[second];
        const Vertex& c = mesh.vertices[third];
        glm::dvec2 shares;
        double distance = 0;
        if (glm::intersectRayTriangle(origin, direction, glm::dvec3(a.position), glm::dvec3(b.position),
                                      glm::dvec3(c.position), shares, distance) &&
            distance > 0 &&
            isSolidAt(texture, a.uv + glm::mat2(b.uv - a.uv, c.uv - a.uv) * glm::vec2(shares)))
            nearest = std::min(static_cast<float>(distance) * at.scale,
                               nearest.value_or(std::numeric_limits<float>::max()));
    };
    for (const glm::uvec4 quad : mesh.quads) {
        test(quad.x, quad.y, quad.z);
        test(quad.x, quad.z, quad.w);
    }
    for (const glm::uvec3 triangle : mesh.triangles)
        test(triangle.x, triangle.y, triangle.z);
    return nearest;
}

/// The ray, and then a few more within its reach, for needles and lobes.
void pickOrgan(const Plant& plant, const Skeleton& skeleton, const Organ& organ, Part part,
               const PickRay& ray, Candidate& best) {
    const Prototype& prototype = skeleton.prototypes[organ.prototype];
    const PartStyle& style = plant.styles[skeleton.groupOf(prototype)];
    const Mesh worn = style.variants.empty()
                          ? Mesh()
                          : wearing(*prototype.mesh, style.variants[variantOf(organ, style.variants.size())]);
    const Mesh& mesh = style.variants.empty() ? *prototype.mesh : worn;
    const Texture* texture = plant.scene.materials[style.material].colourMap.get();
    if (const std::optional<float> depth = meet(mesh, organ.placement, texture, ray))
        return best.offer({false, *depth, {part, 1, ray.at(*depth)}});
    const glm::quat frame =
        turnedTowards(noTurn, {0, 1, 0}, ray.direction.y < 0 ? -ray.direction : ray.direction, 1);
    for (int side = 0; side < 6 && best.onlyNear && ray.reachAt(1) > 0; ++side) {
        const float share = side % 2 == 0 ? 0.45F : 0.9F;
        const glm::vec3 aside = faceOf(rolled(frame, 60.F * static_cast<float>(side))) * share;
        const PickRay beside{ray.origin + aside * ray.radius,
                             glm::normalize(ray.direction + aside * ray.spread)};
        if (const std::optional<float> depth = meet(mesh, organ.placement, texture, beside))
            best.offer({true, share, {part, 1, beside.at(*depth)}});
    }
}

/// Calls `gather(index, found)` in parallel, and joins what it finds in order.
template <typename T, typename Gather>
std::vector<T> gathered(std::size_t count, const Gather& gather) {
    constexpr std::size_t blockSize = 8192;
    std::vector<std::vector<T>> blocks((count + blockSize - 1) / blockSize);
    forEachBlock(count, blockSize, {}, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i)
            gather(static_cast<std::uint32_t>(i), blocks[first / blockSize]);
    });
    std::vector<T> all;
    for (const std::vector<T>& block : blocks)
        all.insert(all.end(), block.begin(), block.end());
    return all;
}

} // namespace

std::optional<Grab> PlantParts::pick(const PickRay& ray, Pickable pickable) const {
    const Skeleton& skeleton = *m_skeleton;
    Candidate best;
    for (std::uint32_t i = 0; pickable != Pickable::Organs && i < skeleton.stems.size(); ++i) {
        const StemSample& base = skeleton.samples[skeleton.stems[i].firstSample];
        if (Ball{base.position, 1.5F * skeleton.stems[i].length + 4 * base.radius}.isTouchedBy(ray))
            pickStem(skeleton, i, shownOf(i), ray, best);
    }
    if (pickable != Pickable::Stems) {
        std::vector<Ball> balls = ballsOf(skeleton);
        // A picture can widen the card that wears it.
        for (std::size_t i = 0; i < balls.size(); ++i)
            balls[i].radius *=
                m_plant->styles[skeleton.groupOf(skeleton.prototypes[i])].variants.empty() ? 1.F : 1.5F;
        using Touched = std::pair<float, std::uint32_t>;
        std::vector<Touched> touched =
            gathered<Touched>(skeleton.organs.size(), [&](std::uint32_t i, std::vector<Touched>& found) {
                const Organ& organ = skeleton.organs[i];
                if (const Ball ball = balls[organ.prototype].placed(organ.placement);
                    ball.isTouchedBy(ray) && showsOrgan(i))
                    found.emplace_back(glm::dot(ball.centre - ray.origin, ray.direction) - ball.radius, i);
            });
        std::ranges::sort(touched);
        for (const auto& [nearest, i] : touched)
            if (best.onlyNear || nearest < best.rank)
                pickOrgan(*m_plant, skeleton, skeleton.organs[i], withWhatItBears(i), ray, best);
    }
    return best.isFound() ? std::optional(best.grab) : std::nullopt;
}

std::vector<Part> PlantParts::within(const std::function<bool(glm::vec3)>& holds, Pickable pickable) const {
    const Skeleton& skeleton = *m_skeleton;
    std::vector<Part> parts =
        gathered<Part>(pickable == Pickable::Organs ? 0 : skeleton.stems.size(),
                       [&](std::uint32_t i, std::vector<Part>& found) {
                           if (const Part stem{Part::Kind::Stem, i};
                               std::ranges::any_of(axisOf(stem), holds, &StemSample::position))
                               found.push_back(stem);
                       });
    const std::vector<Ball> balls = ballsOf(skeleton);
    std::ranges::copy(gathered<Part>(pickable == Pickable::Stems ? 0 : skeleton.organs.size(),
                                     [&](std::uint32_t i, std::vector<Part>& found) {
                                         const Organ& organ = skeleton.organs[i];
                                         if (showsOrgan(i) &&
                                             holds(balls[organ.prototype].placed(organ.placement).centre))
                                             found.push_back(withWhatItBears(i));
                                     }),
                      std::back_inserter(parts));
    return parts;
}

} // namespace meristem
