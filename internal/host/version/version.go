// Package version tells which build of Factflow is running.
package version

import "runtime/debug"

const release = "0.2.0-dev"

// String returns the release, with the commit if the build recorded one.
func String() string {
	version := release
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			switch {
			case s.Key == "vcs.revision":
				version += "+" + s.Value[:min(len(s.Value), 12)]
			case s.Key == "vcs.modified" && s.Value == "true":
				version += ".modified"
			}
		}
	}
	return version
}
