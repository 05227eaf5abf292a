package console

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"factflow/internal/audit"
	"factflow/internal/fact"
	"factflow/internal/lab"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/finetune"
	reportfiles "factflow/internal/lab/outputs"
	"factflow/internal/run"
	"factflow/internal/watch"
	"factflow/server/archive"
)

const resultsOnPage, askedOnPage = 25, 100

// runHead is the top of each of a run's pages.
type runHead struct {
	run.Manifest
	Tab      string
	Temporal temporalLink
}

func (v *visit) head(m run.Manifest, tab string) runHead {
	return runHead{Manifest: m, Tab: tab, Temporal: v.temporalLink(m)}
}

type result struct {
	fact.Result
	Number  int
	Grounds grounds
	// Review is a person's word on a tick's verdict.
	Review *watch.Review
}

type runData struct {
	Head     runHead
	Progress run.Progress
	Notices  []string
	LeftOut  []string
	Failures failures
	Facts    [][]string
	// Rumors has a page of the results, or of those with the verdict Only. RumorCount is 0 unless some claims repeat others.
	Only       fact.Verdict
	Rumors     []rumor
	RumorCount int
	Add        *addForm
	// Claims is a page of those of a run that has no results, or none yet.
	Claims  []asked
	Pager   pager
	Figures [][]string
	Caption string
}

// failures is the first page of what a run could not read. Its fields are named as in watch.View, since one template shows both.
type failures struct {
	Unread      []fact.Failure
	UnreadCount int
	UnreadRun   string
}

func (v *visit) failures(m run.Manifest) (failures, error) {
	all, err := v.app.Runs.Failures(v.Context(), m)
	return failures{all[:min(len(all), resultsOnPage)], len(all), m.ID}, err
}

func (v *visit) runPage() error {
	m, err := v.app.Runs.Get(v.Context(), v.PathValue("run"))
	if err != nil {
		return err
	}
	d := runData{Head: v.head(m, "results"), Notices: m.Notes, Facts: run.Facts(m, lab.Describe(m), nil)}
	d.Only = fact.Verdict(v.field("verdict"))
	d.Failures, err = v.failures(m)
	if err != nil {
		return err
	}
	d.LeftOut, err = v.app.Runs.LeftOut(v.Context(), m)
	if err != nil {
		return err
	}
	if m.Status == run.Running {
		d.Progress, d.Notices = v.app.Runs.Progress(v.Context(), m.Request)
	}
	switch {
	case m.Status != run.Completed:
		err = v.addAsked(&d, m)
	case m.Kind == run.Check:
		total := m.ClaimCount
		if d.Only != "" {
			total = m.Verdicts[d.Only]
		}
		d.Pager = v.pager(resultsOnPage, total)
		err = v.addRumors(&d, m)
	case m.Kind == run.Experiment:
		err = v.addExperiment(&d, m)
	case m.Kind == run.Train:
		err = v.addTraining(&d, m)
	}
	if err != nil {
		return err
	}
	return v.show("run", lab.Describe(m).Title, d)
}

func (v *visit) addExperiment(d *runData, m run.Manifest) error {
	outcome, err := v.app.Runs.ExperimentOutcome(v.Context(), m)
	d.Figures, d.Caption = experiment.FigureRows(outcome.Pipelines), "Figures, in per cent"
	d.Notices = append(d.Notices, outcome.Notes...)
	return err
}

func (v *visit) addTraining(d *runData, m run.Manifest) error {
	outcome, err := v.app.Runs.TrainingOutcome(v.Context(), m)
	if err != nil || outcome.Export {
		return err
	}
	d.Figures, d.Caption = finetune.FigureRows(outcome), finetune.Caption(outcome)
	d.Notices = slices.Concat([]string{finetune.Conclusion(outcome)}, finetune.LearningLines(outcome), d.Notices, outcome.Notes)
	return nil
}

