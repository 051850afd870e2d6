#include "ui/tools/edit_words.h"

#include "core/base/overloaded.h"
#include "ui/controls/text.h"

namespace meristem {
namespace {

QString verbOf(const Change& change, bool ofOrgan) {
    return std::visit(
        Overloaded{[](const Bend&) { return QObject::tr("Bend"); },
                   [](const Slide&) { return QObject::tr("Slide"); },
                   [](const Move&) { return QObject::tr("Move"); },
                   [](const Turn& turn) {
                       const float degrees = glm::degrees(glm::angle(turn.rotation));
                       return QObject::tr("Turn %1").arg(degreesText(std::min(degrees, 360 - degrees)));
                   },
                   [&](const Resize& resize) {
                       const QString verb = ofOrgan             ? QObject::tr("Scale %1")
                                            : resize.factor < 1 ? QObject::tr("Shorten %1")
                                                                : QObject::tr("Lengthen %1");
                       return verb.arg(factorText(resize.factor));
                   },
                   [](const Thicken& thicken) {
                       return (thicken.factor < 1 ? QObject::tr("Thin %1") : QObject::tr("Thicken %1"))
                           .arg(factorText(thicken.factor));
                   },
                   [](const Reseed&) { return QObject::tr("Reseed"); },
                   [](const Cut& cut) { return cut.along == 0 ? QObject::tr("Prune") : QObject::tr("Cut"); },
                   [](const Brush& brush) {
                       return brush.amount < 0 ? QObject::tr("Thin foliage") : QObject::tr("Add foliage");
                   },
                   [](const Draw&) { return QObject::tr("Draw"); }},
        change);
}

bool suitsOnlyStems(const PartChange& each) {
    return std::visit(Overloaded{[](const Move&) { return false; }, [](const Turn&) { return false; },
                                 [](const Resize&) { return false; },
                                 [](const Cut& cut) { return cut.along > 0; },
                                 [](const auto&) { return true; }},
                      each.change);
}

} // namespace

QString degreesText(float degrees) {
    return QString::number(std::lround(degrees)) + u'°';
}

QString factorText(float factor) {
    return u'×' + QString::number(factor, 'f', 2);
}

QString percentText(float share) {
    return QString::asprintf("%+ld%%", std::lround(share * 100));
}

QString describe(const HandEdit& edit, const Document& document) {
    if (edit.changes.empty())
        return QObject::tr("Nothing");
    const Node* node = document.find(edit.node);
    const std::size_t count = partsOf(edit).size();
    const QString subject =
        count == 1 && node
            ? toQString(node->name)
            : counted(count, std::ranges::all_of(edit.changes, suitsOnlyStems) ? "stem" : "part");
    return verbOf(edit.changes.front().change, node && node->type->info().role != Role::Stem) + " · " +
           subject;
}

std::vector<PartName> partsOf(const HandEdit& edit) {
    std::vector<PartName> names;
    for (const PartChange& each : edit.changes) {
        const auto* draw = std::get_if<Draw>(&each.change);
        names.push_back(draw ? draw->name : each.part);
    }
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
}

} // namespace meristem
