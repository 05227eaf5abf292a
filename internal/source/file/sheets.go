package file

import (
	"cmp"
	"fmt"
	"strconv"

	"factflow/internal/fact"
	"factflow/internal/source/page"
	"factflow/internal/tabular/sheet"
	"factflow/internal/tabular/textfile"
	"factflow/internal/text/date"
)

const textHint = `give the column of the documents' text the header "text"`

// readSheets reads a CSV or TSV file or a workbook. A sheet with a column of text has a document in each row.
// Any other is one document.
func readSheets(name string, data []byte, dates date.Parser) (page.Content, error) {
	var content page.Content
	var records []textfile.Row
	var refusal error
	onlyLists := true
	err := sheet.Each(name, data, sheet.Query{Fields: fields, Hint: textHint}, func(s sheet.Sheet) error {
		part := fmt.Sprintf("sheet %q", s.Name())
		if s.Hidden() {
			content.Unread = append(content.Unread, page.Unread{Part: part, Reason: "it is hidden; unhide it to have it read, or delete it"})
			return nil
		}
		if head := s.Head(); head != nil && holdsDocuments(head[0], head[1:]) {
			rows, err := s.Records()
			records = append(records, rows...)
			return err
		}
		view, err := s.View()
		if err != nil {
			return err
		}
		onlyLists = onlyLists && isBareList(view)
		read, err := readView(name, s.Name(), view, dates)
		if err != nil {
			read.Unread = []page.Unread{{Part: part, Reason: err.Error()}}
			refusal = cmp.Or(refusal, fact.BadInput("%s: %w", name, err))
		}
		content.Documents = append(content.Documents, read.Documents...)
		content.Unread = append(content.Unread, read.Unread...)
		return nil
	})
	if err != nil {
		return page.Content{}, err
	}
	docs, err := documents(records, nil, dates)
	if err != nil {
		return page.Content{}, err
	}
	if onlyLists && len(docs) == 0 && len(content.Documents) > 0 {
		return page.Content{}, fact.BadInput(`%s: there is no column "text", and its lines may be claims; %s`, name, textHint)
	}
	// Versions of a page are told by their URL, so the sheets of one workbook must not share it.
	for i, doc := range content.Documents {
		if len(content.Documents) > 1 {
			content.Documents[i].URL += "#" + doc.Sheet
		}
	}
	content.Documents = append(docs, content.Documents...)
	if len(content.Documents) == 0 && refusal != nil {
		return page.Content{}, refusal
	}
	return content, nil
}

// unreadIn names what the view leaves out. within is as for unclearTimes.
func unreadIn(view sheet.View, within string) (unread []page.Unread) {
	const shown = 5
	var rows []string
	for _, number := range view.HiddenRows {
		rows = append(rows, strconv.Itoa(number))
	}
	if rows != nil {
		unread = append(unread, page.Unread{
			Part: within + "row " + textfile.ListFirst(rows, shown), Reason: "it is hidden; unhide it to have it read, or delete it",
		})
	}
	if view.Uncalculated != nil {
		unread = append(unread, page.Unread{
			Part:   within + "cell " + textfile.ListFirst(view.Uncalculated, shown),
			Reason: "its formula was saved without a value; open the workbook in a spreadsheet and save it again",
		})
	}
	return unread
}

// readView makes a document with a line for each row, title and note of a sheet.
func readView(name, sheetName string, view sheet.View, dates date.Parser) (page.Content, error) {
	cells, err := tableOf(view)
	if err != nil {
		return page.Content{}, err
	}
	if err := refuseClaims(cells); err != nil {
		return page.Content{}, err
	}
	dates.Near = cmp.Or(dates.InName(sheetName), dates.InName(stemOf(name)))
	statements, err := cells.Statements(dates)
	if err != nil {
		return page.Content{}, err
	}
	within := ""
	if sheetName != "" {
		within = fmt.Sprintf("sheet %q, ", sheetName)
	}
	content := page.Content{Unread: append(unreadIn(view, within), unclearTimes(statements, within)...)}
	if len(statements) > 0 {
		content.Documents = []fact.Document{rowsDocument(name, sheetName, statements, dates)}
	}
	return content, nil
}
