package main

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"testing"

	"factflow/internal/testenv"
)

func TestComposePublishesTemporalOnlyWhenAsked(t *testing.T) {
	type port struct {
		HostIP    string `json:"host_ip"`
		Published string
	}
	type composed struct {
		Services map[string]struct{ Ports []port }
	}
	for files, want := range map[string][]string{
		"docker-compose.yml":                             {"8080", "9000", "9001"},
		"docker-compose.yml:docker-compose.temporal.yml": {"7233", "8080", "8233", "9000", "9001"},
	} {
		config := exec.Command(testenv.Program(t, "docker-compose"), "--env-file", os.DevNull, "config", "--format", "json")
		config.Dir = testenv.Root(t)
		config.Env = []string{"COMPOSE_FILE=" + files, "MINIO_ROOT_PASSWORD=unused", "POSTGRES_PASSWORD=unused", "HOME=" + t.TempDir()}
		file, err := config.Output()
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for name, s := range testenv.Decode[composed](t, bytes.NewReader(file))[0].Services {
			for _, p := range s.Ports {
				got = append(got, p.Published)
				if p.HostIP != "127.0.0.1" {
					t.Errorf("%s publishes %s on %q", name, p.Published, p.HostIP)
				}
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Errorf("%s publishes %v, want %v", files, got, want)
		}
	}
}
