#include "core/components/needles.h"

#include "core/components/organ.h"
#include "core/mesh/needle_shoot.h"

namespace meristem {
namespace {

enum class Form { Tuft, Brush, Spray };

class Needles : public OrganType {
public:
    Needles()
        : OrganType({.key = "needles",
                     .help = "A conifer's foliage: a tuft, a brush or a flat spray of modelled needles.",
                     .icon = "asterisk"}) {}

    [[nodiscard]] std::optional<StarterMaterial> starterMaterial() const override {
        return StarterMaterial{"needles",
                               {{"colour", "#3f6434"}, {"roughness", "0.6"}, {"two_sided", "true"}}};
    }

private:
    Group shootGroup = group("Shoot");
    Key<Form> form =
        choice(Form::Brush, {"tuft", "brush", "spray"},
               {.key = "form",
                .help = "Needles from one point, as a larch's, all round a shoot, as a pine's, or "
                        "on a shoot with side shoots, as a spruce's or a cypress's."});
    Condition hasShoot = is(form, Form::Brush, Form::Spray);
    Key<Number> length = declareSize("length", 0.25, "The length of the shoot, or of a tuft's needles.");
    Key<Number> shootWidth = number(0.015, {.key = "shoot_width",
                                            .help = "Its thickness, as a share of its length. Zero for none.",
                                            .slider = {0, 0.1},
                                            .hard = {0, 1},
                                            .unit = Unit::Times,
                                            .when = hasShoot});
    Key<Number> curl = number(0, {.key = "curl",
                                  .help = "How far it arches backwards. Below zero, its tip turns up.",
                                  .slider = {-120, 120},
                                  .hard = {-360, 360},
                                  .unit = Unit::Degrees,
                                  .when = hasShoot});
    Key<Number> start = number(0.1, {.key = "start",
                                     .help = "The share of the shoot that is bare.",
                                     .slider = {0, 1},
                                     .hard = {0, 1},
                                     .when = hasShoot});
    Key<Number> sideShoots = integer(6, {.key = "side_shoots",
                                         .help = "How many there are, on both sides together.",
                                         .slider = {1, 20},
                                         .hard = {0, 100},
                                         .when = is(form, Form::Spray)});
    Key<Number> sideLength = number(0.5, {.key = "side_length",
                                          .help = "The length of the lowest, as a share of the shoot's.",
                                          .slider = {0.1, 1},
                                          .hard = {0.05, 4},
                                          .unit = Unit::Times,
                                          .when = is(form, Form::Spray)});
    Key<Number> sideAngle = number(45, {.key = "side_angle",
                                        .help = "Their angle to the shoot.",
                                        .slider = {10, 90},
                                        .hard = {0, 180},
                                        .unit = Unit::Degrees,
                                        .when = is(form, Form::Spray)});

    Group needleGroup = group("Needles");
    Key<Number> needles = integer(
        60, {.key = "needles", .help = "How many there are in all.", .slider = {2, 400}, .hard = {1, 5000}});
    Key<Number> needleLength = number(0.36, {.key = "needle_length",
                                             .help = "Their length, as a share of the shoot's.",
                                             .slider = {0.03, 1},
                                             .hard = {0.01, 20},
                                             .unit = Unit::Times,
                                             .when = hasShoot});
    Key<Number> needleWidth =
        number(0.06, {.key = "needle_width",
                      .help = "Their width, as a share of their length. Fewer and wider "
                              "ones look the same from afar.",
                      .slider = {0.01, 0.5},
                      .hard = {0.005, 2},
                      .unit = Unit::Times});
    Key<Number> angle = number(50, {.key = "needle_angle",
                                    .help = "How far they spread from the shoot, or from the tuft's middle.",
                                    .slider = {0, 110},
                                    .hard = {0, 180},
                                    .unit = Unit::Degrees});
    Key<Number> needleCurl =
        number(0, {.key = "needle_curl",
                   .help = "Bends them outward, or inward below zero. It shows with two segments or more.",
                   .slider = {-90, 90},
                   .hard = {-180, 180},
                   .unit = Unit::Degrees});
    Key<Number> flatness =
        declareShare("flatness", 0, "Combs them into two flat rows, as a fir's or a yew's.");
    Key<Number> disorder = declareShare("disorder", 0.4, "How much their lengths and directions differ.");

    PlacementKeys placement = declarePlacement(0);

    Group meshGroup = group("Mesh");
    Key<Number> segments =
        uniform(integer(1, {.key = "segments",
                            .help = "Pieces along each needle. With 1, a needle is a single triangle.",
                            .slider = {1, 4},
                            .hard = {1, 16}}));
    Key<MaterialRef> surface = material();

    [[nodiscard]] Keys keys() const override {
        return {length,
                {shootWidth, curl, start, sideShoots, sideLength, sideAngle, needles, needleLength,
                 needleWidth, angle, needleCurl, flatness, disorder},
                placement};
    }

    [[nodiscard]] Result<OrganModel> model(const Settings& settings, const OrganShape& shape) const override {
        const bool isTuft = settings[form] == Form::Tuft;
        const NeedleShoot shoot{.isTuft = isTuft,
                                .width = shape[shootWidth],
                                .curl = shape[curl],
                                .start = shape[start],
                                .sideShoots = settings[form] == Form::Spray ? shape.whole(sideShoots) : 0,
                                .sideLength = shape[sideLength],
                                .sideAngle = shape[sideAngle],
                                .needles = shape.whole(needles),
                                .needleLength = isTuft ? 1 : shape[needleLength],
                                .needleWidth = shape[needleWidth],
                                .needleAngle = shape[angle],
                                .needleCurl = shape[needleCurl],
                                .flatness = shape[flatness],
                                .disorder = shape[disorder],
                                .segments = shape.whole(segments)};
        const StemSample tip = shoot.tip();
        return OrganModel{shoot.mesh(), tip.position, 1, tip.frame};
    }
};

} // namespace

const Component& needlesType() {
    static const Needles type;
    return type;
}

} // namespace meristem
