components:
  schemas:
    ArchiveEvent:
      additionalProperties: false
      properties:
        activity:
          type: string
        details: {}
        event_id:
          format: int64
          type: integer
        sealed:
          type: boolean
        time:
          format: date-time
          type: string
        type:
          type: string
        workflow_id:
          type: string
      required:
        - workflow_id
        - event_id
        - time
        - type
        - sealed
        - details
      type: object
    Audit:
      additionalProperties: false
      properties:
        chain_head:
          type: string
        claims:
          items:
            $ref: "#/components/schemas/FactClaim"
          type:
            - array
            - "null"
        failures:
          items:
            $ref: "#/components/schemas/FactFailure"
          type:
            - array
            - "null"
        left_out:
          items:
            type: string
          type:
            - array
            - "null"
        manifest:
          $ref: "#/components/schemas/RunManifest"
        next_cursor:
          type: string
        sources:
          items:
            $ref: "#/components/schemas/AuditSource"
          type: array
        verdicts:
          items:
            $ref: "#/components/schemas/AuditVerdict"
          type:
            - array
            - "null"
        watch:
          $ref: "#/components/schemas/Watch"
        workflows:
          items:
            $ref: "#/components/schemas/AuditWorkflow"
          type:
            - array
            - "null"
      required:
        - manifest
        - workflows
        - verdicts
        - sources
      type: object
    AuditPublicKey:
      additionalProperties: false
      properties:
        fingerprint:
          type: string
        pem:
          type: string
      required:
        - fingerprint
        - pem
      type: object
    AuditSource:
      additionalProperties: false
      properties:
        name:
          type: string
        state:
          enum:
            - read
            - partly_read
            - stale
            - not_read
          type: string
      required:
        - name
        - state
      type: object
    AuditStep:
      additionalProperties: false
      properties:
        attempts:
          format: int64
          type: integer
        ended_at:
          format: date-time
          type: string
        error:
          type: string
        name:
          type: string
        outcome:
          type: string
        queue:
          type: string
        scheduled_at:
          format: date-time
          type: string
        started_at:
          format: date-time
          type: string
        worker:
          type: string
      required:
        - name
        - queue
        - worker
        - attempts
        - scheduled_at
        - outcome
      type: object
    AuditVerdict:
      additionalProperties: false
      properties:
        as_of:
          type: string
        as_of_time:
          format: date-time
          type: string
        claim:
          type: string
        columns:
          items:
            $ref: "#/components/schemas/FactColumn"
          type:
            - array
            - "null"
        confidence:
          format: double
          type: number
        evidence:
          items:
            $ref: "#/components/schemas/FactEvidence"
          type:
            - array
            - "null"
        fetches:
          items:
            $ref: "#/components/schemas/SourceSnapshot"
          type:
            - array
            - "null"
        group:
          $ref: "#/components/schemas/FactGroup"
        holding_review:
          $ref: "#/components/schemas/WatchReview"
        id:
          type: string
        judge:
          type: string
        judge_fault:
          type: string
        label:
          type: string
        parts:
          items:
            $ref: "#/components/schemas/FactPartResult"
          type:
            - array
            - "null"
        pipeline:
          type: string
        reason:
          type: string
        reviews:
          items:
            $ref: "#/components/schemas/WatchReview"
          type:
            - array
            - "null"
        ruling:
          $ref: "#/components/schemas/FactRuling"
        run:
          type: string
        sources_failed:
          format: int64
          type: integer
        stale:
          type: boolean
        stale_seconds:
          format: int64
          type: integer
        stale_since:
          format: date-time
          type: string
        uncalibrated:
          type: boolean
        verdict:
          type: string
      required:
        - fetches
        - id
        - claim
        - verdict
        - confidence
        - reason
        - run
        - as_of
        - stale
        - sources_failed
        - evidence
      type: object
    AuditWorkflow:
      additionalProperties: false
      properties:
        cancelled_from:
          type: string
        history:
          type: string
        key:
          contentEncoding: base64
          type: string
        manifest:
          type: string
        outcome:
          type: string
        run:
          type: string
        schedule:
          type: string
        sealed_at:
          format: date-time
          type: string
        signature:
          contentEncoding: base64
          type: string
        started_at:
          format: date-time
          type: string
        steps:
          items:
            $ref: "#/components/schemas/AuditStep"
          type:
            - array
            - "null"
        stored:
          $ref: "#/components/schemas/StorageRef"
        temporal_run:
          type: string
        workflow:
          type: string
        workflow_id:
          type: string
      required:
        - outcome
        - steps
        - workflow
        - started_at
        - sealed_at
        - history
        - stored
        - key
        - signature
        - run
        - workflow_id
        - temporal_run
      type: object
    CheckPipeline:
      additionalProperties: false
      properties:
        any_language:
          type: boolean
        k:
          format: int64
          type: integer
        longest_answer:
          format: int64
          type: integer
        plain:
          type: boolean
        preset:
          type: string
        retriever:
          type: string
        scope:
          type: string
        verifier:
          type: string
      required:
        - k
        - verifier
        - retriever
      type: object
    CompareChange:
      additionalProperties: false
      properties:
        a:
          format: double
          type: number
        b:
          format: double
          type: number
        claims:
          format: int64
          type: integer
        claims_a:
          format: int64
          type: integer
        claims_b:
          format: int64
          type: integer
        difference:
          format: double
          type: number
        interval:
          $ref: "#/components/schemas/ScoreInterval"
        overall_a:
          format: double
          type: number
        overall_b:
          format: double
          type: number
      required:
        - a
        - b
        - difference
        - interval
        - claims
        - overall_a
        - overall_b
        - claims_a
        - claims_b
      type: object
    CompareClaim:
      additionalProperties: false
      properties:
        as_of:
          type: string
        claim:
          type: string
        id:
          type: string
      required:
        - id
        - claim
      type: object
    CompareDiff:
      additionalProperties: false
      properties:
        a:
          type: string
        b:
          type: string
        only_a:
          items:
            $ref: "#/components/schemas/CompareClaim"
          type:
            - array
            - "null"
        only_b:
          items:
            $ref: "#/components/schemas/CompareClaim"
          type:
            - array
            - "null"
        pipelines:
          items:
            $ref: "#/components/schemas/ComparePair"
          type:
            - array
            - "null"
        relabelled:
          items:
            $ref: "#/components/schemas/CompareRelabelled"
          type:
            - array
            - "null"
        settings:
          items:
            $ref: "#/components/schemas/CompareSetting"
          type:
            - array
            - "null"
        trained:
          $ref: "#/components/schemas/CompareTrained"
        unpaired_a:
          items:
            type: string
          type:
            - array
            - "null"
        unpaired_b:
          items:
            type: string
          type:
            - array
            - "null"
      required:
        - a
        - b
        - settings
        - pipelines
      type: object
    CompareFlip:
      additionalProperties: false
      properties:
        a:
          type: string
        as_of:
          type: string
        b:
          type: string
        claim:
          type: string
        id:
          type: string
        id_b:
          type: string
        label:
          type: string
        label_b:
          type: string
      required:
        - id
        - claim
        - a
        - b
      type: object
    ComparePair:
      additionalProperties: false
      properties:
        a:
          type: string
        accuracy:
          $ref: "#/components/schemas/CompareChange"
        b:
          type: string
        claims:
          format: int64
          type: integer
        flipped:
          items:
            $ref: "#/components/schemas/CompareFlip"
          type:
            - array
            - "null"
      required:
        - a
        - b
        - claims
        - flipped
      type: object
    CompareRelabelled:
      additionalProperties: false
      properties:
        a:
          type: string
        as_of:
          type: string
        b:
          type: string
        claim:
          type: string
        id:
          type: string
      required:
        - a
        - b
        - id
        - claim
      type: object
    CompareSetting:
      additionalProperties: false
      properties:
        a:
          type: string
        b:
          type: string
        name:
          type: string
      required:
        - name
        - a
        - b
      type: object
    CompareShare:
      additionalProperties: false
      properties:
        a:
          format: double
          type: number
        b:
          format: double
          type: number
        name:
          type: string
      required:
        - name
        - a
        - b
      type: object
    CompareTrained:
      additionalProperties: false
      properties:
        figures:
          items:
            $ref: "#/components/schemas/CompareShare"
          type: array
        same_test:
          type: boolean
      required:
        - same_test
        - figures
      type: object
    CrawlOptions:
      additionalProperties: false
      properties:
        contact:
          type: string
        delay:
          format: int64
          type: integer
        follow_links:
          type: boolean
        max_age:
          format: int64
          type: integer
        max_pages:
          format: int64
          type: integer
        max_time:
          format: int64
          type: integer
        since:
          type: string
        state:
          type: string
        time_zone:
          type: string
      required:
        - max_pages
        - max_time
      type: object
    DownloadContent:
      additionalProperties: false
      properties:
        digest:
          type: string
        size:
          format: int64
          type: integer
      required:
        - digest
        - size
      type: object
    ErrorDetail:
      additionalProperties: false
      properties:
        location:
          description: Where the error occurred, e.g. 'body.items[3].tags' or 'path.thing-id'
          type: string
        message:
          description: Error message text
          type: string
        value:
          description: The value at the given location
      type: object
    ErrorModel:
      additionalProperties: false
      properties:
        detail:
          description: A human-readable explanation specific to this occurrence of the problem.
          examples:
            - Property foo is required but is missing.
          type: string
        errors:
          description: Optional list of individual error details
          items:
            $ref: "#/components/schemas/ErrorDetail"
          type:
            - array
            - "null"
        instance:
          description: A URI reference that identifies the specific occurrence of the problem.
          examples:
            - https://example.com/error-log/abc123
          format: uri
          type: string
        status:
          description: HTTP status code
          examples:
            - 400
          format: int64
          type: integer
        title:
          description: A short, human-readable summary of the problem type. This value should not change between occurrences of the error.
          examples:
            - Bad Request
          type: string
        type:
          default: about:blank
          description: A URI reference to human-readable documentation for the error.
          examples:
            - https://example.com/errors/example
          format: uri
          type: string
      type: object
    ExperimentData:
      additionalProperties: false
      properties:
        corpus:
          items:
            type: string
          type:
            - array
            - "null"
        file:
          type: string
        format:
          type: string
        limit:
          format: int64
          type: integer
        two_labels:
          type: boolean
      required:
        - format
      type: object
    ExperimentGenerate:
      additionalProperties: false
      properties:
        generators:
          items:
            type: string
          type:
            - array
            - "null"
        refuted_prompt:
          type: string
        sentences:
          format: int64
          type: integer
        supported_prompt:
          type: string
      required:
        - generators
        - sentences
      type: object
    ExperimentSpec:
      additionalProperties: false
      properties:
        data:
          $ref: "#/components/schemas/ExperimentData"
        generate:
          $ref: "#/components/schemas/ExperimentGenerate"
        min_confidence:
          format: double
          type: number
        name:
          type: string
        pipelines:
          items:
            $ref: "#/components/schemas/CheckPipeline"
          type:
            - array
            - "null"
        seed:
          format: int64
          minimum: 0
          type: integer
        train:
          $ref: "#/components/schemas/ExperimentTrain"
      required:
        - name
        - seed
        - data
        - train
        - pipelines
      type: object
    ExperimentTrain:
      additionalProperties: false
      properties:
        batch:
          format: int64
          type: integer
        epochs:
          format: int64
          type: integer
        file:
          type: string
        limit:
          format: int64
          type: integer
        rate:
          format: double
          type: number
        retrieved:
          type: boolean
        test_share:
          format: double
          type: number
      type: object
    FactClaim:
      additionalProperties: false
      properties:
        as_of:
          type: string
        as_of_time:
          format: date-time
          type: string
        claim:
          type: string
        columns:
          items:
            $ref: "#/components/schemas/FactColumn"
          type:
            - array
            - "null"
        id:
          type: string
        within:
          items:
            type: string
          type:
            - array
            - "null"
      required:
        - id
        - claim
      type: object
    FactColumn:
      additionalProperties: false
      properties:
        name:
          type: string
        value:
          type: string
      required:
        - name
        - value
      type: object
    FactEvidence:
      additionalProperties: false
      properties:
        banner:
          type: boolean
        before:
          format: date-time
          type: string
        date:
          type: string
        document:
          type: string
        end:
          format: int64
          type: integer
        expires:
          format: date-time
          type: string
        fetched_at:
          format: date-time
          type: string
        first_seen:
          format: date-time
          type: string
        from:
          type: string
        handed_in_by:
          type: string
        issued:
          format: date-time
          type: string
        later:
          type: boolean
        new:
          type: boolean
        notice:
          type: string
        origin:
          enum:
            - fetched
            - handed_in
          type: string
        page:
          format: int64
          type: integer
        replaced:
          type: boolean
        row:
          format: int64
          type: integer
        score:
          format: double
          type: number
        sheet:
          type: string
        snapshot:
          type: string
        stance:
          type: string
        start:
          format: int64
          type: integer
        stated_url:
          type: string
        statement:
          type: string
        text:
          type: string
        title:
          type: string
        translation_of:
          type: string
        url:
          type: string
      required:
        - url
        - title
        - date
        - text
        - document
        - snapshot
        - fetched_at
        - stance
        - score
        - start
        - end
      type: object
    FactFailure:
      additionalProperties: false
      properties:
        reason:
          type: string
        source:
          type: string
        url:
          type: string
      required:
        - source
        - url
        - reason
      type: object
    FactGroup:
      additionalProperties: false
      properties:
        count:
          format: int64
          type: integer
        number:
          format: int64
          type: integer
      required:
        - number
        - count
      type: object
    FactPartResult:
      additionalProperties: false
      properties:
        claim:
          type: string
        confidence:
          format: double
          type: number
        verdict:
          type: string
      required:
        - claim
        - verdict
        - confidence
      type: object
    FactResult:
      additionalProperties: false
      properties:
        as_of:
          type: string
        as_of_time:
          format: date-time
          type: string
        claim:
          type: string
        columns:
          items:
            $ref: "#/components/schemas/FactColumn"
          type:
            - array
            - "null"
        confidence:
          format: double
          type: number
        evidence:
          items:
            $ref: "#/components/schemas/FactEvidence"
          type:
            - array
            - "null"
        group:
          $ref: "#/components/schemas/FactGroup"
        id:
          type: string
        judge:
          type: string
        judge_fault:
          type: string
        parts:
          items:
            $ref: "#/components/schemas/FactPartResult"
          type:
            - array
            - "null"
        reason:
          type: string
        ruling:
          $ref: "#/components/schemas/FactRuling"
        run:
          type: string
        sources_failed:
          format: int64
          type: integer
        stale:
          type: boolean
        stale_seconds:
          format: int64
          type: integer
        stale_since:
          format: date-time
          type: string
        uncalibrated:
          type: boolean
        verdict:
          type: string
      required:
        - id
        - claim
        - verdict
        - confidence
        - reason
        - run
        - as_of
        - stale
        - sources_failed
        - evidence
      type: object
    FactRuling:
      additionalProperties: false
      properties:
        answer:
          type: string
        at:
          format: date-time
          type: string
        by:
          type: string
        claim:
          type: string
        claim_key:
          type: string
        in_doubt:
          type: boolean
        verdict:
          type: string
        watch:
          type: string
      required:
        - verdict
        - answer
        - by
        - at
        - watch
        - claim
        - claim_key
      type: object
    FetchMirror:
      additionalProperties: false
      properties:
        origin:
          type: string
        path:
          type: string
        secret:
          type: string
        url:
          type: string
      required:
        - origin
        - url
      type: object
    FinetuneSpec:
      additionalProperties: false
      properties:
        adapter_layers:
          format: int64
          type: integer
        adapter_rank:
          format: int64
          type: integer
        batch:
          format: int64
          type: integer
        checkpoint_every:
          format: int64
          type: integer
        corpus:
          items:
            type: string
          type:
            - array
            - "null"
        data:
          items:
            type: string
          type:
            - array
            - "null"
        epochs:
          format: int64
          type: integer
        export:
          type: boolean
        format:
          type: string
        job:
          type: string
        judged:
          items:
            type: string
          type:
            - array
            - "null"
        limit:
          format: int64
          type: integer
        max_steps:
          format: int64
          type: integer
        max_time:
          format: int64
          type: integer
        name:
          type: string
        rate:
          format: double
          type: number
        reviews:
          items:
            type: string
          type:
            - array
            - "null"
        seed:
          format: int64
          minimum: 0
          type: integer
        test:
          items:
            type: string
          type:
            - array
            - "null"
        test_limit:
          format: int64
          type: integer
      required:
        - job
        - test_limit
        - epochs
        - batch
        - rate
        - seed
        - checkpoint_every
      type: object
    HubCheckpoint:
      additionalProperties: false
      properties:
        files:
          additionalProperties:
            $ref: "#/components/schemas/DownloadContent"
          type: object
        folder:
          type: boolean
        name:
          type: string
        revision:
          type: string
      required:
        - name
      type: object
    ListedRun:
      additionalProperties: false
      properties:
        actor:
          type: string
        as_of:
          description: For the claims that have no date of their own.
          type: string
        as_of_time:
          description: The moment on that day, if one was asked for.
          format: date-time
          type: string
        cancelled_at:
          format: date-time
          type: string
        cancelled_by:
          type: string
        claim_count:
          format: int64
          type: integer
        documents:
          format: int64
          type: integer
        error:
          type: string
        files:
          description: An experiment's files.
          items:
            type: string
          type:
            - array
            - "null"
        finished_at:
          format: date-time
          type: string
        first_claims:
          items:
            $ref: "#/components/schemas/FactClaim"
          type:
            - array
            - "null"
        follow_links:
          type: boolean
        id:
          type: string
        kind:
          enum:
            - check
            - scrape
            - experiment
            - train
          type: string
        left_out:
          description: The sentences of text that assert nothing, and are not checked. Not in a list of runs.
          items:
            type: string
          type:
            - array
            - "null"
        min_confidence:
          format: double
          type: number
        more_claims:
          format: int64
          type: integer
        notes:
          description: What was odd about the input or, while it runs, what holds it up.
          items:
            type: string
          type:
            - array
            - "null"
        pipeline:
          description: A check's retriever, scope, k and verifier, with any preset.
          type: string
        pipelines:
          items:
            $ref: "#/components/schemas/RunAccuracy"
          type:
            - array
            - "null"
        progress:
          $ref: "#/components/schemas/RunProgress"
          description: Only when one running run is asked for.
        ranks:
          items:
            type: string
          type:
            - array
            - "null"
        settings:
          type: string
        since:
          description: Older documents were left out.
          type: string
        sources:
          items:
            type: string
          type: array
        sources_failed:
          format: int64
          type: integer
        started_at:
          format: date-time
          type: string
        state:
          type: string
        status:
          enum:
            - running
            - interrupted
            - completed
            - failed
            - cancelled
          type: string
        time_zone:
          type: string
        verdicts:
          additionalProperties:
            format: int64
            type: integer
          type: object
        watch:
          type: string
      required:
        - id
        - kind
        - status
        - actor
        - started_at
        - sources
        - claim_count
        - documents
        - sources_failed
      type: object
    LlmChoice:
      additionalProperties: false
      properties:
        below:
          format: double
          type: number
        model:
          type: string
      required:
        - model
      type: object
    ModelSpec:
      additionalProperties: false
      properties:
        checkpoint:
          $ref: "#/components/schemas/HubCheckpoint"
        device:
          type: string
        precision:
          type: string
      required:
        - checkpoint
      type: object
    NewReports:
      additionalProperties: false
      properties:
        claims:
          description: The ids of claims in it.
          items:
            type: string
          maxItems: 1000
          type:
            - array
            - "null"
        groups:
          description: The numbers of groups in it.
          items:
            format: int64
            type: integer
          maxItems: 200
          type:
            - array
            - "null"
        run:
          description: A completed check.
          type: string
      required:
        - run
      type: object
    NewWatch:
      additionalProperties: false
      properties:
        claims:
          description: Each a string, or an object with its own id or date.
          items:
            oneOf:
              - type: string
              - $ref: "#/components/schemas/OrderClaimFields"
          type:
            - array
            - "null"
        claims_file:
          $ref: "#/components/schemas/SourceUpload"
          description: Lines, JSON Lines, CSV, TSV or .xlsx.
        column:
          description: "The column of claims_file that holds the claims: its header, letter or number."
          type: string
        crawl:
          $ref: "#/components/schemas/OrderCrawl"
        digest_at:
          description: Times of day such as 07:00, in the watch's zone, at which its receivers get a digest. An empty list ends them.
          items:
            type: string
          maxItems: 24
          type:
            - array
            - "null"
        fail_after:
          description: Alert when a source has failed for this many ticks running.
          format: int64
          minimum: 1
          type: integer
        heartbeat:
          description: A URL to GET after every tick. An empty one takes it away.
          type: string
        min_confidence:
          format: double
          maximum: 1
          minimum: 0
          type: number
        name:
          type: string
        paused:
          type: boolean
        receivers:
          description: URLs that get alerts, or the names of receivers that the watch has. They replace those that it has.
          items:
            type: string
          maxItems: 20
          type:
            - array
            - "null"
        revision:
          description: If given, the change is refused unless this is still the watch's revision.
          format: int64
          type: integer
        schedule:
          $ref: "#/components/schemas/WatchSchedule"
        secret:
          description: Signs each POST. An empty one takes it away.
          type: string
        sources:
          description: As for a check, or any that the watch has. They replace those that it has.
          items:
            type: string
          maxItems: 1000
          type:
            - array
            - "null"
        text:
          description: A post or an article, whose statements are to be checked.
          type: string
        verifier:
          description: nli or, if the server has a language model, llm or llm-unsure.
          type: string
      required:
        - name
      type: object
    NotifySecret:
      additionalProperties: false
      properties:
        guarded:
          type: boolean
        label:
          type: string
        name:
          type: string
      required:
        - name
        - label
      type: object
    OrderCheck:
      additionalProperties: false
      properties:
        as_of:
          description: Judge as of this date or moment, hiding what was said later. The default is now.
          type: string
        claims:
          description: Each a string, or an object with its own id or date.
          items:
            oneOf:
              - type: string
              - $ref: "#/components/schemas/OrderClaimFields"
          type:
            - array
            - "null"
        claims_file:
          $ref: "#/components/schemas/SourceUpload"
          description: Lines, JSON Lines, CSV, TSV or .xlsx.
        column:
          description: "The column of claims_file that holds the claims: its header, letter or number."
          type: string
        crawl:
          $ref: "#/components/schemas/OrderCrawl"
        documents:
          description: Files to check against, of any kind that the command line reads.
          items:
            $ref: "#/components/schemas/SourceUpload"
          maxItems: 1000
          type:
            - array
            - "null"
        min_confidence:
          format: double
          maximum: 1
          minimum: 0
          type: number
        preset:
          description: fast, default or accurate. The default is the server's.
          type: string
        sources:
          description: Sources that the server offers, http(s) URLs, or names such as fema:4819.
          items:
            type: string
          maxItems: 1000
          type:
            - array
            - "null"
        text:
          description: A post or an article, whose statements are to be checked.
          type: string
        time_zone:
          description: The zone of times that name none, such as America/Chicago. The default is the server's.
          type: string
        verifier:
          description: nli or, if the server has a language model, llm or llm-unsure.
          type: string
        watch:
          description: "In the place of sources and documents: check against what this watch last read, which is quick."
          type: string
      type: object
    OrderClaimFields:
      additionalProperties: false
      properties:
        as_of:
          type: string
        claim:
          type: string
        columns:
          description: What else is known of it, such as its time and channel. The result repeats them.
          items:
            $ref: "#/components/schemas/FactColumn"
          type:
            - array
            - "null"
        id:
          type: string
      required:
        - claim
      type: object
    OrderCrawl:
      additionalProperties: false
      properties:
        follow_links:
          description: Fetch the page behind each entry of a feed.
          type: boolean
        max_pages:
          description: The most pages of one source.
          format: int64
          type: integer
        since:
          description: Leave out documents and disasters from before this date.
          type: string
        state:
          description: Only this state's disasters or alerts.
          type: string
      type: object
    OrderReview:
      additionalProperties: false
      properties:
        answer:
          description: What the public is told. A review without an answer takes the claim off the public site.
          type: string
        answer_es:
          description: The public answer in Spanish.
          type: string
        by:
          description: The person's name. The default is the token's.
          type: string
        claim:
          description: Its key, its text or its id. A number that has stood for several claims is refused.
          type: string
        link:
          description: The URL of a public page that backs the answer.
          type: string
        note:
          description: Why you judge so.
          type: string
        rumor:
          description: What stands for the claim in public. The default is the last one given, or the claim.
          type: string
        rumor_es:
          description: What stands for the claim on the public site, in Spanish.
          type: string
        tick:
          description: If given, the review is refused unless the verdict of this tick still stands.
          format: int64
          type: integer
        verdict:
          description: The default confirms the model's.
          type: string
      required:
        - claim
        - note
      type: object
    OrderWatch:
      additionalProperties: false
      properties:
        claims:
          description: Each a string, or an object with its own id or date.
          items:
            oneOf:
              - type: string
              - $ref: "#/components/schemas/OrderClaimFields"
          type:
            - array
            - "null"
        claims_file:
          $ref: "#/components/schemas/SourceUpload"
          description: Lines, JSON Lines, CSV, TSV or .xlsx.
        column:
          description: "The column of claims_file that holds the claims: its header, letter or number."
          type: string
        crawl:
          $ref: "#/components/schemas/OrderCrawl"
        digest_at:
          description: Times of day such as 07:00, in the watch's zone, at which its receivers get a digest. An empty list ends them.
          items:
            type: string
          maxItems: 24
          type:
            - array
            - "null"
        fail_after:
          description: Alert when a source has failed for this many ticks running.
          format: int64
          minimum: 1
          type: integer
        heartbeat:
          description: A URL to GET after every tick. An empty one takes it away.
          type: string
        min_confidence:
          format: double
          maximum: 1
          minimum: 0
          type: number
        paused:
          type: boolean
        receivers:
          description: URLs that get alerts, or the names of receivers that the watch has. They replace those that it has.
          items:
            type: string
          maxItems: 20
          type:
            - array
            - "null"
        revision:
          description: If given, the change is refused unless this is still the watch's revision.
          format: int64
          type: integer
        schedule:
          $ref: "#/components/schemas/WatchSchedule"
        secret:
          description: Signs each POST. An empty one takes it away.
          type: string
        sources:
          description: As for a check, or any that the watch has. They replace those that it has.
          items:
            type: string
          maxItems: 1000
          type:
            - array
            - "null"
        text:
          description: A post or an article, whose statements are to be checked.
          type: string
        verifier:
          description: nli or, if the server has a language model, llm or llm-unsure.
          type: string
      type: object
    PageAddition:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/WatchAddition"
          type: array
        next_cursor:
          description: Left out on the last page.
          type: string
      required:
        - items
      type: object
    PageClaim:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/FactClaim"
          type: array
        next_cursor:
          description: Left out on the last page.
          type: string
      required:
        - items
      type: object
    PageEvent:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/ArchiveEvent"
          type: array
        next_cursor:
          description: Left out on the last page.
          type: string
      required:
        - items
      type: object
    PageFailure:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/FactFailure"
          type: array
        next_cursor:
          description: Left out on the last page.
          type: string
      required:
        - items
      type: object
    PageReport:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/WatchReport"
          type: array
        next_cursor:
          description: Left out on the last page.
          type: string
      required:
        - items
      type: object
    PageResult:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/FactResult"
          type: array
        next_cursor:
          description: Left out on the last page.
          type: string
      required:
        - items
      type: object
    PageSource:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Source"
          type: array
        next_cursor:
          description: Left out on the last page.
          type: string
      required:
        - items
      type: object
    PageStanding:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/WatchStanding"
          type: array
        next_cursor:
          description: Left out on the last page.
          type: string
      required:
        - items
      type: object
    PageView:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/WatchView"
          type: array
        next_cursor:
          description: Left out on the last page.
          type: string
      required:
        - items
      type: object
    Run:
      additionalProperties: false
      properties:
        actor:
          type: string
        as_of:
          description: For the claims that have no date of their own.
          type: string
        as_of_time:
          description: The moment on that day, if one was asked for.
          format: date-time
          type: string
        cancelled_at:
          format: date-time
          type: string
        cancelled_by:
          type: string
        claim_count:
          format: int64
          type: integer
        documents:
          format: int64
          type: integer
        error:
          type: string
        files:
          description: An experiment's files.
          items:
            type: string
          type:
            - array
            - "null"
        finished_at:
          format: date-time
          type: string
        follow_links:
          type: boolean
        id:
          type: string
        kind:
          enum:
            - check
            - scrape
            - experiment
            - train
          type: string
        left_out:
          description: The sentences of text that assert nothing, and are not checked. Not in a list of runs.
          items:
            type: string
          type:
            - array
            - "null"
        min_confidence:
          format: double
          type: number
        notes:
          description: What was odd about the input or, while it runs, what holds it up.
          items:
            type: string
          type:
            - array
            - "null"
        pipeline:
          description: A check's retriever, scope, k and verifier, with any preset.
          type: string
        progress:
          $ref: "#/components/schemas/RunProgress"
          description: Only when one running run is asked for.
        ranks:
          items:
            type: string
          type:
            - array
            - "null"
        since:
          description: Older documents were left out.
          type: string
        sources:
          items:
            type: string
          type: array
        sources_failed:
          format: int64
          type: integer
        started_at:
          format: date-time
          type: string
        state:
          type: string
        status:
          enum:
            - running
            - interrupted
            - completed
            - failed
            - cancelled
          type: string
        time_zone:
          type: string
        verdicts:
          additionalProperties:
            format: int64
            type: integer
          type: object
        watch:
          type: string
      required:
        - id
        - kind
        - status
        - actor
        - started_at
        - sources
        - claim_count
        - documents
        - sources_failed
      type: object
    RunAccuracy:
      additionalProperties: false
      properties:
        accuracy:
          format: double
          type: number
        name:
          type: string
      required:
        - name
      type: object
    RunDamage:
      additionalProperties: false
      properties:
        problem:
          type: string
        remedy:
          type: string
        run:
          type: string
      required:
        - run
        - problem
        - remedy
      type: object
    RunData:
      additionalProperties: false
      properties:
        corpus:
          $ref: "#/components/schemas/StorageRef"
        judged:
          $ref: "#/components/schemas/StorageRef"
        reviews:
          $ref: "#/components/schemas/StorageRef"
        test:
          $ref: "#/components/schemas/StorageRef"
        train:
          $ref: "#/components/schemas/StorageRef"
      type: object
    RunDecision:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type: string
        layer:
          $ref: "#/components/schemas/StorageRef"
        min_confidence:
          format: double
          type: number
        ranks:
          items:
            type: string
          type:
            - array
            - "null"
        time_zone:
          type: string
      required:
        - layer
      type: object
    RunEarlier:
      additionalProperties: false
      properties:
        corpus:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        snapshots:
          $ref: "#/components/schemas/StorageRef"
      required:
        - snapshots
        - corpus
      type: object
    RunLLMUse:
      additionalProperties: false
      properties:
        asked:
          format: int64
          type: integer
        completion_tokens:
          format: int64
          type: integer
        faults:
          format: int64
          type: integer
        first_fault:
          type: string
        outage:
          type: string
        prompt_tokens:
          format: int64
          type: integer
        requests:
          format: int64
          type: integer
        reused:
          format: int64
          type: integer
        transcripts:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
      required:
        - asked
        - reused
        - requests
        - prompt_tokens
        - completion_tokens
      type: object
    RunList:
      additionalProperties: false
      properties:
        damaged:
          description: The first 20 runs that are left out, or shown only in part.
          items:
            $ref: "#/components/schemas/RunDamage"
          type:
            - array
            - "null"
        items:
          items:
            $ref: "#/components/schemas/ListedRun"
          type: array
        more_damaged:
          format: int64
          type: integer
        next_cursor:
          description: Left out on the last page.
          type: string
      required:
        - items
      type: object
    RunManifest:
      additionalProperties: false
      properties:
        actor:
          type: string
        as_of:
          type: string
        as_of_time:
          format: date-time
          type: string
        base:
          $ref: "#/components/schemas/ModelSpec"
        cancelled_at:
          format: date-time
          type: string
        cancelled_by:
          type: string
        claim_count:
          format: int64
          type: integer
        claims:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        corpus:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        crawl_step:
          format: int64
          type: integer
        crawled:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        crawls:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        data:
          $ref: "#/components/schemas/RunData"
        decision:
          $ref: "#/components/schemas/RunDecision"
        documents:
          format: int64
          type: integer
        error:
          type: string
        experiment:
          $ref: "#/components/schemas/ExperimentSpec"
        failing:
          items:
            $ref: "#/components/schemas/FactFailure"
          type:
            - array
            - "null"
        failures:
          $ref: "#/components/schemas/StorageRef"
        files:
          $ref: "#/components/schemas/StorageRef"
        filter:
          $ref: "#/components/schemas/SourceFilter"
        findings:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        finished_at:
          format: date-time
          type: string
        follow_links:
          type: boolean
        generated:
          $ref: "#/components/schemas/StorageRef"
        head:
          $ref: "#/components/schemas/StorageRef"
        id:
          type: string
        index:
          $ref: "#/components/schemas/StorageRef"
        kind:
          type: string
        left_out:
          $ref: "#/components/schemas/StorageRef"
        llm:
          $ref: "#/components/schemas/LlmChoice"
        llm_use:
          $ref: "#/components/schemas/RunLLMUse"
        matches:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        matching:
          $ref: "#/components/schemas/RunMatching"
        models:
          $ref: "#/components/schemas/RunModels"
        multilingual:
          items:
            type: string
          type:
            - array
            - "null"
        notes:
          items:
            type: string
          type:
            - array
            - "null"
        outcome:
          $ref: "#/components/schemas/StorageRef"
        outputs:
          items:
            $ref: "#/components/schemas/RunOutput"
          type:
            - array
            - "null"
        pipeline:
          $ref: "#/components/schemas/CheckPipeline"
        queues:
          $ref: "#/components/schemas/RunQueues"
        reproduces:
          type: string
        results:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        sentences:
          format: int64
          type: integer
        snapshots:
          $ref: "#/components/schemas/StorageRef"
        sources:
          items:
            type: string
          type:
            - array
            - "null"
        sources_failed:
          format: int64
          type: integer
        stale_since:
          format: date-time
          type: string
        started_at:
          format: date-time
          type: string
        status:
          type: string
        store_id:
          type: string
        stored_sources:
          $ref: "#/components/schemas/RunStoredSources"
        tested:
          $ref: "#/components/schemas/StorageRef"
        tick:
          $ref: "#/components/schemas/RunTick"
        training:
          $ref: "#/components/schemas/FinetuneSpec"
        trials:
          items:
            $ref: "#/components/schemas/RunTrial"
          type:
            - array
            - "null"
        two_labels:
          type: boolean
        verdicts:
          additionalProperties:
            format: int64
            type: integer
          type: object
        version:
          type: string
        watch:
          type: string
        work:
          items:
            $ref: "#/components/schemas/RunWork"
          type:
            - array
            - "null"
      required:
        - status
        - id
        - kind
        - actor
        - started_at
        - version
        - store_id
        - queues
        - sources
        - files
      type: object
    RunMatching:
      additionalProperties: false
      properties:
        group:
          type: boolean
        models:
          $ref: "#/components/schemas/RunModels"
        rulings:
          $ref: "#/components/schemas/StorageRef"
      type: object
    RunModels:
      additionalProperties: false
      properties:
        embed:
          $ref: "#/components/schemas/ModelSpec"
        encode:
          $ref: "#/components/schemas/ModelSpec"
        extract:
          $ref: "#/components/schemas/ModelSpec"
        refuted:
          $ref: "#/components/schemas/ModelSpec"
        rerank:
          $ref: "#/components/schemas/ModelSpec"
        rerank_multilingual:
          $ref: "#/components/schemas/ModelSpec"
        second:
          $ref: "#/components/schemas/ModelSpec"
        supported:
          $ref: "#/components/schemas/ModelSpec"
        verify:
          $ref: "#/components/schemas/ModelSpec"
        verify_multilingual:
          $ref: "#/components/schemas/ModelSpec"
      type: object
    RunOutput:
      additionalProperties: false
      properties:
        content:
          $ref: "#/components/schemas/StorageRef"
        name:
          type: string
      required:
        - name
        - content
      type: object
    RunProgress:
      additionalProperties: false
      properties:
        done:
          format: int64
          type: integer
        stage:
          type: string
        total:
          format: int64
          type: integer
      required:
        - stage
        - done
        - total
      type: object
    RunQueues:
      additionalProperties: false
      properties:
        cpu:
          type: string
        gpu:
          type: string
        train:
          type: string
      required:
        - cpu
        - gpu
      type: object
    RunReading:
      additionalProperties: false
      properties:
        corpus:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        documents:
          format: int64
          type: integer
        failing:
          items:
            $ref: "#/components/schemas/FactFailure"
          type:
            - array
            - "null"
        failures:
          $ref: "#/components/schemas/StorageRef"
        notes:
          items:
            type: string
          type:
            - array
            - "null"
        snapshots:
          $ref: "#/components/schemas/StorageRef"
        sources_failed:
          format: int64
          type: integer
        stale_since:
          format: date-time
          type: string
      type: object
    RunStoredSources:
      additionalProperties: false
      properties:
        read_at:
          format: date-time
          type: string
        reading:
          $ref: "#/components/schemas/RunReading"
        run:
          type: string
        watch:
          type: string
      required:
        - watch
        - run
        - read_at
        - reading
      type: object
    RunTick:
      additionalProperties: false
      properties:
        asked:
          type: boolean
        basis:
          type: string
        earlier:
          $ref: "#/components/schemas/RunEarlier"
        execution:
          type: string
        fault:
          type: string
        mend:
          type: boolean
        number:
          format: int64
          type: integer
        revision:
          format: int64
          type: integer
        unread:
          items:
            $ref: "#/components/schemas/FactFailure"
          type:
            - array
            - "null"
        watch_id:
          type: string
        workflow:
          type: string
      required:
        - watch_id
        - revision
        - number
        - workflow
      type: object
    RunTrial:
      additionalProperties: false
      properties:
        any_language:
          type: boolean
        cases:
          $ref: "#/components/schemas/StorageRef"
        head:
          $ref: "#/components/schemas/StorageRef"
        k:
          format: int64
          type: integer
        longest_answer:
          format: int64
          type: integer
        plain:
          type: boolean
        predictions:
          $ref: "#/components/schemas/StorageRef"
        preset:
          type: string
        retriever:
          type: string
        scope:
          type: string
        verifier:
          type: string
      required:
        - predictions
        - k
        - verifier
        - retriever
      type: object
    RunWork:
      additionalProperties: false
      properties:
        computed:
          format: int64
          type: integer
        device:
          type: string
        precision:
          type: string
        reused:
          format: int64
          type: integer
        stage:
          type: string
      required:
        - stage
        - device
        - precision
        - computed
        - reused
      type: object
    ScoreInterval:
      additionalProperties: false
      properties:
        high:
          format: double
          type: number
        low:
          format: double
          type: number
      required:
        - low
        - high
      type: object
    Source:
      additionalProperties: false
      properties:
        name:
          type: string
      required:
        - name
      type: object
    SourceFilter:
      additionalProperties: false
      properties:
        since:
          type: string
        state:
          type: string
        time_zone:
          type: string
      type: object
    SourceSnapshot:
      additionalProperties: false
      properties:
        by:
          type: string
        content:
          $ref: "#/components/schemas/StorageRef"
        content_type:
          type: string
        entry:
          type: string
        entry_date:
          type: string
        entry_issued:
          format: date-time
          type: string
        fault:
          type: string
        fetched_at:
          format: date-time
          type: string
        name:
          type: string
        remote:
          type: boolean
        replaced:
          type: boolean
        served_from:
          type: string
        source:
          type: string
        stale:
          type: boolean
        stand_in:
          type: string
      required:
        - source
        - name
        - content
        - fetched_at
      type: object
    SourceUpload:
      additionalProperties: false
      properties:
        content:
          contentEncoding: base64
          type: string
        name:
          type: string
      required:
        - name
        - content
      type: object
    StartedCheck:
      additionalProperties: false
      properties:
        actor:
          type: string
        as_of:
          description: For the claims that have no date of their own.
          type: string
        as_of_time:
          description: The moment on that day, if one was asked for.
          format: date-time
          type: string
        cancelled_at:
          format: date-time
          type: string
        cancelled_by:
          type: string
        claim_count:
          format: int64
          type: integer
        documents:
          format: int64
          type: integer
        error:
          type: string
        files:
          description: An experiment's files.
          items:
            type: string
          type:
            - array
            - "null"
        finished_at:
          format: date-time
          type: string
        follow_links:
          type: boolean
        id:
          type: string
        kind:
          enum:
            - check
            - scrape
            - experiment
            - train
          type: string
        left_out:
          description: The sentences of text that assert nothing, and are not checked. Not in a list of runs.
          items:
            type: string
          type:
            - array
            - "null"
        min_confidence:
          format: double
          type: number
        notes:
          description: What was odd about the input or, while it runs, what holds it up.
          items:
            type: string
          type:
            - array
            - "null"
        pipeline:
          description: A check's retriever, scope, k and verifier, with any preset.
          type: string
        progress:
          $ref: "#/components/schemas/RunProgress"
          description: Only when one running run is asked for.
        ranks:
          items:
            type: string
          type:
            - array
            - "null"
        results:
          description: In the order of the claims.
          items:
            $ref: "#/components/schemas/FactResult"
          type:
            - array
            - "null"
        since:
          description: Older documents were left out.
          type: string
        sources:
          items:
            type: string
          type: array
        sources_failed:
          format: int64
          type: integer
        started_at:
          format: date-time
          type: string
        state:
          type: string
        status:
          enum:
            - running
            - interrupted
            - completed
            - failed
            - cancelled
          type: string
        time_zone:
          type: string
        verdicts:
          additionalProperties:
            format: int64
            type: integer
          type: object
        watch:
          type: string
      required:
        - id
        - kind
        - status
        - actor
        - started_at
        - sources
        - claim_count
        - documents
        - sources_failed
      type: object
    StorageRef:
      additionalProperties: false
      properties:
        digest:
          type: string
        kind:
          type: string
        size:
          format: int64
          type: integer
      required:
        - digest
        - size
        - kind
      type: object
    Watch:
      additionalProperties: false
      properties:
        actor:
          type: string
        claim_count:
          format: int64
          type: integer
        claim_shards:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        crawl:
          $ref: "#/components/schemas/CrawlOptions"
        decision:
          $ref: "#/components/schemas/RunDecision"
        deleted:
          type: boolean
        digests:
          $ref: "#/components/schemas/WatchDigestSchedule"
        fail_after:
          format: int64
          type: integer
        first_due:
          format: date-time
          type: string
        guarded:
          items:
            type: string
          type:
            - array
            - "null"
        head:
          $ref: "#/components/schemas/StorageRef"
        heartbeat:
          $ref: "#/components/schemas/NotifySecret"
        host:
          type: string
        id:
          type: string
        mirrors:
          items:
            $ref: "#/components/schemas/FetchMirror"
          type:
            - array
            - "null"
        models:
          $ref: "#/components/schemas/RunModels"
        name:
          type: string
        paused:
          type: boolean
        receivers:
          items:
            $ref: "#/components/schemas/NotifySecret"
          type:
            - array
            - "null"
        revision:
          format: int64
          type: integer
        saved_at:
          format: date-time
          type: string
        schedule:
          $ref: "#/components/schemas/WatchSchedule"
        signing:
          $ref: "#/components/schemas/NotifySecret"
        sources:
          items:
            type: string
          type:
            - array
            - "null"
        verifier:
          type: string
      required:
        - name
        - id
        - revision
        - actor
        - saved_at
        - paused
        - schedule
        - claim_shards
        - claim_count
        - sources
        - crawl
        - fail_after
      type: object
    WatchAddition:
      additionalProperties: false
      properties:
        claim:
          type: string
        claim_key:
          type: string
        new_reports:
          format: int64
          type: integer
        outcome:
          enum:
            - added
            - repeat
            - counted_before
            - skipped
          type: string
        reason:
          type: string
        reports:
          format: int64
          type: integer
        rumor:
          type: string
      required:
        - outcome
        - rumor
        - new_reports
        - reports
      type: object
    WatchChange:
      additionalProperties: false
      properties:
        as_of:
          type: string
        as_of_time:
          format: date-time
          type: string
        at:
          format: date-time
          type: string
        cause:
          type: string
        claim:
          type: string
        claim_id:
          type: string
        claim_key:
          type: string
        earlier:
          items:
            $ref: "#/components/schemas/WatchStep"
          type:
            - array
            - "null"
        evidence:
          items:
            $ref: "#/components/schemas/FactEvidence"
          type:
            - array
            - "null"
        from:
          type: string
        kind:
          type: string
        last_review:
          $ref: "#/components/schemas/WatchReview"
        more_earlier:
          format: int64
          type: integer
        review:
          type: string
        to:
          type: string
      required:
        - claim_key
        - claim_id
        - claim
        - kind
        - at
        - from
        - to
      type: object
    WatchDelivery:
      additionalProperties: false
      properties:
        alert:
          type: string
        at:
          format: date-time
          type: string
        attempts:
          format: int64
          type: integer
        delivered:
          type: boolean
        error:
          type: string
        receiver:
          type: string
        recipient:
          type: string
        refused:
          type: boolean
      required:
        - alert
        - receiver
        - delivered
      type: object
    WatchDigest:
      additionalProperties: false
      properties:
        added:
          items:
            $ref: "#/components/schemas/WatchDigestClaim"
          type:
            - array
            - "null"
        changes:
          items:
            $ref: "#/components/schemas/WatchDigestChange"
          type:
            - array
            - "null"
        faults:
          items:
            $ref: "#/components/schemas/WatchFault"
          type:
            - array
            - "null"
        left_out:
          format: int64
          type: integer
        most_reported:
          items:
            $ref: "#/components/schemas/WatchDigestClaim"
          type:
            - array
            - "null"
        rulings:
          items:
            $ref: "#/components/schemas/WatchReview"
          type:
            - array
            - "null"
        since:
          format: date-time
          type: string
        state:
          type: string
        summary:
          type: string
        ticks:
          $ref: "#/components/schemas/WatchTickSummary"
        time_zone:
          type: string
        until:
          format: date-time
          type: string
        verdicts:
          additionalProperties:
            format: int64
            type: integer
          type: object
        waiting:
          items:
            $ref: "#/components/schemas/WatchChange"
          type:
            - array
            - "null"
        watch:
          type: string
      required:
        - watch
        - time_zone
        - summary
        - state
        - verdicts
        - ticks
        - since
        - until
      type: object
    WatchDigestChange:
      additionalProperties: false
      properties:
        claim:
          type: string
        claim_key:
          type: string
        new_reports:
          format: int64
          type: integer
        removed:
          type: boolean
        reports:
          format: int64
          type: integer
        review:
          type: string
        steps:
          items:
            $ref: "#/components/schemas/WatchDigestStep"
          type:
            - array
            - "null"
        verdict:
          type: string
      required:
        - steps
        - claim_key
        - claim
      type: object
    WatchDigestClaim:
      additionalProperties: false
      properties:
        claim:
          type: string
        claim_key:
          type: string
        new_reports:
          format: int64
          type: integer
        removed:
          type: boolean
        reports:
          format: int64
          type: integer
        review:
          type: string
        verdict:
          type: string
      required:
        - claim_key
        - claim
      type: object
    WatchDigestSchedule:
      additionalProperties: false
      properties:
        on_since:
          format: date-time
          type: string
        set_at:
          format: date-time
          type: string
        times:
          items:
            type: string
          type:
            - array
            - "null"
      required:
        - times
        - set_at
      type: object
    WatchDigestStep:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type: string
        cause:
          type: string
        evidence:
          items:
            $ref: "#/components/schemas/FactEvidence"
          type:
            - array
            - "null"
        from:
          type: string
        kind:
          type: string
        reopens_review:
          $ref: "#/components/schemas/WatchReview"
        to:
          type: string
      required:
        - kind
        - at
        - from
        - to
      type: object
    WatchEdit:
      additionalProperties: false
      properties:
        checked_revision:
          format: int64
          type: integer
        new_claims:
          items:
            $ref: "#/components/schemas/FactClaim"
          type:
            - array
            - "null"
        new_sources:
          items:
            type: string
          type:
            - array
            - "null"
        removed_claims:
          format: int64
          type: integer
        removed_sources:
          items:
            type: string
          type:
            - array
            - "null"
        restored_claims:
          format: int64
          type: integer
        settings:
          type: boolean
      required:
        - checked_revision
      type: object
    WatchFault:
      additionalProperties: false
      properties:
        label:
          type: string
        run:
          type: string
        since:
          format: date-time
          type: string
        text:
          type: string
      required:
        - label
        - text
      type: object
    WatchMoment:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type: string
        cause:
          type: string
        confidence:
          format: double
          type: number
        evidence:
          items:
            $ref: "#/components/schemas/FactEvidence"
          type:
            - array
            - "null"
        kind:
          type: string
        reason:
          type: string
        run:
          type: string
        tick:
          format: int64
          type: integer
        verdict:
          type: string
      required:
        - tick
        - run
        - at
        - kind
        - verdict
        - confidence
        - reason
        - evidence
      type: object
    WatchOutage:
      additionalProperties: false
      properties:
        ended:
          format: date-time
          type: string
        reason:
          type: string
        since:
          format: date-time
          type: string
        source:
          type: string
        ticks:
          format: int64
          type: integer
        told:
          type: boolean
      required:
        - source
        - reason
        - ticks
        - since
      type: object
    WatchPublicSource:
      additionalProperties: false
      properties:
        date:
          type: string
        title:
          type: string
        url:
          type: string
      required:
        - url
      type: object
    WatchReport:
      additionalProperties: false
      properties:
        actor:
          type: string
        at:
          format: date-time
          type: string
        claim_key:
          type: string
        columns:
          items:
            $ref: "#/components/schemas/FactColumn"
          type:
            - array
            - "null"
        id:
          type: string
        run:
          type: string
        text:
          type: string
      required:
        - id
        - claim_key
        - text
        - actor
        - at
      type: object
    WatchReview:
      additionalProperties: false
      properties:
        actor:
          type: string
        answer:
          type: string
        answer_es:
          type: string
        as_of:
          type: string
        as_of_time:
          format: date-time
          type: string
        at:
          format: date-time
          type: string
        by:
          type: string
        claim:
          type: string
        claim_id:
          type: string
        claim_key:
          type: string
        link:
          type: string
        model_verdict:
          type: string
        note:
          type: string
        public_sources:
          items:
            $ref: "#/components/schemas/WatchPublicSource"
          type:
            - array
            - "null"
        rumor:
          type: string
        rumor_es:
          type: string
        run:
          type: string
        tick:
          format: int64
          type: integer
        verdict:
          type: string
      required:
        - claim_key
        - claim_id
        - claim
        - tick
        - run
        - model_verdict
        - verdict
        - by
        - actor
        - note
        - at
      type: object
    WatchSchedule:
      additionalProperties: false
      properties:
        cron:
          type: string
        every_seconds:
          format: int64
          type: integer
        time_zone:
          type: string
      type: object
    WatchStanding:
      additionalProperties: false
      properties:
        as_of:
          type: string
        as_of_time:
          format: date-time
          type: string
        claim:
          type: string
        former_ids:
          items:
            type: string
          type:
            - array
            - "null"
        held:
          type: string
        id:
          type: string
        key:
          type: string
        model_verdict:
          type: string
        pending:
          type: boolean
        removed:
          type: boolean
        reports:
          format: int64
          type: integer
        review:
          type: string
        reviews:
          items:
            $ref: "#/components/schemas/WatchReview"
          type:
            - array
            - "null"
        timeline:
          items:
            $ref: "#/components/schemas/WatchMoment"
          type:
            - array
            - "null"
        verdict:
          type: string
      required:
        - key
        - verdict
        - model_verdict
        - id
        - claim
        - timeline
      type: object
    WatchStep:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type: string
        cause:
          type: string
        evidence:
          items:
            $ref: "#/components/schemas/FactEvidence"
          type:
            - array
            - "null"
        from:
          type: string
        kind:
          type: string
        to:
          type: string
      required:
        - kind
        - at
        - from
        - to
      type: object
    WatchTickSummary:
      additionalProperties: false
      properties:
        completed:
          format: int64
          type: integer
        failed:
          format: int64
          type: integer
        missed:
          format: int64
          type: integer
        notices:
          items:
            type: string
          type:
            - array
            - "null"
        outages:
          items:
            $ref: "#/components/schemas/WatchOutage"
          type:
            - array
            - "null"
      required:
        - completed
        - failed
        - missed
      type: object
    WatchTrouble:
      additionalProperties: false
      properties:
        reason:
          type: string
        since:
          format: date-time
          type: string
        source:
          type: string
        ticks:
          format: int64
          type: integer
        told:
          type: boolean
      required:
        - source
        - reason
        - ticks
        - since
      type: object
    WatchView:
      additionalProperties: false
      properties:
        actor:
          type: string
        chain_broken:
          type: string
        chain_head:
          type: string
        changes:
          items:
            $ref: "#/components/schemas/WatchChange"
          type:
            - array
            - "null"
        claim_count:
          format: int64
          type: integer
        claim_shards:
          items:
            $ref: "#/components/schemas/StorageRef"
          type:
            - array
            - "null"
        claims:
          items:
            $ref: "#/components/schemas/WatchStanding"
          type:
            - array
            - "null"
        crawl:
          $ref: "#/components/schemas/CrawlOptions"
        decision:
          $ref: "#/components/schemas/RunDecision"
        deleted:
          type: boolean
        digests:
          $ref: "#/components/schemas/WatchDigestSchedule"
        fail_after:
          format: int64
          type: integer
        failing:
          items:
            $ref: "#/components/schemas/WatchTrouble"
          type:
            - array
            - "null"
        first_due:
          format: date-time
          type: string
        guarded:
          items:
            type: string
          type:
            - array
            - "null"
        head:
          $ref: "#/components/schemas/StorageRef"
        heartbeat:
          $ref: "#/components/schemas/NotifySecret"
        history_lost:
          $ref: "#/components/schemas/WatchTrouble"
        host:
          type: string
        id:
          type: string
        last_run:
          type: string
        last_status:
          type: string
        last_tick:
          format: date-time
          type: string
        left_out:
          items:
            type: string
          type:
            - array
            - "null"
        mirrors:
          items:
            $ref: "#/components/schemas/FetchMirror"
          type:
            - array
            - "null"
        missed_ticks:
          format: int64
          type: integer
        models:
          $ref: "#/components/schemas/RunModels"
        name:
          type: string
        next_tick:
          format: date-time
          type: string
        overdue:
          type: boolean
        overdue_since:
          format: date-time
          type: string
        overruled:
          items:
            $ref: "#/components/schemas/WatchChange"
          type:
            - array
            - "null"
        paused:
          type: boolean
        pending_alerts:
          items:
            $ref: "#/components/schemas/WatchDelivery"
          type:
            - array
            - "null"
        pending_edit:
          $ref: "#/components/schemas/WatchEdit"
        receivers:
          items:
            $ref: "#/components/schemas/NotifySecret"
          type:
            - array
            - "null"
        refused_alerts:
          items:
            $ref: "#/components/schemas/WatchDelivery"
          type:
            - array
            - "null"
        reports:
          additionalProperties:
            format: int64
            type: integer
          type: object
        revision:
          format: int64
          type: integer
        saved_at:
          format: date-time
          type: string
        schedule:
          $ref: "#/components/schemas/WatchSchedule"
        serving:
          type: boolean
        signing:
          $ref: "#/components/schemas/NotifySecret"
        sources:
          items:
            type: string
          type:
            - array
            - "null"
        stale:
          type: boolean
        stale_since:
          format: date-time
          type: string
        ticking:
          type: boolean
        ticks:
          format: int64
          type: integer
        unread:
          items:
            $ref: "#/components/schemas/FactFailure"
          type:
            - array
            - "null"
        unread_count:
          format: int64
          type: integer
        unread_run:
          type: string
        unreadable:
          type: string
        verdicts:
          additionalProperties:
            format: int64
            type: integer
          type: object
        verifier:
          type: string
      required:
        - ticks
        - stale
        - overdue
        - verdicts
        - name
        - id
        - revision
        - actor
        - saved_at
        - paused
        - schedule
        - claim_shards
        - claim_count
        - sources
        - crawl
        - fail_after
        - missed_ticks
        - serving
      type: object
  securitySchemes:
    token:
      scheme: bearer
      type: http
