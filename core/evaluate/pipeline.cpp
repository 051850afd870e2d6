#include "core/evaluate/pipeline.h"

#include "core/components/mesh_organ.h"
#include "core/components/plant.h"
#include "core/document/edits.h"
#include "core/document/groups.h"
#include "core/document/topology.h"
#include "core/document/visibility.h"
#include "core/editing/pose.h"
#include "core/evaluate/baking/card_baker.h"
#include "core/evaluate/baking/shading_baker.h"
#include "core/evaluate/material_plan.h"

#include <utility>

namespace meristem {
namespace {

/// The document without what growth never reads.
Document growthInputs(Document document) {
    document = withFlagsOfGroups(withoutBakedShading(withoutCardedTwigs(std::move(document))));
    document = withoutPhotograph(std::move(document));
    document.groups.clear();
    document.materials.clear();
    document.edits = growingEdits(document.edits);
    for (Node& node : document.nodes) {
        node.group = NodeId::None;
        node.name.clear();
        node.position = {};
        // Hiding a shaper switches it off.
        node.hidden = node.hidden && node.type->info().role == Role::Shaper;
        node.solo = false;
        node.replaceMaterials([](NodeId) { return NodeId::None; });
    }
    return document;
}

/// A plant past its limits cannot be used, so it is not worth the gigabytes that all that fits would take to
/// mesh and draw. A small part of it is shown, with the problems of the whole.
GrownPlant growOrPreview(const Document& document, Budget budget, CardBaker& cards, Naming naming,
                         const std::stop_token& stop) {
    GrownPlant grown = grow(document, budget, stop, &cards, naming);
    if (!grown.overBudget)
        return grown;
    std::vector<Problem> problems = std::exchange(grown, {}).problems;
    constexpr Budget usual;
    budget.parts = std::min(budget.parts, usual.parts / 10);
    budget.triangles = std::min(budget.triangles, usual.triangles / 10);
    budget.joints = std::min(budget.joints, usual.joints / 10);
    budget.rewriting = std::min(budget.rewriting, usual.rewriting / 4);
    grown = grow(document, budget, stop, &cards, naming);
    grown.problems = std::move(problems);
    return grown;
}

double topOfHidden(const Skeleton& skeleton, std::vector<PartStyle> styles, const std::stop_token& stop) {
    if (std::ranges::all_of(styles, &PartStyle::visible))
        return Bounds().max.y;
    for (PartStyle& style : styles)
        style.visible = !style.visible;
    return buildGeometry(skeleton, styles, Axes::Omit, stop).bounds.max.y;
}

/// The material that a paint's parameters name, if any does.
NodeId materialOf(const Document& document, const Paint& paint) {
    for (const std::size_t parameter : paint.parameters)
        if (const NodeId id = document.nodes[paint.node][Key<MaterialRef>{parameter}].id; id != NodeId::None)
            return id;
    return NodeId::None;
}

/// The paints' colours follow the document's materials and the plain one.
std::vector<PartStyle> stylesOf(const Document& document, std::span<const Paint> paints) {
    const auto placeOf = [&](NodeId material) {
        return static_cast<std::size_t>(std::ranges::find(document.materials, material, &Node::id) -
                                        document.materials.begin());
    };
    const std::vector<bool> shown = shownNodes(withSoloThroughCards(document));
    std::vector<PartStyle> styles;
    for (const Node& node : document.nodes)
        styles.push_back({node.id, node.name, placeOf(node.material()), shown[styles.size()]});
    std::map<std::array<int, 3>, std::size_t> colours;
    std::map<const SceneMaterial*, std::size_t> imported;
    for (std::size_t i = 0; i < paints.size(); ++i) {
        PartStyle style = styles[paints[i].node];
        if (const NodeId material = materialOf(document, paints[i]); material != NodeId::None)
            style.material = placeOf(material);
        else if (paints[i].imported)
            style.material = imported.try_emplace(paints[i].imported.get(), document.materials.size() + 1 + i)
                                 .first->second;
        else if (const auto colour = paints[i].colour)
            style.material =
                colours.try_emplace({colour->r, colour->g, colour->b}, document.materials.size() + 1 + i)
                    .first->second;
        styles.push_back(std::move(style));
    }
    std::map<std::pair<std::size_t, NodeId>, std::vector<TextureVariant>> variants;
    for (PartStyle& style : styles) {
        const auto [known, isNew] = variants.try_emplace({style.material, style.node});
        if (isNew && style.material < document.materials.size())
            known->second =
                variantsOf(document, document.materials[style.material], *document.find(style.node));
        style.variants = known->second;
    }
    return styles;
}

struct TintedMaterial {
    std::size_t plain;
    Tint tint;

