# Tests gmtool and builds its program on each system. A tag that begins with v also makes a release of the three.
name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest, file: gmtool.exe }
          - { system: macos, runner: macos-latest, file: gmtool }
          # A program runs only on a Linux as new as the one that built it.
          - { system: linux, runner: ubuntu-22.04, file: gmtool }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      # The stored match files must arrive byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[test,program]"
      - name: Build the program, and try it
        run: |
          python -m PyInstaller --noconfirm .ci/program.spec
          python tests/program.py "dist/${{ matrix.file }}"
      - name: Pack it
        # A bare download would lose its permission to run.
        run: |
          mkdir downloads
          if [ "${{ matrix.system }}" = windows ]; then
            cp dist/gmtool.exe downloads/
          else
            (cd dist && zip "../downloads/gmtool-${{ matrix.system }}.zip" gmtool)
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: gmtool-${{ matrix.system }}
          path: downloads/*
      - run: python -m pytest

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: downloads
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
