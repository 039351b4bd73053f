package git

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

const (
	maxWait   = 30 * time.Second // for one answer; a named pipe in .git would keep git waiting
	maxRecord = 1 << 20
	maxStderr = 1 << 10
)

var errNoGit = message.Errorf("git is not installed, or not on the PATH")

// This package runs config, rev-parse, merge-base, ls-files, ls-tree and cat-file, and never asks them to run a
// filter. They could still start a file system monitor, fetch the missing objects of a partial clone, and send traces.
// These settings prevent that, and they override all configuration files.
var (
	guardOptions = []string{"--no-pager", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull}
	guardEnv     = []string{
		"GIT_NO_LAZY_FETCH=1",
		"GIT_ALLOW_PROTOCOL=", // no transport, for a git from before May 2024, which does not know the variable above
		"GIT_OPTIONAL_LOCKS=0",
		"GIT_TRACE2=0", "GIT_TRACE2_EVENT=0", "GIT_TRACE2_PERF=0",
		"LC_ALL=C",
	}
)

// environment leaves out git's own variables, other than those for its configuration.
// In a hook they point to one repository, which need not be this one.
func (u User) environment() []string {
	env := []string{"HOME=" + u.home()}
	switch u.Root {
	case "":
		env = append(env, "GIT_CONFIG_NOSYSTEM=1")
	case "/": // each build of git knows where its system configuration is
	default:
		env = append(env, "GIT_CONFIG_SYSTEM="+under(u.Root, "etc", "gitconfig"))
	}
	for name, value := range u.Env {
		upper := strings.ToUpper(name)
		if name != "" && (!strings.HasPrefix(upper, "GIT_") || strings.HasPrefix(upper, "GIT_CONFIG_")) {
			env = append(env, name+"="+value)
		}
	}
	return append(env, guardEnv...)
}

// process is a running git.
type process struct {
	in  io.Writer
	out *bufio.Reader

	cmd      *exec.Cmd
	cancel   context.CancelCauseFunc
	ctx      context.Context
	deadline *time.Timer
	stderr   stderr
}

// start is the one place where git is run. The caller ends it with wait or kill.
func (r *Repository) start(args ...string) (*process, error) {
	p := &process{}
	p.ctx, p.cancel = context.WithCancelCause(context.Background())
	place := []string{"--git-dir=" + files.Child(r.Top, ".git"), "--work-tree=" + r.Top}
	p.cmd = exec.CommandContext(p.ctx, "git", slices.Concat(guardOptions, place, args)...)
	p.cmd.Dir = r.Top
	p.cmd.Env = r.user.environment()
	p.cmd.Stderr = &p.stderr
	p.cmd.WaitDelay = time.Second
	if p.cmd.Err != nil {
		return nil, errNoGit
	}
	in, inErr := p.cmd.StdinPipe()
	out, outErr := p.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, p.cmd.Start()); err != nil {
		return nil, message.Errorf("git does not start: %w", err)
	}
	p.in, p.out = in, bufio.NewReaderSize(out, 64<<10)
	p.deadline = time.AfterFunc(maxWait, func() { p.cancel(message.Errorf("git gave no answer in %v", maxWait)) })
	return p, nil
}

// wait waits for git to exit. If git failed, the error contains git's own message.
func (p *process) wait() error {
	defer p.cancel(nil)
	defer p.deadline.Stop()
	err := p.cmd.Wait()
	if err == nil || p.ctx.Err() != nil {
		return context.Cause(p.ctx)
	}
	var exit *exec.ExitError
	if errors.As(err, &exit) && exit.Exited() && len(p.stderr) == 0 {
		return errSilentFailure
	}
	return message.Errorf("git says %q", cmp.Or(text.Squeeze(string(p.stderr)), err.Error()))
}

var errSilentFailure = message.Errorf("git failed and gave no reason")

func (p *process) kill() {
	p.cancel(nil)
	_ = p.wait() // the result is not needed
}

// stderr collects the start of what git writes to standard error.
type stderr []byte

func (c *stderr) Write(data []byte) (int, error) {
	*c = append(*c, data[:min(len(data), maxStderr-len(*c))]...)
	return len(data), nil
}

// each runs git and calls use for each record of its output. A record ends with NUL or at the end of the output.
// If use returns an error, each stops git and returns that error.
func (r *Repository) each(use func(record string) error, args ...string) error {
	p, err := r.start(args...)
	if err != nil {
		return err
	}
	records := bufio.NewScanner(p.out)
	records.Buffer(nil, maxRecord)
	records.Split(splitAtNUL)
	for err == nil && records.Scan() {
		err = use(records.Text())
	}
	if err = cmp.Or(err, records.Err()); err != nil {
		p.kill()
		return err
	}
	return p.wait()
}

func splitAtNUL(data []byte, atEnd bool) (advance int, record []byte, err error) {
	if i := slices.Index(data, 0); i >= 0 {
		return i + 1, data[:i], nil
	}
	if atEnd && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// output runs a git command with a short output, and returns that output.
func (r *Repository) output(args ...string) (answer string, err error) {
	err = r.each(func(record string) error {
		answer = strings.TrimSpace(record)
		return nil
	}, args...)
	return answer, err
}
