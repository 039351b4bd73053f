version: 2
project_name: skillsp

builds:
  - &build
    id: common
    targets: [linux_amd64, darwin_arm64, windows_amd64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  # No code depends on the processor, so CI saves minutes by leaving these out.
  - <<: *build
    id: others
    targets: [linux_arm64, darwin_amd64, windows_arm64]
    skip: '{{ isEnvSet "ONE_TARGET_PER_SYSTEM" }}'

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
      - schema/config/skillsp.schema.json
      - editors/helix/languages.toml
      - editors/agents/write-skill/*
      - editors/nvim/doc/*
      - editors/nvim/lsp/*
      - editors/nvim/lua/skillsp/*
      - editors/nvim/plugin/*
