package shell_test

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"skillsp/dev/fixture"
	"skillsp/internal/shell"
)

func TestFirstSyntaxError(t *testing.T) {
	for src, want := range map[string]string{
		"#!/bin/bash\nif a; then\n  b\n":                  `if a; then: "if" is never closed with "fi"`,
		"\uFEFF#!/bin/sh\r\n# \xd6\xd0\r\necho 'a\r\nb":   `'a: this quote, or one before it, is never closed`,
		"#!/usr/bin/env bash\nf() {\n a\n}\n}\n":          `}: "}" is not expected here, or a quote before it is not closed`,
		"#!/bin/bash\nfor f in * 2>/dev/null; do a; done": `>/dev/null; do a; done: the list of a for loop can have only words`,
		"#!/bin/zsh\nls *(.)\nif":                         "",
		"#!/bin/bash\ntail -n 1 \"$0\"\nexit\nit's data":  "",
		"#!/bin/bash\necho `a (b)`":                       "",
		"#!/bin/bash\ncat <<E\n$(a (b))\nE\n":             "",
		"#!/bin/bash\ncat <<E\nno end":                    "",
		"#!/bin/bash\necho ${a[v2.4.0]}":                  "",
		"#!/bin/bash\necho \"\xd5\\\"":                    "",
	} {
		got := ""
		if failure := shell.FirstSyntaxError(src); failure != nil {
			got = failure.Span.In(src) + ": " + failure.Cause.String()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", src, got, want)
		}
	}
}

const validScript = `#!/bin/bash
names=( a "b c" )
say () { echo "it's ${1:-"(none)"}" 'a " b' ; }
for name in "${names[@]}" ; do
  if [[ $name =~ ^(a|b)$ ]] && [ -n "$( say "$name" )" ] ; then
    n=$(( n + 1 ))
  elif ( cd a ) ; then
    say ` + "`date`" + `
  fi
done
while read -r line ; do
  case $line in
    a | b ) say ;;
    * ) cat <<E
a (b) $( say )
E
    ;;
  esac
done < <( ls )
`

func TestSyntaxErrorsAgreeWithBash(t *testing.T) {
	bash := fixture.Program(t, "bash")
	random := rand.New(rand.NewPCG(1, 2))
	reported := 0
	for range 300 {
		start := len("#!/bin/bash\n") + random.IntN(len(validScript)-20)
		src := validScript[:start] + validScript[start+1+random.IntN(4):]
		failure := shell.FirstSyntaxError(src)
		if failure == nil {
			continue
		}
		reported++
		cmd := exec.CommandContext(t.Context(), bash, "-n")
		cmd.Env, cmd.Stdin = []string{"HOME=" + t.TempDir()}, strings.NewReader(src)
		if out, _ := cmd.CombinedOutput(); len(out) == 0 {
			t.Errorf("Bash accepts this, but %s at %q:\n%s", failure.Cause, failure.Span.In(src), src)
		}
	}
	if reported < 30 {
		t.Errorf("only %d errors are reported", reported)
	}
}

func FuzzFirstSyntaxError(f *testing.F) {
	f.Add(validScript)
	f.Fuzz(func(_ *testing.T, src string) {
		if failure := shell.FirstSyntaxError(src); failure != nil {
			_ = failure.Span.In(src)
		}
	})
}
