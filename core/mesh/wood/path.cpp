#include "core/mesh/wood/path.h"

#include "core/math/hash.h"

namespace meristem::wood {
namespace {

/// Below this, floats could not tell the corners of a ring apart.
float finestAt(glm::vec3 position) {
    return 1e-5F * std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z), 1e-3F});
}

glm::vec3 sideOf(const glm::quat& frame) {
    return glm::cross(headingOf(frame), faceOf(frame));
}

class Tracer {
public:
    Tracer(const Limbs& limbs, const Relief& relief, Path& path)
        : m_limbs(limbs), m_relief(relief), m_path(path) {}

    void follow(std::uint32_t index) {
        const Stem& stem = m_limbs.stem(index);
        const auto samples = m_limbs.skeleton().samplesOf(stem);
        start(index, samples[0]);
        const bool adaptive = m_limbs.surface(index).adaptive;
        if (!adaptive && !stem.polyline) {
            for (int ring = 1; ring <= stem.segments; ++ring)
                add(m_limbs.skeleton().sampleAt(stem, static_cast<float>(ring) /
                                                          static_cast<float>(stem.segments)));
            return;
        }
        for (std::size_t joint = 0; joint < stem.joints; ++joint) {
            if (adaptive)
                divide(stem, samples[joint], samples[joint + 1],
                       stem.polyline || (joint + 1 == stem.joints && m_limbs.next(index) != noStem));
            add(samples[joint + 1]);
        }
    }

private:
    void start(std::uint32_t index, const StemSample& base) {
        const Stem& stem = m_limbs.stem(index);
        m_stem = index;

        if (m_path.empty()) {
            // A turn of its own keeps the bark of neighbours from lining up.
            const bool isRound = m_limbs.section(index).isLevel() && stem.section.flatness == 0;
            m_roll = sinCos(isRound && !m_relief.hasFoot() ? 360 * Random{1}.unit(stem.id) : 0);
            // The second shoot of a fork starts as thick as its parent, but must leave it through one side.
            m_thickest = stem.continuesParent ? 0.8F * std::max(base.radius, finestAt(base.position))
                                              : std::numeric_limits<float>::infinity();
            m_joinLength = stem.continuesParent ? 3 * base.radius : 0;
            add(base);
            return;
        }
        const Station& end = m_path.back();
        const glm::vec3 x =
            unitOr({glm::dot(end.x, sideOf(base.frame)), glm::dot(end.x, faceOf(base.frame)), 0}, {1, 0, 0});
        m_roll = {x.y, x.x};
        m_thickest = std::numeric_limits<float>::infinity();
        m_join = end.along;
        m_joinLength = std::min(3.5F * std::max(m_radius, base.radius), stem.length);
        m_joinRadius = m_radius;
    }

    void add(const StemSample& sample) {
        float along = 0;

        if (!m_path.empty()) {
            const float step = glm::distance(m_path.back().centre, sample.position);
            along = m_path.back().along + step;
            if (step < std::max(finestAt(sample.position), along * 1e-5F))
                return;
        }
        const bool isJoining = m_joinRadius > 0 && along < m_join + m_joinLength;
        const float radius = isJoining ? glm::mix(m_joinRadius, sample.radius,
                                                  glm::smoothstep(0.F, m_joinLength, along - m_join))
                                       : sample.radius;
        m_radius = std::max(std::min(std::max(radius, finestAt(sample.position)), m_thickest), radius / 5);
        const glm::mat3 axes = glm::mat3_cast(sample.frame);
        const float flared = m_radius * m_relief.flareAt(along);
        m_path.emplace_back() = {
            sample.position, flared, axes[0] * m_roll.cos + axes[2] * m_roll.sin, along, axes[1], 0, m_stem};
    }

    /// Adds stations within a joint, where its bend, the relief or a corner calls for them.
    void divide(const Stem& stem, const StemSample& from, const StemSample& to, bool endsInCorner) {
        const float stride = stem.polyline ? glm::distance(from.position, to.position) : stem.stride();
        const float tolerance = m_limbs.tolerance(m_stem);
        const WoodSurface& surface = m_limbs.surface(m_stem);
        const float bend = stem.polyline ? 0 : glm::distance(headingOf(from.frame), headingOf(to.frame));
        const float forBend = stride / std::max(std::sqrt(stride * bend / (16 * tolerance)), 1.F);
        const bool isThick = from.radius > 2 * tolerance;
        const float nearCorner = from.radius * std::max(1.2F / surface.detail, 0.4F);
        float done = 0;
        for (int left = mostStationsPerJoint(surface) - 1; left > 0; --left) {
            const float along = m_path.back().along;
            const float rest = stride - done;
            float step = forBend;
            if (surface.hasRelief())
                step = std::min(step, m_relief.grainAt(m_stem, along, m_radius).spacing);
            if (isThick && (along < m_join + m_joinLength || (stem.polyline && done == 0)))
                step = std::min(step, nearCorner);
            if (isThick && endsInCorner && rest > 2.5F * from.radius)
                step = std::min(step, rest - 1.2F * from.radius);
            if (rest < 1.4F * step)
                return;
            done += std::max(step, rest / 500);
            StemSample sample = between(from, to, done / stride, stride);
            if (stem.polyline)
                sample.position = glm::mix(from.position, to.position, done / stride);
            add(sample);
        }
    }

