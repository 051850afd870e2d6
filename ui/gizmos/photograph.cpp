#include "ui/gizmos/photograph.h"

#include "core/components/plant.h"
#include "core/document/edits.h"
#include "core/texture/texture_image.h"
#include "ui/gallery/tracing.h"
#include "ui/gizmos/handles.h"
#include "ui/inspector/parameter_row.h"
#include "ui/style/icons.h"
#include "ui/viewport/prepared_scene.h"
#include "ui/viewport/view.h"

#include <QMenu>
#include <QTimer>

namespace meristem {
namespace {

using PhotoView = PlantType::PhotoView;

Side sideOf(PhotoView view) {
    return std::array{Side::Front, Side::Right, Side::Top}[static_cast<int>(view)];
}

PhotoCard cardOf(const Node& root, const std::shared_ptr<const MipChain>& image) {
    const PlantType& type = plantType();
    const auto value = [&](Key<Number> key) { return static_cast<float>(root[key].value); };
    OrbitCamera facing;
    facing.lookFrom(sideOf(root[type.photoView]));
    const glm::vec2 pixels = image->front().size;
    const glm::vec3 across = glm::round(facing.axes()[0]) * (value(type.photoHeight) * pixels.x / pixels.y);
    const glm::vec3 up = glm::round(facing.axes()[1]) * value(type.photoHeight);
    return {image, -across * value(type.photoFootX) - up * value(type.photoFootY), across, up,
            value(type.photoOpacity)};
}

/// A first photograph is a little larger than the plant, and square to the view that the artist has chosen.
Result<Document> placedAfresh(Document document, const View* view) {
    const PlantType& type = plantType();
    if (!view)
        return document;
    const Side side = view->isSquareOn() ? view->camera.side().value_or(Side::Front) : Side::Front;
    const auto chosen = static_cast<PhotoView>(static_cast<int>(side) / 2);
    document.nodes.front().values[type.photoView.index] = Choice{static_cast<int>(chosen)};
    const Bounds& plant = view->scene->geometry->source->bounds;
    const double size = chosen == PhotoView::Top ? plant.size().z : plant.max.y;
    std::vector<NumberChange> changes{{type.photoFootY, chosen == PhotoView::Top ? 0.5 : 0}};
    if (size > 0)
        changes.push_back({type.photoHeight, 1.1 * size});
    const NodeId root = document.root().id;
    return setNumbers(std::move(document), root, changes);
}

} // namespace

Photograph::Photograph(EditorModel& model, Viewport& viewport)
    : m_model(model), m_viewport(viewport), m_menu(new QMenu(tr("Photograph"), &viewport)) {
    m_menu->setIcon(icon("card-image"));
    m_menu->addAction(tr("Load…"), this, [this] {
        if (const ImageFile file = chooseImage(&m_viewport, tr("Choose a photograph")); !file.path.empty())
            use(file.path);
    });
    m_menu->addAction(tr("Move and Scale"), this, &Photograph::adjust);
    m_shown = m_menu->addAction(tr("Show Photograph"), Qt::Key_P, this, &Photograph::show);
    m_shown->setCheckable(true);
    m_shown->setChecked(true);
    m_menu->addAction(tr("Remove Photograph"), this, [this] {
        m_model.apply(tr("Remove the photograph"), withoutPhotograph(m_model.document()));
    });

    auto* poll = new QTimer(this);
    poll->callOnTimeout(this, [this] {
        if (m_stamp && !m_reader.isBusy() && m_stamp->isStale())
            reload();
    });
    poll->start(1000);
    connect(&model, &EditorModel::documentChanged, this, &Photograph::followDocument);
    connect(&model, &EditorModel::documentReplaced, this, [this] {
        reload();
        // The first plant clears the status line, so what is wrong with the file is said again.
        connect(
            &m_model, &EditorModel::plantChanged, this,
            [this] {
                if (!m_image && !m_reader.isBusy())
                    reload();
            },
            Qt::SingleShotConnection);
    });
    show();
}

void Photograph::use(const std::filesystem::path& file) {
    read(file, [this, file](const Image& image) {
        if (!image)
            return;
        const Document& document = m_model.document();
        const auto edited = (wantedFile().empty() ? placedAfresh(document, m_viewport.view()) : document)
                                .and_then([&](Document placed) {
                                    return setValue(std::move(placed), document.root().id,
                                                    plantType().photo.index, ImageFile{file});
                                });
        m_file = file;
        m_stamp = FileStamp(file);
        m_image = image;
        m_model.apply(tr("Load a photograph"), edited);
        m_shown->setChecked(true);
        followDocument();
        adjust();
        m_viewport.frameAll();
    });
}

const std::filesystem::path& Photograph::wantedFile() const {
    return m_model.document().root()[plantType().photo].path;
}

void Photograph::read(const std::filesystem::path& file, const std::function<void(const Image&)>& then) {
    m_reader.start(
        [file](const std::stop_token&) {
            return withinMemory([&] {
                return loadTexture(file, 4096).map([](const Texture& texture) {
                    return std::make_shared<const MipChain>(colourMipChain(texture));
                });
            });
        },
        [this, then](const Result<Image>& image) {
            if (!image)
                Q_EMIT m_model.refused(
                    tr("The photograph is not shown: %1").arg(QString::fromStdString(image.error().text())));
            then(image.value_or(nullptr));
        });
}

void Photograph::followDocument() {
    if (std::exchange(m_file, wantedFile()) != wantedFile()) {
        m_image.reset();
        m_shown->setChecked(true);
        reload();
    }
    show();
}

void Photograph::reload() {
    m_reader.cancel();
    m_stamp.reset();
    if (m_file.empty())
        return;
    m_stamp = FileStamp(m_file);
    read(m_file, [this](const Image& image) {
        m_image = image;
        show();
    });
}

void Photograph::show() {
    for (QAction* action : m_menu->actions().mid(1))
        action->setEnabled(!m_file.empty());
    if (!m_image || !m_shown->isChecked())
        return m_viewport.setPhotograph(nullptr);
    const PhotoCard card = cardOf(m_model.document().root(), m_image);
    m_viewport.setPhotograph(&card);
}

void Photograph::adjust() {
    const Node& root = m_model.document().root();
    m_shown->setChecked(true);
    show();
    m_viewport.lookFrom(sideOf(root[plantType().photoView]));
    m_model.select({root.id});
}

} // namespace meristem
