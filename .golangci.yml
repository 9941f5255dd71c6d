version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gochecknoglobals
    - gochecknoinits
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usetesting
  settings:
    gocritic:
      disabled-checks:
        - dupSubExpr # misreads the code that cgo generates
        - ifElseChain
    misspell:
      locale: UK
      mode: restricted # comments only: code has the spellings of Go, glTF and Vulkan
      ignore-rules: [color, colors, normalize, normalized, center, synchronization, specialization]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [gochecknoglobals]
      # Internal packages and commands promise nothing, so a clear name needs no comment.
      - path: (^|/)(internal|tools|cmd)/
        linters: [revive]
        text: "^exported: "

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
