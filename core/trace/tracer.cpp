#include "core/trace/tracer.h"

#include "core/math/rotation.h"
#include "core/trace/embree_scene.h"
#include "core/trace/surface_lookup.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <span>

namespace meristem {

using namespace embree;

namespace {

/// An instance costs Embree about as much to hold and to enter as this many triangles.
constexpr std::size_t mostTrianglesToCopy = 48;
constexpr Placement inPlace{noTurn, {0, 0, 0}, 1};

struct TracedPart {
    const ScenePart* part;
    const SceneMaterial* material;
    /// Of one copy.
    unsigned triangles;
    /// Embree's id of its geometry, or of the first of its instances.
    unsigned firstId;
};

void skipCutOuts(const RTCFilterFunctionNArguments* arguments) {
    const auto& traced = *static_cast<const TracedPart*>(arguments->geometryUserPtr);
    const unsigned count = arguments->N;
    for (unsigned i = 0; i < count; ++i)
        if (arguments->valid[i] != 0 &&
            isCutAway(*traced.part->mesh, *traced.material->colourMap,
                      {RTCHitN_primID(arguments->hit, count, i) % traced.triangles,
                       {RTCHitN_u(arguments->hit, count, i), RTCHitN_v(arguments->hit, count, i)}}))
            arguments->valid[i] = 0;
}

RTCGeometry copiesOf(TracedPart& traced, std::span<const Placement> placements) {
    const Mesh& mesh = *traced.part->mesh;
    RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* points = newBuffer<glm::vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
                                        placements.size() * mesh.vertices.size());
    auto* corners = newBuffer<glm::uvec3>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3,
                                          placements.size() * traced.triangles);
    unsigned firstPoint = 0;
    for (const Placement& placement : placements) {
        const glm::mat3 turn = glm::mat3_cast(placement.rotation) * placement.scale;
        for (const Vertex& vertex : mesh.vertices)
            *points++ = placement.position + turn * vertex.position;
        for (std::size_t triangle = 0; triangle < traced.triangles; ++triangle)
            *corners++ = cornersOf(mesh, triangle) + firstPoint;
        firstPoint += static_cast<unsigned>(mesh.vertices.size());
    }
    if (traced.material->colourMap && traced.material->colourMap->hasCutout) {
        rtcSetGeometryUserData(geometry, &traced);
        rtcSetGeometryIntersectFilterFunction(geometry, skipCutOuts);
        rtcSetGeometryOccludedFilterFunction(geometry, skipCutOuts);
    }
    return geometry;
}

RTCGeometry instanceOf(RTCScene prototype, const Placement& placement) {
    glm::mat4x3 transform(glm::mat3_cast(placement.rotation) * placement.scale);
    transform[3] = placement.position;
    RTCGeometry instance = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, prototype);
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, glm::value_ptr(transform));
    return instance;
}

} // namespace

struct Tracer::Index {
    Scene scene;
    std::vector<TracedPart> parts;
    /// Null if building it was stopped.
    EmbreeScene top;
};

Tracer::Tracer(const Scene& scene, const std::stop_token& stop)
    : m_index(std::make_unique<Index>(scene)),
      m_clearance(4e-6F * glm::length(scene.geometry->bounds.size())) {
    EmbreeScene top(rtcNewScene(device()));
    // Embree keeps their addresses.
    m_index->parts.reserve(scene.geometry->parts.size());
    unsigned id = 0;
    for (const ScenePart& part : scene.geometry->parts) {
        TracedPart& traced =
            m_index->parts.emplace_back(TracedPart{&part, &m_index->scene.materials[part.material],
                                                   static_cast<unsigned>(part.mesh->triangleCount()), id});
        if (part.instances.empty()) {
            attach(top.get(), copiesOf(traced, {&inPlace, 1}), id++);
        } else if (traced.triangles <= mostTrianglesToCopy) {
            attach(top.get(), copiesOf(traced, part.instances), id++);
        } else {
            const EmbreeScene prototype(rtcNewScene(device()));
            attach(prototype.get(), copiesOf(traced, {&inPlace, 1}), 0);
            if (!commit(prototype.get(), stop))
                return;
            for (const Placement& placement : part.instances)
                attach(top.get(), instanceOf(prototype.get(), placement), id++);
        }
        if (stop.stop_requested())
            return;
    }
    if (commit(top.get(), stop))
        m_index->top = std::move(top);
}

Tracer::~Tracer() = default;

std::optional<Surface> Tracer::trace(const Ray& ray) const {
    if (!m_index->top)
        return std::nullopt;
    RTCRayHit query{embreeRay(ray), {}};
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    cast(rtcIntersect1, m_index->top.get(), query);
    const RTCHit& hit = query.hit;
    if (hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return std::nullopt;

    const unsigned id = hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? hit.geomID : hit.instID[0];
    const TracedPart& traced = *(std::ranges::upper_bound(m_index->parts, id, {}, &TracedPart::firstId) - 1);
    const ScenePart& part = *traced.part;
    const unsigned copy = id - traced.firstId + hit.primID / traced.triangles;
    return surfaceAt(*part.mesh, *traced.material, part.instances.empty() ? inPlace : part.instances[copy],
                     {hit.primID % traced.triangles, {hit.u, hit.v}},
                     {ray.origin, ray.direction, query.ray.tfar});
}

bool Tracer::isBlocked(const Ray& ray) const {
    if (!m_index->top)
        return false;
    RTCRay query = embreeRay(ray);
    cast(rtcOccluded1, m_index->top.get(), query);
    return query.tfar < 0;
}

} // namespace meristem
