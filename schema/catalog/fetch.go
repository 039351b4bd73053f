package catalog

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/tree"
)

const (
	timeLimit    = 10 * time.Second // for a whole catalog
	maxSkills    = 1000
	maxTotal     = 32 << 20
	maxRedirects = 5
	connections  = 8
)

// Remote is a catalog that was downloaded from a server.
type Remote struct {
	URL    string // without credentials
	Err    error  // why there is no index, as a clause
	Index  *Index
	Skills []Download // in the order of the entries
}

// Download is one skill file of a remote catalog. File.Err is set if it failed.
type Download struct {
	URL   string
	Entry string
	Name  string
	File  *files.File
}

// withoutSecrets returns a catalog's address without the parts that may contain a secret. It also works for an
// address that cannot be parsed.
func withoutSecrets(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	if u, err := url.Parse(address); err != nil {
		rest = rest[strings.LastIndexByte(rest, '@')+1:]
	} else if u.User != nil {
		rest = u.Host + u.EscapedPath()
	}
	if i := strings.IndexAny(rest, "?#"); i >= 0 {
		rest = rest[:i]
	}
	return scheme + "://" + rest
}

// Fetch downloads the index of a catalog and its skill files, but not the files
// that those bundle. It never leaves the catalog's origin, and sends no credentials.
func Fetch(ctx context.Context, address string) *Remote {
	remote := &Remote{URL: withoutSecrets(address)}
	base, err := url.Parse(remote.URL)
	_, addressErr := url.Parse(address)
	if err != nil || addressErr != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https" {
		remote.Err = message.Errorf("that is not a valid HTTP address")
		return remote
	}
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: connections, ForceAttemptHTTP2: true}
	defer transport.CloseIdleConnections()
	d := &downloader{client: http.Client{Transport: transport, CheckRedirect: stayInOrigin}}

	index := d.get(ctx, base.JoinPath(IndexName).String())
	if index.Err != nil {
		remote.Err = index.Err
		return remote
	}
	remote.Index = indexOf(index.Text, tree.ParseLargeJSON(index.Text))
	if remote.Index.Unread != nil {
		return &Remote{URL: remote.URL, Err: remote.Index.Unread}
	}
	remote.Skills = downloads(base, remote.Index)
	if len(remote.Skills) > maxSkills {
		return &Remote{URL: remote.URL, Err: message.Errorf("it lists more than %d skills, which is skillsp's limit", maxSkills)}
	}
	var group errgroup.Group
	group.SetLimit(connections)
	for i := range remote.Skills {
		group.Go(func() error {
			remote.Skills[i].File = d.get(ctx, remote.Skills[i].URL)
			return nil
		})
	}
	_ = group.Wait() // no task returns an error
	return remote
}

func downloads(base *url.URL, x *Index) []Download {
	if _, fatal := x.FatalProblem(); fatal {
		return nil
	}
	var list []Download
	seen := map[string]bool{}
	for _, e := range x.Entries {
		for _, name := range e.Skills() {
			address := base.JoinPath(url.PathEscape(e.Name.Text), url.PathEscape(name)).String()
			if !e.Dropped && !seen[address] {
				seen[address] = true
				list = append(list, Download{URL: address, Entry: e.Name.Text, Name: name})
			}
		}
	}
	return list
}

func stayInOrigin(next *http.Request, earlier []*http.Request) error {
	next.URL.User = nil
	switch {
	case origin(next.URL) != origin(earlier[0].URL):
		return message.Errorf("it redirects to another origin, %s", origin(next.URL))
	case len(earlier) > maxRedirects:
		return message.Errorf("it redirects more than %d times", maxRedirects)
	default:
		return nil
	}
}

func origin(u *url.URL) string {
	usual := ":80"
	if u.Scheme == "https" {
		usual = ":443"
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usual)
}

type downloader struct {
	client http.Client
	total  atomic.Int64
}

func (d *downloader) get(ctx context.Context, address string) *files.File {
	body, err := d.body(ctx, address)
	if err != nil {
		return &files.File{Err: withoutAddresses(err)}
	}
	return &files.File{Text: string(body)}
}

func (d *downloader) body(ctx context.Context, address string) ([]byte, error) {
	if d.total.Load() > maxTotal {
		return nil, message.Errorf("the catalog is larger than %d MiB, which is skillsp's limit", maxTotal>>20)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := d.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if status := response.StatusCode; status/100 != 2 {
		return nil, message.Errorf("the server answers %d %s", status, http.StatusText(status))
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, files.MaxSize+1))
	d.total.Add(int64(len(body)))
	if len(body) > files.MaxSize {
		return nil, files.ErrTooLarge
	}
	return body, err
}

// withoutAddresses rewrites an error without the addresses that net/http puts in it.
func withoutAddresses(err error) error {
	var (
		lookup  *net.DNSError
		socket  *net.OpError
		request *url.Error
	)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return message.Errorf("the server does not answer in time")
	case errors.As(err, &lookup):
		return message.Errorf("the server's name cannot be resolved")
	case errors.As(err, &socket) && socket.Op == "dial":
		return message.Errorf("the server refuses the connection")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return message.Errorf("the server closed the connection early")
	case errors.As(err, &request):
		return request.Err
	default:
		return err
	}
}

var secretParts = memo.Regexp(`https?://(?:([^/"\s]*)@)?[^?"\s]*(?:\?([^"\s]*))?`)

// Mask replaces the credentials and queries of the URLs in a text with asterisks, one for each byte.
func Mask(src string) string {
	masked := []byte(src)
	for _, at := range secretParts().FindAllStringSubmatchIndex(src, -1) {
		for part := range slices.Chunk(at[2:], 2) {
			for i := part[0]; i < part[1]; i++ {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}
