#include "core/io/arbaro/species_graph.h"

#include "core/base/text.h"
#include "core/components/catalogue.h"
#include "core/components/weber_penn/weber_penn.h"
#include "core/document/assignment.h"

#include <cmath>

namespace meristem::arbaro {
namespace {

constexpr int rowHeight = 96;
/// In metres. A species has no colours, and one this small is no tree.
constexpr double tallestHerb = 1.2;

/// Products such as 13 * 0.3 should read 3.9 in the inspector.
double tidied(double value) {
    return parseNumber(fmt::format("{:.7g}", value)).value_or(value);
}

std::string nameOf(int level, int levels) {
    if (level == 0)
        return "trunk";
    const int step = levels < 4 ? level + 1 : level;
    return step == 1   ? "limbs"
           : step == 2 ? "branches"
           : step == 3 ? "twigs"
                       : fmt::format("twigs {}", step - 2);
}

class GraphBuilder {
public:
    GraphBuilder(Species species, std::vector<Error>& notes)
        : m_species(std::move(species)), m_notes(notes) {}

    Document build() {
        const int levels = static_cast<int>(m_species.levels.take());
        // Arbaro gives a trunk no leaves.
        const bool hasLeaves = levels > 1 && m_species.leaves.take() != 0;
        double length = m_species.scale.take();
        for (int level = 0; level < levels; ++level) {
            const bool isLast = level + 1 == levels;
            add(m_type, nameOf(level, levels));
            length *= settingsOf(level).length.take();
            shapeStems(level, length);
            if (level == 0)
                shapeTrunk();
            if (!isLast)
                bearStems(level);
            else if (hasLeaves)
                bearLeaves(settingsOf(levels));
            if (m_species.scale.value < tallestHerb || (isLast && hasLeaves && m_species.leafShape == "palm"))
                wear({"stalk", {{"colour", "#74893c"}, {"roughness", "0.6"}}});
            else if (level == 0 && settingsOf(0).taper.value > 2)
                wear({"ringed bark",
                      {{"pattern", "ringed_bark"}, {"colour", "#8d7f6a"}, {"roughness", "0.9"}}});
        }
        if (hasLeaves)
            addLeaves();
        noteUnused(levels, hasLeaves);
        return std::move(m_document);
    }

private:
    LevelSettings& settingsOf(int level) { return m_species.level.at(std::min(level, describedLevels - 1)); }
    Node& node() { return m_document.nodes.back(); }

    void add(const Component& type, const std::string& name) {
        const NodeId parent = node().id;
        const LinkKind kind = m_document.nodes.size() == 1 ? LinkKind::Tip : LinkKind::Each;
        m_document =
            addComponent(m_document, type, node().position + glm::ivec2(0, rowHeight)).value().document;
        m_document =
            addLink(renameNode(m_document, node().id, name).value(), parent, node().id, kind).value();
    }

    void wear(const StarterMaterial& material) {
        m_document = withStarterMaterial(m_document, node().id, material);
    }
    void choose(std::string_view key, std::string_view text) {
        m_document = assign(m_document, node().id, key, text).value();
    }

    void chooseForMaterial(std::string_view key, std::string_view text) {
        m_document = assign(m_document, node().material(), key, text).value();
    }

    template <typename Enum>
    void choose(Key<Enum> key, Enum value) {
        node().values[key.index] = Choice{static_cast<int>(value)};
    }

    /// Sets a number that follows from `source`, as near as its range allows.
    void set(Key<Number> key, const Setting& source, double value, double spread = 0) {
        const Parameter& parameter = node().type->parameters()[key.index];
        const Range hard = parameter.hard;
        const Number number{tidied(std::clamp(value, hard.min, hard.max)),
                            tidied(std::min(std::abs(spread), hard.max - hard.min))};
        if (value < hard.min || value > hard.max || std::abs(spread) > hard.max - hard.min)
            m_notes.push_back(
                {fmt::format("{} takes {}.{} out of its range of {} to {}, so the nearest value stands in",
                             source.name, node().name, parameter.key, hard.min, hard.max),
                 source.place});
        node().values[key.index] = number;
    }

    void set(std::string_view key, const Setting& source, double value) {
        set(Key<Number>{node().type->findParameter(key).value()}, source, value);
    }

    void copy(Key<Number> key, Setting& source, double spread = 0) {
        set(key, source, source.take(), spread);
    }

