package cli_test

import (
	"testing"

	"skillsp/dev/fixture"
)

func TestExamplesShowTheRealOutput(t *testing.T) {
	for _, page := range []string{"README.md", "docs/matching.md", "docs/review.md"} {
		t.Run(page, func(t *testing.T) {
			fixture.TryExamples(t, "..", page, func(project fixture.Project, args string) string {
				return run(t, project, words(args))
			})
		})
	}
}
