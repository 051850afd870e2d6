#pragma once

#include "core/document/document.h"
#include "ui/graph/graph_layout.h"

#include <QGraphicsItem>
#include <QIcon>

namespace meristem {

enum class NodePart { None, Body, Input, Output, Hide, Solo, Lock, Problem };

/// Whether a drop on the node would work.
enum class DropTarget { No, Accepts, Refuses };

/// All that a node's picture depends on.
struct NodeLook {
    QString name;
    bool hidden = false;
    bool solo = false;
    bool locked = false;
    /// False if it is hidden, or others are solo.
    bool shows = true;
    bool reached = true;
    /// It grows only in the twigs that a card is baked from.
    bool carded = false;
    /// It lies outside the open group, and shows only for its links.
    bool outside = false;

    /// Stems and organs. For the root, these two count the whole plant.
    std::size_t parts = 0;
    std::size_t triangles = 0;
    QString problems;

    bool selected = false;
    NodePart hovered = NodePart::None;
    DropTarget target = DropTarget::No;

    bool operator==(const NodeLook&) const = default;
};

/// Draws a node. It takes no events, so it can be deleted at any time.
class NodeItem : public QGraphicsItem {
public:
    static constexpr QRectF body{-nodeWidth / 2.0, -nodeHeight / 2.0, nodeWidth, nodeHeight};
    static constexpr QPointF input{0, body.top()};
    static constexpr QPointF output{0, body.bottom()};

    NodeItem(NodeId id, const NodeType& type);

    [[nodiscard]] NodeId id() const { return m_id; }
    [[nodiscard]] const NodeType& nodeType() const { return m_type; }
    [[nodiscard]] const NodeLook& look() const { return m_look; }

    /// Repaints only if `edit` changes something.
    template <typename Edit>
    void change(Edit edit) {
        const NodeLook before = m_look;
        edit(m_look);
        if (m_look != before)
            update();
    }

    [[nodiscard]] static QRectF rectOf(NodePart part);
    [[nodiscard]] NodePart partAt(QPointF point) const;
    /// The line under the name.
    [[nodiscard]] QString caption() const;
    /// Plain text.
    [[nodiscard]] QString describe(NodePart part) const;

    [[nodiscard]] QRectF boundingRect() const override { return body.adjusted(-10, -12, 10, 12); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) override;

private:
    [[nodiscard]] bool has(NodePart part) const;
    [[nodiscard]] bool dimmed() const {
        return !m_look.reached || m_look.outside || (!m_look.shows && has(NodePart::Hide));
    }
    void paintBody(QPainter& painter) const;
    void paintContents(QPainter& painter) const;
    void paintControls(QPainter& painter) const;

    NodeId m_id;
    const NodeType& m_type;
    QIcon m_icon;
    NodeLook m_look;
};

} // namespace meristem
