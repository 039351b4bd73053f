package check_test

import (
	"fmt"

	"skillsp/analysis/check"
)

func ExampleFolder() {
	result, err := check.Folder("../../examples/office/.opencode", check.Options{Runtimes: []string{"opencode"}})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, f := range result.Findings {
		fmt.Printf("%s:%d:%d: %s %s\n", f.Path, f.Line, f.Column, f.Severity, f.Rule)
	}
	for _, v := range result.Verdicts {
		fmt.Printf("%s: %s in %s\n", v.Path, v.Status, v.Runtime)
	}
	// Output:
	// skill/mail/SKILL.md:2:7: warning skill-shadowed
	// skills/mail/SKILL.md:3:66: warning text-lost
	// skills/mail/SKILL.md:8:34: warning link-dead
	// skill/mail/SKILL.md: shadowed in opencode
	// skills/mail/SKILL.md: listed in opencode
}
