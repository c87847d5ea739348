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
          files: ["**/engine/**", "**/internal/yachtcard/**", "!**/engine/enginetest/**", "!$test"]
          list-mode: lax
          allow: [arcade.example/arcade/engine, arcade.example/arcade/internal/yachtcard]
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
        match-is-pure:
          files: ["**/internal/hall/match/**", "!$test"]
          list-mode: lax
          allow: [arcade.example/arcade/engine, arcade.example/arcade/internal/fault, arcade.example/arcade/internal/face/controls]
          deny:
            - { pkg: arcade.example/arcade, desc: a match needs only the engine }
            - { pkg: os, desc: a match has no I/O }
            - { pkg: net, desc: a match has no I/O }
            - { pkg: log, desc: a match has no I/O }
            - { pkg: github.com/jonboulle/clockwork, desc: a match is told the time }
            - { pkg: crypto/rand, desc: a match is given its seed }
        db-knows-no-feature:
          files: ["**/internal/db/**", "!$test"]
          list-mode: lax
          allow: [arcade.example/arcade/internal/fault, arcade.example/arcade/internal/pubsub]
          deny:
            - { pkg: arcade.example/arcade, desc: a feature has its own SQL }
        hall-knows-no-face:
          files: ["**/internal/hall/**", "!$test"]
          list-mode: lax
          allow: [arcade.example/arcade/internal/face/controls]
          deny:
            - { pkg: database/sql, desc: go through internal/db }
            - { pkg: arcade.example/arcade/server, desc: the hall knows no face }
            - { pkg: arcade.example/arcade/tui, desc: the hall knows no face }
            - { pkg: arcade.example/arcade/internal/face, desc: the hall knows no face }
            - { pkg: charm.land, desc: the hall knows no screen or SSH }
            - { pkg: golang.org/x/crypto/ssh, desc: the hall knows no screen or SSH }
        faces-know-no-sql:
          files: ["**/internal/face/**", "**/tui/**", "**/server/**", "!$test"]
          deny:
            - { pkg: arcade.example/arcade/internal/db, desc: go through the hall }
            - { pkg: database/sql, desc: go through the hall }
        only-the-server-knows-ssh:
          files: ["**/internal/face/**", "**/tui/**", "!$test"]
          deny:
            - { pkg: arcade.example/arcade/server, desc: imports run one way }
            - { pkg: charm.land/ssh, desc: SSH belongs in the server }
            - { pkg: charm.land/wish, desc: SSH belongs in the server }
            - { pkg: golang.org/x/crypto/ssh, desc: SSH belongs in the server }
        shared-faces-know-no-screen:
          files: ["**/internal/face/**", "!$test"]
          deny:
            - { pkg: arcade.example/arcade/tui, desc: imports run one way }
            - { pkg: charm.land, desc: line mode and JSON use these too }
        testkit-is-for-tests:
          files: ["!$test", "!**/internal/testkit/**"]
          deny:
            - { pkg: arcade.example/arcade/internal/testkit, desc: only tests import it }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
