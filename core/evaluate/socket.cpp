#include "core/evaluate/socket.h"

#include "core/math/hash.h"

namespace meristem {

Socket tipSocket(const Socket& base, const glm::quat& frame, glm::vec3 position) {
    constexpr std::uint64_t tipSlot = std::uint64_t{1} << 40;
    return {.frame = frame,
            .position = position,
            .scale = base.scale,
            .id = hashPair(base.id, tipSlot),
            .parent = base.parent,
            .parentRadius = std::numeric_limits<float>::infinity(),
            .clearance = 0,
            .room = 0,
            .along = 1,
            .age = 0,
            .index = 0,
            .count = 1,
            .depth = base.depth + 1,
            .tint = base.tint,
            .cluster = base.cluster};
}

void StoredSockets::fill(std::size_t first, std::span<Socket> sockets) const {
    std::copy_n(m_sockets.data() + first, sockets.size(), sockets.data());
}

void Sockets::add(std::shared_ptr<const SocketSource> source, LinkId link) {
    addRun(source->size());
    m_sources.emplace_back(std::move(source), link);
}

void Sockets::fill(std::size_t first, std::span<Socket> sockets) const {
    forEachRun(first, sockets, [&](std::size_t run, std::size_t firstInRun, std::span<Socket> part) {
        const auto& [source, link] = m_sources[run];
        source->fill(firstInRun, part);
        if (link == LinkId::None)
            return;
        for (const auto salt = static_cast<std::uint64_t>(link); Socket & socket : part)
            socket.id = hashPair(socket.id, salt);
    });
}

} // namespace meristem
