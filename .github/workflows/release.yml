name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - run: make release REPOSITORY_URL="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          if-no-files-found: error
          path: |
            dist/plugfence-*
            dist/plugfence.rb
            dist/install.sh
            dist/SHA256SUMS

  test:
    needs: build
    strategy:
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm }
          - { platform: macos-x86_64, runner: macos-15-intel }
          - { platform: macos-aarch64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist
      - name: Let bubblewrap make user namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the archive
        run: sh dist/install.sh --prefix "$RUNNER_TEMP/prefix" dist/plugfence-*-"$PLATFORM".tar.gz
      - name: Run the end-to-end tests on its binary
        run: make e2e BINARY="$RUNNER_TEMP/prefix/bin/plugfence"
      - name: Scan in the container
        if: runner.os == 'Linux'
        run: |
          mkdir "$RUNNER_TEMP/image"
          tar -xzf dist/plugfence-*-"$PLATFORM".tar.gz -C "$RUNNER_TEMP/image" --strip-components 1
          docker build --file "$RUNNER_TEMP/image/Containerfile" --tag plugfence "$RUNNER_TEMP/image"
          docker run --rm --read-only --network none --cap-drop ALL \
            --volume "$PWD/fixtures/demo:/work:ro" plugfence scan weather

  publish:
    needs: [ci, test]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist
      - name: Publish the files that were tested
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
