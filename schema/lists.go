package schema

// TakesList reports whether a key holds several items for some runtime. A
// hint is one text, although its brackets make it look like a list.
func TakesList(key string) bool {
	for runtime := range catalogue {
		if field, _ := Lookup(runtime, key); field.Type&List != 0 && field.Name != "argument-hint" {
			return true
		}
	}
	return false
}
