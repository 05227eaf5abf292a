package claimgen

import (
	"slices"
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// mainVerb returns the index of the first finite verb that has a subject before it, or -1. It would
// rather miss a verb than take a participle ("funds approved by") for one.
func mainVerb(words []word) int {
	for i := 1; i < len(words); i++ {
		w, before := words[i], words[i-1]
		if w.capitalized() || before.lower == "to" {
			continue
		}
		if auxiliaries[w.lower] || strings.HasSuffix(w.lower, "n't") {
			return i
		}
		form, known := verbForms[w.lower]
		opensNoun := determiners[before.lower] || prepositions[before.lower] || conjunctions[before.lower]
		if !known || opensNoun || strings.HasSuffix(before.lower, "'s") {
			continue
		}
		next := text.At(words, i+1)
		takesObject := next.capitalized() || next.numeric() || determiners[next.lower]
		if form.do == "does" || takesObject || before.capitalized() && (!prepositions[next.lower] || next.lower == "with") {
			return i
		}
	}
	return -1
}

// isClause reports whether the text has a subject and a verb of its own.
func isClause(s string) bool {
	words := wordsOf(s)
	i := mainVerb(words)
	return i > 0 && !hasAny(words[:i], subordinators)
}

// denied returns the first content word after each negation, other than that of "not only", "no later than" or "No. 6".
func denied(words []word) []word {
	var all []word
	for i, w := range words {
		next, rest := text.At(words, i+1), words[i+1:]
		idiom := next.is("only", "just", "limited") || text.At(words, i+2).is("than") || w.is("no") && next.numeric()
		if english.Language.IsNegation(w.lower) && !idiom {
			all = append(all, text.At(rest, slices.IndexFunc(rest, func(w word) bool { return !isFunctionWord(w) && !fillers[w.lower] })))
		}
	}
	return all
}

func denials(words []word) int { return len(denied(words)) }

// dangles reports whether a text stops where more must follow.
func dangles(s string) bool {
	last := lastWord(s)
	return leadsOn(last) && !last.capitalized() || strings.Count(s, "(") != strings.Count(s, ")")
}

// leadsOn reports whether a word needs another after it.
func leadsOn(w word) bool {
	return prepositions[w.lower] || determiners[w.lower] || conjunctions[w.lower] || auxiliaries[w.lower] || subordinators[w.lower]
}

// isHeadline reports whether the text is in title case or capitals.
func isHeadline(words []word) bool {
	return !slices.ContainsFunc(words, func(w word) bool {
		return !w.capitalized() && !w.numeric() && !isFunctionWord(w)
	}) && mainVerb(words) < 0
}

// isFunctionWord reports whether a word is grammar alone. A contraction such as "isn't" holds a verb, and is not.
func isFunctionWord(w word) bool {
	return leadsOn(w) || w.is("be", "been", "there", "it") || english.Language.IsNegation(w.lower) && !strings.Contains(w.lower, "'")
}

var (
	auxiliaries = text.NewSet("is are was were has have had will would can could may might must should shall does do did cannot")
	// hedges leave open whether a thing is so, and a changed detail then contradicts nothing.
	hedges = text.NewSet("may might could would if unless whether when whenever once either example")
	// subordinators open a clause whose verb is not the sentence's.
	subordinators = text.NewSet(`that who whom whose which where when while because although though since if unless until after
		before once how what why`)
	// partials make a subject of which a thing and its denial can both be true.
	partials = text.NewSet(`some many several few other others additional certain most more over nearly about approximately
		dozens hundreds thousands millions multiple various often sometimes`)
	prepositions = text.NewSet(`of to in on at for by with from under through throughout over across during after before since as
		into between among per via within following`)
	determiners  = text.NewSet("the a an this that these those its their his her each every all any")
	conjunctions = text.NewSet("and or but so")
	// pointers open a sentence that leans on an earlier one.
	pointers = text.NewSet(`this these that those it its they their he his she her such both here other others another then but
		and or so otherwise instead therefore thus each`)
	persons = text.NewSet("i i'm i've me my we we're we've we'll us our you you're you'll you've your")
)

// isNumeral reports whether a word is a number other than "zero" or "one". "Grand" is more often a name.
func isNumeral(w word) bool {
	return english.Language.Cardinals[w.lower] > 1 || english.Language.Scales[w.lower] > 0 && !w.is("grand") || w.is("half")
}

// verbs are those that reports use most, as "base third-person past". A form that is more often a noun
// is written "-".
const verbs = `add adds added, allow allows allowed, amend amends amended, announce announces announced,
appoint appoints appointed, apply applies applied, approve approves approved, authorize authorizes authorized,
award - awarded, begin begins began, bring brings brought, build builds built, close closes closed,
complete completes completed, continue continues continued, convene convenes convened, cover covers covered,
create creates created, declare declares declared, deliver delivers delivered, deploy deploys deployed,
designate designates designated, determine determines determined, develop develops developed, direct directs directed,
discuss discusses discussed, enable enables enabled, encourage encourages encouraged, ensure ensures ensured,
establish establishes established, exist exists existed, expand expands expanded, expire expires expired,
extend extends extended, give gives gave, help helps helped, implement implements implemented, include includes included,
issue - issued, launch launches launched, lead leads led, make makes made, meet meets met, name - named,
offer offers offered, open opens opened, operate operates operated, order - ordered, pay pays paid,
propose proposes proposed, provide provides provided, publish publishes published, receive receives received,
reduce reduces reduced, reimburse reimburses reimbursed, release - released, remain remains remained,
represent represents represented, require requires required, say says said, send sends sent, serve serves served,
sign - signed, speak speaks spoke, take takes took, terminate terminates terminated, visit - visited, work - worked`

// verbForm is an inflected verb: its base, and the form of "do" that has its tense.
type verbForm struct{ base, do string }

// verbForms has the inflected verbs, and baseVerbs those that can open an instruction.
var verbForms, baseVerbs = func() (map[string]verbForm, text.Set) {
	forms := map[string]verbForm{}
	bases := text.NewSet("call check contact find get go keep learn read refer register see stay submit use")
	for entry := range strings.SplitSeq(verbs, ",") {
		f := strings.Fields(entry)
		bases[f[0]] = true
		forms[f[1]] = verbForm{f[0], "does"}
		forms[f[2]] = verbForm{f[0], "did"}
	}
	return forms, bases
}()

// opposites holds each pair both ways round.
var opposites = func() map[string][]string {
	all := map[string][]string{}
	for pair := range strings.FieldsSeq(`available/unavailable eligible/ineligible able/unable increased/decreased
		increased/reduced increase/decrease increases/decreases open/closed opened/closed opens/closes approved/denied
		approved/rejected approves/denies extended/shortened allowed/forbidden allowed/prohibited required/optional
		mandatory/voluntary temporary/permanent largest/smallest highest/lowest higher/lower before/after safe/unsafe
		includes/excludes appointed/fired appointed/dismissed began/ended major/minor possible/impossible`) {
		a, b, _ := strings.Cut(pair, "/")
		all[a], all[b] = append(all[a], b), append(all[b], a)
	}
	return all
}()
