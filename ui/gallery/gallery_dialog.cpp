#include "ui/gallery/gallery_dialog.h"

#include "ui/gallery/tile_list.h"
#include "ui/style/icons.h"
#include "ui/window/document_files.h"

#include <QApplication>
#include <QCheckBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QWindow>

namespace meristem {
namespace {

const char* const atStartKey = "library/atStart";
constexpr int sideWidth = 180;

} // namespace

GalleryDialog::GalleryDialog(DocumentFiles& files, QWidget* parent)
    : QDialog(parent), m_files(files), m_search(new QLineEdit), m_categories(new QListWidget),
      m_tiles(new TileList({186, 186}, 2, [this](int row) {
          closeAnd([name = m_entries[row].preset](DocumentFiles& to) { to.openPreset(name); });
      })) {
    setObjectName("library");
    setWindowTitle(tr("Library"));
    m_search->setObjectName("search");
    m_search->setAccessibleName(tr("Search"));
    m_search->setPlaceholderText(tr("Search %1 plants").arg(m_entries.size()));
    m_search->setClearButtonEnabled(true);
    m_search->addAction(icon("search", theme::dimText), QLineEdit::LeadingPosition);
    m_tiles->setAccessibleName(tr("Plants"));
    for (const LibraryEntry& entry : m_entries) {
        m_tiles->addTile(entry.title(), entry.description);
        m_tiles->setPicture(m_tiles->count() - 1, entry.thumbnail());
    }
    listCategories();

    auto* layout = new QGridLayout(this);
    layout->setSpacing(10);
    layout->addWidget(m_search, 0, 1);
    layout->addWidget(m_tiles, 1, 1);
    layout->addWidget(m_categories, 0, 0, 2, 1);
    layout->addLayout(makeFooter(), 2, 0, 1, 2);
    setTabOrder(m_search, m_tiles);
    setTabOrder(m_tiles, m_categories);
    m_search->setFocus();
    for (QWidget* widget : std::initializer_list<QWidget*>{m_search, m_tiles, m_categories})
        widget->installEventFilter(this);

    connect(m_categories, &QListWidget::currentRowChanged, this, &GalleryDialog::filter);
    connect(m_search, &QLineEdit::textChanged, this, [this] {
        // A search must not miss a plant because of a category that was chosen before it.
        if (!m_search->text().isEmpty())
            m_categories->setCurrentRow(0);
        filter();
    });
    filter();
    const QSize around = layout->minimumSize() - m_tiles->minimumSize();
    resize((m_tiles->sizeFor(5, 3) + around - QSize(0, 70)).boundedTo(screen()->availableSize() * 0.92));
    // At start, the main window has no place yet to be centred on.
    if (parent && parent->windowHandle() && !parent->windowHandle()->isExposed())
        move(screen()->availableGeometry().center() - rect().center());
}

bool GalleryDialog::showsAtStart() {
    return QSettings().value(atStartKey, true).toBool();
}

void GalleryDialog::listCategories() {
    QStringList names{tr("All")};
    for (const LibraryEntry& entry : m_entries)
        names << entry.category;
    names.removeDuplicates();
    m_categories->setObjectName("categories");
    // The style sheet sets the height of the rows, which are laid out only once.
    m_categories->ensurePolished();
    m_categories->setAccessibleName(tr("Categories"));
    m_categories->setFixedWidth(sideWidth);
    m_categories->addItems(names);
    m_categories->setCurrentRow(0);
}

QLayout* GalleryDialog::makeFooter() {
    auto* footer = new QHBoxLayout;
    const auto addButton = [&](const QIcon& picture, const QString& text, const QString& name, auto pressed) {
        auto* button = new QPushButton(picture, text);
        button->setObjectName(name);
        footer->addWidget(button);
        connect(button, &QPushButton::clicked, this, pressed);
        button->installEventFilter(this);
        button->setAutoDefault(false);
        return button;
    };
    addButton(icon("file-earmark-plus"), tr(" &Empty plant"), "empty", [this] {
        closeAnd(&DocumentFiles::startEmpty);
    })->setShortcut(QKeySequence::New);
    addButton(icon("folder2-open"), tr(" &Open a file…"), "open", [this] {
        closeAnd(&DocumentFiles::chooseAndOpen);
    })->setShortcut(QKeySequence::Open);
    footer->addStretch();
    auto* atStart = new QCheckBox(tr("&Show at start"));
    atStart->setObjectName("at-start");
    atStart->setChecked(showsAtStart());
    connect(atStart, &QCheckBox::toggled, this, [](bool shows) { QSettings().setValue(atStartKey, shows); });
    footer->addWidget(atStart);
    footer->addSpacing(12);
    addButton({}, tr("Close"), "close", [this] { reject(); });
    return footer;
}

void GalleryDialog::filter() {
    const QString search = m_search->text().simplified();
    // Enter opens the best match: "pine" means the pine, and not the first plant with spines.
    const auto rank = [&](int row) {
        const QString title = m_entries[row].title();
        return title.startsWith(search, Qt::CaseInsensitive) ? 0
               : title.contains(search, Qt::CaseInsensitive) ? 1
                                                             : 2;
    };
    int best = -1;
    for (int row = 0; row < m_tiles->count(); ++row) {
        const bool shows = m_entries[row].matches(search) &&
                           (m_categories->currentRow() <= 0 ||
                            m_entries[row].category == m_categories->currentItem()->text());
        m_tiles->setRowHidden(row, !shows);
        if (shows && (best < 0 || rank(row) < rank(best)))
            best = row;
    }
    m_tiles->setCurrentRow(best);
    m_tiles->scrollToItem(m_tiles->currentItem());
    m_tiles->setPlaceholder(tr("No plant matches “%1”.").arg(search.left(60)));
}

bool GalleryDialog::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto& key = static_cast<QKeyEvent&>(*event);
    const bool isEnter = key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
    if (auto* button = qobject_cast<QPushButton*>(watched)) {
        if (isEnter)
            button->click();
        return isEnter;
    }
    const bool types =
        key.key() == Qt::Key_Backspace ||
        (!key.text().isEmpty() && key.text().front().isPrint() && !key.modifiers().testFlag(Qt::AltModifier));
    if (watched == m_search && isEnter) {
        m_tiles->chooseCurrent();
    } else if (watched == m_search ? key.key() == Qt::Key_Down || key.key() == Qt::Key_PageDown
                                   : watched == m_categories && (isEnter || key.key() == Qt::Key_Right)) {
        m_tiles->setFocus();
    } else if (watched != m_search && types) {
        m_search->setFocus();
        QApplication::sendEvent(m_search, event);
    } else {
        return false;
    }
    return true;
}

void GalleryDialog::closeAnd(std::function<void(DocumentFiles&)> action) {
    accept();
    QMetaObject::invokeMethod(
        &m_files, [&files = m_files, action = std::move(action)] { action(files); }, Qt::QueuedConnection);
}

} // namespace meristem
