package cli

import (
	"io"

	"github.com/spf13/cobra"

	"skillsp/server"
)

// stdio is the stream to the editor. It stays open until the process ends.
type stdio struct {
	io.Reader
	io.Writer
}

func (stdio) Close() error { return nil }

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve", Short: "Run the language server on standard input and output", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := server.Serve(cmd.Context(), stdio{a.Stdin, a.Stdout}, a.Host, a.Version); err != nil {
				a.warn("%s", err)
				return errFindings // the protocol asks for status 1
			}
			return nil
		},
	}
	cmd.Flags().Bool("stdio", true, "the only transport; accepted because editors pass it")
	a.offerNoHome(cmd)
	return cmd
}
