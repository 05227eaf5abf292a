package spanish

import (
	"strings"
	"sync"

	"factflow/internal/text"
	"factflow/internal/text/state"
)

// fixedPhrases has the words that the rules for figures, places and tenses look for, in just the form that those expect.
// Its entries are written as the glossary's are, but every word counts, and in no other form.
const fixedPhrases = `
el, la, los, las = the; un, una = a; uno, un solo, una sola = one; unos, unas, algunos, algunas = some; este, esta, esto = this
estos, estas = these; ese, esa, eso, que = that; esos, esas = those; su, sus = its; ellos, ellas = they; él = he; ella = she; usted = you
todo, toda, todos, todas = all; cada = each; cualquier = any; otro, otra = another; otros, otras = other; ambos, ambas = both; sí = yes
a = to; de = of; en = in; con = with; sin = without; para, por = for; desde, a partir de = from; hasta = until; durante = during; entre = among
sobre = on; hacia = around; tras = after; y, e = and; o, u = or; ni = nor; pero = but; sin embargo, no obstante = however; si = if; porque = because
como = like; tales como = such as; cuando = when; donde = where; mientras = while; también = also; solo, sólo, solamente, únicamente = only
no = not; no es, no está = isn't; no son, no están = aren't; no fue, no era = wasn't; nunca = never; más = more; menos = less
es, está = is; son, están = are; fue, era, estaba, estuvo, hubo = was; fueron, eran, estaban, estuvieron = were; ser, estar, sea = be; sido = been
será, serán, estará, estarán, habrá = will be; hay = there is; ha, tiene = has; han, tienen, tienes, tengo = have; había, tuvo, tuvieron, tenía = had
va a, van a = will; puede, pueden, puedes, puedo, podrá, podrán = can; debe, deben, debes, deberá, deberán, hay que, tiene que, tienen que = must
tienes que = must; sigue, siguen = is still; todavía, aún = still; ya = already; ya no = no longer; ahora = now; actualmente = currently

más de = more than; menos de = less than; al menos, por lo menos, como mínimo = at least; un mínimo de = a minimum of; como máximo, a lo sumo = at most
un máximo de, hasta un máximo de, hasta por = up to; no más de = no more than; no menos de = no less than; por encima de, superior a, superiores a = above
por debajo de, inferior a, inferiores a = below; mayor de, mayores de = older than; menor de, menores de = younger than; casi = nearly
cerca de = close to; alrededor de, en torno a = around; aproximadamente, aprox = approximately; exactamente = exactly; dentro de, en un plazo de = within
o más = or more; o menos = or less; poco más de = just over; poco menos de = just under; supera, superan, excede, exceden = exceeds
superó, superaron, excedió = exceeded; superar, exceder = exceed; superado = topped; alcanzó, alcanzado = reached; de cada = out of; máxima = maximum
antes de = before; después de, más allá de = after; a más tardar = no later than; al día = a day; a la semana = a week; al mes = a month
más o menos = about; un poco más de = just over; un poco menos de = just under; menor a, menor que = below; mayor a, mayor que = above
por medio de, a través de = via; a lo largo de = across; a mitad de, en medio de = amid; quinta parte = fifth; décima parte = tenth

por ciento = percent; dólar = dollar; dólares = dollars; centavos = cents; segundos = seconds; minutos = minutes; horas = hours; días = days
días hábiles, días laborables = business days; días calendario, días naturales, días corridos = days; semanas = weeks; meses = months; años = years
media hora = half an hour; y medio, y media = and a half; la mitad, mitad = half; tercio, tercera parte = third; tercios, terceras partes = thirds
un cuarto de, una cuarta parte = a quarter of; tres cuartos, tres cuartas partes = three quarters; pulgadas = inches; pies = feet; millas = miles
pies cuadrados = square feet; millas cuadradas = square miles; metros cuadrados = square meters; yardas cúbicas = cubic yards; pies cúbicos = cubic feet
metros cúbicos = cubic meters; millas por hora = mph; kilómetros por hora = kph; grados = degrees; kilos = kg; tercer, tercero, tercera = third

fecha límite, fecha tope, plazo = deadline; último día = last day; última oportunidad = last chance; vence, vencen = expires; venció = expired
abierto, abierta, abiertos, abiertas = open; cerrado, cerrada, cerrados, cerradas = closed
abre, abren = opens; abrió, abrieron = opened; cierra, cierran = closes; cerró, cerraron = closed; termina, terminan, finaliza = ends
terminó, terminaron, finalizó = ended; comienza, comienzan, empieza, empiezan = begins; comenzó, comenzaron, empezó, empezaron = began
extendió, extendieron, extendido, extendida, amplió, ampliado, prorrogó, prorrogado = extended; aumentó, subió = increased; cambió = changed
ya pasó, ya pasaron = has passed; ya venció = has expired; ya terminó, ya se acabó, ya acabó = has ended; ya cerró = has closed; demasiado tarde, muy tarde = too late
esta noche = tonight; todos los días = daily; entre semana, días de semana, días laborales = weekdays; fines de semana = weekends
al mediodía = at noon; el mediodía = noon; a la medianoche, a medianoche = at midnight; la medianoche = midnight
a principios de, a comienzos de, a inicios de = in early; principios de = early; a mediados de = in mid; mediados de = mid
a finales de, a fines de = in late; finales de, fines de = the end of; Acción de Gracias, día de Acción de Gracias = Thanksgiving
Navidad = Christmas; Nochebuena = Christmas Eve; Año Nuevo = New Year's Day; Nochevieja = New Year's Eve; día del Trabajo = Labor Day
día de los Veteranos = Veterans Day; día de los Caídos, día de la Recordación = Memorial Day; día de la Independencia = Independence Day

condado = county; condados = counties; parroquia = parish; parroquias = parishes; municipio = municipality; municipios = municipalities
ciudad de = city of; ciudades de = cities of; pueblo de = town of; huracán = hurricane; huracanes = hurricanes; tifón = typhoon; tormenta = storm
tormentas = storms; tormenta tropical = tropical storm; depresión tropical = tropical depression; tormenta invernal = winter storm; incendio = fire
incendio forestal = wildfire; incendios forestales = wildfires
incendios = fires; inundación, inundaciones = flooding; terremoto = earthquake; desastre = disaster; asistencia = assistance; residentes = residents
sobrevivientes = survivors; centro de recuperación = recovery center; asistencia individual = individual assistance; asistencia pública = public assistance
seguro contra inundaciones, seguro de inundación, seguro de inundaciones, seguro por inundación = flood insurance; zona = zone; categoría = category
carretera = highway; autopista = highway; ruta = route; interestatal = interstate; código postal = zip; llame al, llamar al, llamando al = call
Carolina del Norte = North Carolina; Carolina del Sur = South Carolina; Dakota del Norte = North Dakota; Dakota del Sur = South Dakota
Nuevo México = New Mexico; Nueva York = New York; Nueva Jersey = New Jersey; Nuevo Hampshire, Nueva Hampshire = New Hampshire; Luisiana = Louisiana
Virginia Occidental, Virginia del Oeste = West Virginia; Misisipi = Mississippi; Misuri = Missouri; Pensilvania = Pennsylvania; Hawái = Hawaii
Míchigan = Michigan; Oregón = Oregon; Tejas = Texas; Islas Vírgenes = Virgin Islands; Samoa Americana = American Samoa; Nueva Orleans = New Orleans
Islas Marianas del Norte = Northern Mariana Islands; Distrito de Columbia = District of Columbia; Filadelfia = Philadelphia
floridanos = Floridians; texanos, tejanos = Texans; californianos = Californians; georgianos = Georgians; puertorriqueños = Puerto Ricans
está en la lista, figura en la lista = is on the list; no está en la lista = isn't on the list; incluye, incluyen = includes; entre otros = and others
incluyendo, incluido, incluida, incluidos, incluidas, entre ellos, entre ellas = including; por ejemplo = for example; excepto, salvo = except
condados adicionales, condados más = additional counties; siguientes = following; además de = in addition to
ahora pueden solicitar, ahora puede solicitar, ya pueden solicitar = can now apply; ahora son elegibles, ya son elegibles = are now eligible`

// phrases has the English of each fixed phrase, month and weekday, by its tokens with and without accents.
var phrases = sync.OnceValue(func() map[string]string {
	table := map[string]string{}
	for own, english := range pairs(fixedPhrases) {
		var words []string
		for _, t := range tokenize(own) {
			words = append(words, t.lower)
		}
		written := strings.Join(words, " ")
		table[written] = english
		if table[text.Unaccented(written)] == "" {
			table[text.Unaccented(written)] = english
		}
	}
	for name, month := range months {
		if !isAbbreviation(name) {
			table[name] = month.String()
		}
	}
	for name, day := range weekdays {
		if !isAbbreviation(name) {
			table[name] = day.String()
		}
	}
	return table
})

// phraseOpenings has what a longer phrase opens with, followed by a space.
var phraseOpenings = sync.OnceValue(func() text.Set {
	openings := text.Set{}
	for phrase := range phrases() {
		for i, r := range phrase {
			if r == ' ' {
				openings[phrase[:i+1]] = true
			}
		}
	}
	return openings
})

func isAbbreviation(name string) bool {
	return name != "mayo" && len(text.Unaccented(name)) <= len("sept")
}

func isState(key string) bool {
	_, n := state.Opening([]string{key})
	return n > 0
}
