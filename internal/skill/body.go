package skill

import "skillsp/internal/text"

// Body is what the Markdown of a document holds.
type Body struct {
	References []Reference // in order of position
	Tags       []Tag       // outside code spans and fences
	Calls      []Call
	Headings   []Heading
	Fences     []Fence
}

// Form is the way in which a reference is written.
type Form int

// The forms of a reference.
const (
	InReferenceTag Form = iota // <reference path="…" />
	InScriptTag                // <use_script path="…" />
	InScriptCall               // run_skill_script("skill", "…")
	InReadCall                 // read_skill_md("skill", ["…"])
	InLink                     // a Markdown link, image or link definition
	AfterVariable              // ${SKILL_DIR}/…, wherever it stands
	InBackticks
	InCommand // a script that a fenced command runs
	InProse
)

// Reference is a mention of a file. It need not exist, or be meant as bundled.
type Reference struct {
	Form       Form
	Path       string    // decoded; "" for a link to an anchor of this file
	Span       text.Span // just the path, without a variable, quotes or anchor
	Anchor     string    // decoded, without "#"
	AnchorSpan text.Span
	Skill      string // in a helper call: the skill in which Path lies
}

// Tag is one of Nexent's tags: reference, use_script or code.
type Tag struct {
	Name           string
	Span, NameSpan text.Span
}

// Call is a call of one of Nexent's helpers, such as run_skill_script.
type Call struct {
	Helper     string
	HelperSpan text.Span
	Skill      string // the first argument, if it is a string literal
	SkillSpan  text.Span
}

// Heading opens a section.
type Heading struct {
	Level  int
	Title  string
	Anchor string // as GitHub derives it, numbered when repeated
	Span   text.Span
}

// Fence is a fenced code block.
type Fence struct {
	Language      string
	Opening, Span text.Span
	Closed        bool
}
