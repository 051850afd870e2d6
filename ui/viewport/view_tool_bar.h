#pragma once

#include "ui/viewport/view.h"

#include <QToolBar>

class QLabel;
class QMenu;
class QSlider;

namespace meristem {

/// Holds the view options, and remembers them in QSettings.
class ViewToolBar : public QToolBar {
    Q_OBJECT

public:
    explicit ViewToolBar(QWidget* parent);

    [[nodiscard]] const ViewOptions& options() const { return m_options; }
    /// The actions that make sense in a menu.
    [[nodiscard]] QList<QAction*> menuActions() const;
    /// As a button after the others.
    void addMenu(QMenu* menu);
    /// `gridSpacing` is in metres.
    void describeFrame(float gridSpacing, bool rough);

Q_SIGNALS:
    void optionsChanged(const meristem::ViewOptions& options);
    void sunDragged(bool dragging);
    void frameAllRequested();
    void frameSelectionRequested();

private:
    QAction* addTool(const QString& name, const QString& iconName, const QString& text, const QString& help,
                     const QKeySequence& key = {});
    void addModes();
    void addToggles();
    void addSunControl();
    QSlider* sunSlider(const QString& name, int& degrees, int lowest, int highest);
    void store(const QString& name, const QVariant& value);

    ViewOptions m_options;
    QLabel* m_note;
    std::optional<bool> m_rough;
};

} // namespace meristem
