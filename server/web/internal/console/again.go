package console

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/server/app"
	"factflow/server/web/internal/order"
	"factflow/server/web/internal/problem"
)

// checkDraft returns the check that the field "from" names, if it names any.
func (v *visit) checkDraft() (app.CheckDraft, error) {
	if v.field("from") == "" {
		return app.CheckDraft{}, nil
	}
	return v.app.Checks.Draft(v.Context(), v.field("from"))
}

// checkAgainPage shows the form of a check, filled in as an earlier one was.
func (v *visit) checkAgainPage() error {
	d, err := v.checkDraft()
	if err != nil {
		return err
	}
	claims, err := claimsText(d.Claims, d.Crawl.Zone)
	if err != nil {
		return err
	}
	f := v.newForm(url.Values{
		"key": {rand.Text()}, "claims": {claims}, "as_of": {asOfText(d.AsOf.Date, d.AsOf.Issued)}, "preset": {string(d.Preset)},
		"since": {string(d.Crawl.Since)}, "state": {d.Crawl.State}, "verifier": {string(d.Verifier)},
	})
	if d.Crawl.Zone != v.app.Checks.Zone() {
		f.Set("time_zone", string(d.Crawl.Zone))
	}
	if d.MinConfidence > 0 {
		f.Set("min_confidence", fmt.Sprintf("%.6g", 100*d.MinConfidence))
	}
	if d.Crawl.FollowLinks {
		f.Set("follow_links", "yes")
	}
	var others []string
	for _, name := range d.Sources {
		if slices.ContainsFunc(f.Choices, func(c choice) bool { return c.Source == name }) {
			f.Add("source", name)
		} else {
			others = append(others, name)
		}
	}
	f.Set("other_sources", strings.Join(others, "\n"))
	for i := range d.Uploads {
		f.Add("upload", strconv.Itoa(i))
	}
	f.Set("watch", d.Watch)
	watches, err := v.app.Watches.Names(v.Context())
	if err != nil {
		return err
	}
	return v.show("check", checkTitle, checkData{Form: f, Draft: d, Ask: askBox{Watches: watches}})
}

// claimsText writes claims so that they read back the same: as plain lines or, if that would lose an id, a date, a column or a word,
// as JSON Lines.
func claimsText(claims []fact.Claim, zone fact.Zone) (string, error) {
	plain := asLines(claims)
	read, _, err := order.Claims{Pasted: plain}.Read(zone)
	same := func(a, b fact.Claim) bool {
		return a.ID == b.ID && a.Text == oneLine(b.Text) && a.AsOf == b.AsOf && len(b.Columns) == 0
	}
	if err == nil && slices.EqualFunc(read, claims, same) {
		return plain, nil
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	for _, c := range claims {
		if err := encoder.Encode(order.Claim{ID: c.ID, Claim: c.Text, AsOf: asOfText(c.AsOf, c.AsOfTime), Columns: c.Columns}); err != nil {
			return "", err
		}
	}
	return b.String(), nil
}

func asOfText(day fact.Date, moment time.Time) string {
	if moment.IsZero() {
		return string(day)
	}
	return moment.Format(time.RFC3339)
}

// documents returns those that were uploaded now, and those of the draft that are ticked and have not been uploaded anew.
func (v *visit) documents(from app.CheckDraft) ([]source.Upload, error) {
	fresh := v.uploads("documents")
	room := int64(problem.MaxBody)
	for _, file := range fresh {
		room -= int64(len(file.Content))
	}
	var kept []source.Upload
	for i, stored := range from.Uploads {
		file := source.Upload{Name: stored.Name}
		replaced := slices.ContainsFunc(fresh, func(u source.Upload) bool { return u.Label() == file.Label() })
		if replaced || !slices.Contains(v.PostForm["upload"], strconv.Itoa(i)) {
			continue
		}
		var err error
		if stored.Content.Size > room {
			file.Fault = tooLargeFault()
		} else {
			file.Content, err = v.app.Checks.ReadUpload(v.Context(), stored)
		}
		if err != nil {
			return nil, err
		}
		room -= int64(len(file.Content))
		kept = append(kept, file)
	}
	return append(kept, fresh...), nil
}
