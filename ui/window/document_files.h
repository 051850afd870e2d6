#pragma once

#include "core/io/plant_file.h"
#include "ui/model/editor_model.h"

class QMenu;
class QWidget;

namespace meristem {

/// Opens and saves the model's document, keeps the window's title, and never drops unsaved work unasked.
class DocumentFiles : public QObject {
    Q_OBJECT

public:
    DocumentFiles(EditorModel& model, QWidget& window);

    /// Replaces the document without asking.
    void adopt(Input input);

    void startEmpty();
    void openPreset(const std::string& name);
    void open(const QString& file);
    void chooseAndOpen();
    bool save();
    bool saveAs();

    /// Offers to save, if there is a need. False if the artist would rather stay.
    bool mayDiscard();

    void fillPresetMenu(QMenu& menu);
    void fillRecentMenu(QMenu& menu);

    /// The file's name without its extension, or the preset's.
    [[nodiscard]] const QString& name() const { return m_name; }
    /// The file's folder, or else the last one used.
    [[nodiscard]] QString folder() const;

Q_SIGNALS:
    void saved(const QString& file);

private:
    void replaceWith(Result<Input> input);
    bool saveTo(const QString& file);
    void setFile(const QString& file, const QString& name);

    EditorModel& m_model;
    QWidget& m_window;
    QString m_file;
    QString m_name;
};

/// Commits a value that is still being typed.
void finishTyping();

/// Asks for a file to write, and adds `suffix` to a name without one before it asks about overwriting.
QString askForSaveFile(QWidget* parent, const QString& title, const QString& suggestion,
                       const QString& filter, const QString& suffix);

} // namespace meristem
