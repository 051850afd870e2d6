#include "ui/window/export_dialog.h"

#include "core/document/visibility.h"
#include "core/evaluate/baking/card_baker.h"
#include "ui/controls/buttons.h"
#include "ui/controls/text.h"
#include "ui/window/document_files.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QtConcurrentRun>

namespace meristem {
namespace {

struct Format {
    const char* suffix;
    const char* title;
    bool mayEmbed;
    bool isMesh = true;
};

constexpr Format formats[] = {{"fbx", QT_TR_NOOP("FBX: Maya, 3ds Max, Blender, Unity, Unreal"), true},
                              {"glb", QT_TR_NOOP("GLB: glTF in one file"), false},
                              {"gltf", QT_TR_NOOP("glTF: with its data beside it"), true},
                              {"obj", QT_TR_NOOP("OBJ: with an MTL file"), false},
                              {"csv", QT_TR_NOOP("CSV: positions, for an instancer"), false, false}};

int formatOf(const QString& file) {
    const QString suffix = QFileInfo(file.trimmed()).suffix().toLower();
    const auto* found =
        std::ranges::find_if(formats, [&](const Format& format) { return suffix == format.suffix; });
    return found == std::end(formats) ? -1 : static_cast<int>(found - formats);
}

} // namespace

ExportDialog::ExportDialog(Document document, const QString& name, const QString& folder, QWidget* parent)
    : QDialog(parent), m_document(std::move(document)), m_name(name),
      m_folder(QSettings().value("export/folder", folder).toString()), m_file(new QLineEdit),
      m_format(new QComboBox), m_split(new QComboBox), m_embed(new QCheckBox(tr("Inside the file"))),
      m_form(buildForm()), m_progress(new QProgressBar), m_error(new ErrorLabel) {
    setWindowTitle(tr("Export"));
    setMinimumWidth(520);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_start = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    m_start->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
    connect(&m_job, &QFutureWatcherBase::finished, this, &ExportDialog::finish);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_form);
    if (const std::vector<std::string> names = namesLeftOut(withSoloThroughCards(m_document));
        !names.empty()) {
        QLabel* note =
            plainLabel(tr("Left out because of hide or solo: %1")
                           .arg(toQString(fmt::format("{:.400}", fmt::to_string(fmt::join(names, ", "))))),
                       Tone::Error);
        note->setObjectName("left-out");
        note->setWordWrap(true);
        layout->addWidget(note);
    }
    layout->addWidget(m_error);
    layout->addStretch();
    layout->addWidget(m_progress);
    layout->addWidget(buttons);
    setRunning(false);
}

ExportDialog::~ExportDialog() {
    m_stop.request_stop();
    m_job.waitForFinished();
}

QWidget* ExportDialog::buildForm() {
    const QSettings settings;
    for (const Format& format : formats)
        m_format->addItem(tr(format.title), format.suffix);
    m_format->setCurrentIndex(std::max(m_format->findData(settings.value("export/format")), 0));
    m_split->addItems({tr("One for the whole plant"), tr("One for each node"), tr("One for each material")});
    m_split->setCurrentIndex(std::clamp(settings.value("export/split").toInt(), 0, m_split->count() - 1));
    m_embed->setChecked(settings.value("export/embed").toBool());
    m_file->setObjectName("file");
    m_file->setText(m_folder.filePath(m_name + '.' + m_format->currentData().toString()));
    followFileName();
    connect(m_format, &QComboBox::activated, this, &ExportDialog::followFormat);
    connect(m_file, &QLineEdit::textChanged, this, &ExportDialog::followFileName);

    QToolButton* browse = iconButton("folder2-open", tr("Browse…"), "browse");
    connect(browse, &QToolButton::clicked, this, [this] {
        const QString suffix = m_format->currentData().toString();
        if (const QString file = askForSaveFile(this, tr("Export to"), m_file->text(), "*." + suffix, suffix);
            !file.isEmpty())
            m_file->setText(m_confirmed = file);
    });
    auto* fileLine = new QHBoxLayout;
    fileLine->addWidget(m_file);
    fileLine->addWidget(browse);

    auto* form = new QWidget;
    auto* rows = new QFormLayout(form);
    rows->addRow(tr("File"), fileLine);
    rows->addRow(tr("Format"), m_format);
    rows->addRow(tr("Objects"), m_split);
    rows->addRow(tr("Textures"), m_embed);
    return form;
}

void ExportDialog::followFormat() {
    const QString file = m_file->text().trimmed();
    m_file->setText((formatOf(file) < 0 ? file : file.left(file.lastIndexOf('.'))) + '.' +
                    m_format->currentData().toString());
}

void ExportDialog::followFileName() {
    if (const int format = formatOf(m_file->text()); format >= 0)
        m_format->setCurrentIndex(format);
    m_embed->setEnabled(formats[m_format->currentIndex()].mayEmbed);
    m_split->setEnabled(formats[m_format->currentIndex()].isMesh);
}

void ExportDialog::setRunning(bool running) {
    m_form->setDisabled(running);
    m_start->setDisabled(running);
    m_progress->setVisible(running);
    m_progress->setValue(0);
}

void ExportDialog::accept() {
    if (m_job.isRunning())
        return;
    followFormat();
    const QFileInfo file(m_folder, m_file->text());
    if (file.isFile() && file.absoluteFilePath() != m_confirmed) {
        QMessageBox question(QMessageBox::Question, tr("Export"),
                             tr("“%1” already exists. Replace it?").arg(file.fileName()),
                             QMessageBox::Yes | QMessageBox::No, this);
        question.setTextFormat(Qt::PlainText);
        question.setDefaultButton(QMessageBox::No);
        if (question.exec() != QMessageBox::Yes)
            return;
    }

    m_error->report({});
    setRunning(true);
    m_stop = {};
    const ExportOptions options{static_cast<Split>(m_split->currentIndex()),
                                formats[m_format->currentIndex()].mayEmbed && m_embed->isChecked(),
                                m_name.toStdString()};
    const Progress progress{m_stop.get_token(), [bar = m_progress](float share) {
                                QMetaObject::invokeMethod(
                                    bar, [=] { bar->setValue(static_cast<int>(100 * share)); },
                                    Qt::QueuedConnection);
                            }};
    m_job.setFuture(QtConcurrent::run([=, this, path = file.filesystemAbsoluteFilePath()]() -> Outcome {
        try {
            return exportPlant(m_document, path, options, progress);
        } catch (const std::bad_alloc&) {
            return fail({}, "there is not enough memory for this export");
        }
    }));
}

void ExportDialog::reject() {
    if (m_form->isEnabled())
        QDialog::reject();
    else
        m_stop.request_stop();
}

void ExportDialog::finish() {
    setRunning(false);
    const Outcome outcome = m_job.result();
    if (!outcome)
        return m_stop.stop_requested() ? QDialog::reject()
                                       : m_error->report(toQString(outcome.error().text()));
    m_written = *outcome;
    QSettings settings;
    settings.setValue("export/folder", QFileInfo(m_written.front()).absolutePath());
    settings.setValue("export/format", m_format->currentData());
    settings.setValue("export/split", m_split->currentIndex());
    settings.setValue("export/embed", m_embed->isChecked());
    QDialog::accept();
}

} // namespace meristem
