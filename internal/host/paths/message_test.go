package paths

import "testing"

func TestAPathOfAnySystemIsFoundInAMessage(t *testing.T) {
	for message, want := range map[string]string{
		`open /srv/docs/a.md: gone`:           `/srv/docs/a.md`,
		`open C:\desk\a.md: gone`:             `C:\desk\a.md`,
		`open C:/desk/a.md: gone`:             `C:/desk/a.md`,
		`no file "C:\\desk\\a.md"`:            `C:\\desk\\a.md`,
		`open \\county\share\a.md: gone`:      `\\county\share\a.md`,
		`get https://example.org/a/b.md: 404`: "",
	} {
		got := ""
		if match := pathInMessage.FindStringSubmatch(message); match != nil {
			got = match[1]
		}
		if got != want {
			t.Errorf("the path in %s is %s, want %s", message, got, want)
		}
	}
}
