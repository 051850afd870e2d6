# Shared by the scripts that install, build and run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  g++ cmake ninja-build ccache
  qt6-base-dev qt6-3d-dev qt6-svg-dev libqt6opengl6-dev qt6-qpa-plugins qt6-image-formats-plugins
  libgl-dev libgl1-mesa-dri
  libassimp-dev zlib1g-dev libdeflate-dev libcli11-dev libexpected-dev libfmt-dev libglm-dev libtbb-dev
  libembree-dev libnanoflann-dev libstb-dev libutfcpp-dev libxsimd-dev libxxhash-dev nlohmann-json3-dev bootstrap-icons fonts-inter fonts-dejavu-core
)

# Installs those of these Debian packages that are missing. Standard output stays the program's own.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. If the build fails, install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}
