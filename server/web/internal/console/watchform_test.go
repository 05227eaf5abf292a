package console

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/internal/testenv"
	"factflow/internal/watch"
)

func typed(values url.Values) *visit { return &visit{Request: &http.Request{Form: values}} }

func TestTheScheduleThatWasTypedIsTheOneThatHolds(t *testing.T) {
	const daily, hourly = "0 7 * * *", "0 * * * *"
	byInterval, byCron := watch.Schedule{Seconds: 1800}, watch.Schedule{Cron: daily}
	for name, c := range map[string]struct {
		was         watch.Schedule
		every, cron string
		want        watch.Schedule
		refusal     string
	}{
		"an interval on a cron watch":  {was: byCron, every: "5", cron: daily, want: watch.Schedule{Seconds: 300}},
		"cron on an interval":          {was: byInterval, every: "30", cron: daily, want: byCron},
		"cron untouched":               {was: byCron, cron: daily, want: byCron},
		"both on a cron watch":         {was: byCron, every: "5", cron: hourly, refusal: "empty one of them"},
		"both on an interval":          {was: byInterval, every: "5", cron: daily, refusal: "empty one of them"},
		"no number beside cron":        {was: byCron, every: "often", cron: daily, refusal: "must be a number"},
		"zero beside cron":             {was: byCron, every: "0", cron: daily, refusal: "at least a second"},
		"neither":                      {was: byCron, refusal: "how often"},
		"a comma of thousands":         {every: "1,440", want: watch.Schedule{Seconds: 86400}},
		"a decimal comma":              {every: "1,5", want: watch.Schedule{Seconds: 90}},
		"a decimal comma after a zero": {every: "0,500", want: watch.Schedule{Seconds: 30}},
		"a point that may be either":   {every: "1.440", refusal: "write 1440, or 1.4400"},
		"an inexact fraction":          {every: "2.05", want: watch.Schedule{Seconds: 123}},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := typed(url.Values{"every": {c.every}, "unit": {"minutes"}, "cron": {c.cron}}).schedule(c.was)
			if fact.IsBadInput(err) != (c.refusal != "") {
				t.Fatalf("got %v and %v", got, err)
			}
			if err != nil {
				testenv.Holds(t, err.Error(), c.refusal)
			} else if got != c.want {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestAPercentageHasNoThousandsAndACountNoFraction(t *testing.T) {
	if got, err := typed(url.Values{"n": {"62,500"}}).number("n", "it", 0, 100); got != 62.5 || err != nil {
		t.Errorf("62,500 per cent gave %v and %v", got, err)
	}
	if got, err := typed(url.Values{"n": {"2.5"}}).wholeNumber("n", "it", 1, 100); !fact.IsBadInput(err) {
		t.Errorf("2.5 ticks gave %v and %v", got, err)
	}
}

func TestClaimsOfOneTextKeepTheirOwnDates(t *testing.T) {
	const open = "The shelter is open"
	had := []fact.Claim{{ID: "mon", Text: open, AsOf: "2025-03-10"}, {ID: "tue", Text: open, AsOf: "2025-03-11"}}
	claims := []fact.Claim{{ID: "1", Text: "New"}, {ID: "2", Text: open}, {ID: "3", Text: open}, {ID: "4", Text: open}}
	restoreClaims(claims, had)
	if diff := cmp.Diff([]fact.Claim{{ID: "1", Text: "New"}, had[0], had[1], {ID: "4", Text: open}}, claims); diff != "" {
		t.Error(diff)
	}
}

func TestAMergedFormHasTheEditsOfBoth(t *testing.T) {
	m := merge{
		base: url.Values{"revision": {"1"}, "claims": {"A\nB\nC\n"}, "source": {"x"}, "keep": {"home:A"}, "fail_after": {"3"}},
		theirs: url.Values{
			"revision": {"2"}, "claims": {"A\nC\nD\n"}, "source": {"x", "y"}, "keep": {"home:A", "home:B"}, "fail_after": {"5"}, "state": {"IL"},
		},
		mine: url.Values{"revision": {"1"}, "claims": {"B\r\nC\r\nE"}, "source": {"x"}, "fail_after": {"3"}, "state": {"NC"}},
	}
	m.schedule(watch.Schedule{Seconds: 60}, watch.Schedule{Cron: "0 7 * * *", Zone: "UTC"}, watch.Schedule{Seconds: 60})
	m.fields()
	for name, want := range map[string]string{
		"revision": "2", "claims": "C\nE\nD", "source": "x y", "keep": "home:B", "fail_after": "5", "state": "NC", "cron": "0 7 * * *", "every": "",
	} {
		if got := strings.Join(m.mine[name], " "); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	testenv.Holds(t, strings.Join(m.notes, "\n"), "The schedule became “0 7 * * *”.", "The state became “IL”. You have changed that too",
		"Claims added: D", "Claims removed: B", "Sources added: y", "The receivers")
}
