package console

import (
	"factflow/internal/audit"
	"factflow/internal/report"
	"factflow/server/archive"
)

const eventsOnPage = 100

func (v *visit) auditPage() error {
	story, err := v.app.Story(v.Context(), v.PathValue("run"))
	if err != nil {
		return err
	}
	d := struct {
		audit.Story
		Head  runHead
		Facts [][]string
		Key   audit.PublicKey
		Pager pager
	}{Story: story, Head: v.head(story.Manifest, "audit"), Facts: report.Facts(story.Manifest, story.Failures)}
	if d.Key, err = v.app.PublicKey(); err != nil {
		return err
	}
	d.Verdicts, d.Pager = pageOf(v, resultsOnPage, story.Verdicts)
	return v.show("audit", runTitle(story.Manifest), d)
}

func (v *visit) historyPage() error {
	m, err := v.app.Run(v.Context(), v.PathValue("run"))
	if err != nil {
		return err
	}
	events, total, err := v.app.History(v.Context(), m.ID, v.offset(eventsOnPage), eventsOnPage)
	if err != nil {
		return err
	}
	return v.show("history", runTitle(m), struct {
		Head   runHead
		Events []archive.Event
		Total  int
		Pager  pager
	}{v.head(m, "history"), events, total, v.pager(eventsOnPage, total)})
}
