package console

import (
	"strings"

	"factflow/server/web/internal/problem"
)

// fieldNames has the console's words for each flag that a message can name. Of two that start alike, the longer is first.
var fieldNames = strings.NewReplacer(
	" (--max-pages)", "",
	" (--max-time)", "",
	" (--by)", "",
	" (--note)", "",
	"older than --since", "older than the date in “Leave out documents before”",
	"with --column", "in “Column that holds the claims”, under More options",
	"--state narrows", "“Only this state” narrows",
	"--rank ", "the rank ",
	"one --source, such as --source ", "one source, such as ",
	"with --source env:", "as the source env:",
	"documents with --source", "documents as sources",
	"with --host", "to the server’s host names",
	"--cron takes five fields in quotes", "“Or by cron” takes five fields",
	"--cron", "“Or by cron”",
	"--every", "“Every”",
	"with --time-zone", "in “Time zone”",
	"--fail-after", "“Alert after this many failed ticks”",
)

// inFields words a message, which may have been stored long ago, for someone who has a form and no command line.
func inFields(message string) string { return fieldNames.Replace(message) }

// reworded is an error with other words.
type reworded struct {
	message string
	cause   error
}

func (e reworded) Error() string { return e.message }
func (e reworded) Unwrap() error { return e.cause }

// problemOf is problem.Of in the words of the console.
func (v *visit) problemOf(err error) *problem.Problem {
	p := *problem.Of(reworded{inFields(err.Error()), err}, v.log)
	p.Detail = inFields(p.Detail) // of an error that was a Problem already
	return &p
}
