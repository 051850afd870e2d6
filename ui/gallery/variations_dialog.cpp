#include "ui/gallery/variations_dialog.h"

#include "core/texture/texture_image.h"
#include "ui/controls/text.h"
#include "ui/gallery/tile_list.h"
#include "ui/model/editor_model.h"
#include "ui/style/icons.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScreen>

namespace meristem {
namespace {

constexpr int columns = 6;
constexpr int rows = 2;
constexpr int seedsOnSheet = columns * rows;
// The whole sheet is sketched before any picture is refined.
constexpr int roughSamples = 2;
constexpr int fineSamples = 16;

struct Variation {
    QImage picture;
    double height = 0;
};

QSize pictureSizeOn(const QScreen& screen) {
    const int width = std::clamp(screen.availableSize().width() / columns - 36, 100, 216);
    return {width, width * 5 / 4};
}

} // namespace

VariationsDialog::VariationsDialog(EditorModel& model, const Outlook& outlook, QWidget* parent)
    : QDialog(parent), m_model(model), m_document(model.document()), m_settings(outlook.settings),
      m_tiles(new TileList(pictureSizeOn(*screen()), 1, [this](int row) { pick(row); })),
      m_back(new QPushButton(tr("&Back"))) {
    setObjectName("variations");
    setWindowTitle(tr("Variations"));
    const QSize pixels = pictureSizeOn(*screen()) * devicePixelRatio();
    m_settings.size = {pixels.width(), pixels.height()};
    m_settings.camera.reset();
    m_tiles->setAccessibleName(tr("Seeds"));

    auto* more = new QPushButton(icon("dice-5"), tr(" Twelve &more"));
    auto* close = new QPushButton(tr("Close"));
    m_back->setObjectName("back");
    more->setObjectName("more");
    connect(m_back, &QPushButton::clicked, this, [this] { showSheet(m_sheet - 1); });
    connect(more, &QPushButton::clicked, this, [this] { showSheet(m_sheet + 1); });
    connect(close, &QPushButton::clicked, this, &QDialog::reject);

    auto* footer = new QHBoxLayout;
    footer->addWidget(plainLabel(tr("Click a plant to take its seed."), Tone::Dim), 1);
    for (QPushButton* button : {m_back, more, close})
        footer->addWidget(button);
    more->setDefault(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_tiles);
    layout->addLayout(footer);
    resize(m_tiles->sizeFor(columns, rows) +
           QSize(0, layout->minimumSize().height() - m_tiles->minimumHeight()) +
           QSize(layout->contentsMargins().left() + layout->contentsMargins().right(), 0));
    m_tiles->setFocus();
    showSheet(0);
}

std::uint32_t VariationsDialog::seedAt(int row) const {
    return m_document.seed + static_cast<std::uint32_t>(m_sheet * seedsOnSheet + row);
}

void VariationsDialog::showSheet(int sheet) {
    m_sheet = sheet;
    m_back->setEnabled(sheet > 0);
    m_tiles->clear();
    for (int row = 0; row < seedsOnSheet; ++row)
        m_tiles->addTile(
            (seedAt(row) == m_document.seed ? tr("Seed %1 (current)") : tr("Seed %1")).arg(seedAt(row)), {});
    m_tiles->setCurrentRow(0);
    traceTile(0, roughSamples);
}

void VariationsDialog::traceTile(int row, int samples) {
    Document document = m_document;
    document.seed = seedAt(row);
    PictureSettings settings = m_settings;
    settings.samples = samples;
    if (samples == roughSamples)
        m_tiles->setCaption(row, tr("Growing…"));
    m_job.start(
        [this, document, settings](const std::stop_token& stop) {
            return withinMemory([&] {
                return plantToTrace(m_pipeline, document, stop).map([&](const Plant& plant) {
                    return Variation{
                        imageOf(renderPicture(plant.scene, settings, {stop}).value_or(Texture{})),
                        plant.height()};
                });
            });
        },
        [this, row, samples](const Result<Variation>& variation) {
            if (variation) {
                m_tiles->setPicture(row, variation->picture);
                m_tiles->setCaption(row, tr("%L1 m tall").arg(variation->height, 0, 'g', 3));
            } else {
                m_tiles->setCaption(row, tr("It could not grow"));
                m_tiles->item(row)->setToolTip(plainToolTip(toQString(variation.error().text())));
            }
            if (row + 1 < seedsOnSheet)
                traceTile(row + 1, samples);
            else if (samples == roughSamples)
                traceTile(0, fineSamples);
        });
}

void VariationsDialog::pick(int row) {
    Document document = m_model.document();
    document.seed = seedAt(row);
    accept();
    m_model.apply(tr("Pick a variation"), std::move(document));
}

void VariationsDialog::done(int result) {
    m_job.cancel();
    QDialog::done(result);
}

} // namespace meristem
