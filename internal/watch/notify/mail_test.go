package notify

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/emersion/go-message/mail"

	"factflow/internal/testenv"
	"factflow/internal/testenv/mailserver"
)

func mailURL(server *mailserver.Server, password string) string {
	return "smtp://ann:" + password + "@" + server.Address + "/?from=alerts@county.test&fromname=Peña,%20EOC&to=desk@county.test"
}

func TestAMailArrivesWholeAndEncrypted(t *testing.T) {
	server := mailserver.Start(t)
	m := message
	long := strings.Repeat("“Cerrado” ", 150) + "end"
	m.Events = [][]string{{long, ".", "Now"}}
	for range 2 {
		if err := Send(t.Context(), mailURL(server, mailserver.Password)+"&skiptlsverify=yes", m, "", nil); err != nil {
			t.Fatal(err)
		}
	}
	ids := map[string]bool{}
	for _, got := range server.Mails("desk@county.test") {
		if !got.Encrypted || got.User != "ann" {
			t.Errorf("it came from %q, encrypted: %t", got.User, got.Encrypted)
		}
		letter, err := mail.CreateReader(bytes.NewReader(got.Content))
		if err != nil {
			t.Fatal(err)
		}
		ids[letter.Header.Get("Message-Id")] = true
		if from, err := letter.Header.AddressList("From"); err != nil || from[0].Name != "Peña, EOC" {
			t.Errorf("it is from %v: %v", from, err)
		}
		part, err := letter.NextPart()
		if err != nil {
			t.Fatal(err)
		}
		text, err := io.ReadAll(part.Body)
		if err != nil {
			t.Fatal(err)
		}
		testenv.Holds(t, string(text), long+"\r\n.\r\nNow")
	}
	if len(ids) != 1 || ids[""] {
		t.Errorf("two attempts have the ids %v", ids)
	}
}

func TestWhichFaultsOfAMailArePermanent(t *testing.T) {
	server := mailserver.Start(t)
	for name, c := range map[string]struct {
		address   string
		permanent bool
	}{
		"a wrong password":         {mailURL(server, "wrong") + "&skiptlsverify=yes", true},
		"an untrusted certificate": {mailURL(server, mailserver.Password), false},
	} {
		err := Send(t.Context(), c.address, message, "", nil)
		if failure, ok := errors.AsType[*Failure](err); !ok || failure.Permanent != c.permanent {
			t.Errorf("%s gave %#v", name, err)
		}
	}
	if asked := server.Asked("desk@county.test"); asked > 0 {
		t.Errorf("the recipient was named %d times", asked)
	}
}
