version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocritic
    - intrange
    - makezero
    - modernize
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(fmt\.Print.*|print|println|os\.Std(out|err)|log\.(Print|Fatal|Panic).*)$
          msg: only internal/app/cli prints; take an io.Writer or return the text
    gocritic:
      disabled-checks: [argOrder] # it takes a set of characters for a needle
    nolintlint:
      require-explanation: true
      require-specific: true
    # The floors of docs/architecture.md: a package imports only from its own and
    # those below. Tests may reach up, to run a case from end to end.
    depguard:
      rules:
        protocol:
          files: [$all, "!**/server/**", "!**/internal/dev/**", "!$test"]
          deny:
            - pkg: go.lsp.dev
              desc: only server knows LSP
        dev:
          files: [$all, "!**/internal/dev/**", "!$test"]
          deny:
            - pkg: skillsp/internal/dev
              desc: it is no part of the product
        base:
          files: ["**/internal/base/**", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/base/]
          deny:
            - pkg: skillsp/
              desc: the base knows nothing of skills
        documents:
          files: ["**/internal/*/*.go", "**/schema/*.go", "!**/resolve/**", "!$test"]
          deny:
            - {pkg: skillsp/resolve, desc: a document knows no runtime}
            - &analysis {pkg: skillsp/analysis, desc: the rules lie on a higher floor}
            - &app {pkg: skillsp/internal/app, desc: it lies on a higher floor}
            - &server {pkg: skillsp/server, desc: only the command line starts the server}
        resolve:
          files: ["**/resolve/**", "!$test"]
          deny: [*analysis, *app, *server]
        engine:
          files: ["**/resolve/internal/**", "!**/resolve/internal/runtimes/**", "!$test"]
          deny:
            - pkg: skillsp/resolve/internal/runtimes
              desc: the shared parts know no runtime
        analysis:
          files: ["**/analysis/*.go", "!$test"]
          deny: [*app, *server]
        workspace:
          files: ["**/internal/app/workspace/*.go", "!$test"]
          deny: [*app, *server]
        app:
          files: ["**/internal/app/**", "!**/internal/app/cli/*.go", "!$test"]
          deny: [*server]
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: ^(internal/(app/cli|dev/bench)/|main\.go)
        linters: [forbidigo]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [skillsp]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
