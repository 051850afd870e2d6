#pragma once

#include "ui/gallery/render_job.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QProgressBar;
class QSpinBox;

namespace meristem {

class ErrorLabel;
class PictureView;
class ValueSlider;

/// A traced picture of the plant, which starts again whenever a setting changes.
class RenderDialog : public QDialog {
public:
    /// `file` is offered when the picture is saved.
    RenderDialog(Document document, const Outlook& outlook, QString file, QWidget* parent);

    void done(int result) override;

private:
    void addSizeRows(QFormLayout& form);
    void addSceneRows(QFormLayout& form);
    QLayout* makeButtons();
    [[nodiscard]] PictureSettings settings() const;
    void restart();
    void receive(const Result<RenderJob::Stage>& stage);
    void showProgress();
    void save();

    Outlook m_outlook;
    QString m_file;
    PictureView* m_view;
    QComboBox* m_size;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QComboBox* m_quality;
    QComboBox* m_camera;
    ValueSlider* m_sunDirection;
    ValueSlider* m_sunHeight;
    QCheckBox* m_ground;
    QCheckBox* m_transparent;
    ErrorLabel* m_error;
    QLabel* m_state;
    QProgressBar* m_progress;
    QPushButton* m_stop;
    QPushButton* m_save;
    RenderJob::Stage m_stage;
    RenderJob m_job;
};

} // namespace meristem
