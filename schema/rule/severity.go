package rule

// Severity is how serious a finding is. The values are the editor protocol's.
type Severity int

// The severities, from the most serious.
const (
	Error Severity = iota + 1
	Warning
	Info
	Hint
)

// String returns the severity's name in reports and settings.
func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Info: "info", Hint: "hint"}[s]
}
