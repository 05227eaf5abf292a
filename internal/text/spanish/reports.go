package spanish

import (
	"regexp"

	"factflow/internal/text"
)

const (
	// informants pass rumors on.
	informants = `gente|alguien|todos|personas?|se[ñn]ora?|hombre|mujer|residentes?|vecin[oa]s?|amig[oa]s?|prim[oa]|t[ií][oa]|` +
		`herman[oa]|mam[aá]|` +
		`pap[aá]|espos[oa]|hij[oa]|abuel[oa]|comadre|compadre|cu[ñn]ad[oa]|suegr[oa]|jef[ea]|llamante|llamada|mensaje|audio|video|` +
		`publicaci[oó]n|rumor`
	informant = `(?:\S+ ){0,2}?(?:` + informants + `)(?: que llam\S+)?`
	channel   = `(?: (?:en|por|de) (?:\S+ ){0,2}?\S+)?`
	tells     = `dicen?|dijo|dijeron|(?:andan?|est[aá]n?) diciendo|cuentan?|cont[oó]|contaron|coment\S+|report\S+|asegura|afirma|` +
		`avis\S+|rumor\S+|` +
		`escuch[eé]|escuch[oó]|o[ií]|oy[oó]|le[ií]|vi|supe|parece|(?:corre|hay) (?:el|un) rumor de`
	confirms = `(?:es|ser[aá]) (?:cierto|verdad) (?:que|q)|(?:alguien )?saben? si|preguntan? si|quieren? saber si`

	// urgings open a clause that tells the reader what to do.
	urgings = `por favor|porfa|compart\S+|pasen|pasa la|avisen|salgan|corran|cuidado|cu[ií]dense|tengan|no (?:vayan|salgan|pasen)|` +
		`es cierto|` +
		`es verdad|verdad|alguien sabe`
)

var reportRules = text.ReportRules{
	Hearsay: regexp.MustCompile(`(?i)^[¿¡"“\s]*(?:` +
		`(?:` + informant + channel + ` |(?:en|por) \S+ )?(?:(?:me|nos|le|se) )?(?:(?:` + tells + `)` + channel + ` (?:que|q|k)|` +
		`` + confirms + `)|` +
		`seg[uú]n ` + informant + `,?|(?:oigan?|oye|ojo|urgente|atenci[oó]n|aviso|hola|dizque|disque|supuestamente|al parecer)[,:!]*` +
		`)\s+`),
	Appeal: regexp.MustCompile(`(?i)(?:[,.!?;…]+\s+[¿¡]?(?:` + urgings + `)(?:\s\S+){0,4}|\s(?:compartan|porfa))[\s.!?]*$`),
}
