#pragma once

#include "core/document/node_type.h"

#include <array>
#include <functional>

namespace meristem {

/// A member's parameter that its group shows under a name of its own.
struct Slider {
    std::string name;
    NodeId node = NodeId::None;
    std::size_t parameter = 0;

    bool operator==(const Slider&) const = default;
};

/// A component, a material or a group.
struct Node {
    NodeId id = NodeId::None;
    const NodeType* type = nullptr;
    /// Unique in its document, whatever the letter case.
    std::string name;
    /// One for each of the type's parameters.
    std::vector<Value> values;
    /// Where the structure graph draws it.
    glm::ivec2 position{0};
    /// Its own geometry is left out. What grows on it stays.
    bool hidden = false;
    /// While any node is solo, only those that are show.
    bool solo = false;
    /// Mixed into the seed, for this node alone.
    std::uint32_t reseed = 0;
    /// Stands in for the document's seed while the node is locked.
    std::optional<std::uint32_t> lockedSeed;
    /// The group that it is a member of. Growth knows nothing of groups.
    NodeId group = NodeId::None;
    /// Only a group has any.
    std::vector<Slider> sliders;

    template <typename T>
    [[nodiscard]] decltype(auto) operator[](Key<T> key) const {
        if constexpr (std::is_enum_v<T>)
            return static_cast<T>(std::get<Choice>(values[key.index]).index);
        else
            return std::get<T>(values[key.index]);
    }

    /// Whether the parameter has an effect, given the node's other values.
    [[nodiscard]] bool uses(const Parameter& parameter) const;
    /// The main one.
    [[nodiscard]] NodeId material() const;
    [[nodiscard]] bool usesMaterial(NodeId material) const;
    void replaceMaterials(const std::function<NodeId(NodeId)>& replacement);

    bool operator==(const Node&) const = default;
};

/// Tip grows once at the end, Each at every socket, and Last where a recursion ends.
enum class LinkKind { Tip, Each, Last };

inline constexpr std::array<std::string_view, 3> linkKindNames = {"tip", "each", "last"};

struct Link {
    LinkId id = LinkId::None;
    NodeId from = NodeId::None;
    NodeId to = NodeId::None;
    LinkKind kind = LinkKind::Each;
    /// If the link closes a cycle, how many times its target grows again.
    int depth = 2;
    /// Where sockets have names, as an L-system's do, the one that an Each link grows at.
    std::string symbol;

    bool operator==(const Link&) const = default;
};

inline constexpr int deepestRecursion = 200;
inline constexpr std::size_t mostNodes = 1000;
inline constexpr std::size_t mostLinks = 4000;
inline constexpr std::size_t longestName = 60;

struct HandEdit;

/// In the order that they were made. Versions of a document share the list.
class HandEdits {
public:
    HandEdits() = default;
    explicit HandEdits(std::vector<HandEdit> edits);

    [[nodiscard]] const std::vector<HandEdit>& all() const;
    [[nodiscard]] bool empty() const { return !m_edits; }
    /// Null if there is none.
    [[nodiscard]] const HandEdit* find(EditId id) const;

    bool operator==(const HandEdits& other) const;

private:
    std::shared_ptr<const std::vector<HandEdit>> m_edits;
};

/// All that makes a plant. It is a value: edits.h has the functions from one document to the next.
struct Document {
    std::uint32_t seed = 1;
    /// The first is the root, which stands for the plant as a whole.
    std::vector<Node> nodes;
    std::vector<Link> links;
    std::vector<Node> materials;
    /// Each has at least one member.
    std::vector<Node> groups;
    HandEdits edits;

    [[nodiscard]] const Node& root() const { return nodes.front(); }
    /// A component, a material or a group, or null.
    [[nodiscard]] const Node* find(NodeId id) const;
    [[nodiscard]] Node* find(NodeId id);
    /// In any letter case.
    [[nodiscard]] const Node* find(std::string_view name) const;
    [[nodiscard]] const Link* find(LinkId id) const;
    [[nodiscard]] bool shows(const Node& node) const;

    bool operator==(const Document&) const = default;
};

std::vector<std::string> namesOf(std::span<const Node> nodes);

} // namespace meristem
