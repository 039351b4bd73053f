package trigger

import (
	"net/http"
	"net/url"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
)

// query is the query of an endpoint. It may contain a key, so it is kept apart from the address that messages show.
type query struct {
	raw     string
	public  url.Values // without the parameters that are named like a key
	hasKey  bool
	secrets []string // the values that are masked if the server repeats them
	azure   bool     // the endpoint is a deployment of Azure OpenAI
}

var namesKey = memo.Regexp(`(?i)key|token|secret|sig|auth|passw|credential|^code$`)

// splitEndpoint returns the address to which /chat/completions is added, and the query.
func splitEndpoint(endpoint string, keyLocation message.Message) (string, query, error) {
	address, err := url.Parse(endpoint)
	switch {
	case err != nil, address.Scheme != "http" && address.Scheme != "https", address.Host == "":
		return "", query{}, message.Errorf("the endpoint has to be an HTTP address, such as http://localhost:11434/v1")
	case address.User != nil:
		return "", query{}, message.Errorf("the endpoint cannot have a password: put the key into %s", keyLocation)
	case strings.Contains(endpoint, "#"):
		return "", query{}, message.Errorf("the endpoint cannot have a #: remove it, or write it as %s", "%23")
	}
	values, err := url.ParseQuery(address.RawQuery)
	if err != nil || strings.Contains(address.RawQuery, " ") {
		return "", query{}, message.Errorf("the endpoint's query is not valid: write it as ?name=value&name=value, with URL escapes")
	}
	const versionName, keyLength = "api-version", 16
	q := query{raw: address.RawQuery, public: url.Values{}, azure: values.Has(versionName) && strings.Contains(address.Path, "/deployments/")}
	for name, all := range values {
		isKey := namesKey().MatchString(name)
		q.hasKey = q.hasKey || isKey
		if !isKey {
			q.public[name] = all
		}
		for _, value := range all {
			if isKey || name != versionName && len(value) >= keyLength {
				q.secrets = append(q.secrets, value)
			}
		}
	}
	base, _, _ := strings.Cut(endpoint, "?")
	return strings.TrimSuffix(strings.TrimRight(base, "/"), "/chat/completions"), q, nil
}

// addTo gives a request the query. Azure takes an API key in a header of its own, and only a JSON Web Token as a bearer.
func (q query) addTo(request *http.Request, key string) {
	request.URL.RawQuery = q.raw
	if q.azure && key != "" && !strings.HasPrefix(key, "eyJ") {
		request.Header.Del("Authorization")
		request.Header.Set("Api-Key", key)
	}
}
