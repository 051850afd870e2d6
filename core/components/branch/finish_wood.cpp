#include "core/components/branch/finish_wood.h"

#include "core/components/branch/dead_wood.h"
#include "core/components/branch/outgrowths.h"
#include "core/components/bud_growth/bud_growth.h"
#include "core/components/catalogue.h"
#include "core/components/envelope/envelope.h"
#include "core/components/lsystem/lsystem.h"
#include "core/components/plant.h"
#include "core/components/spheres/spheres.h"
#include "core/components/weber_penn/weber_penn.h"
#include "core/evaluate/sag.h"
#include "core/mesh/fusion/fused_mesher.h"
#include "core/mesh/wood/wood_mesher.h"
#include "core/mesh/wood/wood_surface.h"

namespace meristem {
namespace {

float numberOf(const Node& node, Key<Number> key) {
    return static_cast<float>(node[key].value);
}

std::optional<WoodSurface> surfaceOfBranch(const Branch& type, const Settings& settings, NodeIndex index,
                                           Skeleton& skeleton) {
    const Node& node = settings.node();
    WoodSurface surface{.weld = node[type.weld],
                        .weldFrom = numberOf(node, type.weldFrom),
                        .collar = numberOf(node, type.collar),
                        .adaptive = node[type.adaptive],
                        .detail = numberOf(node, type.detail),
                        .flare = numberOf(node, type.flare),
                        .flareHeight = numberOf(node, type.flareHeight),
                        .buttresses = static_cast<int>(node[type.buttresses].value),
                        .buttressDepth = numberOf(node, type.buttressDepth),
                        .hasRoots = node[type.buttresses].value > 0 && node[type.rootLength].value > 0,
                        .gnarl = numberOf(node, type.gnarl),
                        .displacement = numberOf(node, type.displacement),
                        .knots = static_cast<int>(node[type.knots].value)};
    const bool breaks = node[type.stubs].value > 0 || !settings[type.breakage].isZero();
    if (breaks)
        surface.breakPaint = breakPaint(type, index, skeleton);
    return surface.weld || surface.adaptive || surface.hasRelief() || breaks ? std::optional(surface)
                                                                             : std::nullopt;
}

/// Leaves them empty if every stem is a plain tube.
void chooseSurfaces(const Branch& type, std::span<const Settings> settings, Skeleton& skeleton) {
    const Node& root = settings[0].node();
    const float detail = root.type == &plantType() ? numberOf(root, plantType().woodDetail) : 1;
    for (std::size_t i = 0; i < settings.size(); ++i) {
        const Node& node = settings[i].node();
        std::optional<WoodSurface> surface;
        if (node.type == &type)
            surface = surfaceOfBranch(type, settings[i], static_cast<NodeIndex>(i), skeleton);
        else if (node.type == &spheresType())
            surface = spheresType().woodOf(node);
        else if (node.type == &weberPennType())
            surface = weberPennType().woodOf(node);
        else if (node.type == &envelopeType())
            surface = envelopeType().woodOf(node);
        else if (node.type == &budGrowthType())
            surface = budGrowthType().woodOf(node);
        else if (isLSystem(node) && node[lsystemType().weld])
            surface = {.weld = true, .weldFrom = numberOf(node, lsystemType().weldFrom), .adaptive = true};
        if (!surface)
            continue;
        surface->detail *= detail;
        skeleton.surfaces.resize(settings.size());
        skeleton.surfaces[i] = std::make_shared<WoodSurface>(*surface);
    }
}

std::optional<NodeIndex> growOutgrowths(const Branch& type, std::span<const Settings> settings,
                                        Skeleton& skeleton, Budget& budget) {
    const auto grown = static_cast<std::uint32_t>(skeleton.stems.size());
    for (std::uint32_t i = 0; i < grown; ++i)
        if (const NodeIndex node = skeleton.stems[i].node;
            settings[node].node().type == &type && !skeleton.stems[i].continuesParent &&
            !addOutgrowths(type, settings[node], i, skeleton, budget))
            return node;
    return std::nullopt;
}

/// Growth has paid for each stem as a plain tube, since what it really takes depends on its final shape.
std::optional<NodeIndex> payForSurfaces(const Skeleton& skeleton, Budget& budget,
                                        const std::stop_token& stop) {
    std::size_t available = budget.triangles;
    for (const Stem& stem : skeleton.stems)
        available += surfaceOf(skeleton, stem.node) ? stem.triangleCount() : 0;
    std::optional<NodeIndex> dearest = payForFused(skeleton, available);
    if (!dearest)
        dearest = woodExceeds(skeleton, available, stop);
    if (dearest)
        budget.reached = Budget::Limit::Triangles;
    return dearest;
}

} // namespace

void settleWood(Skeleton& skeleton, std::span<const Settings> settings, const std::stop_token& stop) {
    if (stop.stop_requested())
        return;
    const auto& type = dynamic_cast<const Branch&>(branchType());
    spreadDeath(type, settings, skeleton);
    std::vector<Sag> sags(settings.size());
    for (std::size_t i = 0; i < settings.size(); ++i)
        if (const Node& node = settings[i].node(); node.type == &type)
            sags[i] = {numberOf(node, type.sag), numberOf(node, type.weight), numberOf(node, type.tipLift)};
    applySag(skeleton, sags);
}

std::optional<NodeIndex> finishWood(Skeleton& skeleton, std::span<const Settings> settings, Budget& budget,
                                    const std::stop_token& stop) {
    if (stop.stop_requested() || budget.reached != Budget::Limit::None)
        return std::nullopt;
    const auto& type = dynamic_cast<const Branch&>(branchType());
    chooseSurfaces(type, settings, skeleton);
    if (skeleton.surfaces.empty())
        return std::nullopt;
    std::optional<NodeIndex> blamed = growOutgrowths(type, settings, skeleton, budget);
    if (!blamed)
        blamed = payForSurfaces(skeleton, budget, stop);
    if (blamed)
        skeleton.surfaces.clear();
    return blamed;
}

} // namespace meristem
