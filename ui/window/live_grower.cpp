#include "ui/window/live_grower.h"

#include "core/components/plant.h"

#include <QTimer>

namespace meristem {
namespace {

bool hasBrokenRules(const Plant& plant) {
    return std::ranges::any_of(plant.problems, [](const Problem& problem) {
        return problem.error.place.key == "rules" || problem.error.place.key == "files";
    });
}

} // namespace

LiveGrower::LiveGrower(EditorModel& model, Viewport& viewport) : m_model(model), m_viewport(viewport) {
    m_worker.setMaxThreadCount(1);
    // Polled, since a watcher loses a file that is saved by renaming, and cannot wait for a missing one.
    auto* poll = new QTimer(this);
    connect(poll, &QTimer::timeout, this, [this] {
        if (!m_running && std::ranges::any_of(m_files, &FileStamp::isStale))
            request();
    });
    poll->start(500);
    connect(&model, &EditorModel::documentChanged, this, [this] {
        Document wanted = withoutPhotograph(m_model.document());
        if (std::exchange(m_requested, wanted) != wanted || !m_model.plant())
            request();
    });
    connect(&model, &EditorModel::documentReplaced, this, [this] { m_frameNext = true; });
    connect(&model, &EditorModel::gestureChanged, this, [this](bool active) {
        m_viewport.setInteracting(active);
        if (!active && m_outdated)
            m_stop.request_stop();
        keepInFrame();
        bakeIfAtRest();
    });
}

LiveGrower::~LiveGrower() {
    m_stop.request_stop();
    m_worker.waitForDone();
}

void LiveGrower::request() {
    if (!m_running) {
        m_running = true;
        Q_EMIT busyChanged(true);
        if (!m_baking)
            return start(Baking::Draft);
    }
    m_outdated = true;
    // A drag sends values faster than a large plant grows. Cancelling for each would show none of them.
    if (m_baking || !m_model.inGesture() ||
        std::chrono::steady_clock::now() - m_started > std::chrono::seconds(1))
        m_stop.request_stop();
}

void LiveGrower::bakeIfAtRest() {
    const auto& plant = m_model.plant();
    if (m_running || m_baking || m_model.inGesture() || !plant || !plant->draft || !plant->problems.empty())
        return;
    m_baking = true;
    Q_EMIT bakingChanged(true);
    start(Baking::Final);
}

void LiveGrower::start(Baking baking) {
    m_outdated = false;
    m_stop = {};
    m_started = std::chrono::steady_clock::now();
    m_worker.start([this, baking, document = m_model.document(), stop = m_stop.get_token()] {
        QMetaObject::invokeMethod(
            this, [this, outcome = work(document, baking, stop)] { finish(outcome); }, Qt::QueuedConnection);
    });
}

LiveGrower::Outcome LiveGrower::work(const Document& document, Baking baking, const std::stop_token& stop) {
    try {
        std::optional<Plant> plant = m_pipeline.run(document, stop, baking);
        if (!plant || stop.stop_requested())
            return {};
        // The status line tells how quickly edits show, which the background does not hold up.
        if (baking == Baking::Final)
            plant->growTime = {};
        m_prepared = prepareScene(plant->scene, m_prepared.get());
        return {std::make_shared<Plant>(std::move(*plant)), m_prepared};
    } catch (const std::bad_alloc&) {
        return {.failure = tr("There is not enough memory to grow this plant.")};
    }
}

void LiveGrower::finish(const Outcome& outcome) {
    m_files = outcome.plant ? outcome.plant->files : std::vector<FileStamp>();
    const bool wanted = outcome.plant && !m_stop.stop_requested();
    const bool wasBusy = m_running;
    if (std::exchange(m_baking, false))
        Q_EMIT bakingChanged(false);
    if (m_outdated)
        start(Baking::Draft);
    else
        m_running = false;
    if (wanted)
        show(outcome);
    keepInFrame();
    if (!outcome.failure.isEmpty())
        Q_EMIT failed(outcome.failure);
    if (wasBusy && !m_running)
        Q_EMIT busyChanged(false);
    if (wanted)
        bakeIfAtRest();
}

void LiveGrower::show(const Outcome& outcome) {
    // Rules are broken for much of the time that it takes to type them, so the last good plant stays.
    if (m_model.plant() && hasBrokenRules(*outcome.plant)) {
        auto kept = std::make_shared<Plant>(*m_model.plant());
        kept->problems = outcome.plant->problems;
        return m_model.setPlant(std::move(kept));
    }
    m_viewport.setScene(outcome.scene);
    // An empty plant gives nothing to frame, so its first geometry is framed instead.
    if (std::exchange(m_frameNext, outcome.plant->scene.geometry->parts.empty() && m_frameNext))
        m_viewport.frameAfresh();
    m_model.setPlant(outcome.plant);
}

void LiveGrower::keepInFrame() {
    if (!m_running && !m_model.inGesture() && std::exchange(m_keepInFrame, false))
        m_viewport.keepInFrame();
}

} // namespace meristem
