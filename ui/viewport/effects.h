#pragma once

#include <QFlags>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>

#include <map>

namespace meristem {

/// The steps of a picture, in order.
enum class Pass { Shadow, Scene, Compose, Present, Overlay };

enum class Shader { Surface, Edges, Skeleton, FigureShadow, Compose, Present, Overlay };

/// Most are macros in the shaders. A software renderer runs both sides of a branch, so what a surface
/// does not need is compiled out.
enum class Feature {
    ColourMap = 1,
    NormalMap = 2,
    Cutout = 4,
    TwoSided = 8,
    Shadows = 16,
    CastsShadow = 32,
    Rough = 64,
    UnderEdges = 128,
    Outline = 256,
    RoughnessMap = 512,
    TranslucencyMap = 1024,
    BakedVertices = 2048,
    BakedInstances = 4096,
    Orthographic = 8192,
    Photograph = 16384,
};
using Features = QFlags<Feature>;

Qt3DRender::QFilterKey* passKey(Pass pass);

/// Makes each variant of a shader once, when it is first asked for.
class Effects {
public:
    Effects(Qt3DCore::QNode* owner, int samples) : m_owner(owner), m_samples(samples) {}

    Qt3DRender::QEffect* get(Shader shader, Features features = {});
    [[nodiscard]] std::size_t count() const { return m_effects.size(); }

private:
    Qt3DCore::QNode* m_owner;
    int m_samples;
    std::map<std::pair<Shader, Features::Int>, Qt3DRender::QEffect*> m_effects;
};

} // namespace meristem
