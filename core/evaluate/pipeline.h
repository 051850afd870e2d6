#pragma once

#include "core/base/file_stamp.h"
#include "core/base/stopwatch.h"
#include "core/evaluate/material_builder.h"
#include "core/mesh/build_geometry.h"

namespace meristem {

struct ImportedModel;
struct Pose;
class Poser;

struct NodeReport {
    NodeId node = NodeId::None;
    /// The sockets that it grew at. Zero if no link brings it any.
    std::size_t instances = 0;
    /// The sockets that it offers.
    std::size_t sockets = 0;
    /// These three leave out what is hidden.
    std::size_t stems = 0;
    std::size_t organs = 0;
    std::size_t triangles = 0;
};

/// All that follows from a document.
struct Plant {
    /// Before the hand edits that move or remove parts.
    std::shared_ptr<const GrownPlant> grown;
    std::shared_ptr<const Pose> pose;
    /// Those that the pose follows from.
    HandEdits edits;
    Scene scene;
    /// For each of the skeleton's groups.
    std::vector<PartStyle> styles;
    /// In the order of Document::nodes.
    std::vector<NodeReport> nodes;
    /// If there are any, the scene is only a preview, and must not be exported.
    std::vector<Problem> problems;
    /// The meshes and images that it was made from.
    std::vector<FileStamp> files;
    /// Zero for a stage that was not redone.
    Milliseconds growTime{};
    Milliseconds meshTime{};
    double top = 0;
    /// Its cards or its occlusion are rough or missing. A run with Baking::Final completes them.
    bool draft = false;

    /// With its hand edits.
    [[nodiscard]] const Skeleton& skeleton() const;
    /// From the ground to the top, hidden nodes included.
    [[nodiscard]] double height() const { return std::max(top, 0.0); }
    /// The sums over all nodes.
    [[nodiscard]] NodeReport total() const;
};

class Bakes;

/// A draft keeps sliders live, and uses the final bakes that still hold.
enum class Baking { Draft, Final };

/// Takes documents to scenes, and redoes only the stages that differ from the last time.
class Pipeline {
public:
    /// A document with hand edits has its parts named in any case.
    explicit Pipeline(Axes axes = Axes::Omit, const Budget& budget = {}, Naming naming = Naming::Skip)
        : m_axes(axes), m_budget(budget), m_naming(naming) {}

    /// Empty only if `stop` was requested.
    std::optional<Plant> run(const Document& document, const std::stop_token& stop = {},
                             Baking baking = Baking::Final);

private:
    Axes m_axes;
    Budget m_budget;
    Naming m_naming;
    MaterialBuilder m_materials;
    std::shared_ptr<Bakes> m_bakes;
    Document m_grownFrom;
    /// The mesh files as m_grown saw them. Holding them spares the next growth reading them again.
    std::vector<std::shared_ptr<const ImportedModel>> m_models;
    std::shared_ptr<const GrownPlant> m_grown;
    Naming m_grownNaming = Naming::Skip;
    std::shared_ptr<Poser> m_poser;
    HandEdits m_posedBy;
    std::shared_ptr<const Pose> m_pose;
    /// Of m_pose, once it has been meshed.
    std::optional<double> m_top;
    std::vector<PartStyle> m_styles;
    std::shared_ptr<const SceneGeometry> m_geometry;
};

/// The whole plant, or its first problem.
Result<Plant> evaluate(const Document& document, Baking baking = Baking::Final);

/// Scales a document so that it is `wanted` metres tall. `plant` grew from it, at any scale.
Result<Document> setHeight(Document document, const Plant& plant, double wanted);

} // namespace meristem
