package notify

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"factflow/internal/fact"
)

func TestReceiversOnOneHostAreToldApart(t *testing.T) {
	var receivers []Secret
	for _, address := range []string{
		"https://hooks.test/fire", "https://hooks.test/police", "https://hooks.test/desk#name=Duty%20desk", "https://hooks.test/x#token",
		slackHook + "#name=Floods channel",
	} {
		label, err := CheckReceiver(address)
		if err != nil {
			t.Fatal(err)
		}
		receivers = TellApart(append(receivers, Secret{Label: label}))
	}
	want := []Secret{
		{Label: "https://hooks.test/…"}, {Label: "https://hooks.test/… #2"}, {Label: "Duty desk (https://hooks.test/…)"},
		{Label: "https://hooks.test/… #3"}, {Label: "Floods channel (slack://…)"},
	}
	if diff := cmp.Diff(want, receivers); diff != "" {
		t.Error(diff)
	}
}

func TestRecipientsAreTakenApart(t *testing.T) {
	for address, want := range map[string][]Recipient{
		"https://hooks.test/a?to=b,c": {{"", "https://hooks.test/a?to=b,c"}},
		"smtp://mail.test/?ToAddresses=a+x@b.test,%20c@d.test,&to=c@d.test#name=Desk": {
			{"a+x@b.test", "smtp://mail.test/?to=a%2Bx%40b.test"}, {"c@d.test", "smtp://mail.test/?to=c%40d.test"},
		},
		"telegram://1:a@telegram?chats=-5,@news": {
			{"-5", "telegram://1:a@telegram?chats=-5"}, {"@news", "telegram://1:a@telegram?chats=%40news"},
		},
	} {
		if diff := cmp.Diff(want, Recipients(address)); diff != "" {
			t.Errorf("%s: %s", address, diff)
		}
	}
}

func TestATeamsConnectorIsRefusedWhenItIsGiven(t *testing.T) {
	for _, address := range []string{"teams://a@b/c/d/e?host=county.webhook.office.com", "https://county.webhook.office.com/webhookb2/a"} {
		if _, err := CheckReceiver(address); !fact.IsBadInput(err) {
			t.Errorf("%s gave %v", address, err)
		}
	}
}
