#pragma once

#include "core/evaluate/grow.h"
#include "core/evaluate/shaping/anchors.h"

#include <memory>

namespace meristem {

/// What a plant's obstacles do to it. It costs nothing where there is none.
class Obstacles {
public:
    /// Notes which parts grow below which obstacles, and takes their anchors out, so that shapers never see
    /// them. An obstacle whose file cannot be used is added to the plant's problems, and has no effect.
    Obstacles(Anchors& anchors, GrownPlant& plant, std::span<const Settings> settings, Budget& budget,
              const std::stop_token& stop);
    Obstacles(const Obstacles&) = delete;
    Obstacles& operator=(const Obstacles&) = delete;
    ~Obstacles();

    // Both return the node to blame if the budget runs out.

    /// Steers and cuts the wood, and moves or drops its organs. Since the constructor, stems and organs may
    /// have moved and organs may have gone, but nothing may have been added.
    std::optional<NodeIndex> turnAside();

    /// Cuts short the roots and stubs that have been added since, and adds the obstacles' own geometry.
    std::optional<NodeIndex> finish();

private:
    class Work;

    std::unique_ptr<Work> m_work;
};

} // namespace meristem
