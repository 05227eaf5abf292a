package updates_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"factflow/internal/fact"
	"factflow/internal/source/updates"
	"factflow/internal/testenv"
	"factflow/internal/text/date"
	"factflow/internal/text/sentence"
)

// read dates a text as a reader and Gather would. With blocks, its Markdown marks give way to a block for each line.
func read(text, kind string) fact.Document {
	doc := fact.Document{Text: text, Markdown: kind == "markdown"}
	if kind != "markdown" {
		doc.Text = ""
		for line := range strings.Lines(strings.ReplaceAll(text, "**", "")) {
			bare := strings.TrimSpace(strings.TrimLeft(line, "#-"))
			role := map[byte]fact.Role{'#': fact.Heading, '-': fact.ListItem}[line[0]]
			switch {
			case kind == "plain":
				doc.Text += strings.TrimLeft(line, "# ")
			case bare != "":
				doc.Blocks = append(doc.Blocks, fact.Block{Span: fact.Span{Start: len(doc.Text), End: len(doc.Text) + len(bare)}, Role: role})
				doc.Text += bare + "\n"
			}
		}
	}
	lines := strings.FieldsFunc(doc.Text, func(r rune) bool { return r == '\n' })
	doc.SetWhen(date.Parser{}.Head(lines[:min(len(lines), 3)]))
	_ = updates.Date(&doc, date.Parser{}, 0)
	doc.Sentences = sentence.Split(doc)
	return doc
}

// whenOf returns the time of the sentence that has a word.
func whenOf(t *testing.T, doc fact.Document, word string) fact.When {
	t.Helper()
	for i, s := range doc.Sentences {
		if strings.Contains(s.In(doc.Text), word) {
			return doc.WhenSaid(i)
		}
	}
	t.Fatalf("no sentence has %q", word)
	return fact.When{}
}

