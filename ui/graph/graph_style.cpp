#include "ui/graph/graph_style.h"

#include "ui/style/icons.h"

#include <QApplication>
#include <QPainter>

namespace meristem {

QColor colourOf(Role role) {
    switch (role) {
    case Role::Stem:
        return {0xd2, 0xa0, 0x72};
    case Role::Organ:
        return theme::accent;
    case Role::Multiplier:
        return {0xb6, 0x9a, 0xf0};
    case Role::Shaper:
        return {0x62, 0xc6, 0xdc};
    case Role::Group:
        return {0xe6, 0xcc, 0x6a};
    default:
        return {0xb4, 0xc2, 0xd0};
    }
}

QColor colourOf(LinkKind kind) {
    constexpr std::array colours{QColor(0x78, 0xb0, 0xe8), QColor(0x6c, 0xc4, 0xa0),
                                 QColor(0xe4, 0x8c, 0xc4)};
    return colours[static_cast<std::size_t>(kind)];
}

QPen penOf(LinkKind kind) {
    QPen pen(colourOf(kind), kind == LinkKind::Each ? 2.6 : 1.5, Qt::SolidLine, Qt::FlatCap);
    if (kind == LinkKind::Last)
        pen.setDashPattern({3, 2});
    return pen;
}

QString nameOf(LinkKind kind) {
    return QString::fromStdString(std::string(linkKindNames[static_cast<std::size_t>(kind)]));
}

QString helpOf(LinkKind kind) {
    constexpr std::array help{"grows once, at the end of its parent", "grows at every socket of its parent",
                              "grows only where a recursion ends"};
    return help[static_cast<std::size_t>(kind)];
}

QIcon iconOf(const NodeType& type) {
    return icon(QString::fromStdString(type.info().icon), colourOf(type.info().role));
}

QString titleOf(const NodeType& type) {
    const NodeTypeInfo& info = type.info();
    return QString::fromStdString(info.title.empty() ? labelFromKey(info.key) : info.title);
}

QString addText(const NodeType& type) {
    const QString title = titleOf(type);
    return "Add " + (title.contains('-') ? title : title.toLower());
}

QColor mixed(QColor from, QColor to, float share) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share),
                            std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

QFont canvasFont(int pixels, QFont::Weight weight) {
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

bool showsDetail(const QPainter& painter) {
    return painter.worldTransform().m11() >= 0.35;
}

QString shortCount(std::size_t count) {
    if (count < 1000)
        return QString::number(count);
    const bool millions = count >= 999'500;
    const double scaled = static_cast<double>(count) / (millions ? 1e6 : 1e3);
    return QString::number(scaled, 'f', scaled < 9.95 ? 1 : 0) + (millions ? 'M' : 'k');
}

} // namespace meristem
