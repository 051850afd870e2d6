#include "core/mesh/pieces.h"

#include "core/math/hash.h"

#include <algorithm>
#include <map>

namespace meristem {
namespace {

std::vector<Mesh> split(const Mesh& whole, std::span<const Piece> pieces) {
    std::vector<Mesh> meshes(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i)
        meshes[i].vertices.assign(whole.vertices.begin() + pieces[i].firstVertex,
                                  i + 1 < pieces.size() ? whole.vertices.begin() + pieces[i + 1].firstVertex
                                                        : whole.vertices.end());
    const auto deal = [&](auto faces) {
        for (const auto& face : whole.*faces) {
            const auto piece = std::ranges::upper_bound(pieces, face.x, {}, &Piece::firstVertex) - 1;
            (meshes[piece - pieces.begin()].*faces).push_back(face - piece->firstVertex);
        }
    };
    deal(&Mesh::quads);
    deal(&Mesh::triangles);
    return meshes;
}

void append(Mesh& whole, const Mesh& piece, const Placement& at) {
    const auto first = static_cast<unsigned>(whole.vertices.size());
    for (const Vertex& vertex : piece.vertices)
        whole.vertices.push_back({at.position + at.rotation * (vertex.position * at.scale),
                                  at.rotation * vertex.normal, vertex.uv});
    for (const glm::uvec4 quad : piece.quads)
        whole.quads.push_back(quad + first);
    for (const glm::uvec3 triangle : piece.triangles)
        whole.triangles.push_back(triangle + first);
}

} // namespace

bool hasPieces(const Skeleton& skeleton) {
    return std::ranges::any_of(skeleton.prototypes,
                               [](const Prototype& each) { return !each.pieces.empty(); });
}

void carryPieces(std::span<Prototype> prototypes, const CarriageAt& carriageAt) {
    for (Prototype& prototype : prototypes) {
        std::shared_ptr<Mesh> mesh;
        std::size_t end = prototype.mesh->vertices.size();
        for (std::size_t i = prototype.pieces.size(); i-- > 0; end = prototype.pieces[i].firstVertex) {
            const std::optional<Carriage> carry = carriageAt(prototype.pieces[i].parent);
            if (!carry)
                continue;
            if (!mesh)
                prototype.mesh = mesh = std::make_shared<Mesh>(*prototype.mesh);
            for (Vertex& vertex :
                 std::span(mesh->vertices).first(end).subspan(prototype.pieces[i].firstVertex))
                vertex = {(*carry)(vertex.position), carry->turn * vertex.normal, vertex.uv};
        }
    }
}

void separatePieces(Skeleton& skeleton) {
    for (std::size_t index = 0, count = skeleton.organs.size(); index < count; ++index) {
        const Organ whole = skeleton.organs[index];
        if (skeleton.prototypes[whole.prototype].pieces.empty())
            continue;
        const Prototype joined = skeleton.prototypes[whole.prototype];
        // The whole stays behind, empty and on the ground, to take the pieces back.
        skeleton.prototypes[whole.prototype].mesh = std::make_shared<Mesh>();
        skeleton.prototypes[whole.prototype].pieces.clear();
        skeleton.organs[index].parent = {noStem, 0};
        std::vector<Mesh> meshes = split(*joined.mesh, joined.pieces);
        for (std::size_t i = 0; i < meshes.size(); ++i) {
            if (meshes[i].vertices.empty())
                continue;
            skeleton.organs.push_back({whole.placement, hashPair(whole.id, i), joined.pieces[i].parent,
                                       static_cast<std::uint32_t>(skeleton.prototypes.size())});
            skeleton.prototypes.push_back({.node = joined.node,
                                           .mesh = std::make_shared<Mesh>(std::move(meshes[i])),
                                           .organs = 1,
                                           .paint = joined.paint,
                                           .pieceOf = whole.prototype});
        }
    }
}

std::shared_ptr<const Skeleton> separated(std::shared_ptr<const Skeleton> skeleton) {
    if (!hasPieces(*skeleton))
        return skeleton;
    const auto copy = std::make_shared<Skeleton>(*skeleton);
    separatePieces(*copy);
    return copy;
}

void joinPieces(Skeleton& skeleton) {
    std::vector<Prototype>& prototypes = skeleton.prototypes;
    std::map<std::uint32_t, std::shared_ptr<Mesh>> meshes;
    std::erase_if(skeleton.organs, [&](const Organ& organ) {
        const std::optional<std::uint32_t> whole = prototypes[organ.prototype].pieceOf;
        if (!whole)
            return false;
        std::shared_ptr<Mesh>& mesh = meshes[*whole];
        if (!mesh)
            prototypes[*whole].mesh = mesh = std::make_shared<Mesh>();
        prototypes[*whole].pieces.push_back(
            {static_cast<std::uint32_t>(mesh->vertices.size()), organ.parent});
        append(*mesh, *prototypes[organ.prototype].mesh, organ.placement);
        return true;
    });
    for (Organ& organ : skeleton.organs)
        if (meshes.contains(organ.prototype))
            organ.placement = {noTurn, glm::vec3(0), 1};
    while (!prototypes.empty() && prototypes.back().pieceOf)
        prototypes.pop_back();
}

glm::vec3 baseOf(const Skeleton& skeleton, const Organ& organ) {
    const Prototype& prototype = skeleton.prototypes[organ.prototype];
    const Placement& at = organ.placement;
    return prototype.pieceOf ? at.position + at.rotation * (prototype.mesh->vertices[0].position * at.scale)
                             : at.position;
}

} // namespace meristem
