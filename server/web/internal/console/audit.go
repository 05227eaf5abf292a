package console

import (
	"factflow/internal/audit"
	"factflow/internal/lab"
	"factflow/internal/run"
	"factflow/server/archive"
)

const eventsOnPage = 100

func (v *visit) auditPage() error {
	story, err := v.app.Audits.Story(v.Context(), v.caller(), v.PathValue("run"))
	if err != nil {
		return err
	}
	d := struct {
		audit.Story
		Head  runHead
		Facts [][]string
		Key   audit.PublicKey
		Pager pager
	}{Story: story, Head: v.head(story.Manifest, "audit"), Facts: run.Facts(story.Manifest, lab.Describe(story.Manifest), story.Failures)}
	d.Key, err = v.app.Audits.PublicKey()
	if err != nil {
		return err
	}
	d.Verdicts, d.Pager = pageOf(v, resultsOnPage, story.Verdicts)
	return v.show("audit", lab.Describe(story.Manifest).Title, d)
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
