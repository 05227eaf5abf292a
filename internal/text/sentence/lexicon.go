package sentence

import (
	"regexp"
	"strings"
	"unicode"
)

// A class says how the full stop after a word behaves.
type class int

const (
	ordinary  class = iota // not in the tables: Punkt decides
	prefix                 // never ends a sentence: "Gov.", "e.g."
	numbering              // stands before a number: "No.", "Oct."
	modifier               // mostly stands before a name: "U.S.", the "R." of a name
	namePart               // stands inside or at the end of a name: "St.", "Calif.", "Inc."
	suffix                 // closes a phrase, and so often a sentence: "p.m.", "lbs.", "Ph.D."
)

// The tables are in lower case. Those of names apply only to a capitalised word, so that "Ill.",
// "Wash." and "Gov." are abbreviations while "ill.", "wash." and ".gov." are not.
var (
	prefixes = set(`e.g i.e vs v cf viz approx aprox incl attn ej ee p.o`)
	titles   = set(`mr mrs ms messrs mmes prof gov govs sen sens rep reps pres hon rev fr gen lt col
		maj capt cmdr cdr adm brig sgt cpl pvt spc supt asst atty amb insp det mt mts ste sta sra srta dra
		lic ing pub`)
	numberings = set(`no nos n° nº núm vol vols fig figs sec secs art ch chap p pp para pt ext est tel ph
		rm apt doc stat reg ca c jan feb mar apr jun jul aug sep sept oct nov dec`)
	nameParts = set(`st dr ft ave av blvd rd ln ct pl hwy pkwy rte rt cir ter expy bldg carr bo urb
		jr sr inc corp co cos ltd bros dept div assn univ natl intl govt admin ctr twp fed
		mon tue tues wed thu thur thurs fri sat sun d.c uu ee.uu
		ala ariz ark calif colo conn del fla ga ill ind kan kans ky la md mass mich minn miss mo mont neb
		nebr nev okla ore pa tenn tex va vt wash wis wisc wyo w.va n.c n.d n.h n.j n.m n.y r.i s.c s.d p.r`)
	suffixes = set(`a.m p.m b.c a.d b.c.e c.e etc al ph.d m.d j.d ll.m ll.b ll.d m.b.a b.a m.a b.s m.s d.d.s
		lb lbs oz ft mi yd yds sq gal qt mph hr hrs min mins yr yrs`)

	topLevelDomains = set(`gov com org net edu mil info us`)

	months = set(`january february march april may june july august september october november december
		jan feb mar apr jun jul aug sep sept oct nov dec`)
	// timeWords carry on a time of day.
	timeWords = set(`monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays
		thursdays fridays saturdays sundays mon tue tues wed thu thur thurs fri sat sun
		eastern central mountain pacific atlantic alaska hawaii chamorro local daily
		et ct mt pt est edt cst cdt mst mdt pst pdt ast adt akst akdt hst hdt sst chst utc gmt`)

	// labels are followed by a letter that is no initial: "Category B."
	labels = set(`category categories zone zones part parts subpart subparts appendix annex exhibit
		schedule class type phase title section building lot hall plan option table figure`)
	// instructions start the items of a list of things to do.
	instructions = set(`apply ask attach avoid bring call check contact download email fax find get go keep
		learn mail make provide read register report send stay submit take text update upload use visit`)

	prepositions = set(`about after around as at before between by during for from in into of on over
		since through to under until with within without`)
	determiners = set(`a an the this that these those each every its their our your his her my`)
	connectives = set(`and or but nor than de del el en la las los para por con y`)
	// openers are words that are seldom capitalised except at the start of a sentence.
	openers = set(`i you he she it we they there here who what when where why how which if although
		because while once unless however also additionally then all any anyone some many most more no not
		both other others do does did is are was were please and but so`)
)

func set(words string) map[string]bool {
	m := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		m[word] = true
	}
	return m
}

var (
	dotted = regexp.MustCompile(`^(?:\pL\.)+\pL$`)
	roman  = regexp.MustCompile(`^[IVX]+$`)
)

// classify takes a word without its full stop.
func classify(word string) class {
	// Only the end counts in "8a.m", "Monday-Fri" and "a.m.–7p.m".
	word = word[len(strings.TrimRightFunc(word, func(r rune) bool {
		return unicode.IsLetter(r) || r == '.' || r == '°'
	})):]
	lower, capital := strings.ToLower(word), unicode.IsUpper(firstRune(word))
	switch {
	case capital && columns(word) == 1:
		return modifier
	case prefixes[lower], capital && titles[lower]:
		return prefix
	case capital && nameParts[lower]:
		return namePart
	case suffixes[lower]:
		return suffix
	case numberings[lower]:
		return numbering
	case dotted.MatchString(word):
		return modifier
	}
	return ordinary
}

// leadsOn reports whether word is an abbreviation, after which a sentence may well go on.
func leadsOn(word string) bool {
	stem, ok := strings.CutSuffix(word, ".")
	return ok && classify(stem) != ordinary
}

func isMonth(word string) bool { return months[strings.ToLower(word)] }

func isInstruction(word string) bool { return instructions[strings.ToLower(word)] }

func isGerund(word string) bool {
	return len(word) > len("bring") && strings.HasSuffix(word, "ing") && !isOpener(word)
}

// isMinor reports whether word is a small word, in lower case, that no line would end with.
func isMinor(word string) bool { return prepositions[word] || determiners[word] || connectives[word] }

// isOpener reports whether the capital of word shows that a sentence starts there.
func isOpener(word string) bool {
	if i := strings.IndexAny(word, "'’"); i > 0 {
		word = word[:i]
	}
	word = strings.ToLower(word)
	return openers[word] || prepositions[word] || determiners[word]
}
