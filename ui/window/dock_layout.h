#pragma once

class QDockWidget;
class QMainWindow;

namespace meristem {

struct Docks {
    QDockWidget* structure;
    QDockWidget* inspector;
    QDockWidget* rules;
    QDockWidget* flowerhead;
    QDockWidget* edits;
};

/// The first layout, for the window's size. In a narrow one, the structure and the inspector share a side.
void arrangeDocks(QMainWindow& window, const Docks& docks);

/// Gives the docks their usual share of the window, wherever they are.
void sizeDocks(QMainWindow& window, const Docks& docks);

} // namespace meristem
