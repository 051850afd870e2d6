#include "core/document/hand_edits.h"

#include "core/base/overloaded.h"

#include <algorithm>
#include <set>

namespace meristem {
namespace {

constexpr Range share{0, 1};
constexpr Range reach{-1e5, 1e5};

Result<> within(std::string_view what, double value, Range range) {
    // The ends are compared as the floats that they are stored as.
    if (value >= static_cast<float>(range.min) && value <= static_cast<float>(range.max))
        return {};
    return fail({}, "'{}' must be from {:g} to {:g}, and is {:g}", what, range.min, range.max, value);
}

Result<> within(std::string_view what, glm::vec3 vector) {
    return within(what, vector.x, reach)
        .and_then([&] { return within(what, vector.y, reach); })
        .and_then([&] { return within(what, vector.z, reach); });
}

Result<> checkRotation(const glm::quat& rotation) {
    if (std::abs(glm::length(rotation) - 1) < 0.01F)
        return {};
    return fail({}, "'rotation' must be a quaternion of length 1");
}

Result<> checkStroke(const Draw& draw) {
    if (draw.stroke.size() < 2 || draw.stroke.size() > mostStrokePoints)
        return fail({}, "a stroke has from 2 to {} points, and this one has {}", mostStrokePoints,
                    draw.stroke.size());
    float length = 0;
    glm::vec3 last = draw.stroke.front().position;
    for (const StrokePoint& point : draw.stroke) {
        if (auto checked = within("stroke", point.position).and_then([&] {
                return within("thickness", point.thickness, factorRange);
            });
            !checked)
            return checked;
        length += glm::distance(std::exchange(last, point.position), point.position);
    }
    if (length < 1e-4F)
        return fail({}, "the stroke has no length");
    if (draw.name == PartName::None)
        return fail({}, "a drawn stem needs a name other than zero");
    return within("along", draw.along, share).and_then([&] { return checkRotation(draw.rotation); });
}

template <typename Rewrite>
Document rewriteEdits(Document document, const Rewrite& rewrite) {
    std::vector<HandEdit> edits = document.edits.all();
    rewrite(edits);
    document.edits = HandEdits(std::move(edits));
    return document;
}

} // namespace

HandEdits::HandEdits(std::vector<HandEdit> edits) {
    if (!edits.empty())
        m_edits = std::make_shared<std::vector<HandEdit>>(std::move(edits));
}

const std::vector<HandEdit>& HandEdits::all() const {
    static const std::vector<HandEdit> none;
    return m_edits ? *m_edits : none;
}

const HandEdit* HandEdits::find(EditId id) const {
    const auto found = std::ranges::find(all(), id, &HandEdit::id);
    return found == all().end() ? nullptr : &*found;
}

bool HandEdits::operator==(const HandEdits& other) const {
    return m_edits == other.m_edits || all() == other.all();
}

Result<> checkChange(const PartChange& change) {
    if (change.part == PartName::None && !std::holds_alternative<Draw>(change.change))
        return fail({}, "only a drawn stem can do without a part");
    return std::visit(
        Overloaded{[](const Bend& bend) {
                       return within("along", bend.along, share)
                           .and_then([&] {
                               return within("from", bend.from, {0, bend.along});
                           })
                           .and_then([&] { return within("offset", bend.offset); });
                   },
                   [](const Slide& slide) {
                       return within("along", slide.along, {-1, 1}).and_then([&] {
                           return within("around", slide.around, reach);
                       });
                   },
                   [](const Move& move) { return within("offset", move.offset); },
                   [](const Turn& turn) { return checkRotation(turn.rotation); },
                   [](const Resize& resize) { return within("factor", resize.factor, factorRange); },
                   [](const Thicken& thicken) { return within("factor", thicken.factor, factorRange); },
                   [](const Reseed&) { return Result<>(); },
                   [](const Cut& cut) { return within("along", cut.along, share); },
                   [](const Brush& brush) {
                       return within("from", brush.from, share)
                           .and_then([&] {
                               return within("to", brush.to, {brush.from, 1});
                           })
                           .and_then([&] { return within("amount", brush.amount, brushRange); });
                   },
                   [](const Draw& draw) { return checkStroke(draw); }},
        change.change);
}

EditId nextEditId(const Document& document) {
    std::uint32_t id = 0;
    for (const HandEdit& edit : document.edits.all())
        id = std::max(id, static_cast<std::uint32_t>(edit.id));
    while (++id == 0 || document.edits.find(EditId{id})) {
    }
    return EditId{id};
}

Result<Document> putEdit(Document document, HandEdit edit) {
    if (edit.changes.empty())
        return removeEdits(std::move(document), {&edit.id, 1});
    if (edit.id == EditId::None)
        edit.id = nextEditId(document);
    std::vector<HandEdit> edits = document.edits.all();
    const auto old = std::ranges::find(edits, edit.id, &HandEdit::id);
    (old == edits.end() ? edits.emplace_back() : *old) = std::move(edit);
    return setEdits(std::move(document), std::move(edits));
}

Result<Document> setEdits(Document document, std::vector<HandEdit> edits) {
    if (edits.size() > mostHandEdits)
        return fail({}, "a plant can have at most {} hand edits", fmt::group_digits(mostHandEdits));
    std::set<EditId> ids;
    std::set<PartName> drawn;
    std::size_t changes = 0;
    for (const HandEdit& edit : edits) {
        const auto place = [&] {
            return Place{.node = fmt::format("edit {}", static_cast<std::uint32_t>(edit.id))};
        };
        if (!ids.insert(edit.id).second)
            return fail(place(), "another edit already has this id");
        if ((changes += edit.changes.size()) > mostChanges)
            return fail({}, "the hand edits can touch at most {} parts in all",
                        fmt::group_digits(mostChanges));
        for (const PartChange& change : edit.changes) {
            if (const Result<> checked = checkChange(change); !checked)
                return fail({checked.error().message, place()});
            if (const auto* draw = std::get_if<Draw>(&change.change);
                draw && !drawn.insert(draw->name).second)
                return fail(place(), "another drawn stem already has this name");
        }
    }
    if (drawn.size() > mostDrawnStems)
        return fail({}, "a plant can have at most {} drawn stems", fmt::group_digits(mostDrawnStems));
    document.edits = HandEdits(std::move(edits));
    return document;
}

Document removeEdits(Document document, std::span<const EditId> ids) {
    const std::set<EditId> chosen(ids.begin(), ids.end());
    return rewriteEdits(std::move(document), [&](std::vector<HandEdit>& edits) {
        std::erase_if(edits, [&](const HandEdit& edit) { return chosen.contains(edit.id); });
    });
}

Document enableEdits(Document document, std::span<const EditId> ids, bool enabled) {
    const std::set<EditId> chosen(ids.begin(), ids.end());
    return rewriteEdits(std::move(document), [&](std::vector<HandEdit>& edits) {
        for (HandEdit& edit : edits)
            edit.enabled = chosen.contains(edit.id) ? enabled : edit.enabled;
    });
}

HandEdits growingEdits(const HandEdits& edits) {
    std::vector<HandEdit> growing;
    for (const HandEdit& edit : edits.all()) {
        HandEdit kept{edit.id, true, edit.node};
        std::ranges::copy_if(edit.changes, std::back_inserter(kept.changes), [](const PartChange& each) {
            return std::holds_alternative<Reseed>(each.change) || std::holds_alternative<Draw>(each.change);
        });
        if (edit.enabled && !kept.changes.empty())
            growing.push_back(std::move(kept));
    }
    return HandEdits(std::move(growing));
}

} // namespace meristem
