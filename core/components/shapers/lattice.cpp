#include "core/components/shapers/shapers.h"

namespace meristem {
namespace {

constexpr glm::ivec3 usualSize{3, 5, 3};

/// `widths` run from the bottom layer to the top.
Lattice silhouette(std::array<double, usualSize.y> widths) {
    return Lattice::sampled(usualSize, [&](glm::dvec3 rest) {
        const double change = widths[static_cast<std::size_t>(rest.y * (usualSize.y - 1))] - 1;
        return glm::dvec3(rest.x - 0.5, 0, rest.z - 0.5) * change;
    });
}

std::vector<NamedShape> shapes() {
    const auto shaped = [](const auto& offsetAt) { return Lattice::sampled(usualSize, offsetAt); };
    return {{"Bulge", silhouette({1, 1.35, 1.5, 1.25, 0.7})},
            {"Taper", silhouette({1.2, 1, 0.75, 0.45, 0.15})},
            {"Flare", silhouette({0.7, 0.7, 0.85, 1.2, 1.7})},
            {"Waist", silhouette({1.2, 0.8, 0.55, 0.8, 1.2})},
            {"Lean", shaped([](glm::dvec3 rest) {
                 return glm::dvec3(0.45 * rest.y, -0.05 - 0.3 * (rest.x - 0.5), 0) * rest.y;
             })},
            {"Sway", shaped([](glm::dvec3 rest) {
                 return glm::dvec3(2 * rest.y * (1 - rest.y) * (1 - 2 * rest.y), 0, 0);
             })},
            {"Umbrella", shaped([](glm::dvec3 rest) {
                 const glm::dvec3 out(rest.x - 0.5, 0, rest.z - 0.5);
                 return (0.7 * out - glm::dvec3(0, 0.25 * rest.y + 0.3 * glm::dot(out, out), 0)) * rest.y;
             })},
            {"Espalier", shaped([](glm::dvec3 rest) { return glm::dvec3(0, 0, 0.75 * (0.5 - rest.z)); })},
            {"Plain", silhouette({1, 1, 1, 1, 1})}};
}

class LatticeType : public Shaper {
public:
    LatticeType()
        : Shaper("lattice", "A cage around all that grows below it. Move its points, and the plant follows.",
                 "bounding-box") {}

    Key<Number> strength =
        declareStrength(1, {-1, 2}, {-10, 10}, "Multiplies how far each point has been moved.");
    Key<Lattice> points =
        lattice(shapes(), {.key = "points",
                           .help = "How far each point of the cage is moved, as a share of the "
                                   "cage's width and height.",
                           .hard = {-10, 10}});
    Key<bool> thickness = toggle(true, {.key = "thickness", .help = "Stems swell and shrink with the cage."});
    Group spaceGroup = declareSpace(Space::Socket);

    [[nodiscard]] Controls controls(const Node&) const override { return {.cage = points}; }

    [[nodiscard]] EffectAt prepare(const Settings& settings) const override {
        return [this, &settings](const Socket& socket, const Bounds& box) {
            return Effect{
                .field =
                    [&cage = settings[points], box, amount = settings[strength](socket)](glm::vec3 place) {
                        return glm::vec3(cage.offsetAt((place - box.min) / box.size())) * box.size() * amount;
                    },
                .scalesThickness = settings[thickness]};
        };
    }
};

} // namespace

const Shaper& latticeType() {
    static const LatticeType type;
    return type;
}

} // namespace meristem
