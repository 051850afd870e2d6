#include "ui/tools/tool_controls.h"

#include "ui/controls/text.h"
#include "ui/controls/value_slider.h"
#include "ui/style/icons.h"
#include "ui/viewport/viewport.h"

#include <QActionGroup>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QToolBar>

namespace meristem {
namespace {

constexpr Range brushRadii{5, 300};
constexpr Range brushPercents{5, 100};

/// It takes whatever room is left, and never asks for more.
class HintLabel : public QLabel {
public:
    HintLabel() {
        setObjectName("toolHint");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setPen(theme::dimText);
        painter.drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    }
};

template <typename Value>
void setOption(HandTools& tools, Value ToolOptions::*option, Value value) {
    ToolOptions options = tools.options();
    options.*option = value;
    tools.setOptions(options);
}

/// The choices are in the order of the option's values.
template <typename Value>
QWidget* choice(HandTools& tools, Value ToolOptions::*option, const QStringList& choices) {
    auto* box = new QComboBox;
    box->addItems(choices);
    QObject::connect(box, &QComboBox::currentIndexChanged, &tools,
                     [&tools, option](int index) { setOption(tools, option, static_cast<Value>(index)); });
    return box;
}

/// It shows the option times `unit`.
QWidget* slider(HandTools& tools, float ToolOptions::*option, const QString& label, Range range, double unit,
                const QString& note) {
    auto* bar = new ValueSlider(label, {.range = range, .step = 1, .whole = true});
    bar->setFixedWidth(130);
    const auto show = [=, &tools] { bar->setValue(std::round(tools.options().*option * unit), note); };
    show();
    QObject::connect(&tools, &HandTools::optionsChanged, bar, show);
    QObject::connect(bar, &ValueSlider::valueChosen, &tools, [=, &tools](double value) {
        setOption(tools, option, static_cast<float>(std::clamp(value, range.min, range.max) / unit));
    });
    return bar;
}

} // namespace

ToolControls::ToolControls(HandTools& handTools, Viewport& viewport, QMenu& menu)
    : QObject(&handTools), m_tools(handTools), m_viewport(viewport) {
    auto* group = new QActionGroup(this);
    for (const ToolInfo& info : tools()) {
        QAction* action = group->addAction(icon(info.icon), info.title);
        action->setObjectName(info.key + "Tool");
        action->setCheckable(true);
        action->setChecked(info.tool == m_tools.tool());
        action->setShortcut(info.shortcut);
        action->setToolTip(
            QString("%1 (%2)\n%3")
                .arg(info.title, action->shortcut().toString(QKeySequence::NativeText), info.hint));
        connect(action, &QAction::triggered, this, [this, &info] { m_tools.setTool(info.tool); });
        m_actions << action;
        if (info.tool == Tool::Select || info.tool == Tool::Reseed || info.tool == Tool::Cut) {
            m_actions << new QAction(this);
            m_actions.back()->setSeparator(true);
        }
        connect(&m_tools, &HandTools::toolChanged, action,
                [this, action, &info] { action->setChecked(info.tool == m_tools.tool()); });
    }
    menu.addActions(m_actions);
    addCommands(menu);
    viewport.addSideBar(makeToolBar());
    viewport.addTopBar(makeOptionsBar());
    viewport.window()->installEventFilter(this);
}

QWidget* ToolControls::makeToolBar() {
    auto* bar = new QToolBar;
    bar->setObjectName("handTools");
    bar->setOrientation(Qt::Vertical);
    bar->setIconSize({17, 17});
    bar->setStyleSheet("QToolBar::separator { height: 1px; margin: 3px 4px; }");
    bar->addActions(m_actions);
    return bar;
}

QWidget* ToolControls::makeOptionsBar() {
    auto* bar = new QWidget;
    bar->setObjectName("toolOptions");
    // Neither the tool nor its options may change the size of the view.
    bar->setFixedHeight(bar->fontMetrics().height() + 15);
    bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 0, 6, 3);
    row->setSpacing(8);
    const auto forEachTool = [&](const auto& follow) {
        follow(infoOf(m_tools.tool()));
        connect(&m_tools, &HandTools::toolChanged, bar, [this, follow] { follow(infoOf(m_tools.tool())); });
    };
    const auto add = [&](QWidget* option, const QString& name, const QString& help, const auto& suits) {
        option->setObjectName(name);
        option->setToolTip(help);
        option->setFocusPolicy(Qt::NoFocus);
        row->addWidget(option);
        forEachTool([=](const ToolInfo& info) { option->setVisible(suits(info)); });
    };

