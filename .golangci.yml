version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - gochecknoinits
    - godox
    - intrange
    - misspell
    - nolintlint
    - reassign
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print(f|ln)?|print(ln)?)$
          msg: write to the io.Writer or the logger that you were given
    # Imports run one way: cmd -> server -> tui -> internal/hall -> engine.
    depguard:
      rules:
        engine-is-pure:
          files: ["**/engine/**", "!$test"]
          list-mode: lax
          allow: [arcade.example/arcade/engine]
          deny:
            - { pkg: arcade.example/arcade, desc: the engine imports nothing above it }
            - { pkg: charm.land, desc: the engine draws nothing }
            - { pkg: os, desc: the engine has no I/O }
            - { pkg: net, desc: the engine has no I/O }
            - { pkg: log, desc: the engine has no I/O }
            - { pkg: database/sql, desc: the engine has no I/O }
            - { pkg: time, desc: the engine has no clock }
            - { pkg: math/rand, desc: the engine has no randomness of its own }
            - { pkg: crypto/rand, desc: the engine has no randomness of its own }
        hall-knows-no-face-or-database:
          files: ["**/internal/hall/**", "!$test"]
          deny:
            - { pkg: arcade.example/arcade/internal/store, desc: the store implements the hall's interfaces }
            - { pkg: database/sql, desc: SQL belongs in the store }
            - { pkg: charm.land, desc: the hall knows no screen or SSH }
        internal-is-below-the-faces:
          files: ["**/internal/hall/**", "**/internal/store/**", "**/internal/words/**", "**/internal/names/**"]
          deny:
            - { pkg: arcade.example/arcade/server, desc: imports run one way }
            - { pkg: arcade.example/arcade/tui, desc: imports run one way }
        tui-knows-no-ssh-or-sql:
          files: ["**/tui/**", "!$test"]
          deny:
            - { pkg: arcade.example/arcade/server, desc: imports run one way }
            - { pkg: arcade.example/arcade/internal/store, desc: go through the hall }
            - { pkg: database/sql, desc: go through the hall }
            - { pkg: charm.land/ssh, desc: SSH belongs in the server }
            - { pkg: charm.land/wish, desc: SSH belongs in the server }
            - { pkg: golang.org/x/crypto/ssh, desc: SSH belongs in the server }
        server-knows-no-sql:
          files: ["**/server/**", "!$test"]
          deny:
            - { pkg: arcade.example/arcade/internal/store, desc: go through the hall }
            - { pkg: database/sql, desc: go through the hall }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
