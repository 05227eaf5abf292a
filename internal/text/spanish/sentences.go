package spanish

import (
	"maps"
	"regexp"
	"strings"

	"factflow/internal/text"
	"factflow/internal/text/english"
)

// borrowed are the English rules, whose abbreviations Spanish notices keep in names and addresses: "Main St.", "Calif.".
var borrowed = english.Language.Sentences

var (
	prepositions = newSet("a al ante bajo con contra de del desde durante en entre hacia hasta para por según sin sobre tras")
	determiners  = newSet("el la los las un una unos unas este esta estos estas ese esa esos esas cada su sus mi mis tu tus nuestro nuestra nuestros nuestras")
)

var sentenceRules = text.SentenceRules{
	Prefixes:   plus(borrowed.Prefixes, "p.ej aprox ej ee atte"),
	Titles:     plus(borrowed.Titles, "sr sres sra sras srta dr dra dres lic lcdo lcda ing arq profa gob gral tte sgto cap hno hna sto sta pdte"),
	Numberings: plus(borrowed.Numberings, "núm nro pág págs art tel teléf apdo km ene abr ago dic"),
	NameParts:  plus(borrowed.NameParts, "avda av ave carr ctra bo bda urb edif esq dpto depto apto cía lun mié jue vie sáb dom"),
	Qualifiers: borrowed.Qualifiers,
	Suffixes:   plus(nil, "a.m p.m etc lb lbs oz mph hr hrs min mins ud uds"),

	AfterNumbers:  text.NewSet("am pm h"),
	InCapitals:    borrowed.InCapitals,
	StreetOrTitle: borrowed.StreetOrTitle,

	TimeWords: plus(borrowed.TimeWords, "hora"),
	NameNouns: borrowed.NameNouns,
	Labels:    newSet("categoría categorías zona zonas parte anexo apéndice clase tipo fase título sección edificio lote salón plan opción tabla"),
	Instructions: newSet(`acuda adjunte busque comuníquese consulte descargue envíe evite guarde hierva inscríbase lea llame lleve manténgase
		mantenga obtenga presente regístrese reporte revise solicite tenga tome traiga use utilice vaya visite`),
	Openers: newSet(`yo usted ustedes él ella ellos ellas nosotros se hay es son está están no si cuando aunque como dónde qué quién quiénes cuál
		cuánto porque mientras además también luego entonces todos todas algunos algunas muchos muchas otros otras cualquier esto eso aquí allí
		puede pueden debe deben pero y así después antes hoy ahora lo le les llame visite solicite`),
	Prepositions: prepositions,
	Determiners:  determiners,
	Connectives:  newSet("y e o u ni pero que como of the and"),
	BeforeLast:   text.NewSet("y e o u"),

	Hours: regexp.MustCompile(`^(?:Horario|Abierto|Cerrado|Horas)s?\b.*(?:\d|d[ií]as|domingo)`),
	Referral: regexp.MustCompile(
		`^(?:(?:Para|Si desea|Si necesita) .{0,40}(?:informa|detalles|v[ií]deo)|Para (?:conocer|encontrar|ver|saber) |(?:Obtenga m|M)[aá]s informa)`),
	ListOpener: regexp.MustCompile(`(?i)\b(?:siguientes?|a continuaci[oó]n|est[oa]s)\b[^.]*\.$`),

	IsGerund:     isInfinitive,
	IsPlural:     func(word string) bool { return strings.HasSuffix(word, "s") },
	StartsClause: func(_, _ string) bool { return false },

	Breaks:    func(_, _ string) bool { return true },
	IsStarter: func(string) bool { return false },
	IsCommon:  func(word string) bool { return knows(strings.ToLower(word)) },
}

func plus(set text.Set, list string) text.Set {
	all := newSet(list)
	maps.Copy(all, set)
	return all
}

// isInfinitive reports whether a word ends as the verbs in a list of activities do.
func isInfinitive(word string) bool {
	return len(word) > len("lugar") && (strings.HasSuffix(word, "ar") || strings.HasSuffix(word, "er") || strings.HasSuffix(word, "ir"))
}
