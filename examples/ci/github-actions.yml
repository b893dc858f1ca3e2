# For your own repository's .github/workflows. It needs ci/suite.json with its hashes, and two
# repository variables: ASSAY_REPOSITORY, as owner/name, and ASSAY_COMMIT, in full.
name: Golden images
on: [push, pull_request]

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4

      - id: package
        uses: actions/cache@v4
        with:
          path: assay/out
          key: assay-debian-12-${{ vars.ASSAY_COMMIT }}
      - if: steps.package.outputs.cache-hit != 'true'
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.ASSAY_REPOSITORY }}
          ref: ${{ vars.ASSAY_COMMIT }}
          path: assay
      - if: steps.package.outputs.cache-hit != 'true'
        run: assay/dev package
      - run: apt-get update && apt-get install -y ./assay/out/assay_*.deb mesa-vulkan-drivers

      # Your engine takes the place of this step. It leaves a dump for each case in dumps/NAME.
      - name: Draw
        run: |
          assay export ci/face.json -o bundle
          assay-vulkan bundle -o dumps/face

      - name: Check
        run: assay suite ci/suite.json --candidates dumps --junit results.xml --report pages
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: golden-reports
          path: |
            results.xml
            pages
