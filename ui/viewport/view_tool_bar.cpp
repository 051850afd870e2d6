#include "ui/viewport/view_tool_bar.h"

#include "ui/style/icons.h"
#include "ui/viewport/rulers.h"

#include <QActionGroup>
#include <QFormLayout>
#include <QLabel>
#include <QMenu>
#include <QSettings>
#include <QSlider>
#include <QToolButton>
#include <QWidgetAction>

namespace meristem {
namespace {

QString settingsKey(const QString& name) {
    return "viewport/" + name;
}

QVariant stored(const QString& name, const QVariant& fallback) {
    return QSettings().value(settingsKey(name), fallback);
}

} // namespace

ViewToolBar::ViewToolBar(QWidget* parent) : QToolBar(parent), m_note(new QLabel) {
    setIconSize({16, 16});
    addModes();
    addSeparator();
    addToggles();
    addSunControl();
    addSeparator();
    connect(addTool("frameAll", "arrows-fullscreen", tr("Frame All"), tr("Fit the whole plant in the view"),
                    Qt::Key_Home),
            &QAction::triggered, this, &ViewToolBar::frameAllRequested);
    connect(addTool("frameSelection", "bounding-box", tr("Frame Selection"),
                    tr("Fit the selected components in the view"), Qt::Key_F),
            &QAction::triggered, this, &ViewToolBar::frameSelectionRequested);

    m_note->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_note->setObjectName("viewNote");
    m_note->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_note->setContentsMargins(6, 0, 6, 0);
    addWidget(m_note);
}

QList<QAction*> ViewToolBar::menuActions() const {
    QList<QAction*> list = actions();
    list.removeIf([](QAction* action) { return qobject_cast<QWidgetAction*>(action) != nullptr; });
    return list;
}

void ViewToolBar::addMenu(QMenu* menu) {
    insertAction(actions().back(), menu->menuAction());
    static_cast<QToolButton*>(widgetForAction(menu->menuAction()))->setPopupMode(QToolButton::InstantPopup);
}

void ViewToolBar::describeFrame(float gridSpacing, bool rough) {
    m_note->setText(rough            ? tr("Preview")
                    : m_options.grid ? tr("Grid %1").arg(lengthText(gridSpacing))
                                     : QString());
    m_note->setToolTip(rough ? tr("A quick picture with less detail. The full one follows.")
                             : tr("The side of one grid square"));
    if (std::exchange(m_rough, rough) != rough)
        m_note->setStyleSheet(
            QString("QLabel { color: %1 }").arg((rough ? theme::selection : theme::dimText).name()));
}

QAction* ViewToolBar::addTool(const QString& name, const QString& iconName, const QString& text,
                              const QString& help, const QKeySequence& key) {
    QAction* action = addAction(icon(iconName), text);
    action->setObjectName(name);
    action->setShortcut(key);
    const QString title =
        key.isEmpty() ? text : tr("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText));
    action->setToolTip(title + '\n' + help);
    return action;
}

void ViewToolBar::addModes() {
    const std::pair<ViewMode, QAction*> modes[] = {
        {ViewMode::Textured,
         addTool("textured", "image", tr("Textured"), tr("Materials as they are exported"), Qt::Key_1)},
        {ViewMode::Clay,
         addTool("clay", "circle-fill", tr("Clay"), tr("Shape alone, without colour"), Qt::Key_2)},
        {ViewMode::Wireframe,
         addTool("wireframe", "globe2", tr("Wireframe"), tr("The edges of every face"), Qt::Key_3)},
        {ViewMode::Skeleton,
         addTool("skeleton", "share", tr("Skeleton"), tr("Stems as lines and organs as points"), Qt::Key_4)}};
    auto* group = new QActionGroup(this);
    const QString storedMode = stored("mode", {}).toString();
    for (const auto& [mode, action] : modes) {
        action->setCheckable(true);
        group->addAction(action);
        if (mode == ViewMode::Textured || action->objectName() == storedMode) {
            action->setChecked(true);
            m_options.mode = mode;
        }
        connect(action, &QAction::triggered, this, [this, chosen = mode, name = action->objectName()] {
            m_options.mode = chosen;
            store("mode", name);
        });
    }
}

void ViewToolBar::addToggles() {
    const auto bind = [this](bool& option, QAction* action) {
        option = stored(action->objectName(), option).toBool();
        action->setCheckable(true);
        action->setChecked(option);
        connect(action, &QAction::toggled, this, [this, &option, action](bool on) {
            option = on;
            store(action->objectName(), on);
        });
    };
    bind(m_options.shadows, addTool("shadows", "circle-half", tr("Shadows"), tr("Let the sun cast shadows")));
    bind(m_options.sky, addTool("sky", "clouds", tr("Sky"), tr("Daylight sky, or a dark backdrop")));
    bind(m_options.grid, addTool("grid", "grid-3x3", tr("Grid"), tr("A metric grid")));
    bind(m_options.figure, addTool("figure", "person", tr("Figure"), tr("A person 1.8 m tall, for scale")));
    bind(m_options.highlight,
         addTool("highlight", "stars", tr("Highlight Selection"), tr("Light up the selected components")));
}

void ViewToolBar::addSunControl() {
    auto* panel = new QWidget;
    auto* form = new QFormLayout(panel);
    form->addRow(tr("Direction"), sunSlider("sunDirection", m_options.sunDirection, -180, 180));
    form->addRow(tr("Height"), sunSlider("sunHeight", m_options.sunHeight, 5, 90));

    auto* menu = new QMenu(this);
    auto* holder = new QWidgetAction(menu);
    holder->setDefaultWidget(panel);
    menu->addAction(holder);
    // As an action, and not a widget, it can move to the overflow menu.
    QAction* action = addTool("sun", "sun", tr("Sun"), tr("Choose where the light comes from"));
    action->setMenu(menu);
    static_cast<QToolButton*>(widgetForAction(action))->setPopupMode(QToolButton::InstantPopup);
}

QSlider* ViewToolBar::sunSlider(const QString& name, int& degrees, int lowest, int highest) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(name);
    slider->setMinimumWidth(180);
    slider->setRange(lowest, highest);
    slider->setValue(stored(name, degrees).toInt());
    degrees = slider->value();
    connect(slider, &QSlider::valueChanged, this, [this, name, &degrees](int value) {
        degrees = value;
        store(name, value);
    });
    connect(slider, &QSlider::sliderPressed, this, [this] { Q_EMIT sunDragged(true); });
    connect(slider, &QSlider::sliderReleased, this, [this] { Q_EMIT sunDragged(false); });
    return slider;
}

void ViewToolBar::store(const QString& name, const QVariant& value) {
    QSettings().setValue(settingsKey(name), value);
    Q_EMIT optionsChanged(m_options);
}

} // namespace meristem
