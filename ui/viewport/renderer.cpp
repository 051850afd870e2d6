#include "ui/viewport/renderer.h"

#include "core/mesh/ground.h"
#include "ui/style/theme.h"
#include "ui/viewport/figure.h"
#include "ui/viewport/frame_graph.h"
#include "ui/viewport/part_entity.h"

#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>

#include <glm/gtc/matrix_transform.hpp>

#include <deque>

namespace meristem {
namespace {

struct Step {
    Stages stages;
    DrawSlice slice;
};

std::deque<Step> planSteps(int slices, bool needsShadow) {
    if (slices == 1)
        return {{{.shadow = needsShadow, .scene = true, .clear = true, .compose = true}, {}}};
    std::deque<Step> steps;
    const int shadowSlices = needsShadow ? (slices + 1) / 2 : 0;
    for (int index = 0; index < shadowSlices; ++index)
        steps.push_back({{.shadow = true, .clear = index == 0}, {index, shadowSlices}});
    for (int index = 0; index < slices; ++index)
        steps.push_back({{.scene = true, .clear = index == 0}, {index, slices}});
    steps.push_back({{.compose = true}, {}});
    return steps;
}

/// Modelled organs that are few enough for the eye to follow, such as florets. Gaps would ruin their pattern.
bool formsPattern(const PreparedPart& part) {
    return part.isOrgans && part.copies() <= 5000 && part.mesh->source->triangleCount() >= 8;
}

/// The most load that any one part may have if all of its kind are to fit the limit. Light parts stay whole.
std::size_t partLoadLimit(const View& view, bool patterns, std::size_t limit) {
    std::vector<std::size_t> loads;
    for (const PreparedPart& part : view.scene->geometry->parts) {
        if (formsPattern(part) == patterns)
            loads.push_back(loadOf(part, view.options.mode));
    }

    std::ranges::sort(loads);
    for (std::size_t index = 0; index < loads.size(); ++index) {
        if (const std::size_t each = limit / (loads.size() - index); loads[index] > each)
            return std::max<std::size_t>(each, 1);
        limit -= loads[index];
    }
    return std::numeric_limits<std::size_t>::max();
}

bool castSameShadow(const View& a, const View& b) {
    const auto cutout = [](const PreparedMaterial& material) {
        return material.hasCutout() ? material.colourMap.get() : nullptr;
    };
    return a.scene->geometry == b.scene->geometry && a.options.towardsSun() == b.options.towardsSun() &&
           std::ranges::equal(a.scene->materials, b.scene->materials, {}, cutout, cutout);
}

QSize limited(QSize pixels, std::size_t limit) {
    const double area = static_cast<double>(pixels.width()) * pixels.height();
    return (pixels * std::min(std::sqrt(static_cast<double>(limit) / area), 1.0)).expandedTo({1, 1});
}

} // namespace

std::size_t loadOf(const View& view) {
    std::size_t load = 0;
    for (const PreparedPart& part : view.scene->geometry->parts)
        load += loadOf(part, view.options.mode);
    return load;
}

class Renderer::Engine {
public:
    Engine(QWindow& window, int samples);
    ~Engine() { m_aspects.setRootEntity({}); }

    void begin(const View& view, const FramePlan& plan);
    bool drawStep();
    void setOverlay(const Overlay& overlay);
    void run(Stages stages);
    QImage readPicture();

    bool compiledShaders = false;

private:
    void showParts(Features features, std::size_t loadLimit);
    /// Returns the space that the figure and its shadow take up.
    Bounds showFigure(Features features);
    void showPhotograph();
    void setCamera(const Bounds& contents);
    void setSun(const Bounds& plant);

    Qt3DCore::QAspectEngine m_aspects;
    Qt3DCore::QEntity* m_root = new Qt3DCore::QEntity;
    FrameGraph m_graph;
    Effects m_effects;
    Textures m_textures{m_root};
    Canvas m_rough{m_root, 0, 512};
    Canvas m_finished;
    std::deque<PartEntity> m_parts;
    PartEntity m_figure{m_root, m_effects, m_textures};
    Drawable m_figureShadow = m_figure.addDrawable();
    std::shared_ptr<const PreparedMesh> m_figureMesh = prepareMesh(std::make_shared<Mesh>(figureMesh()));
    Drawable m_compose{m_root, Drawable::Primitive::Triangles};
    Drawable m_present{m_root, Drawable::Primitive::Triangles};
    Drawable m_overlay{m_root, Drawable::Primitive::TriangleStrip};