// results returns up to most of a check's results after the first skip, with as much text around their quotations as
// around says. If only is set, it counts and returns only those with that verdict.
func (v *visit) results(m run.Manifest, only fact.Verdict, skip, most, around int) (results []result, err error) {
	reviews, err := v.app.Runs.Reviews(v.Context(), m)
	if err != nil {
		return nil, err
	}
	from := 0
	if only == "" {
		from, skip = skip, 0
	}
	err = v.app.Runs.ResultsFrom(v.Context(), m, from, func(place int, r fact.Result) bool {
		if only == "" || r.Verdict == only {
			skip--
			if skip < 0 {
				results = append(results, result{Result: r, Number: place + 1, Review: reviews.Holding(r)})
			}
		}
		return len(results) < most
	})
	if err != nil {
		return nil, err
	}
	q := v.quoter(around, m.ID)
	for i, r := range results {
		results[i].Grounds, err = q.grounds(r.Verdict, r.Evidence)
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (v *visit) resultPage() error {
	m, err := v.app.Runs.CompletedCheck(v.Context(), v.PathValue("run"))
	if err != nil {
		return err
	}
	noClaim := fact.NotFound("the run has no claim with that number")
	number, err := strconv.Atoi(v.PathValue("number"))
	if err != nil || number < 1 || number > m.ClaimCount {
		return noClaim
	}
	results, err := v.results(m, "", number-1, 1, inFull)
	if err != nil || len(results) == 0 {
		return cmp.Or(err, noClaim)
	}
	unread, err := v.failures(m)
	if err != nil {
		return err
	}
	add, err := v.addForm(m)
	if err != nil {
		return err
	}
	return v.show("result", "Claim "+strconv.Itoa(number), struct {
		result
		Settings string
		Failures failures
		Pager    pager
		Add      *addForm
	}{results[0], m.ChosenSettings(), unread, newPager(number, m.ClaimCount, strconv.Itoa), add.For(results[0], 0)})
}

func (v *visit) cancelRun() error {
	if err := v.app.Runs.Stop(v.Context(), v.caller(), v.PathValue("run")); err != nil {
		return err
	}
	return v.goTo("/runs/" + v.PathValue("run"))
}

// reportPage shows an experiment's own page, which has its style in it and no script.
func (v *visit) reportPage() error {
	content, err := v.app.Runs.Output(v.Context(), v.PathValue("run"), reportfiles.Report)
	if err != nil {
		return err
	}
	defer content.Close()
	page, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	page = v.pathNames().File(reportfiles.Report, page)
	v.w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox")
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.Header().Del("Cross-Origin-Opener-Policy") // with which a browser refuses a sandboxed page
	_, _ = v.w.Write(page)                         // the caller may have gone
	return nil
}

const eventsOnPage = 100

func (v *visit) auditPage() error {
	story, err := v.app.Audits.StoryOf(v.Context(), v.caller(), v.PathValue("run"), v.field("claim"))
	if err != nil {
		return err
	}
	about := lab.Describe(story.Manifest)
	about.Inputs = story.Marked(about.Inputs)
	d := struct {
		audit.Story
		Head  runHead
		Facts [][]string
		Key   audit.PublicKey
		// Only is the id of the one claim that was asked for, if any.
		Only  string
		Pager pager
	}{Story: story, Head: v.head(story.Manifest, "audit"), Facts: run.Facts(story.Manifest, about, story.Failures), Only: v.field("claim")}
	d.Key, err = v.app.Audits.PublicKey()
	if err != nil {
		return err
	}
	d.Verdicts, d.Pager = pageOf(v, resultsOnPage, story.Verdicts)
	if len(story.Claims) > 0 {
		d.Claims, d.Pager = pageOf(v, askedOnPage, story.Claims)
	}
	return v.show("audit", about.Title, d)
}

func (v *visit) historyPage() error {
	m, err := v.app.Runs.Get(v.Context(), v.PathValue("run"))
	if err != nil {
		return err
	}
	events, total, err := v.app.Audits.History(v.Context(), m.ID, v.offset(eventsOnPage), eventsOnPage)
	if err != nil {
		return err
	}
	return v.show("history", lab.Describe(m).Title, struct {
		Head   runHead
		Events []archive.Event
		Total  int
		Pager  pager
	}{v.head(m, "history"), events, total, v.pager(eventsOnPage, total)})
}
