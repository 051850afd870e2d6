#include "core/mesh/stem_mesher.h"

#include "core/base/parallel.h"
#include "core/mesh/fusion/fused_mesher.h"
#include "core/mesh/lanes.h"
#include "core/mesh/wood/path.h"
#include "core/mesh/wood/wood_mesher.h"
#include "core/mesh/wood/wood_surface.h"

namespace meristem {
namespace {

/// Where a stem goes in its node's mesh, and how its texture lies.
struct Tube {
    std::uint32_t firstVertex;
    std::uint32_t firstQuad;
    std::uint32_t firstTriangle;
    float repeatsAround;
    float vAtBase;
    float vAtTip;
    /// The bark shrinks along the stem as it does around it.
    bool followsTaper;
};

/// A point of a cross-section of radius 1, in the frame's X and Z.
struct RimPoint {
    glm::vec2 position;
    glm::vec2 normal;
    float around;
};

std::vector<RimPoint> traceRim(const Curve& outline, Section section) {
    const CurveSampler radiusAt(outline);
    const int sides = section.sides;
    std::vector<RimPoint> rim(sides + 1);
    for (int i = 0; i < sides; ++i) {
        const SinCos direction = sinCos(360.0 * i / sides);
        const float radius =
            radiusAt(static_cast<float>(i * section.ribs % sides) / static_cast<float>(sides));
        rim[i].position = radius * glm::vec2(direction.sin, direction.cos * (1 - section.flatness));
        rim[i].around = static_cast<float>(i) / static_cast<float>(sides);
    }
    for (int i = 0; i < sides; ++i) {
        const glm::vec2 along = rim[(i + 1) % sides].position - rim[(i + sides - 1) % sides].position;
        rim[i].normal = glm::normalize(glm::vec2(-along.y, along.x));
    }
    rim[sides] = {rim[0].position, rim[0].normal, 1};
    return rim;
}

/// Whether a polyline turns so sharply at an inner sample that each side has its own ring and normals.
bool isCrease(const StemSample& before, const StemSample& at) {
    constexpr float cosineOfHalfTurn = 0.94F;
    const glm::vec3 arriving = at.position - before.position;
    return glm::dot(arriving, headingOf(at.frame)) < cosineOfHalfTurn * glm::length(arriving);
}

unsigned ringCount(const Skeleton& skeleton, const Stem& stem) {
    unsigned rings = stem.segments + 1U;
    if (stem.polyline)
        for (std::uint32_t i = stem.firstSample + 1; i < stem.firstSample + stem.joints; ++i)
            rings += isCrease(skeleton.samples[i - 1], skeleton.samples[i]) ? 1 : 0;
    return rings;
}

/// The bark of a tube that follows its taper, from ring to ring.
struct TaperedBark {
    /// Moves up one segment, so that texels stay square there.
    void advance(const Skeleton& skeleton, const Stem& stem, int segment) {
        const auto segments = static_cast<float>(stem.segments);
        const auto radiusAt = [&](int ring) {
            const auto [below, t] = stem.locate(static_cast<float>(ring) / segments);
            return glm::mix(skeleton.samples[below].radius, skeleton.samples[below + 1].radius, t);
        };
        const float low = radiusAt(segment);
        // Texels can narrow only so far within one face. Past that, bark is let out at the seam.
        const float high = std::max(radiusAt(segment + 1), low / 2);
        const float length = stem.length / segments;
        v += length / std::max(girthPerRadius * std::sqrt(low * high) / repeats, stem.length / 1000);
        if (high > radiusAt(segment + 1))
            repeats *= radiusAt(segment + 1) / high;
    }

