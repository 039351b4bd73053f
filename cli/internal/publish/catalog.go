package publish

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/catalog"
	"skillsp/schema/skill"
)

// Index is the index.json that a folder should have.
type Index struct {
	Data     []byte
	Skills   int
	Changes  []message.Message // compared with the existing index; none if that is current
	LeftOut  []string
	Refusals []message.Message // sentences
	Warnings []message.Message // sentences
}

// record is a JSON object. It keeps the fields that skillsp does not know.
type record = map[string]json.RawMessage

type indexEntry struct {
	Name    string   `json:"name"`
	Version string   `json:"version"`
	Files   []string `json:"files"`
}

// Catalog lists the skills that are directly in a folder. The allowed files,
// given by their real paths, may be published although they contain a key.
func Catalog(snapshot *workspace.Snapshot, dir string, allowed []string) (Index, error) {
	var x Index
	file := snapshot.View.Read(files.Child(dir, catalog.IndexName))
	top, old, err := readIndex(file)
	if err != nil {
		return x, err
	}
	if file.Err == nil && len(top) == 0 {
		x.Changes = []message.Message{message.New("it was empty")}
	}
	entries := []record{}
	for _, entry := range x.entries(snapshot, dir, allowed) {
		kept, known := old[entry.Name]
		delete(old, entry.Name)
		if !known {
			kept = record{}
			x.Changes = append(x.Changes, message.New("%s is new", entry.Name))
		} else if change := difference(kept, entry); !change.IsZero() {
			x.Changes = append(x.Changes, change)
		}
		if err := recode(entry, &kept); err != nil {
			return x, err
		}
		entries = append(entries, kept)
	}
	for _, name := range slices.Sorted(maps.Keys(old)) {
		x.Changes = append(x.Changes, message.New("%s was removed", name))
	}
	x.Skills = len(entries)
	if x.Skills == 0 && len(top) == 0 && x.Refusals == nil {
		return x, message.Errorf("no folder directly in it contains a skill")
	}
	top["skills"], err = json.Marshal(entries)
	if err != nil {
		return x, err
	}
	x.Data, err = json.MarshalIndent(top, "", "  ")
	x.Data = append(x.Data, '\n')
	if len(x.Data) > files.MaxSize {
		caution := message.New("skillsp can neither check nor update this %s: %s. Split the catalog.", catalog.IndexName, files.ErrTooLarge)
		x.Warnings = append(x.Warnings, caution)
	}
	return x, err
}

var hashedVersion = memo.Regexp(`^[0-9a-f]{16}$`)

// difference says why a skill's entry is written again. It is the zero message if the entry is current.
// Only a hash can show whether the content of the files has changed.
func difference(old record, entry indexEntry) message.Message {
	var version string
	var listed []string
	// A value of the wrong type counts as one that differs.
	_ = json.Unmarshal(old["version"], &version)
	_ = json.Unmarshal(old["files"], &listed)
	switch {
	case version == entry.Version && slices.Equal(listed, entry.Files):
		return message.Message{}
	case version == entry.Version:
		return message.New("%s's list of files was edited by hand", entry.Name)
	case hashedVersion().MatchString(version):
		return message.New("%s has changed", entry.Name)
	case !slices.Equal(slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(entry.Files))):
		return message.New("the files of %s differ from those listed", entry.Name)
	case old["version"] == nil:
		return message.New("%s has no version", entry.Name)
	default:
		return message.New("%s's version was typed by hand and is not a hash of its files", entry.Name)
	}
}

func recode(from, into any) error {
	data, err := json.Marshal(from)
	return errors.Join(err, json.Unmarshal(data, into))
}

// readIndex returns the existing index, and its entries by name.
func readIndex(file *files.File) (top record, byName map[string]record, err error) {
	top, byName = record{}, map[string]record{}
	src := strings.TrimPrefix(file.Text, text.BOM)
	switch {
	case file.Err != nil && !errors.Is(file.Err, fs.ErrNotExist):
		return nil, nil, message.Errorf("its %s cannot be read: %w", catalog.IndexName, file.Err)
	case slices.Contains([]string{"", "{}", "[]"}, strings.Join(strings.Fields(src), "")):
		return top, byName, nil
	}
	var entries []record
	if json.Unmarshal([]byte(src), &top) != nil || json.Unmarshal(top["skills"], &entries) != nil {
		return nil, nil, message.Errorf("its %s is not plain JSON with a list of skills, and would be lost; fix or remove it", catalog.IndexName)
	}
	for _, entry := range entries {
		var name string
		if json.Unmarshal(entry["name"], &name) == nil {
			byName[name] = entry
		}
	}
	return top, byName, nil
}

func (x *Index) entries(snapshot *workspace.Snapshot, dir string, allowed []string) (entries []indexEntry) {
	view := snapshot.View
	var folders []files.Entry
	files.Walker{
		View:  view,
		Way:   func(string) files.Way { return files.Never },
		Visit: func(_ string, found []files.Entry, _ error) { folders = found },
	}.Walk(dir)
	for _, e := range folders {
		folder := files.Child(dir, e.Name)
		inside, _ := view.List(folder)
		main := slices.IndexFunc(inside, func(f files.Entry) bool { return f.Name == skill.FileName || f.Name == e.Name+".md" })
		if main < 0 || isPrivate(e.Name) {
			continue
		}
		b := gather(view, snapshot.GitUser(), files.Child(folder, inside[main].Name), dir)
		b.vet(view, allowed)
		entry := indexEntry{Name: e.Name}
		hash := sha256.New()
		for _, member := range b.members {
			if !catalog.Listable(e.Name + "/" + member.Name) {
				b.refuse(message.New("%s has characters with a special meaning in a URL. Rename it.", b.pathOf(member.Name)))
			} else if sum, err := view.Digest(member.Path); err != nil {
				b.refuseUnreadable(member.Name, err)
			} else {
				entry.Files = append(entry.Files, member.Name)
				_, _ = fmt.Fprintf(hash, "%q %x\n", member.Name, sum)
			}
		}
		entry.Version = fmt.Sprintf("%.8x", hash.Sum(nil))
		if !b.omits(inside[main].Name) {
			entries = append(entries, entry)
		}
		lost, _ := b.lostReferences(snapshot.Site(folder).Skill(files.Child(folder, inside[main].Name), nil))
		x.Warnings = slices.Concat(x.Warnings, b.cautions, lost)
		for _, name := range slices.Concat(b.leftOut, b.archives) {
			x.LeftOut = append(x.LeftOut, e.Name+"/"+name)
		}
		x.Refusals = append(x.Refusals, b.refusals...)
	}
	x.Refusals = append(x.Refusals, absentSkills(view, dir)...)
	for _, path := range snapshot.SkillFiles([]string{dir}) {
		rel, _ := files.Below(dir, path)
		if !slices.ContainsFunc(entries, func(e indexEntry) bool { return strings.HasPrefix(rel, e.Name+"/") }) {
			file := message.Path{Full: path, Shown: rel}
			x.Warnings = append(x.Warnings, message.New("%s is not listed: a catalog takes only NAME/SKILL.md and NAME/NAME.md.", file))
		}
	}
	return entries
}