    void shapeStems(int level, double length) {
        LevelSettings& own = settingsOf(level);
        set(m_type.length, own.length, length, level == 0 ? own.lengthV.take() * m_species.scale.value : 0);
        copy(m_type.joints, own.curveRes);
        copy(m_type.curvature, own.curve);
        copy(m_type.curveBack, own.curveBack);
        set(m_type.crookedness, own.curveV, std::max(own.curveV.take(), 0.0));
        set(m_type.coil, own.curveV, std::max(0.0, -own.curveV.value));
        copy(m_type.taper, own.taper);
        copy(m_type.forks, own.segSplits);
        copy(m_type.forkAngle, own.splitAngle);
        copy(m_type.forkVariation, own.splitAngleV);
        if (level > 0)
            copy(m_type.thinning, m_species.ratioPower);
        if (level > 1)
            copy(m_type.rise, m_species.attractionUp);

        choose("weld", "true");
        choose("adaptive", "true");
        set(m_type.weldFrom, m_species.scale, m_species.scale.value / 600);
        set(m_type.detail, m_species.smooth, 0.5 + m_species.smooth.take());
        set(m_type.sides, m_species.smooth, level == 0 ? 12 : level == 1 ? 6 : 3);
        set(m_type.textureSize, m_species.scale, std::clamp(m_species.scale.value / 25, 0.2, 0.6));
    }

    /// A negative Rotate stands for alternate sides.
    void arrange(Key<WeberPenn::Order> order, Key<Number> turn, LevelSettings& settings) {
        const double rotate = settings.rotate.take();
        choose(order, rotate < 0 ? WeberPenn::Order::Alternate : WeberPenn::Order::Spiral);
        set(turn, settings.rotate, rotate < 0 ? 180 + rotate : rotate, settings.rotateV.take());
    }

    void shapeTrunk() {
        Species& species = m_species;
        LevelSettings& own = settingsOf(0);
        set(m_type.size, species.scaleV, 1, species.scaleV.take() / species.scale.value);
        if (species.scaleV.value > species.scale.value)
            m_notes.push_back(
                {"ScaleV is more than Scale. Seeds that would have no size get a hundredth of Scale",
                 species.scaleV.place});
        choose(m_type.thickness, WeberPenn::Sizing::FromLength);
        copy(m_type.stoutness, species.ratio);
        copy(m_type.swell, species.trunkScale);
        copy(m_type.gnarl, species.trunkScaleV);
        copy(m_type.flare, species.flare);
        // The paper's flare has all but faded an eleventh of the way up.
        set(m_type.flareHeight, species.flare,
            std::clamp(std::round(10 / (11 * species.ratio.value * species.trunkScale.value)) / 10, 0.5,
                       100.0));
        copy(m_type.lobes, species.lobes);
        copy(m_type.lobeDepth, species.lobeDepth);
        copy(m_type.baseForks, species.baseSplits);

        copy(m_type.bare, species.baseSize);
        choose(m_type.crown, static_cast<weber_penn::Outline>(species.shape.take()));
        set(m_type.crownHeight, own.length, 1 / own.length.value);
        if (species.pruneRatio.take() > 0) {
            choose(m_type.envelope, WeberPenn::Enclosure::Pruning);
            copy(m_type.healing, species.pruneRatio);
        } else if (const auto envelope = static_cast<double>(weber_penn::Outline::Envelope);
                   species.shape.value == envelope || species.leafDistrib.value == envelope) {
            choose(m_type.envelope, WeberPenn::Enclosure::Outline);
        }
        copy(m_type.envelopeWidth, species.pruneWidth);
        copy(m_type.envelopePeak, species.pruneWidthPeak);
        copy(m_type.lowerCurve, species.prunePowerLow);
        copy(m_type.upperCurve, species.prunePowerHigh);

        copy(m_type.clump, own.branches);
        if (own.branches.value == 0)
            m_notes.push_back({"0Branches is 0, so nothing grows", own.branches.place});
        copy(m_type.clumpRadius, own.branchDist);
        copy(m_type.lean, own.downAngle, own.downAngleV.take());
        arrange(m_type.clumpOrder, m_type.clumpTurn, own);
    }

    /// A negative DownAngleV stands for a change along the parent.
    void standChildren(LevelSettings& children) {
        arrange(m_type.arrangement, m_type.childTurn, children);
        copy(m_type.childAngle, children.downAngle, std::max(children.downAngleV.take(), 0.0));
        set(m_type.angleFall, children.downAngleV, std::max(0.0, -children.downAngleV.value));
    }

    void bearStems(int level) {
        LevelSettings& children = settingsOf(level + 1);
        copy(m_type.children, children.branches);
        copy(m_type.spacing, children.branchDist);
        set(m_type.vigour, children.lengthV, 1, children.lengthV.take() / children.length.value);
        if (level > 0)
            choose(m_type.fewer,
                   level == 1 ? WeberPenn::Thinning::WhenShort : WeberPenn::Thinning::TowardsTip);
        standChildren(children);
    }

    [[nodiscard]] double leafLength() {
        return m_species.leafScale.take() / std::sqrt(m_species.leafQuality.take());
    }

    /// Arbaro draws no stalk, and leaves a gap. A gap that a Leaf's stalk cannot fill stays one.
    [[nodiscard]] bool leavesHaveStalks() {
        constexpr double longestStalk = 20;
        return m_species.leafShape != "sphere" && m_species.leafStemLen.take() >= 0 &&
               m_species.leafStemLen.value <= longestStalk;
    }

