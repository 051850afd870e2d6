#include "core/components/mesh_organ.h"

#include "core/components/catalogue.h"
#include "core/components/envelope/envelope.h"
#include "core/components/obstacle.h"
#include "core/components/organ.h"

namespace meristem {
namespace {

enum class Heading { Y, Z, X, MinusZ };
enum class Origin { File, Base, Centre };

class MeshOrgan : public OrganType {
public:
    MeshOrgan()
        : OrganType(
              {.key = "mesh",
               .help =
                   "Your own organ, from an FBX, OBJ or glTF file. It is read again when the file changes.",
               .icon = "badge-3d-fill"}) {}

    Group fileGroup = group("File");
    Key<MeshFile> file =
        meshFile({.key = "file", .help = "An FBX, OBJ, glTF or GLB file. All of its meshes make one organ."});

    [[nodiscard]] Result<Offspring> grow(Growth& growth) const override {
        if (growth.settings[file].path.empty())
            return fail({.key = "file"}, "choose a mesh file, or drop one on the window");
        const std::shared_ptr<const ImportedModel> imported = importModel(growth.settings[file].path);
        if (!imported->pieces)
            return fail({imported->pieces.error().message, {.key = "file"}});
        const std::size_t first = growth.skeleton.organs.size();
        const std::size_t firstPrototype = growth.skeleton.prototypes.size();
        auto offspring = OrganType::grow(growth);
        if (offspring && !growth.stop.stop_requested())
            addPieces(*imported, growth, first, firstPrototype);
        return offspring;
    }

private:
    Key<Number> scale = number(1, {.key = "scale",
                                   .help = "Multiplies the size that the file gives. An OBJ is taken to be "
                                           "in metres: use 0.01 for centimetres.",
                                   .slider = {0.01, 4},
                                   .hard = {0, 10000},
                                   .unit = Unit::Times});
    Key<Heading> heading =
        choice(Heading::Y, {"up", "front", "right", "back"},
               {.key = "heading",
                .help = "The way that the model grows in its file. Choose front for an OBJ with Z up, and "
                        "back for a leaf that lies flat along Blender's Y."});
    Key<Origin> origin = choice(
        Origin::File, {"file", "base", "centre"},
        {.key = "origin",
         .help =
             "The point that sits on the socket: the file's origin, or the base or centre of its bounds."});

    PlacementKeys placement = declarePlacement(0);

    Group surfaceGroup = group("Surface");
    Key<MaterialRef> surface = material({.key = "material", .help = "Replaces the file's own materials."});

    [[nodiscard]] Keys keys() const override { return {scale, {}, placement}; }

    /// How the file's space is turned and moved into the organ's, and the model's bounds there.
    struct Stance {
        glm::quat rotation;
        glm::vec3 shift{0};
        Bounds bounds;
    };

    [[nodiscard]] Stance stanceOf(const ImportedModel& imported, const Settings& settings) const {
        const std::array turns{noTurn, pitched(noTurn, 90), yawed(noTurn, 90), pitched(noTurn, -90)};
        Stance stance{turns[static_cast<int>(settings[heading])]};
        stance.bounds.include(stance.rotation * imported.bounds.min);
        stance.bounds.include(stance.rotation * imported.bounds.max);
        if (settings[origin] != Origin::File)
            stance.shift = -(stance.bounds.min + stance.bounds.max) / 2.F;
        if (settings[origin] == Origin::Base)
            stance.shift.y = -stance.bounds.min.y;
        return stance;
    }

    [[nodiscard]] Result<OrganModel> model(const Settings& settings, const OrganShape&) const override {
        const auto imported = importModel(settings[file].path);
        return imported->pieces.map([&](const std::vector<ImportedModel::Piece>& pieces) {
            const Stance stance = stanceOf(*imported, settings);
            return OrganModel{.tip = {0, stance.bounds.max.y + stance.shift.y, 0},
                              .width = std::max(stance.bounds.size().x, stance.bounds.size().z),
                              .kept = pieces.front().mesh};
        });
    }

    [[nodiscard]] PaintIndex paintFor(const ImportedModel::Piece& piece, Tint tint,
                                      const Growth& growth) const {
        std::vector<Paint>& paints = growth.skeleton.paints;
        const Paint paint{
            .node = growth.node, .parameters = {surface.index}, .imported = piece.material, .tint = tint};
        const auto place = static_cast<std::size_t>(std::ranges::find(paints, paint) - paints.begin());
        if (place >= std::numeric_limits<PaintIndex>::max())
            return 0;
        if (place == paints.size())
            paints.push_back(paint);
        return static_cast<PaintIndex>(place + 1);
    }

