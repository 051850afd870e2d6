#pragma once

#include "ui/viewport/uniforms.h"

#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QSubtreeEnabler>
#include <Qt3DRender/QTechniqueFilter>

class QWindow;

namespace meristem {

/// The textures in which a picture is made. Rough and finished pictures each have their own.
struct Canvas {
    Canvas(Qt3DCore::QNode* owner, int samples, int shadowSize);

    Qt3DRender::QAbstractTexture* shadowMap;
    Qt3DRender::QAbstractTexture* sceneColour;
    Qt3DRender::QAbstractTexture* sceneDepth;
    Qt3DRender::QAbstractTexture* picture;
    Qt3DRender::QRenderTarget* shadowTarget;
    Qt3DRender::QRenderTarget* sceneTarget;
    Qt3DRender::QRenderTarget* pictureTarget;
    bool shadowIsCurrent = false;
};

/// The work of one Qt3D frame. Every frame ends by copying the latest picture to the window, and laying the
/// overlay on it.
struct Stages {
    bool shadow = false;
    bool scene = false;
    /// Starts the shadow map or the scene afresh, where otherwise it adds to them.
    bool clear = false;
    bool compose = false;
    bool capture = false;
};

class FrameGraph {
public:
    FrameGraph(Qt3DCore::QNode* owner, QWindow& window);

    [[nodiscard]] Qt3DRender::QFrameGraphNode* root() const { return m_root; }
    /// Shared by all shaders.
    Uniforms<Qt3DRender::QTechniqueFilter>& uniforms() { return m_uniforms; }

    void select(const Canvas& canvas, Stages stages);
    Qt3DRender::QRenderCaptureReply* requestCapture() { return m_capture->requestCapture(); }

private:
    struct Branch {
        explicit Branch(Qt3DCore::QNode* parent);
        void select(bool enabled, Qt3DRender::QRenderTarget* target) const;

        Qt3DRender::QSubtreeEnabler* enabler;
        Qt3DRender::QRenderTargetSelector* selector;
        Qt3DRender::QClearBuffers* clear;
    };

    Qt3DRender::QRenderSurfaceSelector* m_root;
    Qt3DRender::QTechniqueFilter* m_shared;
    Uniforms<Qt3DRender::QTechniqueFilter> m_uniforms;
    /// In the order of drawing.
    Branch m_shadow;
    Branch m_scene;
    Branch m_compose;
    Branch m_read;
    Qt3DRender::QRenderCapture* m_capture;
};

} // namespace meristem
