package experiment

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"factflow/internal/fact"
	"factflow/internal/source"
	"factflow/internal/tabular/textfile"
)

// maxFile is the size of the largest experiment file.
const maxFile = 1 << 20

// List is a YAML sequence that may be written as its only item.
type List[T any] []T

// UnmarshalYAML has the older of the library's two signatures, since only that one passes on the
// refusal of unknown keys.
func (l *List[T]) UnmarshalYAML(decode func(any) error) error {
	var shape any
	if err := decode(&shape); err != nil {
		return err
	}
	if _, isList := shape.([]any); isList {
		return decode((*[]T)(l))
	}
	*l = make(List[T], 1)
	return decode(&(*l)[0])
}

// The library's messages, which speak of Go's types.
var (
	unknownKey = regexp.MustCompile(`field (.+) not found in type \S+`)
	wrongKind  = regexp.MustCompile("cannot unmarshal !!\\w+ (`.*` )?into (\\S+)")
)

// ReadFile reads an experiment, which is not yet complete. Its paths start from the file's folder.
func ReadFile(path string) (Spec, error) {
	s := Spec{Seed: 1}
	data, err := textfile.ReadFile(path)
	if err != nil {
		return s, err
	}
	text, err := textfile.Decode(path, data)
	if err != nil {
		return s, err
	}
	if len(text) > maxFile {
		return s, fact.BadInput("%s is larger than %d MiB, so it is no experiment file", path, maxFile>>20)
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&s); err != nil && !errors.Is(err, io.EOF) {
		return s, fact.BadInput("%s, %s", path, reword(err))
	}
	var more any
	_ = decoder.Decode(&more) // a second document that is broken is no experiment
	if more != nil {
		return s, fact.BadInput("%s holds more than one experiment; give each a file", path)
	}
	s.Name = cmp.Or(s.Name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	s.rebase(filepath.Dir(path))
	return s, nil
}

func reword(err error) string {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if typeError, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = strings.Join(typeError.Errors, "; ")
	}
	message = unknownKey.ReplaceAllString(message, `"$1" is not a key that belongs here`)
	return wrongKind.ReplaceAllString(message, "the value ${1}is of the wrong kind")
}

func (s *Spec) rebase(dir string) {
	paths := []*string{&s.Data.File, &s.Train.File}
	for _, list := range []List[string]{s.Sources, s.Data.Corpus} {
		for i, name := range list {
			if !source.IsRemote(name) {
				paths = append(paths, &list[i])
			}
		}
	}
	m := &s.Models
	for _, name := range []*string{&m.Embed, &m.Rerank, &m.Verify, &m.Second, &m.Extract, &m.Encode, &m.Supported, &m.Refuted} {
		if _, err := os.Stat(filepath.Join(dir, *name)); err == nil { // any other name is a hub id
			paths = append(paths, name)
		}
	}
	for _, path := range paths {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(dir, *path)
		}
	}
}
