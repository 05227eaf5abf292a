package claimgen

import (
	"fmt"
	"reflect"
	"testing"

	"factflow/internal/fact"
	"factflow/internal/lab/dataset"
)

func TestFilterGivesTheReason(t *testing.T) {
	const (
		grant  = "The county has approved more than $7 million for 300 families in Ohio on May 3, 2020."
		named  = "Ann Lee of the Road Office has been appointed to lead the repair work."
		open   = "The coast road is open to heavy trucks during the day."
		denied = "The basic policy does not cover water damage from flooding."
		maybe  = "The tenant may invite a friend to meet the inspector."
		yes    = fact.Supported
		no     = fact.Refuted
	)
	for _, c := range []struct {
		sentence string
		label    fact.Verdict
		claim    string
		want     Reason
	}{
		{grant, yes, "The county has approved more than $7 million for families.", Kept},
		{grant, yes, "The county has approved more than $5 million for families.", Kept},
		{grant, yes, "The county has approved more than $9 million for families.", NewNumber},
		{grant, yes, "The county has approved more than 7 million families.", NewNumber},
		{grant, yes, "The county has approved aid for six families.", NewNumber},
		{grant, yes, "The county has approved aid for families on May 7, 2020.", NewNumber},
		{grant, yes, "The county has approved aid for families in Iowa.", NewName},
		{grant, yes, "The county has not approved aid for families.", OtherPolarity},
		{grant, yes, "The county has approved a lavish new stadium for wealthy families.", Unrelated},
		{grant, yes, "the county has approved more than $7 million for 300 families in Ohio on May 3 2020", Fragment},
		{grant, yes, "The county has approved more than $7 million for.", Fragment},
		{grant, yes, "", Fragment},
		{grant, yes, "The county has approved aid and the county has approved aid.", Repetition},
		{grant, yes, "The county has approved aid at www.example.org for families.", Boilerplate},
		{"KENT – " + grant, yes, grant, Copy},
		{named, yes, "Governor Ray has been appointed to lead the repair work.", NewName},
		{"Victims of Storm Ada can be housed at the school.", yes, "Storm Ada can be housed at the school.", OtherSubject},
		{"The Mayor declared an emergency in Ohio.", no, "The Mayor of Ohio has not declared an emergency.", OtherSubject},
		{"Wages will be paid for a week, as long as the mill is shut.", yes, "Wages will be paid for a week.", LostCondition},
		{denied, yes, "The policy does cover water damage from flooding.", OtherPolarity},
		{maybe, yes, "The tenant will invite a friend to meet the inspector.", LostCondition},

		{grant, no, grant, Copy},
		{grant, no, "The county has not approved anything for families.", Kept},
		{grant, no, "The county has approved less than $2 million for 300 families.", Kept},
		{grant, no, "The county has approved aid for 300 families in Iowa.", Kept},
		{grant, no, "The county approved aid for 300 families on June 3, 2020.", Kept},
		{grant, no, "The county has approved more than $5 million for families.", NoContradiction},
		{grant, no, "The county has approved more than $9 million for families.", NoContradiction},
		{grant, no, "The county has not approved aid for 300 families in Iowa.", NoContradiction},
		{grant, no, "The county has approved aid for families in Ohio.", NoContradiction},
		{grant, no, "The county has not approved a lavish stadium for families.", Unrelated},
		{named, no, "Ann Lee is not a Road Office.", NoContradiction},
		{named, no, "Ann Cole of the Road Office has been appointed to lead the work.", Kept},
		{open, no, "The coast road is closed to heavy trucks.", Kept},
		{open, no, "The coast road is not closed to heavy trucks.", NoContradiction},
		{open, no, "The coast road is not only open to heavy trucks.", NoContradiction},
		{denied, no, "The basic policy covers water damage from flooding.", Kept},
		{denied, no, "The policy does not cover water damage.", NoContradiction},
		{maybe, no, "The tenant may not invite a friend to meet the inspector.", NoContradiction},
	} {
		kept, report := Filter([]dataset.Example{FromT5(Seed{"a", "Governor Ray Signs Order", c.sentence}, c.label, c.claim)})
		if got := report.Counts[0].Reason; got != c.want {
			t.Errorf("%s %q: %s, want %s", c.label, c.claim, got, c.want)
		} else if got == Kept && kept[0].Text != c.claim {
			t.Errorf("%q became %q", c.claim, kept[0].Text)
		}
	}
}

func TestFilterCountsDuplicatesAndBoilerplate(t *testing.T) {
	const formula, sentence, claim = "The office is open to all renters on weekdays.", "The coast road is open to heavy trucks today.", "The coast road is open to trucks."
	var examples []dataset.Example
	for i := range boilerplateArticles {
		examples = append(examples, FromT5(Seed{fmt.Sprint(i), "", formula}, fact.Supported, "The office is open to renters."))
	}
	first := FromT5(Seed{"a", "", sentence}, fact.Supported, claim)
	kept, report := Filter(append(examples, first, FromT5(Seed{"b", "", sentence}, fact.Supported, claim)))
	sample := Sample{"The office is open to renters.", formula}
	want := Report{Generated: 7, Kept: 1, Counts: []Count{
		{T5, fact.Supported, Boilerplate, 5, []Sample{sample, sample, sample}},
		{T5, fact.Supported, Duplicate, 1, []Sample{{claim, sentence}}},
		{T5, fact.Supported, Kept, 1, []Sample{{claim, sentence}}},
	}}
	if !reflect.DeepEqual(kept, []dataset.Example{first}) || !reflect.DeepEqual(report, want) {
		t.Errorf("kept %+v, with %+v", kept, report)
	}
}
