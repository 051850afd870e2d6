#include "ui/window/main_window.h"

#include "core/components/catalogue.h"
#include "core/components/material.h"
#include "core/io/arbaro/arbaro_import.h"
#include "core/io/group_file.h"
#include "core/io/import/imported_model.h"
#include "core/io/lsystem_import.h"
#include "core/io/staged_files.h"
#include "ui/flowerhead/flowerhead_dock.h"
#include "ui/gallery/gallery_dialog.h"
#include "ui/gallery/render_dialog.h"
#include "ui/gallery/variations_dialog.h"
#include "ui/gizmos/gizmo_tool.h"
#include "ui/gizmos/photograph.h"
#include "ui/graph/graph_panel.h"
#include "ui/inspector/inspector.h"
#include "ui/rules/new_lsystem.h"
#include "ui/rules/rule_text_edit.h"
#include "ui/rules/rules_dock.h"
#include "ui/style/icons.h"
#include "ui/tools/edits_dock.h"
#include "ui/tools/tool_controls.h"
#include "ui/window/export_dialog.h"
#include "ui/window/help.h"
#include "ui/window/live_grower.h"
#include "ui/window/plant_bar.h"
#include "ui/window/status_line.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QImageReader>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>
#include <QtCore/QBuffer>

namespace meristem {
namespace {

/// Room for what the window manager adds.
constexpr QMargins windowFrame{4, 30, 4, 6};

QStringList localFiles(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            files << url.toLocalFile();
    return files;
}

QToolButton* labelButton(QToolBar& bar, QAction* action) {
    bar.addAction(action);
    auto* button = static_cast<QToolButton*>(bar.widgetForAction(action));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

void openOnce(QDialog* dialog) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace

MainWindow::MainWindow(Input input, std::optional<Document> changed)
    : m_files(m_model, *this), m_viewport(new Viewport), m_graph(new GraphPanel(m_model)),
      m_status(new StatusLine(m_model)), m_grower(new LiveGrower(m_model, *m_viewport)),
      m_tools(new HandTools(m_model, *m_viewport, this)),
      m_rules(new RulesDock(m_model, this)), m_docks{makeDock(tr("Structure"), "structure", m_graph),
                                                     makeDock(tr("Inspector"), "inspector",
                                                              new Inspector(m_model)),
                                                     m_rules, new FlowerheadDock(m_model, *this),
                                                     new EditsDock(m_model, m_tools->selection(), *this)} {
    m_grower->setParent(this);
    m_photograph = std::make_unique<Photograph>(m_model, *m_viewport);
    m_gizmos = std::make_unique<GizmoTool>(m_model, *m_viewport);
    setWindowIcon(icon("tree-fill", theme::accent));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCentralWidget(m_viewport);
    setStatusBar(m_status);

    QToolBar* bar = addToolBar(tr("Main"));
    bar->setObjectName("main");
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    addFileActions(*bar);
    addEditActions(*bar);
    menuBar()->addMenu(tr("&Node"))->addActions(m_graph->nodeActions());
    new ToolControls(*m_tools, *m_viewport, *menuBar()->addMenu(tr("&Tools")));
    addViewActions();
    addHelpActions();

    connect(m_tools, &HandTools::editing, m_grower, &LiveGrower::keepView);
    // Queued, so that a question about unsaved work does not hold up the program that the file came from.
    connect(m_viewport, &Viewport::filesDropped, this, &MainWindow::takeDroppedFiles, Qt::QueuedConnection);
    connect(&m_rules->panel().rules(), &OpenRules::replaced, m_grower, &LiveGrower::frameNext);
    connect(&m_rules->panel().rules(), &OpenRules::edited, m_grower, &LiveGrower::keepNextInFrame);
    connect(&m_rules->panel().rules(), &OpenRules::edited, m_viewport, &Viewport::interactBriefly);
    connect(m_graph, &GraphPanel::nodesAdded, m_grower, &LiveGrower::keepNextInFrame);
    connect(m_graph, &GraphPanel::rulesPasted, this, [this] {
        m_grower->frameNext();
        if (m_model.document().find(m_model.selection().back())->solo)
            m_status->announce(
                tr("The new L-system is shown solo. Press S to see the rest of the plant too."));
    });
    connect(m_grower, &LiveGrower::busyChanged, m_status, &StatusLine::setBusy);
    connect(m_grower, &LiveGrower::bakingChanged, m_status, &StatusLine::setBaking);
    connect(m_grower, &LiveGrower::failed, m_status, &StatusLine::complain);
    connect(&m_files, &DocumentFiles::saved, this,
            [this](const QString& file) { m_status->announce(tr("Saved %1").arg(file)); });

    resize(QSize(1560, 940).boundedTo(screen()->availableSize().shrunkBy(windowFrame)));
    const QSettings settings;
    restoreGeometry(settings.value("window/geometry").toByteArray());
    arrangeDocks(*this, m_docks);
    restoreState(settings.value("window/layout").toByteArray());
    m_rules->followRules();

    m_files.adopt(std::move(input));
    if (changed)
        m_model.apply(tr("Command-line changes"), std::move(*changed));
}

// The panels use the model, which as a member would otherwise go before them.
MainWindow::~MainWindow() {
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete m_grower;
    m_model.disconnect();
    qDeleteAll(findChildren<QToolBar*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly));
    delete m_tools;
}

QDockWidget* MainWindow::makeDock(const QString& title, const QString& name, QWidget* panel) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(panel);
    return dock;
}

void MainWindow::addFileActions(QToolBar& bar) {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    bar.addAction(menu->addAction(icon("file-earmark-plus"), tr("&New"), QKeySequence::New, &m_files,
                                  &DocumentFiles::startEmpty));
    menu->addAction(icon("braces"), tr("New &L-system"), QKeySequence("Ctrl+Shift+N"), this,
                    &MainWindow::startLSystem);
    QAction* library = menu->addAction(icon("grid"), tr("Li&brary…"), QKeySequence("Ctrl+L"), this,
                                       &MainWindow::showLibrary);
    m_files.fillPresetMenu(*menu->addMenu(icon("tree"), tr("New from &preset")));
    bar.addAction(menu->addAction(icon("folder2-open"), tr("&Open…"), QKeySequence::Open, &m_files,
                                  &DocumentFiles::chooseAndOpen));
    QMenu* recent = menu->addMenu(icon("clock-history"), tr("Open &recent"));
    recent->setObjectName("recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { m_files.fillRecentMenu(*recent); });
    menu->addSeparator();
    bar.addAction(
        menu->addAction(icon("save"), tr("&Save"), QKeySequence::Save, &m_files, &DocumentFiles::save));
    menu->addAction(tr("Save &as…"), QKeySequence("Ctrl+Shift+S"), &m_files, &DocumentFiles::saveAs);
    menu->addSeparator();
    QAction* exportAction = menu->addAction(icon("box-arrow-up-right"), tr("&Export…"),
                                            QKeySequence("Ctrl+E"), this, &MainWindow::exportPlant);
    QAction* render =
        menu->addAction(icon("image"), tr("Ren&der…"), QKeySequence("F12"), this, &MainWindow::renderPlant);
    menu->addAction(icon("camera"), tr("Save p&icture…"), this, &MainWindow::savePicture);
    menu->addSeparator();
    menu->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close)
        ->setMenuRole(QAction::QuitRole);

    bar.addSeparator();
    library->setIconText(tr(" Library"));
    labelButton(bar, library);
    render->setIconText(tr(" Render"));
    labelButton(bar, render);
    exportAction->setIconText(tr(" Export"));
    labelButton(bar, exportAction);
    bar.addSeparator();
}

void MainWindow::addEditActions(QToolBar& bar) {
    QAction* undo = m_model.history().createUndoAction(this, tr("&Undo"));
    undo->setIcon(icon("arrow-90deg-left"));
    undo->setShortcut(QKeySequence::Undo);
    QAction* redo = m_model.history().createRedoAction(this, tr("&Redo"));
    redo->setIcon(icon("arrow-90deg-right"));
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    bar.addActions({undo, redo});
    bar.addSeparator();

    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addActions(m_graph->editActions());
    menu->addSeparator();
    menu->addAction(addPlantControls(bar, m_model));
    QAction* variations = menu->addAction(icon("grid-3x2-gap"), tr("&Variations…"),
                                          QKeySequence("Ctrl+Shift+R"), this, &MainWindow::showVariations);
    variations->setIconText(tr(" Variations"));
    bar.addSeparator();
    labelButton(bar, variations);
}

void MainWindow::addViewActions() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addActions(m_viewport->viewActions());
    menu->addMenu(m_photograph->menu());
    menu->addSeparator();
    for (QDockWidget* dock :
         {m_docks.structure, m_docks.inspector, m_docks.edits, m_docks.rules, m_docks.flowerhead})
        menu->addAction(dock->toggleViewAction());
    menu->addAction(tr("Reset the layout"), this, [this] {
        arrangeDocks(*this, m_docks);
        m_rules->followRules();
    });
    menu->addAction(tr("Full screen"), QKeySequence("F11"), this,
                    [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
}

void MainWindow::addHelpActions() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(icon("keyboard"), tr("&Mouse and keys"), QKeySequence("F1"), this,
                    [this] { showControls(this); });
    menu->addAction(tr("&About Meristem"), this, [this] { showAbout(this); })
        ->setMenuRole(QAction::AboutRole);
}

void MainWindow::startLSystem() {
    if (!m_files.mayDiscard())
        return;
    m_files.adopt({withLSystem(emptyDocument()).value().document, {}, tr("untitled").toStdString()});
    m_rules->panel().text().selectAll();
    Q_EMIT m_model.textRequested();
}

void MainWindow::showLibrary() {
    finishTyping();
    openOnce(new GalleryDialog(m_files, this));
}

void MainWindow::showVariations() {
    finishTyping();
    openOnce(new VariationsDialog(m_model, outlookOf(*m_viewport), this));
}

void MainWindow::renderPlant() {
    finishTyping();
    openOnce(new RenderDialog(m_model.document(), outlookOf(*m_viewport),
                              QDir(m_files.folder()).filePath(m_files.name() + ".png"), this));
}

void MainWindow::exportPlant() {
    finishTyping();
    ExportDialog dialog(m_model.document(), m_files.name(), m_files.folder(), this);
    if (dialog.exec() == QDialog::Accepted)
        m_status->announce(tr("Exported %1").arg(QFileInfo(dialog.written().front()).filePath()));
}

void MainWindow::savePicture() {
    const QString file =
        askForSaveFile(this, tr("Save a picture"), QDir(m_files.folder()).filePath(m_files.name() + ".png"),
                       tr("PNG images (*.png)"), "png");
    if (file.isEmpty())
        return;
    QBuffer png;
    StagedFiles files;
    const auto written =
        m_viewport->capture().save(&png, "PNG")
            ? files.write(QFileInfo(file).filesystemAbsoluteFilePath(), png.data().toStdString())
                  .and_then([&] { return files.commit(); })
            : fail({}, "the viewport has no picture");
    if (written)
        m_status->announce(tr("Saved %1").arg(file));
    else
        showError(this, tr("The picture could not be saved"), written.error());
}

void MainWindow::takeDroppedFiles(const QStringList& files) {
    if (files.size() != 1)
        m_status->complain(tr("Drop one plant, group, mesh or image at a time."));
    else if (const auto path = QFileInfo(files.front()).filesystemAbsoluteFilePath(); isMeshFile(path))
        m_graph->useMesh(path);
    else if (isGroupFile(path))
        m_graph->addGroupFile(files.front());
    // Rules that start with #define or P1 would pass for an image, and so would any XML.
    else if (isLSystemFile(path) || isArbaroFile(path) || QImageReader::imageFormat(files.front()).isEmpty())
        m_files.open(files.front());
    else
        useImage(files.front());
}

void MainWindow::useImage(const QString& file) {
    const Document& document = m_model.document();
    const NodeId material =
        m_model.selection().empty() ? NodeId::None : document.find(m_model.selection().back())->material();
    if (material == NodeId::None)
        m_photograph->use(QFileInfo(file).filesystemAbsoluteFilePath());
    else
        m_model.apply(tr("Change colour map"),
                      setValue(document, material, materialType().colourMap.index,
                               ImageFile{QFileInfo(file).filesystemAbsoluteFilePath()}));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // A move would let the source delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    Q_EMIT m_viewport->filesDropped(localFiles(*event->mimeData()));
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    // Qt takes all that a window loses from the viewport.
    const QSize old = event->oldSize();
    if ((width() < old.width() && m_viewport->width() < width() / 2) ||
        (height() < old.height() && m_viewport->height() < height() / 2))
        sizeDocks(*this, m_docks);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_files.mayDiscard());
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", saveState());
}

} // namespace meristem
