package spanish

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"factflow/internal/text"
)

// token is a word, a number or a mark.
type token struct {
	text.Word
	// lower is in lower case, and key also without accents.
	lower, key string
}

// reader puts a text into English. Its methods take any index: beyond the ends there are empty tokens.
type reader struct {
	tokens []token
	// shouted says that the text has no small letter, so that a capital marks no name.
	shouted bool
}

// A rule returns the English of the tokens from i on, and the token after them. If it does not apply, next is 0.
type rule func(r *reader, i int) (english string, next int)

var rules = []rule{
	(*reader).clock, (*reader).date, (*reader).number, (*reader).besideFigure,
	(*reader).fire, (*reader).ambiguous, (*reader).phrase, (*reader).word,
}

// pieces yields each word or phrase of s, with its English for a text.
func pieces(s string) iter.Seq[text.Word] {
	return func(yield func(text.Word) bool) {
		r := &reader{tokens: tokenize(s), shouted: !strings.ContainsFunc(s, unicode.IsLower)}
		for i := 0; i < len(r.tokens); {
			english, next := r.read(i)
			if !yield(text.Word{Text: english, Start: r.tokens[i].Start, End: r.tokens[next-1].End}) {
				return
			}
			i = next
		}
	}
}

func (r *reader) read(i int) (english string, next int) {
	if r.is(i, "¿", "¡") {
		return "", i + 1
	}
	for _, rule := range rules {
		english, next = rule(r, i)
		if next > 0 && r.capital(i) && !r.shouted {
			return text.Capitalize(english), next
		}
		if next > 0 {
			return english, next
		}
	}
	return r.tokens[i].Text, i + 1
}

// tokenize parts "al" and "del" in two, since the article belongs to a date and the preposition does not.
func tokenize(s string) (tokens []token) {
	add := func(start, end int, lower string) {
		tokens = append(tokens, token{text.Word{Text: s[start:end], Start: start, End: end}, lower, text.Unaccented(lower)})
	}
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		if isDigit(s[at:]) {
			size = len(digits.FindString(s[at:]))
		} else if r != 'º' {
			size = max(size, text.Splitter{Contractions: true, Figures: true}.Len(s[at:]))
		}
		end := at + size
		switch lower := strings.ToLower(s[at:end]); {
		case unicode.IsSpace(r):
		case lower == "al" && s[at:end] != "AL" || lower == "del":
			add(at, end-1, lower[:len(lower)-1])
			add(end-1, end, "el")
		default:
			add(at, end, lower)
		}
		at = end
	}
	return tokens
}

func isDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }

func (r *reader) key(i int) string { return text.At(r.tokens, i).key }

func (r *reader) is(i int, keys ...string) bool { return slices.Contains(keys, r.key(i)) }

// skip steps over token i if it is one of keys.
func (r *reader) skip(i int, keys ...string) int {
	if r.is(i, keys...) {
		return i + 1
	}
	return i
}

// after returns the token after a phrase if that starts at i, or else 0.
func (r *reader) after(i int, phrase string) int {
	for key := range strings.SplitSeq(phrase, " ") {
		if r.key(i) != key {
			return 0
		}
		i++
	}
	return i
}

// glued reports whether no space precedes token i.
func (r *reader) glued(i int) bool {
	return i > 0 && i < len(r.tokens) && r.tokens[i-1].End == r.tokens[i].Start
}

func (r *reader) capital(i int) bool { return text.IsCapitalized(text.At(r.tokens, i).Text) }

func (r *reader) isWord(i int) bool {
	first, _ := utf8.DecodeRuneInString(r.key(i))
	return unicode.IsLetter(first)
}

// isContent reports whether token i is a word that is no stop word.
func (r *reader) isContent(i int) bool { return r.isWord(i) && !stopWords[r.key(i)] }

// opens reports whether token i starts a sentence, where a capital means nothing.
func (r *reader) opens(i int) bool {
	return i == 0 || r.is(i-1, ".", "?", "!", "¿", "¡", ":", "“", "\"", "–", "—")
}

// isName reports whether token i is written as a name, and opens no fixed phrase such as "Condado" or "Carolina del Norte".
func (r *reader) isName(i int) bool {
	_, next := r.longestPhrase(i)
	return r.capital(i) && !r.shouted && next == 0
}

// opensName also takes the article of "El Paso".
func (r *reader) opensName(i int) bool {
	return r.isName(i) || r.capital(i) && r.is(i, "el", "la", "los", "las") && r.isName(i+1)
}

// fire turns "incendio Park" round. After "de" there may be a mere place, so only a fire that is known by that name counts.
func (r *reader) fire(i int) (string, int) {
	if !r.is(i, "incendio", "incendios") {
		return "", 0
	}
	at := r.skip(i+1, "forestal", "forestales")
	start, kind := r.skip(at, "de"), " Fire"
	switch {
	case r.is(i, "incendios"):
		kind = " fires"
	case start > at:
		kind = " fire"
	}
	var name []string
	for r.isName(start+len(name)) || kind == " fires" && len(name) > 0 && r.is(start+len(name), "y") && r.isName(start+len(name)+1) {
		name = append(name, r.tokens[start+len(name)].Text)
	}
	if len(name) == 0 {
		return "", 0
	}
	return strings.ReplaceAll(strings.Join(name, " "), " y ", " and ") + kind, start + len(name)
}

