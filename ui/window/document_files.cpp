#include "ui/window/document_files.h"

#include "core/base/path_text.h"
#include "core/components/catalogue.h"
#include "core/io/arbaro/arbaro_import.h"
#include "core/io/lsystem_import.h"
#include "ui/controls/text.h"
#include "ui/gallery/library.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace meristem {
namespace {

const char* const recentKey = "recentFiles";
constexpr int mostRecentFiles = 10;

QStringList recentFiles() {
    return QSettings().value(recentKey).toStringList();
}

QString plantFilter() {
    return QObject::tr("Meristem plants (*.plant)");
}

void showNotes(QWidget& window, const std::vector<Error>& notes) {
    QStringList lines;
    for (Error note : notes) {
        note.place.file.clear();
        lines << toQString(note.text());
        lines.back()[0] = lines.back()[0].toUpper();
    }
    auto* box =
        new QMessageBox(QMessageBox::Information, QObject::tr("Notes on the import"),
                        QObject::tr("The file is open. These parts of it are not used as they stand."),
                        QMessageBox::Ok, &window);
    box->setTextFormat(Qt::PlainText);
    box->setInformativeText(lines.join(".\n\n") + '.');
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace

void finishTyping() {
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        if (focused->isVisible())
            focused->setFocus();
    }
}

QString askForSaveFile(QWidget* parent, const QString& title, const QString& suggestion,
                       const QString& filter, const QString& suffix) {
    QFileDialog dialog(parent, title, suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

DocumentFiles::DocumentFiles(EditorModel& model, QWidget& window) : m_model(model), m_window(window) {
    connect(&model.history(), &QUndoStack::cleanChanged, this,
            [this](bool clean) { m_window.setWindowModified(!clean); });
    setFile({}, tr("untitled"));
}

void DocumentFiles::adopt(Input input) {
    setFile(input.file.empty() ? QString() : QFileInfo(input.file).absoluteFilePath(), toQString(input.name));
    if (input.isImported)
        m_file.clear();
    m_model.reset(std::move(input.document));
    if (!input.notes.empty())
        QMetaObject::invokeMethod(
            this, [this, notes = input.notes] { showNotes(m_window, notes); }, Qt::QueuedConnection);
}

void DocumentFiles::replaceWith(Result<Input> input) {
    if (input)
        adopt(std::move(*input));
    else
        showError(&m_window, tr("The plant could not be opened"), input.error());
}

void DocumentFiles::startEmpty() {
    if (mayDiscard())
        adopt({emptyDocument(), {}, tr("untitled").toStdString()});
}

void DocumentFiles::openPreset(const std::string& name) {
    if (mayDiscard())
        replaceWith(loadPreset(name).map([&](Document document) {
            return Input{std::move(document), {}, name};
        }));
}

void DocumentFiles::open(const QString& file) {
    if (mayDiscard())
        replaceWith(openInput(QFileInfo(file).absoluteFilePath().toStdString()));
}

void DocumentFiles::chooseAndOpen() {
    if (const QString file = QFileDialog::getOpenFileName(
            &m_window, tr("Open a plant"), folder(),
            tr("Plants, L-systems and species (*.plant *.l *.txt *.xml);;") + plantFilter() +
                tr(";;L-systems (*.l *.txt);;Arbaro species (*.xml);;All files (*)"));
        !file.isEmpty())
        open(file);
}

bool DocumentFiles::save() {
    return m_file.isEmpty() ? saveAs() : saveTo(m_file);
}

bool DocumentFiles::saveAs() {
    const QString file = askForSaveFile(&m_window, tr("Save the plant"),
                                        QDir(folder()).filePath(m_name + ".plant"), plantFilter(), "plant");
    // Under such a name it would replace the file that it came from, and be read as such a file itself.
    if (const auto path = QFileInfo(file).filesystemFilePath(); isLSystemFile(path) || isArbaroFile(path)) {
        showError(&m_window, tr("The plant could not be saved"),
                  {fmt::format("that is a name for {}. End it in .plant",
                               isArbaroFile(path) ? "an Arbaro species" : "an L-system's rules"),
                   {file.toStdString()}});
        return false;
    }
    return !file.isEmpty() && saveTo(file);
}

bool DocumentFiles::saveTo(const QString& file) {
    finishTyping();
    if (const auto written = savePlant(m_model.document(), QFileInfo(file).filesystemAbsoluteFilePath());
        !written) {
        showError(&m_window, tr("The plant could not be saved"), written.error());
        return false;
    }
    m_model.history().setClean();
    setFile(file, QFileInfo(file).completeBaseName());
    Q_EMIT saved(file);
    return true;
}

bool DocumentFiles::mayDiscard() {
    finishTyping();
    if (m_model.history().isClean())
        return true;
    QMessageBox question(QMessageBox::Question, tr("Unsaved changes"),
                         tr("Save the changes to “%1”?").arg(m_name),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void DocumentFiles::setFile(const QString& file, const QString& name) {
    m_file = file;
    m_name = name;
    m_window.setWindowTitle(QString(name).replace("[*]", "[*][*]") + "[*] – Meristem");
    if (file.isEmpty())
        return;
    QStringList recent = recentFiles();
    recent.removeAll(file);
    recent.prepend(file);
    QSettings().setValue(recentKey, recent.mid(0, mostRecentFiles));
}

QString DocumentFiles::folder() const {
    const QString file = m_file.isEmpty() ? recentFiles().value(0) : m_file;
    return file.isEmpty() ? QDir::homePath() : QFileInfo(file).absolutePath();
}

void DocumentFiles::fillPresetMenu(QMenu& menu) {
    QMenu* category = nullptr;
    for (const LibraryEntry& entry : libraryEntries()) {
        if (!category || category->title() != menuText(entry.category))
            category = menu.addMenu(menuText(entry.category));
        category->addAction(entry.title(), this, [this, name = entry.preset] { openPreset(name); });
    }
}

void DocumentFiles::fillRecentMenu(QMenu& menu) {
    menu.clear();
    for (const QString& file : recentFiles())
        menu.addAction(menuText(QDir::toNativeSeparators(file)), this, [this, file] { open(file); });
    if (menu.isEmpty()) {
        menu.addAction(tr("No recent files"))->setEnabled(false);
        return;
    }
    menu.addSeparator();
    menu.addAction(tr("Clear the list"), this, [] { QSettings().remove(recentKey); });
}

} // namespace meristem
