package dataset

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var errNoClaim = errors.New(`there is no "claim" field`)

// feverRow is any of FEVER's forms, which differ in the shape of their evidence.
type feverRow struct {
	ID       id              `json:"id"`
	Claim    *string         `json:"claim"`
	Label    string          `json:"label"`
	Evidence json.RawMessage `json:"evidence"`
	// Releases of the Symmetric set have these in place of Label and Evidence.
	GoldLabel string `json:"gold_label"`
	Sentence  string `json:"evidence_sentence"`
}

// feverSentence is evidence with its text. Page and Line may be unknown.
type feverSentence struct {
	Page string `json:"page"`
	Line *int   `json:"line"`
	Text string `json:"text"`
}

func readFEVER(s *Set, row feverRow) error {
	if row.Claim == nil {
		return errNoClaim
	}
	e, err := newExample(row.ID, *row.Claim, cmp.Or(row.Label, row.GoldLabel))
	if err != nil {
		return err
	}
	var sentences []feverSentence
	var sets [][][]any
	switch {
	case row.Evidence == nil, json.Unmarshal(row.Evidence, &row.Sentence) == nil:
		// The Symmetric set is the one form whose claims are tokenised too.
		if text := detokenize(row.Sentence); text != "" {
			e.Text = detokenize(e.Text)
			e.Given = []Quote{{Text: text}}
		}
	case json.Unmarshal(row.Evidence, &sentences) == nil:
		e.Given = feverGiven(sentences)
	case json.Unmarshal(row.Evidence, &sets) == nil:
		if err := e.addFEVERGold(sets); err != nil {
			return err
		}
	default:
		return errFEVEREvidence
	}
	s.add(e)
	return nil
}

var errFEVEREvidence = errors.New(
	`"evidence" is not FEVER's: sets of [annotation, id, page, line], a list of {"page", "line", "text"}, or a sentence`)

func feverGiven(sentences []feverSentence) (given []Quote) {
	for _, sentence := range sentences {
		q := wikiQuote(sentence.Page)
		if sentence.Line != nil && *sentence.Line >= 0 {
			q.Line = *sentence.Line + 1
		}
		q.Text = detokenize(sentence.Text)
		if q.Text != "" {
			given = append(given, q)
		}
	}
	return given
}

func (e *Example) addFEVERGold(sets [][][]any) error {
	for _, references := range sets {
		var set []Quote
		for _, reference := range references {
			if len(reference) != 4 {
				return errFEVEREvidence
			}
			if reference[2] == nil {
				continue // the annotator found nothing
			}
			page, named := reference[2].(string)
			index, numbered := reference[3].(float64)
			if !named || !numbered {
				return errFEVEREvidence
			}
			q := wikiQuote(page)
			q.Line = int(index) + 1
			set = append(set, q)
		}
		e.addGold(set)
	}
	return nil
}

// wikiQuote names a page in NFC, because the claims spell its id decomposed and the dump composed.
func wikiQuote(page string) Quote {
	page = norm.NFC.String(page)
	return Quote{Document: page, Title: strings.ReplaceAll(escapes.Replace(page), "_", " ")}
}

func readWikiPage(r record) (entry, error) {
	var page struct {
		ID    string  `json:"id"`
		Lines *string `json:"lines"`
	}
	if err := r.decode(&page, corpusOf(FEVER)); err != nil {
		return entry{}, err
	}
	if page.Lines == nil {
		return entry{}, r.Errorf(`there is no "lines" field, which FEVER's wiki-pages have`)
	}
	q := wikiQuote(page.ID)
	return entry{url: q.Document, title: q.Title, lines: func() []string { return wikiLines(*page.Lines) }}, nil
}

// wikiLines reads rows of an index, a sentence and its links, with tabs between them.
func wikiLines(rows string) (lines []string) {
	// A link may hold a line break, after which comes no index, or a number such as a year.
	const longestGap = 100
	for row := range strings.SplitSeq(rows, "\n") {
		number, rest, _ := strings.Cut(row, "\t")
		index, err := strconv.Atoi(number)
		if err != nil || index < len(lines) || index > len(lines)+longestGap {
			continue
		}
		sentence, _, _ := strings.Cut(rest, "\t")
		lines = append(lines, make([]string, index-len(lines))...)
		lines = append(lines, detokenize(sentence))
	}
	return lines
}

// escapes are the Penn Treebank's, which FEVER has in its text and in its page ids.
var escapes = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}", "-COLON-", ":")

// detokenize turns Penn Treebank tokens back into prose, which is what the models and the rules for
// numbers and dates expect.
func detokenize(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	opens := true // no space follows
	for token := range strings.FieldsSeq(escapes.Replace(text)) {
		joined := opens
		opens = false
		switch token {
		case "``":
			token, opens = `"`, true
		case "`":
			token, opens = "'", true
		case "''":
			token, joined = `"`, true
		case "--":
			token = "–"
		case "(", "[", "{", "“", "$", "US$", "£", "€", "#":
			opens = true
		case ".", ",", ";", ":", "!", "?", "%", ")", "]", "}", "”", "...", "'", "'s", "’s", "'re", "'ve", "'ll", "'d", "'m", "n't":
			joined = true
		}
		if !joined {
			out.WriteByte(' ')
		}
		out.WriteString(token)
	}
	return out.String()
}
