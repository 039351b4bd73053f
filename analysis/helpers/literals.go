package helpers

import (
	"fmt"
	"strings"
	"unicode"

	"skillsp/analysis/calls"
	"skillsp/internal/memo"
	"skillsp/internal/python"
)

func isConstant(node python.Node, word string) bool {
	constant, ok := node.(*python.Constant)
	return ok && constant.Text == word
}

func isNumber(node python.Node) bool {
	_, ok := node.(*python.Number)
	return ok
}

// isFalsy reports whether an argument is absent, or a literal other than a string that counts as false.
func isFalsy(node python.Node) bool {
	if items, ok := python.Items(node); ok {
		return len(items) == 0
	}
	if dict, ok := node.(*python.Dict); ok {
		return len(dict.Items) == 0
	}
	return node == nil || isConstant(node, "None") || isConstant(node, "False") || numberText(node) == "0"
}

// plainNumber matches numbers that str() writes exactly as they are written. It writes 0.00001 as 1e-05.
var plainNumber = memo.Regexp(`^(?:0|[1-9]\d*|(?:0|[1-9]\d{0,8})\.(?:0|\d{0,3}[1-9]))$`)

// numberText returns str() of a number, or "" if the node is no number or its text is not certain.
func numberText(node python.Node) string {
	sign := ""
	if negated, ok := node.(*python.Unary); ok && negated.Op == "-" {
		sign = "-"
		node = negated.Value
	}
	number, ok := node.(*python.Number)
	if !ok || !plainNumber().MatchString(number.Text) || sign+number.Text == "-0" {
		return ""
	}
	return sign + number.Text
}

// pythonString returns a literal for a value. It leaves calls.Unknown as it is.
func pythonString(value string) string {
	quote := '"'
	if strings.Contains(value, `"`) && !strings.Contains(value, "'") {
		quote = '\''
	}
	var out strings.Builder
	out.WriteRune(quote)
	for _, r := range value {
		switch {
		case r == quote, r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsControl(r) && string(r) != calls.Unknown:
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			out.WriteRune(r)
		}
	}
	out.WriteRune(quote)
	return out.String()
}
