version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
  exclusions:
    presets:
      - std-error-handling # Close, Remove and printing
    rules:
      - { linters: [errcheck], source: 'defer \S+\.Destroy\(\)' } # ONNX Runtime's Close
      - { linters: [staticcheck], text: QF1001 } # "not (this exception)" often reads better than its negation
  settings:
    misspell:
      mode: restricted # comments only: strings hold Spanish, and parts of words
    nolintlint:
      require-explanation: true
      require-specific: true
      allow-unused: true # `make lint` runs some packages with fewer linters
    depguard:
      # Imports point one way: cmd, server, workers, workflows, activities, then internal and storage.
      rules:
        server:
          files: ["${base-path}/server/**"]
          deny:
            - &cmd { pkg: factflow/cmd, desc: imports point down from cmd }
        web:
          files: ["${base-path}/server/web/**", "!$test"]
          deny:
            - { pkg: factflow/server/app/admin, desc: the web is never handed administration or an unrestricted caller }
            - { pkg: factflow/internal/upkeep, desc: the web is never handed administration }
            - { pkg: factflow/internal/config, desc: the web opens no App of its own }
        workers:
          files: ["${base-path}/workers/**"]
          deny:
            - *cmd
            - &server { pkg: factflow/server, desc: imports point down from server }
        workflows:
          files: ["${base-path}/workflows/**"]
          deny:
            - *cmd
            - *server
            - &workers { pkg: factflow/workers, desc: imports point down from workers }
        activities:
          files: ["${base-path}/activities/**"]
          deny:
            - *cmd
            - *server
            - *workers
            - &workflows { pkg: factflow/workflows, desc: imports point down from workflows }
        domain:
          files: ["${base-path}/internal/**", "${base-path}/storage/**"]
          deny:
            - *cmd
            - *server
            - *workers
            - *workflows
            - { pkg: factflow/activities, desc: imports point down from activities }
            - { pkg: go.temporal.io, desc: the domain has no Temporal in it }
        # Under internal, a group imports only itself and the groups after it in this list. lab may import all.
        upkeep:
          files: ["${base-path}/internal/upkeep/**", "!$test"]
          deny: [&lab { pkg: factflow/internal/lab, desc: it lies above this group }]
        audit:
          files: ["${base-path}/internal/audit/**", "!$test"]
          deny: [*lab, &upkeep { pkg: factflow/internal/upkeep, desc: it lies above this group }]
        publish:
          files: ["${base-path}/internal/publish/**", "!$test"]
          deny: [*lab, *upkeep, &audit { pkg: factflow/internal/audit, desc: it lies above this group }]
        watch:
          files: ["${base-path}/internal/watch/**", "!$test"]
          deny: [*lab, *upkeep, *audit, &publish { pkg: factflow/internal/publish, desc: it lies above this group }]
        run:
          files: ["${base-path}/internal/run/**", "!$test"]
          deny: [*lab, *upkeep, *audit, *publish, &watch { pkg: factflow/internal/watch, desc: it lies above this group }]
        config:
          files: ["${base-path}/internal/config/**", "!$test"]
          deny: [*lab, *upkeep, *audit, *publish, *watch, &run { pkg: factflow/internal/run, desc: it lies above this group }]
        check:
          files: ["${base-path}/internal/check/**", "!$test"]
          deny: [*lab, *upkeep, *audit, *publish, *watch, *run, &config { pkg: factflow/internal/config, desc: it lies above this group }]
        source:
          files: ["${base-path}/internal/source/**", "!$test"]
          deny: [*lab, *upkeep, *audit, *publish, *watch, *run, *config, &check { pkg: factflow/internal/check, desc: it lies above this group }]
        tabular:
          files: ["${base-path}/internal/tabular/**", "!$test"]
          deny: [*lab, *upkeep, *audit, *publish, *watch, *run, *config, *check, &source { pkg: factflow/internal/source, desc: it lies above this group }]
        text:
          files: ["${base-path}/internal/text/**", "!$test"]
          deny: [*lab, *upkeep, *audit, *publish, *watch, *run, *config, *check, *source, &tabular { pkg: factflow/internal/tabular, desc: it lies above this group }]
        model:
          files: ["${base-path}/internal/model/**", "!$test"]
          deny: [*lab, *upkeep, *audit, *publish, *watch, *run, *config, *check, *source, *tabular, &text { pkg: factflow/internal/text, desc: it lies above this group }]
        host:
          files: ["${base-path}/internal/host/**", "!$test"]
          deny: [*lab, *upkeep, *audit, *publish, *watch, *run, *config, *check, *source, *tabular, *text, &model { pkg: factflow/internal/model, desc: it lies above this group }]
        store:
          files: ["${base-path}/internal/store/**", "!$test"]
          deny: [*lab, *upkeep, *audit, *publish, *watch, *run, *config, *check, *source, *tabular, *text, *model, &host { pkg: factflow/internal/host, desc: it lies above this group }]
        retrieval:
          files: ["${base-path}/internal/check/retrieve/**"]
          deny:
            - { pkg: factflow/internal/check/judge, desc: retrieval only ranks }
            - { pkg: factflow/internal/check/decide, desc: retrieval only ranks }
        judges:
          files: ["${base-path}/internal/check/judge/**", "${base-path}/internal/check/decide/**"]
          deny:
            - { pkg: factflow/internal/check/retrieve, desc: they see only the passages that they are given }
        leaves:
          files: ["${base-path}/internal/fact/*.go", "${base-path}/storage/*.go", "!$test"]
          deny:
            - { pkg: factflow/, desc: this package imports nothing of ours }
        temporal-server:
          files: ["$all", "!${base-path}/server/embedded/**"]
          deny:
            - { pkg: go.temporal.io/server, desc: "it takes minutes to compile, so only server/embedded imports it" }
        test-support:
          files: ["!$test", "!${base-path}/internal/testenv/**"]
          deny:
            - { pkg: factflow/internal/testenv, desc: it is for tests }

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
