#pragma once

#include "ui/gallery/tracing.h"
#include "ui/model/latest_job.h"

#include <QDialog>

namespace meristem {

class EditorModel;
class TileList;

/// The plant at twelve seeds, side by side. Picking one gives the document that seed.
class VariationsDialog : public QDialog {
public:
    VariationsDialog(EditorModel& model, const Outlook& outlook, QWidget* parent);

    void done(int result) override;

private:
    void showSheet(int sheet);
    void traceTile(int row, int samples);
    void pick(int row);
    [[nodiscard]] std::uint32_t seedAt(int row) const;

    EditorModel& m_model;
    const Document m_document;
    PictureSettings m_settings;
    TileList* m_tiles;
    QPushButton* m_back;
    int m_sheet = 0;
    /// Only the job touches it. It keeps the textures from one seed to the next.
    Pipeline m_pipeline;
    LatestJob m_job;
};

} // namespace meristem
