#!/bin/bash
# Makes .venv and installs Rhizoflow in it, with the versions of constraints.txt.
set -eo pipefail
. "$(dirname "$0")/packages.sh"

find_python() {
  for python in ${PYTHON:-} python3 python3.12 python3.11; do
    "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
  done
  return 1
}

if [ ! -x .venv/bin/pip ]; then
  find_python || { apt_install python3-venv && find_python; } ||
    ask_for "Rhizoflow needs Python 3.11 or later, with venv (or set PYTHON)." \
      "sudo apt-get install python3-venv"
  "$python" -m venv .venv
fi
.venv/bin/pip install --quiet --constraint constraints.txt --editable ".[dev]"
