#include "core/mesh/needle_shoot.h"

#include "core/math/hash.h"
#include "core/mesh/blade.h"
#include "core/mesh/grid_mesh.h"
#include "core/mesh/shading.h"

namespace meristem {
namespace {

/// The main shoot, or a side shoot.
struct Axis {
    Placement base;
    float curl;
    /// The share that is bare.
    float start;
    /// The straight pieces that it is meshed in.
    int pieces;

    [[nodiscard]] float clothedLength() const { return base.scale * std::max(1 - start, 0.01F); }

    [[nodiscard]] StemSample at(float along) const {
        const float place = along * static_cast<float>(pieces);
        const float below = std::min(std::floor(place), static_cast<float>(pieces - 1));
        const Blade arc{.curl = curl};
        const glm::vec3 point =
            glm::mix(arc.midrib(below / static_cast<float>(pieces)).position,
                     arc.midrib((below + 1) / static_cast<float>(pieces)).position, place - below);
        return {base.rotation * arc.midrib(along).frame,
                base.position + base.rotation * (point * base.scale)};
    }
};

/// From -1 to 1, and fixed for each needle or shoot and purpose.
float jitter(int index, std::uint64_t purpose) {
    return signedFromHash(hashPair(static_cast<std::uint64_t>(index), purpose));
}

Axis mainAxis(const NeedleShoot& shoot) {
    return {{noTurn, glm::vec3(0), shoot.isTuft ? 0.F : 1.F},
            shoot.isTuft ? 0 : shoot.curl,
            shoot.start,
            1 + static_cast<int>(std::abs(shoot.curl) / 25)};
}

std::vector<Axis> axesOf(const NeedleShoot& shoot) {
    std::vector<Axis> axes{mainAxis(shoot)};
    for (int i = 0; i < shoot.sideShoots; ++i) {
        const float rank = static_cast<float>(i) / static_cast<float>(shoot.sideShoots);
        const StemSample at = axes.front().at(glm::mix(shoot.start, 1.F, 0.05F + 0.75F * rank));
        const float side = i % 2 == 0 ? 1 : -1;
        const float droop = shoot.curl * 0.3F + 35 * shoot.disorder * jitter(i, 1);
        const float angle = shoot.sideAngle * (1 + 0.3F * shoot.disorder * jitter(i, 2));
        const float length =
            shoot.sideLength * (1 - 0.65F * rank) * (1 + 0.4F * shoot.disorder * jitter(i, 3));
        axes.push_back({{pitched(yawed(at.frame, side * angle), droop), at.position, length}, 0, 0.08F, 1});
    }
    return axes;
}

void addWood(Mesh& mesh, const Axis& axis, float width) {
    addGrid(mesh, 3, axis.pieces, [&](int column, int row) {
        const float along = static_cast<float>(row) / static_cast<float>(axis.pieces);
        const StemSample at = axis.at(along);
        const glm::vec3 outward = faceOf(rolled(at.frame, 120.F * static_cast<float>(column)));
        return Vertex{at.position + outward * (width / 2 * std::sqrt(1 - along)),
                      outward,
                      {0.497F + 0.002F * static_cast<float>(column), 0.01F + 0.05F * along}};
    });
}

/// Where a needle stands. `rank` is from 0 for the lowest of its shoot to 1 for the highest.
struct NeedleSite {
    StemSample base;
    float rank;
    int index;
};

glm::quat needleFrame(const NeedleShoot& shoot, const NeedleSite& site) {
    // A tuft's needles fill its cone evenly, and a shoot's close over its tip.
    const float spread =
        shoot.isTuft ? std::sqrt(1 - site.rank) : 1 - 0.75F * glm::smoothstep(0.75F, 1.F, site.rank);
    const float around =
        withinOneTurn(goldenAngle * site.index) + 40 * shoot.disorder * jitter(site.index, 4);
    const float angle = shoot.needleAngle * (spread + 0.4F * shoot.disorder * jitter(site.index, 5));
    return site.base.frame *
           pitched(rolled(noTurn, glm::mix(around, std::copysign(90.F, around), shoot.flatness)), angle);
}

void addNeedle(Mesh& mesh, const NeedleShoot& shoot, const NeedleSite& site) {
    const glm::quat frame = needleFrame(shoot, site);
    const float length = shoot.needleLength * (1 + 0.4F * shoot.disorder * jitter(site.index, 6));
    // Each is rolled by chance, so that a brush is as dense from one side as from another. Combed, they lie
    // flat.
    const glm::vec3 localUp = glm::conjugate(frame) * faceOf(site.base.frame);
    const SinCos roll = sinCos(90 * jitter(site.index, 7));
    const glm::vec2 lying = glm::vec2(localUp.x, localUp.z) * (4 * shoot.flatness);
    const glm::vec2 chance(roll.sin, roll.cos);
    const glm::vec2 face = glm::normalize(lying + (glm::dot(lying, chance) < 0 ? -chance : chance));

    const Blade arc{.curl = shoot.segments > 1 ? shoot.needleCurl : 0};
    addGrid(mesh, 1, shoot.segments, [&](int column, int row) {
        const float along = static_cast<float>(row) / static_cast<float>(shoot.segments);
        const bool isPoint = row == shoot.segments || (row == 0 && shoot.segments > 1);
        const float across = isPoint ? 0 : static_cast<float>(column) - 0.5F;
        const StemSample rib = arc.midrib(along);
        const glm::vec3 point =
            rib.position + rib.frame * glm::vec3(face.y, 0, -face.x) * (across * shoot.needleWidth);
        const float age = shoot.isTuft ? along : glm::mix(site.rank, along, 0.45F);
        return Vertex{site.base.position + frame * (point * length),
                      frame * (rib.frame * glm::vec3(face.x, 0, face.y)),
                      {0.5F + 0.02F * across, 0.05F + 0.9F * age}};
    });
}

} // namespace

StemSample NeedleShoot::tip() const {
    return mainAxis(*this).at(1);
}

Mesh NeedleShoot::mesh() const {
    const std::vector<Axis> axes = axesOf(*this);
    float total = 0;
    for (const Axis& axis : axes)
        total += axis.clothedLength();

    Mesh made;
    float covered = 0;
    int index = 0;
    for (const Axis& axis : axes) {
        if (!isTuft && width > 0)
            addWood(made, axis, width * std::sqrt(axis.base.scale));
        covered += axis.clothedLength();
        const int first = index;
        const int last =
            isTuft ? needles : static_cast<int>(std::lround(static_cast<float>(needles) * covered / total));
        for (; index < last; ++index) {
            const float rank = (static_cast<float>(index - first) + 0.5F) / static_cast<float>(last - first);
            addNeedle(made, *this, {axis.at(glm::mix(axis.start, 1.F, rank)), rank, index});
        }
    }
    mendFaces(made);
    return made;
}

} // namespace meristem
