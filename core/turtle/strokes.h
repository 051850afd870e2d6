#pragma once

#include "core/turtle/drawing.h"
#include "core/turtle/state.h"

namespace meristem::turtle {

/// A straight piece of a stem. A radius below zero is that many times a unit that is chosen at the end: a
/// pixel, or a thickness that suits the drawing.
struct Stroke {
    glm::dvec3 from;
    glm::dvec3 to;
    float startRadius;
    float endRadius;
    const Frame& frame;
    const Lineage& lineage;
    ColourIndex colour;
    /// Zero to go by the thickness.
    std::uint16_t sides;
    /// It may lengthen the piece before it, if that runs the same way.
    bool merges;
};

/// Of the first stem within the brackets that a [ of this id opens.
PartName branchName(std::uint64_t bracket, const Setup& setup);

/// Joins strokes into stems.
class Strokes {
public:
    explicit Strokes(const Setup& setup) : m_setup(setup) {}

    /// Carries on the stem that `grip` leads, or else starts one on it. Leaves `grip` at the stroke's end.
    void add(Grip& grip, const Stroke& stroke);
    /// Changes the radius at the end of the stem that `grip` leads, unless something grows there.
    void taper(const Grip& grip, float radius);
    /// Keeps the point where it is. The attachment counts samples until resolve() has seen it.
    Attachment attach(const Grip& grip);

    [[nodiscard]] std::size_t stemCount() const { return m_runs.size(); }
    [[nodiscard]] std::size_t jointCount() const { return m_knots.size() - m_runs.size(); }

    /// Fills in the stems and their tips, given how large the whole drawing is. Returns the unit of widths.
    float finish(Drawing& drawing, float size) const;
    static void resolve(Attachment& attachment, const Drawing& drawing);

private:
    struct Knot {
        glm::vec3 position;
        float radius;
        float birth;
        std::uint32_t run;
    };

    struct Run {
        std::uint64_t id;
        PartName name;
        /// The stems that have started on it outside brackets.
        std::uint32_t followers;
        glm::quat frame;
        /// Of its last joint.
        glm::dvec3 direction;
        Grip parent;
        std::uint32_t lastKnot;
        float growth;
        std::uint16_t joints;
        std::uint16_t sides;
        ColourIndex colour;
        bool continuesParent;
        /// Its last joint is evenly thick, and nothing grows at its end.
        bool mayLengthen;
        bool endIsHeld;
    };

    PartName nameNext(const Grip& grip);
    void start(Grip& grip, const Stroke& stroke, bool continues);
    void addKnot(Grip& grip, const Knot& knot);
    /// The joint below tapers to the stroke's width or, if that is far off, the stem gets a shoulder.
    void changeRadius(Grip& grip, const Stroke& stroke, glm::dvec3 direction, double length);
    /// Gathers each stem's samples, and returns the step that made each.
    Buffer<float> layOut(Drawing& drawing) const;
    void orient(Drawing& drawing) const;
    void chooseSides(Drawing& drawing) const;
    void closeEnds(Drawing& drawing, std::span<const float> births) const;

    const Setup& m_setup;
    Buffer<Knot> m_knots;
    Buffer<Run> m_runs;
    std::size_t m_strokes = 0;
    /// The stems that have started on none, outside brackets.
    std::uint32_t m_trunks = 0;
    bool m_branches = false;
};

} // namespace meristem::turtle
