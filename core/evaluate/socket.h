#pragma once

#include "core/base/ids.h"
#include "core/base/parallel.h"
#include "core/mesh/skeleton.h"

#include <array>

namespace meristem {

/// A place where something can grow.
struct Socket {
    glm::quat frame;
    /// On the axis of the parent, if that is a stem.
    glm::vec3 position;
    float scale;
    std::uint64_t id;
    Attachment parent;
    /// Of the stem here, or infinite.
    float parentRadius;
    /// How far along the heading the parent's surface lies.
    float clearance;
    /// The width that the neighbours leave free, or 0 if the parent does not say.
    float room;
    /// From 0 for the parent's first socket to 1 for its last.
    float along;
    /// From 0 for the parent's youngest socket to 1 for its oldest.
    float age;
    std::uint32_t index;
    std::uint32_t count;
    /// How many generations lie between this and the root.
    std::uint32_t depth;
    Tint tint;
    ClusterIndex cluster;
};

/// Sockets are worked on in blocks of at most this many, one step at a time, so that each step is a tight
/// loop.
inline constexpr std::size_t socketsPerBlock = 128;

template <typename T>
using PerSocket = std::array<T, socketsPerBlock>;

/// Keeps deep recursions from vanishing or overflowing.
inline float boundedScale(float scale) {
    return glm::clamp(scale, 1e-4F, 1e4F);
}

/// A socket on top of whatever grew at `base`, the only one of its kind.
Socket tipSocket(const Socket& base, const glm::quat& frame, glm::vec3 position);

/// Sockets that are worked out when they are asked for, since those of the leaves would outweigh the
/// skeleton.
class SocketSource {
public:
    virtual ~SocketSource() = default;
    [[nodiscard]] virtual std::size_t size() const = 0;
    /// Takes one block at most. Safe to call from several threads at once.
    virtual void fill(std::size_t first, std::span<Socket> sockets) const = 0;
};

class StoredSockets : public SocketSource {
public:
    explicit StoredSockets(Buffer<Socket> sockets) : m_sockets(std::move(sockets)) {}
    [[nodiscard]] std::size_t size() const override { return m_sockets.size(); }
    void fill(std::size_t first, std::span<Socket> sockets) const override;

private:
    Buffer<Socket> m_sockets;
};

/// Sockets in runs, such as one run for each stem.
class SocketRuns : public SocketSource {
public:
    [[nodiscard]] std::size_t size() const final { return m_starts.back(); }

protected:
    void addRun(std::size_t count) { m_starts.push_back(m_starts.back() + count); }

    /// Calls `visit(run, first within the run, its part of sockets)` for the runs that `sockets` overlap.
    template <typename Visit>
    void forEachRun(std::size_t first, std::span<Socket> sockets, const Visit& visit) const {
        std::size_t run = std::ranges::upper_bound(m_starts, first) - m_starts.begin() - 1;
        for (; !sockets.empty(); ++run) {
            const std::size_t count = std::min(sockets.size(), m_starts[run + 1] - first);
            if (count > 0)
                visit(run, first - m_starts[run], sockets.first(count));
            first += count;
            sockets = sockets.subspan(count);
        }
    }

private:
    std::vector<std::size_t> m_starts{0};
};

/// All the sockets that one generation of a component grows at, through whichever links.
class Sockets final : public SocketRuns {
public:
    void add(std::shared_ptr<const SocketSource> source, LinkId link);

    void fill(std::size_t first, std::span<Socket> sockets) const override;

    /// Calls `work(first, sockets)` in parallel, for blocks that cover the first `count`.
    template <typename Work>
    void forEachBlock(std::size_t count, const std::stop_token& stop, const Work& work) const {
        meristem::forEachBlock(count, socketsPerBlock, stop, [&](std::size_t first, std::size_t last) {
            PerSocket<Socket> storage;
            const std::span<Socket> block(storage.data(), last - first);
            fill(first, block);
            work(first, std::span<const Socket>(block));
        });
    }

private:
    std::vector<std::pair<std::shared_ptr<const SocketSource>, LinkId>> m_sources;
};

} // namespace meristem