    bool operator==(const TintedMaterial&) const = default;
};

/// Moves the styles of tinted paints to materials of their own, which follow the paints' colours.
std::vector<TintedMaterial> separateTints(const Document& document, std::span<const Paint> paints,
                                          std::span<PartStyle> styles) {
    std::vector<TintedMaterial> tinted;
    for (std::size_t i = 0; i < paints.size(); ++i) {
        if (paints[i].tint.amount == 0)
            continue;
        std::size_t& material = styles[document.nodes.size() + i].material;
        const TintedMaterial wanted{material, paints[i].tint};
        const auto place = static_cast<std::size_t>(std::ranges::find(tinted, wanted) - tinted.begin());
        if (place == tinted.size())
            tinted.push_back(wanted);
        material = document.materials.size() + 1 + paints.size() + place;
    }
    return tinted;
}

SceneMaterial ownMaterial(const Paint& paint) {
    if (paint.imported)
        return *paint.imported;
    const glm::u8vec3 colour = paint.colour.value_or(glm::u8vec3(0));
    return {.name = fmt::format("colour {:02x}{:02x}{:02x}", colour.r, colour.g, colour.b),
            .colour = glm::vec3(colour) / 255.F,
            .roughness = 0.6F,
            .twoSided = true};
}

std::vector<FileStamp> stampFiles(const Document& document,
                                  std::span<const std::shared_ptr<const ImportedModel>> models) {
    std::vector<FileStamp> files;
    for (const auto& model : models)
        if (model)
            files.insert(files.end(), model->sources.begin(), model->sources.end());
    for (const Node& material : document.materials)
        for (const Value& value : material.values)
            if (const auto* image = std::get_if<ImageFile>(&value); image && !image->path.empty())
                files.emplace_back(image->path);
    return files;
}

std::vector<NodeReport> reportsOf(const Document& document, std::span<const PartStyle> styles,
                                  const Plant& plant) {
    std::vector<NodeReport> reports;
    for (std::size_t i = 0; i < document.nodes.size(); ++i)
        reports.push_back({styles[i].node, plant.grown->instances[i], plant.grown->sockets[i]});
    for (const Stem& stem : plant.skeleton().stems)
        reports[stem.node].stems += styles[stem.node].visible ? 1 : 0;
    for (const Prototype& prototype : plant.skeleton().prototypes)
        reports[prototype.node].organs +=
            prototype.bent && styles[prototype.node].visible ? prototype.organs : 0;
    for (const ScenePart& part : plant.scene.geometry->parts) {
        NodeReport& report = reports[indexOf(document, part.node)];
        report.organs += part.instances.size();
        report.triangles += part.triangleCount();
    }
    return reports;
}

} // namespace

class Bakes {
public:
    CardBaker cards;
    ShadingBaker shading;
};

const Skeleton& Plant::skeleton() const {
    return *pose->shown;
}

NodeReport Plant::total() const {
    NodeReport sum;
    for (const NodeReport& report : nodes) {
        sum.instances += report.instances;
        sum.stems += report.stems;
        sum.organs += report.organs;
        sum.triangles += report.triangles;
    }
    return sum;
}

std::optional<Plant> Pipeline::run(const Document& document, const std::stop_token& stop, Baking baking) {
    Plant plant;
    Stopwatch stopwatch;
    auto models = importModels(document);
    plant.files = stampFiles(document, models);
    if (!m_bakes)
        m_bakes = std::make_shared<Bakes>();
    if (!m_bakes->cards.prepare(document, baking))
        m_grown.reset();
    const Naming naming = document.edits.empty() ? m_naming : Naming::All;
    if (Document inputs = growthInputs(document);
        !m_grown || naming != m_grownNaming || inputs != m_grownFrom || models != m_models) {
        // Kept even if this run is stopped, so the old plant must go.
        if (models != m_models)
            m_grown.reset();
        m_models = std::move(models);
        auto grown =
            std::make_shared<GrownPlant>(growOrPreview(inputs, m_budget, m_bakes->cards, naming, stop));
        if (stop.stop_requested())
            return std::nullopt;
        plant.growTime = stopwatch.lap();
        m_grownFrom = std::move(inputs);
        m_grown = std::move(grown);
        m_grownNaming = naming;
        m_poser = std::make_shared<Poser>(m_grown);
        m_pose.reset();
    }
    if (!m_pose || document.edits != m_posedBy) {
        m_pose.reset();
        m_geometry.reset();
        m_top.reset();
        auto pose = std::make_shared<Pose>(m_poser->pose(document, stop));
        if (stop.stop_requested())
            return std::nullopt;
        plant.growTime += stopwatch.lap();
        m_posedBy = document.edits;
        m_pose = std::move(pose);
    }
    const Skeleton& skeleton = *m_pose->shown;
    std::vector<PartStyle> styles = stylesOf(document, skeleton.paints);
    const std::vector<TintedMaterial> tinted = separateTints(document, skeleton.paints, styles);
    if (!m_geometry || styles != m_styles) {
        auto geometry = std::make_shared<SceneGeometry>(buildGeometry(skeleton, styles, m_axes, stop));
        const double top =
            m_top ? *m_top : std::max<double>(geometry->bounds.max.y, topOfHidden(skeleton, styles, stop));
        if (stop.stop_requested())
            return std::nullopt;
        plant.meshTime = stopwatch.lap();
        m_top = top;
        m_styles = std::move(styles);
        m_geometry = std::move(geometry);
    }
    plant.grown = m_grown;
    plant.pose = m_pose;
    plant.edits = m_posedBy;
    plant.styles = m_styles;
    plant.top = m_top.value_or(0);
    plant.problems = m_grown->problems;
    if (!m_grown->overBudget)
        std::ranges::copy(m_pose->problems, std::back_inserter(plant.problems));
    std::ranges::copy(m_bakes->cards.problems(), std::back_inserter(plant.problems));
    for (Problem& problem : plant.problems)
        problem.error.place.node = document.find(problem.node)->name;
    reportLostImages(document, m_models, plant.problems);
    plant.scene = {m_geometry, m_materials.build(document, plant.problems)};
    for (const Paint& paint : plant.skeleton().paints)
        plant.scene.materials.push_back(ownMaterial(paint));
    for (const auto& [plain, tint] : tinted)
        plant.scene.materials.push_back(m_materials.tinted(plant.scene.materials[plain], tint));
    plant.nodes = reportsOf(document, m_styles, plant);
    plant.scene.shading = m_bakes->shading.shade(plant.scene, document.root(), baking, stop);
    if (stop.stop_requested())
        return std::nullopt;
    plant.draft = m_bakes->cards.isDraft() || m_bakes->shading.isDraft();
    return plant;
}

Result<Plant> evaluate(const Document& document, Baking baking) {
    Plant plant = Pipeline().run(document, {}, baking).value();
    if (!plant.problems.empty())
        return fail(plant.problems.front().error);
    return plant;
}

Result<Document> setHeight(Document document, const Plant& plant, double wanted) {
    if (!(wanted > 0))
        return fail({}, "the height must be above zero");
    if (plant.height() <= 0)
        return fail({}, "the plant has no height to scale: nothing of it stands above the ground");
    const Key<Number> key = plantType().scale;
    const NodeId root = document.root().id;
    const double unscaled = plant.height() / plant.grown->scale;
    const Range scales = plantType().parameters()[key.index].hard;
    const double scale = wanted / unscaled;
    if (scale < scales.min || scale > scales.max)
        return fail({}, "a height of {} m is out of range: this plant scales from about {:.2g} m to {:.6g} m",
                    wanted, unscaled * scales.min, unscaled * scales.max);
    return setValue(std::move(document), root, key.index, Number{scale});
}

} // namespace meristem
