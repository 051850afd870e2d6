#include "core/components/catalogue.h"
#include "core/components/organ.h"
#include "core/document/assignment.h"
#include "core/mesh/blade.h"
#include "core/mesh/pleated_fan.h"
#include "core/mesh/sweep.h"

namespace meristem {
namespace {

enum class Form { Pinnate, Palmate, Pleated };
enum class Pairing { Opposite, Alternate };

class CompoundLeaf : public OrganType {
public:
    CompoundLeaf()
        : OrganType({.key = "compound",
                     .help = "A compound leaf: a stalk with leaflets in two rows or in a fan. Link a Leaf to "
                             "shape the leaflets, or another Compound for a fern.",
                     .icon = "snow2",
                     .bearsChildren = true}) {}

    [[nodiscard]] std::optional<StarterMaterial> starterMaterial() const override {
        return leafType().starterMaterial();
    }

    /// Until something is linked to its sockets, plain leaflets stand there.
    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override {
        if (growth.wantsEach)
            return OrganType::grow(growth);
        Growth bearing = growth;
        bearing.wantsEach = true;
        auto offspring = OrganType::grow(bearing);
        if (!offspring || growth.stop.stop_requested() || offspring->each->size() == 0)
            return offspring;

        const Node& node = growth.settings.node();
        const Document leaflet =
            plainLeaflet(std::clamp(node[length].value * node[leafletLength].value, 0.0001, 100.0));
        const Settings settings(leaflet.root(), 0);
        Sockets sockets;
        sockets.add(offspring->each, LinkId::None);
        Growth plain{settings,           growth.node,     sockets,       false,      false,
                     growth.environment, growth.skeleton, growth.budget, growth.stop};
        return leafType().grow(plain).and_then([&](const Offspring&) { return offspring; });
    }

private:
    Group shapeGroup = group("Stalk");
    Key<Form> form = choice(Form::Pinnate, {"pinnate", "palmate", "pleated"},
                            {.key = "form",
                             .help = "Leaflets in two rows, as an ash's, from one point, as a lupin's, or "
                                     "joined in a pleated fan, as a fan palm's."});
    Key<Number> length = declareSize("length", 0.25, "The length of the stalk, up to the last leaflet.");
    Key<Number> stalkWidth = number(0.014, {.key = "stalk_width",
                                            .help = "Its thickness, as a share of its length.",
                                            .slider = {0.002, 0.06},
                                            .hard = {0.0005, 1},
                                            .unit = Unit::Times});
    Key<Number> sheath =
        number(0, {.key = "sheath",
                   .help = "Widens its foot, as a palm's clasps the trunk: by this many thicknesses.",
                   .slider = {0, 6},
                   .hard = {0, 20},
                   .unit = Unit::Times});
    Key<Number> curl = number(30, {.key = "curl",
                                   .help = "How far it arches backwards. Below zero, it curls inward.",
                                   .slider = {-180, 180},
                                   .hard = {-1080, 1080},
                                   .unit = Unit::Degrees});
    Key<Number> tipCurl = number(0, {.key = "tip_curl",
                                     .help = "Bends the last two fifths further.",
                                     .slider = {-180, 180},
                                     .hard = {-1080, 1080},
                                     .unit = Unit::Degrees});
    Key<Number> twist = number(0, {.key = "twist",
                                   .help = "How far its tip is turned about its length.",
                                   .slider = {-180, 180},
                                   .hard = {-3600, 3600},
                                   .unit = Unit::Degrees});

