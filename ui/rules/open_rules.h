#pragma once

#include "core/components/lsystem/lsystem.h"
#include "core/lsystem/outline.h"
#include "ui/model/editor_model.h"
#include "ui/model/latest_job.h"

namespace meristem {

/// The L-system that the rule editor shows: the last one selected. The editor's parts read and edit it here.
class OpenRules : public QObject {
    Q_OBJECT

public:
    explicit OpenRules(EditorModel& model);

    [[nodiscard]] EditorModel& model() const { return m_model; }
    /// Null while there is none.
    [[nodiscard]] const Node* node() const { return m_node ? &*m_node : nullptr; }
    [[nodiscard]] const std::string& text() const { return m_text; }
    [[nodiscard]] Notation notation() const { return m_notation; }
    [[nodiscard]] const Outline& outline() const { return m_outline; }

    /// From compiling the rules or else from growing them.
    [[nodiscard]] const std::optional<Error>& error() const;
    /// The steps that the last rules without an error ask for.
    [[nodiscard]] double textSteps() const { return m_textSteps; }
    [[nodiscard]] bool followsTextSteps() const;
    [[nodiscard]] double steps() const;

    /// If it changes the steps that the text asks for, the node goes back to following them.
    bool setText(const QString& action, std::string text, EditorModel::Series series = {});
    /// Other rules altogether, which the old ones' step and notation do not suit.
    void replaceText(std::string text);
    void set(const QString& action, std::size_t parameter, Value value);

Q_SIGNALS:
    /// Another node, or none. changed() follows.
    void switched();
    void changed();
    /// The same node, with other values.
    void edited();
    /// By replaceText().
    void replaced();
    /// The error or the text's steps may be new.
    void checked();

private:
    void followSelection();
    void show(NodeId id);
    void compile();
    void findGrowthError();

    EditorModel& m_model;
    std::optional<Node> m_node;
    std::string m_text;
    Notation m_notation = Notation::Meristem;
    Outline m_outline;
    std::optional<Error> m_compileError;
    std::optional<Error> m_growthError;
    double m_textSteps = 0;
    LatestJob m_compiler;
};

} // namespace meristem
