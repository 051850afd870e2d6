#include "ui/viewport/effects.h"

#include <QFile>
#include <Qt3DRender/QAlphaCoverage>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QPointSize>
#include <Qt3DRender/QPolygonOffset>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>

namespace meristem {
namespace {

using namespace Qt3DRender;

QByteArray shaderFile(const QString& name) {
    QFile file(":/shaders/" + name);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("There is no shader named %s", qPrintable(name));
    return file.readAll();
}

QByteArray preamble(Features features, int samples) {
    constexpr std::pair<Feature, const char*> macros[] = {{Feature::ColourMap, "COLOUR_MAP"},
                                                          {Feature::NormalMap, "NORMAL_MAP"},
                                                          {Feature::Cutout, "CUTOUT"},
                                                          {Feature::TwoSided, "TWO_SIDED"},
                                                          {Feature::Shadows, "SHADOWS"},
                                                          {Feature::Rough, "ROUGH"},
                                                          {Feature::Outline, "OUTLINE"},
                                                          {Feature::Orthographic, "ORTHOGRAPHIC"},
                                                          {Feature::Photograph, "PHOTOGRAPH"},
                                                          {Feature::RoughnessMap, "ROUGHNESS_MAP"},
                                                          {Feature::TranslucencyMap, "TRANSLUCENCY_MAP"},
                                                          {Feature::BakedVertices, "BAKED vertexShade"},
                                                          {Feature::BakedInstances, "BAKED instanceShade"}};
    QByteArray text = "#version 330 core\n#define SAMPLES " + QByteArray::number(samples) + '\n';
    for (const auto& [feature, macro] : macros) {
        if (features.testFlag(feature))
            text += QByteArray("#define ") + macro + '\n';
    }
    return text + shaderFile("common.glsl");
}

QRenderPass* addPass(QTechnique* technique, Pass key, const QByteArray& head, const QString& vertexFile,
                     const QString& fragmentFile, QCullFace::CullingMode culling = QCullFace::NoCulling) {
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(head + shaderFile(vertexFile));
    program->setFragmentShaderCode(head + shaderFile(fragmentFile));
    auto* cullFace = new QCullFace;
    cullFace->setMode(culling);
    auto* depthTest = new QDepthTest;
    depthTest->setDepthFunction(key == Pass::Shadow || key == Pass::Scene ? QDepthTest::Less
                                                                          : QDepthTest::Always);
    auto* pass = new QRenderPass;
    pass->setShaderProgram(program);
    pass->addFilterKey(passKey(key));
    pass->addRenderState(cullFace);
    pass->addRenderState(depthTest);
    technique->addRenderPass(pass);
    return pass;
}

void addSurfacePasses(QTechnique* technique, Features features, int samples) {
    QRenderPass* pass =
        addPass(technique, Pass::Scene, preamble(features, samples), "mesh.vert", "surface.frag",
                features.testFlag(Feature::TwoSided) ? QCullFace::NoCulling : QCullFace::Back);
    if (features.testFlag(Feature::Cutout) && !features.testFlag(Feature::Rough))
        pass->addRenderState(new QAlphaCoverage);
    if (features.testFlag(Feature::UnderEdges)) {
        auto* offset = new QPolygonOffset;
        offset->setScaleFactor(1);
        offset->setDepthSteps(4);
        pass->addRenderState(offset);
    }
    if (features.testFlag(Feature::CastsShadow))
        addPass(technique, Pass::Shadow, preamble(features & Feature::Cutout, samples), "shadow.vert",
                "shadow.frag");
}

} // namespace

QFilterKey* passKey(Pass pass) {
    auto* key = new QFilterKey;
    key->setName("pass");
    key->setValue(static_cast<int>(pass));
    return key;
}

QEffect* Effects::get(Shader shader, Features features) {
    QEffect*& effect = m_effects[{shader, features.toInt()}];
    if (effect)
        return effect;

    auto* technique = new QTechnique;
    QGraphicsApiFilter* api = technique->graphicsApiFilter();
    api->setApi(QGraphicsApiFilter::OpenGL);
    api->setProfile(QGraphicsApiFilter::CoreProfile);
    api->setMajorVersion(3);
    api->setMinorVersion(3);

    const QByteArray head = preamble(features, m_samples);
    switch (shader) {
    case Shader::Surface:
        addSurfacePasses(technique, features, m_samples);
        break;
    case Shader::Edges:
        addPass(technique, Pass::Scene, head, "mesh.vert", "ink.frag");
        break;
    case Shader::Skeleton: {
        auto* pointSize = new QPointSize;
        pointSize->setSizeMode(QPointSize::Programmable);
        addPass(technique, Pass::Scene, head, "skeleton.vert", "ink.frag")->addRenderState(pointSize);
        break;
    }
    case Shader::FigureShadow:
        addPass(technique, Pass::Scene, head, "figure_shadow.vert", "figure_shadow.frag");
        break;
    case Shader::Compose:
        addPass(technique, Pass::Compose, head, "screen.vert", "compose.frag");
        break;
    case Shader::Present:
        addPass(technique, Pass::Present, head, "screen.vert", "present.frag");
        break;
    case Shader::Overlay: {
        auto* over = new QBlendEquationArguments;
        over->setSourceRgba(QBlendEquationArguments::One);
        over->setDestinationRgba(QBlendEquationArguments::OneMinusSourceAlpha);
        addPass(technique, Pass::Overlay, head, "overlay.vert", "overlay.frag")->addRenderState(over);
        break;
    }
    }
    effect = new QEffect(m_owner);
    effect->addTechnique(technique);
    return effect;
}

} // namespace meristem
