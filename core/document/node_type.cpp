#include "core/document/node_type.h"

#include "core/base/text.h"

namespace meristem {

Result<std::size_t> NodeType::findParameter(std::string_view key) const {
    std::vector<std::string> keys;
    for (const Parameter& parameter : m_parameters) {
        if (sameWord(parameter.key, key))
            return keys.size();
        keys.push_back(parameter.key);
    }
    return fail({}, "a {} has no parameter '{}'. {}", m_info.key, key, suggestion(key, keys));
}

std::vector<Key<MaterialRef>> NodeType::materialKeys() const {
    std::vector<Key<MaterialRef>> keys;
    for (std::size_t i = 0; i < m_parameters.size(); ++i)
        if (std::holds_alternative<MaterialRef>(m_parameters[i].initial))
            keys.push_back({i});
    return keys;
}

NodeType::Group NodeType::group(std::string title) {
    m_group = std::move(title);
    return {};
}

Key<Number> NodeType::number(Number initial, Parameter parameter) {
    parameter.varies = m_info.role != Role::Root && m_info.role != Role::Material;
    return {declare(std::move(initial), std::move(parameter))};
}

Key<Number> NodeType::number(double initial, Parameter parameter) {
    return number(Number{initial}, std::move(parameter));
}

Key<Number> NodeType::integer(int initial, Parameter parameter) {
    parameter.whole = true;
    parameter.step = 1;
    return number(initial, std::move(parameter));
}

Key<Number> NodeType::uniform(Key<Number> key) {
    m_parameters[key.index].varies = false;
    return key;
}

Key<bool> NodeType::toggle(bool initial, Parameter parameter) {
    return {declare(initial, std::move(parameter))};
}

Key<Curve> NodeType::curve(std::vector<NamedShape> shapes, Parameter parameter) {
    return {declareDrawing(std::move(shapes), std::move(parameter))};
}

Key<Profile> NodeType::profile(std::vector<NamedShape> shapes, Parameter parameter) {
    return {declareDrawing(std::move(shapes), std::move(parameter))};
}

Key<Colour> NodeType::colour(Colour initial, Parameter parameter) {
    return {declare(initial, std::move(parameter))};
}

Key<ImageFile> NodeType::image(Parameter parameter) {
    return {declare(ImageFile{}, std::move(parameter))};
}

Key<MeshFile> NodeType::meshFile(Parameter parameter) {
    return {declare(MeshFile{}, std::move(parameter))};
}

Key<MaterialRef> NodeType::material(Parameter parameter) {
    return {declare(MaterialRef{}, std::move(parameter))};
}

Key<Text> NodeType::text(std::string initial, Parameter parameter) {
    return {declare(Text{std::move(initial)}, std::move(parameter))};
}

Key<CurveSet> NodeType::curveSet(Parameter parameter) {
    return {declare(CurveSet{}, std::move(parameter))};
}

Key<Files> NodeType::fileSet(Parameter parameter) {
    return {declare(Files{}, std::move(parameter))};
}

Key<PlaceFormula> NodeType::placeFormula(std::string initial, Parameter parameter) {
    return {declare(PlaceFormula{std::move(initial)}, std::move(parameter))};
}

Key<Picks> NodeType::pickSet(Parameter parameter) {
    return {declare(Picks{}, std::move(parameter))};
}

Key<Lattice> NodeType::lattice(std::vector<NamedShape> shapes, Parameter parameter) {
    return {declareDrawing(std::move(shapes), std::move(parameter))};
}

std::size_t NodeType::declare(Value initial, Parameter parameter) {
    parameter.initial = std::move(initial);
    parameter.group = m_group;
    m_parameters.push_back(std::move(parameter));
    return m_parameters.size() - 1;
}

std::size_t NodeType::declareDrawing(std::vector<NamedShape> shapes, Parameter parameter) {
    Value initial = shapes.front().shape;
    parameter.shapes = std::move(shapes);
    return declare(std::move(initial), std::move(parameter));
}

} // namespace meristem