    /// Of a ring with few sides.
    static constexpr float girthPerRadius = 5.8F;
    float repeats;
    float v;
};

Buffer<Tube> planTubes(const Skeleton& skeleton, const std::vector<bool>& wanted, std::vector<Mesh>& meshes) {
    Buffer<Tube> tubes(skeleton.stems.size());
    std::vector<glm::uvec3> used(meshes.size(), glm::uvec3(0));
    for (std::size_t i = 0; i < tubes.size(); ++i) {
        const Stem& stem = skeleton.stems[i];
        if (!wanted[skeleton.groupOf(stem)])
            continue;
        // A whole number of repeats hides the seam, and the length follows, so that texels stay square.
        const float girth =
            2 * std::numbers::pi_v<float> * skeleton.samples[stem.firstSample + (stem.joints + 1) / 3].radius;
        const Tube* before = stem.continuesParent ? &tubes[stem.parent.stem] : nullptr;
        const float repeats = std::max(1.F, std::round(girth / stem.textureSize));
        const float base = before ? glm::fract(before->vAtTip) : 0;
        // Plants that have only plain tubes keep the bark that they were saved with.
        const bool followsTaper = !skeleton.surfaces.empty() && !stem.polyline;
        TaperedBark bark{repeats, base};
        for (int segment = 0; followsTaper && segment < stem.segments; ++segment)
            bark.advance(skeleton, stem, segment);
        const float tip =
            followsTaper ? bark.v : base + stem.length / std::max(girth / repeats, stem.length / 1000);

        glm::uvec3& at = used[skeleton.groupOf(stem)];
        tubes[i] = {at[0], at[1], at[2], repeats, base, tip, followsTaper};
        const unsigned sides = stem.section.sides;
        at += glm::uvec3(ringCount(skeleton, stem) * (sides + 1) + stem.caps(), stem.segments * sides,
                         stem.caps() * sides);
    }
    for (std::size_t node = 0; node < meshes.size(); ++node) {
        meshes[node].vertices.resize(used[node][0]);
        meshes[node].quads.resize(used[node][1]);
        meshes[node].triangles.resize(used[node][2]);
    }
    return tubes;
}

Vertex* fillVertices(const Skeleton& skeleton, const Stem stem, const Tube tube,
                     std::span<const RimPoint> rim, Vertex* vertex) {
    const float step = 1 / static_cast<float>(stem.segments);
    const auto ringAt = [&](int ring) {
        return stem.segments == stem.joints
                   ? skeleton.samples[stem.firstSample + ring]
                   : skeleton.sampleAt(stem, std::min(1.F, static_cast<float>(ring) * step));
    };
    StemSample here = ringAt(0);
    float radiusBefore = here.radius;
    glm::vec3 placeBefore = here.position;
    TaperedBark bark{tube.repeatsAround, tube.vAtBase};
    for (int ring = 0; ring <= stem.segments; ++ring) {
        const StemSample next = ring < stem.segments ? ringAt(ring + 1) : here;
        const float run = stem.length * step * (ring == 0 || ring == stem.segments ? 1.F : 2.F);
        const glm::vec2 slant = glm::normalize(glm::vec2(run, radiusBefore - next.radius));
        const LaneAxes axes(here.frame);
        const Lanes centre = toLanes(here.position);
        const float v = glm::mix(tube.vAtBase, tube.vAtTip, static_cast<float>(ring) * step);
        for (const RimPoint& point : rim)
            writeVertex(*vertex++,
                        centre + (axes.x * point.position.x + axes.z * point.position.y) * here.radius,
                        axes.y * slant.y + (axes.x * point.normal.x + axes.z * point.normal.y) * slant.x,
                        {point.around * tube.repeatsAround, v});
        if (tube.followsTaper) {
            if (ring > 0)
                bark.advance(skeleton, stem, ring - 1);
            // On a coarse bend a ring stands askew to the tube, and would shear the bark.
            const glm::vec3 way = wood::unitOr(next.position - placeBefore, headingOf(here.frame));
            const glm::vec2 rise =
                glm::vec2(glm::dot(way, fromLanes(axes.x)), glm::dot(way, fromLanes(axes.z))) *
                (bark.repeats / TaperedBark::girthPerRadius);
            for (Vertex* own = vertex - rim.size(); const RimPoint& point : rim)
                own++->uv = {tube.repeatsAround / 2 + (point.around - 0.5F) * bark.repeats,
                             bark.v + glm::dot(rise, point.position)};
        }
        radiusBefore = here.radius;
        placeBefore = here.position;
        here = next;
    }
    return vertex;
}

/// One straight joint of a polyline.
struct Joint {
    Joint(const StemSample& from, const StemSample& to)
        : length(glm::distance(from.position, to.position)),
          direction(length > 0 ? (to.position - from.position) / length : headingOf(from.frame)),
          slant(length > 0 ? glm::normalize(glm::vec2(length, from.radius - to.radius)) : glm::vec2(1, 0)) {}

