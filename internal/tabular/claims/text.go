package claims

import (
	"factflow/internal/fact"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/statement"
)

// AddText appends the checkable statements of a post or an article.
func (l *List) AddText(name string, data []byte) error {
	if isDocument(name, data) {
		return fact.BadInput("%s is not plain text; copy its text into a .txt file", name)
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return err
	}
	statements := statement.Find(text)
	if len(statements) == 0 {
		return fact.BadInput("%s has no statement that could be checked", name)
	}
	for _, s := range statements {
		if err := l.Add(fact.Claim{Text: s}); err != nil {
			return err
		}
	}
	return nil
}
