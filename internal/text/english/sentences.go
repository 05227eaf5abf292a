package english

import (
	"regexp"
	"strings"
	"sync"

	"github.com/neurosnap/sentences"
	trained "github.com/neurosnap/sentences/english"

	"factflow/internal/text"
)

// sentenceRules has a few Spanish words too, because English sources quote Spanish names and notices, and
// because text in a language without rules of its own is split by these.
var sentenceRules = text.SentenceRules{
	Prefixes: text.NewSet(`e.g i.e vs v cf viz approx aprox incl attn ej ee p.o`),
	Titles: text.NewSet(`mr mrs ms messrs mmes prof gov govs sen sens rep reps pres hon rev fr gen lt col
		maj capt cmdr cdr adm brig sgt cpl pvt spc supt asst atty amb insp det mt mts ste sta sra srta dra
		lic ing pub msgr cmsr ofc supv`),
	Numberings: text.NewSet(`no nos n° nº núm vol vols fig figs sec secs art ch chap p pp para pt ext est tel ph
		rm apt doc stat reg ca c jan feb mar apr jun jul aug sep sept oct nov dec`),
	NameParts: text.NewSet(`st dr ft ave av blvd rd ln ct pl hwy pkwy rte rt cir ter expy bldg carr bo urb
		inc corp cos ltd ctr fed esq pt sec hts spgs mtn hosp
		mon tue tues wed thu thur thurs fri sat sun d.c uu ee.uu
		ala ariz ark calif colo conn del fla ga ill ind kan kans ky la md mass mich minn miss mo mont neb
		nebr nev okla ore pa tenn tex va vt wash wis wisc wyo w.va n.c n.d n.h n.j n.m n.y r.i s.c s.d p.r`),
	Qualifiers: text.NewSet(`jr sr co cty cnty twp bros dept div assn assoc univ natl intl govt admin dist elem sch mem meml
		comm cmty mun mfg mgmt emerg util svc svcs dep dir exec`),
	Suffixes: text.NewSet(`a.m p.m b.c a.d b.c.e c.e etc al ph.d m.d j.d ll.m ll.b ll.d m.b.a b.a m.a b.s m.s d.d.s
		lb lbs oz ft mi yd yds sq gal qt mph hr hrs min mins yr yrs`),

	AfterNumbers:  text.NewSet("am pm in"),
	InCapitals:    text.NewSet("EE UU"),
	StreetOrTitle: text.NewSet("St Dr Ft"),

	TimeWords: text.NewSet(`eastern central mountain pacific atlantic alaska hawaii chamorro local daily
		et ct mt pt est edt cst cdt mst mdt pst pdt ast adt akst akdt hst hdt sst chst utc gmt`),
	NameNouns: text.NewSet(`day bridge tunnel underpass overpass exit ramp station park plaza boulevard avenue school schools academy
		library church hospital clinic center gym campus market shelter transit sheriff police fire courthouse jail airport
		fairgrounds commissioners supervisors utilities`),
	Labels: text.NewSet(`category categories zone zones part parts subpart subparts appendix annex exhibit
		schedule class type phase title section building lot hall plan option table figure`),
	Instructions: text.NewSet(`apply ask attach avoid bring call check contact download email fax find get go keep
		learn mail make provide read register report send stay submit take text update upload use visit`),
	Openers: text.NewSet(`i you he she it we they there here who what when where why how which if although
		because while once unless however also additionally then all any anyone some many most more no not
		both other others do does did is are was were please and but so`),
	Prepositions: text.NewSet(`about after around as at before between by during for from in into of on over
		since through to under until with within without`),
	Determiners: text.NewSet(`a an the this that these those each every its their our your his her my`),
	Connectives: text.NewSet(`and or but nor than de del el en la las los para por con y`),
	BeforeLast:  text.NewSet("and or y o"),

	Hours:      regexp.MustCompile(`^(?:Hours|Open|Closed|Horario|Abierto|Cerrado)s?\b.*(?:\d|days?\b|domingo)`),
	Referral:   regexp.MustCompile(`^(?:(?:For|Para) .{0,40}(?:informa|details|video)|To (?:learn|find|view|watch) |Learn more)`),
	ListOpener: regexp.MustCompile(`(?i)\b(?:the following|as follows|below|these|siguientes?)\b[^.]*\.$`),

	IsGerund:     func(word string) bool { return len(word) > len("bring") && strings.HasSuffix(word, "ing") },
	IsPlural:     func(word string) bool { return strings.HasSuffix(word, "s") || word == "People" || word == "Staff" },
	StartsClause: func(word, next string) bool { return (word == "Local" || word == "Daily") && next != "time" },

	Breaks:    punktBreaks,
	IsStarter: func(word string) bool { return punkt().SentStarters.Has(strings.ToLower(word)) },
	IsCommon:  func(word string) bool { return punkt().OrthoContext[strings.ToLower(word)]&seenInLowerCase != 0 },
}

// punkt is what the Punkt algorithm learnt from English newspapers. It is only read once loaded,
// so goroutines can share it.
var punkt = sync.OnceValue(func() *sentences.DefaultSentenceTokenizer {
	tokenizer, err := trained.NewSentenceTokenizer(nil)
	if err != nil {
		panic("english: loading the Punkt data compiled into the program: " + err.Error())
	}
	return tokenizer
})

// seenInLowerCase are flags of Punkt's orthographic context. The library keeps its names for them private.
const seenInLowerCase = 1<<4 | 1<<5 | 1<<6

// punktBreaks shows Punkt the two words alone, since it never looks further.
func punktBreaks(word, next string) bool {
	p := punkt()
	pair := []*sentences.Token{sentences.NewToken(word), sentences.NewToken(next)}
	return p.AnnotateTokens(pair, p.Annotations...)[0].SentBreak
}
