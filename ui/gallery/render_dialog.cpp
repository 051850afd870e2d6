#include "ui/gallery/render_dialog.h"

#include "core/io/picture_file.h"
#include "ui/controls/text.h"
#include "ui/controls/value_slider.h"
#include "ui/gallery/picture_view.h"
#include "ui/window/document_files.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QSpinBox>

namespace meristem {
namespace {

constexpr int shortestSide = 16;
constexpr int usualSide = 1200;
constexpr int panelWidth = 290;

template <typename Widget>
Widget* named(const QString& name, Widget* widget) {
    widget->setObjectName(name);
    return widget;
}

QSpinBox* sideField(const QString& name, const QString& spoken) {
    auto* field = named(name, new QSpinBox);
    field->setAccessibleName(spoken);
    field->setRange(shortestSide, longestPictureSide);
    field->setKeyboardTracking(false);
    field->setCorrectionMode(QAbstractSpinBox::CorrectToNearestValue);
    return field;
}

ValueSlider* sunSlider(const QString& name, const QString& label, Range range, float value) {
    auto* slider = named(name, new ValueSlider(label, {range, Unit::Degrees, 1}));
    slider->setValue(value);
    return slider;
}

} // namespace

RenderDialog::RenderDialog(Document document, const Outlook& outlook, QString file, QWidget* parent)
    : QDialog(parent), m_outlook(outlook), m_file(std::move(file)), m_view(new PictureView),
      m_size(named("size", new QComboBox)), m_width(sideField("width", tr("Width"))),
      m_height(sideField("height", tr("Height"))), m_quality(named("quality", new QComboBox)),
      m_camera(named("camera", new QComboBox)),
      m_sunDirection(sunSlider("sun-direction", tr("Direction"), {-180, 180}, outlook.settings.sunDirection)),
      m_sunHeight(sunSlider("sun-height", tr("Height"), {1, 90}, outlook.settings.sunHeight)),
      m_ground(named("ground", new QCheckBox(tr("&Ground")))),
      m_transparent(named("transparent", new QCheckBox(tr("&Transparent background")))),
      m_error(new ErrorLabel), m_state(named("state", plainLabel({}, Tone::Dim))),
      m_progress(new QProgressBar), m_stop(named("stop", new QPushButton)),
      m_save(named("save", new QPushButton(tr("&Save as PNG…")))),
      m_job(std::move(document), [this](const Result<RenderJob::Stage>& stage) { receive(stage); }) {
    setObjectName("render");
    setWindowTitle(tr("Render"));
    auto* panel = new QWidget;
    panel->setFixedWidth(panelWidth);
    auto* layout = new QHBoxLayout(this);
    layout->setSpacing(12);
    layout->addWidget(m_view, 1);
    layout->addWidget(panel);

    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    auto* form = new QFormLayout;
    column->addLayout(form);
    form->setVerticalSpacing(8);
    addSizeRows(*form);
    addSceneRows(*form);
    column->addWidget(m_error);
    column->addStretch();
    m_state->setWordWrap(true);
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(6);
    column->addWidget(m_state);
    column->addWidget(m_progress);
    column->addLayout(makeButtons());
    resize(QSize(1200, 760).boundedTo(screen()->availableSize() * 0.92));
    restart();
}

void RenderDialog::addSizeRows(QFormLayout& form) {
    const QSize viewport =
        QSizeF(m_outlook.aspect, 1).scaled(usualSide, usualSide, Qt::KeepAspectRatio).toSize();
    m_size->addItem(tr("The viewport's shape"), viewport.expandedTo({shortestSide, shortestSide}));
    m_size->addItem(tr("Square"), QSize(1080, 1080));
    m_size->addItem(tr("Portrait"), QSize(1080, 1440));
    m_size->addItem(tr("Full HD"), QSize(1920, 1080));
    m_size->addItem(tr("4K"), QSize(3840, 2160));
    m_size->setPlaceholderText(tr("Custom"));
    const auto setSize = [this](QSize size) {
        const QSignalBlocker quietWidth(m_width);
        const QSignalBlocker quietHeight(m_height);
        m_width->setValue(size.width());
        m_height->setValue(size.height());
        m_size->setCurrentIndex(m_size->findData(size));
    };
    const QSettings kept;
    setSize(kept.value("render/size", m_size->itemData(0)).toSize());
    connect(m_size, &QComboBox::activated, this, [=, this] {
        setSize(m_size->currentData().toSize());
        restart();
    });
    for (QSpinBox* field : {m_width, m_height})
        connect(field, &QSpinBox::valueChanged, this, [=, this] {
            setSize({m_width->value(), m_height->value()});
            restart();
        });
    auto* sides = new QHBoxLayout;
    sides->addWidget(m_width, 1);
    sides->addWidget(plainLabel("×", Tone::Dim));
    sides->addWidget(m_height, 1);

    for (const auto& [name, samples] : {std::pair(tr("Draft"), 8), {tr("Good"), 48}, {tr("Best"), 256}})
        m_quality->addItem(tr("%1: %2 samples").arg(name).arg(samples), samples);
    m_quality->setCurrentIndex(
        std::clamp(kept.value("render/quality", 1).toInt(), 0, m_quality->count() - 1));
    connect(m_quality, &QComboBox::activated, this, &RenderDialog::restart);
    form.addRow(tr("Si&ze"), m_size);
    form.addRow(QString(), sides);
    form.addRow(tr("&Quality"), m_quality);
}

void RenderDialog::addSceneRows(QFormLayout& form) {
    if (m_outlook.settings.camera)
        m_camera->addItem(tr("As in the viewport"), true);
    m_camera->addItem(tr("Fit the whole plant"), false);
    connect(m_camera, &QComboBox::activated, this, &RenderDialog::restart);
    for (ValueSlider* slider : {m_sunDirection, m_sunHeight}) {
        connect(slider, &ValueSlider::valueChosen, this, [this, slider](double value) {
            slider->setValue(std::clamp(value, slider->scale().range.min, slider->scale().range.max));
            restart();
        });
        connect(slider, &ValueSlider::refused, m_error, &ErrorLabel::report);
    }
    const QSettings kept;
    m_ground->setChecked(kept.value("render/ground", true).toBool());
    m_transparent->setChecked(kept.value("render/transparent").toBool());
    for (QCheckBox* box : {m_ground, m_transparent})
        connect(box, &QCheckBox::toggled, this, &RenderDialog::restart);
    form.addRow(tr("&Camera"), m_camera);
    form.addRow(tr("Sun"), m_sunDirection);
    form.addRow(QString(), m_sunHeight);
    form.addRow(QString(), m_ground);
    form.addRow(QString(), m_transparent);
}

QLayout* RenderDialog::makeButtons() {
    auto* close = new QPushButton(tr("Close"));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &RenderDialog::save);
    connect(m_stop, &QPushButton::clicked, this, [this] {
        if (!m_job.isRunning())
            return restart();
        m_job.stop();
        showProgress();
    });
    auto* buttons = new QHBoxLayout;
    // Enter ends the typing of a size, and must press nothing.
    for (QPushButton* button : {m_stop, m_save, close}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    return buttons;
}

PictureSettings RenderDialog::settings() const {
    PictureSettings settings = m_outlook.settings;
    settings.size = {m_width->value(), m_height->value()};
    settings.samples = m_quality->currentData().toInt();
    settings.sunDirection = static_cast<float>(m_sunDirection->value());
    settings.sunHeight = static_cast<float>(m_sunHeight->value());
    settings.ground = m_ground->isChecked();
    settings.transparent = m_transparent->isChecked();
    if (!m_camera->currentData().toBool())
        settings.camera.reset();
    // A narrower picture shows more above and below, and so loses nothing at the sides.
    const float widening =
        m_outlook.aspect * static_cast<float>(settings.size.y) / static_cast<float>(settings.size.x);
    if (settings.camera && widening > 1)
        settings.camera->fieldOfView =
            glm::degrees(2 * std::atan(widening * std::tan(glm::radians(settings.camera->fieldOfView) / 2)));
    return settings;
}

void RenderDialog::restart() {
    m_stage = {};
    m_error->report({});
    m_job.start(settings());
    showProgress();
}

void RenderDialog::receive(const Result<RenderJob::Stage>& stage) {
    if (stage) {
        m_stage = *stage;
        m_view->setPicture(stage->image);
    } else {
        m_error->report(toQString(stage.error().text()));
    }
    showProgress();
}

void RenderDialog::showProgress() {
    const int samples = m_quality->currentData().toInt();
    const bool isFinished = m_stage.samples == samples;
    m_progress->setRange(0, samples);
    m_progress->setValue(m_stage.samples);
    m_state->setText(isFinished ? tr("Finished")
                                : (m_job.isRunning() ? tr("Rendering: %1 of %2 samples")
                                                     : tr("Stopped at %1 of %2 samples"))
                                      .arg(m_stage.samples)
                                      .arg(samples));
    m_stop->setText(m_job.isRunning() || isFinished ? tr("Sto&p") : tr("&Restart"));
    m_stop->setDisabled(isFinished);
    m_save->setEnabled(m_stage.picture != nullptr);
}

void RenderDialog::save() {
    const QString file =
        askForSaveFile(this, tr("Save the picture"), m_file, tr("PNG images (*.png)"), "png");
    if (file.isEmpty() || !m_stage.picture)
        return;
    m_file = file;
    const Result<> saved = savePicture(*m_stage.picture, QFileInfo(file).filesystemAbsoluteFilePath());
    m_error->report(saved ? QString() : toQString(saved.error().text()));
    if (saved)
        m_state->setText(tr("Saved %1, at %2 samples").arg(QFileInfo(file).fileName()).arg(m_stage.samples));
}

void RenderDialog::done(int result) {
    m_job.stop();
    QSettings kept;
    if (m_size->currentIndex() == 0)
        kept.remove("render/size");
    else
        kept.setValue("render/size", QSize(m_width->value(), m_height->value()));
    kept.setValue("render/quality", m_quality->currentIndex());
    kept.setValue("render/ground", m_ground->isChecked());
    kept.setValue("render/transparent", m_transparent->isChecked());
    QDialog::done(result);
}

} // namespace meristem
