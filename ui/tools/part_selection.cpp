#include "ui/tools/part_selection.h"

#include "core/components/lsystem/lsystem.h"
#include "core/document/groups.h"
#include "ui/style/theme.h"

#include <set>

namespace meristem {
namespace {

constexpr QColor pointedOutColour{0x5c, 0xd0, 0xff};

/// A multiplier has no geometry of its own to light up.
std::vector<NodeId> withWhatTheyPlace(const Document& document, std::vector<NodeId> nodes) {
    for (std::size_t i = 0; i < nodes.size(); ++i)
        if (document.find(nodes[i])->type->info().role == Role::Multiplier)
            for (const Link& link : document.links)
                if (link.from == nodes[i] && std::ranges::count(nodes, link.to) == 0)
                    nodes.push_back(link.to);
    return nodes;
}

} // namespace

PartSelection::PartSelection(EditorModel& model) : m_model(model) {
    connect(&model, &EditorModel::plantChanged, this, &PartSelection::forget);
    connect(&model, &EditorModel::documentReplaced, this, [this] {
        m_names.clear();
        m_pointedOut.clear();
        forget();
    });
    connect(&model, &EditorModel::selectionChanged, this, [this] {
        if (!m_model.selectedWithParts()) {
            m_names.clear();
            m_foundSelected.reset();
        }
        Q_EMIT changed();
    });
}

void PartSelection::forget() {
    m_parts.reset();
    m_foundSelected.reset();
    m_foundPointedOut.reset();
    Q_EMIT changed();
}

const PlantParts* PartSelection::parts() const {
    if (!m_model.plant())
        return nullptr;
    return m_parts ? &*m_parts : &m_parts.emplace(m_model.plant());
}

PartSelection::Found& PartSelection::foundSelected() const {
    if (m_foundSelected)
        return *m_foundSelected;
    Found& found = m_foundSelected.emplace();
    if (!m_names.empty() && parts()) {
        found.parts = parts()->find(m_names);
        std::ranges::sort(found.parts);
        found.highlight = Highlight(*parts(), found.parts, theme::selection);
    }
    return found;
}

PartSelection::Found& PartSelection::foundPointedOut() const {
    if (m_foundPointedOut)
        return *m_foundPointedOut;
    Found& found = m_foundPointedOut.emplace();
    if (!m_pointedOut.empty() && parts()) {
        found.parts = parts()->find(m_pointedOut, Among::All);
        found.highlight = Highlight(*parts(), found.parts, pointedOutColour);
    }
    return found;
}

const std::vector<Part>& PartSelection::selected() const {
    return foundSelected().parts;
}

std::optional<Part> PartSelection::selectedAround(Part part) const {
    std::optional<Part> around = part;
    // Clusters come last, and are slow to look for.
    const bool hasClusters = !selected().empty() && selected().back().kind == Part::Kind::Cluster;
    while (around && !std::ranges::binary_search(selected(), *around))
        around = hasClusters ? parts()->clusterAround(*around) : std::nullopt;
    return around;
}

void PartSelection::select(std::span<const Part> chosen, How how) {
    std::set<PartName> names;
    if (how != How::Replace)
        names.insert(m_names.begin(), m_names.end());
    for (const Part part : chosen) {
        if (how == How::Remove)
            names.erase(parts()->nameOf(part));
        else
            names.insert(parts()->nameOf(part));
    }
    m_names.assign(names.begin(), names.end());
    m_foundSelected.reset();

    std::set<NodeId> nodes;
    for (const Part part : selected())
        nodes.insert(parts()->nodeOf(part));
    std::vector<NodeId> ordered(nodes.begin(), nodes.end());
    // The inspector shows the last.
    if (!chosen.empty())
        std::ranges::stable_partition(ordered,
                                      [&](NodeId node) { return node != parts()->nodeOf(chosen.back()); });
    m_model.select(std::move(ordered), EditorModel::Selected::WithParts);
    Q_EMIT changed();
}

void PartSelection::pointOut(std::vector<PartName> names) {
    if (names == m_pointedOut)
        return;
    m_pointedOut = std::move(names);
    m_foundPointedOut.reset();
    Q_EMIT changed();
}

std::vector<NodeId> PartSelection::nodesToOutline() const {
    if (!m_names.empty())
        return {};
    const Document& document = m_model.document();
    std::vector<NodeId> nodes = withWhatTheyPlace(document, withMembers(document, m_model.selection()));
    // An L-system stays selected while it is written, and is often all of the wood.
    std::erase_if(nodes, [&](NodeId id) {
        const NodeReport* report = m_model.reportOn(id);
        return isLSystem(*document.find(id)) && report && report->stems == m_model.plant()->total().stems;
    });
    return nodes;
}

std::vector<glm::vec3> PartSelection::pointsToFrame() const {
    return (selected().empty() ? foundPointedOut() : foundSelected()).highlight.points();
}

void PartSelection::paint(QPainter& painter, const Lens& lens) {
    foundSelected().highlight.paint(painter, lens);
    foundPointedOut().highlight.paint(painter, lens);
}

} // namespace meristem
