#include "core/components/bud_growth/bud_growth.h"
#include "core/components/catalogue.h"
#include "core/components/envelope/envelope.h"
#include "core/components/needles.h"
#include "core/components/spheres/spheres.h"
#include "core/components/starter.h"

namespace meristem {
namespace {

bool isOn(const Site& site, const Component& type) {
    return site.parent.type == &type;
}

StarterMaterial spineMaterial() {
    return {"spines", {{"colour", "#e0cf94"}, {"roughness", "0.5"}}};
}

Starter leafOnStem(const Site& site) {
    // On twigs they are many, and a card lets the material draw their outline and stalk.
    const bool isCard = site.order > 1;
    return inCrown({{"form", isCard ? "card" : "blade"},
                    {"length", metres(site.room * (isCard ? 1.2 : 1))},
                    {"stalk", isCard ? "0" : "0.2"},
                    {"pitch.spread", "15"},
                    {"roll.spread", "30"},
                    {"segments", "8"},
                    // The end of a recursion is far smaller than the length that the leaf was measured by.
                    {"inherit_size", site.kind == LinkKind::Last ? "0.65" : "0.3"}});
}

Starter needles(const Site& site) {
    return {{{"length", metres(site.room * 1.6)},
             {"pitch.spread", "12"},
             {"roll.spread", "180"},
             {"inherit_size", isOn(site, branchType()) ? "0.3" : "1"},
             {"size_variation", "0.3"},
             {"colour_variation", "0.35"}}};
}

Starter leaf(const Site& site) {
    if (isOn(site, ringType()) && site.order > 0)
        return {{{"length", metres(site.room)},
                 {"width", "0.62"},
                 {"outline", "[[0,0.12],[0.4,0.7],[0.75,1],[1,0.1,-9]]"},
                 {"fold", "0"},
                 {"cup", "35"},
                 {"segments", "10"},
                 {"face_light", "0"},
                 {"roll", "8"},
                 {"pitch.spread", "4"}},
                petalMaterial()};
    return {{{"length", metres(site.room)}, {"width", "0.38"}, {"face_light", "0"}, {"pitch.spread", "5"}}};
}

Starter primitive(const Site& site) {
    if (site.onRibs)
        return {{{"shape", "cone"}, {"size", metres(site.room / 12)}, {"height", "12"}, {"sides", "4"}},
                spineMaterial()};
    return {{{"size", metres(site.room * 0.35)}, {"sink", site.kind == LinkKind::Tip ? "0.3" : "0"}}};
}

Starter horn(const Site& site) {
    if (site.onRibs)
        return {{{"length", metres(site.room)},
                 {"width", "0.07"},
                 {"taper", "[[0,1],[1,0]]"},
                 {"shrink", "1"},
                 {"curl", "25"},
                 {"curl_along", "[[0,1]]"},
                 {"segments", "3"},
                 {"sides", "4"}},
                spineMaterial()};
    if (isOn(site, branchType()))
        return {{{"length", metres(site.room * 3)},
                 {"width", "0.012"},
                 {"curl", "1400"},
                 {"curl.spread", "300"},
                 {"twist", "300"},
                 {"shrink", "0.5"},
                 {"sides", "6"},
                 {"roll.spread", "180"}}};
    return {{{"length", metres(site.room * (isOn(site, phyllotaxisType()) ? 6 : 1.5))}}};
}

Starter revolution(const Site& site) {
    if (site.parent.type->info().role == Role::Root)
        return {};
    const bool small = site.kind == LinkKind::Each;
    return {{{"radius", metres(site.room * 0.25)},
             {"profile", "[[0,3],[0.2,2.75],[0.85,1.6],[0.95,0.7],[0,-0.1]]"},
             {"ribs", "5"},
             {"fit", isOn(site, phyllotaxisType()) ? "true" : "false"},
             {"segments", small ? "8" : "18"},
             {"sides", small ? "12" : "40"}}};
}

Starter compound(const Site& site) {
    if (isOn(site, compoundLeafType()))
        return {{{"length", metres(site.room)},
                 {"leaflets", "17"},
                 {"start", "0.1"},
                 {"curl", "15"},
                 {"leaflet_length", "0.24"},
                 {"child_size.curve", "[[0,1],[0.5,0.85],[1,0.4]]"},
                 {"face_light", "0"},
                 {"segments", "3"}}};
    if (isOn(site, branchType()))
        return inCrown({{"length", metres(site.room * 1.5)},
                        {"pitch.spread", "12"},
                        {"roll.spread", "20"},
                        {"inherit_size", "0.3"},
                        {"segments", "4"}});
    return {
        {{"length", metres(site.room * (isOn(site, phyllotaxisType()) ? 12 : 1.5))}, {"face_light", "0"}}};
}

Starter ring(const Site& site) {
    return site.onRibs ? Starter{{{"count", "7"},
                                  {"child_angle", "60"},
                                  {"child_angle.spread", "15"},
                                  {"turn.spread", "180"}}}
                       : Starter{};
}

Starter stalk(const Site& site) {
    return {{{"length", metres(site.room * 2)},
             {"radius", metres(site.room / 30)},
             {"children", "6"},
             {"joints", "6"},
             {"segments", "6"},
             {"sides", "5"}}};
}

} // namespace

Starter inCrown(Assignments values) {
    values.insert(values.end(), {{"face_outward", "0.5"},
                                 {"avoidance", "0.7"},
                                 {"shade_thinning", "0.5"},
                                 {"size_variation", "0.35"},
                                 {"colour_variation", "0.4"},
                                 {"seasonal", "leaf"}});
    return {std::move(values)};
}

double roomOn(const Node& node, double ownRoom) {
    if (node.type == &branchType())
        return 0.15 * std::sqrt(numberOf(node, "length"));
    if (node.type == &phyllotaxisType())
        return 2 * numberOf(node, "radius") / std::sqrt(numberOf(node, "count") + 1);
    if (node.type == &compoundLeafType())
        return numberOf(node, "length") * numberOf(node, "leaflet_length");
    if (node.type == &revolutionType())
        return 0.25 * numberOf(node, "radius");
    if (node.type == &envelopeType())
        return envelopeRoom(node);
    if (node.type == &budGrowthType())
        return 0.8 * numberOf(node, "internode");
    if (node.type == &spheresType())
        return 13 * numberOf(node, "radius") * numberOf(node, "smallest");
    if (node.type == &hornType())
        return 0.12 * numberOf(node, "length");
    return ownRoom;
}

std::optional<Starter> organStarter(const NodeType* type, const Site& site) {
    if (type == &compoundLeafType())
        return compound(site);
    if (type == &hornType())
        return horn(site);
    if (type == &needlesType())
        return needles(site);
    if (type == &leafType() && isOn(site, branchType()))
        return leafOnStem(site);
    if (type == &leafType() && isOn(site, envelopeType()))
        return inCrown({{"form", "card"},
                        {"length", metres(site.room)},
                        {"pitch.spread", "15"},
                        {"roll.spread", "25"},
                        {"fold", "0"}});
    if (type == &branchType() && (isOn(site, envelopeType()) || isOn(site, spheresType())))
        return stalk(site);
    if (type == &revolutionType())
        return revolution(site);
    if (type == &ringType())
        return ring(site);
    if (type == &meshType())
        return isOn(site, phyllotaxisType()) ? Starter{{{"fit", "true"}}} : Starter{};
    if (!site.parent.type->info().bearsChildren && !isOn(site, ringType()))
        return std::nullopt;
    if (type == &leafType())
        return leaf(site);
    if (type == &primitiveType())
        return primitive(site);
    if (type == &phyllotaxisType())
        return Starter{{{"radius", metres(site.room)}, {"count", "30"}}};
    return type == &branchType() ? stalk(site) : Starter{};
}

} // namespace meristem
