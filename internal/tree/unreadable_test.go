package tree_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"skillsp/internal/tree"
)

func TestSettingsNameWhatBefellTheFile(t *testing.T) {
	for src, parse := range map[string]func(string) tree.Document{`{"a": 1}`: tree.ParseJSON, "a = 1\n": tree.ParseTOML} {
		causes := map[string]string{"<<<<<<< HEAD\n" + src + "\n=======\n>>>>>>> topic\n": "merge conflict"}
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
				saved, _ := unicode.UTF16(order, mark).NewEncoder().String(src)
				causes[saved] = "UTF-16"
			}
		}
		for saved, cause := range causes {
			if problems := parse(saved).Problems; len(problems) != 1 || !strings.Contains(problems[0].Cause.String(), cause) {
				t.Errorf("%q: got %+v, want %s", saved, problems, cause)
			}
		}
	}
}
