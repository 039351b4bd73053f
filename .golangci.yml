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
          msg: only cli prints; take an io.Writer or return the text
        - pattern: ^message\.Message\.String$
          msg: only cli and server turn a message into text; pass the value on
    gocritic:
      disabled-checks: [argOrder] # it takes a set of characters for a needle
    nolintlint:
      require-explanation: true
      require-specific: true
    # The layers of docs/architecture.md: a package imports only from its own layer
    # and those below. Tests may reach up, to run a case from end to end.
    depguard:
      rules:
        protocol:
          files: [$all, "!${config-path}/server/*.go", "!${config-path}/dev/**", "!$test"]
          deny:
            - {pkg: go.lsp.dev, desc: only the package server knows LSP}
        product:
          files: [$all, "!${config-path}/dev/**", "!$test"]
          deny:
            - {pkg: skillsp/dev, desc: it is not part of the product}
        server:
          files: ["${config-path}/server/**", "!$test"]
          deny:
            - &cli {pkg: skillsp/cli, desc: it is a higher layer}
        analysis:
          files: ["${config-path}/analysis/**", "!$test"]
          deny:
            - *cli
            - &server {pkg: skillsp/server, desc: it is a higher layer}
        resolve:
          files: ["${config-path}/resolve/**", "!$test"]
          deny:
            - *cli
            - *server
            - &analysis {pkg: skillsp/analysis, desc: it is a higher layer}
        schema:
          files: ["${config-path}/schema/**", "!$test"]
          deny:
            - *cli
            - *server
            - *analysis
            - &resolve {pkg: skillsp/resolve, desc: it is a higher layer}
        internal:
          files: ["${config-path}/internal/**", "!$test"]
          deny:
            - *cli
            - *server
            - *analysis
            - *resolve
            - {pkg: skillsp/schema, desc: it is a higher layer}
        independent-of-runtimes:
          files: ["${config-path}/resolve/internal/**", "!${config-path}/resolve/internal/runtimes/opencodev1/**", "!$test"]
          deny:
            - {pkg: skillsp/resolve/internal/runtimes, desc: shared code and other runtimes must not depend on a runtime}
        runtimes:
          files: ["${config-path}/resolve/internal/runtimes/**", "${config-path}/resolve/internal/driver/**", "!$test"]
          deny:
            - {pkg: skillsp/resolve/internal/engine, desc: a runtime knows only the contract in the package driver}
            - {pkg: skillsp/resolve$, desc: a runtime knows only the contract in the package driver}
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: ^(cli/|dev/bench/|dev/packages/|main\.go)
        linters: [forbidigo]
      - path: ^(server/|analysis/check/|dev/|internal/message/)|_test\.go$
        text: turn a message into text
        linters: [forbidigo]
      - source: '\) Error\(\) string ' # the interface asks for text; message.Of takes the value
        linters: [forbidigo]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [skillsp]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
