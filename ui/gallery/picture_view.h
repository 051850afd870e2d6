#pragma once

#include <QImage>
#include <QWidget>

namespace meristem {

/// Shows a picture as large as fits, over a chequerboard.
class PictureView : public QWidget {
public:
    PictureView();

    void setPicture(QImage picture);

protected:
    void paintEvent(QPaintEvent*) override;

private:
    QImage m_picture;
    QImage m_scaled;
};

} // namespace meristem
