#pragma once

#include "core/editing/gestures.h"
#include "core/editing/pose.h"
#include "tests/support/plant_builder.h"

namespace meristem {

/// Edits a plant by hand, as the tools do.
class Sculptor {
public:
    explicit Sculptor(PlantBuilder start) : builder(std::move(start)) { regrow(); }

    /// Call it after changing the document.
    void regrow() {
        plant = std::make_shared<Plant>(m_pipeline.run(builder.document, {}, Baking::Draft).value());
        if (!plant->problems.empty())
            throw std::runtime_error(plant->problems.front().error.text());
        m_parts.emplace(plant);
    }

    EditId apply(HandEdit edit) {
        edit.id = nextEditId(builder.document);
        builder.document = must(putEdit(builder.document, edit));
        regrow();
        return edit.id;
    }

    void set(std::string_view assignment) {
        builder.set(assignment);
        regrow();
    }

    [[nodiscard]] const PlantParts& parts() const { return m_parts.value(); }
    [[nodiscard]] std::size_t applied(EditId edit) const { return plant->pose->applied.at(edit); }

    /// Those of a node that are shown, the oldest first.
    [[nodiscard]] std::vector<Part> partsOf(std::string_view node) const {
        std::vector<Part> found = parts().within([](glm::vec3) { return true; }, Pickable::All);
        std::erase_if(found, [&](Part part) { return parts().nodeOf(part) != builder.id(node); });
        return found;
    }

    [[nodiscard]] Part named(PartName name) const { return parts().find({&name, 1}).at(0); }
    [[nodiscard]] const Stem& stem(Part part) const { return parts().skeleton().stems.at(part.index); }
    [[nodiscard]] StemSample at(Part part, float along) const {
        return parts().skeleton().sampleAt(stem(part), along);
    }
    [[nodiscard]] Grab grab(Part part, float along) const { return {part, along, at(part, along).position}; }

    /// Draws a line through some points. Without a stem, it starts on the ground.
    PartName draw(const std::optional<Grab>& from, const std::vector<glm::vec3>& points) {
        std::vector<StrokePoint> stroke;
        stroke.reserve(points.size());
        for (const glm::vec3 point : points)
            stroke.push_back({point});
        const HandEdit edit = must(gesture::draw(parts(), builder.document, from, stroke));
        apply(edit);
        return std::get<Draw>(edit.changes[0].change).name;
    }

    PlantBuilder builder;
    std::shared_ptr<const Plant> plant;

private:
    Pipeline m_pipeline{Axes::Omit, {}, Naming::All};
    std::optional<PlantParts> m_parts;
};

/// The screen is the XY plane, in centimetres.
inline std::optional<glm::vec2> fromTheFront(glm::vec3 point) {
    return glm::vec2(point) * 100.F;
}

} // namespace meristem
