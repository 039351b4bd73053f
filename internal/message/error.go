package message

import (
	"fmt"
	"strings"
)

// formattedError is an error whose text is a message.
type formattedError struct {
	message Message
	causes  []error
}

func (f *formattedError) Error() string { return f.message.String() }

func (f *formattedError) Unwrap() []error { return f.causes }

// Errorf is New for an error. If the format has a %w, the error wraps those among its arguments.
func Errorf(format string, args ...any) error {
	if false {
		_ = fmt.Errorf(format, args...) // makes go vet check the callers' formats
	}
	made := new(formattedError)
	for _, arg := range args {
		if cause, ok := arg.(error); ok && strings.Contains(format, "%w") {
			made.causes = append(made.causes, cause)
		}
	}
	made.message = build(formatted, strings.ReplaceAll(format, "%w", "%s"), args)
	return made
}

// Error is an error that can say itself as a message.
type Error interface {
	error
	Message() Message
}

func (f *formattedError) Message() Message { return f.message }

// Of returns what an error says. That of the system or of a library is kept as it is.
func Of(err error) Message {
	if own, ok := err.(Error); ok { //nolint:errorlint // an error that wraps ours has more to say
		return own.Message()
	}
	return Verbatim(err.Error())
}
