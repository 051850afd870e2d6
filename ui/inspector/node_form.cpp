#include "ui/inspector/node_form.h"

#include "core/document/groups.h"
#include "ui/controls/folding_section.h"
#include "ui/graph/graph_style.h"
#include "ui/inspector/slider_buttons.h"
#include "ui/materials/swatch.h"
#include "ui/style/icons.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QToolButton>

namespace meristem {

NodeForm::NodeForm(EditorModel& model, const Node& node, NodeId group)
    : m_model(model), m_node(node.id), m_type(node.type), m_group(group), m_sliders(node.sliders),
      m_name(new QLineEdit) {
    auto* sections = new QWidget;
    auto* list = new QVBoxLayout(sections);
    list->setContentsMargins({});
    list->setSpacing(0);
    if (isGroup(node))
        addSliders(*list);
    else
        addParameters(*list);
    list->addStretch();
    refresh(node);

    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidget(sections);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildHeader());
    if (m_type->info().role == Role::Material)
        layout->addWidget(new Swatch(model, m_node));
    layout->addWidget(scroller);
}

QWidget* NodeForm::addRow(const Binding& binding, QWidget* button) {
    ParameterRow* editor = makeRow(binding);
    QWidget* line = button ? new QWidget : editor;
    if (button) {
        auto* layout = new QHBoxLayout(line);
        layout->setContentsMargins({});
        layout->setSpacing(1);
        layout->addWidget(button, 0, Qt::AlignTop);
        layout->addWidget(editor, 1);
        button->setObjectName(button->objectName() + '-' + editor->objectName());
    }
    m_rows.push_back({editor, binding.node, line});
    return line;
}

void NodeForm::addParameters(QVBoxLayout& list) {
    const std::span<const Parameter> parameters = m_type->parameters();
    FoldingSection* section = nullptr;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (i == 0 || parameters[i].group != parameters[i - 1].group)
            list.addWidget(section = new FoldingSection(toQString(parameters[i].group)));
        section->add(addRow({m_model, m_node, i, parameters[i]},
                            m_group == NodeId::None ? nullptr : makePin(m_model, m_group, m_node, i)));
    }
}

void NodeForm::addSliders(QVBoxLayout& list) {
    auto* section = new FoldingSection(tr("Sliders"));
    list.addWidget(section);
    for (const Slider& slider : m_sliders) {
        Parameter& parameter = m_renamed.emplace_back(
            m_model.document().find(slider.node)->type->parameters()[slider.parameter]);
        parameter.key = slider.name;
        section->add(addRow({m_model, slider.node, slider.parameter, parameter},
                            makeSliderMenu(m_model, m_node, slider)));
    }
    QLabel* hint =
        plainLabel(tr("To add a slider, open the group with a double click, select one of its nodes, and "
                      "click the pin beside a parameter."),
                   Tone::Dim);
    hint->setWordWrap(true);
    hint->setMargin(8);
    section->add(hint);
}

QWidget* NodeForm::buildHeader() {
    const NodeTypeInfo& info = m_type->info();
    auto* picture = new QLabel;
    picture->setPixmap(icon(toQString(info.icon), theme::accent).pixmap(QSize(36, 36) * 2));
    picture->setScaledContents(true);
    picture->setFixedSize(18, 18);

    m_name->setObjectName("name");
    m_name->setAccessibleName(tr("Name"));
    connect(m_name, &QLineEdit::editingFinished, this, [this] {
        if (!m_name->isModified())
            return;
        m_name->setModified(false);
        m_model.apply(tr("Rename"), renameNode(m_model.document(), m_node, m_name->text().toStdString()));
        if (const Node* node = m_model.document().find(m_node))
            refresh(*node);
    });

    auto* header = new QWidget;
    header->setObjectName("formHeader");
    header->setToolTip(plainToolTip(toQString(info.help)));
    auto* line = new QHBoxLayout(header);
    line->setContentsMargins(10, 5, 12, 5);
    line->addWidget(picture);
    line->addWidget(m_name, 1);
    line->addWidget(plainLabel(titleOf(*m_type), Tone::Dim));
    return header;
}

void NodeForm::refresh(const Node& node) {
    if (const QString name = toQString(node.name); name != m_name->text() && !m_name->isModified())
        m_name->setText(name);
    for (const Row& row : m_rows) {
        row.editor->refresh(row.node == node.id ? node : *m_model.document().find(row.node));
        row.line->setHidden(row.editor->isHidden());
    }
    // A row lies in the body of its section, which goes when none of its rows has an effect.
    std::map<QWidget*, bool> sections;
    for (const Row& row : m_rows)
        sections[row.line->parentWidget()->parentWidget()] |= !row.line->isHidden();
    for (const auto& [section, used] : sections)
        section->setVisible(used);
}

} // namespace meristem
