# Builds the packages for a tag such as v1.2.3, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: '17'
      - run: .ci/run

  package:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # The packages get this Java, which runs Joist faster than later ones do. See docs/performance.md.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: '17'
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: mvn --batch-mode --no-transfer-progress package -Pdist -DskipTests -pl cli -am
      - name: Install the wheel of the tag's version, convert a file and load a table
        run: |
          python -m pip install --no-index --find-links cli/target/dist "joist-cli==${GITHUB_REF_NAME#v}"
          joist convert samples/orders.jsonl -o orders.parquet
          joist load samples/orders.jsonl --warehouse lake --table shop.orders
      - name: Convert a file and load a table in the image
        if: runner.os == 'Linux'
        run: |
          docker load --input cli/target/dist/joist-*-image.tar
          joist() { docker run --rm --volume "$PWD/samples:/samples:ro" "joist:${GITHUB_REF_NAME#v}" "$@"; }
          joist convert /samples/orders.jsonl -o orders.parquet
          joist load /samples/orders.jsonl --warehouse lake --table shop.orders
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: cli/target/dist
          if-no-files-found: error

  release:
    needs: [test, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum joist* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Joist ${GITHUB_REF_NAME#v}" --notes 'See CHANGELOG.md.' joist* SHA256SUMS
