package main

import (
	"testing"
	"time"
)

func TestVersions(t *testing.T) {
	now := time.Date(2027, time.January, 2, 4, 4, 5, 0, time.FixedZone("", 3600))
	untagged := [2]string{"0.0.0-dev.20270102030405", "0.0.0.dev20270102030405"}
	for tag, want := range map[string][2]string{
		"v1.2.3":         {"1.2.3", "1.2.3"},
		"v1.2.3-rc.1":    {"1.2.3-rc.1", "1.2.3rc1"},
		"v2.0.0-beta.10": {"2.0.0-beta.10", "2.0.0b10"},
		"v1.2.3-dirty":   untagged,
		"nightly":        untagged,
		"":               untagged,
	} {
		version := versionOf(tag, now)
		if got := [2]string{version, pythonVersion(version)}; got != want {
			t.Errorf("%q gives %q, want %q", tag, got, want)
		}
	}
}
