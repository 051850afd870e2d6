#include "core/document/parameter.h"

#include "core/base/overloaded.h"
#include "core/document/formula.h"

#include <cctype>
#include <cmath>

namespace meristem {
namespace {

Result<> checkRange(std::string_view what, double value, Range range) {
    if (value >= range.min && value <= range.max)
        return {};
    return fail({}, "{}{} is out of range: it must be from {} to {}", what, value, range.min, range.max);
}

Result<> checkPointCount(std::size_t count, std::size_t fewest) {
    if (count >= fewest && count <= mostCurvePoints)
        return {};
    return fail({}, "it takes from {} to {} points, not {}", fewest, mostCurvePoints, count);
}

Result<> checkCurve(const Curve& curve, Range heights) {
    constexpr double narrowestSpan = 1e-6;
    Result<> result = checkPointCount(curve.points.size(), 1);
    double previous = -1;
    for (const CurvePoint& point : curve.points) {
        result = result.and_then([&] {
                           return checkRange("the curve's x of ", point.x, {0, 1});
                       })
                     .and_then([&] { return checkRange("the curve's y of ", point.y, heights); })
                     .and_then([&] {
                         return checkRange("the slope ", point.slope.value_or(0), {-1e4, 1e4});
                     });
        if (result && point.x - previous < narrowestSpan)
            return fail({}, "the curve's points must run from left to right, but {} follows {}", point.x,
                        previous);
        previous = point.x;
    }
    return result;
}

Result<> checkProfile(const Profile& profile) {
    Result<> result = checkPointCount(profile.points.size(), 2);
    for (const glm::dvec2 point : profile.points)
        result = result.and_then([&] {
                           return checkRange("the profile's x of ", point.x, {0, 100});
                       })
                     .and_then([&] {
                         return checkRange("the profile's y of ", point.y, {-100, 100});
                     });
    return result;
}

Result<> checkCurveSet(const CurveSet& set, Range heights) {
    constexpr std::size_t mostCurves = 100;
    if (set.curves.size() > mostCurves)
        return fail({}, "it takes at most {} curves", mostCurves);
    for (const auto& [name, curve] : set.curves) {
        const auto inName = [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; };
        if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) ||
            !std::ranges::all_of(name, inName))
            return fail({}, "'{}' cannot name a curve: start with a letter, and use letters, digits and _",
                        name);
        if (std::ranges::count(set.curves, name, &NamedCurve::name) > 1)
            return fail({}, "two curves are named '{}'", name);
        if (auto checked = checkCurve(curve, heights); !checked)
            return checked;
    }
    return {};
}

Result<> checkSize(std::size_t bytes, std::size_t most) {
    return bytes <= most
               ? Result<>{}
               : fail({}, "it holds {} KB of text, and the limit is {} KB", (bytes + 1023) >> 10, most >> 10);
}

Result<> checkFiles(const Files& files) {
    std::size_t bytes = 0;
    for (const auto& [name, text] : *files.texts)
        bytes += name.size() + text.size();
    return checkSize(bytes, mostFileBytes);
}

Result<> checkCompiled(const Result<Expression>& formula) {
    return formula
               ? Result<>{}
               : fail({}, "formula, column {}: {}", formula.error().place.column, formula.error().message);
}

Result<> checkLattice(const Lattice& lattice, Range offsets) {
    Result<> result;
    for (int axis = 0; axis < 3; ++axis) {
        if (lattice.size[axis] < 2 || lattice.size[axis] > Lattice::mostPoints)
            return fail({}, "a lattice has from 2 to {} points each way, not {}", Lattice::mostPoints,
                        lattice.size[axis]);
        for (const glm::dvec3 offset : lattice.offsets)
            result = result.and_then([&] { return checkRange("the offset ", offset[axis], offsets); });
    }
    if (lattice.offsets.size() != lattice.pointAt(lattice.size - 1) + 1)
        return fail({}, "the lattice does not have one offset for each of its points");
    return result;
}

Result<> checkPicks(const Picks& picks) {
    if (picks.boxes.size() > mostPicks)
        return fail({}, "it takes at most {} picks, not {}", mostPicks, picks.boxes.size());
    Result<> result;
    for (const TurnedBox& box : picks.boxes)
        for (int axis = 0; axis < 2; ++axis)
            result =
                result.and_then([&] {
                          return checkRange("a pick's centre of ", box.centre[axis], {0, 100});
                      })
                    .and_then([&] {
                        return checkRange("a pick's size of ", box.size[axis], {0.001, 100});
                    })
                    .and_then([&] {
                        return checkRange("a pick's turn of ", box.turn, {-360, 360});
                    });
    return result;
}

Result<> checkNumber(const Number& number, const Parameter& parameter) {
    if (auto inRange = checkRange("", number.value, parameter.hard); !inRange)
        return inRange;
    if (parameter.whole && number.value != std::round(number.value))
        return fail({}, "{} is not a whole number", number.value);
    if (!parameter.varies && !number.isPlain())
        return fail({}, "this number takes no spread, curve or formula");
    if (!number.formula.empty())
        if (auto checked = checkCompiled(compileFormula(number.formula)); !checked)
            return checked;
    return checkRange("the spread ", number.spread, {0, parameter.hard.max - parameter.hard.min})
        .and_then([&] { return number.curve ? checkCurve(*number.curve, numberCurveRange) : Result<>{}; });
}

} // namespace

std::string_view unitSign(Unit unit) {
    constexpr std::string_view signs[] = {"", "m", "°", "×"};
    return signs[static_cast<int>(unit)];
}

std::string labelFromKey(std::string_view key) {
    std::string label(key);
    std::ranges::replace(label, '_', ' ');
    label[0] = static_cast<char>(std::toupper(label[0]));
    return label;
}

std::string Parameter::label() const {
    return labelFromKey(key);
}

std::string_view Parameter::typeName() const {
    constexpr std::string_view names[std::variant_size_v<Value>] = {
        "number", "toggle", "choice", "curve", "profile", "colour",  "image", "material",
        "text",   "curves", "files",  "mesh",  "formula", "lattice", "picks"};
    return whole ? "integer" : names[initial.index()];
}

Result<> Parameter::check(const Value& value) const {
    if (value.index() != initial.index())
        return fail({}, "expected a value of type {}", typeName());
    const Range indices{0, static_cast<double>(choices.size()) - 1};
    return std::visit(
        Overloaded{
            [&](const Number& number) { return checkNumber(number, *this); },
            [&](const Curve& curve) { return checkCurve(curve, hard); },
            [&](const Profile& profile) { return checkProfile(profile); },
            [&](const Choice& choice) { return checkRange("choice ", choice.index, indices); },
            [&](const CurveSet& set) { return checkCurveSet(set, hard); },
            [](const Text& text) { return checkSize(text.text.size(), longestText); },
            [](const Files& files) { return checkFiles(files); },
            [](const PlaceFormula& formula) { return checkCompiled(compilePlaceFormula(formula.text)); },
            [&](const Lattice& lattice) { return checkLattice(lattice, hard); },
            [](const Picks& picks) { return checkPicks(picks); }, [](const auto&) { return Result<>{}; }},
        value);
}

} // namespace meristem
