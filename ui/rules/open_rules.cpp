#include "ui/rules/open_rules.h"

#include "core/document/edits.h"

namespace meristem {
namespace {

struct Setting {
    std::size_t parameter;
    Value value;
};

Result<Document> with(Result<Document> document, NodeId node, const std::vector<Setting>& settings) {
    for (const auto& [parameter, value] : settings)
        if (document)
            document = setValue(std::move(*document), node, parameter, value);
    return document;
}

Setting followingText(const Node& node) {
    Number steps = node[lsystemType().steps];
    steps.value = -1;
    return {lsystemType().steps.index, std::move(steps)};
}

std::optional<double> writtenSteps(const Outline& outline) {
    const auto found = std::ranges::find(outline.constants, Constant::Meaning::Steps, &Constant::meaning);
    return found == outline.constants.end() ? std::nullopt : std::optional(found->value);
}

} // namespace

OpenRules::OpenRules(EditorModel& model) : m_model(model) {
    connect(&model, &EditorModel::selectionChanged, this, &OpenRules::followSelection);
    connect(&model, &EditorModel::documentChanged, this, [this] {
        show(m_node ? m_node->id : NodeId::None);
        followSelection();
    });
    connect(&model, &EditorModel::documentReplaced, this, [this] { show(NodeId::None); });
    connect(&model, &EditorModel::plantChanged, this, &OpenRules::findGrowthError);
}

const std::optional<Error>& OpenRules::error() const {
    return m_compileError ? m_compileError : m_growthError;
}

bool OpenRules::followsTextSteps() const {
    return !m_node || (*m_node)[lsystemType().steps].value < 0;
}

double OpenRules::steps() const {
    return followsTextSteps() ? m_textSteps : (*m_node)[lsystemType().steps].value;
}

bool OpenRules::setText(const QString& action, std::string text, EditorModel::Series series) {
    if (!m_node)
        return false;
    std::vector<Setting> settings;
    if (!followsTextSteps() && writtenSteps(outlineOf(text, m_notation)) != writtenSteps(m_outline))
        settings.push_back(followingText(*m_node));
    settings.push_back({lsystemType().rules.index, Text{std::move(text)}});
    return m_model.apply(action, with(m_model.document(), m_node->id, settings), series);
}

void OpenRules::replaceText(std::string text) {
    if (!m_node || text == m_text)
        return;
    const std::vector<Setting> settings{
        {lsystemType().rules.index, Text{std::move(text)}},
        {lsystemType().notation.index, Choice{static_cast<int>(NotationChoice::Automatic)}},
        followingText(*m_node)};
    if (m_model.apply(tr("Paste rules"), with(m_model.document(), m_node->id, settings)))
        Q_EMIT replaced();
}

void OpenRules::set(const QString& action, std::size_t parameter, Value value) {
    if (m_node)
        m_model.apply(action, setValue(m_model.document(), m_node->id, parameter, std::move(value)));
}

void OpenRules::followSelection() {
    if (const auto& selection = m_model.selection();
        !selection.empty() && isLSystem(*m_model.document().find(selection.back())))
        show(selection.back());
}

void OpenRules::show(NodeId id) {
    const Node* found = m_model.document().find(id);
    std::optional<Node> node = found && isLSystem(*found) ? std::optional(*found) : std::nullopt;
    if (node == m_node)
        return;
    const bool isAnother = !node || !m_node || node->id != m_node->id;
    m_node = std::move(node);
    std::string text = m_node ? (*m_node)[lsystemType().rules].text : "";
    if (isAnother || text != m_text)
        m_growthError.reset();
    m_text = std::move(text);
    m_notation = m_node ? lsystemType().notationOf(*m_node) : Notation::Meristem;
    m_outline = outlineOf(m_text, m_notation);
    compile();
    if (isAnother) {
        m_compileError.reset();
        m_textSteps = 0;
        Q_EMIT switched();
    }
    Q_EMIT changed();
    if (isAnother)
        findGrowthError();
    else
        Q_EMIT edited();
}

void OpenRules::compile() {
    if (!m_node)
        return m_compiler.cancel();
    Node node = *m_node;
    node.values[lsystemType().steps.index] = Number{-1};
    m_compiler.start(
        [node](const std::stop_token&) {
            return lsystemType().grammarOf(node).map(
                [&](const Grammar& grammar) { return lsystemType().stepsOf(node, grammar); });
        },
        [this](const Result<double>& steps) {
            m_compileError = steps ? std::nullopt : std::optional(steps.error());
            m_textSteps = steps.value_or(m_textSteps);
            Q_EMIT checked();
        });
}

void OpenRules::findGrowthError() {
    m_growthError.reset();
    if (m_node && m_model.plant())
        for (const Problem& problem : m_model.plant()->problems)
            if (problem.node == m_node->id && !m_growthError)
                m_growthError = problem.error;
    Q_EMIT checked();
}

} // namespace meristem
