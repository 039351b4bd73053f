version: 2
project_name: skillsp

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs/*
      - editors/helix/languages.toml
      - editors/agents/write-skill/*
      - editors/nvim/doc/*
      - editors/nvim/lsp/*
      - editors/nvim/lua/skillsp/*
      - editors/nvim/plugin/*
