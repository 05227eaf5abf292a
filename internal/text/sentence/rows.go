package sentence

import "factflow/internal/fact"

// withRows lets each row stand alone that a reader has laid out with its column names, as an entry with a Row says. It needs no intro.
// Where the text has such a table as markup, the entries are its only paragraphs: the header and the sections' names are in them.
func withRows(doc *fact.Document, paragraphs []paragraph) []paragraph {
	if len(doc.Entries) == 0 {
		return paragraphs
	}
	kept := make([]paragraph, 0, len(paragraphs))
	moved := make([]int, len(paragraphs)) // each paragraph's index in kept
	laidOut := markupTables(doc, paragraphs)
	rest := doc.Entries
	for i, p := range paragraphs {
		moved[i] = noIntro
		for len(rest) > 0 && rest[0].End <= p.Start {
			rest = rest[1:]
		}
		if p.role == fact.TableRow && laidOut[tableOf(p, i)] {
			for ; len(rest) > 0 && rest[0].Start < p.End; rest = rest[1:] {
				span := fact.Span{Start: max(rest[0].Start, p.Start), End: min(rest[0].End, p.End)}
				if rest[0].Statement != "" {
					kept = append(kept, paragraph{Span: span, role: fact.TableRow, intro: noIntro})
				}
			}
			continue
		}
		if p.role == fact.TableRow && doc.EntryAt(p.Start).Row > 0 {
			p.intro = noIntro
		}
		if p.intro != noIntro {
			p.intro = moved[p.intro]
		}
		moved[i] = len(kept)
		kept = append(kept, p)
	}
	return kept
}

// markupTables returns the tables, by the index of their first row, in which some row has a statement.
func markupTables(doc *fact.Document, paragraphs []paragraph) map[int]bool {
	tables := map[int]bool{}
	for i, p := range paragraphs {
		if p.role == fact.TableRow && doc.EntryAt(p.Start).Statement != "" {
			tables[tableOf(p, i)] = true
		}
	}
	return tables
}

func tableOf(row paragraph, index int) int {
	if row.intro == noIntro {
		return index
	}
	return row.intro
}
