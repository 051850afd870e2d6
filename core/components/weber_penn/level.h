#pragma once

#include "core/components/weber_penn/weber_penn.h"
#include "core/growth/weber_penn/brood.h"
#include "core/growth/weber_penn/course.h"

namespace meristem::weber_penn {

/// What a tree's trunk lays down for all its levels.
struct Crown {
    Envelope envelope;
    bool prunes = false;
    float healing = 1;
};

/// What a stem's children need to know of it. Its forks have the same.
struct Lineage {
    /// Zero for a stem of another component.
    float length = 0;
    float radius = 0;
    /// The scale of a child that the crown does not shorten.
    float childScale = 1;
    float bare = 0;
    /// Its place in the order of forkings. Its children go on from a place that follows from it.
    std::uint32_t rank = 0;
    std::uint32_t crown = 0;
};

/// Kept from one generation to the next.
struct Family {
    /// For each of the skeleton's stems.
    std::vector<Lineage> lineages;
    /// The first is for stems that have no envelope.
    std::vector<Crown> crowns{1};
};

/// One stem with its forks, measured but not yet grown.
struct Shoot {
    Socket socket;
    /// Of the socket that its clump shares.
    glm::vec3 foot;
    const Forking* forking;
    /// If not, nothing below is filled in.
    bool isLargeEnough;
    Lineage lineage;
    Sampling sampling;
    Brood brood;
    /// Its length over the one that is set.
    float scale;
    std::size_t children;
    std::uint16_t rings;
    std::uint16_t sides;
};

/// Turns one generation's settings into stems.
class Level {
public:
    Level(const WeberPenn& type, const Growth& growth, const Family& family,
          std::span<const Forking> forkings)
        : m_type(type), m_growth(growth), m_settings(growth.settings), m_family(family),
          m_forkings(forkings) {}

    /// Adds the first `most` shoots of a socket's clump, with only their sockets and feet filled in.
    void addClump(const Socket& socket, std::size_t most, std::vector<Shoot>& shoots) const;
    /// `steps` is room to work in.
    void measure(Shoot& shoot, std::vector<Step>& steps) const;
    [[nodiscard]] Crown crownOf(const Shoot& shoot) const;
    [[nodiscard]] static Budget::Cost costOf(const Shoot& shoot);

    /// Writes its stems and samples from these places on, and leaves its course in `steps`.
    void grow(const Shoot& shoot, std::uint32_t firstStem, std::uint32_t firstSample,
              std::vector<Step>& steps) const;

private:
    [[nodiscard]] Lineage parentOf(const Socket& socket) const;
    [[nodiscard]] float radiusOf(const Socket& socket, const Lineage& parent, float length) const;
    [[nodiscard]] Brood broodOf(const Shoot& shoot, const Lineage& parent) const;
    void trace(const Shoot& shoot, std::vector<Step>& steps) const;

    const WeberPenn& m_type;
    const Growth& m_growth;
    const Settings& m_settings;
    const Family& m_family;
    std::span<const Forking> m_forkings;
    Random m_bendRandom = m_settings.random("bends");
    Random m_clumpRandom = m_settings.random("places in the clump");
    Random m_roundingRandom = m_settings.random("rounded leaves");
};

} // namespace meristem::weber_penn
