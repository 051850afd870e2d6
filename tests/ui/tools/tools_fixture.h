#pragma once

#include "tests/ui/window/window_fixture.h"
#include "ui/tools/hand_tools.h"

#include <QComboBox>
#include <QWindow>

namespace meristem {

/// A trunk 3 m tall with a flower at its tip, and four level limbs of six leaves each that point right and
/// left by turns.
inline PlantBuilder sapling() {
    PlantBuilder plant;
    plant
        .rod("trunk", {"length=3", "radius=0.07", "children=4", "start=0.3", "end=0.8", "child_angle=90",
                       "divergence=180", "roll=90", "gravitropism=0", "joints=12"})
        .on("plant");
    plant.rod("limbs", {"length=1.2", "radius=0.03", "children=6", "start=0.6", "gravitropism=0", "joints=8"})
        .on("trunk");
    plant.add(leafType(), "leaves", {"length=0.2"}).on("limbs");
    plant.add(ringType(), "flower", {"count=5", "child_angle=40"}).on("trunk", LinkKind::Tip);
    plant.add(leafType(), "petals", {"length=0.5", "face_light=0"}).on("flower");
    return plant;
}

class HandEditing : public Editor {
protected:
    void start(const Document& plant = sapling().document) {
        must(savePlant(plant, folder / "sapling.plant"));
        open(pathText(folder / "sapling.plant"));
        // Software OpenGL draws this quickest.
        child<QAction>("skeleton").trigger();
        ASSERT_TRUE(QTest::qWaitForWindowExposed(surface()));
        original = document();
    }

    QWindow* surface() {
        for (QWindow* found : window->windowHandle()->findChildren<QWindow*>())
            if (found->inherits("meristem::SceneWindow"))
                return found;
        throw std::runtime_error("OpenGL 3.3 is missing");
    }

    Lens lens() { return child<Viewport>().lens().value(); }
    QPoint pixelOf(glm::vec3 point) { return lens().project(point).value().toPoint(); }
    PartSelection& selection() { return child<HandTools>().selection(); }
    const std::vector<HandEdit>& edits() { return document().edits.all(); }

    const Skeleton& shown() {
        settle();
        return model().plant()->skeleton();
    }

    std::vector<Stem> stems(std::string_view node) {
        std::vector<Stem> found;
        std::ranges::copy_if(shown().stems, std::back_inserter(found),
                             [&](const Stem& stem) { return document().nodes[stem.node].name == node; });
        return found;
    }

    std::vector<Organ> organs(std::string_view node) {
        const Skeleton& skeleton = shown();
        std::vector<Organ> found;
        std::ranges::copy_if(skeleton.organs, std::back_inserter(found), [&](const Organ& organ) {
            return document().nodes[skeleton.prototypes[organ.prototype].node].name == node;
        });
        return found;
    }

    StemSample on(std::string_view node, std::size_t index, float along) {
        const Stem stem = stems(node).at(index);
        return shown().sampleAt(stem, along);
    }
    StemSample limb(std::size_t index, float along) { return on("limbs", index, along); }
    QPoint limbPixel(std::size_t index, float along = 0.4F) { return pixelOf(limb(index, along).position); }

    /// On the midrib of an organ.
    QPoint pixelOf(const Organ& organ) {
        glm::vec3 sum{0};
        const Mesh& mesh = *shown().prototypes[organ.prototype].mesh;
        for (const Vertex& vertex : mesh.vertices)
            sum += vertex.position / static_cast<float>(mesh.vertices.size());
        return pixelOf(organ.placement.position + organ.placement.rotation * (organ.placement.scale * sum));
    }

    void point(QPoint at, Qt::KeyboardModifiers keys = {}) {
        QTest::mouseEvent(QTest::MouseMove, surface(), Qt::NoButton, keys, at);
    }
    void tap(QPoint at, Qt::KeyboardModifiers keys = {}) {
        QTest::mouseClick(surface(), Qt::LeftButton, keys, at);
    }
    void hold(QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) {
        QTest::mousePress(surface(), Qt::LeftButton, keys, from);
        for (int step = 1; step <= 6; ++step)
            point(from + (to - from) * step / 6, keys);
    }
    void drop(QPoint at, Qt::KeyboardModifiers keys = {}) {
        QTest::mouseRelease(surface(), Qt::LeftButton, keys, at);
    }
    void pull(QPoint from, QPoint by, Qt::KeyboardModifiers keys = {}) {
        hold(from, from + by, keys);
        drop(from + by, keys);
    }

    static double pixelsBetween(QPoint a, QPoint b) { return QLineF(a, b).length(); }

    /// Whether anything is painted over a point of the plant.
    bool isLit(QPoint at) {
        const QImage overlay = child<Viewport>().overlay();
        return !overlay.isNull() && qAlpha(overlay.pixel(at * overlay.devicePixelRatio())) > 0;
    }

    /// Checks that there is one step of this name, and undoes it.
    void expectOneStep(const QString& name) {
        EXPECT_EQ(model().history().index(), 1);
        EXPECT_EQ(model().history().undoText().toStdString(), name.toStdString());
        EXPECT_EQ(edits().size(), 1U);
        key(Qt::Key_Z, Qt::ControlModifier);
        EXPECT_TRUE(document() == original);
        EXPECT_EQ(hashOf(shown().samples), hashOf(grow(original).skeleton.samples));
    }

    static constexpr QPoint sky{12, 12};
    Document original;
};

} // namespace meristem
