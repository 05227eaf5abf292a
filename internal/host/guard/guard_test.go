package guard_test

import (
	"errors"
	"net/http"
	"slices"
	"testing"

	"factflow/internal/host/guard"
	"factflow/internal/testenv"
)

func dial(t *testing.T, allowed, addresses string) ([]string, error) {
	t.Helper()
	g, err := guard.New(allowed)
	if err != nil {
		t.Fatal(err)
	}
	network := &testenv.Network{Site: testenv.Serve(t, http.NotFoundHandler()), Names: map[string]string{"wiki.test": addresses}}
	conn, err := network.Wire(g).Dial(t.Context(), "tcp", "wiki.test:80")
	if err == nil {
		conn.Close()
	}
	return network.Dialled(), err
}

func TestANameThatLeadsInsideIsNotDialled(t *testing.T) {
	for _, address := range []string{
		"127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.7.7", "100.64.0.1", "224.0.0.1", "255.255.255.255",
		"::1", "::", "fe80::1", "fe80::1%eth0", "fd00::1", "::ffff:10.1.2.3", "::ffff:127.0.0.1", "64:ff9b::a01:203", "2002:a01:203::1",
	} {
		if dialled, err := dial(t, "", address); !errors.Is(err, guard.ErrPrivate) || len(dialled) > 0 {
			t.Errorf("%s: dialled %v, and got %v", address, dialled, err)
		}
	}
}

func TestOnlyTheAddressThatWasCheckedIsDialled(t *testing.T) {
	for _, c := range []struct{ allowed, addresses, want string }{
		{"", "10.1.2.3 11.0.0.1", "11.0.0.1:80"},
		{"", "2600::1", "[2600::1]:80"},
		{"10.2.0.0/16", "10.1.2.3 10.2.0.7", "10.2.0.7:80"},
		{"192.168.0.9; 10.1.2.3", "::ffff:10.1.2.3", "10.1.2.3:80"},
		{"other.test, Wiki.Test.", "10.1.2.3", "10.1.2.3:80"},
	} {
		if dialled, err := dial(t, c.allowed, c.addresses); err != nil || !slices.Equal(dialled, []string{c.want}) {
			t.Errorf("%+v: dialled %v, and got %v", c, dialled, err)
		}
	}
}

func TestAListThatCannotBeReadIsRefused(t *testing.T) {
	for _, allowed := range []string{"10.0.0.0/33", "10.0.0", "http://wiki.test", "wiki.test:80", "*"} {
		if _, err := guard.New(allowed); err == nil {
			t.Errorf("%q was taken", allowed)
		}
	}
}
