package message

// Item is what a list in a message may hold.
type Item interface{ ~string | Path | Message }

// join leaves out zero messages, and returns a single message as it is.
func join[T Item](separator string, items []T) Message {
	var args []any
	for _, item := range items {
		if m, ok := any(item).(Message); !ok || !m.IsZero() {
			args = append(args, item)
		}
	}
	if len(args) == 0 {
		return Message{}
	}
	if only, ok := args[0].(Message); ok && len(args) == 1 {
		return only
	}
	return build(joined, separator, args)
}

// Sentences returns whole sentences one after the other, without the zero ones.
func Sentences(sentences ...Message) Message { return join(" ", sentences) }

// Clauses returns clauses with semicolons between them, without the zero ones.
func Clauses(clauses ...Message) Message { return join("; ", clauses) }

// Lines returns messages one under the other, without the zero ones.
func Lines(lines ...Message) Message { return join("\n", lines) }

// Series lists items as "a, b, c".
func Series[T Item](items []T) Message { return join(", ", items) }

// And lists items as "a, b and c".
func And[T Item](items []T) Message {
	if last := len(items) - 1; last > 0 {
		return New("%s and %s", Series(items[:last]), Series(items[last:]))
	}
	return Series(items)
}

// Or lists items as "a, b or c".
func Or[T Item](items []T) Message {
	if last := len(items) - 1; last > 0 {
		return New("%s or %s", Series(items[:last]), Series(items[last:]))
	}
	return Series(items)
}

// AndMore lists the first few items, and counts the rest: "a, b and 3 more".
func AndMore[T Item](items []T, limit int) Message {
	if len(items) <= limit {
		return And(items)
	}
	return New("%s and %s more", Series(items[:limit]), Number(len(items)-limit))
}

// OrMore lists the first few alternatives, and counts the rest: "a, b or 3 more".
func OrMore[T Item](items []T, limit int) Message {
	if len(items) <= limit {
		return Or(items)
	}
	return New("%s or %s more", Series(items[:limit]), Number(len(items)-limit))
}
