package console

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
	"factflow/server/web/internal/order"
)

func TestTheClaimsOfARunReadBackTheSame(t *testing.T) {
	noon := time.Date(2025, 3, 10, 12, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		claims []fact.Claim
		plain  bool
	}{
		"plain lines":            {[]fact.Claim{{ID: "1", Text: "It is <open> & dry."}, {ID: "2", Text: "It takes pets."}}, true},
		"ids of their own":       {claims: []fact.Claim{{ID: "R-7", Text: "It is open."}}},
		"a day and a moment":     {claims: []fact.Claim{{ID: "1", Text: "Open.", AsOf: "2025-03-09"}, {ID: "2", Text: "Dry.", AsOf: "2025-03-10", AsOfTime: noon}}},
		"what looks like a list": {claims: []fact.Claim{{ID: "1", Text: "- 5 degrees is the low."}}},
	} {
		text, err := claimsText(c.claims, "UTC")
		if err != nil {
			t.Fatal(err)
		}
		read, _, err := order.Claims{Pasted: text}.Read("UTC")
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(c.claims, []fact.Claim(read)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if strings.HasPrefix(text, "{") == c.plain {
			t.Errorf("%s are written as %s", name, text)
		}
	}
}
