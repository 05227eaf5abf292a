package openfema

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"

	"factflow/internal/fact"
)

// text gathers sentences, one a line.
type text []string

// say adds a sentence, unless one of its parts is empty: rows leave many fields blank.
func (t *text) say(format string, parts ...any) {
	if !slices.Contains(parts, "") {
		*t = append(*t, oneLine(fmt.Sprintf(format, parts...)))
	}
}

// A stamp is a time in ISO 8601. The API writes a calendar day as midnight UTC.
type stamp string

// date returns the zero Date for what is no time.
func (s stamp) date() fact.Date {
	day := fact.Date(s[:min(len(s), len(time.DateOnly))])
	if day.InWords() == "" {
		return ""
	}
	return day
}

func (s stamp) words() string { return s.date().InWords() }

// dollars gives the exact amount and, for a large one, the round figure that people repeat.
func dollars(amount *float64) string {
	if amount == nil {
		return ""
	}
	sign, size := "", math.Abs(*amount)
	if *amount < 0 {
		sign = "-"
	}
	exact := sign + "$" + strings.TrimSuffix(humanize.FormatFloat("#,###.##", size), ".00")
	switch {
	case size >= 999.95e6:
		return fmt.Sprintf("%s (about %s$%.2f billion)", exact, sign, size/1e9)
	case size >= 1e6:
		return fmt.Sprintf("%s (about %s$%.1f million)", exact, sign, size/1e6)
	}
	return exact
}

const statewide = "Statewide"

var (
	metroArea = regexp.MustCompile(`\s*\(in \(?P?\)?MSA[^)]*\)`)
	areaKind  = regexp.MustCompile(`\s*\((County|Parish|Borough|Census Area|Municipio|Municipality|Island|District|Indian Reservation)\)`)
)

// areaName turns "Kent (County)(in PMSA 6480)" into "Kent County".
func areaName(designated string) string {
	name := strings.ReplaceAll(metroArea.ReplaceAllString(designated, ""), "(County-equivalent)", "")
	return oneLine(areaKind.ReplaceAllString(name, " $1"))
}

// titleCase undoes the capitals in which the API writes the names of events.
func titleCase(s string) string {
	words := strings.Fields(s)
	for i, word := range words {
		switch lower := strings.ToLower(word); {
		case i > 0 && slices.Contains([]string{"and", "of", "the", "in", "from", "to"}, lower):
			words[i] = lower
		case !strings.ContainsFunc(word, unicode.IsDigit): // COVID-19 stays
			var before rune
			words[i] = strings.Map(func(r rune) rune {
				if !unicode.IsLetter(before) && before != '\'' {
					r = unicode.ToUpper(r)
				}
				before = r
				return r
			}, lower)
		}
	}
	return strings.Join(words, " ")
}