    const Limbs& m_limbs;
    const Relief& m_relief;
    Path& m_path;
    std::uint32_t m_stem = 0;
    SinCos m_roll{};
    /// Of the last station, before the flare.
    float m_radius = 0;
    float m_thickest = 0;
    /// Where the stem at hand starts, and how it takes over the radius of the one before.
    float m_join = 0;
    float m_joinLength = 0;
    float m_joinRadius = 0;
};

/// Rings would cross on the inside of a bend that is tighter than the limb is thick.
bool easeBends(Path& path) {
    bool eased = false;
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
        const glm::vec3 in = path[i].centre - path[i - 1].centre;
        const glm::vec3 out = path[i + 1].centre - path[i].centre;
        const glm::vec2 squares(glm::dot(in, in), glm::dot(out, out));
        const float reach = 0.28F / std::max({path[i - 1].radius, path[i].radius, path[i + 1].radius});
        // Most joints are long enough for any turn up to a right angle.
        if (glm::dot(in, out) > 0 && reach * reach * std::min(squares.x, squares.y) > 1)
            continue;
        const glm::vec2 lengths = glm::sqrt(squares);
        const glm::vec3 turn = out * lengths.x - in * lengths.y;
        // A ring that halves the turn reaches along each side by the tangent of that half.
        const float most =
            reach * std::min(lengths.x, lengths.y) * glm::length(out * lengths.x + in * lengths.y);
        if (glm::dot(turn, turn) <= most * most)
            continue;
        path[i].centre += turn * (0.5F / (lengths.x + lengths.y));
        eased = true;
    }
    return eased;
}

/// Squares each station to the path as it now runs, and measures it.
void orient(Path& path) {
    glm::vec3 in = path[0].heading;
    path[0].reach = 0;
    for (std::size_t i = 0; i < path.size(); ++i) {
        Station& station = path[i];
        glm::vec3 out = in;
        if (i + 1 < path.size()) {
            Station& next = path[i + 1];
            out = unitOr(next.centre - station.centre, in);
            const float step = glm::dot(out, next.centre - station.centre);
            next.along = station.along + std::max({step, station.along * 1e-5F, 1e-12F});
            next.reach = station.reach + 2 * step / (station.radius + next.radius);
        }
        station.heading = i == 0 ? out : unitOr(in + out, out);
        glm::vec3 x = station.x - station.heading * glm::dot(station.x, station.heading);
        if (!(glm::dot(x, x) > 0.01F))
            x = glm::cross(station.heading,
                           std::abs(station.heading.x) < 0.7F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0));
        station.x = glm::normalize(x);
        // More twist than this between two rings would turn their faces inside out.
        if (i > 0 && glm::dot(station.x, path[i - 1].x) < 0.75F) {
            const glm::vec3 carried =
                turnedTowards(noTurn, path[i - 1].heading, station.heading, 1) * path[i - 1].x;
            const glm::vec3 eased = carried + 0.5F * station.x;
            station.x = unitOr(eased - station.heading * glm::dot(eased, station.heading), station.x);
        }
        in = out;
    }
}

/// A foot goes on under the ground, so that it shows no gap on a slope and roots have wood to leave from.
void sink(const Relief& relief, const WoodSurface& surface, Path& path) {
    Station buried = path[0];
    const float radius = buried.radius / relief.flareAt(0);
    buried.along = -radius * (surface.hasRoots ? 1.F : 0.2F);
    buried.centre += buried.heading * buried.along;
    buried.radius = radius * relief.flareAt(buried.along);
    buried.reach = buried.along / buried.radius;
    path.insert(path.begin(), buried);
}

} // namespace

int mostStationsPerJoint(const WoodSurface& surface) {
    return !surface.adaptive ? 1 : surface.hasRelief() ? 200 : 3 + static_cast<int>(2 * surface.detail);
}

void tracePath(const Limbs& limbs, std::uint32_t limb, const Relief& relief, Path& path) {
    path.clear();
    Tracer tracer(limbs, relief, path);
    for (std::uint32_t stem = limb; stem != noStem; stem = limbs.next(stem))
        tracer.follow(stem);
    if (path.size() == 1) {
        path.push_back(path[0]);
        path[1].centre += path[0].heading * (4 * finestAt(path[0].centre));
    }
    for (int round = 0; round < 40 && easeBends(path); ++round) {
    }
    orient(path);
    if (relief.hasFoot() && limbs.stem(limb).parent.stem == noStem)
        sink(relief, limbs.surface(limb), path);
}

} // namespace meristem::wood
