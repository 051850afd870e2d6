#pragma once

#include "core/document/parameter.h"

#include <span>

namespace meristem {

struct Node;

enum class Role { Root, Stem, Organ, Multiplier, Shaper, Material, Group };

struct NodeTypeInfo {
    std::string key;
    std::string help;
    Role role = Role::Organ;
    /// A Bootstrap Icons name.
    std::string icon;
    /// It usually grows once at the end of a stem, as a flower head does, not all along it.
    bool terminal = false;
    /// An organ that has sockets along it, as a stem has.
    bool bearsChildren = false;
    /// What people call it, where that does not follow from its key.
    std::string title;
};

/// A kind of component, or the material. A subclass declares each parameter as a member, in the order that
/// the inspector shows: `Key<Number> length = number(1, {...})`.
class NodeType {
public:
    NodeType(const NodeType&) = delete;
    NodeType& operator=(const NodeType&) = delete;
    virtual ~NodeType() = default;

    [[nodiscard]] const NodeTypeInfo& info() const { return m_info; }
    [[nodiscard]] std::span<const Parameter> parameters() const { return m_parameters; }
    /// In any letter case.
    [[nodiscard]] Result<std::size_t> findParameter(std::string_view key) const;
    /// The first is the main one.
    [[nodiscard]] std::vector<Key<MaterialRef>> materialKeys() const;
    /// The symbols that an 'each' link from this node can name. Empty if its sockets have no names.
    [[nodiscard]] virtual std::vector<std::string> socketSymbols(const Node&) const { return {}; }

protected:
    explicit NodeType(NodeTypeInfo info) : m_info(std::move(info)) {}

    /// A member of this type heads the parameters that are declared after it.
    struct Group {};
    Group group(std::string title);

    Key<Number> number(Number initial, Parameter parameter);
    Key<Number> number(double initial, Parameter parameter);
    Key<Number> integer(int initial, Parameter parameter);
    /// Takes the spread, curve and formula away from the number declared last.
    Key<Number> uniform(Key<Number> key);
    Key<bool> toggle(bool initial, Parameter parameter);
    /// The first shape is the initial one.
    Key<Curve> curve(std::vector<NamedShape> shapes, Parameter parameter);
    Key<Profile> profile(std::vector<NamedShape> shapes, Parameter parameter);
    Key<Colour> colour(Colour initial, Parameter parameter);
    Key<ImageFile> image(Parameter parameter);
    Key<MeshFile> meshFile(Parameter parameter);
    Key<MaterialRef> material(Parameter parameter = {.key = "material",
                                                     .help = "The material that covers it."});
    Key<Text> text(std::string initial, Parameter parameter);
    Key<CurveSet> curveSet(Parameter parameter);
    Key<Files> fileSet(Parameter parameter);
    Key<PlaceFormula> placeFormula(std::string initial, Parameter parameter);
    Key<Picks> pickSet(Parameter parameter);
    Key<Lattice> lattice(std::vector<NamedShape> shapes, Parameter parameter);

    /// `names` follow the order of the enumeration.
    template <typename Enum>
    Key<Enum> choice(Enum initial, const std::vector<std::string>& names, Parameter parameter) {
        parameter.choices = names;
        return {declare(Choice{static_cast<int>(initial)}, std::move(parameter))};
    }

    template <typename T, typename... Others>
    static Condition is(Key<T> key, T value, Others... others) {
        return {key.index, ((1U << static_cast<int>(value)) | ... | (1U << static_cast<int>(others)))};
    }

private:
    std::size_t declare(Value initial, Parameter parameter);
    std::size_t declareDrawing(std::vector<NamedShape> shapes, Parameter parameter);

    NodeTypeInfo m_info;
    std::vector<Parameter> m_parameters;
    std::string m_group;
};

} // namespace meristem
