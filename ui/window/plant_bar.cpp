#include "ui/window/plant_bar.h"

#include "core/components/plant.h"
#include "core/document/edits.h"
#include "core/evaluate/foliage/season.h"
#include "ui/controls/text.h"
#include "ui/controls/value_slider.h"
#include "ui/style/icons.h"

#include <QDoubleSpinBox>
#include <QRandomGenerator>
#include <QToolBar>
#include <QToolButton>

namespace meristem {
namespace {

void setSeed(EditorModel& model, std::uint32_t seed) {
    Document document = model.document();
    document.seed = seed;
    model.apply(QObject::tr("Change seed"), std::move(document));
}

QWidget* seedField(EditorModel& model) {
    // QSpinBox stops at half of the seeds.
    auto* field = new QDoubleSpinBox;
    field->setObjectName("seed");
    field->setAccessibleName(QObject::tr("Seed"));
    field->setToolTip(QObject::tr("Each seed grows another plant of the same kind"));
    field->setDecimals(0);
    field->setRange(0, std::numeric_limits<std::uint32_t>::max());
    field->setKeyboardTracking(false);
    field->setFocusPolicy(Qt::ClickFocus);
    QObject::connect(field, &QDoubleSpinBox::valueChanged, &model,
                     [&model](double seed) { setSeed(model, static_cast<std::uint32_t>(seed)); });
    QObject::connect(field, &QDoubleSpinBox::editingFinished, field, &QWidget::clearFocus);
    QObject::connect(&model, &EditorModel::documentChanged, field, [&model, field] {
        const QSignalBlocker quiet(field);
        field->setValue(model.document().seed);
    });
    return field;
}

QWidget* heightField(EditorModel& model) {
    auto* slider = new ValueSlider(QObject::tr("Height"), {{0.05, 60}, Unit::Metres});
    slider->setObjectName("height");
    slider->setToolTip(QObject::tr("The plant's overall height. Changing it scales the whole plant."));
    slider->setFixedWidth(170);
    slider->setFocusPolicy(Qt::ClickFocus);
    QObject::connect(slider, &ValueSlider::valueChosen, &model, [&model](double height) {
        if (model.plant())
            model.apply(QObject::tr("Change height"), setHeight(model.document(), *model.plant(), height));
    });
    QObject::connect(slider, &ValueSlider::dragChanged, &model, &EditorModel::setGesture);
    QObject::connect(slider, &ValueSlider::refused, &model, &EditorModel::refused);
    QObject::connect(&model, &EditorModel::plantChanged, slider, [&model, slider] {
        slider->setValue(QString::number(model.plant()->height(), 'g', 4).toDouble());
    });
    return slider;
}

QWidget* seasonField(EditorModel& model) {
    const Key<Number> key = plantType().season;
    auto* slider = new ValueSlider(QObject::tr("Season"),
                                   {.range = {0, lastSeason}, .step = 0.01, .catchesAtWholes = true});
    slider->setObjectName("plantSeason");
    slider->setToolTip(
        QObject::tr("Buds, blossom, summer, fruit, autumn colour, bare. It changes the organs whose "
                    "Seasonal setting says what they are."));
    slider->setFixedWidth(190);
    slider->setFocusPolicy(Qt::ClickFocus);
    QObject::connect(slider, &ValueSlider::valueChosen, &model, [&model, key](double season) {
        model.apply(QObject::tr("Change season"),
                    setValue(model.document(), model.document().root().id, key.index, Number{season}));
    });
    QObject::connect(slider, &ValueSlider::dragChanged, &model, &EditorModel::setGesture);
    QObject::connect(slider, &ValueSlider::refused, &model, &EditorModel::refused);
    const auto show = [&model, slider, key] {
        const double season = model.document().root()[key].value;
        slider->setValue(season, QString::fromStdString(std::string(seasonName(season))));
    };
    QObject::connect(&model, &EditorModel::documentChanged, slider, show);
    show();
    return slider;
}

} // namespace

QAction* addPlantControls(QToolBar& bar, EditorModel& model) {
    QLabel* label = plainLabel(QObject::tr("Seed"));
    label->setContentsMargins(4, 0, 4, 0);
    bar.addWidget(label);
    bar.addWidget(seedField(model));

    QAction* randomise =
        bar.addAction(icon("dice-5"), QObject::tr("Randomise"), QKeySequence("Ctrl+R"), &model, [&model] {
            // Short enough to note down, and never the seed that is there.
            constexpr std::uint32_t seeds = 100'000;
            setSeed(model,
                    (model.document().seed % seeds + QRandomGenerator::global()->bounded(1U, seeds)) % seeds);
        });
    randomise->setIconText(" " + randomise->text());
    auto* button = static_cast<QToolButton*>(bar.widgetForAction(randomise));
    button->setObjectName("randomise");
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    bar.addSeparator();
    bar.addWidget(heightField(model));
    bar.addSeparator();
    bar.addWidget(seasonField(model));
    return randomise;
}

} // namespace meristem
