#include "ui/materials/swatch.h"

#include "core/components/material.h"
#include "core/evaluate/material_plan.h"
#include "ui/materials/swatch_picture.h"
#include "ui/style/theme.h"

#include <QPainter>

namespace meristem {
namespace {

constexpr QMargins border{10, 8, 10, 8};

SwatchSubject subjectOf(const Document& document, const Node& material, const SceneMaterial& look) {
    const auto user = std::ranges::find_if(document.nodes,
                                           [&](const Node& node) { return node.usesMaterial(material.id); });
    if (user == document.nodes.end() || !(look.colourMap || look.normalMap))
        return {look};
    SwatchSubject subject{look, SwatchForm::Leaves, variantsOf(document, material, *user)};
    const Pattern pattern = material[materialType().pattern];
    const bool isBark =
        material[materialType().colourMap].path.empty() && pattern != Pattern::None
            ? pattern == Pattern::Bark || hasBarkSliders(pattern)
            : user->type->info().role == Role::Stem && !(look.colourMap && look.colourMap->hasCutout);
    if (isBark)
        subject.form = SwatchForm::Trunk;
    return subject;
}

} // namespace

Swatch::Swatch(EditorModel& model, NodeId material) : m_model(model), m_material(material) {
    setAccessibleName(tr("Swatch"));
    setFixedHeight(190);
    connect(&model, &EditorModel::plantChanged, this, &Swatch::redraw);
}

void Swatch::redraw() {
    const Node* material = m_model.document().find(m_material);
    const QSize pixels = size().shrunkBy(border) * devicePixelRatioF();
    if (!material || !m_model.plant() || pixels.isEmpty())
        return;
    const std::vector<SceneMaterial>& looks = m_model.plant()->scene.materials;
    const auto look = std::ranges::find(looks, material->name, &SceneMaterial::name);
    if (look == looks.end())
        return;
    m_job.start([subject = subjectOf(m_model.document(), *material, *look),
                 pixels](const std::stop_token&) { return drawSwatch(subject, pixels); },
                [this](const QImage& picture) {
                    m_picture = picture;
                    update();
                });
}

void Swatch::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::canvas);
    painter.drawImage(rect().marginsRemoved(border), m_picture);
}

void Swatch::resizeEvent(QResizeEvent*) {
    redraw();
}

} // namespace meristem
