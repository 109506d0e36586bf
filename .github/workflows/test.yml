name: test

on: [push, pull_request]

jobs:
  complete:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.12"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: make test

  # The light package as users install it. No source is on the path, so the tests import it too.
  predictors:
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install --constraint constraints.txt ./packages/predict
      - run: python tools/check_installed.py
      - run: python -m pip install --constraint constraints.txt pytest hypothesis
      - run: python -m pytest "@tests/predictors.args"
