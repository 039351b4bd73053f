# Copy this to .github/workflows/skills.yaml. Set the repository variables
# SKILLSP_REPOSITORY and SKILLSP_REF to the git URL and the tag that you trust.
name: Skills
on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - name: Install skillsp
        env:
          REPOSITORY: ${{ vars.SKILLSP_REPOSITORY }}
          REF: ${{ vars.SKILLSP_REF }}
        run: |
          git clone --branch "$REF" "$REPOSITORY" "$RUNNER_TEMP/skillsp"
          go -C "$RUNNER_TEMP/skillsp" install .
      - run: skillsp check --no-home --format github
