#pragma once

#include "core/base/file_stamp.h"
#include "ui/model/editor_model.h"
#include "ui/model/latest_job.h"
#include "ui/viewport/photo_card.h"
#include "ui/viewport/viewport.h"

class QMenu;

namespace meristem {

/// Keeps the viewport's photograph up with the document. The file is read off the UI thread.
class Photograph : public QObject {
    Q_OBJECT

public:
    Photograph(EditorModel& model, Viewport& viewport);

    [[nodiscard]] QMenu* menu() const { return m_menu; }
    /// Puts a picture behind the plant and turns to face it. One that cannot be read changes nothing.
    void use(const std::filesystem::path& file);

private:
    using Image = std::shared_ptr<const MipChain>;

    [[nodiscard]] const std::filesystem::path& wantedFile() const;
    void read(const std::filesystem::path& file, const std::function<void(const Image&)>& then);
    void followDocument();
    void reload();
    void show();
    void adjust();

    EditorModel& m_model;
    Viewport& m_viewport;
    QMenu* m_menu;
    QAction* m_shown = nullptr;
    std::filesystem::path m_file;
    std::optional<FileStamp> m_stamp;
    /// Of that file. Null while it is read, or if it cannot be.
    Image m_image;
    LatestJob m_reader;
};

} // namespace meristem
