# Gates a driver's pull requests: four shards, then one report.
# It assumes runners with a GPU and with texcoord-cts installed. Put your own build in place of `make`.
# Each shard builds the driver in a folder of its own; their common label tells `merge` that it is one source.
name: texcoord-cts
on: pull_request

jobs:
  shard:
    runs-on: self-hosted
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: make
      - run: >
          texcoord-cts run --library driver/libEGL.so.1 --require-hardware
          --baseline ci/texcoord-failures.csv --label "$GITHUB_SHA"
          --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out shard
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard

  report:
    runs-on: self-hosted
    needs: shard
    if: ${{ !cancelled() }}
    steps:
      - run: rm -rf shards results
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - run: texcoord-cts merge shards/* --out results
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results
          path: results
