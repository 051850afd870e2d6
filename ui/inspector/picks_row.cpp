#include "core/components/material.h"
#include "core/document/edits.h"
#include "ui/inspector/parameter_row.h"
#include "ui/materials/sheet_dialog.h"
#include "ui/style/icons.h"

#include <QPushButton>
#include <QToolButton>

namespace meristem {
namespace {

class PicksRow : public ParameterRow {
public:
    explicit PicksRow(const Binding& target) : ParameterRow(target) {
        m_button->setIcon(icon("bounding-box"));
        resetButton()->setToolTip(tr("Use the whole image"));
        connect(m_button, &QPushButton::clicked, this, &PicksRow::pick);
        setField(m_button, Label::Beside);
    }

private:
    /// With no colour map yet, it asks for the sheet first, and both undo as one.
    void pick() {
        const MaterialType& type = materialType();
        EditorModel& model = binding().model;
        const Node material = *model.document().find(binding().node);
        ImageFile sheet = material[type.colourMap];
        if (sheet.path.empty())
            sheet = chooseImage(this, tr("Choose a sheet of leaves"));
        if (sheet.path.empty())
            return;
        SheetDialog dialog(sheet, material[type.opacityMap], material[type.picks], this);
        if (dialog.exec() == QDialog::Accepted)
            model.apply(tr("Pick leaves"),
                        setValue(model.document(), material.id, type.colourMap.index, sheet)
                            .and_then([&](Document document) {
                                return setValue(std::move(document), material.id, type.picks.index,
                                                dialog.picks());
                            }));
    }

    void display(const Value& value) override {
        const std::size_t count = std::get<Picks>(value).boxes.size();
        m_button->setText(count == 0 ? tr("From a sheet…") : tr("%1 picked…").arg(count));
    }

    QPushButton* m_button = new QPushButton;
};

} // namespace

ParameterRow* makePicksRow(const Binding& binding) {
    return new PicksRow(binding);
}

} // namespace meristem
