version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, revive, unconvert, unparam]
  settings:
    misspell:
      locale: UK
      mode: restricted
formatters:
  enable: [gofmt]
