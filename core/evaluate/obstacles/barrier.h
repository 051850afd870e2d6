#pragma once

#include "core/components/obstacle.h"
#include "core/trace/mesh_probe.h"

namespace meristem {

/// A probe of a model's `pieces`, which have been fitted to a size or else scaled, as `stretch` says. It is
/// kept for as long as the model is, so that moving a slider builds nothing anew.
std::shared_ptr<const MeshProbe> keptProbe(const std::shared_ptr<const ImportedModel>& model,
                                           std::pair<bool, glm::vec3> stretch,
                                           std::span<const ImportedModel::Piece> pieces,
                                           const std::stop_token& stop);

/// An obstacle's shape where it stands, and how the plant takes it. Safe to use from several threads.
class Barrier {
public:
    /// The ground at the plant's foot.
    Barrier() = default;
    /// `meshes` are the node's obstacleMeshes().
    Barrier(const Node& node, std::span<const ImportedModel::Piece> meshes, const std::stop_token& stop);

    /// Empty if it is farther than `within`. The distance is negative inside, except in a mesh.
    [[nodiscard]] std::optional<Nearness> nearest(glm::vec3 point, float within) const;
    /// Where a ray from outside enters it. The distance is along the ray.
    [[nodiscard]] std::optional<Nearness> firstHit(const Ray& ray) const;
    /// Whether a point lies inside by more than `depth`.
    [[nodiscard]] bool contains(glm::vec3 point, float depth) const;

    [[nodiscard]] bool isGround() const { return m_shape == Obstacle::Shape::Ground; }
    [[nodiscard]] bool isMesh() const { return m_shape == Obstacle::Shape::Mesh; }

    // As the node's parameters. Those that its behaviour does not use are zero.
    Obstacle::Behaviour behaviour = Obstacle::Behaviour::Bend;
    float margin = 0;
    float softness = 0;
    float reach = 0;
    float cling = 0;
    float hang = 0;
    float faceOut = 0;
    float shingle = 0;
    bool dropsOrgans = false;

private:
    [[nodiscard]] glm::vec3 local(glm::vec3 point) const { return (point - m_centre) * m_axes; }
    [[nodiscard]] Nearness nearestOnPrimitive(glm::vec3 place) const;

    Obstacle::Shape m_shape = Obstacle::Shape::Ground;
    glm::mat3 m_axes{1};
    glm::vec3 m_centre{0};
    glm::vec3 m_half{0};
    std::shared_ptr<const MeshProbe> m_probe;
};

/// Those that one part of the plant grows below.
using Barriers = std::vector<const Barrier*>;

} // namespace meristem
