package tree

// MergeKey is the key by which a YAML map inherits the pairs of other maps.
const MergeKey = "<<"

// layers yields a map, and then those that it merges, from the highest priority to the lowest.
func (n *Node) layers(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	bases := n.Get(MergeKey)
	if bases.Is(Map) {
		return bases.layers(yield)
	}
	for _, base := range bases.Elements() {
		if !base.layers(yield) {
			return false
		}
	}
	return true
}

// Merged returns the value of a key in a map, else in the maps that it merges.
func (n *Node) Merged(key string) (value *Node) {
	n.layers(func(layer *Node) bool {
		value = layer.Get(key)
		return value == nil
	})
	return value
}

// MergedKeys returns the keys for which Merged has a value, to test many at once.
func (n *Node) MergedKeys() map[string]bool {
	keys := map[string]bool{}
	n.layers(func(layer *Node) bool {
		for _, pair := range layer.Entries() {
			keys[pair.Key.Text] = true
		}
		return true
	})
	return keys
}
