# A tag such as v0.1.0 is tested, packaged on each system, and put into a draft release.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Compare the tag with the version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
        env:
          GROUNDPLAN_TEST_CHROMIUM: /usr/bin/google-chrome
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: groundplan-*.tgz
          if-no-files-found: error

  package:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            command: release/linux-unpacked/resources/bin/groundplan
          - os: macos-15
            command: release/mac-arm64/Groundplan.app/Contents/Resources/bin/groundplan
          - os: windows-2025
            command: release/win-unpacked/resources/bin/groundplan.cmd
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run package
      - name: Apply a sample with the packaged command line
        env:
          GROUNDPLAN: ${{ matrix.command }}
        run: |
          cp -R assets/samples/first-steps sample
          "$GROUNDPLAN" -chdir=sample apply -auto-approve
          "$GROUNDPLAN" -chdir=sample plan -detailed-exitcode
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            release/*.AppImage
            release/*.deb
            release/*.dmg
            release/*.exe
          if-no-files-found: error

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sums=$(sha256sum groundplan-*)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" groundplan-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --draft --generate-notes
