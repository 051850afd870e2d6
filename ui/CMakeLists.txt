file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(meristem_ui STATIC ${sources})
set_target_properties(meristem_ui PROPERTIES AUTOMOC ON)
# Without this, AUTOMOC overlooks a header that the glob has newly found.
file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/meristem_ui_autogen/timestamp)
target_link_libraries(meristem_ui
  PUBLIC meristem_core Qt6::Widgets
  PRIVATE Qt6::Concurrent Qt6::Svg Qt6::3DCore Qt6::3DRender)
target_precompile_headers(meristem_ui PRIVATE
  <QtWidgets/QtWidgets> <filesystem> <stop_token> <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>
  <tl/expected.hpp>)

file(GLOB artwork CONFIGURE_DEPENDS ${resources}/gallery/* ${resources}/shaders/* ${resources}/style/*)
qt_add_resources(meristem_ui artwork PREFIX / BASE ${resources} FILES ${artwork})
file(GLOB icons ${BOOTSTRAP_ICONS_DIR}/*.svg)
qt_add_resources(meristem_ui icons PREFIX /icons BASE ${BOOTSTRAP_ICONS_DIR} FILES ${icons})