    Group leafletGroup = group("Leaflets");
    Key<Number> leaflets = integer(9, {.key = "leaflets",
                                       .help = "How many there are. In two rows, an odd number ends in a "
                                               "single one, and an even number does not.",
                                       .slider = {1, 80},
                                       .hard = {0, 1000}});
    Key<Pairing> pairing = choice(Pairing::Opposite, {"opposite", "alternate"},
                                  {.key = "pairing",
                                   .help = "Whether they stand in pairs or take turns.",
                                   .when = is(form, Form::Pinnate)});
    Key<Number> start = number(0.3, {.key = "start",
                                     .help = "The share of the stalk that is bare.",
                                     .slider = {0, 1},
                                     .hard = {0, 1},
                                     .when = is(form, Form::Pinnate)});
    Key<Number> crowding = number(0, {.key = "crowding",
                                      .help = "Draws them closer together towards the tip.",
                                      .slider = {0, 1},
                                      .hard = {0, 1},
                                      .when = is(form, Form::Pinnate)});
    Key<Number> fan = number(240, {.key = "fan",
                                   .help = "The angle that they spread over. 360° closes the circle.",
                                   .slider = {0, 360},
                                   .hard = {0, 360},
                                   .unit = Unit::Degrees,
                                   .when = is(form, Form::Palmate, Form::Pleated)});
    Key<Number> tilt =
        number(35, {.key = "tilt",
                    .help = "Tips the fan backwards from the stalk. At 90° it stands like an umbrella.",
                    .slider = {-90, 120},
                    .hard = {-180, 180},
                    .unit = Unit::Degrees,
                    .when = is(form, Form::Palmate, Form::Pleated)});
    Key<Number> lift = number(8, {.key = "lift",
                                  .help = "Raises them out of the leaf's plane. Below zero, they hang.",
                                  .slider = {-80, 80},
                                  .hard = {-180, 180},
                                  .unit = Unit::Degrees});
    Key<Number> split = number(0.45, {.key = "split",
                                      .help = "The share of their length where they part from each other.",
                                      .slider = {0, 0.9},
                                      .hard = {0, 0.95},
                                      .when = is(form, Form::Pleated)});
    Key<Number> pleat = number(40, {.key = "pleat",
                                    .help = "How steeply each is folded.",
                                    .slider = {0, 65},
                                    .hard = {-75, 75},
                                    .unit = Unit::Degrees,
                                    .when = is(form, Form::Pleated)});
    Key<Number> droop = number(50, {.key = "droop",
                                    .help = "How far their free tips hang.",
                                    .slider = {0, 150},
                                    .hard = {-180, 180},
                                    .unit = Unit::Degrees,
                                    .when = is(form, Form::Pleated)});
    ChildKeys childKeys{number(62, {.key = "child_angle",
                                    .help = "The angle between each leaflet and the stalk.",
                                    .slider = {0, 120},
                                    .hard = {-360, 360},
                                    .unit = Unit::Degrees,
                                    .when = is(form, Form::Pinnate)}),
                        declareChildSize({1, 0, Curve{{{0, 0.72}, {0.55, 1}, {1, 1}}}})};
    Key<Number> leafletLength =
        uniform(number(0.38, {.key = "leaflet_length",
                              .help = "The length of a pleated fan, or of the plain leaflets that show until "
                                      "a child is linked, as a share of the stalk's.",
                              .slider = {0.02, 1.5},
                              .hard = {0.001, 20},
                              .unit = Unit::Times}));

    PlacementKeys placement = declarePlacement(0.4);

    Group meshGroup = group("Mesh");
    Key<Number> segments = uniform(integer(
        6, {.key = "segments", .help = "Rings along the stalk.", .slider = {1, 32}, .hard = {1, 256}}));
    Key<MaterialRef> surface = material();

    [[nodiscard]] Keys keys() const override {
        return {length,
                {stalkWidth, curl, tipCurl, twist, leaflets, start, crowding, fan, tilt, lift, sheath, split,
                 pleat, droop},
                placement,
                childKeys};
    }

    static Document plainLeaflet(double metres) {
        Document leaf = addNode({}, leafType(), "leaf").value().document;
        for (const std::string& value :
             {fmt::format("length={}", metres), std::string("width=0.38"), std::string("face_light=0")})
            leaf = assign(std::move(leaf), "leaf." + value).value();
        return leaf;
    }

    /// On the meshed stalk, whose segments are straight.
    static StemSample stalkAt(std::span<const StemSample> stalk, float share) {
        const float place = share * static_cast<float>(stalk.size() - 1);
        const std::size_t below = std::min(static_cast<std::size_t>(place), stalk.size() - 2);
        const float t = place - static_cast<float>(below);
        return {blendFrames(stalk[below].frame, stalk[below + 1].frame, t),
                glm::mix(stalk[below].position, stalk[below + 1].position, t)};
    }