    View m_view;
    Canvas* m_canvas = &m_rough;
    std::deque<Step> m_steps;
    std::size_t m_loadedEffects = 0;
    bool m_hasDrawnOverlay = false;
};

Renderer::Engine::Engine(QWindow& window, int samples)
    : m_graph(m_root, window), m_effects(m_root, samples), m_finished(m_root, samples, 1536) {
    constexpr glm::vec3 triangleAndSquare[] = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}, {-1, -1, 0},
                                               {1, -1, 0},  {-1, 1, 0}, {1, 1, 0}};
    auto* corners = new Qt3DCore::QBuffer(m_root);
    corners->setData({reinterpret_cast<const char*>(triangleAndSquare), sizeof triangleAndSquare});
    for (Drawable* drawable : {&m_compose, &m_present}) {
        drawable->usePoints(corners, 0, sizeof(glm::vec3));
        drawable->draw({0, 3});
    }
    m_overlay.usePoints(corners, 0, sizeof(glm::vec3));
    m_overlay.setEffect(m_effects.get(Shader::Overlay));
    m_present.setEffect(m_effects.get(Shader::Present));
    m_graph.uniforms().setTexture("picture", m_rough.picture);
    m_graph.uniforms().set("selectionColour", glm::vec3(theme::selection.redF(), theme::selection.greenF(),
                                                        theme::selection.blueF()));

    auto* settings = new Qt3DRender::QRenderSettings(m_root);
    settings->setActiveFrameGraph(m_graph.root());
    settings->setRenderPolicy(Qt3DRender::QRenderSettings::Always);
    m_root->addComponent(settings);
    m_aspects.setRunMode(Qt3DCore::QAspectEngine::Manual);
    m_aspects.registerAspect(new Qt3DCore::QCoreAspect(&m_aspects));
    m_aspects.registerAspect(new Qt3DRender::QRenderAspect(&m_aspects));
    m_aspects.setRootEntity(Qt3DCore::QEntityPtr(m_root));
}

void Renderer::Engine::begin(const View& view, const FramePlan& plan) {
    if (!castSameShadow(view, m_view))
        m_rough.shadowIsCurrent = m_finished.shadowIsCurrent = false;
    if (view.scene->geometry != m_view.scene->geometry)
        m_graph.uniforms().setTexture("skyLight", m_textures.upload(view.scene->geometry->skyLight));
    m_view = view;
    m_canvas = plan.rough ? &m_rough : &m_finished;
    const QSize pixels = limited(view.pixels, plan.pixelLimit);
    for (Qt3DRender::QAbstractTexture* texture : {m_canvas->sceneColour, m_canvas->sceneDepth})
        texture->setSize(pixels.width(), pixels.height());

    Features features;
    features.setFlag(Feature::Rough, plan.rough);
    features.setFlag(Feature::Shadows, view.options.showsShadows());
    const bool outlined = view.options.highlight && !view.selection.empty();
    m_compose.setEffect(
        m_effects.get(Shader::Compose, Features(features)
                                           .setFlag(Feature::Outline, outlined)
                                           .setFlag(Feature::Orthographic, view.camera.isOrthographic())
                                           .setFlag(Feature::Photograph, view.photograph.has_value())));
    showPhotograph();
    showParts(features, plan.loadLimit);
    m_textures.keepOnly(*view.scene, view.photograph ? view.photograph->image.get() : nullptr);

    const Bounds& given = view.scene->geometry->source->bounds;
    const Bounds plant = given.empty() ? figureBounds : given;
    Bounds contents = showFigure(features);
    contents.include(plant);
    setCamera(contents);
    setSun(plant);
    m_steps = planSteps(plan.slices, view.options.showsShadows() && !m_canvas->shadowIsCurrent);

    // Qt3D skips whatever uses a new shader for two frames: one to load it, one to learn its inputs.
    compiledShaders = std::exchange(m_loadedEffects, m_effects.count()) != m_effects.count();
    for (int frame = 0; compiledShaders && frame < 2; ++frame)
        run({});
}

