version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - rowserrcheck
    - unconvert
  settings:
    # Imports run one way: cmd, tui, home, memory, assets.
    depguard:
      rules:
        assets:
          files: ["${config-path}/assets/**"]
          deny:
            - { pkg: clawa/memory, desc: assets imports nothing of ours }
            - { pkg: clawa/home, desc: assets imports nothing of ours }
            - { pkg: clawa/tui, desc: assets imports nothing of ours }
        memory:
          files: ["${config-path}/memory/**"]
          deny:
            - { pkg: clawa/home, desc: memory knows no agent }
        no-interface:
          files: ["${config-path}/home/**", "${config-path}/memory/**"]
          deny:
            - { pkg: clawa/tui, desc: home and memory know no interface }
            - { pkg: charm.land, desc: home and memory know no interface }
            - { pkg: github.com/spf13/cobra, desc: home and memory know no interface }
        widgets:
          files:
            - "${config-path}/tui/diffview/**"
            - "${config-path}/tui/editor/**"
            - "${config-path}/tui/pageview/**"
            - "${config-path}/tui/picture/**"
            - "${config-path}/tui/theme/**"
            - "${config-path}/tui/ui/**"
          deny:
            - { pkg: clawa/home, desc: widgets know nothing of homes }
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