    [[nodiscard]] std::vector<Bud> inRows(std::span<const StemSample> stalk, Pairing pairs,
                                          const OrganShape& shape) const {
        const int count = shape.whole(leaflets);
        const int lateral = count - count % 2;
        const int perLevel = pairs == Pairing::Opposite ? 2 : 1;
        const int levels = lateral / perLevel;
        // A single leaflet at the end stands a little beyond the last pair.
        const float steps = static_cast<float>(levels - 1) + (count % 2 == 1 ? 0.6F : 0);
        std::vector<Bud> buds;
        for (int i = 0; i < lateral; ++i) {
            const int level = i / perLevel;
            const float even = steps > 0 ? static_cast<float>(level) / steps : 1;
            const float along = glm::mix(even, even * (2 - even), shape[crowding]);
            const float side = i % 2 == 0 ? 1 : -1;
            const StemSample at = stalkAt(stalk, glm::mix(shape[start], 1.F, along));
            buds.push_back({rolled(at.frame, side * shape[lift]), at.position, along,
                            static_cast<std::uint32_t>(i + 1), 90 * side});
        }
        if (count % 2 == 1)
            buds.push_back({stalk.back().frame, stalk.back().position, 1, 0, std::nullopt});
        return buds;
    }

    /// `along` runs from the outermost leaflets to the middle one.
    [[nodiscard]] std::vector<Bud> inFan(const StemSample& hub, const OrganShape& shape) const {
        const int count = shape.whole(leaflets);
        std::vector<Bud> buds;
        for (int i = 0; i < count; ++i) {
            const float across = static_cast<float>(2 * i + 1 - count) / static_cast<float>(count);
            buds.push_back(
                {pitched(yawed(pitched(hub.frame, shape[tilt]), across * shape[fan] / 2), -shape[lift]),
                 hub.position, 1 - std::abs(across), static_cast<std::uint32_t>(i), std::nullopt});
        }
        return buds;
    }

    [[nodiscard]] PleatedFan pleatedFan(const StemSample& hub, const OrganShape& shape) const {
        // In degrees. Narrower segments would be slivers that rounding turns over.
        constexpr float narrowest = 0.5F;
        return {{pitched(hub.frame, shape[tilt]), hub.position, shape[leafletLength]},
                shape.whole(leaflets),
                std::max(shape[fan], narrowest * shape[leaflets]),
                shape[lift],
                shape[split],
                shape[pleat],
                shape[droop]};
    }

    [[nodiscard]] Result<OrganModel> model(const Settings& settings, const OrganShape& shape) const override {
        const bool pinnate = settings[form] == Form::Pinnate;
        const Blade path{.curl = shape[curl], .tipCurl = shape[tipCurl], .twist = shape[twist]};
        const int rings = shape.whole(segments);
        std::vector<StemSample> stalk;
        for (int ring = 0; ring <= rings; ++ring) {
            const float along = static_cast<float>(ring) / static_cast<float>(rings);
            stalk.push_back(path.midrib(along));
            stalk.back().radius = shape[stalkWidth] / 2 * (1 - (pinnate ? 0.7F : 0.3F) * along);
            const float nearFoot = std::max(1 - 4 * along, 0.F);
            stalk.back().radius *= 1 + shape[sheath] * nearFoot * nearFoot;
        }
        constexpr std::array<glm::vec2, 3> diamond{{{0, 1}, {1, 0}, {0, -1}}};
        OrganModel leaf{sweep(stalk, diamond, 100), stalk.back().position, 1, stalk.back().frame};
        // It takes its colour from the foot of the midrib, where a leaf's picture is opaque.
        for (Vertex& vertex : leaf.mesh.vertices)
            vertex.uv = glm::vec2(0.497F, 0.01F) + vertex.uv * glm::vec2(0.006F, 0.02F);
        if (settings[form] == Form::Pleated)
            pleatedFan(stalk.back(), shape).addTo(leaf.mesh);
        else
            leaf.buds = pinnate ? inRows(stalk, settings[pairing], shape) : inFan(stalk.back(), shape);
        return leaf;
    }
};

} // namespace

const Component& compoundLeafType() {
    static const CompoundLeaf type;
    return type;
}

} // namespace meristem
