// Package run describes a run: what was asked, and what came of it. Both are records in the store, so
// they outlive Temporal's history.
package run

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
	"time"

	"github.com/oklog/ulid/v2"

	"factflow/internal/check"
	"factflow/internal/check/judge/llm"
	"factflow/internal/fact"
	"factflow/internal/model"
	"factflow/internal/source"
	"factflow/storage"
)

// Kind is the job that a run does.
type Kind string

// The kinds of run.
const (
	Check  Kind = "check"
	Scrape Kind = "scrape"
	// Experiment is the kind of both `run` and `eval`.
	Experiment Kind = "experiment"
	Train      Kind = "train"
)

// Kinds lists the kinds of run.
func Kinds() []Kind { return []Kind{Check, Scrape, Experiment, Train} }

// NewID returns a run id. Ids of one kind sort by time.
func NewID(kind Kind) string { return string(kind) + "-" + ulid.Make().String() }

// DerivedID returns the id that a workflow gives its run: always the same for the same time and seed.
func DerivedID(kind Kind, at time.Time, seed string) string {
	var id ulid.ULID
	sum := sha256.Sum256([]byte(seed))
	copy(id[:], sum[:])
	_ = id.SetTime(ulid.Timestamp(at)) // it fails only after the year 10889
	return string(kind) + "-" + id.String()
}

// Request is what was asked. It is the input of the run's workflow.
type Request struct {
	ID        string    `json:"id"`
	Kind      Kind      `json:"kind"`
	Actor     string    `json:"actor"`
	StartedAt time.Time `json:"started_at"`
	Version   string    `json:"version"`
	StoreID   string    `json:"store_id"`
	Queues    Queues    `json:"queues"`

	// Sources are as the user named them. Files has the snapshots of the local ones, and Crawls the
	// plan of each of the others.
	Sources []string      `json:"sources"`
	Files   storage.Ref   `json:"files"`
	Crawls  []storage.Ref `json:"crawls,omitempty"`
	Filter  source.Filter `json:"filter,omitzero"`
	// FollowLinks says that the crawls go on to the pages which feeds link to.
	FollowLinks bool `json:"follow_links,omitempty"`
	// Stored takes the place of Files and Crawls in a check against a watch.
	Stored StoredSources `json:"stored_sources,omitzero"`
	// CrawlStep is how many pages one activity takes, which bounds the workflow's history.
	CrawlStep int `json:"crawl_step,omitempty"`

	// AsOf is the day as of which claims are judged, and AsOfTime the moment on that day if one was asked for.
	AsOf       fact.Date     `json:"as_of,omitzero"`
	AsOfTime   time.Time     `json:"as_of_time,omitzero"`
	ClaimCount int           `json:"claim_count,omitzero"`
	Claims     []storage.Ref `json:"claims,omitzero"`
	Models     Models        `json:"models,omitzero"`
	// LeftOut lists the sentences of a post that are not among Claims, if there are any.
	LeftOut storage.Ref `json:"left_out,omitzero"`
	// Pipeline is how a check's claims are checked, and Head its trained head if it has one.
	Pipeline check.Pipeline `json:"pipeline,omitzero"`
	Head     storage.Ref    `json:"head,omitzero"`
	Decision Decision       `json:"decision,omitzero"`
	Matching Matching       `json:"matching,omitzero"`
	// LLM is set if a pipeline asks a language model. Its server is known only to the workers.
	LLM llm.Choice `json:"llm,omitzero"`

	// Experiment comes with Data, which has the snapshots of the files that it names.
	Experiment *ExperimentSettings `json:"experiment,omitempty"`
	Data       Data                `json:"data,omitzero"`
	// Training comes with Data too, and with the model that it starts from. Models has what the result is compared with.
	Training *TrainingSettings `json:"training,omitempty"`
	Base     model.Spec        `json:"base,omitzero"`

	// Reproduces is the run that this one repeats, with a stage cache of its own.
	Reproduces string `json:"reproduces,omitempty"`

	// Watch names the watch that the run is a tick of. A reproduction has only the Tick.
	Watch string `json:"watch,omitempty"`
	Tick  Tick   `json:"tick,omitzero"`
}

