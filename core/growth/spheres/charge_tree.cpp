#include "core/growth/spheres/charge_tree.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace meristem::spheres {
namespace {

/// A cell is opened if it is nearer than this many of its half widths.
constexpr float openWithin = 2;

std::uint32_t octantOf(glm::vec3 way) {
    return (way.x >= 0 ? 1 : 0) | (way.y >= 0 ? 2 : 0) | (way.z >= 0 ? 4 : 0);
}

glm::vec3 signsOf(std::uint32_t octant) {
    return glm::vec3(octant & 1, octant >> 1 & 1, octant >> 2) * 2.F - 1.F;
}

} // namespace

// Off centre, so that neither the first stem nor the plane of a fan lies on the borders of cells.
ChargeTree::ChargeTree(float grain) : m_grain(grain), m_cells{{glm::vec3(0.37F * grain), grain}} {}

void ChargeTree::add(const Ball& ball) {
    widenTo(ball.centre.position);
    insert(0, ball);
}

void ChargeTree::widenTo(glm::vec3 place) {
    while (m_cells[0].squaredGapTo(place) > 0) {
        const Cell old = m_cells[0];
        const std::uint32_t towards = octantOf(place - old.middle);
        m_cells[0].middle += signsOf(towards) * old.half;
        m_cells[0].half *= 2;
        m_cells[0].bucket = none;
        addChildren(0);
        m_cells[m_cells[0].children + (7 - towards)] = old;
    }
}

void ChargeTree::addChildren(std::uint32_t cell) {
    const Cell parent = m_cells[cell];
    m_cells[cell].children = static_cast<std::uint32_t>(m_cells.size());
    for (std::uint32_t octant = 0; octant < 8; ++octant)
        m_cells.push_back({parent.middle + signsOf(octant) * (parent.half / 2), parent.half / 2});
}

void ChargeTree::insert(std::uint32_t cell, const Ball& ball) {
    const auto childFor = [&](std::uint32_t parent, glm::vec3 place) {
        return m_cells[parent].children + octantOf(place - m_cells[parent].middle);
    };
    const float weight = std::abs(ball.centre.charge);
    for (;; cell = childFor(cell, ball.centre.position)) {
        Cell& own = m_cells[cell];
        own.weight += weight;
        own.sum.position +=
            (ball.centre.position - own.sum.position) * (own.weight > 0 ? weight / own.weight : 1);
        own.sum.charge += ball.centre.charge;
        own.largest = std::max(own.largest, ball.radius);
        ++own.count;
        if (own.children != none)
            continue;
        if (own.count <= ballsInBucket || own.half <= m_grain)
            break;
        const std::uint32_t emptied = std::exchange(own.bucket, none);
        const Bucket full = m_buckets[emptied];
        m_spare = emptied;
        addChildren(cell);
        for (const Ball& moved : full.used())
            insert(childFor(cell, moved.centre.position), moved);
    }
    std::uint32_t& place = m_cells[cell].bucket;
    if (place == none || m_buckets[place].count == ballsInBucket) {
        if (m_spare == none) {
            m_spare = static_cast<std::uint32_t>(m_buckets.size());
            m_buckets.emplace_back();
        }
        m_buckets[m_spare] = {.count = 0, .older = place};
        place = std::exchange(m_spare, none);
    }
    Bucket& bucket = m_buckets[place];
    bucket.balls[bucket.count++] = ball;
}

void ChargeTree::gather(glm::vec3 place, float range, std::vector<PointCharge>& charges) const {
    charges.clear();
    gatherIn(m_cells[0], place, range, charges);
}

void ChargeTree::gatherIn(const Cell& cell, glm::vec3 place, float range,
                          std::vector<PointCharge>& charges) const {
    if (cell.children == none) {
        // A heap of spheres in one place would otherwise be read by each of them.
        if (cell.count > ballsInBucket)
            charges.push_back(cell.sum);
        else if (cell.count > 0)
            for (const Ball& ball : m_buckets[cell.bucket].used())
                charges.push_back(ball.centre);
        return;
    }
    // Sorted into two sets of bits first, since no processor could predict these tests.
    const Cell* const children = &m_cells[cell.children];
    const float limit = openWithin * cell.half / 2;
    const float outermost = range + cell.half;
    const glm::vec3 within = glm::abs(place - cell.middle);
    unsigned felt = 0;
    unsigned open =
        std::max({within.x, within.y, within.z}) < cell.half ? 1U << octantOf(place - cell.middle) : 0;
    for (unsigned i = 0; i < 8; ++i) {
        const glm::vec3 way = children[i].sum.position - place;
        const float square = glm::dot(way, way);
        felt |= (static_cast<unsigned>(children[i].weight > 0) &
                 static_cast<unsigned>(square < outermost * outermost))
                << i;
        open |= static_cast<unsigned>(square < limit * limit) << i;
    }
    for (unsigned left = felt & ~open; left != 0; left &= left - 1)
        charges.push_back(children[std::countr_zero(left)].sum);
    for (unsigned left = felt & open; left != 0; left &= left - 1)
        gatherIn(children[std::countr_zero(left)], place, range, charges);
}

} // namespace meristem::spheres
