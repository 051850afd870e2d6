#pragma once

#include "core/document/document.h"
#include "ui/viewport/viewport_tool.h"

#include <QColor>
#include <QString>

#include <functional>
#include <span>
#include <vector>

namespace meristem {

/// What a drag has done since it began.
struct Pull {
    /// The point that was taken hold of, and where it is now.
    glm::vec3 from;
    glm::vec3 to;
    /// For a ring: in radians about its axis.
    float angle = 0;

    [[nodiscard]] glm::vec3 shift() const { return to - from; }
    /// How many times as far from a point it has come.
    [[nodiscard]] float growthAbout(glm::vec3 point) const {
        return glm::distance(to, point) / std::max(glm::distance(from, point), 1e-9F);
    }
};

/// Takes the document as it was when the drag began.
using HandleEdit = std::function<Result<Document>(Document, const Pull&)>;

/// Something to drag. Places are in the world.
struct Handle {
    enum class Kind {
        /// Its head moves along the axis.
        Arrow,
        /// Turns about the axis.
        Ring,
        /// A square that moves along the axis.
        Size,
        // These move in the plane that is square to the axis or, if that is zero, in the view's.
        Free,
        Aim,
        Corner,
        /// One of many that can be selected.
        Point,
        /// Another socket that the gizmo could stand at.
        Socket
    };

    Kind kind = Kind::Free;
    /// Unique in its gizmo, together with the index.
    QString name;
    int index = 0;
    glm::vec3 at{0};
    glm::vec3 axis{0};
    QColor colour = Qt::white;
    /// A line that belongs to it and can be dragged too: a shaft, a rim, or all that shows of a ring.
    std::vector<glm::vec3> path;
    /// Shown after the name.
    QString value;
    bool selected = false;
    HandleEdit edit;

    [[nodiscard]] bool is(const Handle& other) const { return name == other.name && index == other.index; }
};

/// A line that only shows something.
struct Guide {
    std::vector<glm::vec3> path;
    QColor colour = Qt::white;
    /// From 0 to 1.
    double strength = 1;
};

inline constexpr QColor gizmoColour{0x7f, 0xdc, 0xff};

/// The handles and guides of one node, as one lens sees them.
struct Gizmo {
    /// Names the undo step.
    QString action;
    std::vector<Handle> handles;
    std::vector<Guide> guides;

    /// Three arrows along the axes of `frame`, and a free handle between them.
    void addMover(const Lens& lens, glm::vec3 at, glm::quat frame, const QString& value,
                  const HandleEdit& edit);
    /// Left out if it points at the eye. `index` is 0 for X, and gives its colour.
    void addArrow(const Lens& lens, glm::vec3 at, glm::vec3 axis, int index, const QString& value,
                  const HandleEdit& edit);
    /// A size handle for all axes at once, beside what it scales about.
    void addScaler(const Lens& lens, glm::vec3 at, const QString& name, const QString& value,
                   const HandleEdit& edit);
    /// About the world's axis of that index. The edit gets the turn.
    void addRing(const Lens& lens, glm::vec3 at, int index,
                 const std::function<Result<Document>(Document, glm::quat)>& edit);

    /// The one that the pointer is on, or null.
    [[nodiscard]] const Handle* handleAt(const Lens& lens, QPointF position) const;
    [[nodiscard]] const Handle* find(const Handle& like) const;
};

QColor axisColour(int index);
bool pointsAtEye(const Lens& lens, glm::vec3 at, glm::vec3 axis);
/// From -1 to 1, how far a unit vector at a place leads away from the eye.
float awayFromEye(const Lens& lens, glm::vec3 at, glm::vec3 axis);
std::vector<glm::vec3> circleAbout(glm::vec3 centre, glm::vec3 axis, float radius);
/// In pixels. Infinite for a path that is empty, or behind the eye.
double distanceToPath(const Lens& lens, std::span<const glm::vec3> path, QPointF position);

/// Empty while the pointer is somewhere that says nothing, as beyond the end of an axis that recedes.
std::optional<Pull> pullOf(const Handle& handle, const Lens& lens, QPointF from, QPointF to);

/// A number's new value. It keeps its spread, curve and formula.
struct NumberChange {
    Key<Number> key;
    double value;
};

using VectorKeys = std::array<Key<Number>, 3>;
glm::vec3 vectorOf(const Node& node, const VectorKeys& keys);
std::vector<NumberChange> changesFor(const VectorKeys& keys, glm::vec3 vector);
/// Each is rounded as an artist would type it, and kept within its limits.
Result<Document> setNumbers(Document document, NodeId node, const std::vector<NumberChange>& changes);

QString numberText(double value);
QString vectorText(glm::vec3 vector);

} // namespace meristem