// ExperimentSettings and TrainingSettings are the JSON of what the laboratory was asked. The package lab reads them.
type (
	ExperimentSettings struct{ json.RawMessage }
	TrainingSettings   struct{ json.RawMessage }
)

// Data points to the snapshots of an experiment's labelled files.
type Data struct {
	Test   storage.Ref `json:"test,omitzero"`
	Train  storage.Ref `json:"train,omitzero"`
	Corpus storage.Ref `json:"corpus,omitzero"`
	// Reviews is a data set, made of the reviews that a training learns from.
	Reviews storage.Ref `json:"reviews,omitzero"`
	// Judged is one made of a language model's answers.
	Judged storage.Ref `json:"judged,omitzero"`
}

// Decision has the settings that turn findings into verdicts.
type Decision struct {
	Layer         storage.Ref `json:"layer"`
	MinConfidence float64     `json:"min_confidence,omitempty"`
	// Ranks has the sources that are trusted more than the others, the most trusted first.
	Ranks []string `json:"ranks,omitempty"`
	// At is the moment at which alerts must still be in force, if the run is as of now.
	At time.Time `json:"at,omitzero"`
	// Zone is the one in which the claims' days begin.
	Zone fact.Zone `json:"time_zone,omitempty"`
}

// Status is where a run stands.
type Status string

// The statuses.
const (
	Running Status = "running"
	// Interrupted is a run whose command has gone. `runs resume` takes it up.
	Interrupted Status = "interrupted"
	Completed   Status = "completed"
	Failed      Status = "failed"
	Cancelled   Status = "cancelled"
)

// Manifest is the record of a run. In a finished one, Models are pinned.
type Manifest struct {
	Request
	Status     Status    `json:"status"`
	Error      string    `json:"error,omitempty"`
	FinishedAt time.Time `json:"finished_at,omitzero"`
	Cancellation

	// Crawled has the last step of each of Crawls.
	Crawled []storage.Ref `json:"crawled,omitempty"`
	Reading
	Sentences int         `json:"sentences,omitzero"`
	Index     storage.Ref `json:"index,omitzero"`
	// Matches, Findings and Results have a shard for each shard of Claims. Matches is empty unless the claims were matched.
	Matches  []storage.Ref        `json:"matches,omitempty"`
	Findings []storage.Ref        `json:"findings,omitempty"`
	Results  []storage.Ref        `json:"results,omitempty"`
	Verdicts map[fact.Verdict]int `json:"verdicts,omitempty"`
	Work     []Work               `json:"work,omitempty"`
	LLMUse   LLMUse               `json:"llm_use,omitzero"`
	// Multilingual has the stages of the multilingual models that the findings rest on, also if an earlier tick found them.
	Multilingual []string `json:"multilingual,omitempty"`

	Measurement
}

// Reading is what came of reading a run's sources.
type Reading struct {
	// Snapshots lists every file and page that was read, and Corpus has their documents in shards.
	Snapshots storage.Ref   `json:"snapshots,omitzero"`
	Corpus    []storage.Ref `json:"corpus,omitempty"`
	Documents int           `json:"documents,omitzero"`
	// Failures lists the files and pages that could not be read, and SourcesFailed counts them.
	Failures      storage.Ref `json:"failures,omitzero"`
	SourcesFailed int         `json:"sources_failed,omitzero"`
	// Failing has a failure for each source of a watch that is down, and StaleSince is when the oldest
	// copy that stands in for a page was last known to be good.
	Failing    []fact.Failure `json:"failing,omitempty"`
	StaleSince time.Time      `json:"stale_since,omitzero"`
	// Notes tell the user what was odd about the input without stopping the run.
	Notes []string `json:"notes,omitempty"`
}

