# Copy this to .github/workflows/skills.yaml. Set the repository variables
# SKILLSP_REPOSITORY and SKILLSP_REF to the git URL and the tag that you trust.
name: Skills
on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      # This checks out the pull request merged into its base. That commit's
      # first parent, HEAD^, is the base, so two commits are history enough.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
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
      - name: Say what the change does
        run: skillsp diff HEAD^ --no-home --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Report new findings
        run: skillsp check --since HEAD^ --no-home --format github
