#include "core/io/export/assimp_scene.h"

#include <assimp/GltfMaterial.h>

#include <array>
#include <cstring>

namespace meristem {
namespace {

template <typename Container>
unsigned countOf(const Container& container) {
    return static_cast<unsigned>(container.size());
}

template <typename Value>
void set(aiMaterial& material, const Value& value, const char* key, unsigned type, unsigned index) {
    material.AddProperty(&value, 1, key, type, index);
}

void set(aiMaterial& material, const std::string& text, const char* key, unsigned type, unsigned index) {
    const aiString value(text);
    material.AddProperty(&value, key, type, index);
}

/// Kept from glTF, where a specular colour would bring in an obsolete extension.
void describePhong(aiMaterial& target, const ExportMaterial& source) {
    // The inverse of Blender's conversion. At zero, Assimp would write a Lambert material without it.
    const float gloss = 10 * (1 - source.roughness);
    set(target, std::max(gloss * gloss, 1e-6F), AI_MATKEY_SHININESS);
    set(target, aiColor3D(0.2F), AI_MATKEY_COLOR_SPECULAR);
    // The default of 1 arrives as metal.
    set(target, 0.F, AI_MATKEY_REFLECTIVITY);
}

void describe(aiMaterial& target, const ExportMaterial& source, const ExportPlan& plan) {
    const glm::vec3& colour = source.linearColour;
    set(target, source.name, AI_MATKEY_NAME);
    set(target, aiColor4D(colour.r, colour.g, colour.b, 1), AI_MATKEY_COLOR_DIFFUSE);
    set(target, source.roughness, AI_MATKEY_ROUGHNESS_FACTOR);
    set(target, 0.F, AI_MATKEY_METALLIC_FACTOR);
    set(target, int{source.twoSided}, AI_MATKEY_TWOSIDED);
    if (source.cutout)
        set(target, std::string("MASK"), AI_MATKEY_GLTF_ALPHAMODE);
    if (plan.format == MeshFormat::Fbx)
        describePhong(target, source);
    // By ImageRole. The FBX writer loses a texture in the base colour slot, and Blender takes its shininess
    // map as
    // roughness. The glTF writer gets the last two in slots that every version knows, and they are moved
    // afterwards.
    const std::array slots{aiTextureType_DIFFUSE, aiTextureType_OPACITY, aiTextureType_NORMALS,
                           plan.isGltf() ? aiTextureType_LIGHTMAP : aiTextureType_SHININESS,
                           plan.isGltf() ? aiTextureType_EMISSIVE : aiTextureType_NONE};
    for (const std::size_t index : source.images) {
        const ExportImage& image = plan.images[index];
        if (const aiTextureType slot = slots.at(static_cast<std::size_t>(image.role));
            slot != aiTextureType_NONE)
            set(target, image.fileName, AI_MATKEY_TEXTURE(slot, 0));
    }
}

/// Materials refer to it by its file name: the FBX writer would store a name like "*0" as the path.
void embed(aiTexture& target, const ExportImage& image) {
    target.mFilename = image.fileName;
    target.mWidth = countOf(image.png);
    target.pcData = new aiTexel[image.png.size() / sizeof(aiTexel) + 1];
    std::memcpy(target.pcData, image.png.data(), image.png.size());
    std::ranges::copy(std::string_view("png"), target.achFormatHint);
}

} // namespace

AssimpMesh::AssimpMesh(const Mesh& source, FaceRange faces, Quads quads, std::size_t material) {
    copyFaces(source, faces, quads);
    copyVertices(source);
    m_mesh.mMaterialIndex = static_cast<unsigned>(material);
    m_mesh.mPrimitiveTypes = aiPrimitiveType_TRIANGLE | (quads == Quads::Keep ? aiPrimitiveType_POLYGON : 0);
    m_mesh.mNumFaces = countOf(m_faces);
    m_mesh.mFaces = m_faces.data();
    m_mesh.mNumVertices = countOf(m_positions);
    m_mesh.mVertices = m_positions.data();
    m_mesh.mNormals = m_normals.data();
    m_mesh.mTextureCoords[0] = m_uvs.data();
    m_mesh.mNumUVComponents[0] = 2;
}

AssimpMesh::~AssimpMesh() {
    m_mesh.mVertices = m_mesh.mNormals = m_mesh.mTextureCoords[0] = nullptr;
    m_mesh.mColors[0] = nullptr;
    m_mesh.mFaces = nullptr;
    for (aiFace& face : m_faces)
        face.mIndices = nullptr;
}

void AssimpMesh::setOcclusion(std::span<const std::uint8_t> openness, MeshFormat format) {
    const std::array greys = occlusionGreys(format);
    m_colours.resize(m_positions.size());
    for (std::size_t i = 0; i < m_colours.size(); ++i) {
        const float grey = greys[openness[m_firstVertex + i]];
        m_colours[i] = {grey, grey, grey, 1};
    }
    m_mesh.mColors[0] = m_colours.data();
}

void AssimpMesh::copyFaces(const Mesh& source, FaceRange faces, Quads quads) {
    const std::size_t quadCount = source.quads.size();
    const std::size_t taken = std::min(faces.last, quadCount) - std::min(faces.first, quadCount);
    const std::size_t kept = quads == Quads::Keep ? taken : 0;
    const std::size_t faceCount = faces.last - faces.first + taken - kept;
    m_indices.resize(3 * faceCount + kept);

    unsigned* next = m_indices.data();
    const auto add = [&next](auto... corners) { ((*next++ = corners), ...); };
    for (std::size_t i = faces.first; i < faces.last; ++i) {
        if (i >= quadCount) {
            const glm::uvec3 triangle = source.triangles[i - quadCount];
            add(triangle.x, triangle.y, triangle.z);
        } else if (const glm::uvec4 quad = source.quads[i]; quads == Quads::Keep) {
            add(quad.x, quad.y, quad.z, quad.w);
        } else {
            add(quad.x, quad.y, quad.z, quad.x, quad.z, quad.w);
        }
    }

    const auto [lowest, highest] = std::ranges::minmax(m_indices);
    m_firstVertex = lowest;
    for (unsigned& index : m_indices)
        index -= lowest;
    // Every allocation comes first: were one to throw later, the faces would free indices that are not
    // theirs.
    for (Buffer<aiVector3D>* vectors : {&m_positions, &m_normals, &m_uvs})
        vectors->resize(highest - lowest + 1);
    m_faces.resize(faceCount);

    next = m_indices.data();
    for (std::size_t i = 0; i < faceCount; ++i) {
        m_faces[i].mNumIndices = i < kept ? 4 : 3;
        m_faces[i].mIndices = std::exchange(next, next + m_faces[i].mNumIndices);
    }
}

void AssimpMesh::copyVertices(const Mesh& source) {
    for (std::size_t i = 0; i < m_positions.size(); ++i) {
        const auto& [position, normal, uv] = source.vertices[m_firstVertex + i];
        m_positions[i] = {position.x, position.y, position.z};
        m_normals[i] = {normal.x, normal.y, normal.z};
        m_uvs[i] = {uv.x, uv.y, 0};
    }
}

AssimpScene::AssimpScene() : AssimpScene(ExportPlan{.materials = {{.name = "plain"}}}) {}

AssimpScene::AssimpScene(const ExportPlan& plan) {
    m_scene.mRootNode = new aiNode("root");
    m_scene.mMaterials = new aiMaterial* [plan.materials.size()] {};
    m_scene.mNumMaterials = countOf(plan.materials);
    for (std::size_t i = 0; i < plan.materials.size(); ++i)
        describe(*(m_scene.mMaterials[i] = new aiMaterial), plan.materials[i], plan);
    if (!plan.embedImages)
        return;
    m_scene.mTextures = new aiTexture* [plan.images.size()] {};
    m_scene.mNumTextures = countOf(plan.images);
    for (std::size_t i = 0; i < plan.images.size(); ++i)
        embed(*(m_scene.mTextures[i] = new aiTexture), plan.images[i]);
}

AssimpScene::~AssimpScene() {
    m_scene.mMeshes = nullptr;
}

void AssimpScene::addObject(const std::string& name, std::vector<std::unique_ptr<AssimpMesh>> meshes) {
    auto* node = new aiNode(name);
    m_scene.mRootNode->addChildren(1, &node);
    node->mMeshes = new unsigned[meshes.size()];
    for (std::unique_ptr<AssimpMesh>& mesh : meshes) {
        node->mMeshes[node->mNumMeshes++] = countOf(m_meshes);
        m_meshPointers.push_back(mesh->get());
        m_meshes.push_back(std::move(mesh));
    }
    m_scene.mMeshes = m_meshPointers.data();
    m_scene.mNumMeshes = countOf(m_meshes);
}

void AssimpScene::addObject(const std::string& name, std::unique_ptr<AssimpMesh> mesh) {
    std::vector<std::unique_ptr<AssimpMesh>> meshes;
    meshes.push_back(std::move(mesh));
    addObject(name, std::move(meshes));
}

} // namespace meristem
