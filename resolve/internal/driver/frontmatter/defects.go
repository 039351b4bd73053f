package frontmatter

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// defect is something in a file that at least one runtime rejects or misreads.
type defect struct {
	rule          *rule.Rule
	span          text.Span
	cause, advice message.Message
	repair        *text.Edit
	title         message.Message // if set, the repair is offered as a fix with this title
	safe          bool
	rewrites      bool // the repair changes what valid YAML says
	taught        bool // some runtime's guide recommends it, so it is only advice
	masks         bool // other defects show only once it is repaired

	// The effect and impact for a runtime that reads the fields correctly. Without an effect there is no note.
	otherwise       message.Message
	otherwiseImpact driver.Impact
}

// defects has the defects of one file, and the fields as its author meant them.
type defects struct {
	doc   *skill.Document
	list  []defect
	meant *tree.Node

	prose []text.Span // unindented text that continues a value, and is reported as one defect
}

// maxDefects limits the number of parses that are needed to find which defect causes a misreading.
const maxDefects = 30

type defectsKey struct{}

func defectsOf(file *files.File, doc *skill.Document) defects {
	return memo.Of(&file.Derived, defectsKey{}, func() defects {
		d := defects{doc: doc, meant: doc.Front.Root}
		if !doc.Front.Found {
			return d
		}
		if repaired := file.WithLineFeeds().Text; repaired != file.Text {
			d.meant = doc.WithText(repaired).Front.Root
			d.add(defect{
				rule: rule.FileEncoding, span: text.Span{Start: doc.Front.Opening.Start, End: doc.Front.Opening.Start + len("---")},
				cause:  CarriageReturnCause,
				advice: message.New("Save the file with LF line endings."), title: message.New("End the lines with LF"),
				repair: replace(text.Span{End: len(doc.Text)}, repaired), safe: true, masks: true,
			})
			return d
		}
		d.encoding()
		problems := doc.Front.Problems
		if len(problems) > 0 && problems[0].Conflict {
			d.list = []defect{{
				rule: rule.YAMLSyntax, span: problems[0].Span, cause: problems[0].Cause, advice: problems[0].Advice, masks: true,
				otherwise: message.New("read both sides of the conflict as one text"), otherwiseImpact: driver.Alters,
			}}
			return d
		}
		d.fences()
		d.examples()
		d.prose = append(d.prose, d.proseLines()...)
		d.syntax()
		for _, pair := range doc.Front.Root.Entries() {
			if !d.isProse(pair.Value.Span) {
				d.value(pair)
			}
		}
		d.dashes()
		return d
	})
}

func (d *defects) add(found defect) {
	if len(d.list) < maxDefects && !d.isProse(found.span) {
		d.list = append(d.list, found)
	}
}

func replace(span text.Span, with string) *text.Edit { return &text.Edit{Span: span, New: with} }

func (d *defects) encoding() {
	src, front := d.doc.Text, d.doc.Front
	if strings.HasPrefix(src, text.BOM) {
		d.add(defect{
			rule: rule.FileEncoding, span: front.Opening, cause: BOMCause, advice: BOMAdvice,
			repair: replace(text.Span{End: len(text.BOM)}, ""), title: BOMTitle, safe: true,
		})
	}
	if p, ok := tree.NotUTF8(src); ok {
		d.add(defect{
			rule: rule.FileEncoding, span: p.Span, cause: p.Cause, advice: p.Advice, otherwise: driver.GarbleEffect,
			otherwiseImpact: driver.Alters,
		})
	}
	if front.Closed && strings.HasSuffix(front.Inner.In(src), "\r\n") {
		last := len(strings.TrimRight(src[:front.Inner.End], " \t\r\n"))
		d.add(defect{
			rule: rule.FileEncoding, span: text.LineAt(src, last),
			cause:  message.New("with CRLF line endings, the last line of the frontmatter keeps its carriage return"),
			advice: message.New("Save the file with LF, or put a line with a # before the closing ---."),
			repair: replace(text.At(front.Inner.End), "#\r\n"), title: message.New("Add a comment line before the closing ---"),
		})
	}
}