    /// Negative Leaves stand for a fan.
    void bearLeaves(LevelSettings& leaves) {
        Species& species = m_species;
        set(m_type.children, species.leaves, std::abs(species.leaves.value) * species.leafQuality.take());
        choose(m_type.leafiness, static_cast<weber_penn::Outline>(species.leafDistrib.take()));
        copy(m_type.faceOutward, species.leafBend);
        if (!leavesHaveStalks())
            set(m_type.childOffset, species.leafStemLen, species.leafStemLen.take() * leafLength());
        choose(m_type.bears, species.leaves.value < 0 ? WeberPenn::Bearing::Fan : WeberPenn::Bearing::Leaves);
        if (species.leaves.value > 0)
            return standChildren(leaves);
        set(m_type.fanAngle, leaves.rotate, std::abs(leaves.rotate.take()));
        set(m_type.fanScatter, leaves.rotateV, std::abs(leaves.rotateV.take()));
        copy(m_type.childAngle, leaves.downAngle, leaves.downAngleV.take());
    }

    void addLeaves() {
        Species& species = m_species;
        const bool isRound = species.leafShape == "sphere";
        add(isRound ? primitiveType() : leafType(), "leaves");
        choose("inherit_size", "0");
        choose("face_light", "0");
        if (isRound) {
            set("size", species.leafScale, leafLength() * species.leafScaleX.take());
            set("height", species.leafScaleX, 1 / species.leafScaleX.value);
            choose("sides", "6");
            choose("segments", "4");
            return wear({"buds", {{"colour", "#98a04c"}, {"roughness", "0.6"}}});
        }
        set("length", species.leafScale, leafLength());
        set("width", species.leafScaleX, species.leafScaleX.take());
        if (leavesHaveStalks())
            set("stalk", species.leafStemLen, species.leafStemLen.value);
        set("stalk_width", species.leafScaleX, std::clamp(species.leafScaleX.value / 20, 0.001, 0.02));
        shapeBlade();
    }

    void shapeBlade() {
        const std::string& shape = m_species.leafShape;
        if (shape == "square") {
            choose("form", "card");
            choose("fold", "0");
            choose("curl", "0");
            chooseForMaterial("cut_out", "never");
            return;
        }
        if (shape == "palm") {
            choose("outline", "Lanceolate");
            choose("fold", "-20");
            choose("segments", "5");
            return wear({"fronds",
                         {{"pattern", "leaf"},
                          {"leaf_shape", "strap"},
                          {"colour", "#4c7a2b"},
                          {"roughness", "0.45"},
                          {"translucency", "0.3"},
                          {"two_sided", "true"}}});
        }
        choose("seasonal", "leaf");
        // The number after "disc" counts the triangles of its outline.
        const std::size_t digits =
            shape.starts_with("disc") ? std::min(shape.find_first_not_of("0123456789", 4), shape.size()) : 0;
        const double triangles = digits > 4 ? parseNumber(shape.substr(4, digits - 4)).value_or(6) : 6;
        set("segments", m_species.leafScale, std::clamp(std::floor(triangles / 2) + 1, 2.0, 32.0));
        // A broad leaf's outline shows, and a cut-out draws it more finely than a blade of few triangles.
        if (triangles > 3 && m_species.leafScaleX.value >= 0.3) {
            choose("form", "card");
            chooseForMaterial("stalk", "0");
            chooseForMaterial("true_shape", "false");
        }
        if (shape.substr(digits) == "_rot90" && digits > 0)
            choose("roll", "90");
        else if (shape != "0" && (digits == 0 || digits < shape.size()))
            m_notes.push_back(
                {fmt::format("LeafShape '{}' is not disc, square, sphere or palm, so a disc stands in",
                             shape.substr(0, 60)),
                 m_species.leafShapePlace});
    }

    void noteUnused(int levels, bool hasLeaves) {
        std::vector<Setting*> settings = m_species.settings();
        std::ranges::stable_sort(settings, {}, [](const Setting* setting) { return setting->place.line; });
        std::vector<std::string> names;
        for (const Setting* setting : settings)
            if (!setting->used && setting->value != setting->usual)
                names.push_back(fmt::format("{} (line {})", setting->name, setting->place.line));
        if (!hasLeaves && m_species.leafShape != Species().leafShape)
            names.push_back(fmt::format("LeafShape (line {})", m_species.leafShapePlace.line));
        if (!names.empty())
            m_notes.push_back({fmt::format("with Levels {}{}, there is no use for {}", levels,
                                           hasLeaves ? "" : " and no leaves", fmt::join(names, ", "))});
    }

    Species m_species;
    std::vector<Error>& m_notes;
    const WeberPenn& m_type = weberPennType();
    Document m_document = emptyDocument();
};

} // namespace

Document graphOf(Species species, std::vector<Error>& notes) {
    return GraphBuilder(std::move(species), notes).build();
}

} // namespace meristem::arbaro
