package message

import (
	"fmt"
	"io"
	"strings"
)

// placeFormat is the format of a message made by At.
const placeFormat = "%s:%d"

// At names a line of a file, counted from 1: "opencode.json:4".
func At(path Path, line int) Message { return New(placeFormat, path, line) }

// Piece is a part of a message's text: one argument, or the words between two.
type Piece struct {
	Text string
	Arg  any // the argument, which is never a Message; nil for the words of a format
	Line int // if Arg is a Path given to At, its line, which is then part of Text
}

// Pieces returns the text of String in pieces, for a caller that shows some
// arguments in a way of its own, such as a Path as a link.
func (m Message) Pieces() (pieces []Piece) {
	args := m.arguments()
	if m.format == placeFormat && len(args) == 2 {
		path, isPath := args[0].(Path)
		if line, isLine := args[1].(int); isPath && isLine {
			return []Piece{{m.String(), path, line}}
		}
	}
	// Package fmt reads the format. It writes a mark for each argument, in the order of the text.
	var marked [][]Piece
	for i, arg := range args {
		args[i] = marker{arg, &marked}
	}
	outline := Message{m.form, m.format, chainOf(args)}.String()
	for i, words := range strings.Split(outline, mark) {
		if words != "" {
			pieces = append(pieces, Piece{Text: words})
		}
		if i < len(marked) {
			pieces = append(pieces, marked[i]...)
		}
	}
	if m.form == sentence {
		// The capital may be in any argument, and does not change a length.
		rest := m.String()
		for i, piece := range pieces {
			pieces[i].Text, rest = rest[:len(piece.Text)], rest[len(piece.Text):]
		}
	}
	return pieces
}

// mark is in no format.
const mark = "\x00"

// marker takes the place of an argument while a format is read.
type marker struct {
	arg    any
	marked *[][]Piece // it gets the pieces of the argument
}

func (m marker) Format(out fmt.State, verb rune) {
	_, _ = io.WriteString(out, mark) // the buffer of package fmt takes everything
	directive := fmt.FormatString(out, verb)
	inner, isMessage := m.arg.(Message)
	var pieces []Piece
	switch {
	case !isMessage:
		pieces = []Piece{{Text: fmt.Sprintf(directive, m.arg), Arg: m.arg}}
	case directive == "%s" || directive == "%v":
		pieces = inner.Pieces()
	default: // it is quoted or padded as a whole
		pieces = []Piece{{Text: fmt.Sprintf(directive, inner)}}
	}
	*m.marked = append(*m.marked, pieces)
}
