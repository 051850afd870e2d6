#include "ui/window/help.h"

#include "ui/viewport/navigation.h"

#include <QMessageBox>

namespace meristem {

void showControls(QWidget* parent) {
    QMessageBox box(QMessageBox::NoIcon, QObject::tr("Mouse and keys"), {}, QMessageBox::Close, parent);
    box.setTextFormat(Qt::MarkdownText);
    QString mouse;
    for (const SchemeInfo& scheme : schemes())
        mouse += QString("  - *%1*: %2\n").arg(scheme.name, scheme.help);
    box.setText(
        QObject::tr("**Viewport**\n"
                    "- View > Navigation chooses how the camera moves. Alt-drag always orbits.\n%1"
                    "- F frames the selection, and Home the plant. 1 to 4 change the shading.\n"
                    "- 6, 7 and 8 (numpad 1, 7 and 3) look from the front, top and right, and with Ctrl from "
                    "opposite. 5 switches perspective.\n"
                    "- Drop a photograph, with nothing selected, to trace over it. P hides it.\n"
                    "- A selected shaper or obstacle has handles. Esc takes a drag back.\n"
                    "- On a lattice, Shift-click, Ctrl-drag or double-click selects several points.\n\n"
                    "**Hand tools**\n"
                    "- Q selects, W bends, G slides, E turns, R lengthens, T thickens and V reseeds.\n"
                    "- X prunes, C cuts across, D draws a stem and B brushes foliage.\n"
                    "- Ctrl+drag selects in a box, and Delete prunes. Esc takes a drag back.\n\n"
                    "**Structure**\n"
                    "- Click a component in the palette, or press Tab, to add it.\n"
                    "- Drag from the dot under a node to another node to link them.\n"
                    "- Click a link's label to change its kind, its symbol or its depth.\n"
                    "- Ctrl+G groups the selection. Double-click opens a group, and Esc closes it.\n\n"
                    "**Rules**\n"
                    "- Select an L-system to edit its rules, as text or in the table.\n"
                    "- Ctrl+Space offers words, and Tab takes one.\n"
                    "- Click an error's message to go to it.\n\n"
                    "**Sliders**\n"
                    "- Drag, with Shift for fine control. Esc takes the drag back.\n"
                    "- Click to type: 12 cm and 360 * 3 / 8 both work. Arrows step.\n"
                    "- The button beside a slider adds a spread, a curve or a formula.\n\n"
                    "**Curves**\n"
                    "- Click to add a point, and right-click to remove it.")
            .arg(mouse));
    box.exec();
}

void showAbout(QWidget* parent) {
    QMessageBox::about(parent, QObject::tr("About Meristem"),
                       QObject::tr("<h3>Meristem %1</h3><p>A plant editor, under the MIT licence.</p>"
                                   "<p>It uses Qt, Assimp, oneTBB and the Bootstrap Icons.</p>")
                           .arg(MERISTEM_VERSION));
}

} // namespace meristem
