#include "ui/tools/tool.h"

#include <QObject>

namespace meristem {

std::span<const ToolInfo> tools() {
    using enum Handling;
    static const ToolInfo all[] = {
        {Tool::Select, "select", QObject::tr("Select"), "cursor", Qt::Key_Q, Click, true, Qt::ArrowCursor,
         QObject::tr("Click a part. Shift adds, Ctrl+drag draws a box, a double click takes a flower.")},
        {Tool::Bend, "bend", QObject::tr("Bend or move"), "arrows-move", Qt::Key_W, DragPart, true,
         Qt::SizeAllCursor,
         QObject::tr("Drag any point of a stem to bend it, or a leaf or flower to move it.")},
        {Tool::Slide, "slide", QObject::tr("Slide"), "arrow-down-up", Qt::Key_G, DragPart, false,
         Qt::SizeAllCursor,
         QObject::tr(
             "Drag a stem along its parent, or across to go around it. A trunk moves over the ground.")},
        {Tool::Turn, "turn", QObject::tr("Turn"), "arrow-clockwise", Qt::Key_E, DragPart, true,
         Qt::OpenHandCursor,
         QObject::tr("Drag a part to aim it. Ctrl+drag sideways rolls it about its length.")},
        {Tool::Resize, "resize", QObject::tr("Lengthen or scale"), "arrows-angle-expand", Qt::Key_R, DragPart,
         true, Qt::SizeBDiagCursor,
         QObject::tr("Drag a part away from its base to make it larger, or towards it for smaller.")},
        {Tool::Thicken, "thicken", QObject::tr("Thicken"), "border-width", Qt::Key_T, DragPart, false,
         Qt::SizeHorCursor,
         QObject::tr("Drag a stem to the right to thicken it, or to the left to thin it.")},
        {Tool::Reseed, "reseed", QObject::tr("Reseed a stem"), "dice-3", Qt::Key_V, Click, false,
         Qt::PointingHandCursor,
         QObject::tr("Click a stem to grow it, and all that it carries, another way.")},
        {Tool::Prune, "prune", QObject::tr("Prune"), "scissors", Qt::Key_X, Click, true,
         Qt::PointingHandCursor, QObject::tr("Click a part to remove it. All that is red goes with it.")},
        {Tool::Cut, "cut", QObject::tr("Cut across"), "slash-lg", Qt::Key_C, Stroke, false, Qt::CrossCursor,
         QObject::tr("Draw a line to cut every stem that crosses it. Alt+drag orbits.")},
        {Tool::Draw, "draw", QObject::tr("Draw a stem"), "pencil", Qt::Key_D, Stroke, false, Qt::CrossCursor,
         QObject::tr("Draw from a stem or from the ground. A pen's pressure sets the thickness.")},
        {Tool::Brush, "brush", QObject::tr("Foliage brush"), "brush", Qt::Key_B, Stroke, false,
         Qt::CrossCursor, QObject::tr("Paint over stems. Ctrl swaps Add and Thin.")}};
    return all;
}

const ToolInfo& infoOf(Tool tool) {
    return tools()[static_cast<std::size_t>(tool)];
}

} // namespace meristem
