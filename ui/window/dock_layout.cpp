#include "ui/window/dock_layout.h"

#include <QDockWidget>
#include <QMainWindow>

namespace meristem {
namespace {

constexpr int narrowestForTwoSides = 1100;

} // namespace

void arrangeDocks(QMainWindow& window, const Docks& docks) {
    const bool narrow = window.width() < narrowestForTwoSides;
    window.setCorner(Qt::BottomLeftCorner, narrow ? Qt::LeftDockWidgetArea : Qt::BottomDockWidgetArea);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    for (const auto& [dock, area] : {std::pair(docks.structure, Qt::LeftDockWidgetArea),
                                     {docks.edits, Qt::LeftDockWidgetArea},
                                     {docks.inspector, Qt::RightDockWidgetArea},
                                     {docks.rules, Qt::BottomDockWidgetArea},
                                     {docks.flowerhead, Qt::BottomDockWidgetArea}}) {
        dock->setFloating(false);
        window.addDockWidget(area, dock);
    }
    window.tabifyDockWidget(docks.rules, docks.flowerhead);
    docks.structure->show();
    docks.inspector->show();
    if (narrow) {
        window.tabifyDockWidget(docks.structure, docks.inspector);
        docks.structure->raise();
    }
    sizeDocks(window, docks);
}

void sizeDocks(QMainWindow& window, const Docks& docks) {
    const int width = window.width();
    window.resizeDocks({docks.structure, docks.inspector},
                       {std::clamp(width * 22 / 100, 200, 360), std::clamp(width * 21 / 100, 290, 340)},
                       Qt::Horizontal);
    window.resizeDocks({docks.rules}, {std::clamp(window.height() * 31 / 100, 170, 380)}, Qt::Vertical);
}

} // namespace meristem
