package files

import "skillsp/internal/memo"

// Summary returns a small fact about the text of a file, which stays with its version. If the version has no fact of
// that type which matches, Summary reads the file and keeps no text. The fact must not refer to a part of the text.
func Summary[T any](v *View, path string, matches func(T) bool, compute func(*File) T) T {
	if known, ok := KnownSummary(v, path, matches); ok {
		return known
	}
	file := v.Scratch(path).Read(path)
	if file.Err != nil {
		return compute(file) // all missing files share one version
	}
	if known, ok := memo.Find(&file.Version().Summaries, matches); ok {
		return known
	}
	return memo.Keep(&file.Version().Summaries, matches, compute(file))
}

// KnownSummary is like Summary, but reads and computes nothing.
func KnownSummary[T any](v *View, path string, matches func(T) bool) (known T, ok bool) {
	if version := v.KnownVersion(path); version != nil {
		return memo.Find(&version.Summaries, matches)
	}
	return known, false
}

// Any matches every summary of a type.
func Any[T any](T) bool { return true }

// Access is what was asked about a file.
type Access int

// The kinds of access.
const (
	Content Access = iota
	Mode           // Changed does not report a change in it
)

// Observed returns the same view, which reports each access to a file through it, from any goroutine.
func (v *View) Observed(onRead func(realPath string, access Access)) *View {
	next := *v
	next.onRead = onRead
	return &next
}
