#pragma once

#include "ui/controls/text.h"
#include "ui/model/editor_model.h"

class QComboBox;
class QToolButton;
class QVBoxLayout;

namespace meristem {

/// One parameter of one node.
struct Binding {
    EditorModel& model;
    NodeId node;
    std::size_t index;
    const Parameter& parameter;
};

/// The editor of one parameter. Its object name is the parameter's key.
class ParameterRow : public QWidget {
    Q_OBJECT

public:
    /// Shows the node's value, and shows the row only while that has an effect.
    virtual void refresh(const Node& node);

protected:
    explicit ParameterRow(const Binding& binding);

    virtual void display(const Value& value) = 0;

    [[nodiscard]] const Binding& binding() const { return m_binding; }
    [[nodiscard]] const Value& shown() const { return *m_shown; }
    [[nodiscard]] QToolButton* resetButton() const { return m_reset; }

    /// Lays out the first line: `field`, after the label if it shows none itself, and then the buttons.
    enum class Label { Inside, Beside };
    void setField(QWidget* field, Label label, QWidget* button = nullptr);
    void addLine(QWidget* widget);

    /// Edits the document, or says under the row why not.
    void commit(Value value);
    void setDragging(bool active) { m_binding.model.setGesture(active); }
    void refuse(const QString& reason) { m_error->report(reason); }

private:
    Binding m_binding;
    std::optional<Value> m_shown;
    QVBoxLayout* m_lines;
    QToolButton* m_reset;
    ErrorLabel* m_error;
};

ParameterRow* makeNumberRow(const Binding& binding);
ParameterRow* makeMaterialRow(const Binding& binding);
ParameterRow* makeCurveSetRow(const Binding& binding);
ParameterRow* makeFilesRow(const Binding& binding);
ParameterRow* makePlaceFormulaRow(const Binding& binding);
ParameterRow* makeLatticeRow(const Binding& binding);
ParameterRow* makePicksRow(const Binding& binding);
ParameterRow* makeRow(const Binding& binding);

/// Asks for an image file. Empty if the artist cancels.
ImageFile chooseImage(QWidget* parent, const QString& title);

/// A combo box that lets the wheel scroll the panel.
QComboBox* quietComboBox();

} // namespace meristem
