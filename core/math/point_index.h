#pragma once

#include <glm/glm.hpp>
#include <nanoflann.hpp>

#include <array>
#include <span>

namespace meristem {

/// A k-d tree of items that have a `position`. There must be some, and they must outlive it.
template <typename Item>
class PointIndex {
public:
    explicit PointIndex(std::span<const Item> items) : m_cloud{items}, m_tree(3, m_cloud) {}

    /// The nearest first. Where there are too few items, the rest of `found` stays as it is.
    template <std::size_t count>
    void findNearest(glm::vec3 place, std::array<std::uint32_t, count>& found) const {
        std::array<float, count> distances{};
        m_tree.knnSearch(&place.x, count, found.data(), distances.data());
    }

private:
    struct Cloud {
        std::span<const Item> items;

        // NOLINTBEGIN(readability-identifier-naming): nanoflann calls these.
        [[nodiscard]] std::size_t kdtree_get_point_count() const { return items.size(); }
        [[nodiscard]] float kdtree_get_pt(std::size_t item, std::size_t axis) const {
            return items[item].position[static_cast<int>(axis)];
        }
        template <typename Box>
        bool kdtree_get_bbox(Box&) const {
            return false;
        }
        // NOLINTEND(readability-identifier-naming)
    };

    Cloud m_cloud;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3> m_tree;
};

} // namespace meristem
