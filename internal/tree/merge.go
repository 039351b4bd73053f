package tree

// MergeKey is the key by which a YAML map takes over the pairs of other maps.
const MergeKey = "<<"

// Merged returns the value of a key in a map, else in the maps that it merges.
func (n *Node) Merged(key string) *Node {
	if value := n.Get(key); value != nil {
		return value
	}
	bases := n.Get(MergeKey)
	if bases.Is(Map) {
		return bases.Merged(key)
	}
	for _, base := range bases.Elements() {
		if value := base.Merged(key); value != nil {
			return value
		}
	}
	return nil
}

// MergedKeys returns the keys for which Merged has a value, to test many at once.
func (n *Node) MergedKeys() map[string]bool {
	keys := map[string]bool{}
	var gather func(*Node)
	gather = func(n *Node) {
		for _, pair := range n.Entries() {
			keys[pair.Key.Text] = true
		}
		bases := n.Get(MergeKey)
		if bases.Is(Map) {
			gather(bases)
		}
		for _, base := range bases.Elements() {
			gather(base)
		}
	}
	gather(n)
	return keys
}
