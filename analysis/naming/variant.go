package naming

import (
	"path"
	"slices"
	"strings"

	"skillsp/internal/text"
)

// IsVariant reports whether a name is a longer, shorter or translated form of its folder's
// name, is made of the folders on the way there, or is in a folder called just "skill".
// One that was left over from a copy, or has a typo, is not.
func IsVariant(name, folders string) bool {
	folder := path.Base(folders)
	if strings.ContainsFunc(name, text.IsUnspaced) != strings.ContainsFunc(folder, text.IsUnspaced) {
		return true
	}
	return folder == "skill" || hasWordsOf(folders, name) || hasWordsOf(name, folder)
}

func hasWordsOf(long, short string) bool {
	have, want := text.LowerWords(long), text.LowerWords(short)
	return len(want) > 0 && !slices.ContainsFunc(want, func(word string) bool { return !slices.Contains(have, word) })
}
