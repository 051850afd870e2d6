#include "ui/gallery/library.h"

#include "core/io/plant_file.h"
#include "ui/controls/text.h"

#include <QFile>
#include <QTextStream>

namespace meristem {

QString LibraryEntry::title() const {
    return toQString(labelFromKey(preset)).replace('-', ' ');
}

QImage LibraryEntry::thumbnail() const {
    return QImage(":/gallery/" + toQString(preset) + ".jpg");
}

bool LibraryEntry::matches(const QString& search) const {
    const QString text = QStringList{title(), toQString(preset), category, description}.join(' ');
    return std::ranges::all_of(search.simplified().split(' '),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

std::vector<LibraryEntry> libraryEntries() {
    std::vector<std::string> left = presetNames();
    std::vector<LibraryEntry> entries;
    QFile file(":/gallery/library.tsv");
    file.open(QIODevice::ReadOnly);
    for (QTextStream lines(&file); !lines.atEnd();)
        if (const QStringList fields = lines.readLine().split('\t');
            std::erase(left, fields[0].toStdString()) > 0)
            entries.push_back({fields[0].toStdString(), fields.value(1), fields.value(2)});
    for (const std::string& name : left)
        entries.push_back({name, QObject::tr("Other")});
    return entries;
}

} // namespace meristem
