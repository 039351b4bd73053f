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

// SeverityNamed returns the severity with a name.
func SeverityNamed(name string) (Severity, bool) {
	for severity := Error; severity <= Hint; severity++ {
		if severity.String() == name {
			return severity, true
		}
	}
	return 0, false
}
