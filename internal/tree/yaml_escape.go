package tree

import (
	"strings"

	"skillsp/internal/message"

	"gopkg.in/yaml.v3"
)

// In double quotes yaml.v3 refuses \/ and accepts \'. The YAML standard says the opposite.

// slashMask replaces \/ during parsing. It is two noncharacters, so that columns stay as they are.
const slashMask = "\ufdd0\ufdd1"

var (
	slashMasker          = strings.NewReplacer(`\\`, `\\`, `\/`, slashMask)
	errEscapedApostrophe = message.Errorf("found unknown escape character")
)

func maskSlashes(src string) string {
	if !strings.Contains(src, `\/`) {
		return src
	}
	return slashMasker.Replace(src)
}

func unmaskSlashes(scalar *yaml.Node) string {
	if scalar.Style&yaml.DoubleQuotedStyle != 0 {
		return strings.ReplaceAll(scalar.Value, slashMask, "/")
	}
	return strings.ReplaceAll(scalar.Value, slashMask, `\/`)
}

func escapesApostrophe(quoted string) bool {
	return strings.Contains(strings.ReplaceAll(quoted, `\\`, ""), `\'`)
}
