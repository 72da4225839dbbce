# Shared by the scripts and .ci/run. Everything here talks on standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_folder=$root/build
build_options=()

# need GROUP...: installs what is missing from those groups of packages.txt.
need() {
  local groups=" $* " group names name wanted=() missing=()
  while read -r group names; do
    [[ $groups == *" $group "* ]] && read -ra names <<<"$names" && wanted+=("${names[@]}")
  done <"$root/scripts/packages.txt"

  if ! command -v apt-get >/dev/null; then
    [[ -n ${TYPEIN_HAVE_PACKAGES:-} ]] && return
    echo "typein: this is not Debian. Install your system's equivalents of these packages," >&2
    echo "then run this again with TYPEIN_HAVE_PACKAGES=1: ${wanted[*]}" >&2
    exit 2
  fi

  local installed
  installed=$'\n'$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "${wanted[@]}" 2>/dev/null || true)
  for name in "${wanted[@]}"; do
    [[ $installed == *$'\n'"$name installed"* ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0

  echo "typein: installing ${missing[*]}" >&2
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  # Standard input belongs to the BASIC program.
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Installs what web/package-lock.json lists, unless that has been done since it last changed.
need_npm_packages() {
  command -v npm >/dev/null || need node
  [[ $root/web/node_modules/.package-lock.json -nt $root/web/package-lock.json ]] && return
  npm --prefix "$root/web" ci --silent --no-audit --no-fund </dev/null >&2
}

# Makes what follows work on build-sanitized/ instead of build/.
choose_sanitized_build() {
  need sanitize
  build_folder=$root/build-sanitized
  build_options=(-DCMAKE_CXX_COMPILER=clang++ -DTYPEIN_SANITIZE=ON)
}

# configure [CMAKE OPTION...]: sets up the build folder, or changes its options.
configure() {
  local generator=(-G Ninja)
  [[ -f $build_folder/CMakeCache.txt ]] && generator=()
  cmake -S "$root" -B "$build_folder" "${generator[@]}" "${build_options[@]}" --log-level=WARNING "$@" </dev/null >&2
}

# build [CMAKE BUILD OPTION...]
build() {
  cmake --build "$build_folder" --parallel "$(nproc)" "$@" </dev/null >&2
}
