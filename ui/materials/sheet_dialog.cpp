#include "ui/materials/sheet_dialog.h"

#include "core/texture/pixels.h"
#include "core/texture/sheet.h"
#include "core/texture/texture_image.h"
#include "ui/controls/text.h"
#include "ui/materials/sheet_view.h"
#include "ui/style/icons.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>

namespace meristem {
namespace {

constexpr int previewSide = 110;

struct ReadSheet {
    std::shared_ptr<const Texture> texture;
    QImage picture;
    std::vector<TurnedBox> leaves;
};

Result<ReadSheet> readSheet(const ImageFile& colour, const ImageFile& opacity) {
    return loadSheet(colour.path, opacity.path).map([](Texture sheet) {
        const auto texture = std::make_shared<const Texture>(std::move(sheet));
        QImage picture = imageOf(*texture);
        constexpr int largestShown = 2400;
        if (std::max(picture.width(), picture.height()) > largestShown)
            picture =
                picture.scaled(largestShown, largestShown, Qt::KeepAspectRatio, Qt::SmoothTransformation);
        return ReadSheet{texture, picture, findLeaves(*texture)};
    });
}

/// One below the other, as cards will wear them.
QImage previewsOf(const Texture& sheet, std::span<const TurnedBox> picks) {
    constexpr int step = previewSide + 10;
    QImage column(previewSide, step * static_cast<int>(picks.size()) + 1,
                  QImage::Format_ARGB32_Premultiplied);
    column.fill(Qt::transparent);
    QPainter painter(&column);
    for (int i = 0; i < std::ssize(picks); ++i) {
        const glm::ivec2 size = glm::max(
            glm::ivec2(picks[i].size * (previewSide / std::max(picks[i].size.x, picks[i].size.y))), 1);
        const QImage leaf = imageOf(cutFromSheet(sheet, MapKind::Colour, sizeOf(sheet), picks[i], 2 * size));
        painter.drawImage((previewSide - size.x) / 2, i * step + previewSide - size.y,
                          leaf.scaled(size.x, size.y, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }
    return column;
}

} // namespace

SheetDialog::SheetDialog(const ImageFile& colour, const ImageFile& opacity, const Picks& picks,
                         QWidget* parent)
    : QDialog(parent), m_view(new SheetView(picks.boxes)), m_previews(new QLabel),
      m_status(plainLabel(tr("Looking for leaves…"))), m_error(new ErrorLabel) {
    setWindowTitle(tr("Pick leaves"));
    resize(980, 720);
    m_status->setObjectName("status");

    auto* tools = new QHBoxLayout;
    const auto addTool = [&](const QString& name, const QString& symbol, const QString& text, auto act) {
        auto* button = new QPushButton(icon(symbol), text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, m_view, act);
        tools->addWidget(button);
        return button;
    };
    addTool("pickAll", "check2-all", tr("Pick all"), &SheetView::pickAll);
    addTool("clear", "x-lg", tr("Pick none"), &SheetView::clear);
    tools->addStretch();
    const std::array forCurrent{
        addTool("turn", "arrow-clockwise", tr("Quarter turn"), [this] { m_view->turnCurrent(90); }),
        addTool("flip", "arrow-down-up", tr("Swap ends"), [this] { m_view->turnCurrent(180); }),
        addTool("remove", "trash", tr("Remove"), &SheetView::removeCurrent)};
    forCurrent.back()->setShortcut(QKeySequence::Delete);
    const auto enableTools = [=, this] {
        for (QPushButton* button : forCurrent)
            button->setEnabled(m_view->hasCurrent());
    };
    enableTools();
    connect(m_view, &SheetView::changed, this, enableTools);
    connect(m_view, &SheetView::changed, this, &SheetDialog::showPicks);

    m_previews->setAlignment(Qt::AlignTop | Qt::AlignHCenter);
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFixedWidth(previewSide + 30);
    scroller->setWidget(m_previews);
    auto* middle = new QHBoxLayout;
    middle->addWidget(m_view, 1);
    middle->addWidget(scroller);

    QLabel* hint = plainLabel(tr("Click a leaf to pick it, or drag a box around it. The dot belongs at the "
                                 "foot of the stalk: drag it there to turn the box."),
                              Tone::Dim);
    hint->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_status, 1);
    bottom->addWidget(buttons);

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(tools);
    layout->addLayout(middle, 1);
    layout->addWidget(m_error);
    layout->addWidget(hint);
    layout->addLayout(bottom);

    m_reading.start([=](const std::stop_token&) { return readSheet(colour, opacity); },
                    [this](const Result<ReadSheet>& sheet) {
                        m_status->clear();
                        if (!sheet)
                            return m_error->report(toQString(sheet.error().message));
                        m_sheet = sheet->texture;
                        m_view->setSheet(sheet->picture, sheet->leaves);
                    });
}

Picks SheetDialog::picks() const {
    return {m_view->picks()};
}

void SheetDialog::showPicks() {
    if (!m_sheet)
        return;
    m_status->setText(
        tr("%1 found, %2 picked").arg(m_view->found().size()).arg(m_view->picks().size()) +
        (m_view->picks().size() == mostPicks ? tr(", which is the most that a material takes") : QString()));
    m_previewing.start([sheet = m_sheet, boxes = m_view->picks()](
                           const std::stop_token&) { return previewsOf(*sheet, boxes); },
                       [this](const QImage& column) { m_previews->setPixmap(QPixmap::fromImage(column)); });
}

} // namespace meristem