    QLabel* title = plainLabel();
    title->setStyleSheet("font-weight: 600");
    row->addWidget(title);
    add(choice(m_tools, &ToolOptions::pickable, {tr("All parts"), tr("Stems"), tr("Leaves, flowers")}),
        "pickable", tr("What the pointer finds. Choose Stems to reach limbs through foliage."),
        [](const ToolInfo& info) { return info.takesOrgans; });
    auto* stub = new QCheckBox(tr("Leave a stub"));
    connect(stub, &QCheckBox::toggled, this, [this](bool on) { setOption(m_tools, &ToolOptions::stub, on); });
    add(stub, "stub", tr("Without a stub, a stem goes back to its last side shoot."),
        [](const ToolInfo& info) { return info.tool == Tool::Prune || info.tool == Tool::Cut; });
    const auto isBrush = [](const ToolInfo& info) { return info.tool == Tool::Brush; };
    add(choice(m_tools, &ToolOptions::thin, {tr("Add"), tr("Thin")}), "brushMode",
        tr("Hold Ctrl for the other."), isBrush);
    add(slider(m_tools, &ToolOptions::brushRadius, tr("Radius"), brushRadii, 1, tr("px")), "brushRadius",
        tr("The keys [ and ] change it too."), isBrush);
    add(slider(m_tools, &ToolOptions::brushStrength, tr("Strength"), brushPercents, 100, "%"),
        "brushStrength", tr("The share of the foliage that one stroke adds or takes."), isBrush);

    auto* hint = new HintLabel;
    row->addWidget(hint, 1);
    forEachTool([=](const ToolInfo& info) {
        title->setText(info.title);
        hint->setText(info.hint);
        hint->setToolTip(info.hint);
    });
    return bar;
}

void ToolControls::addCommands(QMenu& menu) {
    menu.addSeparator();
    QAction* prune = menu.addAction(tr("Prune the selection"), &m_tools, &HandTools::pruneSelection);
    prune->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
    prune->setShortcutContext(Qt::WidgetShortcut);
    prune->setEnabled(false);
    m_viewport.addAction(prune);
    connect(&m_tools.selection(), &PartSelection::changed, prune,
            [this, prune] { prune->setEnabled(!m_tools.selection().selected().empty()); });

    for (const auto& [text, key, factor] : {std::tuple(tr("Smaller brush"), Qt::Key_BracketLeft, 0.8),
                                            {tr("Larger brush"), Qt::Key_BracketRight, 1.25}}) {
        QAction* action = menu.addAction(text, key, this, [this, by = factor] {
            const double radius =
                std::clamp(m_tools.options().brushRadius * by, brushRadii.min, brushRadii.max);
            setOption(m_tools, &ToolOptions::brushRadius, static_cast<float>(radius));
        });
        action->setEnabled(false);
        connect(&m_tools, &HandTools::toolChanged, action,
                [this, action] { action->setEnabled(m_tools.tool() == Tool::Brush); });
    }
}

bool ToolControls::eventFilter(QObject*, QEvent* event) {
    // Keys come up to the window if the widget with the focus has not taken them.
    if (event->type() == QEvent::ShortcutOverride) {
        yieldKeys();
    } else if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape &&
               m_viewport.hasFocus()) {
        m_tools.backOut();
    }
    return false;
}

void ToolControls::yieldKeys() {
    const QWidget* focus = QApplication::focusWidget();

    for (QAction* action : std::as_const(m_actions)) {
        const bool taken = (focus && std::ranges::any_of(focus->actions(), [&](const QAction* own) {
                                return own->isEnabled() && own->shortcuts().contains(action->shortcut());
                            }));
        action->setShortcutContext(taken ? Qt::WidgetShortcut : Qt::WindowShortcut);
    }
}

} // namespace meristem
