# Not yet run: this file passes actionlint, but no release has been made with it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Ubuntu, so that the binary needs an older glibc.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          # With the C runtime inside, so that nothing has to be installed first.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -Ctarget-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --target "$TARGET"
      - name: Check that this platform plays the stored matches to the same digests
        run: '"target/$TARGET/release/tandem" replay verify replays/*.tandem'
      - name: Pack
        run: |
          name="tandem-${GITHUB_REF_NAME//\//-}-$TARGET"
          program="target/$TARGET/release/tandem"
          mkdir -p "$name/completions" dist
          for shell in bash zsh fish powershell; do
            "$program" completions "$shell" > "$name/completions/tandem.$shell"
          done
          cp -r README.md LICENSE-* docs "$name"
          if [ "$RUNNER_OS" = Linux ]; then
            mkdir "$name/desktop"
            cp assets/desktop/tandem.{desktop,svg,xml} "$name/desktop"
          fi
          if [ "$RUNNER_OS" = Windows ]; then
            cp "$program.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "$program" "$name"
            tar czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: tandem-${{ matrix.target }}
          path: dist/

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
          cargo +stable xtask web
          mkdir dist
          tar czf "dist/tandem-${GITHUB_REF_NAME//\//-}-web.tar.gz" -C target web
      - uses: actions/upload-artifact@v4
        with:
          name: tandem-web
          path: dist/
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  pages:
    if: github.ref_type == 'tag'
    needs: [build, site]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  publish:
    if: github.ref_type == 'tag'
    needs: [build, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: tandem-*
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum tandem-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes \
            --notes "The programs are not signed. docs/installing.md, in each archive, says how to open them." \
            tandem-* SHA256SUMS
