package notify

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	netsmtp "net/smtp"
	"net/textproto"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/emersion/go-message/mail"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/email/smtp"
)

// mailTimeout is longer than a request's, since a server may scan a mail before it answers, and would then get it twice.
const mailTimeout = 25 * time.Second

// sendMail mails m to the one recipient of config. A reply in the 500s is permanent, whichever step it answers.
func sendMail(ctx context.Context, config *smtp.Config, m Message) error {
	ctx, cancel := context.WithTimeout(ctx, mailTimeout)
	defer cancel()
	from, to := plusTag(config.FromAddress), config.ToAddresses[0]
	letter, err := composeMail(mail.Address{Name: config.FromName, Address: from}, to, m)
	if err != nil {
		return err
	}
	err = submitMail(ctx, config, from, to, letter)
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		said := strings.ReplaceAll(oneLine(reply.Msg), to, "…")
		return &Failure{Reason: fmt.Sprintf("it answered %d %s", reply.Code, said), Permanent: reply.Code/100 == 5}
	}
	if err != nil && ctx.Err() != nil {
		return errors.New("it did not answer in time")
	}
	return err
}

// composeMail gives every attempt the same Message-ID, by which mailboxes drop a repeat.
func composeMail(from mail.Address, to string, m Message) ([]byte, error) {
	const room = 256 << 10
	var header mail.Header
	header.SetAddressList("From", []*mail.Address{&from})
	header.SetAddressList("To", []*mail.Address{{Address: to}})
	header.SetSubject(m.Title)
	header.SetDate(time.Now())
	domain := from.Address[strings.LastIndex(from.Address, "@")+1:]
	header.SetMessageID(fmt.Sprintf("%s.%.4x@%s", m.ID, sha256.Sum256([]byte(to)), domain))
	header.Set("Auto-Submitted", "auto-generated")
	header.SetContentType("text/plain", map[string]string{"charset": "utf-8"})

	var letter bytes.Buffer
	body, err := mail.CreateSingleInlineWriter(&letter, header)
	if err != nil {
		return nil, err
	}
	if _, err := io.WriteString(body, m.text(room, verbatim)+"\n"); err != nil {
		return nil, err
	}
	err = body.Close()
	return letter.Bytes(), err
}

func submitMail(ctx context.Context, config *smtp.Config, from, to string, letter []byte) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))))
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	session, err := openMailSession(conn, config)
	if err != nil {
		return err
	}
	if err := session.Mail(from); err != nil {
		return err
	}
	if err := session.Rcpt(to); err != nil {
		return err
	}
	data, err := session.Data()
	if err != nil {
		return err
	}
	if _, err := data.Write(letter); err != nil {
		return err
	}
	if err := data.Close(); err != nil {
		return err
	}
	_ = session.Quit() // the server has taken the mail, however it parts
	return nil
}

// openMailSession greets the server, encrypts the connection and logs in, as far as config asks.
func openMailSession(conn net.Conn, config *smtp.Config) (*netsmtp.Client, error) {
	encryption := &tls.Config{ServerName: config.Host, InsecureSkipVerify: config.SkipTLSVerify}
	implicit := config.Encryption == smtp.EncImplicitTLS || config.Encryption == smtp.EncAuto && config.Port == smtp.ImplicitTLSPort
	if implicit {
		conn = tls.Client(conn, encryption)
	}
	session, err := netsmtp.NewClient(conn, config.Host)
	if err != nil {
		return nil, err
	}
	if err := session.Hello(clientHost(config)); err != nil {
		return nil, err
	}
	offered, _ := session.Extension("STARTTLS")
	switch {
	case implicit:
	case offered && (config.UseStartTLS || config.RequireStartTLS):
		if err := session.StartTLS(encryption); err != nil {
			return nil, err
		}
	case config.RequireStartTLS:
		return nil, errors.New("it offers no encryption, which the URL demands")
	}
	switch config.Auth {
	case smtp.AuthPlain:
		err = session.Auth(netsmtp.PlainAuth("", config.Username, config.Password, config.Host))
	case smtp.AuthCRAMMD5:
		err = session.Auth(netsmtp.CRAMMD5Auth(config.Username, config.Password))
	case smtp.AuthOAuth2:
		err = session.Auth(smtp.OAuth2Auth(config.Username, config.Password))
	}
	return session, err
}

// clientHost returns the name that the server is greeted with.
func clientHost(config *smtp.Config) string {
	if config.ClientHost != "auto" {
		return config.ClientHost
	}
	name, err := os.Hostname()
	if err != nil {
		return "localhost"
	}
	return name
}
