#!/bin/bash
# Checks the shortlist page's scripts: their layout, their style and their types.
# `node_modules/.bin/prettier --write FILE` mends the layout.
set -eo pipefail
cd "$(dirname "$0")/.."
. tools/packages.sh

command -v npm >/dev/null || apt_install nodejs npm ||
  ask_for "The page's scripts are checked with Node.js." "sudo apt-get install nodejs npm"
if ! cmp -s package.json node_modules/installed.json; then
  npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error
  cp package.json node_modules/installed.json
fi

scripts=src/rhizoflow/report/shortlist/static
PATH=$PWD/node_modules/.bin:$PATH
prettier --check --log-level warn "$scripts"/*.{js,ts}
eslint --max-warnings 0 "$scripts"
tsc
