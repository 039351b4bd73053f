package ide

import (
	"strings"

	"skillsp/internal/text"
)

func code(s string) string { return text.CodeSpan(s) }

func fenced(s string) string { return text.CodeBlock(s) }

func paragraphs(parts ...string) string { return strings.Join(parts, "\n\n") }
