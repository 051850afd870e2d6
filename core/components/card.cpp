#include "core/components/card.h"

#include "core/evaluate/baking/card_baker.h"

namespace meristem {
namespace {

/// The scale that most of the twigs have, in steps, so that not every change to the tree calls for a new
/// bake.
float typicalScale(std::span<const Socket> sockets) {
    std::vector<float> scales;
    for (const Socket& socket : sockets)
        scales.push_back(socket.scale);
    const auto median = scales.begin() + std::ssize(scales) / 2;
    std::ranges::nth_element(scales, median);
    int exponent = 0;
    const float fraction = std::frexp(*median, &exponent);
    return std::ldexp(std::round(fraction * 8) / 8, exponent);
}

void addFace(Mesh& mesh, const CardFace& face, float scale, float dome) {
    Bounds box;
    for (const glm::vec2 corner : face.outline)
        box.include(glm::vec3(corner, 0));
    // A narrow card stays flat, since bending it would turn its slivers edge-on.
    const glm::vec2 size = box.size();
    const float breadth = std::min(size.x, size.y) / std::max(size.x, size.y);
    const float sag = dome * glm::smoothstep(0.15F, 0.6F, breadth) / glm::length(size);
    // It is highest a little way out from its base, which stays on the stem.
    const glm::vec2 top = glm::vec2(box.min + box.max) / 4.F;
    const auto first = static_cast<unsigned>(mesh.vertices.size());
    const auto count = static_cast<unsigned>(face.outline.size());
    for (unsigned i = 0; i < count; ++i) {
        const glm::vec2 away = face.outline[i] - top;
        const float height = sag * (glm::dot(top, top) - glm::dot(away, away));
        mesh.vertices.push_back({face.turn * glm::vec3(face.outline[i], height) / scale,
                                 face.turn * glm::normalize(glm::vec3(2 * sag * away, 1)), face.uvs[i]});
    }
    // A strip from the lowest corner up, whose triangles are less thin than a fan's.
    const auto lowest = static_cast<unsigned>(
        std::ranges::min_element(face.outline, {}, [](glm::vec2 corner) { return corner.y; }) -
        face.outline.begin());
    const auto vertex = [&](unsigned step) { return first + (lowest + step) % count; };
    unsigned right = 0;
    unsigned left = count - 1;
    for (; right + 3 <= left; ++right, --left)
        mesh.quads.push_back({vertex(right), vertex(right + 1), vertex(left - 1), vertex(left)});
    if (right + 2 == left)
        mesh.triangles.push_back({vertex(right), vertex(right + 1), vertex(left)});
}

} // namespace

Result<Offspring> CardType::grow(Growth& growth) const {
    const Settings& settings = growth.settings;
    Buffer<Socket> sockets(growth.budget.atMost(growth.sockets.size()));
    growth.sockets.forEachBlock(sockets.size(), growth.stop,
                                [&](std::size_t first, std::span<const Socket> block) {
                                    for (Socket socket : block) {
                                        socket.scale = boundedScale(socket.scale * settings[size](socket));
                                        sockets[first++] = socket;
                                    }
                                });
    if (growth.stop.stop_requested() || sockets.empty())
        return Offspring{};
    if (!settings[baked] || !growth.environment.cards) {
        sockets.resize(growth.budget.spend({}, sockets.size()));
        const auto handedOn = std::make_shared<StoredSockets>(std::move(sockets));
        return Offspring{handedOn, handedOn};
    }

    const float scale = typicalScale(sockets);
    const auto atlas = growth.environment.cards->bake(settings.node().id, scale, growth.stop);
    if (!atlas || atlas->cards.empty())
        return Offspring{};
    std::vector<OrganModel> models;
    for (const std::vector<CardFace>& faces : atlas->cards) {
        const auto mesh = std::make_shared<Mesh>();
        for (const CardFace& face : faces)
            addFace(*mesh, face, scale, static_cast<float>(settings.node()[dome].value));
        models.push_back({.kept = mesh});
    }
    std::vector<std::uint8_t> dealt;
    for (const Random random = settings.random("card variant"); const Socket& socket : sockets)
        dealt.push_back(
            static_cast<std::uint8_t>(random.unit(socket.id) * static_cast<float>(models.size())));
    std::vector<Paint>& paints = growth.skeleton.paints;
    paints.push_back({.node = growth.node, .imported = {atlas, &atlas->material}});
    return place(growth, std::move(models), dealt, static_cast<PaintIndex>(paints.size()));
}

const CardType& cardType() {
    static const CardType type;
    return type;
}

} // namespace meristem
