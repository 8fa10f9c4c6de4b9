# Sourced by the other scripts: what the project needs, and how to get it.

build_packages=(
  g++ cmake ninja-build pkg-config
  libglm-dev libfmt-dev libtbb-dev libhwy-dev libnanoflann-dev libtomlplusplus-dev libcli11-dev
  liblua5.4-dev nlohmann-json3-dev libutfcpp-dev libeigen3-dev libccd-dev
  libnlopt-cxx-dev libnlopt-dev librecast-dev libboost1.81-dev
  libimgui-dev libglfw3-dev libstb-dev libgif-dev python3-glad libgl1-mesa-dri fonts-inter
  doctest-dev librapidcheck-dev
)
no_display_packages=(xvfb xauth)
test_packages=(xdotool x11-xkb-utils fonts-wqy-microhei openbox parallel ccache)

imgui_backends=/usr/share/doc/libimgui-dev/examples/backends

is_debian_12() {
  (. /etc/os-release && [[ $ID == debian && $VERSION_ID == 12 ]]) 2>/dev/null
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "This needs root, and sudo is missing. As root, run: $*" >&2
    return 1
  fi
}

# Installs those of the named Debian packages that are missing. Elsewhere it only says what is needed.
need_packages() {
  if ! is_debian_12; then
    echo "This is not Debian 12, so nothing is installed for you. Install your system's equivalents of:" >&2
    echo "$*" | fold -sw 100 | sed 's/^/  /' >&2
    return
  fi
  local package missing=()
  for package; do
    if [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) != installed ]] ||
       [[ $package == libimgui-dev && ! -f $imgui_backends/imgui_impl_glfw.cpp ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}" >&2
  {
    flock 9 # Two scripts may run at once, and apt would refuse the second.
    as_root apt-get update -qq >&2
    # Slim images leave out the documentation folders, which hold Dear ImGui's back ends.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --reinstall \
      -o 'Dpkg::Options::=--path-include=/usr/share/doc/libimgui-dev/*' "${missing[@]}" >/dev/null
  } 9</etc/os-release
}

# need_conda FOLDER PACKAGE...: makes FOLDER an environment with those of conda-forge's packages, unless it is one.
need_conda() {
  [[ -f $1/packages && $(<"$1/packages") == "${*:2}" ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "This needs ${*:2} from conda-forge. Install micromamba (https://mamba.readthedocs.io), which will fetch them." >&2
    return 1
  fi
  echo "Installing ${*:2} in $1" >&2
  micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}" >/dev/null
  echo "${*:2}" >"$1/packages"
}

need_node_modules() {
  command -v npm >/dev/null || need_packages nodejs npm
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
}

# Unpacks the Debian source of each named package into FOLDER/NAME, from the archives that apt already uses.
need_sources() {
  local folder=$1 name missing=()
  for name in "${@:2}"; do [[ -d $folder/$name ]] || missing+=("$name"); done
  ((${#missing[@]})) || return 0
  need_packages dpkg-dev
  mkdir -p "$folder"/apt/{lists/partial,none}
  local apt=$(realpath "$folder/apt")
  local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o APT::Sandbox::User="$(id -un)")
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Component: main' |
    grep ' bookworm' | sort -u >"$apt/sources.list"
  apt-get "${options[@]}" update >&2
  for name in "${missing[@]}"; do
    (cd "$apt" && apt-get "${options[@]}" source --download-only --only-source "$name" &&
      dpkg-source --extract "$name"_*.dsc unpacked && mv unpacked "../$name") >"$apt/log" 2>&1 ||
      { cat "$apt/log" >&2; return 1; }
  done
}

# What third_party/from_source.cmake builds for both Windows and the browser, and what it takes from installed packages.
cross_sources=(fmtlib giflib highway imgui libccd lua5.4 nlopt recastnavigation)
cross_packages=(cmake ninja-build python3-glad fonts-inter libboost1.81-dev libcli11-dev libeigen3-dev libglm-dev
  libnanoflann-dev nlohmann-json3-dev libstb-dev libtomlplusplus-dev libutfcpp-dev doctest-dev)

# Copies the licences of all that is built into a program for another system to FOLDER. Further arguments are sources.
copy_licences() {
  local folder=$1 name
  mkdir -p "$folder"
  for name in "${cross_sources[@]}" "${@:2}"; do cp "build/sources/$name/debian/copyright" "$folder/$name.txt"; done
  for name in "${cross_packages[@]:2}"; do cp "/usr/share/doc/$name/copyright" "$folder/$name.txt"; done
}
