#include "ui/window/status_line.h"

#include "ui/controls/text.h"

namespace meristem {
namespace {

constexpr int messageMilliseconds = 8000;

} // namespace

StatusLine::StatusLine(EditorModel& model)
    : m_model(model), m_problem(plainLabel({}, Tone::Error)), m_counts(plainLabel()),
      m_time(plainLabel({}, Tone::Dim)) {
    setSizeGripEnabled(false);
    setContentsMargins(6, 0, 8, 0);
    m_problem->setObjectName("problem");
    m_problem->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_counts->setObjectName("counts");
    m_time->setMinimumWidth(fontMetrics().horizontalAdvance(tr("grown in 000.0 ms")) + 12);
    m_time->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    addWidget(m_problem, 1);
    addPermanentWidget(m_counts);
    addPermanentWidget(m_time);

    m_complaintShown.setSingleShot(true);
    m_complaintShown.callOnTimeout(this, &StatusLine::showProblem);
    m_slowGrowth.setSingleShot(true);
    m_slowGrowth.callOnTimeout(this, [this] { m_time->setText(tr("growing…")); });
    connect(&model, &EditorModel::plantChanged, this, &StatusLine::showPlant);
    connect(&model, &EditorModel::documentChanged, this, &QStatusBar::clearMessage);
    connect(&model, &EditorModel::refused, this, &StatusLine::complain);
}

void StatusLine::announce(const QString& message) {
    showMessage(message, messageMilliseconds);
}

void StatusLine::complain(const QString& message) {
    clearMessage();
    m_problem->setText(message);
    m_complaintShown.start(messageMilliseconds);
}

void StatusLine::setBusy(bool busy) {
    if (busy) {
        m_slowGrowth.start(300);
    } else {
        m_slowGrowth.stop();
        m_time->setText(m_lastTime);
    }
}

void StatusLine::setBaking(bool baking) {
    m_time->setText(baking ? tr("baking…") : m_lastTime);
}

void StatusLine::showPlant() {
    const Plant& plant = *m_model.plant();
    const NodeReport total = plant.total();
    m_counts->setText(QStringList{counted(total.stems, "stem"), counted(total.organs, "organ"),
                                  counted(total.triangles, "triangle")}
                          .join("  ·  "));
    if (plant.growTime.count() > 0)
        m_lastTime = tr("grown in %1 ms").arg((plant.growTime + plant.meshTime).count(), 0, 'f', 1);
    m_time->setText(m_lastTime);
    m_complaintShown.stop();
    showProblem();
}

void StatusLine::showProblem() {
    const auto& plant = m_model.plant();
    m_problem->setText(plant && !plant->problems.empty() ? toQString(plant->problems.front().error.text())
                                                         : QString());
}

} // namespace meristem
