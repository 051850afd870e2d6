#include "core/components/branch/branch.h"

#include "core/components/branch/side_sockets.h"
#include "core/components/catalogue.h"
#include "core/evaluate/tinter.h"

namespace meristem {

Branch::Branch()
    : Component({.key = "branch",
                 .help = "A trunk, limb, twig, root or stalk, with sockets along it for children.",
                 .role = Role::Stem,
                 .icon = "signpost-split-fill"}) {}

std::optional<StarterMaterial> Branch::starterMaterial() const {
    return StarterMaterial{"bark",
                           {{"pattern", "furrowed_bark"}, {"colour", "#85745f"}, {"roughness", "0.9"}}};
}

Result<Offspring> Branch::grow(Growth& growth) const {
    const ShootGrower grower(*this, growth);
    Skeleton& skeleton = growth.skeleton;
    skeleton.sections[growth.node] = growth.settings.node()[section];

    // Count, a block at a time, so that a runaway recursion is refused without a look at all its sockets.
    struct Start {
        std::uint32_t stem;
        std::uint32_t sample;
        std::uint32_t tip;
    };
    const Start first{static_cast<std::uint32_t>(skeleton.stems.size()),
                      static_cast<std::uint32_t>(skeleton.samples.size()), 0};
    Start next = first;
    Buffer<Socket> shoots(growth.budget.atMost(growth.sockets.size()));
    Buffer<Start> starts;
    starts.reserve(shoots.size());
    while (starts.size() < shoots.size() && growth.budget.reached == Budget::Limit::None) {
        const std::size_t done = starts.size();
        const std::span<Socket> block =
            std::span(shoots).subspan(done, std::min<std::size_t>(shoots.size() - done, 32768));
        forEachBlock(block.size(), socketsPerBlock, growth.stop, [&](std::size_t from, std::size_t to) {
            growth.sockets.fill(done + from, block.subspan(from, to - from));
        });
        if (growth.stop.stop_requested())
            return Offspring{};
        for (const Socket& shoot : block) {
            const ShootPlan plan = grower.plan(shoot);
            if (growth.budget.spend(grower.cost(plan)) == 0)
                break;
            starts.push_back(next);
            next.stem += static_cast<std::uint32_t>(plan.stems);
            next.sample += static_cast<std::uint32_t>(plan.stems * (plan.joints + 1));
            next.tip += static_cast<std::uint32_t>(plan.tips);
        }
    }

    skeleton.stems.resize(next.stem);
    skeleton.samples.resize(next.sample);
    Buffer<Stretch> stretches(growth.wantsEach ? next.stem - first.stem : 0);
    Buffer<Socket> tips(growth.wantsTip ? next.tip : 0);
    forEachBlock(starts.size(), 64, growth.stop, [&](std::size_t from, std::size_t to) {
        for (std::size_t i = from; i < to; ++i) {
            const Start at = starts[i];
            grower.grow(shoots[i], grower.plan(shoots[i]),
                        {static_cast<std::uint32_t>(i), at.stem, at.sample,
                         growth.wantsEach ? &stretches[at.stem - first.stem] : nullptr,
                         growth.wantsTip ? tips.data() + at.tip : nullptr});
        }
    });
    if (growth.stop.stop_requested())
        return Offspring{};
    Tinter tinter(skeleton);
    starts.push_back(next);
    for (std::size_t i = 0; i + 1 < starts.size(); ++i)
        tinter.tintStems(
            std::span(skeleton.stems).subspan(starts[i].stem, starts[i + 1].stem - starts[i].stem),
            shoots[i].tint);
    return Offspring{
        std::make_shared<StoredSockets>(std::move(tips)),
        std::make_shared<SideSockets>(*this, growth, std::move(shoots), std::move(stretches), first.stem)};
}

const Component& branchType() {
    static const Branch type;
    return type;
}

} // namespace meristem
