package text

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"
)

func randomText(r *rand.Rand) string {
	pieces := []string{"a", " ", "\t", "ż", "邮", "😀", "e\u0301", "\xff", "\n", "\r\n", "\r", BOM}
	var out strings.Builder
	for range r.IntN(16) {
		out.WriteString(pieces[r.IntN(len(pieces))])
	}
	return out.String()
}

// roundTrip compares the mapper with plain counting, at every step-th character.
func roundTrip(t *testing.T, src string, step int) {
	lengths := map[Unit]func(string) int{
		Bytes:      func(s string) int { return len(s) },
		CodePoints: func(s string) int { return len([]rune(s)) },
		UTF16:      func(s string) int { return len(utf16.Encode([]rune(s))) },
	}
	for unit, length := range lengths {
		m, n := NewMapper(src, unit), 0
		for offset := range src + "." {
			before := src[:offset]
			n++
			beforeBOM := offset == 0 && strings.HasPrefix(src, BOM)
			insideCRLF := strings.HasSuffix(before, "\r") && strings.HasPrefix(src[offset:], "\n")
			if n%step != 0 || beforeBOM || insideCRLF {
				continue // skipped, or a cursor cannot be here
			}
			before = strings.TrimPrefix(before, BOM)
			ends := strings.Count(before, "\r") + strings.Count(before, "\n") - strings.Count(before, "\r\n")
			want := Position{ends, length(before[strings.LastIndexAny(before, "\r\n")+1:])}
			got, back := m.Position(offset), m.Offset(want)
			if got != want || back != offset {
				t.Fatalf("%q in unit %d: offset %d is at %v, want %v, which leads back to %d", src, unit, offset, got, want, back)
			}
		}
	}
}

func TestMapperRoundTrips(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		roundTrip(t, randomText(r), 1)
	}
}

func FuzzMapper(f *testing.F) {
	f.Add(BOM+"a\r\n😀\r", "ż😀\xffa", uint16(500))
	f.Fuzz(func(t *testing.T, start, part string, times uint16) {
		src := start + strings.Repeat(part, min(int(times), 4*stride/(len(part)+1)))
		roundTrip(t, src, len(src)/20+1)
	})
}

func TestMapperClamps(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		src, unit := randomText(r), Unit(r.IntN(3))
		m := NewMapper(src, unit)
		starts := map[int]bool{}
		for offset := range src + "." {
			starts[offset] = true
		}
		p := Position{r.IntN(10) - 2, r.IntN(20) - 2}
		offset := m.Offset(p)
		if !starts[offset] || !m.Line(p.Line).Touches(offset) {
			t.Fatalf("%q in unit %d: %v gives %d, which is inside a character or off the line", src, unit, p, offset)
		}
		first, last := m.Position(-1), m.Position(len(src)+1)
		if first != (Position{}) || last != m.Position(len(src)) {
			t.Fatalf("%q in unit %d: the ends are at %v and %v", src, unit, first, last)
		}
	}
}
