#!/bin/bash
# Installs the light package in a fresh environment outside the checkout, and runs its main job.
#   try-package.sh [WHAT]    WHAT is anything that pip installs. By default, packages/predict.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
max_megabytes=500
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"${PYTHON:-python3}" -m venv "$scratch/env"
"$scratch/env/bin/pip" install --quiet --constraint "$repository/constraints.txt" \
  "${1:-$repository/packages/predict}"
megabytes=$(du -sm "$scratch/env" | cut -f1)
echo "The environment takes $megabytes MB."
[ "$megabytes" -lt $max_megabytes ]

cd "$scratch"
unset PYTHONPATH
env/bin/python "$repository/tools/check_installed.py"