    float length;
    glm::vec3 direction;
    /// The shares of the normal that point outward and forward.
    glm::vec2 slant;
};

Vertex* fillPolyline(std::span<const StemSample> samples, const Stem& stem, const Tube& tube,
                     std::span<const RimPoint> rim, Vertex* vertex) {
    float v = tube.vAtBase;
    // The joint's cross-section slides along it into the sample's plane, so the tube keeps its thickness.
    // With a `next` joint, the ring serves both.
    const auto addRing = [&](const StemSample& at, const Joint& joint, const Joint* next) {
        const glm::vec3 heading = headingOf(at.frame);
        const glm::mat3 square = glm::mat3_cast(turnedTowards(at.frame, heading, joint.direction, 1));
        const glm::vec3 slide = joint.direction / std::max(glm::dot(joint.direction, heading), 0.2F);
        const Lanes x = toLanes(at.radius * (square[0] - slide * glm::dot(square[0], heading)));
        const Lanes z = toLanes(at.radius * (square[2] - slide * glm::dot(square[2], heading)));
        const LaneAxes axes = next ? LaneAxes(at.frame) : LaneAxes(square);
        const glm::vec2 slant = next ? glm::normalize(joint.slant * joint.length +
                                                      next->slant * next->length + glm::vec2(1e-9F, 0))
                                     : joint.slant;
        const Lanes centre = toLanes(at.position);
        for (const RimPoint& point : rim)
            writeVertex(*vertex++, centre + x * point.position.x + z * point.position.y,
                        axes.y * slant.y + (axes.x * point.normal.x + axes.z * point.normal.y) * slant.x,
                        {point.around * tube.repeatsAround, v});
    };
    Joint joint(samples[0], samples[1]);
    addRing(samples[0], joint, nullptr);
    for (std::size_t i = 1; i < samples.size(); ++i) {
        v += (tube.vAtTip - tube.vAtBase) * joint.length / stem.length;
        const bool isLast = i + 1 == samples.size();
        const Joint next = isLast ? joint : Joint(samples[i], samples[i + 1]);
        const bool creased = !isLast && isCrease(samples[i - 1], samples[i]);
        addRing(samples[i], joint, isLast || creased ? nullptr : &next);
        if (creased)
            addRing(samples[i], next, nullptr);
        joint = next;
    }
    return vertex;
}

void fillCaps(std::span<const StemSample> samples, const Stem& stem, const Tube& tube, Vertex* vertex) {
    if (stem.capped) {
        const glm::vec3 heading = headingOf(samples.back().frame);
        *vertex++ = {samples.back().position + heading * (samples.back().radius / 2),
                     heading,
                     {tube.repeatsAround / 2, tube.vAtTip + tube.repeatsAround / 6}};
    }
    if (stem.cappedAtBase)
        *vertex = {samples[0].position,
                   -headingOf(samples[0].frame),
                   {tube.repeatsAround / 2, tube.vAtBase - tube.repeatsAround / 6}};
}

void fillFaces(std::span<const StemSample> samples, const Stem& stem, const Tube& tube, Mesh& mesh) {
    const unsigned sides = stem.section.sides;
    const glm::uvec4 corners(0, 1, sides + 2, sides + 1);
    glm::uvec4* quad = mesh.quads.data() + tube.firstQuad;
    unsigned ring = tube.firstVertex;
    for (int segment = 0; segment < stem.segments; ++segment, ring += sides + 1) {
        if (stem.polyline && segment > 0 && isCrease(samples[segment - 1], samples[segment]))
            ring += sides + 1;
        for (unsigned side = 0; side < sides; ++side)
            *quad++ = corners + (ring + side);
    }
    glm::uvec3* triangle = mesh.triangles.data() + tube.firstTriangle;
    if (stem.capped)
        for (unsigned side = 0; side < sides; ++side)
            *triangle++ = {ring + side, ring + side + 1, ring + sides + 1};
    if (stem.cappedAtBase)
        for (unsigned side = 0; side < sides; ++side)
            *triangle++ = {tube.firstVertex + side + 1, tube.firstVertex + side, ring + sides + stem.caps()};
}

std::vector<Mesh> meshTubes(const Skeleton& skeleton, const std::vector<bool>& wanted,
                            const std::stop_token& stop) {
    std::vector<Mesh> meshes(wanted.size());
    const Buffer<Tube> tubes = planTubes(skeleton, wanted, meshes);
    forEachBlock(tubes.size(), 128, stop, [&](std::size_t first, std::size_t last) {
        const Stem* traced = nullptr;
        std::vector<RimPoint> rim;
        for (std::size_t i = first; i < last && !stop.stop_requested(); ++i) {
            const Stem& stem = skeleton.stems[i];
            if (!wanted[skeleton.groupOf(stem)])
                continue;
            if (!traced || traced->node != stem.node || traced->section != stem.section) {
                rim = traceRim(skeleton.sections[stem.node], stem.section);
                traced = &stem;
            }
            Mesh& mesh = meshes[skeleton.groupOf(stem)];
            const auto samples = skeleton.samplesOf(stem);
            Vertex* const vertices = mesh.vertices.data() + tubes[i].firstVertex;
            fillCaps(samples, stem, tubes[i],
                     stem.polyline ? fillPolyline(samples, stem, tubes[i], rim, vertices)
                                   : fillVertices(skeleton, stem, tubes[i], rim, vertices));
            fillFaces(samples, stem, tubes[i], mesh);
        }
    });
    return meshes;
}

} // namespace

std::vector<Mesh> meshStems(const Skeleton& skeleton, const std::vector<bool>& wanted,
                            const std::stop_token& stop) {
    if (skeleton.surfaces.empty())
        return meshTubes(skeleton, wanted, stop);
    std::vector<bool> plain = wanted;
    for (const Stem& stem : skeleton.stems)
        if (surfaceOf(skeleton, stem.node))
            plain[skeleton.groupOf(stem)] = false;
    std::vector<Mesh> meshes = meshTubes(skeleton, plain, stop);
    meshWood(skeleton, wanted, meshes, stop);
    meshFused(skeleton, wanted, meshes, stop);
    return meshes;
}

} // namespace meristem
