package testenv

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"testing"
	"time"
)

// FreeAddress returns a loopback address on which nothing listens.
func FreeAddress(t testing.TB) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer l.Close()
	return l.Addr().String()
}

// Eventually waits until done reports true, and fails the test after five minutes. The limit only
// ends a hang; it is no measure of speed.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Start runs a program until the test ends.
func Start(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
}

// MinIO starts a real MinIO server, sets the AWS credentials for it and returns its endpoint.
func MinIO(t testing.TB) string {
	t.Helper()
	const user, password = "factflow", "factflow-test"
	address := FreeAddress(t)
	cmd := exec.Command(Program(t, "minio"), "server", t.TempDir(), "--address", address, "--certs-dir", t.TempDir(), "--quiet")
	cmd.Env = append(os.Environ(), "MINIO_ROOT_USER="+user, "MINIO_ROOT_PASSWORD="+password, "MINIO_UPDATE=off", "MINIO_BROWSER=off")
	Start(t, cmd)
	t.Setenv("AWS_ACCESS_KEY_ID", user)
	t.Setenv("AWS_SECRET_ACCESS_KEY", password)
	t.Setenv("AWS_SESSION_TOKEN", "")

	AwaitOK(t, "http://"+address+"/minio/health/cluster")
	return "http://" + address
}

// AwaitOK waits until a URL answers with a success.
func AwaitOK(t testing.TB, url string) {
	t.Helper()
	Eventually(t, url, func() bool {
		resp, err := http.Get(url)
		if err != nil {
			return false
		}
		defer resp.Body.Close()
		return resp.StatusCode == http.StatusOK
	})
}
