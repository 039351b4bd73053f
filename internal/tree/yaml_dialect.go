package tree

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Dialect is a way of giving a type to a bare scalar.
type Dialect int

// The dialects.
const (
	Core   Dialect = iota // YAML 1.2
	YAML11                // PyYAML: yes and no are booleans; dates; 1:30 is a number
	JSYAML                // js-yaml: as Core, with dates and more ways to write a number
)

// KindIn returns the node's kind for a parser of the given dialect.
func (n *Node) KindIn(d Dialect) Kind {
	if n.Style != Plain || n.Kind >= List || n.tagged || d == Core {
		return n.Kind
	}
	return d.kindOf(n.Text)
}

var patterns = sync.OnceValue(func() (p struct{ core, old, jsyaml, date *regexp.Regexp }) {
	const special = `|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`
	const radix = `[-+]?0b[01_]+|[-+]?0x[\da-fA-F_]+|[-+]?[1-9][\d_]*(:[0-5]?\d)+(\.[\d_]*)?|`
	p.core = regexp.MustCompile(`^(0o[0-7]+|0x[\da-fA-F]+|[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?` + special)
	p.old = regexp.MustCompile(`^(` + radix + `[-+]?(0[0-7_]*|[1-9][\d_]*)|([-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?` + special)
	p.jsyaml = regexp.MustCompile(`^(` + radix + `[-+]?0[0-7_]+|([-+]?(0|[1-9][\d_]*)(\.[\d_]*)?|\.[\d_]+)([eE][-+]?\d+)?` + special)
	p.date = regexp.MustCompile(`^\d{4}-(\d\d-\d\d|\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?)$`)
	return p
})

func (d Dialect) kindOf(plain string) Kind {
	switch plain {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return Bool
	case "yes", "Yes", "YES", "no", "No", "NO", "on", "On", "ON", "off", "Off", "OFF":
		if d == YAML11 {
			return Bool
		}
	}
	if !strings.Contains("0123456789+-.", plain[:1]) {
		return String
	}
	p := patterns()
	number := [...]*regexp.Regexp{Core: p.core, YAML11: p.old, JSYAML: p.jsyaml}[d]
	switch {
	case number.MatchString(plain):
		return Number
	case d != Core && p.date.MatchString(plain):
		return Date
	default:
		return String
	}
}

// needsQuotes reports whether some parser would not read s, written bare after
// a key, as that same string.
func needsQuotes(s string) bool {
	root, _ := StrictYAML("k: " + s)
	value := root.Get("k")
	return value.Str() != s || s == "" || value.KindIn(YAML11) != String || value.KindIn(JSYAML) != String
}

// ScalarYAML writes a string on one line, in quotes only if it needs them.
func ScalarYAML(s string) string {
	if needsQuotes(s) {
		return strconv.QuoteToGraphic(s) // YAML knows all of Go's escapes
	}
	return s
}