void Renderer::Engine::showParts(Features features, std::size_t loadLimit) {
    const std::vector<PreparedPart>& parts = m_view.scene->geometry->parts;
    const ViewOptions& options = m_view.options;
    const std::size_t patternLimit = partLoadLimit(m_view, true, 4 * loadLimit);
    const std::size_t otherLimit = partLoadLimit(m_view, false, loadLimit);
    features.setFlag(Feature::CastsShadow, options.showsShadows());
    while (m_parts.size() < parts.size())
        m_parts.emplace_back(m_root, m_effects, m_textures);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const PreparedPart& part = parts[index];
        const auto load = static_cast<double>(loadOf(part, options.mode));
        const auto limit = static_cast<double>(formsPattern(part) ? patternLimit : otherLimit);
        m_parts[index].show(part, {options, m_view.scene->materials[part.material], features,
                                   options.highlight && m_view.selects(part.node),
                                   limit / std::max(load, limit), m_view.scene->shades[index]});
    }
    for (std::size_t index = parts.size(); index < m_parts.size(); ++index)
        m_parts[index].clear();
}

Bounds Renderer::Engine::showFigure(Features features) {
    m_figureShadow.hide();
    if (!m_view.options.figure) {
        m_figure.clear();
        return {};
    }
    // In the plant's shade it would vanish against the ground.
    features.setFlag(Feature::Shadows, false);
    const Placement placement = figurePlacement(m_view.camera, m_view.scene->geometry->surface);
    m_figure.show(preparePart({.instances = {placement}}, m_figureMesh),
                  {ViewOptions(), {{.colour = {0.62F, 0.63F, 0.65F}, .roughness = 0.6F}}, features});

    // The figure follows the camera, so it stays out of the shadow map, which orbiting then need not redraw.
    if (m_view.options.showsShadows()) {
        m_figureShadow.setEffect(m_effects.get(Shader::FigureShadow));
        m_figureShadow.draw({0, 3 * m_figureMesh->source->triangleCount()});
    }
    return {figureBounds.min + placement.position, figureBounds.max + placement.position};
}

void Renderer::Engine::showPhotograph() {
    auto& uniforms = m_compose.uniforms();
    // Qt3D complains of a parameter whose texture has been freed, even if no shader reads it.
    if (!m_view.photograph)
        return uniforms.setTexture("photo", m_rough.sceneColour);
    const PhotoCard& card = *m_view.photograph;
    uniforms.setTexture("photo", m_textures.get(card.image, false));
    uniforms.set("photoCorner", card.corner);
    uniforms.set("photoAcross", card.across);
    uniforms.set("photoUp", card.up);
    uniforms.set("photoOpacity", card.opacity);
}

void Renderer::Engine::setCamera(const Bounds& contents) {
    const OrbitCamera& camera = m_view.camera;
    const SkyLight& light = m_view.scene->geometry->skyLight;
    const float pixelRatio = m_view.pixelRatio * static_cast<float>(m_canvas->sceneColour->height()) /
                             static_cast<float>(m_view.pixels.height());
    auto& uniforms = m_graph.uniforms();
    uniforms.set("worldToClip", camera.worldToClip(contents));
    uniforms.set("eye", camera.eye());
    uniforms.set("rayCentre", camera.ray({0, 0}));
    // The rays of an orthographic view differ in where they start, and not in their direction.
    const bool parallel = camera.isOrthographic();
    const auto change = [&](glm::vec2 screen) {
        return parallel ? camera.pointAt(screen, camera.target()) - camera.target()
                        : camera.ray(screen) - camera.ray({0, 0});
    };
    uniforms.set("rayRight", change({1, 0}));
    uniforms.set("rayUp", change({0, 1}));
    uniforms.set("target", camera.target());
    uniforms.set("orthographic", parallel ? 1.0F : 0.0F);
    uniforms.set("aboveGround", (parallel ? camera.ray({0, 0}).y < 0 : camera.eye().y >= 0) ? 1.0F : 0.0F);
    uniforms.set("viewDistance", camera.distance());
    uniforms.set("pixelRatio", pixelRatio);
    uniforms.set("gridSpacing", camera.gridSpacing());
    uniforms.set("showGrid", m_view.options.grid ? 1.0F : 0.0F);
    uniforms.set("buriesRoots", isRootedInGround(m_view.scene->geometry->source->bounds) ? 1.0F : 0.0F);
    uniforms.set("showSky", m_view.options.sky ? 1.0F : 0.0F);
    uniforms.set("skyLightOrigin", light.origin);
    uniforms.set("skyLightSize", light.size);
}

