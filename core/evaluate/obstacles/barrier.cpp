#include "core/evaluate/obstacles/barrier.h"

#include "core/math/direction.h"

#include <list>
#include <mutex>

namespace meristem {
namespace {

/// For a place with no negative coordinate. The nearest point is place * half^2 / (t + half^2), for the t
/// that puts it on the surface. With Newton's method on the reciprocal of its norm, t rises to that from
/// below.
template <int axes>
std::pair<float, glm::vec<axes, float>> nearestOnEllipsoid(glm::vec<axes, double> place,
                                                           glm::vec<axes, double> half) {
    using Vector = glm::vec<axes, double>;
    double least = half[0];
    for (int i = 1; i < axes; ++i)
        least = std::min(least, half[i]);
    place = glm::max(place, least * 1e-9);
    const Vector excess = half * half - least * least;
    double shifted = 0;
    for (int i = 0; i < axes; ++i)
        shifted = std::max(shifted, half[i] * place[i] - excess[i]);
    for (int round = 0; round < 50; ++round) {
        const Vector unit = half * place / (shifted + excess);
        const double norm = glm::length(unit);
        if (norm < 1 + 1e-9)
            break;
        shifted += (norm - 1) * norm * norm / glm::dot(unit, unit / (shifted + excess));
    }
    const Vector outward = place / (shifted + excess);
    return {static_cast<float>((shifted - least * least) * glm::length(outward)), glm::normalize(outward)};
}

/// The overlap of solids whose normals are square to each other.
Nearness overlap(Nearness a, Nearness b) {
    if (a.distance <= 0 || b.distance <= 0)
        return a.distance > b.distance ? a : b;
    const glm::vec3 away = a.normal * a.distance + b.normal * b.distance;
    return {glm::length(away), unitOr(away, a.normal)};
}

} // namespace

std::shared_ptr<const MeshProbe> keptProbe(const std::shared_ptr<const ImportedModel>& model,
                                           std::pair<bool, glm::vec3> stretch,
                                           std::span<const ImportedModel::Piece> pieces,
                                           const std::stop_token& stop) {
    struct Kept {
        std::weak_ptr<const ImportedModel> model;
        std::pair<bool, glm::vec3> stretch;
        std::shared_ptr<const MeshProbe> probe;
    };
    constexpr std::size_t mostKept = 8;
    static std::mutex mutex;
    static std::list<Kept> kept;

    std::unique_lock lock(mutex);
    kept.remove_if([](const Kept& each) { return each.model.expired(); });
    for (const Kept& each : kept)
        if (each.model.lock() == model && each.stretch == stretch)
            return each.probe;
    lock.unlock();

    std::vector<std::shared_ptr<const Mesh>> meshes;
    for (const ImportedModel::Piece& piece : pieces)
        meshes.push_back(piece.mesh);
    auto probe = std::make_shared<const MeshProbe>(meshes, stop);
    lock.lock();
    if (!stop.stop_requested())
        kept.push_front({model, stretch, probe});
    kept.resize(std::min(kept.size(), mostKept));
    return probe;
}

Barrier::Barrier(const Node& node, std::span<const ImportedModel::Piece> meshes, const std::stop_token& stop)
    : behaviour(node[obstacleType().behaviour]),
      dropsOrgans(node[obstacleType().organs] == Obstacle::Organs::Drop), m_shape(node[obstacleType().shape]),
      m_half(obstacleSize(node) / 2.F) {
    const Obstacle& type = obstacleType();
    const auto used = [&](Key<Number> key) {
        return node.uses(type.parameters()[key.index]) ? static_cast<float>(node[key].value) : 0;
    };
    margin = used(type.margin);
    softness = used(type.softness);
    reach = used(type.reach);
    cling = used(type.cling);
    hang = used(type.hang);
    faceOut = used(type.faceOut);
    shingle = used(type.shingle);

    const Placement placement = obstaclePlacement(node);
    m_axes = glm::mat3_cast(placement.rotation);
    m_centre = placement.position + m_axes[1] * (isGround() || isMesh() ? 0 : m_half.y);
    if (isMesh())
        m_probe = keptProbe(importModel(node[type.file].path),
                            {node[type.fit], node[type.fit]
                                                 ? obstacleSize(node)
                                                 : glm::vec3(static_cast<float>(node[type.scale].value))},
                            meshes, stop);
}

Nearness Barrier::nearestOnPrimitive(glm::vec3 place) const {
    if (m_shape == Obstacle::Shape::Sphere) {
        const auto [distance, normal] = nearestOnEllipsoid<3>(place, m_half);
        return {distance, normal};
    }
    const glm::vec3 past = place - m_half;
    const Nearness ends{past.y, {0, 1, 0}};
    if (m_shape == Obstacle::Shape::Box)
        return overlap(overlap({past.x, {1, 0, 0}}, {past.z, {0, 0, 1}}), ends);
    const auto [distance, normal] = nearestOnEllipsoid<2>({place.x, place.z}, {m_half.x, m_half.z});
    return overlap({distance, {normal.x, 0, normal.y}}, ends);
}

std::optional<Nearness> Barrier::nearest(glm::vec3 point, float within) const {
    const glm::vec3 place = local(point);
    std::optional<Nearness> found;
    if (isGround()) {
        found = {place.y, {0, 1, 0}};
    } else if (isMesh()) {
        found = m_probe->nearest(place, within);
    } else if (glm::all(glm::lessThanEqual(glm::abs(place), m_half + within))) {
        found = nearestOnPrimitive(glm::abs(place));
        found->normal = glm::mix(found->normal, -found->normal, glm::lessThan(place, glm::vec3(0)));
    }
    if (!found || found->distance > within)
        return std::nullopt;
    return Nearness{found->distance, m_axes * found->normal};
}

std::optional<Nearness> Barrier::firstHit(const Ray& ray) const {
    if (isMesh()) {
        const auto hit = m_probe->firstHit({local(ray.origin), ray.direction * m_axes, ray.reach});
        return hit ? std::optional(Nearness{hit->distance, m_axes * hit->normal}) : std::nullopt;
    }
    // The solid is convex, so the ray is clear up to each tangent plane.
    float along = 0;
    for (int round = 0; round < 20 && along < ray.reach; ++round) {
        const auto near = nearest(ray.origin + ray.direction * along, ray.reach - along);
        const float closing = near ? -glm::dot(near->normal, ray.direction) : 0;
        if (!near || closing < 1e-5F)
            break;
        if (near->distance < 1e-3F * ray.reach)
            return Nearness{along, near->normal};
        along += near->distance / closing;
    }
    return std::nullopt;
}

bool Barrier::contains(glm::vec3 point, float depth) const {
    if (isMesh())
        return m_probe->encloses(local(point)) && !m_probe->nearest(local(point), depth);
    const auto near = nearest(point, 0);
    return near && near->distance < -depth;
}

} // namespace meristem