// Measurement is what an experiment adds to its manifest. A training has only an Outcome and Outputs.
type Measurement struct {
	// Generated is the whole data set that it wrote, if any, and Tested the claims that it tested on.
	Generated storage.Ref `json:"generated,omitzero"`
	Tested    storage.Ref `json:"tested,omitzero"`
	TwoLabels bool        `json:"two_labels,omitempty"`
	Trials    []Trial     `json:"trials,omitempty"`
	Outcome   storage.Ref `json:"outcome,omitzero"`
	// Outputs are the files for the user: data, predictions, metrics and the report.
	Outputs []Output `json:"outputs,omitempty"`
}

// Trial is what one pipeline answered.
type Trial struct {
	check.Pipeline
	Predictions storage.Ref `json:"predictions"`
	Head        storage.Ref `json:"head,omitzero"`
	// Cases has what the predictions were decided from, to which a decision layer can be fitted.
	Cases storage.Ref `json:"cases,omitzero"`
}

// Output is a file that an experiment made.
type Output struct {
	Name    string      `json:"name"`
	Content storage.Ref `json:"content"`
}

// Work counts the texts or pairs that a stage gave to its model, and those that the cache answered.
type Work struct {
	Stage     string          `json:"stage"`
	Device    model.Device    `json:"device"`
	Precision model.Precision `json:"precision"`
	Computed  int             `json:"computed"`
	Reused    int             `json:"reused"`
}

// AddWork adds to the count of the same stage, device and precision.
func (m *Manifest) AddWork(w Work) {
	if check.Role(w.Stage).Multilingual() && !slices.Contains(m.Multilingual, w.Stage) {
		m.Multilingual = append(m.Multilingual, w.Stage)
		slices.Sort(m.Multilingual)
	}
	for i, have := range m.Work {
		if have.Stage == w.Stage && have.Device == w.Device && have.Precision == w.Precision {
			m.Work[i].Computed += w.Computed
			m.Work[i].Reused += w.Reused
			return
		}
	}
	m.Work = append(m.Work, w)
}

// Progress is how far a running workflow has come. It answers the query ProgressQuery.
type Progress struct {
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// ProgressQuery is the name of the workflow query that returns Progress.
const ProgressQuery = "progress"

// CrawlStage is the stage of fetching. How many pages it has done is in its activities' heartbeats.
const CrawlStage = "Fetching the sources"

// CheckStage is the stage of deciding claims. From its start, the query ResultsQuery returns a shard of results for each shard
// of claims, which is zero until it is ready.
const (
	CheckStage   = "Checking the claims"
	ResultsQuery = "results"
)

// TrainStage is the stage of gradient steps, whose count and loss are in heartbeats too.
const TrainStage = "Training"

// Tick is what a check has in its request if a watch started it.
type Tick struct {
	WatchID  string `json:"watch_id"`
	Revision int    `json:"revision"`
	// Number is its place in the watch's chain.
	Number int `json:"number"`
	// Workflow is the id of its workflow, which for any other run is the run's own. Two ticks within a
	// second may share it, so Execution is Temporal's id of this one.
	Workflow  string `json:"workflow"`
	Execution string `json:"execution,omitempty"`
	// Asked says that the run's actor wanted it now. The workflow may come from the schedule all the same.
	Asked bool `json:"asked,omitempty"`
	// Basis is the last tick's run that completed.
	Basis   string  `json:"basis,omitempty"`
	Earlier Earlier `json:"earlier,omitzero"`
	// Unread are the sources that failed before the workflow came to them.
	Unread []fact.Failure `json:"unread,omitempty"`
	// Mend says that the last tick failed or has left something damaged. This one then checks whatever it finds in the store
	// before it relies on it, and makes again what is not whole.
	Mend bool `json:"mend,omitempty"`
	// Fault says why the tick could not begin. It then fails at once.
	Fault string `json:"fault,omitempty"`
}

// Earlier is what the last completed tick read, which has the earlier versions of pages.
type Earlier struct {
	Snapshots storage.Ref   `json:"snapshots"`
	Corpus    []storage.Ref `json:"corpus"`
}

// WorkflowID returns the id under which Temporal knows the run.
func (r Request) WorkflowID() string {
	if r.Watch != "" {
		return r.Tick.Workflow
	}
	return r.ID
}
