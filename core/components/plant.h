#pragma once

#include "core/evaluate/component.h"

namespace meristem {

/// The root of every graph. It offers one socket, at the origin and heading up.
class PlantType : public Component {
public:
    PlantType();

    Group sizeGroup = group("Size");
    Key<Number> scale = number(1, {.key = "scale",
                                   .help = "Scales the finished plant. Typing an overall height sets it.",
                                   .slider = {0.1, 4},
                                   .hard = {0.0001, 10000},
                                   .unit = Unit::Times});
    Key<Number> woodDetail =
        number(1, {.key = "wood_detail",
                   .help = "How finely adaptive stems are meshed: 1 suits the whole plant, and 3 a close-up.",
                   .slider = {0.3, 4},
                   .hard = {0.1, 10},
                   .unit = Unit::Times});

    Group seasonGroup = group("Season");
    Key<Number> season = number(2, {.key = "season",
                                    .help = "0 is buds, 1 blossom, 2 summer, 3 fruit, 4 autumn and 5 bare. "
                                            "Each organ says what it is through the year.",
                                    .slider = {0, 5},
                                    .hard = {0, 5}});

    Group lightGroup = group("Light");
    Key<Number> lightElevation =
        number(70, {.key = "light_elevation",
                    .help = "How high the light stands that stems and leaves turn to.",
                    .slider = {0, 90},
                    .hard = {-90, 90},
                    .unit = Unit::Degrees});
    Key<Number> lightDirection =
        number(0, {.key = "light_direction",
                   .help = "The side that this light comes from: 0 is the front (+Z).",
                   .slider = {-180, 180},
                   .hard = {-360, 360},
                   .unit = Unit::Degrees});

    Group shadingGroup = group("Shading");
    Key<Number> occlusion =
        number(0, {.key = "occlusion",
                   .help = "How much the plant's own shade darkens it. It is baked to the vertices.",
                   .slider = {0, 1},
                   .hard = {0, 1}});
    Key<Number> crownNormals = number(
        0, {.key = "crown_normals",
            .help =
                "Blends the normals of leaves towards the crown's shape, so that it shades as one soft mass.",
            .slider = {0, 1},
            .hard = {0, 1}});

    enum class PhotoView { Front, Side, Top };
    Group photographGroup = group("Photograph");
    Key<ImageFile> photo = image(
        {.key = "photo",
         .help = "A picture to trace, which the editor shows behind the plant. It changes nothing else."});
    Key<PhotoView> photoView = choice(PhotoView::Front, {"front", "side", "top"},
                                      {.key = "photo_view", .help = "The view that it stands square to."});
    Key<Number> photoHeight = number(5, {.key = "photo_height",
                                         .help = "How much it covers, from its bottom edge to its top.",
                                         .slider = {0.1, 40},
                                         .hard = {0.001, 1000},
                                         .unit = Unit::Metres});
    Key<Number> photoFootX =
        number(0.5, {.key = "photo_foot_x",
                     .help = "Where the plant's foot is in it: 0 is its left edge, and 1 its right.",
                     .slider = {0, 1},
                     .hard = {-100, 100}});
    Key<Number> photoFootY =
        number(0, {.key = "photo_foot_y",
                   .help = "Where the plant's foot is in it: 0 is its bottom edge, and 1 its top.",
                   .slider = {0, 1},
                   .hard = {-100, 100}});
    Key<Number> photoOpacity = number(0.8, {.key = "photo_opacity",
                                            .help = "How much it hides the sky and the grid.",
                                            .slider = {0, 1},
                                            .hard = {0, 1}});

    [[nodiscard]] static Socket ground();
    [[nodiscard]] Environment environment(const Node& root) const;
    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override;
};

const PlantType& plantType();

/// With every parameter of the photograph at its default, since no plant depends on them.
Document withoutPhotograph(Document document);

} // namespace meristem
