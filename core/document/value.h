#pragma once

#include "core/base/ids.h"
#include "core/math/curve.h"
#include "core/math/lattice.h"
#include "core/math/turned_box.h"

#include <glm/gtc/type_precision.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <variant>

namespace meristem {

/// Each stem or organ gets formula(value * curve(position) + a random amount within +-spread).
struct Number {
    double value = 0;
    double spread = 0;
    std::optional<Curve> curve;
    std::string formula;

    [[nodiscard]] bool isPlain() const { return spread == 0 && !curve && formula.empty(); }
    bool operator==(const Number&) const = default;
};

/// An index into the parameter's choices.
struct Choice {
    int index = 0;
    bool operator==(const Choice&) const = default;
};

struct Colour {
    glm::u8vec3 srgb{};
    bool operator==(const Colour&) const = default;
};

/// Absolute, or empty for no image.
struct ImageFile {
    std::filesystem::path path;
    bool operator==(const ImageFile&) const = default;
};

/// An FBX, OBJ or glTF file. Absolute, or empty for none.
struct MeshFile {
    std::filesystem::path path;
    bool operator==(const MeshFile&) const = default;
};

struct MaterialRef {
    NodeId id = NodeId::None;
    bool operator==(const MaterialRef&) const = default;
};

/// Its lines end in \n alone.
struct Text {
    std::string text;
    bool operator==(const Text&) const = default;
};

/// A formula of x, y and z.
struct PlaceFormula {
    std::string text;
    bool operator==(const PlaceFormula&) const = default;
};

struct NamedCurve {
    std::string name;
    Curve curve;
    bool operator==(const NamedCurve&) const = default;
};

struct CurveSet {
    std::vector<NamedCurve> curves;
    bool operator==(const CurveSet&) const = default;
};

/// Text files that the document carries, by name. Versions of a document share them.
struct Files {
    using Texts = std::map<std::string, std::string>;
    std::shared_ptr<const Texts> texts = std::make_shared<Texts>();

    bool operator==(const Files& other) const { return texts == other.texts || *texts == *other.texts; }
};

/// The leaves that the artist has picked from a scanned sheet.
struct Picks {
    std::vector<TurnedBox> boxes;
    bool operator==(const Picks&) const = default;
};

using Value = std::variant<Number, bool, Choice, Curve, Profile, Colour, ImageFile, MaterialRef, Text,
                           CurveSet, Files, MeshFile, PlaceFormula, Lattice, Picks>;

} // namespace meristem
