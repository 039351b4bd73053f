// Package engine finds the skills in a runtime's sources, decides which copy wins, and
// keeps the listing up to date after each edit. It must not know any one runtime: each
// states a driver.Model, and fills in a driver.Setup.
package engine

import (
	"cmp"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// Runtime is a program that loads skills.
type Runtime struct {
	Name  string // as in --runtime
	Title string // as its makers write it

	number        int // among all runtimes; a twin has the same
	model         *driver.Model
	promptFolders []string // the folders of commands, subagents and rules, in any folder of a project
	subagents     *Runtime // its twin, whose skills are its subagents; nil if it has no subagents
	twinOf        *Runtime
}

// Runtimes is the runtimes of a world, in the order in which reports show them.
type Runtimes []*Runtime

// NewRuntimes returns the runtimes that the models describe.
func NewRuntimes(models ...*driver.Model) (all Runtimes) {
	for i, m := range models {
		r := &Runtime{Name: m.Name, Title: m.Title, number: i, model: m, promptFolders: promptFoldersOf(m.Loads)}
		if m.Subagents != nil {
			r.subagents = &Runtime{Name: m.Name, Title: m.Title, number: i, model: m.Subagents, twinOf: r}
		}
		all = append(all, r)
	}
	return all
}

// program returns the runtime itself, or the one whose subagents it represents.
func (r *Runtime) program() *Runtime { return cmp.Or(r.twinOf, r) }

// IsFormat reports whether the runtime is a specification, not a program.
func (r *Runtime) IsFormat() bool { return r.model.IsFormat }

// ReadsCatalogs reports whether the runtime downloads the skills that an index.json lists.
func (r *Runtime) ReadsCatalogs() bool { return r.model.ReadsCatalogs }

// UnpacksAtRoot reports whether the runtime expects SKILL.md at the root of an archive.
func (r *Runtime) UnpacksAtRoot() bool { return r.model.UnpacksAtRoot }

// DropsPluginLinks reports whether the runtime installs a plugin without its symbolic links.
func (r *Runtime) DropsPluginLinks() bool { return r.model.DropsPluginLinks }

// ReadsNameRaw reports whether the runtime makes the quotes around a name part of the ID.
func (r *Runtime) ReadsNameRaw() bool { return r.model.ReadsNameRaw }

// VetsFixes reports whether a fix that keeps the YAML valid may still break a skill for the runtime.
func (r *Runtime) VetsFixes() bool { return r.model.BreaksSkill != nil }

// ReadsParameters reports whether the runtime reads config/schema.yaml and config/config.yaml.
func (r *Runtime) ReadsParameters() bool { return r.model.ReadsParameters }

// FollowsTags reports whether the runtime acts on <reference>, <use_script> and the helper calls.
func (r *Runtime) FollowsTags() bool { return r.model.FollowsTags }

// Executor returns what runs the Python of the runtime's model, or nil.
func (r *Runtime) Executor() *driver.Executor { return r.model.Executor }

// Scans reports whether the runtime looks for skills in folders of its own.
func (r *Runtime) Scans() bool { return len(r.model.Reads) > 0 }

// Source returns the folder of a project in which a skill is this runtime's own.
func (r *Runtime) Source() string {
	for _, dir := range r.model.Reads {
		if strings.HasPrefix(dir, r.model.Folder+"/") {
			return dir
		}
	}
	return "skills"
}

// Actor names the runtime as the subject of a sentence.
func (r *Runtime) Actor() message.Message {
	if !r.model.Actor.IsZero() {
		return r.model.Actor
	}
	return message.Verbatim(r.Title)
}
