// Package group cuts a list into runs of like items.
package group

// Adjacent cuts a list wherever two neighbours are not alike. The runs share its memory.
func Adjacent[T any](all []T, alike func(a, b T) bool) (runs [][]T) {
	start := 0
	for i := range all {
		if i+1 == len(all) || !alike(all[i], all[i+1]) {
			runs, start = append(runs, all[start:i+1:i+1]), i+1
		}
	}
	return runs
}
