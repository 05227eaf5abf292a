package main

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"factflow/internal/testenv"
)

// team is the set-up of docker-compose.yml as plain processes. Each has its service's command and variables,
// with folders for volumes and loopback for the network. Temporal is its own development server, on a file, unless
// a postgresTeam brings the real one.
type team struct {
	t        *testing.T
	services map[string]service
	configs  map[string]struct{ Content string }
	// places has what stands for the file's addresses and paths.
	places  []string
	running map[string]*process

	temporal, minio, server, data string
}

type service struct {
	Image               string
	Entrypoint, Command []string
	Configs             []struct{ Source, Target string }
	Environment         map[string]*string
	Healthcheck         struct{ Test []string }
}

func newTeam(t *testing.T, documents string) *team {
	t.Helper()
	config := exec.Command(testenv.Program(t, "docker-compose"), "--env-file", os.DevNull, "config", "--format", "json")
	config.Dir = testenv.Root(t)
	config.Env = []string{"MINIO_ROOT_PASSWORD=for-this-test", "POSTGRES_PASSWORD=for-it-too", "HOME=" + t.TempDir()}
	file, err := config.Output()
	if err != nil {
		t.Fatal(err)
	}
	project := testenv.Decode[struct {
		Services map[string]service
		Configs  map[string]struct{ Content string }
	}](t, bytes.NewReader(file))[0]
	m := &team{
		t: t, services: project.Services, configs: project.Configs, running: map[string]*process{},
		temporal: testenv.FreeAddress(t), minio: testenv.FreeAddress(t), server: testenv.FreeAddress(t), data: t.TempDir(),
	}
	m.places = []string{"temporal:7233", m.temporal, "minio:9000", m.minio, ":9001", testenv.FreeAddress(t), "/data", m.data + "/minio", "/keys", t.TempDir(), "/documents", documents}
	return m
}

func (m *team) spell(name, listen string) (args, env []string) {
	place := strings.NewReplacer(append([]string{"0.0.0.0:8080", listen}, m.places...)...).Replace
	for _, arg := range m.services[name].Command {
		args = append(args, place(arg))
	}
	for variable, value := range m.services[name].Environment {
		if value != nil {
			env = append(env, variable+"="+place(*value))
		}
	}
	return args, env
}

// user returns one in a new container of the service.
func (m *team) user(name string) user {
	_, env := m.spell(name, "")
	return newUser(m.t, env...)
}

// up starts services, and waits until each is healthy.
func (m *team) up(names ...string) {
	m.t.Helper()
	for _, name := range names {
		listen := m.server
		if name != "server" {
			listen = testenv.FreeAddress(m.t)
		}
		switch args, env := m.spell(name, listen); name {
		case "temporal":
			m.running[name] = &process{Cmd: startTemporal(m.t, m.temporal, "--db-filename", m.data+"/temporal.db"), t: m.t}
		case "minio":
			minio := exec.Command(testenv.Program(m.t, "minio"), append(args, "--address", m.minio, "--certs-dir", m.t.TempDir())...)
			minio.Env, m.running[name] = append(os.Environ(), env...), &process{Cmd: minio, t: m.t}
			testenv.Start(m.t, minio)
			testenv.AwaitOK(m.t, "http://"+m.minio+"/minio/health/cluster")
		default:
			m.running[name] = m.user(name).start("", args...)
			m.running[name].caller("")
			probe := m.services[name].Healthcheck.Test
			testenv.AwaitOK(m.t, strings.Replace(probe[len(probe)-1], "127.0.0.1:8080", listen, 1))
		}
	}
}

// start brings the whole team up, as the docs say, and returns an operator.
func (m *team) start() caller {
	m.t.Helper()
	m.up("temporal", "minio")
	token := m.user("server").token("desk", "operator")
	m.up("server", "worker-cpu", "worker-gpu")
	return m.running["server"].caller(token)
}

// startTemporal starts Temporal's own development server.
func startTemporal(t *testing.T, address string, flags ...string) *exec.Cmd {
	t.Helper()
	host, port, _ := net.SplitHostPort(address)
	server := exec.Command(testenv.Program(t, "temporal"), append([]string{"server", "start-dev", "--headless", "--ip", host, "--port", port,
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false"}, flags...)...)
	testenv.Start(t, server)
	testenv.Eventually(t, "Temporal to start", func() bool {
		return exec.Command("temporal", "operator", "namespace", "describe", "--address", address, "--namespace", "default").Run() == nil
	})
	return server
}
