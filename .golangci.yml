version: "2"

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - exptostd
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - rowserrcheck
    - sqlclosecheck
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        one-json-library:
          # Tests use the standard library as a second opinion, and the two public packages use nothing else.
          files: ["!$test", "!**/bps/*.go", "!**/determinism/*.go"]
          deny:
            - pkg: encoding/json
              desc: use github.com/go-json-experiment/json, with internal/sys/jsonopt where the bytes are fixed
        json-options:
          files: ["!**/internal/sys/jsonopt/*.go"]
          deny:
            - pkg: github.com/go-json-experiment/json/v1
              desc: use internal/sys/jsonopt
    errcheck:
      check-type-assertions: true
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    thelper:
      test:
        begin: false
      benchmark:
        begin: false
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Tables of cases repeat themselves by design.
      - path: _test\.go
        linters: [dupl]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
