#pragma once

#include "tests/support/plant_builder.h"
#include "tests/support/scratch_folder.h"
#include "ui/controls/value_slider.h"
#include "ui/graph/graph_panel.h"
#include "ui/inspector/inspector.h"
#include "ui/window/live_grower.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QTest>
#include <QTimer>

#include <gmock/gmock.h>

namespace meristem {

/// The share of the pixels that differ plainly.
inline double difference(const QImage& a, const QImage& b, int stride = 4) {
    int changed = 0;
    for (int y = 0; y < a.height(); y += stride)
        for (int x = 0; x < a.width(); x += stride)
            changed += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 24 ? 1 : 0;
    return 1.0 * stride * stride * changed / (a.width() * a.height());
}

/// The real main window, driven as an artist would.
class Editor : public testing::Test {
protected:
    static constexpr int patience = 60'000;

    void SetUp() override { QSettings().clear(); }

    void open(const std::string& input) {
        window = std::make_unique<MainWindow>(must(openInput(input)));
        window->show();
        activate();
        settle();
    }

    void activate() {
        window->activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    }

    /// Waits until the plant has caught up with the document.
    void settle() {
        ASSERT_TRUE(QTest::qWaitFor(
            [&] { return !child<LiveGrower>().isBusy() && !child<LiveGrower>().isBaking(); }, patience));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    EditorModel& model() { return window->model(); }
    const Document& document() { return model().document(); }

    template <typename T>
    const T& value(std::string_view node, std::string_view key) {
        const Node& found = *document().find(node);
        return std::get<T>(found.values[must(found.type->findParameter(key))]);
    }

    template <typename T>
    T& child(const QString& name = {}, const QObject* parent = nullptr) {
        T* found = (parent ? parent : window.get())->findChild<T*>(name);
        if (!found)
            throw std::runtime_error("there is no widget named " + name.toStdString());
        return *found;
    }

    /// The menu entry with this text.
    QAction& action(const QString& text, const QObject* parent = nullptr) {
        for (QAction* found : (parent ? parent : window.get())->findChildren<QAction*>())
            if (found->text().remove('&') == text)
                return *found;
        throw std::runtime_error("there is no action named " + text.toStdString());
    }

    /// A part of the inspector's row for a parameter, scrolled into view.
    template <typename T>
    T& field(const QString& key, const QString& name = {}) {
        settle();
        T& found = child<T>(name, &child<ParameterRow>(key));
        QCoreApplication::processEvents();
        child<QScrollArea>({}, &child<Inspector>()).ensureWidgetVisible(&found);
        return found;
    }

    ValueSlider& slider(const QString& key) { return field<ValueSlider>(key, "value"); }

    // Events go through the window, so that Qt routes them as it does a user's.
    void press(QWidget& on, QPoint at, Qt::MouseButton button = Qt::LeftButton) {
        QTest::mousePress(window->windowHandle(), button, {}, on.mapTo(window.get(), at));
    }
    void moveTo(QWidget& on, QPoint at) {
        QTest::mouseMove(window->windowHandle(), on.mapTo(window.get(), at));
    }
    void release(QWidget& on, QPoint at, Qt::MouseButton button = Qt::LeftButton) {
        QTest::mouseRelease(window->windowHandle(), button, {}, on.mapTo(window.get(), at));
    }
    void click(QWidget& on, QPoint at, Qt::MouseButton button = Qt::LeftButton) {
        press(on, at, button);
        release(on, at, button);
    }
    void click(QWidget& on) { click(on, on.rect().center()); }
    void dragWithoutDrop(QWidget& on, QPoint from, QPoint to) {
        press(on, from);
        for (int step = 1; step <= 5; ++step)
            moveTo(on, from + (to - from) * step / 5);
    }
    void drag(QWidget& on, QPoint from, QPoint to) {
        dragWithoutDrop(on, from, to);
        release(on, to);
    }
    void key(Qt::Key code, Qt::KeyboardModifiers keys = {}) {
        QTest::keyClick(window->windowHandle(), code, keys);
    }
    void type(QWidget& into, const QString& text) {
        click(into);
        key(Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), text);
    }
    void enter(QWidget& into, const QString& text) {
        type(into, text);
        key(Qt::Key_Return);
        settle();
    }

    QImage picture() {
        settle();
        return child<Viewport>().capture();
    }

    QWidget& graph() { return *child<GraphPanel>().view()->viewport(); }
    QPoint nodeCentre(std::string_view name) {
        return child<GraphPanel>().nodeCentre(document().find(name)->id);
    }
    void select(std::string_view name) { click(graph(), nodeCentre(name)); }

    using Answer = std::function<void(QDialog&)>;

    /// Runs `action`, and answers in turn the dialogs that it opens.
    void withDialogs(std::vector<Answer> answers, const std::function<void()>& action) {
        std::size_t next = 0;
        QPointer<QDialog> answered;
        QTimer watch;
        watch.callOnTimeout([&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (!dialog || dialog == answered || next == answers.size())
                return;
            answered = dialog;
            // From another event, since an answer may open the next dialog.
            QTimer::singleShot(0, dialog, [dialog, answer = answers[next++]] { answer(*dialog); });
        });
        watch.start(5);
        action();
        EXPECT_TRUE(QTest::qWaitFor([&] { return next == answers.size(); }, 5000));
        if (window->isVisible())
            activate();
        settle();
    }

    static Answer chooseFile(const std::filesystem::path& path) {
        return [path](QDialog& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(toQString(pathText(path)));
            dialog.accept();
        };
    }

    static Answer pressButton(QMessageBox::StandardButton button, const std::string& expectedText = {}) {
        return [=](QDialog& dialog) {
            auto& box = dynamic_cast<QMessageBox&>(dialog);
            EXPECT_THAT(box.text().toStdString(), testing::HasSubstr(expectedText));
            box.button(button)->click();
        };
    }

    const ScratchFolder folder;
    std::unique_ptr<MainWindow> window;
};

} // namespace meristem
