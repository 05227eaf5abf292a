package spanish

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"factflow/internal/text"
)

var postRules = &text.PostRules{
	Plain: plain, IsOpenQuestion: isOpenQuestion, Clauses: clauses, HasSubject: hasSubject, AssertsNothing: courtesy.MatchString,
}

const (
	// hearsay passes a claim on without changing it. What an agency or an official says is a claim itself.
	hearsay = `(?:es|ser[aá]) (?:cierto|verdad) (?:eso de )?que|` +
		`(?:alguien sabe|saben|sabes|alguien (?:me )?puede (?:confirmar|decir)) (?:si|que)|` +
		`(?:ya )?(?:sab[ií]an?|sab[ií]as|vieron|oyeron|supieron) que|(?:yo )?(?:escuch[eé]|o[ií]|le[ií]|vi) (?:por ah[ií] )?que|` +
		`(?:(?:mi \pL+|una? (?:amig|vecin)[oa]|alguien|la gente) )?(?:me |nos )?` +
		`(?:dicen|dijeron|contaron|est[aá]n diciendo|andan diciendo|se dice|se rumor[ae]a?) que|` +
		`(?:mi \pL+|una? (?:amig|vecin)[oa]|alguien|la gente) (?:me |nos )?(?:dice|dijo|cont[oó]|est[aá] diciendo|anda diciendo) que|` +
		`corre el rumor de que|dizque|al parecer|seg[uú]n dicen|supuestamente|parece que|` +
		`(?:no puedo creer|qu[eé] (?:bueno|triste|mal|coraje)) que`
	chatter = `(?:ja|je){2,}j?|lol|omg|wow|ay dios(?: m[ií]o)?|no manches`
	edge    = `[\s,:;!?.…–—-]`
)

var (
	opener = regexp.MustCompile(`(?i)^[¡¿]*(?:(?:` + hearsay + `|` + chatter + `|` +
		`oigan|oiga|oye|ojo|hola(?: a todos)?|o sea)` + edge + `+|` +
		`(?:urgente|atenci[oó]n|aviso|importante|[uú]ltima hora|actualizaci[oó]n|recordatorio|pregunta|una pregunta) ?[:!]+ *|` +
		`(?:mi gente|gente|amigos|vecinos|familia|bueno|entonces|miren|mira|buenos d[ií]as|buenas(?: tardes| noches)?)[,:!]+ *)`)
	tail = regexp.MustCompile(`(?i)(?:` + edge + `+¡?(?:` + chatter + `|` +
		`(?:por favor |porfa )?(?:compartan|difundan)(?: por favor| porfa)?|(?:pasen|corran) la voz)|` +
		`(?:[,.!?]+ ¿?| ¿)(?:verdad|cierto|no|o no|es (?:cierto|verdad)|alguien sabe|gracias|cu[ií]dense))` + edge + `*$`)
	indirectQuestion = regexp.MustCompile(`(?i)^¿?(?:alguien sabe|saben|sabes|(?:me )?pueden? decir(?:me)?|` +
		`(?:quisiera|quiero|necesito) saber) ` +
		`((?:(?:a|de|en|hasta|desde|para|por) (?:qu[eé]|cu[aá]ndo|d[oó]nde)|qué|qui[eé]n|cu[aá]l|cu[aá]ndo|d[oó]nde|c[oó]mo|cu[aá]nt).*)`)
	// courtesy is a whole sentence of greeting, thanks, prayer or feeling.
	courtesy = regexp.MustCompile(`(?i)^(?:hola|buen[oa]s (?:d[ií]as|tardes|noches)|(?:muchas |mil )?gracias|` +
		`bendiciones|saludos|cu[ií]dense|` +
		`(?:que )?dios (?:l[oe]s|nos|te) \pL+|oremos|oraciones|[aá]nimo|(?:por favor,? )?(?:compartan|difundan)|(?:pasen|corran) la voz|` +
		`qu[eé] (?:horror|tristeza|triste|verg[uü]enza|barbaridad|miedo|locura)|no lo puedo creer|es(?:to es)? incre[ií]ble)` +
		`(?: (?:a|por|para) \pL+(?: \pL+)?| mucho| esto)?[.!]*$`)
)

