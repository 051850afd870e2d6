#pragma once

#include "ui/model/editor_model.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;

namespace meristem {

/// Shows the plant's counts and growing time, its first problem, and what has just been done or refused.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(EditorModel& model);

    void announce(const QString& message);
    void complain(const QString& message);
    void setBusy(bool busy);
    void setBaking(bool baking);

private:
    void showPlant();
    void showProblem();

    EditorModel& m_model;
    QLabel* m_problem;
    QLabel* m_counts;
    QLabel* m_time;
    QString m_lastTime;
    QTimer m_complaintShown;
    QTimer m_slowGrowth;
};

} // namespace meristem
