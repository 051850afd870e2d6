#include "core/trace/mesh_probe.h"

#include "core/math/direction.h"
#include "core/trace/embree_scene.h"
#include "core/trace/surface_lookup.h"

#include <array>

namespace meristem {
namespace {

using Triangle = std::array<glm::vec3, 3>;

glm::dvec3 closestOn(const Triangle& triangle, glm::dvec3 point) {
    const std::array<glm::dvec3, 3> corners{triangle[0], triangle[1], triangle[2]};
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    std::optional<glm::dvec3> onRim;
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::dvec3 edge = corners[(i + 1) % 3] - corners[i];
        const glm::dvec3 arm = point - corners[i];
        if (glm::dot(glm::cross(edge, arm), normal) > 0)
            continue;
        const double share = glm::dot(arm, edge) / std::max(glm::dot(edge, edge), 1e-300);
        const glm::dvec3 place = corners[i] + edge * glm::clamp(share, 0.0, 1.0);
        if (!onRim || glm::distance(place, point) < glm::distance(*onRim, point))
            onRim = place;
    }
    return onRim ? *onRim
                 : point - normal * (glm::dot(point - corners[0], normal) / glm::dot(normal, normal));
}

struct Search {
    const Triangle* triangles;
    glm::dvec3 point;
    double distance;
    /// Covers Embree's rounding, so that it offers every triangle of a tie.
    float slack;
    std::optional<unsigned> found;
    glm::dvec3 closest{0};
};

bool visitTriangle(RTCPointQueryFunctionArguments* arguments) {
    Search& search = *static_cast<Search*>(arguments->userPtr);
    const glm::dvec3 place = closestOn(search.triangles[arguments->primID], search.point);
    const double distance = glm::distance(place, search.point);
    // Ties go by number, since the order of visits is Embree's own.
    if (distance > search.distance || (distance == search.distance && arguments->primID > search.found))
        return false;
    search.found = arguments->primID;
    search.closest = place;
    search.distance = distance;
    arguments->query->radius = static_cast<float>(distance) * 1.0001F + search.slack;
    return true;
}

glm::vec3 normalOf(const Triangle& triangle) {
    return unitOr(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), {0, 1, 0});
}

} // namespace

struct MeshProbe::Index {
    std::vector<Triangle> triangles;
    Bounds bounds;
    /// Surfaces that lie closer together than this are one.
    float grain = 0;
    /// Null if building it was stopped.
    embree::EmbreeScene scene;
};

MeshProbe::MeshProbe(std::span<const std::shared_ptr<const Mesh>> meshes, const std::stop_token& stop)
    : m_index(std::make_unique<Index>()) {
    std::vector<Triangle>& triangles = m_index->triangles;
    for (const std::shared_ptr<const Mesh>& mesh : meshes)
        for (std::size_t i = 0; i < mesh->triangleCount(); ++i) {
            const glm::uvec3 corners = cornersOf(*mesh, i);
            Triangle& triangle = triangles.emplace_back();
            for (int k = 0; k < 3; ++k)
                m_index->bounds.include(triangle[k] = mesh->vertices[corners[k]].position);
        }
    if (triangles.empty())
        return;
    m_index->grain = 2e-6F * glm::length(glm::max(m_index->bounds.max, -m_index->bounds.min));
    RTCGeometry geometry = rtcNewGeometry(embree::device(), RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* points = embree::newBuffer<glm::vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
                                                3 * triangles.size());
    auto* corners =
        embree::newBuffer<glm::uvec3>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, triangles.size());
    for (unsigned i = 0; i < triangles.size(); ++i) {
        points = std::ranges::copy(triangles[i], points).out;
        corners[i] = 3 * i + glm::uvec3(0, 1, 2);
    }
    embree::EmbreeScene scene(rtcNewScene(embree::device()));
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
    embree::attach(scene.get(), geometry, 0);
    if (embree::commit(scene.get(), stop))
        m_index->scene = std::move(scene);
}

MeshProbe::~MeshProbe() = default;

std::optional<Nearness> MeshProbe::nearest(glm::vec3 point, float within) const {
    if (!m_index->scene)
        return std::nullopt;
    Search search{m_index->triangles.data(), point, within, m_index->grain};
    RTCPointQuery query{point.x, point.y, point.z, 0, within};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(m_index->scene.get(), &query, &context, visitTriangle, &search);
    if (!search.found)
        return std::nullopt;
    if (search.distance > m_index->grain)
        return Nearness{static_cast<float>(search.distance),
                        (search.point - search.closest) / search.distance};
    // What lies in the surface counts as lying on top of it.
    const glm::vec3 normal = normalOf(m_index->triangles[*search.found]);
    return Nearness{0, normal.y < 0 ? -normal : normal};
}

std::optional<Nearness> MeshProbe::firstHit(const Ray& ray) const {
    if (!m_index->scene)
        return std::nullopt;
    RTCRayHit query{embree::embreeRay(ray), {}};
    query.ray.tnear = m_index->grain;
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    embree::cast(rtcIntersect1, m_index->scene.get(), query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return std::nullopt;
    const glm::vec3 normal = normalOf(m_index->triangles[query.hit.primID]);
    return Nearness{query.ray.tfar, glm::dot(normal, ray.direction) > 0 ? -normal : normal};
}

int MeshProbe::surfacesOnWay(glm::vec3 point, int way) const {
    constexpr int mostSurfaces = 32;
    // Askew, so that no ray runs along the edges of a building.
    static const glm::mat3 axes = glm::mat3_cast(rolled(pitched(noTurn, 7), 19));
    Ray ray{point, way < 3 ? axes[way] : -axes[way - 3]};
    int passed = 0;
    for (auto hit = firstHit(ray); hit && passed < mostSurfaces; hit = firstHit(ray), ++passed)
        ray.origin += ray.direction * (hit->distance + 4 * m_index->grain);
    return passed;
}

bool MeshProbe::encloses(glm::vec3 point) const {
    if (glm::clamp(point, m_index->bounds.min, m_index->bounds.max) != point)
        return false;
    int waysOut = 0;
    for (int way = 0; way < 6 && waysOut < 2; ++way)
        waysOut += surfacesOnWay(point, way) % 2 == 0 ? 1 : 0;
    return waysOut < 2;
}

bool MeshProbe::surrounds(glm::vec3 point) const {
    if (glm::clamp(point, m_index->bounds.min, m_index->bounds.max) != point)
        return false;
    int odd = 0;
    int open = 0;
    for (int way = 0; way < 6 && odd < 4; ++way) {
        const int passed = surfacesOnWay(point, way);
        odd += passed % 2;
        open += passed == 0 ? 1 : 0;
        if (open > 0 && way + 1 - odd > 2)
            return false;
    }
    return true;
}

} // namespace meristem