info:
  description: Check claims against official sources, keep them checked, and audit the answers. Every error is an RFC 9457 problem.
  title: Factflow
  version: "1"
openapi: 3.1.0
paths:
  /artifacts/{digest}:
    get:
      operationId: downloadArtifact
      parameters:
        - description: "sha256: and 64 hexadecimal digits."
          in: path
          name: digest
          required: true
          schema:
            description: "sha256: and 64 hexadecimal digits."
            type: string
        - description: Look only at the evidence of this run, which is faster.
          explode: false
          in: query
          name: run
          schema:
            description: Look only at the evidence of this run, which is faster.
            type: string
      responses:
        "200":
          content:
            application/octet-stream: {}
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Download the document or the snapshot that evidence names
  /checks:
    post:
      operationId: startCheck
      parameters:
        - description: A repeat with the same key and token name starts nothing new.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key and token name starts nothing new.
            maxLength: 200
            type: string
        - description: Seconds to wait for a check of at most 16 claims. If it has not ended by then, the answer is 202.
          explode: false
          in: query
          name: wait
          schema:
            description: Seconds to wait for a check of at most 16 claims. If it has not ended by then, the answer is 202.
            format: int64
            maximum: 60
            minimum: 0
            type: integer
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/OrderCheck"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedCheck"
          description: The check has ended within the wait.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedCheck"
          description: Accepted
          headers:
            Location:
              schema:
                type: string
      summary: Start a check, and wait for a small one if asked to
  /key:
    get:
      operationId: getKey
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AuditPublicKey"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Give the public key that signs bundles
  /runs:
    get:
      operationId: listRuns
      parameters:
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          explode: false
          in: query
          name: cursor
          schema:
            description: The next_cursor of the page before.
            maxLength: 100
            type: string
        - explode: false
          in: query
          name: kind
          schema:
            enum:
              - check
              - scrape
              - experiment
              - train
            type: string
        - explode: false
          in: query
          name: status
          schema:
            enum:
              - running
              - interrupted
              - completed
              - failed
              - cancelled
            type: string
        - explode: false
          in: query
          name: watch
          schema:
            type: string
        - explode: false
          in: query
          name: actor
          schema:
            type: string
        - description: Only those with a claim that holds all these words, or has this id.
          explode: false
          in: query
          name: claim
          schema:
            description: Only those with a claim that holds all these words, or has this id.
            maxLength: 1000
            type: string
        - description: Only those started at or after this time.
          explode: false
          in: query
          name: since
          schema:
            description: Only those started at or after this time.
            format: date-time
            type: string
        - description: Only those started before this time.
          explode: false
          in: query
          name: until
          schema:
            description: Only those started before this time.
            format: date-time
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: List runs, newest first
  /runs/{run}:
    get:
      operationId: getRun
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Tell where a run stands
  /runs/{run}/audit:
    get:
      operationId: getAudit
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          explode: false
          in: query
          name: cursor
          schema:
            description: The next_cursor of the page before.
            maxLength: 100
            type: string
        - description: Only the claim with this id. An experiment's verdicts are given only so, one for each pipeline.
          explode: false
          in: query
          name: claim
          schema:
            description: Only the claim with this id. An experiment's verdicts are given only so, one for each pipeline.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Audit"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Tell a finished run's story, with a page of its verdicts
  /runs/{run}/bundle:
    get:
      operationId: downloadBundle
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
        - description: Also hold the pages and files that no result quotes. Only for an operator.
          explode: false
          in: query
          name: all_sources
          schema:
            description: Also hold the pages and files that no result quotes. Only for an operator.
            type: boolean
      responses:
        "200":
          content:
            application/zip: {}
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Download a finished run's signed bundle
  /runs/{run}/cancel:
    post:
      operationId: cancelRun
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
      responses:
        "202":
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: End a run for good
  /runs/{run}/claims:
    get:
      operationId: listRunClaims
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          explode: false
          in: query
          name: cursor
          schema:
            description: The next_cursor of the page before.
            maxLength: 100
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageClaim"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: List the claims that a run was given, however it ended
  /runs/{run}/diff/{other}:
    get:
      operationId: compareRuns
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
        - in: path
          name: other
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CompareDiff"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Show the settings, figures and verdicts in which two runs differ
  /runs/{run}/failures:
    get:
      operationId: listFailures
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          explode: false
          in: query
          name: cursor
          schema:
            description: The next_cursor of the page before.
            maxLength: 100
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageFailure"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: List the pages and files that a run could not read
  /runs/{run}/files/{name}:
    get:
      operationId: downloadFile
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/octet-stream: {}
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Download one of an experiment's files, such as metrics.json or report.html
  /runs/{run}/history:
    get:
      operationId: listEvents
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          explode: false
          in: query
          name: cursor
          schema:
            description: The next_cursor of the page before.
            maxLength: 100
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageEvent"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: List the events of a run's workflows
  /runs/{run}/results:
    get:
      operationId: listResults
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          explode: false
          in: query
          name: cursor
          schema:
            description: The next_cursor of the page before.
            maxLength: 100
            type: string
        - explode: false
          in: query
          name: verdict
          schema:
            enum:
              - supported
              - refuted
              - outdated
              - conflicting
              - answered
              - not_enough_info
              - unchecked
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageResult"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: List a completed check's results, in the order of its claims
  /runs/{run}/results.csv:
    get:
      operationId: downloadCSV
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            text/csv; charset=utf-8: {}
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Download all results as .csv
  /runs/{run}/results.jsonl:
    get:
      operationId: downloadJSONL
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/jsonl: {}
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Download all results as .jsonl
  /runs/{run}/results.xlsx:
    get:
      operationId: downloadXLSX
      parameters:
        - in: path
          name: run
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Download all results as .xlsx
  /sources:
    get:
      operationId: listSources
      parameters:
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          explode: false
          in: query
          name: cursor
          schema:
            description: The next_cursor of the page before.
            maxLength: 100
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageSource"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: List the sources that this server offers
  /watches:
    get:
      operationId: listWatches
      parameters:
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          explode: false
          in: query
          name: cursor
          schema:
            description: The next_cursor of the page before.
            maxLength: 100
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageView"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: List the watches, by name
    post:
      operationId: createWatch
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewWatch"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WatchView"
          description: Created
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Create a watch, which needs claims, sources and a schedule
  /watches/{name}:
    delete:
      operationId: deleteWatch
      parameters:
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "204":
          description: No Content
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: End a watch; its runs stay
    get:
      operationId: getWatch
      parameters:
        - in: path
          name: name
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WatchView"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Tell how a watch and its sources stand
    patch:
      operationId: updateWatch
      parameters:
        - in: path
          name: name
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/OrderWatch"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WatchView"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Change, pause or resume a watch
  /watches/{name}/claims:
    get:
      operationId: listWatchedClaims
      parameters:
        - in: path
          name: name
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          explode: false
          in: query
          name: cursor
          schema:
            description: The next_cursor of the page before.
            maxLength: 100
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageStanding"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: List a watch's claims, with their timelines and reviews
  /watches/{name}/digest:
    get:
      operationId: getDigest
      parameters:
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: Such as 07:00, 12h (the default) or 2025-03-10T07:00:00Z, in the watch's zone.
          explode: false
          in: query
          name: since
          schema:
            description: Such as 07:00, 12h (the default) or 2025-03-10T07:00:00Z, in the watch's zone.
            maxLength: 100
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WatchDigest"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Tell what has changed since a time, and what needs a person
  /watches/{name}/reports:
    get:
      operationId: listReports
      parameters:
        - in: path
          name: name
          required: true
          schema:
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          explode: false
          in: query
          name: cursor
          schema:
            description: The next_cursor of the page before.
            maxLength: 100
            type: string
        - description: Only those of the claim with this key.
          explode: false
          in: query
          name: claim
          schema:
            description: Only those of the claim with this key.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageReport"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: List the reports that a watch has counted, oldest first
    post:
      operationId: addReports
      parameters:
        - in: path
          name: name
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewReports"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageAddition"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Add up to 200 rumors of a check to a watch, where a repeat raises the count
  /watches/{name}/reviews:
    post:
      operationId: review
      parameters:
        - in: path
          name: name
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/OrderReview"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WatchReview"
          description: Created
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Confirm or overrule a verdict
  /watches/{name}/ticks:
    post:
      operationId: runWatch
      parameters:
        - in: path
          name: name
          required: true
          schema:
            type: string
        - description: A repeat with the same key and token name starts nothing new.
          in: header
          name: Idempotency-Key
          schema:
            description: A repeat with the same key and token name starts nothing new.
            maxLength: 200
            type: string
      responses:
        "202":
          description: Accepted
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/ErrorModel"
          description: Error
      summary: Have a watch tick now, even a paused one
security:
  - token: []
servers:
  - url: /api/v1
