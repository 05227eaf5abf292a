package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestUpdatesWithoutAYearArePlacedOrNamed(t *testing.T) {
	const (
		log = "<main><h1>Flood updates</h1><h3>Wednesday, April 15 - 8:15 a.m.</h3><p>The order has been lifted.</p>" +
			"<h3>Tuesday, April 14 - 5:30 p.m.</h3><p>The bridge is closed.</p><h3>11 a.m.</h3><p>The bridge is open.</p>" +
			"<h3>7:00 a.m.</h3><p>The river is rising.</p></main>"
		newYear  = "Flood updates\n\nDecember 30 - 5 p.m.\n\nThe bridge is open.\n\nJanuary 2 - 9 a.m.\n\nThe bridge is closed.\n\n"
		calendar = "Upcoming meetings\n\nApril 14 - 5 p.m.\n\nThe council will meet.\n\nApril 15 - 9 a.m.\n\nThe gate will be open.\n"
		placed   = "2026-04-14 11:00 UTC"
	)
	for name, c := range map[string]struct {
		text, want string
		unread     bool
	}{
		"live-2026-04-15.html": {text: log, want: placed},
		"footer.html":          {text: log + "<footer>&copy; 2019-2026 Birch County</footer>", want: placed},
		"deadline.html":        {text: strings.Replace(log, "lifted.", "lifted. Apply by December 31, 2026.", 1), want: placed},
		"stale.html":           {text: log + "<footer>&copy; 2025 Birch County</footer>", want: "undated", unread: true},
		"script.html":          {text: log + "<script>// Copyright 2026</script>", want: "undated", unread: true},
		"new-year.txt":         {text: newYear + "Copyright 2026 Birch County", want: "2025-12-30 17:00 UTC"},
		"history.txt":          {text: newYear + "The dam was built on August 1, 1952.", want: "undated", unread: true},
		"calendar.txt":         {text: calendar, want: "undated"},
	} {
		path := filepath.Join(t.TempDir(), name)
		err := os.WriteFile(path, []byte(c.text), 0o600)
		if err != nil {
			t.Fatal(err)
		}
		g, err := gather(t, Filter{Zone: "UTC"}, path)
		if err != nil {
			t.Fatal(err)
		}
		all := sayings(g.Documents)
		got := all[slices.IndexFunc(all, saysAll("open"))].when
		if got.String() != c.want || (g.PartsUnread == 1) != c.unread {
			t.Errorf("%s is dated %v, want %s; unread: %v", name, got, c.want, g.Failures)
		}
	}
}
