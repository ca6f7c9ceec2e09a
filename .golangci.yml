version: "2"
linters:
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    errcheck:
      # Tables are printed to buffered writers, whose flush reports any error, and closing a file that was only read loses nothing.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*os.File).Close]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