    /// The organs from `first` on show the first piece. The stance moves them and not the meshes, which stay
    /// shared.
    void addPieces(const ImportedModel& imported, const Growth& growth, std::size_t first,
                   std::size_t firstPrototype) const {
        Skeleton& skeleton = growth.skeleton;
        const std::size_t placed = skeleton.organs.size() - first;
        const Stance stance = stanceOf(imported, growth.settings);
        for (Organ& organ : std::span(skeleton.organs).subspan(first)) {
            Placement& at = organ.placement;
            at.position += at.rotation * stance.shift * at.scale;
            at.rotation = at.rotation * stance.rotation;
        }
        // There is one for each tint.
        const std::size_t kinds = skeleton.prototypes.size() - firstPrototype;
        for (std::size_t piece = 0; piece < imported.pieces->size(); ++piece) {
            const ImportedModel::Piece& next = (*imported.pieces)[piece];
            for (std::size_t kind = firstPrototype; kind < firstPrototype + kinds; ++kind) {
                const PaintIndex old = skeleton.prototypes[kind].paint;
                const PaintIndex paint =
                    paintFor(next, old == 0 ? Tint{} : skeleton.paints[old - 1].tint, growth);
                if (piece == 0)
                    skeleton.prototypes[kind].paint = paint;
                else
                    skeleton.prototypes.push_back({growth.node, next.mesh, 0, paint});
            }
            const std::size_t count =
                piece == 0 ? 0 : growth.budget.spend({.triangles = next.mesh->triangleCount()}, placed);
            for (std::size_t i = 0; i < count; ++i) {
                Organ organ = skeleton.organs[first + i];
                organ.id = hashPair(organ.id, piece);
                organ.prototype += static_cast<std::uint32_t>(piece * kinds);
                ++skeleton.prototypes[organ.prototype].organs;
                skeleton.organs.push_back(organ);
            }
        }
    }
};

const MeshOrgan& meshOrgan() {
    static const MeshOrgan type;
    return type;
}

std::optional<Key<MeshFile>> fileKeyOf(const Node& node) {
    if (isObstacle(node))
        return obstacleType().file;
    if (node.type == &envelopeType())
        return envelopeType().file;
    return node.type == &meshOrgan() ? std::optional(meshOrgan().file) : std::nullopt;
}

} // namespace

const Component& meshType() {
    return meshOrgan();
}

std::vector<std::shared_ptr<const ImportedModel>> importModels(const Document& document) {
    std::vector<std::shared_ptr<const ImportedModel>> models;
    for (const Node& node : document.nodes) {
        const std::optional<Key<MeshFile>> file = fileKeyOf(node);
        const bool hasFile =
            file && node.uses(node.type->parameters()[file->index]) && !node[*file].path.empty();
        models.push_back(hasFile ? importModel(node[*file].path) : nullptr);
    }
    return models;
}

void reportLostImages(const Document& document, std::span<const std::shared_ptr<const ImportedModel>> models,
                      std::vector<Problem>& problems) {
    for (std::size_t i = 0; i < models.size(); ++i)
        if (const Node& node = document.nodes[i];
            models[i] && models[i]->lostImage && node.material() == NodeId::None &&
            node.type != &envelopeType() && (!isObstacle(node) || node[obstacleType().shown]))
            problems.push_back({node.id,
                                {fmt::format("{}. Put it beside the mesh file, or give the node a material",
                                             models[i]->lostImage.value_or("")),
                                 {.node = node.name, .key = "file"}}});
}

Result<Document> setMeshFile(Document document, NodeId id, const std::filesystem::path& path) {
    const Envelope& envelope = envelopeType();
    if (const Node* node = document.find(id); !node || node->type != &envelope)
        return setValue(std::move(document), id, meshOrgan().file.index, MeshFile{path});
    return setValue(std::move(document), id, envelope.file.index, MeshFile{path})
        .and_then([&](Document changed) {
            return setValue(std::move(changed), id, envelope.shape.index,
                            Choice{static_cast<int>(Envelope::Shape::Mesh)});
        });
}

} // namespace meristem
