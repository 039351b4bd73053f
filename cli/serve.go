package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"skillsp/internal/message"
	"skillsp/internal/process"
	"skillsp/server"
)

// stdio is the stream to the editor. It stays open until the process ends.
type stdio struct {
	io.Reader
	io.Writer
}

func (stdio) Close() error { return nil }

func (a *app) serveCommand() *cobra.Command {
	var editor int32
	cmd := &cobra.Command{
		Use: "serve", Short: "Run the language server on standard input and output", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, end := context.WithCancelCause(cmd.Context())
			defer end(nil)
			process.OnEnd(ctx, editor, func() { end(message.Errorf("the editor's process has ended")) })
			if err := server.Serve(ctx, stdio{a.Stdin, a.Stdout}, a.Host, a.Version); err != nil {
				a.out.Warn(message.Of(err))
				return errFindings // The protocol requires status 1.
			}
			return nil
		},
	}
	cmd.Flags().Bool("stdio", true, "the only transport; accepted because editors pass it")
	cmd.Flags().Int32Var(&editor, "clientProcessId", 0, "exit when the process with this `ID` exits")
	a.addNoHomeFlag(cmd)
	return cmd
}
