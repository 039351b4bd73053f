package memo

import "hash/maphash"

// Recent caches the results for a fixed number of recent keys. It suits a question about each folder of a walk, for
// which a Table would grow with the project. A result may be computed again, so it must not matter which copy a
// caller gets. The zero value is empty.
type Recent[V any] struct {
	slots [256]Last[string, V]
}

var recentSeed = maphash.MakeSeed()

// Get returns the result for key, computing it unless it is still cached. compute may call Get.
func (r *Recent[V]) Get(key string, compute func(string) V) V {
	return r.slots[maphash.String(recentSeed, key)%uint64(len(r.slots))].Get(key, compute)
}
