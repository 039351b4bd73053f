// Package group splits a list into runs of similar items.
package group

// Adjacent splits a list between each two neighbours for which alike is false. The runs share the list's memory.
func Adjacent[T any](all []T, alike func(a, b T) bool) (runs [][]T) {
	start := 0
	for i := range all {
		if i+1 == len(all) || !alike(all[i], all[i+1]) {
			runs = append(runs, all[start:i+1:i+1])
			start = i + 1
		}
	}
	return runs
}
