package validation

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

var errLoop = message.Errorf("the schema's references form a loop")

func newCompiler(steps *stepCounter) *jsonschema.Compiler {
	compiler := jsonschema.NewCompiler()
	compiler.ExtractAnnotations = true
	compiler.AssertFormat = true
	compiler.RegisterExtension("steps", nil, steps)
	return compiler
}

func newSchema(root *jsonschema.Schema, steps *stepCounter) *Schema {
	s := &Schema{Root: root, byLocation: map[string]*jsonschema.Schema{}, steps: steps}
	for queue := []*jsonschema.Schema{root}; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; next != nil && s.byLocation[next.Location] == nil {
			s.byLocation[next.Location] = next
			queue = append(queue, subschemas(next)...)
		}
	}
	return s
}

// subschemas returns the schemas whose errors can be part of those of s. Some are nil.
func subschemas(s *jsonschema.Schema) []*jsonschema.Schema {
	all := slices.Concat(s.AllOf, s.AnyOf, s.OneOf, s.PrefixItems,
		[]*jsonschema.Schema{s.Ref, s.RecursiveRef, s.DynamicRef, s.Then, s.Else, s.PropertyNames, s.Items2020, s.Contains},
		[]*jsonschema.Schema{s.UnevaluatedProperties, s.UnevaluatedItems})
	all = slices.AppendSeq(all, maps.Values(s.Properties))
	all = slices.AppendSeq(all, maps.Values(s.PatternProperties))
	all = slices.AppendSeq(all, maps.Values(s.DependentSchemas))
	for _, value := range slices.AppendSeq([]any{s.Items, s.AdditionalItems, s.AdditionalProperties}, maps.Values(s.Dependencies)) {
		switch value := value.(type) {
		case *jsonschema.Schema:
			all = append(all, value)
		case []*jsonschema.Schema:
			all = append(all, value...)
		}
	}
	return all
}

// MustCompile compiles a schema that is part of the program.
func MustCompile(src string) *Schema {
	const location = "mem:///schema.json"
	steps := new(stepCounter)
	compiler := newCompiler(steps)
	_ = compiler.AddResource(location, strings.NewReader(src)) // if it fails, so does the next line
	return newSchema(compiler.MustCompile(location), steps)
}

// Loader compiles one schema from the files of a project.
type Loader struct {
	View *files.View
	Top  string // no file outside this folder is read

	Read  []string       // the real paths of the files that it has tried to read
	Typos []tree.Problem // without spans; the rest of the schema still works

	byID map[string]string // the URL of each folder, by the address that an $id in it gives it
	path string            // the file that was loaded last
	root *tree.Node        // its content
}

// Compile compiles the schema in a JSON or YAML file. If inline is not nil, that part of the file is the schema.
func (l *Loader) Compile(path string, inline *tree.Node) (*Schema, error) {
	steps := new(stepCounter)
	compiler := newCompiler(steps)
	compiler.LoadURL = l.load
	l.byID = map[string]string{}
	if inline != nil {
		l.path, l.root = path, inline
		l.findTypos(inline)
		_ = compiler.AddResource(urlOf(path), asJSON(inline)) // it is valid JSON
	}
	root, err := compiler.Compile(urlOf(path))
	if err != nil {
		return nil, l.explain(err)
	}
	s := newSchema(root, steps)
	// What fails for an empty map would fail for every file.
	if _, err := s.Validate(tree.MapOf(nil), message.Message{}, message.Message{}); err != nil {
		return nil, err
	}
	return s, nil
}

func urlOf(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func asJSON(n *tree.Node) io.ReadCloser {
	raw, _ := json.Marshal(instance(n)) // an instance always encodes
	return io.NopCloser(bytes.NewReader(raw))
}

func folderOf(address string) string { return address[:strings.LastIndex(address, "/")+1] }

func (l *Loader) load(address string) (io.ReadCloser, error) {
	address = l.besideID(address)
	path, err := l.pathOf(address)
	if err != nil {
		return nil, err
	}
	l.Read = append(l.Read, l.View.Real(path))
	if !l.View.Exists(path) {
		return nil, message.Errorf("the schema %s does not exist", l.shown(path))
	}
	file := l.View.Read(path)
	if file.Err != nil {
		return nil, message.Errorf("the schema %s cannot be read: %w", l.shown(path), file.Err)
	}
	parse := tree.ParserFor(path)
	if parse == nil {
		parse = tree.ParseJSON
	}
	doc := parse(file.Text)
	if problem, ok := tree.NotUTF8(file.Text); ok {
		doc.Problems = []tree.Problem{problem}
	}
	if len(doc.Problems) > 0 {
		return nil, message.Errorf("at %s, %s", l.lineOf(path, doc.Problems[0].Span), doc.Problems[0].Cause)
	}
	if doc.Root == nil {
		return nil, message.Errorf("the schema %s is empty", l.shown(path))
	}
	if id := folderOf(doc.Root.Get("$id").Str()); strings.Contains(id, "://") {
		l.byID[id] = folderOf(address)
	}
	l.path, l.root = path, doc.Root
	l.findTypos(doc.Root)
	return asJSON(doc.Root), nil
}

// besideID turns a web address into that of a file, if a relative reference has only inherited it from an $id.
func (l *Loader) besideID(address string) string {
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(l.byID))) {
		if rest, ok := strings.CutPrefix(address, id); ok {
			return l.byID[id] + rest
		}
	}
	return address
}

func (l *Loader) pathOf(address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "file" {
		return "", message.Errorf("the schema refers to %s, but skillsp reads schemas only from the project's files", text.Quote(address))
	}
	top := strings.TrimSuffix("/"+strings.TrimPrefix(filepath.ToSlash(l.Top), "/"), "/")
	rel, below := strings.CutPrefix(parsed.Path, top+"/")
	path := filepath.Join(l.Top, filepath.FromSlash(rel))
	if !below || !files.Within(l.View.Real(l.Top), l.View.Real(path)) {
		return "", message.Errorf("the schema %s is outside the project", text.Quote(filepath.Base(path)))
	}
	return path, nil
}

func (l *Loader) shown(path string) message.Path {
	return message.Path{Full: path, Shown: files.Show(l.Top, path)}
}

func (l *Loader) lineOf(path string, span text.Span) message.Message {
	return message.At(l.shown(path), text.NewMapper(l.View.Read(path).Text, text.Bytes).Position(span.Start).Line+1)
}

// explain says in plain words why a schema does not compile.
func (l *Loader) explain(err error) error {
	if own, ok := errors.AsType[message.Error](err); ok {
		return own
	}
	if _, ok := errors.AsType[jsonschema.InfiniteLoopError](err); ok {
		return errLoop
	}
	// The library checks each file against the schema of schemas as it loads it.
	if failure, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		meta := newSchema(jsonschema.MustCompile(failure.AbsoluteKeywordLocation), nil)
		faults := explainer{meta.byLocation, l.root, message.New("the schema"), message.Verbatim("JSON Schema")}.all(failure)
		if len(faults) > 0 {
			return message.Errorf("at %s, %s", l.lineOf(l.path, faults[0].Span), faults[0].Problem)
		}
	}
	// The library has no types for its other errors, which are about references.
	cause := strings.TrimPrefix(fmt.Sprint(errors.Unwrap(err)), "jsonschema: ")
	return message.Errorf("the schema has a faulty reference: %s", strings.ReplaceAll(cause, urlOf(l.Top)+"/", ""))
}
