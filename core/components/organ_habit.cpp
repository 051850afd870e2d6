#include "core/components/organ.h"

namespace meristem {

OrganType::HabitKeys OrganType::declareHabit() {
    const auto share = [&](std::string key, std::string help) {
        return uniform(declareShare(std::move(key), 0, std::move(help)));
    };
    HabitKeys keys;
    keys.hang = share("hang", "How far it hangs from its base, as fruit does. At 1 it points straight down.");

    group("Crown");
    keys.faceOutward =
        share("face_outward", "How far it turns its upper side to the open side of the crown.");
    keys.avoidance = share("avoidance", "How far it may swing aside to keep clear of its neighbours.");
    keys.shadeThinning = share("shade_thinning", "The share that is shed in the crown's deepest shade.");

    group("Variety");
    keys.sizeVariation = share("size_variation", "How much the size differs from one to the next.");
    keys.colourVariation =
        share("colour_variation", "Makes some darker and some lighter. It adds two materials.");

    group("Season");
    keys.seasonal =
        choice(Seasonal::Always, {"always", "leaf", "bud", "blossom", "fruit"},
               {.key = "seasonal",
                .help = "Whether it is always there, or comes and goes with the Plant's season as "
                        "one of these. What grows on it follows."});
    keys.delay = uniform(number(
        0, {.key = "season_delay",
            .help = "How many stages later it comes. Below zero, it is early.",
            .slider = {-1, 1},
            .hard = {-1, 1},
            .when = is(keys.seasonal, Seasonal::Leaf, Seasonal::Bud, Seasonal::Blossom, Seasonal::Fruit)}));
    keys.youngColour =
        colour({{158, 192, 72}}, {.key = "young_colour",
                                  .help = "The colour of an unfolding leaf, or of unripe fruit.",
                                  .when = is(keys.seasonal, Seasonal::Leaf, Seasonal::Fruit)});
    keys.autumnColour = colour({{208, 164, 48}}, {.key = "autumn_colour",
                                                  .help = "The colour that it turns first in autumn.",
                                                  .when = is(keys.seasonal, Seasonal::Leaf)});
    keys.lateColour = colour({{160, 74, 32}}, {.key = "late_colour",
                                               .help = "The colour that it ends in.",
                                               .when = is(keys.seasonal, Seasonal::Leaf)});
    return keys;
}

FoliageHabit OrganType::HabitKeys::of(const Node& node) const {
    const auto value = [&](Key<Number> key) { return static_cast<float>(node[key].value); };
    return {value(hang),
            value(faceOutward),
            value(avoidance),
            value(shadeThinning),
            value(sizeVariation),
            value(colourVariation),
            {node[seasonal],
             value(delay),
             node[youngColour].srgb,
             {node[autumnColour].srgb, node[lateColour].srgb}}};
}

} // namespace meristem
