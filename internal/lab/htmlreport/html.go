// Package htmlreport writes an experiment's report as one page that needs no other file.
package htmlreport

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/dustin/go-humanize/english"

	"factflow/internal/fact"
	"factflow/internal/lab/experiment"
	"factflow/internal/lab/score"
)

//go:embed *.tmpl
var templates embed.FS

//go:embed page.css
var style string

var pageTemplate = template.Must(template.New("page.tmpl").Funcs(template.FuncMap{
	"percent": score.Percent, "interval": interval, "words": words, "count": count, "clip": clip, "join": strings.Join,
}).ParseFS(templates, "*.tmpl"))

// page is what page.tmpl shows.
type page struct {
	*experiment.Record
	Style template.CSS
	// StyleHash lets the page's policy allow the style sheet and nothing else.
	StyleHash        string
	Summary          table
	Plots            []plot
	Featured, Others []detail
	Heads            []head
}

// Write writes the report of an evaluated record. Equal records give equal bytes.
func Write(w io.Writer, r *experiment.Record) error {
	hash := sha256.Sum256([]byte(style))
	p := page{Record: r, Style: template.CSS(style), StyleHash: base64.StdEncoding.EncodeToString(hash[:]), Heads: heads(r.Pipelines)}
	if r.Accuracy == nil {
		p.Summary = tally(r)
	} else {
		best := mostAccurate(r.Pipelines)
		p.Summary = summary(r.Pipelines, best)
		p.Plots = append(recallPlots(r.Pipelines), longestPlots(r.Pipelines)...)
		p.Featured, p.Others = details(r, best)
	}
	if err := pageTemplate.Execute(w, p); err != nil {
		return fmt.Errorf("write the report of %s: %w", r.Name, err)
	}
	return nil
}

// absent fills a cell whose figure does not apply.
const absent = "–"

// table is a grid of figures. The first cell of each row names the row.
type table struct {
	Caption string
	Groups  []group
	Head    []string
	Rows    [][]cell
}

// group is a heading over Span columns.
type group struct {
	Name string
	Span int
}

type cell struct{ Text, Class string }

func (t *table) add(texts ...string) {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i].Text = text
	}
	t.Rows = append(t.Rows, row)
}

// interval writes a range with a dash, which is short enough for a cell.
func interval(i score.Interval) string { return score.Percent(i.Low) + "–" + score.Percent(i.High) }

func words(v fact.Verdict) string { return strings.ReplaceAll(string(v), "_", " ") }

func count(n int, noun string) string { return english.Plural(n, noun, "") }
