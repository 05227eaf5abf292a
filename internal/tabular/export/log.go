package export

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
)

const (
	// logPrefix goes before the name of a user's column if Factflow has one of that name.
	logPrefix = "log_"
	// maxLogColumns is how many of the user's columns stand by themselves. Any more share the column overflowName.
	maxLogColumns = 100
	overflowName  = logPrefix + "more"
)

// ownNames are those of a result's columns and JSON members.
var ownNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for _, name := range slices.Concat(resultHeader(), detailHeader(), ReviewHeader()) {
		names[name] = true
	}
	for field := range reflect.TypeFor[fact.Result]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names[name] = true
	}
	return names
})

// IsOwnName reports whether results have a column or a member that is spelled exactly so.
func IsOwnName(name string) bool { return ownNames()[name] }

// ReviewHeader names the Extra columns of a tick's results.
func ReviewHeader() []string {
	return []string{"review_verdict", "review_by", "review_note", "review_at"}
}

// logColumn tells apart the columns of one name in a row: repeat counts those before it.
type logColumn struct {
	name   string
	repeat int
}

// withLogColumns returns a table of results with the users' own columns at its end, in the order in which they first come.
// logs has those of each row below the header.
func withLogColumns(rows [][]string, logs [][]fact.Column) [][]string {
	header := slices.Clone(rows[0])
	wide := slices.Clone(rows)
	places := map[logColumn]int{}
	overflow := map[int]string{}
	for i, log := range logs {
		cells := slices.Clone(rows[i+1])
		repeats := map[string]int{}
		for _, c := range log {
			column := logColumn{c.Name, repeats[c.Name]}
			repeats[c.Name]++
			if places[column] == 0 && len(places) < maxLogColumns {
				places[column] = len(header)
				header = append(header, freeName(header, c.Name))
			}
			if places[column] == 0 {
				overflow[i+1] += c.Name + ": " + c.Value + "\n"
				continue
			}
			cells = padded(cells, len(header))
			cells[places[column]] = c.Value
		}
		wide[i+1] = cells
	}
	if len(overflow) > 0 {
		header = append(header, freeName(header, overflowName))
	}
	wide[0] = header
	for i := range wide {
		wide[i] = padded(wide[i], len(header))
	}
	for i, text := range overflow {
		wide[i][len(header)-1] = strings.TrimSpace(text)
	}
	return wide
}

func padded(cells []string, width int) []string {
	return append(cells, make([]string, width-len(cells))...)
}

// freeName returns a name for a user's column that no reader takes for one in header. Spreadsheets and Factflow's own
// reader ignore case, so "Reason" becomes "log_Reason", and a second "Note" becomes "Note (2)".
func freeName(header []string, name string) string {
	if IsOwnName(textfile.Key(name)) {
		name = logPrefix + name
	}
	free := name
	isTaken := func(have string) bool { return textfile.Key(have) == textfile.Key(free) }
	for n := 2; slices.ContainsFunc(header, isTaken); n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	return free
}
