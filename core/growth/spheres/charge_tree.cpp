#include "core/growth/spheres/charge_tree.h"

#include <algorithm>
#include <utility>

namespace meristem::spheres {
namespace {

constexpr std::uint32_t ballsInLeaf = 8;
/// A cell is opened if it is nearer than this many of its half widths.
constexpr float openWithin = 2.6F;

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
    m_links.push_back({ball, none});
    insert(0, static_cast<std::uint32_t>(m_links.size() - 1));
}

void ChargeTree::widenTo(glm::vec3 place) {
    while (m_cells[0].squaredGapTo(place) > 0) {
        const Cell old = m_cells[0];
        const std::uint32_t towards = octantOf(place - old.middle);
        m_cells[0].middle += signsOf(towards) * old.half;
        m_cells[0].half *= 2;
        m_cells[0].firstBall = none;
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

void ChargeTree::insert(std::uint32_t cell, std::uint32_t link) {
    const Ball ball = m_links[link].ball;
    const auto childFor = [&](std::uint32_t parent, glm::vec3 place) {
        return m_cells[parent].children + octantOf(place - m_cells[parent].middle);
    };
    for (;; cell = childFor(cell, ball.centre.position)) {
        Cell& own = m_cells[cell];
        const float weight = std::abs(ball.centre.charge);
        own.weight += weight;
        own.sum.position += (ball.centre.position - own.sum.position) * (own.weight > 0 ? weight / own.weight : 1);
        own.sum.charge += ball.centre.charge;
        own.largest = std::max(own.largest, ball.radius);
        ++own.count;
        if (own.children == none)
            break;
    }
    m_links[link].next = std::exchange(m_cells[cell].firstBall, link);
    if (m_cells[cell].count <= ballsInLeaf || m_cells[cell].half <= m_grain)
        return;
    addChildren(cell);
    for (std::uint32_t moved = std::exchange(m_cells[cell].firstBall, none); moved != none;) {
        const std::uint32_t next = m_links[moved].next;
        insert(childFor(cell, m_links[moved].ball.centre.position), moved);
        moved = next;
    }
}

void ChargeTree::gather(glm::vec3 place, float range, std::vector<PointCharge>& charges) const {
    charges.clear();
    gatherIn(m_cells[0], place, range, charges);
}

void ChargeTree::gatherIn(const Cell& cell, glm::vec3 place, float range,
                          std::vector<PointCharge>& charges) const {
    const glm::vec3 way = cell.sum.position - place;
    const float nearby = openWithin * cell.half;
    const float gap = cell.squaredGapTo(place);
    if (gap > range * range)
        return;
    // A heap of spheres in one place would otherwise be read by each of them.
    const bool isHeap = cell.children == none && cell.count > ballsInLeaf;
    if (isHeap || (gap > 0 && glm::dot(way, way) > nearby * nearby)) {
        charges.push_back(cell.sum);
        return;
    }
    for (std::uint32_t i = 0; cell.children != none && i < 8; ++i)
        if (const Cell& child = m_cells[cell.children + i]; child.weight > 0)
            gatherIn(child, place, range, charges);
    for (std::uint32_t i = cell.firstBall; i != none; i = m_links[i].next)
        charges.push_back(m_links[i].ball.centre);
}

} // namespace meristem::spheres
