#pragma once

#include "ui/model/editor_model.h"
#include "ui/viewport/viewport.h"

#include <QThreadPool>

namespace meristem {

/// Keeps the model's plant and the viewport up with the document, off the UI thread. The newest document
/// wins.
class LiveGrower : public QObject {
    Q_OBJECT

public:
    LiveGrower(EditorModel& model, Viewport& viewport);
    ~LiveGrower() override;

    /// Whether the plant is behind the document.
    [[nodiscard]] bool isBusy() const { return m_running; }

    /// Whether the plant's cards and occlusion are being finished, which any edit interrupts.
    [[nodiscard]] bool isBaking() const { return m_baking; }

    /// Has the viewport frame the next plant that it gets.
    void frameNext() { m_frameNext = true; }
    /// Takes that back, for an artist who is drawing the first geometry in the view as it is.
    void keepView() { m_frameNext = false; }
    /// For an edit that may change the plant's size many times over. The viewport follows once any drag has
    /// ended.
    void keepNextInFrame() { m_keepInFrame = true; }

Q_SIGNALS:
    void busyChanged(bool busy);
    void bakingChanged(bool baking);
    void failed(const QString& reason);

private:
    struct Outcome {
        std::shared_ptr<const Plant> plant;
        std::shared_ptr<const PreparedScene> scene;
        QString failure;
    };

    void request();
    void start(Baking baking);
    void bakeIfAtRest();
    Outcome work(const Document& document, Baking baking, const std::stop_token& stop);
    void finish(const Outcome& outcome);
    void show(const Outcome& outcome);
    void keepInFrame();

    EditorModel& m_model;
    Viewport& m_viewport;
    /// Without its photograph, which must not interrupt a bake.
    Document m_requested;
    bool m_running = false;
    bool m_baking = false;
    bool m_outdated = false;
    bool m_frameNext = true;
    std::vector<FileStamp> m_files;
    bool m_keepInFrame = false;
    std::stop_source m_stop;
    std::chrono::steady_clock::time_point m_started;
    // Only the worker touches these two.
    Pipeline m_pipeline{Axes::Include, {}, Naming::All};
    std::shared_ptr<const PreparedScene> m_prepared;
    QThreadPool m_worker;
};

} // namespace meristem
