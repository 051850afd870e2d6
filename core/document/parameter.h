#pragma once

#include "core/base/error.h"
#include "core/document/value.h"

namespace meristem {

enum class Unit { None, Metres, Degrees, Times };

/// "m", "°", "×" or nothing.
std::string_view unitSign(Unit unit);

struct Range {
    double min = 0;
    double max = 1;
};

/// A typed handle on one of a node type's parameters.
template <typename T>
struct Key {
    std::size_t index = 0;
};

/// Holds while a toggle or a choice has one of some values: bit n stands for the nth.
struct Condition {
    std::size_t parameter = 0;
    unsigned values = 0;
};

struct NamedShape {
    std::string name;
    Value shape;
};

/// The one declaration that the inspector, the file format, --set, validation and the manual follow.
struct Parameter {
    /// Permanent: files and random values depend on it.
    std::string key;
    std::string help;
    /// Of a number, or of a curve's heights.
    Range slider;
    Range hard;
    Unit unit = Unit::None;
    /// What a slider moves by. Zero leaves it to the slider.
    double step = 0;
    /// Whether the parameter has an effect, and so is shown.
    std::optional<Condition> when;

    Value initial;
    std::string group;
    bool whole = false;
    /// Whether the number takes a spread, a curve and a formula.
    bool varies = false;
    std::vector<std::string> choices;
    /// Ready-made curves or profiles that suit this parameter.
    std::vector<NamedShape> shapes;

    /// "Child angle" for child_angle.
    [[nodiscard]] std::string label() const;
    /// "number", "integer", "toggle", "choice", "curve" and so on.
    [[nodiscard]] std::string_view typeName() const;
    [[nodiscard]] Result<> check(const Value& value) const;
};

inline constexpr std::size_t mostCurvePoints = 200;
inline constexpr std::size_t mostPicks = 64;
inline constexpr std::size_t longestText = 256 << 10;
inline constexpr std::size_t mostFileBytes = 4 << 20;
/// The heights that a number's curve may have.
inline constexpr Range numberCurveRange{-100, 100};

/// "Child angle" for child_angle.
std::string labelFromKey(std::string_view key);

} // namespace meristem
