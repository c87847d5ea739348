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
          allow: [arcade.example/arcade/engine, arcade.example/arcade/internal/fault, arcade.example/arcade/internal/controls]
          deny:
            - { pkg: arcade.example/arcade, desc: a match needs only the engine }
            - { pkg: os, desc: a match has no I/O }
            - { pkg: net, desc: a match has no I/O }
            - { pkg: log, desc: a match has no I/O }
            - { pkg: github.com/jonboulle/clockwork, desc: a match is told the time }
            - { pkg: crypto/rand, desc: a match is given its seed }
        parts-are-below-the-hall:
          files: ["**/internal/{fault,match,account,ranking,moderation,pubsub,presence,codes,clocks,chat,social,inbox,throttle,daily,progress,puzzle,tournament,prune,results}/**", "!$test"]
          deny:
            - { pkg: arcade.example/arcade/internal/hall, desc: the hall is made of its parts }
        hall-knows-no-face-or-database:
          files: ["**/internal/{hall,fault,match,account,ranking,moderation,pubsub,presence,codes,clocks,chat,social,inbox,throttle,daily,progress,puzzle,tournament,prune,results}/**", "!$test"]
          deny:
            - { pkg: arcade.example/arcade/internal/store, desc: declare the methods that you need of the store }
            - { pkg: database/sql, desc: SQL belongs in the store }
            - { pkg: arcade.example/arcade/server, desc: the hall knows no face }
            - { pkg: arcade.example/arcade/tui, desc: the hall knows no face }
            - { pkg: arcade.example/arcade/internal/protocol, desc: the hall knows no face }
            - { pkg: charm.land, desc: the hall knows no screen or SSH }
            - { pkg: golang.org/x/crypto/ssh, desc: the hall knows no screen or SSH }
        internal-is-below-the-faces:
          files: ["**/internal/{store,words,names,controls}/**", "!$test"]
          deny:
            - { pkg: arcade.example/arcade/server, desc: imports run one way }
            - { pkg: arcade.example/arcade/tui, desc: imports run one way }
            - { pkg: arcade.example/arcade/internal/protocol, desc: imports run one way }
        protocol-knows-no-ssh-screen-or-sql:
          files: ["**/internal/face/protocol/**", "!$test"]
          deny:
            - { pkg: arcade.example/arcade/server, desc: a local program speaks the protocol too }
            - { pkg: arcade.example/arcade/tui, desc: a local program speaks the protocol too }
            - { pkg: charm.land, desc: a local program speaks the protocol too }
            - { pkg: golang.org/x/crypto/ssh, desc: a local program speaks the protocol too }
            - { pkg: arcade.example/arcade/internal/store, desc: go through the hall }
            - { pkg: database/sql, desc: go through the hall }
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