// The messages about a byte-order mark that a runtime does not accept.
var (
	BOMCause  = message.New("the file starts with a byte-order mark (BOM)")
	BOMAdvice = message.New("Save it as UTF-8 without a BOM.")
	BOMTitle  = message.New("Remove the byte-order mark")
)

// The reasons why a program finds no frontmatter in a file that has one.
var (
	CarriageReturnCause = message.New("its lines end in a carriage return alone")
	LateOpeningCause    = message.New("the frontmatter does not start on the file's first byte")
	UnclosedCause       = message.New("the frontmatter never closes")
)

// FenceCause says that an opening or closing line is not three dashes.
func FenceCause(line string) message.Message {
	return message.New("the frontmatter's fence is %s, not exactly ---", text.Quote(line))
}

func (d *defects) fences() {
	d.aboveOpening()
	d.fenceLine(d.doc.Front.Opening)
	d.fenceLine(d.doc.Front.Closing)
	d.closing()
}

// aboveOpening finds text before the frontmatter.
func (d *defects) aboveOpening() {
	src, front := d.doc.Text, d.doc.Front
	before := text.Span{Start: len(src) - len(strings.TrimPrefix(src, text.BOM)), End: front.Opening.Start}
	comment := strings.TrimSpace(before.In(src))
	switch {
	case comment != "" && front.Closed:
		whole := text.Span{Start: before.Start, End: front.Closing.End}
		d.add(defect{
			rule: rule.FrontmatterFence, span: front.Opening, safe: true,
			cause:  message.New("there is a comment above the frontmatter, which must come first in the file"),
			advice: message.New("Move the comment below it."),
			title:  message.New("Move the comment below the frontmatter"),
			repair: replace(whole, src[front.Opening.Start:whole.End]+text.EOL(src)+comment),
		})
	case !before.Empty():
		d.add(defect{
			rule: rule.FrontmatterFence, span: front.Opening, safe: comment == "",
			cause:  LateOpeningCause,
			advice: message.New("Remove everything before ---."),
			title:  message.New("Remove everything before the frontmatter"),
			repair: replace(before, ""),
		})
	}
}

// fenceLine finds an opening or closing line that is not exactly three dashes.
func (d *defects) fenceLine(line text.Span) {
	written := line.In(d.doc.Text)
	if line.Empty() || written == "---" {
		return
	}
	rest := strings.TrimSpace(strings.TrimLeft(written, "-"))
	cause := FenceCause(written)
	if rest == "" && strings.Contains(written, "\u00a0") {
		cause = message.New("a no-break space follows the frontmatter's ---")
	}
	d.add(defect{
		rule: rule.FrontmatterFence, span: line, cause: cause, advice: message.New("Write three dashes alone on the line."),
		title: message.New("Write the fence as ---"), repair: replace(line, "---"), safe: rest == "" || rest == "yaml",
	})
}

// closing finds a closing line that is missing, or that has no line end.
func (d *defects) closing() {
	src, front := d.doc.Text, d.doc.Front
	eol := text.EOL(src)
	switch {
	case !front.Closed:
		closing := replace(text.At(front.End), "---"+eol)
		if strings.HasPrefix(src[front.End:], "...") {
			closing = replace(text.LineAt(src, front.End), "---")
		} else if !strings.HasSuffix(src[:front.End], "\n") {
			closing.New = eol + closing.New
		}
		d.add(defect{
			rule: rule.FrontmatterFence, span: front.Opening,
			cause: UnclosedCause, advice: message.New("End it with a line of ---."),
			title: message.New("Close the frontmatter"), repair: closing,
		})
	case front.Closing.End == len(src):
		d.add(defect{
			rule: rule.FrontmatterFence, span: front.Closing,
			cause: message.New("no newline follows the frontmatter's closing ---"), advice: message.New("Add one."),
			title: message.New("Add a newline"), repair: replace(text.At(len(src)), eol), safe: true,
		})
	}
}

