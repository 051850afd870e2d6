#pragma once

#include "core/document/hand_edits.h"
#include "core/evaluate/grow.h"
#include "core/mesh/trim.h"

namespace meristem {

/// A grown plant with its hand edits.
struct Pose {
    /// What is meshed and exported.
    std::shared_ptr<const Skeleton> shown;
    /// Before anything is cut away, and with its pieces separated. Null if no edit applies.
    std::shared_ptr<const Skeleton> whole;
    /// Of `whole`. Empty if nothing is cut away.
    Remains remains;
    /// As organNames() gives them for `whole`.
    std::shared_ptr<const std::vector<PartName>> organNames;
    /// For each enabled edit, how many of its changes show. With none, the edit is dormant.
    std::map<EditId, std::size_t> applied;
    std::vector<Problem> problems;
};

/// Poses one grown plant, for any edits.
class Poser {
public:
    explicit Poser(std::shared_ptr<const GrownPlant> grown) : m_grown(std::move(grown)) {}

    /// Unusable once `stop` is requested.
    Pose pose(const Document& document, const std::stop_token& stop);

private:
    std::shared_ptr<const GrownPlant> m_grown;
    /// With its pieces separated.
    std::shared_ptr<const Skeleton> m_rest;
    std::shared_ptr<const std::vector<PartName>> m_organNames;
};

} // namespace meristem
