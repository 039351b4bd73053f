package main

import (
	"regexp"
	"strings"
	"time"
)

// npm and pip can both express these versions.
var releaseTag = regexp.MustCompile(`^v\d+\.\d+\.\d+(-(alpha|beta|rc)\.\d+)?$`)

// versionOf gives a release its tag's version. Any other build is numbered by
// its time, because pip and npm keep an installed package of the same version.
func versionOf(tag string, now time.Time) string {
	if releaseTag.MatchString(tag) {
		return tag[1:]
	}
	return "0.0.0-dev." + now.UTC().Format("20060102150405")
}

// pythonVersion gives a version in the normal form of PEP 440.
func pythonVersion(version string) string {
	return strings.NewReplacer("-alpha.", "a", "-beta.", "b", "-rc.", "rc", "-dev.", ".dev").Replace(version)
}
