package trigger

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"skillsp/internal/message"
)

// serverError is a reply in which the server says that it has failed.
type serverError struct {
	status  int // of HTTP; in a reply of 200, the one that the body gives, if any
	codes   string
	message string
	wait    time.Duration // from Retry-After
}

func (e *serverError) Error() string { return e.Message().String() }

// Message leaves out the server's own words, which may contain the key.
func (e *serverError) Message() message.Message {
	return message.New("the server answers %d", e.status)
}

// errorIn returns the error that a reply contains, or nil. Gateways send theirs with
// 200, as they have sent the status before the model fails.
func errorIn(response *http.Response, body []byte) *serverError {
	var reply any
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	_ = decoder.Decode(&reply) // a page of HTML says nothing
	details := errorDetails(object(reply))
	succeeded := response.StatusCode < http.StatusMultipleChoices
	if succeeded && details == nil {
		return nil
	}
	e := &serverError{
		status:  response.StatusCode,
		codes:   strings.Join([]string{plain(details["code"]), plain(details["type"]), plain(details["status_code"])}, " "),
		message: messageIn(details),
		wait:    retryAfter(response.Header),
	}
	if upstream := plain(object(details["metadata"])["raw"]); upstream != "" { // OpenRouter's own message says little
		e.message += ": " + upstream
	}
	code, _ := strconv.Atoi(cmp.Or(plain(details["code"]), plain(details["status"])))
	if succeeded && code >= 400 && code < 600 {
		e.status = code
	}
	return e
}

// errorDetails returns the object that describes a reply's error, or nil.
func errorDetails(reply map[string]any) map[string]any {
	choice := object(reply["choices"])
	for _, container := range []map[string]any{reply, choice} {
		if details := object(container["error"]); messageIn(details) != "" || plain(details["code"]) != "" && plain(details["code"]) != "0" {
			return details
		}
		if plain(container["error"]) != "" {
			return container
		}
	}
	if details := object(reply["base_resp"]); cmp.Or(plain(details["status_code"]), "0") != "0" { // MiniMax
		return details
	}
	if choice == nil && messageIn(reply) != "" {
		return reply
	}
	return nil
}

func messageIn(details map[string]any) (msg string) {
	for _, name := range []string{"message", "msg", "status_msg", "detail", "error"} {
		msg = cmp.Or(msg, plain(details[name]))
	}
	return msg
}

// object returns a JSON object, or the first one of a list; else nil.
func object(value any) map[string]any {
	if list, ok := value.([]any); ok && len(list) > 0 {
		value = list[0]
	}
	fields, _ := value.(map[string]any)
	return fields
}

// plain returns a JSON string or number, or the first one of a list; else "".
func plain(value any) string {
	switch v := value.(type) {
	case string, json.Number:
		return fmt.Sprint(v)
	case []any:
		if len(v) > 0 {
			return plain(v[0])
		}
	}
	return ""
}

// retryAfter reads the header's two forms: seconds, and a date.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	wait, _ := time.ParseDuration(value + "s")
	return wait
}
