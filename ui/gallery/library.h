#pragma once

#include <QImage>
#include <QString>

#include <string>
#include <vector>

namespace meristem {

struct LibraryEntry {
    std::string preset;
    QString category;
    QString description;

    [[nodiscard]] QString title() const;
    /// Null if it has none.
    [[nodiscard]] QImage thumbnail() const;
    /// Whether each word is somewhere in its title, its category or its description.
    [[nodiscard]] bool matches(const QString& search) const;
};

/// Every preset, category by category.
std::vector<LibraryEntry> libraryEntries();

} // namespace meristem
