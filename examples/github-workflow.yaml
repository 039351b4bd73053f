# Copy this to .github/workflows/skills.yaml. Replace OWNER and COMMIT with the
# copy of skillsp on GitHub that you trust.
name: Skills
on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/skillsp@COMMIT
