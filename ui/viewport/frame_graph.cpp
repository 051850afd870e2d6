#include "ui/viewport/frame_graph.h"

#include "ui/viewport/effects.h"

#include <QWindow>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QTexture>

namespace meristem {
namespace {

using namespace Qt3DRender;

QAbstractTexture* newTexture(Qt3DCore::QNode* owner, QAbstractTexture::TextureFormat format,
                             int samples = 0) {
    QAbstractTexture* texture = nullptr;
    if (samples > 0) {
        texture = new QTexture2DMultisample(owner);
        texture->setSamples(samples);
    } else {
        texture = new QTexture2D(owner);
        texture->setMinificationFilter(QAbstractTexture::Linear);
        texture->setMagnificationFilter(QAbstractTexture::Linear);
    }
    texture->setFormat(format);
    return texture;
}

QRenderTarget* newTarget(Qt3DCore::QNode* owner, QAbstractTexture* colour, QAbstractTexture* depth) {
    auto* target = new QRenderTarget(owner);
    for (const auto& [point, texture] :
         {std::pair(QRenderTargetOutput::Color0, colour), std::pair(QRenderTargetOutput::Depth, depth)}) {
        if (texture) {
            auto* output = new QRenderTargetOutput(target);
            output->setAttachmentPoint(point);
            output->setTexture(texture);
            target->addOutput(output);
        }
    }
    return target;
}

void drawPass(Qt3DCore::QNode* parent, Pass pass) {
    (new QRenderPassFilter(parent))->addMatch(passKey(pass));
}

} // namespace

Canvas::Canvas(Qt3DCore::QNode* owner, int samples, int shadowSize)
    : shadowMap(newTexture(owner, QAbstractTexture::D32F)),
      sceneColour(newTexture(owner, QAbstractTexture::RGBA8_UNorm, samples)),
      sceneDepth(newTexture(owner, QAbstractTexture::D32F, samples)),
      picture(newTexture(owner, QAbstractTexture::RGBA8_UNorm)),
      shadowTarget(newTarget(owner, nullptr, shadowMap)),
      sceneTarget(newTarget(owner, sceneColour, sceneDepth)),
      pictureTarget(newTarget(owner, picture, nullptr)) {
    shadowMap->setSize(shadowSize, shadowSize);
    shadowMap->setComparisonMode(QAbstractTexture::CompareRefToTexture);
    shadowMap->setComparisonFunction(QAbstractTexture::CompareLessEqual);
}

FrameGraph::Branch::Branch(Qt3DCore::QNode* parent)
    : enabler(new QSubtreeEnabler(parent)), selector(new QRenderTargetSelector(enabler)),
      clear(new QClearBuffers(selector)) {
    clear->setClearColor(Qt::transparent);
}

void FrameGraph::Branch::select(bool enabled, QRenderTarget* target) const {
    enabler->setEnabled(enabled);
    selector->setTarget(target);
}

FrameGraph::FrameGraph(Qt3DCore::QNode* owner, QWindow& window)
    : m_root(new QRenderSurfaceSelector(owner)), m_shared(new QTechniqueFilter(m_root)), m_uniforms(m_shared),
      m_shadow(m_shared), m_scene(m_shared), m_compose(m_shared), m_read(m_shared),
      m_capture(new QRenderCapture(m_read.clear)) {
    m_root->setSurface(&window);
    drawPass(m_shadow.clear, Pass::Shadow);
    drawPass(m_scene.clear, Pass::Scene);
    drawPass(m_compose.clear, Pass::Compose);
    new QNoDraw(m_capture);
    drawPass(m_shared, Pass::Present);
    drawPass(m_shared, Pass::Overlay);
}

void FrameGraph::select(const Canvas& canvas, Stages stages) {
    m_shadow.select(stages.shadow, canvas.shadowTarget);
    m_scene.select(stages.scene, canvas.sceneTarget);
    m_compose.select(stages.compose, canvas.pictureTarget);
    m_read.select(stages.capture, canvas.pictureTarget);
    m_shadow.clear->setBuffers(stages.clear ? QClearBuffers::DepthBuffer : QClearBuffers::None);
    m_scene.clear->setBuffers(stages.clear ? QClearBuffers::ColorDepthBuffer : QClearBuffers::None);
    m_uniforms.setTexture("shadowMap", canvas.shadowMap);
    m_uniforms.setTexture("sceneColour", canvas.sceneColour);
    if (stages.compose)
        m_uniforms.setTexture("picture", canvas.picture);
}

} // namespace meristem