// Each text has ¶ between its paragraphs. Each expectation is a word, or "page" for the document, and its time.
func TestEachPartHasItsOwnTime(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"headings, newest first": {
			"# Flood¶This page is kept up to date.¶## March 12, 2025 – 4 p.m.¶The road is open.¶## March 8, 2025¶The road is shut." +
				"¶Use the bypass.¶## Contact¶Call the clerk.",
			"page=2025-03-12 16:00 UTC; open=2025-03-12 16:00 UTC; bypass=2025-03-08; clerk=2025-03-12 16:00 UTC",
		},
		"headings, oldest first": {
			"# Route 9¶## March 8, 2025¶The road is shut.¶## March 12, 2025¶The road is open.",
			"page=2025-03-12; shut=2025-03-08; open=2025-03-12",
		},
		"sections with headings of their own": {
			"# Flood¶## March 12, 2025¶### Roads¶The road is open.¶## March 8, 2025¶### Roads¶The road is shut.¶### Water¶Boil it first.",
			"open=2025-03-12; shut=2025-03-08; Boil=2025-03-08",
		},
		"a date below each headline": {
			"# News¶## Road Reopens¶March 12, 2025¶It is open.¶## Road Closes¶March 8, 2025¶It is shut.",
			"Reopens=2025-03-12; Closes=2025-03-08; shut=2025-03-08",
		},
		"a date below each post": {
			"# News¶The road is open.¶Posted March 12, 2025¶The road is shut.¶Posted March 8, 2025",
			"open=2025-03-12; shut=2025-03-08",
		},
		"bold dates without a year, over new year": {
			"# Ice storm¶Updated: January 2, 2025¶**Thursday, Jan. 2**¶Power is back.¶**Monday, Dec. 30**¶Lines are down.",
			"back=2025-01-02; down=2024-12-30",
		},
		"times under their day": {
			"# Log¶## March 12, 2025¶- 4:15 p.m. – The road is open.\n- 9 a.m. – Crews are out.¶## March 11, 2025¶- 6 p.m. – The road is shut.",
			"open=2025-03-12 16:15 UTC; Crews=2025-03-12 09:00 UTC; shut=2025-03-11 18:00 UTC",
		},
		"a list of stamps": {
			"# Outage¶Issued 13 March 2025 08:00 CDT¶- 3/11 9:00 PM: Power is off.\n- 3/12 4:15 PM: Power is back.¶Call the clerk.",
			"off=2025-03-11 21:00 -05:00; back=2025-03-12 16:15 -05:00; clerk=2025-03-13 08:00 -05:00",
		},
		"updates above the original": {
			"# Notice¶Posted March 8, 2025¶UPDATE (3/12, 4:15 PM): The order is lifted.¶Flush your pipes.¶" +
				"UPDATE (3/10): Tests have begun.¶Results take days.¶Original post:¶Boil your water.",
			"Flush=2025-03-12 16:15 UTC; Results=2025-03-10; Boil=2025-03-08",
		},
		"an original that has lost its date": {
			"# Notice¶Last updated March 12, 2025¶Update, March 12: The order is lifted.¶Original post: Boil your water.",
			"lifted=2025-03-12; Boil=undated",
		},
		"an original with its date": {
			"# Notice¶## Update: March 12, 2025¶The order is lifted.¶## Original release (March 8, 2025)¶Boil your water.",
			"lifted=2025-03-12; Boil=2025-03-08",
		},
		"an update inside a paragraph": {
			"# Notice¶Date: March 10, 2025, 8 a.m. CDT¶The bridge is open. Update, 3 p.m.: The bridge is shut.¶Buses are free.",
			"open=2025-03-10 08:00 -05:00; shut=2025-03-10 15:00 -05:00; Buses=2025-03-10 08:00 -05:00",
		},
		"text between two updates": {
			"# Notice¶Date: March 10, 2025, 8 a.m.¶Rain is due.¶**Update, noon:** It rains.¶Buses are free.¶3 p.m. update: It has stopped.",
			"rains=2025-03-10 12:00 UTC; Buses=2025-03-10 08:00 UTC; stopped=2025-03-10 15:00 UTC",
		},
		"an update after midnight": {
			"# Notice¶Date: March 10, 2025, 9 p.m.¶The bridge is open.¶Update, 2 a.m.: The bridge is shut.",
			"shut=2025-03-11 02:00 UTC",
		},
		"a log that has outrun its page's date": {
			"# Flood¶Published March 1, 2025¶We post here.¶## March 12¶The road is open.¶## March 8¶The road is shut.",
			"page=2025-03-01; open=2025-03-12; shut=2025-03-08",
		},
		"a calendar": {
			"# Notice¶Date: March 12, 2025¶Help is near.¶- March 11: The clinic is at the school.\n- March 15: The clinic is at the library.",
			"school=2025-03-12; library=2025-03-12",
		},
		"a calendar in headings": {
			"# Notice¶March 12, 2025¶Help is near.¶## March 15¶- 9 a.m.: Doors open.\n- 1 p.m.: Lunch is served.¶## March 16¶The van is here.",
			"Lunch=2025-03-12; van=2025-03-12",
		},
		"the day's agenda": {
			"# Notice¶Date: March 12, 2025¶Come by today.¶- 9 a.m.: Doors are opened.\n- 1 p.m.: Lunch is served.",
			"Lunch=2025-03-12",
		},
		"an undated calendar": {
			"# Clinics¶Help is near.¶- March 15, 2025: At the library\n- March 16, 2025: At the school",
			"page=undated; library=undated",
		},
		"a calendar inside a log": {
			"# Flood¶## March 12, 2025¶Visit a clinic:¶- March 15: library\n- March 16: school¶## March 8, 2025¶The road is shut.",
			"page=2025-03-12; library=2025-03-12; shut=2025-03-08",
		},
		"the next update, and a date in a sentence": {
			"# Update 7 - March 12, 2025, 8 a.m.¶March 8 was wet.¶## Roads¶The road is shut.¶Next update: 6 p.m.¶Call the clerk.",
			"wet=2025-03-12 08:00 UTC; shut=2025-03-12 08:00 UTC; clerk=2025-03-12 08:00 UTC",
		},
	} {
		for _, kind := range []string{"markdown", "blocks", "plain"} {
			t.Run(name+" as "+kind, func(t *testing.T) {
				doc := read(strings.ReplaceAll(c.text, "¶", "\n\n"), kind)
				for want := range strings.SplitSeq(c.want, "; ") {
					word, want, _ := strings.Cut(want, "=")
					got := doc.When()
					if word != "page" {
						got = whenOf(t, doc, word)
					}
					if got.String() != want {
						t.Errorf("%q is of %v, want %s", word, got, want)
					}
				}
			})
		}
	}
}

