// Command qdd designs quantum circuits on this machine.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"qdd.dev/qdd/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Once the first signal has asked the work to stop, a second ends the process.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
