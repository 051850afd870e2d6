#pragma once

#include "ui/model/editor_model.h"
#include "ui/model/latest_job.h"

#include <QWidget>

namespace meristem {

/// A lit sample of a material, as the plant last wore it.
class Swatch : public QWidget {
    Q_OBJECT

public:
    Swatch(EditorModel& model, NodeId material);

    [[nodiscard]] bool isBusy() const { return m_job.isBusy(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void redraw();

    EditorModel& m_model;
    NodeId m_material;
    QImage m_picture;
    LatestJob m_job{LatestJob::forDrags};
};

} // namespace meristem
