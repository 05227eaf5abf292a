package language

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	"factflow/internal/testenv"
)

func TestAClaimIsEnglishUnlessClearlyNot(t *testing.T) {
	for want, claims := range map[string][]string{
		"en": {
			"", "$750", "ok", "shelter closed", "no agua in el paso", "el paso las cruces los alamos flooded", "la county evac lol",
			"Des Moines, Fond du Lac, Eau Claire, Coeur d'Alene", "baton rouge des allemands pointe a la hache flooded", "RIO GRANDE DE LOIZA FLOODING",
			"Paso del Norte bridge shut", "Refugio County shelter", "yo fema aint giving nobody no money fr fr", "da bridge gon", "u r sol no fema $",
			"Casa de la Cultura en Español is a shelter", "The shelter at 北京饭店 is open", "𝗙𝗘𝗠𝗔 𝗶𝘀 𝗯𝗿𝗼𝗸𝗲", "fema pay me pls", "no ice no gas",
			"Los Angeles fire", "boca raton y punta gorda evac", "Café du Monde reopened", "FEMA DENIES CLAIMS", "ppl die bc no power", "ya no fema check",
			"Glee premiered on a Thursday.", "Ileana D'Cruz is a Gemini.", "Eau Claire, Pont Neuf, Le Mars",
		},
		"es": {
			"El refugio está cerrado.", "refugio cerrado", "no hay agua", "FEMA da $750", "¿Abrió el Walmart?", "EL PUENTE ESTA CERRADO",
			"el shelter ya cerro", "FEMA no ayuda a los que alquilan una casa", "Toque de queda en Asheville", "hay que hervir el agua en Fort Myers Beach",
			"Cerraron la I-40", "La SBA da préstamos", "Puente Cerrado En Tampa",
		},
		"fr": {
			"Les abris sont fermés pour la nuit.", "Le pont est fermé", "L'eau du robinet n'est pas potable", "La FEMA donne 750 dollars à tous",
			"Les sacs de sable sont gratuits au garage du comté", "Les bus de la mairie sont au stade du centre",
		},
		"ht": {"FEMA pa bay moun ki lwe kay yo lajan.", "Abri a fèmen", "Dlo a pa bon pou bwè"},
		"pt": {"O abrigo não está aberto para você.", "A ponte está fechada desde ontem e não abre hoje", "O abrigo está fechado"},
		"de": {"Die Brücke ist gesperrt.", "Das Wasser muss abgekocht werden"},
		"it": {"Il rifugio è chiuso fino a domani"},
		"vi": {"Tôi không thể nộp đơn xin trợ cấp của FEMA.", "Cầu đã đóng", "noi tru an da dong cua"},
		"tl": {"Sarado na ang tulay", "Nagbibigay ang FEMA ng pera sa lahat"},
		"zh": {"避难所已经关闭", "FEMA不提供贷款"},
		"ko": {"대피소는 문을 닫았습니다"},
		"ar": {"الملجأ مغلق حتى يوم الاثنين"},
	} {
		for _, claim := range claims {
			if got := OfClaim(claim); got != want {
				t.Errorf("OfClaim(%q) = %q, want %q", claim, got, want)
			}
		}
	}
}

func TestEveryEnglishClaimIsTakenForEnglish(t *testing.T) {
	testenv.Slow(t)
	data, training := testenv.Shared(t, "data"), filepath.Join(testenv.Root(t), "training")
	for _, pattern := range []string{
		data + "/*/claims.jsonl", data + "/*/dev*.jsonl.gz", data + "/scifact/claims_train.jsonl.gz",
		data + "/reading/pairs.jsonl.gz", training + "/claims/*.jsonl", training + "/incidents/*/claims.jsonl", training + "/pairs/*.jsonl",
	} {
		files, err := filepath.Glob(pattern)
		if err != nil || len(files) == 0 {
			t.Fatalf("%s: no files, %v", pattern, err)
		}
		for _, file := range files {
			for i, row := range testenv.Rows[struct{ Claim, Text string }](t, file) {
				// The county's set has claims in both languages, and does not say which.
				got := OfClaim(cmp.Or(row.Claim, row.Text))
				if got != English && (got != "es" || !strings.Contains(file, "county")) {
					t.Errorf("%s, line %d: got %q", file, i+1, got)
				}
			}
		}
	}
}

func TestNoSpanishClaimIsTakenForAThirdLanguage(t *testing.T) {
	testenv.Slow(t)
	for _, row := range testenv.Rows[struct{ Es string }](t, filepath.Join(testenv.Root(t), "training", "spanish", "claims.jsonl")) {
		if got := OfClaim(row.Es); Unsupported(got) {
			t.Errorf("OfClaim(%q) = %q", row.Es, got)
		}
	}
}
