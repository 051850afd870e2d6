#pragma once

#include "ui/window/dock_layout.h"
#include "ui/window/document_files.h"

#include <QMainWindow>

namespace meristem {

class GizmoTool;
class GraphPanel;
class HandTools;
class LiveGrower;
class Photograph;
class RulesDock;
class StatusLine;
class Viewport;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `changed` is the document as the command line has changed it, which counts as an edit.
    explicit MainWindow(Input input, std::optional<Document> changed = {});
    ~MainWindow() override;

    [[nodiscard]] EditorModel& model() { return m_model; }
    void showLibrary();

protected:
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* makeDock(const QString& title, const QString& name, QWidget* panel);
    void addFileActions(QToolBar& bar);
    void addEditActions(QToolBar& bar);
    void addViewActions();
    void addHelpActions();
    void startLSystem();
    void exportPlant();
    void savePicture();
    void showVariations();
    void renderPlant();
    void takeDroppedFiles(const QStringList& files);
    void useImage(const QString& file);

    EditorModel m_model;
    DocumentFiles m_files;
    Viewport* m_viewport;
    GraphPanel* m_graph;
    StatusLine* m_status;
    LiveGrower* m_grower;
    HandTools* m_tools;
    RulesDock* m_rules;
    Docks m_docks;
    std::unique_ptr<Photograph> m_photograph;
    std::unique_ptr<GizmoTool> m_gizmos;
};

} // namespace meristem
