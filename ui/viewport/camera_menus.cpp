#include "ui/viewport/camera_menus.h"

#include "ui/style/icons.h"
#include "ui/viewport/scene_window.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>

namespace meristem {
namespace {

QKeyCombination onPad(Qt::Key key, Qt::KeyboardModifiers held = {}) {
    return (held | Qt::KeypadModifier) | key;
}

void addSides(QMenu& menu, SceneWindow& window) {
    struct Keys {
        Side side;
        Qt::Key row;
        Qt::Key pad;
    };
    for (const Qt::KeyboardModifiers held : {Qt::NoModifier, Qt::ControlModifier}) {
        for (const Keys& keys :
             {Keys{Side::Front, Qt::Key_6, Qt::Key_1}, Keys{Side::Top, Qt::Key_7, Qt::Key_7},
              Keys{Side::Right, Qt::Key_8, Qt::Key_3}}) {
            const Side side = held == Qt::NoModifier ? keys.side : opposite(keys.side);
            QAction* action = menu.addAction(nameOf(side), &window, [&window, side] {
                window.navigate([side](Navigator& navigator) { navigator.lookFrom(side); });
            });
            action->setShortcuts({held | keys.row, onPad(keys.pad, held)});
        }
        menu.addSeparator();
    }
}

void addTurns(QWidget& owner, SceneWindow& window) {
    constexpr float step = glm::radians(15.0F);
    for (const auto& [key, turn] : {std::pair(Qt::Key_4, glm::vec2(-step, 0)),
                                    {Qt::Key_6, {step, 0}},
                                    {Qt::Key_8, {0, step}},
                                    {Qt::Key_2, {0, -step}}})
        owner.addAction({}, onPad(key), &window, [&window, radians = turn] {
            window.navigate([radians](Navigator& navigator) { navigator.turn(radians); });
        });
}

} // namespace

QString nameOf(Side side) {
    const QString names[] = {QObject::tr("Front"), QObject::tr("Back"), QObject::tr("Right"),
                             QObject::tr("Left"),  QObject::tr("Top"),  QObject::tr("Bottom")};
    return names[static_cast<int>(side)];
}

QMenu* makeViewpointMenu(SceneWindow& window, QWidget& owner) {
    auto* menu = new QMenu(QObject::tr("Viewpoint"), &owner);
    menu->setIcon(icon("box"));
    menu->menuAction()->setToolTip(QObject::tr("Viewpoint\nLook from the front, a side or the top"));
    addSides(*menu, window);
    menu->addAction(QObject::tr("Opposite Side"), Qt::Key_9, &window,
                    [&window] { window.navigate(&Navigator::lookFromOpposite); });
    QAction* flat = menu->addAction(QObject::tr("Orthographic"), Qt::Key_5, &window,
                                    [&window] { window.navigate(&Navigator::toggleOrthographic); });
    flat->setCheckable(true);
    QObject::connect(menu, &QMenu::aboutToShow, &window,
                     [&window, flat] { flat->setChecked(window.view().camera.isOrthographic()); });
    addTurns(owner, window);
    return menu;
}

QMenu* makeSchemeMenu(SceneWindow& window, QWidget& owner) {
    static constexpr auto setting = "viewport/navigation";
    auto* menu = new QMenu(QObject::tr("Navigation"), &owner);
    menu->setIcon(icon("mouse2"));
    menu->setToolTipsVisible(true);
    auto* group = new QActionGroup(menu);
    for (const SchemeInfo& info : schemes()) {
        QAction* action = menu->addAction(info.name, &window, [&window, info] {
            window.setScheme(info.scheme);
            QSettings().setValue(setting, info.name);
        });
        action->setToolTip(info.help);
        action->setCheckable(true);
        group->addAction(action);
        if (info.scheme == Scheme::Meristem || QSettings().value(setting) == info.name) {
            action->setChecked(true);
            window.setScheme(info.scheme);
        }
    }
    return menu;
}

} // namespace meristem
