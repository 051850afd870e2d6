#include "ui/gizmos/obstacle_outlines.h"

#include "core/components/obstacle.h"
#include "ui/gizmos/gizmo_painter.h"
#include "ui/gizmos/node_gizmos.h"
#include "ui/style/theme.h"
#include "ui/viewport/surface_probe.h"
#include "ui/viewport/view.h"

#include <algorithm>
#include <limits>

namespace meristem {
namespace {

using Line = std::array<glm::vec3, 2>;
using Triangle = std::array<glm::vec3, 3>;

/// Of each kind, since the overlay is painted again whenever the camera moves.
constexpr std::size_t mostLines = 1200;

std::vector<Triangle> trianglesOf(std::span<const std::shared_ptr<const Mesh>> meshes) {
    std::vector<Triangle> triangles;
    for (const auto& mesh : meshes) {
        const auto add = [&](glm::uvec3 corners) {
            triangles.push_back({mesh->vertices[corners.x].position, mesh->vertices[corners.y].position,
                                 mesh->vertices[corners.z].position});
        };
        for (const glm::uvec4& quad : mesh->quads) {
            add(quad);
            add({quad.x, quad.z, quad.w});
        }
        std::ranges::for_each(mesh->triangles, add);
    }
    return triangles;
}

/// The longest of the edges that are sharp, or that have a face on one side only.
std::vector<Line> creasesOf(std::span<const Triangle> triangles, float size) {
    using Cell = std::array<int, 3>;
    struct Edge {
        std::pair<Cell, Cell> ends;
        Line line;
        glm::vec3 normal;
    };
    // Faces meet by place and not by index, since a seam of the texture splits vertices.
    const auto cellOf = [&](glm::vec3 point) {
        const glm::ivec3 cell = glm::round((point - triangles[0][0]) * (16411 / size));
        return Cell{cell.x, cell.y, cell.z};
    };
    std::vector<Edge> edges;
    for (const Triangle& corners : triangles) {
        const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        const std::array cells{cellOf(corners[0]), cellOf(corners[1]), cellOf(corners[2])};
        if (glm::length(normal) == 0 || cells[0] == cells[1] || cells[1] == cells[2] || cells[2] == cells[0])
            continue;
        for (std::size_t from = 0, to = 2; from < 3; to = from++)
            edges.push_back(
                {std::minmax(cells[from], cells[to]), {corners[from], corners[to]}, glm::normalize(normal)});
    }
    std::ranges::sort(edges, {}, &Edge::ends);
    std::vector<Line> lines;
    for (auto edge = edges.begin(); edge != edges.end();) {
        const auto next =
            std::find_if(edge, edges.end(), [&](const Edge& other) { return other.ends != edge->ends; });
        if (next == edge + 1 || std::abs(glm::dot(edge[0].normal, edge[1].normal)) < 0.8F)
            lines.push_back(edge->line);
        edge = next;
    }
    std::ranges::stable_sort(lines, std::greater(),
                             [](const Line& line) { return glm::distance(line[0], line[1]); });
    lines.resize(std::min(lines.size(), mostLines));
    return lines;
}

/// Where the three planes through a point cut the surface, which shows a shape that has no creases.
std::vector<Line> sectionsOf(std::span<const Triangle> triangles, glm::vec3 through) {
    std::vector<Line> lines;
    for (int axis = 0; axis < 3; ++axis) {
        for (const Triangle& corners : triangles) {
            Line line{};
            std::size_t found = 0;
            for (std::size_t from = 0, to = 2; from < 3; to = from++) {
                const float first = corners[from][axis] - through[axis];
                const float last = corners[to][axis] - through[axis];
                if ((first < 0) != (last < 0))
                    line[found++] = glm::mix(corners[from], corners[to], first / (first - last));
            }
            if (found == 2)
                lines.push_back(line);
        }
    }
    std::erase_if(lines, [stride = lines.size() / mostLines + 1,
                          index = std::size_t{0}](const Line&) mutable { return index++ % stride != 0; });
    return lines;
}

std::vector<Line> linesOf(std::span<const std::shared_ptr<const Mesh>> meshes, Obstacle::Shape shape) {
    const std::vector<Triangle> triangles = trianglesOf(meshes);
    Bounds bounds;
    for (const Triangle& corners : triangles)
        for (const glm::vec3& corner : corners)
            bounds.include(corner);
    if (glm::length(bounds.size()) == 0)
        return {};
    std::vector<Line> lines;
    if (shape != Obstacle::Shape::Sphere)
        lines = creasesOf(triangles, glm::length(bounds.size()));
    if (shape != Obstacle::Shape::Box && shape != Obstacle::Shape::Ground)
        std::ranges::copy(sectionsOf(triangles, glm::mix(bounds.min, bounds.max, 0.5003F)),
                          std::back_inserter(lines));
    return lines;
}

std::vector<Value> shapeOf(const Node& node) {
    std::vector<Value> values = node.values;
    for (const VectorKeys& keys : {obstacleType().position, obstacleType().rotation})
        for (const Key<Number> key : keys)
            values[key.index] = Number();
    return values;
}

} // namespace

ObstacleOutlines::ObstacleOutlines(EditorModel& model, Viewport& viewport)
    : m_model(model), m_viewport(viewport) {
    viewport.addTool(this, 9);
    connect(&model, &EditorModel::documentChanged, this, &ObstacleOutlines::followDocument);
    // An obstacle's file may have changed, or come back.
    connect(&model, &EditorModel::plantChanged, this, &ObstacleOutlines::followDocument);
}

ObstacleOutlines::~ObstacleOutlines() {
    m_viewport.removeTool(this);
}

void ObstacleOutlines::followDocument() {
    std::vector<Node> obstacles;
    std::ranges::copy_if(m_model.document().nodes, std::back_inserter(obstacles), isObstacle);
    if (obstacles.empty() && m_outlines.empty())
        return;
    m_tracer.start(
        [obstacles, known = m_outlines](const std::stop_token&) {
            Outlines outlines;
            for (const Node& node : obstacles) {
                const auto old = known.find(node.id);
                if (old != known.end() && old->second->shape == shapeOf(node) &&
                    !old->second->meshes.empty()) {
                    outlines.insert(*old);
                    continue;
                }
                Outline outline{shapeOf(node)};
                if (const auto pieces = obstacleMeshes(node))
                    for (const auto& piece : *pieces)
                        outline.meshes.push_back(piece.mesh);
                outline.lines = linesOf(outline.meshes, node[obstacleType().shape]);
                outlines[node.id] = std::make_shared<Outline>(std::move(outline));
            }
            return outlines;
        },
        [this](const Outlines& outlines) {
            m_outlines = outlines;
            m_viewport.updateOverlay();
        });
}

bool ObstacleOutlines::isSelected(NodeId node) const {
    return std::ranges::count(m_model.selection(), node) > 0;
}

std::vector<std::pair<const Node*, const ObstacleOutlines::Outline*>> ObstacleOutlines::shown() const {
    std::vector<std::pair<const Node*, const Outline*>> found;
    for (const auto& [id, outline] : m_outlines) {
        const Node* node = m_model.document().find(id);
        if (node && isObstacle(*node) &&
            (isSelected(id) || !(*node)[obstacleType().shown] || !m_model.document().shows(*node)))
            found.emplace_back(node, outline.get());
    }
    return found;
}

std::vector<Guide> ObstacleOutlines::guidesOf(const Node& node, const Outline& outline) const {
    const Placement place = placementInWorld(m_model.document(), node);
    const bool isLit = isSelected(node.id) || node.id == m_lit;
    std::vector<Guide> guides;
    for (const Line& line : outline.lines) {
        guides.push_back({{}, isSelected(node.id) ? theme::selection : QColor(Qt::white), isLit ? 1 : 0.55});
        for (const glm::vec3& end : line)
            guides.back().path.push_back(place.position + place.rotation * (end * place.scale));
    }
    return guides;
}

NodeId ObstacleOutlines::outlineAt(const Lens& lens, QPointF position) const {
    NodeId nearest = NodeId::None;
    double least = 4;
    for (const auto& [node, outline] : shown()) {
        for (const Guide& guide : guidesOf(*node, *outline)) {
            if (const double distance = distanceToPath(lens, guide.path, position); distance < least) {
                least = distance;
                nearest = node->id;
            }
        }
    }
    return nearest;
}

NodeId ObstacleOutlines::bodyAt(const Lens& lens, QPointF position) const {
    NodeId nearest = NodeId::None;
    float least = std::numeric_limits<float>::infinity();
    for (const auto& [node, outline] : shown()) {
        for (const auto& mesh : outline->meshes) {
            const ScenePart part{.mesh = mesh, .instances = {placementInWorld(m_model.document(), *node)}};
            const float distance = distanceTo(part, lens.rayAt(position));
            if (distance < least && (*node)[obstacleType().shape] != Obstacle::Shape::Ground) {
                least = distance;
                nearest = node->id;
            }
        }
    }
    // It is see-through, so a click on the plant means the plant.
    return nearest == NodeId::None || surfaceNear(*m_viewport.view()->scene->geometry, lens, position, 8)
               ? NodeId::None
               : nearest;
}

bool ObstacleOutlines::hover(const Lens& lens, const Pointer& pointer) {
    if (const NodeId lit = outlineAt(lens, pointer.position); std::exchange(m_lit, lit) != lit)
        m_viewport.updateOverlay();
    return m_lit != NodeId::None;
}

void ObstacleOutlines::leave() {
    if (std::exchange(m_lit, NodeId::None) != NodeId::None)
        m_viewport.updateOverlay();
}

bool ObstacleOutlines::click(const Lens& lens, const Pointer& pointer) {
    const NodeId node = hover(lens, pointer) ? m_lit : bodyAt(lens, pointer.position);
    if (node != NodeId::None)
        m_model.select({node});
    return node != NodeId::None;
}

std::vector<glm::vec3> ObstacleOutlines::extent(const Lens&) const {
    std::vector<glm::vec3> points;
    for (const auto& [node, outline] : shown())
        if (isSelected(node->id))
            for (const Guide& guide : guidesOf(*node, *outline))
                points.insert(points.end(), guide.path.begin(), guide.path.end());
    return points;
}

void ObstacleOutlines::paint(QPainter& painter, const Lens& lens) {
    for (const auto& [node, outline] : shown())
        paintGuides(painter, lens, guidesOf(*node, *outline));
}

} // namespace meristem
