package finetune

import (
	"cmp"
	"fmt"
	"hash/crc64"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
	"factflow/internal/text"
)

// related stands in for the pages that a data set lacks. The evidence of all claims about one subject is
// much like that subject's page.
type related struct {
	seed uint64
	// sentences is ordered by subject, and pages has the stretch of each.
	sentences []string
	subjects  []string
	pages     map[string]fact.Span
}

func relate(examples []dataset.Example, seed uint64) related {
	about := map[string][]string{}
	for _, e := range examples {
		if len(e.Given) > 0 {
			about[subject(e.Text)] = append(about[subject(e.Text)], mainEvidence(e).Text)
		}
	}
	r := related{seed: seed, subjects: slices.Sorted(maps.Keys(about)), pages: map[string]fact.Span{}}
	for _, name := range r.subjects {
		start := len(r.sentences)
		r.sentences = append(r.sentences, slices.Compact(slices.Sorted(slices.Values(about[name])))...)
		r.pages[name] = fact.Span{Start: start, End: len(r.sentences)}
	}
	return r
}

// near returns up to n sentences that are not the claim's own evidence: about its subject and then, to make
// up least, about the subjects that are spelt most like it.
func (r related) near(e dataset.Example, least, n int, random *rand.Rand) (found []string) {
	own, name := texts(e.Given), subject(e.Text)
	take := func(i int) {
		if s := r.sentences[i]; !slices.Contains(own, s) && !slices.Contains(found, s) {
			found = append(found, s)
		}
	}
	page, known := r.pages[name]
	if at, _ := slices.BinarySearch(r.subjects, name); !known && at > 0 {
		page = r.pages[r.subjects[at-1]]
		page.Start = page.End
	}
	size := page.End - page.Start
	for i, first := 0, random.IntN(size+1); i < size && len(found) < n; i++ {
		take(page.Start + (first+i)%size)
	}
	for i := 0; i < len(r.sentences) && len(found) < least; i++ {
		take((page.End + i) % len(r.sentences))
	}
	return found
}

// random depends on the claim alone, and so not on what else was sampled.
func (r related) random(e dataset.Example) *rand.Rand {
	return rand.New(rand.NewPCG(r.seed, crc64.Checksum([]byte(e.Text), crc64.MakeTable(crc64.ISO))))
}

// withContexts makes up a document for each claim whose own is missing or lacks its evidence, and counts those.
func (r related) withContexts(set dataset.Set) (_ dataset.Set, made int) {
	docs := set.ByURL()
	set.Examples, set.Corpus = slices.Clone(set.Examples), slices.Clip(set.Corpus)
	for i, e := range set.Examples {
		if slices.ContainsFunc(e.Own, func(url string) bool {
			return docs[url] != nil && (e.Label == fact.NotEnoughInfo || len(answersIn(docs[url], e)) > 0)
		}) {
			continue
		}
		made++
		url, random := fmt.Sprint("context:", made), r.random(e)
		const fewest, most = 3, 9
		lines := r.near(e, fewest, fewest+random.IntN(most-fewest+1), random)
		e.Own, e.Gold = []string{url}, nil
		if e.Label == fact.NotEnoughInfo {
			lines = append(lines, texts(e.Given)...)
		} else {
			answer := mainEvidence(e).Text
			lines = append(lines, answer)
			e.Gold = [][]dataset.Quote{{{Document: url, Text: answer}}}
		}
		random.Shuffle(len(lines), func(a, b int) { lines[a], lines[b] = lines[b], lines[a] })
		// As on a real page, the sentence that introduces the subject comes first.
		name := subject(e.Text)
		introduces := func(line string) bool { return strings.HasPrefix(strings.TrimPrefix(line, "The "), name) }
		if at := slices.IndexFunc(lines, introduces); at > 0 {
			lines[0], lines[at] = lines[at], lines[0]
		}
		set.Examples[i] = e
		set.Corpus = append(set.Corpus, dataset.Document(url, name, lines))
	}
	return set, made
}

// withPremises gives each undecidable claim that has no evidence the sentence most like it. Otherwise the
// lack of a premise would give the label away.
func (r related) withPremises(set dataset.Set) dataset.Set {
	docs := set.ByURL()
	set.Examples = slices.Clone(set.Examples)
	for i, e := range set.Examples {
		if len(e.Given) > 0 {
			continue
		}
		var title string
		lines := r.near(e, 1, 20, r.random(e))
		if doc := docs[cmp.Or(e.Own...)]; doc != nil {
			title, lines = doc.Title, strings.Split(doc.Text, "\n")
		}
		if len(lines) > 0 {
			set.Examples[i].Given = []dataset.Quote{{Title: title, Text: lines[closest(e.Text, lines)]}}
		}
	}
	return set
}

// mainEvidence returns the given sentence that is most like the claim.
func mainEvidence(e dataset.Example) dataset.Quote { return e.Given[closest(e.Text, texts(e.Given))] }

// openers stand before the subject of a claim.
var openers = text.NewSet("the a an there is are was were in")

// subject returns the name that a claim opens with, or else its first word.
func subject(claim string) string {
	words := strings.Fields(claim)
	for len(words) > 1 && openers[strings.ToLower(words[0])] {
		words = words[1:]
	}
	end := min(1, len(words))
	for end < len(words) && text.IsCapitalized(words[end]) && !strings.HasSuffix(words[end-1], "'s") {
		end++
	}
	return strings.TrimSuffix(strings.TrimRight(strings.Join(words[:end], " "), ",.:"), "'s")
}

// closest returns the place of the sentence that has most of the claim's words, of which the long and those
// after the subject count more.
func closest(claim string, sentences []string) (best int) {
	if len(sentences) == 1 {
		return 0
	}
	all, name := words(claim), words(subject(claim))
	most := 0
	for i, sentence := range sentences {
		weight, has := 0, words(sentence)
		for word := range all {
			if has[word] && name[word] {
				weight++
			} else if has[word] {
				weight += len(word)
			}
		}
		if weight > most {
			best, most = i, weight
		}
	}
	return best
}

func words(s string) text.Set {
	all := text.Set{}
	for word := range text.Words(strings.ToLower(s)) {
		all[word.Text] = true
	}
	return all
}

func texts(quotes []dataset.Quote) (all []string) {
	for _, q := range quotes {
		all = append(all, q.Text)
	}
	return all
}
