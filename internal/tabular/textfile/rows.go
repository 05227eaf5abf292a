package textfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"factflow/internal/fact"
	"factflow/internal/text"
	"factflow/internal/text/date"
)

// Field is a column of a table or a member of a JSON object, by the names that people give it.
type Field struct {
	// Key is the field's name in a Row.
	Key string
	// Names has the likeliest first.
	Names []string
	// Date says that a number in a workbook's cell counts days.
	Date bool
}

// Rank returns the place of name among the field's names, or -1. Only letters and digits count, in
// either case: "As Of:" and "asOf" are "as_of".
func (f Field) Rank(name string) int {
	bare := bareName(name)
	if bare == "" {
		return slices.Index(f.Names, strings.TrimSpace(name))
	}
	return slices.IndexFunc(f.Names, func(own string) bool { return bareName(own) == bare })
}

func bareName(name string) string {
	return strings.Map(func(r rune) rune {
		if text.IsLetterOrDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Key returns a name in the spelling of Factflow's own: "As Of" and "as-of" are "as_of".
func Key(name string) string {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\u00a0_-", r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isSeparator), "_")
}

// Row is one record of a file.
type Row struct {
	File string
	// Line is where the record starts, or its row in Sheet.
	Line int
	// Sheet is set in a workbook.
	Sheet string
	// Item counts the records that share a line, as those of a JSON array may. It is 0 for the first.
	Item int
	// Fields holds the values by Field.Key.
	Fields map[string]string
	// Others has the values that are no field's, if the reader was asked for them.
	Others []fact.Column
}

// Errorf returns an error that points to the row.
func (r Row) Errorf(format string, args ...any) error {
	place := fmt.Sprintf("line %d", r.Line)
	if r.Sheet != "" {
		place = fmt.Sprintf("sheet %q, row %d", r.Sheet, r.Line)
	} else if r.Item > 0 {
		place += fmt.Sprintf(", item %d", r.Item+1)
	}
	return fact.BadInput("%s, %s: %w", r.File, place, fmt.Errorf(format, args...))
}

// Address names the row in one word, such as "releases.csv:7". No two rows of a file share one.
func (r Row) Address() string {
	switch {
	case r.Sheet != "":
		return fmt.Sprintf("%s:%s:%d", r.File, r.Sheet, r.Line)
	case r.Item > 0:
		return fmt.Sprintf("%s:%d:%d", r.File, r.Line, r.Item+1)
	}
	return fmt.Sprintf("%s:%d", r.File, r.Line)
}

// Dates reads a field of every row as a date, so that some rows can settle whether others put the day
// or the month first. A missing date, or a mark such as "N/A" in its place, is the zero Date.
func Dates(rows []Row, key string) ([]fact.Date, error) {
	column := make([]string, len(rows))
	for i, row := range rows {
		if value := row.Fields[key]; !Missing(value) {
			column[i] = value
		}
	}
	parse := date.Parser{}.Column(column)
	dates := make([]fact.Date, len(rows))
	for i, value := range column {
		when, err := parse(value)
		if err != nil {
			return nil, rows[i].Errorf("%s: %w", key, err)
		}
		dates[i] = when.Date
	}
	return dates, nil
}

// Missing reports whether a value is blank, or is what people and programs write for "none".
func Missing(value string) bool {
	switch strings.ToLower(strings.TrimSpace(value)) {
	case "", "-", "--", "–", "—", "n/a", "#n/a", "na", "nan", "nat", "null", "none", `\n`, "unknown", "undated", "n.d.":
		return true
	}
	return false
}

// List words names for a message, leaving out the end of a long list.
func List(names []string) string { return ListFirst(names, 20) }

// ListFirst words some of the names, and counts the rest.
func ListFirst(names []string, shown int) string {
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
