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
          msg: only internal/cli prints; take an io.Writer or return the text
    gocritic:
      disabled-checks: [argOrder] # it takes a set of characters for a needle
    nolintlint:
      require-explanation: true
      require-specific: true
    # The table in docs/architecture.md: a package imports only from rows above it.
    # Each rule lists what its packages may take from this module. Tests may
    # reach down the table, to run a case from end to end.
    depguard:
      rules:
        protocol:
          files: [$all, "!**/server/**", "!**/internal/bench/**", "!$test"]
          deny:
            - pkg: go.lsp.dev
              desc: only server knows LSP
        fixture:
          files: [$all, "!**/internal/bench/**", "!$test"]
          deny:
            - pkg: skillsp/internal/fixture
              desc: it is for tests
        base:
          files: ["**/internal/text/*.go", "**/internal/memo/*.go", "**/internal/parallel/*.go", "**/internal/tokens/*.go", "**/internal/glob/*.go", "!$test"]
          list-mode: lax
          deny: &module
            - pkg: skillsp/
              desc: a package imports only from the rows above it in docs/architecture.md
        change:
          files: ["**/internal/change/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob]
          deny: *module
        files:
          files: ["**/internal/files/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change]
          deny: *module
        archive:
          files: ["**/internal/archive/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files]
          deny: *module
        tree:
          files: ["**/internal/tree/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive]
          deny: *module
        schema:
          files: ["**/schema/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree]
          deny: *module
        config:
          files: ["**/internal/config/*.go", "**/internal/catalog/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree, skillsp/schema]
          deny: *module
        skill:
          files: ["**/internal/skill/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree, skillsp/schema, skillsp/internal/config, skillsp/internal/catalog]
          deny: *module
        resolve:
          files: ["**/resolve/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree, skillsp/schema, skillsp/internal/config, skillsp/internal/catalog, skillsp/internal/skill]
          deny: *module
        analysis:
          files: ["**/analysis/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree, skillsp/schema, skillsp/internal/config, skillsp/internal/catalog, skillsp/internal/skill, skillsp/resolve]
          deny: *module
        manual:
          files: ["**/internal/manual/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree, skillsp/schema, skillsp/internal/config, skillsp/internal/catalog, skillsp/internal/skill, skillsp/resolve, skillsp/analysis]
          deny: *module
        workspace:
          files: ["**/internal/workspace/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree, skillsp/schema, skillsp/internal/config, skillsp/internal/catalog, skillsp/internal/skill, skillsp/resolve, skillsp/analysis, skillsp/internal/manual]
          deny: *module
        explain:
          files: ["**/internal/explain/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree, skillsp/schema, skillsp/internal/config, skillsp/internal/catalog, skillsp/internal/skill, skillsp/resolve, skillsp/analysis, skillsp/internal/manual, skillsp/internal/workspace]
          deny: *module
        scaffold:
          files: ["**/internal/scaffold/*.go", "**/internal/publish/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree, skillsp/schema, skillsp/internal/config, skillsp/internal/catalog, skillsp/internal/skill, skillsp/resolve, skillsp/analysis, skillsp/internal/manual, skillsp/internal/workspace, skillsp/internal/explain]
          deny: *module
        ide:
          files: ["**/internal/ide/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree, skillsp/schema, skillsp/internal/config, skillsp/internal/catalog, skillsp/internal/skill, skillsp/resolve, skillsp/analysis, skillsp/internal/manual, skillsp/internal/workspace, skillsp/internal/explain, skillsp/internal/scaffold, skillsp/internal/publish]
          deny: *module
        server:
          files: ["**/server/*.go", "!$test"]
          list-mode: lax
          allow: [skillsp/internal/text, skillsp/internal/memo, skillsp/internal/parallel, skillsp/internal/tokens, skillsp/internal/glob, skillsp/internal/change, skillsp/internal/files, skillsp/internal/archive, skillsp/internal/tree, skillsp/schema, skillsp/internal/config, skillsp/internal/catalog, skillsp/internal/skill, skillsp/resolve, skillsp/analysis, skillsp/internal/manual, skillsp/internal/workspace, skillsp/internal/explain, skillsp/internal/scaffold, skillsp/internal/publish, skillsp/internal/ide]
          deny: *module
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: ^(internal/(cli|bench)/|main\.go)
        linters: [forbidigo]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [skillsp]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