var shorthand = map[string]string{
	"q": "que", "k": "que", "xq": "porque", "pq": "porque", "pa": "para", "pa'": "para", "pal": "para el", "x": "por", "d": "de",
	"tmb": "también", "tb": "también", "dnd": "donde", "porfa": "por favor", "xfa": "por favor",
	"ahorita": "ahora", "nomas": "solo", "nomás": "solo",
}

// plain keeps the order of a question for yes or no, since Spanish may state a thing in any order that it asks it in.
func plain(post string) string {
	if !strings.ContainsFunc(post, unicode.IsLower) {
		post = strings.ToLower(post)
	}
	words := strings.Fields(norm.NFC.String(post))
	for i, word := range words {
		rest := strings.TrimLeft(word, "¿")
		before := wordAt(words, i-1)
		isLetter := len(rest) == 1 && (text.HasDigit(before) || sentenceRules.Labels[before]) // "5 k", "zona d"
		if long := shorthand[rest]; long != "" && !isLetter {
			words[i] = strings.TrimSuffix(word, rest) + long
		}
	}
	line := trimmed(strings.Join(words, " "))
	body := strings.TrimRight(strings.NewReplacer("¿", "", "¡", "").Replace(line), " ,;:!?.…–—-")
	switch {
	case !strings.ContainsFunc(body, text.IsLetterOrDigit):
		return post
	case !isOpenQuestion(line):
		return text.Capitalize(body) + "."
	case strings.LastIndex(line, "¿") > 0:
		return text.Capitalize(strings.TrimRight(line, " !?.")) + "?"
	}
	return "¿" + text.Capitalize(body) + "?"
}

// trimmed takes the openers and tails off a post. What is left of a question still ends as one.
func trimmed(line string) string {
	const most, longestTail = 6, 60
	for range most {
		if m := indirectQuestion.FindStringSubmatch(line); m != nil {
			return strings.TrimRight(m[1], " .!?") + "?"
		}
		line = line[len(opener.FindString(line)):]
		from := max(0, len(line)-longestTail)
		if at := tail.FindStringIndex(line[from:]); at != nil {
			mark := ""
			if line[from+at[0]] == '?' {
				mark = "?"
			}
			line = line[:from+at[0]] + mark
		}
	}
	return line
}

var (
	questionWords = newSet("qué quién quiénes cuál cuáles cuándo dónde adónde cómo cuánto cuánta cuántos cuántas")
	leadIns       = newSet("a al de del en hasta desde para por con cada y pero entonces")
	// conjunctions are question words only with their accent, which people who post often leave out.
	conjunctions = text.NewSet("que quien quienes cuando donde como")
)

func isOpenQuestion(statement string) bool {
	end := strings.TrimRight(statement, ` !"”)`)
	asked := strings.HasSuffix(end, "?")
	if at := strings.LastIndex(statement, "¿"); at >= 0 {
		return asksOpenly(strings.Fields(statement[at:]), true)
	}
	if !asked && (strings.HasSuffix(end, ".") || strings.HasSuffix(statement, "!")) {
		return false
	}
	lastClause := statement[strings.LastIndexAny(strings.TrimRight(end, "?"), ",.")+1:]
	return asksOpenly(strings.Fields(statement), asked) || asked && asksOpenly(strings.Fields(lastClause), asked)
}

// asksOpenly reports whether words open with a question word. asked says that they have a question mark.
func asksOpenly(words []string, asked bool) bool {
	at := 0
	for leadIns[wordAt(words, at)] {
		at++
	}
	word, next := wordAt(words, at), wordAt(words, at+1)
	switch {
	case !questionWords[word]:
		return false
	case !conjunctions[word]:
		return asked || word != "qué" || at > 0 || countVerbs(words) > 0 // and not "qué horror"
	case text.HasDigit(next), word == "que" && (next == "si" || determiners[next]), countVerbs(words) > 1 && word == "cuando" && at == 0:
		return false // "como 300 casas", "cuando llueve se inunda la calle"
	}
	return !slices.ContainsFunc(words, endsInComma) && (asked || countVerbs(words) <= 1 && (word != "que" || at > 0 || next == "tan"))
}

// wordAt returns word i in lower case and without its punctuation. It takes any index.
func wordAt(words []string, i int) string { return strings.ToLower(text.Bare(text.At(words, i))) }

func endsInComma(word string) bool { return strings.HasSuffix(word, ",") }