// dashes finds --- inside the frontmatter, once for each value or comment.
func (d *defects) dashes() {
	src, front := d.doc.Text, d.doc.Front
	for from := front.Inner.Start; from < front.Inner.End && len(d.list) < maxDefects; {
		at := strings.Index(src[from:front.Inner.End], "---")
		if at < 0 {
			return
		}
		at += from
		found := defect{
			rule: rule.FrontmatterFence, span: text.Span{Start: at, End: len(src) - len(strings.TrimLeft(src[at:], "-"))},
			cause:  message.New("--- ends the frontmatter wherever it appears, even in a value or a comment"),
			advice: message.New("Write a dash in another way, such as —."),
		}
		rest := text.Span{Start: at, End: text.LineAt(src, at).End}
		repair := replace(rest, strings.ReplaceAll(rest.In(src), "---", "==="))
		for _, pair := range front.Root.Entries() {
			if v := pair.Value; v.Kind == tree.String && v.Span.Overlaps(found.span) {
				// File.blame needs a repair that keeps the text. It is too hard to read to be offered as a fix.
				repair = replace(v.Span, strings.ReplaceAll(strconv.QuoteToGraphic(v.Text), "---", `\x2d\x2d\x2d`))
			}
		}
		if slices.ContainsFunc(d.list, func(other defect) bool { return other.repair != nil && other.repair.Overlaps(repair.Span) }) {
			found.otherwise = message.New("accept these dashes, though not every runtime does")
			found.otherwiseImpact = driver.Remark
		} else {
			found.repair = repair
		}
		d.add(found)
		from = max(repair.End, found.span.End)
	}
}

func (d *defects) syntax() {
	front := d.doc.Front
	otherwise := message.New("accept this invalid YAML, though not every runtime does")
	impact := driver.Remark
	if len(front.Problems) > 0 {
		if _, valid := tree.StrictYAML(front.Inner.In(d.doc.Text)); valid {
			otherwise = message.New("load the %s, though this line does not mean what it seems to", driver.Noun)
			impact = driver.Advice
		}
	}
	for _, p := range front.Problems {
		if !utf8.ValidString(p.Span.In(d.doc.Text)) || p.Unread && d.isRunOn(p.Span) {
			continue // another defect is the cause
		}
		d.add(defect{
			rule: rule.YAMLSyntax, span: p.Span, cause: p.Cause, advice: p.Advice, repair: p.Repair, title: p.Title, safe: !p.Guess,
			otherwise: otherwise, otherwiseImpact: impact,
		})
	}
	if front.Root != nil && front.Root.Kind != tree.Map && len(front.Problems) == 0 {
		d.add(defect{
			rule: rule.YAMLSyntax, span: text.LineAt(d.doc.Text, front.Root.Span.Start),
			cause:     message.New(`the frontmatter is %s, not "key: value" lines`, front.Root.Kind.Message()),
			advice:    message.New("Put a space after each key's colon."),
			otherwise: message.New("find no fields"), otherwiseImpact: driver.Alters,
		})
	}
	d.duplicates(front.Root)
}

func (d *defects) duplicates(n *tree.Node) {
	last := map[string]tree.Pair{}
	for _, pair := range n.Entries() {
		if earlier, ok := last[pair.Key.Text]; ok && !d.isRunOn(earlier.Key.Span) {
			found := defect{
				rule: rule.KeyDuplicate, span: pair.Key.Span, cause: message.New("%s is set twice", text.Excerpt(pair.Key.Text)),
				advice:    message.New("Keep one."),
				otherwise: message.New("use only one of the values"), otherwiseImpact: driver.Alters,
			}
			if n.Style == tree.Plain {
				removal := d.doc.Remove(earlier)
				found.repair = &removal
				found.title = message.New("Remove the earlier %s", text.Excerpt(pair.Key.Text))
				found.safe = earlier.Value.Span.In(d.doc.Text) == pair.Value.Span.In(d.doc.Text) && !strings.Contains(removal.In(d.doc.Text), "#")
			}
			d.add(found)
		}
		last[pair.Key.Text] = pair
		if pair.Value.Style == tree.Plain && pair.Value.Span.Start > pair.Key.Span.Start && len(d.list) < maxDefects {
			d.duplicates(pair.Value)
		}
	}
}
