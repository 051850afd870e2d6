#include "ui/viewport/viewport.h"

#include "ui/viewport/camera_menus.h"
#include "ui/viewport/opengl_support.h"
#include "ui/viewport/scene_window.h"
#include "ui/viewport/view_tool_bar.h"

#include <QDropEvent>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QVBoxLayout>

namespace meristem {
namespace {

QLabel* explanation(const QString& text) {
    auto* label = new QLabel;
    label->setObjectName("viewportExplanation");
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(32);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setBackgroundRole(QPalette::Base);
    label->setAutoFillBackground(true);
    return label;
}

} // namespace

Viewport::Viewport(QWidget* parent)
    : QWidget(parent), m_toolBar(new ViewToolBar(this)), m_row(new QHBoxLayout), m_column(new QVBoxLayout) {
    setAcceptDrops(true);
    setFocusPolicy(Qt::ClickFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_toolBar);
    layout->addLayout(m_row, 1);
    m_row->addLayout(m_column, 1);

    const OpenGlSupport support = prepareOpenGl();
    if (!support.problem.isEmpty()) {
        m_column->addWidget(explanation(support.problem), 1);
        for (QAction* action : m_toolBar->actions())
            action->setEnabled(false);
        return;
    }

    m_window = new SceneWindow(support.samples);
    m_window->setOptions(m_toolBar->options());
    m_window->installEventFilter(this);
    QWidget* container = createWindowContainer(m_window, this);
    container->setFocusPolicy(Qt::NoFocus);
    container->setMinimumSize(160, 120);
    m_column->addWidget(container, 1);

    m_toolBar->addMenu(makeViewpointMenu(*m_window, *this));
    m_schemes = makeSchemeMenu(*m_window, *this)->menuAction();

    connect(m_toolBar, &ViewToolBar::optionsChanged, m_window, &SceneWindow::setOptions);
    connect(m_toolBar, &ViewToolBar::sunDragged, m_window, &SceneWindow::setInteracting);
    connect(m_toolBar, &ViewToolBar::frameAllRequested, this, &Viewport::frameAll);
    connect(m_toolBar, &ViewToolBar::frameSelectionRequested, this, &Viewport::frameSelection);
    connect(m_window, &SceneWindow::framePresented, this, [this] {
        m_toolBar->describeFrame(m_window->gridSpacing(), m_window->isRough());
        Q_EMIT framePresented();
    });
}

// Tools that are children may go before the 3D window or after it.
Viewport::~Viewport() {
    if (m_window)
        std::exchange(m_window, nullptr)->tools() = {};
}

void Viewport::setScene(std::shared_ptr<const PreparedScene> scene) {
    if (m_window)
        m_window->setScene(scene ? std::move(scene) : prepareScene({}, nullptr));
}

void Viewport::setSelection(std::vector<NodeId> nodes) {
    if (m_window)
        m_window->setSelection(std::move(nodes));
}

void Viewport::setInteracting(bool interacting) {
    if (m_window)
        m_window->setInteracting(interacting);
}

void Viewport::interactBriefly() {
    if (m_window)
        m_window->interactBriefly();
}

void Viewport::frameAll() {
    if (m_window)
        m_window->navigate(&Navigator::frameAll);
}

void Viewport::frameAfresh() {
    if (m_window)
        m_window->navigate(&Navigator::frameAfresh);
}

void Viewport::keepInFrame() {
    if (m_window)
        m_window->navigate(&Navigator::keepInFrame);
}

void Viewport::frameSelection() {
    if (m_window)
        m_window->navigate([this](Navigator& navigator) {
            navigator.frameSelection(m_window->tools().extent(m_window->lens()));
        });
}

QList<QAction*> Viewport::viewActions() const {
    QList<QAction*> actions = m_toolBar->menuActions();
    if (m_schemes)
        actions.append(m_schemes);
    return actions;
}

void Viewport::lookFrom(Side side) {
    if (m_window)
        m_window->navigate([side](Navigator& navigator) { navigator.lookFrom(side); });
}

void Viewport::setPhotograph(const PhotoCard* photograph) {
    if (m_window)
        m_window->setPhotograph(photograph ? std::optional(*photograph) : std::nullopt);
}

const View* Viewport::view() const {
    return m_window ? &m_window->view() : nullptr;
}

void Viewport::addTool(ViewportTool* tool, int priority) {
    if (m_window)
        m_window->tools().add(tool, priority);
    updateOverlay();
}

void Viewport::removeTool(ViewportTool* tool) {
    if (m_window)
        m_window->tools().remove(tool);
    updateOverlay();
}

void Viewport::updateOverlay() {
    if (m_window)
        m_window->updateOverlay();
}

QImage Viewport::overlay() {
    return m_window ? m_window->overlay() : QImage();
}

std::optional<Lens> Viewport::lens() const {
    return m_window ? std::optional(m_window->lens()) : std::nullopt;
}

void Viewport::addSideBar(QWidget* bar) {
    m_row->insertWidget(m_row->count() - 1, bar);
}

void Viewport::addTopBar(QWidget* bar) {
    m_column->insertWidget(m_column->count() - 1, bar);
}

QImage Viewport::capture() {
    return m_window ? m_window->capture() : QImage();
}

bool Viewport::event(QEvent* event) {
    return handleKeyDuringTool(event) || handleDrag(event) || QWidget::event(event);
}

bool Viewport::eventFilter(QObject*, QEvent* event) {
    // The 3D window never takes the keyboard, so the shortcuts of the window around it keep working.
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::TabletPress) {
        activateWindow();
        setFocus(Qt::MouseFocusReason);
    }
    return handleDrag(event);
}

bool Viewport::handleKeyDuringTool(QEvent* event) {
    const QEvent::Type type = event->type();
    if ((type != QEvent::ShortcutOverride && type != QEvent::KeyPress) || !m_window ||
        !m_window->tools().isDragging())
        return false;
    // Shortcuts wait, since an undo or a deletion would pull the document from under the tool.
    event->accept();
    if (type == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        m_window->tools().cancelDrag();
        updateOverlay();
    }
    return true;
}

bool Viewport::handleDrag(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop)
        return false;

    auto* drag = static_cast<QDropEvent*>(event);
    QStringList paths;
    for (const QUrl& url : drag->mimeData()->urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    // Accepting a move would tell the file manager to delete the file.
    drag->setDropAction(Qt::CopyAction);
    drag->setAccepted(!paths.isEmpty());
    if (type == QEvent::Drop && !paths.isEmpty())
        Q_EMIT filesDropped(paths);
    return true;
}

} // namespace meristem
