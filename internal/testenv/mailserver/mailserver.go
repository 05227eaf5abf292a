// Package mailserver runs an SMTP server on loopback for tests.
package mailserver

import (
	"crypto/tls"
	"io"
	"net"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// Password is the one that the server takes, from any user. It asks for none.
const Password = "s3cretT0ken"

// Mail is one that the server has taken.
type Mail struct {
	To, User  string
	Encrypted bool
	Content   []byte
}

// Server offers STARTTLS with a certificate that nobody trusts.
type Server struct {
	Address string

	lock    sync.Mutex
	mails   []Mail
	replies map[string]int
	asked   map[string]int
}

// Start runs a Server until the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{Address: listener.Addr().String(), replies: map[string]int{}, asked: map[string]int{}}
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) { return &session{server: s, conn: conn}, nil }))
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	server.TLSConfig = &tls.Config{Certificates: certified.TLS.Certificates}
	go func() { _ = server.Serve(listener) }() // which ends at Close
	t.Cleanup(func() { server.Close() })
	return s
}

// Reply sets the code with which a recipient is turned down. Zero takes it again.
func (s *Server) Reply(recipient string, code int) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.replies[recipient] = code
}

// Asked counts the attempts to reach a recipient.
func (s *Server) Asked(recipient string) int {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.asked[recipient]
}

// Mails returns those for a recipient.
func (s *Server) Mails(recipient string) []Mail {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.DeleteFunc(slices.Clone(s.mails), func(m Mail) bool { return m.To != recipient })
}

type session struct {
	server   *Server
	conn     *smtp.Conn
	user, to string
}

func (s *session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if password != Password {
			return smtp.ErrAuthFailed
		}
		s.user = user
		return nil
	}), nil
}

func (s *session) Mail(string, *smtp.MailOptions) error { return nil }
func (s *session) Reset()                               {}
func (s *session) Logout() error                        { return nil }

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.server.lock.Lock()
	defer s.server.lock.Unlock()
	s.server.asked[to]++
	if code := s.server.replies[to]; code != 0 {
		return &smtp.SMTPError{Code: code, Message: "<" + to + ">: mailbox unavailable"}
	}
	s.to = to
	return nil
}

func (s *session) Data(r io.Reader) error {
	content, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	_, encrypted := s.conn.TLSConnectionState()
	s.server.lock.Lock()
	defer s.server.lock.Unlock()
	s.server.mails = append(s.server.mails, Mail{s.to, s.user, encrypted, content})
	return nil
}
