package tokenize

import (
	"fmt"
	"slices"
)

// template lays out special tokens and texts, such as [CLS] A [SEP] B [SEP].
type template []slot

// slot holds a special token, or the text "A" or "B".
type slot struct {
	text   string
	id     int64
	typeID int64
}

// specials returns the number of special tokens.
func (t template) specials() int { return len(t.fill(nil, nil).IDs) }

// before returns the number of tokens in front of the text B, when a is the text A.
func (t template) before(a []int64) int {
	b := slices.IndexFunc(t, func(s slot) bool { return s.text == "B" })
	return len(t[:max(b, 0)].fill(a, nil).IDs)
}

func (t template) fill(a, b []int64) Encoding {
	var e Encoding
	for _, s := range t {
		switch s.text {
		case "A":
			e.IDs = append(e.IDs, a...)
		case "B":
			e.IDs = append(e.IDs, b...)
		default:
			e.IDs = append(e.IDs, s.id)
		}
		for len(e.Types) < len(e.IDs) {
			e.Types = append(e.Types, s.typeID)
		}
	}
	return e
}

// postProcessor is the part of tokenizer.json that holds the templates.
type postProcessor struct {
	Type string
	// TemplateProcessing
	Single, Pair  []templateItem
	SpecialTokens map[string]struct{ IDs []int64 } `json:"special_tokens"`
	// BertProcessing and RobertaProcessing: a token and its id
	CLS, SEP [2]any
}

// templateItem has one key, "Sequence" or "SpecialToken".
type templateItem map[string]struct {
	ID     string
	TypeID int64 `json:"type_id"`
}

func (p postProcessor) templates() (single, pair template, err error) {
	clsID, _ := p.CLS[1].(float64)
	sepID, _ := p.SEP[1].(float64)
	cls, sep, a := slot{id: int64(clsID)}, slot{id: int64(sepID)}, slot{text: "A"}

	switch p.Type {
	case "BertProcessing":
		return template{cls, a, sep}, template{cls, a, sep, {text: "B", typeID: 1}, {id: sep.id, typeID: 1}}, nil
	case "RobertaProcessing":
		return template{cls, a, sep}, template{cls, a, sep, sep, {text: "B"}, sep}, nil
	case "TemplateProcessing":
		return p.template(p.Single), p.template(p.Pair), nil
	}
	return nil, nil, fmt.Errorf("the post-processor %q is not supported", p.Type)
}

func (p postProcessor) template(items []templateItem) template {
	var t template
	for _, item := range items {
		if text, ok := item["Sequence"]; ok {
			t = append(t, slot{text: text.ID, typeID: text.TypeID})
		}
		special := item["SpecialToken"]
		for _, id := range p.SpecialTokens[special.ID].IDs {
			t = append(t, slot{id: id, typeID: special.TypeID})
		}
	}
	return t
}
