package main

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"factflow/internal/testenv"
	"factflow/internal/testenv/mailserver"
)

// Neither part loads a model: the watch is paused, and the checks fail at reading.
func TestTestAlertsAndTypedWorkInChromium(t *testing.T) {
	t.Parallel()
	v, u := newVisitor(t, chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile)), newUser(t)
	mail := mailserver.Start(t)
	mail.Reply("gone@county.test", 550)
	hooks := testenv.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(map[string]int{"/fire": http.StatusOK, "/police": http.StatusGone, "/roads": http.StatusServiceUnavailable}[r.URL.Path])
	}))
	home := u.start("", "serve", "--listen", "0").caller("").url
	u.run(0, "watch", "create", "floods", oldDeadline, "--source", bulletins, "--every", "1000d", "--paused",
		"--notify", "smtp://"+mail.Address+"/?starttls=no&from=factflow@county.test&to=gone@county.test,desk@county.test",
		"--notify", hooks.URL+"/fire", "--notify", hooks.URL+"/police", "--notify", hooks.URL+"/roads#name=Road crew")

	v.open(home + "/watches/floods")
	v.sees("receivers", hooks.URL+"/… #2", "Road crew")
	v.press("#test-alert")
	v.sees("test-alert", "desk@county.test", "delivered", "gone@county.test", "550", "410 Gone", "503")
	v.open(home + "/watches")
	v.sees("refused", "gone@county.test", "410 Gone")
	if got := len(mail.Mails("desk@county.test")); got != 1 {
		t.Errorf("the desk has %d mails", got)
	}
	u.run(exitFailed, "watch", "test", "floods").prints("gone@county.test", "NOT delivered: it answered 550")

	broken := filepath.Join(testenv.Folder(t, map[string]string{"broken.docx": "PK no more"}), "broken.docx")
	v.open(home)
	v.fill("#claims", oldDeadline+"\n"+planted)
	v.do(chromedp.SetUploadFiles(chromedp.CSS("#documents"), []string{broken}))
	v.press("#check")
	v.awaitEnd()
	v.sees("failed", "The run failed", "broken.docx")
	first := evaluate[string](v, "location.pathname")
	v.press("#try-again")
	v.sees("again", "broken.docx", "uploaded for the earlier run")

	token := u.token("Duty desk", "operator") // from which on a login is needed
	v.press("#check")
	v.sees("session-ended", "Your session has ended")
	testenv.Holds(t, evaluate[string](v, "unsent.value"), oldDeadline, planted)
	v.fill("#token", token)
	v.press("main button")
	v.awaitEnd()
	v.sees("failed-again", "Check of 2 claims", "by Duty desk", "broken.docx")
	if second := evaluate[string](v, "location.pathname"); second == first || !strings.HasPrefix(second, "/runs/") {
		t.Errorf("the second check is at %s", second)
	}
}