// ambiguous reads the small words whose English depends on their neighbours.
func (r *reader) ambiguous(i int) (string, int) {
	written := r.tokens[i]
	switch {
	case len(written.Text) == 1 && r.capital(i) && !r.opens(i) && !r.glued(i+1) && (!r.shouted || r.is(i-1, "zona", "categoria")):
		return written.Text, i + 1 // "zona A"
	case r.is(i, "el", "la", "los", "las") && r.capital(i) && r.isName(i+1) && !r.isAcronym(i+1):
		return written.Text, i + 1 // "El Paso"
	case r.after(i, "de el") > 0 && r.glued(i+1) && r.joinsName(i-1, i+2):
		return written.Text + "l", i + 2 // "Paso del Norte"
	case r.is(i, "de") && r.joinsName(i-1, i+1):
		return written.Text, i + 1
	case r.is(i, "condado", "condados", "parroquia", "parroquias") && r.opensName(i+1):
		return phrases()[written.key] + " of", i + 1 // "el condado Cook"
	case r.is(i, "este") && r.is(i-1, "el"):
		return "east", i + 1
	case written.lower == "esta" && (!r.isContent(i+1) || isParticiple(r.key(i+1)) || r.is(i+1, "bien", "debajo", "bajo", "fuera")):
		return "is", i + 1
	case r.is(i, "manana") && r.is(i-1, "la", "esta", "cada"):
		return "morning", i + 1
	}
	return "", 0
}

// joinsName reports whether the words on both sides of a "de" are parts of one name.
func (r *reader) joinsName(before, after int) bool {
	return r.isName(before) && r.isName(after) && !r.opens(before) && !r.isAcronym(before) && !r.isAcronym(after) && !isState(r.key(after))
}

func (r *reader) isAcronym(i int) bool {
	return !strings.ContainsFunc(text.At(r.tokens, i).Text, unicode.IsLower)
}

func isParticiple(key string) bool {
	return slices.ContainsFunc(participleEndings, func(ending string) bool { return strings.HasSuffix(key, ending) })
}

var participleEndings = strings.Fields("ado ada ido ida ierto ierta ando iendo ible ente lleno llena")

// phrase reads a word of grammar or a fixed phrase.
func (r *reader) phrase(i int) (string, int) {
	english, next := r.longestPhrase(i)
	if r.is(i, "ya") && r.is(i+2, "de") { // "ya pasó de $5 millones"
		return "already", i + 1
	}
	if next == i+1 && r.capital(i) && !r.shouted && r.isName(i-1) && !r.opens(i-1) && (months[r.key(i)] > 0 || r.is(i, "domingo")) {
		return "", 0 // "Santo Domingo"
	}
	return english, next
}

func (r *reader) longestPhrase(i int) (english string, next int) {
	const longest = 5
	var lower, key string
	for at := i; at < i+longest && r.key(at) != ""; at++ {
		lower, key = lower+r.tokens[at].lower, key+r.key(at)
		if found, ok := phrases()[lower]; ok {
			english, next = found, at+1
		} else if found, ok := phrases()[key]; ok {
			english, next = found, at+1
		}
		lower, key = lower+" ", key+" "
		if !phraseOpenings()[key] {
			break
		}
	}
	return english, next
}

// word looks a word up in the glossary, together with those after it. It leaves names as they are.
func (r *reader) word(i int) (string, int) {
	written := r.tokens[i]
	switch {
	case !r.isWord(i), r.glued(i) && isDigit(r.key(i-1)), isState(written.key):
		return "", 0
	case r.is(i-1, "de") && r.is(i-2, "condado", "parroquia", "municipio") && (r.shouted || !r.capital(i)) && r.isContent(i):
		return text.Capitalize(written.lower), i + 1
	case r.isName(i) && (!r.opens(i) || !stopWords[written.key] && (r.isName(i+1) || !knows(written.lower))):
		return "", 0
	case stopWords[written.key]:
		return "", i + 1
	}
	keywords, ends := r.keywords(i)
	equivalents, n := toEnglish().Opening(keywords)
	if n == 0 {
		return "", 0
	}
	mayBeVerb := n == 1 && !determiners[r.key(i-1)] && !prepositions[r.key(i-1)]
	return inflected(equivalents[0], written.lower, mayBeVerb && isFinite(written.lower)), ends[n-1]
}

// keywords returns the words from i on that could make one entry of the glossary, and the token after each.
func (r *reader) keywords(i int) (keywords []string, ends []int) {
	const most = 3
	for at := i; len(keywords) < most && r.isWord(at) && (at == i || !r.isName(at)); at++ {
		if r.isContent(at) {
			keywords, ends = append(keywords, r.tokens[at].lower), append(ends, at+1)
		} else if !r.is(at, "de", "el", "la", "contra") {
			break
		}
	}
	return keywords, ends
}

// inflected gives an equivalent the tense or the number that the ending of the Spanish word shows.
func inflected(english, word string, isVerb bool) string {
	ends := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	}
	switch {
	case isVerb && ends("rá", "rán"):
		return "will " + english
	case isVerb && ends("ó", "io", "ron", "aba", "aban"):
		return "did " + english
	case isVerb:
		return "does " + english
	case !ends("s") || strings.HasSuffix(english, "s") || strings.HasSuffix(english, "ed") || toEnglish().Has(word):
		return english
	case strings.HasSuffix(english, "ty"), strings.HasSuffix(english, "ly"):
		return strings.TrimSuffix(english, "y") + "ies"
	}
	return english + "s"
}
