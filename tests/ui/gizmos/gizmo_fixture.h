#pragma once

#include "tests/ui/window/window_fixture.h"
#include "ui/gizmos/gizmo_tool.h"

#include <QWindow>

namespace meristem {

/// The editor with a bare pole 4 m tall, and the mouse in its 3D window.
class GizmoTest : public Editor {
protected:
    void openPole(const std::function<void(PlantBuilder&)>& change = [](PlantBuilder& plant) {
        plant.on("plant");
    }) {
        PlantBuilder plant;
        plant.rod("pole", {"length=4"});
        change(plant);
        must(savePlant(plant.document, folder / "pole.plant"));
        open(pathText(folder / "pole.plant"));
    }

    Viewport& viewport() { return child<Viewport>(); }
    Lens lens() { return viewport().lens().value(); }
    QPoint seen(glm::vec3 point) { return lens().project(point).value().toPoint(); }
    double number(std::string_view node, std::string_view key) { return value<Number>(node, key).value; }
    void choose(std::string_view node) { model().select({document().find(node)->id}); }

    QWindow* surface() {
        for (QWindow* found : window->windowHandle()->findChildren<QWindow*>())
            if (found->inherits("meristem::SceneWindow"))
                return found;
        return nullptr;
    }

    Handle handle(const QString& name, int index = 0) {
        const Gizmo gizmo = child<GizmoTool>().gizmo(lens());
        const Handle* found = gizmo.find({.name = name, .index = index});
        if (!found)
            throw std::runtime_error("there is no handle named " + name.toStdString());
        return *found;
    }

    /// The plant catches up at each step, as it does under a slow hand.
    void hold(QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) {
        QTest::mousePress(surface(), Qt::LeftButton, keys, from);
        for (const QPoint at : {(from + to) / 2, to}) {
            QTest::mouseEvent(QTest::MouseMove, surface(), Qt::NoButton, keys, at);
            settle();
        }
    }
    void pull(QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) {
        hold(from, to, keys);
        QTest::mouseRelease(surface(), Qt::LeftButton, keys, to);
        settle();
    }
    void pullBy(const Handle& held, glm::vec3 shift) { pull(seen(held.at), seen(held.at + shift)); }
    /// With Ctrl, so in steps of 15°.
    void turn(const Handle& ring, float degrees) {
        const Gizmo gizmo = child<GizmoTool>().gizmo(lens());
        for (const glm::vec3& point : ring.path)
            if (const Handle* hit = gizmo.handleAt(lens(), seen(point)); hit && hit->is(ring))
                return pull(
                    seen(point),
                    seen(ring.at + glm::angleAxis(glm::radians(degrees), ring.axis) * (point - ring.at)),
                    Qt::ControlModifier);
        FAIL() << "the ring is hidden";
    }
};

} // namespace meristem
