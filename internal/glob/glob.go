// Package glob matches paths against patterns from users' files, within a
// bound on the work that one pattern can cause. It knows nothing about skills.
package glob

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skillsp/internal/message"
)

// maxAlternatives bounds what the braces of one pattern may expand to.
const maxAlternatives = 1000

// Check says why a pattern cannot be used. The subject is what the error calls the pattern.
func Check(pattern string, subject message.Message) error {
	if !doublestar.ValidatePattern(pattern) {
		return message.Errorf("%s has an unmatched bracket or brace", subject)
	}
	alternatives := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		alternatives *= max(2, strings.Count(group, ",")+1)
		if alternatives > maxAlternatives {
			return message.Errorf("%s has braces that expand to more than %d patterns, which is skillsp's limit", subject, maxAlternatives)
		}
	}
	return nil
}

// IsValid reports whether a pattern can be used.
func IsValid(pattern string) bool { return Check(pattern, message.Message{}) == nil }

// Match reports whether a pattern is valid and matches the whole of a slash-separated path.
func Match(pattern, path string) bool {
	return IsValid(pattern) && doublestar.MatchUnvalidated(pattern, path)
}
