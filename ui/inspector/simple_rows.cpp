#include "core/base/overloaded.h"
#include "core/base/path_text.h"
#include "core/io/import/imported_model.h"
#include "ui/controls/curve_editor.h"
#include "ui/inspector/parameter_row.h"
#include "ui/style/icons.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFileDialog>
#include <QImageReader>
#include <QPushButton>
#include <QToolButton>

namespace meristem {
namespace {

class ToggleRow : public ParameterRow {
public:
    explicit ToggleRow(const Binding& target) : ParameterRow(target) {
        connect(m_box, &QCheckBox::clicked, this, [this](bool on) { commit(on); });
        setField(m_box, Label::Beside);
    }

private:
    void display(const Value& value) override { m_box->setChecked(std::get<bool>(value)); }

    QCheckBox* m_box = new QCheckBox;
};

class ChoiceRow : public ParameterRow {
public:
    explicit ChoiceRow(const Binding& target) : ParameterRow(target) {
        for (const std::string& choice : target.parameter.choices)
            m_box->addItem(toQString(labelFromKey(choice)));
        connect(m_box, &QComboBox::activated, this, [this](int index) { commit(Choice{index}); });
        setField(m_box, Label::Beside);
    }

private:
    void display(const Value& value) override { m_box->setCurrentIndex(std::get<Choice>(value).index); }

    QComboBox* m_box = quietComboBox();
};

class DrawingRow : public ParameterRow {
public:
    explicit DrawingRow(const Binding& target)
        : ParameterRow(target), m_editor(new CurveEditor(toQString(target.parameter.label()),
                                                         target.parameter.slider, target.parameter.shapes)) {
        connect(&m_editor->canvas(), &CurveCanvas::drawingChosen, this, &DrawingRow::commit);
        connect(&m_editor->canvas(), &CurveCanvas::dragChanged, this, &DrawingRow::setDragging);
        m_editor->addToTitle(resetButton());
        addLine(m_editor);
    }

private:
    void display(const Value& value) override { m_editor->setDrawing(value); }

    CurveEditor* m_editor;
};

class ColourRow : public ParameterRow {
public:
    explicit ColourRow(const Binding& target) : ParameterRow(target) {
        connect(m_swatch, &QPushButton::clicked, this, &ColourRow::pick);
        setField(m_swatch, Label::Beside);
    }

private:
    static QColor toQColor(const Value& value) {
        const glm::u8vec3 srgb = std::get<Colour>(value).srgb;
        return {srgb.r, srgb.g, srgb.b};
    }

    /// The plant follows the dialog, and all of it is one undo step.
    void pick() {
        const Value before = shown();
        QColorDialog dialog(toQColor(before), this);
        connect(&dialog, &QColorDialog::currentColorChanged, this, [this](const QColor& colour) {
            commit(Colour{glm::u8vec3(colour.red(), colour.green(), colour.blue())});
        });
        setDragging(true);
        if (dialog.exec() == QDialog::Rejected)
            commit(before);
        setDragging(false);
    }

    void display(const Value& value) override {
        const QColor colour = toQColor(value);
        m_swatch->setText(colour.name());
        m_swatch->setStyleSheet(
            QString(
                "QPushButton { background: %1; color: %2; border: none; border-radius: 4px; padding: 4px }")
                .arg(colour.name(), qGray(colour.rgb()) > 140 ? "black" : "white"));
    }

    QPushButton* m_swatch = new QPushButton;
};

/// A row for an ImageFile or a MeshFile.
template <typename File>
class FileRow : public ParameterRow {
public:
    FileRow(const Binding& target, const QString& symbol, const QString& title, const QString& filter)
        : ParameterRow(target) {
        m_button->setIcon(icon(symbol));
        resetButton()->setToolTip(tr("Use no file"));
        connect(m_button, &QPushButton::clicked, this, [=, this] {
            const QString file = QFileDialog::getOpenFileName(
                this, title, toQString(pathText(std::get<File>(shown()).path)), filter);
            if (!file.isEmpty())
                commit(File{QFileInfo(file).filesystemAbsoluteFilePath()});
        });
        setField(m_button, Label::Beside);
    }

private:
    void display(const Value& value) override {
        const std::filesystem::path& path = std::get<File>(value).path;
        m_button->setText(path.empty() ? tr("Choose…") : menuText(toQString(pathText(path.filename()))));
        m_button->setToolTip(path.empty() ? QString() : plainToolTip(toQString(pathText(path))));
    }

    QPushButton* m_button = new QPushButton;
};

QString imageFilter() {
    return QObject::tr("Images (*.%1)").arg(QImageReader::supportedImageFormats().join(" *."));
}

ParameterRow* makeImageRow(const Binding& binding) {
    return new FileRow<ImageFile>(binding, "image", QObject::tr("Choose an image"), imageFilter());
}

ParameterRow* makeMeshRow(const Binding& binding) {
    return new FileRow<MeshFile>(
        binding, "badge-3d", QObject::tr("Choose a mesh"),
        QObject::tr("Meshes (*%1)").arg(toQString(fmt::to_string(fmt::join(meshExtensions, " *")))));
}

class TextRow : public ParameterRow {
public:
    explicit TextRow(const Binding& target) : ParameterRow(target) {
        m_button->setIcon(icon("pencil"));
        connect(m_button, &QPushButton::clicked, this, [this] {
            // The row may stand on a group.
            binding().model.select({binding().node});
            Q_EMIT binding().model.textRequested();
        });
        setField(m_button, Label::Beside);
    }

private:
    void display(const Value&) override {}

    QPushButton* m_button = new QPushButton(tr("Edit"));
};

} // namespace

ImageFile chooseImage(QWidget* parent, const QString& title) {
    const QString file = QFileDialog::getOpenFileName(parent, title, {}, imageFilter());
    return file.isEmpty() ? ImageFile{} : ImageFile{QFileInfo(file).filesystemAbsoluteFilePath()};
}

ParameterRow* makeRow(const Binding& binding) {
    return std::visit<ParameterRow*>(
        Overloaded{[&](const Number&) { return makeNumberRow(binding); },
                   [&](bool) { return new ToggleRow(binding); },
                   [&](Choice) { return new ChoiceRow(binding); },
                   [&](const Curve&) { return new DrawingRow(binding); },
                   [&](const Profile&) { return new DrawingRow(binding); },
                   [&](Colour) { return new ColourRow(binding); },
                   [&](const ImageFile&) { return makeImageRow(binding); },
                   [&](const MeshFile&) { return makeMeshRow(binding); },
                   [&](MaterialRef) { return makeMaterialRow(binding); },
                   [&](const PlaceFormula&) { return makePlaceFormulaRow(binding); },
                   [&](const Lattice&) { return makeLatticeRow(binding); },
                   [&](const Picks&) { return makePicksRow(binding); },
                   [&](const Text&) { return new TextRow(binding); },
                   [&](const CurveSet&) { return makeCurveSetRow(binding); },
                   [&](const Files&) { return makeFilesRow(binding); }},
        binding.parameter.initial);
}

} // namespace meristem
