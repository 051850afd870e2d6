#pragma once

#include "ui/tools/hand_tools.h"

class QAction;
class QMenu;

namespace meristem {

/// The tools' bar, options, menu and keys.
class ToolControls : public QObject {
    Q_OBJECT

public:
    /// It belongs to `handTools`.
    ToolControls(HandTools& handTools, Viewport& viewport, QMenu& menu);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeToolBar();
    QWidget* makeOptionsBar();
    void addCommands(QMenu& menu);
    /// Leaves a key to the widget with the focus, if that has a use for it.
    void yieldKeys();

    HandTools& m_tools;
    Viewport& m_viewport;
    QList<QAction*> m_actions;
};

} // namespace meristem
