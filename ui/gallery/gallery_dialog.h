#pragma once

#include "ui/gallery/library.h"

#include <QDialog>

class QLineEdit;
class QListWidget;

namespace meristem {

class DocumentFiles;
class TileList;

/// The presets as pictures, to start a plant from.
class GalleryDialog : public QDialog {
public:
    GalleryDialog(DocumentFiles& files, QWidget* parent);

    static bool showsAtStart();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listCategories();
    QLayout* makeFooter();
    void filter();
    /// Closes first, since what follows may ask about unsaved work.
    void closeAnd(std::function<void(DocumentFiles&)> action);

    DocumentFiles& m_files;
    std::vector<LibraryEntry> m_entries = libraryEntries();
    QLineEdit* m_search;
    QListWidget* m_categories;
    TileList* m_tiles;
};

} // namespace meristem
