#pragma once

#include "core/evaluate/component.h"

namespace meristem {

/// A component that passes its sockets through, and deforms all that grows at them once the plant has grown.
class Shaper : public Component {
public:
    enum class Space { Socket, World };
    enum class Measure { Wood, Everything, Metres };
    enum class Organs { Automatic, Bend, Rigid };

    struct Keys {
        Key<Number> strength;
        Key<Space> space;
        Key<Measure> measure;
        Key<Number> size;
        Key<Organs> organs;
    };

    using VectorKeys = std::array<Key<Number>, 3>;

    /// The parameters that stand for something in its space, where they can be shown and dragged.
    struct Controls {
        std::optional<VectorKeys> point;
        /// Around the point.
        std::optional<Key<Number>> radius;
        std::optional<VectorKeys> direction;
        /// Its strength bends things along the direction, or towards the point.
        bool pulls = false;
        std::optional<Key<Lattice>> cage;
    };

    /// What a shaper does at one socket. Places and vectors are in its space, where its size is 1.
    struct Effect {
        enum class Kind {
            /// The field says how far each place moves.
            Move,
            /// The field says which way things bend, by how many radians for a length of 1.
            Pull
        };

        Kind kind = Kind::Move;
        std::function<glm::vec3(glm::vec3)> field;
        /// For a move: stems swell and shrink with the space around them.
        bool scalesThickness = false;
        /// For a pull: the power of its thinness that wood bends by, and how far organs follow.
        float suppleness = 0;
        float organShare = 1;
    };

    /// `box` is centred on the Y axis, and holds what has been measured. Safe to call from several threads.
    using EffectAt = std::function<Effect(const Socket& socket, const Bounds& box)>;

    /// The result may refer to the settings.
    [[nodiscard]] virtual EffectAt prepare(const Settings& settings) const = 0;

    [[nodiscard]] virtual Controls controls(const Node&) const { return {}; }

    [[nodiscard]] const Keys& keys() const { return m_keys; }
    [[nodiscard]] Result<Offspring> grow(Growth& growth) const final;

protected:
    Shaper(std::string key, std::string help, std::string icon);

    /// A subclass declares its strength first and its space last.
    Key<Number> declareStrength(double initial, Range slider, Range hard, std::string help);
    Group declareSpace(Space initial);

    /// Declares `name_x`, `name_y` and `name_z`.
    VectorKeys vector(const std::string& name, glm::dvec3 initial, const std::string& help,
                      std::optional<Condition> when = {});
    static glm::vec3 vectorAt(const Settings& settings, const VectorKeys& keys, const Socket& socket);

private:
    Keys m_keys;
};

/// Offers the sockets that a generation grows at, as they are.
Offspring passSockets(Growth& growth);

/// Null for any other kind of node.
const Shaper* shaperOf(const Node& node);

} // namespace meristem
