package nexent

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/parameters"
	"skillsp/schema/rule"
)

// parse is the backend's reading of the frontmatter, from which every field except the name comes.
func parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	block, closedLine, ok := frontmatter.Fenced(src, frontmatter.IsDashes)
	if !ok || !closedLine {
		return nil, false
	}
	block = strings.TrimSuffix(frontmatter.MapLines(block, quoteValue), "\n")
	fields, ok := yaml(block)
	if ok && fields.Is(tree.Map) {
		if _, refused := tree.PythonProblem(block, fields); !refused {
			return withTextDescription(fields), true
		}
	}
	return scanLines(block), true
}

// quoteValue is the rewrite that runs before every parse. It escapes
// quotes and leaves backslashes alone.
func quoteValue(line string) string {
	key, value, found := strings.Cut(line, ":")
	value = strings.TrimSpace(value)
	if !found || value == "" || strings.ContainsAny(line[:1], " \t#-") || strings.ContainsAny(value[:1], `"'|>`) ||
		!strings.ContainsAny(value, ":{}[],&*#?|-<>=!%@`") {
		return line
	}
	return key + `: "` + strings.ReplaceAll(value, `"`, `\"`) + `"`
}

// scanLines is the fallback for YAML that fails: it finds two fields.
func scanLines(block string) *tree.Node {
	var pairs []string
	for _, key := range []string{"name", "description"} {
		_, rest, found := strings.Cut("\n"+block, "\n"+key+":")
		if !found {
			continue
		}
		line, below, _ := strings.Cut(rest, "\n")
		value := strings.TrimSpace(line)
		if key == "description" && opensBlock(value) {
			value = indented(below)
		} else {
			value = strings.Trim(strings.Trim(value, `"`), "'")
		}
		pairs = append(pairs, key, value)
	}
	return frontmatter.StringFields(pairs...)
}

// withTextDescription turns a description that is a number or a boolean into the text that the database stores.
func withTextDescription(fields *tree.Node) *tree.Node {
	pair, ok := fields.Pair("description")
	if !ok {
		return fields
	}
	var stored string
	value := pair.Value
	switch value.KindIn(tree.YAML11) {
	case tree.Bool:
		on, _ := value.Switch()
		stored = strconv.FormatBool(on)
	case tree.Number:
		stored = numberText(value.Text)
	default:
		return fields
	}
	changed := *fields
	changed.Pairs = slices.Clone(fields.Pairs)
	changed.Pairs[slices.Index(fields.Pairs, pair)].Value = frontmatter.StringNode(stored)
	return &changed
}

func numberText(written string) string {
	digits := strings.ReplaceAll(written, "_", "")
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return strconv.FormatInt(whole, 10)
	}
	number, err := strconv.ParseFloat(digits, 64)
	switch {
	case err != nil || !strings.Contains(digits, "."):
		return written
	case number == math.Trunc(number):
		return strconv.FormatFloat(number, 'f', 1, 64)
	default:
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
}

// checkDates rejects the dates that the parser cannot build, and those that the database cannot store.
func checkDates(r *frontmatter.File) {
	refuse := func(step message.Message, within *tree.Node, date string, cause message.Message) {
		note := driver.Note{Rule: rule.FieldType, Span: r.Doc.Anchor(), Cause: cause, Advice: message.New("Put it in quotes.")}
		for written := range within.All() {
			if written.Text == date && written.Style == tree.Plain && !startsLine(r.Doc.Text, written.Span.Start) {
				note.Span = written.Span
				note.Fixes = []change.Set{keepingValues(message.New("Quote the date"), r.Reading, text.Edit{
					Span: written.Span, New: tree.QuoteYAML(date),
				})}
			}
		}
		reject(r.Reading, step, note)
	}
	if date := r.Fields.ImpossibleDate(); date != nil {
		refuse(inBackend, r.Doc.Front.Root, date.Text, message.New("there is no date %s", text.Excerpt(date.Text)))
		return
	}
	for tag := range r.Fields.Get("tags").All() {
		if tag.KindIn(tree.YAML11) == tree.Date {
			refuse(inDatabase, r.Doc.Front.Root.Get("tags"), tag.Text, message.New("the tag %s is a date, not text", text.Excerpt(tag.Text)))
			return
		}
	}
}

// checkTools rejects an allowed-tools that the backend cannot look up, because it is not a list.
func checkTools(r *frontmatter.File) {
	const key = "allowed-tools"
	read := r.Fields.Get(key)
	if read.Is(tree.List) || !parameters.IsTruthy(read, tree.YAML11) {
		return
	}
	note := driver.Note{
		Rule: rule.FieldType, Span: r.Doc.ValueSpan(key),
		Cause: message.New("%s is %s, not a list", key, r.Kind(key).Message()), Advice: message.New(`Write one tool per line, each after "- ".`),
	}
	pair, written := r.Doc.Front.Root.Pair(key)
	switch {
	case read.Is(tree.Map):
		note.Impact = driver.Alters
		r.AddNote(note)
		return
	case !written:
	case pair.Value.Is(tree.List) && len(pair.Value.Items) == 0:
		note.Cause = message.New("[] is read as text, and %s has to be a list", key)
		note.Advice = message.New("Remove the field.")
		note.Fixes = r.Removal(key)
	case pair.Value.Is(tree.List):
		note.Cause = message.New("brackets on one line are read as text, and %s has to be a list", key)
		fallthrough
	default:
		note.Fixes = blockList(r, pair)
	}
	reject(r.Reading, inBackend, note)
}

// blockList offers to write a field with one item per line.
func blockList(r *frontmatter.File, pair tree.Pair) []change.Set {
	src, value := r.Doc.Text, pair.Value
	var items []string
	for _, item := range value.Items {
		items = append(items, item.Span.In(src))
	}
	if value.Is(tree.String) {
		// Commas, where there are any, are the only separator.
		for _, item := range r.Items(pair.Key.Text, !strings.Contains(value.Text, ",")) {
			items = append(items, tree.ScalarYAML(item.Text))
		}
	}
	if len(items) == 0 {
		return nil
	}
	whole := text.Span{Start: pair.Key.Span.End, End: max(value.Span.End, text.LineAt(src, value.Span.End).End)}
	head := strings.TrimRight(": "+strings.TrimSpace(src[value.Span.End:whole.End]), " ")
	dash := text.EOL(src) + "  - "
	if head != ":" {
		// A comment after the colon would be read as the value.
		head = ":" + text.EOL(src) + " " + head[1:]
	}
	fix := keepingValues(message.New("Write one item per line"), r.Reading, text.Edit{Span: whole, New: head + dash + strings.Join(items, dash)})
	return []change.Set{fix}
}
