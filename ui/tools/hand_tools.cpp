#include "ui/tools/hand_tools.h"

#include "core/editing/gestures.h"
#include "core/mesh/trim.h"
#include "ui/style/theme.h"
#include "ui/tools/guides.h"
#include "ui/viewport/viewport.h"

#include <QPainter>
#include <QScopedValueRollback>

#include <algorithm>

namespace meristem {
namespace {

/// Anything paler turns brown over foliage.
constexpr QColor doomed{0xff, 0x20, 0x38};

/// In pixels.
constexpr float pickReach = 4;
constexpr qreal shortestDrag = 4;
constexpr qreal shortestPenDrag = 7;
constexpr qreal strokeStep = 3;

bool extends(const Pointer& pointer) {
    return pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

QRectF boxOf(const ToolDrag& drag) {
    return QRectF(drag.path.front().position, drag.path.back().position).normalized();
}

/// The parts, and all that is shown growing on them.
std::vector<Part> withWhatTheyCarry(const PlantParts& parts, std::vector<Part> chosen) {
    if (std::ranges::none_of(chosen, &Part::isStem))
        return chosen;
    Remains remains(parts.skeleton());
    for (const Part part : chosen)
        if (part.isStem())
            remains.ofStem[part.index] = 0;
    remains.spread(parts.skeleton());
    std::erase_if(chosen, std::mem_fn(&Part::isStem));
    for (std::uint32_t stem = 0; stem < remains.ofStem.size(); ++stem)
        if (remains.ofStem[stem] == 0 && parts.shownOf(stem) > 0)
            chosen.push_back({Part::Kind::Stem, stem});
    for (std::uint32_t organ = 0; organ < remains.ofOrgan.size(); ++organ)
        if (!remains.ofOrgan[organ] && parts.showsOrgan(organ))
            chosen.push_back({Part::Kind::Organ, organ});
    return chosen;
}

/// A flower's cup and bracts are often linked to the stalk beside its head.
std::vector<Part> withAllAtItsTip(const PlantParts& parts, Part flower) {
    std::vector<Part> all{flower};
    const Attachment tip = parts.attachmentOf(flower);
    if (tip.stem == noStem || tip.along < 1 || parts.clusterAround(flower))
        return all;
    const Skeleton& skeleton = parts.skeleton();
    for (std::uint32_t i = 0; i < skeleton.organs.size(); ++i)
        if (const Organ& organ = skeleton.organs[i];
            organ.parent.stem == tip.stem && organ.parent.along >= 1 && parts.showsOrgan(i))
            all.push_back(organ.cluster == 0 ? Part{Part::Kind::Organ, i}
                                             : Part{Part::Kind::Cluster, organ.cluster - 1});
    // The inspector shows the last, which should be the flower itself.
    all = parts.outermost(all);
    std::ranges::reverse(all);
    return all;
}

} // namespace

HandTools::HandTools(EditorModel& model, Viewport& viewport, QObject* parent)
    : QObject(parent), m_model(model), m_viewport(viewport), m_selection(model) {
    viewport.addTool(this, 0);
    connect(&m_selection, &PartSelection::changed, this, [this] {
        m_viewport.setSelection(m_selection.nodesToOutline());
        hoverAgain();
    });
    connect(&model, &EditorModel::plantChanged, this, &HandTools::followPlant);
    // Going on from the drag's own document would take back an undo, or any other edit made meanwhile.
    connect(&model, &EditorModel::documentChanged, this, [this] {
        if (!m_applying)
            endDrag();
    });
}

HandTools::~HandTools() {
    m_viewport.removeTool(this);
}

void HandTools::setTool(Tool tool) {
    if (std::exchange(m_tool, tool) == tool)
        return;
    hoverAgain();
    Q_EMIT toolChanged();
}

void HandTools::setOptions(const ToolOptions& options) {
    m_options = options;
    hoverAgain();
    Q_EMIT optionsChanged();
}

void HandTools::pruneSelection() {
    if (!m_drag && !m_selection.selected().empty())
        prune(std::vector(m_selection.selected()));
}

void HandTools::prune(std::span<const Part> chosen) {
    const HandEdit edit = gesture::prune(*m_selection.parts(), chosen, m_options.stub);
    // Until the plant catches up, it still shows what has just been pruned.
    const std::vector<HandEdit>& made = m_model.document().edits.all();
    if (lags(*m_selection.parts()) && !made.empty() && made.back().enabled &&
        made.back().changes == edit.changes)
        return;
    if (m_selection.selectedAround(chosen.front()))
        m_selection.clear();
    m_model.apply(tr("Prune"), putEdit(m_model.document(), edit));
}

void HandTools::backOut() {
    if (m_selection.selected().empty())
        setTool(Tool::Select);
    m_selection.clear();
}

std::optional<Grab> HandTools::pick(const Lens& lens, QPointF position) {
    if (!m_selection.parts() || m_tool == Tool::Cut || m_tool == Tool::Brush)
        return std::nullopt;
    return m_selection.parts()->pick(lens.rayAt(position, pickReach),
                                     infoOf(m_tool).takesOrgans ? m_options.pickable : Pickable::Stems);
}

std::optional<Grab> HandTools::grabAt(const Lens& lens, QPointF position) {
    std::optional<Grab> grab = pick(lens, position);
    if (grab && m_tool != Tool::Select)
        grab->part = m_selection.selectedAround(grab->part).value_or(grab->part);
    return grab;
}

std::vector<Part> HandTools::chosenWith(const std::optional<Grab>& grab) {
    if (!grab)
        return {};
    if (m_tool == Tool::Select || m_tool == Tool::Draw || !m_selection.selectedAround(grab->part))
        return {grab->part};
    std::vector<Part> chosen = m_selection.selected();
    if (!infoOf(m_tool).takesOrgans)
        std::erase_if(chosen, std::not_fn(&Part::isStem));
    return chosen;
}

bool HandTools::hasWorkAt(const Lens& lens, QPointF position, const std::optional<Grab>& grab) const {
    return grab || (m_tool == Tool::Draw ? groundAt(lens, position).has_value()
                                         : infoOf(m_tool).handling == Handling::Stroke);
}

bool HandTools::lags(const PlantParts& parts) const {
    return parts.plant().edits != (m_drag ? m_drag->document : m_model.document()).edits;
}

bool HandTools::hover(const Lens& lens, const Pointer& pointer) {
    const std::optional<Grab> grab = grabAt(lens, pointer.position);
    if (!grab && m_tool != Tool::Brush && m_tool != Tool::Draw && m_hover && !m_hover->grab) {
        m_hover->pointer = pointer;
        return false;
    }
    Hover& hover = m_hover ? *m_hover : m_hover.emplace();
    hover.pointer = pointer;
    hover.grab = grab;
    if (const std::vector<Part> chosen = chosenWith(grab); std::exchange(hover.chosen, chosen) != chosen) {
        const PlantParts& parts = *m_selection.parts();
        // A selected part keeps its own colour.
        hover.highlight = m_tool == Tool::Prune ? Highlight(parts, withWhatTheyCarry(parts, chosen), doomed)
                          : grab && !std::ranges::binary_search(m_selection.selected(), grab->part)
                              ? Highlight(parts, chosen, Qt::white)
                              : Highlight();
    } else if (infoOf(m_tool).handling == Handling::Click) {
        return false;
    }
    m_viewport.updateOverlay();
    return false;
}

void HandTools::leave() {
    if (std::exchange(m_hover, {}))
        m_viewport.updateOverlay();
}

void HandTools::hoverAgain() {
    const std::optional<Hover> old = std::exchange(m_hover, {});
    if (const std::optional<Lens> lens = m_viewport.lens(); old && lens)
        hover(*lens, old->pointer);
    m_viewport.updateOverlay();
}

bool HandTools::press(const Lens& lens, const Pointer& pointer) {
    if (!m_selection.parts())
        return false;
    const std::optional<Grab> grab = grabAt(lens, pointer.position);
    const bool boxes = pointer.modifiers.testFlag(Qt::ControlModifier) && m_tool != Tool::Brush &&
                       !(m_tool == Tool::Turn && grab);
    const bool hasWork =
        infoOf(m_tool).handling != Handling::Click && hasWorkAt(lens, pointer.position, grab);
    if (!boxes && (!hasWork || pointer.modifiers.testFlag(Qt::ShiftModifier)))
        return false;
    m_drag = {boxes ? Tool::Select : m_tool,
              m_options,
              m_model.document(),
              *m_selection.parts(),
              lens,
              grab,
              chosenWith(grab),
              {pointer}};
    return true;
}

void HandTools::drag(const Lens&, const Pointer& pointer) {
    if (!m_drag)
        return;
    std::vector<Pointer>& path = m_drag->path;
    const bool isStroke = infoOf(m_drag->tool).handling == Handling::Stroke;
    const qreal least = path.size() > 1    ? (isStroke ? strokeStep : 0)
                        : pointer.pressure ? shortestPenDrag
                                           : shortestDrag;
    if (QLineF(path.back().position, pointer.position).length() <= least)
        return;
    if (!isStroke)
        path.resize(1);
    path.push_back(pointer);
    m_hover.reset();
    // An offset from a plant that lacks the last edit would miss the pointer, so it waits for the next.
    if (m_drag->tool != Tool::Select && (m_editing || !lags(m_drag->parts)))
        applyDrag();
    m_viewport.updateOverlay();
}

void HandTools::followPlant() {
    if (!m_drag || m_editing)
        return;
    m_drag->carryOver(*m_selection.parts());
    if (m_drag->tool != Tool::Select && m_drag->path.size() > 1 && !lags(m_drag->parts))
        applyDrag();
}

void HandTools::applyDrag() {
    if (!std::exchange(m_editing, true)) {
        Q_EMIT editing();
        m_model.beginGesture();
    }
    DragOutcome outcome = outcomeOf(*m_drag);
    m_amount = outcome.amount;
    const QScopedValueRollback applying(m_applying, true);
    m_model.apply(outcome.action, std::move(outcome.document));
}

void HandTools::release(const Lens& lens, const Pointer& pointer) {
    if (!m_drag)
        return;
    // A pen that is lifted has no pressure left.
    drag(lens, {pointer.position, pointer.modifiers, m_drag->path.back().pressure});
    if (m_drag->path.size() == 1 && m_drag->tool != Tool::Brush) {
        endDrag();
        click(lens, pointer);
        return;
    }
    if (m_drag->tool == Tool::Select)
        selectBox(*m_drag);
    else if (!m_editing)
        applyDrag();
    const bool addedNode = m_model.document().nodes.size() > m_drag->document.nodes.size();
    endDrag();
    if (addedNode)
        m_model.select({m_model.document().nodes.back().id});
    hover(lens, pointer);
}

void HandTools::cancel() {
    if (m_editing) {
        const QScopedValueRollback applying(m_applying, true);
        m_model.apply(infoOf(m_drag->tool).title, m_drag->document);
    }
    endDrag();
}

void HandTools::endDrag() {
    if (!std::exchange(m_drag, {}))
        return;
    m_amount.clear();
    if (std::exchange(m_editing, false))
        m_model.endGesture();
    m_viewport.updateOverlay();
}

void HandTools::selectBox(const ToolDrag& box) {
    const QRectF area = boxOf(box);
    const auto holds = [&](glm::vec3 point) {
        const std::optional<QPointF> position = box.lens.project(point);
        return position && area.contains(*position);
    };
    m_selection.select(
        m_selection.parts()->within(holds, infoOf(m_tool).takesOrgans ? m_options.pickable : Pickable::Stems),
        box.path.front().modifiers.testFlag(Qt::ShiftModifier) ? PartSelection::How::Remove
                                                               : PartSelection::How::Add);
}

bool HandTools::click(const Lens& lens, const Pointer& pointer) {
    using enum PartSelection::How;
    const std::optional<Grab> grab = grabAt(lens, pointer.position);
    if (!grab || grab->part.isStem())
        m_widened = PartName::None;
    if (!grab) {
        if (!extends(pointer))
            m_selection.clear();
    } else if (extends(pointer)) {
        const std::optional<Part> selected = m_selection.selectedAround(grab->part);
        m_selection.select(std::array{selected.value_or(grab->part)}, selected ? Remove : Add);
    } else if (m_tool == Tool::Prune) {
        prune(chosenWith(grab));
    } else if (m_tool == Tool::Reseed) {
        m_model.apply(tr("Reseed"),
                      putEdit(m_model.document(), gesture::reseed(*m_selection.parts(), chosenWith(grab))));
    } else if (m_tool != Tool::Draw) {
        m_selection.select(std::array{pick(lens, pointer.position)->part});
    }
    return true;
}

bool HandTools::doubleClick(const Lens& lens, const Pointer& pointer) {
    const std::optional<Grab> grab = pick(lens, pointer.position);
    if (!grab || grab->part.isStem() || m_tool == Tool::Prune)
        return false;
    const PlantParts& parts = *m_selection.parts();
    std::optional<Part> wider = parts.clusterAround(grab->part);
    for (auto around = wider; around; around = parts.clusterAround(*around))
        if (parts.nameOf(*around) == m_widened)
            wider = parts.clusterAround(*around).value_or(*around);
    if (!wider)
        return false;
    m_widened = parts.nameOf(*wider);
    m_selection.select(withAllAtItsTip(parts, *wider),
                       extends(pointer) ? PartSelection::How::Add : PartSelection::How::Replace);
    return true;
}

void HandTools::paint(QPainter& painter, const Lens& lens) {
    painter.setRenderHint(QPainter::Antialiasing);
    // The shape that a drag makes is easier to judge with nothing over it.
    if (!m_editing)
        m_selection.paint(painter, lens);
    if (m_drag && m_drag->path.size() > 1)
        paintDrag(painter, lens);
    else if (m_hover)
        paintHover(painter, lens);
}

void HandTools::paintHover(QPainter& painter, const Lens& lens) {
    m_hover->highlight.paint(painter, lens);
    // A first trunk snaps to the origin.
    if (const auto origin = lens.project(glm::vec3(0));
        origin && m_tool == Tool::Draw && m_model.plant() && m_model.plant()->total().stems == 0)
        guide::dot(painter, *origin, theme::selection);
    const Pointer& pointer = m_hover->pointer;
    if (m_tool == Tool::Brush) {
        guide::brush(painter, pointer.position, m_options.brushRadius,
                     m_options.thinsWith(pointer.modifiers));
    } else if (m_hover->grab && infoOf(m_tool).handling != Handling::Click) {
        if (const auto held = lens.project(m_hover->grab->point))
            guide::dot(painter, *held, Qt::white);
    } else if (const auto ground = groundAt(lens, pointer.position); ground && m_tool == Tool::Draw) {
        guide::groundMark(painter, lens, *ground);
    }
}

void HandTools::paintDrag(QPainter& painter, const Lens& lens) {
    const ToolDrag& drag = *m_drag;
    const QPointF position = drag.path.back().position;
    QPainterPath path(drag.path.front().position);
    if (drag.tool == Tool::Select) {
        guide::box(painter, boxOf(drag));
    } else if (drag.tool == Tool::Brush) {
        guide::brush(painter, position, drag.options.brushRadius,
                     drag.options.thinsWith(drag.path.front().modifiers));
    } else if (infoOf(drag.tool).handling == Handling::Stroke) {
        for (const Pointer& pointer : drag.path)
            path.lineTo(pointer.position);
        guide::line(painter, path, drag.tool == Tool::Cut ? doomed : QColor(Qt::white));
    } else {
        const bool pivots = drag.tool == Tool::Turn || drag.tool == Tool::Resize;
        const QPointF from =
            lens.project(pivots ? drag.parts.pivotOf(drag.grab->part) : drag.grab->point).value_or(position);
        path.moveTo(from);
        path.lineTo(position);
        guide::line(painter, path, Qt::white, Qt::DashLine);
        guide::dot(painter, from, theme::selection);
    }
    guide::label(painter, lens, position, m_amount);
}

std::optional<Qt::CursorShape> HandTools::cursor() const {
    const ToolInfo& info = infoOf(m_drag ? m_drag->tool : m_tool);
    const bool hasWork =
        m_drag || (m_hover && hasWorkAt(m_viewport.lens().value(), m_hover->pointer.position, m_hover->grab));
    return hasWork ? std::optional(info.cursor) : std::nullopt;
}

} // namespace meristem
