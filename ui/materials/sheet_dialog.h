#pragma once

#include "core/document/document.h"
#include "core/texture/texture.h"
#include "ui/model/latest_job.h"

#include <QDialog>

class QLabel;

namespace meristem {

class ErrorLabel;
class SheetView;

/// Picks leaves from a scanned sheet.
class SheetDialog : public QDialog {
    Q_OBJECT

public:
    /// `opacity` may be empty.
    SheetDialog(const ImageFile& colour, const ImageFile& opacity, const Picks& picks, QWidget* parent);

    [[nodiscard]] Picks picks() const;

private:
    void showPicks();

    SheetView* m_view;
    QLabel* m_previews;
    QLabel* m_status;
    ErrorLabel* m_error;
    /// Null until it has been read.
    std::shared_ptr<const Texture> m_sheet;
    LatestJob m_reading;
    LatestJob m_previewing;
};

} // namespace meristem
