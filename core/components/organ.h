#pragma once

#include "core/evaluate/foliage/foliage.h"

namespace meristem {

/// The values of a node's numbers for one prototype.
class OrganShape {
public:
    explicit OrganShape(const Node& node);

    [[nodiscard]] float operator[](Key<Number> key) const { return m_values[key.index]; }
    [[nodiscard]] int whole(Key<Number> key) const {
        return static_cast<int>(std::lround(m_values[key.index]));
    }
    void set(Key<Number> key, float value) { m_values[key.index] = value; }

private:
    std::vector<float> m_values;
};

/// A socket on an organ's model, before the children's angle turns it.
struct Bud {
    glm::quat frame;
    glm::vec3 position;
    float along;
    /// Stays the same when others are added.
    std::uint32_t slot;
    /// The side that the children's angle tips it to, as swung() takes it. Without one, it stays as it is.
    std::optional<float> swing = 0;
    float room = 0;
    float scale = 1;
};

/// An organ at size 1, with its base at the origin, heading along Y and facing Z.
struct OrganModel {
    Mesh mesh;
    glm::vec3 tip{0, 1, 0};
    float width = 1;
    glm::quat tipFrame = noTurn;
    std::vector<Bud> buds;
    /// Stands in for `mesh`, where that outlives one growth.
    std::shared_ptr<const Mesh> kept;
};

/// A component that puts an instance of a small mesh at each socket.
class OrganType : public Component {
public:
    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override;

    struct HabitKeys {
        Key<Number> hang;
        Key<Number> faceOutward;
        Key<Number> avoidance;
        Key<Number> shadeThinning;
        Key<Number> sizeVariation;
        Key<Number> colourVariation;
        Key<Seasonal> seasonal;
        Key<Number> delay;
        Key<Colour> youngColour;
        Key<Colour> autumnColour;
        Key<Colour> lateColour;

        [[nodiscard]] FoliageHabit of(const Node& node) const;
    };

    struct PlacementKeys {
        Key<Number> inheritSize;
        Key<bool> fit;
        Key<Number> fill;
        Key<Number> pitch;
        Key<Number> roll;
        Key<Number> yaw;
        Key<Number> faceLight;
        HabitKeys habit;
    };

    struct ChildKeys {
        Key<Number> angle;
        Key<Number> size;
    };

protected:
    using Component::Component;

    /// Declares the parameters that all organs share.
    PlacementKeys declarePlacement(double faceLight);

    /// Declares a size in metres.
    Key<Number> declareSize(std::string key, double initial, std::string help);
    /// Declares a number that runs from 0 to 1.
    Key<Number> declareShare(std::string key, double initial, std::string help);
    Key<Number> declareChildSize(Number initial);

    struct Keys {
        /// In metres: what the model is scaled by.
        Key<Number> size;
        /// Those that model() reads. Where they vary, organs share a few dozen prototypes.
        std::vector<Key<Number>> shape;
        PlacementKeys placement;
        /// If its model has buds.
        std::optional<ChildKeys> children;
    };

    /// Puts one of the models at each socket. Each must be `kept`. `modelOfOrgan` is empty if there is only
    /// one.
    [[nodiscard]] Result<Offspring> place(Growth& growth, std::vector<OrganModel> models,
                                          std::span<const std::uint8_t> modelOfOrgan,
                                          PaintIndex paint = 0) const;

    [[nodiscard]] virtual Keys keys() const = 0;
    [[nodiscard]] virtual Result<OrganModel> model(const Settings& settings,
                                                   const OrganShape& shape) const = 0;

private:
    struct Placed {
        std::span<const Organ> organs;
        std::uint32_t firstPrototype;
        std::vector<OrganModel> models;
        /// The socket under each organ. Empty if nothing grows on them.
        Buffer<Socket> bases;
    };

    HabitKeys declareHabit();
    [[nodiscard]] Offspring socketsOn(const Growth& growth, Placed placed) const;
};

} // namespace meristem
