# Sourced by the set-up scripts.

# apt_install PACKAGE...: fails at once, asking nothing, without apt or the right to use it.
apt_install() {
  command -v apt-get >/dev/null || return 1
  local as_root=()
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || return 1
    as_root=(sudo -n)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

ask_for() {
  printf '%s Run this, then try again:\n  %s\n' "$1" "$2" >&2
  exit 2
}
