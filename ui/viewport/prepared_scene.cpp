#include "ui/viewport/prepared_scene.h"

#include "ui/viewport/viewport.h"

#include <tbb/parallel_for.h>

#include <map>

namespace meristem {
namespace {

std::shared_ptr<const PreparedGeometry> prepareGeometry(const std::shared_ptr<const SceneGeometry>& source,
                                                        const PreparedScene* previous) {
    std::map<const Mesh*, std::shared_ptr<const PreparedMesh>> known;
    if (previous) {
        if (previous->geometry->source == source)
            return previous->geometry;
        for (const PreparedPart& part : previous->geometry->parts)
            known[part.mesh->source.get()] = part.mesh;
    }

    auto geometry = std::make_shared<PreparedGeometry>();
    geometry->source = source;
    geometry->parts.resize(source->parts.size());
    tbb::parallel_for(std::size_t{0}, source->parts.size(), [&](std::size_t index) {
        const ScenePart& part = source->parts[index];
        const auto found = known.find(part.mesh.get());
        geometry->parts[index] =
            preparePart(part, found != known.end() ? found->second : prepareMesh(part.mesh));
    });
    geometry->skyLight = skyLightAround(geometry->parts, source->bounds);
    for (const PreparedPart& part : geometry->parts) {
        for (const SurfaceSample& sample : part.samples)
            geometry->surface.push_back(sample.position);
    }
    return geometry;
}

std::vector<QByteArray> prepareShades(const Scene& scene, const PreparedScene* previous) {
    const bool sameGeometry = previous && previous->geometry->source == scene.geometry;
    if (sameGeometry && previous->shading == scene.shading)
        return previous->shades;
    std::vector<QByteArray> shades(scene.geometry->parts.size());
    tbb::parallel_for(std::size_t{0}, shades.size(), [&](std::size_t index) {
        shades[index] = prepareShade(scene, scene.geometry->parts[index]);
        // Shared bytes are not uploaded again.
        if (sameGeometry && shades[index] == previous->shades[index])
            shades[index] = previous->shades[index];
    });
    return shades;
}

class MipChains {
public:
    explicit MipChains(MipChain (*build)(const Texture&)) : m_build(build) {}

    void remember(const Texture* texture, std::shared_ptr<const MipChain> chain) {
        if (chain)
            m_known[texture] = std::move(chain);
    }

    std::shared_ptr<const MipChain> of(const Texture* texture) {
        if (!texture)
            return nullptr;
        std::shared_ptr<const MipChain>& chain = m_known[texture];
        if (!chain)
            chain = std::make_shared<MipChain>(m_build(*texture));
        return chain;
    }

private:
    MipChain (*m_build)(const Texture&);
    std::map<const Texture*, std::shared_ptr<const MipChain>> m_known;
};

} // namespace

std::shared_ptr<const PreparedScene> prepareScene(const Scene& scene, const PreparedScene* previous) {
    MipChains colourMaps(colourMipChain);
    MipChains dataMaps(dataMipChain);
    if (previous) {
        for (const PreparedMaterial& material : previous->materials) {
            colourMaps.remember(material.source.colourMap.get(), material.colourMap);
            dataMaps.remember(material.source.normalMap.get(), material.normalMap);
            dataMaps.remember(material.source.roughnessMap.get(), material.roughnessMap);
            dataMaps.remember(material.source.translucencyMap.get(), material.translucencyMap);
        }
    }

    auto prepared = std::make_shared<PreparedScene>();
    prepared->geometry = prepareGeometry(scene.geometry, previous);
    prepared->shading = scene.shading;
    prepared->shades = prepareShades(scene, previous);
    for (const SceneMaterial& material : scene.materials)
        prepared->materials.push_back({material});
    for (const ScenePart& part : scene.geometry->parts) {
        PreparedMaterial& material = prepared->materials[part.material];
        material.colourMap = colourMaps.of(material.source.colourMap.get());
        material.normalMap = dataMaps.of(material.source.normalMap.get());
        material.roughnessMap = dataMaps.of(material.source.roughnessMap.get());
        material.translucencyMap = dataMaps.of(material.source.translucencyMap.get());
    }
    return prepared;
}

} // namespace meristem
