name: nightly

on:
  schedule:
    - cron: "17 18 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Each night adds to the trend of the one before.
concurrency: nightly

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 300
    # The script starts a Docker engine of its own, in a network namespace of its own.
    container: {image: "debian:12", options: --privileged --init --volume /root/.cache}
    env: {XDG_CACHE_HOME: /root/.cache, LANG: C.UTF-8}
    steps:
      - uses: actions/checkout@v5
      - run: .ci/nightly

  soak:
    runs-on: ubuntu-latest
    timeout-minutes: 340
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17", cache: maven}
      - run: ./chargeonce soak --for 5h --shard ${{ matrix.shard }}/4 --seed "$GITHUB_RUN_NUMBER" --out shard
      - if: always()
        uses: actions/upload-artifact@v4
        with: {name: "run-${{ matrix.shard }}", path: shard, retention-days: 14}
      - if: always()
        uses: actions/upload-artifact@v4
        with: {name: "result-${{ matrix.shard }}", path: shard/result.json, retention-days: 1}

  trend:
    needs: soak
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17", cache: maven}
      - uses: actions/download-artifact@v4
        with: {pattern: "result-*", path: shards}
      - uses: actions/cache/restore@v4
        with: {path: trend, key: "trend-${{ github.run_id }}-${{ github.run_attempt }}", restore-keys: trend-}
      - name: Merge the shards, and add the night to the trend
        run: |
          # With no shard at all, the verdict would be last night's.
          test -d shards
          if [ -d trend ]; then mv trend shards/earlier; fi
          ./chargeonce report shards/* --out trend
      - if: ${{ !cancelled() && hashFiles('trend/result.json') != '' }}
        run: cat trend/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('trend/result.json') != '' }}
        uses: actions/cache/save@v4
        with: {path: trend, key: "trend-${{ github.run_id }}-${{ github.run_attempt }}"}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: {name: trend, path: trend}