func TestAnUpdateIsLaterThanTheTextThatItWasAddedTo(t *testing.T) {
	for _, text := range []string{
		"Date: March 10, 2025¶The bridge is open.¶Update, 3 p.m.: The bridge is shut.",
		"Date: March 10, 2025¶UPDATE 3 PM - The bridge is shut.¶The bridge is open.",
		"Date: March 10, 2025¶The bridge is open.¶## Update, 3 p.m.¶The bridge is shut.",
		"Updated March 10, 2025, 3:05 p.m.¶[Update, 3 p.m.] The bridge is shut.¶The bridge is open.",
		"Date: March 10, 2025¶UPDATE: As of 4 p.m., the bridge is shut.¶The bridge is open.",
		"Updated March 12, 2025¶Update, March 11, 9 a.m.: The bridge is shut.¶Update, March 12, 9 a.m.: It rains.¶## Roads¶The bridge is open.",
		"The bridge is open.¶Update, March 10, 2025: The bridge is shut.",
		"Update, March 11, 2025: The bridge is shut.¶Update, March 10, 2025: Water is rising.¶The bridge is open.",
		"## March 10, 2025¶The bridge is open.¶Update, 3 p.m.: The bridge is shut.¶## March 9, 2025¶Water is rising.",
	} {
		doc := read(strings.ReplaceAll(text, "¶", "\n\n"), "markdown")
		if shut, open := whenOf(t, doc, "shut"), whenOf(t, doc, "open"); shut.Compare(open) <= 0 || open.Compare(shut) >= 0 {
			t.Errorf("%q: the update is of %+v and the rest of %+v", text, shut, open)
		}
	}
}

func TestARowKeepsItsTimeOrTakesThatOfItsUpdate(t *testing.T) {
	doc := fact.Document{Text: "March 12, 2025\n\nAll is well.\n\nMarch 8, 2025\n\nGym | Open\nHall | Full\n"}
	for i, row := range []string{"Gym | Open", "Hall | Full"} {
		start := strings.Index(doc.Text, row)
		doc.Entries = append(doc.Entries, fact.Entry{Span: fact.Span{Start: start, End: start + len(row)}, Row: i + 1})
	}
	doc.Entries[1].Date = "2025-03-07"
	_ = updates.Date(&doc, date.Parser{}, 0)
	for i, want := range []fact.Date{"2025-03-08", "2025-03-07"} {
		got := doc.EntryAt(strings.Index(doc.Text, []string{"Open", "Full"}[i]))
		if got.Date != want || got.Row != i+1 {
			t.Errorf("row %d: got %+v, want %s", i+1, got, want)
		}
	}
}

func TestEntriesAreInOrderAndInsideTheText(t *testing.T) {
	parts := []string{
		"March 12, 2025", "March 8, 2025", "Update, 3 p.m.: ", "Posted ", "Original post:", "4 p.m. – ", "## ", "### ", "- ", "**", "---",
		"The road is shut. ", "Roads", "\n", "\n\n", "\n\n", ": ", "é",
	}
	testenv.Property(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 60).Draw(t, "parts"), "")
		doc, end := read(text, rapid.SampledFrom([]string{"markdown", "blocks", "plain"}).Draw(t, "kind")), 0
		for _, e := range doc.Entries {
			if e.Start < end || e.Empty() || e.End > len(doc.Text) {
				t.Fatalf("entry %v after offset %d in %q", e.Span, end, doc.Text)
			}
			end = e.End
		}
	})
}

func BenchmarkDate(b *testing.B) {
	const prose = "Crews are at work in 3 towns, and the shelter is open until 6 p.m. on weekdays. Call the clerk for a ride.\n\n"
	for _, n := range []int{100, 1000} {
		var log strings.Builder
		for i := range n {
			moment := time.Date(2025, 3, 12, 0, 0, 0, 0, time.UTC).Add(time.Duration(-i) * time.Hour)
			fmt.Fprintf(&log, "## %s\n\n%s", moment.Format("January 2, 2006, 3:04 pm"), prose)
		}
		for name, text := range map[string]string{"log": log.String(), "prose": "Date: March 12, 2025\n\n" + strings.Repeat(prose, n)} {
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_ = updates.Date(&fact.Document{Text: text, Markdown: true}, date.Parser{}, 0)
				}
			})
		}
	}
}
