package terminal

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Cell is one field of a table.
type Cell struct {
	Text  message.Message
	Style Style
	right bool
}

// Row is one line of a table. Rows may differ in their number of cells.
type Row []Cell

// Heading returns the cell at the top of a column.
func Heading(m message.Message) Cell { return Cell{Text: m, Style: Faint} }

// Verbatim returns a cell for text that is the same in every language, such as an ID.
func Verbatim(s string) Cell { return Cell{Text: message.Verbatim(s)} }

// Number returns a right-aligned cell for a count.
func Number(n int) Cell { return Cell{Text: message.New("%s", message.Number(n)), right: true} }

// In returns the cell with another style.
func (c Cell) In(style Style) Cell {
	c.Style = style
	return c
}

// AlignRight returns the cell aligned to the right.
func (c Cell) AlignRight() Cell {
	c.right = true
	return c
}

// FirstRows adds a table's heading and its first rows, counts the others, and reports whether it left any out.
// It adds nothing for a table without rows, and never replaces a single row by a count.
func (w *Writer) FirstRows(table []Row, maxRows int) bool {
	rest := len(table) - 1 - maxRows
	if rest > 1 {
		w.Table(table[:1+maxRows])
		w.Printf("  %s\n", w.Styled(Faint, message.New("and %s more", message.Number(rest))))
	} else if len(table) > 1 {
		w.Table(table)
	}
	return rest > 1
}

// Table adds rows to the report, indented and in aligned columns.
func (w *Writer) Table(rows []Row) {
	texts := make([][]string, len(rows))
	widths := map[int]int{}
	for r, row := range rows {
		texts[r] = make([]string, len(row))
		for i, cell := range row {
			texts[r][i] = w.Render(cell.Text)
			widths[i] = max(widths[i], printedWidth(texts[r][i]))
		}
	}
	for r, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-printedWidth(texts[r][i]))
			painted := w.Paint(cell.Style, texts[r][i])
			if cell.right {
				line.WriteString("  " + padding + painted)
			} else {
				line.WriteString("  " + painted + padding)
			}
		}
		w.Printf("%s\n", strings.TrimRight(line.String(), " "))
	}
}

func printedWidth(s string) int { return text.Width(text.Printable(s)) }