void Renderer::Engine::setSun(const Bounds& plant) {
    const glm::vec3 sun = m_view.options.towardsSun();
    const glm::vec3 level =
        directionAt(glm::radians(static_cast<float>(m_view.options.sunDirection) + 90), 0);
    const glm::mat4 toSun(glm::transpose(glm::mat3(level, glm::cross(sun, level), sun)));
    const Bounds box = transformed(plant, toSun);
    // A cube gives square texels, and its margin keeps the blurred edge of a shadow inside the map.
    const float side = 1.05F * std::max({box.size().x, box.size().y, box.size().z, 1e-4F});
    const glm::mat4 toUnitCube =
        glm::translate(glm::scale(glm::mat4(1), glm::vec3(1, 1, -1) / side), -(box.min + box.max) / 2.0F);
    auto& uniforms = m_graph.uniforms();
    uniforms.set("towardsSun", sun);
    uniforms.set("worldToShadow", glm::translate(glm::mat4(1), glm::vec3(0.5F)) * toUnitCube * toSun);
    uniforms.set("shadowTexel", 1 / static_cast<float>(m_canvas->shadowMap->width()));
    uniforms.set("shadowSize", side);
}

bool Renderer::Engine::drawStep() {
    const Step step = m_steps.front();
    m_steps.pop_front();
    for (PartEntity& part : m_parts)
        part.draw(step.slice);
    m_figure.draw(step.slice);
    if (step.stages.compose)
        m_canvas->picture->setSize(m_canvas->sceneColour->width(), m_canvas->sceneColour->height());
    if (step.stages.shadow)
        m_canvas->shadowIsCurrent = step.slice.index + 1 == step.slice.count;
    run(step.stages);
    return m_steps.empty();
}

void Renderer::Engine::setOverlay(const Overlay& overlay) {
    if (overlay.painted.isEmpty())
        return m_overlay.hide();
    const QRectF part = overlay.painted;
    const glm::vec3 size(overlay.image.width(), overlay.image.height(), 1);
    auto& uniforms = m_overlay.uniforms();
    uniforms.setTexture("overlay", m_textures.uploadOverlay(overlay.image.copy(overlay.painted)));
    uniforms.set("overlayCentre",
                 glm::vec3(2 * part.center().x(), -2 * part.center().y(), 0) / size - glm::vec3(1, -1, 0));
    uniforms.set("overlayReach", glm::vec3(part.width(), part.height(), 0) / size);
    m_overlay.draw({3, 4});
    // Qt3D learns a shader's inputs in the first frame that uses it.
    if (!std::exchange(m_hasDrawnOverlay, true))
        run({});
}

void Renderer::Engine::run(Stages stages) {
    m_graph.select(*m_canvas, stages);
    m_aspects.processFrame();
}

QImage Renderer::Engine::readPicture() {
    const std::unique_ptr<Qt3DRender::QRenderCaptureReply> reply(m_graph.requestCapture());
    run({.capture = true});
    // The reply arrives with the next frame.
    run({});
    return reply->image().convertToFormat(QImage::Format_RGB32);
}

Renderer::Renderer(QWindow& window, int samples) : m_engine(std::make_unique<Engine>(window, samples)) {}

Renderer::~Renderer() = default;

void Renderer::begin(const View& view, const FramePlan& plan) {
    m_engine->begin(view, plan);
}

bool Renderer::drawStep() {
    return m_engine->drawStep();
}

bool Renderer::compiledShaders() const {
    return m_engine->compiledShaders;
}

void Renderer::setOverlay(const Overlay& overlay) {
    m_engine->setOverlay(overlay);
}

void Renderer::showPicture() {
    m_engine->run({});
}

QImage Renderer::readPicture() {
    return m_engine->readPicture();
}

} // namespace meristem
