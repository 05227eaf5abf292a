package notify

import (
	"errors"
	"testing"
)

func TestAReasonLosesEveryPartOfASecretAndKeepsItsOwnWords(t *testing.T) {
	const mail = "smtp://ann:p%40w@127.0.0.1:25/?to=desk@example.org&usestarttls=no"
	for _, c := range []struct{ address, reason, want string }{
		{"ntfy://ntfy.example/k7-x9q-2b", "the topic K7-x9q-2b is reserved", "the topic …-…-… is reserved"},
		{"https://example.org/hook?key=era", "example.org: several keys, none era", "example.org: several keys, none …"},
		{"https://example.org/s3cret", "bots3cret is unknown", "… is unknown"},
		{mail, "535 5.7.1 p@w is wrong for ann", "535 5.7.1 …@… is wrong for …"},
		{mail, "dial tcp 127.0.0.1: no route to host", "dial tcp 127.0.0.1: no route to host"},
	} {
		if got := redact(errors.New(c.reason), c.address).Error(); got != c.want {
			t.Errorf("%s gave %q, want %q", c.address, got, c.want)
		}
	}
}
